//! The outline of a Go file.

use crate::language::nodes::Layout;
use crate::language::outline::{Code, Outline, Reading};
use crate::language::signature::{Function, Parameter, Type};
use crate::language::syntax::{MAX_NESTING, Node};

pub fn outline(root: Node) -> Outline {
    let mut outline = Outline { respells_methods: true, ..Outline::default() };
    for declaration in root.children() {
        let name = declaration.field_text("name");
        match declaration.kind() {
            "function_declaration" if name == "init" => outline.top_level.add(&code(declaration)),
            // LeetCode's name for the function that makes a design's object.
            "function_declaration" if name == "Constructor" => {
                let class = declaration.field_text("result").trim_matches(['(', ')']);
                let classes = vec![type_name(class).to_owned()];
                let result = Type::Nothing;
                outline.constructors.push(Function { classes, result, ..function(declaration) });
                outline.add_other(name, code(declaration));
            }
            "function_declaration" => {
                let function = function(declaration).answering_in_place_if_void();
                outline.add_function(function, false, code(declaration));
            }
            "method_declaration" => add_method(&mut outline, declaration),
            "var_declaration" | "const_declaration" | "type_declaration" => {
                outline.top_level.add(&code(declaration));
                for name in declared_names(declaration) {
                    outline.add_other(name, Code::default());
                }
            }
            _ => {}
        }
    }
    outline
}

/// Whether it has variables that outlive a call. The calls of a batch would share them.
pub fn has_state(root: Node) -> bool {
    root.children().iter().any(|node| matches!(node.kind(), "var_declaration" | "ERROR"))
}

fn add_method(outline: &mut Outline, method: Node) {
    let Some(receiver) = method.children_of("receiver").pop() else { return };
    let classes = vec![type_name(receiver.field_text("type")).to_owned()];
    let function = Function { classes, needs_object: true, ..function(method) };
    let is_public = function.name.starts_with(char::is_uppercase);
    outline.add_function(function, is_public, code(method));
}

/// `Heap` for `*Heap[T]`, and for a named result, `heap *Heap`.
fn type_name(spelling: &str) -> &str {
    let without_arguments = spelling.split('[').next().unwrap_or_default();
    without_arguments.rsplit(['*', ' ']).next().unwrap_or_default()
}

fn declared_names(declaration: Node<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    let list = declaration.child("var_spec_list").unwrap_or(declaration);
    for spec in list.children() {
        names.extend(spec.field("name").map(Node::text));
        names.extend(identifiers(spec));
    }
    names
}

/// The `a` and `b` of `a, b int`.
fn identifiers(node: Node<'_>) -> Vec<&str> {
    node.children().into_iter().filter(|it| it.kind() == "identifier").map(Node::text).collect()
}

fn function(node: Node) -> Function {
    let mut parameters = Vec::new();
    for group in node.children_of("parameters") {
        let mut spelling = group.field_text("type").to_owned();
        let mut kind = group.field("type").map_or(Type::Unknown, |it| read_type(it, 0));
        if group.kind() == "variadic_parameter_declaration" {
            spelling.insert_str(0, "[]");
            kind = Type::list(kind);
        }
        let names = identifiers(group);
        for name in if names.is_empty() { vec![""] } else { names } {
            parameters.push(Parameter {
                name: name.to_owned(),
                kind: kind.clone(),
                spelling: spelling.clone(),
                has_default: false,
            });
        }
    }
    let name = node.field_text("name").to_owned();
    let result = node.field("result").map_or(Type::Nothing, result_type);
    Function { name, parameters, result, ..Function::default() }
}

fn result_type(mut result: Node) -> Type {
    if result.kind() == "parameter_list" {
        match result.children()[..] {
            [] => return Type::Nothing,
            [only] if identifiers(only).len() <= 1 => result = only.field("type").unwrap_or(only),
            _ => return Type::Unsupported(format!("several results, {}", result.text())),
        }
    }
    // The driver writes a value by what it turns out to be.
    let is_dynamic = matches!(result.text().trim_start_matches("[]"), "any" | "interface{}");
    if is_dynamic { Type::Unknown } else { read_type(result, 0) }
}

fn read_type(node: Node, depth: usize) -> Type {
    let unsupported = Type::Unsupported(node.text().to_owned());
    if depth < MAX_NESTING
        && let Some(element) = node.field("element")
    {
        let item = Box::new(read_type(element, depth + 1));
        return match node.field("length") {
            None => Type::List(item),
            Some(length) => length.text().parse().map_or(unsupported, |it| Type::Array(item, it)),
        };
    }
    let bits = node.text().trim_start_matches(char::is_alphabetic).parse().unwrap_or(64);
    match node.text() {
        "bool" => Type::Bool,
        // The sites use it for a character.
        "byte" | "uint8" => Type::Char('\x7f'),
        "rune" => Type::signed(32),
        "int" | "int8" | "int16" | "int32" | "int64" => Type::signed(bits),
        "uint" | "uint16" | "uint32" | "uint64" => Type::Integer { bits, signed: false },
        "float32" | "float64" => Type::Float,
        "string" => Type::Utf8String,
        text => text.strip_prefix('*').and_then(Layout::of_class).map_or(unsupported, Type::Node),
    }
}

fn code(node: Node) -> Code {
    Code::of(node.descendants(), reading)
}

fn reading(node: Node) -> Reading {
    match node.text() {
        "os.Stdin" | "syscall.Stdin" | "Stdin" => Reading::Yes,
        "fmt.Scan" | "fmt.Scanf" | "fmt.Scanln" => Reading::Yes,
        // After `import . "fmt"`, or a scanner's method.
        "Scan" | "Scanf" | "Scanln" | "os.Open" | "os.ReadFile" => Reading::Maybe,
        text if node.kind().ends_with("literal_content") => Reading::of_string(text),
        _ => Reading::No,
    }
}
