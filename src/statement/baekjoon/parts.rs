//! The sections of a page, as sentences, and its limits.

use super::formulas;
use crate::statement::grammar::{Class, tokens};
use crate::statement::model::Stated;
use crate::statement::prose;

/// A section with more lines is not read to its end.
const MAX_LINES: usize = 1_000;

pub struct Parts {
    /// The lines above the statement.
    pub header: Vec<String>,
    pub statement: Vec<String>,
    pub input: Vec<String>,
    pub output: Vec<String>,
    pub constraints: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Header,
    Statement,
    Input,
    Output,
    Constraints,
    Other,
}

impl Parts {
    /// None unless it has an input section, and samples under the site's heading.
    pub fn split(lines: &[&str]) -> Option<Self> {
        let end = lines.iter().position(|line| title(line).starts_with("예제 입력"))?;
        let mut section = Section::Header;
        let mut texts: [Vec<&str>; 6] = Default::default();
        for line in &lines[..end] {
            match heading(line) {
                // The site's menu has a "문제" too.
                Some(Section::Statement) => {
                    let menu = std::mem::take(&mut texts[Section::Statement as usize]);
                    texts[Section::Header as usize].extend(menu);
                    section = Section::Statement;
                }
                Some(next) => section = next,
                None => texts[section as usize].push(line),
            }
        }
        let [header, statement, input, output, constraints, _] = texts;
        (!input.is_empty()).then(|| Self {
            header: header.iter().take(MAX_LINES).map(|line| line.trim().to_owned()).collect(),
            statement: sentences(&statement),
            input: sentences(&input),
            output: sentences(&output),
            constraints: sentences(&constraints),
        })
    }

    pub fn time_limit(&self) -> Option<Stated<String>> {
        let seconds = self.limit("초")?;
        Some(Stated::new(format!("{seconds}s"), &format!("시간 제한 {seconds} 초")))
    }

    pub fn memory_limit(&self) -> Option<Stated<String>> {
        let size = self.limit("MB").filter(|size| !size.contains('.'))?;
        Some(Stated::new(format!("{size}M"), &format!("메모리 제한 {size} MB")))
    }

    /// The first number with this unit, below the heading of the table of limits.
    fn limit(&self, unit: &str) -> Option<String> {
        let start = self.header.iter().position(|line| line.contains("시간 제한"))?;
        for line in self.header[start..].iter().take(20) {
            for pair in tokens(&line[..line.floor_char_boundary(200)]).windows(2) {
                if pair[0].class == Class::Number && pair[1].is(unit) {
                    let is_sane = pair[0].text.parse().is_ok_and(|it| (0.01..1e5).contains(&it));
                    return is_sane.then(|| pair[0].text.clone());
                }
            }
        }
        None
    }
}

fn title(line: &str) -> &str {
    line.trim_matches(|next: char| next.is_whitespace() || "#*".contains(next))
}

fn heading(line: &str) -> Option<Section> {
    match title(line) {
        "문제" | "문제 설명" => Some(Section::Statement),
        "입력" => Some(Section::Input),
        "출력" => Some(Section::Output),
        "제한" => Some(Section::Constraints),
        // A subtask's limits hold for only some of the tests.
        other => other.starts_with("서브태스크").then_some(Section::Other),
    }
}

fn sentences(lines: &[&str]) -> Vec<String> {
    let repaired = formulas::repair(&lines[..lines.len().min(MAX_LINES)]);
    let mut sentences = Vec::new();
    for sentence in prose::sentences(&Vec::from_iter(repaired.iter().map(String::as_str))) {
        // Bounds in brackets follow the full stop of the sentence that they belong to.
        match (leading_brackets(&sentence), sentences.last_mut()) {
            (Some((bounds, rest)), Some(last)) => {
                *last = format!("{last} {bounds}");
                if !rest.is_empty() {
                    sentences.push(rest.to_owned());
                }
            }
            _ => sentences.push(sentence),
        }
    }
    if lines.len() > MAX_LINES {
        sentences.push(prose::THE_REST.to_owned());
    }
    sentences
}

/// The brackets at the start, unless they are its subject, and what follows them.
fn leading_brackets(sentence: &str) -> Option<(&str, &str)> {
    if !sentence.starts_with('(') {
        return None;
    }
    let mut depth = 0;
    let end = sentence.find(|next| {
        depth += i32::from(next == '(') - i32::from(next == ')');
        depth == 0
    })?;
    let (bounds, rest) = sentence.split_at(end + 1);
    let is_tuple = bounds.chars().all(|it| it.is_ascii_alphanumeric() || "(), ".contains(it));
    let stands_alone = rest.is_empty() || rest.starts_with([' ', '.']) && !is_tuple;
    stands_alone.then(|| (bounds, rest.trim_start_matches([' ', '.'])))
}
