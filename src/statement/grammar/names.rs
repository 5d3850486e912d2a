//! What the names on a page stand for.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::number::Notation;
use crate::statement::model::{
    Expr, Fact, Form, Measure, Operator, Place, Property, Record, Relation,
};

pub struct Names {
    pub record: Record,
    pub notation: Notation,
    /// A name has several meanings if, say, several methods take a `key`.
    meanings: BTreeMap<String, Vec<Expr>>,
    pub(super) budget: Budget,
}

impl Names {
    /// Knows every name in the record.
    pub fn new(record: Record, notation: Notation) -> Self {
        let mut meanings = BTreeMap::<String, Vec<Expr>>::new();
        for place in record.places() {
            if let Some(name) = record.own_name(&place) {
                meanings.entry(name.to_owned()).or_default().push(Expr::value(&place));
            }
        }
        Self { record, notation, meanings, budget: Budget::default() }
    }

    /// Adds a meaning.
    pub fn define(&mut self, name: &str, meaning: Expr) {
        let meanings = self.meanings.entry(name.to_owned()).or_default();
        if !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }

    /// Replaces all its meanings. With none, the name is no longer defined.
    pub fn redefine(&mut self, name: &str, meanings: Vec<Expr>) {
        self.meanings.remove(name);
        for meaning in meanings {
            self.define(name, meaning);
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.meanings.contains_key(name)
    }

    /// Also reads what is flattened (`ai`, `a_ij`, `n2`), and forgives a slip in a long name.
    pub fn meanings(&self, name: &str) -> Vec<Expr> {
        if let Some(meanings) = self.meanings.get(name) {
            return meanings.clone();
        }
        if let Some(list) = name.strip_suffix(['i', 'j']) {
            let mut items = Vec::new();
            for place in self.places(list.trim_end_matches('_')) {
                if self.form(&place).has_length() {
                    items.push(Expr::value(&place.each()));
                }
            }
            if !items.is_empty() {
                return items;
            }
        }
        if self.notation.flattens_powers
            && let Some([base]) =
                name.strip_suffix('2').and_then(|base| self.meanings.get(base)).map(Vec::as_slice)
            && base.as_place().is_none_or(|place| self.form(place).is_number())
        {
            return vec![Expr::apply(Operator::Power, base.clone(), Expr::Number(2))];
        }
        let mut alike = self.meanings.iter().filter(|(known, _)| is_slip(name, known));
        match (alike.next(), alike.next()) {
            (Some((_, meanings)), None) => meanings.clone(),
            _ => Vec::new(),
        }
    }

    pub fn places(&self, name: &str) -> Vec<Place> {
        self.meanings(name).iter().filter_map(Expr::as_place).cloned().collect()
    }

    pub fn form(&self, place: &Place) -> &Form {
        self.record.form(place).unwrap_or(&Form::Unknown)
    }

    /// Takes an equation with one unknown name, as in `n == nums.length`, for its definition.
    /// Gives what else that implies, or None if the fact defines nothing.
    pub fn learn(&mut self, fact: &Fact) -> Option<Vec<Fact>> {
        let Fact::Compare(left, Relation::Equal, right) = fact else { return None };
        let (unknown, known) = if left.has_unknown() { (left, right) } else { (right, left) };
        let quantity = known.as_quantity()?;
        let (base, offset) = unknown.split_offset();
        let (name, factor) = multiple_of_unknown(base?)?;
        if self.is_defined(name) {
            return None;
        }
        let meaning = known.plus(-offset);
        self.define(name, Expr::apply(Operator::Divide, meaning, Expr::Number(factor)));
        let mut implied = Vec::new();
        if factor > 1 {
            let remainder = offset.rem_euclid(factor);
            implied.push(Fact::Remainder { of: quantity.clone(), step: factor, remainder });
        }
        // One name for the length of every row makes them equal, unless it has a subscript.
        if quantity.measure == Measure::Length && quantity.place.is_each() && !name.ends_with('i') {
            implied.push(Fact::Is(quantity.place.parent(), Property::Rectangular));
        }
        Some(implied)
    }
}

fn multiple_of_unknown(expr: &Expr) -> Option<(&str, i128)> {
    match expr {
        Expr::Unknown(name) => Some((name, 1)),
        Expr::Apply(Operator::Multiply, sides) => match &**sides {
            [Expr::Number(factor @ 1..), Expr::Unknown(name)]
            | [Expr::Unknown(name), Expr::Number(factor @ 1..)] => Some((name, *factor)),
            _ => None,
        },
        _ => None,
    }
}

/// Whether only the letter case or a plural's `s` differs.
fn is_slip(written: &str, known: &str) -> bool {
    let stem = written.trim_end_matches('s');
    stem.len() >= 3 && stem.eq_ignore_ascii_case(known.trim_end_matches('s'))
}
