//! The report of `judge stress`: who passed, each finding, and what to do next.

pub mod conclusion;
pub mod json;
pub mod notes;

use std::io;

use colored::Colorize;

use super::cause;
use super::layout::{block, indent, paint, sentence};
use super::run_result;
use super::text::{count, duration, escape, join_paragraphs, number, size_if_large};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::oracle::{AnsweredBy, CheckedBy};
use crate::workflow::stress::{
    Ending, Finding, Repeat, Rival, Saved, SavedLast, Shrunk, SolutionFindings, Stress,
};

pub fn render(stress: &Stress, columns: usize) -> io::Result<Vec<String>> {
    let mut passes = Vec::new();
    let mut failures = Vec::new();
    for tested in &stress.solutions {
        if !tested.findings.is_empty() {
            failures.push(failure(tested, columns)?);
        } else if tested.tried > 0 && (tested.disputed() == 0 || stress.dispute.is_none()) {
            passes.extend(pass(stress, tested, columns));
        }
    }
    let mut paragraphs = vec![heading(stress, columns), passes];
    paragraphs.extend(failures);
    if let Some(finding) = &stress.dispute {
        let title = "The solutions differ, and nothing says which is right".bold();
        let mut lines = vec![format!("{} {title}", "?".red().bold())];
        lines.extend(indent(details(finding, columns - 2)?));
        paragraphs.push(lines);
    }
    if let Some(finding) = &stress.reference_failure {
        let title = "The reference fails, so no one is judged on this input".bold();
        let mut lines = vec![format!("{} {title}", "✗".red().bold())];
        lines.extend(indent(details(finding, columns - 2)?));
        paragraphs.push(lines);
    }
    paragraphs.push(conclusion::render(stress, columns));
    Ok(join_paragraphs(paragraphs))
}

fn heading(stress: &Stress, columns: usize) -> Vec<String> {
    let against = match &stress.reference {
        Some(name) => format!(" against {}", escape(name)),
        None if stress.checked_by == CheckedBy::Vote => ", by vote".to_owned(),
        None => String::new(),
    };
    let inputs = count(stress.runs, "input").bold();
    let mut lines =
        vec![format!("{inputs}{against} ({}, seed {})", duration(stress.time), stress.seed)];
    match stress.ending {
        Ending::NoNewSymptom => {
            lines.extend(sentence("Ended early: no new symptom was turning up.", columns));
        }
        Ending::NoNewInput => {
            lines.extend(sentence("Ended early: no new input was turning up.", columns));
        }
        Ending::Done
        | Ending::AllTried
        | Ending::FirstFailure
        | Ending::Failed
        | Ending::Stopped => {}
    }
    lines
}

fn pass(stress: &Stress, tested: &SolutionFindings, columns: usize) -> Vec<String> {
    let name = escape(&tested.solution.name);
    let passed = count(tested.tried - tested.failed(), "input");
    let verb = if stress.is_unchecked(tested) { "ends well on" } else { "passes" };
    let mut lines = vec![format!("{} {name}: {verb} {passed}", "✓".green())];
    if let Some(slowest) = &tested.slowest {
        let time = duration(slowest.usage.busy_time());
        let words =
            format!("Slowest: {time} of the {:?} allowed ({}).", tested.time_limit, slowest.family);
        lines.extend(indent(sentence(&words, columns - 2)).map(|line| line.dimmed().to_string()));
    }
    let mut allowed = Vec::new();
    for (symptom, &times) in &tested.symptoms {
        if let Symptom::Verdict(verdict) = symptom {
            let inputs = count(times, "input");
            allowed.push(format!("{verdict} on {inputs}, which its folder allows."));
        }
    }
    if !allowed.is_empty() {
        lines.extend(indent(sentence(&allowed.join(" "), columns - 2)));
    }
    lines
}

fn failure(tested: &SolutionFindings, columns: usize) -> io::Result<Vec<String>> {
    let mark = if tested.as_expected() { "✓".green() } else { "✗".red().bold() };
    let name = escape(&tested.solution.name).bold();
    if let [Finding { result, .. }] = &tested.findings[..]
        && result.verdict == Verdict::CompileError
    {
        let verdict = paint(result.verdict, result.verdict.code());
        let mut lines = vec![format!("{mark} {name}: {verdict}")];
        lines.extend(indent(run_result::render(result, columns - 2)));
        return Ok(lines);
    }

    let failed = number(tested.failed() as u64);
    let tried = count(tested.tried, "input");
    let expected = if tested.as_expected() { ", as expected" } else { "" };
    let mut lines = vec![format!("{mark} {name}: fails {failed} of {tried}{expected}")];
    if let Some(mistake) = &tested.known_mistake {
        lines.extend(indent(run_result::known_mistake(mistake, columns - 2)));
    }
    for finding in &tested.findings {
        let verdict = finding.result.verdict;
        let mut title = paint(verdict, verdict.code()).to_string();
        if verdict == Verdict::WrongAnswer {
            title += &format!(" {}", finding.symptom).bold().to_string();
        }
        let times = tested.symptoms.get(&finding.symptom).copied().unwrap_or(0);
        lines.push(String::new());
        lines.push(format!("  {title} on {}", count(times, "input")));
        lines.extend(indent(indent(details(finding, columns - 4)?)));
    }
    Ok(lines)
}

fn details(finding: &Finding, columns: usize) -> io::Result<Vec<String>> {
    let mut title =
        if finding.shrunk == Shrunk::Fully { "smallest input" } else { "input" }.to_owned();
    title += &size_if_large(finding.input_length());
    let input = finding.case.input.text.abridged()?;
    let mut lines = block(&title, &input, 12, columns);
    lines.extend(outcome(finding, columns)?);
    lines.extend(remarks(finding, columns));
    Ok(lines)
}

/// What a finding may be worth, and where it is saved.
pub fn remarks(finding: &Finding, columns: usize) -> Vec<String> {
    let mut lines = cause::unchecked(&finding.unchecked, columns);
    if let Some(caveat) = caveat(finding) {
        lines.extend(sentence(caveat, columns));
    }
    lines.extend(finding.saved.as_ref().map(saved_as));
    lines
}

pub fn outcome(finding: &Finding, columns: usize) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    for Rival { solution, answer } in &finding.rivals {
        lines.extend(block(&escape(solution), &answer.abridged()?, 7, columns));
    }
    if finding.symptom == Symptom::Unstable {
        let words = "It gives different answers to this input; one run's is shown as expected.";
        lines.extend(sentence(words, columns));
    }
    if finding.rivals.is_empty() {
        lines.extend(run_result::render(&finding.result, columns));
    }
    if finding.needs_vote() && finding.rivals.is_empty() && finding.checked_by != CheckedBy::Stored
    {
        let answered_by = match finding.checked_by {
            CheckedBy::Vote => AnsweredBy::Majority,
            _ => AnsweredBy::OnlyOneThatAnswered,
        };
        lines.extend(sentence(&cause::source_of_answer(&answered_by), columns));
    }
    Ok(lines)
}

fn saved_as(saved: &Saved) -> String {
    let lead = if saved.is_new { "Saved as the case" } else { "Already the case" };
    format!("{lead} {}", escape(&saved.case))
}

/// The report of `--save-last`.
pub fn saved(saved: &SavedLast) -> Vec<String> {
    saved.cases.iter().map(saved_as).collect()
}

fn caveat(finding: &Finding) -> Option<&'static str> {
    match (finding.repeat, finding.shrunk) {
        (Repeat::Flaky, _) => Some(
            "Flaky: it did not happen every time in a fresh process. Look for randomness, \
             uninitialised memory or a time near the limit.",
        ),
        (Repeat::Unknown, _) => Some("The best so far: not fully shrunk, and not confirmed."),
        (_, Shrunk::Partly) => Some("Shrinking was cut short, so a smaller input may fail too."),
        (_, Shrunk::ByGenerator) => Some(
            "As the generator made it. With [[input]] and a validator, it could be shrunk further.",
        ),
        (_, Shrunk::ForWantOfAnswers) => {
            Some("This is a stored case. To shrink it, name a second solution that passes it.")
        }
        (_, Shrunk::Fully) => None,
    }
}
