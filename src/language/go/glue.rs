//! The file that Go compiles: the user's code, and around a function what the sites supply.

use super::imports;
use crate::language::outline::capitalised;
use crate::language::standalone::joined;
use crate::language::syntax::replace_keeping_lines;
use crate::language::{Class, Function, Job, Layout, Signature, regex};

pub fn unit(job: &Job) -> String {
    let directive = format!("//line {}:1:1\n", job.source.name);
    let callees = match &job.signature {
        Signature::Program => return directive + &without_constraints(&job.source.text),
        Signature::Function(function) => function_callees(job, function),
        Signature::Class(class) => class_callees(job, class),
    };
    let main = format!(
        "func main() {{\n\tjudge_.Main({:?}, {:?}, func() []interface{{}} {{\n\t\t{callees}\n\t}})\n}}\n",
        job.signature.answers_for_driver(),
        job.signature.layouts_for_driver()
    );
    completed(job, &format!("import judge_ \"judge\"\n{directive}"), &main)
}

/// A function's file as a package that lacks only `main`. `heading` may hold imports.
pub fn completed(job: &Job, heading: &str, main: &str) -> String {
    let imports::Supplied { imports, uses } = imports::supplied(job);
    let types = String::from_iter(job.missing_layouts().into_iter().map(node_type));
    format!("package main; {imports}\n{heading}{}\n\n{uses}{types}{main}", without_main(job))
}

/// Without its package clause, and with its own `main` renamed.
fn without_main(job: &Job) -> String {
    let mut text = job.source.text.clone();
    for declaration in job.tree.root().children().into_iter().rev() {
        match (declaration.kind(), declaration.field("name")) {
            ("package_clause", _) => {
                let mut range = declaration.range();
                range.end += usize::from(declaration.text_after().starts_with(';'));
                replace_keeping_lines(&mut text, range, "");
            }
            ("function_declaration", Some(name)) if name.text() == "main" => {
                replace_keeping_lines(&mut text, name.range(), "main_");
            }
            _ => {}
        }
    }
    without_constraints(&text)
}

/// People write `//go:build ignore` to keep several solutions in one folder.
fn without_constraints(text: &str) -> String {
    regex!(r"(?m)^//(go:| *\+)build\b.*").replace_all(text, "").into_owned()
}

fn node_type(layout: Layout) -> String {
    let class = layout.class();
    let list = if layout.has_link_list() { "[]" } else { "" };
    let mut fields = String::new();
    for link in layout.links() {
        fields += &format!("; {} {list}*{class}", capitalised(link));
    }
    format!("type {class} struct {{ Val int{fields} }}\n")
}

/// Statements that make the objects, and then return the function and its decoder as values.
fn function_callees(job: &Job, function: &Function) -> String {
    let mut statements = String::new();
    let mut owner = "";
    if let Some(class) = function.classes.first() {
        statements += &format!("object_ := {}(); ", constructor(job, class));
        owner = "object_.";
    }
    let mut callees = vec![format!("{owner}{}", function.name)];
    if let Some(decoder) = &function.decoder {
        if let Some(class) = function.classes.first()
            && decoder.needs_own_object
        {
            statements += &format!("decoder_ := {}(); ", constructor(job, class));
            owner = "decoder_.";
        }
        callees.push(format!("{owner}{}", decoder.function.name));
    }
    format!("{statements}return []interface{{}}{{{}}}", joined(callees))
}

fn class_callees(job: &Job, class: &Class) -> String {
    let mut callees = vec![constructor(job, &class.name)];
    callees.extend(class.methods.iter().map(|it| format!("(*{}).{}", class.name, it.name)));
    format!("return []interface{{}}{{{}}}", joined(callees))
}

/// An expression for the function that makes an object. Without one in the file, it gives the zero value.
pub fn constructor(job: &Job, class: &str) -> String {
    match job.outline.constructors.iter().find(|it| it.classes == [class]) {
        Some(constructor) => constructor.name.clone(),
        None => format!("func() *{class} {{ return new({class}) }}"),
    }
}
