//! Whether the answer that a finding was held to can be trusted.

use anyhow::Result;

use super::context::Context;
use super::finding::{Finding, Repeat};
use super::input_results::{InputResults, Setup};
use super::request::Goal;
use super::tally::Tally;
use crate::blob::Blob;
use crate::problem::Solution;
use crate::runner::stop;
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::oracle::{CheckedBy, ReferenceFault};
use crate::workflow::engine::{Mode, Stopped};

/// A solution that the reference has shown to be wrong loses its vote, and the votes that it may
/// have decided are held again.
pub fn recount_votes(context: &mut Context, tally: &mut Tally) -> Result<()> {
    let before = context.has_vote.clone();
    for (has_vote, own) in context.has_vote.iter_mut().zip(&tally.solutions) {
        *has_vote &= !own.smallest.values().any(Finding::is_wrong_by_reference);
    }
    if context.has_vote == before {
        return Ok(());
    }
    for (position, own) in tally.solutions.iter_mut().enumerate() {
        let outvoted = own.smallest.extract_if(.., |_, it| it.needs_vote() && it.rivals.is_empty());
        for (symptom, finding) in Vec::from_iter(outvoted) {
            let times = own.symptoms.remove(&symptom).unwrap_or(0);
            if let Some(failure) = failure_by_new_vote(context, position, finding)? {
                *own.symptoms.entry(failure.symptom).or_default() += times;
                own.smallest.entry(failure.symptom).or_insert(failure);
            }
        }
    }
    Ok(())
}

/// None if the solution now passes, or the user has stopped the command.
fn failure_by_new_vote(
    context: &Context,
    position: usize,
    finding: Finding,
) -> Result<Option<Finding>> {
    let mut runs = context.has_vote.clone();
    runs[position] = true;
    let setup = Setup::once(runs, false);
    let run = match InputResults::run(context, finding.case.input, finding.origin, &setup) {
        Ok(results) => results.finding(context, position)?,
        Err(_) if stop::check().is_err() => None,
        Err(error) => return Err(error),
    };
    Ok(run.filter(|run| run.symptom != Symptom::Verdict(Verdict::Accepted)))
}

/// An answer is worthless if its own solution does not repeat it, or reaches it by undefined behaviour.
pub fn drop_untrusted_finding(
    context: &Context,
    findings: &mut Vec<Finding>,
) -> Result<Option<Solution>> {
    let (Goal::First(_), [finding]) = (context.request.goal, &findings[..]) else {
        return Ok(None);
    };
    let mut untrusted = reference_fault(context, finding).and(context.oracle.reference());
    if finding.needs_vote()
        && finding.checked_by != CheckedBy::Stored
        && finding.repeat != Repeat::Unknown
    {
        for other in &context.candidates[1..] {
            let result = context.session.judge(other, &finding.case, Mode::Usual)?;
            if context.session.with_checks(other, &finding.case, result)?.is_from_checked_build() {
                untrusted = Some(other);
            }
        }
    }
    if untrusted.is_some() {
        findings.clear();
    }
    Ok(untrusted.map(|candidate| candidate.solution.clone()))
}

/// A crash or a timeout stands whatever the answer is, but a wrong answer must not be saved with it.
pub fn drop_untrusted_answer(context: &Context, position: usize, finding: &mut Finding) {
    let is_from_solution = finding.has_answer && finding.checked_by >= CheckedBy::Reference;
    if !is_from_solution
        || !finding.is_worth_keeping()
        || finding.result.verdict == Verdict::WrongAnswer
        // After Ctrl-C the answer stands unaudited.
        || is_answer_sound(context, position, finding).unwrap_or(true)
    {
        return;
    }
    finding.has_answer = false;
    finding.case.expected = Blob::default();
    finding.checked_by = CheckedBy::Nothing;
    let words = "fails an input that has no expected answer, since what gave one has undefined \
                 behaviour there or does not repeat it";
    context.session.note(&context.candidates[position].solution, words);
}

/// Whether the reference, or else one of the other voters, gives it again with no check stopping it.
fn is_answer_sound(context: &Context, position: usize, finding: &Finding) -> Result<bool, Stopped> {
    let Finding { case, checked_by, .. } = finding;
    if *checked_by == CheckedBy::Reference {
        return Ok(context.oracle.audit_answer(case)?.is_none());
    }
    for (other, voter) in context.candidates.iter().enumerate() {
        if other != position && context.has_vote[other] {
            let result = context.session.judge(voter, case, Mode::Usual)?;
            if context.session.with_checks(voter, case, result)?.verdict == Verdict::Accepted {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

pub fn reference_fault(context: &Context, finding: &Finding) -> Option<ReferenceFault> {
    if !finding.is_wrong_by_reference() || finding.repeat == Repeat::Unknown {
        return None;
    }
    // After Ctrl-C the finding stands unaudited.
    context.oracle.audit_answer(&finding.case).unwrap_or(None)
}
