//! Whether values fit their description, and if not, where and why.

mod calls;
mod graph;
mod grid;
mod list;
mod member;
mod nodes;

use std::borrow::Borrow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::bound::Steps;
use super::kind::{Condition, Float, Kind, OneOf, Record, items, length, order, rounded};
use super::scope::Scope;
use super::{InputError, quote};
pub use grid::check_cells;

/// What is wrong with a value. Its place is filled in from the inside out.
pub struct Violation {
    place: String,
    cause: String,
    /// The outermost item or row at fault, from which a reader finds the line.
    pub index: Option<usize>,
    /// In a call sequence: which methods are called is at fault, and not their arguments.
    pub is_in_names: bool,
}

type Checked = Result<(), Violation>;

impl Violation {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: String::new(), cause: cause.into(), index: None, is_in_names: false }
    }

    fn at(self, noun: &str, index: usize) -> Self {
        let place = format!(", {noun} {}{}", index + 1, self.place);
        Self { place, index: Some(index), ..self }
    }

    fn of(self, name: &str) -> Self {
        Self { place: format!(", {name}{}", self.place), ..self }
    }

    fn in_names(self) -> Self {
        Self { is_in_names: true, ..self }
    }

    pub fn into_error(self, name: &str, line: Option<usize>) -> InputError {
        let Self { place, cause, .. } = self;
        let message =
            format!("`{name}`{place}: {cause}; correct the input, or [[input]] in judge.toml");
        InputError { line, message }
    }
}

pub fn check(kind: &Kind, value: &Value, scope: &Scope) -> Checked {
    match kind {
        Kind::Int(range) => {
            let steps = range.steps(scope);
            check_int(value, steps.range())?;
            check_step(value.as_i64().unwrap_or(0), "", steps)
        }
        Kind::Float(float) => check_float(float, value, scope),
        Kind::Bool if value.is_boolean() => Ok(()),
        Kind::Bool => Err(mismatch(value, "a bool (true or false; in `lines`, 1 or 0)")),
        Kind::String(text) => list::check_text(kind, text, value, scope),
        Kind::List(list) => {
            list::check_list(list, list_of_length(kind, value, "items", scope)?, scope)
        }
        Kind::Tuple(record) => check_tuple(record, value, scope),
        Kind::Grid(grid) => grid::check_grid(grid, as_list(value)?, scope),
        Kind::Matrix(matrix) => grid::check_matrix(matrix, as_list(value)?, scope),
        Kind::OneOf(one_of) => check_one_of(one_of, value, scope),
        Kind::Permutation { first, .. } => {
            let numbers = list_of_length(kind, value, "items", scope)?;
            each(numbers, "item", |number| {
                check_int(number, *first..=first + numbers.len() as i64 - 1)
            })?;
            check_distinct(numbers)
        }
        Kind::Graph(graph) => {
            graph::check_graph(graph, list_of_length(kind, value, "edges", scope)?, scope)
        }
        Kind::Member(member) => member::check_member(member, value, scope),
        Kind::Nodes(nodes) => nodes::check_nodes(nodes, as_list(value)?, scope),
        Kind::Calls(calls) => calls::check_calls(calls, as_list(value)?, scope),
    }
}

fn each(values: &[Value], noun: &str, mut check: impl FnMut(&Value) -> Checked) -> Checked {
    for (index, value) in values.iter().enumerate() {
        check(value).map_err(|violation| violation.at(noun, index))?;
    }
    Ok(())
}

fn mismatch(value: &Value, wanted: &str) -> Violation {
    Violation::new(match value {
        Value::String(text) => format!("{} is not {wanted}", quote(text)),
        Value::Array(_) => format!("a list is not {wanted}"),
        Value::Object(_) => format!("an object is not {wanted}"),
        _ => format!("{value} is not {wanted}"),
    })
}

fn as_list(value: &Value) -> Result<&[Value], Violation> {
    if value.is_array() { Ok(items(value)) } else { Err(mismatch(value, "a list")) }
}

fn describe<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let low = range.start();
    let high = range.end();
    if low == high { low.to_string() } else { format!("from {low} to {high}") }
}

fn check_within<T: Display + PartialOrd>(number: T, range: RangeInclusive<T>) -> Checked {
    if range.contains(&number) {
        return Ok(());
    }
    Err(Violation::new(format!("{number} should be {}", describe(&range))))
}

fn check_int(value: &Value, range: RangeInclusive<i64>) -> Checked {
    check_within(value.as_i64().ok_or_else(|| mismatch(value, "a 64-bit whole number"))?, range)
}

fn check_float(float: &Float, value: &Value, scope: &Scope) -> Checked {
    let number = value.as_f64().ok_or_else(|| mismatch(value, "a number"))?;
    match float.decimals {
        Some(decimals) if rounded(number, decimals) != number => {
            Err(Violation::new(format!("{number} has more than {decimals} decimals")))
        }
        _ => check_within(number, float.at(scope)),
    }
}

fn check_count(count: usize, noun: &str, range: RangeInclusive<i64>) -> Checked {
    if range.contains(&(count as i64)) {
        return Ok(());
    }
    Err(Violation::new(format!(
        "the number of {noun} is {count}, but should be {}",
        describe(&range)
    )))
}

fn check_length(kind: &Kind, value: &Value, noun: &str, scope: &Scope) -> Checked {
    let Some(lengths) = kind.lengths(scope) else { return Ok(()) };
    check_count(length(value), noun, lengths.range())?;
    check_step(length(value) as i64, "a length of ", lengths)
}

fn check_step(number: i64, words: &str, steps: Steps) -> Checked {
    if steps.contains(number) {
        return Ok(());
    }
    let Steps { low, step, .. } = steps;
    Err(Violation::new(format!("{words}{number} should be {low} plus a multiple of {step}")))
}

/// The fault is that of the kind which the value was most likely meant to be.
fn check_one_of(one_of: &OneOf, value: &Value, scope: &Scope) -> Checked {
    let checked = match one_of.kind_of(value) {
        Some(likely) => check(likely, value, scope),
        None => Err(Violation::new(format!("it is of none of the {} kinds", one_of.kinds.len()))),
    };
    if checked.is_err() && one_of.kinds.iter().any(|kind| check(kind, value, scope).is_ok()) {
        return Ok(());
    }
    checked
}

fn check_condition(condition: &Condition, scope: &Scope) -> Checked {
    if condition.test.holds(scope) {
        return Ok(());
    }
    Err(Violation::new(format!("the condition `{}` does not hold", condition.text)))
}

/// The items of a list whose length the kind allows.
fn list_of_length<'a>(
    kind: &Kind,
    value: &'a Value,
    noun: &str,
    scope: &Scope,
) -> Result<&'a [Value], Violation> {
    let items = as_list(value)?;
    check_length(kind, value, noun, scope)?;
    Ok(items)
}

fn check_distinct(values: &[impl Borrow<Value>]) -> Checked {
    let Some([first, second]) = first_repeat(values) else { return Ok(()) };
    let cause = format!("it repeats item {}, but all must differ", first + 1);
    Err(Violation::new(cause).at("item", second))
}

/// The indices of the first value to recur, and of its repeat. The nulls of a tree may repeat.
fn first_repeat(values: &[impl Borrow<Value>]) -> Option<[usize; 2]> {
    let values: Vec<&Value> = values.iter().map(Borrow::borrow).collect();
    let mut indices: Vec<usize> = (0..values.len()).filter(|&at| !values[at].is_null()).collect();
    indices.sort_by(|&left, &right| order(values[left], values[right]));
    let pairs = indices.array_windows().copied();
    let repeats = pairs.filter(|&[first, second]| order(values[first], values[second]).is_eq());
    repeats.min_by_key(|&[_, second]| second)
}

fn check_tuple(record: &Record, value: &Value, scope: &Scope) -> Checked {
    let values = as_list(value)?;
    let wanted = record.fields.len() as i64;
    check_count(values.len(), "values", wanted..=wanted)?;
    check_fields(record, values, scope)
        .map_err(|(index, violation)| violation.of(&record.fields[index].name))
}

/// On failure, gives the index of the field with the violation.
pub fn check_fields(
    record: &Record,
    values: &[Value],
    outer: &Scope,
) -> Result<(), (usize, Violation)> {
    let mut scope = outer.nested();
    for (index, field) in record.by_slot() {
        check(&field.kind, &values[index], &scope).map_err(|violation| (index, violation))?;
        scope.push(field.known(&values[index]));
    }
    for condition in &record.conditions {
        if let Err(violation) = check_condition(condition, &scope) {
            let named = condition.test.slots().into_iter().filter_map(|slot| record.index_in(slot));
            return Err((named.max().unwrap_or(0), violation));
        }
    }
    Ok(())
}
