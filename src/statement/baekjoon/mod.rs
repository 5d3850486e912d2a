//! Baekjoon's pages in Korean: a table of limits, then 문제, 입력, 출력, 제한 and the samples.
//!
//! The clauses of 입력 that say what a line holds give the layout, which the samples must confirm.

mod contents;
mod declaration;
mod formulas;
mod layout;
mod parts;
mod sentences;
#[cfg(test)]
mod tests;

use super::example::Example;
use super::korean;
use super::model::{Page, Sentence, Settings};
use crate::site::Site;
use parts::Parts;

const NO_LAYOUT: &str = "no layout that the page's 입력 section describes fits the examples";
const SPECIAL_JUDGE: &str = "스페셜 저지";

pub fn read(lines: &[&str], examples: &[&Example]) -> Option<Page> {
    if examples.iter().any(|example| example.is_call()) {
        return None;
    }
    let parts = Parts::split(lines)?;
    let input = declaration::read(&parts.input);
    let (inputs, sentences) = match layout::find(&input, examples) {
        Some(mut layout) => {
            let sentences = sentences::read(&parts, &input, &mut layout);
            (Ok(layout.proof.inputs), sentences)
        }
        None => {
            let all = parts.input.iter().chain(&parts.constraints);
            (Err(NO_LAYOUT.to_owned()), all.map(|text| Sentence::new(text, None)).collect())
        }
    };
    Some(Page { site: Site::Baekjoon, settings: settings(&parts), inputs, sentences })
}

fn settings(parts: &Parts) -> Settings {
    let mut settings = korean::settings(&parts.output, false);
    // The site has a checker of its own for a tolerance too.
    if parts.header.iter().any(|line| line.contains(SPECIAL_JUDGE)) && settings.tolerance.is_none()
    {
        settings.several_answers.get_or_insert(SPECIAL_JUDGE.to_owned());
    }
    settings.time_limit = parts.time_limit();
    settings.memory_limit = parts.memory_limit();
    settings
}
