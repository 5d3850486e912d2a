//! Whether a list of edges fits its description.

use std::collections::HashSet;

use serde_json::Value;

use super::{Checked, Violation, as_list, check_count, check_int, each};
use crate::shape::graph;
use crate::shape::kind::{Graph, measure};
use crate::shape::scope::Scope;

pub fn check_graph(graph: &Graph, edges: &[Value], scope: &Scope) -> Checked {
    let nodes = graph.nodes(edges, scope);
    let most = if graph.has_free_nodes() { *graph.nodes.at(scope).end() } else { nodes };
    let labels = graph.first..=graph.first.saturating_add(most.max(0) - 1);
    let width = 2 + i64::from(graph.weight.is_some());
    let mut pairs = Vec::new();
    let mut seen = HashSet::new();
    each(edges, "edge", |edge| {
        let numbers = as_list(edge)?;
        check_count(numbers.len(), "values", width..=width)?;
        each(&numbers[..2], "node", |node| check_int(node, labels.clone()))?;
        if let Some(weight) = &graph.weight {
            check_int(&numbers[2], weight.at(scope))?;
        }
        let [from, to] = [0, 1].map(|end| measure(&numbers[end]) - graph.first);
        if from == to && !graph.self_loops {
            return Err(Violation::new("it joins a node to itself"));
        }
        if !graph.multi_edges && !seen.insert(graph.pair(from, to)) {
            return Err(Violation::new("it repeats an earlier edge"));
        }
        pairs.push((from as usize, to as usize));
        Ok(())
    })?;
    if graph.connected {
        check_connected(nodes as usize, &pairs)?;
    }
    if graph.acyclic && graph::has_cycle(&pairs) {
        return Err(Violation::new("the edges form a cycle"));
    }
    Ok(())
}

pub fn check_connected(nodes: usize, edges: &[(usize, usize)]) -> Checked {
    if graph::is_connected(nodes, edges) {
        return Ok(());
    }
    Err(Violation::new(format!("the edges do not connect all {nodes} nodes")))
}
