//! One input: who answers it, and what each solution does on it.

use anyhow::Result;

use super::context::Context;
use super::finding::{Finding, Rival};
use super::inputs::Origin;
use super::request::Goal;
use crate::blob::Blob;
use crate::check::Case;
use crate::problem::Input;
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::Mode;
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::oracle::{Answer, CheckedBy, Judgement};
use crate::workflow::engine::run_result::RunResult;

/// How an input is to be run.
#[derive(Clone)]
pub struct Setup {
    /// For each of the context's candidates, whether it runs.
    pub runs: Vec<bool>,
    pub asks_reference: bool,
    /// How many more times a solution runs whose answer nothing checks, to see if that changes.
    pub repeats: usize,
    /// Whether a run that passes is repeated in a checked build.
    pub uses_checked_builds: bool,
    pub mode: Mode,
}

impl Setup {
    /// One ordinary run for each of those that run.
    pub fn once(runs: Vec<bool>, asks_reference: bool) -> Self {
        Self { runs, asks_reference, repeats: 0, uses_checked_builds: false, mode: Mode::Usual }
    }
}

pub struct InputResults {
    /// Its answer is empty unless something gave one, if only a solution that is alone.
    pub case: Case,
    pub origin: Origin,
    pub checked_by: CheckedBy,
    /// Whether there is an answer to hold a solution to.
    pub has_answer: bool,
    /// Its run, if it was asked.
    pub reference: Option<RunResult>,
    /// In the order of the context's candidates. `None` for one that did not run.
    pub outcomes: Vec<Option<Outcome>>,
}

#[derive(Clone)]
pub enum Outcome {
    /// AC means only that it ended well, where nothing checked the answer.
    Judged(RunResult),
    Disputed(RunResult),
    /// With the difference between two of its own answers.
    Unstable(RunResult),
}

impl Outcome {
    pub fn result(&self) -> &RunResult {
        match self {
            Self::Judged(result) | Self::Disputed(result) | Self::Unstable(result) => result,
        }
    }

    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Judged(result) if result.verdict == Verdict::Accepted)
    }
}

impl InputResults {
    pub fn run(context: &Context, input: Input, origin: Origin, setup: &Setup) -> Result<Self> {
        let oracle = &context.oracle;
        let answer =
            if setup.asks_reference { oracle.answer(&input)? } else { Answer::NoReference };
        let mut results = Self {
            case: answer.case(input.clone()),
            has_answer: matches!(answer, Answer::Given(_) | Answer::NotNeeded),
            ..Self::unanswered(context, input, origin)
        };
        if let Answer::Given(result) | Answer::ReferenceFailed(result) = answer {
            results.reference = Some(result);
        }
        if results.has_answer {
            results.checked_by = oracle.checked_by();
            results.judge_each(context, setup)?;
        } else {
            results.go_on_without_answer(context, setup)?;
        }
        if setup.uses_checked_builds {
            results.run_checked_builds(context)?;
        }
        Ok(results)
    }

    /// On which no one has run.
    pub fn unanswered(context: &Context, input: Input, origin: Origin) -> Self {
        Self {
            case: Case::new(input, Blob::default()),
            origin,
            checked_by: CheckedBy::Nothing,
            has_answer: false,
            reference: None,
            outcomes: vec![None; context.candidates.len()],
        }
    }

    /// Runs the solutions where the reference was not asked, or gave no answer.
    pub fn go_on_without_answer(&mut self, context: &Context, setup: &Setup) -> Result<()> {
        if self.may_be_invalid(context) || !setup.runs.contains(&true) {
            return Ok(());
        }
        let mut answers = Vec::new();
        for (candidate, &runs) in context.candidates.iter().zip(&setup.runs) {
            let answer =
                runs.then(|| context.session.answer(candidate, &self.case.input, setup.mode));
            answers.push(answer.transpose()?);
        }
        if context.doubts_shared_crashes()
            && answers.iter().all(|answer| answer.as_ref().is_some_and(RunResult::is_plain_crash))
        {
            let words = "crashes on some inputs, as the other solutions do; those may break an \
                         unread constraint, so they were left out";
            context.session.note(&context.candidates[0].solution, words);
            return Ok(());
        }
        self.count_votes(context, answers)?;
        self.look_for_unstable_answers(context, setup)
    }

    pub fn run_checked_builds(&mut self, context: &Context) -> Result<()> {
        for (position, outcome) in self.outcomes.iter_mut().enumerate() {
            let candidate = &context.candidates[position];
            if let Some(Outcome::Judged(result)) = outcome
                && result.verdict == Verdict::Accepted
                && context.is_under_test(position)
            {
                *result = context.session.with_checks(candidate, &self.case, result.clone())?;
            }
        }
        Ok(())
    }

    /// A reference that crashes, and does not just run out of time, memory or stack, may have met an
    /// input that breaks a rule of the problem. No one else is run on that, except by `check` where
    /// no rule is known to be unread.
    fn may_be_invalid(&self, context: &Context) -> bool {
        let Some(result) = &self.reference else { return false };
        let ran_out = matches!(result.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            || result.ran_out_of_stack();
        let goes_on =
            context.request.goal != Goal::Every && context.session.problem.config.unread.is_empty();
        !ran_out && !goes_on
    }

    /// Whether the answers under test were held to one from elsewhere.
    pub fn checks_answers(&self, context: &Context) -> bool {
        let is_from_elsewhere = self.outcomes.iter().enumerate().any(|(position, outcome)| {
            !context.is_under_test(position) && outcome.as_ref().is_some_and(Outcome::is_pass)
        });
        self.checked_by != CheckedBy::Nothing || (self.has_answer && is_from_elsewhere)
    }

    fn judge_each(&mut self, context: &Context, setup: &Setup) -> Result<()> {
        for (position, candidate) in context.candidates.iter().enumerate() {
            if setup.runs[position] {
                let result = context.session.judge(candidate, &self.case, setup.mode)?;
                self.outcomes[position] = Some(Outcome::Judged(result));
            }
        }
        Ok(())
    }

    /// `answers` are in the order of the context's candidates.
    pub fn count_votes(
        &mut self,
        context: &Context,
        answers: Vec<Option<RunResult>>,
    ) -> Result<()> {
        let mut positions = Vec::new();
        let mut runs = Vec::new();
        for (position, answer) in answers.into_iter().enumerate() {
            if let Some(result) = answer {
                positions.push(position);
                runs.push((&*context.candidates[position], result, context.has_vote[position]));
            }
        }
        let judged = context.oracle.judge_by_vote(self.case.input.clone(), runs)?;
        self.case = judged.case;
        self.checked_by = judged.checked_by;
        self.has_answer = judged.has_answer;
        for (position, judgement) in positions.into_iter().zip(judged.judgements) {
            self.outcomes[position] = Some(match judgement {
                Judgement::Decided(result) => Outcome::Judged(result),
                Judgement::Disputed(result) => Outcome::Disputed(result),
            });
        }
        Ok(())
    }

    fn look_for_unstable_answers(&mut self, context: &Context, setup: &Setup) -> Result<()> {
        if self.checked_by != CheckedBy::Nothing {
            return Ok(());
        }
        for (candidate, outcome) in context.candidates.iter().zip(&mut self.outcomes) {
            if let Some(Outcome::Judged(first)) = outcome
                && first.verdict == Verdict::Accepted
                && let Some(other) =
                    other_answer(context, candidate, &self.case.input, first, setup)?
            {
                *outcome = Some(Outcome::Unstable(other));
            }
        }
        Ok(())
    }

    /// What the candidate at this position did, whether or not it failed. A dispute is the same
    /// finding for all who take part in it.
    pub fn finding(&self, context: &Context, position: usize) -> Result<Option<Finding>> {
        let Some(outcome) = &self.outcomes[position] else { return Ok(None) };
        let mut finding = Finding::new(self.case.clone(), outcome.result().clone(), self.origin)?;
        finding.checked_by = self.checked_by;
        finding.has_answer = self.has_answer;
        match outcome {
            Outcome::Judged(_) => {}
            Outcome::Disputed(_) => {
                finding.symptom = Symptom::Disputed;
                finding.rivals = self.rivals(context);
            }
            Outcome::Unstable(_) => {
                finding.symptom = Symptom::Unstable;
                finding.has_answer = false;
            }
        }
        if !finding.has_answer {
            finding.case.expected = Blob::default();
        }
        Ok(Some(finding))
    }

    fn rivals(&self, context: &Context) -> Vec<Rival> {
        let mut rivals = Vec::new();
        for (candidate, outcome) in context.candidates.iter().zip(&self.outcomes) {
            if let Some(Outcome::Disputed(result)) = outcome {
                let solution = candidate.solution.name.clone();
                rivals.push(Rival { solution, answer: result.output.clone() });
            }
        }
        rivals
    }
}

/// The first repeat of the run that is wrong if its first answer is right.
fn other_answer(
    context: &Context,
    candidate: &Candidate,
    input: &Input,
    first: &RunResult,
    setup: &Setup,
) -> Result<Option<RunResult>> {
    let case = Case::new(input.clone(), first.output.clone());
    for _ in 0..setup.repeats {
        let again = context.session.judge(candidate, &case, setup.mode)?;
        // A checker may reject both, and then it is not the change that is wrong.
        if again.verdict == Verdict::WrongAnswer
            && again.output.to_vec()? != first.output.to_vec()?
        {
            return Ok(Some(again));
        }
    }
    Ok(None)
}
