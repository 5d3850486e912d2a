//! The parts of a page, as sentences.

use std::rc::Rc;

use crate::statement::grammar::{Class, Token, has, tokens};
use crate::statement::prose;

/// What starts the text below the constraints, in lower case.
const FOOTERS: [&str; 9] = [
    "follow up",
    "follow-up",
    "followup",
    "note: this question is the same",
    "note: this problem is the same",
    "seen this question in",
    "acceptance rate",
    "similar questions",
    ".spoilerbutton",
];
/// These start it too, alone or before a number.
const COUNTERS: [&str; 2] = ["accepted", "discussion"];
/// Fewer words above the examples are a title or a remark, and no statement.
const SHORTEST_STATEMENT: usize = 8;

pub struct Parts {
    /// Also the notes that stand between the examples and the constraints.
    pub statement: Vec<Line>,
    pub constraints: Vec<Line>,
    /// The examples and their explanations.
    pub explanations: Vec<Line>,
}

/// One sentence.
pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
    /// If it is an item of a list, the sentence with a colon that leads the list.
    pub lead: Option<Rc<[Token]>>,
}

impl Parts {
    /// The examples start on these lines, from 1. None if the page has nothing but examples.
    pub fn split(lines: &[&str], first_example: usize, last_example: usize) -> Option<Self> {
        let above = &lines[..first_example - 1];
        let heading = above.iter().position(|line| is_example_heading(line));
        let start = lines.iter().position(|line| plain(line) == "constraints");
        let above = &above[..heading.unwrap_or(above.len()).min(start.unwrap_or(usize::MAX))];
        let mut statement = with_leads(sentences(above), above);
        let word_count: usize = statement.iter().map(|line| line.tokens.len()).sum();
        if word_count < SHORTEST_STATEMENT || heading.is_none() && start.is_none() {
            statement.clear();
        }
        if statement.is_empty() && start.is_none() {
            return None;
        }
        let below = start.map_or(&[][..], |start| &lines[start + 1..]);
        let end = below.iter().position(|line| is_footer(line) || is_example_heading(line));
        let constraints = sentences(&below[..end.unwrap_or(below.len())]);
        let examples_end = start.filter(|&start| start >= last_example).unwrap_or(lines.len());
        let examples = &lines[first_example - 1..examples_end];
        let last = &lines[last_example - 1..examples_end];
        if !statement.is_empty() {
            let notes = last.iter().position(|line| is_notes_heading(line)).unwrap_or(last.len());
            let mut explanation = sentences(&last[..notes]);
            explanation.retain(|line| line.has(&["guaranteed", "guarantee"]));
            statement.extend(explanation.into_iter().chain(sentences(&last[notes..])));
        }
        Some(Self { statement, constraints, explanations: sentences(examples) })
    }

    /// Whether the statement or the constraints have one of these words.
    pub fn mention(&self, words: &[&str]) -> bool {
        self.statement.iter().chain(&self.constraints).any(|line| line.has(words))
    }
}

impl Line {
    pub fn has(&self, words: &[&str]) -> bool {
        has(&self.tokens, words)
    }
}

fn sentences(lines: &[&str]) -> Vec<Line> {
    let texts = prose::sentences(lines).into_iter();
    texts
        .map(|text| Line { tokens: without_empty_powers(tokens(&text)), text, lead: None })
        .collect()
}

/// Pages have superscripts that hold only a blank. A copy as Markdown shows them as a lone `^`.
fn without_empty_powers(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    for token in tokens {
        let has_base =
            kept.last().is_some_and(|last| last.class != Class::Sign || last.is_any(&[")", "]"]));
        if has_base || !token.is("^") {
            kept.push(token);
        }
    }
    kept
}

/// A list starts after a line that ends in a colon, and ends at an empty line.
fn with_leads(mut sentences: Vec<Line>, lines: &[&str]) -> Vec<Line> {
    let mut rest = &mut sentences[..];
    let mut lead = None;
    let mut has_items = false;
    for line in lines {
        let count = prose::sentences(&[line]).len().min(rest.len());
        let Some(own) = rest.split_off_mut(..count) else { break };
        for sentence in own.iter_mut() {
            sentence.lead = lead.clone();
        }
        match own.last() {
            Some(last) if lead.is_none() && last.text.ends_with(':') => {
                lead = Some(Rc::from(&last.tokens[..]));
                has_items = false;
            }
            Some(_) => has_items = true,
            None if has_items => lead = None,
            None => {}
        }
        if rest.is_empty() {
            break;
        }
    }
    sentences
}

/// The start of a line in lower case, without Markdown's marks and a heading's colon.
fn plain(line: &str) -> String {
    let line = line.trim_matches(|next: char| next.is_whitespace() || "#*:".contains(next));
    line[..line.floor_char_boundary(40)].to_lowercase()
}

fn is_example_heading(line: &str) -> bool {
    plain(line).strip_prefix("example").is_some_and(|rest| rest.trim().parse::<u32>().is_ok())
}

fn is_notes_heading(line: &str) -> bool {
    let line = plain(line);
    ["note", "notes", "clarification"].contains(&line.as_str()) || line.starts_with("note:")
}

fn is_footer(line: &str) -> bool {
    let line = plain(line);
    let mut after_counters = COUNTERS.iter().filter_map(|counter| line.strip_prefix(counter));
    FOOTERS.iter().any(|footer| line.starts_with(footer))
        || after_counters.any(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}
