//! The notes of `judge stress`: what the search did not cover.

use crate::report::layout::command;
use crate::report::text::{count, number};
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::stress::{Dropped, Stress};

pub fn dropped(stress: &Stress) -> Option<String> {
    let Dropped { count: dropped, first } = stress.dropped.as_ref()?;
    Some(format!("Dropped {}; on the first, {first}", count(*dropped, "invalid input")))
}

/// For a vote in which some solutions gave no answer, since they crashed or were too slow.
fn unopposed(stress: &Stress) -> Option<String> {
    let has_pass = stress
        .solutions
        .iter()
        .any(|tested| tested.findings.is_empty() && !stress.is_unchecked(tested));
    let unchecked = stress.covered.unchecked;
    let is_by_vote = stress.checked_by == CheckedBy::Vote && stress.dispute.is_none();
    if !has_pass || !is_by_vote || unchecked == 0 {
        return None;
    }
    let inputs = count(unchecked, "input");
    Some(format!("On {inputs}, too few solutions agreed on an answer for it to be checked."))
}

pub fn notes(stress: &Stress) -> Vec<String> {
    let mut notes = Vec::from_iter(dropped(stress));
    if stress.unanswered > 0 {
        notes.push(format!(
            "The reference could not finish {}; if it is only slow and does not loop, \
             use --max-size or tighter bounds.",
            count(stress.unanswered, "short input")
        ));
    }
    if stress.reference_length_limit.is_some() && stress.covered.unchecked > stress.unanswered {
        notes.push(format!(
            "The reference cannot keep up with long inputs, so answers were checked only up to \
             size {}.",
            number(stress.covered.largest_checked as u64)
        ));
    }
    notes.extend(unopposed(stress));
    if stress.reference_crashes > 0 && !stress.as_expected() {
        let inputs = count(stress.reference_crashes, "input");
        notes.push(format!("The reference fails on {inputs}, on which no one was judged."));
    }
    for tested in stress.solutions.iter().filter(|tested| stress.is_unchecked(tested)) {
        notes.push(format!(
            "Nothing checked the answers of {}; to check them, name a second solution, such as a \
             brute force: `{}`.",
            tested.solution.name,
            command(&["judge", "stress", &tested.argument, "OTHER"])
        ));
    }
    for tested in &stress.solutions {
        if !tested.findings.is_empty() || tested.tried == 0 {
            continue;
        }
        let name = &tested.solution.name;
        if tested.tried < stress.runs {
            let skipped = count(stress.runs - tested.tried, "long input");
            notes.push(format!("{name} was not run on {skipped}."));
        }
        if tested.solution.expectation.must_fail() {
            notes.push(format!(
                "The folder of {name} says that it is wrong, but no input shows it."
            ));
        }
    }
    notes
}
