//! Numbers in an output, and when two are close enough.

use std::cmp::Ordering;

use crate::problem::{Comparison, Mode};

/// Above this a double no longer holds every integer.
pub const LAST_EXACT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    /// What rounding took off a large number, so that neighbouring integers stay 1 apart.
    lost: f64,
}

impl Number {
    /// A finite decimal number. `nan` and `inf` are words.
    pub fn parse(token: &[u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
        let lost = if value.abs() < LAST_EXACT { None } else { rounding_loss(text, value) };
        Some(Self { value, lost: lost.unwrap_or(0.0) })
    }

    pub fn order(&self, other: &Self) -> Ordering {
        self.value.total_cmp(&other.value).then(self.lost.total_cmp(&other.lost))
    }
}

fn rounding_loss(text: &str, value: f64) -> Option<f64> {
    if text.contains(['e', 'E']) {
        return None;
    }
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let fraction = fraction.parse().unwrap_or(0.0_f64).copysign(value);
    Some((whole.parse::<i128>().ok()? - value as i128) as f64 + fraction)
}

#[derive(Clone, Copy)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
    /// Kattis's validator computes in plain doubles, and its verdicts are the ones to give.
    plain_doubles: bool,
}

impl Tolerance {
    pub fn of(comparison: &Comparison) -> Option<Self> {
        let absolute = comparison.absolute_tolerance;
        let relative = comparison.relative_tolerance;
        if absolute.is_none() && relative.is_none() {
            return None;
        }
        Some(Self {
            absolute: absolute.unwrap_or(0.0),
            relative: relative.unwrap_or(0.0),
            plain_doubles: matches!(comparison.mode, Mode::Kattis { .. }),
        })
    }

    fn margin(self, expected: Number) -> f64 {
        self.absolute.max(self.relative * expected.value.abs())
    }

    pub fn accepts(self, expected: Number, got: Number) -> bool {
        let error = expected.value - got.value;
        let margin = self.margin(expected);
        if self.plain_doubles {
            return error.abs() <= margin;
        }
        // 1.1 is within 0.1 of 1, although the nearest doubles are not.
        let rounding = f64::EPSILON * (expected.value.abs() + margin);
        (error + (expected.lost - got.lost)).abs() <= margin + rounding.min(margin / 1024.0)
    }

    /// Bounds that hold every value accepted for `expected`, and little else.
    pub fn bounds(self, expected: Number) -> (f64, f64) {
        let radius = 1.01 * self.margin(expected) + 4.0 * f64::EPSILON * expected.value.abs();
        (expected.value - radius, expected.value + radius)
    }
}
