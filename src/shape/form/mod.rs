//! Strings of a given form: a pattern, a date, balanced brackets, or a number of any size.
//!
//! Each is built from a series of [`Choices`], so that one function serves to generate and to
//! enumerate.

mod big_int;
mod brackets;
mod date;
mod pattern;
mod simpler;

use std::fmt;
use std::ops::RangeInclusive;

use super::value::without_repeats;
pub use big_int::{BigInt, BigInts};
pub use brackets::Brackets;
pub use date::Dates;
pub use pattern::{Pattern, PatternError};

/// Each method gives None for an empty range.
pub trait Choices {
    /// A number, or the index of a character.
    fn number(&mut self, range: RangeInclusive<i64>) -> Option<i64>;
    /// An alternative, a length or a number of repeats.
    fn branch(&mut self, range: RangeInclusive<usize>) -> Option<usize>;
}

/// In characters.
pub type Lengths = RangeInclusive<usize>;

fn overlap(left: &Lengths, right: &Lengths) -> Lengths {
    *left.start().max(right.start())..=*left.end().min(right.end())
}

#[derive(Clone, Debug)]
pub enum Form {
    Pattern(Pattern),
    Date(Dates),
    Brackets(Brackets),
    BigInt(BigInts),
}

impl Form {
    pub fn matches(&self, text: &str) -> bool {
        match self {
            Self::Pattern(pattern) => pattern.matches(text),
            Self::Date(dates) => dates.contains(text),
            Self::Brackets(brackets) => brackets.partners(text).is_some(),
            Self::BigInt(range) => range.contains(text),
        }
    }

    /// None if the choices lead to no string of such a length.
    pub fn build(&self, lengths: Lengths, choices: &mut dyn Choices) -> Option<String> {
        let text = match self {
            Self::Pattern(pattern) => pattern.build(lengths.clone(), choices),
            Self::Date(dates) => dates.build(choices),
            Self::Brackets(brackets) => brackets.build(lengths.clone(), choices),
            Self::BigInt(range) => range.build(lengths.clone(), choices),
        }?;
        lengths.contains(&text.chars().count()).then_some(text)
    }

    /// The end is `usize::MAX` if there is no longest string.
    pub fn lengths(&self) -> Lengths {
        match self {
            Self::Pattern(pattern) => pattern.lengths(),
            Self::Date(_) => date::LENGTH..=date::LENGTH,
            Self::Brackets(_) => 0..=usize::MAX,
            Self::BigInt(range) => range.lengths(),
        }
    }

    /// The characters that may occur, simplest first.
    pub fn alphabet(&self) -> Vec<char> {
        match self {
            Self::Pattern(pattern) => pattern.alphabet(),
            Self::Brackets(brackets) => brackets.pairs.concat(),
            Self::Date(_) | Self::BigInt(_) => "0123456789-./".chars().collect(),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => write!(formatter, "of the pattern '{}'", pattern.source),
            Self::Date(dates) => write!(formatter, "a date from {} to {}", dates.first, dates.last),
            Self::Brackets(_) => write!(formatter, "a string of balanced brackets"),
            Self::BigInt(range) => write!(formatter, "a whole number in {}", range.source),
        }
    }
}

/// Expands runs such as `a-z` and `0-9`. Any other `-` stands for itself.
pub fn expand_runs(text: &str) -> Vec<char> {
    let written: Vec<char> = text.chars().collect();
    let mut all = Vec::new();
    let mut at = 0;
    while at < written.len() {
        let first = written[at];
        let mut last = first;
        at += 1;
        if let ['-', to, ..] = written[at..]
            && is_run(first, to)
        {
            last = to;
            at += 2;
        }
        all.extend(first..=last);
    }
    without_repeats(all)
}

fn is_run(from: char, to: char) -> bool {
    let classes = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    from < to && classes.iter().any(|is_member| is_member(&from) && is_member(&to))
}
