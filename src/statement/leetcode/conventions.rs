//! What LeetCode's pages take for granted: other spellings of names, and the shape of a grid.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::Value;

use super::parts::{Line, Parts};
use crate::statement::english;
use crate::statement::grammar::{Class, Names, Pattern, Token};
use crate::statement::model::{
    Expr, Fact, Form, Place, Property, Relation, Sample, are_rectangular, seen,
};

const GRID_NAMES: [&str; 7] = ["grid", "matrix", "mat", "board", "image", "maze", "picture"];

/// The text may say `edges` where the examples say `edgeList`, or `query[i]` for `queries[i]`.
pub fn define_aliases(names: &mut Names, parts: &Parts) {
    let mut unmentioned = Vec::new();
    for (index, input) in names.record.inputs.clone().iter().enumerate() {
        let list = Expr::value(&Place::input(index));
        if let Some(stem) = input.name.strip_suffix("ies")
            && !names.is_defined(&format!("{stem}y"))
        {
            names.define(&format!("{stem}y"), list.clone());
        }
        let is_mentioned = parts.constraints.iter().any(|line| {
            line.tokens.iter().any(|token| names.meanings(&token.text).contains(&list))
        });
        if input.form.has_length() && !is_mentioned && !matches!(input.form, Form::Calls(_)) {
            unmentioned.push(list);
        }
    }
    let mut unknown = BTreeSet::new();
    for line in &parts.constraints {
        for window in line.tokens.windows(3) {
            let is_measured = window[1].is(".") && window[2].is_any(&["length", "size"]);
            if is_measured && is_unknown_name(names, &window[0]) {
                unknown.insert(window[0].text.as_str());
            }
        }
    }
    if let ([list], [name]) = (&unmentioned[..], &Vec::from_iter(unknown)[..]) {
        names.define(name, list.clone());
    }
}

/// The constraints may bound `ui` where the statement has `uj`. If they have both, `ui != uj`
/// compares two rows, so the names stay apart.
pub fn define_subscripts(names: &mut Names, parts: &Parts) {
    let tokens = Vec::from_iter(parts.constraints.iter().flat_map(|line| &line.tokens));
    for token in &tokens {
        for (written, meant) in [('i', 'j'), ('j', 'i')] {
            let Some(stem) = token.text.strip_suffix(written) else { continue };
            let other = format!("{stem}{meant}");
            if is_unknown_name(names, token) && !tokens.iter().any(|token| token.text == other) {
                for place in names.places(&other).iter().filter(|place| place.parent().is_each()) {
                    names.define(&token.text, Expr::value(place));
                }
            }
        }
    }
}

fn is_unknown_name(names: &Names, token: &Token) -> bool {
    token.class == Class::Word && names.meanings(&token.text).is_empty()
}

/// A grid's rows are equally long, and a grid of one-character strings has no longer ones.
pub fn grids(names: &Names, parts: &Parts, examples: &[Sample]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (index, input) in names.record.inputs.iter().enumerate() {
        let grid = Place::input(index);
        if !matches!(&input.form, Form::List(row) if row.has_length()) {
            continue;
        }
        let is_grid =
            GRID_NAMES.contains(&input.name.as_str()) || measures_first_row(parts, &input.name);
        if is_grid && are_rectangular(examples, &grid) {
            facts.push(Fact::Is(grid.clone(), Property::Rectangular));
        }
        let cell = grid.each().each();
        let is_of_cells = is_grid || parts.mention(&["grid", "matrix", "board"]);
        if is_of_cells && are_characters(&cell, examples) {
            facts.push(Fact::length_is(&cell, 1));
        }
    }
    facts
}

/// "a character c", "an array of characters letters": the examples write these as strings.
pub fn characters(names: &Names, parts: &Parts, examples: &[Sample]) -> Vec<Fact> {
    static NAMING: LazyLock<Pattern> = LazyLock::new(|| {
        english::pattern(
            "... (a (character|letter)|array of characters|character (array|arrays [... and])) {} ...",
        )
    });
    let mut facts = Vec::new();
    for line in &parts.statement {
        for captures in NAMING.matches(&line.tokens) {
            let [name] = captures[0] else { continue };
            for place in names.places(&name.text) {
                let string = if names.form(&place).has_items() { place.each() } else { place };
                if are_characters(&string, examples) {
                    facts.push(Fact::length_is(&string, 1));
                }
            }
        }
    }
    facts
}

/// "In an n x n grid" names the sides of the only grid, if nothing else has.
pub fn define_sides(names: &mut Names, parts: &Parts) -> Vec<Fact> {
    static SIDES: LazyLock<Pattern> =
        LazyLock::new(|| english::pattern("... (a|an) {} (x|*|by) {} [binary|integer] @grid ..."));
    let mut grids = Vec::from_iter((0..names.record.inputs.len()).map(Place::input));
    grids.retain(|place| matches!(names.form(place), Form::List(row) if row.has_length()));
    let [grid] = &grids[..] else { return Vec::new() };
    for line in &parts.statement {
        for captures in SIDES.matches(&line.tokens) {
            let [[rows], [columns]] = captures[..] else { continue };
            if !is_unknown_name(names, rows) || !is_unknown_name(names, columns) {
                continue;
            }
            let height = Expr::length(grid);
            let width = Expr::length(&grid.each());
            let mut facts = vec![Fact::Is(grid.clone(), Property::Rectangular)];
            names.define(&rows.text, height.clone());
            if rows.text == columns.text {
                facts.push(Fact::Compare(height, Relation::Equal, width));
            } else {
                names.define(&columns.text, width);
            }
            return facts;
        }
    }
    Vec::new()
}

/// Almost any word can be taken for an unknown name. Only a letter can name a length.
pub fn is_about_inputs(fact: &Fact) -> bool {
    let Fact::Compare(left, _, right) = fact else { return true };
    let mut leaves = left.leaves().into_iter().chain(right.leaves());
    let is_of_length = left.as_quantity().is_some() && left.as_place().is_none();
    !right.has_unknown() && !left.has_unknown()
        || is_of_length && leaves.all(|leaf| !matches!(leaf, Expr::Unknown(name) if name.len() > 1))
}

/// Whether the line has an item such as `a[1]`, on a page where that may be the first.
pub fn counts_from_one(parts: &Parts, line: &Line) -> bool {
    let has_item = line.tokens.windows(3).any(|item| {
        let is_index = item[1].is("[") && !item[1].is_spaced && item[2].class == Class::Number;
        item[0].class == Class::Word && is_index && !item[2].is("0")
    });
    has_item && parts.statement.iter().any(|line| line.text.contains("1-indexed"))
}

/// Whether a constraint has `name[0].length`.
fn measures_first_row(parts: &Parts, name: &str) -> bool {
    let wanted = format!("{name}[0].length");
    parts.constraints.iter().any(|line| line.text.contains(&wanted))
}

fn are_characters(place: &Place, examples: &[Sample]) -> bool {
    let values = seen(examples, place);
    !values.is_empty() && values.into_iter().all(is_character)
}

fn is_character(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.chars().count() == 1)
}
