//! Bounds on sums: over all tests, or over the items of a list.

use std::sync::LazyLock;

use super::reader::{Facts, Reader, STRINGS};
use super::spelling::word;
use super::subjects;
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Table, Token, has, split_outside, tokens};
use crate::statement::model::{
    Expr, Fact, Form, Measure, Operator, Place, Property, Quantity, Relation,
};

static PHRASES: LazyLock<Table<Vec<Fact>, Reader>> = LazyLock::new(|| {
    table(&[
        ("{} [,] @over_tests [,] [also] @at_most {} [each|respectively]", |reader, c| {
            total(reader, c, true)
        }),
        ("{} [also] @at_most {} @over_tests", |reader, c| total(reader, c, true)),
        ("@over_tests [,] {} @at_most {}", |reader, c| total(reader, c, true)),
        ("{} [also] @at_most {}", |reader, c| total(reader, c, false)),
        ("{} [@over_tests] @be (less|smaller) than {}", |reader, c| {
            total(reader, &[c[0], &[c[1], &tokens(" - 1")].concat()], true)
        }),
        ("{} @over_tests and {} @over_tests [both|each] @at_most {}", |reader, c| {
            let first = total(reader, &[c[0], c[2]], true)?;
            Some([first, total(reader, &[c[1], c[2]], true)?].concat())
        }),
    ])
});

/// What is added up.
static SUMMANDS: LazyLock<Table<Vec<Expr>, Reader>> = LazyLock::new(|| {
    table(&[
        (
            "[both] [the] [total] (sum|sums) [of] [all] [the] [@numbers [of]] [the] {} [values\
             |'s]|[the] total [value of] {}",
            |reader, c| terms(reader, &[c[0], c[1]].concat()),
        ),
        ("∑ [i = 1 [^] (n|m|q|t|k)] {}", |reader, c| terms(reader, c[0])),
        (
            "[the] total (length|size) of {}|[the] [total] sum of [all] [the] (lengths [of]\
             |length of|string lengths) {}",
            |reader, c| {
                let string = subjects::read(reader, &[c[0], c[1]].concat())?;
                reader.expressions(&subjects::length_of(&string))
            },
        ),
        ("[the] (sum of [all] [the] [string] lengths|total length)", |reader, _| {
            reader.expressions(&subjects::length_of(&[word(STRINGS)]))
        }),
        ("{} + [{} +] .. + {}", |reader, c| {
            let run = [c[0], &tokens(",..,"), c[2]].concat();
            reader.expressions(&run)
        }),
        ("{} [,] (and|as well as) {} [,]", |reader, c| {
            Some([SUMMANDS.read(reader, c[0])?, SUMMANDS.read(reader, c[1])?].concat())
        }),
    ])
});

pub fn read(reader: &Reader, tokens: &[Token]) -> Facts {
    if !has(tokens, &["sum", "sums", "total", "∑", "+"]) {
        return None;
    }
    PHRASES.read(reader, tokens)
}

/// "n and m" are two sums. In a sum, `n2` can only be a square.
fn terms(reader: &Reader, written: &[Token]) -> Option<Vec<Expr>> {
    let mut all = Vec::new();
    for term in split_outside(written, &["and", ","]) {
        let square = match term {
            [only] => only.text.strip_suffix('2').map(|name| tokens(&format!("{name}*{name}"))),
            _ => None,
        };
        all.extend(reader.expressions(term).or_else(|| reader.expressions(&square?))?);
    }
    Some(all)
}

fn total(reader: &Reader, captures: &Captures, is_over_tests: bool) -> Facts {
    let most = reader.expression(captures[1])?;
    let summands = SUMMANDS.read(reader, captures[0])?;
    // "The total length of the strings" is one sum, however many they are.
    let is_of_lengths =
        summands.iter().all(|it| it.as_place().is_none() && it.as_quantity().is_some());
    if summands.len() > 1 && is_of_lengths {
        let sum = summands.into_iter().reduce(|a, b| Expr::apply(Operator::Add, a, b))?;
        return bound(reader, &sum, &most, is_over_tests);
    }
    let facts: Option<Vec<_>> =
        summands.iter().map(|summand| bound(reader, summand, &most, is_over_tests)).collect();
    Some(facts?.concat())
}

fn bound(reader: &Reader, summand: &Expr, most: &Expr, is_over_tests: bool) -> Facts {
    let quantities = summand.quantities();
    let are_items = quantities.iter().any(|quantity| reader.is_item(&quantity.place));
    let tests = reader.tests();
    if quantities.is_empty() || tests.is_none() && !are_items {
        return None;
    }
    let tests = match tests {
        Some(tests) if are_items => tests,
        _ => return whole_input(reader, summand, most),
    };
    let list = summand.as_place().filter(|item| item.is_each())?.parent();
    let sum = Expr::Of(Quantity { place: list, measure: Measure::Sum });
    let fact = if is_over_tests {
        Fact::Is(tests, Property::SumAtMost(sum, most.as_number()?.try_into().ok()?))
    } else {
        Fact::Compare(sum, Relation::AtMost, most.clone())
    };
    Some(vec![fact])
}

/// A sum over the items of a list that stands in no other.
fn whole_input(reader: &Reader, summand: &Expr, most: &Expr) -> Facts {
    let Some(Quantity { place, measure }) = summand.as_quantity() else {
        let list = Place::input(summand.quantities().first()?.place.root()?);
        let most = most.as_number()?.try_into().ok()?;
        return Some(vec![Fact::Is(list, Property::SumAtMost(summand.clone(), most))]);
    };
    let measure = match measure {
        Measure::Length => Measure::TotalLength,
        Measure::Value if *reader.form(place) == Form::Int => Measure::Total,
        _ => return None,
    };
    let total = Expr::Of(Quantity { place: place.clone(), measure });
    let mut facts = vec![Fact::Compare(total, Relation::AtMost, most.clone())];
    if !reader.is_item(place) {
        // It is a test's size, which the page may not bound otherwise.
        facts.push(Fact::Compare(summand.clone(), Relation::AtMost, most.clone()));
    }
    Some(facts)
}
