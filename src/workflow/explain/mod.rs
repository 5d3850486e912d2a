//! `judge explain`: one case for each solution, and all that can be learned from it.

mod explanation;
mod kept;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::engine::Mode;
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use super::run::{self, CaseResult, Run, SolutionResults};
use crate::check::Case;
use crate::problem::Solution;
use crate::verdict::Verdict;
use explanation::has_answer;
pub use explanation::{Excerpt, Explanation};
use kept::{explain_kept, last_answerers};

/// How long edits are tried, for all solutions together.
const FIX_TIME: Duration = Duration::from_secs(10);

pub struct Request {
    pub solution: Option<String>,
    pub case: Option<String>,
}

pub struct Explained {
    pub explanations: Vec<Explanation>,
    /// The shortest argument that names the solution, if one was asked for.
    pub argument: Option<String>,
    pub errors: Vec<String>,
}

pub fn explain(session: &Session, request: Request) -> Result<Explained> {
    let mut explained = choose_and_run(session, request)?;
    let deadline = Instant::now() + FIX_TIME;
    for explanation in explained.explanations.iter_mut().filter(|it| it.known_mistake.is_none()) {
        let others = last_answerers(session, &explanation.candidate);
        explanation.diagnose(session, &others, 0, deadline);
    }
    Ok(explained)
}

fn choose_and_run(session: &Session, request: Request) -> Result<Explained> {
    let Request { solution, case } = read_lone_argument(session, request);
    let has_cases = !session.problem.cases().0.is_empty();
    let has_solutions = solution.is_some() || !session.known.is_empty();
    if case.is_none() && !(has_cases && has_solutions) {
        let mut explanations = Vec::new();
        explain_kept(session, solution.as_ref(), &mut explanations)?;
        if !explanations.is_empty() {
            return Ok(Explained { explanations, argument: solution, errors: Vec::new() });
        }
    }
    let mut run = judge(session, solution.as_ref(), case.as_ref())?;
    let asked: HashSet<String> = run.cases.iter().map(|case| case.name().to_owned()).collect();
    let errors = std::mem::take(&mut run.errors);
    // One answer can match a known mistake by chance, so the other cases are evidence too.
    if case.is_some() && run.solutions.iter().flat_map(|judged| &judged.results).any(has_answer) {
        run = judge(session, solution.as_ref(), None)?;
    }

    let explains_passes = solution.is_some() && case.is_some();
    let mut explanations = Vec::new();
    for judged in &run.solutions {
        let mut passed = Vec::new();
        let mut failed = Vec::new();
        for (index, verdict) in judged.verdicts().enumerate() {
            if verdict == Verdict::JudgeError || !asked.contains(run.cases[index].name()) {
                continue;
            }
            if verdict == Verdict::Accepted {
                passed.push(index);
            } else {
                failed.push(index);
            }
        }
        let choices = if failed.is_empty() && explains_passes { &passed } else { &failed };
        if let Some(&index) = choices.iter().min_by_key(|&&index| run.cases[index].size) {
            log::debug!("explain: {} on {}", judged.solution.name, run.cases[index].name());
            explanations.push(explanation(session, &run, judged, index, failed.len())?);
        }
    }
    if case.is_none() {
        explain_kept(session, solution.as_ref(), &mut explanations)?;
    }
    let argument = match (solution, run.solutions.first()) {
        (Some(_), Some(judged)) => Some(judged.argument.clone()),
        _ => None,
    };
    Ok(Explained { explanations, argument, errors })
}

/// A lone argument that is no solution may be a case.
fn read_lone_argument(session: &Session, request: Request) -> Request {
    if let Request { solution: Some(word), case: None } = &request
        && let words = std::slice::from_ref(word)
        && session.select(words).is_err()
        && session.cases(words).is_ok()
    {
        log::debug!("explain: `{word}` is no solution, so it is taken as a case");
        return Request { solution: None, case: request.solution };
    }
    request
}

fn judge(session: &Session, solution: Option<&String>, case: Option<&String>) -> Result<Run> {
    let request = run::Request {
        solutions: solution.into_iter().cloned().collect(),
        cases: case.into_iter().cloned().collect(),
        ..run::Request::default()
    };
    run::run(session, &request)
}

fn explanation(
    session: &Session,
    run: &Run,
    judged: &SolutionResults,
    index: usize,
    chosen_from: usize,
) -> Result<Explanation> {
    let solution = &judged.solution;
    let case = run.cases[index].load(session)?;
    let result = full_result(session, solution, &judged.results[index], &case)?;
    let candidate = session.candidate(solution, session.options.style);
    let mut explanation = Explanation::of_finding(session, &candidate, &case, result)?;
    explanation.case_name = Some(run.cases[index].name().to_owned());
    explanation.chosen_from = chosen_from;
    explanation.add_evidence(session, run, judged)?;
    Ok(explanation)
}

/// A run keeps only the start of what was printed, so this runs the case again. The first result
/// stands if the second differs, and a timeout is not worth waiting for twice.
fn full_result(
    session: &Session,
    solution: &Solution,
    first: &CaseResult,
    case: &Case,
) -> Result<RunResult> {
    let failure = first.failure.as_deref();
    if let Some(failure) = failure
        && failure.verdict == Verdict::TimeLimit
    {
        return Ok(failure.clone());
    }
    let candidate = session.candidate(solution, session.options.style);
    let mut again = session.judge(&candidate, case, Mode::Usual)?;
    if again.verdict != Verdict::Accepted {
        again = session.with_checks(&candidate, case, again)?;
    }
    candidate.rest();
    match failure {
        Some(failure) if failure.verdict != again.verdict => Ok(failure.clone()),
        _ => Ok(again),
    }
}
