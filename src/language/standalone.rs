//! One source file that runs a solution on one input, with nothing of the judge in it.
//!
//! The arguments are encoded as for a driver, which settles every notation, and read back as a
//! [`Script`]. Its statements are the same in every language, and each has a [`Syntax`] for them.

use std::path::Path;

use super::nodes::Layout;
use super::signature::{Function, Parameter, Signature, Type, Typing};
use super::wire::{self, Calls, Literal, LiteralNode};
use super::{BuildError, Job, Language};
use crate::blob::Blob;
use crate::problem::STANDALONE_MARK;

/// In bytes. Compilers refuse much longer literals, or take minutes over them.
const LONGEST_INPUT: u64 = 4 << 20;

#[derive(Default)]
pub struct Script {
    /// The stem of the file that is written.
    pub name: String,
    /// For a program.
    pub stdin: String,
    nodes: Vec<LiteralNode>,
    /// One, or for a class that of its constructor and then those of its methods.
    calls: Vec<Call>,
}

struct Call {
    callee: Function,
    arguments: Vec<Literal>,
    has_result: bool,
}

/// How a language writes each part of a script. Statements come without their semicolons.
pub trait Syntax {
    /// Whether a literal may not do as an argument, since a parameter may be a reference.
    const PASSES_ONLY_VARIABLES: bool = false;

    /// Statements that make and link `node0`, `node1` and so on.
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String>;

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String;

    /// A statement that makes a variable of its value's type.
    fn declare(&self, variable: &str, value: &str) -> String;

    fn declare_argument(&self, variable: &str, value: &str, _parameter: &Parameter) -> String {
        self.declare(variable, value)
    }

    /// `is_answer` says that the variable is printed after the call.
    fn pass(&self, variable: String, _parameter: &Parameter, _is_answer: bool) -> String {
        variable
    }

    /// `classes` ends with the object's own, after those around it.
    fn new_object(&self, classes: &[String], arguments: &str) -> String;

    fn call_method(&self, object: &str, method: &Function, arguments: &str) -> String {
        format!("{object}.{}({arguments})", method.name)
    }

    /// For a function that needs no object.
    fn call_function(&self, function: &Function, arguments: &str) -> String {
        format!("{}({arguments})", function.path("."))
    }

    fn print(&self, value: &str) -> String;
}

pub fn write(
    job: &Job,
    language: &Language,
    given: &Blob,
    target: &Path,
) -> Result<String, BuildError> {
    let Some(write) = language.standalone else {
        return Err(BuildError::other(format!("that is not available for {}", language.name)));
    };
    if given.len() > LONGEST_INPUT {
        return Err(BuildError::other("the input is over 4 MiB; name a smaller case"));
    }
    let mut script =
        script(&job.signature, given).map_err(|error| BuildError::other(error.to_string()))?;
    script.name = target.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let comment = if matches!(language.syntax, "python" | "ruby") { "#" } else { "//" };
    Ok(format!("{}\n{comment} {STANDALONE_MARK}.\n", write(job, &script).trim_end()))
}

fn script(signature: &Signature, given: &Blob) -> anyhow::Result<Script> {
    let mut script = Script::default();
    match signature {
        Signature::Program => script.stdin = String::from_utf8(given.to_vec()?)?,
        Signature::Function(function) => {
            let encoded = wire::encode(function, given)?.bytes.to_vec()?;
            let arguments =
                wire::read_back(&encoded, signature.layouts(), &mut script.nodes).into_items();
            // Where types are only hints, a function may return a value after all.
            let has_result = function.result != Type::Nothing || function.typing != Typing::Static;
            script.calls.push(Call { callee: function.clone(), arguments, has_result });
        }
        Signature::Class(class) => {
            let json = given.to_vec()?;
            let encoded = Calls::parse(&json)?.encode(class, false)?.bytes.to_vec()?;
            let traced_and_calls =
                wire::read_back(&encoded, signature.layouts(), &mut script.nodes).into_items();
            for call in traced_and_calls.into_iter().skip(1).flat_map(Literal::into_items) {
                let Ok([method, has_result, arguments]) =
                    <[Literal; 3]>::try_from(call.into_items())
                else {
                    continue;
                };
                let callee = match method {
                    Literal::Number(index) => signature.callees()[index.parse::<usize>()?].clone(),
                    Literal::Text(name) => Function { name, ..Function::default() },
                    _ => continue,
                };
                let has_result = has_result == Literal::Bool(true);
                script.calls.push(Call { callee, arguments: arguments.into_items(), has_result });
            }
        }
    }
    Ok(script)
}

impl Script {
    /// They build the arguments, make the calls and print the answers.
    pub fn statements(&self, signature: &Signature, syntax: &impl Syntax) -> Vec<String> {
        let mut writer = Writer { syntax, lines: syntax.make_nodes(&self.nodes) };
        match (signature, &self.calls[..]) {
            (Signature::Class(class), [constructor, methods @ ..]) => {
                writer.calls_on_object(&class.name, constructor, methods);
            }
            (_, [call]) => writer.single_call(call),
            _ => {}
        }
        writer.lines
    }
}

struct Writer<'a, S> {
    syntax: &'a S,
    lines: Vec<String>,
}

impl<S: Syntax> Writer<'_, S> {
    fn calls_on_object(&mut self, class: &str, constructor: &Call, methods: &[Call]) {
        let arguments = self.arguments_in_sequence(constructor, 0);
        self.make_object("object_", &[class.to_owned()], &arguments);
        for (index, call) in methods.iter().enumerate() {
            let arguments = self.arguments_in_sequence(call, index + 1);
            let text = self.syntax.call_method("object_", &call.callee, &arguments);
            self.lines.push(if call.has_result { self.syntax.print(&text) } else { text });
        }
    }

    fn single_call(&mut self, call: &Call) {
        let function = &call.callee;
        let arguments = self.declare_arguments(call, "");
        if function.needs_object {
            self.make_object("object_", &function.classes, "");
        }
        let mut text = self.call("object_", function, &arguments);
        if let Some(decoder) = &function.decoder {
            let mut object = "object_";
            if decoder.function.needs_object && (decoder.needs_own_object || !function.needs_object)
            {
                object = "decoder_";
                self.make_object(object, &function.classes, "");
            }
            text = self.call(object, &decoder.function, &text);
        }
        self.lines.push(if call.has_result { self.syntax.declare("result_", &text) } else { text });
        for position in function.answer_positions() {
            if position > 0 {
                self.lines.push(self.syntax.print(&variable(function, position - 1)));
            } else if call.has_result {
                self.lines.push(self.syntax.print("result_"));
            }
        }
    }

    fn make_object(&mut self, variable: &str, classes: &[String], arguments: &str) {
        self.lines.push(self.syntax.declare(variable, &self.syntax.new_object(classes, arguments)));
    }

    fn call(&self, object: &str, function: &Function, arguments: &str) -> String {
        if function.needs_object {
            self.syntax.call_method(object, function, arguments)
        } else {
            self.syntax.call_function(function, arguments)
        }
    }

    /// For the call with this number among those on an object.
    fn arguments_in_sequence(&mut self, call: &Call, number: usize) -> String {
        if S::PASSES_ONLY_VARIABLES {
            return self.declare_arguments(call, &number.to_string());
        }
        let values = call.arguments.iter().enumerate();
        joined(values.map(|(index, value)| self.syntax.literal(value, &parameter(call, index))))
    }

    /// Makes a variable for each argument, and gives what is passed.
    fn declare_arguments(&mut self, call: &Call, suffix: &str) -> String {
        let mut passed = Vec::new();
        for (index, value) in call.arguments.iter().enumerate() {
            let parameter = parameter(call, index);
            let variable = variable(&call.callee, index) + suffix;
            let value = self.syntax.literal(value, &parameter);
            self.lines.push(self.syntax.declare_argument(&variable, &value, &parameter));
            let is_answer = call.callee.answer_positions().contains(&(index + 1));
            passed.push(self.syntax.pass(variable, &parameter, is_answer));
        }
        joined(passed)
    }
}

/// Where types are only hints, a call may have more arguments than there are known parameters.
fn parameter(call: &Call, index: usize) -> Parameter {
    call.callee.parameters.get(index).cloned().unwrap_or_default()
}

/// The name of the variable that holds an argument.
fn variable(function: &Function, index: usize) -> String {
    let name = function.parameters.get(index).map_or("", |parameter| &parameter.name);
    let is_plain = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    // The suffix keeps it from hiding a name of the file's own. These are the script's.
    let is_free = !["object", "decoder", "result", "show", "answer"].contains(&name);
    if is_plain && is_free { format!("{name}_") } else { format!("argument{index}_") }
}

/// `node0.left = node1`, for each link that is set. `member` writes the part after the node's name,
/// and `list` a list of links.
pub fn link_statements(
    nodes: &[LiteralNode],
    member: impl Fn(&str) -> String,
    list: impl Fn(Layout, String) -> String,
) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, LiteralNode { layout, links, .. }) in nodes.iter().enumerate() {
        if layout.has_link_list() {
            let items = joined(links.iter().flatten().map(|link| format!("node{link}")));
            let member = member(layout.links()[0]);
            statements.push(format!("node{index}{member} = {}", list(*layout, items)));
            continue;
        }
        for (field, link) in layout.links().iter().zip(links) {
            if let Some(link) = link {
                statements.push(format!("node{index}{} = node{link}", member(field)));
            }
        }
    }
    statements
}

pub fn after_dot(field: &str) -> String {
    format!(".{field}")
}

/// An object, as Python and JavaScript both write it.
pub fn object_literal(members: &[(Literal, Literal)], literal: fn(&Literal) -> String) -> String {
    let members = members.iter().map(|(key, item)| format!("{}: {}", literal(key), literal(item)));
    format!("{{{}}}", joined(members))
}

pub fn joined(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

/// A text in pieces that each fit in a string constant of the JVM, which holds 65,535 bytes.
pub fn jvm_constants(text: &str) -> Vec<String> {
    // In characters, of up to 6 bytes each.
    const LONGEST: usize = 10_000;
    Vec::from_iter(text.chars()).chunks(LONGEST).map(String::from_iter).collect()
}

/// A string literal that Python, JavaScript and Java all read.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
