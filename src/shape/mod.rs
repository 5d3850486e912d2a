//! One description of the input, from which come parsing, validation, generation, enumeration,
//! shrinking and scaling.
//!
//! An input is one JSON value for each `[[input]]`. A grid is a list of row strings. Only a call
//! sequence is held in [another form](kind::Calls) than a function gets it.
//!
//! Every pattern on a `Kind` stands in a `match` that lists all kinds, so that a new kind does not
//! compile until each walk handles it. `tests/architecture.rs` checks this.

mod bound;
mod compile;
mod enumerate;
mod form;
mod generate;
mod graph;
mod guess;
mod kind;
mod layout;
mod node_kind;
mod repair;
mod scope;
mod shrink;
mod solve;
mod spec;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod validate;
mod value;

use std::borrow::Cow;

use serde_json::Value;

pub use enumerate::TooMany;
use generate::Scale;
pub use generate::{Family, Sizes};
use kind::{Field, Grid, Record};
pub use node_kind::{NodeForm, NodeKind};
use scope::Scope;
pub use shrink::Shrinker;
pub use spec::{Conditions, InputSpec};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct SpecError {
    /// The index of the `[[input]]` at fault, or None if the fault is in a top-level key.
    pub input: Option<usize>,
    /// That key: `lines` or `where`.
    pub key: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl InputError {
    fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    fn on_line(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    record: Record,
    /// Set for a call sequence.
    class: Option<String>,
    scale: Scale,
}

impl Shape {
    fn of_record(record: Record, class: Option<String>) -> Self {
        Self { scale: Scale::of(&record), record, class }
    }

    pub fn new(inputs: &[InputSpec], lines: Option<&[String]>) -> Result<Self, SpecError> {
        Self::with_conditions(inputs, lines, &[])
    }

    /// `conditions` are those of a top-level `where`.
    pub fn with_conditions(
        inputs: &[InputSpec],
        lines: Option<&[String]>,
        conditions: &[String],
    ) -> Result<Self, SpecError> {
        compile::compile(inputs, lines, conditions)
    }

    pub fn names(&self) -> Vec<&str> {
        let fields = &self.record.fields;
        // The arguments of a constructor are no inputs of their own.
        let first = if self.class.is_some() { fields.len() - 1 } else { 0 };
        fields[first..].iter().map(|field| field.name.as_str()).collect()
    }

    /// The class that a call sequence calls.
    pub fn class_name(&self) -> Option<&str> {
        self.class.as_deref()
    }

    pub fn argument_count(&self) -> usize {
        if self.class.is_some() { 2 } else { self.record.fields.len() }
    }

    /// The values that a function gets.
    pub fn arguments<'a>(&self, input: &'a [Value]) -> Cow<'a, [Value]> {
        match self.class_name() {
            Some(class) => text::calls::to_arguments(class, input).into(),
            None => input.into(),
        }
    }

    /// The reverse of [`Self::arguments`]. It also validates.
    pub fn read_arguments(&self, arguments: Vec<Value>) -> Result<Vec<Value>, InputError> {
        match self.class_name() {
            Some(class) => text::calls::from_arguments(class, &self.record, arguments),
            None => self.validate(&arguments).map(|()| arguments),
        }
    }

    pub fn has_lines(&self) -> bool {
        self.record.lines.is_some()
    }

    pub fn is_lone_grid(&self) -> bool {
        self.lone_grid().is_some()
    }

    fn lone_grid(&self) -> Option<(&Field, &Grid)> {
        let [field] = self.record.fields.as_slice() else { return None };
        Some((field, field.kind.as_grid()?))
    }

    /// Reads leniently, and validates.
    pub fn parse(&self, text: &str) -> Result<Vec<Value>, InputError> {
        if let Some(class) = self.class_name() {
            return text::calls::parse(class, &self.record, text);
        }
        match self.lone_grid() {
            Some((field, grid)) => text::rows::parse(&self.record, field, grid, text),
            None if self.has_lines() => text::lines::parse(&self.record, text),
            None => text::json::parse(&self.record, text),
        }
    }

    /// The text that programs get.
    pub fn render(&self, input: &[Value]) -> String {
        match self.lone_grid() {
            Some(_) => text::rows::render(input),
            None if self.has_lines() => text::lines::render(&self.record, input),
            None => text::json::render(&self.arguments(input)),
        }
    }

    pub fn validate(&self, input: &[Value]) -> Result<(), InputError> {
        let fields = &self.record.fields;
        if input.len() != fields.len() {
            let count = input.len();
            let names = self.names().join(", ");
            let message = format!("the number of values is {count}; give one for each of {names}");
            return Err(InputError::new(message));
        }
        validate::check_fields(&self.record, input, &Scope::empty())
            .map_err(|(index, violation)| violation.into_error(&fields[index].name, None))
    }
}

/// The start of a user's text, in quotes, for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}
