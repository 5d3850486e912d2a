//! Whether the answer of a run that ended well is right.

use super::candidate::Candidate;
use super::design;
use super::event::Event;
use super::run_result::RunResult;
use super::session::Session;
use crate::blob::Blob;
use crate::check::{Case, Ruling, compare, notation};
use crate::language::Signature;
use crate::problem::Comparison;
use crate::runner::{Pool, RunError};
use crate::verdict::Verdict;

const MAY_BE_RIGHT: &str = "This problem has several right answers and no checker, so an output \
    that differs from the expected one may be right too; set `checker` in judge.toml to be sure.";

impl Session {
    /// Gives its verdict to a result of [`Self::answer`] that ended well.
    pub fn check_answer(
        &self,
        candidate: &Candidate,
        case: &Case,
        result: RunResult,
    ) -> Result<RunResult, RunError> {
        let json =
            (candidate.is_function() && !self.answers_in_text()).then(|| result.output.clone());
        self.check(candidate, case, result, json.as_ref())
    }

    /// Gives its verdict to a run that ended well. `json` is a function's result.
    pub fn check(
        &self,
        candidate: &Candidate,
        case: &Case,
        result: RunResult,
        json: Option<&Blob>,
    ) -> Result<RunResult, RunError> {
        if let Some(Signature::Class(class)) = candidate.signature.as_deref()
            && self.checker.is_none()
            && let Some(ruled) =
                design::rule(class, &self.problem.config.comparison, case, &result)?
        {
            if ruled.verdict == Verdict::WrongAnswer {
                self.note_if_several_answers();
            }
            return Ok(ruled);
        }
        if self.meant_string(candidate, case, json.unwrap_or(&result.output))? {
            return Ok(result);
        }
        let ruling = self.rule(case, &result.output, json)?;
        if !ruling.passes() {
            self.note_if_several_answers();
        }
        Ok(result.ruled(ruling))
    }

    /// Checks an answer, by the problem's checker or else its comparison. `result` is the JSON
    /// that the answer came from, if a function gave it.
    fn rule(&self, case: &Case, answer: &Blob, result: Option<&Blob>) -> Result<Ruling, RunError> {
        if let Some(checker) = &self.checker {
            return checker.check(case, answer);
        }
        let comparison = &match case.flags.as_deref().unwrap_or(&self.usual_flags) {
            [] => self.problem.config.comparison.clone(),
            flags => Comparison::from_kattis_flags(flags)
                .map_err(|error| RunError::Broken(error.to_string()))?,
        };
        let mismatch = match result {
            None => compare::text(comparison, &case.expected, answer)?,
            Some(_) if let Some((expected, got)) = notation::as_json(&case.expected, answer)? => {
                compare::json(comparison, &expected, &got)?
            }
            Some(result) => match compare::json(comparison, &case.expected, result)? {
                Some(_) if self.answers_in_text() => {
                    compare::text(comparison, &case.expected, answer)?
                }
                as_json => as_json,
            },
        };
        Ok(mismatch.map_or(Ruling::Right, Ruling::Differs))
    }

    fn note_if_several_answers(&self) {
        if self.problem.config.needs_checker() {
            self.emit(Event::Note(MAY_BE_RIGHT.to_owned()));
        }
    }

    pub fn answers_in_text(&self) -> bool {
        self.problem.shape.as_ref().is_some_and(|shape| shape.has_lines())
    }

    pub(super) fn as_answer(&self, pool: &Pool, output: &Blob) -> std::io::Result<Blob> {
        if pool.launch.is_function && self.answers_in_text() {
            compare::as_text(output)
        } else {
            Ok(output.clone())
        }
    }
}
