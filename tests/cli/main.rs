//! End-to-end tests: each drives the real binary. One executable for all, since linking is slow.

mod examples;
mod explain;
mod run;
mod support;
