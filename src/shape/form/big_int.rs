//! Whole numbers of any size, as decimal digits. Nothing calculates with them.

use std::cmp::Ordering;

use super::{Choices, Lengths, overlap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BigInt {
    is_negative: bool,
    digits: String,
}

impl BigInt {
    /// Only the plain form: no plus sign, no leading zero, and no "-0".
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_plain = text == "0" || digits.starts_with(|first| ('1'..='9').contains(&first));
        (is_plain && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| Self { is_negative: digits != text, digits: digits.to_owned() })
    }

    fn compare(&self, other: &Self) -> Ordering {
        let by_size = (self.digits.len(), &self.digits).cmp(&(other.digits.len(), &other.digits));
        let by_sign = other.is_negative.cmp(&self.is_negative);
        by_sign.then(if self.is_negative { by_size.reverse() } else { by_size })
    }
}

#[derive(Clone, Debug)]
pub struct BigInts {
    low: BigInt,
    high: BigInt,
    /// The range as it was written, which may be far shorter than its digits.
    pub source: String,
}

/// The numbers of one sign.
struct Side<'a> {
    sign: &'static str,
    nearest: &'a str,
    farthest: &'a str,
}

impl Side<'_> {
    fn lengths(&self) -> Lengths {
        self.sign.len() + self.nearest.len()..=self.sign.len() + self.farthest.len()
    }
}

impl BigInts {
    /// None if the range is empty.
    pub fn new(low: BigInt, high: BigInt, source: String) -> Option<Self> {
        low.compare(&high).is_le().then_some(Self { low, high, source })
    }

    pub fn contains(&self, text: &str) -> bool {
        let Some(number) = BigInt::parse(text) else { return false };
        self.low.compare(&number).is_le() && number.compare(&self.high).is_le()
    }

    fn sides(&self) -> Vec<Side<'_>> {
        let mut sides = Vec::new();
        if !self.high.is_negative {
            let nearest = if self.low.is_negative { "0" } else { &self.low.digits };
            sides.push(Side { sign: "", nearest, farthest: &self.high.digits });
        }
        if self.low.is_negative {
            let nearest = if self.high.is_negative { &self.high.digits } else { "1" };
            sides.push(Side { sign: "-", nearest, farthest: &self.low.digits });
        }
        sides
    }

    pub fn lengths(&self) -> Lengths {
        let sides = self.sides();
        let shortest = sides.iter().map(|side| *side.lengths().start()).min();
        let longest = sides.iter().map(|side| *side.lengths().end()).max();
        shortest.unwrap_or(0)..=longest.unwrap_or(0)
    }

    pub fn build(&self, lengths: Lengths, choices: &mut dyn Choices) -> Option<String> {
        let mut sides = self.sides();
        sides.retain(|side| !overlap(&side.lengths(), &lengths).is_empty());
        let side = &sides[choices.branch(0..=sides.len().checked_sub(1)?)?];
        let count = choices.branch(overlap(&side.lengths(), &lengths))? - side.sign.len();
        let power_of_ten = format!("1{}", "0".repeat(count - 1));
        let nines = "9".repeat(count);
        let low = if count == side.nearest.len() { side.nearest } else { &power_of_ten };
        let high = if count == side.farthest.len() { side.farthest } else { &nines };
        Some(side.sign.to_owned() + &digits_between(low, high, choices)?)
    }
}

/// Both ends have the same number of digits.
fn digits_between(low: &str, high: &str, choices: &mut dyn Choices) -> Option<String> {
    let mut digits = String::new();
    let mut follows_low = true;
    let mut follows_high = true;
    for (low, high) in low.bytes().zip(high.bytes()) {
        let least = if follows_low { low - b'0' } else { 0 };
        let most = if follows_high { high - b'0' } else { 9 };
        let digit = b'0' + choices.number(least.into()..=most.into())? as u8;
        follows_low &= digit == low;
        follows_high &= digit == high;
        digits.push(digit.into());
    }
    Some(digits)
}
