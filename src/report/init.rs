//! What `judge init` wrote, and what to do next.

use std::path::Path;

use colored::Colorize;
use serde_json::{Value, json};

use super::layout::{command, indent};
use super::text::{count, escape};
use crate::workflow::init::{Example, Started};

const WITHOUT_CASES: &[(&str, &str)] = &[
    ("judge import", "paste the problem's whole page"),
    ("judge add NAME --expect ANSWER", "or type a case of your own"),
    ("judge check mine.py", "find an input that a solution fails"),
];
const WITH_CASES: &[(&str, &str)] = &[("judge run", "judge the solutions")];
const RICOCHET: &[(&str, &str)] = &[
    ("judge run", "judge every solution on every case"),
    ("judge explain one_step_bfs", "see why a wrong one is wrong"),
    ("judge stress", "find the smallest boards that break them"),
    ("judge bench", "time the right ones"),
];

pub fn render(started: &Started) -> Vec<String> {
    let cases = count(started.cases, "case");
    let (what, steps) = match (started.example, started.cases) {
        (Some(Example::Ricochet), _) => (format!("Ricochet Robot, with {cases},"), RICOCHET),
        (None, 0) => ("an empty problem".to_owned(), WITHOUT_CASES),
        (None, _) => (format!("judge.toml for the {cases}"), WITH_CASES),
    };
    let is_here = started.folder == Path::new(".");
    let folder = started.folder.to_string_lossy();
    let place = if is_here { "this folder".to_owned() } else { escape(&*folder) };
    let mut commands = Vec::new();
    if !is_here {
        commands.push(command(&["cd", &folder]));
    }
    let width = steps.iter().map(|(step, _)| step.len()).max().unwrap_or_default();
    for (step, why) in steps {
        commands.push(format!("{step:width$}  {}", why.dimmed()));
    }
    let mut lines = vec![format!("{} {what} in {place}. Next:", "Wrote".green().bold())];
    lines.extend(indent(commands));
    lines
}

pub fn as_json(started: &Started) -> Value {
    let files: Vec<_> = started.files.iter().map(|file| file.to_string_lossy()).collect();
    json!({ "folder": started.folder.to_string_lossy(), "files": files })
}
