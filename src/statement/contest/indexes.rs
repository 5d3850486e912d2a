//! Comparisons between the items of one list: `ai != aj`, `ai < ai+1`.

use std::sync::LazyLock;

use super::reader::{Facts, NUMBERS, Reader};
use super::vocabulary::{pattern, table};
use crate::statement::grammar::{Captures, Pattern, Table, Token, split_outside};
use crate::statement::model::{Expr, Fact, Place, Property, Relation};
use crate::statement::stdin::is_index;

static PHRASES: LazyLock<Table<Vec<Fact>, Reader>> = LazyLock::new(|| {
    table(&[
        (r"\( {} \) != \( {} \)|{} != {}", all_differ),
        (r"{} != {} or {} != {}", |reader, c| {
            let columns = [
                item_at_two_indexes(reader, c[0], c[1])?,
                item_at_two_indexes(reader, c[2], c[3])?,
            ];
            distinct(reader, &columns)
        }),
        (
            r"[all] [the] [n|m] [given] [pairs|points|edges|tuples|coordinates] \( {} \) @be @distinct",
            |reader, c| distinct(reader, &reader.places(c[0])?),
        ),
        (
            "@all [n|m] [given] (points|pairs|cells|positions) @be @distinct\
             |(no two|there are no two) {} (coincide|[@be] [located|centered|situated] (at\
             |in) the same (point|position|cell|place)\
             |(have|share) the same (coordinates|position|location))",
            last_pairs_differ,
        ),
        ("{} + 1", |reader, c| neighbours(reader, c[0])),
    ])
});

pub fn read(reader: &Reader, tokens: &[Token]) -> Facts {
    PHRASES.read(reader, tokens).or_else(|| shifted_first(reader, tokens))
}

/// Whether it only says which indexes there are: `1 <= i <= n`, `i != j`.
pub fn is_range(reader: &Reader, tokens: &[Token]) -> bool {
    static RANGE: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "[integer|integers|valid] [(0|1|2) @less] (i|j|k|i (,|<|!=|<=\
             |and) j) [@less {} [- 1]]|(i|j|k) (=|from) (0|1) (,|to|..) ...|i > 1",
        )
    });
    let is_input =
        |token: &Token| is_index(&token.text) && reader.proof.place(&token.text).is_some();
    let index = tokens.iter().find(|token| is_index(&token.text));
    index.is_some_and(|index| !is_input(index))
        && RANGE.matches(tokens).iter().any(|ends| ends[0].len() <= 3)
}

/// The values are distinct as a whole: they are the items of a list, or columns of one.
pub fn distinct(reader: &Reader, places: &[Place]) -> Facts {
    match places {
        _ if !places.iter().all(|place| reader.is_item(place)) => None,
        [item] if item.is_each() && !reader.is_item(&item.parent()) => {
            Some(vec![Fact::Is(item.parent(), Property::Distinct)])
        }
        [cell] if cell.is_each() && cell.parent().is_each() => {
            Some(vec![Fact::Is(cell.parent().parent(), Property::DistinctCells)])
        }
        _ => Some(vec![Fact::distinct_columns(places)?]),
    }
}

fn all_differ(reader: &Reader, captures: &Captures) -> Facts {
    let sides = if captures[0].is_empty() { &captures[2..] } else { &captures[..2] };
    let [left, right] = [sides[0], sides[1]].map(|side| split_outside(side, &[","]));
    if left.len() != right.len() {
        return None;
    }
    let pairs = left.iter().zip(right);
    let places: Option<Vec<Place>> =
        pairs.map(|(a, b)| item_at_two_indexes(reader, a, b)).collect();
    distinct(reader, &places?)
}

/// The item, if one is `ai` and the other `aj`.
fn item_at_two_indexes(reader: &Reader, left: &[Token], right: &[Token]) -> Option<Place> {
    let ([a], [b]) = (left, right) else { return None };
    if a.text.strip_suffix('i')? != b.text.strip_suffix('j')? {
        return None;
    }
    reader.places(left)?.pop()
}

/// The sentence names no values, so they are a row's only two, or its coordinates.
fn last_pairs_differ(reader: &Reader, captures: &Captures) -> Facts {
    let mut columns = reader.names.places(NUMBERS);
    columns.retain(|place| reader.is_item(place));
    if columns.len() > 2 {
        let is_axis = |name: &str| ["x", "y", "z"].contains(&name.to_lowercase().as_str());
        columns.retain(|place| reader.field_at(place).is_some_and(is_axis));
    }
    if columns.len() < 2 || captures[0].len() > 2 {
        return None;
    }
    distinct(reader, &columns)
}

/// `ai-1 < ai`
fn shifted_first(reader: &Reader, tokens: &[Token]) -> Facts {
    let [item, minus, one, rest @ ..] = tokens else { return None };
    if !minus.is("-") || !one.is("1") {
        return None;
    }
    neighbours(reader, &[std::slice::from_ref(item), rest].concat())
}

/// `ai < ai`, where the second is the next item. Bounds may stand before it.
fn neighbours(reader: &Reader, tokens: &[Token]) -> Facts {
    let [item, sign, next] = tokens else { return None };
    let place =
        reader.expression(std::slice::from_ref(item)).as_ref().and_then(Expr::as_place)?.clone();
    if item.text != next.text || !reader.is_item(&place) {
        return None;
    }
    let whole = if place.is_each() { place.parent() } else { place };
    Fact::of_neighbours(&whole, &sign.text)
}

/// Each two of the values differ.
pub fn differ(places: &[Place]) -> Vec<Fact> {
    Fact::pairwise(&Vec::from_iter(places.iter().map(Expr::value)), Relation::Differs)
}
