//! What a Kattis or Polygon package says beyond a problem's usual settings.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::rules::Declaration;
use super::{Fault, Protocol};
use crate::score::Group;
use crate::verdict::Expectation;

#[derive(Default)]
pub struct Package {
    pub validators: Vec<Validator>,
    /// The tests that problem.xml lists.
    pub tests: Vec<ListedTest>,
    /// The file that problem.xml tags `main`.
    pub main_solution: Option<PathBuf>,
    /// By name, the files that were made for tests which the package lacks.
    pub made_tests: HashMap<String, MadeTest>,
    /// Whether a checker's points count.
    pub is_scored: bool,
    /// Whether a checker's points are a percentage of the test's.
    pub has_points_in_percent: bool,
    /// None if a time limit is stated.
    pub time_formula: Option<TimeFormula>,
    /// Facts for the user that change no verdict.
    pub notes: Vec<String>,
    /// Polygon's groups. Those of Kattis are read when needed, since they depend on the cases.
    pub(super) groups: Option<Group>,
    pub is_legacy: bool,
    /// Whether a lower score is the better one.
    pub(super) is_minimising: bool,
    /// The flags of the default validator, to which a test group adds its own.
    pub(super) comparison_flags: Vec<String>,
    /// Whether judge.toml has its own way to check, so that the groups' flags do not apply.
    pub(super) is_overruled: bool,
    /// Each `{{name}}` with its value.
    pub(super) constants: Vec<(String, String)>,
    pub(super) declarations: Vec<Declaration>,
    /// The mistake at which submissions.yaml was read no further.
    pub(super) declarations_fault: Option<Fault>,
    /// The tag that problem.xml gives each solution file.
    pub(super) tags: HashMap<PathBuf, Tag>,
}

/// What problem.xml says of a solution.
pub(super) enum Tag {
    Expects(Expectation),
    /// Such as `do-not-run`. The solution is judged only when it is named.
    Other(String),
}

/// How a Kattis package that states no time limit derives one from its slowest right submission.
#[derive(Clone, Copy, Debug)]
pub struct TimeFormula {
    pub multiplier: f64,
    /// The limit is a multiple of this many seconds.
    pub resolution: f64,
}

/// A program that checks inputs.
#[derive(Clone, Debug)]
pub struct Validator {
    pub path: PathBuf,
    pub protocol: Protocol,
    /// Why it cannot be run.
    pub obstacle: Option<&'static str>,
}

/// What a case's group passes to the input validators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValidatorArguments {
    ForAll(Vec<String>),
    ByName(Vec<(String, Vec<String>)>),
}

impl Default for ValidatorArguments {
    fn default() -> Self {
        Self::ForAll(Vec::new())
    }
}

impl ValidatorArguments {
    pub fn of(&self, validator: &Path) -> &[String] {
        let named = match self {
            Self::ForAll(arguments) => return arguments,
            Self::ByName(named) => named,
        };
        let names = [validator.file_name(), validator.file_stem()];
        let own = named.iter().find(|(name, _)| names.contains(&Some(name.as_ref())));
        own.map_or(&[], |(_, arguments)| arguments)
    }
}

#[derive(Clone, Debug, Default)]
pub struct ListedTest {
    pub name: String,
    /// None for a test that was typed in.
    pub call: Option<GeneratorCall>,
    pub group: Option<String>,
    pub points: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratorCall {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// For a generator that writes several tests, each to a file.
    pub output_file: Option<String>,
}

#[derive(Clone, Debug)]
pub struct MadeTest {
    pub input: PathBuf,
    pub answer: PathBuf,
}
