//! What a search makes of a reference that fails.
//!
//! One that is only too slow, or too deep, is asked about shorter inputs. One that crashes serves
//! on the inputs where it does not.

use anyhow::{Result, bail};

use super::context::Context;
use super::finding::Finding;
use super::input_results::InputResults;
use super::length_limit::{LONG_INPUT, LengthLimit};
use super::request::Goal;
use crate::verdict::Verdict;
use crate::workflow::engine::oracle::ReferenceFault;

#[derive(Default)]
pub struct ReferenceTally {
    pub limit: LengthLimit,
    /// How many short inputs it was too slow for.
    pub unanswered: usize,
    /// How many inputs it crashed on, and the smallest of them.
    pub crashes: usize,
    pub failure: Option<Finding>,
}

impl ReferenceTally {
    /// `is_first` for the search's own first input, which is the smallest.
    pub fn add(&mut self, context: &Context, results: &InputResults, is_first: bool) -> Result<()> {
        let (Some(reference), Some(result)) = (context.oracle.reference(), &results.reference)
        else {
            return Ok(());
        };
        let verdict = result.verdict;
        if matches!(verdict, Verdict::JudgeError | Verdict::CompileError) {
            let reason = result.reason.clone().unwrap_or_default();
            bail!(ReferenceFault::NotRun { name: reference.solution.name.clone(), reason });
        }
        let length = context.inputs.bulk(&results.case.input);
        let fails_short_input = verdict != Verdict::Accepted && length < LONG_INPUT;
        let is_excused = verdict == Verdict::TimeLimit
            || reference.solution.expectation.allows(verdict)
            || (result.ran_out_of_stack() && !fails_short_input);
        if !is_excused || (fails_short_input && is_first) {
            self.add_crash(
                context,
                Finding::new(results.case.clone(), result.clone(), results.origin)?,
            )?;
        } else if fails_short_input {
            self.unanswered += 1;
        }
        // A value may have made it slow, and not the length. But each try costs the whole time limit.
        let cannot_wait = context.request.goal != Goal::Every
            || (context.request.is_timed() && self.unanswered > 1);
        if is_excused && (!fails_short_input || cannot_wait) {
            self.limit.update(context, reference, result, length);
        }
        Ok(())
    }

    fn add_crash(&mut self, context: &Context, failure: Finding) -> Result<()> {
        let verdict = failure.result.verdict;
        self.crashes += 1;
        if self.failure.as_ref().is_none_or(|it| failure.input_length() < it.input_length()) {
            self.failure = Some(failure);
        }
        if verdict == Verdict::TimeLimit && context.request.goal == Goal::Every {
            let name = context.oracle.reference_name().unwrap_or_default();
            bail!(ReferenceFault::NoAnswer { name, verdict });
        }
        Ok(())
    }
}
