//! The case that `judge add` wrote, and the solutions that it catches.

use std::io;

use colored::Colorize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::layout::{block, indent, paint, sentence};
use super::text::{count, escape, fit_name, join_paragraphs, truncate};
use crate::blob::Blob;
use crate::language::Signature;
use crate::problem::Solution;
use crate::verdict::Verdict;
use crate::workflow::add::Added;
use crate::workflow::engine::run_result::RunResult;

pub fn render(added: &Added, columns: usize) -> io::Result<Vec<String>> {
    let mut case = vec![format!("{} {}", "Added".green().bold(), escape(&added.files.name).bold())];
    case.extend(indent(excerpt("input", &added.case.input.text, columns - 2)?));
    let title = match &added.reference {
        Some(name) => format!("answer, backed by {}", escape(name)),
        None => "answer".to_owned(),
    };
    case.extend(indent(excerpt(&title, &added.case.expected, columns - 2)?));

    let mut remarks = Vec::new();
    if let Some(objection) = &added.overruled {
        remarks.extend(sentence(&format!("Forced, although {objection}"), columns));
    }
    if let Some(name) = &added.same_input {
        remarks.extend(sentence(&format!("The same input is already the case {name}."), columns));
    }
    Ok(join_paragraphs(vec![case, remarks, catches(added, columns)?]))
}

fn excerpt(title: &str, text: &Blob, columns: usize) -> io::Result<Vec<String>> {
    Ok(block(title, &text.abridged()?, 12, columns))
}

fn is_caught(result: &RunResult) -> bool {
    !matches!(result.verdict, Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError)
}

fn catches(added: &Added, columns: usize) -> io::Result<Vec<String>> {
    if added.results.is_empty() {
        return Ok(Vec::new());
    }
    let all = count(added.results.len(), "solution");
    let mut lines =
        vec![match added.results.iter().filter(|(_, result)| is_caught(result)).count() {
            0 => format!("It catches 0 of {all}."),
            caught => format!("It catches {caught} of {all}:"),
        }];
    let failed: Vec<_> =
        added.results.iter().filter(|(_, result)| result.verdict != Verdict::Accepted).collect();
    let widest = failed.iter().map(|(solution, _)| escape(&solution.name).width()).max();
    let width = widest.unwrap_or(0).min(columns / 2);
    for (solution, result) in failed {
        let verdict = paint(result.verdict, &format!("{:3}", result.verdict));
        let name = fit_name(&solution.name, width);
        let detail = format!("{}{}", detail(solution, result)?, ran_as(result));
        let detail = truncate(&detail, columns - width - 8);
        lines.push(format!("  {verdict} {name}  {detail}").trim_end().to_owned());
    }
    Ok(lines)
}

fn ran_as(result: &RunResult) -> String {
    match result.ran_as.as_deref().map(Signature::entry) {
        Some(Some(entry)) => format!(" (called {})", escape(entry)),
        Some(None) => " (as a program)".to_owned(),
        None => String::new(),
    }
}

fn detail(solution: &Solution, result: &RunResult) -> io::Result<String> {
    let what = match (result.verdict, &result.reason) {
        (Verdict::CompileError, _) => return Ok("does not compile".to_owned()),
        (Verdict::JudgeError, _) => return Ok("could not be judged".to_owned()),
        (_, Some(reason)) => escape(reason.lines().next().unwrap_or_default()),
        (_, None) => match result.output.to_vec()?.trim_ascii_end() {
            [] => "prints nothing".to_owned(),
            output => format!("answers {}", escape(output)),
        },
    };
    Ok(if solution.expectation.allows(result.verdict) {
        what
    } else {
        format!("unexpected: {what}")
    })
}

pub fn as_json(added: &Added) -> io::Result<Value> {
    let mut results = Vec::new();
    for (solution, result) in &added.results {
        results.push(json!({
            "solution": solution.name,
            "verdict": result.verdict,
            "caught": is_caught(result),
        }));
    }
    let mut files = vec![added.files.input.to_string_lossy()];
    if let Some(answer) = &added.files.answer {
        files.push(answer.to_string_lossy());
    }
    Ok(json!({
        "case": added.files.name,
        "files": files,
        "expected": String::from_utf8_lossy(&added.case.expected.to_vec()?),
        "reference": added.reference,
        "overruled": added.overruled,
        "same_input": added.same_input,
        "results": results,
    }))
}
