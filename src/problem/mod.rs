//! A problem folder: its configuration, cases and solutions.

mod comparison;
mod config;
mod fault;
mod names;
mod text;
mod units;

pub use comparison::{Comparison, Mode};
pub use config::{Config, LanguageConfig, Protocol, Puzzle, Tool};
pub use fault::Fault;
pub use names::{natural_order, nearest};
pub use text::decode;
pub use units::{parse_duration, parse_size};
