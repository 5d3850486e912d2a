//! An input that is a little different from another.
//!
//! A random walk leads from the top of the input to one place, and edits it. The repair then brings
//! the rest in line, so that a longer list raises its count and its neighbours of that length.

use fastrand::Rng;
use serde_json::Value;

use super::Generator;
use crate::shape::Shape;
use crate::shape::bound::Steps;
use crate::shape::graph;
use crate::shape::kind::{
    Graph, Grid, GridCell, Kind, List, Matrix, Nodes, Record, Size, characters, items_mut, length,
    measure, rows_of,
};
use crate::shape::repair::{Axis, Cut, CutMode, Path, repair};
use crate::shape::scope::Scope;

/// How many edits are tried, since one may change nothing or break a rule.
const ATTEMPTS: usize = 12;
/// The most values that a new item holds, and its size.
const ITEM_BUDGET: usize = 1000;
const ITEM_SIZE: usize = 4;

impl Shape {
    /// A valid input that differs a little from a valid one, and whose size is at most `largest`.
    pub fn mutate(&self, input: &[Value], largest: usize, rng: &mut Rng) -> Option<Vec<Value>> {
        for _ in 0..ATTEMPTS {
            let mut generator = Generator::new(self, ITEM_SIZE.min(largest), true, rng);
            generator.restyle();
            let mut mutator = Mutator { generator, parent: input, path: Path::new(), cut: None };
            let mut child = input.to_vec();
            if mutator.record(&self.record, &mut child, &Scope::empty()).is_none() {
                continue;
            }
            repair(&self.record, &mut child, mutator.cut.as_ref());
            if child != input && self.size_of(&child) <= largest && self.validate(&child).is_ok() {
                return Some(child);
            }
        }
        None
    }
}

/// Its methods return None where there is nothing to edit.
struct Mutator<'a> {
    generator: Generator<'a>,
    parent: &'a [Value],
    path: Path,
    /// A change of length, which is left to the repair.
    cut: Option<Cut>,
}

impl Mutator<'_> {
    fn rng(&mut self) -> &mut Rng {
        self.generator.rng
    }

    /// Descends to one of so many items.
    fn enter(&mut self, count: usize) -> Option<usize> {
        let index = self.rng().choice(0..count)?;
        self.path.push(index);
        Some(index)
    }

    fn record(&mut self, record: &Record, values: &mut [Value], outer: &Scope) -> Option<()> {
        let chosen = self.enter(record.fields.len())?;
        let mut scope = outer.nested();
        for (index, field) in record.by_slot().take_while(|&(index, _)| index != chosen) {
            scope.push(field.known(values.get(index)?));
        }
        let field = &record.fields[chosen];
        let value = values.get_mut(chosen)?;
        match field.count_range() {
            Some(range) => self.resize(measure(value), range.steps(&scope), Axis::Length),
            None => self.value(&field.kind, value, &scope),
        }
    }

    fn value(&mut self, kind: &Kind, value: &mut Value, scope: &Scope) -> Option<()> {
        if let Some(lengths) = kind.lengths(scope)
            && lengths.low < lengths.high
            && self.rng().u8(..4) == 0
        {
            return self.resize(measure(value), lengths, Axis::Length);
        }
        match kind {
            Kind::Int(range) => *value = self.int(measure(value), range.steps(scope))?.into(),
            Kind::Bool => *value = (*value == false).into(),
            Kind::String(text) if text.form.is_none() || self.rng().bool() => {
                let mut letters = characters(value);
                let letter = *self.rng().choice(&text.alphabet)?;
                if kind.has_free_length() && self.rng().u8(..4) == 0 {
                    letters.insert(self.rng().usize(..=letters.len()), letter);
                } else {
                    self.edit_letters(&mut letters, letter)?;
                }
                *value = String::from_iter(letters).into();
            }
            Kind::OneOf(one_of) if self.rng().bool() => {
                self.value(one_of.kind_of(value)?, value, scope)?;
            }
            Kind::Float(_) | Kind::String(_) | Kind::Member(_) | Kind::OneOf(_) => {
                *value = self.generator.value(kind, scope, ITEM_BUDGET)?;
            }
            Kind::List(list) => self.list(list, value.as_array_mut()?, scope)?,
            Kind::Tuple(record) => self.record(record, items_mut(value), scope)?,
            Kind::Grid(grid) => self.grid(grid, value, scope)?,
            Kind::Matrix(matrix) => self.matrix(matrix, value, scope)?,
            Kind::Permutation { .. } => self.reorder(items_mut(value))?,
            Kind::Graph(graph) => self.graph(graph, items_mut(value), scope)?,
            Kind::Nodes(Nodes::Adjacency(_)) => *value = self.adjacency(value),
            Kind::Nodes(_) if length(value) == 0 => {
                *value = self.generator.value(kind, scope, ITEM_BUDGET)?;
            }
            Kind::Nodes(nodes) => self.nodes(nodes, items_mut(value), scope)?,
            Kind::Calls(_) if self.rng().bool() => self.rearrange(items_mut(value))?,
            Kind::Calls(calls) => {
                let index = self.enter(length(value))?;
                let method = calls.method(&value[index])?;
                self.path.push(1);
                self.record(&method.arguments, items_mut(&mut value[index][1]), scope)?;
            }
        }
        Some(())
    }

    /// Removes a run of items, or repeats one.
    fn resize(&mut self, now: i64, allowed: Steps, axis: Axis) -> Option<()> {
        let grows = now <= allowed.low || (now < allowed.high && self.rng().bool());
        let room = now.abs_diff(if grows { allowed.high } else { allowed.low });
        let now = usize::try_from(now).ok()?;
        let steps = (room / allowed.step as u64).min(now.max(1) as u64);
        let count = self.run_length(steps as usize)? * allowed.step as usize;
        let at = self.rng().usize(..=now.saturating_sub(count));
        let mode = if grows { CutMode::Grow } else { CutMode::Plain };
        self.cut = Some(Cut { path: self.path.clone(), axis, at, count, mode });
        Some(())
    }

    /// Every order of magnitude alike, so that a long list changes enough to run at another speed.
    fn run_length(&mut self, most: usize) -> Option<usize> {
        let bits = most.checked_ilog2()?;
        let longest = 1 << self.rng().u32(..=bits);
        Some(self.rng().usize(1..=longest))
    }

    /// A neighbour, a value from elsewhere in the input, or a new one.
    fn int(&mut self, old: i64, steps: Steps) -> Option<i64> {
        let nudge = self.rng().choice([-steps.step, steps.step])?;
        let new = match self.rng().u8(..10) {
            0..3 => old.saturating_add(nudge),
            3 => self.rng().choice([old.saturating_neg(), old / 2, old.saturating_mul(2)])?,
            4..6 => self.any_int().unwrap_or(0),
            6 => self.any_int().unwrap_or(0).saturating_add(nudge),
            _ => self.generator.stepped(steps)?,
        };
        Some(steps.clamp(new))
    }

    fn any_int(&mut self) -> Option<i64> {
        let mut value = self.generator.rng.choice(self.parent)?;
        while let Some(values) = value.as_array() {
            value = self.generator.rng.choice(values)?;
        }
        value.as_i64()
    }

    fn list(&mut self, list: &List, values: &mut Vec<Value>, scope: &Scope) -> Option<()> {
        match self.rng().u8(..8) {
            0..3 if values.len() > 1 => self.rearrange(values),
            3 => {
                // If the list may be no longer, the repair drops its first item.
                let at = self.rng().usize(..=values.len());
                let item_scope = list.item_scope(&values[..at], values.len(), scope);
                values.insert(at, self.generator.value(&list.of, &item_scope, ITEM_BUDGET)?);
                Some(())
            }
            _ => {
                let index = self.enter(values.len())?;
                let item_scope = list.item_scope(&values[..index], values.len(), scope);
                self.value(&list.of, &mut values[index], &item_scope)
            }
        }
    }

    /// Writes a letter over a run, or moves the letters about.
    fn edit_letters(&mut self, letters: &mut [char], letter: char) -> Option<()> {
        match self.rng().u8(..4) {
            0 => self.run(letters)?.fill(letter),
            1 => self.rearrange(letters)?,
            _ => *self.rng().choice(letters)? = letter,
        }
        Some(())
    }

    fn run<'v, T>(&mut self, values: &'v mut [T]) -> Option<&'v mut [T]> {
        let count = self.run_length(values.len())?;
        let start = self.rng().usize(..=values.len() - count);
        Some(&mut values[start..start + count])
    }

    /// Copies a run over another, or reorders.
    fn rearrange<T: Clone>(&mut self, values: &mut [T]) -> Option<()> {
        if self.rng().bool() {
            return self.reorder(values);
        }
        let copy = self.run(values)?.to_vec();
        let start = self.rng().usize(..=values.len() - copy.len());
        values[start..start + copy.len()].clone_from_slice(&copy);
        Some(())
    }

    fn reorder<T>(&mut self, values: &mut [T]) -> Option<()> {
        let one = self.rng().choice(0..values.len())?;
        let other = self.rng().usize(..values.len());
        let between = &mut values[one.min(other)..=one.max(other)];
        match self.rng().u8(..4) {
            0 => between.reverse(),
            1 => between.rotate_left(1),
            _ => values.swap(one, other),
        }
        Some(())
    }

    fn grid(&mut self, grid: &Grid, value: &mut Value, scope: &Scope) -> Option<()> {
        let size = Size::of(value);
        let widths = grid.frame.dimensions.cols(size.rows, scope);
        if widths.start() < widths.end() && self.rng().u8(..6) == 0 {
            return self.resize(size.cols as i64, widths.into(), Axis::Width);
        }
        let mut cells = char::cells_of(value);
        let cell = *self.rng().choice(&grid.cells)?;
        self.edit_letters(&mut cells, cell)?;
        *value = rows_of(&cells, size.cols);
        Some(())
    }

    fn matrix(&mut self, matrix: &Matrix, value: &mut Value, scope: &Scope) -> Option<()> {
        let size = Size::of(value);
        let widths = matrix.frame.dimensions.cols(size.rows, scope);
        match self.rng().u8(..6) {
            0 if widths.start() < widths.end() => {
                self.resize(size.cols as i64, widths.into(), Axis::Width)
            }
            1 | 2 => {
                let mut cells = Value::cells_of(value);
                self.rearrange(&mut cells)?;
                *value = rows_of(&cells, size.cols);
                Some(())
            }
            _ => {
                let row = self.enter(size.rows)?;
                let column = self.enter(size.cols)?;
                self.value(&matrix.cells.of, &mut value[row][column], scope)
            }
        }
    }

    /// Reorders the edges, turns one round, moves one of its ends, or changes its weight.
    fn graph(&mut self, graph: &Graph, edges: &mut [Value], scope: &Scope) -> Option<()> {
        let nodes = graph.nodes(edges, scope);
        let index = self.rng().choice(0..edges.len())?;
        match (self.rng().u8(..8), &graph.weight) {
            (0, _) => self.reorder(edges)?,
            (1, _) => items_mut(&mut edges[index]).swap(0, 1),
            (2..5, Some(weight)) => {
                edges[index][2] = self.int(measure(&edges[index][2]), weight.steps(scope))?.into();
            }
            _ => {
                let end = self.rng().usize(..2);
                edges[index][end] = (graph.first + self.rng().i64(0..nodes.max(1))).into();
            }
        }
        Some(())
    }

    fn nodes(&mut self, nodes: &Nodes, values: &mut [Value], scope: &Scope) -> Option<()> {
        let index = self.enter(values.len())?;
        match nodes {
            // Moving the nulls of a tree changes its form.
            Nodes::Tree(_) if values[index].is_null() || self.rng().u8(..3) == 0 => {
                self.reorder(values)
            }
            Nodes::Tree(tree) => self.value(&tree.values.of, &mut values[index], scope),
            Nodes::RandomList(_) if self.rng().bool() => {
                let pointer = self.rng().usize(..=values.len());
                values[index][1] = pointer.checked_sub(1).into();
                Some(())
            }
            Nodes::RandomList(list) => {
                self.path.push(0);
                self.value(&list.of, &mut values[index][0], scope)
            }
            Nodes::Adjacency(_) => None,
        }
    }

    /// Adds an edge or removes it. One of its ends may be a new node.
    fn adjacency(&mut self, value: &Value) -> Value {
        let nodes = length(value);
        let mut edges = graph::edges_of(value);
        let to = self.rng().usize(..=nodes);
        if let Some(from) = self.rng().choice(0..to) {
            match edges.iter().position(|&edge| edge == (from, to)) {
                Some(index) => _ = edges.remove(index),
                None => edges.push((from, to)),
            }
        }
        graph::adjacency_of(nodes.max(to + 1), &edges)
    }
}
