//! What a Python or JavaScript function does with a parameter, which hints at its type.

use super::file::File;
use crate::language::regex;
use crate::language::signature::Function;
use crate::language::syntax::Node;

/// The members that lists, strings and numbers have in either language.
#[rustfmt::skip]
const MEMBERS_OF_VALUES: &[&str] = &[
    "append", "at", "charAt", "charCodeAt", "concat", "copy", "count", "entries", "every", "extend",
    "fill", "filter", "find", "findIndex", "findLast", "flat", "flatMap", "forEach", "includes",
    "index", "indexOf", "insert", "join", "lastIndexOf", "length", "lower", "map", "pop", "push",
    "reduce", "remove", "replace", "reverse", "shift", "slice", "some", "sort", "splice", "split",
    "strip", "substring", "toLowerCase", "toSorted", "toString", "unshift", "upper",
];

pub struct Usage<'a> {
    file: &'a File<'a>,
    /// The function's text.
    text: &'a str,
    name: &'a str,
}

impl<'a> Usage<'a> {
    pub fn of(file: &'a File<'a>, function: &'a Function, index: usize) -> Self {
        Self { file, text: file.text_of(function), name: &function.parameters[index].name }
    }

    pub fn is_as_node(&self) -> bool {
        let fields = ["val", "next", "left", "right", "children", "neighbors", "random", "parent"];
        self.members().any(|member| fields.contains(&member))
    }

    pub fn is_as_object(&self) -> bool {
        self.members().any(|member| !MEMBERS_OF_VALUES.contains(&member))
    }

    /// As in `node.val == p`, where `p` is no node.
    pub fn is_as_value_of_node(&self) -> bool {
        self.matches(r"\.val\s*[=!<>]+\s*NAME\b(?:[^.]|$)|\bNAME\s*[=!<>]+\s*\w+\.val\b")
    }

    /// Also through one helper, as in `root = build(root)`.
    pub fn is_as_list(&self) -> bool {
        self.is_itself_as_list() || self.in_helpers().iter().any(Self::is_itself_as_list)
    }

    fn is_itself_as_list(&self) -> bool {
        self.members().any(|member| MEMBERS_OF_VALUES.contains(&member))
            || self.matches(r"(?:^|[^.\w])NAME\[|\.\.\.NAME\b(?:[^.]|$)")
            || self.matches(r"\b(?:len|sum|sorted|enumerate|reversed|iter)\(NAME\)")
            || self.matches(r"\bfor\b[^\n;]* (?:in|of) NAME\b(?:[^.]|$)")
    }

    /// Its usage in each function of the file that it is the only argument of.
    fn in_helpers(&self) -> Vec<Self> {
        let mut usages = Vec::new();
        for call in regex!(r"(\w+)\((\w+)\)").captures_iter(self.text) {
            for helper in self.file.outline.signatures() {
                if helper.name == call[1] && &call[2] == self.name && !helper.parameters.is_empty()
                {
                    usages.push(Self::of(self.file, helper, 0));
                }
            }
        }
        usages
    }

    fn members(&self) -> impl Iterator<Item = &str> {
        let accesses = regex!(r"(\.?\w+)\??\.(\w+)").captures_iter(self.text);
        accesses.filter_map(|access| {
            let (_, [owner, member]) = access.extract();
            (owner == self.name).then_some(member)
        })
    }

    /// Whether the function has the pattern, with the parameter's name in place of `NAME`.
    fn matches(&self, pattern: &str) -> bool {
        let pattern = pattern.replace("NAME", &regex_lite::escape(self.name));
        regex_lite::Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(self.text))
    }
}

/// Whether a function has a `return` with a value, outside the functions within it.
pub fn returns_a_value(file: &File, function: &Function) -> bool {
    let text = file.text_of(function);
    let definition = file.root.descendants().find(|node| node.text() == text);
    let own = definition.and_then(|whole| whole.descendants().find(|node| is_function(*node)));
    let Some(body) = own.and_then(|own| own.field("body")) else { return true };
    // A lambda's or an arrow's body may be the value itself.
    !body.kind().ends_with("block")
        || body.walk(outside_functions).any(|it| it.kind() == "yield" || it.is_return_with_value())
}

fn is_function(node: Node) -> bool {
    node.kind().contains("function") || matches!(node.kind(), "lambda" | "method_definition")
}

fn outside_functions(node: Node) -> Vec<Node> {
    if is_function(node) { Vec::new() } else { node.children() }
}
