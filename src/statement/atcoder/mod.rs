//! AtCoder's English pages: a statement, a list of constraints, and a picture of the input's format.

mod format;
mod layout;
mod parts;
#[cfg(test)]
mod tests;

use super::contest::{self, Collector, Reader};
use super::example::Example;
use super::grammar::has;
use super::model::{Page, Sentence};
use crate::site::Site;
use parts::Parts;

pub fn read(lines: &[&str], examples: &[&Example]) -> Option<Page> {
    if examples.iter().any(|example| example.is_call()) {
        return None;
    }
    let parts = Parts::split(lines, examples.first()?.line)?;
    let settings = contest::settings(&parts.header, &parts.statement, &parts.output, examples);
    let (inputs, sentences) = match layout::find(&parts, examples) {
        Some((proof, first_indexes)) => {
            let reader = Reader::new(proof, first_indexes, &parts.constraints);
            let (inputs, sentences) =
                Collector::run(reader, |collector| read_sentences(collector, &parts));
            (Ok(inputs), sentences)
        }
        None => {
            let unread = parts.constraints.iter().map(|line| Sentence::new(&line.text, None));
            (Err("the format in its Input section was not understood".to_owned()), unread.collect())
        }
    };
    Some(Page { site: Site::AtCoder, settings, inputs, sentences })
}

fn read_sentences(collector: &mut Collector, parts: &Parts) {
    collector.reader.focus_on_all();
    for line in &parts.constraints {
        collector.add_constraint(line);
    }
    for line in parts
        .remarks
        .iter()
        .filter(|line| !has(&line.tokens, &["format", "formats", "follows", "standard"]))
    {
        collector.add_remark(line);
    }
    for line in parts.statement.iter().chain(&parts.output) {
        collector.add_story(line);
    }
}
