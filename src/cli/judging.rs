//! The options of every command that runs solutions.

use std::sync::Once;
use std::time::Duration;

use anyhow::Result;

use super::console::Console;
use crate::language::Style;
use crate::problem::{parse_duration, parse_size};
use crate::workflow::engine::session::{Options, Session};
use crate::{report, runner};

#[derive(clap::Args)]
#[command(next_help_heading = "Judging options")]
pub struct Judging {
    /// How many to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
    /// CPU time for each case, such as 2s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Memory for each case, such as 256M
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// Call a function, or run a program on stdin [default: detected]
    #[arg(long)]
    style: Option<Style>,
}

impl Judging {
    pub fn options(&self) -> Options {
        let jobs = match self.jobs {
            Some(jobs) => usize::from(jobs),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        Options {
            jobs,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            style: self.style,
            ..Options::default()
        }
    }
}

/// Short enough to type again.
pub fn random_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

impl Console {
    /// Opens the problem. From here on, a signal asks for an orderly stop.
    pub fn session(&self, options: Options) -> Result<Session> {
        static FIRST: Once = Once::new();
        let mut prepared = Ok(());
        FIRST.call_once(|| prepared = self.prepare(options.jobs));
        prepared?;
        let session = Session::open(&self.folder, options, self.events())?;
        log::debug!(
            "limits: {:?} of CPU time and {}; jobs: {}",
            session.limits.cpu,
            report::text::memory(session.limits.memory),
            session.options.jobs
        );
        if runner::largest_stack() < session.limits.memory {
            let most = report::text::memory(runner::largest_stack());
            self.notes
                .add(format!("`ulimit -Hs` holds stacks to {most}, so deep recursion may crash."));
        }
        Ok(session)
    }

    fn prepare(&self, jobs: usize) -> Result<()> {
        runner::stop::catch_signals()?;
        rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
        if let Some(warning) = report::doctor::warning(&runner::protections()) {
            self.notes.add(warning);
        }
        Ok(())
    }
}
