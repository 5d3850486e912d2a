//! Deciding whether an answer is right.

mod checker;
pub mod compare;
pub mod interactive;
mod kattis;
pub mod notation;
mod testlib;

use crate::blob::Blob;
use crate::problem::Input;
use crate::score::{Award, CasePoints};
pub use checker::{Checker, Role, Scoring};

/// How many bytes of a checker's message are shown.
const MESSAGE_LIMIT: usize = 1024;

/// An input with its right answer.
#[derive(Clone)]
pub struct Case {
    pub input: Input,
    pub expected: Blob,
    /// From the case's Kattis test group, for the validator or the default comparison.
    /// None for a new input, which has no group.
    pub flags: Option<Vec<String>>,
    pub points: Option<CasePoints>,
}

impl Case {
    pub fn new(input: Input, expected: Blob) -> Self {
        Self { input, expected, flags: None, points: None }
    }
}

#[derive(Clone, Debug)]
pub enum Ruling {
    Right,
    /// By a built-in comparison.
    Differs(compare::Mismatch),
    /// By a checker or interactor.
    Checked(Feedback),
}

#[derive(Clone, Debug)]
pub struct Feedback {
    pub passes: bool,
    pub award: Option<Award>,
    pub message: String,
}

/// What a checker or interactor that exited has said.
enum Outcome {
    Ruled(Ruling),
    /// It gave these points, and does not say out of how many.
    Scored(Option<f64>),
    /// It gave a score that its format forbids. The phrase says how.
    InvalidScore(&'static str),
    Failed,
}

impl Ruling {
    fn rejected(message: String) -> Self {
        Self::Checked(Feedback { passes: false, award: None, message })
    }

    pub fn passes(&self) -> bool {
        matches!(self, Self::Right | Self::Checked(Feedback { passes: true, .. }))
    }
}
