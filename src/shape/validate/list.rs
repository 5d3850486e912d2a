//! Whether a list or a string fits its description.

use serde_json::Value;

use super::{
    Checked, Violation, check, check_condition, check_distinct, check_length, describe, mismatch,
};
use crate::shape::kind::{GridCell, Kind, List, Order, Text, total_of};
use crate::shape::scope::{Known, Scope};

pub fn check_list(list: &List, values: &[Value], scope: &Scope) -> Checked {
    let mut sums = vec![0_i128; list.sums.len()];
    for (index, value) in values.iter().enumerate() {
        let item_scope = list.item_scope(&values[..index], values.len(), scope);
        let checked = match list.fixed.at(index, values.len()) {
            Some(fixed) => check_fixed(value.is_same(fixed), &fixed.to_string()),
            None => check_item(list, value, &item_scope),
        };
        checked.map_err(|violation| violation.at("item", index))?;
        for (sum, term) in sums.iter_mut().zip(list.terms(value, &item_scope)) {
            *sum = sum.saturating_add(term);
        }
    }
    if let Some(index) = list.order.first_break(values, |left, right| list.compare(left, right)) {
        return Err(out_of_order(list.order, "list").at("item", index));
    }
    if let Some(distinct) = &list.distinct {
        check_distinct(&Vec::from_iter(values.iter().map(|value| distinct.key(value))))?;
    }
    for (sum, found) in list.sums.iter().zip(sums) {
        if let Some(most) = sum.most.wide(scope)
            && found > most
        {
            let cause =
                format!("the sum of `{}` is {found}, but should be at most {most}", sum.text);
            return Err(Violation::new(cause));
        }
    }
    check_total(list, values, scope)
}

fn check_item(list: &List, value: &Value, item_scope: &Scope) -> Checked {
    check(&list.of, value, item_scope)?;
    if list.conditions.is_empty() {
        return Ok(());
    }
    let mut scope = item_scope.nested();
    scope.push(Known::of(value));
    list.conditions.iter().try_for_each(|condition| check_condition(condition, &scope))
}

fn check_total(list: &List, values: &[Value], scope: &Scope) -> Checked {
    let Some(span) = &list.total else { return Ok(()) };
    let total = total_of(values);
    let allowed = span.low.wide(scope).unwrap_or(total)..=span.high.wide(scope).unwrap_or(total);
    if allowed.contains(&total) {
        return Ok(());
    }
    let noun = if list.of.plain().length_span().is_some() { "total length" } else { "sum" };
    Err(Violation::new(format!("its {noun} is {total}, but should be {}", describe(&allowed))))
}

fn out_of_order(order: Order, noun: &str) -> Violation {
    Violation::new(match order {
        Order::Any | Order::Ascending => {
            format!("it is less than the one before it, but the {noun} must be sorted")
        }
        Order::Descending => {
            format!("it is greater than the one before it, but the {noun} must be descending")
        }
        Order::Rotated => format!("it is out of order, but the {noun} must be sorted and rotated"),
    })
}

pub fn check_fixed(is_equal: bool, fixed: &str) -> Checked {
    if is_equal { Ok(()) } else { Err(Violation::new(format!("it should be {fixed}"))) }
}

pub fn check_text(kind: &Kind, text: &Text, value: &Value, scope: &Scope) -> Checked {
    let string = value.as_str().ok_or_else(|| mismatch(value, "a string"))?;
    if let Some(form) = &text.form {
        if text.is_sized {
            // First, so that a string of any length is refused quickly.
            check_length(kind, value, "characters", scope)?;
        }
        if !form.matches(string) {
            return Err(mismatch(value, &form.to_string()));
        }
        return check_length(kind, value, "characters", scope);
    }
    check_length(kind, value, "characters", scope)?;
    let letters: Vec<char> = string.chars().collect();
    for (index, &letter) in letters.iter().enumerate() {
        let checked = match text.fixed.at(index, letters.len()) {
            _ if text.distinct && letters[..index].contains(&letter) => {
                Err(Violation::new(format!("it repeats {letter:?}, but all must differ")))
            }
            Some(&fixed) => check_fixed(letter == fixed, &format!("{fixed:?}")),
            None => check_letter(letter, &text.alphabet, &[]),
        };
        checked.map_err(|violation| violation.at("character", index))?;
    }
    match text.order.first_break(&letters, char::cmp) {
        Some(index) => Err(out_of_order(text.order, "string").at("character", index)),
        None => Ok(()),
    }
}

pub fn check_letter(letter: char, alphabet: &[char], more: &[char]) -> Checked {
    if alphabet.contains(&letter) || more.contains(&letter) {
        return Ok(());
    }
    let allowed: String = alphabet.iter().chain(more).collect();
    Err(Violation::new(format!("{letter:?} is not one of {allowed:?}")))
}
