//! A Python file that runs on one input by itself.

use super::node_class;
use crate::language::signature::Parameter;
use crate::language::standalone::{
    Script, Syntax, after_dot, joined, link_statements, object_literal, quoted,
};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Job, regex};
use crate::site::{Imports, Recursion};

/// As `LEETCODE_MODULES` in `prepare.py`.
#[rustfmt::skip]
const SUPPLIED: [&str; 17] = [
    "typing", "string", "re", "datetime", "collections", "heapq", "bisect", "copy", "math", "random",
    "statistics", "itertools", "functools", "operator", "io", "sys", "json",
];

const SHOW: &str = r#"def show_(value):
    """A value in the sites' notation."""
    from builtins import id, list, map, tuple  # The solution may have taken these names.

    if hasattr(value, "left"):
        nodes = [value]
        for node in nodes:
            nodes += [node.left, node.right] if node else []
        while nodes[-1] is None:
            nodes.pop()
        return show_([node and node.val for node in nodes])
    if hasattr(value, "next"):
        values = {}
        while value and id(value) not in values:
            values[id(value)], value = value.val, value.next
        return show_(list(values.values()))
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(show_, value)) + "]"
    return __import__("json").dumps(getattr(value, "val", value), default=repr)
"#;

pub fn write(job: &Job, script: &Script) -> String {
    // These must stay first.
    let future =
        regex!(r"(?s)\A.*from __future__ [^\n]*\n").find(&job.source.text).map_or(0, |it| it.end());
    let (start, code) = job.source.text.split_at(future);
    let mut before = Vec::new();
    if job.rules.recursion != Recursion::Plain {
        before.push(r#"__import__("sys").setrecursionlimit(10**6)"#.to_owned());
    }
    if job.is_program() {
        before.push(r#"stdin_ = __import__("tempfile").TemporaryFile(buffering=0)"#.to_owned());
        before.push(format!("stdin_.write({}.encode())\nstdin_.seek(0)", quoted(&script.stdin)));
        before.push(r#"__import__("os").dup2(stdin_.fileno(), 0)"#.to_owned());
        return format!("{start}{}\n\n{code}", before.join("\n"));
    }
    if job.imports() != Imports::Required {
        before.extend(imports(job));
    }
    before.push("__name__ = \"solution\"  # The file's own tests do not run.".to_owned());
    before.extend(job.missing_layouts().into_iter().map(node_class));
    format!(
        "{start}{}\n\n{}\n\n\n{SHOW}\n\n{}\n",
        before.join("\n"),
        code.trim_end(),
        script.statements(&job.signature, &Python).join("\n")
    )
}

/// A module whose name the file has before a dot is imported as itself, since it may be that of a function too.
fn imports(job: &Job) -> Vec<String> {
    let mut lines = Vec::from(SUPPLIED.map(|module| format!("from {module} import *")));
    lines.push("from builtins import *".to_owned());
    let used = SUPPLIED.iter().filter(|module| job.source.text.contains(&format!("{module}.")));
    lines.extend(used.map(|module| format!("import {module}")));
    if regex!(r"\bSorted(List|KeyList|Dict|Set)\(").is_match(&job.source.text) {
        lines.push("from sortedcontainers import *".to_owned());
    }
    lines
}

struct Python;

impl Syntax for Python {
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            lines.push(format!("node{index} = {}({})", node.layout.class(), literal(&node.value)));
        }
        lines.extend(link_statements(nodes, after_dot, |_, items| format!("[{items}]")));
        lines
    }

    fn literal(&self, value: &Literal, _parameter: &Parameter) -> String {
        literal(value)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("{variable} = {value}")
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("{}({arguments})", classes.join("."))
    }

    fn print(&self, value: &str) -> String {
        format!("print(show_({value}))")
    }
}

fn literal(value: &Literal) -> String {
    match value {
        Literal::Null => "None".to_owned(),
        Literal::Bool(true) => "True".to_owned(),
        Literal::Bool(false) => "False".to_owned(),
        Literal::Number(digits) => digits.clone(),
        Literal::Text(text) => quoted(text),
        Literal::List(items) => format!("[{}]", joined(items.iter().map(literal))),
        Literal::Object(members) => object_literal(members, literal),
        Literal::Node(index) => format!("node{index}"),
    }
}
