//! One JSON value for each input, each on a line.

use serde_json::{Deserializer, Value};

use crate::shape::InputError;
use crate::shape::kind::Record;
use crate::shape::scope::Scope;
use crate::shape::validate::check_fields;

pub fn render(input: &[Value]) -> String {
    input.iter().map(|value| value.to_string() + "\n").collect()
}

pub fn parse(record: &Record, text: &str) -> Result<Vec<Value>, InputError> {
    let names: Vec<&str> = record.fields.iter().map(|field| field.name.as_str()).collect();
    let remedy = format!(
        "write one JSON value a line, for {}, or describe the text with `lines`",
        names.join(", ")
    );
    let Read { values, starts } = read(&names, &remedy, text)?;
    if let Err((index, violation)) = check_fields(record, &values, &Scope::empty()) {
        let line = line_of_next_word(text, starts[index]);
        return Err(violation.into_error(names[index], Some(line)));
    }
    Ok(values)
}

pub struct Read {
    pub values: Vec<Value>,
    /// For each value, the offset at which the one before it ends.
    pub starts: Vec<usize>,
}

/// One value for each name. A value may also spread over several lines.
pub fn read(names: &[&str], remedy: &str, text: &str) -> Result<Read, InputError> {
    let mut stream = Deserializer::from_str(text).into_iter::<Value>();
    let mut read = Read { values: Vec::new(), starts: Vec::new() };
    for name in names {
        read.starts.push(stream.byte_offset());
        match stream.next() {
            Some(Ok(value)) => read.values.push(value),
            Some(Err(error)) => {
                let message = format!("`{name}` is not valid JSON ({error}); {remedy}");
                return Err(InputError::on_line(error.line(), message));
            }
            None => return Err(InputError::new(format!("`{name}` is missing; {remedy}"))),
        }
    }
    let end = stream.byte_offset();
    if !text[end..].trim().is_empty() {
        let message = format!("there is more text after the last input; {remedy}");
        return Err(InputError::on_line(line_of_next_word(text, end), message));
    }
    Ok(read)
}

/// The line, from 1, of the first character from `offset` on that is not whitespace.
pub fn line_of_next_word(text: &str, offset: usize) -> usize {
    let start = text.len() - text[offset..].trim_start().len();
    text[..start].matches('\n').count() + 1
}
