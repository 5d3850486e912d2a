//! What a predicate claims, and the facts that this makes of its subjects.

use serde_json::Value;

use super::subject::Subject;
use crate::statement::grammar::Names;
use crate::statement::model::{Expr, Fact, Form, Place, Property, Relation, Step};

#[derive(Clone)]
pub enum Claim {
    AtLeast(Expr),
    AtMost(Expr),
    Compares(Relation, Expr),
    Remainder {
        step: i128,
        remainder: i128,
    },
    OneOf(Vec<Value>),
    /// It is one of these characters.
    Character(Vec<char>),
    /// Its strings are made of these.
    Alphabet(Vec<char>),
    /// Its values, at any depth, are 0 and 1.
    Binary,
    Integer,
    Distinct,
    /// Like `Distinct`, but a list or a string has no repeats within itself, even if it is an item.
    NoRepeats,
    /// Ascending, descending or rotated.
    Ordered(Property),
    /// It has each number of a range once.
    Permutation(Option<[Expr; 2]>),
    /// It has the items of another list, in some order.
    Rearranges(Place),
    SameLength,
    /// A property of the string, or of the strings in the list.
    OfStrings(Property),
    Is(Property),
    /// The claim is about the subject's length, or about its items.
    Length(Box<Claim>),
    Items(Box<Claim>),
    /// Like `Length`, but only of a list: the words of a string are not its length.
    Count(Box<Claim>),
    /// The claim is about whichever of these columns the subject has.
    OfColumn(Vec<Place>, Box<Claim>),
}

/// None if a claim makes no sense of a subject.
pub fn facts(names: &Names, subjects: &[Subject], claims: &[Claim]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for claim in claims {
        if let Some(together) = of_several(names, subjects, claim) {
            facts.extend(together);
            continue;
        }
        for subject in subjects {
            facts.extend(of_one(names, subject, claim)?);
        }
    }
    Some(facts)
}

/// "a and b are different", or have the same length.
fn of_several(names: &Names, subjects: &[Subject], claim: &Claim) -> Option<Vec<Fact>> {
    let places: Vec<_> = subjects.iter().map(|one| one.expr.as_place()).collect::<Option<_>>()?;
    let mut facts = Vec::new();
    for (index, &a) in places.iter().enumerate() {
        for &b in &places[index + 1..] {
            facts.push(match claim {
                Claim::Distinct if !a.is_each() && !matches!(names.form(a), Form::Nodes(..)) => {
                    Fact::Compare(Expr::value(a), Relation::Differs, Expr::value(b))
                }
                Claim::SameLength => {
                    Fact::Compare(Expr::length(a), Relation::Equal, Expr::length(b))
                }
                _ => return None,
            });
        }
    }
    (!facts.is_empty()).then_some(facts)
}

fn of_one(names: &Names, subject: &Subject, claim: &Claim) -> Option<Vec<Fact>> {
    let own = subject.expr.clone();
    let is_number = own.as_place().is_none_or(|place| names.form(place).is_number());
    let fact = match claim {
        Claim::AtLeast(low) if is_number => Fact::Compare(low.clone(), Relation::AtMost, own),
        Claim::AtMost(high) if is_number => Fact::Compare(own, Relation::AtMost, high.clone()),
        Claim::Compares(relation, other) => Fact::Compare(own, *relation, other.clone()),
        Claim::Integer if is_number => return Some(Vec::new()),
        &Claim::Remainder { step, remainder } if is_number => {
            Fact::Remainder { of: own.as_quantity()?.clone(), step, remainder }
        }
        _ => return of_place(names, own.as_place()?, subject, claim),
    };
    Some(vec![fact])
}

fn of_place(names: &Names, place: &Place, subject: &Subject, claim: &Claim) -> Option<Vec<Fact>> {
    let form = names.form(place);
    let leaf = innermost(names, place);
    // "The strings in a are sorted" is about a, and "a[i] is sorted" about each string.
    let is_sequence = form.has_length() && subject.among.is_none() || form.has_items();
    let fact = match claim {
        Claim::OneOf(values) => Fact::one_of(&names.record, place, values.clone())?,
        Claim::Character(characters) => return character(names, place, characters),
        Claim::Alphabet(characters) => match names.form(&leaf) {
            Form::Text => Fact::Is(leaf, Property::Alphabet(characters.clone())),
            Form::Character => return character(names, place, characters),
            Form::Int if leaf != *place => Fact::one_of(&names.record, &leaf, digits(characters)?)?,
            _ => return None,
        },
        Claim::Binary if *names.form(&leaf) == Form::Bool => return Some(Vec::new()),
        Claim::Binary => return of_place(names, place, subject, &Claim::Alphabet(vec!['0', '1'])),
        Claim::Distinct => distinct(names, place, subject.among.as_ref())?,
        Claim::NoRepeats if is_sequence => Fact::Is(place.clone(), Property::Distinct),
        Claim::NoRepeats => distinct(names, place, subject.among.as_ref())?,
        Claim::Ordered(order) if is_sequence => Fact::Is(place.clone(), order.clone()),
        Claim::Ordered(order) if place.is_each() => Fact::Is(place.parent(), order.clone()),
        Claim::Ordered(order) if is_column(names, place) => Fact::Is(place.clone(), order.clone()),
        Claim::Permutation(ends) if form.has_items() => return permutation(place, ends.as_ref()),
        Claim::Rearranges(other) if form.has_items() => {
            // With repeats, having the same items is not enough, so this says less than the phrase.
            return Some(vec![
                Fact::Compare(Expr::length(place), Relation::Equal, Expr::length(other)),
                Fact::Is(place.each(), Property::MemberOf(other.clone())),
                Fact::Is(place.clone(), Property::Rearranges(other.clone())),
            ]);
        }
        Claim::SameLength if place.is_each() => Fact::Is(place.parent(), Property::Rectangular),
        // A list may spell one sentence, with a character in each item.
        Claim::OfStrings(Property::SingleSpaces | Property::Trimmed | Property::NotBlank)
            if form.has_items() =>
        {
            return None;
        }
        Claim::OfStrings(property) if *names.form(&leaf) == Form::Text => {
            Fact::Is(leaf, property.clone())
        }
        Claim::OfStrings(Property::NoLeadingZero) if *form == Form::Int => return Some(Vec::new()),
        Claim::OfStrings(Property::NoLeadingZero) if *form == Form::List(Form::Int.into()) => {
            Fact::Is(place.clone(), Property::NoLeadingZero)
        }
        Claim::Is(Property::MemberOf(_)) if form.has_items() => return None,
        Claim::Is(property) => Fact::Is(place.clone(), property.clone()),
        Claim::Length(inner) if form.has_length() => {
            return of_one(names, &Subject::new(Expr::length(place)), inner);
        }
        Claim::Count(inner) if form.has_items() => {
            return of_one(names, &Subject::new(Expr::length(place)), inner);
        }
        Claim::OfColumn(columns, inner) => {
            let column = columns.iter().find(|column| column.is_within(place))?;
            return of_one(names, &Subject::new(Expr::value(column)), inner);
        }
        Claim::Items(inner) if form.has_length() => {
            let is_of_rows = matches!(**inner, Claim::Length(_) | Claim::SameLength);
            let item = if form.has_items() && !is_of_rows { leaf } else { place.each() };
            let among = Some(place.clone());
            return of_one(names, &Subject { expr: Expr::value(&item), among }, inner);
        }
        // "Each node has a unique value."
        Claim::Items(inner) if place.is_each() => return of_one(names, subject, inner),
        _ => return None,
    };
    Some(vec![fact])
}

/// The single values inside a list, at any depth.
fn innermost(names: &Names, place: &Place) -> Place {
    let mut place = place.clone();
    while names.form(&place).has_items() {
        place = place.each();
    }
    place
}

fn character(names: &Names, place: &Place, characters: &[char]) -> Option<Vec<Fact>> {
    let alphabet = Property::Alphabet(characters.to_vec());
    match names.form(place) {
        Form::Character if place.is_each() => Some(vec![Fact::Is(place.parent(), alphabet)]),
        Form::Text => Some(vec![Fact::Is(place.clone(), alphabet), Fact::length_is(place, 1)]),
        _ => Some(vec![Fact::one_of(&names.record, place, digits(characters)?)?]),
    }
}

fn digits(characters: &[char]) -> Option<Vec<Value>> {
    characters.iter().map(|digit| digit.to_digit(10).map(Value::from)).collect()
}

/// An item of a list's tuples, or an argument of a method: it has a value in each.
fn is_column(names: &Names, place: &Place) -> bool {
    names.record.is_method_argument(place) || place.parent().is_each()
}

fn distinct(names: &Names, place: &Place, among: Option<&Place>) -> Option<Fact> {
    if !place.is_each() {
        return (is_column(names, place) || names.form(place).has_length())
            .then(|| Fact::Is(place.clone(), Property::Distinct));
    }
    let list = place.parent();
    let is_whole_grid = list.is_each() && among != Some(&list);
    if !is_whole_grid {
        return Some(Fact::Is(list, Property::Distinct));
    }
    let is_flat = !list.parent().0.contains(&Step::Each);
    is_flat.then(|| Fact::Is(list.parent(), Property::DistinctCells))
}

fn permutation(place: &Place, ends: Option<&[Expr; 2]>) -> Option<Vec<Fact>> {
    let Some([low, high]) = ends else {
        return Some(vec![Fact::Is(place.clone(), Property::SomePermutation)]);
    };
    let first = low.as_number()?;
    Some(vec![
        Fact::Is(place.clone(), Property::Permutation(first)),
        Fact::Compare(Expr::length(place), Relation::Equal, high.plus(1 - first)),
    ])
}
