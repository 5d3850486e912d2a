//! What is particular to Ricochet Robot: its rules, its paths and its hard boards.
//!
//! Nothing here gives a verdict. Answers come from the case files and the reference solution;
//! these searches exist to draw pictures and to build boards.

mod board;
mod families;
mod lesson;
mod search;
mod walk;

pub use board::{Board, Cell, Direction, Slide};
pub use families::{FAMILIES, Family};
pub use lesson::{Lesson, Truth};
pub use walk::{Step, Walk};
