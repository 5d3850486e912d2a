//! The built-in comparisons.
