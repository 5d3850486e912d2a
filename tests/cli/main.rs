//! End-to-end tests: each drives the real binary. One executable for all, since linking is slow.

mod run;
mod support;
