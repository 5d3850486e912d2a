//! A Java file that runs on one input by itself, as in `java File.java`.

use super::{PRELUDE, main_class, supplied, without_public_types};
use crate::language::signature::Parameter;
use crate::language::standalone::{
    self, Script, Syntax, after_dot, joined, jvm_constants, link_statements,
};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Job, regex};
use crate::site::Imports;

const SHOW: &str = r#"    /** A value in the sites' notation. */
    static String show(Object value) throws Exception {
        java.util.List<Object> items = new java.util.ArrayList<>();
        if (value instanceof String || value instanceof Character) return "\"" + value + "\"";
        if (value == null || value instanceof Number || value instanceof Boolean) return "" + value;
        if (value instanceof Iterable) {
            ((Iterable<?>) value).forEach(items::add);
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) items.add(java.lang.reflect.Array.get(value, i));
        } else {
            boolean isTree = value.getClass().getSimpleName().equals("TreeNode");
            java.util.List<Object> nodes = new java.util.ArrayList<>(java.util.List.of(value));
            for (int i = 0; i < Math.min(nodes.size(), 1000000); i++) {
                Object node = nodes.get(i);
                items.add(field(node, "val"));
                if (node != null && isTree) nodes.addAll(java.util.Arrays.asList(field(node, "left"), field(node, "right")));
                else if (node != null) nodes.add(field(node, "next"));
            }
            while (!items.isEmpty() && items.get(items.size() - 1) == null) items.remove(items.size() - 1);
        }
        java.util.StringJoiner text = new java.util.StringJoiner(",", "[", "]");
        for (Object item : items) text.add(show(item));
        return text.toString();
    }

    static Object field(Object node, String name) throws Exception {
        for (java.lang.reflect.Field field : node == null ? new java.lang.reflect.Field[0] : node.getClass().getDeclaredFields()) {
            if (field.getName().equals(name) && field.trySetAccessible()) return field.get(node);
        }
        return null;
    }
"#;

/// The new class comes first, which makes it the one that `java` runs.
pub fn write(job: &Job, script: &Script) -> String {
    let text = without_public_types(job);
    let (imports, code) =
        text.split_at(job.end_of_last(&["package_declaration", "import_declaration"]));
    let prelude = if job.imports() == Imports::Required { "" } else { PRELUDE };
    let is_free =
        regex!(r"^[A-Za-z_]\w*$").is_match(&script.name) && !job.outline.defines(&script.name);
    let name = if is_free { &script.name } else { "Standalone" };
    let (lines, show) = if job.is_program() {
        (run_program(job, script), "")
    } else {
        (script.statements(&job.signature, &Java), SHOW)
    };
    let body = String::from_iter(lines.iter().map(|line| format!("        {line};\n")));
    let main = format!(
        "class {name} {{\n    public static void main(String[] unused) throws Throwable {{\n{body}    }}\n\n{show}}}\n"
    );
    let imports = supplied::without_javafx(job, imports);
    format!(
        "{imports}\n{prelude}\n\n{main}\n{}",
        supplied::with_supplied_classes(job, code.to_owned())
    )
}

fn run_program(job: &Job, script: &Script) -> Vec<String> {
    let class = main_class(job).unwrap_or_default().replace('$', ".");
    vec![
        format!(
            "System.setIn(new java.io.ByteArrayInputStream({}.getBytes(\"UTF-8\")))",
            string(&script.stdin)
        ),
        "System.setProperty(\"ONLINE_JUDGE\", \"true\")".to_owned(),
        format!("{class}.main(new String[0])"),
    ]
}

struct Java;

impl Syntax for Java {
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let value = literal(&node.value, "int");
            lines.push(format!("var node{index} = new {}({value})", node.layout.class()));
        }
        lines.extend(link_statements(nodes, after_dot, |of, items| {
            list("List", of.class(), &items)
        }));
        lines
    }

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String {
        literal(value, &parameter.spelling)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("var {variable} = {value}")
    }

    fn declare_argument(&self, variable: &str, value: &str, parameter: &Parameter) -> String {
        format!("{} {variable} = {value}", parameter.spelling)
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("new {}({arguments})", classes.join("."))
    }

    fn print(&self, value: &str) -> String {
        format!("System.out.println(show({value}))")
    }
}

fn literal(value: &Literal, spelling: &str) -> String {
    let spelling = spelling.trim();
    match (value, spelling) {
        (Literal::Bool(value), _) => value.to_string(),
        (Literal::Number(digits), "long" | "Long") => format!("{digits}L"),
        (Literal::Number(digits), "double" | "Double") => format!("{digits}d"),
        (Literal::Number(digits), "float" | "Float") => format!("{digits}f"),
        (Literal::Number(digits), "byte" | "Byte" | "short" | "Short") => {
            format!("({}) {digits}", spelling.to_lowercase())
        }
        (Literal::Number(digits), _) if spelling.ends_with("BigInteger") => {
            format!("new {spelling}(\"{digits}\")")
        }
        (Literal::Number(digits), _) => digits.clone(),
        (Literal::Text(text), "char" | "Character") => format!("{}.charAt(0)", quoted(text)),
        (Literal::Text(text), _) => string(text),
        (Literal::List(items), _) if let Some(item) = spelling.strip_suffix("[]") => {
            let class = regex!("<.*>").replace(spelling, "");
            format!("new {class} {{{}}}", joined(items.iter().map(|it| literal(it, item))))
        }
        (Literal::List(items), _) => {
            let (class, item) = spelling
                .strip_suffix('>')
                .and_then(|it| it.split_once('<'))
                .unwrap_or((spelling, "Object"));
            list(class, item, &joined(items.iter().map(|it| literal(it, item))))
        }
        (Literal::Node(index), _) => format!("node{index}"),
        (Literal::Null | Literal::Object(_), _) => format!("({spelling}) null"),
    }
}

fn list(class: &str, item: &str, items: &str) -> String {
    let is_linked = ["LinkedList", "Queue", "Deque"].iter().any(|name| class.ends_with(name));
    let class = if is_linked { "LinkedList" } else { "ArrayList" };
    format!("new java.util.{class}<{item}>(java.util.Arrays.<{item}>asList({items}))")
}

/// In ASCII: before Java 18, a source is read in the system's encoding.
fn quoted(text: &str) -> String {
    let mut literal = String::new();
    for unit in standalone::quoted(text).encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => literal.push(char::from(byte)),
            _ => literal += &format!("\\u{unit:04x}"),
        }
    }
    literal
}

fn string(text: &str) -> String {
    match &jvm_constants(text)[..] {
        [] | [_] => quoted(text),
        parts => format!("String.join(\"\", {})", joined(parts.iter().map(|part| quoted(part)))),
    }
}
