//! A function's arguments, from a case. Some notations build them from more values than there are
//! parameters.

use std::io;

use serde_json::value::RawValue;

use super::encoder::Encoder;
use super::misfit::{EncodeError, Misfit, no_such_node, not_nodes, start_of};
use super::result::Expecting;
use crate::blob::Blob;
use crate::language::nodes::write::Notation;
use crate::language::nodes::{Layout, read};
use crate::language::signature::{Answer, Function, Type, Typing};

pub struct Encoded {
    pub bytes: Blob,
    /// One for each value that the driver sends back.
    pub expecting: Vec<Expecting>,
    /// JavaScript leaves the parameters past the last argument undefined, and some are meant to be.
    /// So this is a fault only if the call then gives no result.
    pub shortfall: Option<Misfit>,
}

/// `arguments` is a compact JSON array, as `Input::arguments` gives it.
pub fn encode(function: &Function, arguments: &Blob) -> Result<Encoded, EncodeError> {
    let json = arguments.to_vec()?;
    let values: Vec<&RawValue> = serde_json::from_slice(&json).map_err(io::Error::from)?;
    let values: Vec<&str> = values.into_iter().map(RawValue::get).collect();
    let mut encoder = Encoder::new(&function.layouts, function.typing);
    let mut shortfall = None;
    let notation = if function.takes_only_nodes() && values.len() > function.parameters.len() {
        built_nodes(&mut encoder, function, &values)?
    } else {
        shortfall = check_count(function, values.len())?;
        encoder.arguments(function, &values)?;
        match (function.answer, encoder.first_graph.take()) {
            (Answer::Plain | Answer::Copy, _) if encoder.has_node_by_value => Notation::Value,
            (Answer::Copy, Some(original)) => Notation::CopyOf(original),
            _ => Notation::Whole,
        }
    };
    Ok(Encoded { bytes: encoder.finish()?, expecting: expecting(function, notation), shortfall })
}

/// Too few arguments are no error in JavaScript, so that misfit is given as `Ok`.
pub fn check_count(function: &Function, given: usize) -> Result<Option<Misfit>, Misfit> {
    let taken = function.arity();
    if taken.contains(&given) {
        return Ok(None);
    }
    let may_do = function.typing == Typing::Loose && given < *taken.start();
    let misfit = Misfit::Count { taken, given };
    if may_do { Ok(Some(misfit)) } else { Err(misfit) }
}

/// `notation` is that of the first value.
fn expecting(function: &Function, mut notation: Notation) -> Vec<Expecting> {
    let types: Vec<&Type> = function.types().collect();
    let mut all = Vec::new();
    for position in function.answer_positions() {
        let mut node_depth = node_depth(types[position]);
        if *types[position] == Type::Unknown && notation != Notation::Whole {
            node_depth = Some(0);
        }
        all.push(Expecting {
            layouts: function.layouts.clone(),
            notation: std::mem::take(&mut notation),
            node_depth,
            needs_nodes: types[position].layout().is_some() && !function.has_guessed_result,
        });
    }
    all
}

fn node_depth(kind: &Type) -> Option<usize> {
    match kind {
        Type::Node(_) => Some(0),
        Type::List(item) | Type::Array(item, _) => Some(node_depth(item)? + 1),
        _ => None,
    }
}

fn built_nodes(
    encoder: &mut Encoder,
    function: &Function,
    values: &[&str],
) -> Result<Notation, EncodeError> {
    let count = function.parameters.len();
    let first = &function.parameters[0];
    let layout = first.kind.layout().unwrap_or(Layout::List);
    let is_whole_list = layout == Layout::List && function.in_place.is_none();
    let has_only_scalars_after = values[1..].iter().all(|value| !value.starts_with('['));
    encoder.begin_list(count)?;
    match (count, values) {
        (1, &[list, position]) if is_whole_list && first.name != "node" => {
            list_with_cycle(encoder, function, list, position)
        }
        (2, _) if is_whole_list && let Ok(values) = values.try_into() => {
            meeting_lists(encoder, function, values)
        }
        _ if values.len() == count + 1 && has_only_scalars_after => {
            nodes_inside(encoder, function, layout, values)
        }
        _ => Err(Misfit::UnknownNotation(values.len()).into()),
    }
}

/// `head = [3,2,0], pos = 1` for a function that takes only the head.
fn list_with_cycle(
    encoder: &mut Encoder,
    function: &Function,
    list: &str,
    position: &str,
) -> Result<Notation, EncodeError> {
    let graph = read::list_with_cycle(list, position).ok_or_else(|| Misfit::Nodes {
        wanted: "a linked list, and the index that its tail points to or -1",
        value: format!("{} and {}", start_of(list), start_of(position)),
    })?;
    let head = graph.root();
    encoder.first_argument(function, graph, head)?;
    Ok(Notation::CycleStart)
}

fn meeting_lists(
    encoder: &mut Encoder,
    function: &Function,
    values: [&str; 5],
) -> Result<Notation, EncodeError> {
    let lists = read::meeting_lists(values).ok_or_else(|| Misfit::Nodes {
        wanted: "two lists that are equal after their skipped nodes",
        value: values.map(start_of).join(", "),
    })?;
    encoder.first_argument(function, lists.graph, Some(0))?;
    encoder.earlier_node(Layout::List, lists.second_head)?;
    Ok(Notation::Meeting(lists.first_shared))
}

/// `head = [4,5,1], node = 5` for a function that gets the nodes with those values, and not the head.
fn nodes_inside(
    encoder: &mut Encoder,
    function: &Function,
    layout: Layout,
    values: &[&str],
) -> Result<Notation, EncodeError> {
    let graph = read::graph(layout, values[0]).ok_or_else(|| not_nodes(layout, values[0]))?;
    let node = graph.find(values[1]).ok_or_else(|| no_such_node(values[1]))?;
    let before = graph.nodes[..node].iter().map(|node| node.value.clone()).collect();
    encoder.first_argument(function, graph, Some(node))?;
    for (index, value) in values.iter().enumerate().skip(2) {
        encoder.argument(function, index - 1, value)?;
    }
    match (function.in_place, layout) {
        (None, _) => Ok(Notation::Value),
        // The nodes before it are out of the function's reach.
        (Some(_), Layout::List) => Ok(Notation::After(before)),
        (Some(_), _) => Err(Misfit::UnknownNotation(values.len()).into()),
    }
}
