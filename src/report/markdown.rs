//! Reports to paste into a chatbot or a forum. Whatever a user or a solution wrote is in a fence.

use std::io;

use super::stress::conclusion::coverage;
use super::text::{escape, excerpt, join_paragraphs};
use super::{cause, check, input};
use crate::blob::Blob;
use crate::check::Case;
use crate::language::{Code, Place, Signature};
use crate::problem::{Solution, read_text};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::check::Check;
use crate::workflow::diagnosis::Diagnosis;
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::engine::run_result::RunResult;
use crate::workflow::explain::{Explained, Explanation};
use crate::workflow::stress::{Ending, Finding, Repeat, Stress};

/// Wide enough for any input that is worth reading.
const COLUMNS: usize = 2000;
const ROWS: usize = 60;

type Paragraphs = Vec<Vec<String>>;

pub fn check(check: &Check) -> io::Result<Vec<String>> {
    let candidate = &check.candidate;
    let mut paragraphs = solution(&candidate.solution, candidate.code.as_ref());
    match &check.failure {
        Some(found) => {
            paragraphs.extend(finding(&found.finding, &found.explanation.diagnosis)?);
            paragraphs.extend(source_of_answer(&found.explanation));
        }
        None => {
            paragraphs.push(no_failure(&check.errors, check.stress.as_ref(), &check::worth(check)))
        }
    }
    if check.checked_by() == CheckedBy::Nothing && candidate.pool.is_ok() {
        paragraphs.extend(request_for_brute_force(candidate.signature.as_deref()));
    }
    Ok(join_paragraphs(paragraphs))
}

pub fn stress(stress: &Stress) -> io::Result<Vec<String>> {
    let mut paragraphs = Paragraphs::new();
    for tested in &stress.solutions {
        paragraphs.extend(solution(&tested.solution, tested.code.as_ref()));
        for found in &tested.findings {
            paragraphs.extend(finding(found, &Diagnosis::default())?);
        }
        if tested.findings.is_empty() && stress.dispute.is_none() {
            paragraphs.push(no_failure(&stress.errors, Some(stress), &coverage(stress)));
        }
        if stress.is_unchecked(tested) {
            paragraphs.extend(request_for_brute_force(tested.signature.as_deref()));
        }
    }
    if let Some(dispute) = &stress.dispute {
        paragraphs.extend(finding(dispute, &Diagnosis::default())?);
    }
    Ok(join_paragraphs(paragraphs))
}

pub fn explain(explained: &Explained) -> io::Result<Vec<String>> {
    let mut paragraphs = Paragraphs::new();
    for explanation in &explained.explanations {
        let candidate = &explanation.candidate;
        paragraphs.extend(solution(&candidate.solution, candidate.code.as_ref()));
        paragraphs.extend(failure(
            explanation.symptom(),
            &explanation.case,
            &explanation.result,
            &explanation.diagnosis,
        )?);
        paragraphs.extend(source_of_answer(explanation));
        for (name, answer) in explanation.doubt.iter().flat_map(|doubt| &doubt.answers) {
            paragraphs.extend(titled(&format!("But {name} gives:"), &answer.bytes.clone().into())?);
        }
        paragraphs.extend(unchecked(&explanation.unchecked));
        if !explanation.has_answer {
            paragraphs.extend(request_for_brute_force(candidate.signature.as_deref()));
        }
    }
    if paragraphs.is_empty() {
        paragraphs.push(text("No failure to explain."));
    }
    Ok(join_paragraphs(paragraphs))
}

fn source_of_answer(explanation: &Explanation) -> Option<Vec<String>> {
    Some(text(&cause::source_of_answer(explanation.answered_by.as_ref()?)))
}

fn no_failure(errors: &[String], stress: Option<&Stress>, worth: &str) -> Vec<String> {
    if errors.is_empty() && stress.is_none_or(|stress| stress.ending != Ending::Stopped) {
        text(&format!("No failure was found. {worth}"))
    } else {
        text("The search did not finish, so it says nothing of this solution.")
    }
}

/// A file that did not compile, or is in a language that judge.toml adds, has no `code`.
fn solution(solution: &Solution, code: Option<&Code>) -> Paragraphs {
    let mut paragraphs = vec![vec![format!("## {}", inline(&solution.name))]];
    if let Some(code) = code {
        paragraphs.push(source(code.syntax(), code.text()));
    } else if let Ok(text) = read_text(&solution.path) {
        paragraphs.push(source("", &text));
    }
    paragraphs
}

fn source(language: &str, text: &str) -> Vec<String> {
    // Tabs are indentation, which must stay.
    let lines = text.trim_end().lines();
    let lines = lines.map(|line| Vec::from_iter(line.split('\t').map(escape)).join("\t"));
    fenced(language, lines.collect())
}

fn finding(finding: &Finding, diagnosis: &Diagnosis) -> io::Result<Paragraphs> {
    let mut paragraphs = if finding.symptom == Symptom::Disputed {
        dispute(finding)?
    } else {
        failure(Some(finding.symptom), &finding.case, &finding.result, diagnosis)?
    };
    if finding.repeat == Repeat::Flaky {
        paragraphs.push(text("It is flaky: it did not happen every time in a fresh process."));
    }
    paragraphs.extend(unchecked(&finding.unchecked));
    Ok(paragraphs)
}

fn unchecked(constraints: &[String]) -> Paragraphs {
    if constraints.is_empty() {
        return Paragraphs::new();
    }
    let list = constraints.iter().map(|it| format!("- {}", inline(it))).collect();
    vec![text("The input was not checked against these constraints:"), list]
}

fn dispute(finding: &Finding) -> io::Result<Paragraphs> {
    let mut paragraphs =
        vec![text("The solutions differ on this input, and nothing says which is right:")];
    paragraphs.push(fenced("text", input::render(&finding.case, &finding.result, COLUMNS)));
    for rival in &finding.rivals {
        paragraphs.extend(titled(&format!("{} answers:", rival.solution), &rival.answer)?);
    }
    Ok(paragraphs)
}

/// `symptom` is None for a case that passes.
fn failure(
    symptom: Option<Symptom>,
    case: &Case,
    result: &RunResult,
    diagnosis: &Diagnosis,
) -> io::Result<Paragraphs> {
    let cause = symptom.map(|it| cause::in_a_sentence(it, result, diagnosis)).unwrap_or_default();
    let cause = Blob::from(cause);
    if result.verdict == Verdict::CompileError {
        return titled("It does not compile:", &cause);
    }
    let lead = match result.verdict {
        Verdict::Accepted => "On this input:".to_owned(),
        verdict => format!("It gets {verdict} on this input:"),
    };
    let mut paragraphs = vec![text(&lead)];
    paragraphs.push(fenced("text", input::render(case, result, COLUMNS)));
    paragraphs.extend(titled("Expected:", &case.expected)?);
    paragraphs.extend(titled("Got:", &result.output)?);
    paragraphs.extend(titled("Cause:", &cause)?);
    if let Some(place) = result.crash.as_ref().and_then(|crash| crash.place.as_ref()) {
        paragraphs.extend(quoted("That is on", place));
    }
    if let Some(place) = diagnosis.slowness.as_ref().and_then(|it| it.place.as_ref()) {
        paragraphs.extend(quoted("Most of its time goes to", place));
    }
    paragraphs.extend(cause::why_no_fix(diagnosis).map(text));
    if let Some(fix) = diagnosis.fix() {
        paragraphs.push(text(&format!(
            "{} The edit is on line {}:",
            cause::evidence(fix),
            fix.edit.line
        )));
        paragraphs.push(fenced(
            "diff",
            vec![
                format!("- {}", escape(fix.edit.from.trim())),
                format!("+ {}", escape(fix.edit.to.trim())),
            ],
        ));
    }
    Ok(paragraphs)
}

fn request_for_brute_force(signature: Option<&Signature>) -> Paragraphs {
    let form = match signature {
        Some(signature @ (Signature::Function(_) | Signature::Class(_))) => {
            format!("It must have the same signature as the code above: {signature}.")
        }
        _ => "It must read the same input from stdin, and print in the same format.".to_owned(),
    };
    let request = "Nothing has checked its answers to new inputs. Please write a plain brute force for this problem, \
                   from the statement and not from the code above: as simple as can be, however slow.";
    vec![text(&format!("{request} {form}"))]
}

/// Nothing, for an empty text.
fn titled(title: &str, contents: &Blob) -> io::Result<Paragraphs> {
    if contents.len() == 0 {
        return Ok(Paragraphs::new());
    }
    Ok(vec![text(title), fenced("text", excerpt(&contents.abridged()?, ROWS, COLUMNS))])
}

fn quoted(lead: &str, place: &Place) -> Paragraphs {
    vec![text(&format!("{lead} line {}:", place.line)), fenced("text", vec![escape(&place.code)])]
}

/// The fence is longer than any run of backticks inside it.
fn fenced(language: &str, lines: Vec<String>) -> Vec<String> {
    let runs = lines.iter().flat_map(|line| line.split(|character| character != '`'));
    let fence = "`".repeat(runs.map(str::len).max().unwrap_or(0).max(2) + 1);
    [vec![format!("{fence}{language}")], lines, vec![fence]].concat()
}

fn text(words: &str) -> Vec<String> {
    vec![inline(words)]
}

/// One line, in which nothing is markup.
fn inline(words: &str) -> String {
    let mut text = String::new();
    for character in escape(words).chars() {
        if r"\`*_[]<>#|~&$!".contains(character) {
            text.push('\\');
        }
        text.push(character);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_fence_or_become_markup() {
        assert_eq!(fenced("text", vec!["a ```` b".to_owned()]), ["`````text", "a ```` b", "`````"]);
        assert_eq!(inline("<b>[a](x)\n`"), r"\<b\>\[a\](x)\\n\`");
    }
}
