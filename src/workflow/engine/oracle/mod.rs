//! Who says what the right answer to a new input is, for every command.
//!
//! An interactor needs no answer. Otherwise the reference gives it, and where that is absent or
//! fails, the solutions can vote. What a command makes of a missing answer is its own affair.

mod audit;
mod vote;

use std::sync::Arc;

use anyhow::Result;

use super::candidate::Candidate;
use super::run_result::RunResult;
use super::session::Session;
use super::{Mode, Stopped};
use crate::blob::Blob;
use crate::check::Case;
use crate::problem::Input;
use crate::runner::{RunError, stop};
use crate::verdict::Verdict;
pub use audit::ReferenceFault;
use vote::Vote;

#[derive(Clone)]
pub struct Oracle<'a> {
    session: &'a Session,
    reference: Option<Arc<Candidate>>,
    /// Whether a vote is held again without those whose answers rest on undefined behaviour.
    pub checks_voters: bool,
}

/// What came of asking for the answer to one input.
pub enum Answer {
    /// The interactor decides without one.
    NotNeeded,
    Given(RunResult),
    ReferenceFailed(RunResult),
    NoReference,
}

/// How an answer is known to be right, from the strongest way to the weakest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum CheckedBy {
    Stored,
    Interactor,
    Reference,
    /// Most of the solutions gave it.
    Vote,
    /// One solution gave it, or the solutions disagree with no majority.
    Nothing,
}

/// Who gave an expected answer that is not a stored one.
pub enum AnsweredBy {
    Reference(String),
    Solution(String),
    Majority,
    OnlyOneThatAnswered,
}

/// What can be said of one solution's run.
pub enum Judgement {
    Decided(RunResult),
    /// It ended well, but its answer differs from another, and nothing says which is right.
    Disputed(RunResult),
}

/// One input, with its answer if there is one, and how each solution did on it.
pub struct JudgedInput {
    pub case: Case,
    pub checked_by: CheckedBy,
    /// Whether there is an answer to hold a solution to, other than that of one which is alone.
    pub has_answer: bool,
    /// In the order of the candidates.
    pub judgements: Vec<Judgement>,
}

impl Answer {
    /// The input as a case. Its expected answer is empty unless one was given.
    pub fn case(&self, input: Input) -> Case {
        match self {
            Self::Given(result) => Case::new(input, result.output.clone()),
            Self::NotNeeded | Self::ReferenceFailed(_) | Self::NoReference => {
                Case::new(input, Blob::default())
            }
        }
    }

    fn of_reference(result: RunResult) -> Self {
        if result.verdict == Verdict::Accepted {
            Self::Given(result)
        } else {
            Self::ReferenceFailed(result)
        }
    }
}

impl Judgement {
    /// A disputed answer counts as WA, since it has not passed.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Decided(result) => result.verdict,
            Self::Disputed(_) => Verdict::WrongAnswer,
        }
    }

    pub fn result(&self) -> &RunResult {
        match self {
            Self::Decided(result) | Self::Disputed(result) => result,
        }
    }

    /// Small enough to keep thousands of.
    pub fn shortened(self) -> Self {
        match self {
            Self::Decided(result) => Self::Decided(result.shortened()),
            Self::Disputed(result) => Self::Disputed(result.shortened()),
        }
    }
}

impl JudgedInput {
    /// Judges each candidate on a case that needs no oracle.
    pub fn of_case(
        session: &Session,
        case: Case,
        checked_by: CheckedBy,
        candidates: &[&Candidate],
    ) -> Result<Self, Stopped> {
        let mut judgements = Vec::new();
        for candidate in candidates {
            judgements.push(Judgement::Decided(session.judge(candidate, &case, Mode::Usual)?));
        }
        Ok(Self { case, checked_by, has_answer: true, judgements })
    }
}

impl<'a> Oracle<'a> {
    /// Builds the reference, if the problem has one and needs it.
    pub fn new(session: &'a Session) -> Result<Self> {
        if session.interactor.is_some() {
            log::debug!("oracle: the interactor, which needs no answers");
            return Ok(Self { session, reference: None, checks_voters: true });
        }
        let reference = session.reference()?;
        match &reference {
            Some(reference) => log::debug!("oracle: the reference {}", reference.solution.name),
            None => log::debug!("oracle: there is no reference"),
        }
        Ok(Self { session, reference, checks_voters: true })
    }

    pub fn reference(&self) -> Option<&Candidate> {
        self.reference.as_deref()
    }

    pub fn reference_name(&self) -> Option<String> {
        self.reference().map(|reference| reference.solution.name.clone())
    }

    pub fn is_reference(&self, candidate: &Candidate) -> bool {
        self.reference().is_some_and(|reference| reference.solution.path == candidate.solution.path)
    }

    /// The best check that it can give without a vote.
    pub fn checked_by(&self) -> CheckedBy {
        if self.session.interactor.is_some() {
            CheckedBy::Interactor
        } else if self.reference.is_some() {
            CheckedBy::Reference
        } else {
            CheckedBy::Nothing
        }
    }

    /// Goes on as if there were no reference.
    pub fn drop_reference(&mut self) {
        if let Some(reference) = self.reference.take() {
            log::debug!("oracle: {} gave no answer, so solutions vote", reference.solution.name);
        }
    }

    /// Asks the reference.
    pub fn answer(&self, input: &Input) -> Result<Answer, Stopped> {
        match &self.reference {
            Some(reference) => {
                Ok(Answer::of_reference(self.session.answer(reference, input, Mode::Usual)?))
            }
            None if self.session.interactor.is_some() => Ok(Answer::NotNeeded),
            None => Ok(Answer::NoReference),
        }
    }

    /// Runs each candidate once, and judges it by the reference's answer, or else by their vote.
    pub fn judge_all(&self, input: Input, candidates: &[&Candidate]) -> Result<JudgedInput> {
        if self.session.interactor.is_some() {
            let case = Answer::NotNeeded.case(input);
            return Ok(JudgedInput::of_case(
                self.session,
                case,
                CheckedBy::Interactor,
                candidates,
            )?);
        }
        let mut runs = Vec::new();
        for &candidate in candidates {
            let result = self.session.answer(candidate, &input, Mode::Usual)?;
            runs.push(UncheckedRun { candidate, result, has_vote: true, stopped: None });
        }
        let answer = self.answer_given(&input, &runs)?;
        self.judge_runs(&input, runs, &answer)
    }

    /// Judges runs by the vote of those that have one. Each comes with whether it does.
    pub fn judge_by_vote(
        &self,
        input: Input,
        runs: Vec<(&Candidate, RunResult, bool)>,
    ) -> Result<JudgedInput> {
        let runs = runs.into_iter().map(|(candidate, result, has_vote)| UncheckedRun {
            candidate,
            result,
            has_vote,
            stopped: None,
        });
        self.judge_runs(&input, runs.collect(), &Answer::NoReference)
    }

    fn judge_runs(
        &self,
        input: &Input,
        mut runs: Vec<UncheckedRun>,
        answer: &Answer,
    ) -> Result<JudgedInput> {
        let mut judged = self.judge_runs_once(input, &runs, answer)?;
        while self.checks_voters && vote::exclude_undefined(self.session, &mut runs, &judged)? {
            judged = self.judge_runs_once(input, &runs, answer)?;
        }
        // A run that a checked build stopped is RE, unless its answer was checked and is wrong.
        let is_checked = judged.checked_by != CheckedBy::Nothing;
        for (run, judgement) in runs.into_iter().zip(&mut judged.judgements) {
            let Some(stopped) = run.stopped else { continue };
            if !is_checked {
                *judgement = Judgement::Decided(stopped);
                judged.has_answer = false;
            } else if judgement.verdict() == Verdict::Accepted {
                *judgement = Judgement::Decided(stopped);
            }
        }
        Ok(judged)
    }

    fn judge_runs_once(
        &self,
        input: &Input,
        runs: &[UncheckedRun],
        answer: &Answer,
    ) -> Result<JudgedInput> {
        let (expected, checked_by) = match answer {
            Answer::Given(result) => (Some(result.output.clone()), CheckedBy::Reference),
            Answer::NotNeeded | Answer::ReferenceFailed(_) | Answer::NoReference => {
                match vote::hold(self.session, input, runs) {
                    Vote::Majority(answer) => (Some(answer), CheckedBy::Vote),
                    Vote::Unopposed(answer) => (Some(answer), CheckedBy::Nothing),
                    Vote::NoMajority => (None, CheckedBy::Nothing),
                }
            }
        };
        let is_settled = expected.is_some();
        let has_answer = is_settled && (checked_by != CheckedBy::Nothing || runs.len() > 1);
        let is_alone = runs.len() == 1 && !has_answer;
        let case = Case::new(input.clone(), expected.unwrap_or_default());
        let mut judgements = Vec::new();
        for run in runs {
            let has_nothing_to_check = !run.has_answer()
                || !(is_settled || run.has_vote)
                || (is_alone && self.session.checker.is_none());
            judgements.push(if has_nothing_to_check {
                Judgement::Decided(run.result.clone())
            } else if !is_settled {
                Judgement::Disputed(run.result.clone())
            } else {
                Judgement::Decided(run.checked(self.session, &case).unwrap_or_else(|error| {
                    RunResult::without_run(Verdict::JudgeError, error.to_string())
                }))
            });
        }
        // A checker that was stopped has decided nothing.
        stop::check()?;
        Ok(JudgedInput { case, checked_by, has_answer, judgements })
    }

    /// Does not run the reference again if it is among the runs.
    fn answer_given(&self, input: &Input, runs: &[UncheckedRun]) -> Result<Answer, Stopped> {
        // Not by path: under `--style`, the same file may have been built in another way.
        if let Some(reference) = self.reference()
            && let Some(own) = runs.iter().find(|run| std::ptr::eq(run.candidate, reference))
        {
            return Ok(Answer::of_reference(own.result.clone()));
        }
        self.answer(input)
    }
}

/// A run whose answer has not been looked at.
struct UncheckedRun<'a> {
    candidate: &'a Candidate,
    result: RunResult,
    has_vote: bool,
    /// The checked build's RE, if it stopped this run.
    stopped: Option<RunResult>,
}

impl UncheckedRun<'_> {
    fn has_answer(&self) -> bool {
        self.result.verdict == Verdict::Accepted
    }

    /// The run with its verdict on this case.
    fn checked(&self, session: &Session, case: &Case) -> Result<RunResult, RunError> {
        session.check_answer(self.candidate, case, self.result.clone())
    }
}
