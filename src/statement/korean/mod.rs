//! Constraints in Korean: a clause is a chain of comparisons, or a subject and a predicate.
//!
//! Each syllable is a token, so the tables ignore spacing, and a particle is matched like a word.
//! Pages often name an input only by a noun ("학생의 수"), and leave out a subject that the sentence
//! before has. A [`Scope`] remembers both.

mod amount;
mod answers;
mod asides;
mod chain;
mod claim;
mod clause;
mod columns;
mod digits;
mod facts;
mod graphs;
mod marks;
mod modifiers;
mod nouns;
mod numbering;
mod predicate;
mod properties;
mod remarks;
mod scope;
mod sentence;
mod stems;
mod story;
mod subject;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod vocabulary;

pub use amount::numeral;
pub use answers::settings;
pub use asides::take_asides;
pub use columns::name_columns;
pub use modifiers::modifiers;
pub use numbering::assumed_counts;
pub use remarks::{is_promise, restricts};
pub use scope::Scope;
pub use sentence::{Meaning, aside, learn_noun, meaning, names_subject, read_all};
pub use story::{drop_loose_signs, speaks_of_input, states_structure};
pub use text::{ends_word, is_hangul, is_latin, mentions, spelled, words};
pub use vocabulary::pattern;
