//! Constraints in English: a clause is a chain of comparisons, or a subject and a predicate.

mod answers;
mod calls;
mod characters;
mod claim;
mod clause;
mod complement;
mod indexed;
mod predicate;
mod restrictions;
mod subject;
mod values;
mod vocabulary;

pub use answers::{allows_any_order, allows_several_answers, tolerance};
pub use characters::characters;
pub use clause::{clause, facts};
pub use restrictions::{Restriction, are_numbers_accounted_for, without_denials};
pub use subject::{EDGES, nodes_of};
pub use values::{number_word, values};
pub use vocabulary::pattern;
