//! The tables of strings, and of ints too large for anything else.

use serde_json::Value;

use super::{Compiler, FieldError, keys};
use crate::shape::bound::{self, Bound, Operator, Span};
use crate::shape::form::{BigInt, BigInts, Brackets, Dates, Form, Pattern};
use crate::shape::kind::Text;
use crate::shape::scope::Scope;
use crate::shape::spec::{Format, InputSpec};

/// A form that is never longer than this is a single value, like an int, whatever the size.
const LONGEST_UNSIZED: usize = 64;
const MOST_DIGITS: usize = 1_000_000;

impl Compiler<'_> {
    pub(super) fn text(&self, spec: &InputSpec) -> Result<Text, FieldError> {
        let Some(form) = form(spec)? else { return self.plain_text(spec) };
        if spec.len.is_none() && *form.lengths().end() < usize::MAX {
            return Ok(bounded(form));
        }
        let written = self.length_span("len", &spec.len)?;
        let own = lengths_of(&form);
        let mut text = Text::new(written.clone(), form.alphabet());
        text.may_be_empty &= form.matches("");
        if !written.is_exact() {
            text.len.low = Bound::apply(Operator::Max, written.low, own.low);
            text.len.high = Bound::apply(Operator::Min, written.high, own.high);
        }
        Ok(Text { form: Some(form), ..text })
    }

    fn plain_text(&self, spec: &InputSpec) -> Result<Text, FieldError> {
        if spec.range.is_some() {
            return Err(FieldError::Needs("range", "format = \"date\"; for a length, write `len`"));
        }
        let len = keys::with_step(self.length_span("len", &spec.len)?, spec)?;
        let alphabet = keys::characters("alphabet", spec.alphabet.as_deref().unwrap_or("a-z"))?;
        Ok(Text {
            order: keys::order(spec)?,
            distinct: keys::distinct(spec)?.is_some(),
            fixed: keys::fixed_characters(spec)?,
            ..Text::new(len, alphabet)
        })
    }
}

fn form(spec: &InputSpec) -> Result<Option<Form>, FieldError> {
    if let Some(pattern) = &spec.pattern {
        keys::only(spec, "pattern", "pattern, len")?;
        return Ok(Some(Form::Pattern(Pattern::new(pattern)?)));
    }
    match spec.format {
        None => Ok(None),
        Some(Format::Date) => {
            keys::only(spec, "format", "format, range")?;
            let needed = "two dates in order, such as [\"1971-01-01\", \"2100-12-31\"]";
            Ok(Some(Form::Date(dates(spec).ok_or(FieldError::Needs("range", needed))?)))
        }
        Some(Format::Brackets) => {
            keys::only(spec, "format", "format, len, alphabet")?;
            let signs = keys::characters("alphabet", spec.alphabet.as_deref().unwrap_or("()"))?;
            let (pairs, []) = signs.as_chunks() else {
                return Err(FieldError::Needs("alphabet", "pairs of brackets, such as \"()[]\""));
            };
            Ok(Some(Form::Brackets(Brackets { pairs: pairs.to_vec() })))
        }
    }
}

fn dates(spec: &InputSpec) -> Option<Dates> {
    let Some(range) = &spec.range else { return Dates::new("1900-01-01", "2100-12-31") };
    let [first, last] = bound::ends(range).ok()?;
    Dates::new(first.as_str()?, last.as_str()?)
}

fn lengths_of(form: &Form) -> Span {
    let ends = [*form.lengths().start(), *form.lengths().end()];
    let [shortest, longest] = ends.map(|length| i64::try_from(length).unwrap_or(i64::MAX));
    Span::fixed(shortest, longest)
}

/// A string whose form has a longest match.
fn bounded(form: Form) -> Text {
    let text = Text::new(lengths_of(&form), form.alphabet());
    Text { is_sized: *form.lengths().end() > LONGEST_UNSIZED, form: Some(form), ..text }
}

pub fn big_int(spec: &InputSpec) -> Result<Text, FieldError> {
    let range = spec.range.as_ref().ok_or(FieldError::missing_bounds("range"))?;
    let ends = bound::ends(range).map_err(|cause| FieldError::Bound { key: "range", cause })?;
    let [Some(low), Some(high)] = ends.map(big_end) else {
        let needed = "whole numbers, or strings such as \"10^100\" and \"10^100-1\", of at most a \
                      million digits";
        return Err(FieldError::Needs("range", needed));
    };
    let range = BigInts::new(low, high, range.to_string()).ok_or(FieldError::EmptyRange)?;
    Ok(bounded(Form::BigInt(range)))
}

fn big_end(value: &Value) -> Option<BigInt> {
    let text = value.as_str().unwrap_or_default().replace(' ', "");
    if let Some(number) = BigInt::parse(&text).or_else(|| power_of_ten(&text)) {
        return Some(number);
    }
    let bound = Bound::new(value, &|_| None).ok()?;
    // Arithmetic saturates, so a part at a limit has lost its value.
    for part in bound.nodes() {
        if [i128::MIN, i128::MAX].contains(&part.wide(&Scope::empty())?) {
            return None;
        }
    }
    BigInt::parse(&bound.wide(&Scope::empty())?.to_string())
}

/// `10^k`, `-10^k` or `10^k-1`.
fn power_of_ten(text: &str) -> Option<BigInt> {
    let (base, rest) = text.split_once('^')?;
    let exponent = rest.strip_suffix("-1").unwrap_or(rest);
    let zeros = exponent.parse().ok().filter(|&zeros| zeros <= MOST_DIGITS)?;
    match base {
        "10" if exponent != rest => BigInt::parse(&"9".repeat(zeros)),
        "10" | "-10" if exponent == rest => {
            BigInt::parse(&format!("{}{}", &base[..base.len() - 1], "0".repeat(zeros)))
        }
        _ => None,
    }
}
