//! Finds the places in an input where something can be made simpler.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::places::{
    Clearable, Extent, FormedString, Letters, Number, Permutation, Replacement, Structure, Word,
};
use super::rearrange;
use crate::shape::Shape;
use crate::shape::kind::{
    Calls, Dimensions, Graph, Kind, List, Matrix, Member, Nodes, OneOf, Record, Size, Text, items,
    length, measure, simplest,
};
use crate::shape::repair::{Axis, Path};
use crate::shape::scope::Scope;
use crate::shape::validate::check_fields;

/// With more ints than this, they are not renamed.
const MOST_RENAMED: usize = 40;
/// How many other values are tried for a member.
const MEMBERS_TRIED: usize = 8;
const LONGEST_WORD: usize = 100;

#[derive(Default)]
pub struct Targets<'a> {
    pub extents: Vec<Extent>,
    /// Those that are not yet as simple as their bounds allow.
    pub numbers: Vec<Number>,
    /// The other ints, apart from zeros. Their bounds may fall together with `numbers`.
    pub numbers_at_bound: Vec<Number>,
    pub floats: Vec<Path>,
    pub letters: Vec<Letters<'a>>,
    pub permutations: Vec<Permutation>,
    pub clearables: Vec<Clearable<'a>>,
    pub structures: Vec<Structure<'a>>,
    pub replacements: Vec<Replacement>,
    pub words: Vec<Word<'a>>,
    pub formed_strings: Vec<FormedString<'a>>,
    /// Every int, simple or not, if they are few and may be labels: keys, or the values of nodes.
    /// They are grouped by the name of a call's argument; the rest have no name.
    pub labels: BTreeMap<&'a str, Vec<Number>>,
    has_labels: bool,
    is_in_call: bool,
    label_group: &'a str,
    /// Whether some int is bounded by another input, and so may be a position in a list.
    pub has_positions: bool,
    pub has_int_list: bool,
    /// How many targets of a kind, and how many edits at a target, are affordable.
    pub limit: usize,
    path: Path,
}

impl<'a> Targets<'a> {
    pub fn new(shape: &'a Shape, input: &[Value], limit: usize) -> Self {
        let mut targets = Self { limit, ..Self::default() };
        targets.record(&shape.record, input, &Scope::empty());
        for other in rearrange::inputs(shape, input) {
            targets.replacement(other.into());
        }
        targets.labels.retain(|_, group| targets.has_labels && group.len() <= MOST_RENAMED);
        targets
    }

    fn record(&mut self, record: &'a Record, values: &[Value], outer: &Scope) {
        let mut scope = outer.nested();
        for (index, field) in record.by_slot() {
            let Some(value) = values.get(index) else { return };
            self.path.push(index);
            if self.is_in_call {
                self.label_group = &field.name;
            }
            match field.count_range() {
                Some(range) => {
                    self.extent(measure(value).max(0) as usize, range.at(&scope), Axis::Length)
                }
                None => self.value(&field.kind, value, &scope),
            }
            self.path.pop();
            scope.push(field.known(value));
        }
    }

    fn each(&mut self, value: &Value, mut visit: impl FnMut(&mut Self, &Value)) {
        for (index, item) in items(value).iter().enumerate() {
            self.path.push(index);
            visit(self, item);
            self.path.pop();
        }
    }

    fn value(&mut self, kind: &'a Kind, value: &Value, scope: &Scope) {
        if let Some(lengths) = kind.lengths(scope) {
            self.extent(measure(value) as usize, lengths.range(), Axis::Length);
        }
        match kind {
            Kind::Int(range) => {
                self.has_positions = self.has_positions || !range.high.slots().is_empty();
                self.number(value, range.at(scope));
                self.label(value, range.at(scope));
            }
            Kind::Float(_) if *value == 0.0 => {}
            Kind::Float(_) => {
                self.clearable(kind, 1);
                if self.floats.len() < self.limit {
                    self.floats.push(self.path.clone());
                }
            }
            Kind::Bool => self.clearable(kind, usize::from(*value == true)),
            Kind::String(text) => {
                self.clearable(kind, length(value));
                self.string(text, value.as_str().unwrap_or_default());
            }
            Kind::Permutation { .. } => {
                self.clearable(kind, length(value));
                if self.permutations.len() < self.limit {
                    self.permutations
                        .push(Permutation { path: self.path.clone(), length: length(value) });
                }
            }
            Kind::OneOf(one_of) => self.one_of(one_of, value, scope),
            Kind::List(list) => {
                self.clearable(kind, length(value));
                self.list(list, items(value), scope);
            }
            Kind::Tuple(record) => self.record(record, items(value), scope),
            Kind::Grid(grid) => {
                self.cells(kind, &grid.frame.dimensions, value, scope);
                self.letters(&grid.cells);
            }
            Kind::Matrix(matrix) => {
                self.cells(kind, &matrix.frame.dimensions, value, scope);
                self.matrix(matrix, value, scope);
            }
            Kind::Graph(graph) => {
                if graph.has_free_nodes() {
                    let nodes = graph.nodes(items(value), scope) as usize;
                    self.extent(nodes, graph.nodes.at(scope), Axis::Width);
                }
                self.clearable(kind, length(value));
                self.each(value, |targets, edge| targets.edge(graph, edge, scope));
            }
            Kind::Member(member) => self.member(member, value, scope),
            Kind::Nodes(nodes) => {
                self.structure(kind, Some(nodes), value);
                self.each(value, |targets, item| targets.node(nodes, item, scope));
            }
            Kind::Calls(calls) => {
                self.structure(kind, None, value);
                // Never reset, since the calls are the last input.
                self.is_in_call = true;
                self.each(value, |targets, call| targets.call(calls, call, scope));
            }
        }
    }

    fn list(&mut self, list: &'a List, values: &[Value], scope: &Scope) {
        self.has_labels |= list.is_linked;
        self.has_int_list |= list.of.as_int().is_some();
        for (index, item) in values.iter().enumerate() {
            if list.fixed.at(index, values.len()).is_none() {
                self.path.push(index);
                self.value(&list.of, item, &list.item_scope(&values[..index], values.len(), scope));
                self.path.pop();
            }
        }
    }

    fn matrix(&mut self, matrix: &'a Matrix, value: &Value, scope: &Scope) {
        let size = Size::of(value);
        for (index, cell) in items(value).iter().flat_map(items).enumerate() {
            if matrix.frame.is_free(index, size) && !matrix.frame.once.contains(cell) {
                self.path.extend([index / size.cols, index % size.cols]);
                self.value(&matrix.cells.of, cell, scope);
                self.path.truncate(self.path.len() - 2);
            }
        }
    }

    fn one_of(&mut self, one_of: &'a OneOf, value: &Value, scope: &Scope) {
        if let Some(kind) = one_of.kind_of(value) {
            self.value(kind, value, scope);
        }
        for kind in &one_of.kinds[..one_of.index_of(value)] {
            if let Some(other) = kind.imitate(value) {
                self.replacement(other);
            } else if let Some(range) = kind.as_int() {
                self.replacement(simplest(&range.at(scope)).into());
            }
        }
    }

    fn structure(&mut self, kind: &'a Kind, nodes: Option<&'a Nodes>, value: &Value) {
        self.has_labels = true;
        self.clearable(kind, length(value));
        if self.structures.len() < self.limit {
            self.structures.push(Structure {
                path: self.path.clone(),
                nodes,
                value: value.clone(),
            });
        }
    }

    /// As a number, it is lowered together with the item that it equals.
    fn member(&mut self, member: &'a Member, value: &Value, scope: &Scope) {
        self.has_labels = true;
        if member.of.as_int().is_some() {
            self.value(&member.of, value, scope);
        } else if let (Some(kind), Some(text)) = (member.of.as_text(), value.as_str()) {
            // It must change along with the string that it copies.
            self.word(text, &kind.alphabet);
        }
        for other in member.values(scope).iter().take(MEMBERS_TRIED) {
            self.replacement(other.clone());
        }
    }

    fn word(&mut self, text: &str, alphabet: &'a [char]) {
        if text.len() <= LONGEST_WORD && self.words.len() < self.limit {
            self.words.push(Word { path: self.path.clone(), text: text.to_owned(), alphabet });
        }
    }

    fn node(&mut self, nodes: &'a Nodes, item: &Value, scope: &Scope) {
        match nodes {
            Nodes::Tree(tree) if !item.is_null() => self.value(&tree.values.of, item, scope),
            Nodes::RandomList(list) => {
                self.path.push(0);
                self.value(&list.of, &item[0], scope);
                self.path.pop();
                self.path.push(1);
                self.number(&item[1], 0..=i64::MAX);
                self.path.pop();
            }
            Nodes::Tree(_) | Nodes::Adjacency(_) => {}
        }
    }

    /// An earlier method may stand in, if it takes the first of these arguments.
    fn call(&mut self, calls: &'a Calls, call: &Value, scope: &Scope) {
        let Some(index) = calls.index_of(call) else { return };
        let arguments = items(&call[1]);
        self.path.push(1);
        self.record(&calls.methods[index].arguments, arguments, scope);
        self.path.pop();
        for method in &calls.methods[..index] {
            let fields = &method.arguments.fields;
            if self.replacements.len() < self.limit
                && let Some(first) = arguments.get(..fields.len())
                && check_fields(&method.arguments, first, scope).is_ok()
            {
                self.replacement(method.call(first.to_vec()));
            }
        }
    }

    fn string(&mut self, kind: &'a Text, text: &str) {
        let alphabet = &kind.alphabet;
        if !text.is_empty() {
            self.letters(alphabet);
        }
        self.word(text, alphabet);
        if let Some(form) = &kind.form
            && self.formed_strings.len() < self.limit
        {
            let text = text.to_owned();
            self.formed_strings.push(FormedString { path: self.path.clone(), form, text });
        }
    }

    fn letters(&mut self, alphabet: &'a [char]) {
        if self.letters.len() < self.limit {
            self.letters.push(Letters { path: self.path.clone(), alphabet });
        }
    }

    fn replacement(&mut self, value: Value) {
        if self.replacements.len() < self.limit {
            self.replacements.push(Replacement { path: self.path.clone(), value });
        }
    }

    fn label(&mut self, value: &Value, range: RangeInclusive<i64>) {
        let group = self.labels.entry(self.label_group).or_default();
        if group.len() <= MOST_RENAMED {
            let path = self.path.clone();
            group.push(Number { path, now: measure(value), simple: simplest(&range) });
        }
    }

    /// The columns of a grid or a matrix can be cut, and its cells cleared.
    fn cells(&mut self, kind: &'a Kind, dimensions: &Dimensions, value: &Value, scope: &Scope) {
        let size = Size::of(value);
        self.extent(size.cols, dimensions.cols(size.rows, scope), Axis::Width);
        self.clearable(kind, size.cells());
    }

    fn edge(&mut self, graph: &Graph, edge: &Value, scope: &Scope) {
        for (index, number) in items(edge).iter().enumerate() {
            let range = match &graph.weight {
                Some(weight) if index == 2 => weight.at(scope),
                _ => graph.first..=i64::MAX,
            };
            self.path.push(index);
            self.number(number, range);
            self.path.pop();
        }
    }

    fn clearable(&mut self, kind: &'a Kind, size: usize) {
        if size > 0 && self.clearables.len() < self.limit {
            self.clearables.push(Clearable { path: self.path.clone(), kind, size });
        }
    }

    fn extent(&mut self, now: usize, range: RangeInclusive<i64>, axis: Axis) {
        let least = (*range.start()).max(0) as usize;
        if now > least && self.extents.len() < self.limit {
            self.extents.push(Extent { path: self.path.clone(), axis, now, least });
        }
    }

    fn number(&mut self, value: &Value, range: RangeInclusive<i64>) {
        let now = measure(value);
        let simple = simplest(&range);
        if now == 0 && simple == 0 {
            return;
        }
        let numbers = if now == simple { &mut self.numbers_at_bound } else { &mut self.numbers };
        if numbers.len() < self.limit {
            numbers.push(Number { path: self.path.clone(), now, simple });
        }
    }
}
