//! Finding the solutions, and what is expected of each.

use std::path::{Path, PathBuf};

use super::layout::Layout;
use super::package::Tag;
use super::rules::{self, Rule};
use super::search::{NotJudged, Search, Solution};
use super::{Fault, Problem, files, kattis, natural_order};
use crate::verdict::Expectation;

impl Problem {
    /// `is_source` tells whether a file's extension is of a language that is set up.
    pub fn solutions(
        &self,
        is_source: &dyn Fn(&Path) -> bool,
    ) -> (Vec<Solution>, Vec<NotJudged>, Vec<Fault>) {
        let mut search = self.search(is_source);
        if self.layout == Layout::Kattis {
            kattis::find_submissions(self, &mut search);
        }
        let mut paths = search.code_below(&self.root.join("solutions"));
        let has_submissions =
            self.layout == Layout::Kattis && self.root.join("submissions").is_dir();
        if self.layout != Layout::Own && !has_submissions {
            paths.extend(search.code_beside_cases(&self.root));
        }
        for path in paths.into_iter().filter(|path| !self.is_tool(path)) {
            let solution = self.solution_at(path);
            if let Some(Tag::Other(tag)) = self.package.tags.get(&solution.path) {
                let reason =
                    format!("problem.xml tags it {tag}; name the file to see its verdicts");
                search.skip(solution.name, reason);
            } else {
                search.add(solution);
            }
        }
        search.solutions.sort_by(|a, b| natural_order(&a.name, &b.name));
        search.not_judged.sort_by(|a, b| natural_order(&a.name, &b.name));
        search.faults.sort_by(|a, b| a.path.cmp(&b.path));
        (search.solutions, search.not_judged, search.faults)
    }

    /// The sources beside judge.toml. They are judged only when named, or when there are no others.
    pub fn loose_solutions(&self, is_source: &dyn Fn(&Path) -> bool) -> Vec<Solution> {
        if self.layout != Layout::Own {
            return Vec::new();
        }
        let mut paths = self.search(is_source).code_beside_cases(&self.root);
        paths.retain(|path| is_source(path) && !self.is_tool(path));
        let mut solutions = Vec::from_iter(paths.into_iter().map(|path| self.solution_at(path)));
        solutions.sort_by(|a, b| natural_order(&a.name, &b.name));
        solutions
    }

    fn search<'a>(&'a self, is_source: &'a dyn Fn(&Path) -> bool) -> Search<'a> {
        Search {
            is_source,
            declared_languages: &self.config.declared_languages,
            solutions: vec![],
            not_judged: vec![],
            faults: vec![],
        }
    }

    pub fn is_tool(&self, path: &Path) -> bool {
        let config = &self.config;
        let judges = [&config.checker, &config.interactor].into_iter().flatten();
        let helpers = [&config.generator, &config.validator].into_iter().flatten();
        judges.map(|tool| &tool.path).chain(helpers).any(|tool| path.starts_with(tool))
    }

    /// The name and expectation that a file in the problem's folder has by its place.
    pub(super) fn solution_at(&self, path: PathBuf) -> Solution {
        let folder = self.solution_folders().into_iter().find(|folder| path.starts_with(folder));
        let mut name = files::name_below(folder.as_ref().unwrap_or(&self.root), &path);
        if folder.is_none() && self.root.join("solutions").join(&name).exists() {
            name.insert_str(0, "./");
        }
        let declared = self.declared_rules(&path);
        let expectation = match self.package.tags.get(&path) {
            Some(Tag::Expects(expectation)) => *expectation,
            _ if !declared.is_empty() => rules::summary(&declared),
            Some(Tag::Other(_)) | None => {
                let mut folders = name.rsplit('/').skip(1);
                folders.find_map(Expectation::of_folder).unwrap_or(Expectation::Accepted)
            }
        };
        Solution { name, folder: self.submission_folder(&path), path, expectation }
    }

    /// The `submissions/VERDICT/NAME/` that a source is in, for a submission that is a folder.
    fn submission_folder(&self, source: &Path) -> Option<PathBuf> {
        if self.layout != Layout::Kattis {
            return None;
        }
        let submissions = self.root.join("submissions");
        let mut folders = source.ancestors().skip(1);
        folders.find(|it| it.ancestors().nth(2) == Some(&submissions)).map(Path::to_owned)
    }

    /// The rules that `run` checks its results against.
    pub fn rules_of(&self, solution: &Solution) -> Vec<Rule> {
        let declared = self.declared_rules(&solution.path);
        if declared.is_empty() { vec![Rule::of(solution.expectation)] } else { declared }
    }

    fn declared_rules(&self, path: &Path) -> Vec<Rule> {
        self.declarations_of(path).iter().flat_map(|it| it.rules.clone()).collect()
    }

    /// The accepted submissions of a Kattis package: its model first, and then the likely fastest.
    pub fn possible_references<'a>(&self, known: &'a [Solution]) -> Vec<&'a Solution> {
        let mut accepted = Vec::from_iter(known.iter().filter(|solution| {
            let rules = self.declared_rules(&solution.path);
            !rules.is_empty() && solution.expectation == Expectation::Accepted
        }));
        accepted.sort_by_key(|solution| {
            let is_model = self.declarations_of(&solution.path).iter().any(|it| it.is_model);
            let is_native =
                matches!(files::extension(&solution.path).as_str(), "cpp" | "cc" | "c" | "rs");
            (!is_model, !is_native)
        });
        accepted
    }

    pub(super) fn solution_folders(&self) -> [PathBuf; 2] {
        ["solutions", "submissions"].map(|folder| self.root.join(folder))
    }
}
