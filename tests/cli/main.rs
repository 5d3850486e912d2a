//! End-to-end tests: each drives the real binary. One executable for all, since linking is slow.

mod add;
mod builds;
mod containment;
mod examples;
mod examples;
mod explain;
mod explain;
mod files;
mod init;
mod languages;
mod layouts;
mod misbehaviour;
mod run;
mod support;
