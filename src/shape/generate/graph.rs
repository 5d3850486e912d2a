//! Random trees and graphs.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde_json::Value;

use super::{Family, Generator};
use crate::shape::bound::Steps;
use crate::shape::kind::Graph;
use crate::shape::scope::Scope;

impl Generator<'_> {
    pub(super) fn graph(
        &mut self,
        graph: &Graph,
        lengths: Steps,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        let count;
        let nodes;
        if graph.edges.is_some() {
            nodes = self.node_count(graph, lengths, scope, budget)?;
            let possible = lengths.within(possible_edges(graph, nodes as i64));
            count = self.length(possible, budget / 3)?.min(possible.high as usize);
        } else {
            count = self.length(lengths, budget / 3)?;
            nodes = count + 1;
        }
        if nodes > budget {
            return None;
        }
        let mut values = Vec::with_capacity(count);
        for (from, to) in random_edges(graph, nodes, count, self.tree_family(), self.rng) {
            let mut edge = vec![graph.first + from as i64, graph.first + to as i64];
            if let Some(weight) = &graph.weight {
                edge.push(self.int(weight.at(scope))?);
            }
            values.push(Value::from(edge));
        }
        Some(values.into())
    }

    /// None for trees of every kind.
    pub(super) fn tree_family(&self) -> Option<Family> {
        (!self.varied).then_some(self.family)
    }

    /// Enough for the fewest edges, and no more than the most can connect.
    fn node_count(
        &mut self,
        graph: &Graph,
        edges: Steps,
        scope: &Scope,
        budget: usize,
    ) -> Option<usize> {
        if !graph.has_free_nodes() {
            return usize::try_from(graph.nodes(&[], scope)).ok();
        }
        let enough =
            (0..=budget as i64).find(|&nodes| *possible_edges(graph, nodes).end() >= edges.low)?;
        let most = if graph.connected { edges.high.saturating_add(1) } else { i64::MAX };
        self.length(graph.nodes.steps(scope).within(enough..=most), budget / 3)
    }
}

/// The numbers of edges that such a graph can have.
fn possible_edges(graph: &Graph, nodes: i64) -> RangeInclusive<i64> {
    let ordered_pairs = nodes.saturating_mul(nodes - 1);
    let pairs = if graph.directed && !graph.acyclic { ordered_pairs } else { ordered_pairs / 2 };
    let distinct = pairs.saturating_add(if graph.self_loops { nodes } else { 0 });
    let fewest = if graph.connected { nodes - 1 } else { 0 };
    let most = if graph.multi_edges && distinct > 0 { i64::MAX } else { distinct };
    fewest..=most
}

/// Every edge of an acyclic graph leads to a higher node, until the nodes are renamed.
fn orient(graph: &Graph, (from, to): (usize, usize), flip: bool) -> (usize, usize) {
    let is_reversed = if graph.acyclic { from > to } else { flip };
    if is_reversed { (to, from) } else { (from, to) }
}

/// `count` must be one of the [`possible_edges`]. Nodes count from 0. With no family, trees are
/// of every kind.
pub fn random_edges(
    graph: &Graph,
    nodes: usize,
    count: usize,
    family: Option<Family>,
    rng: &mut Rng,
) -> Vec<(usize, usize)> {
    let is_extreme = family.is_some_and(|family| family.parent_of(1).is_some());
    let mut edges =
        if graph.connected || is_extreme { tree(nodes, family, rng) } else { Vec::new() };
    edges.truncate(count);
    for edge in &mut edges {
        *edge = orient(graph, *edge, rng.bool() && !is_extreme);
    }
    let mut seen: HashSet<_> = edges.iter().map(|&(from, to)| graph.pair(from, to)).collect();
    while edges.len() < count {
        let (from, to) = orient(graph, (rng.usize(..nodes), rng.usize(..nodes)), false);
        if (from != to || graph.self_loops)
            && (graph.multi_edges || seen.insert(graph.pair(from, to)))
        {
            edges.push((from, to));
        }
    }
    let mut names: Vec<usize> = (0..nodes).collect();
    // Some stay unshuffled, so that node 0 is the end of a path, or the middle of a star.
    if !is_extreme && (family.is_some() || rng.u8(..4) > 0) {
        rng.shuffle(&mut names);
        rng.shuffle(&mut edges);
    }
    edges.into_iter().map(|(from, to)| (names[from], names[to])).collect()
}

/// A path, a star, a binary tree, a deep tree or a bushy one.
fn tree(nodes: usize, family: Option<Family>, rng: &mut Rng) -> Vec<(usize, usize)> {
    let form = if family.is_none() { rng.u8(..8) } else { u8::MAX };
    let mut edges = Vec::new();
    for node in 1..nodes {
        let parent = match form {
            _ if let Some(parent) = family.and_then(|family| family.parent_of(node)) => parent,
            0 => node - 1,
            1 => 0,
            2 => (node - 1) / 2,
            3 => rng.usize(node.saturating_sub(3)..node),
            _ => rng.usize(..node),
        };
        edges.push((parent, node));
    }
    edges
}
