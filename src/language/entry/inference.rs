//! Which parameters of a Python or JavaScript function take nodes, where no hint says.
//!
//! `[[input]]` comes first, and then a parameter's name and what the function does with it.

use super::file::{Fields, File};
use super::usage::Usage;
use crate::language::nodes::Layout;
use crate::language::regex;
use crate::language::sample::Clues;
use crate::language::signature::{Function, Type};
use crate::shape::NodeForm;

pub struct Inference<'a> {
    file: &'a File<'a>,
    clues: &'a Clues,
    fields: Fields<'a>,
}

impl<'a> Inference<'a> {
    pub fn new(file: &'a File<'a>, clues: &'a Clues) -> Self {
        Self { file, clues, fields: file.fields() }
    }

    pub fn complete_function(&self, function: &mut Function) {
        for index in 0..function.parameters.len() {
            if function.parameters[index].kind == Type::Unknown {
                let kind = self.described(function, index).or_else(|| self.by_use(function, index));
                function.parameters[index].kind = kind.unwrap_or_default();
            }
        }
    }

    /// A method's arguments vary from call to call, so the cases cannot tell.
    pub fn complete_method(&self, method: &mut Function) {
        for index in 0..method.parameters.len() {
            let parameter = &method.parameters[index];
            let layout = match parameter.name.as_str() {
                "head" if self.fields.has("next") => Layout::List,
                "root" if self.fields.has("left") => Layout::Tree,
                _ => continue,
            };
            if parameter.kind == Type::Unknown && !Usage::of(self.file, method, index).is_as_list()
            {
                method.parameters[index].kind = Type::Node(layout);
            }
        }
    }

    fn described(&self, function: &Function, index: usize) -> Option<Type> {
        let described = (*self.clues.described.get(index)?)?;
        let usage = Usage::of(self.file, function, index);
        let mut kind = match described.form {
            NodeForm::Member { .. } if usage.is_as_value_of_node() => return None,
            NodeForm::Member { from } => function.parameters.get(from)?.kind.innermost().clone(),
            // The function builds its own nodes.
            _ if described.lists == 0 && usage.is_as_list() && !usage.is_as_node() => return None,
            NodeForm::LinkedList => Type::Node(Layout::List),
            NodeForm::BinaryTree if !self.has_trees_of_class_node() => Type::Node(Layout::Tree),
            NodeForm::BinaryTree
            | NodeForm::NaryTree
            | NodeForm::AdjacencyList
            | NodeForm::RandomList => Type::Node(Layout::ANY_NODE),
        };
        for _ in 0..described.lists {
            kind = Type::list(kind);
        }
        Some(kind)
    }

    fn by_use(&self, function: &Function, index: usize) -> Option<Type> {
        // Programmers names every function so, and has no nodes.
        if function.name == "solution" {
            return None;
        }
        let name = function.parameters[index].name.as_str();
        let node = Type::Node(self.layout_by_fields(name)?);
        if name == "lists" && node == Type::Node(Layout::List) && self.fields.has("val") {
            return Some(Type::list(node));
        }
        let usage = Usage::of(self.file, function, index);
        let is_node = if self.is_given_as_list(function, index) {
            let usual = regex!(r"^(head|root|subRoot|l|list|t|tree)[12AB]?$|^(node|p|q)$");
            (usage.is_as_node() || usual.is_match(name)) && !usage.is_as_list()
        } else {
            // Only a node of an earlier argument can be given by its value.
            let is_usual = matches!(name, "p" | "q" | "node") && !usage.is_as_value_of_node();
            (usage.is_as_node() || is_usual)
                && function.parameters[..index].iter().any(|earlier| earlier.kind == node)
        };
        is_node.then_some(node)
    }

    /// With more values than parameters, the site builds the nodes from several of them.
    fn is_given_as_list(&self, function: &Function, index: usize) -> bool {
        self.clues.arguments_at(function.parameters.len()).next().is_some()
            || self.clues.arguments_at(index).all(|value| value.starts_with('['))
    }

    /// The kind of node that a parameter of this name would be. A file may use both lists and trees.
    fn layout_by_fields(&self, name: &str) -> Option<Layout> {
        let fields = &self.fields;
        let is_binary = fields.has_any(&["left", "right"]);
        let has_name_of_list = name.starts_with(['h', 'l']);
        if fields.has("next") && (has_name_of_list || !is_binary) {
            Some(if fields.has("random") { Layout::ANY_NODE } else { Layout::List })
        } else if is_binary {
            Some(if self.has_trees_of_class_node() { Layout::ANY_NODE } else { Layout::Tree })
        } else if fields.has_any(&["children", "neighbors", "isLeaf"])
            || (fields.has("parent") && matches!(name, "p" | "q"))
        {
            Some(Layout::ANY_NODE)
        } else if fields.has("val") {
            Some(if has_name_of_list || name == "node" { Layout::List } else { Layout::Tree })
        } else {
            None
        }
    }

    /// Whether its binary trees have a third link, and so are not of `TreeNode`.
    fn has_trees_of_class_node(&self) -> bool {
        let text = self.file.text;
        let has_parents = self.fields.has("parent") && regex!(r"\b_?Node\b").is_match(text);
        let names_other_class = text.contains("TreeNode") || text.contains("ListNode");
        self.fields.has("left") && (self.fields.has("next") || has_parents) && !names_other_class
    }
}
