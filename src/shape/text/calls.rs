//! A call sequence as two values: the names that are called, and the arguments of each call.

use serde_json::Value;

use super::json;
use crate::shape::InputError;
use crate::shape::kind::{Record, items};
use crate::shape::scope::Scope;
use crate::shape::validate::check_fields;

const REMEDY: &str = "write the names on one line and their arguments on the next, \
                      as in [\"Stack\",\"push\"] and [[],[1]]";

pub fn to_arguments(class: &str, input: &[Value]) -> Vec<Value> {
    let Some((calls, constructor)) = input.split_last() else { return Vec::new() };
    let mut names = vec![Value::from(class)];
    let mut arguments = vec![Value::from(constructor)];
    for call in items(calls) {
        names.push(call[0].clone());
        arguments.push(call[1].clone());
    }
    vec![names.into(), arguments.into()]
}

pub fn parse(class: &str, record: &Record, text: &str) -> Result<Vec<Value>, InputError> {
    let read = json::read(&["names", "arguments"], REMEDY, text)?;
    from_arguments(class, record, read.values).map_err(|error| {
        let line = error.line.map(|line| json::line_of_next_word(text, read.starts[line - 1]));
        InputError { line, ..error }
    })
}

/// Also validates. An error is on line 1 for the names, and on line 2 for the arguments.
pub fn from_arguments(
    class: &str,
    record: &Record,
    values: Vec<Value>,
) -> Result<Vec<Value>, InputError> {
    let Ok([Value::Array(names), Value::Array(arguments)]) = <[Value; 2]>::try_from(values) else {
        return Err(InputError::on_line(1, format!("a call sequence is two lists; {REMEDY}")));
    };
    if names.first().is_none_or(|first| first != class) {
        let message = format!(
            "the first name should be \"{class}\"; correct the input, or `class` in judge.toml"
        );
        return Err(InputError::on_line(1, message));
    }
    if names.len() != arguments.len() {
        let message = format!(
            "the number of names is {}, but that of argument lists is {}; give one for each name",
            names.len(),
            arguments.len()
        );
        return Err(InputError::on_line(2, message));
    }
    let wanted = record.fields.len() - 1;
    let mut input = match &arguments[0] {
        Value::Array(constructor) if constructor.len() == wanted => constructor.clone(),
        _ => {
            let message = format!(
                "the arguments of {class} should be a list of length {wanted}; correct the input, \
                 or `constructor` in judge.toml"
            );
            return Err(InputError::on_line(2, message));
        }
    };
    let calls = names.into_iter().zip(arguments).skip(1);
    input.push(calls.map(|(name, arguments)| Value::from(vec![name, arguments])).collect());
    if let Err((index, violation)) = check_fields(record, &input, &Scope::empty()) {
        let line = if violation.is_in_names { 1 } else { 2 };
        return Err(violation.into_error(&record.fields[index].name, Some(line)));
    }
    Ok(input)
}
