//! A C or C++ file that runs on one input by itself.

use super::{PRELUDE, clang, glue, is_gcc};
use crate::language::signature::Parameter;
use crate::language::standalone::{Script, Syntax, joined, link_statements};
use crate::language::wire::{Literal, LiteralNode};
use crate::language::{Function, Job, Type, regex};
use crate::site::Imports;

const HEADERS: &str =
    "#include <iostream>\n#include <string>\n#include <type_traits>\n#include <vector>\n";

/// It stands before the user's code, out of reach of their macros. Of its overloads, the first
/// that suits a type is taken.
const SHOW: &str = r#"// Prints a value in the sites' notation.
template <int N> struct Rank_ : Rank_<N - 1> {};
template <> struct Rank_<0> {};
template <class T> void show_(const T &value) { print_(value, Rank_<5>()); }
template <class T> auto print_(const T &text, Rank_<5>) -> decltype(void(text.substr(0))) { std::cout << '"' << text << '"'; }
template <class T> auto print_(const T &items, Rank_<4>) -> decltype(void(items.begin())) {
    const char *lead = "";
    std::cout << "[";
    for (typename T::value_type item : items) std::cout << lead, show_(item), lead = ",";
    std::cout << "]";
}
template <class T> auto print_(T *root, Rank_<3>) -> decltype(void(root->left)) {
    std::vector<T *> nodes{root};
    for (size_t i = 0; i < nodes.size(); i++)
        if (T *node = nodes[i]) nodes.insert(nodes.end(), {node->left, node->right});
    while (!nodes.empty() && !nodes.back()) nodes.pop_back();
    std::cout << "[";
    for (size_t i = 0; i < nodes.size(); i++) std::cout << (i ? "," : "") << (nodes[i] ? std::to_string(nodes[i]->val) : "null");
    std::cout << "]";
}
template <class T> auto print_(T *head, Rank_<2>) -> decltype(void(head->next)) {
    std::vector<long long> values;
    for (; head && values.size() < 1000000; head = head->next) values.push_back(head->val);
    show_(values);
}
template <class T> auto print_(const T &pair, Rank_<1>) -> decltype(void(pair.second)) {
    std::cout << "[", show_(pair.first), std::cout << ",", show_(pair.second), std::cout << "]";
}
template <class T> void print_(const T &value, Rank_<0>) { std::cout.precision(15), std::cout << std::boolalpha << value; }
template <class T> void answer_(const T &value) { show_(value), std::cout << std::endl; }
"#;

/// It runs before the program's own initialisers.
const STDIN: &str = r#"#include <stdio.h>
__attribute__((constructor(101))) static void feed_stdin_(void) {
    static const char input[] = INPUT;
    extern int duplicate_(int, int) __asm__(LABEL_(__USER_LABEL_PREFIX__) "dup2");
    FILE *file = tmpfile();
    fwrite(input, 1, sizeof input - 1, file);
    rewind(file);
    duplicate_(fileno(file), 0);
}
"#;
/// `unistd.h` would take names such as `read` and `link` from the program.
const LABEL: &str = "#define TEXT_(name) #name\n#define LABEL_(prefix) TEXT_(prefix)\n";

pub fn write(job: &Job, script: &Script) -> String {
    let text = with_input(job, script);
    if is_gcc(job) {
        return text;
    }
    let portable = format!(
        "#if __has_include(<bits/stdc++.h>)\n#include <bits/stdc++.h>\n#else\n{}#endif",
        clang::LIBRARY_HEADER
    );
    let include = regex!(r#"(?m)^[ \t]*#\s*include\s*[<"]bits/stdc\+\+\.h[>"]"#);
    include.replace_all(&text, regex_lite::NoExpand(&portable)).into_owned()
}

fn with_input(job: &Job, script: &Script) -> String {
    let code = job.source.text.trim_end();
    if job.is_program() {
        return format!(
            "#define ONLINE_JUDGE 1\n{LABEL}{}\n{code}\n",
            STDIN.replace("INPUT", &quoted(&script.stdin, '"'))
        );
    }
    let has_library =
        regex!(r"using\s+namespace\s+std|std::").is_match(code) && code.contains("#include");
    let needs_prelude =
        job.imports() != Imports::Required && (!has_library || job.imports() == Imports::Supplied);
    let prelude = if needs_prelude { PRELUDE } else { "" };
    let classes = String::from_iter(job.missing_layouts().into_iter().map(glue::node_class));
    let statements = script.statements(&job.signature, &Cpp);
    let body = String::from_iter(statements.iter().map(|line| format!("    {line};\n")));
    format!(
        "{HEADERS}{prelude}\n{SHOW}\n{classes}#define main own_main_\n\n{code}\n\n#undef main\nsigned main() {{\n{body}}}\n"
    )
}

struct Cpp;

impl Syntax for Cpp {
    const PASSES_ONLY_VARIABLES: bool = true;

    fn make_nodes(&self, nodes: &[LiteralNode]) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let value = literal(&node.value, &Type::Unknown);
            lines.push(format!("auto *node{index} = new {}{{{value}}}", node.layout.class()));
        }
        lines.extend(link_statements(nodes, |it| format!("->{it}"), |_, it| format!("{{{it}}}")));
        lines
    }

    fn literal(&self, value: &Literal, parameter: &Parameter) -> String {
        literal(value, &parameter.kind)
    }

    fn declare(&self, variable: &str, value: &str) -> String {
        format!("auto {variable} = {value}")
    }

    fn declare_argument(&self, variable: &str, value: &str, parameter: &Parameter) -> String {
        let spelling = regex!(r"&|\bconst\b").replace_all(&parameter.spelling, "");
        format!("{} {variable} = {value}", spelling.trim())
    }

    fn pass(&self, variable: String, parameter: &Parameter, _is_answer: bool) -> String {
        if parameter.spelling.contains("&&") { format!("std::move({variable})") } else { variable }
    }

    fn new_object(&self, classes: &[String], arguments: &str) -> String {
        format!("new {}({arguments})", classes.join("::"))
    }

    fn call_method(&self, object: &str, method: &Function, arguments: &str) -> String {
        format!("{object}->{}({arguments})", method.name)
    }

    fn call_function(&self, function: &Function, arguments: &str) -> String {
        format!("{}({arguments})", function.path("::"))
    }

    fn print(&self, value: &str) -> String {
        format!("answer_({value})")
    }
}

fn literal(value: &Literal, kind: &Type) -> String {
    match (value, kind) {
        (Literal::Bool(value), _) => value.to_string(),
        (Literal::Number(digits), _) => digits.clone(),
        (Literal::Text(text), Type::Char(_)) => quoted(text, '\''),
        (Literal::Text(text), _) if text.contains('\0') => {
            format!("std::string({}, {})", quoted(text, '"'), text.len())
        }
        (Literal::Text(text), _) => quoted(text, '"'),
        (Literal::List(items), Type::Pair(first, second)) => {
            let parts = items.iter().zip([first, second]).map(|(item, kind)| literal(item, kind));
            format!("{{{}}}", joined(parts))
        }
        (Literal::List(items), Type::Array(item, _)) => {
            format!("{{{{{}}}}}", joined(items.iter().map(|it| literal(it, item))))
        }
        (Literal::List(items), _) => {
            let item = if let Type::List(item) = kind { item } else { kind };
            format!("{{{}}}", joined(items.iter().map(|it| literal(it, item))))
        }
        (Literal::Node(index), _) => format!("node{index}"),
        (Literal::Null | Literal::Object(_), _) => "nullptr".to_owned(),
    }
}

/// An octal escape has a fixed length, so no digit after it can join it.
fn quoted(text: &str, quote: char) -> String {
    let mut literal = String::from(quote);
    for byte in text.bytes() {
        match byte {
            b'\n' => literal += "\\n",
            b'"' | b'\'' | b'\\' | b'?' => literal.extend(['\\', char::from(byte)]),
            b' '..=b'~' => literal.push(char::from(byte)),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal.push(quote);
    literal
}
