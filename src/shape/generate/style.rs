//! How numbers are spread over their range. Uniform ones alone would never be equal, tiny, all
//! negative or at a boundary, which is where bugs are.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::shape::kind::simplest;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    Uniform,
    /// Within this distance of zero, or of the bound nearest to it.
    Near(i64),
    /// Every order of magnitude alike.
    Spread,
    Negative,
    Boundaries,
    /// Powers of two and ten, and their neighbours.
    Powers,
    Highest,
    Lowest,
    /// All the same: what this seed gives.
    Equal(u64),
    /// All the same: this many 256ths of the way through the range.
    Middle(u8),
}

impl Style {
    pub fn random(rng: &mut Rng) -> Self {
        match rng.u8(..19) {
            0..3 | 18 => Self::Uniform,
            3..6 => Self::Near(rng.i64(1..=3)),
            6..9 => Self::Near(10),
            9 => Self::Near(100),
            10 | 16 => Self::Spread,
            11 => Self::Negative,
            12 => Self::Boundaries,
            13 => Self::Highest,
            17 => Self::Powers,
            14 if rng.bool() => Self::Lowest,
            _ => Self::Equal(rng.u64(..)),
        }
    }

    /// Mostly a few small numbers, so that a capacity is reached and keys come round again.
    pub fn for_class(rng: &mut Rng) -> Self {
        if rng.bool() { Self::Near(rng.i64(2..=5)) } else { Self::random(rng) }
    }

    /// The range must not be empty.
    pub fn pick(self, range: RangeInclusive<i64>, rng: &mut Rng) -> i64 {
        let low = *range.start();
        let high = *range.end();
        let simple = simplest(&range);
        match self {
            Self::Uniform => rng.i64(range),
            Self::Near(distance) => rng.i64(near(range, distance)),
            Self::Spread => {
                let bits =
                    low.abs_diff(simple).max(high.abs_diff(simple)).checked_ilog2().unwrap_or(0);
                Self::Near(i64::MAX >> (62 - rng.u32(..=bits.min(62)))).pick(range, rng)
            }
            Self::Negative if low < 0 => Self::Spread.pick(low..=high.min(-1), rng),
            Self::Negative => Self::Spread.pick(range, rng),
            Self::Boundaries => {
                let boundary = [low, high, simple][rng.usize(..3)];
                boundary.saturating_add([0, 0, 1, -1][rng.usize(..4)]).clamp(low, high)
            }
            Self::Powers => {
                let number = Self::Spread.pick(range, rng);
                let base = if rng.bool() { 2_u64 } else { 10 };
                let power = base.pow(number.unsigned_abs().max(1).ilog(base));
                let power = i64::try_from(power).unwrap_or(i64::MAX) * number.signum();
                power.saturating_add(rng.i64(-1..=1)).clamp(low, high)
            }
            Self::Middle(part) => {
                let offset = u128::from(high.abs_diff(low)) * u128::from(part) / 256;
                low.saturating_add_unsigned(offset as u64)
            }
            Self::Highest => high,
            Self::Lowest => low,
            Self::Equal(seed) => Self::Spread.pick(range, &mut Rng::with_seed(seed)),
        }
    }
}

/// The part of a range within `distance` of its simplest number.
pub fn near(range: RangeInclusive<i64>, distance: i64) -> RangeInclusive<i64> {
    let simple = simplest(&range);
    simple.saturating_sub(distance).max(*range.start())
        ..=simple.saturating_add(distance).min(*range.end())
}
