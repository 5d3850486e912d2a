//! Telling where one chain of comparisons ends and the next begins.
//!
//! A comma does both jobs in `1 <= u, v <= n, u != v`.

use crate::statement::grammar::{Class, Token, is_relation, split_outside};

pub fn chains(tokens: &[Token]) -> Vec<&[Token]> {
    let mut chains = Vec::new();
    for group in split_outside(tokens, &[";"]) {
        let mut start = 0;
        let mut comma = 0;
        for part in split_outside(group, &[","]) {
            comma += part.len();
            if comma < group.len() && ends_chain(tokens, &group[start..comma], &group[comma + 1..])
            {
                chains.push(&group[start..comma]);
                start = comma + 1;
            }
            comma += 1;
        }
        chains.push(&group[start..]);
    }
    chains
}

fn ends_chain(whole: &[Token], chain: &[Token], rest: &[Token]) -> bool {
    let Some(sign) = chain.iter().rposition(is_relation) else { return has_words(chain) };
    let Some(next_sign) = rest.iter().position(is_relation) else { return false };
    let last = &chain[sign + 1..];
    let next = &rest[..next_sign];
    let is_less = |token: &Token| token.is_any(&["<", "<="]);
    let is_greater = |token: &Token| token.is_any(&[">", ">="]);
    let goes_on = is_less(&chain[sign]) && is_less(&rest[next_sign])
        || is_greater(&chain[sign]) && is_greater(&rest[next_sign]);
    let starts_with_bound = chain[0].class == Class::Number || chain[0].is("-");
    if !goes_on || !starts_with_bound || !is_subjects(last) || !is_subjects(next) {
        return true;
    }
    // `1 <= a, b` lacks its upper bound. `1 <= k <= n, m` may have it, so the names decide.
    let is_open = !chain[..sign].iter().any(is_relation);
    !is_open && last.iter().chain(next).any(|token| is_repeated(whole, token))
}

/// No formula has two words in a row.
fn has_words(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| pair.iter().all(|token| token.class == Class::Word))
}

/// A list of names, or of their lengths.
fn is_subjects(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.class == Class::Word || token.is_any(&[",", "|", ".."]))
}

fn is_repeated(whole: &[Token], name: &Token) -> bool {
    name.class == Class::Word && whole.iter().filter(|token| token.text == name.text).count() > 1
}
