//! The choices that make up a value of each kind.

use serde_json::Value;

use super::{Chosen, LONGEST, Odometer};
use crate::shape::graph;
use crate::shape::kind::{
    Calls, Frame, Graph, GridCell, Kind, List, Member, Nodes, Order, Size, Text, Tree, rounded,
    rows_of,
};
use crate::shape::scope::Scope;
use crate::shape::tree::{self, Branching};
use crate::shape::validate::check;

/// The sums of a longer list are too many to list.
const MOST_SUMMED: usize = 100;

impl Odometer {
    pub(super) fn value(&mut self, kind: &Kind, chosen: Chosen) -> Option<Value> {
        let scope = chosen.numbers;
        let length = match kind.lengths(scope) {
            Some(lengths) if kind.is_sized() => self.length(lengths)?,
            _ => 0,
        };
        match kind {
            Kind::Int(range) => {
                self.is_product &=
                    range.slots().iter().all(|&slot| chosen.varies.get(slot) == Some(&false));
                self.stepped(range.steps(scope)).map(Value::from)
            }
            Kind::Float(float) => {
                self.is_product = false;
                self.is_endless |= float.decimals.is_none();
                let range = float.at(scope);
                let decimals = float.decimals?;
                let scale = 10f64.powi(decimals as i32);
                let units = self.choose(
                    (range.start() * scale).floor() as i64..=(range.end() * scale).ceil() as i64,
                )?;
                Some(rounded(units as f64 / scale, decimals).into())
            }
            Kind::Bool => Some((self.index(2)? == 1).into()),
            Kind::String(text) => self.text(text, length).map(Value::from),
            Kind::List(list) => self.list(list, length, chosen),
            Kind::Tuple(record) => self.record(record, chosen).map(Value::Array),
            Kind::Grid(grid) => {
                self.grid(&grid.frame, length, scope, |odometer| odometer.character(&grid.cells))
            }
            Kind::Matrix(matrix) => {
                self.is_product &= matrix.cells.distinct.is_none();
                self.grid(&matrix.frame, length, scope, |odometer| {
                    odometer.value(&matrix.cells.of, chosen)
                })
            }
            Kind::Permutation { first, .. } => {
                let mut left: Vec<i64> = (*first..).take(length).collect();
                (0..length)
                    .map(|_| self.index(left.len()).map(|index| left.remove(index)))
                    .collect()
            }
            Kind::Graph(graph) => self.graph(graph, length, scope),
            Kind::Member(member) => self.member(member, scope),
            Kind::OneOf(one_of) => {
                self.is_product = false;
                let index = self.index(one_of.kinds.len())?;
                let value = self.value(&one_of.kinds[index], chosen)?;
                // A value that an earlier kind has too is already listed.
                let earlier = &one_of.kinds[..index];
                earlier.iter().all(|kind| check(kind, &value, scope).is_err()).then_some(value)
            }
            Kind::Nodes(nodes) => self.nodes(nodes, length, chosen),
            Kind::Calls(calls) => (0..length).map(|_| self.call(calls, chosen)).collect(),
        }
    }

    fn nodes(&mut self, nodes: &Nodes, count: usize, chosen: Chosen) -> Option<Value> {
        self.is_product &= count < 2;
        match nodes {
            Nodes::Tree(tree) => self.tree(tree, count, chosen),
            Nodes::RandomList(list) => {
                let mut pairs = Vec::new();
                for _ in 0..count {
                    let value = self.value(&list.of, chosen)?;
                    let pointer = self.index(count + 1)?.checked_sub(1);
                    pairs.push(Value::from(vec![value, pointer.into()]));
                }
                Some(pairs.into())
            }
            Nodes::Adjacency(_) => {
                self.is_endless |= count * count > 100 * LONGEST as usize;
                if self.is_endless {
                    return None;
                }
                let mut edges = Vec::new();
                for to in 0..count {
                    for from in 0..to {
                        if self.index(2)? == 1 {
                            edges.push((from, to));
                        }
                    }
                }
                Some(graph::adjacency_of(count, &edges))
            }
        }
    }

    fn tree(&mut self, tree: &Tree, count: usize, chosen: Chosen) -> Option<Value> {
        if tree.round_down(count) != count {
            return None;
        }
        let values = (0..count).map(|_| self.value(&tree.values.of, chosen));
        let values: Vec<Value> = values.collect::<Option<_>>()?;
        let nodes = match tree.branching {
            Branching::Binary if tree.complete => return Some(values.into()),
            Branching::Binary => tree::split(count, |size, _| self.index(size))?,
            Branching::Nary => tree::descend(count, |depth| Some(1 + self.index(depth + 1)?))?,
        };
        Some(tree.branching.write(&nodes, &values))
    }

    fn call(&mut self, calls: &Calls, chosen: Chosen) -> Option<Value> {
        self.is_product = false;
        let method = &calls.methods[self.index(calls.methods.len())?];
        Some(method.call(self.record(&method.arguments, chosen)?))
    }

    fn character(&mut self, alphabet: &[char]) -> Option<char> {
        self.index(alphabet.len()).map(|index| alphabet[index])
    }

    fn text(&mut self, text: &Text, length: usize) -> Option<String> {
        self.is_product &= text.form.is_none() && text.order == Order::Any && !text.distinct;
        if let Some(form) = &text.form {
            return form.build(if text.is_sized { length..=length } else { form.lengths() }, self);
        }
        let mut string = String::new();
        for index in 0..length {
            string.push(match text.fixed.at(index, length) {
                Some(&fixed) => fixed,
                None => self.character(&text.alphabet)?,
            });
        }
        Some(string)
    }

    fn list(&mut self, list: &List, length: usize, outer: Chosen) -> Option<Value> {
        let has_totals = list.totals(outer.numbers).is_some() || !list.sums.is_empty();
        self.is_product &= !has_totals && !list.has_previous && list.conditions.is_empty();
        self.is_product &= length < 2 || !(list.is_sorted() || list.distinct.is_some());
        let mut values = Vec::new();
        for index in 0..length {
            let numbers = list.item_scope(&values, length, outer.numbers);
            let mut varies = outer.varies.nested();
            while varies.next_slot() < numbers.next_slot() {
                varies.push(false);
            }
            values.push(match list.fixed.at(index, length) {
                Some(fixed) => fixed.clone(),
                None => self.value(&list.of, Chosen { numbers: &numbers, varies: &varies })?,
            });
        }
        Some(values.into())
    }

    fn member(&mut self, member: &Member, scope: &Scope) -> Option<Value> {
        self.is_product = false;
        if let Some(sum_of) = member.sum_of() {
            let numbers = sum_of.numbers(scope);
            self.is_endless |= numbers.len() > MOST_SUMMED;
            let sums = if self.is_endless { Vec::new() } else { sum_of.all(&numbers) };
            return Some(sums[self.index(sums.len())?].into());
        }
        let values = member.values(scope);
        Some(values[self.index(values.len())?].clone())
    }

    fn graph(&mut self, graph: &Graph, edges: usize, scope: &Scope) -> Option<Value> {
        self.is_product &= edges == 0;
        let nodes = match graph.edges {
            Some(_) => graph.nodes.steps(scope).clamp(self.size.max(2)).max(0),
            None => edges as i64 + 1,
        };
        let labels = graph.first..=graph.first.saturating_add(nodes - 1);
        let mut values = Vec::new();
        for _ in 0..edges {
            let mut edge = vec![self.choose(labels.clone())?, self.choose(labels.clone())?];
            if let Some(weight) = &graph.weight {
                edge.push(self.choose(weight.at(scope))?);
            }
            values.push(Value::from(edge));
        }
        Some(values.into())
    }

    fn grid<Cell: GridCell>(
        &mut self,
        frame: &Frame<Cell>,
        rows: usize,
        scope: &Scope,
        mut cell: impl FnMut(&mut Self) -> Option<Cell>,
    ) -> Option<Value> {
        let size = Size { rows, cols: self.length(frame.dimensions.cols(rows, scope).into())? };
        self.is_endless |= size.cells() > 100 * LONGEST as usize;
        if self.is_endless {
            return None;
        }
        let marks = frame.loose_marks();
        let mut free = Vec::new();
        for _ in 0..frame.free_cells(size).checked_sub(marks.len())? {
            free.push(cell(self)?);
        }
        for mark in marks {
            free.insert(self.index(free.len() + 1)?, mark);
        }
        Some(rows_of(&frame.fill(free, size)?, size.cols))
    }
}
