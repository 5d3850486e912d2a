//! The keys that several types share.

use serde_json::Value;

use super::error::{FieldError, Key};
use crate::shape::bound;
use crate::shape::bound::{Bound, Span};
use crate::shape::form::expand_runs;
use crate::shape::kind::{Distinct, Fit, Fixed, Kind, Order};
use crate::shape::spec::{InputSpec, Type};

pub fn check(spec: &InputSpec) -> Result<(), FieldError> {
    if spec.over_calls.is_some() {
        return Err(FieldError::MisplacedTrend);
    }
    match spec.key_besides(spec.r#type.keys()) {
        Some(key) => Err(FieldError::ForeignKey { key, owner: spec.r#type }),
        None => Ok(()),
    }
}

/// Where `other` is set, only the keys `allowed` may be.
pub fn only(spec: &InputSpec, other: Key, allowed: &str) -> Result<(), FieldError> {
    match spec.key_besides(allowed) {
        Some(key) => Err(FieldError::Conflict { key, other }),
        None => Ok(()),
    }
}

pub fn with_step(span: Span, spec: &InputSpec) -> Result<Span, FieldError> {
    let Some(step) = &spec.step else { return Ok(span) };
    match Bound::new(step, &|_| None).ok().and_then(|step| step.constant()) {
        Some(step @ 1..) => Ok(Span { step, ..span }),
        _ => Err(FieldError::Needs("step", "a whole number of 1 or more")),
    }
}

pub fn order(spec: &InputSpec) -> Result<Order, FieldError> {
    match &spec.sorted {
        None if spec.sorted_by.is_some() => Ok(Order::Ascending),
        None | Some(Value::Bool(false)) => Ok(Order::Any),
        Some(Value::Bool(true)) => Ok(Order::Ascending),
        Some(word) if word == "descending" => Ok(Order::Descending),
        Some(word) if word == "rotated" => Ok(Order::Rotated),
        Some(_) => Err(FieldError::Needs("sorted", "true, false, \"descending\" or \"rotated\"")),
    }
}

/// For single values, which have no order of their own to ignore.
pub fn distinct(spec: &InputSpec) -> Result<Option<Distinct>, FieldError> {
    match &spec.distinct {
        None => Ok(None),
        Some(Value::Bool(is_distinct)) => Ok(is_distinct.then(Distinct::default)),
        Some(_) => Err(FieldError::Needs(
            "distinct",
            "true or false, or for a list of tuples or lists \"unordered\"",
        )),
    }
}

pub fn characters(key: Key, text: &str) -> Result<Vec<char>, FieldError> {
    let all = expand_runs(text);
    if all.is_empty() || all.iter().any(|character| character.is_control()) {
        return Err(FieldError::BadCharacters(key));
    }
    Ok(all)
}

pub fn fixed_characters(spec: &InputSpec) -> Result<Fixed<char>, FieldError> {
    fixed(spec, |value| match value.as_str().map(str::parse::<char>) {
        Some(Ok(character)) if !character.is_control() => Ok(character),
        _ => {
            Err(FieldError::Needs("fixed", "single characters in quotes, as in { first = \".\" }"))
        }
    })
}

pub fn fixed_values(spec: &InputSpec, of: &Kind) -> Result<Fixed<Value>, FieldError> {
    fixed(spec, |value| single_value("fixed", value, of))
}

/// A value that is written like those of a kind, but may be outside its bounds.
pub fn single_value(key: Key, value: &Value, of: &Kind) -> Result<Value, FieldError> {
    let is_alike = match of.plain().as_int() {
        Some(_) => value.is_i64(),
        None => of.plain().fit(value) > Fit::Foreign,
    };
    let is_word =
        value.as_str().is_none_or(|text| !text.is_empty() && !text.contains(char::is_whitespace));
    if !of.is_scalar() || !is_alike || !is_word {
        return Err(FieldError::Needs(key, "single values of the type of `of`, without blanks"));
    }
    match value.as_f64() {
        Some(number) if of.r#type() == bound::Type::Float => Ok(number.into()),
        _ => Ok(value.clone()),
    }
}

fn fixed<T: Clone>(
    spec: &InputSpec,
    read: impl Fn(&Value) -> Result<T, FieldError>,
) -> Result<Fixed<T>, FieldError> {
    let Some(fixed) = &spec.fixed else { return Ok(Fixed::NONE) };
    if fixed.diagonal.is_some() && spec.r#type != Type::Grid {
        return Err(FieldError::Needs("diagonal", "a grid; use `first` or `last`"));
    }
    Ok(Fixed {
        first: fixed.first.as_ref().map(&read).transpose()?,
        last: fixed.last.as_ref().map(&read).transpose()?,
        diagonal: fixed.diagonal.as_ref().map(&read).transpose()?,
    })
}
