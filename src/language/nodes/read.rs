//! From LeetCode's notations to nodes. `None` means that the text is not in the notation.

use serde_json::value::RawValue;

use super::graph::{Graph, Link};
use super::layout::Layout;

const NULL: &str = "null";

pub fn graph(layout: Layout, json: &str) -> Option<Graph> {
    let items = items_of(json)?;
    let mut graph = Graph::new(layout);
    match layout {
        Layout::List => {
            add_chain(&mut graph, &items, None)?;
        }
        Layout::Tree | Layout::NextTree | Layout::ParentTree => binary_tree(&mut graph, &items)?,
        Layout::NaryTree => nary_tree(&mut graph, &items)?,
        Layout::Graph => adjacency_list(&mut graph, &items)?,
        Layout::RandomList => random_list(&mut graph, &items)?,
    }
    Some(graph)
}

/// A list whose tail points back to the node at `position`, unless that is -1.
pub fn list_with_cycle(json: &str, position: &str) -> Option<Graph> {
    let mut list = graph(Layout::List, json)?;
    if position != "-1" {
        let target = index_below(position, list.nodes.len())?;
        list.nodes.last_mut()?.links[0] = Some(target);
    }
    Some(list)
}

/// Two lists that may share their ends. The first starts at the root.
pub struct MeetingLists {
    pub graph: Graph,
    pub second_head: Link,
    pub first_shared: Link,
}

/// From the value at which they meet, both lists in full, and the length of each before that.
pub fn meeting_lists(values: [&str; 5]) -> Option<MeetingLists> {
    let [_, first, second, first_skipped, second_skipped] = values;
    let first = items_of(first)?;
    let second = items_of(second)?;
    let first_skipped = index_below(first_skipped, first.len() + 1)?;
    let second_skipped = index_below(second_skipped, second.len() + 1)?;
    if first[first_skipped..] != second[second_skipped..] {
        return None;
    }
    let mut graph = Graph::new(Layout::List);
    add_chain(&mut graph, &first, None)?;
    let first_shared = (first_skipped < first.len()).then_some(first_skipped);
    let second_head = add_chain(&mut graph, &second[..second_skipped], first_shared)?;
    // An empty first list would make the second one's head the root.
    (!first.is_empty()).then_some(MeetingLists { graph, second_head, first_shared })
}

fn items_of(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

fn index_below(json: &str, length: usize) -> Option<usize> {
    json.parse().ok().filter(|&index| index < length)
}

fn add_node(graph: &mut Graph, value: &str) -> Option<usize> {
    let is_scalar = value != NULL && !value.starts_with(['[', '{']);
    is_scalar.then(|| graph.add(value))
}

/// Adds a list that goes on with `rest`, and gives its head.
fn add_chain(graph: &mut Graph, values: &[&str], rest: Link) -> Option<Link> {
    let first = graph.nodes.len();
    for (position, value) in values.iter().enumerate() {
        let node = add_node(graph, value)?;
        graph.nodes[node].links[0] =
            if position + 1 < values.len() { Some(node + 1) } else { rest };
    }
    Some(if values.is_empty() { rest } else { Some(first) })
}

/// After the root come the two children of each node in turn.
fn binary_tree(graph: &mut Graph, items: &[&str]) -> Option<()> {
    for (position, &item) in items.iter().enumerate() {
        if item == NULL {
            continue;
        }
        let node = add_node(graph, item)?;
        if position > 0 {
            let parent = (position - 1) / 2;
            graph.nodes[..node].get_mut(parent)?.links[(position - 1) % 2] = Some(node);
            if graph.layout == Layout::ParentTree {
                graph.nodes[node].links[2] = Some(parent);
            }
        }
    }
    Some(())
}

/// After the root, each null starts the children of the next node.
fn nary_tree(graph: &mut Graph, items: &[&str]) -> Option<()> {
    let mut nulls: usize = 0;
    for (position, &item) in items.iter().enumerate() {
        if item == NULL {
            nulls += 1;
            continue;
        }
        let node = add_node(graph, item)?;
        if position > 0 {
            graph.nodes[..node].get_mut(nulls.checked_sub(1)?)?.links.push(Some(node));
        }
    }
    Some(())
}

/// Nodes are numbered from 1, and each has its number as its value.
fn adjacency_list(graph: &mut Graph, items: &[&str]) -> Option<()> {
    for (position, item) in items.iter().enumerate() {
        let node = graph.add(&(position + 1).to_string());
        for neighbour in items_of(item)? {
            let index = index_below(neighbour, items.len() + 1)?.checked_sub(1)?;
            graph.nodes[node].links.push(Some(index));
        }
    }
    Some(())
}

/// Each item is a value, and the index that its random pointer goes to.
fn random_list(graph: &mut Graph, items: &[&str]) -> Option<()> {
    for item in items {
        let [value, target] = items_of(item)?[..] else { return None };
        let node = add_node(graph, value)?;
        let next = (node + 1 < items.len()).then_some(node + 1);
        let random = if target == NULL { None } else { Some(index_below(target, items.len())?) };
        graph.nodes[node].links = vec![next, random];
    }
    Some(())
}
