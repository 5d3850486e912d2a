//! The size of a given input: the least at which it could have been generated.

use serde_json::Value;

use crate::shape::Shape;
use crate::shape::kind::{Dimensions, Kind, Nodes, Record, Size, items, measure};

impl Shape {
    /// Its greatest length or count that may vary; or if none may, its int farthest from zero.
    pub fn size_of(&self, input: &[Value]) -> usize {
        if !self.scale.caps_ints {
            return of_record(&self.record, input);
        }
        let ints = input.iter().filter_map(Value::as_i64);
        ints.map(|number| number.saturating_abs() as usize).max().unwrap_or(0)
    }
}

fn of_record(record: &Record, values: &[Value]) -> usize {
    let mut size = 0;
    for (field, value) in record.fields.iter().zip(values) {
        size = size.max(match field.count_range() {
            Some(range) if !range.is_exact() => measure(value).max(0) as usize,
            _ => of_value(&field.kind, value),
        });
    }
    size
}

fn of_value(kind: &Kind, value: &Value) -> usize {
    let inner = match kind {
        Kind::Tuple(record) => of_record(record, items(value)),
        Kind::List(list) => greatest(value, |item| of_value(&list.of, item)),
        Kind::Grid(grid) => of_columns(&grid.frame.dimensions, value),
        Kind::Matrix(matrix) => of_columns(&matrix.frame.dimensions, value),
        Kind::Graph(graph) if graph.has_free_nodes() => greatest(value, |edge| {
            (measure(&edge[0]).max(measure(&edge[1])) - graph.first + 1) as usize
        }),
        Kind::OneOf(one_of) => one_of.kind_of(value).map_or(0, |kind| of_value(kind, value)),
        Kind::Nodes(Nodes::Tree(tree)) => greatest(value, |item| of_value(&tree.values.of, item)),
        Kind::Nodes(Nodes::RandomList(list)) => {
            greatest(value, |node| of_value(&list.of, &node[0]))
        }
        Kind::Calls(calls) => greatest(value, |call| {
            calls.method(call).map_or(0, |method| of_record(&method.arguments, items(&call[1])))
        }),
        Kind::Int(_)
        | Kind::Float(_)
        | Kind::Bool
        | Kind::String(_)
        | Kind::Permutation { .. }
        | Kind::Graph(_)
        | Kind::Member(_)
        | Kind::Nodes(Nodes::Adjacency(_)) => 0,
    };
    if kind.has_free_length() && kind.is_sized() {
        return inner.max(measure(value) as usize);
    }
    inner
}

fn of_columns(dimensions: &Dimensions, grid: &Value) -> usize {
    let is_free = dimensions.cols.as_ref().is_some_and(|cols| !cols.is_exact());
    if is_free { Size::of(grid).cols } else { 0 }
}

fn greatest(list: &Value, size: impl Fn(&Value) -> usize) -> usize {
    items(list).iter().map(size).max().unwrap_or(0)
}
