//! What a sentence can refer to.

use std::borrow::Borrow;

use serde_json::Value;

use super::stems::Noun;
use super::text::mentions;
use crate::statement::grammar::{Class, Names, Notation, Token};
use crate::statement::model::{
    Expr, Fact, Form, Inputs, Place, Quantity, Sample, is_refuted, seen, seen_numbers,
};

const NOTATION: Notation = Notation { flattens_powers: true, implies_products: false };
const ONE_WAY: &str = "단방향|일방 통행|방향 그래프|유향|방향성이 있|방향이 있|한 방향|부모";

pub struct Scope {
    pub names: Names,
    /// The last subject, which stands in for one that is left out.
    pub topic: Vec<Expr>,
    /// Values and their meanings, from the nearest lines such as "S : 시작 지점".
    pub legend: Vec<(String, String)>,
    /// Whether the page speaks of edges that go one way.
    pub(super) is_directed: bool,
    pub(super) nouns: Vec<Noun>,
    examples: Vec<Sample>,
}

impl Borrow<Names> for Scope {
    fn borrow(&self) -> &Names {
        &self.names
    }
}

impl Scope {
    /// `page` is every sentence that may speak of the input.
    pub fn new<'a>(inputs: &Inputs, mut page: impl Iterator<Item = &'a [Token]>) -> Self {
        Self {
            names: Names::new(inputs.record.clone(), NOTATION),
            topic: Vec::new(),
            legend: Vec::new(),
            is_directed: page.any(|it| mentions(it, ONE_WAY) && !mentions(it, "무방향|양방향")),
            nouns: Vec::new(),
            examples: inputs.examples.clone(),
        }
    }

    /// Notes the words with which the page introduces what is at a place.
    pub fn describe(&mut self, place: &Place, words: &[Token]) {
        self.nouns.extend(Noun::new(place, words));
    }

    /// Whether the page introduced the place, or a list that it lies in, by this noun.
    pub fn is_called(&self, place: &Place, head: &str) -> bool {
        self.nouns.iter().any(|noun| noun.is_of(place, head))
    }

    pub fn form(&self, place: &Place) -> &Form {
        self.names.form(place)
    }

    /// The numbers or strings inside lists of any depth, or else the place itself.
    pub fn innermost(&self, place: &Place) -> Place {
        if *self.form(place) == Form::Character {
            place.parent()
        } else {
            self.names.record.innermost(place)
        }
    }

    /// The values at a place, in all examples.
    pub fn seen(&self, place: &Place) -> Vec<&Value> {
        seen(&self.examples, place)
    }

    pub fn seen_numbers(&self, quantity: &Quantity) -> Vec<i128> {
        seen_numbers(&self.examples, quantity)
    }

    /// Whether an example plainly breaks the fact. A reading that rests on a guess is then wrong.
    pub fn refutes(&self, fact: &Fact) -> bool {
        is_refuted(&self.examples, fact)
    }

    /// Whether the examples have lists or strings there, and all are so long.
    pub fn has_length(&self, place: &Place, length: usize) -> bool {
        let lengths = self.seen_numbers(&Quantity::length(place));
        !lengths.is_empty() && lengths.iter().all(|&seen| seen == length as i128)
    }

    pub fn is_name(&self, token: &Token) -> bool {
        token.class == Class::Word
            && token.text.is_ascii()
            && !self.names.meanings(&token.text).is_empty()
    }

    pub fn has_name(&self, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| self.is_name(token))
    }

    /// The places of the topic, without repeats.
    pub fn topic_places(&self) -> Vec<Place> {
        let quantities = self.topic.iter().filter_map(Expr::as_quantity);
        let mut places = Vec::from_iter(quantities.map(|quantity| quantity.place.clone()));
        places.dedup();
        places
    }

    pub fn places_where(&self, is_wanted: fn(&Form) -> bool) -> Vec<Place> {
        self.names.record.places_where(is_wanted)
    }
}
