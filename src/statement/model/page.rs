//! What a site's reader makes of a page.

use super::fact::{Fact, Sentence};
use super::form::Record;
use super::sample::Sample;
use crate::site::Site;

#[derive(Debug)]
pub struct Page {
    pub site: Site,
    pub settings: Settings,
    /// Or why the input's form is unknown, as a clause: "the examples name no arguments".
    pub inputs: Result<Inputs, String>,
    /// The constraints and promises, in the page's order.
    pub sentences: Vec<Sentence>,
}

#[derive(Debug)]
pub struct Inputs {
    pub record: Record,
    /// What the form itself implies, such as the counts without which a text cannot be parsed.
    pub given: Vec<Fact>,
    pub examples: Vec<Sample>,
}

/// The keys of judge.toml beside the description.
#[derive(Debug, Default, PartialEq)]
pub struct Settings {
    /// With its unit, as judge.toml has it: "2s".
    pub time_limit: Option<Stated<String>>,
    /// Such as "256M".
    pub memory_limit: Option<Stated<String>>,
    pub order: Option<Stated<Order>>,
    pub tolerance: Option<Stated<f64>>,
    /// The sentence that allows any letter case.
    pub any_case: Option<String>,
    /// The sentence that allows several answers, if no other setting covers them.
    pub several_answers: Option<String>,
}

#[derive(Debug, PartialEq)]
pub struct Stated<T> {
    pub value: T,
    pub sentence: String,
}

/// Where the order of an answer's items is free.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Outer,
    EveryDepth,
}

impl Settings {
    /// Whether the tolerance is said to be absolute, and not also relative.
    pub fn is_tolerance_absolute(&self) -> bool {
        let Some(tolerance) = &self.tolerance else { return false };
        let has = |words: [&str; 2]| words.iter().any(|word| tolerance.sentence.contains(word));
        has(["absolute", "절대"]) && !has(["relative", "상대"])
    }
}

impl<T> Stated<T> {
    pub fn new(value: T, sentence: &str) -> Self {
        Self { value, sentence: sentence.to_owned() }
    }
}
