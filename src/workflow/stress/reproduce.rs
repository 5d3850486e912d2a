//! Runs a failing solution again: on its finding's input to confirm that, or on another input.

use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use super::batch::Batched;
use super::context::Context;
use super::finding::{Finding, Repeat};
use super::input_results::{InputResults, Setup};
use super::length_limit::LengthLimit;
use crate::blob::Blob;
use crate::check::Case;
use crate::problem::Input;
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::{Mode, Stopped};

/// A solution that fails at random could well fail once more by chance.
pub const CONFIRMATIONS: usize = 3;
/// How often a run is repeated to see its answer change.
pub const REPEATS: usize = 12;

/// Whose failure it is.
#[derive(Clone, Copy)]
pub enum Failing<'a> {
    /// By its position among the context's candidates.
    Candidate(usize),
    Reference(&'a Candidate),
}

/// The work on one finding.
pub struct Job<'a> {
    pub context: &'a Context<'a>,
    pub failing: Failing<'a>,
    pub candidate: &'a Candidate,
    pub reference_limit: LengthLimit,
    pub best: Finding,
    pub deadline: Option<Instant>,
    /// That of the runs on edited inputs.
    pub mode: Mode,
}

impl Job<'_> {
    pub fn confirm(&mut self) -> Result<()> {
        let times = if self.best.result.verdict == Verdict::TimeLimit { 1 } else { CONFIRMATIONS };
        let reruns: Result<Vec<_>> =
            (0..times).into_par_iter().map(|_| self.happens_again()).collect();
        self.best.repeat = match reruns {
            Ok(reruns) if !reruns.contains(&false) => Repeat::Confirmed,
            Ok(_) => Repeat::Flaky,
            Err(error) if error.is::<Stopped>() => Repeat::Unknown,
            Err(error) => return Err(error),
        };
        Ok(())
    }

    fn happens_again(&self) -> Result<bool> {
        let Finding { case, origin, .. } = &self.best;
        let again = if self.best.has_answer {
            let session = self.context.session;
            let mut result = session.judge(self.candidate, case, Mode::Fresh)?;
            if self.best.result.is_from_checked_build() {
                result = session.with_checks(self.candidate, case, result)?;
            }
            Some(Finding::new(case.clone(), result, *origin)?)
        } else {
            self.run_on(case.input.clone(), Batched::default(), false, Mode::Fresh)?
        };
        Ok(again.is_some_and(|again| again.symptom == self.best.symptom))
    }

    /// A checked build may know why the ordinary one crashed or gave a wrong answer.
    pub fn add_cause(&mut self) {
        let Finding { case, result, .. } = &self.best;
        if result.verdict != Verdict::Accepted
            && let Ok(explained) =
                self.context.session.with_checks(self.candidate, case, result.clone())
        {
            self.best.result = explained;
        }
    }

    /// A crash is shrunk without the other solutions, which may yet know what it should have given.
    pub fn ask_for_missing_answer(&mut self) {
        let Failing::Candidate(position) = self.failing else { return };
        if self.best.has_answer || !matches!(self.best.symptom, Symptom::Verdict(_)) {
            return;
        }
        let mut runs = self.context.has_vote.clone();
        runs[position] = false;
        let setup = Setup::once(runs, self.asks_reference(&self.best.case.input));
        match InputResults::run(
            self.context,
            self.best.case.input.clone(),
            self.best.origin,
            &setup,
        ) {
            Ok(results) if results.has_answer || results.case.expected.len() > 0 => {
                self.best.case = results.case;
                self.best.checked_by = results.checked_by;
                self.best.has_answer = true;
            }
            Ok(_) => {}
            Err(error) => log::debug!("shrinking: no answer to the finding's input: {error}"),
        }
    }

    pub fn asks_reference(&self, input: &Input) -> bool {
        self.reference_limit.admits(self.context.inputs.bulk(input))
    }

    /// `None` if it was not run, since the reference crashed.
    pub fn run_on(
        &self,
        input: Input,
        batched: Batched,
        asks_reference: bool,
        mode: Mode,
    ) -> Result<Option<Finding>> {
        let context = self.context;
        let Failing::Candidate(position) = self.failing else {
            let result = context.session.answer(self.candidate, &input, mode)?;
            return Ok(Some(Finding::new(
                Case::new(input, Blob::default()),
                result,
                self.best.origin,
            )?));
        };
        let setup = self.setup(position, asks_reference, mode);
        batched.into_results(context, input, self.best.origin, &setup)?.finding(context, position)
    }

    pub fn setup(&self, position: usize, asks_reference: bool, mode: Mode) -> Setup {
        let context = self.context;
        let mut runs = vec![false; context.candidates.len()];
        if self.best.needs_vote() {
            runs.clone_from(&context.has_vote);
        }
        runs[position] = true;
        let repeats = if self.best.symptom == Symptom::Unstable { REPEATS } else { 0 };
        let asks_reference = asks_reference || context.session.interactor.is_some();
        let uses_checked_builds = self.best.result.is_from_checked_build();
        Setup { runs, asks_reference, repeats, uses_checked_builds, mode }
    }
}
