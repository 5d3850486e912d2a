//! Taking a sentence's brackets out of it.

use super::spelling::{is_small_word, word};
use crate::statement::grammar::{Class, Token, closing_bracket, has, is_relation};

/// Marks the place of an aside.
pub const ASIDE: &str = "◊";

#[derive(Default)]
pub struct Split {
    pub main: Vec<Token>,
    /// What the brackets with a comparison hold: `1 <= n <= 100`.
    pub asides: Vec<Vec<Token>>,
    /// What those with only words hold: "without quotes".
    pub remarks: Vec<Vec<Token>>,
}

/// The brackets of a formula stay.
pub fn split_asides(mut rest: &[Token]) -> Split {
    let mut split = Split::default();
    while let Some(token) = rest.first() {
        // A bracket that is never closed runs to the end.
        let end = closing_bracket(rest).unwrap_or(rest.len());
        let inside = if token.is("(") { &rest[1..end] } else { &[] };
        if inside.iter().any(is_relation) {
            split.main.push(word(ASIDE));
            split.asides.push(inside.to_vec());
        } else if is_prose(inside) && !has(&inside[..1], &["inclusive", "both"]) {
            split.remarks.push(inside.to_vec());
        } else {
            split.main.push(token.clone());
            rest = &rest[1..];
            continue;
        }
        rest = rest.get(inside.len() + 2..).unwrap_or_default();
    }
    split
}

fn is_prose(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| {
        let is_long = token.text.len() > 3 && token.text.chars().all(char::is_alphabetic);
        token.class == Class::Word && is_long
            || is_small_word(token) && !token.is_any(&["min", "max", "an"])
    })
}
