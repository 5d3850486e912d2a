//! What every walk needs of a JSON value, whatever its kind.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

/// The items of a list; none for anything else.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn items_mut(value: &mut Value) -> &mut [Value] {
    value.as_array_mut().map_or(&mut [], Vec::as_mut_slice)
}

/// The length of a list or a string.
pub fn length(value: &Value) -> usize {
    value.as_str().map_or(items(value).len(), |text| text.chars().count())
}

/// What a value is in a bound: an int itself, or else its length. The nulls of a tree do not count.
pub fn measure(value: &Value) -> i64 {
    let nulls = items(value).iter().filter(|item| item.is_null()).count();
    value.as_i64().unwrap_or_else(|| (length(value) - nulls) as i64)
}

/// The order that `sorted` and `distinct` mean.
pub fn order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => match (left.as_i64(), right.as_i64()) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => left.as_f64().partial_cmp(&right.as_f64()).unwrap_or(Ordering::Equal),
        },
        (Value::Array(left), Value::Array(right)) => {
            let first_difference =
                left.iter().zip(right).map(|(l, r)| order(l, r)).find(|o| o.is_ne());
            first_difference.unwrap_or(left.len().cmp(&right.len()))
        }
        (Value::String(left), Value::String(right)) => left.cmp(right),
        _ => type_rank(left).cmp(&type_rank(right)),
    }
}

fn type_rank(value: &Value) -> u8 {
    match value {
        Value::Null => 0,
        Value::Bool(false) => 1,
        Value::Bool(true) => 2,
        Value::Number(_) => 3,
        Value::String(_) => 4,
        Value::Array(_) => 5,
        Value::Object(_) => 6,
    }
}

/// The number in the range that is nearest to zero.
pub fn simplest(range: &RangeInclusive<i64>) -> i64 {
    0.min(*range.end()).max(*range.start())
}

pub fn characters(value: &Value) -> Vec<char> {
    value.as_str().unwrap_or_default().chars().collect()
}

pub fn string_of(character: char) -> Value {
    character.to_string().into()
}

/// Keeps the first of each character, in order.
pub fn without_repeats(characters: impl IntoIterator<Item = char>) -> Vec<char> {
    let mut seen = HashSet::new();
    characters.into_iter().filter(|&character| seen.insert(character)).collect()
}

/// The nearest 64-bit number.
pub fn narrow(number: i128) -> i64 {
    number.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// Of all the ints in a value, at any depth.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub sum: i128,
    pub least: Option<i64>,
    pub greatest: Option<i64>,
}

impl Summary {
    pub fn of(value: &Value) -> Self {
        let mut summary = Self::default();
        summary.add(value);
        summary
    }

    fn add(&mut self, value: &Value) {
        if let Some(number) = value.as_i64() {
            self.sum += i128::from(number);
            self.least = Some(self.least.map_or(number, |least| least.min(number)));
            self.greatest = self.greatest.max(Some(number));
        }
        for item in items(value) {
            self.add(item);
        }
    }
}
