//! Writing the `lines` layout.

use std::fmt::{Display, Write};

use serde_json::Value;

use super::item_kind;
use crate::shape::kind::{Field, Kind, Record, items};

pub fn render(record: &Record, input: &[Value]) -> String {
    let mut text = String::new();
    write_record(&mut text, record, input);
    text
}

fn write_record(text: &mut String, record: &Record, values: &[Value]) {
    let mut values = values.iter();
    for row in record.fields_by_line() {
        let mut words = Words { text, count: 0 };
        for (field, value) in row.iter().zip(&mut values) {
            if field.is_block() {
                write_block(words.text, &field.kind, value);
            } else {
                words.write(&field.kind, value);
            }
        }
        if !row.iter().any(Field::is_block) {
            text.push('\n');
        }
    }
}

fn write_block(text: &mut String, kind: &Kind, value: &Value) {
    if let Some(record) = kind.as_tuple() {
        return write_record(text, record, items(value));
    }
    let of = item_kind(kind);
    for item in items(value) {
        if of.is_block() {
            write_block(text, of, item);
        } else {
            Words { text, count: 0 }.write(of, item);
            text.push('\n');
        }
    }
}

/// One line being written.
struct Words<'a> {
    text: &'a mut String,
    count: usize,
}

impl Words<'_> {
    /// An edge or a row of a matrix comes with the kind of its words.
    fn write(&mut self, kind: &Kind, value: &Value) {
        match kind {
            Kind::Tuple(record) => {
                for (field, item) in record.fields.iter().zip(items(value)) {
                    self.write(&field.kind, item);
                }
            }
            Kind::OneOf(one_of) if let Some(kind) = one_of.kind_of(value) => {
                self.write(kind, value)
            }
            Kind::Member(member) => self.write(&member.of, value),
            Kind::Float(float) if value.is_number() => {
                let number = value.as_f64().unwrap_or(0.0);
                match float.decimals {
                    Some(decimals) => self.write_word(format_args!("{number:.decimals$}")),
                    // Unlike JSON, this never writes an exponent.
                    None => self.write_word(number),
                }
            }
            Kind::Int(_)
            | Kind::Float(_)
            | Kind::Bool
            | Kind::String(_)
            | Kind::List(_)
            | Kind::Grid(_)
            | Kind::Matrix(_)
            | Kind::Permutation { .. }
            | Kind::Graph(_)
            | Kind::OneOf(_)
            | Kind::Nodes(_)
            | Kind::Calls(_) => match value {
                Value::Array(values) => {
                    for item in values {
                        self.write(item_kind(kind), item);
                    }
                }
                Value::Number(number) => self.write_word(number),
                Value::String(word) => self.write_word(word),
                Value::Bool(true) => self.write_word('1'),
                Value::Bool(false) | Value::Null | Value::Object(_) => self.write_word('0'),
            },
        }
    }

    fn write_word(&mut self, word: impl Display) {
        if self.count > 0 {
            self.text.push(' ');
        }
        self.count += 1;
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{word}");
    }
}
