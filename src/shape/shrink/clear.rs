//! Makes a part of a value as simple as it can be. The repair brings it back within its bounds.

use std::ops::Range;

use serde_json::Value;

use crate::shape::kind::{Kind, Nodes, Record, Source, items_mut, length, order};

const WHOLE: Range<usize> = 0..usize::MAX;

/// Clears the items, characters or cells in `part`. A scalar is cleared whole.
pub fn clear_part(kind: &Kind, value: &mut Value, part: Range<usize>) {
    match kind {
        Kind::Int(_) => *value = 0.into(),
        Kind::Float(_) => *value = 0.0.into(),
        Kind::Bool => *value = false.into(),
        Kind::String(text) => match &text.form {
            Some(form) if part == WHOLE => {
                if let Some(simplest) = form.simplest(length(value)) {
                    *value = simplest.into();
                }
            }
            _ => replace_characters(value, |index, letter| {
                if part.contains(&index) { text.alphabet[0] } else { letter }
            }),
        },
        Kind::OneOf(one_of) => {
            if let Some(kind) = one_of.kind_of(value) {
                clear_part(kind, value, part);
            }
        }
        Kind::Grid(grid) => replace_characters(value, |index, cell| {
            if part.contains(&index) && !grid.frame.once.contains(&cell) {
                grid.cells[0]
            } else {
                cell
            }
        }),
        Kind::List(list) => {
            for item in items_in(value, part) {
                clear_part(&list.of, item, WHOLE);
            }
        }
        Kind::Matrix(matrix) => {
            let cells = items_mut(value).iter_mut().flat_map(items_mut);
            for cell in cells.take(part.end).skip(part.start) {
                if !matrix.frame.once.contains(cell) {
                    clear_part(&matrix.cells.of, cell, WHOLE);
                }
            }
        }
        Kind::Tuple(record) => clear_record(record, value),
        Kind::Permutation { .. } => items_in(value, part).sort_by(order),
        Kind::Graph(_) => {
            let edges = items_in(value, part);
            for weight in edges.iter_mut().filter_map(|edge| edge.get_mut(2)) {
                *weight = 0.into();
            }
            edges.sort_by(order);
        }
        Kind::Member(member) => match &member.from {
            Source::Values(values) if member.of.as_text().is_some() => {
                *value = values.iter().min_by_key(|word| length(word)).cloned().unwrap_or_default();
            }
            _ => clear_part(&member.of, value, part),
        },
        Kind::Nodes(Nodes::Tree(tree)) => {
            for item in items_in(value, part).iter_mut().filter(|item| !item.is_null()) {
                clear_part(&tree.values.of, item, WHOLE);
            }
        }
        Kind::Nodes(Nodes::RandomList(list)) => {
            for node in items_in(value, part) {
                clear_part(&list.of, &mut node[0], WHOLE);
                node[1] = Value::Null;
            }
        }
        Kind::Nodes(Nodes::Adjacency(_)) => {}
        Kind::Calls(calls) => {
            for call in items_in(value, part) {
                if let Some(method) = calls.method(call) {
                    clear_record(&method.arguments, &mut call[1]);
                }
            }
        }
    }
}

fn clear_record(record: &Record, values: &mut Value) {
    for (field, value) in record.fields.iter().zip(items_mut(values)) {
        if !field.is_count && field.kind.tag().is_none() {
            clear_part(&field.kind, value, WHOLE);
        }
    }
}

/// The items in `part`, as far as the list reaches.
fn items_in(list: &mut Value, part: Range<usize>) -> &mut [Value] {
    let items = items_mut(list);
    let end = part.end.min(items.len());
    &mut items[part.start.min(end)..end]
}

/// In a string, or in the rows of a grid, which are counted through.
pub fn replace_characters(value: &mut Value, replace: impl Fn(usize, char) -> char) {
    let mut index = 0..;
    let texts = match value {
        Value::Array(rows) => &mut rows[..],
        text => std::slice::from_mut(text),
    };
    for text in texts {
        let characters = text.as_str().unwrap_or_default().chars().zip(&mut index);
        *text = characters.map(|(old, index)| replace(index, old)).collect::<String>().into();
    }
}
