//! Taking the remarks in round brackets out of a sentence.

use super::scope::Scope;
use super::text::{is_hangul, is_latin, mentions};
use crate::statement::grammar::{Class, Token, closing_bracket, is_relation};

pub struct Separated {
    pub main: Vec<Token>,
    pub asides: Vec<Vec<Token>>,
}

/// Brackets that hold a tuple or arithmetic stay.
pub fn separate(scope: &Scope, mut rest: &[Token]) -> Separated {
    let mut main: Vec<Token> = Vec::new();
    let mut asides = Vec::new();
    while let Some(first) = rest.first() {
        let Some(end) = closing_bracket(rest) else {
            main.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        let inside = &rest[1..end];
        let follows_noun = main.last().is_some_and(is_hangul) && !first.is_spaced;
        match inside {
            // "마침표(.)"
            [sign] if matches!(sign.class, Class::Sign | Class::Quoted) => {
                main.push(Token { class: Class::Quoted, ..sign.clone() });
            }
            // "길이(= n)"
            [sign, ..] if sign.is("=") && rest[end..].iter().chain(&main).any(is_relation) => {
                main.extend_from_slice(inside);
            }
            // "1 ≤ (a의 길이 = n) ≤ 9", "(a의 길이) 미만"
            _ if !follows_noun && is_operand(&main, inside, &rest[end + 1..]) => {
                let is_equation = inside.iter().any(is_relation);
                main.extend_from_slice(if is_equation { inside } else { &rest[..=end] });
            }
            // "크기(size)", "사람의 수(names의 길이)"
            [name, ..]
                if follows_noun
                    && scope.is_name(name)
                    && !scope.has_name(&main)
                    && !inside.iter().any(|it| is_relation(it) || it.class == Class::Number) =>
            {
                main.extend_from_slice(inside);
            }
            [word] if follows_noun && is_latin(word) => {}
            _ if inside.iter().any(|token| is_hangul(token) || is_relation(token)) => {
                asides.push(inside.to_vec());
            }
            _ => main.extend_from_slice(&rest[..=end]),
        }
        rest = &rest[end + 1..];
    }
    Separated { main, asides }
}

fn is_operand(before: &[Token], inside: &[Token], after: &[Token]) -> bool {
    let follows_sign =
        before.last().is_some_and(|it| is_relation(it) || it.is_any(&["+", "-", "*"]));
    let starts_chain = before.is_empty() && after.first().is_some_and(is_relation);
    let is_limit = mentions(&after[..after.len().min(2)], "이상|이하|미만|초과|보다")
        && before.last().is_none_or(is_hangul);
    let has_bound = inside.iter().any(|token| is_relation(token) && !token.is("="));
    (follows_sign || starts_chain || is_limit) && !has_bound
}

/// The sentence without the brackets that hold words or bounds, and what they held.
pub fn take_asides(mut rest: &[Token]) -> (Vec<Token>, Vec<Vec<Token>>) {
    let mut main = Vec::new();
    let mut asides = Vec::new();
    while !rest.is_empty() {
        let end = closing_bracket(rest).unwrap_or(0);
        if rest[..end].iter().any(|token| is_hangul(token) || is_relation(token) || token.is("~")) {
            asides.push(rest[1..end].to_vec());
        } else {
            main.extend_from_slice(&rest[..=end]);
        }
        rest = &rest[end + 1..];
    }
    (main, asides)
}
