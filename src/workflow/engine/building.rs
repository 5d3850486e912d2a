//! Builds solutions and the problem's own programs, each with the limits that it runs under.

use std::path::Path;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;

use super::Event;
use super::candidate::Candidate;
use super::session::{Session, limits_of};
use crate::language::{BuildError, Built, Order, Profile, Sample, Signature, Style};
use crate::problem::{Config, Input, Solution};
use crate::runner::{Batching, Limits, NamedFiles, Pool, RunError};
use crate::site::Rules;

/// Sanitizers take several times the memory of what they check.
const CHECKED_MEMORY: u64 = 3 << 30;
const TOOL_TIME: Duration = Duration::from_secs(5);

impl Session {
    /// Builds solutions in parallel, in the style that the command line asks for.
    pub fn build(&self, solutions: &[Solution]) -> Vec<Arc<Candidate>> {
        self.emit(Event::Stage { name: "building", total: Some(solutions.len() as u64) });
        let build = |solution| {
            let candidate = self.candidate(solution, self.options.style);
            if self.options.checked {
                self.checked_build(&candidate);
            }
            self.emit(Event::Advance(1));
            candidate
        };
        solutions.par_iter().with_max_len(1).map(build).collect()
    }

    /// One solution, built once for each session. `--style` is not for the problem's own
    /// reference or known mistakes, so those pass `None`.
    pub fn candidate(&self, solution: &Solution, style: Option<Style>) -> Arc<Candidate> {
        let style = if self.interactor.is_some() { Some(Style::Program) } else { style };
        let key = (solution.path.clone(), style);
        let candidates = || self.candidates.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(built) = candidates().get(&key) {
            return Arc::clone(built);
        }
        let language = self.builder.language_of(&solution.path).unwrap_or_default();
        let rules = match self.problem.config.site {
            None if self.problem.is_package() => Rules::FOR_PACKAGES,
            site => Rules::of(site, language),
        };
        let limits = self.limits_under(rules, language);
        let profile = if self.options.batched { Profile::Batched } else { Profile::Ordinary };
        let order = Order {
            style,
            sample: self.sample(),
            rules,
            memory_limit: limits.memory,
            profile,
            text: None,
            folder: solution.folder.as_deref(),
        };
        let built = self.built(solution, &order);
        if let Ok(built) = &built {
            self.note_both_styles(solution, built);
            for words in &built.notes {
                self.note(solution, words);
            }
        }
        let candidate = Candidate::new(solution, built, rules, limits);
        Arc::clone(candidates().entry(key).or_insert(candidate.into()))
    }

    fn built(&self, solution: &Solution, order: &Order) -> Result<Built, BuildError> {
        let mut built = self.builder.build(&solution.path, order)?;
        let Config { input_file, output_file, interactor, .. } = &self.problem.config;
        if (input_file.is_some() || output_file.is_some())
            && !built.launch.is_function
            && interactor.is_none()
        {
            built.launch.files =
                NamedFiles { input: input_file.clone(), output: output_file.clone() };
            built.launch.batching = Batching::Never;
        }
        Ok(built)
    }

    fn sample(&self) -> &Sample {
        self.sample.get_or_init(|| Sample::of(&self.problem))
    }

    /// The same solution in another profile, or from an edited text. None if it was not built.
    pub fn rebuilt(
        &self,
        candidate: &Candidate,
        profile: Profile,
        edited: Option<String>,
    ) -> Option<Candidate> {
        let Candidate { solution, rules, .. } = candidate;
        let mut limits = candidate.pool.as_ref().ok()?.limits;
        if matches!(profile, Profile::Checked | Profile::Sampled) {
            limits.memory = limits.memory.max(CHECKED_MEMORY);
        }
        let order = Order {
            style: candidate.signature.as_deref().map(Signature::style),
            sample: self.sample(),
            rules: *rules,
            memory_limit: limits.memory,
            profile,
            text: edited.as_deref(),
            folder: solution.folder.as_deref(),
        };
        let built = self.built(solution, &order);
        Some(Candidate { edited, ..Candidate::new(solution, built, *rules, limits) })
    }

    /// One source file that runs the solution on the input, to be saved at `target`.
    pub fn standalone(
        &self,
        candidate: &Candidate,
        input: &Input,
        target: &Path,
    ) -> Result<String> {
        let order = Order {
            style: candidate.signature.as_deref().map(Signature::style),
            sample: self.sample(),
            rules: candidate.rules,
            memory_limit: self.limits.memory,
            profile: Profile::Ordinary,
            text: None,
            folder: None,
        };
        if !candidate.is_function() && self.problem.config.input_file.is_some() {
            bail!("it reads its input from a file; put the case in that file instead");
        }
        let given = if candidate.is_function() { input.arguments()? } else { input.text.clone() };
        Ok(self.builder.standalone(&candidate.solution.path, &order, &given, target)?)
    }

    /// A limit on the command line is meant exactly, and gets no extra.
    fn limits_under(&self, rules: Rules, language: &str) -> Limits {
        let config = &self.problem.config;
        if !config.extra_limits {
            return self.limits;
        }
        let (Some(site), Some(extra)) = (config.site, rules.extra) else { return self.limits };
        let time = self.options.time_limit.unwrap_or(extra.time(config.time_limit));
        let memory = self.options.memory_limit.unwrap_or(extra.memory(config.memory_limit));
        self.emit(Event::Note(format!(
            "With {site}'s extra time and memory, {language} gets {time:?} and {} MiB; if the \
             problem gives none, set `extra_limits = false`.",
            memory >> 20
        )));
        limits_of(config, time, memory)
    }

    fn note_both_styles(&self, solution: &Solution, built: &Built) {
        let Some(function) = &built.both else { return };
        let name = &solution.name;
        self.emit(Event::Note(if built.launch.is_function {
            format!(
                "{name} may also be a program, but `{function}` was called; to run it on stdin, \
                 add --style program."
            )
        } else {
            format!(
                "{name} also has the function `{function}`, but was run as a program; to call \
                 that, add --style function."
            )
        }));
    }

    /// The solution that answers new inputs, if judge.toml names one. It has compiled.
    pub fn reference(&self) -> Result<Option<Arc<Candidate>>> {
        let Some(name) = &self.problem.config.reference else { return Ok(None) };
        let solution =
            self.problem.resolve(name, &self.known).context("`reference` in judge.toml")?;
        let candidate = self.candidate(&solution, None);
        match &candidate.pool {
            Err(error) => Err(unbuilt("reference", &solution.path, error.clone())),
            Ok(_) => Ok(Some(candidate)),
        }
    }

    /// Builds one of the problem's own programs. Its limits are generous, and only end a hang.
    pub fn tool(&self, role: &str, path: &Path) -> Result<Pool> {
        self.emit(Event::Stage { name: "building", total: None });
        let config = &self.problem.config;
        let limits = Limits::new(
            config.tool_time_limit.unwrap_or((self.limits.cpu * 2).max(TOOL_TIME)),
            self.limits.memory.max(config.tool_memory_limit),
            self.limits.output.max(256 << 20),
        );
        let launch = self
            .builder
            .build_tool(path, limits.memory)
            .map_err(|error| unbuilt(role, path, error))?;
        Ok(Pool::new(launch, limits))
    }
}

fn unbuilt(role: &str, path: &Path, error: BuildError) -> anyhow::Error {
    match error {
        BuildError::Other(RunError::Stopped) => RunError::Stopped.into(),
        error => anyhow!("the {role} {} cannot be built:\n{error}", path.display()),
    }
}
