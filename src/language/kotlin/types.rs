//! Kotlin's types, as the judge and the JVM see them. They are read from their spelling.

use crate::language::nodes::Layout;
use crate::language::signature::Type;
use crate::language::syntax::MAX_NESTING;

/// Each has a primitive on the JVM, and an array such as `IntArray`.
const PRIMITIVES: [&str; 8] =
    ["Boolean", "Byte", "Short", "Int", "Long", "Float", "Double", "Char"];
const LISTS: [&str; 6] =
    ["List", "MutableList", "ArrayList", "LinkedList", "Collection", "Iterable"];

/// The name of a type, and its argument or nothing: `List` and `Int` for `kotlin.List<Int>?`.
pub fn split(spelling: &str) -> (&str, &str) {
    let spelling = spelling.trim().trim_start_matches("out ").trim_end_matches('?');
    let (path, argument) = spelling.split_once('<').unwrap_or((spelling, ""));
    let name = path.rsplit('.').next().unwrap_or_default();
    (name.trim(), argument.strip_suffix('>').unwrap_or(argument))
}

/// `Int` for `IntArray`.
pub fn primitive_item(name: &str) -> Option<&str> {
    name.strip_suffix("Array").filter(|item| PRIMITIVES.contains(item))
}

pub fn read(spelling: &str) -> Type {
    if spelling.matches('<').count() > MAX_NESTING {
        return Type::Unknown;
    }
    let (name, argument) = split(spelling);
    match name {
        "Unit" => Type::Nothing,
        "Boolean" => Type::Bool,
        "Byte" => Type::signed(8),
        "Short" => Type::signed(16),
        "Int" => Type::signed(32),
        "Long" => Type::signed(64),
        "BigInteger" => Type::BigInteger,
        "Float" | "Double" => Type::Float,
        "Char" => Type::Char('\u{ffff}'),
        "String" => Type::String,
        _ if name == "Array" || LISTS.contains(&name) => Type::list(read(argument)),
        _ if let Some(item) = primitive_item(name) => Type::list(read(item)),
        _ if let Some(layout) = Layout::of_class(name) => Type::Node(layout),
        _ => Type::Unsupported(spelling.to_owned()),
    }
}

/// As reflection names it: `int[][]` for `Array<IntArray>`.
pub fn erased(spelling: &str) -> String {
    let (name, _) = split(spelling);
    let is_primitive = PRIMITIVES.contains(&name) && !spelling.trim().ends_with('?');
    if is_primitive { name.to_lowercase() } else { boxed(spelling) }
}

fn boxed(spelling: &str) -> String {
    match split(spelling) {
        ("Array", item) => boxed(item) + "[]",
        (name, _) if let Some(item) = primitive_item(name) => item.to_lowercase() + "[]",
        ("Int", _) => "Integer".to_owned(),
        ("Char", _) => "Character".to_owned(),
        (name, _) => name.trim_start_matches("Mutable").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn erases_as_the_compiler_does() {
        let spellings = ["Int", "Int?", "Array<IntArray>", "Array<Int>", "MutableList<List<Int>>"];
        assert_eq!(spellings.map(erased), ["int", "Integer", "int[][]", "Integer[]", "List"]);
        assert_eq!(read("Array<ListNode?>"), Type::list(Type::Node(Layout::List)));
    }
}
