//! The outline of a Kotlin file. Its grammar names no fields, so parts are found by their kinds.

use super::types;
use crate::language::outline::{Code, Outline, Reading};
use crate::language::signature::{Function, Parameter, Type};
use crate::language::syntax::{MAX_NESTING, Node};

pub fn outline(root: Node) -> Outline {
    let mut outline = Outline::default();
    add_members(&mut outline, root, &[]);
    outline
}

fn add_members(outline: &mut Outline, body: Node, classes: &[String]) {
    for member in body.children() {
        match member.kind() {
            "function_declaration" if member.child("receiver_type").is_none() => {
                let is_public =
                    member.child("modifiers").is_none_or(|it| !it.text().contains("private"));
                outline.add_function(function(member, classes), is_public, code(member));
            }
            // An extension, which only the file's own code can call.
            "function_declaration" => outline.add_other(name_of(member), code(member)),
            "secondary_constructor" => {
                outline
                    .constructors
                    .push(constructor(member.child("function_value_parameters"), classes));
            }
            "property_declaration" => {
                let name = member.child("variable_declaration").map_or("", name_of);
                outline.add_other(name, code(member));
            }
            "class_declaration" | "object_declaration" | "companion_object"
                if classes.len() < MAX_NESTING =>
            {
                add_class(outline, member, classes);
            }
            _ => outline.top_level.add(&code(member)),
        }
    }
}

fn add_class(outline: &mut Outline, class: Node, outer: &[String]) {
    let name = class.child("type_identifier").map_or("Companion", Node::text);
    let classes = [outer, &[name.to_owned()]].concat();
    outline.add_other(name, code(class));
    if let Some(primary) = class.child("primary_constructor") {
        outline.constructors.push(constructor(Some(primary), &classes));
    }
    if let Some(body) = class.child("class_body") {
        add_members(outline, body, &classes);
    }
}

fn name_of(node: Node<'_>) -> &str {
    node.child("simple_identifier").map_or("", Node::text)
}

fn spelling_of(node: Node<'_>) -> Option<&str> {
    node.children().into_iter().find(|child| child.kind().ends_with("_type")).map(Node::text)
}

fn constructor(list: Option<Node>, classes: &[String]) -> Function {
    Function {
        name: classes.last().cloned().unwrap_or_default(),
        classes: classes.to_vec(),
        parameters: parameters(list),
        result: Type::Nothing,
        ..Function::default()
    }
}

fn function(node: Node, classes: &[String]) -> Function {
    let is_expression = node.child("function_body").is_some_and(|it| it.text().starts_with('='));
    // The driver writes a result by what it turns out to be, so `Any` or `Set` will do.
    let result = match spelling_of(node).map(types::read) {
        Some(Type::Unsupported(name)) if name.contains("NestedInteger") => Type::Unsupported(name),
        Some(known) if known.unsupported_part().is_none() => known,
        None if !is_expression => Type::Nothing,
        _ => Type::Unknown,
    };
    let function = Function {
        name: name_of(node).to_owned(),
        classes: classes.to_vec(),
        needs_object: !classes.is_empty(),
        parameters: parameters(node.child("function_value_parameters")),
        result,
        ..Function::default()
    };
    function.answering_in_place_if_void()
}

fn parameters(list: Option<Node>) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    for node in list.map(Node::children).unwrap_or_default() {
        if matches!(node.kind(), "parameter" | "class_parameter") {
            let mut spelling = spelling_of(node).unwrap_or_default().to_owned();
            if node.previous().is_some_and(|modifiers| modifiers.text() == "vararg") {
                spelling.insert_str(0, "vararg ");
            }
            let kind = types::read(&spelling);
            let name = name_of(node).to_owned();
            let has_default =
                node.child("=").is_some() || node.text_after().trim_start().starts_with('=');
            parameters.push(Parameter { name, kind, spelling, has_default });
        }
    }
    // A case gives its values by position, so it can leave out only the last ones.
    let required = parameters.iter().rposition(|it| !it.has_default).map_or(0, |last| last + 1);
    for parameter in &mut parameters[..required] {
        parameter.has_default = false;
    }
    // One that no case can describe, such as `memo: HashMap<Int, Int> = HashMap()`, keeps its default.
    let optional = parameters[required..].iter();
    let describable = optional.take_while(|it| it.kind.unsupported_part().is_none()).count();
    parameters.truncate(required + describable);
    parameters
}

fn code(node: Node) -> Code {
    Code::of(node.descendants(), reading)
}

fn reading(node: Node) -> Reading {
    match (node.kind(), node.text()) {
        ("string_content", text) => Reading::of_string(text),
        ("simple_identifier", "`in`" | "readLine" | "readln" | "readlnOrNull") => Reading::Yes,
        ("simple_identifier", "File" | "FileInputStream" | "FileReader") => Reading::Maybe,
        _ => Reading::No,
    }
}
