//! Whether a file has variables that outlive a call. The calls of a batch would share them.

use crate::language::syntax::{Node, Tree};

pub fn may_have_state(tree: &Tree) -> bool {
    tree.root().descendants().any(|node| match node.kind() {
        "declaration" | "field_declaration" => is_lasting(node) && is_mutable_variable(node),
        // What the parser cannot read may be anything.
        "ERROR" => is_global(node),
        // Outside a function, this is a macro that declares something.
        "expression_statement" => node.text() != ";" && is_global(node),
        "preproc_include" => node.field_text("path").starts_with('"'),
        "preproc_arg" => node.text().contains("static"),
        _ => false,
    })
}

fn is_lasting(declaration: Node) -> bool {
    has_word(declaration, "static")
        || has_word(declaration, "thread_local")
        || (declaration.kind() == "declaration" && is_global(declaration))
}

fn is_global(node: Node) -> bool {
    let mut outer = std::iter::successors(node.parent(), |inner| inner.parent());
    !outer.any(|it| matches!(it.kind(), "compound_statement" | "field_declaration_list"))
}

fn is_mutable_variable(declaration: Node) -> bool {
    let mut parts = declaration.children().into_iter();
    if has_word(declaration, "constexpr") {
        false
    } else if has_word(declaration, "const") {
        // Either the pointer or what it points to can change.
        parts.any(is_pointer)
    } else {
        has_word(declaration, ",") || !parts.any(is_function)
    }
}

fn is_pointer(declarator: Node) -> bool {
    let mut nested = std::iter::successors(Some(declarator), |outer| outer.field("declarator"));
    nested.any(|it| it.kind() == "pointer_declarator")
}

/// `T name(n)` and `T name(n * m)` read as functions, so only built-in types show that it is one.
fn is_function(declarator: Node) -> bool {
    declarator.kind() == "function_declarator"
        && declarator.child("parenthesized_declarator").is_none()
        && declarator
            .children_of("parameters")
            .iter()
            .all(|it| it.child("primitive_type").is_some())
}

fn has_word(declaration: Node, word: &str) -> bool {
    declaration.tokens().into_iter().any(|token| token.text() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_constants_and_functions_are_no_state() {
        for (source, expected) in [
            ("const int N = 2 * 3, D[] = {1}; int f(int); int g() { int x; x++; };", false),
            (
                "struct S { int x; static constexpr int N = 1; static int f() { return 1; } };",
                false,
            ),
            ("int f() { static int x; }", true),
            ("vector<int> seen(N);", true),
            ("vector<int> seen(N * M);", true),
            ("const Node *previous = nullptr;", true),
            ("int *const table = new int[9];", true),
            ("int f(), count;", true),
            ("int (*chosen)(int);", true),
            ("#define TABLE(name) int name[9]\nTABLE(seen);", true),
        ] {
            let tree = Tree::parse(tree_sitter_cpp::LANGUAGE, source);
            assert_eq!(may_have_state(&tree), expected, "{source}");
        }
    }
}
