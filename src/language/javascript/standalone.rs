//! A JavaScript file that runs on one input by itself.

use super::{libraries, node_class, node_class_name, typescript};
use crate::language::signature::Parameter;
use crate::language::standalone::{
    Script, Syntax, after_dot, joined, link_statements, object_literal, quoted,
};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Function, Job, regex};

const SHOW: &str = r#"/** A value in the sites' notation. */
function show_(value) {
  if (value?.left !== undefined) {
    const nodes = [value];
    for (const node of nodes) if (node) nodes.push(node.left, node.right);
    while (!nodes.at(-1)) nodes.pop();
    return show_(nodes.map((node) => node && node.val));
  }
  if (value?.val !== undefined) {
    const nodes = new Set();
    for (; value && !nodes.has(value); value = value.next) nodes.add(value);
    return show_([...nodes].map((node) => node.val));
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, show_)}]`;
  return typeof value === "bigint" ? String(value) : JSON.stringify(value ?? null);
}
"#;

/// A new file takes the lowest free descriptor. `getBuiltinModule` also works in a module.
const STDIN: &str = r#"{
  const [fs, os] = ["fs", "os"].map((name) => process.getBuiltinModule?.(name) ?? require(name));
  const folder = fs.mkdtempSync(os.tmpdir() + "/input-");
  fs.writeFileSync(folder + "/stdin", INPUT);
  fs.closeSync(0);
  fs.openSync(folder + "/stdin");
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
}
"#;

pub fn write(job: &Job, script: &Script) -> String {
    around(&super::code(job), job, script)
}

/// It is JavaScript, so that Node alone runs it.
pub fn write_typescript(job: &Job, script: &Script) -> String {
    let code = typescript::as_script(job).unwrap_or_else(|_| job.source.text.clone());
    around(&code, job, script)
}

fn around(code: &str, job: &Job, script: &Script) -> String {
    if job.is_program() {
        let code = code.strip_prefix("#!").map_or(code.to_owned(), |rest| format!("//{rest}"));
        return format!("{}\n{code}", STDIN.replace("INPUT", &quoted(&script.stdin)));
    }
    let mut lines = Vec::new();
    for (name, package) in libraries::used(job) {
        let member = if name == "_" { String::new() } else { format!(".{name}") };
        lines.push(format!("Object.defineProperty(globalThis, \"{name}\", {{ get: () => require(\"{package}\"){member} }});"));
    }
    lines.extend(job.missing_layouts().into_iter().map(|layout| node_class(job, layout)));
    let statements = script.statements(&job.signature, &JavaScript(job));
    lines.extend(statements.into_iter().map(|line| line + ";"));
    format!("{}\n\n{SHOW}\n{}\n", code.trim_end(), lines.join("\n"))
}

struct JavaScript<'a>(&'a Job<'a>);

impl Syntax for JavaScript<'_> {
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let class = node_class_name(self.0, node.layout);
            lines.push(format!("const node{index} = new {class}({})", literal(&node.value)));
        }
        lines.extend(link_statements(nodes, after_dot, |_, items| format!("[{items}]")));
        lines
    }

    fn literal(&self, value: &Literal, _parameter: &Parameter) -> String {
        literal(value)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("const {variable} = {value}")
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("new {}({arguments})", classes.join("."))
    }

    /// A case may call a method by any name.
    fn call_method(&self, object: &str, method: &Function, arguments: &str) -> String {
        if regex!(r"^[A-Za-z_]\w*$").is_match(&method.name) {
            format!("{object}.{}({arguments})", method.name)
        } else {
            format!("{object}[{}]({arguments})", quoted(&method.name))
        }
    }

    fn print(&self, value: &str) -> String {
        format!("console.log(show_({value}))")
    }
}

fn literal(value: &Literal) -> String {
    match value {
        Literal::Null => "null".to_owned(),
        Literal::Bool(value) => value.to_string(),
        Literal::Number(digits) => {
            let is_whole = !digits.contains(['.', 'e']);
            let is_safe = digits.parse::<i64>().is_ok_and(|number| number.unsigned_abs() < 1 << 53);
            format!("{digits}{}", if is_whole && !is_safe { "n" } else { "" })
        }
        Literal::Text(text) => quoted(text),
        Literal::List(items) => format!("[{}]", joined(items.iter().map(literal))),
        Literal::Object(members) => object_literal(members, literal),
        Literal::Node(index) => format!("node{index}"),
    }
}
