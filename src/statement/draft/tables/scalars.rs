//! The tables of numbers and strings.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::spelling::Host;
use super::{Table, Writer, object, set};
use crate::statement::draft::alphabet;
use crate::statement::draft::ranges::Side;
use crate::statement::model::{Expr, Fact, Place, Property, Quantity, Relation};

impl Writer<'_> {
    pub(super) fn int(&mut self, place: &Place) -> Table {
        if let Some(table) = self.member(place) {
            return table;
        }
        let mut table = object(json!({ "type": "int" }));
        let quantity = Quantity::value(place);
        if let Some(values) = self.choices(place) {
            self.mark_within(&quantity, values.iter().filter_map(Value::as_i64).collect());
            set(&mut table, "values", values);
            return table;
        }
        self.set_span(&mut table, "range", &quantity);
        if self.record.is_method_argument(place) && self.take(place, &Property::Ascending) {
            let is_strict = self.take(place, &Property::Distinct);
            set(&mut table, "over_calls", if is_strict { "increasing" } else { "non_decreasing" });
        }
        for property in self.properties(place) {
            if let Property::UniqueSumOf(list) = property
                && let Some(name) = self.record.own_name(list)
            {
                self.take(place, property);
                table.extend(object(json!({ "sum_of": name, "unique": true })));
            }
        }
        table
    }

    pub(super) fn float(&mut self, place: &Place) -> Table {
        object(json!({ "type": "float", "range": self.span(&Quantity::value(place)) }))
    }

    pub(super) fn bool(&mut self, place: &Place) -> Table {
        for values in [[true, false], [false, true]] {
            self.take(place, &Property::OneOf(values.map(Value::from).to_vec()));
        }
        object(json!({ "type": "bool" }))
    }

    fn member(&mut self, place: &Place) -> Option<Table> {
        let host = Host { place, is_condition: false };
        let source = self.properties(place).into_iter().find_map(|property| match property {
            Property::MemberOf(source) => Some(source),
            _ => None,
        })?;
        let mut table =
            object(json!({ "type": "member", "from": self.spell_place(source, host)? }));
        self.take(place, &Property::MemberOf(source.clone()));
        for quantity in [Quantity::value, Quantity::length] {
            let item = quantity(&source.each());
            let ends = [Side::Low, Side::High].map(|side| self.end(&item, side, &item.place));
            self.mark_bounds(&quantity(place), &ends);
        }
        if let Some(theirs) = self.alphabet(&source.each()) {
            self.mark_alphabets(place, &theirs);
        }
        for fact in self.facts {
            if let Fact::Compare(left, Relation::Differs, right) = fact
                && let (Some(left), Some(right)) = (left.as_place(), right.as_place())
                && left.max(right) == place
                && left.parent() == right.parent()
                && let Some(name) = self.spell_place(left.min(right), host)
            {
                self.take_fact(fact);
                set(&mut table, "differs_from", name);
                break;
            }
        }
        Some(table)
    }

    /// The values that every list of choices allows.
    pub(super) fn choices(&mut self, place: &Place) -> Option<Vec<Value>> {
        let mut allowed: Option<Vec<Value>> = None;
        for property in self.properties(place) {
            if let Property::OneOf(values) = property {
                self.take(place, property);
                allowed.get_or_insert_with(|| values.clone()).retain(|one| values.contains(one));
            }
        }
        allowed
    }

    pub(super) fn mark_within(&mut self, quantity: &Quantity, numbers: BTreeSet<i64>) {
        let ends = [numbers.first(), numbers.last()];
        self.mark_bounds(quantity, &ends.map(|end| end.map(|&end| Expr::Number(end.into()))));
    }

    pub(super) fn string(&mut self, place: &Place) -> Table {
        if let Some(table) = self.member(place) {
            return table;
        }
        let mut table = object(json!({ "type": "string" }));
        let length = Quantity::length(place);
        if let Some(values) = self.choices(place) {
            let words = Vec::from_iter(values.iter().filter_map(Value::as_str));
            self.mark_within(
                &length,
                words.iter().map(|word| word.chars().count() as i64).collect(),
            );
            self.mark_alphabets(place, &Vec::from_iter(words.concat().chars()));
            set(&mut table, "values", values);
            return table;
        }
        for property in self.properties(place) {
            if let Property::Pattern(pattern) = property {
                self.take(place, property);
                set(&mut table, "pattern", pattern.as_str());
                if !self.ranges.of(&length, Side::High).is_empty() {
                    set(&mut table, "len", self.span(&length));
                }
                return table;
            }
        }
        let characters = self.characters(place);
        if let Some(keys) = self.string_format(place, &characters) {
            set(&mut table, "len", self.span(&length));
            table.extend(keys);
            return table;
        }
        self.set_span(&mut table, "len", &length);
        set(&mut table, "alphabet", alphabet::write(&characters));
        self.set_order(&mut table, place);
        self.set_fixed(&mut table, place);
        table
    }

    /// The keys for a string with more rules than its alphabet.
    fn string_format(&mut self, place: &Place, characters: &[char]) -> Option<Table> {
        let pairs = alphabet::bracket_pairs(characters);
        if pairs.len() == characters.len() && self.take(place, &Property::Balanced) {
            return Some(object(json!({ "format": "brackets", "alphabet": pairs })));
        }
        let is_number = characters.iter().all(char::is_ascii_digit);
        let pattern = if is_number && self.take(place, &Property::NoLeadingZero) {
            let first = alphabet::class(characters, Some('0'));
            format!("0|{first}{}*", alphabet::class(characters, None))
        } else {
            let letter = alphabet::class(characters, Some(' '));
            let is_single = self.take(place, &Property::SingleSpaces);
            let is_trimmed = self.take(place, &Property::Trimmed);
            match (is_single, is_trimmed) {
                _ if !characters.contains(&' ') => return None,
                (true, true) => format!("{letter}+( {letter}+)*"),
                (true, false) => format!(" ?{letter}+( {letter}+)* ?"),
                (false, true) => format!("{letter}+( +{letter}+)*"),
                (false, false) => return None,
            }
        };
        Some(object(json!({ "pattern": pattern })))
    }

    /// The alphabet, or else one that takes in the examples.
    pub(super) fn characters(&mut self, place: &Place) -> Vec<char> {
        if let Some(stated) = self.alphabet(place) {
            self.mark_alphabets(place, &stated);
            return stated;
        }
        let words = self.seen(place).into_iter().filter_map(Value::as_str);
        let assumed = alphabet::around(words.flat_map(str::chars).collect());
        let name = self.record.spell(place);
        self.assumptions
            .push(format!("{name} has only the characters {}", alphabet::write(&assumed)));
        assumed
    }

    /// The characters that every stated alphabet allows.
    fn alphabet(&self, place: &Place) -> Option<Vec<char>> {
        let mut allowed: Option<Vec<char>> = None;
        for property in self.properties(place) {
            if let Property::Alphabet(stated) = property {
                allowed.get_or_insert_with(|| stated.clone()).retain(|one| stated.contains(one));
            }
        }
        allowed
    }

    /// Marks the alphabets that allow all these characters.
    fn mark_alphabets(&mut self, place: &Place, used: &[char]) {
        for property in self.properties(place) {
            if let Property::Alphabet(stated) = property
                && used.iter().all(|character| stated.contains(character))
            {
                self.take(place, property);
            }
        }
    }
}
