//! Finding the cases, and pairing each input with its answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::layout::{CaseFiles, Layout, Role};
use super::{Fault, ListedTest, MadeTest, Problem, files, kattis, natural_order, polygon, write};

/// The files that have the name of one case. There should be one of each.
#[derive(Default)]
struct FoundFiles {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

impl Problem {
    /// The cases in natural order, and a fault for each that is unpaired or ambiguous.
    pub fn cases(&self) -> (Vec<CaseFiles>, Vec<Fault>) {
        let mut faults = Vec::new();
        let found = self.files_by_case(&mut faults);
        let mut cases = Vec::new();
        let mut settings = kattis::GroupSettings::new(self);
        for (name, files) in found {
            let case = match self.pair(name, files) {
                Ok(Some(case)) => settings.configure(polygon::configure(&self.package, case)),
                Ok(None) => continue,
                Err(fault) => Err(fault),
            };
            match case {
                Ok(case) => cases.push(case),
                // Every case of a broken group has the same fault.
                Err(fault) if faults.last() == Some(&fault) => {}
                Err(fault) => faults.push(fault),
            }
        }
        if self.layout == Layout::Kattis && self.package.is_scored {
            kattis::mark_pass_fail_cases(self, &mut cases);
        }
        (cases, faults)
    }

    /// The validator flags for a new input: those of the last case, which is a secret one.
    pub fn usual_flags(&self) -> Vec<String> {
        if self.layout != Layout::Kattis {
            return Vec::new();
        }
        let (mut cases, _faults) = self.cases();
        cases.pop().map(|case| case.flags).unwrap_or_default()
    }

    pub(super) fn case_names(&self) -> Vec<String> {
        let found = self.files_by_case(&mut Vec::new()).into_iter();
        found.filter(|(_, files)| !files.inputs.is_empty()).map(|(name, _)| name).collect()
    }

    /// The tests that problem.xml lists and that lack a file, each with its input if it has one.
    pub fn missing_tests(&self) -> Vec<(&ListedTest, Option<PathBuf>)> {
        if self.package.tests.is_empty() {
            return Vec::new();
        }
        let mut found: HashMap<_, _> = self.files_by_case(&mut Vec::new()).into_iter().collect();
        let needs_answer = self.config.interactor.is_none() || self.config.checker.is_some();
        let mut missing = Vec::new();
        for test in &self.package.tests {
            let mut files = found.remove(&test.name).unwrap_or_default();
            if files.inputs.is_empty() || (needs_answer && files.answers.is_empty()) {
                missing.push((test, files.inputs.pop()));
            }
        }
        missing
    }

    /// Each case's name and files, in natural order.
    fn files_by_case(&self, faults: &mut Vec<Fault>) -> Vec<(String, FoundFiles)> {
        let mut found = HashMap::<String, FoundFiles>::new();
        for folder in self.layout.folders() {
            for entry in files::walk(&self.root.join(folder), usize::MAX) {
                let path = match entry {
                    Ok(path) => path,
                    Err(fault) => {
                        faults.push(fault);
                        continue;
                    }
                };
                match self.layout.classify(&files::name_below(&self.root, &path)) {
                    Some((name, Role::Input)) => found.entry(name).or_default().inputs.push(path),
                    Some((name, Role::Answer)) => found.entry(name).or_default().answers.push(path),
                    None => {}
                }
            }
        }
        for (name, MadeTest { input, answer }) in &self.package.made_tests {
            let files = found.entry(name.clone()).or_default();
            files.inputs = vec![input.clone()];
            if files.answers.is_empty() {
                files.answers.push(answer.clone());
            }
        }
        faults.sort_by(|a, b| a.path.cmp(&b.path));
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by(|a, b| natural_order(&a.0, &b.0));
        found
    }

    /// None if the files are only what an interrupted write left.
    fn pair(&self, name: String, mut found: FoundFiles) -> Result<Option<CaseFiles>, Fault> {
        if self.layout == Layout::Kattis && found.answers.len() > 1 {
            // Beside an .ans, the .out is what the statement shows.
            found.answers.retain(|path| files::extension(path) != "out");
        }
        match (at_most_one(found.inputs)?, at_most_one(found.answers)?) {
            (Some(input), None) if self.config.interactor.is_none() => {
                Err(self.unpaired(&input, &name, Role::Answer))
            }
            (Some(input), answer) => {
                Ok(Some(CaseFiles { name, input, answer, ..CaseFiles::default() }))
            }
            (None, Some(answer)) if !write::was_interrupted(self, &name) => {
                Err(self.unpaired(&answer, &name, Role::Input))
            }
            (None, _) => Ok(None),
        }
    }

    fn unpaired(&self, path: &Path, name: &str, missing: Role) -> Fault {
        let what = match missing {
            Role::Input => "input",
            Role::Answer => "answer",
        };
        let wanted = self.layout.path(name, missing);
        Fault::new(path, format!("has no {what}; add {}, or remove this file", wanted.display()))
    }
}

fn at_most_one(mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>, Fault> {
    paths.sort();
    if let [first, second, ..] = &paths[..] {
        let other = second.file_name().unwrap_or_default().display();
        return Err(Fault::new(first, format!("{other} claims the same case; remove one of them")));
    }
    Ok(paths.pop())
}
