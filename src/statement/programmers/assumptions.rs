//! What pages often leave unsaid, though every solution counts on it.
//!
//! Each is drafted if the examples bear it out, and is listed as an assumption.

use super::fields;
use super::parts::Parts;
use crate::statement::korean::Scope;
use crate::statement::model::{
    Expr, Fact, Form, Inputs, Place, Property, Quantity, Relation, Sample, Sentence,
    are_rectangular,
};

/// On a page with one of these words, rows of one length are what it says, and no assumption.
const GRIDS: &str = "격자 행렬 테이블 보드 게임보드 지도 직사각 정사각 컬럼 행과 열의 가로";

pub fn unstated(
    scope: &Scope,
    parts: &Parts,
    inputs: &Inputs,
    stated: &[Sentence],
) -> Vec<Sentence> {
    let facts = Vec::from_iter(stated.iter().flat_map(|it| &it.facts).chain(&inputs.given));
    let record = &inputs.record;
    let mut sentences = Vec::new();
    let mut lists: Vec<Place> = Vec::new();
    for place in record.places().into_iter().filter(|place| scope.form(place).has_length()) {
        let name = record.spell(&place);
        let length = Expr::length(&place);
        if is_only_bounded_above(&length, &facts)
            && !scope.seen_numbers(&Quantity::length(&place)).contains(&0)
        {
            let fact = Fact::Compare(Expr::Number(1), Relation::AtMost, length.clone());
            sentences.push(Sentence::assumed(&format!("{name} is not empty"), vec![fact]));
        }
        if let Some(pattern) = fields::pattern(scope, parts, &place, &facts) {
            let text = format!("the fields of {name} hold only what they do in the examples");
            let fact = Fact::Is(place.clone(), Property::Pattern(pattern));
            sentences.push(Sentence::assumed(&text, vec![fact]));
        }
        if place.0.len() > 1 || !scope.form(&place).has_items() {
            continue;
        }
        let rows =
            square(scope, inputs, &place, &facts).or_else(|| short_rows(scope, &place, &facts));
        sentences.extend(rows.or_else(|| equal_rows(scope, parts, inputs, &place, &facts)));
        if let Some(earlier) = lists.iter().find(|it| are_parallel(scope, it, &place, stated)) {
            let fact = Fact::Compare(length, Relation::Equal, Expr::length(earlier));
            let text = format!("{name} is as long as {}", record.spell(earlier));
            sentences.push(Sentence::assumed(&text, vec![fact]));
        }
        if let Some(earlier) = lists.iter().find(|it| has_only_words_of(inputs, &place, it)) {
            let fact = Fact::Is(place.each(), Property::MemberOf(earlier.clone()));
            if !facts.contains(&&fact) {
                let text = format!("{name} has only items of {}", record.spell(earlier));
                sentences.push(Sentence::assumed(&text, vec![fact]));
            }
        }
        lists.push(place);
    }
    sentences
}

fn is_only_bounded_above(length: &Expr, facts: &[&Fact]) -> bool {
    let mut is_bounded = false;
    for fact in facts {
        let Fact::Compare(left, relation, right) = fact else { continue };
        if right == length || left == length && *relation == Relation::Equal {
            return false;
        }
        is_bounded |= left == length;
    }
    is_bounded
}

fn is_equated(length: &Expr, facts: &[&Fact]) -> bool {
    facts.iter().any(|fact| {
        matches!(fact, Fact::Compare(left, Relation::Equal, right) if left == length || right == length)
    })
}

/// A table whose sides no sentence bounds, and in each example are as long as a number says.
fn square(scope: &Scope, inputs: &Inputs, table: &Place, facts: &[&Fact]) -> Option<Sentence> {
    let row = table.each();
    let sides = [Expr::length(table), Expr::length(&row)];
    let is_bounded = sides.iter().any(|side| facts.iter().any(|fact| is_about(fact, side)));
    if is_bounded || !scope.form(&row).has_items() {
        return None;
    }
    let mut earlier = (0..table.root()?).map(Place::input);
    let size = earlier.find(|size| inputs.examples.iter().all(|it| is_square(it, table, size)))?;
    let [name, side] = [table, &size].map(|place| inputs.record.spell(place));
    let mut facts = vec![Fact::Is(table.clone(), Property::Rectangular)];
    facts.extend(sides.map(|side| Fact::Compare(side, Relation::Equal, Expr::value(&size))));
    Some(Sentence::assumed(&format!("{name} is {side} by {side}"), facts))
}

fn is_square(example: &Sample, table: &Place, size: &Place) -> bool {
    let [size] = size.values(&example.values)[..] else { return false };
    let mut sides = Quantity::length(table).numbers(&example.values);
    sides.extend(Quantity::length(&table.each()).numbers(&example.values));
    sides.iter().all(|&side| Some(side) == size.as_i64().map(i128::from))
}

/// Pairs or triples, whose length no sentence bounds.
fn short_rows(scope: &Scope, list: &Place, facts: &[&Fact]) -> Option<Sentence> {
    let row = list.each();
    let length = Expr::length(&row);
    let width = (2..=3).find(|&width| scope.has_length(&row, width))?;
    if !scope.form(&row).has_items() || facts.iter().any(|fact| is_about(fact, &length)) {
        return None;
    }
    let text = format!("{}.length = {width}", scope.names.record.spell(&row));
    Some(Sentence::assumed(&text, vec![Fact::length_is(&row, width)]))
}

fn is_about(fact: &Fact, length: &Expr) -> bool {
    matches!(fact, Fact::Compare(left, _, right) if left == length || right == length)
}

fn equal_rows(
    scope: &Scope,
    parts: &Parts,
    inputs: &Inputs,
    grid: &Place,
    facts: &[&Fact],
) -> Option<Sentence> {
    let row = grid.each();
    let fact = Fact::Is(grid.clone(), Property::Rectangular);
    let is_stated = facts.contains(&&fact) || is_equated(&Expr::length(&row), facts);
    let has_rows = scope.seen(&row).len() > inputs.examples.len();
    if is_stated || !scope.form(&row).has_length() || !has_rows {
        return None;
    }
    if !are_rectangular(&inputs.examples, grid) {
        return None;
    }
    // Strings with blanks are records, which are equally long only by chance.
    if scope.seen(&row).iter().any(|row| row.as_str().is_some_and(|text| text.contains(' '))) {
        return None;
    }
    let mut lines = parts.constraints.iter().chain(&parts.statement);
    match lines.find(|line| line.text.split(' ').any(is_word_for_grid)) {
        Some(line) => Some(Sentence::new(&line.text, Some(vec![fact]))),
        // Words are often equally long by chance.
        None if *scope.form(&row) == Form::Text => None,
        None => {
            let text = format!("the rows of {} are equally long", inputs.record.spell(grid));
            Some(Sentence::assumed(&text, vec![fact]))
        }
    }
}

fn is_word_for_grid(word: &str) -> bool {
    GRIDS.split(' ').any(|grid| word.starts_with(grid))
}

/// Whether the lists are equally long in every example, and no sentence bounds just the second.
fn are_parallel(scope: &Scope, first: &Place, second: &Place, stated: &[Sentence]) -> bool {
    let lengths = scope.seen_numbers(&Quantity::length(first));
    let facts = &Vec::from_iter(stated.iter().flat_map(|sentence| &sentence.facts));
    let is_bounded_alone = stated.iter().any(|it| bounds(it, second) && !bounds(it, first));
    lengths == scope.seen_numbers(&Quantity::length(second))
        && !is_bounded_alone
        && !is_equated(&Expr::length(second), facts)
}

/// Whether, in every example, the list has only strings that the source has too.
fn has_only_words_of(inputs: &Inputs, list: &Place, source: &Place) -> bool {
    let mut count = 0;
    for example in &inputs.examples {
        let known = source.each().values(&example.values);
        for word in list.each().values(&example.values) {
            if !word.is_string() || !known.contains(&word) {
                return false;
            }
            count += 1;
        }
    }
    count > 2
}

fn bounds(sentence: &Sentence, list: &Place) -> bool {
    sentence.facts.iter().any(|fact| is_about(fact, &Expr::length(list)))
}
