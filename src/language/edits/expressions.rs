//! Edits that rearrange an expression, or add to it.

use super::{Changes, EditKind};
use crate::language::syntax::Node;

const BINARY: &[&str] = &["binary_operator", "binary_expression", "comparison_operator", "binary"];
const SUBSCRIPTS: &[&str] =
    &["subscript", "subscript_expression", "array_access", "index_expression"];
const LISTS: &[&str] =
    &["argument_list", "arguments", "tuple", "expression_list", "tuple_expression"];
#[rustfmt::skip]
const TERMS: &[&str] = &[
    "identifier", "call", "call_expression", "method_invocation", "attribute", "member_expression",
    "field_access",
];
const ASSIGNMENTS: &[&str] = &["assignment", "assignment_expression"];
const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

pub fn changes(node: Node, language: &str) -> Changes {
    let mut changes = Changes::new();
    let kind = node.kind();
    if let Some((left, operator, right)) = operation(node) {
        changes.extend(of_operation(left.text(), operator, right.text(), language));
    } else if LISTS.contains(&kind) {
        let items = node.children();
        for (index, later) in items.iter().enumerate().take(5) {
            changes.extend(items[..index].iter().map(|earlier| swapped(node, *earlier, *later)));
        }
    } else if let Some((inner, second)) = subscript(node)
        && let Some((_, first)) = subscript(inner)
    {
        changes.push(swapped(node, first, second));
    } else if let Some(operand) = node.text().strip_prefix("not ").or(node.text().strip_prefix('!'))
        && node.children().len() == 1
    {
        changes.push((EditKind::OtherOperator, operand.to_owned()));
    }
    if may_be_off_by_one(node) {
        changes.extend(
            ["+", "-"].map(|sign| (EditKind::MissingOne, format!("{} {sign} 1", node.text()))),
        );
    }
    if let Some(assignment) = ASSIGNMENTS.iter().find_map(|kind| node.as_field_of(kind, "right")) {
        changes.extend(bounded(assignment.field_text("left"), node.text(), language));
    }
    changes
}

fn operation(node: Node<'_>) -> Option<(Node<'_>, &str, Node<'_>)> {
    match node.tokens()[..] {
        [left, operator, right] if BINARY.contains(&node.kind()) => {
            Some((left, operator.text(), right))
        }
        _ => None,
    }
}

/// What is indexed, and the index.
fn subscript(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    match node.children()[..] {
        [list, index] if SUBSCRIPTS.contains(&node.kind()) => Some((list, index)),
        _ => None,
    }
}

fn of_operation(left: &str, operator: &str, right: &str, language: &str) -> Changes {
    let mut changes = Changes::new();
    if ["+", "-"].contains(&operator) && right == "1" {
        changes.push((EditKind::ConstantOffByOne, left.to_owned()));
    }
    if operator == "+" && left == "1" {
        changes.push((EditKind::ConstantOffByOne, right.to_owned()));
    }
    // The order of `+` matters for strings and lists.
    if ["-", "/", "//", "%", "+", "**"].contains(&operator) {
        changes.push((EditKind::Swap, format!("{right} {operator} {left}")));
    }
    if operator.starts_with("==") && right == "0" {
        changes.push((EditKind::MissingPart, format!("{left} <= 1")));
    }
    let one = match language {
        "cpp" | "c" => "1LL",
        "java" => "1L",
        _ => return changes,
    };
    if operator == "*" || operator == "+" {
        let kind = if operator == "*" { EditKind::WiderInteger } else { EditKind::MissingPart };
        changes.push((kind, format!("{one} * {left} {operator} {right}")));
    }
    changes
}

fn swapped(whole: Node, earlier: Node, later: Node) -> (EditKind, String) {
    let start = whole.range().start;
    let mut text = whole.text().to_owned();
    for (place, other) in [(later, earlier), (earlier, later)] {
        text.replace_range(place.range().start - start..place.range().end - start, other.text());
    }
    (EditKind::Swap, text)
}

/// Whether it may be a number, and stands where `+ 1` needs no brackets.
fn may_be_off_by_one(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_term = match operation(node) {
        Some((_, operator, _)) => ["+", "-", "*", "/", "//"].contains(&operator),
        None => TERMS.contains(&node.kind()) || SUBSCRIPTS.contains(&node.kind()),
    };
    if !is_term {
        return false;
    }
    let is_last = parent.children().last().is_some_and(|last| last.range() == node.range());
    match parent.kind() {
        "argument_list"
        | "arguments"
        | "slice"
        | "subscript_argument_list"
        | "return_statement"
        | "range_expression"
        | "parenthesized_expression" => true,
        "init_declarator" | "variable_declarator" | "let_declaration" => {
            is_last && parent.children().len() > 1
        }
        kind if SUBSCRIPTS.contains(&kind) || kind.contains("assignment") => is_last,
        _ => operation(parent).is_some_and(|(_, operator, _)| COMPARISONS.contains(&operator)),
    }
}

/// For an assignment that should keep the best value so far, or stay at zero or above.
fn bounded(target: &str, value: &str, language: &str) -> Changes {
    let owner = match language {
        "python" | "cpp" | "go" => "",
        "java" | "javascript" | "typescript" => "Math.",
        _ => return Changes::new(),
    };
    let calls = [("max", target), ("min", target), ("max", "0")];
    calls
        .map(|(name, other)| (EditKind::MissingPart, format!("{owner}{name}({other}, {value})")))
        .into()
}
