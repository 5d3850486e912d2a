//! Finds the function that a file offers as its solution.

use crate::language::outline::{Defined, Outline};
use crate::language::regex;
use crate::language::sample::Sample;
use crate::language::signature::{Function, Type, Typing};

pub enum Found<'a> {
    One(&'a Function),
    /// The names of several that are as likely.
    Several(Vec<String>),
    Nothing,
}

pub struct Search<'a> {
    pub outline: &'a Outline,
    pub sample: &'a Sample,
}

/// The reasons to think that a function is not the entry, weightiest first. The least is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubts {
    is_test: bool,
    is_called_by_another: bool,
    is_private: bool,
    classes_around_it: usize,
    has_wrong_count: bool,
    has_wrong_types: bool,
    takes_nothing: bool,
    is_demo_helper: bool,
    returns_nothing: bool,
}

impl<'a> Search<'a> {
    /// The function that judge.toml names, else `solution`, else the one in `class Solution`.
    pub fn conventional(&self, configured: Option<&str>) -> Found<'a> {
        let mut namesakes = self.named(configured.unwrap_or_default());
        if namesakes.is_empty() {
            namesakes = self.named("solution");
            namesakes.retain(|defined| !self.is_helper_method(defined));
        }
        if namesakes.is_empty() { self.root_of(Some("Solution")) } else { self.best(&namesakes) }
    }

    pub fn top_level(&self) -> Found<'a> {
        self.root_of(None)
    }

    fn named(&self, name: &str) -> Vec<&'a Defined> {
        self.outline.functions.iter().filter(|defined| defined.function.name == name).collect()
    }

    /// A method that a public one of `class Solution` calls is a helper, whatever its name.
    fn is_helper_method(&self, method: &Defined) -> bool {
        !method.function.classes.is_empty()
            && self.callers(method).any(|it| it.function.classes == ["Solution"] && it.is_public)
    }

    /// The member of the class, or of the top level, that the others are helpers of.
    fn root_of(&self, class: Option<&str>) -> Found<'a> {
        let mut members = Vec::new();
        for defined in &self.outline.functions {
            let function = &defined.function;
            let is_member = function.classes.last().map(String::as_str) == class;
            let is_special = ["main", "__init__", "constructor"].contains(&function.name.as_str());
            if is_member && !is_special && function.takes_arguments() {
                members.push(defined);
            }
        }
        self.best(&members)
    }

    fn best(&self, candidates: &[&'a Defined]) -> Found<'a> {
        let doubts: Vec<Doubts> = candidates.iter().map(|defined| self.doubts(defined)).collect();
        let least = doubts.iter().min();
        let mut tied: Vec<&Function> = Vec::new();
        for (defined, own) in candidates.iter().zip(&doubts) {
            if Some(own) == least {
                tied.push(&defined.function);
            }
        }
        let mut names: Vec<String> = tied.iter().map(|function| function.name.clone()).collect();
        names.dedup();
        // Of overloads that no case tells apart, the one with more parameters is the helper.
        match tied.into_iter().min_by_key(|function| *function.arity().start()) {
            None => Found::Nothing,
            Some(only) if names.len() == 1 => Found::One(only),
            Some(_) => Found::Several(names),
        }
    }

    fn doubts(&self, defined: &Defined) -> Doubts {
        let function = &defined.function;
        Doubts {
            is_test: self.is_test(defined),
            is_called_by_another: self.callers(defined).next().is_some(),
            is_private: !defined.is_public,
            classes_around_it: function.classes.len(),
            has_wrong_count: !self.sample.has_count_for(function),
            has_wrong_types: !self.sample.fits(function),
            takes_nothing: !function.takes_arguments(),
            is_demo_helper: has_name_of_converter(function) && self.is_used_by_main(function),
            returns_nothing: function.result == Type::Nothing,
        }
    }

    fn is_used_by_main(&self, function: &Function) -> bool {
        let mut all = self.outline.functions.iter();
        all.any(|it| it.function.name == "main" && it.code.uses_without_assigning(&function.name))
    }

    /// The other functions that it is a helper of.
    fn callers(&self, callee: &Defined) -> impl Iterator<Item = &'a Defined> {
        self.outline.functions.iter().filter(|caller| {
            self.outline.calls(caller, &callee.function)
                && (caller.is_public || !callee.is_public)
                && !self.is_test(caller)
        })
    }

    /// Whether it only tries other functions out: a `main`, a unit test, or a `check(given, wanted)`.
    fn is_test(&self, defined: &Defined) -> bool {
        let function = &defined.function;
        if !function.takes_arguments() {
            return function.classes.is_empty() || function.name.starts_with("test");
        }
        let returns_nothing = match function.typing {
            Typing::Static => function.result == Type::Nothing,
            Typing::Hinted | Typing::Loose => !defined.code.returns_a_value,
        };
        let has_wrong_count =
            matches!(self.sample, Sample::Arguments { .. }) && !self.sample.has_count_for(function);
        function.name == "main"
            || (returns_nothing && (has_wrong_count || takes_expected_answer(function)))
    }
}

/// Such as `buildList` or `toSlice`, with which a demo makes an input or shows a result. They take the
/// same cases as the entry, and without a `class Solution` nothing else sets them apart.
fn has_name_of_converter(function: &Function) -> bool {
    let name = function.name.to_lowercase().replace('_', "").replace("linked", "");
    let converts = regex!(
        "^((build|create|make|new)(list|tree)?|(list|tree)?to(slice|array|vec)|(slice|array|vec)to(list|tree))$"
    );
    let prints =
        regex!("^(print|show)(list|tree)?$").is_match(&name) && function.result == Type::Nothing;
    function.classes.is_empty()
        && function.parameters.len() == 1
        && (converts.is_match(&name) || prints)
}

/// As in `check(given, expected = 3)`, whose default lets it take the same cases as the entry.
fn takes_expected_answer(function: &Function) -> bool {
    let Some(last) = function.parameters.last() else { return false };
    last.has_default && last.name.starts_with("expect")
}
