//! What may follow "is": "sorted in ascending order", "a permutation", "at most n".

use std::sync::LazyLock;

use super::characters::characters;
use super::claim::Claim::{self, *};
use super::subject::{column, place};
use super::values::{amount, range, values};
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Names, Table, Token, expression, has, time_pattern};
use crate::statement::model::{Expr, Property, Relation};

pub type Claims = Option<Vec<Claim>>;

static COMPLEMENTS: LazyLock<Table<Vec<Claim>>> = LazyLock::new(|| {
    table(&[
        ("@distinct [@items]", |_, _| Some(vec![Distinct])),
        ("[a] binary [@list|string|strings|@grid]", |_, _| Some(vec![Binary])),
        // Order.
        ("{} (by|of) [the|their] {} [in {}]", ordered_by),
        (
            "[sorted|given|arranged] [in] [a|an] strictly @ascending [order|array|sequence]",
            |_, _| Some(vec![Ordered(Property::Ascending), NoRepeats]),
        ),
        (
            "[sorted|given|arranged] [in] [a|an] strictly @descending [order|array|sequence]",
            |_, _| Some(vec![Ordered(Property::Descending), NoRepeats]),
        ),
        (
            "sorted|[sorted|given|arranged] [in] [a|an] (@ascending|non [-] @descending|nondecreasing) [order|array|sequence]",
            |_, _| Some(vec![Ordered(Property::Ascending)]),
        ),
        (
            "[sorted|given|arranged] [in] [a|an] (@descending|non [-] @ascending|nonincreasing) [order|array|sequence]",
            |_, _| Some(vec![Ordered(Property::Descending)]),
        ),
        (
            "[an] (sorted|ascending) [array] (and|that is) [possibly] rotated [between 1 and n times]",
            |_, _| Some(vec![Ordered(Property::Rotated)]),
        ),
        // Permutations.
        ("a permutation", |_, _| Some(vec![Permutation(None)])),
        ("a permutation of @all [@numbers] {}", |names, c| {
            Some(vec![Permutation(Some(range(names, c[0])?))])
        }),
        (r"a permutation of [the] [@numbers] \[ {} , [{} ,] [{} ,] .. [,] {} \]", |names, c| {
            Some(vec![Permutation(Some([amount(names, c[0])?, amount(names, c[3])?]))])
        }),
        ("a permutation of the first {} positive integers", |names, c| {
            Some(vec![Permutation(Some([Expr::Number(1), amount(names, c[0])?]))])
        }),
        ("a permutation of {}", |names, c| Some(vec![Rearranges(place(names, c[0])?)])),
        // Numbers.
        ("[a|an] (integer|integers|whole number)", |_, _| Some(vec![Integer])),
        ("[an] even [@numbers]", |_, _| Some(vec![Remainder { step: 2, remainder: 0 }])),
        ("[an] odd [@numbers]", |_, _| Some(vec![Remainder { step: 2, remainder: 1 }])),
        ("(divisible by|a multiple of) {}", multiple),
        ("[a] positive [@numbers]", |_, _| Some(vec![AtLeast(Expr::Number(1))])),
        ("[a] (non [-] negative|nonnegative) [@numbers]", |_, _| {
            Some(vec![AtLeast(Expr::Number(0))])
        }),
        ("[a] (non [-] zero|nonzero) [@numbers]", |_, _| {
            Some(vec![Compares(Relation::Differs, Expr::Number(0))])
        }),
        ("[a] [signed] 32 [-] bit [signed] integer", |_, _| Some(int_32())),
        ("[a|an] [valid] [@numbers] {}", between),
        ("[an] {} @numbers {}", parity_and_range),
        ("@at_most {}", |names, c| Some(vec![AtMost(amount(names, c[0])?)])),
        ("@at_least {}", |names, c| Some(vec![AtLeast(amount(names, c[0])?)])),
        ("[strictly] (less|smaller|fewer) than {}", |names, c| {
            Some(vec![Compares(Relation::Less, amount(names, c[0])?)])
        }),
        ("[strictly] (greater|larger|more) than {}", |names, c| {
            Some(vec![AtLeast(amount(names, c[0])?.plus(1))])
        }),
        ("(not equal to|different from) {}", |names, c| {
            Some(vec![Compares(Relation::Differs, amount(names, c[0])?)])
        }),
        ("a valid index (of|in) {}", valid_index),
        ("-1 or a valid index (of|in) {}", |names, c| {
            Some(vec![AtLeast(Expr::Number(-1)), valid_index(names, c)?.pop()?])
        }),
        // Choices.
        ("[either|only|one of [the] [following] [@items] [:]|in [the set]] {}", |names, c| {
            Some(vec![OneOf(values(names, c[0])?)])
        }),
        ("[either|one of] {}", made_of),
        ("[equal to|exactly] {}", equal_to),
        ("not empty|non [-] empty", |_, _| of_length(vec![AtLeast(Expr::Number(1))])),
        ("[a|an] [@items|node|nodes|present|contained|one of the @items] @of {}", member),
        // Strings, trees and graphs.
        ("[[a] [valid] (time|times)] [given|written] (in|of) the (format|form) [of] {}", time),
        ("[[a] [valid] (time|times)] [given|written] in [the] {} format", time),
        ("a (valid|balanced) (parentheses|parenthesis|bracket) (string|sequence)", |_, _| {
            strings(Property::Balanced)
        }),
        ("[a] [valid] (binary search tree|binary search trees|bst)", |_, _| is(Property::Search)),
        ("[a] complete [binary tree]", |_, _| is(Property::Complete)),
        ("[a] perfect [binary tree]", |_, _| is(Property::Perfect)),
        ("[a] full binary tree", |_, _| is(Property::Full)),
        ("a [valid] [undirected] tree|valid trees", |_, _| is(Property::Tree)),
        ("[a] connected [graph]", |_, _| is(Property::Connected)),
        ("a dag|[a] directed [and] acyclic [graph]", |_, _| {
            Some(vec![Is(Property::Directed), Is(Property::Acyclic)])
        }),
        ("acyclic", |_, _| is(Property::Acyclic)),
        ("symmetric", |_, _| is(Property::Symmetric)),
    ])
});

pub fn complement(names: &Names, tokens: &[Token]) -> Claims {
    COMPLEMENTS.read(names, tokens)
}

pub fn is(property: Property) -> Claims {
    Some(vec![Is(property)])
}

pub fn strings(property: Property) -> Claims {
    Some(vec![OfStrings(property)])
}

pub fn of_length(claims: Vec<Claim>) -> Claims {
    Some(claims.into_iter().map(|claim| Length(claim.into())).collect())
}

pub fn between(names: &Names, captures: &Captures) -> Claims {
    let [low, high] = range(names, captures[0])?;
    Some(vec![AtLeast(low), AtMost(high)])
}

fn multiple(names: &Names, captures: &Captures) -> Claims {
    let step =
        amount(names, captures[0])?.as_number().filter(|step| (1..1 << 32).contains(step))?;
    Some(vec![Remainder { step, remainder: 0 }])
}

pub fn member(names: &Names, captures: &Captures) -> Claims {
    let source = place(names, captures[0])?;
    names.form(&source).has_items().then(|| vec![Is(Property::MemberOf(source))])
}

fn valid_index(names: &Names, captures: &Captures) -> Claims {
    let length = Expr::length(&place(names, captures[0])?);
    Some(vec![AtLeast(Expr::Number(0)), Compares(Relation::Less, length)])
}

/// "sorted by start in ascending order", "sorted in ascending order by start"
fn ordered_by(names: &Names, captures: &Captures) -> Claims {
    let columns = column(names, captures[1])?;
    let mut claims = COMPLEMENTS.read(names, captures[0])?;
    if !captures[2].is_empty() {
        claims = COMPLEMENTS.read(names, captures[2])?;
    }
    if !matches!(claims.first(), Some(Ordered(_))) {
        return None;
    }
    Some(claims.into_iter().map(|claim| OfColumn(columns.clone(), claim.into())).collect())
}

/// "an even integer in the range [2, 100]"
fn parity_and_range(names: &Names, captures: &Captures) -> Claims {
    let mut claims = COMPLEMENTS.read(names, captures[0])?;
    if !matches!(claims[..], [Remainder { .. }]) {
        return None;
    }
    claims.extend(between(names, &captures[1..])?);
    Some(claims)
}

/// "is a letter" is one character, and "are letters" any number of them.
fn made_of(_: &Names, captures: &Captures) -> Claims {
    let all = characters(captures[0])?;
    let is_plural = has(captures[0], &["letters", "digits"]);
    Some(vec![if is_plural { Alphabet(all) } else { Character(all) }])
}

/// Any word could be an unknown name, so only a letter is taken for one.
fn equal_to(names: &Names, captures: &Captures) -> Claims {
    match expression(names, captures[0])? {
        Expr::Unknown(word) if word.len() > 1 => None,
        other => Some(vec![Compares(Relation::Equal, other)]),
    }
}

pub fn time(_: &Names, captures: &Captures) -> Claims {
    strings(Property::Pattern(time_pattern(captures[0])?))
}

pub fn int_32() -> Vec<Claim> {
    vec![AtLeast(Expr::Number(i32::MIN.into())), AtMost(Expr::Number(i32::MAX.into()))]
}
