//! What is known of a page while its sentences are read.

mod meaning;
mod notation;

use std::borrow::Borrow;
use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::spelling::Line;
use crate::statement::english::EDGES;
use crate::statement::grammar::{Names, Notation};
use crate::statement::model::{Expr, Fact, Form, Place, Relation, Step, seen};
use crate::statement::stdin::Proof;

/// Names for the values that a sentence is about, and for those that its pronouns may mean.
pub const IT: &str = "#it";
pub const STRINGS: &str = "#strings";
pub const NUMBERS: &str = "#numbers";
pub const ALL_NUMBERS: &str = "#all_numbers";
pub const ALL_STRINGS: &str = "#all_strings";

/// None for words that are not understood.
pub type Facts = Option<Vec<Fact>>;

pub struct Reader {
    pub proof: Proof,
    pub names: Names,
    /// Where a list is numbered from something other than 1.
    first_indexes: BTreeMap<String, i128>,
    /// The values that are small enough to be an exponent.
    exponents: Vec<Place>,
    /// Whether a formula had `2n`, which depends on those.
    has_doubled_name: Cell<bool>,
    /// Whether a name may be new, as `n` is in "a string of length n".
    is_learning: bool,
}

impl Borrow<Names> for Reader {
    fn borrow(&self) -> &Names {
        &self.names
    }
}

impl Reader {
    /// `lines` are what the page says of the input.
    pub fn new(proof: Proof, first_indexes: BTreeMap<String, i128>, lines: &[Line]) -> Self {
        let flattens_powers =
            !lines.iter().any(|line| line.text.contains(['^', '⁴', '⁵', '⁶', '⁹']));
        let notation = Notation { flattens_powers, implies_products: true };
        let names = Names::new(proof.inputs.record.clone(), notation);
        let mut reader = Self {
            proof,
            names,
            first_indexes,
            exponents: Vec::new(),
            has_doubled_name: false.into(),
            is_learning: true,
        };
        reader.name_numbered_values();
        reader.name_edges();
        for (name, form) in [(ALL_STRINGS, Form::Text), (ALL_NUMBERS, Form::Int)] {
            let values = reader.all(&form).iter().map(Expr::value).collect();
            reader.names.redefine(name, values);
        }
        reader
    }

    /// `xi` means each of `x1` and `x2`, or the `x` of the i-th test.
    fn name_numbered_values(&mut self) {
        for place in self.names.record.places() {
            let Some(name) = self.names.record.own_name(&place) else { continue };
            let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
            if stem != name && self.proof.place(stem).is_none() {
                self.names.define(&format!("{stem}i"), Expr::value(&place));
            } else if place.0.len() == 3 && !self.is_item(&place) && self.form(&place).is_number() {
                self.names.define(&format!("{name}i"), Expr::value(&place));
            }
        }
    }

    /// Of the lists of pairs, or of pairs with a weight, one may be the edges of a graph.
    fn name_edges(&mut self) {
        let mut lists = self.names.record.places();
        lists.retain(|list| {
            let Form::List(item) = self.form(list) else { return false };
            let Form::Tuple(row) = &**item else { return false };
            let are_ints = row.inputs.iter().all(|column| column.form == Form::Int);
            row.lines.is_none() && (2..=3).contains(&row.inputs.len()) && are_ints
        });
        let tree = lists.iter().find(|list| self.is_one_short(list));
        let graph = lists.iter().find(|list| self.is_counted_by_m(list));
        let edges = tree.or(graph).or(lists.first());
        self.names.redefine(EDGES, edges.into_iter().map(Expr::value).collect());
    }

    fn is_counted_by_m(&self, list: &Place) -> bool {
        let count = self.count(list).and_then(Expr::as_place);
        matches!(count.and_then(|count| self.field_at(count)), Some("m" | "M"))
    }

    /// Whether the list has `n - 1` items, as a tree has edges.
    pub fn is_one_short(&self, list: &Place) -> bool {
        self.count(list).is_some_and(|count| matches!(count.split_offset(), (Some(_), -1)))
    }

    pub fn count(&self, list: &Place) -> Option<&Expr> {
        self.proof.inputs.given.iter().find_map(|fact| match fact {
            Fact::Compare(length, Relation::Equal, count) if *length == Expr::length(list) => {
                Some(count)
            }
            _ => None,
        })
    }

    pub fn form(&self, place: &Place) -> &Form {
        self.names.form(place)
    }

    /// The values at a place, in all samples.
    pub fn seen(&self, place: &Place) -> Vec<&Value> {
        seen(&self.proof.inputs.examples, place)
    }

    /// The numbers or whole strings of a field.
    pub fn values_of(&self, field: &str) -> Option<Place> {
        Some(self.names.record.innermost(self.proof.place(field)?))
    }

    /// The field whose values are at the place.
    pub fn field_at(&self, place: &Place) -> Option<&str> {
        let mut named = place.clone();
        while named.is_each() {
            named = named.parent();
        }
        self.names.record.own_name(&named)
    }

    pub fn focus_on_all(&mut self) {
        let places = [self.all(&Form::Int), self.all(&Form::Text)].concat();
        let fields = places.iter().filter_map(|place| self.field_at(place)).map(str::to_owned);
        self.focus(&Vec::from_iter(fields));
        self.names.redefine(IT, Vec::new());
    }

    /// Says which fields the next words are about.
    pub fn focus(&mut self, fields: &[String]) {
        let values = Vec::from_iter(fields.iter().filter_map(|field| self.values_of(field)));
        self.names.redefine(IT, values.iter().map(Expr::value).collect());
        for (name, is_text) in [(STRINGS, true), (NUMBERS, false)] {
            let meant = values.iter().filter(|place| (*self.form(place) == Form::Text) == is_text);
            let meant = Vec::from_iter(meant.map(Expr::value));
            if !meant.is_empty() {
                self.names.redefine(name, meant);
            }
        }
    }

    /// Takes from a first reading what a second needs. False if that would be no different.
    pub fn learn(&mut self, facts: &[Fact]) -> bool {
        self.is_learning = false;
        let mut has_learned = false;
        for fact in facts {
            let Fact::Compare(left, relation, right) = fact else { continue };
            if left.has_unknown() || right.has_unknown() {
                let implied = self.names.learn(fact).unwrap_or_default();
                self.proof.inputs.given.extend(implied);
                has_learned = true;
            } else if *relation != Relation::Differs
                && right.as_number().is_some_and(|high| high <= 64)
            {
                self.exponents.extend(left.as_place().cloned());
            }
        }
        has_learned || self.has_doubled_name.get() && !self.exponents.is_empty()
    }

    pub fn tests(&self) -> Option<Place> {
        let position = self.names.record.inputs.iter().position(|input| input.name == "tests")?;
        Some(Place::input(position))
    }

    /// Whether one test has several values at the place.
    pub fn is_item(&self, place: &Place) -> bool {
        let in_tests = self.tests().is_some_and(|tests| place.is_within(&tests));
        place.0.iter().skip(if in_tests { 2 } else { 0 }).any(|&step| step == Step::Each)
    }

    /// The numbers and whole strings of the input that have this form.
    pub fn all(&self, form: &Form) -> Vec<Place> {
        self.names.record.places_where(|own| own == form)
    }

    pub fn edges(&self) -> Option<Place> {
        self.names.places(EDGES).pop()
    }

    fn first_index(&self, field: &str) -> i128 {
        self.first_indexes.get(field).copied().unwrap_or(1)
    }
}
