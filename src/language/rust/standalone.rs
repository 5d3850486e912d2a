//! A Rust file that runs on one input by itself. It prints results in their `Debug` form.

use super::glue::collecting;
use super::{with_own_main_renamed, with_supplied_items};
use crate::language::nodes::Layout;
use crate::language::signature::Parameter;
use crate::language::standalone::{Script, Syntax, joined};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Function, Job, Signature, Type};

const STDIN: &str = r#"unsafe extern "C" { fn dup2(from: i32, to: i32) -> i32; }
    let path = std::env::temp_dir().join(format!("input-{}", std::process::id()));
    std::fs::write(&path, INPUT).unwrap();
    let file = std::fs::File::open(&path).unwrap();
    std::fs::remove_file(&path).unwrap();
    unsafe { dup2(std::os::fd::AsRawFd::as_raw_fd(&file), 0) };
    std::process::Termination::report(__judge_main())"#;

pub fn write(job: &Job, script: &Script) -> String {
    let (code, lines) = if job.is_program() {
        (with_own_main_renamed(job), vec![STDIN.replace("INPUT", &format!("{:?}", script.stdin))])
    } else {
        (with_supplied_items(job), script.statements(&job.signature, &Rust(&job.signature)))
    };
    let body = String::from_iter(lines.iter().map(|line| format!("    {line};\n")));
    format!("{}\n\n#[allow(unused)]\nfn main() {{\n{body}}}\n", code.trim_end())
}

struct Rust<'a>(&'a Signature);

impl Syntax for Rust<'_> {
    const PASSES_ONLY_VARIABLES: bool = true;

    /// A node's links lead to later nodes, which must be made first.
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        nodes.iter().enumerate().rev().map(|(index, it)| node(index, it)).collect()
    }

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String {
        literal(value, &parameter.kind, &parameter.spelling)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("let mut {variable} = {value}")
    }

    fn pass(&self, variable: String, parameter: &Parameter, is_answer: bool) -> String {
        if parameter.spelling.starts_with('&') {
            format!("&mut {variable}")
        } else if is_answer {
            format!("{variable}.clone()")
        } else {
            variable
        }
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        let class = classes.join("::");
        // Unlike a design or a codec, `Solution` has no `new`.
        if self.0.function().is_some_and(|function| function.decoder.is_none()) {
            format!("{class} {{}}")
        } else {
            format!("{class}::new({arguments})")
        }
    }

    fn call_method(&self, object: &str, method: &Function, arguments: &str) -> String {
        format!("{object}.{}({arguments}){}", method.name, collecting(method))
    }

    fn call_function(&self, function: &Function, arguments: &str) -> String {
        format!("{}({arguments}){}", function.path("::"), collecting(function))
    }

    fn print(&self, value: &str) -> String {
        format!("println!(\"{{:?}}\", {value})")
    }
}

fn node(index: usize, LiteralNode { layout, value, links }: &LiteralNode) -> String {
    let spelt =
        links.iter().map(|link| link.map_or("None".to_owned(), |link| link_to(*layout, link)));
    let fields = if layout.has_link_list() {
        format!("{}: vec![{}]", layout.links()[0], joined(spelt))
    } else {
        joined(layout.links().iter().zip(spelt).map(|(field, link)| format!("{field}: {link}")))
    };
    let node =
        format!("{} {{ val: {}, {fields} }}", layout.class(), literal(value, &Type::Unknown, ""));
    match layout {
        Layout::List => format!("let node{index} = Some(Box::new({node}))"),
        _ => format!("let node{index} = Some(std::rc::Rc::new(std::cell::RefCell::new({node})))"),
    }
}

fn link_to(layout: Layout, index: usize) -> String {
    format!("node{index}{}", if layout == Layout::List { "" } else { ".clone()" })
}

/// `spelling` is that of the whole parameter.
fn literal(value: &Literal, kind: &Type, spelling: &str) -> String {
    match (value, kind) {
        (Literal::Bool(value), _) => value.to_string(),
        (Literal::Number(digits), Type::Float) if !digits.contains(['.', 'e']) => {
            format!("{digits}.0")
        }
        (Literal::Number(digits), _) => digits.clone(),
        (Literal::Text(text), Type::Char(_)) => {
            format!("{:?}", text.chars().next().unwrap_or_default())
        }
        (Literal::Text(text), _) if spelling.contains("str") => format!("{text:?}"),
        (Literal::Text(text), _) => format!("String::from({text:?})"),
        (Literal::List(items), Type::Array(item, _)) => {
            format!("[{}]", joined(items.iter().map(|it| literal(it, item, spelling))))
        }
        (Literal::List(items), _) => {
            let item = if let Type::List(item) = kind { item } else { kind };
            format!("vec![{}]", joined(items.iter().map(|it| literal(it, item, spelling))))
        }
        (Literal::Node(index), _) => link_to(kind.layout().unwrap_or(Layout::Tree), *index),
        (Literal::Null | Literal::Object(_), _) => "None".to_owned(),
    }
}
