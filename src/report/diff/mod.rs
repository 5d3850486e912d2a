//! Showing where a wrong answer parts from the right one, in a few lines.

use std::fmt::Display;

use colored::{Color, Colorize};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use unicode_width::UnicodeWidthStr;

use super::text::{escape, number, truncate, truncate_start, wrap};
use crate::check::compare::{Kind, Mismatch, NearMiss, Window};

const LINES_ABOVE: usize = 2;
const ROWS_BELOW: usize = 4;
/// An answer this short is taken in at a glance, and needs no pointer.
const SHORT: usize = 12;
const LABEL: usize = "expected ".len();

pub fn render(mismatch: &Mismatch, columns: usize) -> Vec<String> {
    let columns = columns.max(32);
    let reveal = mismatch.near_miss == Some(NearMiss::Whitespace);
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
    if let Some(remark) = mismatch.advice().or_else(|| remark(mismatch, &expected, &got)) {
        rows.extend(wrap(remark, columns));
    }
    rows
}

fn remark(mismatch: &Mismatch, expected: &Side, got: &Side) -> Option<&'static str> {
    Some(match (&mismatch.kind, mismatch.near_miss) {
        (_, Some(NearMiss::Whitespace)) => "only whitespace differs (· is a space, ↵ a line end)",
        (_, Some(NearMiss::LetterCase)) => "only letter case differs",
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
        let mut above = escaped_lines(&window.before, reveal);
        let mut below = escaped_lines(&window.after, reveal);
        let mid_line = !window.before.ends_with(b"\n");
        let mut head = if mid_line { above.pop().unwrap_or_default() } else { String::new() };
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

    fn is_short(&self) -> bool {
        self.text().width() <= SHORT
    }

    /// The line of the difference, if this side has one, and those below it.
    fn lines_from_difference(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.window.after.is_empty() || !self.head.is_empty() {
            lines.push(self.text().trim_end().to_owned());
        }
        lines.extend(self.below.iter().map(|line| line.trim_end().to_owned()));
        lines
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

/// With `reveal`, spaces and line ends are made visible.
fn escaped_lines(bytes: &[u8], reveal: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        lines.push(match line.strip_suffix(b"\n") {
            Some(line) if reveal => reveal_spaces(line) + "↵",
            Some(line) => escape(line.strip_suffix(b"\r").unwrap_or(line)),
            None if reveal => reveal_spaces(line),
            None => escape(line),
        });
    }
    lines
}

/// Shows spaces as dots, and spells out real dots.
fn reveal_spaces(line: &[u8]) -> String {
    escape(line).replace('·', "\\u{b7}").replace(' ', "·")
}

fn one_line(kind: &Kind, expected: &Side, got: &Side, columns: usize) -> Vec<String> {
    let [right, given, pointer] = focus(expected, got, columns - LABEL);
    let mut rows = vec![format!("expected {right}"), format!("got      {given}")];
    if (expected.is_short() && got.is_short()) || got.is_empty() {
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
    let right_line = expected.window.line;
    let given_line = got.window.line;
    let digits = (right_line.max(given_line) + ROWS_BELOW as u64).to_string().len();
    let margin = LABEL + digits + 3;
    let width = columns.saturating_sub(margin).max(8);

    let place = if got.has_ended() { expected.window } else { got.window };
    let heading =
        format!("first difference at line {}, column {}", number(place.line), number(place.column));
    let mut rows = wrap(&heading, columns);
    if right_line == given_line {
        let above = &got.above[got.above.len().saturating_sub(LINES_ABOVE)..];
        for (line, text) in (given_line - above.len() as u64..).zip(above) {
            rows.push(numbered("", line, digits, truncate(text, width)));
        }
    }

    let mut right = &expected.lines_from_difference()[..];
    let mut given = &got.lines_from_difference()[..];
    let mut shown = 0;
    // Where whole lines are missing or added, a pointer into the first would mislead.
    if !by_line || !starts_with_gap(right, given) {
        let [right_text, given_text, pointer] = focus(expected, got, width);
        rows.push(numbered("expected", right_line, digits, right_text));
        rows.push(numbered("got", given_line, digits, given_text));
        rows.push(format!("{}{pointer}", " ".repeat(margin)));
        right = right.get(1..).unwrap_or(&[]);
        given = given.get(1..).unwrap_or(&[]);
        shown = 1;
    }
    if !by_line {
        return rows;
    }
    let changes = changes(right, given, [expected.window.ends, got.window.ends]);
    for (tag, index) in changes.into_iter().take(ROWS_BELOW) {
        let down = shown + index as u64;
        rows.push(match tag {
            DiffTag::Delete => numbered(
                "expected",
                right_line + down,
                digits,
                truncate(&right[index], width).green(),
            ),
            DiffTag::Insert => {
                numbered("got", given_line + down, digits, truncate(&given[index], width).red())
            }
            _ => numbered("", given_line + down, digits, truncate(&given[index], width)),
        });
    }
    rows
}

/// A row such as `expected 12 │ text`.
fn numbered(label: &str, line: u64, digits: usize, text: impl Display) -> String {
    format!("{label:LABEL$}{} {text}", format!("{line:digits$} │").dimmed())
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
    let heads = [expected, got].map(|side| truncate_start(&side.head, room));
    let indent = heads[0].width().max(heads[1].width());
    [
        aligned(expected, &heads[0], indent, width, Color::Green),
        aligned(got, &heads[1], indent, width, Color::Red),
        " ".repeat(indent) + "^",
    ]
}

/// The line of the difference, placed so that its coloured part starts at `indent`.
fn aligned(side: &Side, head: &str, indent: usize, width: usize, colour: Color) -> String {
    if head.is_empty() && side.tail.is_empty() {
        return side.placeholder().dimmed().to_string();
    }
    let padding = " ".repeat(indent - head.width());
    format!("{padding}{head}{}", truncate(&side.tail, width - indent).color(colour))
}

fn unordered(
    missing: Option<&Side>,
    extra: Option<&Side>,
    items: bool,
    columns: usize,
) -> Vec<String> {
    let noun = if items { "items" } else { "lines" };
    let mut rows = wrap(&format!("the {noun} differ, in whatever order"), columns);
    if let Some(side) = missing {
        rows.push(format!("missing  {}", truncate(&side.text(), columns - LABEL).green()));
    }
    if let Some(side) = extra {
        rows.push(format!("extra    {}", truncate(&side.text(), columns - LABEL).red()));
    }
    rows
}

#[cfg(test)]
mod tests;
