//! Whole clauses. Each is read in full, or not at all.

use std::sync::LazyLock;

use super::reader::{Facts, Reader};
use super::spelling::word;
use super::vocabulary::table;
use super::{graphs, indexes, predicates, subjects, sums};
use crate::statement::grammar::{Captures, Class, Table, Token, is_relation, split_outside};
use crate::statement::model::{Expr, Fact, Form, Property, Relation};
use crate::statement::stdin::chains;

static CLAUSES: LazyLock<Table<Vec<Fact>, Reader>> = LazyLock::new(|| {
    table(&[
        (
            "(@promise|[please] note [that]|that|also|additionally|in addition|besides [that]\
             |moreover|furthermore\
             |similarly|here|where|and|(for|in) (each|every) @test) [,|:] {}",
            |reader, c| clause(reader, c[0]),
        ),
        ("{}", |reader, c| indexes::is_range(reader, c[0]).then(Vec::new)),
        ("{} [,] (for [all|each|every|any]|if|when|whenever|where) {}", |reader, c| {
            if indexes::is_range(reader, c[1]) { clause(reader, c[0]) } else { None }
        }),
        (
            "[the (condition|inequality)] {} (holds|@be (satisfied|fulfilled)|in (each\
             |every) @test|for (each|every) @test)",
            |reader, c| clause(reader, c[0]),
        ),
        ("(for [all|each|every|any]|if) {} [,|:] [then] {}", |reader, c| {
            if indexes::is_range(reader, c[0]) { clause(reader, c[1]) } else { None }
        }),
        (
            "(all|each|every) [of] [the] [given|input] (@numbers|input|inputs) [given] [(in|of\
             |from) [the] input [data]] \
             @be [an] (integer|integers)|[the] input [values] (is|are|consists of) [all] integers",
            |reader, _| reader.all(&Form::Float).is_empty().then(Vec::new),
        ),
        ("{}", |reader, c| indexes::read(reader, c[0])),
        ("{}", |reader, c| sums::read(reader, c[0])),
        ("{}", |reader, c| formulas(reader, c[0])),
        ("{}", |reader, c| graphs::read(reader, c[0])),
        ("let {} be the length of {}|{} [(—|is|means|denotes)] [the] length of {}", name_of_length),
        (
            "{} @be [an] (integer|integers) [,] (satisfying|such that|with|where\
             |and satisfies) {}|{} [, {} ,] (satisfies|satisfy) {}",
            |reader, c| {
                subjects::read(reader, &[c[0], c[2]].concat())?;
                formulas(reader, &[c[1], c[4]].concat())
            },
        ),
        (r"{} ∈ \{ {} \}", |reader, c| {
            predicates::said(reader, c[0], &[&[word("is")], c[1]].concat())
        }),
        ("{} {}", subject_and_predicate),
        ("{} (,|;|[,] and) {}", |reader, c| {
            Some([clause(reader, c[0])?, clause(reader, c[1])?].concat())
        }),
    ])
});

pub fn clause(reader: &Reader, tokens: &[Token]) -> Facts {
    CLAUSES.read(reader, tokens)
}

fn subject_and_predicate(reader: &Reader, captures: &Captures) -> Facts {
    if !captures[1][0].is_spaced || captures[1][0].class != Class::Word {
        return None;
    }
    predicates::said(reader, &subjects::read(reader, captures[0])?, captures[1])
}

fn name_of_length(reader: &Reader, captures: &Captures) -> Facts {
    let name = if captures[0].is_empty() { captures[2] } else { captures[0] };
    let string = if captures[0].is_empty() { captures[3] } else { captures[1] };
    let length = subjects::length_of(&subjects::read(reader, string)?);
    reader.english(&[name, &[word("=")][..], &length].concat())
}

/// One chain of comparisons, or several.
fn formulas(reader: &Reader, tokens: &[Token]) -> Facts {
    if !tokens.iter().any(is_relation) {
        return None;
    }
    let chains = chains(tokens);
    if chains.len() > 1 {
        let facts: Option<Vec<_>> = chains.iter().map(|chain| clause(reader, chain)).collect();
        return Some(facts?.concat());
    }
    if let [left, right] = split_outside(tokens, &["or"])[..] {
        return either_value(reader, left, right);
    }
    if !tokens.iter().all(|token| reader.is_mathematics(token)) {
        return None;
    }
    absolute(reader, tokens).or_else(|| digits(reader, tokens)).or_else(|| reader.english(tokens))
}

/// `0 <= si <= 9`, of the characters of a string.
fn digits(reader: &Reader, tokens: &[Token]) -> Facts {
    let [[low], middle, [high]] = split_outside(tokens, &["<="])[..] else { return None };
    let [low, high] = [low, high].map(|end| end.text.parse().ok().filter(char::is_ascii_digit));
    let [character] = reader.places(middle)?.try_into().ok()?;
    let alphabet = Property::Alphabet((low?..=high?).collect());
    (*reader.form(&character) == Form::Character && character.is_each())
        .then(|| vec![Fact::Is(character.parent(), alphabet)])
}

/// `x = 1 or x = 2`
fn either_value(reader: &Reader, left: &[Token], right: &[Token]) -> Facts {
    let [name, first] = split_outside(left, &["="])[..] else { return None };
    let [again, second] = split_outside(right, &["="])[..] else { return None };
    if reader.places(name)? != reader.places(again)? {
        return None;
    }
    predicates::said(reader, name, &[&[word("is")], first, &[word("or")], second].concat())
}

/// `|x|, |y| <= 100` and `1 <= |x| <= 100`, of numbers.
fn absolute(reader: &Reader, tokens: &[Token]) -> Facts {
    let (low, middle, high) = match split_outside(tokens, &["<="])[..] {
        [middle, high] => (0, middle, high),
        [low, middle, high] => (reader.expression(low)?.as_number()?, middle, high),
        _ => return None,
    };
    let high = reader.expression(high)?;
    let mut facts = Vec::new();
    for bars in split_outside(middle, &[","]) {
        let [open, inside @ .., close] = bars else { return None };
        if !open.is("|") || !close.is("|") || !(0..=1).contains(&low) {
            return None;
        }
        for value in reader.expressions(inside)? {
            if low == 1 {
                facts.push(Fact::Compare(value.clone(), Relation::Differs, Expr::Number(0)));
            }
            facts.extend(predicates::within(reader, value, &high)?);
        }
    }
    Some(facts)
}
