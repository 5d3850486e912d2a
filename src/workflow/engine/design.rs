//! Checks the results of the calls on an object one by one, and names the call that went wrong.

use serde_json::value::RawValue;

use super::run_result::RunResult;
use crate::check::{Case, Ruling, compare};
use crate::language::Class;
use crate::language::wire::Calls;
use crate::problem::Comparison;
use crate::runner::RunError;
use crate::verdict::Verdict;

/// The result with its verdict, or `None` unless both sides have one result for each call.
///
/// The comparison holds for each result: the order of the calls always matters.
pub fn rule(
    class: &Class,
    comparison: &Comparison,
    case: &Case,
    result: &RunResult,
) -> Result<Option<RunResult>, RunError> {
    let expected = case.expected.to_vec()?;
    let got = result.output.to_vec()?;
    let (Some(expected), Some(got)) = (items(&expected), items(&got)) else { return Ok(None) };
    if expected.len() != got.len() {
        return Ok(None);
    }
    for (index, (expected, got)) in expected.iter().zip(got).enumerate() {
        if expected.get() == got.get() {
            continue;
        }
        if let Some(mismatch) =
            compare::json(comparison, &expected.get().into(), &got.get().into())?
        {
            let mut wrong = result.clone().ruled(Ruling::Differs(mismatch));
            wrong.wrong_call = Some(index);
            return Ok(Some(blame_call(class, case, index, wrong)?));
        }
    }
    Ok(Some(result.clone()))
}

fn items(json: &[u8]) -> Option<Vec<&RawValue>> {
    serde_json::from_slice(json).ok()
}

fn blame_call(
    class: &Class,
    case: &Case,
    index: usize,
    wrong: RunResult,
) -> Result<RunResult, RunError> {
    let arguments = case.input.arguments().map_err(|fault| RunError::Broken(fault.to_string()))?;
    let arguments = arguments.to_vec()?;
    let Ok(calls) = Calls::parse(&arguments) else { return Ok(wrong) };
    let Some(call) = calls.describe(index) else { return Ok(wrong) };
    let method = calls.name(index).and_then(|name| class.method(name));
    if method.is_some_and(|method| class.random.contains(&method.name)) {
        let reason = format!(
            "The result of {call}, differs, but that method draws random numbers: only a checker \
             can judge it; set `checker` in judge.toml."
        );
        return Ok(RunResult { verdict: Verdict::JudgeError, reason: Some(reason), ..wrong });
    }
    Ok(RunResult { reason: Some(format!("The first wrong result is that of {call}.")), ..wrong })
}
