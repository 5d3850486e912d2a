//! The outline of a C or C++ file.

use super::reading::{code, compiled_children};
use super::types::Types;
use crate::language::outline::{Outline, Reading};
use crate::language::signature::{Function, Parameter, Type};
use crate::language::syntax::{MAX_NESTING, Node};

pub fn outline(root: Node) -> Outline {
    let outline = Outline { enforces_privacy: true, ..Outline::default() };
    let mut reader = Reader { outline, types: Types::declared_in(root) };
    reader.members(root, &[], true);
    reader.outline
}

struct Reader {
    outline: Outline,
    types: Types,
}

impl Reader {
    /// Reads a file or the body of a class, whose members start as `is_public` says.
    fn members(&mut self, body: Node, classes: &[String], mut is_public: bool) {
        for member in body.children().into_iter().flat_map(|it| it.walk(inside_wrappers)) {
            match member.kind() {
                _ if is_wrapper(member) => {}
                "access_specifier" => is_public = member.text().starts_with("public"),
                "preproc_def" | "preproc_function_def" | "preproc_call" | "preproc_include" => {
                    self.directive(member);
                }
                "alias_declaration" => {
                    self.types.add_alias(member.field_text("name"), member.field_text("type"));
                    self.outline.add_other(member.field_text("name"), code(member));
                }
                "type_definition" => self.type_definition(member),
                "class_specifier" | "struct_specifier" => self.class(member, classes),
                // `using std::cin;` reads nothing.
                "using_declaration" => {}
                _ => self.declaration(member, classes, is_public),
            }
        }
    }

    fn type_definition(&mut self, node: Node) {
        let name = node.field_text("declarator");
        // `typedef struct ListNode {…} ListNode` only repeats a name.
        if node
            .field("type")
            .is_none_or(|it| it.kind() != "struct_specifier" || it.field_text("name") != name)
        {
            self.types.add_alias(name, node.field_text("type"));
        }
        self.outline.add_other(name, code(node));
    }

    fn directive(&mut self, node: Node) {
        let name = node.field_text("name");
        let path = node.field_text("path");
        if path.starts_with('"') && !path.contains("bits/") {
            self.types.doubt_int();
            self.outline.top_level.reading = self.outline.top_level.reading.max(Reading::Maybe);
        } else if node.field_text("directive") == "#undef" {
            self.types.remove_alias(node.field_text("argument").trim());
        } else if node.kind() == "preproc_def" {
            self.types.add_alias(name, node.field_text("value"));
        }
        self.outline.add_other(name, code(node));
    }

    fn class(&mut self, node: Node, classes: &[String]) {
        let name = node.field_text("name");
        self.types.add_class(name);
        if let Some(body) = node.field("body")
            && classes.len() < MAX_NESTING
        {
            self.outline.add_other(name, code(node));
            let classes = [classes, &[name.to_owned()]].concat();
            self.members(body, &classes, node.kind() == "struct_specifier");
        }
    }

    /// A function, a variable, or whatever else is left.
    fn declaration(&mut self, node: Node, classes: &[String], is_public: bool) {
        let class = node.child("class_specifier").or(node.child("struct_specifier"));
        if let Some(class) = class.filter(|class| class.field("body").is_some()) {
            self.class(class, classes);
        }
        let is_function = node.kind() == "function_definition" || !classes.is_empty();
        let declarator = function_declarator(node);
        let name = declarator.and_then(|declarator| declarator.field("declarator"));
        match (declarator, name) {
            (Some(declarator), Some(name)) if is_function && is_callable(node, name) => {
                self.function(node, declarator, classes, is_public);
            }
            (Some(declarator), Some(name))
                if classes.last().is_some_and(|it| it == name.text())
                    && is_public
                    && !node.text().ends_with("delete;") =>
            {
                let overloads = self.overloads(declarator, classes, Type::Nothing);
                self.outline.constructors.extend(overloads);
            }
            // The body of a method that its class declares.
            (_, Some(name)) if is_function && name.kind() == "qualified_identifier" => {
                self.method_body(name, node);
            }
            _ if classes.is_empty() => self.outline.top_level.add(&code(node)),
            _ => {}
        }
    }

    fn method_body(&mut self, name: Node, definition: Node) {
        let code = code(definition);
        let class = name.field_text("scope");
        for defined in &mut self.outline.functions {
            let function = &defined.function;
            if function.classes == [class] && function.name == name.field_text("name") {
                defined.code.add(&code);
            }
        }
        self.outline.add_other(class, code);
    }

    fn function(&mut self, node: Node, declarator: Node, classes: &[String], is_public: bool) {
        let is_static = node.children().iter().any(|specifier| specifier.text() == "static");
        let result = self.types.read(&result_spelling(node, declarator));
        for mut function in self.overloads(declarator, classes, result) {
            function.needs_object = !classes.is_empty() && !is_static;
            if let Some(first) = function.parameters.first() {
                let is_shared = first.spelling.contains(['&', '*']);
                function.in_place = (function.result == Type::Nothing && is_shared).then_some(0);
            }
            self.outline.add_function(function, is_public, code(node));
        }
    }

    /// One for each number of arguments that its defaults allow, since the call is compiled for one.
    fn overloads(&self, declarator: Node, classes: &[String], result: Type) -> Vec<Function> {
        let mut parameters = declarator.children_of("parameters");
        parameters.retain(|it| it.kind().ends_with("parameter_declaration") && it.text() != "void");
        let required = parameters.iter().take_while(|it| it.child("=").is_none()).count();
        let parameters: Vec<Parameter> = parameters.iter().map(|it| self.parameter(*it)).collect();
        let mut overloads = Vec::new();
        for count in required..=parameters.len() {
            overloads.push(Function {
                name: declarator.field_text("declarator").to_owned(),
                classes: classes.to_vec(),
                parameters: parameters[..count].to_vec(),
                result: result.clone(),
                ..Function::default()
            });
        }
        overloads
    }

    fn parameter(&self, node: Node) -> Parameter {
        let start = node.range().start;
        let end = node.child("=").map_or(node.range().end, |equals| equals.range().start);
        let mut spelling = node.text()[..end - start].to_owned();
        let name = node
            .field("declarator")
            .and_then(|declarator| declarator.descendants().find(|it| it.kind() == "identifier"));
        if let Some(name) = name.filter(|name| name.range().end <= end) {
            spelling.replace_range(name.range().start - start..name.range().end - start, "");
        }
        Parameter {
            name: name.map_or("_", Node::text).to_owned(),
            kind: self.types.read(&spelling),
            spelling: self.types.plain_spelling(&spelling),
            has_default: false,
        }
    }
}

/// Whether its children are declared as if it were not there.
fn is_wrapper(node: Node) -> bool {
    match node.kind() {
        "namespace_definition" => node.field("name").is_none(),
        kind => {
            let wrappers = ["template_declaration", "linkage_specification", "declaration_list"];
            wrappers.contains(&kind)
                || kind == "ERROR"
                || kind.starts_with("preproc_if")
                || kind.starts_with("preproc_el")
        }
    }
}

fn inside_wrappers(node: Node) -> Vec<Node> {
    if is_wrapper(node) { compiled_children(node) } else { Vec::new() }
}

/// The part of a declaration that has a function's name and parameters.
fn function_declarator(declaration: Node) -> Option<Node> {
    let mut declarator = declaration.field("declarator")?;
    while matches!(declarator.kind(), "pointer_declarator" | "reference_declarator") {
        declarator = declarator.children().pop()?;
    }
    (declarator.kind() == "function_declarator").then_some(declarator)
}

/// Not a constructor, a destructor or an operator. In old C, `main` needs no type.
fn is_callable(declaration: Node, name: Node) -> bool {
    matches!(name.kind(), "identifier" | "field_identifier")
        && (declaration.field("type").is_some() || name.text() == "main")
}

fn result_spelling(declaration: Node, declarator: Node) -> String {
    if let Some(trailing) = declarator.child("trailing_return_type") {
        return trailing.text().trim_start_matches("->").to_owned();
    }
    let is_pointer = declaration.child("pointer_declarator").is_some();
    let declared = declaration.field_text("type");
    match declared {
        "auto" if !returns_a_value(declaration) => "void".to_owned(),
        "auto" => String::new(),
        _ if is_pointer => format!("{declared}*"),
        _ => declared.to_owned(),
    }
}

fn returns_a_value(definition: Node) -> bool {
    fn outside_lambdas(node: Node) -> Vec<Node> {
        if node.kind() == "lambda_expression" { Vec::new() } else { node.children() }
    }
    definition.walk(outside_lambdas).any(Node::is_return_with_value)
}
