//! One module for each command. They return plain results, emit progress events and print nothing.

pub mod import;
