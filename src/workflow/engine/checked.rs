//! Repeats a run in a build that stops at undefined behaviour and overflow.
//!
//! Such a build is slow and large, so it is never timed: all that counts is a report of its checks.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::candidate::Candidate;
use super::run_result::RunResult;
use super::session::Session;
use super::{Mode, Stopped};
use crate::check::Case;
use crate::language::Profile;
use crate::runner::stop;
use crate::verdict::Verdict;

impl Session {
    /// The result with what the checked build adds. A pass becomes RE if that stops at a check,
    /// unless the solution is expected to fail in some other way. A failure only gains its cause.
    pub fn with_checks(
        &self,
        candidate: &Candidate,
        case: &Case,
        mut result: RunResult,
    ) -> Result<RunResult, Stopped> {
        let is_wanted = match result.verdict {
            Verdict::Accepted => !candidate.solution.expectation.must_fail(),
            Verdict::WrongAnswer | Verdict::RuntimeError => !result.is_from_checked_build(),
            _ => false,
        };
        let checked = if is_wanted { self.checked_build(candidate) } else { None };
        let Some(checked) = checked else { return Ok(result) };
        let started = Instant::now();
        let run = self.run_unjudged(checked, case, Mode::Usual)?;
        self.checking_micros.fetch_add(started.elapsed().as_micros() as u64, Relaxed);
        match run.crash {
            _ if result.verdict == Verdict::RuntimeError && result.line().is_some() => {}
            Some(crash) if result.verdict == Verdict::RuntimeError => result.crash = Some(crash),
            Some(crash) if crash.is_check => {
                if result.verdict == Verdict::Accepted {
                    result.verdict = Verdict::RuntimeError;
                    result.reason = Some(format!("A checked build stops it. {crash}"));
                }
                result.crash = Some(crash);
            }
            _ if run.verdict != Verdict::Accepted && result.verdict == Verdict::Accepted => {
                self.note_unchecked_run(candidate, run.verdict);
            }
            _ => {}
        }
        if result.verdict != Verdict::Accepted {
            result.warnings.clone_from(&checked.warnings);
        }
        Ok(result)
    }

    /// How long checked builds have run, over all jobs.
    pub fn time_in_checks(&self) -> Duration {
        Duration::from_micros(self.checking_micros.load(Relaxed))
    }

    fn note_unchecked_run(&self, candidate: &Candidate, verdict: Verdict) {
        let why = if verdict == Verdict::TimeLimit { "was too slow" } else { "could not run" };
        let words =
            format!("was not checked for undefined behaviour where its checked build {why}");
        self.note(&candidate.solution, &words);
    }

    /// None if its language has no such build, or with a note, if that cannot be made here.
    pub fn checked_build<'a>(&self, candidate: &'a Candidate) -> Option<&'a Candidate> {
        candidate.checked.get_or_init(|| self.make_checked_build(candidate)).as_deref()
    }

    fn make_checked_build(&self, candidate: &Candidate) -> Option<Box<Candidate>> {
        let solution = &candidate.solution;
        if !self.builder.has_checked_build(&solution.path) {
            return None;
        }
        let checked = self.rebuilt(candidate, Profile::Checked, candidate.edited.clone())?;
        match &checked.pool {
            Ok(_) => {
                // So a timeout is not repeated to make sure of it.
                checked.proved_slow.store(true, Relaxed);
                Some(checked.into())
            }
            Err(error) => {
                log::debug!("{}: no checked build: {error}", solution.name);
                if stop::check().is_ok() {
                    let words = "was not checked for undefined behaviour, since it does not build \
                                 with sanitizers here; --verbose says why";
                    self.note(solution, words);
                }
                None
            }
        }
    }
}
