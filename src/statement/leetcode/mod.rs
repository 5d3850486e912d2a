//! LeetCode's pages: a statement, examples that name the arguments, and a list of constraints.

mod answers;
mod arguments;
mod columns;
mod conventions;
mod design;
mod pair_sum;
mod parts;
mod promises;
mod roles;
mod statement;
mod structures;
#[cfg(test)]
mod tests;

use super::english;
use super::example::Example;
use super::function::NO_STATEMENT;
use super::grammar::{Names, Notation};
use super::model::{Expr, Fact, Inputs, NodeType, Page, Sentence};
use crate::site::Site;
use parts::{Line, Parts};

const NOTATION: Notation = Notation { flattens_powers: true, implies_products: false };
const NO_CONSTRAINTS: &str = "assumed: the constraints, which were not pasted, say nothing more";

pub fn read(lines: &[&str], examples: &[&Example]) -> Option<Page> {
    if !examples.iter().all(|example| example.is_call()) {
        return None;
    }
    let parts = Parts::split(lines, examples.first()?.line, examples.last()?.line)?;
    let settings = answers::settings(&parts, examples);
    let mut inputs = arguments::inputs(&parts, examples);
    let sentences = match &mut inputs {
        Ok(inputs) => sentences(&parts, inputs),
        Err(_) => parts.constraints.iter().map(|line| Sentence::new(&line.text, None)).collect(),
    };
    Some(Page { site: Site::LeetCode, settings, inputs, sentences })
}

fn sentences(parts: &Parts, inputs: &mut Inputs) -> Vec<Sentence> {
    let mut names = Names::new(inputs.record.clone(), NOTATION);
    let node_types = [NodeType::LinkedList, NodeType::BinaryTree, NodeType::NaryTree];
    for holder in english::nodes_of(&names, &node_types) {
        for name in ["Node", "node", "TreeNode", "ListNode"] {
            names.define(name, Expr::value(&holder.each()));
        }
    }
    conventions::define_aliases(&mut names, parts);
    inputs.given.extend(conventions::grids(&names, parts, &inputs.examples));
    inputs.given.extend(conventions::characters(&names, parts, &inputs.examples));
    for line in parts.statement.iter().chain(&parts.constraints) {
        inputs.given.extend(columns::name_columns(&mut names, &inputs.examples, line));
    }
    conventions::define_subscripts(&mut names, parts);
    inputs.given.extend(columns::find_graph(&mut names, parts, &inputs.examples));
    // A name may be used before it is defined, and may be defined by another.
    for _ in 0..2 {
        for line in &parts.constraints {
            let facts = constraint(&names, line).unwrap_or_default();
            inputs.given.extend(learn(&mut names, &facts));
        }
        for line in &parts.statement {
            let facts = promises::introduced(&names, line);
            inputs.given.extend(learn(&mut names, &facts));
        }
    }
    inputs.given.extend(conventions::define_sides(&mut names, parts));
    let mut constraints = Vec::new();
    for line in parts.constraints.iter().filter(|line| !answers::is_about_answers(line)) {
        let is_shifted = conventions::counts_from_one(parts, line);
        let facts = if is_shifted { None } else { constraint(&names, line) };
        constraints.push(Sentence::new(&line.text, facts));
    }
    let mut sentences = promises::promises(&names, parts, &constraints);
    sentences.extend(constraints);
    pair_sum::read_uniqueness(&names, parts, &mut sentences);
    for (part, assumption) in
        [(&parts.statement, NO_STATEMENT), (&parts.constraints, NO_CONSTRAINTS)]
    {
        if part.is_empty() {
            sentences.push(Sentence::new(assumption, None));
        }
    }
    sentences
}

fn constraint(names: &Names, line: &Line) -> Option<Vec<Fact>> {
    columns::definition(names, line).or_else(|| english::facts(names, &line.tokens))
}

fn learn(names: &mut Names, facts: &[Fact]) -> Vec<Fact> {
    facts.iter().filter_map(|fact| names.learn(fact)).flatten().collect()
}
