//! The outline of a Rust file.

use std::collections::HashMap;

use crate::language::nodes::Layout;
use crate::language::outline::{Code, Outline, Reading};
use crate::language::regex;
use crate::language::signature::{Function, Parameter, Type};
use crate::language::syntax::{MAX_NESTING, Node, is_class_name};

pub fn outline(root: Node) -> Outline {
    let types = Types::of(root);
    let mut outline = Outline { respells_methods: true, ..Outline::default() };
    for item in root.children() {
        match item.kind() {
            "function_item" => outline.add_function(types.function(item, &[]), true, code(item)),
            "impl_item" => {
                let name = item.field("type").map_or("", last_name);
                outline.add_other(name, code(item));
                for member in item.children_of("body") {
                    if member.kind() == "function_item" {
                        let is_public = member.child("visibility_modifier").is_some();
                        let function = types.function(member, &[name.to_owned()]);
                        outline.add_function(function, is_public, code(member));
                    }
                }
            }
            "use_declaration" => {
                for renamed in item.descendants().filter(|it| it.kind() == "use_as_clause") {
                    outline.add_other(renamed.field_text("alias"), code(renamed));
                }
            }
            // What a module holds can be used without its name, after a `use`.
            "mod_item" | "foreign_mod_item" | "macro_invocation" | "expression_statement" => {
                outline.top_level.add(&code(item));
            }
            _ => outline.add_other(item.field_text("name"), code(item)),
        }
    }
    outline
}

/// The types that the file names, each with its declaration.
struct Types<'a>(HashMap<&'a str, Node<'a>>);

impl<'a> Types<'a> {
    fn of(root: Node<'a>) -> Self {
        let mut items = root.children();
        items.retain(|item| matches!(item.kind(), "type_item" | "struct_item" | "enum_item"));
        Self(items.into_iter().map(|item| (item.field_text("name"), item)).collect())
    }

    fn function(&self, node: Node, classes: &[String]) -> Function {
        let result = node.field("return_type").map_or(Type::Nothing, |it| self.read(it, 0));
        let mut function = Function {
            name: node.field_text("name").to_owned(),
            classes: classes.to_vec(),
            result,
            ..Function::default()
        };
        for parameter in node.children_of("parameters") {
            if parameter.kind() == "self_parameter" {
                function.needs_object = true;
                function.consumes_object = !parameter.text().starts_with('&');
            }
            let Some(declared) = parameter.field("type") else { continue };
            let is_mutable = declared.child("mutable_specifier").is_some();
            if is_mutable && function.result == Type::Nothing && function.in_place.is_none() {
                function.in_place = Some(function.parameters.len());
            }
            function.parameters.push(Parameter {
                name: parameter.field_text("pattern").to_owned(),
                kind: self.read(declared, 0),
                spelling: declared.text().to_owned(),
                has_default: false,
            });
        }
        function
    }

    fn read(&self, node: Node, depth: usize) -> Type {
        if depth > MAX_NESTING {
            return Type::Unknown;
        }
        let inner = |part: Option<Node>| part.map_or(Type::Unknown, |it| self.read(it, depth + 1));
        let unsupported = Type::Unsupported(node.text().to_owned());
        match node.kind() {
            "unit_type" => Type::Nothing,
            "reference_type" => inner(node.field("type")),
            "array_type" => match node.field_text("length").parse() {
                Ok(length) => Type::Array(Box::new(inner(node.field("element"))), length),
                Err(_) => Type::list(inner(node.field("element"))),
            },
            "abstract_type" if last_name(node).ends_with("Iterator") => Type::Iterator,
            "generic_type" => match last_name(node) {
                "Vec" => Type::list(inner(node.children_of("type_arguments").first().copied())),
                "Option" | "Box" | "Rc" | "RefCell" => {
                    match inner(node.children_of("type_arguments").first().copied()) {
                        node @ Type::Node(_) => node,
                        _ => unsupported,
                    }
                }
                "Range" | "RangeInclusive" | "IntoIter" => Type::Iterator,
                name if self.0.get(name).is_some_and(|it| it.kind() == "type_item") => {
                    Type::Unknown
                }
                _ => unsupported,
            },
            "primitive_type" | "type_identifier" | "scoped_type_identifier" => {
                match self.0.get(last_name(node)) {
                    Some(alias) if alias.kind() == "type_item" => inner(alias.field("type")),
                    _ if let Some(layout) = Layout::of_class(last_name(node)) => Type::Node(layout),
                    Some(_) => unsupported,
                    // Only the site can have such a type.
                    None if is_class_name(node.text()) && !may_be_imported(node) => unsupported,
                    None => built_in(last_name(node)),
                }
            }
            _ => unsupported,
        }
    }
}

fn may_be_imported(name: Node) -> bool {
    let imports = regex!(r"(?m)^\s*(pub )?(use [^;]*;|mod )").find_iter(name.text_before());
    let mut imports = imports.map(|import| import.as_str());
    matches!(name.text(), "String" | "Self")
        || imports.any(|import| import.ends_with("mod ") || import.contains(name.text()))
}

fn built_in(name: &str) -> Type {
    match name {
        "bool" => Type::Bool,
        "f32" | "f64" => Type::Float,
        "char" => Type::Char(char::MAX),
        "str" | "String" => Type::Utf8String,
        "isize" | "usize" => Type::Integer { bits: usize::BITS, signed: name == "isize" },
        _ => match name.strip_prefix(['i', 'u']).map(str::parse) {
            Some(Ok(bits @ 8..=128)) => Type::Integer { bits, signed: name.starts_with('i') },
            _ => Type::Unknown,
        },
    }
}

/// `Vec` for `std::vec::Vec<i32>`.
fn last_name<'a>(node: Node<'a>) -> &'a str {
    let path = node.text().split('<').next().unwrap_or_default();
    path.rsplit([':', ' ']).next().unwrap_or_default()
}

fn code(node: Node) -> Code {
    Code::of(node.descendants(), reading)
}

fn reading(node: Node) -> Reading {
    match node.kind() {
        "string_content" => Reading::of_string(node.text()),
        "foreign_mod_item" => Reading::Maybe,
        "identifier" | "type_identifier" => match node.text() {
            "stdin" | "from_raw_fd" => Reading::Yes,
            "File" | "OpenOptions" | "fs" | "read_to_string" | "asm" => Reading::Maybe,
            _ => Reading::No,
        },
        _ => Reading::No,
    }
}
