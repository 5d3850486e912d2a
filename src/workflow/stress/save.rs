//! Findings are kept for later commands, and on request become regression cases.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::context::Context;
use super::finding::{Finding, Saved, Shrunk};
use super::inputs::Origin;
use super::solution_findings::SolutionFindings;
use crate::blob::Blob;
use crate::problem::{Input, Problem};
use crate::workflow::engine::Event;
use crate::workflow::engine::kept::{KeptFinding, answerer};
use crate::workflow::engine::session::Session;

/// What `--save-last` did.
pub struct SavedLast {
    pub cases: Vec<Saved>,
    pub errors: Vec<String>,
}

/// The inputs of kept findings. A search that must repeat exactly gets none.
pub fn earlier_inputs(context: &Context) -> Vec<(Input, Origin)> {
    if context.request.must_repeat() {
        return Vec::new();
    }
    let mut inputs = Vec::new();
    for (kept, input) in context.session.kept_findings() {
        if !context.inputs.is_small_enough(&input) {
            continue;
        }
        // An extreme keeps its family, on which its growth can be measured.
        let mut extremes = context.inputs.families.iter().filter(|source| source.is_extreme());
        let family =
            extremes.find(|source| source.family() == kept.family).map(|source| source.family());
        inputs.push((input, family.map_or(Origin::EARLIER, |family| Origin { family, size: 0 })));
    }
    // After a timeout on a short one, the longer ones are skipped.
    inputs.sort_by_key(|(input, _)| input.text.len());
    inputs
}

/// False if there is nothing to keep, or it could not be written.
pub fn keep(
    context: &Context,
    solutions: &[SolutionFindings],
    dispute: Option<&Finding>,
) -> Result<bool> {
    let mut kept = Vec::new();
    for tested in solutions {
        let name = &tested.solution.name;
        let disputed = dispute.filter(|it| it.rivals.iter().any(|rival| rival.solution == *name));
        for finding in tested.findings.iter().chain(disputed).filter(|it| it.is_worth_keeping()) {
            kept.push(KeptFinding {
                solution: tested.solution.path.clone(),
                symptom: finding.symptom.to_string(),
                input: text(&finding.case.input.text)?,
                expected: if finding.has_answer {
                    Some(text(&finding.case.expected)?)
                } else {
                    None
                },
                checked_by: finding.checked_by,
                family: finding.origin.family.to_owned(),
                is_smallest: finding.shrunk == Shrunk::Fully,
                answerers: answerers(context, solutions, tested),
                is_latest: true,
            });
        }
    }
    Ok(!kept.is_empty() && context.session.keep_findings(kept))
}

fn answerers(
    context: &Context,
    solutions: &[SolutionFindings],
    own: &SolutionFindings,
) -> Vec<(PathBuf, String)> {
    let others = solutions.iter().filter(|other| other.has_vote && other.findings.is_empty());
    let reference = context.oracle.reference().map(|reference| &reference.solution);
    let all = reference.into_iter().chain(others.map(|other| &other.solution));
    all.filter(|it| it.path != own.solution.path).map(|it| answerer(&it.path)).collect()
}

fn text(blob: &Blob) -> Result<String> {
    Ok(String::from_utf8_lossy(&blob.to_vec()?).into_owned())
}

pub fn save_all(session: &Session, solutions: &mut [SolutionFindings], errors: &mut Vec<String>) {
    for SolutionFindings { solution, findings, .. } in solutions {
        for finding in findings.iter_mut().filter(|finding| finding.is_worth_keeping()) {
            let answer = finding.has_answer.then_some(&finding.case.expected);
            let symptom = finding.symptom.to_string();
            match save(session, &solution.path, &symptom, &finding.case.input, answer) {
                Ok(saved) => finding.saved = saved,
                Err(error) => errors.push(error.to_string()),
            }
        }
    }
}

/// Saves the findings of the last search that had any, without searching again.
pub fn save_last(session: &Session) -> Result<SavedLast> {
    let mut saved = SavedLast { cases: Vec::new(), errors: Vec::new() };
    for (finding, input) in session.latest_findings()? {
        let answer = finding.expected.map(Blob::from);
        match save(session, &finding.solution, &finding.symptom, &input, answer.as_ref()) {
            Ok(case) => saved.cases.extend(case),
            Err(error) => saved.errors.push(error.to_string()),
        }
    }
    Ok(saved)
}

/// Stores the input as a case, unless a case has it already. One without an answer gets a note.
fn save(
    session: &Session,
    solution: &Path,
    symptom: &str,
    input: &Input,
    answer: Option<&Blob>,
) -> Result<Option<Saved>> {
    let problem = &session.problem;
    if let Some(case) = problem.find_case(input) {
        return Ok(Some(Saved { case, is_new: false }));
    }
    let Some(answer) = answer else {
        session.emit(Event::Note(
            "An input was not saved, since nothing gave its answer; give it yourself with \
             `judge add NAME --last --expect ANSWER`."
                .to_owned(),
        ));
        return Ok(None);
    };
    let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(|character: char| !character.is_alphanumeric(), "_");
    let name = free_name(problem, format!("regression/{}_{symptom}", stem.trim_matches('_')));
    let files = problem.write_case(&name, &input.text.to_vec()?, &answer.to_vec()?, false)?;
    Ok(Some(Saved { case: files.name, is_new: true }))
}

/// If no name will do, this gives `wanted`, so that writing it says why.
fn free_name(problem: &Problem, wanted: String) -> String {
    let with_suffix = (2..1000).map(|number| format!("{wanted}_{number}"));
    // Polygon's layout takes only numbers for names.
    let numbers = (1..1000).map(|number| format!("{number:02}"));
    for name in [wanted.clone()].into_iter().chain(with_suffix).chain(numbers) {
        if problem.plan_case(&name, false).is_ok() {
            return name;
        }
    }
    wanted
}
