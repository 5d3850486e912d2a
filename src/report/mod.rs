//! Results in, text out.

pub mod add;
pub mod bench;
mod cause;
pub mod check;
pub mod diff;
pub mod doctor;
pub mod explain;
pub mod import;
pub mod init;
mod input;
pub mod json;
pub mod junit;
pub mod layout;
pub mod markdown;
mod matrix;
pub mod picture;
pub mod run;
pub mod run_result;
mod scores;
pub mod stress;
mod svg_canvas;
pub mod text;
mod tree;
