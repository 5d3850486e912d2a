//! Looks for one small edit after which a solution passes.
//!
//! Each edit is first tried on the few inputs that are known to matter, which nearly all fail. One
//! that passes those gets every stored case and a new search. If that finds a failure, its input
//! joins the few.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use super::Failure;
use crate::check::Case;
use crate::language::{Cause, Code, Edit, EditKind, Profile};
use crate::runner::stop;
use crate::verdict::Verdict;
use crate::workflow::engine::batch::{LONGEST_BATCHED, OtherLine};
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::cases::StoredCase;
use crate::workflow::engine::oracle::{CheckedBy, Oracle};
use crate::workflow::engine::session::Session;
use crate::workflow::engine::source::Source;
use crate::workflow::engine::{Event, Mode};
use crate::workflow::stress::{self, Goal, stress_first};

const SEARCH_TIME: Duration = Duration::from_secs(2);
/// An edit that passed fewer new inputs than this is not worth showing, unless there are no more.
const FEWEST_INPUTS: usize = 100;
/// New inputs may be this large even if the failing one is tiny. They stop short of the limits,
/// for which the solution may also be too slow: one edit is not expected to fix that.
const USUAL_SIZE: usize = 100;
/// How many stored cases are among the first tests.
const FIRST_CASES: usize = 5;
/// An edit gets this long for the first tests, and a few times what the unedited solution took.
const FIRST_TESTS_TIME: Duration = Duration::from_millis(60);
const START_UP_TIME: Duration = Duration::from_millis(300);
/// How many edits are tried at once where they need no build.
const EDITS_AT_ONCE: usize = 32;

/// What came of the search for an edit.
#[derive(Default)]
pub enum Edits {
    #[default]
    NotTried,
    Fixed(Fix),
    NonePasses,
    /// One failed no input, but too few of its answers could be checked.
    Unconfirmed,
    OutOfTime,
}

pub struct Fix {
    pub edit: Edit,
    /// The file's name, as its messages give it.
    pub file: String,
    pub evidence: Evidence,
}

/// The new inputs that an edited file passed, with their answers checked.
pub struct Evidence {
    pub inputs: usize,
    pub largest: usize,
}

struct FixSearch<'a> {
    session: &'a Session,
    failure: &'a Failure<'a>,
    code: &'a Code,
    others: &'a [Arc<Candidate>],
    deadline: Instant,
    stored: Vec<StoredCase>,
    first_tests: Vec<Case>,
    has_unconfirmed_edit: bool,
}

/// None are tried where nothing can check the answers to new inputs: the cases alone admit false
/// fixes.
pub fn search(
    session: &Session,
    failure: &Failure,
    others: &[Arc<Candidate>],
    deadline: Instant,
) -> Result<Edits> {
    let Some(code) = &failure.candidate.code else { return Ok(Edits::NotTried) };
    let oracle = Oracle::new(session)?;
    let has_answers = oracle.checked_by() != CheckedBy::Nothing || !others.is_empty();
    if !has_answers || oracle.is_reference(failure.candidate) || Source::random(session)?.is_none()
    {
        return Ok(Edits::NotTried);
    }
    let (mut stored, _) = session.cases(&[])?;
    stored.sort_by_key(|case| case.size);
    let mut first_tests = Vec::from_iter(failure.has_answer.then(|| failure.case.clone()));
    for case in stored.iter().take(FIRST_CASES).filter(|case| case.size <= LONGEST_BATCHED) {
        first_tests.push(case.load(session)?);
    }
    let mut search = FixSearch {
        session,
        failure,
        code,
        others,
        deadline,
        stored,
        first_tests,
        has_unconfirmed_edit: false,
    };

    let edits = in_order(code.edits(), failure);
    if edits.is_empty() {
        return Ok(Edits::NotTried);
    }
    session.emit(Event::Stage { name: "trying edits", total: Some(edits.len() as u64) });
    let at_once =
        if search.needs_no_builds() { EDITS_AT_ONCE } else { session.options.jobs.max(1) };
    for (round, edits) in edits.chunks(at_once).enumerate() {
        stop::check()?;
        if search.is_late() {
            log::debug!("fix: out of time after {} edits", round * at_once);
            break;
        }
        if let Some(fix) = session.quietly(|| search.try_edits(edits))? {
            return Ok(Edits::Fixed(fix));
        }
        session.emit(Event::Advance(edits.len() as u64));
    }
    Ok(if search.has_unconfirmed_edit {
        Edits::Unconfirmed
    } else if search.is_late() {
        Edits::OutOfTime
    } else {
        Edits::NonePasses
    })
}

/// Wider integers come first after an overflow, and last where all numbers are small. Otherwise
/// the order is by kind, and then by the distance from a crash.
fn in_order(mut edits: Vec<Edit>, failure: &Failure) -> Vec<Edit> {
    let result = failure.result;
    let overflows = result.crash.as_ref().is_some_and(|crash| crash.cause == Cause::Overflow)
        || failure.has_long_number()
        || failure.case.input.text.len() > LONGEST_BATCHED;
    edits.sort_by_key(|edit| {
        let group = match edit.kind {
            EditKind::WiderInteger if overflows => 0,
            EditKind::WiderInteger => 2,
            _ => 1,
        };
        (group, edit.kind, result.line().map(|line| line.abs_diff(edit.line)))
    });
    edits
}

impl FixSearch<'_> {
    fn needs_no_builds(&self) -> bool {
        self.failure.candidate.takes_edits() && self.session.interactor.is_none()
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn try_edits(&mut self, edits: &[Edit]) -> Result<Option<Fix>> {
        let passes: Result<Vec<bool>> = edits
            .par_iter()
            .map(|edit| Ok(!self.is_late() && self.passes_first_tests(edit)?))
            .collect();
        let known_tests = self.first_tests.len();
        for (edit, passes) in edits.iter().zip(passes?) {
            if !passes || self.is_late() {
                continue;
            }
            let has_new_tests = self.first_tests.len() > known_tests;
            if (!has_new_tests || self.passes_first_tests(edit)?)
                && let Some(evidence) = self.evidence_for(edit)?
                && let Some(place) = self.code.place(edit.line)
            {
                return Ok(Some(Fix { edit: edit.clone(), file: place.file, evidence }));
            }
        }
        Ok(None)
    }

    fn built(&self, edit: &Edit) -> Option<Candidate> {
        let text = self.code.edited(edit);
        self.session
            .rebuilt(self.failure.candidate, Profile::Batched, Some(text))
            .filter(|it| it.pool.is_ok())
    }

    fn passes_first_tests(&self, edit: &Edit) -> Result<bool> {
        let Self { session, failure, .. } = *self;
        let mut time = FIRST_TESTS_TIME;
        if matches!(failure.result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            time += 3 * failure.result.usage.cpu;
        }
        if self.needs_no_builds() {
            let inputs = Vec::from_iter(self.first_tests.iter().map(|case| &case.input));
            let line = OtherLine { number: edit.line, text: &edit.to };
            let (answers, _) =
                session.answer_until_failure(failure.candidate, &inputs, Some(line), time)?;
            let is_right = |(answer, case)| {
                session
                    .check_answer(failure.candidate, case, answer)
                    .is_ok_and(|it| it.verdict == Verdict::Accepted)
            };
            return Ok(answers.len() == inputs.len()
                && answers.into_iter().zip(&self.first_tests).all(is_right));
        }
        let Some(edited) = self.built(edit) else { return Ok(false) };
        for case in &self.first_tests {
            if session.judge(&edited, case, Mode::Hasty(time + START_UP_TIME))?.verdict
                != Verdict::Accepted
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Twice that of the failing input, or an edit could pass that only moves a limit by one, as
    /// in the length of an array. None for the problem's own limit.
    fn largest_size(&self) -> Option<usize> {
        let problem = &self.session.problem;
        if problem.shape.as_ref()?.is_sized_by_ints() {
            return None;
        }
        Some(USUAL_SIZE.max(2 * problem.size_of(&self.failure.case.input)?))
    }

    /// None if the edited file fails any input, or too few could be checked.
    fn evidence_for(&mut self, edit: &Edit) -> Result<Option<Evidence>> {
        let Self { session, failure, .. } = *self;
        log::debug!("fix: line {} passes the first tests as: {}", edit.line, edit.to.trim());
        let Some(edited) = self.built(edit) else { return Ok(None) };
        let again = if failure.has_answer {
            session.judge(&edited, failure.case, Mode::Usual)?
        } else {
            session.run_unjudged(&edited, failure.case, Mode::Usual)?
        };
        if session.with_checks(&edited, failure.case, again)?.verdict != Verdict::Accepted {
            return Ok(None);
        }
        for stored in &self.stored {
            if session.judge(&edited, &stored.load(session)?, Mode::Usual)?.verdict
                != Verdict::Accepted
            {
                return Ok(None);
            }
        }

        let mut request =
            stress::Request::timed(Goal::Any, failure.seed.wrapping_add(1), SEARCH_TIME);
        request.deadline = Some(self.deadline + SEARCH_TIME);
        request.max_size = self.largest_size();
        let candidates = [&[Arc::new(edited)], self.others].concat();
        let mut searched = stress_first(session, &request, candidates, None)?;
        stop::check()?;
        if let Some(finding) = searched.solutions[0].findings.pop() {
            if finding.has_answer && finding.input_length() <= LONGEST_BATCHED {
                self.first_tests.insert(0, finding.case);
            }
            return Ok(None);
        }
        let checked = searched.runs - searched.covered.unchecked.min(searched.runs);
        let is_every_input = searched.ending == stress::Ending::AllTried
            && searched.covered.unchecked + searched.covered.left_out == 0;
        let is_enough = checked >= FEWEST_INPUTS || (checked > 0 && is_every_input);
        let is_clean = searched.errors.is_empty() && searched.dispute.is_none();
        if !is_enough || !is_clean {
            self.has_unconfirmed_edit |= is_clean && !self.is_late();
            return Ok(None);
        }
        Ok(Some(Evidence { inputs: checked, largest: searched.covered.largest_checked }))
    }
}
