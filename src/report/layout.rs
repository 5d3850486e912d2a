//! The pieces that terminal reports are made of.

use colored::{ColoredString, Colorize};

use super::text::{escape, excerpt, wrap};
use crate::abridged::Abridged;
use crate::verdict::Verdict;

/// `text` in the colour of the verdict. Yellow is left out: it is unreadable on a light terminal.
pub fn paint(verdict: Verdict, text: &str) -> ColoredString {
    match verdict {
        Verdict::Accepted => text.green(),
        Verdict::WrongAnswer => text.red().bold(),
        Verdict::RuntimeError | Verdict::CompileError => text.magenta().bold(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => text.blue().bold(),
        Verdict::JudgeError => text.reversed(),
    }
}

pub fn indent(lines: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| if line.is_empty() { line } else { format!("  {line}") })
}

/// A user's text under a title, cut to `rows`.
pub fn block(title: &str, text: &Abridged, rows: usize, columns: usize) -> Vec<String> {
    let body = excerpt(text, rows, columns.saturating_sub(2));
    [title.dimmed().to_string()].into_iter().chain(indent(body)).collect()
}

/// A sentence, escaped and broken into lines.
pub fn sentence(text: &str, columns: usize) -> Vec<String> {
    wrap(&escape(text), columns)
}

/// A title and a list of the user's sentences. Nothing if there are none.
pub fn bullets(title: &str, items: &[String], columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for item in items {
        for (index, line) in sentence(item, columns - 4).into_iter().enumerate() {
            lines.push(format!("  {} {line}", if index == 0 { '-' } else { ' ' }));
        }
    }
    if lines.is_empty() { lines } else { [sentence(title, columns), lines].concat() }
}

/// A command for the user to copy.
pub fn command(words: &[&str]) -> String {
    escape(shlex::try_join(words.iter().copied()).unwrap_or_default())
}
