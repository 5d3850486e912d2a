//! A value of one of several kinds. It carries no mark of its kind, so the kind is the one
//! that it fits best.

use serde_json::Value;

use super::{Frame, Kind, Matrix, Nodes, Source, items, length};
use crate::shape::bound::Span;
use crate::shape::scope::Scope;

#[derive(Clone, Debug)]
pub struct OneOf {
    /// Never empty. The first is the simplest.
    pub kinds: Vec<Kind>,
}

/// How well a value suits a kind, as far as that can be told without other inputs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Another type, or another tag.
    Foreign,
    /// The right type and tag, but not within the bounds.
    Loose,
    Close,
}

impl OneOf {
    /// The first of the kinds that suit the value best.
    pub fn index_of(&self, value: &Value) -> usize {
        let indices = (0..self.kinds.len()).rev();
        indices.max_by_key(|&index| self.kinds[index].fit(value)).unwrap_or(0)
    }

    /// None if the value is foreign to every kind, so that no walk may take it for one.
    pub fn kind_of(&self, value: &Value) -> Option<&Kind> {
        let kind = &self.kinds[self.index_of(value)];
        (kind.fit(value) > Fit::Foreign).then_some(kind)
    }
}

impl Kind {
    pub fn fit(&self, value: &Value) -> Fit {
        match self {
            Self::Int(range) => match value.as_i64() {
                Some(number) if is_within(range, number) => Fit::Close,
                Some(_) if self.tag().is_none() => Fit::Loose,
                _ => Fit::Foreign,
            },
            Self::Float(float) => match value.as_f64() {
                Some(number) => loose_unless(float.at(&Scope::empty()).contains(&number)),
                None => Fit::Foreign,
            },
            Self::Bool => close_if(value.is_boolean()),
            Self::String(text) => {
                let Some(string) = value.as_str() else { return Fit::Foreign };
                let is_spelled = match &text.form {
                    Some(form) => form.matches(string),
                    None => string.chars().all(|letter| text.alphabet.contains(&letter)),
                };
                loose_unless(is_spelled && is_within(&text.len, length(value) as i64))
            }
            Self::Member(member) => match &member.from {
                Source::Values(values) => close_if(values.contains(value)),
                Source::Input(_) | Source::SumOf(_) => member.of.fit(value),
            },
            Self::Tuple(record) => {
                let pairs = record.fields.iter().zip(items(value));
                let worst = pairs.map(|(field, item)| field.kind.fit(item)).min();
                let is_whole = items(value).len() == record.fields.len();
                worst.unwrap_or(Fit::Foreign).min(loose_unless(is_whole))
            }
            Self::List(list) => {
                let by_length = loose_unless(is_within(&list.len, length(value) as i64));
                fit_items(value, |item| list.of.fit(item)).min(by_length)
            }
            Self::OneOf(one_of) => {
                one_of.kinds.iter().map(|kind| kind.fit(value)).max().unwrap_or(Fit::Foreign)
            }
            Self::Grid(_) => fit_rows(value, |row| close_if(row.is_string())),
            Self::Matrix(matrix) => {
                fit_rows(value, |row| fit_items(row, |cell| fit_cell(matrix, cell)))
            }
            Self::Permutation { .. } => fit_ints(value),
            Self::Graph(graph) => {
                let width = 2 + usize::from(graph.weight.is_some());
                fit_items(value, |edge| fit_ints(edge).min(close_if(length(edge) == width)))
            }
            Self::Nodes(nodes) => fit_items(value, |item| fit_node(nodes, item, length(value))),
            Self::Calls(_) => close_if(value.is_array()),
        }
    }

    /// A value of this kind, made of its own tags and the other parts of a value of another.
    pub fn imitate(&self, value: &Value) -> Option<Value> {
        let Some(record) = self.as_tuple() else {
            return self.tag().or_else(|| (self.fit(value) > Fit::Foreign).then(|| value.clone()));
        };
        let fields = record.fields.iter().enumerate();
        fields.map(|(index, field)| field.kind.imitate(&value[index])).collect()
    }

    /// The value of a kind that has only one.
    pub fn tag(&self) -> Option<Value> {
        if let Some(range) = self.as_int() {
            return if range.is_exact() { range.low.constant().map(Value::from) } else { None };
        }
        match &self.as_member()?.from {
            Source::Values(values) if values.len() == 1 => Some(values[0].clone()),
            _ => None,
        }
    }
}

/// The worst fit among the items of a list.
fn fit_items(list: &Value, fit: impl Fn(&Value) -> Fit) -> Fit {
    let Some(items) = list.as_array() else { return Fit::Foreign };
    items.iter().map(fit).min().unwrap_or(Fit::Close)
}

fn fit_ints(list: &Value) -> Fit {
    fit_items(list, |number| close_if(number.is_i64()))
}

/// Only a rectangle of at least one cell is a grid.
fn fit_rows(grid: &Value, fit: impl Fn(&Value) -> Fit) -> Fit {
    let cols = length(&grid[0]);
    if cols == 0 {
        return Fit::Foreign;
    }
    fit_items(grid, |row| if length(row) == cols { fit(row) } else { Fit::Foreign })
}

fn fit_cell(matrix: &Matrix, cell: &Value) -> Fit {
    let Frame { once, fixed, .. } = &matrix.frame;
    if once.iter().chain(fixed.values()).any(|special| special == cell) {
        return Fit::Close;
    }
    matrix.cells.of.fit(cell)
}

fn fit_node(nodes: &Nodes, item: &Value, count: usize) -> Fit {
    match (nodes, items(item)) {
        (Nodes::Tree(_), _) if item.is_null() => Fit::Close,
        (Nodes::Tree(tree), _) => tree.values.of.fit(item),
        (Nodes::RandomList(list), [value, _]) => list.of.fit(value),
        (Nodes::RandomList(_), _) => Fit::Foreign,
        (Nodes::Adjacency(_), _) => fit_items(item, |other| {
            close_if(other.as_u64().is_some_and(|other| (1..=count as u64).contains(&other)))
        }),
    }
}

fn loose_unless(holds: bool) -> Fit {
    if holds { Fit::Close } else { Fit::Loose }
}

fn close_if(holds: bool) -> Fit {
    if holds { Fit::Close } else { Fit::Foreign }
}

fn is_within(span: &Span, number: i64) -> bool {
    span.low.constant().is_none_or(|low| low <= number)
        && span.high.constant().is_none_or(|high| number <= high)
}
