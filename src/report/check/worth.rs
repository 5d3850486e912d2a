//! What a check has and has not established.

use colored::Colorize;

use crate::report::layout::{command, sentence};
use crate::report::stress;
use crate::report::text::{count, number};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::check::Check;
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::stress::Ending;

pub const PASTE_THE_PAGE: &str = "copy the problem's whole page, with its constraints, and paste it into `judge import`. If that \
     cannot describe the input, write [[input]] in judge.toml.";

/// Who answered the new inputs.
fn answerers(check: &Check) -> String {
    let reference = check.stress.as_ref().and_then(|stress| stress.reference.clone());
    match (reference, &check.others[..]) {
        _ if check.checked_by() == CheckedBy::Interactor => "the interactor".to_owned(),
        (Some(reference), []) => reference,
        (Some(reference), _) => format!("{reference} or, where that gave none, the others"),
        (None, [only]) => only.solution.name.clone(),
        (None, _) => "most solutions".to_owned(),
    }
}

pub fn pass(check: &Check, columns: usize) -> Vec<String> {
    let summary = match &check.stress {
        Some(stress) if stress.ending == Ending::Stopped => "Stopped.".bold(),
        _ if !check.errors.is_empty() => "Not everything could be checked.".red().bold(),
        Some(_) => "No failure found.".green().bold(),
        None => "Passed every case.".green().bold(),
    };
    let words = format!("{}{}", worth(check), advice(check).unwrap_or_default());
    [vec![summary.to_string()], sentence(&words, columns)].concat()
}

/// How to get the answers checked.
fn advice(check: &Check) -> Option<String> {
    if check.stress.is_none() || check.checked_by() != CheckedBy::Nothing {
        return None;
    }
    let example = command(&["judge", "check", &check.argument, "OTHER"]);
    Some(format!(
        " To check them, name a second solution, such as a brute force: `{example}`. With \
         --format markdown, this prints a request for one."
    ))
}

/// What a pass has and has not established.
pub fn worth(check: &Check) -> String {
    let Some(stress) = &check.stress else {
        return format!(
            "Nothing describes the input, so nothing else was tried. To search for a failure, {PASTE_THE_PAGE}"
        );
    };
    let covered = stress::conclusion::coverage(stress);
    if check.checked_by() == CheckedBy::Nothing {
        return format!(
            "{covered} It did not crash or exceed a limit, but nothing checked its answers to new inputs."
        );
    }
    let mut words = format!("{covered} Its answers agree with {}", answerers(check));
    if stress.covered.unchecked > 0 {
        words += &format!(
            " on {}, up to size {}; the rest were not checked",
            number((stress.runs - stress.covered.unchecked) as u64),
            number(stress.covered.largest_checked as u64)
        );
    }
    words + if stress.is_proof() { "." } else { ". Other inputs may still fail." }
}

pub fn notes(check: &Check) -> Vec<String> {
    let Some(stress) = &check.stress else { return Vec::new() };
    let mut notes = Vec::from_iter(stress::notes::dropped(stress));
    if check.checked_by() == CheckedBy::Nothing && check.failure.is_none() {
        notes.push(format!(
            "Nothing checked the answers of {} to new inputs.",
            check.candidate.solution.name
        ));
    }
    if let Some(name) = &stress.reference
        && stress.reference_crashes > 0
    {
        notes.push(format!(
            "The reference {name} fails on {}, where the check went on without it.",
            count(stress.reference_crashes, "input")
        ));
    }
    for other in &stress.solutions[1..] {
        let too_slow = other.symptoms.get(&Symptom::Verdict(Verdict::TimeLimit)).unwrap_or(&0);
        if other.failed() > *too_slow {
            let inputs = count(other.failed() - too_slow, "input");
            notes.push(format!(
                "{} fails on {inputs}, where the check went on without it.",
                other.solution.name
            ));
        } else if *too_slow > 0 && other.tried == *too_slow {
            notes.push(format!("{} finished no new input in time.", other.solution.name));
        }
    }
    notes
}
