//! Whether trees, random lists and adjacency lists fit their description.

use std::collections::HashSet;

use serde_json::Value;

use super::graph::check_connected;
use super::{Checked, Violation, as_list, check, check_count, check_distinct, check_int, each};
use crate::shape::kind::{List, Nodes, Tree, items, measure, order};
use crate::shape::scope::Scope;
use crate::shape::tree::{self, Branching, Node, Orphan};

pub fn check_nodes(nodes: &Nodes, values: &[Value], scope: &Scope) -> Checked {
    match nodes {
        Nodes::Tree(tree) => check_tree(tree, values, scope)?,
        Nodes::RandomList(list) => check_random_list(list, values, scope)?,
        Nodes::Adjacency(_) => check_adjacency(values)?,
    }
    let count = values.iter().filter(|value| !value.is_null()).count();
    check_count(count, "nodes", nodes.counts(scope))
}

fn check_tree(tree: &Tree, values: &[Value], scope: &Scope) -> Checked {
    each(values, "item", |value| match value {
        Value::Null => Ok(()),
        _ => check(&tree.values.of, value, scope),
    })?;
    let nodes = tree.branching.read(values).map_err(|Orphan(index)| {
        let cause = match tree.branching {
            Branching::Binary => "it has no parent in level order",
            Branching::Nary => "it has no parent; a null comes before each node's children",
        };
        Violation::new(cause).at("item", index)
    })?;
    if let Some(node) = nodes.iter().find(|node| node.depth >= tree.max_depth) {
        let cause = format!("it lies deeper than the {} levels allowed", tree.max_depth);
        return Err(Violation::new(cause).at("item", node.index));
    }
    check_levels(tree, tree::without_trailing_nulls(values))?;
    if tree.values.distinct.is_some() {
        check_distinct(values)?;
    }
    if tree.values.is_sorted() { check_search_order(&nodes, values) } else { Ok(()) }
}

fn check_levels(tree: &Tree, values: &[Value]) -> Checked {
    if tree.complete
        && let Some(index) = values.iter().position(Value::is_null)
    {
        let cause = "a complete or perfect tree has no null before its last node";
        return Err(Violation::new(cause).at("item", index));
    }
    if tree.perfect && !(values.len() + 1).is_power_of_two() {
        return Err(Violation::new("the last level has gaps, but the tree must be perfect"));
    }
    if tree.full {
        for left in (1..values.len()).step_by(2) {
            let has_left = !values[left].is_null();
            let has_right = values.get(left + 1).is_some_and(|right| !right.is_null());
            if has_left != has_right {
                let cause = "it is an only child, but the tree must be full";
                return Err(Violation::new(cause).at("item", left + usize::from(has_right)));
            }
        }
    }
    Ok(())
}

fn check_search_order(nodes: &[Node], values: &[Value]) -> Checked {
    for pair in nodes.windows(2) {
        if order(&values[pair[0].index], &values[pair[1].index]).is_gt() {
            let left = pair[0].index + 1;
            let cause = format!("it is less than item {left} to its left in a search tree");
            return Err(Violation::new(cause).at("item", pair[1].index));
        }
    }
    Ok(())
}

fn check_random_list(list: &List, nodes: &[Value], scope: &Scope) -> Checked {
    each(nodes, "node", |node| {
        let [value, pointer] = as_list(node)? else {
            return Err(Violation::new("it should be [value, index] or [value, null]"));
        };
        check(&list.of, value, scope)?;
        if pointer.is_null() {
            return Ok(());
        }
        check_int(pointer, 0..=nodes.len() as i64 - 1).map_err(|violation| violation.of("pointer"))
    })
}

fn check_adjacency(lists: &[Value]) -> Checked {
    each(lists, "node", |list| {
        let neighbours = as_list(list)?;
        each(neighbours, "item", |other| check_int(other, 1..=lists.len() as i64))?;
        check_distinct(neighbours)
    })?;
    let mut listed = Vec::new();
    for (node, list) in lists.iter().enumerate() {
        listed.extend(items(list).iter().map(|other| (node, measure(other) as usize - 1)));
    }
    let all: HashSet<_> = listed.iter().copied().collect();
    for &(node, other) in &listed {
        if node == other {
            return Err(Violation::new("it lists itself").at("node", node));
        }
        if !all.contains(&(other, node)) {
            let cause = format!("it lists node {}, which does not list it", other + 1);
            return Err(Violation::new(cause).at("node", node));
        }
    }
    check_connected(lists.len(), &listed)
}
