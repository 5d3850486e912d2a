//! What came of running one solution on one input.

use std::sync::Arc;

use super::candidate::Candidate;
use crate::abridged::Abridged;
use crate::blob::Blob;
use crate::check::compare::Mismatch;
use crate::check::interactive::Dialogue;
use crate::check::{Feedback, Ruling};
use crate::language::{Cause, Crash, Signature, exception, is_stack_overflow};
use crate::problem::Solution;
use crate::runner::{Ending, Execution, Log, Pool, Usage};
use crate::score::Award;
use crate::verdict::Verdict;

const OUTPUT_KEPT: u64 = 512;
const RECURSION: &str = ". Its stack grew huge: the recursion is endless or too deep.";

#[derive(Clone, Debug)]
pub struct RunResult {
    pub verdict: Verdict,
    pub usage: Usage,
    /// The answer as a `.out` file would hold it.
    pub output: Blob,
    /// Both ends of the output, once `output` has been cut to its start.
    pub output_ends: Option<Arc<Abridged>>,
    /// Stderr, and a function's prints.
    pub log: Log,
    /// What happened in words, or a compiler's or checker's message.
    pub reason: Option<String>,
    /// Whether a checker or interactor rejected the answer, so that `reason` is its message.
    pub is_rejected: bool,
    pub award: Option<Award>,
    pub mismatch: Option<Mismatch>,
    /// For a class, the index of the first call whose result differs.
    pub wrong_call: Option<usize>,
    pub dialogue: Dialogue,
    /// The program or function that ran, if any did.
    pub ran_as: Option<Arc<Signature>>,
    /// The function that recursed deeper than a plain run of Python allows.
    pub too_deep: Option<String>,
    /// Why it crashed, or what a checked build stopped at.
    pub crash: Option<Box<Crash>>,
    /// The compiler's, about the user's own lines.
    pub warnings: Vec<String>,
}

impl RunResult {
    pub fn without_run(verdict: Verdict, reason: String) -> Self {
        Self {
            verdict,
            usage: Usage::default(),
            output: Blob::default(),
            output_ends: None,
            log: Log::default(),
            reason: Some(reason),
            is_rejected: false,
            award: None,
            mismatch: None,
            wrong_call: None,
            dialogue: Dialogue::default(),
            ran_as: None,
            too_deep: None,
            crash: None,
            warnings: Vec::new(),
        }
    }

    pub(super) fn of_run(candidate: &Candidate, pool: &Pool, run: Execution) -> Self {
        let failure = run.failure(&pool.launch, &pool.limits);
        let verdict = failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict);
        let crash = match &candidate.code {
            Some(code) if verdict == Verdict::RuntimeError => code.crash_in(&run.log.to_text()),
            _ => None,
        };
        Self {
            verdict,
            crash: crash.map(Box::new),
            warnings: Vec::new(),
            reason: failure.map(|failure| reason_of(candidate, &run, &failure.reason)),
            too_deep: run.too_deep(&pool.launch),
            usage: run.usage,
            output: run.output,
            output_ends: None,
            log: run.log,
            is_rejected: false,
            award: None,
            mismatch: None,
            wrong_call: None,
            dialogue: Dialogue::default(),
            ran_as: candidate.signature.clone(),
        }
    }

    /// The line of the user's file at which it crashed or a checked build stopped.
    pub fn line(&self) -> Option<usize> {
        self.crash.as_ref()?.line()
    }

    /// Whether it may be a checked build that makes this an RE.
    pub fn is_from_checked_build(&self) -> bool {
        self.verdict == Verdict::RuntimeError && self.crash.as_ref().is_some_and(|it| it.is_check)
    }

    pub fn ran_out_of_stack(&self) -> bool {
        self.verdict != Verdict::Accepted
            && (self.usage.is_mostly_stack
                || self.crash.as_ref().is_some_and(|it| it.cause == Cause::StackOverflow))
    }

    /// Whether it crashed, and did not just run out of stack.
    pub fn is_plain_crash(&self) -> bool {
        self.verdict == Verdict::RuntimeError && !self.ran_out_of_stack()
    }

    pub fn ruled(self, ruling: Ruling) -> Self {
        let verdict = Verdict::WrongAnswer;
        match ruling {
            Ruling::Right => self,
            Ruling::Differs(mismatch) => Self { verdict, mismatch: Some(mismatch), ..self },
            Ruling::Checked(Feedback { passes: true, award, message }) => {
                Self { award, reason: Some(message).filter(|it| !it.is_empty()), ..self }
            }
            Ruling::Checked(Feedback { award, message, .. }) => {
                Self { verdict, award, reason: Some(message), is_rejected: true, ..self }
            }
        }
    }

    /// For the run that followed a probe in which `function` recursed too deeply.
    pub(super) fn after_deep_probe(mut self, function: String) -> Self {
        if matches!(self.verdict, Verdict::MemoryLimit | Verdict::TimeLimit)
            && let Some(reason) = &mut self.reason
        {
            *reason += &format!(
                " `{function}` called itself more than 1,000 deep: the recursion may be endless."
            );
        }
        Self { too_deep: Some(function), ..self }
    }

    /// Small enough to keep thousands of.
    pub fn shortened(self) -> Self {
        let mut short = Self { log: self.log.shortened(1024), ..self };
        // An output that cannot be read stays as it is, and the report shows the error.
        if short.output.len() > OUTPUT_KEPT
            && let Ok(start) = short.output.head(OUTPUT_KEPT)
            && let Ok(ends) = Abridged::read(short.output.reader(), 4)
        {
            short.output_ends = Some(ends.into());
            short.output = start.into();
        }
        short
    }

    /// The command's error, if this is a JE.
    pub fn judge_error(&self, solution: &Solution) -> Option<String> {
        if self.verdict != Verdict::JudgeError {
            return None;
        }
        let reason = self.reason.as_deref().unwrap_or_default();
        Some(format!("{} could not be judged: {reason}", solution.name))
    }

    /// The cause in words, for a report that has no diff.
    pub fn message(&self) -> Option<&str> {
        self.reason.as_deref().or_else(|| self.mismatch.as_ref()?.advice())
    }

    pub fn abridged_output(&self) -> std::io::Result<Abridged> {
        match &self.output_ends {
            Some(ends) => Ok(Abridged::clone(ends)),
            None => self.output.abridged(),
        }
    }
}

/// A sentence, from a phrase such as "exited with status 3".
fn reason_of(candidate: &Candidate, run: &Execution, phrase: &str) -> String {
    match (&run.ending, candidate.callable().and_then(Signature::entry)) {
        (Ending::Unfit(_), Some(entry)) => format!("`{entry}` {phrase}"),
        (Ending::Exited(1..), _) if let Some(exception) = exception(&run.log.to_text()) => {
            let remark = if is_stack_overflow(exception) { RECURSION } else { "" };
            format!("It {phrase}, after: {exception:.200}{remark}")
        }
        _ if run.usage.is_mostly_stack => format!("It {phrase}{RECURSION}"),
        _ => format!("It {phrase}."),
    }
}
