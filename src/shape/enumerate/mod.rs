//! Every input of the smallest size.
//!
//! An input is built from a row of choices, which then advances like an odometer. Bounds that
//! name earlier inputs need no special care, since each wheel is sized as it is reached.

mod values;

use std::ops::RangeInclusive;

use serde_json::Value;

use super::Shape;
use super::bound::Steps;
use super::form::Choices;
use super::kind::Record;
use super::scope::Scope;

/// A bound on the work, counted in choices.
const MOST_CHOICES: usize = 20_000_000;
/// An input with more items than this has far too many variants.
const LONGEST: i64 = 10_000;

#[derive(Debug, PartialEq)]
pub enum TooMany {
    /// As a float, since it can have thousands of digits. Infinite past 10^308.
    Exactly(f64),
    /// Bounds that depend on each other, or rules such as `distinct`, leave the count unknown.
    MoreThan(usize),
    /// A float without `decimals`, or thousands of items.
    Countless,
}

impl Shape {
    /// All inputs whose lengths are at most `size`, or else the least that their bounds allow.
    /// Refuses when more than `limit` would have to be looked at.
    pub fn enumerate(
        &self,
        size: usize,
        limit: usize,
    ) -> Result<impl Iterator<Item = Vec<Value>>, TooMany> {
        let mut odometer = Odometer::new(size);
        let mut built = 0;
        let mut choices = 0;
        while odometer.advance() {
            odometer.input(&self.record);
            if odometer.is_endless {
                return Err(TooMany::Countless);
            }
            let product: f64 = odometer.wheels.iter().map(|wheel| wheel.size as f64).product();
            if odometer.is_product && product > limit as f64 {
                return Err(TooMany::Exactly(product));
            }
            built += 1;
            choices += odometer.wheels.len();
            if built > limit || choices > MOST_CHOICES {
                return Err(TooMany::MoreThan(built - 1));
            }
        }
        let mut odometer = Odometer::new(size);
        Ok(std::iter::from_fn(move || {
            while odometer.advance() {
                if let Some(input) = odometer.input(&self.record)
                    && self.validate(&input).is_ok()
                {
                    return Some(input);
                }
            }
            None
        }))
    }
}

struct Wheel {
    at: u128,
    size: u128,
}

#[derive(Default)]
struct Odometer {
    size: i64,
    wheels: Vec<Wheel>,
    /// How many wheels the input being built has read.
    read: usize,
    started: bool,
    /// Whether no choice has affected another, or made an input invalid.
    is_product: bool,
    is_endless: bool,
}

/// What the choices so far have put in each slot.
#[derive(Clone, Copy)]
struct Chosen<'a> {
    numbers: &'a Scope<'a>,
    /// Whether the slot is an int that is not a count, and so takes its whole range.
    varies: &'a Scope<'a, bool>,
}

impl Odometer {
    fn new(size: usize) -> Self {
        Self { size: i64::try_from(size).unwrap_or(i64::MAX), is_product: true, ..Self::default() }
    }

    /// Moves to the next row of choices. False after the last.
    fn advance(&mut self) -> bool {
        if !self.started {
            self.started = true;
            return true;
        }
        while self.wheels.pop_if(|wheel| wheel.at + 1 == wheel.size).is_some() {}
        let Some(wheel) = self.wheels.last_mut() else { return false };
        wheel.at += 1;
        true
    }

    /// None if the current choices lead to no input.
    fn input(&mut self, record: &Record) -> Option<Vec<Value>> {
        self.read = 0;
        let input =
            self.record(record, Chosen { numbers: &Scope::empty(), varies: &Scope::empty() });
        self.is_product &= input.is_some();
        input
    }

    fn choose(&mut self, range: RangeInclusive<i64>) -> Option<i64> {
        if range.is_empty() {
            return None;
        }
        let (low, high) = range.into_inner();
        if self.read == self.wheels.len() {
            self.wheels.push(Wheel { at: 0, size: u128::from(low.abs_diff(high)) + 1 });
        }
        self.read += 1;
        Some(low.wrapping_add(self.wheels[self.read - 1].at as i64))
    }

    fn index(&mut self, count: usize) -> Option<usize> {
        self.choose(0..=count as i64 - 1).map(|index| index as usize)
    }

    fn stepped(&mut self, steps: Steps) -> Option<i64> {
        if steps.step == 1 || steps.is_empty() {
            return self.choose(steps.range());
        }
        let last = steps.high.abs_diff(steps.low) / steps.step as u64;
        Some(steps.low.wrapping_add(self.choose(0..=last as i64)?.wrapping_mul(steps.step)))
    }

    fn count(&mut self, steps: Steps) -> Option<i64> {
        let high = self.size.max(steps.low).min(steps.high);
        self.is_product &= steps.low == high;
        self.stepped(Steps { high, ..steps })
    }

    fn length(&mut self, range: Steps) -> Option<usize> {
        let length = self.count(range)?;
        self.is_endless |= length > LONGEST || self.wheels.len() > 100 * LONGEST as usize;
        (!self.is_endless).then_some(length as usize)
    }

    fn record(&mut self, record: &Record, outer: Chosen) -> Option<Vec<Value>> {
        let mut numbers = outer.numbers.nested();
        let mut varies = outer.varies.nested();
        let mut values = vec![Value::Null; record.fields.len()];
        self.is_product &= record.conditions.is_empty();
        for (index, field) in record.by_slot() {
            let value = match field.count_range() {
                Some(range) => self.count(range.steps(&numbers))?.into(),
                None => self.value(&field.kind, Chosen { numbers: &numbers, varies: &varies })?,
            };
            numbers.push(field.known(&value));
            varies.push(field.kind.as_int().is_some() && !field.is_count);
            values[index] = value;
        }
        Some(values)
    }
}

impl Choices for Odometer {
    fn number(&mut self, range: RangeInclusive<i64>) -> Option<i64> {
        self.choose(range)
    }

    fn branch(&mut self, range: RangeInclusive<usize>) -> Option<usize> {
        self.choose(*range.start() as i64..=*range.end() as i64).map(|branch| branch as usize)
    }
}
