//! Showing where a wrong answer parts from the right one, in a few lines.

use colored::{ColoredString, Colorize};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::{escape, number, truncate, wrap};
use crate::check::compare::{Kind, Mismatch, Only, Window};

const LINES_ABOVE: usize = 2;
const ROWS_BELOW: usize = 4;
/// An answer this short is taken in at a glance, and needs no pointer.
const SHORT: usize = 12;
const LABEL: usize = "expected ".len();

pub fn render(mismatch: &Mismatch, columns: usize) -> Vec<String> {
    let columns = columns.max(32);
    let reveal = mismatch.only == Some(Only::Whitespace);
    let [expected, got] = [&mismatch.expected, &mismatch.got].map(|side| Side::new(side, reveal));
    let mut rows = match &mismatch.kind {
        &Kind::Unordered { items, missing, extra } => {
            unordered(missing.then_some(&expected), extra.then_some(&got), items, columns)
        }
        &Kind::Text { by_line } if !expected.is_one_line() || !got.is_one_line() => {
            several_lines(&expected, &got, by_line, columns)
        }
        kind => one_line(kind, &expected, &got, columns),
    };
    let note = note(mismatch, &expected, &got);
    rows.extend(note.into_iter().flat_map(|note| wrap(note, columns)));
    rows
}

fn note(mismatch: &Mismatch, expected: &Side, got: &Side) -> Option<&'static str> {
    Some(match (&mismatch.kind, mismatch.only) {
        (_, Some(Only::Whitespace)) => "only whitespace differs (· is a space, ↵ a line end)",
        (_, Some(Only::LetterCase)) => "only letter case differs",
        (Kind::NotJson, _) => "the result cannot be read as a JSON value",
        (Kind::Text { .. }, _) if got.is_empty() => "the output is empty",
        (Kind::Text { .. }, _) if got.has_ended() && !expected.is_inside_token() => {
            "the output ends early"
        }
        (Kind::Text { .. }, _) if expected.has_ended() && !got.is_inside_token() => {
            "the output goes on after the expected end"
        }
        _ => return None,
    })
}

/// A window, cut into escaped lines.
struct Side<'a> {
    window: &'a Window,
    above: Vec<String>,
    /// The line of the difference: before it, and from it on.
    head: String,
    tail: String,
    below: Vec<String>,
}

impl<'a> Side<'a> {
    fn new(window: &'a Window, reveal: bool) -> Self {
        let lines = |bytes: &[u8]| -> Vec<String> {
            let show = |line: &[u8]| match line.strip_suffix(b"\n") {
                Some(line) if reveal => reveal_spaces(line) + "↵",
                Some(line) => escape(line.strip_suffix(b"\r").unwrap_or(line)),
                None if reveal => reveal_spaces(line),
                None => escape(line),
            };
            bytes.split_inclusive(|&byte| byte == b'\n').map(show).collect()
        };
        let (mut above, mut below) = (lines(&window.before), lines(&window.after));
        let mid_line = !window.before.ends_with(b"\n");
        let mut head = above.pop_if(|_| mid_line).unwrap_or_default();
        let mut tail = if below.is_empty() { String::new() } else { below.remove(0) };
        // The window's edges cut lines short.
        if !window.starts && above.is_empty() {
            head.insert(0, '…');
        } else if !window.starts {
            above.remove(0);
        }
        if !window.ends && below.pop().is_none() && !window.after.ends_with(b"\n") {
            tail.push('…');
        }
        Self { window, above, head, tail, below }
    }

    fn text(&self) -> String {
        format!("{}{}", self.head, self.tail)
    }

    fn has_ended(&self) -> bool {
        self.window.ends && self.window.after.trim_ascii().is_empty()
    }

    fn is_empty(&self) -> bool {
        self.has_ended() && self.window.starts && self.window.before.trim_ascii().is_empty()
    }

    /// As in `12` against `1`, which is a wrong number and not a short output.
    fn is_inside_token(&self) -> bool {
        let edges = [self.window.before.last(), self.window.after.first()];
        edges.iter().all(|byte| byte.is_some_and(|byte| !byte.is_ascii_whitespace()))
    }

    fn is_one_line(&self) -> bool {
        let after = &self.window.after;
        let line_end = after.iter().position(|&byte| byte == b'\n');
        self.window.line == 1
            && line_end.is_none_or(|end| self.window.ends && end + 1 == after.len())
    }

    /// What stands in for a line that has nothing to show.
    fn placeholder(&self) -> &'static str {
        match &self.window {
            window if window.after.is_empty() && window.before.is_empty() => "(nothing)",
            window if window.after.is_empty() => "(end)",
            _ => "(empty line)",
        }
    }
}

/// Shows spaces as dots, and spells out real dots.
fn reveal_spaces(line: &[u8]) -> String {
    escape(line).replace('·', "\\u{b7}").replace(' ', "·")
}

fn one_line(kind: &Kind, expected: &Side, got: &Side, columns: usize) -> Vec<String> {
    let [right, given, pointer] = focus(expected, got, columns - LABEL);
    let mut rows = vec![format!("expected {right}"), format!("got      {given}")];
    let is_short = |side: &Side| side.text().width() <= SHORT;
    if is_short(expected) && is_short(got) || got.is_empty() {
        return rows;
    }
    let place = match kind {
        Kind::Value { path } if path.is_empty() => String::new(),
        Kind::Value { path } => format!(" at {}", escape(path)),
        _ => format!(" column {}", number(got.window.column)),
    };
    let pointer = format!("{:LABEL$}{pointer}", "");
    if pointer.width() + place.width() <= columns {
        rows.push(pointer + &place);
    } else {
        rows.extend([pointer, truncate(&format!("{:LABEL$}{}", "", place.trim()), columns)]);
    }
    rows
}

fn several_lines(expected: &Side, got: &Side, by_line: bool, columns: usize) -> Vec<String> {
    let (right_line, given_line) = (expected.window.line, got.window.line);
    let digits = (right_line.max(given_line) + ROWS_BELOW as u64).to_string().len();
    let width = columns.saturating_sub(LABEL + digits + 3).max(8);
    let row = |label: &str, line: u64, text: &dyn std::fmt::Display| {
        format!("{label:LABEL$}{} {text}", format!("{line:digits$} │").dimmed())
    };
    let place = if got.has_ended() { expected.window } else { got.window };
    let mut rows = wrap(
        &format!(
            "first difference at line {}, column {}",
            number(place.line),
            number(place.column)
        ),
        columns,
    );
    let context = if right_line == given_line { LINES_ABOVE } else { 0 };
    let above = got.above.iter().rev().take(context).zip(1..);
    let above: Vec<_> =
        above.map(|(text, up)| row("", given_line - up, &truncate(text, width))).collect();
    rows.extend(above.into_iter().rev());

    let lines = |side: &Side| -> Vec<String> {
        let first = (!side.window.after.is_empty() || !side.head.is_empty()).then(|| side.text());
        first.iter().chain(&side.below).map(|line| line.trim_end().to_owned()).collect()
    };
    let (right, given) = (lines(expected), lines(got));
    let skip = usize::from(!by_line || !starts_with_gap(&right, &given));
    if skip == 1 {
        let [right, given, pointer] = focus(expected, got, width);
        rows.extend([row("expected", right_line, &right), row("got", given_line, &given)]);
        rows.push(format!("{}{pointer}", " ".repeat(LABEL + digits + 3)));
    }
    if by_line {
        let (right, given) = (right.get(skip..).unwrap_or(&[]), given.get(skip..).unwrap_or(&[]));
        let changes = changes(right, given, [expected.window.ends, got.window.ends]);
        rows.extend(changes.into_iter().take(ROWS_BELOW).map(|(tag, index)| {
            let line = |first: u64| first + (skip + index) as u64;
            let text = |lines: &[String]| truncate(&lines[index], width);
            match tag {
                DiffTag::Delete => row("expected", line(right_line), &text(right).green()),
                DiffTag::Insert => row("got", line(given_line), &text(given).red()),
                _ => row("", line(given_line), &text(given)),
            }
        }));
    }
    rows
}

/// Whether whole lines are missing or added, after which the texts agree again.
fn starts_with_gap(expected: &[String], got: &[String]) -> bool {
    matches!(
        capture_diff_slices(Algorithm::Myers, expected, got)[..],
        [DiffOp::Delete { old_len: gap, .. } | DiffOp::Insert { new_len: gap, .. }, DiffOp::Equal { len, .. }, ..]
            if gap < ROWS_BELOW && len >= 2
    )
}

/// A line diff as indices into `expected` (deletions) or `got`, up to where a window is cut.
fn changes(expected: &[String], got: &[String], ends: [bool; 2]) -> Vec<(DiffTag, usize)> {
    let mut changes = Vec::new();
    for op in capture_diff_slices(Algorithm::Myers, expected, got) {
        let (tag, mut old, mut new) = op.as_tag_tuple();
        if tag == DiffTag::Equal {
            changes.extend(new.map(|index| (tag, index)));
            continue;
        }
        let is_cut = old.end == expected.len() && !ends[0] || new.end == got.len() && !ends[1];
        let pairs = if is_cut { old.len().min(new.len()) } else { old.len().max(new.len()) };
        for _ in 0..pairs {
            changes.extend(old.next().map(|index| (DiffTag::Delete, index)));
            changes.extend(new.next().map(|index| (DiffTag::Insert, index)));
        }
    }
    changes
}

/// The line of the difference on each side, scrolled and aligned to it, and a pointer under it.
fn focus(expected: &Side, got: &Side, width: usize) -> [String; 3] {
    let longest_tail = expected.tail.width().max(got.tail.width()).max(1);
    let room = width - longest_tail.min(width / 2);
    let heads = [expected, got].map(|side| keep_end(&side.head, room));
    let indent = heads[0].width().max(heads[1].width());
    let show = |side: &Side, head: &str, paint: fn(&str) -> ColoredString| {
        if head.is_empty() && side.tail.is_empty() {
            return side.placeholder().dimmed().to_string();
        }
        let padding = " ".repeat(indent - head.width());
        format!("{padding}{head}{}", paint(&truncate(&side.tail, width - indent)))
    };
    [
        show(expected, &heads[0], |text| text.green()),
        show(got, &heads[1], |text| text.red()),
        " ".repeat(indent) + "^",
    ]
}

/// Cuts the start off text that is wider than `columns`.
fn keep_end(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 1;
    let cut = text.char_indices().rev().find(|(_, character)| {
        used += character.width().unwrap_or(0);
        used > columns
    });
    format!("…{}", &text[cut.map_or(0, |(index, character)| index + character.len_utf8())..])
}

fn unordered(
    missing: Option<&Side>,
    extra: Option<&Side>,
    items: bool,
    columns: usize,
) -> Vec<String> {
    let noun = if items { "items" } else { "lines" };
    let mut rows = wrap(&format!("the {noun} differ, in whatever order"), columns);
    let show = |side: &Side| truncate(&side.text(), columns - LABEL);
    rows.extend(missing.map(|side| format!("missing  {}", show(side).green())));
    rows.extend(extra.map(|side| format!("extra    {}", show(side).red())));
    rows
}

#[cfg(test)]
mod tests;
