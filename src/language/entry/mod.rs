//! Whether a file is a function or a program, and which function to call.

use std::ops::RangeInclusive;

use serde::de::IgnoredAny;

use super::outline::{Function, Outline};
use super::{BuildError, Style, regex};
use crate::problem::{CaseFiles, Problem};

/// What the problem's inputs would be to a function.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arguments {
    Count(usize),
    /// Text that only a program can take.
    NotJson,
    /// There is no case to tell by.
    Unknown,
}

impl Arguments {
    /// From `[[input]]`, or else from the smallest of the first few cases.
    pub fn of(problem: &Problem) -> Self {
        if let Some(shape) = &problem.shape {
            return Self::Count(shape.names().len());
        }
        let size = |case: &CaseFiles| case.input.metadata().map_or(u64::MAX, |file| file.len());
        let case = problem.cases().0.into_iter().take(20).min_by_key(size);
        let Some(Ok(input)) = case.map(|case| problem.read_input(&case.input)) else {
            return Self::Unknown;
        };
        let values = input
            .arguments()
            .ok()
            .and_then(|json| serde_json::from_reader::<_, Vec<IgnoredAny>>(json.reader()).ok());
        values.map_or(Self::NotJson, |values| Self::Count(values.len()))
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub classes: Vec<String>,
    /// How many arguments it may take.
    pub arity: RangeInclusive<usize>,
    pub is_overloaded: bool,
    /// It is declared to return nothing, so its first argument is the answer.
    pub in_place: bool,
}

impl Entry {
    /// As the drivers of Python and JavaScript take it: CLASS FUNCTION IN_PLACE.
    pub fn as_arguments(&self) -> [String; 3] {
        let in_place = if self.in_place { "yes" } else { "" };
        [self.classes.join("."), self.name.clone(), in_place.to_owned()]
    }

    /// As C++ and Rust name it.
    pub fn path(&self) -> String {
        [&self.classes[..], std::slice::from_ref(&self.name)].concat().join("::")
    }
}

/// The style, and the entry that the file has even if it is run as a program.
pub fn choose(
    outline: &Outline,
    configured: Option<&str>,
    forced: Option<Style>,
    arguments: Arguments,
) -> Result<(Style, Option<Entry>), BuildError> {
    let takes_text = outline.reads_stdin || arguments == Arguments::NotJson;
    let is_program = forced.map_or(outline.has_main && takes_text, |style| style == Style::Program);
    let may_run = forced.is_none() && (outline.has_main || outline.reads_stdin);
    let search = Search { outline, arguments };
    let found = configured
        .and_then(|name| search.named(name))
        .or_else(|| search.named("solution"))
        .map(Ok)
        .or_else(|| search.root_of(Some("Solution")))
        // In a file that runs, a function of another name must also fit the cases.
        .or_else(|| {
            search
                .root_of(None)
                .filter(|root| !may_run || root.as_ref().is_ok_and(|f| search.fits(f)))
        });
    let function = match found {
        Some(Ok(function)) if *arity(function).end() > 0 || forced.is_some() => function,
        Some(Err(names)) if !is_program => {
            return Err(which_function(&format!("it could be {names}")));
        }
        None if forced == Some(Style::Function) => {
            return Err(which_function("none is named `solution`"));
        }
        _ => return Ok((Style::Program, None)),
    };
    if !is_program && let Some(node) = regex!(r"\b(ListNode|TreeNode)\b").find(&function.signature)
    {
        return Err(unsupported(&function.name, node.as_str()));
    }
    let is_namesake =
        |other: &&Function| other.name == function.name && other.classes == function.classes;
    let entry = Entry {
        name: function.name.clone(),
        classes: function.classes.clone(),
        arity: arity(function),
        is_overloaded: outline.functions.iter().filter(is_namesake).count() > 1,
        in_place: regex!(r"->\s*None\s*:|@returns? \{void\}|:rtype: *(None|void)")
            .is_match(&function.signature),
    };
    Ok((if is_program { Style::Program } else { Style::Function }, Some(entry)))
}

fn which_function(why: &str) -> BuildError {
    BuildError::Compile(format!(
        "cannot tell which function to call: {why}; set `function = \"NAME\"` in judge.toml"
    ))
}

pub fn unsupported(entry: &str, what: &str) -> BuildError {
    let remedy = "use numbers, booleans, strings, chars and lists of them";
    BuildError::Compile(format!(
        "`{entry}` has an unsupported type in its signature: {what}; {remedy}"
    ))
}

struct Search<'a> {
    outline: &'a Outline,
    arguments: Arguments,
}

impl<'a> Search<'a> {
    /// A method that a public one of `class Solution` calls is a helper, whatever its name.
    fn named(&self, name: &str) -> Option<&'a Function> {
        let all = self.outline.functions.iter();
        let is_caller = |other: &Function| other.classes == ["Solution"] && other.is_public;
        let namesakes = all
            .filter(|f| f.name == name && (f.classes.is_empty() || !self.is_used_by(f, is_caller)));
        namesakes.min_by_key(|f| {
            (!f.is_public, f.classes.len(), !self.fits(f), *arity(f).end() == 0, *arity(f).start())
        })
    }

    /// The member of the class, or of the top level, that the others are helpers of. If several
    /// are as likely, their names.
    fn root_of(&self, class: Option<&str>) -> Option<Result<&'a Function, String>> {
        let is_member = |f: &&Function| {
            f.classes.last().map(String::as_str) == class
                && f.name != "main"
                && Some(&*f.name) != class
                && *arity(f).end() > 0
        };
        let doubt = |f: &Function| {
            let is_void = regex!(r"\bvoid\b[^(]*\(").is_match(&f.signature);
            (self.is_used_by(f, |_| true), !f.is_public, !self.fits(f), is_void)
        };
        let members = || self.outline.functions.iter().filter(is_member);
        let best = members().min_by_key(|f| (doubt(f), *arity(f).start()))?;
        let mut names: Vec<_> = members()
            .filter(|f| doubt(f) == doubt(best))
            .map(|f| format!("`{}`", f.name))
            .collect();
        names.dedup();
        Some(if names.len() == 1 { Ok(best) } else { Err(names.join(" or ")) })
    }

    fn fits(&self, function: &Function) -> bool {
        matches!(self.arguments, Arguments::Count(count) if arity(function).contains(&count))
    }

    /// A `main`, and a function without parameters at the top level, only try the examples.
    fn is_used_by(&self, function: &Function, is_caller: impl Fn(&Function) -> bool) -> bool {
        let tries_examples =
            |f: &Function| f.name == "main" || *arity(f).end() == 0 && f.classes.is_empty();
        let callers = || {
            self.outline
                .functions
                .iter()
                .filter(|f| f.name != function.name && !tries_examples(f) && is_caller(f))
        };
        self.outline
            .mentions(&function.name)
            .any(|at| callers().any(|caller| caller.span.contains(&at)))
    }
}

fn arity(function: &Function) -> RangeInclusive<usize> {
    let mut depth = 0;
    let parameters = function.parameters.split(|letter| {
        depth += i32::from("<([{".contains(letter)) - i32::from(">)]}".contains(letter));
        letter == ',' && depth == 0
    });
    let parameters: Vec<_> =
        parameters.map(str::trim).filter(|it| !["", "void", "self"].contains(it)).collect();
    let is_rest = |parameter: &str| parameter.starts_with(['*', '.']);
    let required = parameters.iter().filter(|it| !it.contains('=') && !is_rest(it)).count();
    required..=if parameters.iter().any(|it| is_rest(it)) { usize::MAX } else { parameters.len() }
}

#[cfg(test)]
mod tests;
