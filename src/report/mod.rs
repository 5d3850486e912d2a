//! Results in, text out.

pub mod diff;
pub mod picture;
pub mod text;
