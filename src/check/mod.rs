//! Deciding whether an answer is right.

pub mod compare;
