//! `edges[i] = [ui, vi]`: names for the items of short lists, and which list is a graph's edges.

use std::sync::LazyLock;

use super::parts::{Line, Parts};
use crate::statement::english::{self, EDGES};
use crate::statement::grammar::{Class, Names, Pattern, Token, expression};
use crate::statement::model::{Expr, Fact, Form, Place, Property, Quantity, Sample, seen_numbers};

const GRAPH_WORDS: [&str; 10] = [
    "graph",
    "tree",
    "trees",
    "edge",
    "edges",
    "roads",
    "road",
    "network",
    "connections",
    "prerequisites",
];
const UNDIRECTED: [&str; 4] = ["undirected", "bidirectional", "bi", "bidirectionally"];
const DIRECTED: [&str; 5] = ["directed", "unidirectional", "uni", "prerequisites", "prerequisite"];

/// Defines the names that the sentence gives, and says how long their lists are.
pub fn name_columns(names: &mut Names, examples: &[Sample], line: &Line) -> Vec<Fact> {
    static NAMING: LazyLock<Pattern> =
        LazyLock::new(|| english::pattern(r"... {} (=|is|as) (\[ {} \]|\( {} \)) ..."));
    let mut facts = Vec::new();
    if !line.has(&[","]) || !line.has(&["[", "("]) {
        return facts;
    }
    for start in 0..line.tokens.len() {
        if names.places(&line.tokens[start].text).is_empty() {
            continue;
        }
        let tokens = &line.tokens[start..line.tokens.len().min(start + 30)];
        for captures in NAMING.matches(tokens) {
            if let Some(list) = list_named(names, captures[0])
                && let Some(columns) = column_names(captures[1]).or(column_names(captures[2]))
                && has_width(&list, examples, columns.len())
            {
                facts.extend(define(names, &list, &columns));
            }
        }
    }
    facts
}

/// A constraint that only gives such names. None if it is not one, or if they were refused.
pub fn definition(names: &Names, line: &Line) -> Option<Vec<Fact>> {
    static DEFINITION: LazyLock<Pattern> = LazyLock::new(|| english::pattern(r"{} = \[ {} \] [.]"));
    let captures = DEFINITION.matches(&line.tokens).pop()?;
    let list = list_named(names, captures[0])?;
    let columns = column_names(captures[1])?;
    let mut indexed = columns.iter().enumerate();
    let are_defined = indexed.all(|(index, name)| names.places(name).contains(&list.at(index)));
    are_defined.then(|| vec![Fact::length_is(&list, columns.len())])
}

fn list_named(names: &Names, tokens: &[Token]) -> Option<Place> {
    let place = expression(names, tokens)?.as_place()?.clone();
    matches!(names.form(&place), Form::List(_) | Form::Tuple(_)).then_some(place)
}

fn column_names(tokens: &[Token]) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    for item in tokens.split(|token| token.is(",")) {
        let [name @ Token { class: Class::Word, .. }] = item else { return None };
        names.push(name.text.as_str());
    }
    (names.len() > 1).then_some(names)
}

fn has_width(list: &Place, examples: &[Sample], width: usize) -> bool {
    seen_numbers(examples, &Quantity::length(list)).iter().all(|&length| length == width as i128)
}

fn define(names: &mut Names, list: &Place, columns: &[&str]) -> Vec<Fact> {
    let mut facts = vec![Fact::length_is(list, columns.len())];
    for (index, &name) in columns.iter().enumerate() {
        let column = list.at(index);
        // An input of the same name keeps it.
        if !names.record.inputs.iter().any(|input| input.name == name) {
            names.define(name, Expr::value(&column));
        }
        facts.push(Fact::Is(column, Property::Named(name.to_owned())));
    }
    facts
}

/// Defines "the graph", and says whether it is directed.
pub fn find_graph(names: &mut Names, parts: &Parts, examples: &[Sample]) -> Vec<Fact> {
    let mut lists = names.record.places();
    lists.retain(|list| {
        names.record.own_name(list).is_some()
            && names.record.form(&list.each().each()).is_some_and(Form::is_number)
            && (2..=3).any(|width| has_width(&list.each(), examples, width))
    });
    let plainly =
        Vec::from_iter(lists.iter().filter(|list| is_named_like_edges(names, list)).cloned());
    if !plainly.is_empty() {
        lists = plainly;
    } else if lists.len() > 1 || !parts.mention(&GRAPH_WORDS) {
        return Vec::new();
    }
    let mut facts = Vec::new();
    for list in lists {
        names.define(EDGES, Expr::value(&list));
        if parts.mention(&UNDIRECTED) {
            facts.push(Fact::Is(list, Property::Undirected));
        } else if parts.mention(&DIRECTED) || has_parent_column(names, &list) {
            facts.push(Fact::Is(list, Property::Directed));
        }
    }
    facts
}

fn is_named_like_edges(names: &Names, list: &Place) -> bool {
    let name = names.record.spell(list).to_lowercase();
    ["edge", "road", "connection"].iter().any(|word| name.contains(word))
}

fn has_parent_column(names: &Names, list: &Place) -> bool {
    let columns =
        ["parenti", "pari", "parent", "childi"].iter().flat_map(|name| names.places(name));
    columns.into_iter().any(|column| column.is_within(list))
}
