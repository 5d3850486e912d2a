//! Settings that a package gives to a test group or to one case. The nearest one holds.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::yaml::{Document, scalar};
use crate::problem::layout::Layout;
use crate::problem::{CaseFiles, Comparison, Fault, Problem, ValidatorArguments};

#[derive(Clone, Default)]
struct Settings {
    flags: Vec<String>,
    validator_arguments: ValidatorArguments,
    has_arguments: bool,
}

/// Reads each group's settings once.
pub struct GroupSettings<'a> {
    problem: &'a Problem,
    known: HashMap<PathBuf, Result<Settings, Fault>>,
}

impl<'a> GroupSettings<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, known: HashMap::new() }
    }

    /// Gives a case its validator flags, and refuses one that needs more than stdin.
    pub fn configure(&mut self, case: CaseFiles) -> Result<CaseFiles, Fault> {
        if self.problem.layout != Layout::Kattis {
            return Ok(case);
        }
        let group = self.group(case.input.parent().unwrap_or(&self.problem.root))?;
        let settings = self.refine(group, &case.input.with_extension("yaml"))?;
        if settings.has_arguments || case.input.with_extension("files").is_dir() {
            let message = "a case's `args` and .files folder are not supported";
            return Err(Fault::new(case.input, message).unsupported());
        }
        Ok(CaseFiles {
            flags: settings.flags,
            validator_arguments: settings.validator_arguments,
            ..case
        })
    }

    /// The settings of the cases in `folder`, with those that it inherits.
    fn group(&mut self, folder: &Path) -> Result<Settings, Fault> {
        let parent = match folder.parent() {
            Some(parent) if folder != self.problem.root => parent,
            _ => return Ok(Settings::default()),
        };
        if let Some(settings) = self.known.get(folder) {
            return settings.clone();
        }
        let settings = self
            .group(parent)
            .and_then(|inherited| self.refine(inherited, &folder.join("testdata.yaml")))
            .and_then(|inherited| self.refine(inherited, &folder.join("test_group.yaml")));
        self.known.insert(folder.to_owned(), settings.clone());
        settings
    }

    /// Lays the file at `path`, if there is one, over `settings`.
    fn refine(&self, mut settings: Settings, path: &Path) -> Result<Settings, Fault> {
        let Problem { config, package, .. } = self.problem;
        let document = Document::read(path, &package.constants)?;
        if let Some(arguments) = document.words("args")? {
            settings.has_arguments = !arguments.is_empty();
        }
        for key in ["input_validator_flags", "input_validator_args"] {
            if let Some(arguments) = validator_arguments(&document, key)? {
                settings.validator_arguments = arguments;
            }
        }
        for key in ["output_validator_flags", "output_validator_args"] {
            let Some(flags) = document.words(key)? else { continue };
            if package.is_overruled {
                continue;
            }
            settings.flags = [&package.comparison_flags[..], &flags].concat();
            if config.checker.is_none() && config.interactor.is_none() {
                Comparison::from_kattis_flags(&settings.flags)
                    .map_err(|error| document.fault(key, error.to_string()))?;
            }
        }
        Ok(settings)
    }
}

/// Words for every validator, or a map from a validator's name to its own.
fn validator_arguments(
    document: &Document,
    key: &str,
) -> Result<Option<ValidatorArguments>, Fault> {
    let value = &document.top()[key];
    let Some(map) = value.as_hash() else {
        return Ok(document.words(key)?.map(ValidatorArguments::ForAll));
    };
    let mut named = Vec::new();
    // The legacy format has the keys `name` and `flags`.
    if let Some(name) = scalar(&value["name"]) {
        named.push((name, document.words(key)?.unwrap_or_default()));
    } else {
        for (name, words) in map {
            named.extend(scalar(name).zip(document.words_of(words, key)?));
        }
    }
    Ok(Some(ValidatorArguments::ByName(named)))
}
