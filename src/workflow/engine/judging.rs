//! One solution on one input: the one way in which every command runs a solution.

use std::sync::PoisonError;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::call::{Call, Prepared, Tracing};
use super::candidate::Candidate;
use super::run_result::RunResult;
use super::session::Session;
use crate::check::{Case, Checker, interactive};
use crate::language::BuildError;
use crate::problem::Input;
use crate::runner::{Execution, Pool, Request, RunError, Verb};
use crate::site::Recursion;
use crate::verdict::Verdict;

/// The share of the time limit from which a run is near it.
const NEAR: f64 = 0.8;
/// How far past the limit a parallel run may go, as a share of it, to learn whether it was near.
const GRACE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Usual,
    /// In a new worker.
    Fresh,
    /// For a timing, without first-call costs. Its usage apart from the call means nothing.
    Warm,
    /// With this much CPU time in place of the limit. Its TLE is no verdict.
    Hasty(Duration),
}

/// The user stopped the command, or `--watch` cancelled it.
#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub struct Stopped;

impl Session {
    /// Runs the solution and checks its answer. A failure of the judge's own is a JE result.
    pub fn judge(
        &self,
        candidate: &Candidate,
        case: &Case,
        mode: Mode,
    ) -> Result<RunResult, Stopped> {
        let result = self.judge_either_reading(candidate, case, mode)?;
        if let (Verdict::Accepted, Some(function)) = (result.verdict, &result.too_deep)
            && candidate.rules.recursion == Recursion::Tolerated
        {
            self.note(
                &candidate.solution,
                &format!(
                    "passes only because Python's recursion limit of 1,000 is lifted for \
                     `{function}`, as on LeetCode; elsewhere, call `sys.setrecursionlimit`"
                ),
            );
        }
        Ok(result)
    }

    /// Reads the case with its blank last lines, and if that fails, without.
    fn judge_either_reading(
        &self,
        candidate: &Candidate,
        case: &Case,
        mode: Mode,
    ) -> Result<RunResult, Stopped> {
        let first = self.judge_as_saved(candidate, case, mode)?;
        if matches!(first.verdict, Verdict::Accepted | Verdict::CompileError | Verdict::JudgeError)
        {
            return Ok(first);
        }
        let (input, expected) = match self.problem.without_blank_tail(&case.input, &case.expected) {
            Ok(Some(shorter)) => shorter,
            Ok(None) => return Ok(first),
            Err(error) => {
                return Ok(RunResult::without_run(Verdict::JudgeError, error.to_string()));
            }
        };
        log::debug!("{}: repeating without the blank lines at the end", candidate.solution.name);
        let second =
            self.judge_as_saved(candidate, &Case { input, expected, ..case.clone() }, mode)?;
        if second.verdict == Verdict::Accepted {
            let words = "passes only when the blank lines at the end of a case's files are \
                         dropped; remove them, unless they belong to the case";
            self.note(&candidate.solution, words);
        }
        // The reading on which the solution got further is the one that it was written for.
        let rank = |result: &RunResult| result.verdict.min(Verdict::TimeLimit);
        Ok(if rank(&second) < rank(&first) { second } else { first })
    }

    fn judge_as_saved(
        &self,
        candidate: &Candidate,
        case: &Case,
        mode: Mode,
    ) -> Result<RunResult, Stopped> {
        self.attempt(candidate, |pool| match &self.interactor {
            Some(interactor) => self.steadily(candidate, mode, |request, _| {
                self.converse(interactor, candidate, pool, case, request)
            }),
            None => {
                let result = self.execute(candidate, pool, &case.input, mode)?;
                if result.verdict != Verdict::Accepted {
                    return Ok(result);
                }
                let json = result.output.clone();
                let result = RunResult { output: self.as_answer(pool, &json)?, ..result };
                self.check(candidate, case, result, pool.launch.is_function.then_some(&json))
            }
        })
    }

    /// Runs the solution for its answer, unchecked: AC means only that it ended well.
    pub fn answer(
        &self,
        candidate: &Candidate,
        input: &Input,
        mode: Mode,
    ) -> Result<RunResult, Stopped> {
        self.attempt(candidate, |pool| {
            if self.interactor.is_some() {
                return Err(RunError::Broken(
                    "an interactive solution has no answer of its own".to_owned(),
                ));
            }
            let result = self.execute(candidate, pool, input, mode)?;
            Ok(RunResult { output: self.as_answer(pool, &result.output)?, ..result })
        })
    }

    /// Runs the solution only to see how it ends. An interactive one has to be judged for that.
    pub fn run_unjudged(
        &self,
        candidate: &Candidate,
        case: &Case,
        mode: Mode,
    ) -> Result<RunResult, Stopped> {
        match self.interactor {
            Some(_) => self.judge(candidate, case, mode),
            None => self.answer(candidate, &case.input, mode),
        }
    }

    fn attempt(
        &self,
        candidate: &Candidate,
        run: impl FnOnce(&Pool) -> Result<RunResult, RunError>,
    ) -> Result<RunResult, Stopped> {
        let outcome = match &candidate.pool {
            Ok(pool) => run(pool),
            Err(BuildError::Other(error)) => Err(error.clone()),
            Err(error) => Ok(RunResult::without_run(error.verdict(), error.to_string())),
        };
        outcome.or_else(|error| match error {
            RunError::Stopped => Err(Stopped),
            RunError::Broken(reason) => Ok(RunResult::without_run(Verdict::JudgeError, reason)),
        })
    }

    fn execute(
        &self,
        candidate: &Candidate,
        pool: &Pool,
        input: &Input,
        mode: Mode,
    ) -> Result<RunResult, RunError> {
        let Some(signature) = candidate.callable() else {
            return self.steadily(candidate, mode, |request, fresh| {
                let request = Request { input: input.text.clone(), ..request };
                let (run, had_history) = run_once(pool, &request, fresh)?;
                Ok((RunResult::of_run(candidate, pool, run), had_history))
            });
        };
        let tracing = if mode == Mode::Warm { Tracing::Never } else { Tracing::IfShort };
        let call = match Call::prepare(signature, input, tracing)? {
            Prepared::Ready(call) => call,
            Prepared::Refused(refusal) => return Ok(*refusal),
        };
        let result = self.make_call(candidate, pool, &call, mode)?;
        if result.verdict == Verdict::RuntimeError
            && call.is_untraced
            && let Prepared::Ready(traced) = Call::prepare(signature, input, Tracing::Always)?
        {
            log::debug!("{}: repeating, to learn which call crashed", candidate.solution.name);
            let again = self.make_call(candidate, pool, &traced, Mode::Usual)?;
            return Ok(if again.verdict == result.verdict { again } else { result });
        }
        Ok(result)
    }

    fn make_call(
        &self,
        candidate: &Candidate,
        pool: &Pool,
        call: &Call,
        mode: Mode,
    ) -> Result<RunResult, RunError> {
        self.steadily(candidate, mode, |request, fresh| {
            let request = Request { input: call.arguments(), ..request };
            let (run, had_history) = run_once(pool, &request, fresh)?;
            Ok((call.result(candidate, pool, run)?, had_history))
        })
    }

    /// Runs once, and once more alone in a new worker if other jobs or earlier cases may have
    /// decided the verdict. `run` also says whether earlier cases ran in the same process.
    fn steadily(
        &self,
        candidate: &Candidate,
        mode: Mode,
        run: impl Fn(Request, bool) -> Result<(RunResult, bool), RunError>,
    ) -> Result<RunResult, RunError> {
        let pool = candidate.pool.as_ref().ok();
        let limits = pool.map_or(self.limits, |pool| pool.limits);
        let limit = limits.cpu;
        let verb = match mode {
            Mode::Warm => Verb::Warm,
            _ if pool.is_some_and(|pool| pool.launch.takes_probes) => Verb::Probe,
            _ => Verb::Run,
        };
        if let Mode::Hasty(time) = mode {
            let request = Request { verb, time_limit: Some(time), ..Request::default() };
            return Ok(run_past_probe(&run, request, false)?.0);
        }
        // In a search, a brute force that times out only gives no answer.
        let may_be_slow = self.options.batched && candidate.solution.expectation.may_be_slow();
        let in_company = self.options.jobs > 1 && mode != Mode::Warm && !may_be_slow;
        let grace = if in_company { limit.mul_f64(GRACE) } else { Duration::ZERO };
        let (result, had_history) = {
            let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            let request = Request { grace, verb, ..Request::default() };
            run_past_probe(&run, request, self.options.fresh || mode == Mode::Fresh)?
        };
        let finished = result.usage.cpu <= limit + grace && result.usage.wall < limits.wall;
        // A solution that loops would otherwise cost every case twice.
        let hopeless = || !finished && candidate.proved_slow.load(Relaxed);
        let doubtful = match result.verdict {
            Verdict::MemoryLimit => had_history,
            Verdict::TimeLimit => (in_company || had_history) && !hopeless(),
            _ => (in_company || had_history) && result.usage.cpu >= limit.mul_f64(NEAR),
        };
        if !doubtful || mode == Mode::Warm {
            return Ok(result);
        }
        log::debug!(
            "{}: repeating alone in a new worker, after {:?} in {:.1?} (other jobs: {in_company}, \
             earlier cases: {had_history})",
            candidate.solution.name,
            result.verdict,
            result.usage.cpu
        );
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        // Another job may have proved it slow while this one waited.
        if result.verdict == Verdict::TimeLimit && hopeless() {
            return Ok(result);
        }
        let (result, _) = run_past_probe(&run, Request { verb, ..Request::default() }, true)?;
        candidate.proved_slow.fetch_or(result.verdict == Verdict::TimeLimit && !finished, Relaxed);
        Ok(result)
    }

    fn converse(
        &self,
        interactor: &Checker,
        candidate: &Candidate,
        pool: &Pool,
        case: &Case,
        request: Request,
    ) -> Result<(RunResult, bool), RunError> {
        let talk = interactive::converse(interactor, pool, case, &request)?;
        let mut result = RunResult {
            dialogue: talk.dialogue,
            ..RunResult::of_run(candidate, pool, talk.solution)
        };
        if result.verdict == Verdict::Accepted || talk.interactor_failed_first {
            // A crash after the interactor has left is no cause of the verdict.
            result.crash.take_if(|crash| !crash.is_check);
            result = result.ruled(match (talk.ruling?, &self.checker) {
                (ruling, Some(checker)) if ruling.passes() => {
                    checker.check(case, &talk.for_checker)?
                }
                (ruling, _) => ruling,
            });
        } else if talk.is_deadlock
            && let Some(reason) = &mut result.reason
        {
            *reason += " Both sides were waiting: flush the output after each line.";
        }
        Ok((result, false))
    }
}

/// A probe is an ordinary run, unless it recurses too deeply. The case then runs again unhindered.
fn run_past_probe(
    run: &impl Fn(Request, bool) -> Result<(RunResult, bool), RunError>,
    request: Request,
    fresh: bool,
) -> Result<(RunResult, bool), RunError> {
    let (result, had_history) = run(request.clone(), fresh)?;
    let Some(function) = result.too_deep else { return Ok((result, had_history)) };
    log::debug!("`{function}` reached the plain limit on recursion; running it again without");
    let (result, had_history) = run(Request { verb: Verb::Run, ..request }, fresh)?;
    Ok((result.after_deep_probe(function), had_history))
}

/// Also says whether earlier cases ran in the same process.
fn run_once(pool: &Pool, request: &Request, fresh: bool) -> Result<(Execution, bool), RunError> {
    pool.with_worker(fresh, |worker| {
        let had_history = worker.has_history();
        Ok((worker.run(request)?, had_history))
    })
}
