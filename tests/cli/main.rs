//! End-to-end tests: each drives the real binary. One executable for all, since linking is slow.

mod add;
mod examples;
mod explain;
mod files;
mod init;
mod layouts;
mod builds;
mod containment;
mod examples;
mod explain;
mod languages;
mod misbehaviour;
mod run;
mod support;
