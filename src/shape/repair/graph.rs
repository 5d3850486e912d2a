//! Cuts in trees and graphs that are given by their edges.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value;

use super::{Axis, Repairer, Scopes, remove};
use crate::shape::bound::{Bound, Span};
use crate::shape::graph::Components;
use crate::shape::kind::{Graph, Kind, items, items_mut, length, measure};

/// Nodes are not contracted in a graph with more than this many.
const MOST_NODES: i64 = 1 << 22;

impl Repairer<'_> {
    pub(super) fn graph(&mut self, graph: &Graph, value: &mut Value, scopes: Scopes) {
        let nodes = graph.nodes(items(value), scopes.before_cut);
        // An edit may have moved the end of an edge off the graph.
        let labels = graph.first..graph.first.saturating_add(nodes);
        let mut ends = items(value).iter().flat_map(|edge| [measure(&edge[0]), measure(&edge[1])]);
        if nodes <= MOST_NODES && ends.all(|end| labels.contains(&end)) {
            // The nodes of a tree follow from its length.
            let axis = if graph.edges.is_some() { Axis::Width } else { Axis::Length };
            let gone = self.excess(nodes as usize, graph.nodes.at(scopes.now), axis);
            contract(graph, value, nodes as usize, gone);
        }
        if graph.edges.is_some() {
            remove(value, self.excess(length(value), graph.edges(scopes.now), Axis::Length));
        }
        if let Some(range) = &graph.weight {
            for weight in items_mut(value).iter_mut().filter_map(|edge| edge.get_mut(2)) {
                *weight = range.steps(scopes.now).clamp(measure(weight)).into();
            }
        }
    }
}

/// The slot of a count that must follow the length of this value, and not lead it: a graph loses
/// edges along with its nodes.
pub fn following_count(kind: &Kind) -> Option<usize> {
    match kind.as_graph()?.edges.as_ref()? {
        edges @ Span { low: Bound::Slot(slot), .. } if edges.is_exact() => Some(*slot),
        _ => None,
    }
}

/// Merges each of the `gone` nodes into a neighbour, so that what was connected stays so.
pub fn contract(graph: &Graph, value: &mut Value, nodes: usize, gone: Range<usize>) {
    if gone.is_empty() {
        return;
    }
    let Some(edges) = value.as_array_mut() else { return };
    let ends = |edge: &Value| [0, 1].map(|end| (measure(&edge[end]) - graph.first) as usize);
    let mut merged = Components::new(nodes);
    let mut seen = HashSet::new();
    edges.retain(|edge| {
        let [from, to] = ends(edge).map(|node| merged.root(node));
        !(gone.contains(&from) && merged.join(from, to)
            || gone.contains(&to) && merged.join(to, from))
    });
    edges.retain_mut(|edge| {
        let roots = ends(edge).map(|node| merged.root(node));
        let [from, to] = roots.map(|node| if node >= gone.end { node - gone.len() } else { node });
        edge[0] = (graph.first + from as i64).into();
        edge[1] = (graph.first + to as i64).into();
        !roots.iter().any(|root| gone.contains(root))
            && (from != to || graph.self_loops)
            && (graph.multi_edges || seen.insert(graph.pair(from, to)))
    });
}
