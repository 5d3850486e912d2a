//! The report of `judge import`, as text and as JSON.

use colored::Colorize;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::layout::{bullets, command, indent, sentence};
use super::text::{count, escape, fit_name, truncate};
use crate::blob::Blob;
use crate::site::Site;
use crate::workflow::import::companion::Received;
use crate::workflow::import::{Import, Paste};

/// The columns that the status, the arrow and the gaps take.
const ROW_OVERHEAD: usize = 13;

pub fn paste(paste: &Paste, columns: usize) -> Vec<String> {
    let examples = render(&paste.examples, columns);
    let Some(page) = &paste.page else { return examples };
    let mut heading = count(paste.examples.cases.len(), "example");
    if let Some(read) = page.constraints_read {
        heading += &format!(", {} read", count(read, "constraint"));
    }
    let mut lines = vec![format!("{}: {heading}", page.site.to_string().bold())];
    lines.extend(examples);
    if !page.keys.is_empty() {
        lines.extend(sentence(&format!("Wrote to judge.toml: {}.", page.keys.join(", ")), columns));
    }
    let title = match page.constraints_read {
        Some(_) => "Unread or only assumed, so a generated input may be invalid:",
        None => "To describe the input, start from these:",
    };
    lines.extend(bullets(title, &page.unread, columns));
    if !paste.examples.cases.is_empty() {
        lines.push("Next: judge check SOLUTION [BRUTE_FORCE]".to_owned());
    }
    lines
}

/// Shows how each example was read, so that a misreading is seen at once.
fn render(import: &Import, columns: usize) -> Vec<String> {
    let names = import.cases.iter().map(|case| case.name.width());
    let name_width = names.max().unwrap_or(0).min(columns / 3);
    let mut lines = Vec::new();
    for case in &import.cases {
        let status = if case.is_new { "added  ".green() } else { "present".dimmed() };
        let room = columns.saturating_sub(name_width + ROW_OVERHEAD);
        let answer = truncate(&preview(&case.answer, columns), room / 3);
        let input = truncate(&preview(&case.input, columns), room.saturating_sub(answer.width()));
        lines.push(format!("{status} {}  {input} → {answer}", fit_name(&case.name, name_width)));
    }
    if !import.cases.is_empty() {
        lines.push(format!("Added {}.", tally(import)));
    }
    lines
}

/// The start of a text, on one line.
fn preview(text: &Blob, columns: usize) -> String {
    let head = match text.head(4 * columns as u64) {
        Ok(head) => head,
        Err(error) => return format!("(cannot be shown: {error})"),
    };
    let lines = head.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.map(escape).collect::<Vec<_>>().join(" / ")
}

fn tally(import: &Import) -> String {
    let added = import.cases.iter().filter(|case| case.is_new).count();
    match import.cases.len() - added {
        0 => count(added, "case"),
        present => format!("{} ({present} already present)", count(added, "case")),
    }
}

pub fn received(problem: &Received, columns: usize) -> Vec<String> {
    let folder = problem.folder.strip_prefix(".").unwrap_or(&problem.folder).to_string_lossy();
    let name = truncate(&escape(&problem.name), columns / 2);
    let mut details = vec![command(&["judge", "-C", &folder, "run"])];
    if problem.is_interactive {
        let advice =
            "It is interactive: set `interactor` in its judge.toml, and write cases for it.";
        details.extend(sentence(advice, columns - 2));
    }
    if problem.uses_files {
        let advice =
            "The site wants files read or written: name them in `input_file` and `output_file`.";
        details.extend(sentence(advice, columns - 2));
    }
    let heading = format!("{}: added {}", name.bold(), tally(&problem.import));
    [heading].into_iter().chain(indent(details)).collect()
}

#[derive(Serialize)]
pub struct Json {
    added: Vec<String>,
    present: Vec<String>,
}

#[derive(Serialize)]
pub struct JsonProblem {
    name: String,
    folder: String,
    #[serde(flatten)]
    cases: Json,
}

#[derive(Serialize)]
pub struct JsonPaste<'a> {
    #[serde(flatten)]
    cases: Json,
    site: Option<Site>,
    described: bool,
    unread: &'a [String],
}

pub fn paste_as_json(paste: &Paste) -> JsonPaste<'_> {
    let page = paste.page.as_ref();
    JsonPaste {
        cases: as_json(&paste.examples),
        site: page.map(|page| page.site),
        described: page.is_some_and(|page| page.constraints_read.is_some()),
        unread: page.map_or(&[], |page| &page.unread),
    }
}

fn as_json(import: &Import) -> Json {
    let mut json = Json { added: Vec::new(), present: Vec::new() };
    for case in &import.cases {
        let names = if case.is_new { &mut json.added } else { &mut json.present };
        names.push(case.name.clone());
    }
    json
}

pub fn received_as_json(problem: &Received) -> JsonProblem {
    let folder = problem.folder.to_string_lossy().into_owned();
    JsonProblem { name: problem.name.clone(), folder, cases: as_json(&problem.import) }
}
