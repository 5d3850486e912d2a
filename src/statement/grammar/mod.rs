//! The grammar that all sites share: tokens, chains of comparisons, and tables of phrases.

mod budget;
mod chain;
mod formats;
mod names;
mod number;
mod phrase;
mod scan;
#[cfg(test)]
mod tests;
mod token;

pub use chain::{compare, comparisons, expression, expressions};
pub use formats::time_pattern;
pub use names::Names;
pub use number::Notation;
pub use phrase::{Captures, Pattern, Phrase, Table, Vocabulary};
pub use scan::{closing_bracket, has, is_relation, outside_brackets, split_outside};
pub use token::{Class, Token, tokens};
