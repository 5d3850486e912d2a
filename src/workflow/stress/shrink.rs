//! Shrinking a finding's input while the symptom stays the same.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde_json::Value;

use super::batch::{Batched, run_batches};
use super::context::Context;
use super::finding::{Finding, Repeat, Shrunk};
use super::inputs::{Planned, Recipe};
use super::length_limit::{LONG_INPUT, LengthLimit};
use super::reproduce::{Failing, Job};
use super::request::Goal;
use crate::problem::Input;
use crate::runner::stop;
use crate::shape::{Shape, Shrinker};
use crate::verdict::Verdict;
use crate::workflow::engine::batch::LONGEST_BATCHED;
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::engine::source::Source;
use crate::workflow::engine::{Event, Mode};

/// How long one finding may be shrunk, unless `--runs` asks for a result that repeats.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// The same for a TLE, in time limits: each step that succeeds costs at least one.
const TLE_SHRINK_LIMITS: u32 = 2;
/// A TLE on an input of up to this many bytes is likely an endless loop. So it is shrunk under a
/// limit that is `HASTE` times shorter, and the result is confirmed under the real one.
const LONGEST_HANG: u64 = 4 * LONG_INPUT;
const HASTE: u32 = 16;
/// How many seeds a generator gets at each smaller size.
const SEEDS: usize = 8;

#[derive(Debug, thiserror::Error)]
#[error("its time ran out")]
struct OutOfTime;

/// If the user or the clock interrupts this, it returns the best finding so far.
pub fn confirm_and_shrink(
    context: &Context,
    failing: Failing,
    finding: Finding,
    reference_limit: LengthLimit,
) -> Result<Finding> {
    let candidate = match failing {
        Failing::Candidate(position) => &context.candidates[position],
        Failing::Reference(reference) => reference,
    };
    context.session.emit(Event::Stage { name: "shrinking", total: None });
    let verdict = finding.result.verdict;
    let mut job = Job {
        context,
        failing,
        candidate,
        reference_limit,
        best: finding,
        deadline: None,
        mode: Mode::Usual,
    };
    job.confirm()?;
    if job.best.repeat == Repeat::Confirmed && verdict != Verdict::CompileError {
        shrink_confirmed(&mut job)?;
    }
    job.add_cause();
    let is_stored = job.best.checked_by == CheckedBy::Stored;
    if !is_stored && verdict != Verdict::CompileError {
        job.best.unchecked.clone_from(&context.session.problem.config.unread);
    }
    Ok(job.best)
}

fn shrink_confirmed(job: &mut Job) -> Result<()> {
    let Job { context, candidate, .. } = *job;
    let original = job.best.clone();
    let verdict = original.result.verdict;
    let is_long = original.input_length() > LONGEST_HANG;
    if verdict == Verdict::TimeLimit && is_long && context.request.goal != Goal::Every {
        return Ok(());
    }
    if verdict == Verdict::TimeLimit && !is_long {
        job.mode = Mode::Hasty(context.session.limits.cpu / HASTE);
    }
    job.deadline = time_allowed(context, verdict).map(|time| Instant::now() + time);
    match job.shrink() {
        Ok(shrunk) => job.best.shrunk = shrunk,
        Err(error) => job.explain_early_end(&error),
    }
    log::debug!(
        "shrinking: {}, {}: from {} to {} bytes",
        candidate.solution.name,
        original.symptom,
        original.input_length(),
        job.best.input_length()
    );
    if job.best.repeat == Repeat::Unknown {
        job.confirm()?;
    }
    // Shrinking heads for the very edge of the time limit, where a verdict is luck.
    if verdict == Verdict::TimeLimit && job.best.repeat == Repeat::Flaky {
        job.best = original;
    } else if verdict == Verdict::TimeLimit {
        // That of a hasty run would show a time far under the limit.
        job.best.result.usage = original.result.usage;
    }
    job.ask_for_missing_answer();
    Ok(())
}

fn time_allowed(context: &Context, verdict: Verdict) -> Option<Duration> {
    if let Goal::First(time) = context.request.goal {
        Some(time)
    } else if verdict == Verdict::TimeLimit {
        Some(context.session.limits.cpu * TLE_SHRINK_LIMITS)
    } else if context.request.runs.is_none() {
        Some(SHRINK_TIME)
    } else {
        None
    }
}

impl Job<'_> {
    /// The finding stands, so a fault of the generator or the validator is only worth a note.
    fn explain_early_end(&self, error: &anyhow::Error) {
        let name = &self.candidate.solution.name;
        if error.is::<OutOfTime>() || stop::check().is_err() {
            log::debug!("shrinking: {name}, {}: ended early: {error}", self.best.symptom);
        } else {
            let note = format!("An input that {name} fails was not fully shrunk: {error:#}");
            self.context.session.emit(Event::Note(note));
        }
    }

    /// The failure on this valid input, if it is like the best so far.
    fn same_failure_on(&self, input: Input, batched: Batched) -> Result<Option<Finding>> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            bail!(OutOfTime);
        }
        let asks_reference = self.asks_reference(&input);
        let run = self.run_on(input, batched, asks_reference, self.mode)?;
        let Some(run) = run.filter(|run| self.is_same_failure(run)) else { return Ok(None) };
        Ok(if self.is_shared_crash(&run)? { None } else { Some(run) })
    }

    /// `stress` gives a finding for each symptom, so it keeps them apart.
    fn is_same_failure(&self, run: &Finding) -> bool {
        run.symptom == self.best.symptom
            || (self.context.request.goal != Goal::Every
                && self.best.symptom.may_shrink_to(run.symptom))
    }

    /// See [`Context::doubts_shared_crashes`]. The others may be slow, so they get little time.
    fn is_shared_crash(&self, run: &Finding) -> Result<bool> {
        let Context { session, candidates, .. } = self.context;
        if run.has_answer || !run.result.is_plain_crash() || !self.context.doubts_shared_crashes() {
            return Ok(false);
        }
        let mode = Mode::Hasty(session.limits.cpu / HASTE);
        for other in &candidates[1..] {
            if !session.answer(other, &run.case.input, mode)?.is_plain_crash() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One for each input, or none where a batch would save nothing.
    fn batches(&self, inputs: &[Input]) -> Result<Vec<Batched>> {
        let Failing::Candidate(position) = self.failing else { return Ok(Vec::new()) };
        let is_short = inputs
            .iter()
            .all(|input| input.text.len() <= LONGEST_BATCHED && self.asks_reference(input));
        let is_quick =
            matches!(self.best.result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        // A solution may hang on an input that the validator would have rejected.
        let has_validator = !self.context.session.validators.is_empty();
        if !is_short || !is_quick || has_validator || !self.candidate.takes_batches() {
            return Ok(Vec::new());
        }
        let setup = self.setup(position, true, Mode::Usual);
        run_batches(self.context, &Vec::from_iter(inputs.iter().map(|input| (input, &setup))))
    }

    /// Like [`Self::keep_first_failure`], for inputs that are all at hand.
    fn keep_first_failure_of(&mut self, inputs: Vec<Input>) -> Result<Option<usize>> {
        let session = self.context.session;
        let batches = self.batches(&inputs)?;
        if batches.is_empty() {
            return self.keep_first_failure(inputs.len(), |index| {
                let input = inputs[index].clone();
                Ok(session.validators.rejection(&input)?.is_none().then_some(input))
            });
        }
        for (index, (input, batched)) in inputs.into_iter().zip(batches).enumerate() {
            if let Some(failure) = self.same_failure_on(input, batched)? {
                self.keep(failure);
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn keep(&mut self, failure: Finding) {
        self.best = failure;
        self.context.session.emit(Event::Status(format!(
            "{}, {}: down to {} bytes",
            self.candidate.solution.name,
            self.best.symptom,
            self.best.input_length()
        )));
    }

    /// Tries the inputs at `0..count`, and keeps the first that fails. Returns its index.
    fn keep_first_failure(
        &mut self,
        count: usize,
        input_at: impl Fn(usize) -> Result<Option<Input>> + Sync,
    ) -> Result<Option<usize>> {
        stop::check()?;
        let session = self.context.session;
        let jobs = session.options.jobs.max(1);
        // One input for each job at a time, or some would start far past an early failure.
        for start in (0..count).step_by(jobs) {
            let indices = (start..count.min(start + jobs)).into_par_iter();
            let first = indices.find_map_first(|index| {
                let outcome = match input_at(index) {
                    Ok(Some(input)) => {
                        self.same_failure_on(input, Batched::default()).transpose()?
                    }
                    Ok(None) => return None,
                    Err(error) => Err(error),
                };
                Some((index, outcome))
            });
            if let Some((index, outcome)) = first {
                self.keep(outcome?);
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn shrink(&mut self) -> Result<Shrunk> {
        let problem = &self.context.session.problem;
        if self.best.needs_vote() && self.context.checked_by() == CheckedBy::Nothing {
            return Ok(Shrunk::ForWantOfAnswers);
        }
        if let Source::Generator(_) = self.context.inputs.source {
            self.shrink_by_generator()?;
            // An edit could break a rule that only the generator knows.
            if self.context.session.validators.is_empty() {
                return Ok(Shrunk::ByGenerator);
            }
        }
        let text = String::from_utf8(self.best.case.input.text.to_vec()?)?;
        if let Some(shape) = &problem.shape {
            let values = shape.parse(&text)?;
            self.shrink_by_edits(shape, values, |values| Ok(problem.input_from_values(values)))?;
        } else if let Some((shape, values)) = Shape::guess(&text) {
            self.shrink_by_edits(&shape, values, |values| {
                Ok(problem.input_from_bytes(shape.render(values).as_bytes(), Path::new(""))?)
            })?;
        } else {
            return Ok(Shrunk::ByGenerator);
        }
        Ok(Shrunk::Fully)
    }

    fn shrink_by_edits(
        &mut self,
        shape: &Shape,
        start: Vec<Value>,
        to_input: impl Fn(&[Value]) -> Result<Input> + Sync,
    ) -> Result<()> {
        Shrinker::new(shape, start, |batch: &[Vec<Value>]| {
            self.keep_first_failure_of(
                batch.iter().map(|values| to_input(values)).collect::<Result<_>>()?,
            )
        })
        .run()
    }

    /// Bisects the size that the generator is asked for.
    fn shrink_by_generator(&mut self) -> Result<()> {
        let inputs = &self.context.inputs;
        let mut low = inputs.sizes.smallest;
        let mut high = self.best.origin.size;
        while low < high {
            let size = low.midpoint(high);
            let best_length = self.best.input_length();
            let kept = self.keep_first_failure(SEEDS, |index| {
                let generated = inputs.make(&Planned { index, recipe: Recipe::Random { size } })?;
                Ok(generated
                    .ok()
                    .map(|(input, _)| input)
                    .filter(|input| input.text.len() < best_length))
            })?;
            if kept.is_some() {
                self.best.origin.size = size;
                high = size;
            } else {
                low = size + 1;
            }
        }
        Ok(())
    }
}
