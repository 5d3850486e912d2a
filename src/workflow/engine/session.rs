//! What every command that runs solutions starts from: a problem, its limits and its tools.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use std::time::Duration;

use anyhow::Result;

use super::candidate::Candidate;
use super::validators::Validators;
use super::{Event, Events};
use crate::check::{Checker, Role, Scoring};
use crate::language::{Builder, Sample, Style};
use crate::problem::{Config, Problem, Solution, Tool};
use crate::runner::Limits;

/// What the command line may set.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub jobs: usize,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub style: Option<Style>,
    /// A new worker for every case.
    pub fresh: bool,
    /// Whether checked builds are made along with the ordinary ones.
    pub checked: bool,
    /// Whether builds must be able to take batches.
    pub batched: bool,
    /// Whether what the judge does not support is a note, and no error.
    pub skip_unsupported: bool,
}

/// A source file, and the style that it was asked for in.
type Build = (PathBuf, Option<Style>);

pub struct Session {
    pub problem: Problem,
    pub options: Options,
    pub limits: Limits,
    /// Every solution in the problem's folder.
    pub known: Vec<Solution>,
    /// Why other files there cannot be judged: what is wrong with some, and what the rest need.
    faulty_solutions: Vec<String>,
    unsupported_solutions: Vec<String>,
    /// Why tests that a package lists could not be made.
    pub(super) unmade_tests: Vec<String>,
    /// The validator flags of a Kattis package's last group, which new inputs get.
    pub(super) usual_flags: Vec<String>,
    pub checker: Option<Checker>,
    pub interactor: Option<Checker>,
    /// Every run holds this, and one that must be alone holds it for writing.
    pub machine: RwLock<()>,
    pub(super) checking_micros: AtomicU64,
    /// Set while notes would be about a file that the user has not written.
    is_quiet: AtomicBool,
    pub validators: Validators,
    pub(super) builder: Builder,
    pub(super) sample: OnceLock<Sample>,
    events: Events,
    pub(super) candidates: Mutex<HashMap<Build, Arc<Candidate>>>,
}

impl Session {
    pub fn open(folder: &Path, options: Options, events: Events) -> Result<Self> {
        let problem = Problem::open(folder)?;
        let config = problem.config.clone();
        let time = options.time_limit.unwrap_or(config.time_limit);
        let memory = options.memory_limit.unwrap_or(config.memory_limit);
        let limits = limits_of(&config, time, memory);
        let builder = Builder::new(&problem.root, &config);
        let (known, not_judged, faults) = problem.solutions(&|path| builder.is_source(path));
        let skipped = not_judged.iter().map(|it| format!("{}: {}", it.name, it.reason));
        let mut session = Self {
            usual_flags: problem.usual_flags(),
            problem,
            options,
            limits,
            known,
            faulty_solutions: faults.iter().map(ToString::to_string).collect(),
            unsupported_solutions: skipped.collect(),
            unmade_tests: Vec::new(),
            checker: None,
            interactor: None,
            machine: RwLock::default(),
            checking_micros: AtomicU64::new(0),
            is_quiet: AtomicBool::new(false),
            validators: Validators::default(),
            builder,
            sample: OnceLock::new(),
            events,
            candidates: Mutex::default(),
        };
        session.note_wide_tolerance();
        session.checker =
            config.checker.map(|it| session.checker(Role::Checker, it)).transpose()?;
        session.interactor =
            config.interactor.map(|it| session.checker(Role::Interactor, it)).transpose()?;
        if config.reference.is_none() {
            session.problem.config.reference = session.accepted_submission();
        }
        (session.problem.package.made_tests, session.unmade_tests) =
            session.make_missing_tests()?;
        session.validators =
            Validators::build(&session.problem, &|path| session.tool("validator", path))?;
        for (name, reason) in &session.validators.left_out {
            session.emit(Event::Note(format!("No input was checked by {name}: {reason}.")));
            session.problem.config.unread.push(format!("the rules of {name}"));
        }
        Ok(session)
    }

    fn checker(&self, role: Role, tool: Tool) -> Result<Checker> {
        let package = &self.problem.package;
        let scoring = match (package.is_scored, package.has_points_in_percent) {
            (false, _) => Scoring::None,
            (true, false) => Scoring::Points,
            (true, true) => Scoring::Percent,
        };
        let pool = self.tool(role.name(), &tool.path)?;
        let mut checker =
            Checker { role, tool, pool, scoring, usual_flags: self.usual_flags.clone() };
        if let Some(note) = checker.drop_unusable_flags()? {
            self.emit(Event::Note(note));
        }
        Ok(checker)
    }

    /// The name of one whose toolchain is installed.
    fn accepted_submission(&self) -> Option<String> {
        let mut accepted = self.problem.possible_references(&self.known).into_iter();
        Some(accepted.find(|it| self.builder.has_toolchain(&it.path))?.name.clone())
    }

    /// The error about something that is not supported, unless it is to be skipped with a note.
    pub fn refuse(&self, what: &str) -> Option<String> {
        if !self.options.skip_unsupported {
            return Some(format!("not judged: {what}"));
        }
        self.emit(Event::Note(format!("Skipped {what}.")));
        None
    }

    /// The errors about the problem's features that are left out.
    pub fn unjudged_features(&self) -> Vec<String> {
        let features = self.problem.unsupported.iter();
        features.filter_map(|what| self.refuse(what)).collect()
    }

    /// The errors about its solutions that are left out, for a command that names none.
    pub fn unjudged_solutions(&self) -> Vec<String> {
        let refused = self.unsupported_solutions.iter().filter_map(|it| self.refuse(it));
        self.faulty_solutions.iter().cloned().chain(refused).collect()
    }

    fn note_wide_tolerance(&self) {
        let comparison = &self.problem.config.comparison;
        let tolerances = [comparison.absolute_tolerance, comparison.relative_tolerance];
        if let Some(wide) = tolerances.into_iter().flatten().find(|&tolerance| tolerance >= 1.0) {
            self.emit(Event::Note(format!(
                "A tolerance of {wide} accepts very different numbers; 10^-6 is written 1e-6."
            )));
        }
    }

    pub fn emit(&self, event: Event) {
        if !self.is_quiet.load(Relaxed) {
            (self.events)(event);
        }
    }

    /// Does the work with no notes and no progress.
    pub fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_quiet = self.is_quiet.swap(true, Relaxed);
        let outcome = work();
        self.is_quiet.store(was_quiet, Relaxed);
        outcome
    }

    /// The solutions that these arguments name, or all of the problem's if there are none.
    pub fn select(&self, arguments: &[String]) -> Result<Vec<Solution>> {
        if arguments.is_empty() {
            return Ok(self.all_solutions());
        }
        let mut chosen: Vec<Solution> = Vec::new();
        for argument in arguments {
            let solution = self.problem.resolve(argument, &self.known)?;
            if chosen.iter().all(|other| other.path != solution.path) {
                chosen.push(solution);
            }
        }
        Ok(chosen)
    }

    /// Those in its folder of solutions. If that has none, the files beside judge.toml.
    fn all_solutions(&self) -> Vec<Solution> {
        let loose = self.problem.loose_solutions(&|path| self.builder.is_source(path));
        if self.known.is_empty() {
            return loose;
        }
        let reference = self.problem.config.reference.as_ref();
        let reference = reference.and_then(|name| self.problem.resolve(name, &self.known).ok());
        for solution in loose {
            let is_reference = reference.as_ref().is_some_and(|it| it.path == solution.path);
            // Cargo's build script is no solution.
            if !is_reference && solution.name != "build.rs" {
                self.note(&solution, "was left out; name it, or move it to solutions/");
            }
        }
        self.known.clone()
    }

    /// How to name the solution in a command that a report suggests.
    pub fn shortest_argument(&self, solution: &Solution) -> String {
        let stem = solution.path.file_stem().unwrap_or_default().to_string_lossy();
        let names_it = |word: &&str| {
            self.problem.resolve(word, &self.known).is_ok_and(|found| found.path == solution.path)
        };
        let word = [&*stem, &solution.name].into_iter().find(names_it);
        word.map_or_else(|| solution.path.display().to_string(), str::to_owned)
    }

    /// `words` follow the solution's name, as a sentence without its full stop.
    pub fn note(&self, solution: &Solution, words: &str) {
        self.emit(Event::Note(format!("{} {words}.", solution.name)));
    }
}

pub(super) fn limits_of(config: &Config, time: Duration, memory: u64) -> Limits {
    let mut limits = Limits::new(time, memory, config.output_limit);
    if config.interactor.is_some() {
        // Not every system tells when the solution is only waiting for the interactor.
        limits.wall += Duration::from_secs(1);
    }
    limits
}
