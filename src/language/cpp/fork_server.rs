//! Batches for native programs, through a library that is loaded into them.

use std::path::PathBuf;

use super::C;
use crate::language::recipe::Recipe;
use crate::language::{BuildError, Job, Profile, command};
use crate::runner::Batching;

const SOURCE: &str = ".judge/fork_server.c";
const LIBRARY: &str = ".judge/fork_server.so";

/// Without a C compiler, or on another system, each input starts the program anew.
pub fn batching(job: &Job) -> Batching {
    if !cfg!(target_os = "linux") || job.profile != Profile::Batched {
        return Batching::Never;
    }
    match build(job) {
        // The loader would split the path at these.
        Ok(library) if library.to_string_lossy().contains([' ', ':']) => Batching::Never,
        Ok(library) => Batching::ByPreload(library),
        Err(error) => {
            log::debug!("programs take no batches: {error}");
            Batching::Never
        }
    }
}

fn build(job: &Job) -> Result<PathBuf, BuildError> {
    let toolchain = job.builder.toolchain(&C)?;
    let command = command![&toolchain.path, "-O2", "-shared", "-fPIC", SOURCE, "-o", LIBRARY];
    let recipe = Recipe::new(command).with(SOURCE, include_str!("../drivers/fork_server.c"));
    Ok(job.builder.compile(&toolchain, &recipe)?.join(LIBRARY))
}
