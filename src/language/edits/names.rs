//! Edits that put another variable in the place of one.

use std::ops::Range;

use super::{Changes, EditKind};
use crate::language::syntax::Node;

const FUNCTIONS: &[&str] = &[
    "function_definition",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "function_item",
    "method_declaration",
    "method_definition",
];
/// Every name in one of these is given a value.
const DECLARATIONS: &[&str] = &[
    "parameters",
    "formal_parameters",
    "pattern_list",
    "tuple_pattern",
    "array_pattern",
    "parameter_declaration",
    "formal_parameter",
    "reference_declarator",
    "declaration",
    "structured_binding_declarator",
    "enhanced_for_statement",
    "for_range_loop",
    "var_spec",
];
/// The first name in one of these is.
const DEFINITIONS: &[&str] = &[
    "assignment",
    "typed_parameter",
    "default_parameter",
    "typed_default_parameter",
    "for_statement",
    "for_in_clause",
    "for_in_statement",
    "variable_declarator",
    "init_declarator",
    "let_declaration",
    "parameter",
    "for_expression",
    "required_parameter",
];

/// Each name, with the part of the file in which it is known.
pub struct Variables<'a>(Vec<(&'a str, Range<usize>)>);

impl<'a> Variables<'a> {
    pub fn of(root: Node<'a>) -> Self {
        let mut variables = Vec::new();
        for name in root.descendants().filter(|node| is_defined_here(*node)) {
            let mut outer = std::iter::successors(name.parent(), |node| node.parent());
            let function = outer.find(|node| FUNCTIONS.contains(&node.kind())).unwrap_or(root);
            let variable = (name.text(), function.range());
            if name.text() != "self" && !variables.contains(&variable) {
                variables.push(variable);
            }
        }
        Self(variables)
    }

    pub fn changes(&self, node: Node) -> Changes {
        let is_empty_list = node.text() == "[]" && node.tokens().len() == 2;
        if !is_empty_list && (node.kind() != "identifier" || is_defined_here(node)) {
            return Changes::new();
        }
        let in_scope = self.0.iter().filter(|(_, scope)| scope.contains(&node.range().start));
        let names: Vec<&str> = in_scope.map(|(name, _)| *name).collect();
        if is_empty_list {
            return names
                .iter()
                .chain(&["[]"])
                .map(|item| (EditKind::MissingPart, format!("[{item}]")))
                .collect();
        }
        if !names.contains(&node.text()) {
            return Changes::new();
        }
        names.into_iter().map(|name| (EditKind::OtherVariable, name.to_owned())).collect()
    }
}

fn is_defined_here(node: Node) -> bool {
    if node.kind() != "identifier" {
        return false;
    }
    let Some(parent) = node.parent() else { return false };
    let first_name =
        parent.children().into_iter().find(|child| child.kind() != "mutable_specifier");
    let is_in_go_list = ["short_var_declaration", "range_clause"]
        .iter()
        .any(|kind| parent.as_field_of(kind, "left").is_some());
    is_in_go_list
        || DECLARATIONS.contains(&parent.kind())
        || (DEFINITIONS.contains(&parent.kind())
            && first_name.is_some_and(|first| first.range() == node.range()))
}
