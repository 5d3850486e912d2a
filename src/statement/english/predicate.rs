//! Predicates: "is sorted in ascending order", "consists of digits".

use std::sync::LazyLock;

use super::characters::characters;
use super::claim::Claim::{self, *};
use super::complement::{
    Claims, between, complement, int_32, is, member, of_length, strings, time,
};
use super::values::{amount, range, value, values};
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Names, Table, Token};
use crate::statement::model::{Expr, Property, Relation};

static PREDICATES: LazyLock<Table<Vec<Claim>>> = LazyLock::new(|| {
    table(&[
        ("@be {}", |names, c| complement(names, c[0])),
        ("{}", adjective),
        // What it is made of.
        ("@will @only (@consist|@have|of|with) @only {} @only", contents),
        ("@will (@have|of|with) [a|an|the] (length|size) [of] {}", |names, c| {
            of_length(measure(names, c[0])?)
        }),
        ("@will (@have|of|with) [a|an] {} (length|size|number of elements)", |names, c| {
            of_length(measure(names, c[0])?)
        }),
        ("@will [@be] (@have|of|with) [the] (same|equal) (length|size|lengths)", |_, _| {
            Some(vec![SameLength])
        }),
        ("@will (@have|of|with|@consist) {} (@members|characters|letters|nodes)", |names, c| {
            of_length(count(names, c[0])?)
        }),
        ("@will (@have|of|with|@consist) {} words", |names, c| {
            Some(count(names, c[0])?.into_iter().map(|claim| Count(claim.into())).collect())
        }),
        ("@will @have (every|each|all) [the] @numbers {} exactly once", |names, c| {
            Some(vec![Permutation(Some(range(names, c[0])?))])
        }),
        ("@will follow the {} format", time),
        ("@will @have exactly one {} [cell|character]", |names, c| {
            is(Property::Once(value(names, c[0])?))
        }),
        ("@will @have at least one word", |_, _| strings(Property::NotBlank)),
        ("@will @have at least {} {} [cell|cells|character|characters]", |names, c| {
            is(Property::Contains(value(names, c[1])?, amount(names, c[0])?.as_number()?))
        }),
        // What it lacks.
        ("@lack (duplicates|@repeated (@items|characters|letters))", |_, _| Some(vec![NoRepeats])),
        (
            "@lack [a] leading (zero|zeros|zeroes|0's) [[,] except [for] [the] [number] (zero|0|{}) itself]",
            |_, _| strings(Property::NoLeadingZero),
        ),
        ("@lack leading (or|and|nor) trailing (space|spaces|whitespace)", |_, _| {
            strings(Property::Trimmed)
        }),
        ("@lack [two] consecutive spaces", |_, _| strings(Property::SingleSpaces)),
        ("(does|do) not (begin|start) or end with [a] space", |_, _| strings(Property::Trimmed)),
        ("@lack {}", |names, c| graph_lacks(names, c[0])),
        // Where it is.
        ("@will [also] (exist|exists|appear|appears|occur|occurs) in {}", member),
        ("@will (does|do|will) not exceed {}", |names, c| Some(vec![AtMost(amount(names, c[0])?)])),
        ("@will (range|ranges|lie|lies|fall|falls) {}", between),
        (
            "@will (fit|fits) (in|into|within) [a] [signed] 32 [-] bit [signed] (integer|int)",
            |_, _| Some(int_32()),
        ),
        ("@will (appear|appears|occur|occurs) (at most|only) once", |_, _| Some(vec![Distinct])),
        ("@will (represent|represents|form|forms|make|makes) {}", |names, c| {
            complement(names, c[0])
        }),
        ("{} (,|[,] and|, but) {}", |names, c| {
            Some([claims(names, c[0])?, claims(names, c[1])?].concat())
        }),
    ])
});

/// What may follow "consists of".
static CONTENTS: LazyLock<Table<Vec<Claim>>> = LazyLock::new(|| {
    table(&[
        ("{}", |_, c| Some(vec![Alphabet(characters(c[0])?)])),
        ("[the] [@numbers|strings] {}", |names, c| of_items(vec![OneOf(values(names, c[0])?)])),
        ("[all] @distinct (coordinates|points|pairs)", |_, _| Some(vec![Distinct])),
        ("a (list|set) of {}", contents),
        ("a @distinct value {}", |names, c| {
            of_items([vec![Distinct], between(names, c)?].concat())
        }),
        ("[a|all] @distinct (@items|characters|letters)", |_, _| of_items(vec![Distinct])),
        ("[all] @distinct {}", |names, c| {
            Some([CONTENTS.read(names, c[0])?, of_items(vec![Distinct])?].concat())
        }),
        ("integers|numbers", |_, _| Some(Vec::new())),
        ("{} (@numbers|elements)", |names, c| {
            if is_quality(c[0]) { of_items(complement(names, c[0])?) } else { None }
        }),
        ("[positive] (@numbers|elements) {}", |names, c| of_items(between(names, c)?)),
        ("{} @distinct (@numbers|elements) [{}]", counted_distinct),
        ("[@numbers|strings] of [the] (same|equal) length", |_, _| of_items(vec![SameLength])),
    ])
});

pub fn claims(names: &Names, tokens: &[Token]) -> Claims {
    PREDICATES.read(names, tokens)
}

/// What follows "there are no", about a graph.
pub fn graph_lacks(names: &Names, tokens: &[Token]) -> Claims {
    static LACKS: LazyLock<Table<Vec<Claim>>> = LazyLock::new(|| {
        table(&[
            (
                "@repeated @edges [between [the same|any] [two|pair of] (nodes|cities|vertices)]",
                |_, _| is(Property::NoRepeatedEdges),
            ),
            ("self [-] (loops|edges|loop)", |_, _| is(Property::NoSelfLoops)),
            ("cycles|a cycle|cycle", |_, _| is(Property::Acyclic)),
            ("{} [,] (or|and|nor) [no] {}", |names, c| {
                Some([graph_lacks(names, c[0])?, graph_lacks(names, c[1])?].concat())
            }),
        ])
    });
    LACKS.read(names, tokens)
}

/// Without a verb, a name or a value is the next thing in a list, and says nothing of the subject.
fn adjective(names: &Names, captures: &Captures) -> Claims {
    let claims = complement(names, captures[0])?;
    let is_noun = matches!(
        claims[..],
        [Compares(Relation::Equal, _)
            | OneOf(_)
            | Character(_)
            | Alphabet(_)
            | Is(Property::MemberOf(_))]
    );
    (!is_noun).then_some(claims)
}

fn of_items(claims: Vec<Claim>) -> Claims {
    Some(claims.into_iter().map(|claim| Items(claim.into())).collect())
}

fn contents(names: &Names, captures: &Captures) -> Claims {
    CONTENTS.read(names, captures[0])
}

/// A length: "n", "even", "at most 5". A short name may be defined by this.
fn measure(names: &Names, tokens: &[Token]) -> Claims {
    let claims = complement(names, tokens)?;
    match claims.as_slice() {
        [OneOf(values)] if values.len() == 1 => {
            Some(vec![Compares(Relation::Equal, Expr::Number(values[0].as_i64()?.into()))])
        }
        [AtLeast(_) | AtMost(_) | Compares(..) | Remainder { .. }, ..] => Some(claims),
        _ => None,
    }
}

/// What stands before "numbers", unless it is said of each of them.
fn count(names: &Names, tokens: &[Token]) -> Claims {
    if is_quality(tokens) { None } else { measure(names, tokens) }
}

fn is_quality(tokens: &[Token]) -> bool {
    let qualities = ["even", "odd", "positive", "negative", "nonnegative", "zero", "nonzero"];
    tokens.last().is_some_and(|last| last.is_any(&qualities))
}

fn counted_distinct(names: &Names, captures: &Captures) -> Claims {
    let mut items = vec![Distinct];
    if !captures[1].is_empty() {
        items.extend(between(names, &captures[1..])?);
    }
    Some([of_length(count(names, captures[0])?)?, of_items(items)?].concat())
}
