//! `judge stress`: searches for failing inputs, and shrinks one for each solution and symptom.

mod batch;
mod climb;
mod context;
mod coverage;
mod finding;
mod input_results;
mod inputs;
mod known_mistake;
mod length_limit;
mod parents;
mod plan;
mod reference;
mod reproduce;
mod request;
mod save;
mod search;
mod shrink;
mod solution_findings;
mod tally;
mod trust;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::engine::candidate::Candidate;
use super::engine::oracle::{CheckedBy, ReferenceFault};
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use crate::check::Case;
use crate::problem::Solution;
use crate::runner::stop;
use crate::verdict::{Symptom, Verdict};
use context::Context;
pub use finding::{Finding, Repeat, Rival, Saved, Shrunk};
use inputs::Inputs;
use reproduce::Failing;
pub use reproduce::{CONFIRMATIONS, REPEATS};
pub use request::{Goal, Request};
pub use save::{SavedLast, save_last};
use shrink::confirm_and_shrink;
pub use solution_findings::SolutionFindings;
use tally::Tally;
pub use tally::{Dropped, Ending};
use trust::{drop_untrusted_answer, drop_untrusted_finding, recount_votes, reference_fault};

/// Findings of equal length are ordered by this many bytes of their inputs.
const INPUT_COMPARED: u64 = 64;

pub struct Stress {
    pub seed: u64,
    pub runs: usize,
    /// How long the search took, without the shrinking.
    pub time: Duration,
    pub ending: Ending,
    /// Whether it ended among the extremes.
    pub ended_at_extremes: bool,
    pub reference: Option<String>,
    pub checked_by: CheckedBy,
    pub covered: Covered,
    pub dropped: Option<Dropped>,
    /// The length of input from which the reference was too slow to ask.
    pub reference_length_limit: Option<u64>,
    /// How many short inputs the reference was too slow for.
    pub unanswered: usize,
    /// How many inputs the reference crashed on, and the smallest of them.
    pub reference_crashes: usize,
    pub reference_failure: Option<Finding>,
    pub solutions: Vec<SolutionFindings>,
    /// The smallest input on which solutions differ, with no majority.
    pub dispute: Option<Finding>,
    /// Whether the findings were kept for `explain` and `--save-last`.
    pub is_kept: bool,
    /// For a goal of one failure: a solution that gave its expected answer, and cannot be trusted
    /// with it. That finding is dropped.
    pub untrusted: Option<Solution>,
    pub errors: Vec<String>,
}

/// What the search tried.
pub struct Covered {
    pub families: Vec<&'static str>,
    /// The largest size that was run, and the largest whose answer was checked.
    pub largest: usize,
    pub largest_checked: usize,
    /// How many inputs had nothing to check their answers.
    pub unchecked: usize,
    /// How many no solution was run on.
    pub left_out: usize,
    /// Whether `--max-size`, or `--exhaustive` without it, kept the search from the problem's limits.
    pub is_narrowed: bool,
}

impl Stress {
    pub fn as_expected(&self) -> bool {
        self.dispute.is_none() && self.solutions.iter().all(SolutionFindings::as_expected)
    }

    /// Whether nothing checked this solution's answers.
    pub fn is_unchecked(&self, tested: &SolutionFindings) -> bool {
        let voters = self.solutions.iter().filter(|other| other.has_vote).count();
        match self.checked_by {
            CheckedBy::Nothing => true,
            CheckedBy::Vote => tested.has_vote && voters == 1,
            CheckedBy::Stored | CheckedBy::Interactor | CheckedBy::Reference => false,
        }
    }

    /// Whether every input that the problem allows was tried, and every answer checked.
    pub fn is_proof(&self) -> bool {
        self.ending == Ending::AllTried
            && self.covered.unchecked + self.covered.left_out + self.reference_crashes == 0
            && self.solutions.iter().all(|tested| tested.tried >= self.runs)
    }

    /// Where the reference crashed nothing was judged, so a pass is not whole. A failure stands.
    fn blame_reference(&mut self) {
        if let (Some(name), Some(failure)) = (&self.reference, &self.reference_failure)
            && self.as_expected()
        {
            let fault =
                ReferenceFault::NoAnswer { name: name.clone(), verdict: failure.result.verdict };
            self.errors.push(fault.to_string());
        }
    }
}

pub fn stress(session: &Session, request: &Request) -> Result<Stress> {
    let mut stress = stress_in(Context::new(session, request)?)?;
    if request.solutions.is_empty() {
        stress.errors.extend(session.unjudged_solutions());
    }
    stress.blame_reference();
    stress.errors.dedup();
    Ok(stress)
}

/// Tests the first of the candidates, none of which is the reference. `failed_case` is a stored
/// one that it is known to fail.
pub fn stress_first(
    session: &Session,
    request: &Request,
    candidates: Vec<Arc<Candidate>>,
    failed_case: Option<(Case, RunResult)>,
) -> Result<Stress> {
    let inputs = Inputs::new(session, request)?;
    stress_in(Context::with(session, request, inputs, candidates, failed_case)?)
}

fn stress_in(mut context: Context) -> Result<Stress> {
    let Context { session, request, .. } = context;
    let started = Instant::now();
    let mut tally = search::search(&context, save::earlier_inputs(&context))?;
    let time = started.elapsed();
    if request.goal == Goal::Every {
        recount_votes(&mut context, &mut tally)?;
    }

    let mut errors = std::mem::take(&mut tally.errors);
    let mut solutions = Vec::new();
    for position in 0..context.candidates.len() {
        solutions.push(solution_findings(&context, &tally, position, &mut errors)?);
    }
    let untrusted = drop_untrusted_finding(&context, &mut solutions[0].findings)?;
    let dispute = dispute(&context, &tally, &solutions)?;
    let reference_failure = match (context.oracle.reference(), tally.reference.failure) {
        (Some(reference), Some(failure)) if request.goal == Goal::Every => {
            let failing = Failing::Reference(reference);
            Some(confirm_and_shrink(&context, failing, failure, tally.reference.limit)?)
        }
        _ => None,
    };
    let is_kept = request.goal != Goal::Any && save::keep(&context, &solutions, dispute.as_ref())?;
    if request.save {
        save::save_all(session, &mut solutions, &mut errors);
    }
    let ending = match stop::check() {
        Ok(()) => tally.ending.unwrap_or(Ending::Done),
        Err(_) => Ending::Stopped,
    };
    let problem = &session.problem;
    let limit = problem.shape.as_ref().map_or(usize::MAX, |shape| shape.size_range().largest);
    let largest = tally.coverage.largest(problem);
    Ok(Stress {
        seed: request.seed,
        runs: tally.runs,
        time,
        ending,
        ended_at_extremes: tally.is_at_extremes,
        reference: context.oracle.reference_name(),
        checked_by: context.checked_by(),
        covered: Covered {
            largest,
            largest_checked: tally.coverage.largest_checked(problem),
            families: tally.coverage.families,
            unchecked: tally.coverage.unchecked,
            left_out: tally.left_out,
            is_narrowed: (request.max_size.is_some() || request.exhaustive) && largest < limit,
        },
        dropped: tally.dropped,
        unanswered: tally.reference.unanswered,
        reference_length_limit: tally.reference.limit.0,
        reference_crashes: tally.reference.crashes,
        reference_failure,
        solutions,
        dispute,
        is_kept,
        untrusted,
        errors,
    })
}

fn solution_findings(
    context: &Context,
    tally: &Tally,
    position: usize,
    errors: &mut Vec<String>,
) -> Result<SolutionFindings> {
    let session = context.session;
    let candidate = &context.candidates[position];
    let own = &tally.solutions[position];
    let mut findings = Vec::new();
    if context.is_under_test(position) {
        findings = shrunk_findings(context, tally, position, errors)?;
    }
    let known_mistake = if findings.is_empty() || context.request.goal != Goal::Every {
        None
    } else {
        known_mistake::known_mistake(context, candidate, own, tally)
    };
    candidate.rest();
    Ok(SolutionFindings {
        solution: candidate.solution.clone(),
        argument: session.shortest_argument(&candidate.solution),
        tried: own.tried,
        symptoms: own.symptoms.clone(),
        findings,
        known_mistake,
        code: candidate.code.clone(),
        signature: candidate.signature.clone(),
        has_vote: context.has_vote[position],
        slowest: own.slowest.clone(),
        time_limit: candidate.pool.as_ref().map_or(session.limits.cpu, |pool| pool.limits.cpu),
    })
}

/// The smallest first. One that turns out to be the reference's fault becomes an error instead.
fn shrunk_findings(
    context: &Context,
    tally: &Tally,
    position: usize,
    errors: &mut Vec<String>,
) -> Result<Vec<Finding>> {
    let mut keyed = Vec::new();
    for finding in tally.solutions[position].smallest.values() {
        if finding.symptom == Symptom::Disputed {
            continue;
        }
        let finding = shrunk(context, tally, position, finding)?;
        if context.request.goal == Goal::Every
            && let Some(fault) = reference_fault(context, &finding)
        {
            errors.push(fault.to_string());
            continue;
        }
        let key = (finding.input_length(), finding.case.input.text.head(INPUT_COMPARED)?);
        keyed.push((key, finding));
    }
    keyed.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(keyed.into_iter().map(|(_, finding)| finding).collect())
}

fn shrunk(context: &Context, tally: &Tally, position: usize, found: &Finding) -> Result<Finding> {
    if context.request.goal == Goal::Any {
        return Ok(found.clone());
    }
    let failing = Failing::Candidate(position);
    let mut finding = confirm_and_shrink(context, failing, found.clone(), tally.reference.limit)?;
    drop_untrusted_answer(context, position, &mut finding);
    let size = finding.origin.size;
    if context.inputs.may_be_too_large(size) {
        finding.unchecked.push(format!("assumed: the generator's size may be {size}"));
    }
    Ok(finding)
}

/// A solution that is known to give wrong answers makes no dispute.
fn dispute(
    context: &Context,
    tally: &Tally,
    solutions: &[SolutionFindings],
) -> Result<Option<Finding>> {
    let mut disputes = Vec::new();
    for (position, own) in tally.solutions.iter().enumerate() {
        if context.is_under_test(position) {
            disputes
                .extend(own.smallest.get(&Symptom::Disputed).map(|finding| (position, finding)));
        }
    }
    disputes.retain(|(_, finding)| {
        finding.rivals.iter().filter(|rival| !is_proved_wrong(&rival.solution, solutions)).count()
            > 1
    });
    match disputes.into_iter().min_by_key(|(_, finding)| finding.input_length()) {
        Some((position, finding)) => Ok(Some(shrunk(context, tally, position, finding)?)),
        None => Ok(None),
    }
}

fn is_proved_wrong(name: &str, solutions: &[SolutionFindings]) -> bool {
    let own = solutions.iter().filter(|tested| tested.solution.name == name);
    own.flat_map(|tested| &tested.findings).any(|it| it.result.verdict == Verdict::WrongAnswer)
}
