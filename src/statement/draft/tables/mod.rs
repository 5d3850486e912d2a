//! Writing the `[[input]]` tables. A fact counts as enforced only when a key is written for it.

mod bounds;
mod conditions;
mod graphs;
mod lists;
mod scalars;
mod spelling;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::ranges::Ranges;
use super::{refine, solve};
use crate::statement::model::{Fact, Form, Place, Property, Quantity, Record, Sample, seen};

pub type Table = Map<String, Value>;

pub struct Tables {
    pub inputs: Vec<Table>,
    /// For each fact that was given.
    pub is_enforced: Vec<bool>,
    /// The bounds that no fact gave.
    pub assumptions: Vec<String>,
}

pub fn write(record: &Record, given: &[&Fact], samples: &[Sample]) -> Tables {
    let record = refine::with_tuples(record, given);
    let mut facts = Vec::new();
    let mut origins = Vec::new();
    for (origin, fact) in given.iter().enumerate() {
        facts.extend(refine::expand(&record, fact));
        facts.extend(refine::implied_by(fact, &facts));
        facts.extend(refine::bounds_of_lengths(fact));
        origins.resize(facts.len(), origin);
    }
    let ranges = solve::solve(&record, &facts);
    let mut writer = Writer {
        record: &record,
        facts: &facts,
        ranges: &ranges,
        samples,
        enforced: BTreeSet::new(),
        assumptions: Vec::new(),
        conditions: BTreeMap::new(),
        indexed: BTreeSet::new(),
        counted: BTreeSet::new(),
        open_lists: BTreeSet::new(),
    };
    // The first writing shows which facts no key takes. The second has them as conditions.
    writer.items(&Place::default(), &record);
    writer.plan_conditions();
    writer.assumptions.clear();
    let inputs = writer.items(&Place::default(), &record);
    let mut is_enforced = vec![true; given.len()];
    for (index, origin) in origins.into_iter().enumerate() {
        is_enforced[origin] &= writer.enforced.contains(&index);
    }
    Tables { inputs, is_enforced, assumptions: writer.assumptions }
}

struct Writer<'a> {
    record: &'a Record,
    facts: &'a [Fact],
    ranges: &'a Ranges,
    samples: &'a [Sample],
    /// Indexes into `facts`.
    enforced: BTreeSet<usize>,
    assumptions: Vec<String>,
    /// The `where` of each table, with the fact that each condition enforces.
    conditions: BTreeMap<Place, Vec<(usize, String)>>,
    /// The lists whose items name their own index.
    indexed: BTreeSet<Place>,
    /// The lists whose items name the list's length.
    counted: BTreeSet<Place>,
    /// The places that are written as plain lists, and so can have such names.
    open_lists: BTreeSet<Place>,
}

impl<'a> Writer<'a> {
    fn items(&mut self, outer: &Place, record: &Record) -> Vec<Table> {
        let mut tables = Vec::new();
        for (index, input) in record.inputs.iter().enumerate() {
            let mut table = object(json!({ "name": input.name }));
            table.extend(self.table(&outer.at(index)));
            tables.push(table);
        }
        tables
    }

    fn table(&mut self, place: &Place) -> Table {
        let mut table = match self.form(place) {
            Form::Int | Form::Unknown => self.int(place),
            Form::Float => self.float(place),
            Form::Bool => self.bool(place),
            Form::Text | Form::Character => self.string(place),
            Form::List(_) => self.list(place),
            Form::Tuple(record) => self.tuple(place, record),
            Form::Nodes(node_type, _) => self.nodes(place, *node_type),
            Form::Calls(methods) => self.calls(place, methods),
        };
        self.add_conditions(place, &mut table);
        table
    }

    fn tuple(&mut self, place: &Place, record: &Record) -> Table {
        let mut table = object(json!({ "type": "tuple" }));
        if let Some(lines) = &record.lines {
            set(&mut table, "lines", lines.clone());
        }
        set(&mut table, "items", self.items(place, record));
        table
    }

    fn calls(&mut self, place: &Place, record: &Record) -> Table {
        let len = self.span(&Quantity::length(place));
        let mut table =
            object(json!({ "type": "calls", "class": record.inputs[0].name, "len": len }));
        let mut methods = Vec::new();
        for (index, method) in record.inputs.iter().enumerate() {
            let Form::Tuple(arguments) = &method.form else { continue };
            let arguments = self.items(&place.at(index), arguments);
            if index > 0 {
                methods.push(self.method(&place.at(index), &method.name, arguments));
            } else if !arguments.is_empty() {
                set(&mut table, "constructor", arguments);
            }
        }
        set(&mut table, "methods", methods);
        table
    }

    fn method(&mut self, place: &Place, name: &str, arguments: Vec<Table>) -> Table {
        let mut table = object(json!({ "name": name }));
        for key in ["adds", "removes", "needs_item"] {
            self.flag(&mut table, key, place, &Property::Effect(key));
        }
        if !arguments.is_empty() {
            set(&mut table, "arguments", arguments);
        }
        table
    }

    fn form(&self, place: &Place) -> &'a Form {
        self.record.form(place).unwrap_or(&Form::Unknown)
    }

    /// What the facts say of a place.
    fn properties(&self, place: &Place) -> Vec<&'a Property> {
        let mut properties = Vec::new();
        for fact in self.facts {
            if let Fact::Is(subject, property) = fact
                && subject == place
            {
                properties.push(property);
            }
        }
        properties
    }

    fn has(&self, place: &Place, property: &Property) -> bool {
        self.properties(place).contains(&property)
    }

    /// Like [`Self::has`], and the caller undertakes to enforce it.
    fn take(&mut self, place: &Place, property: &Property) -> bool {
        self.take_fact(&Fact::Is(place.clone(), property.clone()))
    }

    fn take_fact(&mut self, wanted: &Fact) -> bool {
        let mut is_there = false;
        for (index, fact) in self.facts.iter().enumerate() {
            if fact == wanted {
                self.enforced.insert(index);
                is_there = true;
            }
        }
        is_there
    }

    /// Sets `key = true` if the place has the property.
    fn flag(&mut self, table: &mut Table, key: &str, place: &Place, property: &Property) {
        if self.take(place, property) {
            set(table, key, true);
        }
    }

    /// The values at a place, in all examples and cases.
    fn seen(&self, place: &Place) -> Vec<&'a Value> {
        seen(self.samples, place)
    }
}

fn object(value: Value) -> Table {
    if let Value::Object(table) = value { table } else { Table::new() }
}

fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    table.insert(key.to_owned(), value.into());
}
