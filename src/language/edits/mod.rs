//! The small edits that fix most subtle mistakes. Each changes one line.
//!
//! The grammars name their nodes much alike, so one walk serves every language. An edit need not
//! compile: that is the first test which it has to pass.

mod expressions;
mod names;
mod tokens;

use std::collections::HashSet;

use super::syntax::Node;

/// A longer line is generated or minified, and is left alone.
const LONGEST_LINE: usize = 500;
const MOST_EDITS: usize = 5000;
/// Nothing is worth an edit in a node whose kind has one of these words.
#[rustfmt::skip]
const INERT: &[&str] = &[
    "string", "comment", "import", "include", "use_declaration", "template_argument", "type_annotation",
];

#[derive(Clone, Debug)]
pub struct Edit {
    /// From 1.
    pub line: usize,
    /// The whole line before and after.
    pub from: String,
    pub to: String,
    pub kind: EditKind,
}

/// In order, from the mistake that is made most often.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EditKind {
    /// `<` for `<=`, `min` for `max`, `and` for `or`.
    Twin,
    WiderInteger,
    ConstantOffByOne,
    OtherOperator,
    Swap,
    MissingOne,
    OtherVariable,
    /// Such as a `max` that was left out.
    MissingPart,
}

/// Other texts for one node.
type Changes = Vec<(EditKind, String)>;

pub fn all(root: Node, language: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let variables = names::Variables::of(root);
    for node in root.walk(parts) {
        if node.text().len() > LONGEST_LINE || node.text().contains('\n') {
            continue;
        }
        let mut changes = tokens::changes(node, language);
        changes.extend(expressions::changes(node, language));
        changes.extend(variables.changes(node));
        edits.extend(changes.into_iter().filter_map(|(kind, text)| edit(node, kind, &text)));
        if edits.len() > MOST_EDITS {
            break;
        }
    }
    edits.sort_by_key(|edit| edit.kind);
    let mut seen = HashSet::new();
    edits.retain(|edit| edit.from != edit.to && seen.insert((edit.line, edit.to.clone())));
    edits
}

/// Its children, unless nothing in it is worth an edit.
fn parts(node: Node) -> Vec<Node> {
    let kind = node.kind();
    let is_inert = INERT.iter().any(|word| kind.contains(word));
    if is_inert || kind == "type" { Vec::new() } else { node.tokens() }
}

fn edit(node: Node, kind: EditKind, text: &str) -> Option<Edit> {
    let before = node.text_before().rsplit('\n').next()?;
    let after = node.text_after().split('\n').next()?;
    if before.len() + after.len() > LONGEST_LINE {
        return None;
    }
    Some(Edit {
        line: node.row() + 1,
        from: format!("{before}{}{after}", node.text()),
        to: format!("{before}{text}{after}"),
        kind,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::Tree;

    #[track_caller]
    fn proposes(language: &str, text: &str, lines: &[&str]) {
        let grammar = (crate::language::built_in(language).unwrap().grammar)();
        let edits = all(Tree::parse(grammar, text).root(), language);
        for line in lines {
            assert!(edits.iter().any(|edit| edit.to.trim() == *line), "no {line} in {edits:#?}");
        }
    }

    #[test]
    fn python_gets_each_kind() {
        let text = "def f(a, k):\n    s = 0\n    for i in range(k):\n        s = min(a[i][k] - 1, s)\n    \
                    return s < k and 'a<b'\n";
        #[rustfmt::skip]
        proposes("python", text, &[
            "s = 1", "s = -1", "for i in range(k + 1):", "for i in range(s):", "s = max(a[i][k] - 1, s)",
            "s = min(a[k][i] - 1, s)", "s = min(a[i][k], s)", "s = min(a[i][k] + 1, s)", "s = min(s, a[i][k] - 1)",
            "return s <= k and 'a<b'", "return s < k or 'a<b'",
        ]);
    }

    #[test]
    fn typed_languages_get_wider_integers() {
        let body = "long f(int a, int b) {\nint s = 0;\nreturn a * b;\n}";
        proposes("cpp", body, &["long long s = 0;", "return 1LL * a * b;", "return a + b;"]);
        proposes("java", &format!("class A {{\n{body} }}"), &["long s = 0;", "return 1L * a * b;"]);
        proposes("rust", "fn f(n: usize) {\nfor i in 0..n {}\n}", &["for i in 0..=n {}"]);
        proposes(
            "javascript",
            "x = Math.min(a, b) === c",
            &["x = Math.max(a, b) === c", "x = Math.min(a, b) !== c"],
        );
    }
}
