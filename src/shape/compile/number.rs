//! The tables of ints and floats, and of listed `values`.

use serde_json::Value;

use super::{Compiler, FieldError, keys};
use crate::shape::bound::{self, Span, whole_number};
use crate::shape::kind::{
    Float, FloatBound, Kind, Member, Source, SumOf, Text, characters, length, order,
};
use crate::shape::scope::{Known, Scope};
use crate::shape::spec::{InputSpec, Type};
use crate::shape::value::without_repeats;

/// Finding three items with a given sum takes quadratic time.
const LONGEST_FOR_THREE_TERMS: i64 = 5000;

impl Compiler<'_> {
    pub(super) fn int(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        let int = Kind::Int(keys::with_step(self.span("range", &spec.range)?, spec)?);
        if let Some(name) = &spec.sum_of {
            let from = Source::SumOf(self.sum_of(name, spec)?);
            return Ok(Kind::Member(Member { from, differs_from: None, of: int.into() }));
        }
        match spec.key_besides("range, step") {
            Some(key) => Err(FieldError::Needs(key, "`sum_of`; add that, or remove it")),
            None => Ok(int),
        }
    }

    fn sum_of(&self, name: &str, spec: &InputSpec) -> Result<SumOf, FieldError> {
        let (list, declared) = self.reference("sum_of", name)?;
        if declared.kind.as_list().is_none_or(|list| list.of.r#type() != bound::Type::Int) {
            return Err(FieldError::Needs("sum_of", "the name of a list of ints"));
        }
        declared.is_read.set(true);
        let terms = spec.terms.unwrap_or(2);
        let is_short = self.highest(list.slot).is_some_and(|most| most <= LONGEST_FOR_THREE_TERMS);
        if terms != 2 && !(terms == 3 && is_short) {
            return Err(FieldError::Needs("terms", "2, or 3 for a list of at most 5000 items"));
        }
        Ok(SumOf { list, terms, unique: spec.unique.unwrap_or(false) })
    }

    /// The value or length in a slot, when it and all before it are at their highest.
    fn highest(&self, slot: usize) -> Option<i64> {
        let mut scope = Scope::empty();
        for earlier in 0..=slot {
            let measures = self.scope.get(earlier)?.kind.measures(&scope);
            scope.push(measures.map_or_else(Known::default, |steps| steps.high.into()));
        }
        scope.get(slot)?.number
    }

    pub(super) fn float(&self, spec: &InputSpec) -> Result<Float, FieldError> {
        let range = spec.range.as_ref().ok_or(FieldError::missing_bounds("range"))?;
        let [low, high] =
            bound::ends(range).map_err(|cause| FieldError::Bound { key: "range", cause })?;
        let ends = [self.float_bound(low)?, self.float_bound(high)?];
        if let [FloatBound::Fixed(low), FloatBound::Fixed(high)] = ends
            && low > high
        {
            return Err(FieldError::EmptyRange);
        }
        Ok(Float { ends, decimals: spec.decimals.map(usize::from) })
    }

    fn float_bound(&self, value: &Value) -> Result<FloatBound, FieldError> {
        if let Some(number) = value.as_f64() {
            return Ok(FloatBound::Fixed(number));
        }
        self.bound(value)
            .map(FloatBound::Named)
            .map_err(|cause| FieldError::Bound { key: "range", cause })
    }
}

pub fn listed(spec: &InputSpec, written: &[Value]) -> Result<Kind, FieldError> {
    keys::only(spec, "values", "values")?;
    let values: Option<Vec<Value>> =
        written.iter().map(|value| typed(value, spec.r#type)).collect();
    let Some(values) = values.filter(|values| !values.is_empty()) else {
        let needed = "at least one value, each of the input's `type` and printable";
        return Err(FieldError::Needs("values", needed));
    };
    Ok(one_of_values(values))
}

fn typed(value: &Value, r#type: Type) -> Option<Value> {
    match r#type {
        Type::Int => whole_number(value).map(Value::from),
        Type::Float => value.as_f64().map(Value::from),
        _ => value.as_str().filter(|text| !text.contains(char::is_control)).map(Value::from),
    }
}

/// The values are of one type, and there is at least one. Evenly spaced ints become a range.
fn one_of_values(mut values: Vec<Value>) -> Kind {
    // In the order written, so that of two words of one length, the first is the simpler.
    let alphabet = without_repeats(values.iter().flat_map(characters));
    values.sort_by(order);
    values.dedup();
    let ints: Vec<i64> = values.iter().filter_map(Value::as_i64).collect();
    let floats: Vec<f64> = values.iter().filter_map(Value::as_f64).collect();
    let of = if let Some(&last) = ints.last() {
        let span = Span::fixed(ints[0], last);
        if let Some(step) = even_step(&ints) {
            return Kind::Int(Span { step, ..span });
        }
        Kind::Int(span)
    } else if let Some(&last) = floats.last() {
        Kind::Float(Float { ends: [floats[0], last].map(FloatBound::Fixed), decimals: None })
    } else {
        let shortest = values.iter().map(length).min().unwrap_or(0);
        let longest = values.iter().map(length).max().unwrap_or(0);
        Kind::String(Text::new(Span::fixed(shortest as i64, longest as i64), alphabet))
    };
    Kind::Member(Member { from: Source::Values(values), differs_from: None, of: of.into() })
}

fn even_step(sorted: &[i64]) -> Option<i64> {
    let [first, second, ..] = sorted else { return Some(1) };
    let step = second.checked_sub(*first)?;
    sorted.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(step)).then_some(step)
}
