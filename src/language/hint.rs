//! Type hints, as Python's annotations and docstrings, JSDoc and TypeScript write them.
//!
//! Some are comments to a parser, so all are read as text.

use super::nodes::Layout;
use super::signature::Type;
use super::syntax::{MAX_NESTING, is_class_name};

/// The languages' own names for what a case can hold.
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "Any", "AnyStr", "Array", "BigInt", "Boolean", "Character", "Collection", "Counter", "Decimal",
    "DefaultDict", "Deque", "Dict", "Double", "Float", "Generator", "Hashable", "Int", "Integer",
    "Iterable", "List", "Long", "Map", "Mapping", "MutableSequence", "NoReturn", "Number", "Object",
    "Optional", "Sequence", "Set", "String", "Text", "Tuple",
];

pub fn parse(hint: &str) -> Type {
    parse_nested(hint, 0)
}

fn parse_nested(hint: &str, depth: usize) -> Type {
    if depth > MAX_NESTING {
        return Type::Unknown;
    }
    let inner = |hint| parse_nested(hint, depth + 1);
    let hint = hint.trim().trim_matches(['"', '\'']).trim_start_matches("typing.");
    let hint = hint.trim_start_matches(['?', '!']);
    for nothing in ["None", "null", "undefined"] {
        if let Some(rest) = hint.strip_prefix(nothing)
            && let Some(rest) = rest.trim_start().strip_prefix('|')
        {
            return inner(rest);
        }
        if let Some(rest) = hint.strip_suffix(nothing)
            && let Some(rest) = rest.trim_end().strip_suffix('|')
        {
            return inner(rest);
        }
    }
    if let Some(item) = hint.strip_suffix("[]") {
        return Type::list(inner(item.trim_start_matches('(').trim_end_matches(')')));
    }
    if let Some((name, rest)) = hint.split_once(['[', '<'])
        && let Some(argument) = rest.strip_suffix([']', '>'])
    {
        return match name {
            "List" | "list" | "Array" => Type::list(inner(argument)),
            "Optional" => inner(argument),
            "Union" => inner(&argument.replace(',', "|")),
            _ => Type::Unknown,
        };
    }
    match hint {
        "None" | "void" => Type::Nothing,
        "bool" | "boolean" => Type::Bool,
        "int" | "bigint" => Type::BigInteger,
        "float" | "number" => Type::Float,
        "str" | "string" | "character" => Type::String,
        _ if let Some(layout) = Layout::of_class(hint) => Type::Node(layout),
        _ if hint == "function" || (is_class_name(hint) && !VALUES.contains(&hint)) => {
            Type::Unsupported(hint.to_owned())
        }
        _ => Type::Unknown,
    }
}

/// A docstring's hint, which may go on in prose: `None Do not return anything`.
pub fn parse_first_word(text: &str) -> Type {
    let word = text.split_whitespace().next().unwrap_or_default();
    parse(word.trim_end_matches(['.', ',']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_notation() {
        let nodes = Type::list(Type::Node(Layout::Tree));
        for hint in ["List[Optional['TreeNode']]", "list[TreeNode | None]", "(null|TreeNode)[]"] {
            assert_eq!(parse(hint), nodes, "{hint}");
        }
        assert_eq!(parse("Array<number[]>"), Type::list(Type::list(Type::Float)));
        assert_eq!(parse("int | None"), Type::BigInteger);
        assert_eq!(parse("Dict[str, int]"), Type::Unknown);
        assert_eq!(parse_first_word(" None Do not return anything."), Type::Nothing);
    }
}
