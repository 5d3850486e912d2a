//! C++ types, seen through the file's macros, `typedef`s and `using`s.
//!
//! A type that only the compiler can resolve is `Unknown`, and the driver checks its values.

use std::collections::{HashMap, HashSet};

use crate::language::nodes::Layout;
use crate::language::signature::Type;
use crate::language::syntax::{MAX_NESTING, Node, Tree, is_class_name};

/// Stands for a type that is not known.
const UNKNOWN: &str = "__unknown";
/// Stops macros that grow without bound.
const LONGEST_TYPE: usize = 2000;

/// The names that are declared so far.
#[derive(Default)]
pub struct Types {
    aliases: HashMap<String, String>,
    classes: HashSet<String>,
    /// The types that the file declares in any scope. `None` if a header of its own may have more.
    all_declared: Option<HashSet<String>>,
}

impl Types {
    pub fn declared_in(root: Node) -> Self {
        let mut declared = HashSet::new();
        for node in root.descendants() {
            let names = [node.field("name"), node.field("declarator")].into_iter().flatten();
            let types = names.filter(|name| name.kind() == "type_identifier");
            declared.extend(types.map(|name| name.text().to_owned()));
        }
        Self { all_declared: Some(declared), ..Self::default() }
    }

    pub fn add_alias(&mut self, name: &str, meaning: &str) {
        let meaning = meaning.split("//").next().unwrap_or_default().trim();
        // Two meanings belong to different scopes or branches, which are not followed here.
        let is_contested = self.aliases.get(name).is_some_and(|earlier| earlier != meaning);
        let meaning = if is_contested { UNKNOWN } else { meaning };
        self.aliases.insert(name.to_owned(), meaning.to_owned());
    }

    pub fn remove_alias(&mut self, name: &str) {
        self.aliases.remove(name);
    }

    pub fn add_class(&mut self, name: &str) {
        self.classes.insert(name.to_owned());
    }

    /// A header of the user's may hold `#define int long long`.
    pub fn doubt_int(&mut self) {
        self.add_alias("int", UNKNOWN);
        self.all_declared = None;
    }

    pub fn read(&self, spelling: &str) -> Type {
        let expanded = self.expand(spelling);
        let tree = Tree::parse(tree_sitter_cpp::LANGUAGE, &format!("using T = {expanded};"));
        let descriptor = tree.root().child("alias_declaration").and_then(|it| it.field("type"));
        match descriptor {
            Some(descriptor) if !tree.has_errors() => self.descriptor(descriptor, 0),
            _ => Type::Unknown,
        }
    }

    /// The type without aliases, some of which may be private to a class.
    pub fn plain_spelling(&self, spelling: &str) -> String {
        let expanded = self.expand(spelling);
        if expanded.contains(UNKNOWN) { spelling.trim() } else { expanded.trim() }.to_owned()
    }

    fn expand(&self, spelling: &str) -> String {
        let mut text = spelling.to_owned();
        for _ in 0..MAX_NESTING {
            let mut expanded = String::new();
            for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
                let word = piece.trim_end_matches(|letter| !is_in_word(letter));
                expanded += self.aliases.get(word).map_or(word, String::as_str);
                expanded += &piece[word.len()..];
                if expanded.len() > LONGEST_TYPE {
                    return UNKNOWN.to_owned();
                }
            }
            if expanded == text {
                return text;
            }
            text = expanded;
        }
        UNKNOWN.to_owned()
    }

    /// A type with its qualifiers, and any `&` or `*`.
    fn descriptor(&self, node: Node, depth: usize) -> Type {
        let Some(mut specifier) = node.field("type") else { return Type::Unknown };
        let stars = node.field_text("declarator").matches('*').count();
        let class = specifier.text().rsplit(' ').next().unwrap_or_default();
        if stars == 1
            && let Some(layout) = Layout::of_class(class)
        {
            return Type::Node(layout);
        }
        if node.field_text("declarator").contains(['*', '[', '(']) {
            return Type::Unsupported(node.text().replace(" *", "*"));
        }
        while specifier.kind() == "qualified_identifier" && specifier.field_text("scope") == "std" {
            let Some(name) = specifier.field("name") else { break };
            specifier = name;
        }
        if specifier.kind() == "template_type" && depth < MAX_NESTING {
            return self.template(specifier, depth);
        }
        let name = specifier.text();
        // Only the site can have a class that nothing here declares.
        let is_the_sites = is_class_name(name)
            && self.all_declared.as_ref().is_some_and(|declared| !declared.contains(name));
        if self.classes.contains(name) || name == "auto" || is_the_sites {
            return Type::Unsupported(name.to_owned());
        }
        built_in(name)
    }

    fn template(&self, node: Node, depth: usize) -> Type {
        let inner = |argument: &Node| Box::new(self.descriptor(*argument, depth + 1));
        match (node.field_text("name"), &node.children_of("arguments")[..]) {
            ("vector" | "deque" | "list", [item, ..]) => Type::List(inner(item)),
            ("pair", [first, second]) => Type::Pair(inner(first), inner(second)),
            ("array", [item, length]) => match length.text().parse() {
                Ok(length) => Type::Array(inner(item), length),
                Err(_) => Type::Unknown,
            },
            (name, _) if name.ends_with("map") || name.ends_with("set") => {
                Type::Unsupported(node.text().to_owned())
            }
            _ => Type::Unknown,
        }
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn built_in(name: &str) -> Type {
    let words: Vec<&str> = name.split_whitespace().collect();
    let has = |word| words.contains(&word);
    let integer = |bits| Type::Integer { bits, signed: !has("unsigned") };
    let plain_words = ["signed", "unsigned", "char", "short", "int", "long", "const"];
    match name {
        "void" => Type::Nothing,
        "bool" => Type::Bool,
        "char" => Type::Char('\x7f'),
        "float" | "double" | "long double" => Type::Float,
        "string" => Type::Utf8String,
        "size_t" => Type::Integer { bits: usize::BITS, signed: false },
        _ if !words.iter().all(|word| plain_words.contains(word)) => fixed_width(name),
        _ if has("char") => integer(8),
        _ if has("short") => integer(16),
        _ if has("long") => integer(64),
        _ => integer(32),
    }
}

/// `int64_t` and its like.
fn fixed_width(name: &str) -> Type {
    let width =
        name.trim_start_matches('u').strip_prefix("int").and_then(|it| it.strip_suffix("_t"));
    match width.map(str::parse) {
        Some(Ok(bits @ 8..=64)) => Type::Integer { bits, signed: !name.starts_with('u') },
        _ => Type::Unknown,
    }
}
