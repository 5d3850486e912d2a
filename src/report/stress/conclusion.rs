//! The end of the report of `judge stress`: the result, what a pass is worth, and what to do next.

use colored::Colorize;

use crate::report::layout::{command, sentence};
use crate::report::text::{count, number};
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::stress::{Ending, Stress};

pub fn render(stress: &Stress, columns: usize) -> Vec<String> {
    let total = stress.solutions.len();
    let unexpected = stress.solutions.iter().filter(|tested| !tested.as_expected()).count();
    let summary = if stress.ending == Ending::Stopped {
        "Stopped.".bold()
    } else if unexpected > 0 && total == 1 {
        "Failed.".red().bold()
    } else if unexpected > 0 {
        format!("{unexpected} of {total} solutions did not do what is expected.").red().bold()
    } else if stress.dispute.is_some() {
        "Disputed.".red().bold()
    } else if !stress.errors.is_empty() {
        "Not everything could be tested.".red().bold()
    } else if stress.solutions.iter().all(|tested| tested.findings.is_empty()) {
        "No failure found.".green().bold()
    } else {
        "No unexpected failure.".green().bold()
    };
    let mut lines = vec![summary.to_string()];
    if stress.runs > 0 && stress.as_expected() {
        lines.extend(sentence(&coverage(stress), columns));
    }
    lines.extend(next_step(stress, columns));
    lines
}

/// What was tried, for a search that found nothing.
pub fn coverage(stress: &Stress) -> String {
    let inputs = count(stress.runs, "input");
    let covered = &stress.covered;
    let size = number(covered.largest as u64);
    if stress.ending != Ending::AllTried || covered.left_out > 0 {
        // Inputs that are derived from a package's have no size.
        let reach =
            if covered.largest > 0 { format!(", up to size {size}") } else { String::new() };
        return format!("Tried {inputs}{reach}: {}.", covered.families.join(", "));
    }
    let scope = if covered.is_narrowed { format!(" up to size {size}") } else { String::new() };
    let worth = match stress.checked_by {
        CheckedBy::Nothing => ", but no answer was checked",
        _ if !stress.is_proof() => ", but not all could be checked",
        CheckedBy::Vote => ", so this is a proof that the solutions agree",
        CheckedBy::Reference => ", so this is a proof, if the reference is right",
        CheckedBy::Stored | CheckedBy::Interactor => ", so this is a proof",
    };
    format!("Every input{scope} was tried, {} in all{worth}.", number(stress.runs as u64))
}

fn next_step(stress: &Stress, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if stress.dispute.is_some() {
        let advice = "Work that input out by hand, or add a third solution, such as a brute force.";
        lines.extend(sentence(advice, columns));
    }
    for tested in &stress.solutions {
        for finding in &tested.findings {
            if let Some(saved) = &finding.saved {
                let explain = command(&["judge", "explain", &tested.argument, &saved.case]);
                return vec![format!("See why: {explain}")];
            }
        }
    }
    let findings =
        stress.solutions.iter().flat_map(|tested| &tested.findings).chain(&stress.dispute);
    let new = findings.filter(|it| it.is_worth_keeping() && it.checked_by != CheckedBy::Stored);
    let have_answers: Vec<bool> = new.map(|finding| finding.has_answer).collect();
    if stress.is_kept && have_answers.contains(&true) {
        lines.push("To keep these inputs as cases: judge stress --save-last".to_owned());
    } else if stress.is_kept && !have_answers.is_empty() {
        lines.push("To keep it as a case: judge add NAME --last --expect ANSWER".to_owned());
    }
    lines
}
