//! The form of the input: from the examples, and from the names that LeetCode gives to nodes.

use serde_json::Value;

use super::design;
use super::parts::Parts;
use crate::statement::example::Example;
use crate::statement::function::Arguments;
use crate::statement::model::{
    Expr, Fact, Form, Input, Inputs, NodeType, Place, Record, Relation, Sample, seen,
};

/// The error is a clause that says why the form is unknown.
pub fn inputs(parts: &Parts, examples: &[&Example]) -> Result<Inputs, String> {
    let arguments = Arguments::of(examples)?;
    let mut inputs = match design::calls(parts, &arguments.samples) {
        Some(calls) => call_sequence(calls, arguments.samples),
        None => arguments.into_inputs()?,
    };
    mark_nodes(&mut inputs.record, parts, &inputs.examples);
    Ok(inputs)
}

fn call_sequence(calls: Form, mut examples: Vec<Sample>) -> Inputs {
    for example in &mut examples {
        example.group_calls(&calls);
    }
    let record = Record { inputs: vec![Input { name: "calls".into(), form: calls }], lines: None };
    let length = Expr::length(&Place::input(0));
    let has_constructor = Fact::Compare(Expr::Number(1), Relation::AtMost, length);
    Inputs { record, given: vec![has_constructor], examples }
}

fn mark_nodes(record: &mut Record, parts: &Parts, samples: &[Sample]) {
    for place in record.places() {
        let Some(name) = record.own_name(&place).map(str::to_lowercase) else { continue };
        let lists = seen(samples, &place).into_iter().filter_map(Value::as_array);
        let has_nulls = lists.flatten().any(Value::is_null);
        let Some(node_type) = node_type(&name, has_nulls, parts) else { continue };
        let is_plural = matches!(name.as_str(), "lists" | "trees");
        let holder = if is_plural { place.each() } else { place };
        if let Some(form) = record.form_mut(&holder)
            && let Form::List(item) = form
        {
            *form = Form::Nodes(node_type, item.clone());
        }
    }
}

fn node_type(name: &str, has_nulls: bool, parts: &Parts) -> Option<NodeType> {
    let stem = name.trim_end_matches(|next: char| next.is_ascii_digit());
    let is_tree =
        has_nulls || stem.contains("root") || matches!(stem, "tree" | "trees" | "p" | "q");
    let is_list =
        stem.starts_with("head") || matches!(stem, "l" | "list" | "lists" | "lista" | "listb");
    if is_tree && parts.mention(&["ary", "nary"]) {
        Some(NodeType::NaryTree)
    } else if is_tree
        && parts.mention(&["binary", "bst", "node"])
        && parts.mention(&["tree", "trees", "bst"])
    {
        Some(NodeType::BinaryTree)
    } else if is_list && parts.mention(&["linked", "node", "nodes"]) {
        Some(NodeType::LinkedList)
    } else {
        None
    }
}
