//! The input of a program that reads stdin, in no particular language.
//!
//! A site's reader finds a layout, as [`Line`]s, and [`prove`] checks it on the samples. The
//! [`Proof`] has the input's form, and turns the page's subscripted names into those that the
//! grammar knows. Before all that, [`plain`] rewrites TeX. [`mend`] and [`mend_scripts`] do that too,
//! and join the lines that a browser has broken.

mod chains;
mod formulas;
mod layout;
mod pieces;
mod proof;
mod samples;
mod scripts;
mod subscripts;
#[cfg(test)]
mod tests;

pub use chains::chains;
pub use formulas::plain;
pub use layout::{Field, Kind, Line, count};
pub use pieces::{has_echoes, mend, without_echoes};
pub use proof::{Proof, prove};
pub use scripts::mend_scripts;
pub use subscripts::{Rewritten, is_index, rewrite};
