//! Strings of digits. The examples tell whether a bound is on the length, or on the number.

use serde_json::Value;

use super::scope::Scope;
use crate::statement::model::{Expr, Fact, Form, Place, Property, Quantity, Relation};

pub fn has_only_digits(scope: &Scope, place: &Place) -> bool {
    let mut words = scope.seen(place).into_iter().filter_map(Value::as_str);
    *scope.form(place) == Form::Text && words.all(|word| word.bytes().all(|it| it.is_ascii_digit()))
}

/// Bounds on a string of digits are on the number that it spells, or else on its length.
/// None if they are on the number, and no pattern can say them.
pub fn with_spelled_numbers(scope: &Scope, mut facts: Vec<Fact>) -> Option<Vec<Fact>> {
    for string in &strings(scope, &facts) {
        let value = Expr::value(string);
        let mut ends = [None, None];
        for fact in facts.extract_if(.., |fact| is_bound_on(fact, &value)) {
            match fact {
                Fact::Compare(Expr::Number(low), Relation::AtMost, _) => ends[0] = Some(low),
                Fact::Compare(_, Relation::AtMost, Expr::Number(high)) => ends[1] = Some(high),
                _ => return None,
            }
        }
        if ends != [None, None] {
            facts.extend(spelled_range(scope, string, ends[0]?, ends[1]?));
        }
    }
    Some(facts)
}

fn strings(scope: &Scope, facts: &[Fact]) -> Vec<Place> {
    let places = facts.iter().flat_map(Fact::places);
    places.filter(|place| *scope.form(place) == Form::Text).cloned().collect()
}

fn is_bound_on(fact: &Fact, value: &Expr) -> bool {
    matches!(fact, Fact::Compare(left, Relation::AtMost | Relation::Less, right) if left == value || right == value)
}

fn spelled_range(scope: &Scope, string: &Place, low: i128, high: i128) -> Vec<Fact> {
    let mut words = scope.seen(string).into_iter().filter_map(Value::as_str);
    if words.all(|word| word.parse().is_ok_and(|number| (low..=high).contains(&number))) {
        return vec![Fact::Is(string.clone(), Property::Pattern(format!("<{low}..{high}>")))];
    }
    Fact::between(Expr::Number(low), Expr::Of(Quantity::length(string)), Expr::Number(high))
}
