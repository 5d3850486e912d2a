//! The report of `judge explain`, as text, as JSON and as an SVG.

use std::path::PathBuf;

use colored::Colorize;
use serde_json::{Value, json};

use super::layout::{block, command, indent, paint, sentence};
use super::picture::{self, Figure};
use super::run_result;
use super::text::{count, escape, join_paragraphs, size_if_large, truncate};
use super::{cause, input};
use crate::blob::Blob;
use crate::verdict::Verdict;
use crate::workflow::engine::run_result::RunResult;
use crate::workflow::explain::{Excerpt, Explained, Explanation};

const ANSWER_ROWS: usize = 12;
const MATCHES_WALK: &str = "Each of its answers matches a walk of one cell a move.";

/// `written` are the files that the command made.
pub fn render(explained: &Explained, written: &[PathBuf], columns: usize) -> Vec<String> {
    if explained.explanations.is_empty() && explained.errors.is_empty() {
        let mut words = vec!["judge", "stress"];
        words.extend(explained.argument.as_deref());
        let advice =
            format!("No failure to explain. To look for a failing input: {}", command(&words));
        return sentence(&advice, columns);
    }
    let mut lines = Vec::new();
    for explanation in &explained.explanations {
        if !lines.is_empty() {
            lines.extend([String::new(), String::new()]);
        }
        lines.extend(render_one(explanation, columns));
    }
    let files = written.iter().map(|path| format!("Wrote {}", escape(&*path.to_string_lossy())));
    join_paragraphs(vec![lines, files.collect()])
}

fn render_one(explanation: &Explanation, columns: usize) -> Vec<String> {
    let verdict = explanation.result.verdict;
    let outcome = match &explanation.doubt {
        Some(doubt) => doubt.symptom.to_string().red().bold(),
        None => paint(verdict, verdict.code()),
    };
    let heading = format!("{}: {outcome}", escape(explanation.solution_name()).bold());
    if verdict == Verdict::CompileError {
        return [vec![heading], run_result::render(&explanation.result, columns)].concat();
    }
    let mut lines = vec![format!("{heading} on {}", escape(explanation.place()).bold())];
    if explanation.chosen_from > 1 {
        lines.push(format!(
            "This is the smallest of {}.",
            count(explanation.chosen_from, "failing case")
        ));
    }
    lines.extend(body(explanation, "input", columns));
    if let Some(answered_by) = &explanation.answered_by {
        lines.extend(sentence(&cause::source_of_answer(answered_by), columns));
    }
    lines.extend(cause::unchecked(&explanation.unchecked, columns));
    join_paragraphs(vec![lines, cause::render(&explanation.diagnosis, columns)])
}

/// All but the heading and the diagnosis. `title` is that of the input.
pub fn body(explanation: &Explanation, title: &str, columns: usize) -> Vec<String> {
    let mut paragraphs = match figure(explanation) {
        Some(figure) => {
            let words =
                [sentence(&figure.subtitle, columns), details(explanation, columns)].concat();
            vec![words, picture::terminal(&figure, columns)]
        }
        None => vec![texts(explanation, title, columns)],
    };
    if let Some(mistake) = &explanation.mistake {
        let mut lines = vec!["Its mistake:".to_owned()];
        lines.extend(indent(sentence(&format!("\"{mistake}\""), columns - 2)));
        paragraphs.push(lines);
    }
    if let Some(known) = &explanation.known_mistake {
        paragraphs.push(run_result::known_mistake(known, columns));
    }
    paragraphs.join(&String::new())
}

/// What the run has to add to a figure's subtitle.
fn details(explanation: &Explanation, columns: usize) -> Vec<String> {
    let mut result = explanation.result.clone();
    let differs =
        explanation.got.number().zip(explanation.expected.number()).is_some_and(|(a, b)| a != b);
    if result.verdict == Verdict::Accepted || (result.verdict == Verdict::WrongAnswer && differs) {
        result.mismatch = None;
        result.output = Blob::default();
    }
    run_result::render(&result, columns)
}

/// The input, both answers, and the rest of the run.
fn texts(explanation: &Explanation, title: &str, columns: usize) -> Vec<String> {
    let case = &explanation.case;
    let mut lines =
        vec![format!("{title}{}", size_if_large(case.input.text.len())).dimmed().to_string()];
    lines.extend(indent(input::render(case, &explanation.result, columns - 2)));
    // The diff of two one-line answers shows them whole.
    if explanation.result.mismatch.is_none()
        || !is_one_line(&explanation.expected)
        || !is_one_line(&explanation.got)
    {
        for (title, answer) in [("expected", &explanation.expected), ("got", &explanation.got)] {
            if !answer.bytes.is_empty() {
                lines.extend(block(title, &answer.ends, ANSWER_ROWS, columns));
            }
        }
    }
    for (solution, answer) in explanation.doubt.iter().flat_map(|doubt| &doubt.answers) {
        let title = format!("but {} gives", escape(solution));
        lines.extend(block(&title, &answer.ends, ANSWER_ROWS, columns));
    }
    let without_output = RunResult { output: Blob::default(), ..explanation.result.clone() };
    lines.extend(run_result::render(&without_output, columns));
    lines
}

fn is_one_line(text: &Excerpt) -> bool {
    !text.bytes.trim_ascii_end().contains(&b'\n')
}

/// An answer in a few columns.
fn short(text: &Excerpt) -> String {
    match text.bytes.trim_ascii() {
        [] => "nothing".to_owned(),
        bytes => truncate(&escape(&bytes[..bytes.len().min(200)]), 24),
    }
}

fn figure(explanation: &Explanation) -> Option<Figure<'_>> {
    if explanation.result.verdict == Verdict::CompileError {
        return None;
    }
    let analysis = explanation.analysis.as_ref()?;
    let got = match explanation.result.verdict {
        Verdict::Accepted | Verdict::WrongAnswer => short(&explanation.got),
        verdict => format!("no answer ({verdict})"),
    };
    let mut subtitle = format!("Expected {}, got {got}.", short(&explanation.expected));
    if explanation.expected.number() != Some(analysis.answer()) {
        subtitle += &format!(" The case itself is wrong: the rules give {}.", analysis.answer());
    }
    if explanation.matches_walk {
        subtitle += &format!(" {MATCHES_WALK}");
    }
    let title = format!("{} on {}", explanation.solution_name(), explanation.place());
    Some(Figure { analysis, with_walk: explanation.matches_walk, title, subtitle })
}

/// `None` when there is no board to draw.
pub fn as_svg(explained: &Explained) -> Option<String> {
    let figures: Vec<_> = explained.explanations.iter().filter_map(figure).collect();
    if figures.is_empty() { None } else { Some(picture::svg(&figures)) }
}

pub fn as_json(explained: &Explained) -> Value {
    json!({ "explanations": Value::from_iter(explained.explanations.iter().map(json)) })
}

fn json(explanation: &Explanation) -> Value {
    let symptom = explanation.symptom();
    let known = explanation.known_mistake.as_ref();
    let mistake =
        explanation.mistake.as_ref().or(known.and_then(|known| known.description.as_ref()));
    json!({
        "solution": explanation.solution_name(),
        "case": explanation.case_name,
        "verdict": explanation.doubt.is_none().then_some(explanation.result.verdict),
        "symptom": symptom,
        "input": String::from_utf8_lossy(&explanation.input.bytes),
        "expected": String::from_utf8_lossy(&explanation.expected.bytes),
        "got": String::from_utf8_lossy(&explanation.got.bytes),
        "truncated": !(explanation.input.is_whole && explanation.expected.is_whole && explanation.got.is_whole),
        "message": explanation.result.message(),
        "line": explanation.diagnosis.line(&explanation.result),
        "cause": symptom.map(|it| cause::in_a_sentence(it, &explanation.result, &explanation.diagnosis)),
        "fix": cause::fix_as_json(&explanation.diagnosis),
        "unchecked": explanation.unchecked,
        "printed": String::from_utf8_lossy(&explanation.result.log.to_bytes()),
        "behaves_like": known.map(|known| &known.solution),
        "mistake": mistake,
        "ricochet": figure(explanation).as_ref().map(picture::json),
    })
}
