//! The outline of a Python file.

use crate::language::hint;
use crate::language::outline::{Code, Outline, Reading};
use crate::language::signature::{Function, Parameter, Type, Typing};
use crate::language::syntax::Node;

/// Modules that cannot read input unless they are handed it. Any other may.
#[rustfmt::skip]
const HARMLESS_MODULES: &[&str] = &[
    "__future__", "abc", "array", "bisect", "cmath", "collections", "copy", "dataclasses",
    "datetime", "decimal", "doctest", "enum", "fractions", "functools", "graphlib", "heapq",
    "itertools", "json", "logging", "math", "numpy", "operator", "pprint", "pytest",
    "queue", "random", "re", "sortedcontainers", "statistics", "string", "sys", "threading",
    "time", "timeit", "typing", "unittest",
];

/// Decorators that leave a function's parameters as they are.
const PLAIN_DECORATORS: [&str; 4] = ["staticmethod", "classmethod", "cache", "lru_cache"];

pub fn outline(root: Node) -> Outline {
    let mut reader = Reader {
        outline: Outline { is_script: true, ..Outline::default() },
        rebinds_input: root.descendants().any(binds_input),
    };
    for statement in root.children() {
        reader.statement(statement);
    }
    reader.outline
}

struct Reader {
    outline: Outline,
    /// Whether `input` is the name of some variable, and so not always the built-in function.
    rebinds_input: bool,
}

impl Reader {
    fn statement(&mut self, node: Node) {
        match node.kind() {
            _ if is_definition(node) => self.definition(node),
            "import_statement" | "import_from_statement" => self.import(node),
            _ => {
                match node.child("assignment").and_then(name_and_value) {
                    Some((name, value)) => self.assignment(name, value),
                    None => self.runs_at_start(node),
                }
                // Such as those under `if` or `try`.
                for inner in node.walk(outside_definitions).filter(|inner| is_definition(*inner)) {
                    self.definition(inner);
                }
            }
        }
    }

    fn definition(&mut self, whole: Node) {
        let node = whole.field("definition").unwrap_or(whole);
        let name = node.field_text("name");
        self.outline.forget(&[], name);
        if node.kind() == "function_definition" {
            return self.function(whole, &[]);
        }
        self.outline.add_other(name, self.code(whole));
        for member in node.children_of("body") {
            if member.field("definition").unwrap_or(member).kind() == "function_definition" {
                self.function(member, &[name.to_owned()]);
            }
        }
    }

    fn function(&mut self, whole: Node, classes: &[String]) {
        let node = whole.field("definition").unwrap_or(whole);
        let decorators = decorators(whole);
        let mut function = with_parameters(node.field_text("name"), node);
        function.classes = classes.to_vec();
        function.needs_object = !classes.is_empty();
        let takes_self = function.needs_object && !decorators.contains(&"staticmethod");
        let mut code = self.code(whole);
        if takes_self && !function.parameters.is_empty() {
            let receiver = function.parameters.remove(0).name;
            code.own_members.extend(members_of(&receiver, node));
        }
        if decorators.iter().any(|name| !PLAIN_DECORATORS.contains(name)) {
            function.is_variadic = true;
            for parameter in &mut function.parameters {
                parameter.has_default = true;
            }
        }
        function.result = hint::parse(node.field_text("return_type"));
        add_docstring_types(&mut function, node);
        let is_public = !function.name.starts_with('_');
        self.outline.forget(classes, &function.name);
        self.outline.add_function(function.answering_in_place_if_void(), is_public, code);
    }

    fn runs_at_start(&mut self, node: Node) {
        let code = self.code(node);
        self.outline.top_level.add(&code);
    }

    fn assignment(&mut self, name: &str, value: Node) {
        let mut code = self.code(value);
        code.returns_a_value = true;
        if value.kind() == "lambda" {
            self.outline.forget(&[], name);
            return self.outline.add_function(with_parameters(name, value), true, code);
        }
        let is_alias = matches!(value.kind(), "attribute" | "identifier");
        // `solution = memoize(f)` may be a function, of which nothing more is known.
        if name == "solution" && (is_alias || value.kind() == "call") && !self.has_entry() {
            let function = Function { is_variadic: true, ..with_parameters(name, value) };
            self.outline.add_function(function, true, code.clone());
        }
        // Many write `read = sys.stdin.readline` from habit, and never call it.
        if is_alias {
            self.outline.add_other(name, code);
        } else {
            self.outline.add_other(name, Code::default());
            self.runs_at_start(value);
        }
    }

    fn has_entry(&self) -> bool {
        self.outline.signatures().any(|it| it.name == "solution" || it.classes == ["Solution"])
    }

    fn import(&mut self, node: Node) {
        let from = node.field("module_name");
        for item in node.children().into_iter().skip(usize::from(from.is_some())) {
            let imported = item.field("name").unwrap_or(item).text();
            let module = first_part(from.map_or(imported, Node::text));
            let reading = if module == "fileinput" || matches!(imported, "stdin" | "__stdin__") {
                Reading::Yes
            } else if HARMLESS_MODULES.contains(&module) {
                Reading::No
            } else {
                Reading::Maybe
            };
            let code = Code::with_reading(reading);
            if item.kind() == "wildcard_import" {
                self.outline.top_level.add(&code);
            } else {
                let name = item.field("alias").map_or(first_part(imported), Node::text);
                self.outline.add_other(name, code);
            }
        }
    }

    fn code(&self, node: Node) -> Code {
        Code::of(node.descendants(), |node| self.reading(node))
    }

    fn reading(&self, node: Node) -> Reading {
        match node.kind() {
            "string_content" => Reading::of_string(node.text()),
            "call" if opens_descriptor_zero(node) => Reading::Yes,
            "identifier" => match node.text() {
                "input" | "raw_input" => self.reading_of_input(node),
                "stdin" | "__stdin__" if !is_assigned_to(node) => Reading::Yes,
                "open" if node.as_field_of("call", "function").is_some() => Reading::Maybe,
                "eval" | "exec" | "getattr" | "__import__" | "__builtins__" | "fromfile"
                | "loadtxt" | "genfromtxt" => Reading::Maybe,
                _ => Reading::No,
            },
            _ => Reading::No,
        }
    }

    fn reading_of_input(&self, name: Node) -> Reading {
        if let Some(attribute) = name.as_field_of("attribute", "attribute") {
            let is_built_in = attribute.field_text("object").contains("builtins");
            return if is_built_in { Reading::Yes } else { Reading::No };
        }
        let is_called = name.as_field_of("call", "function").is_some();
        let is_keyword = name.as_field_of("keyword_argument", "name").is_some();
        if is_called || !(self.rebinds_input || is_keyword) { Reading::Yes } else { Reading::No }
    }
}

fn is_definition(node: Node) -> bool {
    matches!(node.kind(), "function_definition" | "class_definition" | "decorated_definition")
}

fn outside_definitions(node: Node) -> Vec<Node> {
    if is_definition(node) { Vec::new() } else { node.children() }
}

/// The two sides of an assignment to one plain name.
fn name_and_value<'a>(assignment: Node<'a>) -> Option<(&'a str, Node<'a>)> {
    let name = assignment.field("left").filter(|left| left.kind() == "identifier")?;
    Some((name.text(), assignment.field("right")?))
}

fn first_part(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or_default()
}

fn binds_input(node: Node) -> bool {
    if node.kind() != "identifier" || node.text() != "input" {
        return false;
    }
    let holders =
        ["parameters", "lambda_parameters", "typed_parameter", "pattern_list", "tuple_pattern"];
    let fields = [
        ("assignment", "left"),
        ("for_statement", "left"),
        ("for_in_clause", "left"),
        ("default_parameter", "name"),
        ("typed_default_parameter", "name"),
    ];
    node.parent().is_some_and(|parent| holders.contains(&parent.kind()))
        || fields.iter().any(|(kind, field)| node.as_field_of(kind, field).is_some())
}

/// As in `sys.stdin = open("input.txt")`.
fn is_assigned_to(name: Node) -> bool {
    let target = name.as_field_of("attribute", "attribute").unwrap_or(name);
    target.as_field_of("assignment", "left").is_some()
}

/// As in `open(0)` or `os.read(0, size)`.
fn opens_descriptor_zero(call: Node) -> bool {
    let callee = call.field_text("function");
    let name = callee.rsplit('.').next().unwrap_or_default();
    (matches!(name, "open" | "fdopen" | "FileIO" | "mmap") || callee == "os.read")
        && call.children_of("arguments").first().is_some_and(|first| first.text() == "0")
}

/// Their last names: `lru_cache` for `@functools.lru_cache(None)`.
fn decorators<'a>(definition: Node<'a>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for decorator in definition.children().into_iter().filter(|it| it.kind() == "decorator") {
        let path = decorator.text().split(['(', '#']).next().unwrap_or_default();
        names.extend(path.rsplit(['.', '@']).next().map(str::trim));
    }
    names
}

/// A function with the positional parameters of a `def` or a `lambda`.
fn with_parameters(name: &str, node: Node) -> Function {
    let mut function =
        Function { name: name.to_owned(), typing: Typing::Hinted, ..Function::default() };
    for parameter in node.children_of("parameters") {
        if parameter.kind() == "positional_separator" {
            continue;
        }
        // After any star, the rest can be given only by keyword.
        if let Some(rest) = parameter.text().strip_prefix('*') {
            function.is_variadic = !rest.is_empty() && !rest.starts_with('*');
            break;
        }
        let spelling = parameter.field_text("type");
        function.parameters.push(Parameter {
            name: parameter.child("identifier").unwrap_or(parameter).text().to_owned(),
            kind: hint::parse(spelling),
            spelling: spelling.to_owned(),
            has_default: parameter.field("value").is_some(),
        });
    }
    function
}

/// LeetCode's older template gives the types as `:type nums: List[int]` and `:rtype: int`.
fn add_docstring_types(function: &mut Function, definition: Node) {
    let body = definition.children_of("body");
    let Some(docstring) = body.first().and_then(|first| first.child("string")) else { return };
    for line in docstring.text().lines() {
        let line = line.trim().trim_matches(['"', '\'']);
        if let Some(result) = line.strip_prefix(":rtype:")
            && function.result == Type::Unknown
        {
            function.result = hint::parse_first_word(result);
        }
        for parameter in &mut function.parameters {
            if let Some(kind) = line.strip_prefix(&format!(":type {}:", parameter.name))
                && parameter.kind == Type::Unknown
            {
                parameter.kind = hint::parse_first_word(kind);
            }
        }
    }
}

/// What a method reaches through its first parameter, which need not be named `self`.
fn members_of(receiver: &str, method: Node) -> Vec<String> {
    let mut members = Vec::new();
    for node in method.descendants() {
        if node.kind() == "attribute" && node.field_text("object") == receiver {
            members.push(node.field_text("attribute").to_owned());
        }
    }
    members
}
