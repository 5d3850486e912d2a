//! `judge bench`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::RangedU64ValueParser;

use super::console::{Console, Status};
use super::judging::{Judging, random_seed};
use crate::problem::parse_duration;
use crate::report;
use crate::workflow::bench::{Bench, Request, bench};

const EXAMPLES: &str = "Examples:
  judge bench
  judge bench old.py new.py --size 1000,100000
  judge bench --family corridors --svg times.svg";

/// Time solutions against each other, and see how their time grows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a name below solutions/, or a unique file stem [default: all but the expected-wrong]
    #[arg(value_name = "SOLUTION", value_hint = clap::ValueHint::FilePath)]
    solutions: Vec<String>,
    /// Sizes of input, which may exceed the problem's limits [default: a sweep up to them]
    #[arg(long = "size", value_name = "N,N...", value_delimiter = ',', value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000_000))]
    sizes: Vec<usize>,
    /// Only this family of inputs, such as sparse or corridors
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,
    /// Also draw time against size in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Make the same inputs as an earlier benchmark [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop repeating after about this long
    #[arg(long = "for", value_name = "TIME", default_value = "16s", value_parser = parse_duration)]
    budget: Duration,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn execute(self, console: &Console) -> Result<Status> {
        let Self { solutions, sizes, families, svg, seed, budget, judging } = self;
        let seed = seed.unwrap_or_else(random_seed);
        let mut session = console.session(judging.options())?;
        // Only the builds share the machine.
        session.options.jobs = 1;
        let mut bench = bench(&session, &Request { solutions, sizes, families, seed, budget })?;
        if let Some(path) = svg
            && let Err(error) = draw(&bench, &path)
        {
            bench.errors.push(format!("{error:#}"));
        }
        console.notes.extend(report::bench::notes::notes(&bench));
        let lines = report::bench::render(&bench, console.columns())?;
        let json = report::bench::json::fields(&bench);
        console.finish(bench.as_expected(), &bench.errors, json, &lines)
    }
}

fn draw(bench: &Bench, path: &Path) -> Result<()> {
    let Some(svg) = report::bench::chart::svg(bench) else {
        bail!("cannot write {}: nothing was timed", path.display());
    };
    std::fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))
}
