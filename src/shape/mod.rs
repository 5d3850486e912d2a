//! One description of the input.
