//! English sentences about the input of a program, as Codeforces and AtCoder write them.
//!
//! A site's reader proves a layout with `stdin`, and makes a [`Reader`] of the proof. That reads
//! clauses with the phrases here, and leaves the plainer ones to `english`. A [`Collector`] gathers
//! the page's sentences, and makes sure that no restriction in them goes unnoticed.

mod alphabets;
mod answers;
mod asides;
mod clauses;
mod collector;
mod entry;
mod graphs;
mod indexes;
mod limits;
mod permutations;
mod predicates;
mod reader;
mod restrictions;
mod roles;
mod spelling;
mod subjects;
mod sums;
mod vocabulary;

pub use answers::settings;
pub use asides::{ASIDE, split_asides};
pub use collector::Collector;
pub use entry::Entry;
pub use indexes::differ;
pub use reader::Reader;
pub use restrictions::About;
pub use spelling::{Line, is_small_word, lines};
pub use vocabulary::{Mention, pattern};

/// With more lines above its examples a paste is no page, even if each sign has a line.
pub const MAX_PAGE_LINES: usize = 10_000;

/// `first_example` is a line number, from 1. None if the paste is too long to be a page.
pub fn above_examples<'a>(page: &'a [&'a str], first_example: usize) -> Option<&'a [&'a str]> {
    page.get(..first_example.checked_sub(1)?).filter(|above| above.len() <= MAX_PAGE_LINES)
}
