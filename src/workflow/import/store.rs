//! Turning examples into a problem's cases.

use std::io;
use std::path::Path;

use serde_json::Value;

use super::fit::positions;
use crate::blob::Blob;
use crate::check::compare;
use crate::problem::{Comparison, Fault, Input, Problem};
use crate::runner::stop;
use crate::shape::{InputError, Shape};
use crate::statement::{Body, Case, Example, Given, Reading, Unreadable, quote_numbers};

#[derive(Default)]
pub struct Import {
    pub cases: Vec<Imported>,
    /// One for each example that did not become a case.
    pub errors: Vec<String>,
}

pub struct Imported {
    pub name: String,
    /// False if the problem had it already.
    pub is_new: bool,
    pub input: Blob,
    pub answer: Blob,
}

/// An input and its answer, if it came with one, as the problem's files hold them.
pub struct Single {
    pub input: Input,
    pub answer: Option<Blob>,
}

/// Why an example that was read did not become a case.
#[derive(Debug, thiserror::Error)]
pub(super) enum StoreError {
    /// The fault's place is within the example. The report gives the example's own place instead.
    #[error("{}", .0.message)]
    BadText(Fault),
    #[error(transparent)]
    BadJson(#[from] serde_json::Error),
    #[error(transparent)]
    BadValues(#[from] InputError),
    #[error(
        "`{misplaced}` is out of place; name the arguments {wanted}, or give them in that order"
    )]
    Misplaced { misplaced: String, wanted: String },
    #[error("case {0} has this input with another answer; check which is right")]
    OtherAnswer(String),
    #[error(transparent)]
    File(#[from] Fault),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Stores each example that was read, until Ctrl-C. Errors name `origin`.
pub(super) fn store_all(problem: &Problem, readings: Vec<Reading>, origin: &Path) -> Import {
    let mut import = Import::default();
    for reading in readings {
        if stop::check().is_err() {
            break;
        }
        match store_reading(problem, reading, origin) {
            Ok(case) => import.cases.push(case),
            Err(fault) => import.errors.push(fault.to_string()),
        }
    }
    import
}

fn store_reading(problem: &Problem, reading: Reading, origin: &Path) -> Result<Imported, Fault> {
    match reading {
        Ok(Example { line, body }) => {
            store(problem, body).map_err(|error| Fault::new(origin, error.to_string()).at(line))
        }
        Err(Unreadable { line, cause }) => Err(Fault::new(origin, cause.to_string()).at(line)),
    }
}

fn store(problem: &Problem, body: Body) -> Result<Imported, StoreError> {
    let Single { input, answer } = convert(problem, body.into())?;
    let answer = answer.unwrap_or_default();
    let (cases, faults) = problem.cases();
    if let Some(name) = problem.find_case(&input) {
        let case = cases.iter().find(|case| case.name == name);
        // With a checker, two answers may both be right.
        if let Some(path) = case.and_then(|case| case.answer.as_ref())
            && problem.config.checker.is_none()
            && differ(&problem.config.comparison, &problem.read_answer(path)?, &answer)?
        {
            return Err(StoreError::OtherAnswer(name));
        }
        return Ok(Imported { name, is_new: false, input: input.text, answer });
    }
    let name = free_name(problem, cases.len() + faults.len());
    let files = problem.write_case(&name, &input.text.to_vec()?, &answer.to_vec()?, false)?;
    Ok(Imported { name: files.name, is_new: true, input: input.text, answer })
}

/// The first `sample/N` that is free, when at most `taken` names are in use.
fn free_name(problem: &Problem, taken: usize) -> String {
    for number in 1..=taken + 1 {
        let name = format!("sample/{number}");
        if problem.plan_case(&name, false).is_ok() {
            return name;
        }
    }
    // Something other than the name is wrong, and writing the case will report it.
    "sample/1".to_owned()
}

pub(super) fn convert(problem: &Problem, case: Case) -> Result<Single, StoreError> {
    let (names, arguments) = match case.given {
        Given::Arguments { names, values } => (names, values),
        Given::Text(text) => {
            let input = input_from_text(problem, &text)?;
            return Ok(Single { input, answer: case.answer.map(Blob::from) });
        }
    };
    let mut answer = case.answer.map(|result| Blob::from(result + "\n"));
    let Some(shape) = &problem.shape else {
        return Ok(Single { input: input_from_text(problem, &arguments.join("\n"))?, answer });
    };
    if shape.has_lines() {
        answer = answer.as_ref().map(compare::as_text).transpose()?;
    }
    Ok(Single {
        input: problem.input_from_values(&values_or_strings(shape, &names, arguments)?),
        answer,
    })
}

/// A table may leave the quotes off digits that `[[input]]` describes as a string.
fn values_or_strings(
    shape: &Shape,
    names: &[String],
    arguments: Vec<String>,
) -> Result<Vec<Value>, StoreError> {
    let as_written = values(shape, names, &arguments);
    if as_written.is_ok() || arguments.len() != shape.argument_count() {
        return as_written;
    }
    let all_quoted: Vec<String> = arguments.iter().map(|json| quote_numbers(json)).collect();
    for (index, quoted) in all_quoted.iter().enumerate() {
        let mut one_quoted = arguments.clone();
        one_quoted[index] = quoted.clone();
        if let Ok(values) = values(shape, names, &one_quoted) {
            return Ok(values);
        }
    }
    values(shape, names, &all_quoted).or(as_written)
}

fn input_from_text(problem: &Problem, text: &str) -> Result<Input, StoreError> {
    problem.input_from_bytes(text.as_bytes(), Path::new("")).map_err(StoreError::BadText)
}

/// Arguments go by name if they have the names in `[[input]]`, and else by position.
fn values(shape: &Shape, names: &[String], arguments: &[String]) -> Result<Vec<Value>, StoreError> {
    let wanted = shape.names();
    let ordered = if let Some(positions) = positions(&wanted, names) {
        positions.into_iter().map(|index| &arguments[index]).collect()
    } else if let Some(name) = misplaced(&wanted, names) {
        return Err(StoreError::Misplaced { misplaced: name.clone(), wanted: wanted.join(", ") });
    } else {
        Vec::from_iter(arguments)
    };
    let mut values = Vec::new();
    for json in ordered {
        values.push(serde_json::from_str(json)?);
    }
    Ok(shape.read_arguments(values)?)
}

/// A given name that is wanted at another position. Too few or too many are another fault.
fn misplaced<'a>(wanted: &[&str], given: &'a [String]) -> Option<&'a String> {
    if given.len() != wanted.len() {
        return None;
    }
    let mut pairs = given.iter().zip(wanted);
    pairs.find(|(name, own)| name != *own && wanted.contains(&name.as_str())).map(|(name, _)| name)
}

fn differ(rule: &Comparison, stored: &Blob, pasted: &Blob) -> io::Result<bool> {
    Ok(compare::text(rule, stored, pasted)?.is_some()
        && compare::json(rule, stored, pasted)?.is_some())
}
