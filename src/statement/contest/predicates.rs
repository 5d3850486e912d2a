//! What is said of a subject: "is a string of length n consisting of digits".
//!
//! A phrase here gets the subject's names, then an arrow, and then the predicate.

use std::sync::LazyLock;

use super::alphabets::{alphabet, character, strings_of_characters};
use super::indexes;
use super::permutations::permutation;
use super::reader::{Facts, Reader};
use super::spelling::word;
use super::subjects::length_of;
use super::vocabulary::table;
use crate::statement::english;
use crate::statement::english::number_word;
use crate::statement::grammar::{Captures, Class, Table, Token, has, tokens};
use crate::statement::model::{Expr, Fact, Form, Measure, Operator, Property, Relation};

/// Longer predicates are costly to try whole, and are read in parts.
const LONGEST_PLAIN: usize = 24;
const MAX_JOINTS: usize = 2;

static PREDICATES: LazyLock<Table<Vec<Fact>, Reader>> = LazyLock::new(|| {
    table(&[
        (
            "{} → (which|that|each [of (which|them)]|all [of (which|them)]|both|also) {}",
            |reader, c| said(reader, c[0], c[1]),
        ),
        ("{} → {} (each|respectively|[,] inclusive|[,] inclusively)", |reader, c| {
            said(reader, c[0], c[1])
        }),
        ("{} → [@be] @distinct [@numbers|strings]", distinct),
        ("{} → [@be] (a permutation|permutations) [{}]", permutation),
        (
            "{} → [@be] [given|written] (separated (by|with) [a] [single] (space|spaces)\
             |space [-] separated\
             |(without|with no) [any] (spaces|space|separators)|(in|on) (a|one) [single] line\
             |one per line)",
            |_, _| Some(Vec::new()),
        ),
        // Strings.
        ("{} → @be [a|an] [{}] (string|strings|word|words) [[,] {}]", string),
        ("{} → [@be] (of|with|has|have|having) [a|the] (length|lengths) [of] {}", |reader, c| {
            length(reader, c[0], c[1])
        }),
        ("{} → (whose|its) (length|lengths) {}", |reader, c| {
            said(reader, &length_of(c[0]), c[1])
        }),
        (
            "{} → @consist {} (characters|symbols)|{} → @be {} (characters|letters) long",
            |reader, c| length(reader, &[c[0], c[2]].concat(), &[c[1], c[3]].concat()),
        ),
        ("{} → @consist {}", |reader, c| alphabet(reader, c[0], c[1])),
        ("{} → @consist {} , (representing|denoting|meaning) ...", |reader, c| {
            alphabet(reader, c[0], c[1])
        }),
        ("{} → @consist {} {}", counted_characters),
        (
            "{} → [(can|may) [only] be|@be] [equal to] (either|one of) {}|{} → (@be|(can\
             |may) [only|either] be) [equal to] {}",
            |reader, c| character(reader, &[c[0], c[2]].concat(), &[c[1], c[3]].concat()),
        ),
        ("{} → {}", |reader, c| {
            if c[1][0].class == Class::Quoted { character(reader, c[0], c[1]) } else { None }
        }),
        ("{} → [@be] non [-] empty", |_, _| Some(Vec::new())),
        // Numbers.
        ("{} → @at_most {} (in|by) [the|their|its] absolute (value|values)", absolute),
        ("{} → @at_most {} [characters|letters|symbols]", |reader, c| {
            reader.expression(c[1])?;
            reader.english(&[c[0], &[word("<=")], c[1]].concat())
        }),
        ("{} → [@be] [given|written] (without|with no) leading (zeros|zeroes)", |reader, c| {
            reader.english(&[c[0], &tokens(" has no leading zeros")].concat())
        }),
        ("{} → (@be|(can|may) [only|either] be) [equal to] [either|one of] {}", |reader, c| {
            one_of(reader, c[0], c[1])
        }),
        ("{} → @be (equal|the same)", equal_lengths),
        ("{} → (contains|has) at least one [occurrence of|character] {}", contains),
        ("{} → {}", plain),
        ("{} → {} [,|[,] and|, but] {}", both),
    ])
});

pub fn said(reader: &Reader, subject: &[Token], predicate: &[Token]) -> Facts {
    PREDICATES.read(reader, &[subject, &[word("→")], predicate].concat())
}

fn plain(reader: &Reader, captures: &Captures) -> Facts {
    let [subject, predicate] = captures else { return None };
    let joints = predicate.iter().filter(|token| token.is_any(&[",", "and"])).count();
    // `english` would take "distinct" and "permutation" otherwise than they are meant here.
    if joints > MAX_JOINTS
        || predicate.len() > LONGEST_PLAIN
        || has(predicate, &["distinct", "different", "unique", "permutation"])
    {
        return None;
    }
    let mut clause = [*subject, *predicate].concat();
    clause[subject.len()].is_spaced = true;
    if predicate[0].class != Class::Word {
        return None;
    }
    reader.english(&clause)
}

fn both(reader: &Reader, captures: &Captures) -> Facts {
    const OPENERS: &str = "consisting consists consist containing contains contain composed of \
        with without whose which that each is are has have having not do does don doesn only \
        separated between";
    let opener = &captures[2][0];
    let is_adjective =
        captures[2].len() <= 4 && opener.class == Class::Word && opener.text.len() > 1;
    if !opener.is_in(OPENERS) && !is_adjective {
        return None;
    }
    Some(
        [said(reader, captures[0], captures[1])?, said(reader, captures[0], captures[2])?].concat(),
    )
}

fn distinct(reader: &Reader, captures: &Captures) -> Facts {
    if let Some(strings) = strings_of_characters(reader, captures[0]) {
        return Some(strings.into_iter().map(|it| Fact::Is(it, Property::Distinct)).collect());
    }
    let mut places = reader.places(captures[0])?;
    if let [list] = &mut places[..]
        && reader.form(list).has_items()
    {
        *list = list.each();
    }
    match &places[..] {
        [_] => indexes::distinct(reader, &places),
        // Of several columns, it could be said of each row or of all values.
        _ if places.iter().any(|place| reader.is_item(place)) => None,
        _ => Some(indexes::differ(&places)),
    }
}

fn string(reader: &Reader, captures: &Captures) -> Facts {
    let [subject, adjectives, rest] = captures else { return None };
    if !reader.places(subject)?.iter().all(|place| *reader.form(place) == Form::Text) {
        return None;
    }
    let mut facts = if rest.is_empty() { Vec::new() } else { said(reader, subject, rest)? };
    match adjectives {
        [] => {}
        [noun, hyphen, amount @ ..] if noun.is("length") && hyphen.is("-") => {
            facts.extend(length(reader, subject, amount)?);
        }
        [amount @ .., hyphen, noun] if hyphen.is("-") && noun.is_any(&["character", "letter"]) => {
            facts.extend(length(reader, subject, amount)?);
        }
        _ => facts.extend(said(reader, subject, &[&[word("is")], *adjectives].concat())?),
    }
    Some(facts)
}

/// "n", "exactly n", "at most 100", "between 1 and 100"
fn length(reader: &Reader, strings: &[Token], amount: &[Token]) -> Facts {
    let length = length_of(strings);
    let amount = if amount.first()?.is("exactly") { &amount[1..] } else { amount };
    if let [only] = amount
        && let Some(number) = number_word(only)
    {
        return reader.english(&[length, tokens(&format!(" = {number}"))].concat());
    }
    let is_words =
        has(amount, &["to", "than", "most", "least", "between", "exceeding", "even", "odd"]);
    if is_words {
        return said(reader, &length, amount)
            .or_else(|| said(reader, &length, &[&[word("is")], amount].concat()));
    }
    if has(amount, &[","]) || !amount.iter().all(|token| reader.is_mathematics(token)) {
        return None;
    }
    reader.english(&[&length, &[word("=")][..], amount].concat())
}

/// "is 0, 1 or 2"; "is left or right", where a copy has lost the font that quoted the words.
fn one_of(reader: &Reader, subject: &[Token], choices: &[Token]) -> Facts {
    let mut facts = Vec::new();
    for place in reader.places(subject)? {
        let mut choices = choices.to_vec();
        if *reader.form(&place) == Form::Text {
            let mut seen = reader.seen(&place).into_iter();
            if !seen.all(|value| choices.iter().any(|choice| *value == *choice.text)) {
                return None;
            }
            for choice in choices.iter_mut().filter(|it| !it.is_any(&[",", "or", "and"])) {
                choice.class = Class::Quoted;
            }
        }
        let values = english::values(&reader.names, &choices).filter(|values| values.len() > 1)?;
        facts.push(Fact::one_of(&reader.names.record, &place, values)?);
    }
    Some(facts)
}

/// The subject is a list of lengths, or the length of every string of a list.
fn equal_lengths(reader: &Reader, captures: &Captures) -> Facts {
    let lengths = reader.expressions(captures[0])?;
    let first = lengths.first()?.as_quantity().filter(|it| it.measure == Measure::Length)?;
    if lengths.len() == 1 {
        return first
            .place
            .is_each()
            .then(|| vec![Fact::Is(first.place.parent(), Property::Rectangular)]);
    }
    let equal = |other: &Expr| Fact::Compare(lengths[0].clone(), Relation::Equal, other.clone());
    Some(lengths[1..].iter().map(equal).collect())
}

/// "n lowercase letters"
fn counted_characters(reader: &Reader, captures: &Captures) -> Facts {
    let [strings, amount, characters] = captures else { return None };
    if characters[0].class != Class::Word
        || characters[0].is_any(&["and", "or"])
        || amount.len() > 8
    {
        return None;
    }
    // "Two letters 'a'" are not the whole string.
    if matches!(characters, [_, only] if only.class == Class::Quoted) {
        return None;
    }
    Some([alphabet(reader, strings, characters)?, length(reader, strings, amount)?].concat())
}

/// The absolute value of a number is at most `high`.
pub fn within(reader: &Reader, value: Expr, high: &Expr) -> Facts {
    let are_numbers = value.quantities().iter().all(|it| reader.form(&it.place).is_number());
    let low = Expr::apply(Operator::Subtract, Expr::Number(0), high.clone());
    are_numbers.then(|| Fact::between(low, value, high.clone()))
}

fn absolute(reader: &Reader, captures: &Captures) -> Facts {
    let high = reader.expression(captures[1])?;
    let mut facts = Vec::new();
    for value in reader.expressions(captures[0])? {
        facts.extend(within(reader, value, &high)?);
    }
    Some(facts)
}

fn contains(reader: &Reader, captures: &Captures) -> Facts {
    let [string] = reader.places(captures[0])?.try_into().ok()?;
    let [character] = captures[1] else { return None };
    if *reader.form(&string) != Form::Text || character.text.len() != 1 {
        return None;
    }
    Some(vec![Fact::Is(string, Property::Contains(character.text.as_str().into(), 1))])
}
