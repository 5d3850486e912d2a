//! A scoring package's groups, read from the folders of `data/`.

mod current;
mod legacy;

use std::collections::HashSet;
use std::path::PathBuf;

use super::yaml::Document;
use crate::problem::{CaseFiles, Fault, Problem, files};
use crate::score::{Aggregation, CasePoints, Group};

const FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Packages in the draft of the current format may still have these.
const LEGACY_KEYS: [&str; 5] = ["grader_flags", "accept_score", "on_reject", "range", "grading"];

pub fn read(problem: &Problem) -> Result<Group, Fault> {
    let data = Data { problem, cases: problem.case_names() };
    let mut is_legacy = problem.package.is_legacy;
    for group in [String::new(), "secret".to_owned()].into_iter().chain(data.folders_in("secret")) {
        let document = data.settings(&group)?;
        is_legacy |= LEGACY_KEYS.iter().any(|key| !document.top()[*key].is_badvalue());
    }
    if is_legacy { legacy::read(&data) } else { current::read(&data) }
}

/// Marks the cases to which a validator may give no score.
pub fn mark_pass_fail_cases(problem: &Problem, cases: &mut [CaseFiles]) {
    // `run` reports a fault in the groups, and judges the cases all the same.
    let Ok(whole) = read(problem) else { return };
    let mut names = HashSet::new();
    for group in whole.groups() {
        if group.aggregation == Aggregation::AllOrNothing {
            names.extend(group.cases());
        }
    }
    for case in cases.iter_mut().filter(|case| names.contains(case.name.as_str())) {
        case.points = Some(CasePoints::OfGroup);
    }
}

/// The `data/` folder. A group is named by its path below that, which is empty for the whole.
struct Data<'a> {
    problem: &'a Problem,
    cases: Vec<String>,
}

/// A case or a folder of cases. The two may have the same name, as `a.in` and `a/` do.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    name: String,
    is_folder: bool,
}

impl Data<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.problem.root.join("data").join(name)
    }

    fn settings_file(&self, group: &str) -> Option<PathBuf> {
        FILES.iter().map(|name| self.path(group).join(name)).find(|path| files::is_present(path))
    }

    fn settings(&self, group: &str) -> Result<Document, Fault> {
        let path = self.settings_file(group).unwrap_or_else(|| self.path(group).join(FILES[0]));
        Document::read(&path, &self.problem.package.constants)
    }

    fn cases_below(&self, group: &str) -> Vec<String> {
        let prefix = prefix_of(group);
        self.cases.iter().filter(|case| case.starts_with(&prefix)).cloned().collect()
    }

    /// What is directly in a group, in the format's order.
    fn entries(&self, group: &str) -> Vec<Entry> {
        let prefix = prefix_of(group);
        let mut entries = Vec::new();
        for case in &self.cases {
            let Some(below) = case.strip_prefix(&prefix) else { continue };
            entries.push(match below.split_once('/') {
                Some((folder, _)) => Entry { name: format!("{prefix}{folder}"), is_folder: true },
                None => Entry { name: case.clone(), is_folder: false },
            });
        }
        entries.sort();
        entries.dedup();
        entries
    }

    fn folders_in(&self, group: &str) -> Vec<String> {
        self.entries(group).into_iter().filter(|it| it.is_folder).map(|it| it.name).collect()
    }
}

/// What the names of a group's cases start with.
fn prefix_of(group: &str) -> String {
    if group.is_empty() { String::new() } else { format!("{group}/") }
}

fn number(document: &Document, key: &str, text: &str) -> Result<f64, Fault> {
    text.parse()
        .map_err(|_| document.fault(key, format!("`{text}` is not a score; write a number")))
}
