//! The parts of a page.

use crate::statement::contest::{Line, above_examples, lines};
use crate::statement::stdin::repair_katex;

#[derive(Default)]
pub struct Parts {
    /// The lines above the statement.
    pub header: String,
    pub statement: Vec<Line>,
    pub constraints: Vec<Line>,
    /// The lines of each picture in the Input section. The first is of the whole input.
    pub formats: Vec<Vec<String>>,
    /// The sentences of the Input section.
    pub remarks: Vec<Line>,
    pub output: Vec<Line>,
}

const HEADINGS: [&str; 8] = [
    "Problem Statement",
    "Constraints",
    "Input",
    "Output",
    "Notes",
    "Note",
    "Partial Score",
    "Partial Scores",
];

impl Parts {
    /// None unless the page has AtCoder's sections, and its words about standard input.
    pub fn split(page: &[&str], first_example: usize) -> Option<Self> {
        let above = above_examples(page, first_example)?;
        let mut parts = Self::default();
        let mut has_input = false;
        for section in above.chunk_by(|_, next| heading(next).is_none()) {
            let body = &section[1..];
            match heading(section[0]) {
                None => parts.header = section.join("\n"),
                Some("Constraints") => parts.constraints.extend(sentences(body)),
                Some("Input") => {
                    has_input =
                        body.iter().any(|line| line.to_lowercase().contains("standard input"));
                    parts.add_input(body);
                }
                Some("Output") => parts.output.extend(sentences(body)),
                Some("Partial Score" | "Partial Scores") => {}
                Some(_) => parts.statement.extend(sentences(body)),
            }
        }
        has_input.then_some(parts)
    }

    fn add_input(&mut self, body: &[&str]) {
        let unquoted = Vec::from_iter(body.iter().map(|line| line.trim_start_matches('>')));
        let mut is_in_format = false;
        for line in repair_katex(&unquoted) {
            if is_prose(&line) {
                self.remarks.extend(lines(&[line]));
                is_in_format = false;
            } else if !line.starts_with("```") && !line.starts_with("---") {
                match self.formats.last_mut() {
                    Some(format) if is_in_format => format.push(line),
                    _ => self.formats.push(vec![line]),
                }
                is_in_format = true;
            }
        }
    }
}

fn heading(line: &str) -> Option<&str> {
    let words = line.trim_matches([' ', '\t', '\r', '#', '*']);
    HEADINGS.contains(&words).then_some(words)
}

fn is_prose(line: &str) -> bool {
    let words = line.split([' ', ',', ':']);
    words.filter(|word| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase())).any(
        |word| {
            ["the", "is", "are", "in", "of", "and", "following", "denotes", "where", "format"]
                .contains(&word)
        },
    )
}

/// Where an editor has trimmed the blank before a formula, the last word shows that more follows.
fn sentences(body: &[&str]) -> Vec<Line> {
    const OPEN_ENDS: &str = "of and or is are between length most least than exactly to from in \
        with for the each all if ,";
    let mut paragraphs: Vec<String> = Vec::new();
    for line in repair_katex(body).into_iter().filter(|line| !line.starts_with("---")) {
        match paragraphs.last_mut() {
            Some(last) if OPEN_ENDS.split(' ').any(|end| last.ends_with(&format!(" {end}"))) => {
                last.extend([" ", &line]);
            }
            Some(last) if last.ends_with("length-") => last.push_str(&line),
            _ => paragraphs.push(line),
        }
    }
    lines(&paragraphs)
}
