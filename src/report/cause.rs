//! A diagnosis in words: how a solution is slow, and the edit that fixes it.

use std::time::Duration;

use colored::Colorize;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::layout::{bullets, indent, sentence};
use super::run_result::quoted_line;
use super::text::{count, duration, escape, number, truncate};
use crate::verdict::Symptom;
use crate::workflow::diagnosis::{Diagnosis, Edits, Fix, Growth};
use crate::workflow::engine::oracle::AnsweredBy;
use crate::workflow::engine::run_result::RunResult;

pub fn render(diagnosis: &Diagnosis, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(slowness) = &diagnosis.slowness {
        lines.extend(growth(&slowness.growth).iter().flat_map(|words| sentence(words, columns)));
        if let Some(place) = &slowness.place {
            lines.push("Most of its time goes here:".to_owned());
            lines.push(quoted_line(place, columns));
        }
    }
    if let Some(fix) = diagnosis.fix() {
        lines.extend(sentence(&evidence(fix), columns));
        lines.extend(indent(edit(fix, columns - 2)));
    } else if let Some(words) = why_no_fix(diagnosis) {
        lines.extend(sentence(words, columns));
    }
    lines
}

/// None if there is a fix, or none was looked for.
pub fn why_no_fix(diagnosis: &Diagnosis) -> Option<&'static str> {
    match diagnosis.edits {
        Edits::NotTried | Edits::Fixed(_) => None,
        Edits::NonePasses => Some("None of the one-line edits that were tried fixes it."),
        Edits::Unconfirmed => Some(
            "A one-line edit may fix it, but too few answers could be checked to be sure; name a \
             faster second solution.",
        ),
        Edits::OutOfTime => Some(
            "The time ran out before a one-line fix was found; `judge check` with a longer --for \
             tries more edits.",
        ),
    }
}

fn growth(growth: &Growth) -> Option<String> {
    Some(match growth {
        Growth::Endless => {
            "It does not finish even this tiny input: an endless loop, unless it does \
             heavy work whatever the input's size."
                .to_owned()
        }
        Growth::EndlessOrByValue => {
            "It does not finish even this short input: either its work grows too fast with the \
             numbers in it, or it is an endless loop."
                .to_owned()
        }
        Growth::Sudden { family, quick, slow } => format!(
            "On {family} inputs it is quick at size {} and does not finish at size {}, which \
             suggests an endless loop.",
            number(*quick as u64),
            number(*slow as u64)
        ),
        Growth::Power { family, exponent, size, estimate } => format!(
            "It is slow, not stuck: on {family} inputs its time grows as n^{exponent:.1}, which makes about {} at \
             the largest size, {}.",
            long_time(*estimate),
            number(*size as u64)
        ),
        Growth::Exponential { family, size, time } => format!(
            "It is slow, not stuck: on {family} inputs its time grows exponentially, and passes {} at size {}.",
            duration(*time),
            number(*size as u64)
        ),
        Growth::Unknown => return None,
    })
}

/// No more exact than an estimate is.
fn long_time(seconds: f64) -> String {
    let units = [(365.0 * 86_400.0, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) => count((seconds / length).round() as usize, unit),
        None => format!("{:?}", Duration::from_secs(seconds.ceil() as u64)),
    }
}

pub fn evidence(fix: &Fix) -> String {
    format!(
        "With this edit it passes every case and {} up to size {}. That is evidence, not proof.",
        count(fix.evidence.inputs, "new input"),
        number(fix.evidence.largest as u64)
    )
}

/// The line before and after, with carets under what is new.
fn edit(fix: &Fix, columns: usize) -> Vec<String> {
    let label = escape(format!("{}:{}", fix.file, fix.edit.line));
    let from: Vec<char> = escape(fix.edit.from.trim()).chars().collect();
    let to: Vec<char> = escape(fix.edit.to.trim()).chars().collect();
    let same_start = from.iter().zip(&to).take_while(|(old, new)| old == new).count();
    let ends = from[same_start..].iter().rev().zip(to[same_start..].iter().rev());
    let changed = to.len() - same_start - ends.take_while(|(old, new)| old == new).count();

    let room = columns.saturating_sub(label.width() + 4).max(20);
    // A long line loses its start, if that would push the change out of sight.
    let skipped =
        if same_start + changed >= room { same_start.saturating_sub(room / 2) } else { 0 };
    let shown = |line: &[char]| {
        let dots = if skipped > 0 { "…" } else { "" };
        truncate(&format!("{dots}{}", String::from_iter(&line[skipped..])), room)
    };
    let margin = " ".repeat(label.width());
    let before = String::from_iter(&to[skipped..same_start]).width() + usize::from(skipped > 0);
    let carets = "^".repeat(changed.clamp(1, room.saturating_sub(before).max(1)));
    vec![
        format!("{}  {}", label.bold(), format!("- {}", shown(&from)).red()),
        format!("{margin}  {}", format!("+ {}", shown(&to)).green()),
        format!("{margin}    {}{carets}", " ".repeat(before)),
    ]
}

/// The caveat of a generated input. Nothing if every constraint is enforced.
pub fn unchecked(constraints: &[String], columns: usize) -> Vec<String> {
    bullets(
        "This input may be invalid, since these are unread or only assumed:",
        constraints,
        columns,
    )
}

pub fn source_of_answer(answered_by: &AnsweredBy) -> String {
    let whose = match answered_by {
        AnsweredBy::Reference(name) => &format!("the reference, {name}"),
        AnsweredBy::Solution(name) => name,
        AnsweredBy::Majority => "most solutions",
        AnsweredBy::OnlyOneThatAnswered => "the only other solution that gave one",
    };
    format!("The expected answer is that of {whose}.")
}

/// The best single sentence on why it fails.
pub fn in_a_sentence(symptom: Symptom, result: &RunResult, diagnosis: &Diagnosis) -> String {
    let slowness = diagnosis.slowness.as_ref().and_then(|it| growth(&it.growth));
    if symptom == Symptom::Disputed {
        "The solutions' answers differ.".to_owned()
    } else if let Some(crash) = &result.crash {
        crash.to_string()
    } else if symptom == Symptom::Unstable {
        "It gives different answers to this input from run to run.".to_owned()
    } else if let Some(words) = slowness {
        words
    } else if let Some(Fix { edit, .. }) = diagnosis.fix() {
        format!("Line {} is likely meant to be `{}`.", edit.line, edit.to.trim())
    } else if let Some(message) = result.message() {
        message.trim_end().to_owned()
    } else {
        "Its answer differs from the expected one.".to_owned()
    }
}

pub fn fix_as_json(diagnosis: &Diagnosis) -> Value {
    match diagnosis.fix() {
        Some(Fix { edit, evidence, .. }) => {
            json!({ "line": edit.line, "from": edit.from, "to": edit.to, "inputs": evidence.inputs })
        }
        None => Value::Null,
    }
}
