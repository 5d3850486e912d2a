//! A search for solutions: which files count as one, and what it has turned up.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Fault, files, text};
use crate::verdict::Expectation;

/// In a comment on the last line of a file that `explain --standalone` wrote.
pub const STANDALONE_MARK: &str = "Written by judge explain --standalone";

/// Extensions that mark a solution even where its language is not set up.
const WELL_KNOWN: &[&str] = &[
    "c", "cc", "cpp", "cxx", "clj", "cr", "cs", "d", "dart", "erl", "ex", "exs", "f90", "fs", "go",
    "groovy", "hs", "java", "jl", "js", "kt", "lisp", "lua", "ml", "nim", "pas", "php", "pl", "py",
    "r", "rb", "rkt", "rs", "scala", "scm", "swift", "ts", "vb", "zig",
];

/// A file beside the tests whose name starts or ends with one of these words is not a solution.
const HELPER_WORDS: &[&str] = &[
    "gen",
    "generate",
    "generator",
    "check",
    "checker",
    "judge",
    "grader",
    "interactor",
    "val",
    "validate",
    "validator",
    "verifier",
    "stress",
    "tester",
    "testlib",
    "template",
    "visualizer",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub name: String,
    pub path: PathBuf,
    pub expectation: Expectation,
    /// The folder with the rest of its files, for a package's submission that has one.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotJudged {
    pub name: String,
    pub reason: String,
}

/// What a search for solutions has turned up so far.
pub(super) struct Search<'a> {
    pub is_source: &'a dyn Fn(&Path) -> bool,
    pub declared_languages: &'a BTreeMap<PathBuf, String>,
    pub solutions: Vec<Solution>,
    pub not_judged: Vec<NotJudged>,
    pub faults: Vec<Fault>,
}

impl Search<'_> {
    pub fn is_code(&self, path: &Path) -> bool {
        (self.is_source)(path) || is_well_known(path)
    }

    pub fn skip(&mut self, name: String, reason: impl Into<String>) {
        self.not_judged.push(NotJudged { name, reason: reason.into() });
    }

    /// Adds it to the solutions if it can be judged, and else records why not.
    pub fn add(&mut self, solution: Solution) {
        let path = &solution.path;
        match path.metadata() {
            Err(error) => self.faults.push(Fault::reading(path, &error)),
            Ok(metadata) if !metadata.is_file() => self.faults.push(Fault::special(path)),
            Ok(_) if (self.is_source)(path) => self.solutions.push(solution),
            Ok(_) => {
                let reason = match self.declared_languages.get(path) {
                    Some(name) => format!(
                        "its language, {name}, is not set up; add a [language.{name}] table to judge.toml"
                    ),
                    None => format!(
                        "no language is set up for .{} files; add a [language.NAME] table to judge.toml",
                        files::extension(path)
                    ),
                };
                self.skip(solution.name, reason);
            }
        }
    }

    /// The source files in `folder` and below it.
    pub fn code_below(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for entry in files::walk(folder, usize::MAX) {
            match entry {
                Ok(path) if self.is_code(&path) => paths.push(path),
                Ok(_) => {}
                Err(fault) => self.faults.push(fault),
            }
        }
        paths
    }

    /// The source files directly in `root`, without generators, checkers and the like.
    pub fn code_beside_cases(&mut self, root: &Path) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for entry in files::walk(root, 1) {
            match entry {
                Ok(path) if self.is_code(&path) => match is_helper(&path) {
                    Ok(true) => log::debug!("{} is a helper, not a solution", path.display()),
                    Ok(false) => paths.push(path),
                    Err(fault) => self.faults.push(fault),
                },
                Ok(_) => {}
                // It is not named like a source, so it does not concern the judge.
                Err(fault) => log::debug!("looking for solutions: {fault}"),
            }
        }
        paths
    }
}

/// Whether it has the extension of some language, set up or not.
pub fn is_well_known(path: &Path) -> bool {
    WELL_KNOWN.contains(&files::extension(path).as_str())
}

/// Whether a file is a generator, a checker or the like, by its name or its use of testlib, or is
/// the copy of a solution that `explain --standalone` wrote.
fn is_helper(path: &Path) -> Result<bool, Fault> {
    let stem = files::stem(path).to_lowercase();
    let mut words =
        stem.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let ends = [words.next(), words.next_back()];
    if ends.iter().flatten().any(|word| HELPER_WORDS.contains(word)) || stem == "testing_tool" {
        return Ok(true);
    }
    let text = text::read_for_search(path)?;
    Ok(text.contains("testlib.h") || text.contains(STANDALONE_MARK))
}
