//! `judge check`: the cases, the extremes and the search, up to a solution's first failure.

mod answerers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::engine::candidate::Candidate;
use super::engine::cases::StoredCase;
use super::engine::oracle::{AnsweredBy, CheckedBy};
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use super::engine::source::Source;
use super::engine::{Event, Mode};
use super::explain::Explanation;
use super::run;
use super::stress::{self, CONFIRMATIONS, Finding, Goal, Repeat, Shrunk, Stress, stress_first};
use crate::check::Case;
use crate::problem::Solution;
use crate::verdict::{Expectation, Symptom, Verdict};
use answerers::{drop_failing_reference, passing};

/// The shares of the whole time by which the search ends, that it gets at least, and for shrinking.
const SEARCH_ENDS: f64 = 0.55;
const SHORTEST_SEARCH: f64 = 0.2;
const SHRINKING: f64 = 0.2;
/// The last edit that is tried still needs a search of its own.
const LAST_EDIT: f64 = 0.9;

pub struct Request {
    pub solution: String,
    pub others: Vec<String>,
    pub time: Duration,
    pub seed: u64,
    pub save: bool,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Cases,
    Extremes,
    Search,
}

pub struct Check {
    pub candidate: Arc<Candidate>,
    /// The shortest argument that names it.
    pub argument: String,
    /// Those that supply answers, beside the reference.
    pub others: Vec<Arc<Candidate>>,
    pub cases: usize,
    /// The name of the smallest stored case that it fails.
    pub failed_case: Option<String>,
    /// None if nothing describes the input, or the solution does not compile.
    pub stress: Option<Stress>,
    pub failure: Option<Found>,
    pub errors: Vec<String>,
    deadline: Instant,
}

pub struct Found {
    pub stage: Stage,
    pub finding: Finding,
    pub explanation: Explanation,
}

/// Ends without the diagnosis, so that the failure can be shown first: see [`Check::diagnose`].
pub fn check(session: &mut Session, request: &Request) -> Result<Check> {
    let started = Instant::now();
    let (mut cases, mut errors) = session.cases(&[])?;
    errors.extend(session.unjudged_features());
    cases.sort_by_key(|case| case.size);
    let has_inputs = Source::random(session)?.is_some();
    if cases.is_empty() && !has_inputs && errors.is_empty() {
        let root = session.problem.root.display();
        bail!(
            "no cases in {root}; copy the problem's whole page, and paste it into `judge import`"
        );
    }
    let (candidate, others) = build(session, request)?;
    // A first build of C++ takes most of the time allowed, which would leave none for the cause.
    session.checked_build(&candidate);
    let deadline = Instant::now() + request.time.mul_f64(LAST_EDIT);
    drop_failing_reference(session, &candidate, &cases)?;
    let mut check = Check {
        argument: session.shortest_argument(&candidate.solution),
        others: passing(session, others, &cases)?,
        candidate,
        cases: cases.len(),
        failed_case: None,
        stress: None,
        failure: None,
        errors,
        deadline,
    };
    let failed = check.run_cases(session, &cases)?;
    let can_run = failed.as_ref().is_none_or(|(_, result)| result.ran_as.is_some());
    if has_inputs && can_run {
        loop {
            let left = request.time.mul_f64(SEARCH_ENDS).saturating_sub(started.elapsed());
            let time = left.max(request.time.mul_f64(SHORTEST_SEARCH));
            let Some(untrusted) = check.search(session, request, time, failed.clone())? else {
                break;
            };
            check.leave_out(session, &untrusted);
        }
    } else if let Some((case, result)) = failed {
        let mut finding = Finding::of_stored_case(case, result)?;
        finding.repeat = repeat(session, &check.candidate, &finding)?;
        check.set_failure(session, Stage::Cases, finding)?;
    }
    Ok(check)
}

/// The solution, and the others. Those may be too slow for large inputs, as brute forces are.
fn build(session: &Session, request: &Request) -> Result<(Arc<Candidate>, Vec<Arc<Candidate>>)> {
    let mut solutions =
        session.select(&[std::slice::from_ref(&request.solution), &request.others].concat())?;
    for (position, solution) in solutions.iter_mut().enumerate() {
        if position > 0 {
            solution.expectation = Expectation::BruteForce;
        } else if !solution.expectation.must_fail() {
            solution.expectation = Expectation::Accepted;
        }
    }
    let mut candidates = session.build(&solutions);
    Ok((candidates.remove(0), candidates))
}

/// The first of the cases that it fails, with its name.
fn first_failure(
    session: &Session,
    candidate: &Candidate,
    cases: &[StoredCase],
) -> Result<Option<(String, Case, RunResult)>> {
    for cases in cases.chunks(session.options.jobs.max(1)) {
        let results = cases.par_iter().map(|stored| -> Result<_> {
            let case = stored.load(session)?;
            let result = session.judge(candidate, &case, Mode::Usual)?;
            let result = session.with_checks(candidate, &case, result)?;
            session.emit(Event::Advance(1));
            Ok((stored.name().to_owned(), case, result))
        });
        let results: Vec<_> = results.collect::<Result<_>>()?;
        if let Some(failure) = results.into_iter().find(|(.., it)| it.verdict != Verdict::Accepted)
        {
            return Ok(Some(failure));
        }
    }
    Ok(None)
}

/// Whether a stored case fails in the same way in a fresh process. Judging has already repeated a
/// timeout that was in doubt.
fn repeat(session: &Session, candidate: &Candidate, finding: &Finding) -> Result<Repeat> {
    let verdict = finding.result.verdict;
    if verdict == Verdict::TimeLimit {
        return Ok(Repeat::Confirmed);
    }
    for _ in 0..CONFIRMATIONS {
        let again = session.judge(candidate, &finding.case, Mode::Fresh)?;
        if session.with_checks(candidate, &finding.case, again)?.verdict != verdict {
            return Ok(Repeat::Flaky);
        }
    }
    Ok(Repeat::Confirmed)
}

impl Check {
    /// Gives the smallest case that fails.
    fn run_cases(
        &mut self,
        session: &Session,
        cases: &[StoredCase],
    ) -> Result<Option<(Case, RunResult)>> {
        session.emit(Event::Stage { name: "judging", total: Some(cases.len() as u64) });
        let Some((name, case, result)) = first_failure(session, &self.candidate, cases)? else {
            return Ok(None);
        };
        if let Some(error) = result.judge_error(&self.candidate.solution) {
            bail!(error);
        }
        self.failed_case = Some(name);
        Ok(Some((case, result)))
    }

    /// `solution` is one of the others, or else the reference.
    fn leave_out(&mut self, session: &mut Session, solution: &Solution) {
        let words =
            "has undefined behaviour or an unsteady answer on some input, so it was left out";
        session.note(solution, words);
        match self.others.iter().position(|other| other.solution.path == solution.path) {
            Some(position) => _ = self.others.remove(position),
            None => session.problem.config.reference = None,
        }
    }

    /// Shrinks the failed case, or else searches for `time`. If it returns a solution, that one's
    /// answers cannot be trusted, and the search must be repeated without it.
    fn search(
        &mut self,
        session: &Session,
        request: &Request,
        time: Duration,
        failed: Option<(Case, RunResult)>,
    ) -> Result<Option<Solution>> {
        let goal = Goal::First(request.time.mul_f64(SHRINKING));
        let search = stress::Request {
            save: request.save,
            ..stress::Request::timed(goal, request.seed, time)
        };
        let candidates = [std::slice::from_ref(&self.candidate), &self.others].concat();
        let mut stress = stress_first(session, &search, candidates, failed)?;
        if stress.untrusted.is_some() {
            return Ok(stress.untrusted);
        }
        self.errors.append(&mut stress.errors);
        let finding = stress.solutions[0].findings.first().or(stress.dispute.as_ref()).cloned();
        let stage = if self.failed_case.is_some() {
            Stage::Cases
        } else if stress.ended_at_extremes {
            Stage::Extremes
        } else {
            Stage::Search
        };
        let has_dispute = stress.dispute.is_some();
        self.stress = Some(stress);
        if let Some(finding) = finding {
            if request.save && (has_dispute || finding.repeat == Repeat::Flaky) {
                let note = "The input was not saved, since its failure is disputed or flaky.";
                session.emit(Event::Note(note.to_owned()));
            }
            self.set_failure(session, stage, finding)?;
        }
        Ok(None)
    }

    fn set_failure(&mut self, session: &Session, stage: Stage, finding: Finding) -> Result<()> {
        let mut explanation = Explanation::of_finding(
            session,
            &self.candidate,
            &finding.case,
            finding.result.clone(),
        )?;
        explanation.has_answer = finding.has_answer;
        explanation.answered_by = self.answered_by(&finding);
        explanation.family = Some(finding.origin.family.to_owned());
        explanation.is_smallest = finding.shrunk == Shrunk::Fully;
        let has_known_mistakes = session.known.iter().any(|it| it.expectation.must_fail());
        let solution = &self.candidate.solution;
        if stage == Stage::Cases
            && finding.result.verdict == Verdict::WrongAnswer
            && has_known_mistakes
        {
            let request = run::Request {
                solutions: vec![solution.path.display().to_string()],
                ..run::Request::default()
            };
            let run = run::run(session, &request)?;
            explanation.add_evidence(session, &run, &run.solutions[0])?;
        }
        self.failure = Some(Found { stage, finding, explanation });
        Ok(())
    }

    /// Adds to the failure what takes longer to learn.
    pub fn diagnose(&mut self, session: &Session) {
        let Some(Found { finding, explanation, .. }) = &mut self.failure else { return };
        let is_in_doubt =
            finding.symptom == Symptom::Disputed || finding.repeat != Repeat::Confirmed;
        if is_in_doubt || explanation.known_mistake.is_some() {
            return;
        }
        let seed = self.stress.as_ref().map_or(0, |stress| stress.seed);
        explanation.diagnose(session, &self.others, seed, self.deadline);
    }

    /// None for a stored answer or an interactor's.
    fn answered_by(&self, finding: &Finding) -> Option<AnsweredBy> {
        if !finding.has_answer {
            return None;
        }
        Some(match (finding.checked_by, &self.others[..]) {
            (CheckedBy::Stored | CheckedBy::Interactor, _) => return None,
            (CheckedBy::Reference, _) => {
                AnsweredBy::Reference(self.stress.as_ref()?.reference.clone()?)
            }
            (_, [only]) => AnsweredBy::Solution(only.solution.name.clone()),
            (CheckedBy::Vote, _) => AnsweredBy::Majority,
            (CheckedBy::Nothing, _) => AnsweredBy::OnlyOneThatAnswered,
        })
    }

    /// What checked the answers to new inputs.
    pub fn checked_by(&self) -> CheckedBy {
        let Some(stress) = &self.stress else { return CheckedBy::Nothing };
        let all_went_unchecked = self.failure.is_none() && stress.covered.unchecked == stress.runs;
        if all_went_unchecked { CheckedBy::Nothing } else { stress.checked_by }
    }
}
