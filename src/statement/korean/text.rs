//! Tokens as words again, for what is easier to find in a string than with a pattern.

use crate::statement::grammar::{Class, Token, split_outside, tokens};

/// The tokens of a sentence. Quotes that only stress a term or a size are dropped.
pub fn words(sentence: &str) -> Vec<Token> {
    let all = tokens(sentence);
    let mut words = Vec::new();
    for (index, token) in all.iter().enumerate() {
        let inside = if token.class == Class::Quoted { tokens(&token.text) } else { Vec::new() };
        let is_template = mentions(&all[index + 1..all.len().min(index + 5)], "형태|형식|같은|꼴");
        let is_term = inside.len() > 1 && inside.iter().all(is_hangul) && !is_template;
        let is_size = matches!(&inside[..], [_, times, _] if times.is("x"));
        if is_term || is_size {
            let start = words.len();
            words.extend(inside);
            words[start].is_spaced = token.is_spaced;
        } else {
            words.push(token.clone());
        }
    }
    words
}

pub fn spelled(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.is_spaced && !text.is_empty() {
            text.push(' ');
        }
        if token.class == Class::Quoted {
            text.extend(["\"", &token.text, "\""]);
        } else {
            text += &token.text;
        }
    }
    text
}

/// Whether it has one of the phrases, which `|` separates. A blank in a phrase may be missing.
pub fn mentions(tokens: &[Token], phrases: &str) -> bool {
    let text = spelled(tokens);
    let joined = text.replace(' ', "");
    phrases.split('|').any(|phrase| {
        if phrase.contains(' ') {
            joined.contains(&phrase.replace(' ', ""))
        } else {
            text.contains(phrase)
        }
    })
}

pub fn is_hangul(token: &Token) -> bool {
    token.class == Class::Word && token.text.starts_with(|first| ('가'..='힣').contains(&first))
}

pub fn is_latin(token: &Token) -> bool {
    token.class == Class::Word && token.text.is_ascii()
}

/// Whether no syllable of the same word follows the token at this index.
pub fn ends_word(tokens: &[Token], index: usize) -> bool {
    tokens.get(index + 1).is_none_or(|next| next.is_spaced || !is_hangul(next))
}

/// The parts between the commas that no bracket encloses.
pub fn split_at_commas(tokens: &[Token]) -> Vec<&[Token]> {
    split_outside(tokens, &[",", ";"])
}

/// Without the full stop, and other marks at the end.
pub fn trimmed(mut tokens: &[Token]) -> &[Token] {
    while let [rest @ .., last] = tokens
        && last.is_any(&[".", ",", ";", "..", "-", ":", "!"])
    {
        tokens = rest;
    }
    tokens
}
