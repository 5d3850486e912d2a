//! A source's syntax tree, from tree-sitter.
//!
//! The parser recovers from errors, and marks some valid code as one. So nothing here rejects a
//! file: that is for its compiler.

use std::ops::Range;

use super::regex;

pub struct Tree {
    tree: tree_sitter::Tree,
    text: String,
}

impl Tree {
    pub fn parse(grammar: impl Into<tree_sitter::Language>, text: &str) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&grammar.into()).expect("the grammar suits this tree-sitter");
        let tree = parser.parse(without_tables(text), None);
        let tree = tree.expect("a parser with a grammar gives a tree");
        Self { tree, text: text.to_owned() }
    }

    pub fn root(&self) -> Node<'_> {
        Node { node: self.tree.root_node(), source: &self.text }
    }

    pub fn has_errors(&self) -> bool {
        self.tree.root_node().has_error()
    }
}

/// Blanks out most of each long table of numbers, whose tree would take a hundred times its size.
fn without_tables(text: &str) -> Vec<u8> {
    const LONG_TABLE: usize = 64 << 10;
    let mut bytes = text.as_bytes().to_vec();
    let runs = bytes.split_mut(|byte| !byte.is_ascii_digit() && !b" \n,-".contains(byte));
    for table in runs.filter(|run| run.len() > LONG_TABLE) {
        let first = table.iter().position(|&byte| byte == b',').unwrap_or_default();
        let last = table.iter().rposition(|&byte| byte == b',').unwrap_or_default();
        table[first..last].fill(b' ');
    }
    bytes
}

/// A node together with the text that it points into.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    node: tree_sitter::Node<'a>,
    source: &'a str,
}

impl<'a> Node<'a> {
    fn beside(self, node: tree_sitter::Node<'a>) -> Self {
        Self { node, source: self.source }
    }

    pub fn kind(self) -> &'a str {
        self.node.kind()
    }

    pub fn range(self) -> Range<usize> {
        self.node.byte_range()
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.range()).unwrap_or_default()
    }

    /// The line that it starts on, from 0.
    pub fn row(self) -> usize {
        self.node.start_position().row
    }

    pub fn is_number(self) -> bool {
        self.text().starts_with(|first: char| first.is_ascii_digit())
            && self.node.child_count() == 0
    }

    pub fn is_return_with_value(self) -> bool {
        self.kind() == "return_statement" && !self.children().is_empty()
    }

    /// All of the file before it.
    pub fn text_before(self) -> &'a str {
        self.source.get(..self.range().start).unwrap_or_default()
    }

    /// All of the file after it.
    pub fn text_after(self) -> &'a str {
        self.source.get(self.range().end..).unwrap_or_default()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(self.beside(self.node.child_by_field_name(name)?))
    }

    /// The text of a field, or nothing if there is no such field.
    pub fn field_text(self, name: &str) -> &'a str {
        self.field(name).map_or("", Self::text)
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.beside(self.node.parent()?))
    }

    /// The parent, if it is of this kind and holds this node in this field.
    pub fn as_field_of(self, kind: &str, field: &str) -> Option<Self> {
        let parent = self.parent()?;
        let is_field = parent.kind() == kind && parent.field(field)?.node == self.node;
        is_field.then_some(parent)
    }

    /// The sibling before it, which may be a comment.
    pub fn previous(self) -> Option<Self> {
        Some(self.beside(self.node.prev_named_sibling()?))
    }

    /// Its children, with keywords and punctuation.
    pub fn tokens(self) -> Vec<Self> {
        self.node.children(&mut self.node.walk()).map(|child| self.beside(child)).collect()
    }

    /// Its children, without keywords, punctuation and comments.
    pub fn children(self) -> Vec<Self> {
        let mut children = self.tokens();
        children.retain(|child| child.node.is_named() && !child.kind().ends_with("comment"));
        children
    }

    /// The children of a field, or none if there is no such field.
    pub fn children_of(self, field: &str) -> Vec<Self> {
        self.field(field).map(Self::children).unwrap_or_default()
    }

    /// The first child or keyword of this kind.
    pub fn child(self, kind: &str) -> Option<Self> {
        self.tokens().into_iter().find(|child| child.kind() == kind)
    }

    /// Itself and all below it, in the order of the text. `enter` gives the children to look at.
    /// There is no recursion, since a long sum is a tree as deep as it is long.
    pub fn walk(self, enter: fn(Self) -> Vec<Self>) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(enter(node).into_iter().rev());
            Some(node)
        })
    }

    pub fn is_deeper_than(self, depth: usize) -> bool {
        let mut level = vec![self];
        for _ in 0..depth {
            level = level.into_iter().flat_map(Self::children).collect();
        }
        !level.is_empty()
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.walk(Self::children)
    }
}

/// How deeply types and classes may nest before the rest is left unread.
pub const MAX_NESTING: usize = 32;

/// Whether it is spelt as `Interval` is, and not as a constant or a type parameter.
pub fn is_class_name(name: &str) -> bool {
    regex!(r"^[A-Z]\w*[a-z]\w*$").is_match(name)
}

/// Puts `replacement` in place of a part of the text, and keeps the later lines' numbers.
pub fn replace_keeping_lines(text: &mut String, part: Range<usize>, replacement: &str) {
    let line_ends = "\n".repeat(text[part.clone()].matches('\n').count());
    let replacement = replacement.replace('\n', " ");
    // Columns stay too, where the replacement is the shorter.
    let width = if line_ends.is_empty() { part.len() } else { 0 };
    let padding = " ".repeat(width.saturating_sub(replacement.len()));
    text.replace_range(part, &format!("{replacement}{padding}{line_ends}"));
}
