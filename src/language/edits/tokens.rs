//! Edits of one operator, number or well-known name.

use super::{Changes, EditKind};
use crate::language::syntax::Node;

/// Each is mistaken for the other.
#[rustfmt::skip]
const TWINS: &[[&str; 2]] = &[
    ["<", "<="], [">", ">="], ["and", "or"], ["&&", "||"], ["..", "..="], ["min", "max"], ["any", "all"],
    ["some", "every"], ["floor", "ceil"], ["bisect_left", "bisect_right"], ["lower_bound", "upper_bound"],
    ["True", "False"], ["true", "false"], ["break", "continue"], ["pop", "popleft"], ["pop", "shift"],
    ["front", "back"], ["first", "second"], ["left", "right"], ["min_element", "max_element"],
    ["INT_MIN", "INT_MAX"], ["MIN_VALUE", "MAX_VALUE"], ["Left", "Right"], ["Min", "Max"],
    ["MinInt", "MaxInt"], ["if", "while"], ["elif", "if"],
];

/// Any of a group may be meant for another.
#[rustfmt::skip]
const GROUPS: &[&[&str]] = &[
    &["+", "-", "*"], &["*", "/", "%"], &["/", "//", "%"], &["<", "<=", ">", ">=", "==", "!="], &["===", "!=="],
    &["&", "|", "^"], &["<<", ">>"], &["++", "--"], &["=", "+=", "-=", "*="], &["&=", "|=", "^="], &["/=", "//=", "%="],
    &["in", "not in"],
];

pub fn changes(node: Node, language: &str) -> Changes {
    let text = node.text();
    if node.is_number() {
        return numbers(text, language);
    }
    let mut changes = Changes::new();
    let is_token = node.tokens().is_empty() || text == "not in";
    if !is_token {
        return changes;
    }
    let Some(parent) = node.parent() else { return changes };
    let is_operation = ["expression", "operator", "assignment", "binary"]
        .iter()
        .any(|it| parent.kind().contains(it));
    let is_word = text.starts_with(char::is_alphabetic);
    if is_operation || is_word {
        for &[first, second] in TWINS.iter().filter(|pair| pair.contains(&text)) {
            let twin = if text == first { second } else { first };
            changes.push((EditKind::Twin, twin.to_owned()));
        }
    }
    let is_stream =
        language == "cpp" && (parent.text().contains("cout") || parent.text().contains("cin"));
    if is_operation && !(is_stream && ["<<", ">>"].contains(&text)) {
        let others =
            GROUPS.iter().filter(|group| group.contains(&text)).flat_map(|group| group.iter());
        for &other in others.filter(|other| language == "python" || !other.starts_with("//")) {
            changes.push((EditKind::OtherOperator, other.to_owned()));
        }
    }
    let wider = match (language, text) {
        ("cpp" | "c", "int") => "long long",
        ("java" | "csharp", "int") => "long",
        ("rust", "i32") => "i64",
        ("cpp" | "c" | "java", "float") => "double",
        _ => return changes,
    };
    if !parent.text().starts_with("int main") {
        changes.push((EditKind::WiderInteger, wider.to_owned()));
    }
    changes
}

fn numbers(text: &str, language: &str) -> Changes {
    let mut changes = Changes::new();
    if let Ok(number) = text.parse::<i64>() {
        for other in [number.saturating_add(1), number.saturating_sub(1)] {
            changes.push((EditKind::ConstantOffByOne, other.to_string()));
        }
        if number <= 1 && language == "cpp" {
            changes.push((EditKind::MissingPart, format!("{number}LL")));
        }
    }
    changes
}
