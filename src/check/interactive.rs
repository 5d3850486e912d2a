//! Interactive problems: a solution and an interactor, each piped to the other.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::thread::ScopedJoinHandle;
use std::time::Instant;

use super::checker::{Checker, OUTPUT};
use super::{Case, Ruling};
use crate::blob::{Blob, Spool};
use crate::runner::{Ending, Execution, Pool, Request, RunError, Worker};
use crate::verdict::Verdict;

const LINES_KEPT: usize = 12;
const LINE_LENGTH: usize = 200;

/// The end of a dialogue.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub from_solution: bool,
    pub text: Vec<u8>,
    complete: bool,
}

impl Dialogue {
    fn push(&mut self, from_solution: bool, bytes: &[u8]) {
        let pieces: Vec<_> =
            bytes.split_inclusive(|&byte| byte == b'\n').rev().take(LINES_KEPT + 1).collect();
        for piece in pieces.into_iter().rev() {
            let continued =
                self.lines.pop_if(|line| line.from_solution == from_solution && !line.complete);
            let mut text = continued.map(|line| line.text).unwrap_or_default();
            text.extend(
                piece.strip_suffix(b"\n").unwrap_or(piece).iter().take(LINE_LENGTH - text.len()),
            );
            self.lines.push(Line { from_solution, text, complete: piece.ends_with(b"\n") });
            self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
        }
    }
}

pub struct Conversation {
    pub solution: Execution,
    /// The interactor's ruling, or how it failed.
    pub ruling: Result<Ruling, RunError>,
    /// Whether the ruling stands even if the solution also failed.
    pub interactor_failed_first: bool,
    /// Whether the solution ran out of wall time while the interactor was still there.
    pub both_waited: bool,
    /// What a testlib interactor wrote for the checker.
    pub for_checker: Blob,
    pub dialogue: Dialogue,
}

pub fn converse(
    interactor: &Checker,
    solution: &Pool,
    case: &Case,
    request: &Request,
) -> Result<Conversation, RunError> {
    let (mut ours, to_interactor, from_interactor) =
        Worker::start_piped(&interactor.pool.launch, &interactor.pool.limits)?;
    let (mut theirs, to_solution, from_solution) =
        Worker::start_piped(&solution.launch, &solution.limits)?;
    let arguments = interactor.lay_out(ours.scratch(), case)?;
    let dialogue = Mutex::default();
    // A side's pipes close only when its worker is dropped, after its end has been timed. So a
    // failure that the other's end caused is always the later one.
    let (interaction, (run, solution_ended), flooded) = std::thread::scope(|scope| {
        let limit = solution.limits.output;
        let dialogue = &dialogue;
        let flooded =
            scope.spawn(move || relay(from_solution, to_interactor, Some(limit), dialogue));
        scope.spawn(|| relay(from_interactor, to_solution, None, dialogue));
        let interaction = scope.spawn(move || -> Result<_, RunError> {
            let run = ours.run(&Request { arguments, ..Request::default() })?;
            let ended = Instant::now();
            let failure = run.failure(&interactor.pool.launch, &interactor.pool.limits);
            let hung = failure.is_some_and(|failure| failure.verdict == Verdict::TimeLimit);
            let mut written = Spool::default();
            if let Ok(mut file) = std::fs::File::open(ours.scratch().join(OUTPUT)) {
                io::copy(&mut file, &mut written)?;
            }
            Ok((interactor.ruling(&run, ours.scratch()), written.finish()?, ended, hung))
        });
        let ended = (theirs.run(request), Instant::now());
        drop(theirs);
        (join(interaction), ended, join(flooded))
    });
    let (ruling, for_checker, ended, hung) = interaction?;
    let mut run = run?;
    if flooded.is_some() {
        run.ending = Ending::TooMuchOutput;
    }
    let outlived = ended > flooded.unwrap_or(solution_ended);
    let both_waited = outlived && run.ending == Ending::Idle;
    let failed = !matches!(ruling, Ok(Ruling::Right));
    Ok(Conversation {
        solution: run,
        ruling,
        // An interactor that hangs is to blame for a solution that waits, not for one that crashed.
        interactor_failed_first: if outlived { hung && both_waited } else { failed },
        both_waited,
        for_checker,
        dialogue: dialogue.into_inner().unwrap_or_else(PoisonError::into_inner),
    })
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Goes on reading after the listener has left, so that the speaker gets no SIGPIPE. Only the
/// solution has a `limit`: the result is when it passed that and was cut off.
fn relay(
    mut from: PipeReader,
    mut to: PipeWriter,
    limit: Option<u64>,
    dialogue: &Mutex<Dialogue>,
) -> Option<Instant> {
    let (mut buffer, mut total) = (vec![0; 1 << 16], 0);
    while let Ok(count @ 1..) = from.read(&mut buffer) {
        let bytes = &buffer[..count];
        dialogue.lock().unwrap_or_else(PoisonError::into_inner).push(limit.is_some(), bytes);
        total += count as u64;
        if limit.is_some_and(|limit| total > limit) {
            return Some(Instant::now());
        }
        let _ = to.write_all(bytes);
    }
    None
}
