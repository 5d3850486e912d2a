//! The places in an input that a pass can edit.

use serde_json::Value;

use crate::shape::form::Form;
use crate::shape::kind::{Kind, Nodes};
use crate::shape::repair::{Axis, Path};

/// A length or a count that is above its lower bound.
pub struct Extent {
    pub path: Path,
    pub axis: Axis,
    pub now: usize,
    pub least: usize,
}

pub struct Number {
    pub path: Path,
    pub now: i64,
    /// The value nearest to zero that its range allows.
    pub simple: i64,
}

/// A list, string, grid, permutation, tree or call sequence, or a lone float or bool.
pub struct Clearable<'a> {
    pub path: Path,
    pub kind: &'a Kind,
    /// In items, characters or cells.
    pub size: usize,
}

/// A string, or a grid of characters.
pub struct Letters<'a> {
    pub path: Path,
    pub alphabet: &'a [char],
}

pub struct Permutation {
    pub path: Path,
    pub length: usize,
}

/// Nodes or calls, which can be rearranged.
pub struct Structure<'a> {
    pub path: Path,
    /// None for calls.
    pub nodes: Option<&'a Nodes>,
    pub value: Value,
}

/// Another value to try at a place.
pub struct Replacement {
    pub path: Path,
    pub value: Value,
}

/// A string that has a pattern or a format.
pub struct FormedString<'a> {
    pub path: Path,
    pub form: &'a Form,
    pub text: String,
}

/// A short string, which may have copies elsewhere in the input.
pub struct Word<'a> {
    pub path: Path,
    pub text: String,
    pub alphabet: &'a [char],
}
