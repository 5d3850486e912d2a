//! The facts of the claims that are no bounds: values, characters, order, repeats and shapes.

use super::claim::Claim;
use super::scope::Scope;
use super::values::typed;
use crate::statement::model::{Expr, Fact, Form, Measure, Place, Property, Quantity, Relation};

/// They are about the place, even if the subject is its length.
pub fn facts(scope: &Scope, quantity: &Quantity, claim: &Claim) -> Option<Vec<Fact>> {
    let place = &quantity.place;
    let inner = scope.innermost(place);
    let is_text = *scope.form(&inner) == Form::Text;
    // A noun such as "지도" is found as the cells.
    let mut grid = place.clone();
    while grid.is_each() && !is_grid(scope, &grid) {
        grid = grid.parent();
    }
    let is_grid = is_grid(scope, &grid);
    let fact = match claim {
        Claim::OneOf(choices) if *scope.form(place) == Form::Character => {
            made_of(scope, &inner, choices)?
        }
        Claim::OneOf(_) if quantity.measure != Measure::Value => return None,
        Claim::OneOf(choices) => {
            Fact::one_of(&scope.names.record, &inner, typed(choices, is_text)?)?
        }
        Claim::MadeOf(choices) => made_of(scope, &inner, choices)?,
        Claim::Alphabet(alphabet) if is_text => {
            Fact::Is(inner, Property::Alphabet(alphabet.clone()))
        }
        Claim::Alphabet(digits) if scope.form(&inner).is_number() => {
            let number = |digit: &char| Some(Expr::Number(digit.to_digit(10)?.into()));
            let low = number(digits.first()?)?;
            let high = number(digits.last()?)?;
            let facts = Fact::between(low, Expr::value(&inner), high);
            // "숫자" means a number as often as a digit.
            let is_any_number = digits.len() == 10 && scope.refutes(&facts[1]);
            return Some(if is_any_number { Vec::new() } else { facts });
        }
        // Where the page lists no alphabet, the draft says what it assumes.
        Claim::OnlyStated if is_text => return Some(Vec::new()),
        Claim::Holds(value) => {
            let holder = if is_text { inner } else { place.clone() };
            Fact::Is(
                holder,
                Property::Contains(typed(std::slice::from_ref(value), is_text)?.pop()?, 1),
            )
        }
        Claim::MemberOf(list) => Fact::Is(inner, Property::MemberOf(list.clone())),
        Claim::OfStrings(Property::NoLeadingZero) if scope.form(&inner).is_number() => {
            return Some(Vec::new());
        }
        Claim::OfStrings(property) if is_text => Fact::Is(inner, property.clone()),
        Claim::Order(order) => Fact::Is(collection(scope, place)?, order.clone()),
        Claim::Permutation => Fact::Is(collection(scope, place)?, Property::SomePermutation),
        Claim::Distinct => distinct(scope, place)?,
        Claim::DistinctCharacters if is_text => Fact::Is(inner, Property::Distinct),
        Claim::Same => equally_long(quantity)?,
        Claim::Rectangular if is_grid => Fact::Is(grid, Property::Rectangular),
        Claim::Square if is_grid => return Some(size(&grid, None, &Expr::length(&grid))),
        Claim::Size(rows, columns) if is_grid => return Some(size(&grid, Some(rows), columns)),
        Claim::Row(width) => {
            let row = [place.each(), place.clone()]
                .into_iter()
                .find(|row| scope.form(row).has_items() && scope.has_length(row, *width))?;
            Fact::length_is(&row, *width)
        }
        _ => return None,
    };
    Some(vec![fact])
}

fn is_grid(scope: &Scope, place: &Place) -> bool {
    scope.form(place).has_items() && scope.form(&place.each()).has_length()
}

fn made_of(scope: &Scope, place: &Place, choices: &[String]) -> Option<Fact> {
    let is_text = *scope.form(place) == Form::Text;
    let values = typed(choices, is_text)?;
    if is_text && !(place.is_each() && scope.has_length(place, 1)) {
        if let Some(alphabet) = Fact::one_of(&scope.names.record, &place.each(), values.clone()) {
            return Some(alphabet);
        }
        // A string may be made of several words.
        if !scope.seen(place).iter().all(|seen| values.contains(seen)) {
            return None;
        }
    }
    Fact::one_of(&scope.names.record, place, values)
}

/// What has an order or no repeats: a list, a column of one, or a string of its own.
fn collection(scope: &Scope, place: &Place) -> Option<Place> {
    if place.is_each() && place.parent().is_each() {
        // The cells of a grid may differ within each row or over all.
        None
    } else if place.is_each() {
        Some(place.parent())
    } else {
        (place.is_column() || scope.form(place).has_length()).then(|| place.clone())
    }
}

fn distinct(scope: &Scope, place: &Place) -> Option<Fact> {
    if place.is_column() {
        return Fact::distinct_columns(std::slice::from_ref(place));
    }
    let list = collection(scope, place)?;
    // Of a grid, it may mean the cells. Of short rows, it means the rows.
    let has_rows = matches!(scope.form(&list.each()), Form::List(_));
    let is_plain = !has_rows || (2..=5).any(|width| scope.has_length(&list.each(), width));
    is_plain.then_some(Fact::Is(list, Property::Distinct))
}

pub fn equally_long(rows: &Quantity) -> Option<Fact> {
    (rows.measure == Measure::Length && rows.place.is_each())
        .then(|| Fact::Is(rows.place.parent(), Property::Rectangular))
}

fn size(grid: &Place, rows: Option<&Expr>, columns: &Expr) -> Vec<Fact> {
    let mut facts = vec![Fact::Is(grid.clone(), Property::Rectangular)];
    facts.extend(rows.map(|rows| Fact::Compare(Expr::length(grid), Relation::Equal, rows.clone())));
    facts.push(Fact::Compare(Expr::length(&grid.each()), Relation::Equal, columns.clone()));
    facts
}
