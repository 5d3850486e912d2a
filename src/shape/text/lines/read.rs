//! Reading the `lines` layout.
//!
//! It goes line by line, not word by word: a short line is reported where it is, and never made up
//! for from the next.

use std::str::Lines;

use serde_json::Value;

use super::{item_kind, known_length, scalar};
use crate::shape::kind::{Field, Kind, OneOf, Record, items};
use crate::shape::scope::{Known, Scope};
use crate::shape::validate::{Violation, check, check_fields};
use crate::shape::{InputError, quote};

/// How many blank lines may be missing from the end of a text.
const MISSING_LINES: usize = 1 << 18;

pub fn parse(record: &Record, text: &str) -> Result<Vec<Value>, InputError> {
    let last = text.trim_end().lines().count();
    let mut reader = Reader { lines: text.lines(), number: 0, last, rest: "", started: false };
    let values = reader.record(record, &Scope::empty())?;
    if let Some(skipped) = reader.lines.position(|line| !line.trim().is_empty()) {
        let message = "there is more text after the last input; remove it, or correct the counts";
        return Err(InputError::on_line(reader.number + skipped + 1, message));
    }
    Ok(values)
}

#[derive(Clone)]
struct Reader<'a> {
    lines: Lines<'a>,
    /// Of the current line.
    number: usize,
    /// The number of the last line that is not blank.
    last: usize,
    /// What is left of the current line.
    rest: &'a str,
    /// Whether a word of the current line has been read.
    started: bool,
}

/// A record that is being read. The slots of fields that are yet to come are unknown.
struct Partial<'a> {
    record: &'a Record,
    scope: Scope<'a>,
    values: Vec<Value>,
    /// The line on which each value starts.
    lines: Vec<usize>,
}

impl<'a> Partial<'a> {
    fn new(record: &'a Record, outer: &'a Scope) -> Self {
        let mut scope = outer.nested();
        for _ in &record.fields {
            scope.push(Known::default());
        }
        Self { record, scope, values: Vec::new(), lines: Vec::new() }
    }

    /// Checks what could not be checked field by field.
    fn finish(self, outer: &Scope) -> Result<Vec<Value>, InputError> {
        let Self { record, values, lines, .. } = self;
        if (!record.conditions.is_empty() || !record.order.is_sorted())
            && let Err((index, violation)) = check_fields(record, &values, outer)
        {
            return Err(violation.into_error(&record.fields[index].name, Some(lines[index])));
        }
        Ok(values)
    }
}

impl<'a> Reader<'a> {
    fn record(&mut self, record: &Record, outer: &Scope) -> Result<Vec<Value>, InputError> {
        let mut partial = Partial::new(record, outer);
        for fields in record.fields_by_line() {
            match fields {
                [] => self.skip_blank_line(),
                [field] if field.is_block() => self.next_field(&mut partial, self.number + 1)?,
                [.., last] => {
                    self.start_line();
                    for _ in fields {
                        self.next_field(&mut partial, self.number)?;
                    }
                    self.end_line(&last.name)?;
                }
            }
        }
        partial.finish(outer)
    }

    fn skip_blank_line(&mut self) {
        if self.lines.clone().next().is_some_and(|line| line.trim().is_empty()) {
            self.start_line();
        }
    }

    fn next_field(&mut self, partial: &mut Partial, line: usize) -> Result<(), InputError> {
        let index = partial.values.len();
        let field = &partial.record.fields[index];
        let position = partial.record.order.iter().position(|&other| other == index).unwrap_or(0);
        let value = self.field(field, &partial.scope.nested_after(position))?;
        partial.scope.replace_own(position, field.known(&value));
        partial.values.push(value);
        partial.lines.push(line);
        Ok(())
    }

    /// A field is checked at once, since the lengths of later fields rest on it.
    fn field(&mut self, field: &Field, scope: &Scope) -> Result<Value, InputError> {
        let Field { kind, name, .. } = field;
        let start = self.number;
        let value = if field.is_block() {
            self.block(kind, name, scope)?
        } else {
            self.inline(kind, name, scope)?
        };
        if let Err(violation) = check(kind, &value, scope) {
            let line = if !field.is_block() {
                start
            } else if self.number - start == items(&value).len() {
                // Each item took one line, so its index tells the line.
                start + 1 + violation.index.unwrap_or(0)
            } else {
                start + 1
            };
            return Err(violation.into_error(name, Some(line)));
        }
        Ok(value)
    }

    fn start_line(&mut self) {
        self.rest = self.lines.next().unwrap_or("");
        self.started = false;
        self.number += 1;
    }

    /// `name` is that of the last field on the line.
    fn end_line(&mut self, name: &str) -> Result<(), InputError> {
        match self.word() {
            None => Ok(()),
            Some(word) => {
                Err(self.error(name, format!("the line should end before {}", quote(word))))
            }
        }
    }

    fn block(&mut self, kind: &Kind, name: &str, scope: &Scope) -> Result<Value, InputError> {
        let of = item_kind(kind);
        match kind {
            Kind::Tuple(record) => self.record(record, scope).map(Value::Array),
            Kind::List(_) if of.is_block() => {
                self.block_items(kind, scope, |reader, scope| reader.block(of, name, scope))
            }
            Kind::Matrix(_) | Kind::Graph(_) => self.block_items(kind, scope, |reader, _| {
                reader.start_line();
                Ok(reader.words(of, None))
            }),
            Kind::List(_) | Kind::Permutation { .. } | Kind::Grid(_) => {
                self.block_items(kind, scope, |reader, scope| {
                    reader.start_line();
                    let item = reader.inline(of, name, scope)?;
                    reader.end_line(name)?;
                    Ok(item)
                })
            }
            Kind::Int(_)
            | Kind::Float(_)
            | Kind::Bool
            | Kind::String(_)
            | Kind::Member(_)
            | Kind::OneOf(_) => {
                unreachable!("it is never a block")
            }
            Kind::Nodes(_) | Kind::Calls(_) => unreachable!("the layout refuses what is only JSON"),
        }
    }

    /// As many items as earlier inputs tell, or else all that the text has left.
    fn block_items(
        &mut self,
        kind: &Kind,
        scope: &Scope,
        mut read_item: impl FnMut(&mut Self, &Scope) -> Result<Value, InputError>,
    ) -> Result<Value, InputError> {
        let count = known_length(kind, scope);
        let of = item_kind(kind);
        // Editors drop trailing blank lines, so only items that can be blank may lie past the end.
        let may_be_blank = of.is_phrase() || !of.is_scalar();
        let end =
            if may_be_blank && count.is_some() { self.last + MISSING_LINES } else { self.last };
        let most = count.map_or(end, |count| count.min(end));
        let lines_left = end.saturating_sub(self.number);
        let length = count.or(fixed_height(of).and_then(|height| lines_left.checked_div(height)));
        let mut values = Vec::new();
        while values.len() < most && self.number < end {
            let item_scope = match (kind.as_list(), length) {
                (Some(list), Some(length)) => list.item_scope(&values, length, scope),
                (Some(list), None) => list.next_item_scope(&values, scope),
                (None, _) => scope.nested(),
            };
            values.push(read_item(self, &item_scope)?);
        }
        Ok(values.into())
    }

    fn inline(&mut self, kind: &Kind, name: &str, scope: &Scope) -> Result<Value, InputError> {
        match kind {
            Kind::Tuple(record) => {
                let mut partial = Partial::new(record, scope);
                for _ in &record.fields {
                    self.next_field(&mut partial, self.number)?;
                }
                partial.finish(scope).map(Value::Array)
            }
            Kind::OneOf(one_of) => self.one_of(one_of, !kind.is_scalar(), name, scope),
            Kind::List(_) | Kind::Permutation { .. } => {
                Ok(self.words(item_kind(kind), known_length(kind, scope)))
            }
            Kind::Member(member) => self.inline(&member.of, name, scope),
            Kind::String(text) if text.has_blank() => Ok(self.rest_of_line().into()),
            Kind::String(_) => Ok(self.word().unwrap_or("").into()),
            Kind::Int(_) | Kind::Float(_) | Kind::Bool => match self.word() {
                Some(word) => Ok(scalar(kind, word)),
                None if self.number > self.last => {
                    Err(self.error(name, "the text ends before it".into()))
                }
                None => Err(self.error(name, "the line ends before it".into())),
            },
            Kind::Grid(_) | Kind::Matrix(_) | Kind::Graph(_) | Kind::Nodes(_) | Kind::Calls(_) => {
                unreachable!("the layout gives a block lines of its own")
            }
        }
    }

    /// The first kind that reads. If none does, the fault is that of the one which read furthest.
    fn one_of(
        &mut self,
        one_of: &OneOf,
        ends_line: bool,
        name: &str,
        scope: &Scope,
    ) -> Result<Value, InputError> {
        let mut faults = Vec::new();
        for kind in &one_of.kinds {
            let mut reader = self.clone();
            match reader.checked_inline(kind, ends_line, name, scope) {
                Ok(value) => {
                    *self = reader;
                    return Ok(value);
                }
                Err(error) => faults.push((reader.rest.len(), error)),
            }
        }
        faults.sort_by_key(|(unread, _)| *unread);
        if faults.get(1).is_some_and(|second| second.0 == faults[0].0) {
            return Err(self.error(name, format!("it is of none of the {} kinds", faults.len())));
        }
        Err(faults.swap_remove(0).1)
    }

    fn checked_inline(
        &mut self,
        kind: &Kind,
        ends_line: bool,
        name: &str,
        scope: &Scope,
    ) -> Result<Value, InputError> {
        let value = self.inline(kind, name, scope)?;
        check(kind, &value, scope)
            .map_err(|violation| violation.into_error(name, Some(self.number)))?;
        if ends_line {
            self.end_line(name)?;
        }
        Ok(value)
    }

    /// Without the one blank that parts it from the word before.
    fn rest_of_line(&mut self) -> &'a str {
        let rest = std::mem::take(&mut self.rest);
        if self.started { rest.strip_prefix([' ', '\t']).unwrap_or(rest) } else { rest }
    }

    fn words(&mut self, kind: &Kind, count: Option<usize>) -> Value {
        std::iter::from_fn(|| self.word())
            .take(count.unwrap_or(usize::MAX))
            .map(|word| scalar(kind, word))
            .collect()
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let word;
        (word, self.rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        self.started = true;
        Some(word).filter(|word| !word.is_empty())
    }

    fn error(&self, name: &str, cause: String) -> InputError {
        Violation::new(cause).into_error(name, Some(self.number))
    }
}

/// How many lines each value of this kind takes, unless that varies.
fn fixed_height(kind: &Kind) -> Option<usize> {
    if !kind.is_block() {
        return Some(1);
    }
    let record = kind.as_tuple()?;
    let varies = record.fields.iter().any(|field| field.is_vertical || field.kind.is_block());
    if varies { None } else { Some(record.lines.as_ref()?.len()) }
}
