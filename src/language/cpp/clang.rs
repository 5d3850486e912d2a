//! What code written for GCC needs under Clang and libc++, which is what a Mac has.

use super::common::SERVE;
use crate::language::recipe::Recipe;
use crate::language::syntax::Node;
use crate::language::{BuildError, Job, command, regex};

pub const LIBRARY_HEADER: &str = include_str!("../drivers/stdc++.hpp");

/// Its folder is searched last, so a real `bits/stdc++.h` comes first.
pub fn with_library_header(mut recipe: Recipe) -> Recipe {
    recipe.command.extend(command!["-idirafter", ".judge/include"]);
    // GCC's library keeps `random_shuffle` in every standard.
    recipe.command.extend(command!["-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE"]);
    recipe.with(".judge/include/bits/stdc++.h", LIBRARY_HEADER)
}

/// Clang has no `-fwhole-program`. So the variables whose names the driver uses become `static`.
/// Functions need not: C++ links them by other names.
pub fn with_private_globals(job: &Job) -> String {
    let mut declarations = Vec::from_iter(job.tree.root().walk(outside_definitions));
    declarations.retain(|node| node.kind() == "declaration");
    // A name that is anywhere declared `extern` or the like cannot be `static`.
    let mut never_static = Vec::new();
    for &declaration in &declarations {
        if declaration.child("storage_class_specifier").is_some() {
            never_static.extend(variables(declaration).iter().map(|variable| variable.name));
        }
    }
    let mut text = job.source.text.clone();
    for declaration in declarations.into_iter().rev() {
        let mut variables = variables(declaration);
        let can_be_static = variables.iter().all(|it| !never_static.contains(&it.name));
        variables.retain(|variable| is_called_by_driver(variable.name));
        if !can_be_static {
            rename_for_linker(&mut text, &variables);
        } else if !variables.is_empty() {
            text.insert_str(declaration.range().start, "static ");
        }
    }
    text
}

fn rename_for_linker(text: &mut String, variables: &[Variable]) {
    for Variable { name, declarator } in variables.iter().rev() {
        // It may be a function of the C library, which must keep its name.
        if declarator.descendants().all(|part| part.kind() != "function_declarator") {
            text.insert_str(declarator.range().end, &format!(" __asm__(\"__judge_own_{name}\")"));
        }
    }
}

fn outside_definitions(node: Node) -> Vec<Node> {
    let is_outside = node.kind() == "translation_unit" || node.kind().starts_with("preproc_");
    if is_outside { node.children() } else { Vec::new() }
}

struct Variable<'a> {
    name: &'a str,
    /// The name with its stars and brackets, and without its initial value.
    declarator: Node<'a>,
}

fn variables(declaration: Node<'_>) -> Vec<Variable<'_>> {
    let mut variables = Vec::new();
    for mut declarator in declaration.children() {
        if declarator.kind() == "init_declarator" {
            declarator = declarator.field("declarator").unwrap_or(declarator);
        }
        let nested = std::iter::successors(Some(declarator), |&outer| inner_declarator(outer));
        if let Some(name) = nested.last()
            && name.kind() == "identifier"
        {
            variables.push(Variable { name: name.text(), declarator });
        }
    }
    variables
}

fn inner_declarator(outer: Node) -> Option<Node> {
    if matches!(outer.kind(), "parenthesized_declarator" | "reference_declarator") {
        return outer.children().pop();
    }
    outer.field("declarator")
}

fn is_called_by_driver(name: &str) -> bool {
    regex!(r"(\w+)\(").captures_iter(SERVE).any(|call| &call[1] == name)
}

/// The sites compile with GCC's library, so the lack of its extensions is no error of the file's.
pub fn explain(job: &Job, message: String) -> BuildError {
    let extension = regex!(
        r"error: [^\n]*?('(?:ext|tr[12]|bits)/[^']+' file not found|'\w+' in namespace 'std::(?:ranges|ranges::views|views)'|\b(?:__gcd|__lg|__gnu_\w+|_Find_(?:first|next))\b)"
    );
    let Some(found) = extension.captures(&message) else { return BuildError::Compile(message) };
    let mut arguments = vec!["-dM", "-E", "-include", "cstddef", "-xc++", "/dev/null"];
    arguments.extend(job.flags.iter().map(String::as_str).filter(|it| it.starts_with("-stdlib")));
    let macros = job.builder.ask_once(&job.toolchain, &arguments).unwrap_or_default();
    if !macros.contains("_LIBCPP_VERSION") {
        return BuildError::Compile(message);
    }
    BuildError::Lacking(format!(
        "it needs {}, which Clang's library lacks: install GCC, such as with `brew install gcc`, \
         and name it, as in `tool = \"g++-15\"`, under [language.cpp]",
        found[1].trim_end_matches(" file not found")
    ))
}
