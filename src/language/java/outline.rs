//! The outline of a Java file.

use crate::language::nodes::Layout;
use crate::language::outline::{Code, Outline, Reading};
use crate::language::signature::{Function, Parameter, Type};
use crate::language::syntax::{MAX_NESTING, Node};

/// What an `ArrayList` or a `LinkedList` can be passed as.
const LISTS: [&str; 9] = [
    "List",
    "ArrayList",
    "LinkedList",
    "AbstractList",
    "Collection",
    "SequencedCollection",
    "Iterable",
    "Queue",
    "Deque",
];

pub fn outline(root: Node) -> Outline {
    let mut outline = Outline::default();
    add_members(&mut outline, root, &[]);
    outline
}

fn add_members(outline: &mut Outline, body: Node, classes: &[String]) {
    for member in body.children() {
        match member.kind() {
            "method_declaration" => {
                let is_public = has_modifier(member, "public");
                outline.add_function(method(member, classes), is_public, code(member));
            }
            "constructor_declaration" => {
                outline
                    .constructors
                    .push(Function { result: Type::Nothing, ..method(member, classes) });
            }
            // The second is how the grammar reads a field outside any class.
            "field_declaration" | "local_variable_declaration" => {
                for variable in member.children() {
                    if variable.kind() == "variable_declarator" {
                        outline.add_other(variable.field_text("name"), code(member));
                    }
                }
            }
            "static_initializer" => outline.top_level.add(&code(member)),
            "import_declaration" if imports_stdin(member) => {
                outline.add_other("in", Code::with_reading(Reading::Yes));
            }
            "enum_body_declarations" => add_members(outline, member, classes),
            _ if is_class(member) && classes.len() < MAX_NESTING => {
                let name = member.field_text("name");
                outline.add_other(name, code(member));
                if let Some(body) = member.field("body") {
                    add_members(outline, body, &[classes, &[name.to_owned()]].concat());
                }
            }
            _ => {}
        }
    }
}

fn is_class(node: Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration"
    )
}

fn has_modifier(declaration: Node, modifier: &str) -> bool {
    declaration.child("modifiers").is_some_and(|modifiers| modifiers.child(modifier).is_some())
}

/// `import static java.lang.System.in`, or all of `System`.
fn imports_stdin(import: Node) -> bool {
    let text: String = import.text().split_whitespace().collect();
    text.ends_with("System.in;") || text.ends_with("System.*;")
}

fn method(node: Node, classes: &[String]) -> Function {
    let parameters = node.children_of("parameters").into_iter().filter_map(parameter).collect();
    // The driver writes a result by what it turns out to be, so `Object` or `Set` will do.
    let result = match node.field("type").map(|declared| read_type(declared, 0)) {
        Some(Type::Unsupported(name)) if name.ends_with("Node") || name == "NestedInteger" => {
            Type::Unsupported(name)
        }
        Some(known) if known.unsupported_part().is_none() => known,
        _ => Type::Unknown,
    };
    let function = Function {
        name: node.field_text("name").to_owned(),
        classes: classes.to_vec(),
        needs_object: !has_modifier(node, "static"),
        parameters,
        result,
        ..Function::default()
    };
    function.answering_in_place_if_void()
}

fn parameter(node: Node) -> Option<Parameter> {
    // The brackets of `int a[]` and the dots of `int... a` stand apart from the type.
    let (declared, name, brackets) = match node.kind() {
        "formal_parameter" => {
            (node.field("type")?, node.field_text("name"), node.field_text("dimensions"))
        }
        "spread_parameter" => {
            let declared = node.children().into_iter().find(|it| it.kind() != "modifiers")?;
            (declared, node.child("variable_declarator")?.text(), "[]")
        }
        _ => return None,
    };
    Some(Parameter {
        name: name.to_owned(),
        kind: in_arrays(read_type(declared, 0), brackets),
        spelling: format!("{}{brackets}", declared.text()),
        has_default: false,
    })
}

fn in_arrays(item: Type, brackets: &str) -> Type {
    let mut kind = item;
    for _ in brackets.matches('[').take(MAX_NESTING) {
        kind = Type::list(kind);
    }
    kind
}

fn read_type(node: Node, depth: usize) -> Type {
    if depth > MAX_NESTING {
        return Type::Unknown;
    }
    if let Some(element) = node.field("element") {
        return in_arrays(read_type(element, depth + 1), node.field_text("dimensions"));
    }
    let name = erased(node.text());
    let arguments = node.child("type_arguments").map(Node::children).unwrap_or_default();
    match (name.as_str(), &arguments[..]) {
        (_, [item]) if LISTS.contains(&name.as_str()) => Type::list(read_type(*item, depth + 1)),
        ("void", _) => Type::Nothing,
        ("boolean" | "Boolean", _) => Type::Bool,
        ("byte" | "Byte", _) => Type::signed(8),
        ("short" | "Short", _) => Type::signed(16),
        ("int" | "Integer", _) => Type::signed(32),
        ("long" | "Long", _) => Type::signed(64),
        ("BigInteger", _) => Type::BigInteger,
        ("float" | "Float" | "double" | "Double", _) => Type::Float,
        ("char" | "Character", _) => Type::Char('\u{ffff}'),
        ("String", _) => Type::String,
        _ if let Some(layout) = Layout::of_class(&name) => Type::Node(layout),
        _ => Type::Unsupported(node.text().to_owned()),
    }
}

/// A type as reflection names it: `List[]` for `java.util.List<Integer>[]`.
pub fn erased(spelling: &str) -> String {
    let path = spelling.split(['<', '[']).next().unwrap_or_default();
    let name = path.rsplit('.').next().unwrap_or_default().trim();
    let after_arguments = spelling.rsplit('>').next().unwrap_or_default();
    name.to_owned() + &"[]".repeat(after_arguments.matches('[').count())
}

fn code(node: Node) -> Code {
    Code::of(node.descendants(), reading)
}

fn reading(node: Node) -> Reading {
    match node.kind() {
        "string_fragment" => Reading::of_string(node.text()),
        "field_access" | "method_invocation" => {
            let member = node.field("field").or(node.field("name")).map_or("", Node::text);
            let owner = node.field_text("object").trim_start_matches("java.lang.");
            match (owner.trim_start_matches("java.io."), member) {
                ("System" | "FileDescriptor", "in") | ("System", "console") | ("IO", "readln") => {
                    Reading::Yes
                }
                ("Files", _) => Reading::Maybe,
                _ => Reading::No,
            }
        }
        "type_identifier" if matches!(node.text(), "File" | "FileInputStream" | "FileReader") => {
            Reading::Maybe
        }
        _ => Reading::No,
    }
}
