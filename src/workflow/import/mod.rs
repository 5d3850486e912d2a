//! Turns examples from a site into cases.
