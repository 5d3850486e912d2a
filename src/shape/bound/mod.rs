//! Bounds and conditions: whole numbers, or expressions on other inputs such as `n*(n-1)/2`,
//! `len(a)` and `a != b`.

mod error;
mod expression;
mod parser;
mod types;

use std::ops::RangeInclusive;

use serde_json::Value;

use super::scope::Scope;
pub use error::BoundError;
pub use expression::{Bound, Comparison, Function, Operator};
pub use parser::{Resolve, condition, is_name};
pub use types::Type;

impl Bound {
    pub fn new(value: &Value, resolve: Resolve) -> Result<Self, BoundError> {
        if let Value::String(text) = value {
            return parser::number(text, resolve);
        }
        whole_number(value).map(Self::Fixed).ok_or_else(|| BoundError::NotWhole(value.to_string()))
    }
}

/// An int, or a float such as `1e9` that stands for one.
pub fn whole_number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| parser::whole(value.as_f64()?))
}

/// An inclusive pair of bounds.
#[derive(Clone, Debug)]
pub struct Span {
    pub low: Bound,
    pub high: Bound,
    /// At least 1. The numbers allowed are `low`, `low + step` and so on.
    pub step: i64,
}

impl Span {
    pub const ANY: Self = Self::fixed(i64::MIN, i64::MAX);

    pub const fn fixed(low: i64, high: i64) -> Self {
        Self { low: Bound::Fixed(low), high: Bound::Fixed(high), step: 1 }
    }

    /// From `[low, high]`, or from one bound that is both.
    pub fn new(value: &Value, resolve: Resolve) -> Result<Self, BoundError> {
        let [low, high] = ends(value)?;
        let span =
            Self { low: Bound::new(low, resolve)?, high: Bound::new(high, resolve)?, step: 1 };
        if span.slots().is_empty() && span.at(&Scope::empty()).is_empty() {
            return Err(BoundError::Empty(value.to_string()));
        }
        Ok(span)
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    pub fn slots(&self) -> Vec<usize> {
        [self.low.slots(), self.high.slots()].concat()
    }

    /// An end that is unknown sets no limit.
    pub fn at(&self, scope: &Scope) -> RangeInclusive<i64> {
        self.low.at(scope).unwrap_or(i64::MIN)..=self.high.at(scope).unwrap_or(i64::MAX)
    }

    pub fn steps(&self, scope: &Scope) -> Steps {
        let (low, high) = self.at(scope).into_inner();
        let is_anchored = self.step == 1 || self.low.at(scope).is_some();
        Steps { low, high, step: if is_anchored { self.step } else { 1 } }
    }
}

/// The numbers from `low` to `high`, `step` apart.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    pub low: i64,
    pub high: i64,
    pub step: i64,
}

impl From<RangeInclusive<i64>> for Steps {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self { low: *range.start(), high: *range.end(), step: 1 }
    }
}

impl Steps {
    pub fn range(self) -> RangeInclusive<i64> {
        self.low..=self.high
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, number: i64) -> bool {
        self.range().contains(&number) && self.round_down(number) == number
    }

    /// The last step up to a number that is at least `low`.
    pub fn round_down(self, number: i64) -> i64 {
        number - (number.abs_diff(self.low) % self.step as u64) as i64
    }

    /// Unlike `Ord::clamp`, this accepts an empty range.
    pub fn clamp(self, number: i64) -> i64 {
        self.round_down(number.min(self.high).max(self.low))
    }

    pub fn within(self, range: RangeInclusive<i64>) -> Self {
        let least = self.low.max(*range.start());
        let below = self.round_down(least);
        let low = if below < least { below.saturating_add(self.step) } else { below };
        Self { low, high: self.high.min(*range.end()), step: self.step }
    }
}

pub fn ends(value: &Value) -> Result<[&Value; 2], BoundError> {
    match value.as_array().map(Vec::as_slice) {
        None => Ok([value, value]),
        Some([low, high]) => Ok([low, high]),
        Some(_) => Err(BoundError::NotAPair(value.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::shape::scope::Known;

    fn resolve(name: &str) -> Option<(usize, Type)> {
        match name {
            "n" => Some((0, Type::Int)),
            "a" => Some((1, Type::list(Type::Int))),
            "grid" => Some((2, Type::list(Type::Text))),
            _ => None,
        }
    }

    fn scope() -> Scope<'static> {
        let mut scope = Scope::empty();
        for value in [json!(10), json!([3, -1, 7, 3]), json!(["ab.", "..c"])] {
            scope.push(Known::of(&value));
        }
        scope
    }

    fn value_of(text: &str) -> Result<Option<i64>, BoundError> {
        Ok(Bound::new(&text.into(), &resolve)?.at(&scope()))
    }

    #[test]
    fn follows_the_rules_of_arithmetic() {
        for (text, value) in [
            ("n-1-2", 7),
            ("n * (n - 1) / 2", 45),
            ("1 + 2*n", 21),
            ("-10^9", -1_000_000_000),
            ("2e5 + 1_000", 201_000),
            ("2^63-1", i64::MAX),
            ("n^99", i64::MAX),
            ("5/(n-10)", i64::MAX),
            ("min(n, len(a)) + max(n, 11)", 15),
            ("-n % 3 + abs(a[1])", 3),
            ("sum(a) * max(a) + min(a)", 83),
            ("a[-2] + len(grid[0])", 10),
            ("count(a, 3) + count(grid, '.')", 5),
            ("max(a[n], 1, 2)", 2),
        ] {
            assert_eq!(value_of(text), Ok(Some(value)), "{text}");
        }
        assert_eq!(value_of("a[n-11] + 1"), Ok(None));
    }

    #[test]
    fn conditions_hold_unless_they_are_known_to_fail() {
        for (text, holds) in [
            ("1 <= len(a) < n", true),
            ("1 <= n < len(a)", false),
            ("n > 9 and not n >= 11", true),
            ("n == 1 or n == 2 and n != 3", false),
            ("grid[1][-1] == 'c' and grid[0] < \"b\"", true),
            ("grid[0] == grid[1]", false),
            ("a[9] == 1", true),
            ("not a[9] == 1", true),
            ("a[9] == 1 and n == 1", false),
        ] {
            assert_eq!(condition(text, &resolve).unwrap().holds(&scope()), holds, "{text}");
        }
    }

    #[test]
    fn refuses_what_it_cannot_read() {
        for text in ["", "n-", "2n", "n n", "(n", "min(n)", "sqrt(n)", "1.5", "m", &"(".repeat(999)]
        {
            assert!(value_of(text).is_err(), "{text}");
        }
        for text in ["n", "n = 1", "n[0] == 1", "grid[0] == 1", "sum(grid) > 1", "n > 1 and 2"] {
            assert!(condition(text, &resolve).is_err(), "{text}");
        }
    }
}
