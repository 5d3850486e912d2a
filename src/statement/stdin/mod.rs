//! The input of a program that reads stdin, in no particular language.
//!
//! A site's reader finds a layout, as [`Line`]s, and [`prove`] checks it on the samples. The
//! [`Proof`] has the input's form, and turns the page's subscripted names into those that the
//! grammar knows. Before all that, [`normalized`] rewrites TeX. [`repair_mathjax`] and
//! [`repair_katex`] do that too, and join the lines that a browser has broken.

mod chains;
mod formulas;
mod katex;
mod layout;
mod mathjax;
mod proof;
mod samples;
mod subscripts;
#[cfg(test)]
mod tests;

pub use chains::chains;
pub use formulas::normalized;
pub use katex::repair_katex;
pub use layout::{Field, Kind, Line, count};
pub use mathjax::{has_doubles, repair_mathjax, without_doubles};
pub use proof::{Proof, prove};
pub use subscripts::{Rewritten, is_index, rewrite};
