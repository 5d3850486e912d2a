//! What a file defines, which names each part uses, and whether it reads input.
//!
//! Each language fills an outline from its syntax tree. `entry` then decides from it alone.

use std::collections::HashSet;
use std::ops::Range;

use super::nodes::Layout;
use super::signature::Function;
use super::syntax::Node;

/// The words by which a method reaches the others of its class.
const SELF: [&str; 6] = ["self", "Self", "this", "cls", "Solution", "Solution()"];

#[derive(Default)]
pub struct Outline {
    pub functions: Vec<Defined>,
    /// Those that are not among `functions`, as they are in scripts and in Rust.
    pub constructors: Vec<Function>,
    /// Classes, aliases and macros. Like functions, they count only where something uses them.
    pub others: Vec<(String, Code)>,
    /// What runs as soon as the file is loaded.
    pub top_level: Code,
    /// Whether it has no `main` to start from, and runs from its top.
    pub is_script: bool,
    /// Whether the site renames methods for this language, as `getMin` to `get_min` or `GetMin`.
    pub respells_methods: bool,
    /// Whether only public methods can be called from outside their class.
    pub enforces_privacy: bool,
    /// Whether its language has no driver that could call a function.
    pub runs_only_as_program: bool,
}

/// A function that the file defines.
pub struct Defined {
    pub function: Function,
    pub is_public: bool,
    pub code: Code,
}

/// What a piece of code uses.
#[derive(Clone, Default)]
pub struct Code {
    /// Where it is in the file.
    pub span: Range<usize>,
    /// Every name in it.
    pub names: HashSet<String>,
    /// Those that stand alone, and so may be functions in scope, unless it assigns to them.
    bare: HashSet<String>,
    assigned: HashSet<String>,
    /// Those that follow `self.` or its like.
    pub own_members: HashSet<String>,
    pub returns_a_value: bool,
    pub reading: Reading,
}

/// Whether code reads stdin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    #[default]
    No,
    /// It has the means: it opens a file, or calls code that is not in sight.
    Maybe,
    Yes,
}

impl Reading {
    /// For a string literal, which may be a path to stdin.
    pub fn of_string(text: &str) -> Self {
        let paths = ["dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];
        if paths.iter().any(|path| text.contains(path)) { Self::Yes } else { Self::No }
    }
}

impl Code {
    /// `reading` is the language's rule for one node.
    pub fn of<'a>(
        nodes: impl Iterator<Item = Node<'a>>,
        reading: impl Fn(Node<'a>) -> Reading,
    ) -> Self {
        let mut code = Self::default();
        for node in nodes {
            if code.span.is_empty() {
                code.span = node.range();
            }
            if node.kind().ends_with("identifier") && node.children().is_empty() {
                code.add_name(node.text(), node.text_before(), node.text_after());
            }
            code.returns_a_value |= node.is_return_with_value();
            code.reading = code.reading.max(reading(node));
        }
        code
    }

    /// The text around a name tells its role in the same way in every language here.
    pub fn add_name(&mut self, name: &str, before: &str, after: &str) {
        self.names.insert(name.to_owned());
        let before = before.trim_end();
        let owner = [".", "::", "->"].iter().find_map(|access| before.strip_suffix(access));
        let is_assigned =
            ["=", ":=", "in ", "of "].iter().any(|it| after.trim_start().starts_with(it))
                && !after.trim_start().starts_with("==");
        let role = match owner {
            Some(owner) if SELF.iter().any(|word| owner.ends_with(word)) => &mut self.own_members,
            // JavaScript's `...name` spreads it.
            Some(owner) if !owner.ends_with('.') => return,
            _ if is_assigned => &mut self.assigned,
            _ => &mut self.bare,
        };
        role.insert(name.to_owned());
    }

    /// Whether it has the name, and not for a variable of its own.
    pub fn uses_without_assigning(&self, name: &str) -> bool {
        self.names.contains(name) && !self.assigned.contains(name)
    }

    pub fn with_reading(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }

    pub fn add(&mut self, other: &Self) {
        self.names.extend(other.names.iter().cloned());
        self.bare.extend(other.bare.difference(&other.assigned).cloned());
        self.own_members.extend(other.own_members.iter().cloned());
        self.reading = self.reading.max(other.reading);
    }
}

impl Outline {
    /// For a language that is judged only as programs.
    pub fn of_program(_root: Node) -> Self {
        Self { is_script: true, ..Self::default() }
    }

    pub fn add_function(&mut self, function: Function, is_public: bool, mut code: Code) {
        // A parameter hides whatever else has its name.
        for parameter in &function.parameters {
            code.names.remove(&parameter.name);
            code.bare.remove(&parameter.name);
        }
        self.functions.push(Defined { function, is_public, code });
    }

    pub fn add_other(&mut self, name: &str, code: Code) {
        self.others.push((name.to_owned(), code));
    }

    /// In a script, a later definition replaces an earlier function or class of the same name.
    pub fn forget(&mut self, classes: &[String], name: &str) {
        self.functions.retain(|Defined { function, .. }| {
            let is_same = function.classes == classes && function.name == name;
            let is_member = classes.is_empty() && function.classes == [name];
            !is_same && !is_member
        });
    }

    /// Whether one function uses another. A script's methods cannot be reached by a bare name.
    pub fn calls(&self, caller: &Defined, callee: &Function) -> bool {
        let Code { bare, assigned, own_members, .. } = &caller.code;
        let name = &callee.name;
        let is_in_scope = callee.classes.is_empty() || !self.is_script;
        caller.function.name != *name
            && (own_members.contains(name)
                || is_in_scope && bare.contains(name) && !assigned.contains(name))
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().map(|defined| &defined.function)
    }

    pub fn mains(&self) -> impl Iterator<Item = &Function> {
        self.signatures().filter(|function| function.name == "main")
    }

    pub fn defines(&self, name: &str) -> bool {
        self.others.iter().any(|(other, _)| other == name)
            || self
                .signatures()
                .any(|function| function.name == name && function.classes.is_empty())
    }

    /// Whether any code has this name in it.
    pub fn names(&self, name: &str) -> bool {
        let functions = self.functions.iter().map(|defined| &defined.code);
        let mut all = functions.chain(self.others.iter().map(|(_, code)| code));
        self.top_level.names.contains(name) || all.any(|code| code.names.contains(name))
    }

    /// Whether the code has this name, and the file does not define it at its top level.
    pub fn lacks(&self, name: &str) -> bool {
        self.names(name) && !self.defines(name)
    }

    /// The layouts of `TreeNode` and `ListNode`, if the code has their names.
    pub fn named_layouts(&self) -> impl Iterator<Item = Layout> {
        [Layout::Tree, Layout::List].into_iter().filter(|layout| self.names(layout.class()))
    }

    /// Whether a driver can call it on an object.
    pub fn is_callable(&self, method: &Defined) -> bool {
        let Function { name, needs_object, consumes_object, .. } = &method.function;
        // Rust forbids a call of `drop`.
        let is_method = *needs_object && !consumes_object && name != "drop";
        (is_method || !self.respells_methods) && (method.is_public || !self.enforces_privacy)
    }

    pub fn has_main(&self) -> bool {
        self.mains().next().is_some()
    }

    /// All that may run when the file is started as a program.
    pub fn reached_from_start(&self) -> Code {
        let mut start = self.top_level.clone();
        if !self.is_script {
            start.names.insert("main".to_owned());
        }
        self.reached_from(start)
    }

    /// `start`, with every definition that it uses, directly or through others.
    pub fn reached_from(&self, start: Code) -> Code {
        let functions = self.functions.iter().map(|it| (&it.function.name, &it.code));
        let others = self.others.iter().map(|(name, code)| (name, code));
        let mut unreached: Vec<(&String, &Code)> = functions.chain(others).collect();
        let mut reached = start;
        while let Some(index) = unreached.iter().position(|(name, _)| reached.names.contains(*name))
        {
            reached.add(unreached.swap_remove(index).1);
        }
        reached
    }
}

/// Go exports a name by its capital.
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters))
}
