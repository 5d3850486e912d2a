//! Finding the cases, and pairing each input with its answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::layout::{Layout, Role};
use super::{Fault, Problem, files, kattis, natural_order, write};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    /// Only an interactive problem may do without.
    pub answer: Option<PathBuf>,
    /// Validator flags from the case's Kattis test group. They follow the flags of a checker or
    /// interactor; without one, they are complete and replace the problem's comparison.
    pub flags: Vec<String>,
}

/// The files that claim to be one case.
#[derive(Default)]
struct Claims {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

impl Problem {
    /// The cases in natural order, and a fault for each that is unpaired or ambiguous.
    pub fn cases(&self) -> (Vec<CaseFiles>, Vec<Fault>) {
        let (mut cases, mut faults) = (Vec::new(), Vec::new());
        let claims = self.claims(&mut faults);
        if claims.len() < self.package.case_count {
            let message = format!(
                "lists {} tests, but tests/ holds {}; run doall.sh, or download the full package",
                self.package.case_count,
                claims.len()
            );
            faults.push(Fault::new(self.root.join("problem.xml"), message));
        }
        let mut groups = kattis::Groups::new(self);
        for (name, claims) in claims {
            match self.pair(name, claims).transpose().map(|case| groups.configure(case?)) {
                Some(Ok(case)) => cases.push(case),
                Some(Err(fault)) if faults.last() != Some(&fault) => faults.push(fault),
                _ => {}
            }
        }
        (cases, faults)
    }

    fn claims(&self, faults: &mut Vec<Fault>) -> Vec<(String, Claims)> {
        let mut claims = HashMap::<String, Claims>::new();
        for folder in self.layout.folders() {
            for path in files::walk(&self.root.join(folder), usize::MAX) {
                let Ok(path) = path.map_err(|fault| faults.push(fault)) else { continue };
                match self.layout.classify(&files::name_below(&self.root, &path)) {
                    Some((name, Role::Input)) => claims.entry(name).or_default().inputs.push(path),
                    Some((name, Role::Answer)) => {
                        claims.entry(name).or_default().answers.push(path)
                    }
                    None => {}
                }
            }
        }
        faults.sort_by(|a, b| a.path.cmp(&b.path));
        let mut claims: Vec<_> = claims.into_iter().collect();
        claims.sort_unstable_by(|a, b| natural_order(&a.0, &b.0));
        claims
    }

    fn pair(&self, name: String, mut claims: Claims) -> Result<Option<CaseFiles>, Fault> {
        if self.layout == Layout::Kattis && claims.answers.len() > 1 {
            // Beside an .ans, the .out is what the statement shows.
            claims.answers.retain(|path| files::extension(path) != "out");
        }
        let lacks = |path: &Path, what: &str, role| {
            let twin = self.layout.path(&name, role);
            let message = format!("has no {what}; add {}, or remove this file", twin.display());
            Err(Fault::new(path, message))
        };
        match (only(claims.inputs)?, only(claims.answers)?) {
            (Some(input), None) if self.config.interactor.is_none() => {
                lacks(&input, "answer", Role::Answer)
            }
            (Some(input), answer) => Ok(Some(CaseFiles { name, input, answer, flags: Vec::new() })),
            (None, Some(answer)) if !write::was_interrupted(self, &name) => {
                lacks(&answer, "input", Role::Input)
            }
            (None, _) => Ok(None),
        }
    }
}

fn only(mut paths: Vec<PathBuf>) -> Result<Option<PathBuf>, Fault> {
    paths.sort();
    if let [first, second, ..] = &paths[..] {
        let rival = second.file_name().unwrap_or_default().display();
        return Err(Fault::new(first, format!("{rival} claims the same case; remove one of them")));
    }
    Ok(paths.pop())
}
