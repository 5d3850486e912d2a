//! A problem folder: its configuration, cases and solutions.

mod arguments;
mod cases;
mod clean;
mod comparison;
mod config;
mod edit;
mod fault;
mod files;
mod input;
mod kattis;
mod layout;
mod names;
mod package;
mod polygon;
mod programs;
mod resolve;
mod rules;
mod search;
mod settings;
mod solutions;
mod tail;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;
mod units;
mod write;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use comparison::{Comparison, Mode};
pub use config::{Config, LanguageConfig, Protocol, Puzzle, Tool};
pub use fault::Fault;
pub use files::{is_clutter, is_plain_name};
pub use input::{Input, MAX_CASE_SIZE};
pub use layout::CaseFiles;
use layout::Layout;
pub use names::{natural_order, nearest};
pub use package::{
    GeneratorCall, ListedTest, MadeTest, Package, TimeFormula, Validator, ValidatorArguments,
};
pub use programs::{files_of_program, main_source};
pub use rules::{Rule, ScoreRule, permit};
pub use search::{STANDALONE_MARK, Solution};
pub use settings::user::with_users_languages;
pub use text::{decode_checked, encoding_doubt, read_for_search, read_text};
pub use units::{parse_duration, parse_size};

use crate::score::Group;
use crate::shape::Shape;

pub struct Problem {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub config: Config,
    pub shape: Option<Shape>,
    /// Features of the package that the judge leaves out, with reasons. If leaving one out would
    /// make verdicts false, the package is refused instead.
    pub unsupported: Vec<String>,
    layout: Layout,
    pub package: Package,
}

impl Problem {
    /// Detects the layout of `dir` and reads its settings.
    pub fn open(dir: &Path) -> Result<Self, Fault> {
        Self::read(dir, false)
    }

    /// Like [`Self::open`], but any folder will do.
    pub fn open_or_empty(dir: &Path) -> Result<Self, Fault> {
        Self::read(dir, true)
    }

    /// Whether it is a Kattis or Polygon package, which has limits and a comparison of its own.
    pub fn is_package(&self) -> bool {
        matches!(self.layout, Layout::Kattis | Layout::Polygon)
    }

    /// How its cases are scored, if they are.
    pub fn groups(&self) -> Result<Option<Group>, Fault> {
        if self.layout != Layout::Kattis || !self.package.is_scored {
            return Ok(self.package.groups.clone());
        }
        kattis::read_groups(self).map(Some)
    }

    /// The package's commands that make an input.
    pub fn generator_calls(&self) -> Vec<GeneratorCall> {
        if self.layout != Layout::Kattis {
            return self.package.tests.iter().filter_map(|test| test.call.clone()).collect();
        }
        let calls = kattis::generator_calls(self);
        calls.inspect_err(|fault| log::debug!("no generators: {fault}")).unwrap_or_default()
    }

    fn read(dir: &Path, may_be_empty: bool) -> Result<Self, Fault> {
        let root = find_root(dir)?;
        let entries = files::children(&root)?;
        let settings = find_settings(&entries);
        let layout = match Layout::detect(&root)? {
            Some(layout) => layout,
            None if settings.is_some() || may_be_empty => Layout::Own,
            None => return Err(not_a_problem(&root)),
        };
        log::debug!("problem {}: cases are in {}", root.display(), layout.folders().join(", "));
        let mut problem = Self {
            root,
            config: Config::default(),
            shape: None,
            unsupported: Vec::new(),
            layout,
            package: Package::default(),
        };
        match layout {
            Layout::Kattis => kattis::read(&mut problem)?,
            Layout::Polygon => polygon::read(&mut problem)?,
            Layout::Own | Layout::Paired(_) | Layout::InOut | Layout::InputOutput => {}
        }
        match settings {
            Some(path) => {
                log::debug!("settings: reading {}", path.display());
                settings::apply(&mut problem, path, &text::read_settings(path)?)?;
            }
            None => log::debug!("settings: there is no judge.toml"),
        }
        problem.config.languages = with_users_languages(problem.config.languages)?;
        if !matches!(layout, Layout::Own | Layout::Kattis) {
            problem.adopt_checker(&entries)?;
        }
        problem.log_checking();
        Ok(problem)
    }

    /// Uses a checker that lies beside the tests, if it is known to follow testlib's protocol.
    fn adopt_checker(&mut self, entries: &[PathBuf]) -> Result<(), Fault> {
        if self.config.checker.is_some()
            || self.config.interactor.is_some()
            || self.package.is_overruled
        {
            return Ok(());
        }
        for path in entries.iter().filter(|path| is_named_like_a_checker(path)) {
            if self.layout == Layout::Polygon || text::read_for_search(path)?.contains("testlib.h")
            {
                log::debug!("adopted {}, a testlib checker beside the cases", path.display());
                self.config.checker = Some(polygon::testlib(path.clone()));
                break;
            }
            log::debug!("{} is not the checker: it does not include testlib.h", path.display());
        }
        Ok(())
    }

    fn log_checking(&self) {
        let Config { checker, interactor, comparison, .. } = &self.config;
        for (role, tool) in [("checker", checker), ("interactor", interactor)] {
            if let Some(Tool { path, protocol, flags }) = tool {
                log::debug!("{role}: {}, protocol {protocol:?}, flags {flags:?}", path.display());
            }
        }
        if checker.is_none() && interactor.is_none() {
            log::debug!("no checker, so outputs are compared: {comparison:?}");
        }
    }
}

fn find_root(dir: &Path) -> Result<PathBuf, Fault> {
    match dir.canonicalize() {
        Ok(root) if root.is_dir() => Ok(root),
        Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Err(Fault::reading(dir, &error))
        }
        _ => Err(Fault::new(
            dir,
            "no such folder; check the path, or create it with `judge init DIR`",
        )),
    }
}

fn is_named_like_a_checker(path: &Path) -> bool {
    matches!(files::stem(path).as_str(), "check" | "checker")
        && matches!(files::extension(path).as_str(), "cpp" | "cc" | "py" | "java" | "rs")
}

/// judge.toml, in whatever letter case, preferring the usual spelling.
fn find_settings(entries: &[PathBuf]) -> Option<&PathBuf> {
    // The entries are sorted, so lower case comes last.
    entries
        .iter()
        .rfind(|path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("judge.toml")))
}

fn has_settings_file(folder: &Path) -> bool {
    ["judge.toml", "problem.yaml", "problem.xml"].iter().any(|name| folder.join(name).is_file())
}

fn not_a_problem(root: &Path) -> Fault {
    let remedy = match root.ancestors().skip(1).find(|folder| has_settings_file(folder)) {
        Some(above) => format!(
            "use the one above with `-C {}`, or start one here with `judge init`",
            above.display()
        ),
        None => "save the problem's page, and run `judge import page.txt`; or \
                 start an empty problem with `judge init`"
            .into(),
    };
    Fault::new(root, format!("not a problem folder (no judge.toml and no cases); {remedy}"))
}
