//! The parts of a page.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::statement::contest::{Line, MAX_PAGE_LINES, above_examples, lines};
use crate::statement::regex;
use crate::statement::stdin::{has_doubles, repair_mathjax, without_doubles};

pub struct Parts {
    /// The lines with the limits.
    pub header: String,
    pub story: Vec<Line>,
    pub input: Vec<Line>,
    pub output: Vec<Line>,
    /// What the Note, below the examples, guarantees.
    pub guarantees: Vec<Line>,
    pub is_interactive: bool,
}

/// From the time limit on, the header has at most this many lines.
const HEADER_LINES: usize = 8;

impl Parts {
    /// None unless the page has Codeforces' header, or its sections and its buttons.
    pub fn split(page: &[&str], first_example: usize) -> Option<Self> {
        let above = above_examples(page, first_example)?;
        let time = above.iter().position(|line| line.contains("time limit per test"));
        let has_button =
            page[above.len()..].iter().take(2).any(|line| line.trim().ends_with("Copy"));
        let end = heading(above, &["Example", "Examples"]).unwrap_or(above.len());
        let input = heading(&above[..end], &["Input"]);
        let after_input = input.unwrap_or(0);
        let output = heading(&above[after_input..end], &["Output", "Interaction"]);
        let output = output.map_or(end, |offset| after_input + offset);
        if time.is_none() && !(has_button && input.is_some() && end < above.len()) {
            return None;
        }
        let input = input.unwrap_or(output);
        let start = time.unwrap_or(0).min(input);
        let header = &above[start..input.min(start + HEADER_LINES)];
        let story = &above[start..input];
        let has_doubles = has_doubles(above);
        let below = &page[above.len()..];
        let note = heading(below, &["Note"]).map_or(&[][..], |start| &below[start + 1..]);
        let mut guarantees = sentences(&note[..note.len().min(MAX_PAGE_LINES)], has_doubles);
        guarantees.retain(|line| line.text.contains("guaranteed"));
        Some(Self {
            guarantees,
            header: header.join("\n"),
            is_interactive: heading(above, &["Interaction"]).is_some()
                || story.iter().any(|line| line.contains("is an interactive problem")),
            story: sentences(&story[header_length(story)..], has_doubles),
            input: one_line_each(sentences(without_heading(&above[input..output]), has_doubles)),
            output: sentences(without_heading(&above[output..end]), has_doubles),
        })
    }
}

fn heading(lines: &[&str], names: &[&str]) -> Option<usize> {
    lines
        .iter()
        .position(|line| names.contains(&line.trim_matches([' ', '\t', '\r', '#', '*', ':'])))
}

fn header_length(story: &[&str]) -> usize {
    let ends = ["megabytes", "standard output", "stdout"];
    let mut header = story.iter().take(HEADER_LINES);
    header
        .rposition(|line| ends.iter().any(|end| line.trim().ends_with(end)))
        .map_or(0, |last| last + 1)
}

/// "The first line contains n, and the second line contains …" declares two lines.
fn one_line_each(sentences: Vec<Line>) -> Vec<Line> {
    static NEXT_LINE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"[,;] (?:and |while )?((?:the|each of the) (?:second|third|fourth|next) (?:\S+ )?(?:lines?|one) (?:contains?|has|holds?))",
        )
    });
    let mut parts = Vec::new();
    for sentence in sentences {
        parts.extend(NEXT_LINE.replace_all(&sentence.text, "\n$1").lines().map(Line::new));
    }
    parts
}

fn without_heading<'a>(section: &'a [&'a str]) -> &'a [&'a str] {
    section.get(1..).unwrap_or_default()
}

fn sentences(section: &[&str], has_doubles: bool) -> Vec<Line> {
    if !has_doubles {
        return lines(&repair_mathjax(section));
    }
    let single = Vec::from_iter(section.iter().map(|line| without_doubles(line)));
    lines(&repair_mathjax(&Vec::from_iter(single.iter().map(String::as_str))))
}
