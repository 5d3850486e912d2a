//! Which of two inputs is simpler.

use serde_json::Value;

use crate::shape::Shape;
use crate::shape::kind::{Kind, Record, items};

/// Less is simpler. The order has no endless descent, so shrinking ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// How many numbers, characters and cells there are.
    pub atoms: usize,
    total: u128,
    weights: Vec<u64>,
}

impl Shape {
    pub fn rank(&self, input: &[Value]) -> Rank {
        let mut rank = Rank::default();
        rank.add_record(&self.record, input);
        rank
    }
}

impl Rank {
    fn add_record(&mut self, record: &Record, values: &[Value]) {
        record.fields.iter().zip(values).for_each(|(field, value)| self.add(&field.kind, value));
    }

    fn add(&mut self, kind: &Kind, value: &Value) {
        match (kind, value) {
            (Kind::Tuple(record), _) => self.add_record(record, items(value)),
            // Something empty still counts, so that removing it is progress.
            (_, Value::Array(values)) if values.is_empty() => self.push(0),
            (_, Value::String(text)) if text.is_empty() => self.push(0),
            (Kind::List(list), Value::Array(values)) => {
                values.iter().for_each(|item| self.add(&list.of, item));
                self.total += 1;
            }
            (Kind::Matrix { of, .. }, _) => {
                items(value).iter().flat_map(items).for_each(|cell| self.add(of, cell))
            }
            (_, Value::Array(values)) => values.iter().for_each(|item| self.add(kind, item)),
            (Kind::String { alphabet, .. }, Value::String(text)) => self.add_text(text, alphabet),
            (Kind::Grid(grid), Value::String(row)) => self.add_text(row, &grid.cells),
            (Kind::Float(_), _) => {
                let number = value.as_f64().unwrap_or(0.0);
                let decimals =
                    number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
                self.push(weight(number as i64).saturating_add(4 * decimals as u64));
            }
            _ => self.push(value.as_i64().map_or(u64::from(value == true), weight)),
        }
    }

    /// The marks of a grid weigh least, which draws them to the top left.
    fn add_text(&mut self, text: &str, alphabet: &[char]) {
        for character in text.chars() {
            self.push(
                alphabet
                    .iter()
                    .position(|&letter| letter == character)
                    .map_or(0, |index| index as u64 + 1),
            );
        }
    }

    fn push(&mut self, weight: u64) {
        self.atoms += 1;
        self.total += u128::from(weight);
        self.weights.push(weight);
    }
}

/// 0, 1, -1, 2, -2 and so on.
fn weight(number: i64) -> u64 {
    number.unsigned_abs().saturating_mul(2) - u64::from(number > 0)
}
