//! Why a solution fails an input, for `check` and `explain`.

mod fix;
mod slowness;

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::engine::Event;
use super::engine::batch::LONGEST_BATCHED;
use super::engine::candidate::Candidate;
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use crate::check::Case;
use crate::runner::stop;
use crate::verdict::Verdict;
pub use fix::{Edits, Fix};
pub use slowness::{Growth, Slowness};

/// What a run's own result does not say.
#[derive(Default)]
pub struct Diagnosis {
    pub slowness: Option<Slowness>,
    pub edits: Edits,
}

pub struct Failure<'a> {
    pub candidate: &'a Candidate,
    pub case: &'a Case,
    /// Whether the case has an answer to hold a solution to.
    pub has_answer: bool,
    pub result: &'a RunResult,
    /// Where its input came from, if from a search.
    pub family: Option<&'a str>,
    /// For the searches that test edits.
    pub seed: u64,
    /// Whether no simpler input fails.
    pub is_smallest: bool,
}

impl Failure<'_> {
    /// Whether the start of the input has a number of five digits or more.
    fn has_long_number(&self) -> bool {
        let text = self.case.input.text.head(LONGEST_BATCHED).unwrap_or_default();
        text.split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() >= 5)
    }
}

/// `others` answer new inputs, beside the reference. The failure stands without a diagnosis, so
/// Ctrl-C or an error only makes that shorter.
pub fn diagnose(
    session: &Session,
    failure: &Failure,
    others: &[Arc<Candidate>],
    deadline: Instant,
) -> Diagnosis {
    let mut diagnosis = Diagnosis::default();
    if let Err(error) = fill(&mut diagnosis, session, failure, others, deadline)
        && stop::check().is_ok()
    {
        session.emit(Event::Note(format!("The search for the cause ended early: {error:#}")));
    }
    diagnosis
}

fn fill(
    diagnosis: &mut Diagnosis,
    session: &Session,
    failure: &Failure,
    others: &[Arc<Candidate>],
    deadline: Instant,
) -> Result<()> {
    let verdict = failure.result.verdict;
    if verdict == Verdict::TimeLimit {
        session.emit(Event::Stage { name: "measuring", total: None });
        diagnosis.slowness = Some(session.quietly(|| slowness::measure(session, failure))?);
    }
    let is_only_slow = diagnosis.slowness.as_ref().is_some_and(|it| !it.growth.may_be_endless());
    let has_run =
        !matches!(verdict, Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError);
    // A solution that is meant to be wrong has its own account of why.
    if has_run && !is_only_slow && !failure.candidate.solution.expectation.must_fail() {
        diagnosis.edits = fix::search(session, failure, others, deadline)?;
    }
    Ok(())
}

impl Diagnosis {
    pub fn fix(&self) -> Option<&Fix> {
        if let Edits::Fixed(fix) = &self.edits { Some(fix) } else { None }
    }

    /// The line of the user's file that it, or else the result, points at.
    pub fn line(&self, result: &RunResult) -> Option<usize> {
        let busiest = self.slowness.as_ref().and_then(|it| it.place.as_ref());
        result.line().or(busiest.map(|place| place.line)).or(self.fix().map(|fix| fix.edit.line))
    }
}
