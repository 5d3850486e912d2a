//! A Go file that runs on one input by itself, as in `go run file.go`.

use super::glue;
use crate::language::Job;
use crate::language::outline::capitalised;
use crate::language::signature::Parameter;
use crate::language::standalone::{Script, Syntax, joined, link_statements, quoted};
use crate::language::wire::{Literal, LiteralNode};

const IMPORTS: &str = "import (fmt_ \"fmt\"; reflect_ \"reflect\"; strings_ \"strings\")\n";

const SHOW: &str = r#"
// A value in the sites' notation.
func show_(value reflect_.Value) string {
	var items []string
	switch value.Kind() {
	case reflect_.Interface:
		return show_(value.Elem())
	case reflect_.String, reflect_.Uint8:
		return fmt_.Sprintf("%q", value.Convert(reflect_.TypeOf("")))
	case reflect_.Slice, reflect_.Array:
		for i := 0; i < value.Len(); i++ {
			items = append(items, show_(value.Index(i)))
		}
	case reflect_.Ptr:
		links := []string{"Next"}
		if _, isTree := value.Type().Elem().FieldByName("Left"); isTree {
			links = []string{"Left", "Right"}
		}
		for nodes := []reflect_.Value{value}; len(nodes) > 0 && len(items) < 1000000; nodes = nodes[1:] {
			if !nodes[0].IsValid() || nodes[0].IsNil() {
				items = append(items, "null")
				continue
			}
			items = append(items, show_(nodes[0].Elem().FieldByName("Val")))
			for _, link := range links {
				nodes = append(nodes, nodes[0].Elem().FieldByName(link))
			}
		}
		for len(items) > 0 && items[len(items)-1] == "null" {
			items = items[:len(items)-1]
		}
	default:
		return fmt_.Sprint(value)
	}
	return "[" + strings_.Join(items, ",") + "]"
}

func answer_(value interface{}) { fmt_.Println(show_(reflect_.ValueOf(value))) }
"#;

/// It stands before the program's own variables, which may keep `os.Stdin`.
const STDIN: &str = r#"
import os_ "os"

var _ = func() error {
	reader, writer, err := os_.Pipe()
	os_.Stdin = reader
	go func() { writer.WriteString(INPUT); writer.Close() }()
	return err
}()
"#;

pub fn write(job: &Job, script: &Script) -> String {
    if job.is_program() {
        let heading = job.end_of_last(&["package_clause", "import_declaration"]);
        let (imports, code) = job.source.text.split_at(heading);
        let code = code.trim_start_matches(';');
        return format!("{imports}{}{code}", STDIN.replace("INPUT", &quoted(&script.stdin)));
    }
    let statements = script.statements(&job.signature, &Go(job));
    let body = String::from_iter(statements.iter().map(|line| format!("\t{line}\n")));
    glue::completed(job, IMPORTS, &format!("{SHOW}\nfunc main() {{\n{body}}}\n"))
}

struct Go<'a>(&'a Job<'a>);

impl Syntax for Go<'_> {
    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let value = format!("&{}{{Val: {}}}", node.layout.class(), literal(&node.value, "int"));
            lines.push(self.declare(&format!("node{index}"), &value));
        }
        lines.extend(link_statements(
            nodes,
            |field| format!(".{}", capitalised(field)),
            |layout, items| format!("[]*{}{{{items}}}", layout.class()),
        ));
        lines
    }

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String {
        literal(value, &parameter.spelling)
    }

    /// A variable that nothing uses is an error.
    fn declare(&self, variable: &str, value: &str) -> String {
        format!("{variable} := {value}; _ = {variable}")
    }

    fn declare_argument(&self, variable: &str, value: &str, parameter: &Parameter) -> String {
        format!("var {variable} {} = {value}", parameter.spelling)
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("{}({arguments})", glue::constructor(self.0, &classes[0]))
    }

    fn print(&self, value: &str) -> String {
        format!("answer_({value})")
    }
}

fn literal(value: &Literal, spelling: &str) -> String {
    match value {
        Literal::Bool(value) => value.to_string(),
        Literal::Number(digits) => digits.clone(),
        Literal::Text(text) if spelling == "string" => quoted(text),
        Literal::Text(text) => format!("{}[0]", quoted(text)),
        Literal::List(items) => {
            let item = spelling.split_once(']').unwrap_or_default().1;
            format!("{spelling}{{{}}}", joined(items.iter().map(|it| literal(it, item))))
        }
        Literal::Node(index) => format!("node{index}"),
        Literal::Null | Literal::Object(_) => "nil".to_owned(),
    }
}
