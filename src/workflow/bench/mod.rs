//! `judge bench`: which right solution is fastest, and how its time grows.
//!
//! Every answer is checked first, in ordinary runs that also give the verdict and the peak
//! memory. Only what passed is timed.

mod checking;
mod plan;
pub mod ranking;
mod stopwatch;
#[cfg(test)]
mod testing;
mod timing;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::engine::oracle::{CheckedBy, Judgement};
use super::engine::session::Session;
use super::engine::{Event, Stopped};
use crate::check::Case;
use crate::problem::Solution;
use crate::verdict::Verdict;
use checking::Checking;
use plan::Plan;
use stopwatch::Stopwatch;
use timing::Series;

pub struct Request {
    pub solutions: Vec<String>,
    pub sizes: Vec<usize>,
    pub families: Vec<String>,
    pub seed: u64,
    pub budget: Duration,
}

#[derive(Default)]
pub struct Bench {
    pub seed: u64,
    /// Everything else refers to these by index.
    pub candidates: Vec<TimedCandidate>,
    /// By family, then by rising size.
    pub points: Vec<Point>,
    series: Vec<Series>,
    /// The families that are timed only at the largest size.
    pub extremes: Vec<&'static str>,
    pub failures: Vec<Failure>,
    pub reference: Option<String>,
    /// The names of expected-wrong solutions that were not asked for.
    pub left_out: Vec<String>,
    /// The constraints that nothing holds new inputs to.
    pub unread: Vec<String>,
    pub errors: Vec<String>,
}

/// What the report needs to know of a candidate.
pub struct TimedCandidate {
    pub solution: Solution,
    pub is_function: bool,
    /// Some of its times include first-call costs, because a warm run failed.
    pub ran_cold: bool,
}

/// The inputs of one family at one size, or one stored case.
pub struct Point {
    pub place: Place,
    pub cases: Vec<Case>,
    /// The weakest among its cases.
    pub checked_by: CheckedBy,
    /// The smallest input there is, timed only to learn what a program's start-up costs.
    pub is_baseline: bool,
}

/// Which family and size, or which stored case.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub family: &'static str,
    /// For a stored case, its bytes.
    pub size: usize,
    pub case: Option<String>,
    pub in_limits: bool,
}

pub struct Failure {
    pub solution: usize,
    pub place: Place,
    pub checked_by: CheckedBy,
    pub judgement: Judgement,
    /// It is wrong, not just too slow for a size, so it is ranked nowhere.
    pub disqualifies: bool,
}

impl Bench {
    /// A failure beyond the problem's limits does not count.
    pub fn as_expected(&self) -> bool {
        self.failures.iter().all(|failure| {
            let expectation = &self.candidates[failure.solution].solution.expectation;
            !failure.place.in_limits || expectation.allows(failure.judgement.verdict())
        })
    }

    /// The failure that keeps a solution out of a place: one that disqualifies it, or one in the
    /// same family at this size or below.
    pub fn blocking_failure(&self, solution: usize, place: &Place) -> Option<&Failure> {
        if let Some(failure) = self.failures_of(solution).find(|failure| failure.disqualifies) {
            return Some(failure);
        }
        self.failures_of(solution).find(|failure| {
            failure.place.family == place.family && failure.place.size <= place.size
        })
    }

    pub fn failures_of(&self, solution: usize) -> impl Iterator<Item = &Failure> {
        self.failures.iter().filter(move |failure| failure.solution == solution)
    }

    fn fail(
        &mut self,
        solution: usize,
        place: &Place,
        checked_by: CheckedBy,
        judgement: Judgement,
    ) {
        let failing = &self.candidates[solution].solution;
        let Solution { name, expectation, .. } = failing;
        let verdict = judgement.verdict();
        let disqualifies = match verdict {
            Verdict::CompileError | Verdict::JudgeError => true,
            Verdict::TimeLimit | Verdict::MemoryLimit => false,
            // A brute force may run out of stack.
            Verdict::RuntimeError if !expectation.must_fail() => {
                place.in_limits && !expectation.allows(verdict)
            }
            _ => place.in_limits,
        };
        log::debug!("bench: {name} has {verdict} on {}, size {}", place.family, place.size);
        self.errors.extend(judgement.result().judge_error(failing));
        self.failures.push(Failure {
            solution,
            place: place.clone(),
            checked_by,
            judgement: judgement.shortened(),
            disqualifies,
        });
    }
}

/// The session must run one job at a time. After Ctrl-C, the rounds so far are the result.
pub fn bench(session: &Session, request: &Request) -> Result<Bench> {
    let budget = request.budget;
    let unread = session.problem.config.unread.clone();
    let mut bench = Bench { seed: request.seed, unread, ..Bench::default() };
    let plan = Plan::new(session, request)?;
    let candidates = session.build(&select(session, request, &mut bench)?);
    for candidate in &candidates {
        bench.candidates.push(TimedCandidate {
            solution: candidate.solution.clone(),
            is_function: candidate.is_function(),
            ran_cold: false,
        });
    }

    let started = Instant::now();
    let mut checking = Checking { session, candidates: &candidates, budget, bench: &mut bench };
    checking.stored_cases(plan.is_none())?;
    if let Some(plan) = &plan {
        checking.generated_inputs(plan)?;
    }

    session.emit(Event::Stage { name: "timing", total: Some(100) });
    let mut series = std::mem::take(&mut bench.series);
    let mut stopwatch = Stopwatch::new(session, &candidates, &mut bench, started, budget);
    let outcome = timing::measure(&mut series, budget, &mut stopwatch);
    let rounds = series.iter().map(|series| series.samples.len()).max().unwrap_or(0);
    match outcome {
        Ok(()) => log::debug!("bench: rounds timed: {rounds}"),
        Err(Stopped) => log::debug!("bench: stopped; rounds timed: {rounds}"),
    }
    bench.series = series;
    Ok(bench)
}

fn select(session: &Session, request: &Request, bench: &mut Bench) -> Result<Vec<Solution>> {
    let is_named = !request.solutions.is_empty();
    let mut chosen = Vec::new();
    for solution in session.select(&request.solutions)? {
        if is_named || !solution.expectation.must_fail() {
            chosen.push(solution);
        } else {
            bench.left_out.push(solution.name);
        }
    }
    if !is_named {
        bench.errors.extend(session.unjudged_solutions());
    }
    if chosen.is_empty() && bench.errors.is_empty() {
        let root = session.problem.root.display();
        bail!("no right solutions to time in {root}; name a file: `judge bench mine.py`");
    }
    Ok(chosen)
}
