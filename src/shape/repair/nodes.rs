//! Cuts in trees, random lists, adjacency lists and call sequences.

use std::ops::Range;

use serde_json::Value;

use super::graph::contract;
use super::{Repairer, Scopes, remove, shifted};
use crate::shape::graph;
use crate::shape::kind::{
    Calls, Graph, History, List, Method, Nodes, Tree, items, items_mut, length, measure,
};
use crate::shape::tree;

impl Repairer<'_> {
    pub(super) fn nodes(
        &mut self,
        nodes: &Nodes,
        value: &mut Value,
        gone: Range<usize>,
        scopes: Scopes,
    ) {
        match nodes {
            Nodes::Tree(tree) => {
                self.each(value, |repairer, item| {
                    if !item.is_null() {
                        repairer.value(&tree.values.of, item, scopes);
                    }
                });
                cut_tree(tree, value, gone);
                tree.sort(value);
            }
            Nodes::RandomList(list) => self.random_list(list, value, gone, scopes),
            Nodes::Adjacency(_) => cut_adjacency(value, gone),
        }
    }

    /// A pointer to a node that is cut off moves to the next one.
    fn random_list(&mut self, list: &List, value: &mut Value, gone: Range<usize>, scopes: Scopes) {
        remove(value, gone.clone());
        let last = length(value).saturating_sub(1);
        self.each(value, |repairer, node| {
            repairer.path.push(0);
            repairer.value(&list.of, &mut node[0], scopes);
            repairer.path.pop();
            if let Some(pointer) = node[1].as_i64() {
                node[1] = shifted(pointer.max(0) as usize, &gone).min(last).into();
            }
        });
    }

    /// A call that is left without the item that it needs goes too.
    pub(super) fn calls(
        &mut self,
        calls: &Calls,
        value: &mut Value,
        gone: Range<usize>,
        scopes: Scopes,
    ) {
        remove(value, gone);
        let mut history = History::default();
        let mut kept = Vec::new();
        self.each(value, |repairer, call| {
            if let Some(method) = calls.method(call)
                && history.allows(method)
            {
                repairer.path.push(1);
                repairer.record(&method.arguments, items_mut(&mut call[1]), scopes);
                repairer.path.pop();
                raise_to_floors(method, &mut call[1], &history);
                history.add(method, call);
                kept.push(call.take());
            }
        });
        *value = kept.into();
    }
}

fn raise_to_floors(method: &Method, arguments: &mut Value, history: &History) {
    for (index, argument) in items_mut(arguments).iter_mut().enumerate() {
        if let Some(floor) = history.floor(method, index) {
            *argument = measure(argument).max(floor.try_into().unwrap_or(i64::MAX)).into();
        }
    }
}

/// The nodes that stay keep their order from left to right, so a search tree remains one.
fn cut_tree(tree: &Tree, value: &mut Value, gone: Range<usize>) {
    if tree.complete {
        let mut values = tree::without_trailing_nulls(items(value)).to_vec();
        values.drain(gone);
        values.truncate(tree.round_down(values.len()));
        *value = values.into();
        return;
    }
    let Ok(mut nodes) = tree.branching.read(items(value)) else { return };
    nodes.drain(gone);
    nodes.truncate(tree.round_down(nodes.len()));
    if tree.full {
        // From left to right, every other node of a full tree is a leaf.
        for leaf in nodes.iter_mut().step_by(2) {
            leaf.depth = usize::MAX;
        }
    }
    *value = tree.branching.write(&nodes, items(value));
}

fn cut_adjacency(value: &mut Value, gone: Range<usize>) {
    if gone.is_empty() {
        return;
    }
    let nodes = length(value);
    let mut edges: Value =
        graph::edges_of(value).into_iter().map(|(from, to)| vec![from, to]).collect();
    contract(&Graph::SIMPLE, &mut edges, nodes, gone.clone());
    let mut kept = Vec::new();
    for edge in items(&edges) {
        kept.push((measure(&edge[0]) as usize, measure(&edge[1]) as usize));
    }
    *value = graph::adjacency_of(nodes - gone.len(), &kept);
}
