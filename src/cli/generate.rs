//! `judge generate`.

use std::num::NonZeroUsize;

use anyhow::Result;
use serde_json::json;

use super::console::{Console, Format, Status};
use super::judging::random_seed;
use crate::workflow::engine::session::Options;
use crate::workflow::generate::{Request, generate};

const EXAMPLES: &str = "Examples:
  judge generate --seed 1
  judge generate --size 100000 | judge add large";

/// Print one new input
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Its lengths and counts, where their bounds allow [default: 8]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroUsize>,
    /// The kind of input, as in `bench` [default: the first]
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Make the same input as before [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let session = console.session(Options { jobs: 1, ..Options::default() })?;
        let request = Request {
            size: self.size.map(usize::from),
            family: self.family,
            seed: self.seed.unwrap_or_else(random_seed),
        };
        let generated = generate(&session, &request)?;
        let text = generated.input.text.to_vec()?;
        if console.format == Format::Text {
            // Not escaped or laid out, since it is meant for a file or a pipe.
            console.write(&text)?;
        }
        let fields = json!({
            "input": String::from_utf8_lossy(&text),
            "family": generated.family,
            "size": generated.size,
            "seed": generated.seed,
            "in_limits": generated.in_limits,
        });
        console.finish(true, &[], fields, &[])
    }
}
