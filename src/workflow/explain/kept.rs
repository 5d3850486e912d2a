//! Explains the findings that a search has kept.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::explanation::{Doubt, Excerpt, Explanation};
use crate::check::Case;
use crate::problem::{Input, Solution};
use crate::verdict::{Expectation, Symptom, Verdict};
use crate::workflow::engine::Mode;
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::kept::KeptFinding;
use crate::workflow::engine::oracle::{AnsweredBy, CheckedBy};
use crate::workflow::engine::session::Session;
use crate::workflow::stress::REPEATS;

/// Adds the latest kept finding that still stands, for each solution that has no explanation yet.
pub fn explain_kept(
    session: &Session,
    named: Option<&String>,
    explanations: &mut Vec<Explanation>,
) -> Result<()> {
    let wanted = named.map(|name| session.problem.resolve(name, &session.known)).transpose()?;
    for (kept, input) in session.kept_findings() {
        let Some(solution) = solution_at(session, &kept.solution) else { continue };
        let is_wanted = wanted.as_ref().is_none_or(|wanted| wanted.path == solution.path);
        if is_wanted && explanations.iter().all(|it| it.solution_name() != solution.name) {
            let candidate = session.candidate(&solution, session.options.style);
            explanations.extend(if_still_standing(session, &candidate, kept, input)?);
            candidate.rest();
        }
    }
    Ok(())
}

fn if_still_standing(
    session: &Session,
    candidate: &Arc<Candidate>,
    kept: KeptFinding,
    input: Input,
) -> Result<Option<Explanation>> {
    let case = Case::new(input, kept.expected.clone().unwrap_or_default().into());
    let result = match kept.expected {
        Some(_) => session.judge(candidate, &case, Mode::Usual)?,
        None => session.run_unjudged(candidate, &case, Mode::Usual)?,
    };
    let result = session.with_checks(candidate, &case, result)?;
    let mut explanation = Explanation::of_finding(session, candidate, &case, result)?;
    explanation.has_answer = kept.expected.is_some();
    explanation.is_smallest = kept.is_smallest;
    explanation.family = Some(kept.family.clone());
    if kept.checked_by != CheckedBy::Stored {
        explanation.unchecked.clone_from(&session.problem.config.unread);
    }
    if kept.expected.is_some() {
        explanation.answered_by = answered_by(session, &kept);
    }
    if explanation.result.verdict == Verdict::Accepted {
        let own = Case::new(case.input, explanation.result.output.clone());
        explanation.doubt = doubt(session, candidate, &kept, &own)?;
    }
    let fails = !matches!(explanation.result.verdict, Verdict::Accepted | Verdict::JudgeError);
    Ok((fails || explanation.doubt.is_some()).then_some(explanation))
}

/// None for a stored answer or an interactor's.
fn answered_by(session: &Session, kept: &KeptFinding) -> Option<AnsweredBy> {
    let has_reference = session.problem.config.reference.is_some();
    match (kept.checked_by, &kept.answerers[..]) {
        (CheckedBy::Stored | CheckedBy::Interactor, _) => None,
        (CheckedBy::Vote, _) => Some(AnsweredBy::Majority),
        (CheckedBy::Nothing, others) if has_reference || others.len() != 1 => {
            Some(AnsweredBy::OnlyOneThatAnswered)
        }
        (CheckedBy::Reference, answerers) => {
            Some(AnsweredBy::Reference(solution_at(session, &answerers.first()?.0)?.name))
        }
        (CheckedBy::Nothing, answerers) => {
            Some(AnsweredBy::Solution(solution_at(session, &answerers.first()?.0)?.name))
        }
    }
}

/// Whether its own answer, which `own` expects, still differs from another's or from run to run.
fn doubt(
    session: &Session,
    candidate: &Arc<Candidate>,
    kept: &KeptFinding,
    own: &Case,
) -> Result<Option<Doubt>> {
    let (symptom, rivals) = if kept.symptom == Symptom::Disputed.to_string() {
        (Symptom::Disputed, answerers(session, kept))
    } else if kept.symptom == Symptom::Unstable.to_string() {
        (Symptom::Unstable, vec![Arc::clone(candidate); REPEATS])
    } else {
        return Ok(None);
    };
    let mut answers: Vec<(String, Excerpt)> = Vec::new();
    for rival in rivals {
        let result = session.judge(&rival, own, Mode::Usual)?;
        let name = &rival.solution.name;
        if result.verdict == Verdict::WrongAnswer && answers.iter().all(|(other, _)| other != name)
        {
            answers.push((name.clone(), Excerpt::of(&result.output)?));
        }
    }
    Ok((!answers.is_empty()).then_some(Doubt { symptom, answers }))
}

/// The solutions that answered beside it in its last search that failed, but for the reference.
pub fn last_answerers(session: &Session, candidate: &Candidate) -> Vec<Arc<Candidate>> {
    let kept = session.kept_findings();
    let Some((last, _)) = kept.iter().find(|(it, _)| it.solution == candidate.solution.path) else {
        return Vec::new();
    };
    let reference = session.reference().ok().flatten();
    let mut others = answerers(session, last);
    others.retain(|other| {
        reference.as_ref().is_none_or(|it| it.solution.path != other.solution.path)
    });
    others
}

fn answerers(session: &Session, kept: &KeptFinding) -> Vec<Arc<Candidate>> {
    let mut answerers = Vec::new();
    for solution in kept.answerers.iter().filter_map(|(path, _)| solution_at(session, path)) {
        answerers.push(
            session.candidate(&Solution { expectation: Expectation::BruteForce, ..solution }, None),
        );
    }
    answerers.retain(|other| other.pool.is_ok());
    answerers
}

/// A kept path is absolute; the solution is named as the user would name it.
fn solution_at(session: &Session, path: &Path) -> Option<Solution> {
    let mut solution = session.problem.resolve(&path.to_string_lossy(), &session.known).ok()?;
    if let Ok(root) = session.problem.root.canonicalize()
        && let Ok(below) = Path::new(&solution.name).strip_prefix(root)
    {
        solution.name = below.display().to_string();
    }
    Some(solution)
}
