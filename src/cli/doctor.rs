//! `judge doctor`.

use anyhow::Result;

use super::console::{Console, Status};
use crate::report;
use crate::workflow::doctor::doctor;

/// Show the toolchains found and the protections in force
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge doctor")]
pub struct Args {}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let environment = doctor(&console.folder);
        console.notes.extend(environment.notes.clone());
        console.finish(
            true,
            &[],
            &environment,
            &report::doctor::render(&environment, console.columns()),
        )
    }
}
