//! Programmers' pages: a statement that introduces the parameters, 제한사항, and a table of examples.

mod assumptions;
mod fields;
mod parts;
mod statement;
#[cfg(test)]
mod tests;

use super::example::{Body, Example};
use super::function::{Arguments, NO_STATEMENT};
use super::korean::{self, Scope};
use super::model::{Inputs, Page, Place, Sentence};
use crate::site::Site;
use parts::{Line, Parts};

pub fn read(lines: &[&str], examples: &[&Example]) -> Option<Page> {
    let parts = Parts::split(lines, examples.first()?.line)?;
    let mut are_lists = true;
    for example in examples {
        let Body::Call { result, .. } = &example.body else { return None };
        are_lists &= result.starts_with('[');
    }
    let all = parts.statement.iter().chain(&parts.constraints).chain(&parts.answers);
    let settings = korean::settings(&Vec::from_iter(all.map(|line| line.text.clone())), are_lists);
    let mut inputs = inputs(&parts, examples);
    let sentences = match &mut inputs {
        Ok(inputs) => sentences(&parts, inputs),
        Err(_) => parts.constraints.iter().map(|line| Sentence::new(&line.text, None)).collect(),
    };
    Some(Page { site: Site::Programmers, settings, inputs, sentences })
}

/// The error is a clause that says why the form is unknown.
fn inputs(parts: &Parts, examples: &[&Example]) -> Result<Inputs, String> {
    let mut arguments = Arguments::of(examples)?;
    if arguments.names.is_empty() && arguments.samples.iter().all(|one| one.values.len() == 1) {
        arguments.names.extend(statement::only_name(&parts.constraints));
    }
    arguments.into_inputs()
}

fn sentences(parts: &Parts, inputs: &mut Inputs) -> Vec<Sentence> {
    let lines = parts.statement.iter().chain(&parts.constraints);
    let mut scope = Scope::new(inputs, lines.clone().map(|line| &line.tokens[..]));
    for line in lines {
        statement::describe_inputs(&mut scope, line);
    }
    let mut nearest: Option<Place> = None;
    for line in &parts.constraints {
        inputs.given.extend(korean::name_columns(&mut scope, nearest.as_ref(), &line.tokens));
        let named = line.tokens.iter().find_map(|token| scope.names.places(&token.text).pop());
        nearest = named.or(nearest);
        korean::learn_noun(&mut scope, &line.tokens);
    }
    let mut sentences = korean::read_all(&mut scope, &mut inputs.given, |scope| {
        let constraints = constraints(scope, &parts.constraints);
        let mut sentences = statement::promises(scope, &parts.statement, &constraints);
        sentences.extend(constraints);
        sentences
    });
    korean::drop_loose_signs(&mut sentences);
    sentences.extend(korean::assumed_counts(&scope, inputs, &sentences));
    sentences.extend(assumptions::unstated(&scope, parts, inputs, &sentences));
    if parts.statement.is_empty() {
        sentences.push(Sentence::new(NO_STATEMENT, None));
    }
    sentences
}

fn constraints(scope: &mut Scope, lines: &[Line]) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        // A legend only explains the values that the sentence above it allows.
        if line.legend().is_some_and(|(value, _)| !scope.names.is_defined(&value))
            && !korean::restricts(&line.tokens)
        {
            continue;
        }
        let legend = Vec::from_iter(lines[index + 1..].iter().map_while(Line::legend));
        if !legend.is_empty() {
            scope.legend = legend;
        }
        let meaning = statement::introduction(scope, line)
            .unwrap_or_else(|| korean::meaning(scope, &line.tokens));
        sentences.extend(meaning.into_sentence(&line.text));
    }
    sentences
}
