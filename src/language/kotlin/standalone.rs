//! A Kotlin file that runs on one input by itself.

use super::{preludes_to_try, recipe, types, with_supplied};
use crate::language::signature::Parameter;
use crate::language::standalone::{
    Script, Syntax, after_dot, joined, jvm_constants, link_statements,
};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Job, Layout, regex};

const SHOW: &str = r#"/** A value in the sites' notation. */
fun show_(value: Any?): String {
    fun field(node: Any, name: String) = node.javaClass.declaredFields.find { it.name == name }?.apply { isAccessible = true }?.get(node)
    if (value is String || value is Char) return "\"$value\""
    if (value == null || value is Number || value is Boolean) return "$value"
    val items = mutableListOf<Any?>()
    if (value is Iterable<*>) {
        items.addAll(value)
    } else if (value.javaClass.isArray) {
        for (i in 0 until java.lang.reflect.Array.getLength(value)) items.add(java.lang.reflect.Array.get(value, i))
    } else {
        val links = if (value.javaClass.simpleName == "TreeNode") listOf("left", "right") else listOf("next")
        val nodes = mutableListOf<Any?>(value)
        while (items.size < minOf(nodes.size, 1000000)) {
            val node = nodes[items.size]
            items.add(node?.let { field(it, "val") })
            if (node != null) links.mapTo(nodes) { field(node, it) }
        }
        return show_(items.dropLastWhile { it == null })
    }
    return items.joinToString(",", "[", "]") { show_(it) }
}
"#;

pub fn write(job: &Job, script: &Script) -> String {
    if job.is_program() {
        return with_input(job, &script.stdin);
    }
    let preludes = preludes_to_try(job);
    let compiled = job.compile_first(preludes.iter().map(|prelude| recipe(job, prelude)));
    let code = with_supplied(job, &preludes[compiled.map_or(0, |(index, _)| index)]);
    let code = regex!(r"\bfun +main\b").replace_all(&code, "fun main_");
    let statements = script.statements(&job.signature, &Kotlin);
    let body = String::from_iter(statements.iter().map(|it| format!("    {it}\n")));
    format!("{code}\n{SHOW}\nfun main() {{\n{body}}}\n")
}

/// The first property of a file is set before the others, which may keep `System.in`.
fn with_input(job: &Job, input: &str) -> String {
    let mut text = job.source.text.clone();
    let nodes = job.tree.root().children();
    let first = nodes.iter().find(|node| node.kind().ends_with("_declaration"));
    let property =
        format!("private val input_ = System.setIn({}.byteInputStream())\n\n", string(input));
    text.insert_str(first.map_or(0, |node| node.range().start), &property);
    text
}

struct Kotlin;

impl Syntax for Kotlin {
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let value = literal(&node.value, "Int");
            lines.push(format!("val node{index} = {}({value})", node.layout.class()));
        }
        lines.extend(link_statements(nodes, after_dot, |layout, items| {
            format!("{}({items})", if layout == Layout::Graph { "arrayListOf" } else { "listOf" })
        }));
        lines
    }

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String {
        literal(value, &parameter.spelling)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("val {variable} = {value}")
    }

    fn declare_argument(&self, variable: &str, value: &str, parameter: &Parameter) -> String {
        format!("val {variable}: {} = {value}", parameter.spelling)
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("{}({arguments})", classes.join("."))
    }

    fn print(&self, value: &str) -> String {
        format!("println(show_({value}))")
    }
}

fn literal(value: &Literal, spelling: &str) -> String {
    let (name, argument) = types::split(spelling);
    match value {
        Literal::Bool(value) => value.to_string(),
        Literal::Number(digits) if name == "Int" => digits.clone(),
        Literal::Number(digits) => format!("\"{digits}\".to{name}()"),
        Literal::Text(text) if name == "Char" => format!("{}[0]", string(text)),
        Literal::Text(text) => string(text),
        Literal::List(items) => {
            let item = types::primitive_item(name).unwrap_or(argument);
            let items = joined(items.iter().map(|it| literal(it, item)));
            match name {
                "Array" => format!("arrayOf<{item}>({items})"),
                "LinkedList" => format!("java.util.LinkedList(listOf<{item}>({items}))"),
                _ if argument.is_empty() => format!("{}ArrayOf({items})", item.to_lowercase()),
                _ => format!("arrayListOf<{item}>({items})"),
            }
        }
        Literal::Node(index) => format!("node{index}"),
        Literal::Null | Literal::Object(_) => "null".to_owned(),
    }
}

fn string(text: &str) -> String {
    match &jvm_constants(text)[..] {
        [] | [_] => format!("\"{}\"", String::from_iter(text.chars().map(escaped))),
        parts => {
            format!("listOf({}).joinToString(\"\")", joined(parts.iter().map(|it| string(it))))
        }
    }
}

fn escaped(character: char) -> String {
    match character {
        '"' | '\\' | '$' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    }
}
