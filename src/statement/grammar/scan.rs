//! Searching and splitting a sentence's tokens, where a pattern would be too much.

use super::token::Token;

pub fn has(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is_any(words))
}

pub fn is_relation(token: &Token) -> bool {
    token.is_any(&["<", "<=", ">", ">=", "=", "!="])
}

/// The indexes of the tokens that no bracket encloses. Brackets are left out too.
pub fn outside_brackets(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0_usize;
    let mut outside = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "[", "{"]) {
            depth += 1;
        } else if token.is_any(&[")", "]", "}"]) {
            depth = depth.saturating_sub(1);
        } else if depth == 0 {
            outside.push(index);
        }
    }
    outside
}

/// The parts between the separators that no bracket encloses.
pub fn split_outside<'a>(tokens: &'a [Token], separators: &[&str]) -> Vec<&'a [Token]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for index in outside_brackets(tokens) {
        if tokens[index].is_any(separators) {
            parts.push(&tokens[start..index]);
            start = index + 1;
        }
    }
    parts.push(&tokens[start..]);
    parts
}

/// The index of the round bracket that closes the one at the start.
pub fn closing_bracket(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        depth = (depth + usize::from(token.is("("))).checked_sub(usize::from(token.is(")")))?;
        if depth == 0 {
            return (index > 0).then_some(index);
        }
    }
    None
}
