//! Other values of about the same size to try in place of nodes, calls or whole inputs. They make
//! shrinking end at the same input wherever it began. Those that are invalid or no simpler are
//! dropped later.

use serde_json::Value;

use crate::shape::kind::{Nodes, Tree, items, items_mut, length};
use crate::shape::tree::{self, Branching, Node};
use crate::shape::{Shape, graph};

/// Up to this many nodes, every form of tree and every exchange of two nodes is tried.
const FEW: usize = 6;
/// Up to this many, an edit is tried at each node, edge or call.
const SOME: usize = 40;
/// Inputs longer than this do not trade values.
const LONGEST_EXCHANGED: usize = 4;

/// Two short inputs may trade values, so that a bug which either can show ends in one of them.
pub fn inputs(shape: &Shape, input: &[Value]) -> Vec<Vec<Value>> {
    if input.iter().any(|value| length(value) > LONGEST_EXCHANGED) {
        return Vec::new();
    }
    let exchanges = pairs(input.len(), FEW).map(|(first, second)| exchanged(input, first, second));
    // The repair cannot take a value of another type.
    exchanges.filter(|other| shape.validate(other).is_ok()).collect()
}

pub fn nodes(nodes: &Nodes, value: &Value) -> Vec<Value> {
    match nodes {
        Nodes::Tree(tree) => of_tree(tree, value),
        Nodes::RandomList(_) => of_random_list(value),
        Nodes::Adjacency(_) => of_adjacency(value),
    }
}

/// Each call before the one that it follows.
pub fn calls(calls: &[Value]) -> Vec<Value> {
    if calls.len() > SOME {
        return Vec::new();
    }
    (1..calls.len()).map(|later| exchanged(calls, later - 1, later).into()).collect()
}

fn of_tree(tree: &Tree, value: &Value) -> Vec<Value> {
    let items = items(value);
    let Ok(nodes) = tree.branching.read(items) else { return Vec::new() };
    let mut others = Vec::new();
    if !tree.complete {
        for form in forms(tree.branching, nodes.len()) {
            let mut moved = nodes.clone();
            for (node, depth) in moved.iter_mut().zip(form) {
                node.depth = depth;
            }
            let other = tree.branching.write(&moved, items);
            others.push(refilled(other.clone(), items));
            others.push(other);
        }
        if nodes.len() <= SOME {
            for at in 0..nodes.len() {
                others.push(tree.branching.write(&turned(tree.branching, &nodes, at), items));
            }
        }
    }
    for (first, second) in pairs(nodes.len(), FEW) {
        others.push(exchanged(items, nodes[first].index, nodes[second].index).into());
    }
    others
}

/// The tree with these values instead of its own, in level order.
fn refilled(mut tree: Value, values: &[Value]) -> Value {
    let places = items_mut(&mut tree).iter_mut().filter(|item| !item.is_null());
    for (place, value) in places.zip(values.iter().filter(|value| !value.is_null())) {
        *place = value.clone();
    }
    tree
}

/// The depths of the nodes of every tree of this size; or if those are many, of a path.
fn forms(branching: Branching, count: usize) -> Vec<Vec<usize>> {
    match branching {
        Branching::Binary if count > FEW => vec![(0..count).rev().collect()],
        Branching::Nary if count > FEW => vec![(0..count).collect()],
        Branching::Binary => binary_forms(count, 0),
        Branching::Nary => nary_forms(count),
    }
}

fn binary_forms(count: usize, depth: usize) -> Vec<Vec<usize>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let mut forms = Vec::new();
    for left_size in 0..count {
        for left in binary_forms(left_size, depth + 1) {
            for right in binary_forms(count - 1 - left_size, depth + 1) {
                forms.push([&left[..], &[depth], &right].concat());
            }
        }
    }
    forms
}

fn nary_forms(count: usize) -> Vec<Vec<usize>> {
    if count <= 1 {
        return vec![vec![0; count]];
    }
    let mut forms = Vec::new();
    for start in nary_forms(count - 1) {
        for depth in 1..=start[count - 2] + 1 {
            forms.push([&start[..], &[depth]].concat());
        }
    }
    forms
}

/// With the children of a binary node exchanged, or the first child of an N-ary one put last.
fn turned(branching: Branching, nodes: &[Node], at: usize) -> Vec<Node> {
    let run = tree::subtree(nodes, at);
    let mut turned = nodes.to_vec();
    match branching {
        Branching::Binary => {
            let parts = [&nodes[at + 1..run.end], &nodes[at..=at], &nodes[run.start..at]];
            turned[run].copy_from_slice(&parts.concat());
        }
        Branching::Nary if at + 1 < run.end => {
            let first_child = tree::subtree(nodes, at + 1);
            turned[at + 1..run.end].rotate_left(first_child.len());
        }
        Branching::Nary => {}
    }
    turned
}

fn of_random_list(value: &Value) -> Vec<Value> {
    let count = length(value);
    let mut others = Vec::new();
    if count <= SOME {
        for node in 0..count {
            let mut other = value.clone();
            other[node][1] = Value::Null;
            others.push(other);
        }
    }
    for (first, second) in pairs(count, FEW) {
        let mut other = exchanged(items(value), first, second);
        for node in &mut other {
            if let Some(pointer) = node[1].as_u64() {
                node[1] = renamed(pointer as usize, first, second).into();
            }
        }
        others.push(other.into());
    }
    others
}

fn of_adjacency(value: &Value) -> Vec<Value> {
    let nodes = length(value);
    let edges = graph::edges_of(value);
    let mut others = vec![graph::adjacency_of(nodes, &graph::spanning_tree(nodes, &edges))];
    let step = edges.len().div_ceil(SOME).max(1);
    for start in (0..edges.len()).step_by(step) {
        let fewer = [&edges[..start], &edges[edges.len().min(start + step)..]].concat();
        others.push(graph::adjacency_of(nodes, &fewer));
    }
    for (first, second) in pairs(nodes, FEW) {
        let mut moved = Vec::new();
        for &(from, to) in &edges {
            moved.push((renamed(from, first, second), renamed(to, first, second)));
        }
        others.push(graph::adjacency_of(nodes, &moved));
    }
    others
}

/// Every pair of indices below `count`; none if that is more than `most`.
pub fn pairs(count: usize, most: usize) -> impl Iterator<Item = (usize, usize)> {
    let end = if count <= most { count } else { 0 };
    (0..end).flat_map(|second| (0..second).map(move |first| (first, second)))
}

fn exchanged(items: &[Value], first: usize, second: usize) -> Vec<Value> {
    let mut items = items.to_vec();
    items.swap(first, second);
    items
}

/// The new name of a number, when `first` and `second` exchange theirs.
pub fn renamed<T: PartialEq>(number: T, first: T, second: T) -> T {
    if number == first {
        second
    } else if number == second {
        first
    } else {
        number
    }
}
