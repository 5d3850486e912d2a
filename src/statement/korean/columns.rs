//! "각 원소는 [a, b, 비용] 형태입니다": names for the items of short lists.

use super::scope::Scope;
use super::text::{is_hangul, is_latin, split_at_commas};
use crate::statement::grammar::{Class, Token, is_relation};
use crate::statement::model::{Expr, Fact, Place, Property};

/// Defines the names that the sentence gives, and says how long their list is.
/// `nearest` is the input that the page named last.
pub fn name_columns(scope: &mut Scope, nearest: Option<&Place>, tokens: &[Token]) -> Vec<Fact> {
    for start in (0..tokens.len()).filter(|&start| tokens[start].is_any(&["[", "("])) {
        let length = tokens[start..].iter().position(|token| token.is_any(&["]", ")"]));
        let Some(length) = length.filter(|&length| length > 1) else { continue };
        let columns = split_at_commas(&tokens[start + 1..start + length]);
        if columns.len() > 1
            && columns.iter().all(|column| is_column(column))
            && let Some(row) = row(scope, nearest, &tokens[..start], columns.len())
        {
            return define(scope, &row, &columns);
        }
    }
    Vec::new()
}

fn is_column(words: &[Token]) -> bool {
    match words {
        [name] => name.class == Class::Word,
        _ => words.iter().any(is_hangul) && !words.iter().any(is_relation),
    }
}

/// The lists of that width in the input that is named before the brackets, or else in the nearest.
fn row(scope: &Scope, nearest: Option<&Place>, before: &[Token], width: usize) -> Option<Place> {
    let named = before.iter().rev().find_map(|token| scope.names.places(&token.text).pop());
    let input = Place::input(named.as_ref().or(nearest)?.root()?);
    [input.each(), input]
        .into_iter()
        .find(|row| scope.form(row).has_items() && scope.has_length(row, width))
}

fn define(scope: &mut Scope, row: &Place, columns: &[&[Token]]) -> Vec<Fact> {
    let mut facts = vec![Fact::length_is(row, columns.len())];
    for (index, &words) in columns.iter().enumerate() {
        let column = row.at(index);
        let name = words.last().filter(|last| is_latin(last));
        scope.describe(&column, &words[..words.len() - usize::from(name.is_some())]);
        // An input of the same name keeps it.
        if let Some(name) = name
            && !scope.names.record.inputs.iter().any(|input| input.name == name.text)
        {
            scope.names.define(&name.text, Expr::value(&column));
            facts.push(Fact::Is(column, Property::Named(name.text.clone())));
        } else if let Some(input) = row.root().and_then(|root| scope.names.record.inputs.get(root))
        {
            facts.push(Fact::Is(column, Property::Named(format!("{}_{index}", input.name))));
        }
    }
    facts
}
