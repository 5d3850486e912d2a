//! The results of many inputs, from one batch for each solution.
//!
//! An input on which every answer is as it should be is done with. Any other is tried again from
//! pristine state, and only that counts.

use anyhow::Result;

use super::context::Context;
use super::input_results::{InputResults, Outcome, Setup};
use super::inputs::Origin;
use crate::check::Case;
use crate::problem::Input;
use crate::verdict::Verdict;
use crate::workflow::engine::batch::LONGEST_BATCHED;
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::engine::run_result::RunResult;

/// What the batches gave for one input.
#[derive(Default)]
pub struct Batched {
    reference: Option<RunResult>,
    /// In the order of the context's candidates, or empty.
    answers: Vec<Option<RunResult>>,
}

/// One for each input.
pub fn run_batches(context: &Context, inputs: &[(&Input, &Setup)]) -> Result<Vec<Batched>> {
    let mut all: Vec<Batched> = inputs.iter().map(|_| Batched::default()).collect();
    if let Some(reference) = context.oracle.reference() {
        let answers = answers_of(context, reference, inputs, |setup| setup.asks_reference)?;
        for (batched, answer) in all.iter_mut().zip(answers) {
            batched.reference = answer;
        }
    }
    for (position, candidate) in context.candidates.iter().enumerate() {
        let answers = answers_of(context, candidate, inputs, |setup| setup.runs[position])?;
        for (batched, answer) in all.iter_mut().zip(answers) {
            batched.answers.push(answer);
        }
    }
    Ok(all)
}

fn answers_of(
    context: &Context,
    candidate: &Candidate,
    inputs: &[(&Input, &Setup)],
    is_asked: impl Fn(&Setup) -> bool,
) -> Result<Vec<Option<RunResult>>> {
    let mut answers = vec![None; inputs.len()];
    let mut places = Vec::new();
    let mut asked = Vec::new();
    for (place, &(input, setup)) in inputs.iter().enumerate() {
        if is_asked(setup) && input.text.len() <= LONGEST_BATCHED {
            places.push(place);
            asked.push(input);
        }
    }
    if asked.len() > 1 && context.session.interactor.is_none() {
        for (place, answer) in
            places.into_iter().zip(context.session.answer_batch(candidate, &asked)?)
        {
            answers[place] = answer;
        }
    }
    Ok(answers)
}

impl Batched {
    /// What [`InputResults::run`] would give. An input that is to be repeated is run on its own too, to
    /// see that the batch hides nothing.
    pub fn into_results(
        self,
        context: &Context,
        input: Input,
        origin: Origin,
        setup: &Setup,
    ) -> Result<InputResults> {
        let is_by_reference = setup.asks_reference && context.oracle.reference().is_some();
        let passes = match (setup.repeats, is_by_reference) {
            (1.., _) => None,
            (0, true) => self.against_reference(context, &input, origin, setup)?,
            (0, false) => self.by_vote(context, &input, origin, setup)?,
        };
        let Some(mut results) = passes else {
            let results = InputResults::run(context, input, origin, setup)?;
            self.notice_state(context, &results)?;
            return Ok(results);
        };
        if setup.uses_checked_builds {
            results.run_checked_builds(context)?;
        }
        Ok(results)
    }

    /// None if the reference has no answer that stands.
    fn against_reference(
        &self,
        context: &Context,
        input: &Input,
        origin: Origin,
        setup: &Setup,
    ) -> Result<Option<InputResults>> {
        let session = context.session;
        let Some(reference) = &self.reference else {
            return self.against_unbatched_reference(context, input, origin, setup);
        };
        let case = Case::new(input.clone(), reference.output.clone());
        let mut outcomes = vec![None; context.candidates.len()];
        let mut has_failure = false;
        for (position, candidate) in context.candidates.iter().enumerate() {
            if setup.runs[position] {
                let result = self.judged(context, position, candidate, &case, setup)?;
                has_failure |= result.verdict == Verdict::WrongAnswer;
                outcomes[position] = Some(Outcome::Judged(result));
            }
        }
        if has_failure && let Some(candidate) = context.oracle.reference() {
            let alone = session.answer(candidate, input, setup.mode)?;
            if alone.verdict != Verdict::Accepted || !has_same_output(&alone, reference)? {
                return Ok(None);
            }
        }
        let reference = Some(reference.clone());
        let checked_by = CheckedBy::Reference;
        Ok(Some(InputResults { case, origin, checked_by, has_answer: true, reference, outcomes }))
    }

    /// The other solutions keep their speed beside a reference that takes no batches.
    fn against_unbatched_reference(
        &self,
        context: &Context,
        input: &Input,
        origin: Origin,
        setup: &Setup,
    ) -> Result<Option<InputResults>> {
        if self.answers.iter().all(Option::is_none) {
            return Ok(None);
        }
        let nobody = Setup { runs: vec![false; setup.runs.len()], ..setup.clone() };
        let mut results = InputResults::run(context, input.clone(), origin, &nobody)?;
        if !results.has_answer {
            results.go_on_without_answer(context, setup)?;
            return Ok(Some(results));
        }
        for (position, candidate) in context.candidates.iter().enumerate() {
            if setup.runs[position] {
                let result = self.judged(context, position, candidate, &results.case, setup)?;
                results.outcomes[position] = Some(Outcome::Judged(result));
            }
        }
        Ok(Some(results))
    }

    /// From the batch if that passes, and else from a run of its own.
    fn judged(
        &self,
        context: &Context,
        position: usize,
        candidate: &Candidate,
        case: &Case,
        setup: &Setup,
    ) -> Result<RunResult> {
        let session = context.session;
        let Some(batched) = self.answer(position) else {
            return Ok(session.judge(candidate, case, setup.mode)?);
        };
        if let Ok(result) = session.check_answer(candidate, case, batched.clone())
            && result.verdict == Verdict::Accepted
        {
            return Ok(result);
        }
        let alone = session.judge(candidate, case, setup.mode)?;
        notice_state(context, candidate, batched, &alone)?;
        Ok(alone)
    }

    /// None unless every solution has answered, and all agree.
    fn by_vote(
        &self,
        context: &Context,
        input: &Input,
        origin: Origin,
        setup: &Setup,
    ) -> Result<Option<InputResults>> {
        if self.answers.iter().all(Option::is_none) {
            return Ok(None);
        }
        let mut answers = Vec::new();
        for (position, candidate) in context.candidates.iter().enumerate() {
            answers.push(match self.answer(position) {
                _ if !setup.runs[position] => None,
                Some(answer) => Some(answer.clone()),
                None if candidate.takes_batches() => return Ok(None),
                None => Some(context.session.answer(candidate, input, setup.mode)?),
            });
        }
        let mut results = InputResults::unanswered(context, input.clone(), origin);
        results.count_votes(context, answers)?;
        Ok(results.outcomes.iter().flatten().all(Outcome::is_pass).then_some(results))
    }

    fn answer(&self, position: usize) -> Option<&RunResult> {
        self.answers.get(position)?.as_ref()
    }

    /// `results` are of the same input, from pristine state.
    fn notice_state(&self, context: &Context, results: &InputResults) -> Result<()> {
        if let (Some(reference), Some(batched), Some(alone)) =
            (context.oracle.reference(), &self.reference, &results.reference)
        {
            notice_state(context, reference, batched, alone)?;
        }
        for (position, candidate) in context.candidates.iter().enumerate() {
            if let (Some(batched), Some(alone)) =
                (self.answer(position), &results.outcomes[position])
            {
                notice_state(context, candidate, batched, alone.result())?;
            }
        }
        Ok(())
    }
}

fn notice_state(
    context: &Context,
    candidate: &Candidate,
    batched: &RunResult,
    alone: &RunResult,
) -> Result<()> {
    let has_answer = matches!(alone.verdict, Verdict::Accepted | Verdict::WrongAnswer);
    let crashes = alone.verdict == Verdict::RuntimeError && !alone.is_from_checked_build();
    if crashes || (has_answer && !has_same_output(batched, alone)?) {
        context.session.stop_batching(candidate);
    }
    Ok(())
}

fn has_same_output(first: &RunResult, second: &RunResult) -> Result<bool> {
    Ok(first.output.to_vec()? == second.output.to_vec()?)
}
