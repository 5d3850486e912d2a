//! Inputs that are known to be valid, and what they show.

use serde_json::Value;

use super::expression::{Expr, Quantity};
use super::fact::{Fact, Property};
use super::form::{Form, Place};

/// An example or a stored case, which the description must accept.
#[derive(Clone, Debug)]
pub struct Sample {
    /// For notes: "example 2", "case corner/empty".
    pub name: String,
    /// As a `.in` file holds it.
    pub text: String,
    /// One for each input, or none. Without them, bounds cannot be widened to take it in.
    pub values: Vec<Value>,
}

impl Sample {
    /// A function's arguments.
    pub fn of_arguments(name: String, values: Vec<Value>) -> Self {
        Self { name, text: values.iter().map(|value| format!("{value}\n")).collect(), values }
    }

    /// Turns the two lists of a call sequence into what a place can read: each method's calls.
    pub fn group_calls(&mut self, form: &Form) {
        let Form::Calls(methods) = form else { return };
        let [Value::Array(names), Value::Array(arguments)] = &self.values[..] else { return };
        let mut grouped = serde_json::Map::new();
        for method in &methods.inputs {
            let calls = names.iter().zip(arguments).filter(|(name, _)| **name == method.name);
            grouped.insert(method.name.clone(), calls.map(|(_, own)| own.clone()).collect());
        }
        self.values = vec![grouped.into()];
    }
}

/// The values at a place, in all samples.
pub fn seen<'a>(samples: &'a [Sample], place: &Place) -> Vec<&'a Value> {
    samples.iter().flat_map(|sample| place.values(&sample.values)).collect()
}

/// The whole numbers that a quantity stands for, in all samples.
pub fn seen_numbers(samples: &[Sample], quantity: &Quantity) -> Vec<i128> {
    samples.iter().flat_map(|sample| quantity.numbers(&sample.values)).collect()
}

/// Whether the rows of the grid are equally long within each sample.
pub fn are_rectangular(samples: &[Sample], grid: &Place) -> bool {
    let width = Quantity::length(&grid.each());
    samples
        .iter()
        .all(|sample| width.numbers(&sample.values).windows(2).all(|two| two[0] == two[1]))
}

/// Whether a sample breaks a comparison with a number, a list of choices, or an alphabet.
/// Other facts are not tested.
pub fn is_refuted(samples: &[Sample], fact: &Fact) -> bool {
    match fact {
        Fact::Compare(left, relation, right) => {
            let [lefts, rights] = [left, right].map(|side| match side {
                Expr::Number(number) => vec![*number],
                Expr::Of(quantity) => seen_numbers(samples, quantity),
                _ => Vec::new(),
            });
            let has_number = left.as_number().is_some() || right.as_number().is_some();
            has_number && lefts.iter().any(|&a| rights.iter().any(|&b| !relation.holds(a, b)))
        }
        Fact::Is(place, Property::OneOf(allowed)) => {
            seen(samples, place).into_iter().any(|value| !allowed.contains(value))
        }
        Fact::Is(place, Property::Alphabet(allowed)) => {
            let words = seen(samples, place).into_iter().filter_map(Value::as_str);
            words.flat_map(str::chars).any(|character| !allowed.contains(&character))
        }
        _ => false,
    }
}
