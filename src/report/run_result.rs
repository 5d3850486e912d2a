//! Why one run failed: its reason, its diff, and what it printed.

use colored::Colorize;

use super::diff;
use super::layout::{block, bullets, indent, sentence};
use super::text::{duration, escape, excerpt, truncate};
use crate::abridged::Abridged;
use crate::language::{Crash, Place, Signature, tidy};
use crate::verdict::Verdict;
use crate::workflow::engine::known_mistake::KnownMistake;
use crate::workflow::engine::run_result::RunResult;

/// All that there is to say of a failure, but for its input.
pub fn render(result: &RunResult, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    match (result.is_rejected, result.reason.as_deref()) {
        (_, None) => {}
        (true, Some("")) => lines.push("The checker rejects it.".to_owned()),
        (true, Some(message)) => {
            lines.extend(block("checker", &Abridged::whole(message.as_bytes()), 6, columns))
        }
        (_, Some(message)) if message.trim_end().contains('\n') => {
            lines.extend(message_lines(message.as_bytes(), 0, 24, columns))
        }
        (_, Some(reason)) => lines.extend(sentence(reason.trim_end(), columns)),
    }
    if let Some(crash) = &result.crash {
        lines.extend(cause(result, crash, columns));
    }
    if result.verdict == Verdict::TimeLimit {
        let cpu = duration(result.usage.cpu);
        let wall = duration(result.usage.wall);
        lines.extend(sentence(
            &format!("It had used {cpu} of CPU time and {wall} of wall time."),
            columns,
        ));
    }
    match (&result.mismatch, result.abridged_output()) {
        (Some(mismatch), _) => lines.extend(diff::render(mismatch, columns)),
        (None, Ok(output)) if output.bytes.is_empty() => {}
        (None, Ok(output)) => lines.extend(block("output", &output, 7, columns)),
        (None, Err(error)) => {
            lines.extend(sentence(&format!("Its output cannot be read: {error}."), columns));
        }
    }
    if !result.dialogue.lines.is_empty() {
        lines.push("end of the dialogue".dimmed().to_string());
    }
    for line in &result.dialogue.lines {
        let speaker = if line.from_solution { "solution  " } else { "interactor" };
        let text = truncate(&escape(&line.text), columns.saturating_sub(13));
        lines.push(format!("  {} {text}", speaker.dimmed()));
    }
    if result.log.total() > 0 {
        let printed = tidy(&result.log.to_bytes());
        lines.push("printed".dimmed().to_string());
        lines.extend(indent(message_lines(
            &printed,
            result.log.lines_left_out(),
            16,
            columns.saturating_sub(2),
        )));
    }
    lines.extend(bullets("The compiler warns:", &result.warnings, columns));
    lines.extend(ran_as(result, columns));
    lines
}

/// What the reason has not said of a crash, and the user's line.
fn cause(result: &RunResult, crash: &Crash, columns: usize) -> Vec<String> {
    let reason = result.reason.as_deref().unwrap_or_default();
    let mut lines = if reason.ends_with(&crash.to_string()) {
        Vec::new()
    } else if result.verdict == Verdict::WrongAnswer {
        sentence(&format!("A checked build stops it. {crash}"), columns)
    } else if crash.detail.is_empty() || !reason.contains(&crash.detail) {
        sentence(&crash.to_string(), columns)
    } else {
        sentence(&format!("{}.", crash.cause.in_words()), columns)
    };
    lines.extend(crash.place.as_ref().map(|place| quoted_line(place, columns)));
    lines
}

/// `  mine.py:7   total += a[i]`
pub fn quoted_line(place: &Place, columns: usize) -> String {
    let label = escape(format!("{}:{}", place.file, place.line));
    let code = truncate(&escape(&place.code), columns.saturating_sub(label.len() + 5).max(20));
    format!("  {}   {code}", label.bold())
}

/// Which function was called, or that the file ran as a program.
pub fn ran_as(result: &RunResult, columns: usize) -> Vec<String> {
    let words = match result.ran_as.as_deref() {
        Some(Signature::Function(function)) => match function.in_place {
            Some(index) => {
                let name = &function.parameters[index].name;
                format!(
                    "Called {function}, which returns nothing: the answer is {name} afterwards."
                )
            }
            None => format!("Called {function}."),
        },
        Some(Signature::Class(class)) => format!("Called the methods of the class {}.", class.name),
        Some(Signature::Program) => "Ran as a program.".to_owned(),
        None => return Vec::new(),
    };
    sentence(&words, columns).iter().map(|line| line.dimmed().to_string()).collect()
}

/// A compiler's or runtime's message. A line may take three rows, since its point is at its end.
fn message_lines(bytes: &[u8], lines_left_out: u64, rows: usize, columns: usize) -> Vec<String> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').skip_while(|line| line == b"\n");
    let indented = lines.flat_map(|line| {
        let tabs = line.iter().take_while(|&&byte| byte == b'\t').count();
        [b"    ".repeat(tabs), line[tabs..].to_vec()].concat()
    });
    let bytes = indented.collect::<Vec<_>>().trim_ascii_end().to_vec();
    excerpt(&Abridged { bytes, lines_left_out }, rows, 3 * columns)
}

pub fn known_mistake(known_mistake: &KnownMistake, columns: usize) -> Vec<String> {
    let KnownMistake { solution, description: mistake } = known_mistake;
    let mut lines = vec![format!(
        "It behaves like {}{}",
        escape(solution),
        if mistake.is_some() { ":" } else { "." }
    )];
    let quoted = mistake
        .iter()
        .flat_map(|mistake| sentence(&format!("\"{mistake}\""), columns.saturating_sub(2)));
    lines.extend(indent(quoted));
    lines
}
