//! Codeforces' pages: a header with the limits, a story, and sections Input and Output in prose.
//!
//! A sentence such as "The second line contains n integers a1, …, an (1 ≤ ai ≤ 100)" is a
//! *declaration*. The declarations give the layout, which the samples must confirm.

mod declaration;
mod group;
mod layout;
mod names;
mod parts;
mod sentences;
#[cfg(test)]
mod tests;

use super::contest::{self, Collector, Reader};
use super::example::Example;
use super::model::{Page, Sentence};
use crate::site::Site;
use parts::Parts;

pub fn read(lines: &[&str], examples: &[&Example]) -> Option<Page> {
    if examples.iter().any(|example| example.is_call()) {
        return None;
    }
    let parts = Parts::split(lines, examples.first()?.line)?;
    let settings = contest::settings(&parts.header, &parts.story, &parts.output, examples);
    let mut input = parts.input.clone();
    let declarations = declaration::find(&mut input);
    let proof = if parts.is_interactive {
        Err("the problem is interactive")
    } else {
        layout::find(&declarations, examples).ok_or("its layout was not found in the Input section")
    };
    let (inputs, sentences) = match proof {
        Ok(proof) => {
            let reader = Reader::new(proof, declaration::first_indexes(&declarations), &input);
            let (inputs, sentences) = Collector::run(reader, |collector| {
                sentences::read(collector, &input, &declarations);
                for line in parts.story.iter().chain(&parts.output).chain(&parts.guarantees) {
                    collector.add_story(line);
                }
            });
            (Ok(inputs), sentences)
        }
        Err(cause) => {
            let unread = input.iter().map(|line| Sentence::new(&line.text, None));
            (Err(cause.to_owned()), unread.collect())
        }
    };
    Some(Page { site: Site::Codeforces, settings, inputs, sentences })
}
