//! The report of `judge check`: a line for each stage, and then the failure or what a pass is worth.

mod worth;

use std::io;

use colored::Colorize;
use serde_json::{Value, json};

use super::layout::{indent, paint, sentence};
use super::run_result;
use super::stress::json::json_finding;
use super::text::{count, duration, escape, join_paragraphs, number, wrap};
use super::{cause, explain, input, stress};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::check::{Check, Found, Stage};
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::stress::{Ending, Finding, Shrunk, Stress};
use worth::{PASTE_THE_PAGE, pass};
pub use worth::{notes, worth};

/// The width of a stage's mark and name.
const MARGIN: usize = 12;

/// All that is known before the diagnosis.
pub fn render(check: &Check, columns: usize) -> io::Result<Vec<String>> {
    let stages = stages(check, columns);
    let Some(found) = &check.failure else {
        return Ok(join_paragraphs(vec![stages, pass(check, columns)]));
    };
    Ok(join_paragraphs(vec![stages, indent(failure(check, found, columns - 2)?).collect()]))
}

/// The diagnosis, and what to do next.
pub fn ending(check: &Check, columns: usize) -> Vec<String> {
    let Some(Found { explanation, finding, .. }) = &check.failure else { return Vec::new() };
    let cause = indent(cause::render(&explanation.diagnosis, columns - 2)).collect();
    let mut advice = Vec::new();
    if finding.symptom == Symptom::Disputed {
        advice = sentence("Work that input out by hand, or name one more solution.", columns);
    } else if check.stress.is_none() && finding.result.verdict != Verdict::CompileError {
        advice = sentence(&format!("For a smaller input and its cause, {PASTE_THE_PAGE}"), columns);
    } else if finding.saved.is_none()
        && finding.has_answer
        && check.stress.as_ref().is_some_and(|it| it.is_kept)
        && finding.checked_by != CheckedBy::Stored
    {
        advice.push("To keep this input as a case: judge stress --save-last".to_owned());
    }
    let lines = join_paragraphs(vec![cause, advice]);
    if lines.is_empty() { lines } else { [vec![String::new()], lines].concat() }
}

fn stages(check: &Check, columns: usize) -> Vec<String> {
    let failed_at = check.failure.as_ref().map(|found| found.stage);
    let mut lines = Vec::new();
    if failed_at != Some(Stage::Cases) && check.cases > 0 {
        let cases = number(check.cases as u64);
        lines.extend(stage(true, "cases", &format!("{cases} of {cases}"), columns));
    }
    if let Some(stress) = &check.stress
        && failed_at.is_none()
        && !matches!(stress.ending, Ending::Stopped | Ending::Failed)
    {
        lines.extend(stage(true, "extremes", &extremes(stress), columns));
        let inputs = format!("{} (seed {})", count(stress.runs, "input"), stress.seed);
        lines.extend(stage(true, "search", &inputs, columns));
    }
    if let Some(found) = &check.failure {
        let name = match found.stage {
            Stage::Cases => "cases",
            Stage::Extremes => "extremes",
            Stage::Search => "search",
        };
        lines.extend(stage(false, name, &headline(check, found), columns));
    }
    lines
}

/// `words` are already escaped.
fn stage(has_passed: bool, name: &str, words: &str, columns: usize) -> Vec<String> {
    let mark = if has_passed { "✓".green() } else { "✗".red().bold() };
    let mut lines = Vec::new();
    for line in wrap(words, columns - MARGIN) {
        if lines.is_empty() {
            lines.push(format!("{mark} {name:<0$}{line}", MARGIN - 2));
        } else {
            lines.push(format!("{:MARGIN$}{line}", ""));
        }
    }
    lines
}

fn extremes(stress: &Stress) -> String {
    let tested = &stress.solutions[0];
    let mut words = format!("up to size {}", number(stress.covered.largest as u64));
    if let Some(slowest) = &tested.slowest {
        let time = duration(slowest.usage.busy_time());
        words += &format!(
            "; slowest {time} of the {:?} allowed ({})",
            tested.time_limit, slowest.family
        );
    }
    words
}

fn headline(check: &Check, found: &Found) -> String {
    let name = escape(&check.candidate.solution.name);
    let verdict = found.finding.result.verdict;
    if found.finding.symptom == Symptom::Disputed {
        return "the solutions differ, and nothing says which is right".to_owned();
    }
    let place = match (&check.failed_case, &check.stress) {
        _ if verdict == Verdict::CompileError => String::new(),
        (Some(case), _) => format!(" on {}", escape(case)),
        (None, _) if found.stage == Stage::Extremes => {
            format!(" ({} input)", found.finding.origin.family)
        }
        (None, Some(stress)) if stress.runs == 0 => {
            " on an input from an earlier search".to_owned()
        }
        (None, Some(stress)) => format!(" (seed {})", stress.seed),
        (None, None) => String::new(),
    };
    format!("{name}: {}{place}", paint(verdict, verdict.code()))
}

fn failure(check: &Check, found: &Found, columns: usize) -> io::Result<Vec<String>> {
    let Found { finding, explanation, .. } = found;
    if finding.result.verdict == Verdict::CompileError {
        return Ok(run_result::render(&finding.result, columns));
    }
    let title = if finding.shrunk == Shrunk::Fully { "smallest input" } else { "input" };
    let mut lines = if matches!(finding.symptom, Symptom::Disputed | Symptom::Unstable) {
        let shown = indent(input::render(&finding.case, &finding.result, columns - 2));
        let shown = [title.dimmed().to_string()].into_iter().chain(shown);
        shown.chain(stress::outcome(finding, columns)?).collect()
    } else {
        explain::body(explanation, title, columns)
    };
    if let Some(answered_by) = &explanation.answered_by {
        let words = cause::source_of_answer(answered_by);
        lines.extend(sentence(&words, columns).iter().map(|line| line.dimmed().to_string()));
    }
    let is_large_timeout =
        finding.result.verdict == Verdict::TimeLimit && finding.shrunk == Shrunk::Partly;
    // A large timeout is never shrunk, nor is a stored case with no search, so that needs no remark.
    let shrunk =
        if is_large_timeout || check.stress.is_none() { Shrunk::Fully } else { finding.shrunk };
    lines.extend(stress::remarks(&Finding { shrunk, ..finding.clone() }, columns));
    Ok(lines)
}

pub fn as_json(check: &Check) -> io::Result<Value> {
    let mut finding = Value::Null;
    if let Some(found) = &check.failure {
        let result = &found.finding.result;
        let diagnosis = &found.explanation.diagnosis;
        finding =
            serde_json::to_value(json_finding(&check.candidate.solution.name, &found.finding)?)?;
        finding["line"] = json!(diagnosis.line(result));
        finding["stage"] = json!(found.stage);
        finding["cause"] = json!(cause::in_a_sentence(found.finding.symptom, result, diagnosis));
        finding["fix"] = cause::fix_as_json(diagnosis);
    }
    let stress = check.stress.as_ref();
    Ok(json!({
        "finding": finding,
        "checked_by": check.checked_by(),
        "cases": check.cases,
        "runs": stress.map_or(0, |stress| stress.runs),
        "largest": stress.map_or(0, |stress| stress.covered.largest),
        "seed": stress.map(|stress| stress.seed),
    }))
}
