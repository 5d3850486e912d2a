//! `judge run`: every solution on every case.

mod derived_limit;
mod examples;
mod margin;
mod results;

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::engine::candidate::Candidate;
use super::engine::cases::StoredCase;
use super::engine::known_mistake::{Behaviour, KnownMistake};
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use super::engine::{Event, Mode, Stopped};
use crate::language::Signature;
use crate::problem::{Rule, Solution};
use crate::runner::{Limits, stop};
use crate::score::Group;
use crate::verdict::Verdict;
pub use derived_limit::derived_limit;
use examples::examples;
pub use examples::{Example, Hint};
pub use margin::Margin;
use results::Demands;
pub use results::{CaseResult, Unmet};

#[derive(Default)]
pub struct Request {
    pub solutions: Vec<String>,
    pub cases: Vec<String>,
    /// The names of cases to try before the others.
    pub first: HashSet<String>,
    pub fail_fast: bool,
    /// Whether the run is itself the report: a signal then leaves the results so far, and the margin
    /// is measured.
    pub is_reported: bool,
}

pub struct Run {
    pub limits: Limits,
    pub cases: Vec<StoredCase>,
    pub solutions: Vec<SolutionResults>,
    pub groups: Option<Group>,
    pub margin: Option<Margin>,
    /// Whether a signal ended it.
    pub is_stopped: bool,
    /// Why something could not be judged.
    pub errors: Vec<String>,
}

/// One solution's results.
pub struct SolutionResults {
    pub solution: Solution,
    /// The shortest argument that names it.
    pub argument: String,
    /// What it was run as. `None` if it was not built.
    pub signature: Option<Arc<Signature>>,
    /// In the order of the cases. Those that were skipped, or not reached, have none.
    pub results: Vec<CaseResult>,
    /// One for each of the run's [`Group::groups`].
    pub scores: Vec<Option<f64>>,
    pub as_expected: bool,
    pub unmet: Vec<Unmet>,
    must_time_out: bool,
    pub known_mistake: Option<KnownMistake>,
    /// For each unexpected verdict, the smallest case that shows it.
    pub examples: Vec<Example>,
}

impl SolutionResults {
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.results.iter().map(CaseResult::verdict)
    }

    /// How many cases have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts().filter(|&other| other == verdict).count()
    }
}

impl Run {
    pub fn as_expected(&self) -> bool {
        self.solutions.iter().all(|judged| judged.as_expected)
    }
}

pub fn run(session: &Session, request: &Request) -> Result<Run> {
    let solutions = session.select(&request.solutions)?;
    let (cases, mut errors) = session.cases(&request.cases)?;
    errors.extend(session.unjudged_features());
    if request.solutions.is_empty() {
        errors.extend(session.unjudged_solutions());
    }
    for note in &session.problem.package.notes {
        session.emit(Event::Note(note.clone()));
    }
    let groups = groups(session, &mut errors);
    log::debug!("run: solutions: {}, cases: {}", solutions.len(), cases.len());
    let mut candidates = if cases.is_empty() { Vec::new() } else { session.build(&solutions) };
    candidates.retain(|candidate| !is_skipped(session, candidate));
    let root = session.problem.root.display();
    if cases.is_empty() && errors.is_empty() {
        // With nothing left to judge, what was skipped is the cause.
        errors.extend(session.problem.unsupported.iter().map(|it| format!("not judged: {it}")));
    }
    if cases.is_empty() && errors.is_empty() {
        bail!("no cases in {root}; get some with `judge import` or `judge add`");
    }
    if candidates.is_empty() && errors.is_empty() {
        bail!("no solutions in {root}; put one in solutions/, or name a file: `judge run mine.py`");
    }

    let mut all = Vec::new();
    for candidate in &candidates {
        let rules = session.problem.rules_of(&candidate.solution);
        if request.cases.is_empty() {
            note_idle_rules(session, &candidate.solution, &rules, &cases);
        }
        all.push(Pending::new(
            candidate,
            Demands { rules, cases: &cases, groups: groups.as_ref() },
        ));
    }
    let is_stopped = match judge_all(session, &all, &cases, request) {
        Err(_) if request.is_reported && stop::signal().is_some() => true,
        judged => judged.map(|()| false)?,
    };
    let mut solutions = Vec::new();
    for pending in all.iter().filter(|pending| !pending.judged().is_empty()) {
        let is_narrowed = is_stopped || !request.cases.is_empty();
        let mut judged = pending.conclude(session, is_narrowed)?;
        if !is_stopped {
            judged.known_mistake = known_mistake(session, pending, &all)?;
        }
        errors.extend(first_judge_error(&judged.solution, &judged.results));
        if let Some(whole) = &groups
            && !session.problem.package.is_legacy
        {
            errors.extend(impossible_score(whole, &judged));
        }
        solutions.push(judged);
    }
    if !is_stopped || solutions.is_empty() {
        stop::check()?;
    }

    let mut run =
        Run { limits: session.limits, cases, solutions, groups, margin: None, is_stopped, errors };
    if request.is_reported && !is_stopped {
        let may_repeat = session.problem.is_package() && !request.fail_fast;
        match margin::measure(session, &run, may_repeat) {
            Err(error) if error.is::<Stopped>() => run.is_stopped = true,
            margin => run.margin = margin?,
        }
    }
    Ok(run)
}

fn groups(session: &Session, errors: &mut Vec<String>) -> Option<Group> {
    let fault = match session.problem.groups() {
        Ok(groups) => return groups,
        Err(fault) => fault,
    };
    if fault.is_unsupported {
        errors.extend(session.refuse(&format!("the scores: {fault}")));
    } else {
        errors.push(format!("not judged: the scores: {fault}"));
    }
    None
}

fn note_idle_rules(session: &Session, solution: &Solution, rules: &[Rule], cases: &[StoredCase]) {
    for scope in rules.iter().filter_map(|rule| rule.scope.as_ref()) {
        if !cases.iter().any(|case| scope.matches(case.name())) {
            let words = format!("is held to nothing on `{}`, which matches no case", scope.text);
            session.note(solution, &words);
        }
    }
}

/// With a note, under `--skip-unsupported`.
fn is_skipped(session: &Session, candidate: &Candidate) -> bool {
    let Err(error) = &candidate.pool else { return false };
    error.is_unsupported()
        && session.refuse(&format!("{}: {error}", candidate.solution.name)).is_none()
}

/// One candidate's results, which jobs fill in any order.
struct Pending<'a> {
    candidate: &'a Candidate,
    demands: Demands<'a>,
    results: Vec<OnceLock<CaseResult>>,
    cases_left: AtomicUsize,
    /// Whether some case has not passed, or should not have.
    has_failed: AtomicBool,
}

fn judge_all(
    session: &Session,
    all: &[Pending],
    cases: &[StoredCase],
    request: &Request,
) -> Result<()> {
    let total = (all.len() * cases.len()) as u64;
    session.emit(Event::Stage { name: "judging", total: Some(total) });
    // Jobs start in order, a solution at a time, so that few workers are alive at once.
    let (early, late): (Vec<_>, Vec<_>) =
        (0..cases.len()).partition(|&index| request.first.contains(cases[index].name()));
    jobs(all, &early)
        .chain(jobs(all, &late))
        .par_bridge()
        .try_for_each(|(pending, index)| pending.judge(session, index, request.fail_fast))
}

fn jobs<'a, 'b>(
    all: &'a [Pending<'b>],
    indices: &'a [usize],
) -> impl Iterator<Item = (&'a Pending<'b>, usize)> {
    all.iter().flat_map(move |pending| indices.iter().map(move |&index| (pending, index)))
}

impl<'a> Pending<'a> {
    fn new(candidate: &'a Candidate, demands: Demands<'a>) -> Self {
        let count = demands.cases.len();
        Self {
            candidate,
            demands,
            results: vec![OnceLock::new(); count],
            cases_left: AtomicUsize::new(count),
            has_failed: AtomicBool::new(false),
        }
    }

    fn judged(&self) -> Vec<&CaseResult> {
        self.results.iter().filter_map(OnceLock::get).collect()
    }

    fn judge(&self, session: &Session, index: usize, fail_fast: bool) -> Result<()> {
        let may_skip = fail_fast && self.has_failed.load(Relaxed);
        if !may_skip || !self.demands.is_settled_for(index, &self.judged()) {
            let result = self.result_on(session, index)?;
            let verdict = result.verdict();
            if !result.is_permitted {
                let name = &self.candidate.solution.name;
                let case = self.demands.cases[index].name();
                session.emit(Event::Status(format!("{name}: {verdict} on {case}")));
            }
            self.has_failed.fetch_or(verdict != Verdict::Accepted || !result.is_permitted, Relaxed);
            self.results[index].get_or_init(|| result);
        }
        if self.cases_left.fetch_sub(1, Relaxed) == 1 {
            self.candidate.rest();
        }
        session.emit(Event::Advance(1));
        Ok(())
    }

    fn result_on(&self, session: &Session, index: usize) -> Result<CaseResult> {
        // A failed build gives the same message on every case, which is kept once.
        if let (Some(first), Err(_)) = (self.results[0].get(), &self.candidate.pool) {
            return Ok(CaseResult { case: index, ..first.clone() });
        }
        let result = judge_one(session, self.candidate, &self.demands.cases[index])?;
        let wants_message = self.demands.rules.iter().any(|rule| rule.message.is_some());
        Ok(CaseResult {
            case: index,
            behaviour: Behaviour::of(&result)?,
            is_permitted: self.demands.permits(index, result.verdict),
            usage: result.usage,
            award: result.award,
            message: if wants_message { result.reason.clone() } else { None },
            failure: (result.verdict != Verdict::Accepted).then(|| Arc::new(result.shortened())),
        })
    }

    /// `is_narrowed` waives what must occur, for a run on only some of the cases.
    fn conclude(&self, session: &Session, is_narrowed: bool) -> Result<SolutionResults> {
        let Self { candidate, demands, .. } = self;
        let judged = self.judged();
        let is_permitted = judged.iter().all(|result| result.is_permitted);
        let mut unmet = Vec::new();
        if is_permitted {
            unmet = demands.wrong_scores(&judged);
            if !is_narrowed {
                unmet.extend(demands.missing(&judged));
            }
        }
        let results: Vec<CaseResult> = judged.iter().copied().cloned().collect();
        Ok(SolutionResults {
            solution: candidate.solution.clone(),
            argument: session.shortest_argument(&candidate.solution),
            signature: candidate.signature.clone(),
            scores: demands.scores(&judged),
            as_expected: is_permitted && unmet.is_empty(),
            unmet,
            must_time_out: is_permitted
                && !is_narrowed
                && demands.rules.iter().any(Rule::requires_timeout),
            known_mistake: None,
            examples: examples(session, &candidate.solution, &results, demands.cases)?,
            results,
        })
    }
}

fn judge_one(session: &Session, candidate: &Candidate, case: &StoredCase) -> Result<RunResult> {
    let case = case.load(session)?;
    let result = session.judge(candidate, &case, Mode::Usual)?;
    Ok(if session.options.checked {
        session.with_checks(candidate, &case, result)?
    } else {
        result
    })
}

fn known_mistake(
    session: &Session,
    own: &Pending,
    all: &[Pending],
) -> Result<Option<KnownMistake>> {
    session.emit(Event::Stage { name: "comparing with known mistakes", total: None });
    let judged = own.judged();
    // Comparing would run the very cases that were skipped.
    if judged.len() < own.results.len() {
        return Ok(None);
    }
    let seen = Vec::from_iter(judged.iter().map(|result| result.behaviour));
    session.known_mistake(&own.candidate.solution, &seen, |other, index| {
        let pending = all.iter().find(|it| it.candidate.solution.path == other.solution.path);
        match pending.and_then(|pending| pending.results[index].get()) {
            Some(result) => Ok(result.behaviour),
            None => Ok(Behaviour::of(&judge_one(session, other, &own.demands.cases[index])?)?),
        }
    })
}

/// The format makes this the validator's error.
fn impossible_score(whole: &Group, judged: &SolutionResults) -> Option<String> {
    for (group, &score) in whole.groups().iter().zip(&judged.scores) {
        let Some(score) = score else { continue };
        if score < 0.0 || group.best.is_some_and(|best| score > best + 1e-6) {
            let name = &judged.solution.name;
            return Some(format!(
                "{name} scores {score}, which is below 0 or above the maximum; correct the checker"
            ));
        }
    }
    None
}

/// The other causes of a JE are most often the same.
fn first_judge_error(solution: &Solution, results: &[CaseResult]) -> Option<String> {
    results.iter().find_map(|result| result.failure.as_ref()?.judge_error(solution))
}
