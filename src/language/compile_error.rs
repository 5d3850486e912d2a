//! What a compiler's failure means: an error in the source, a broken limit, or a fault of the machine.

use std::io;

use super::BuildError;
use super::cache::Cache;
use super::machine::{self, MachineFailure};
use super::message::tidy;
use super::recipe::Recipe;
use crate::runner::{Ending, Execution, Launch, Limits};
use crate::verdict::Verdict;

const MESSAGE_LIMIT: usize = 2048;

/// The message, if the compiler rejected the source. Its other failures are never cached: on a
/// quieter machine, or with a higher limit, it may pass.
pub fn message(
    cache: &Cache,
    run: &Execution,
    recipe: &Recipe,
    launch: &Launch,
    limits: &Limits,
) -> Result<Option<String>, BuildError> {
    let Some(failure) = run.failure(launch, limits) else { return Ok(None) };
    let broke_limit = failure.verdict != Verdict::RuntimeError;
    if broke_limit || run.ending == Ending::TooManyProcesses {
        return Err(BuildError::CompilerStopped(failure.reason));
    }
    let message = shortened_output(run, recipe).map_err(|error| cache.unwritable(error))?;
    let sources: Vec<&str> = recipe.files.iter().map(|(_, text)| text.as_str()).collect();
    Err(match machine::failure_in(&message, &sources) {
        Some((MachineFailure::FullDisk, line)) => cache.unwritable(line),
        Some((MachineFailure::OutOfMemory, line)) => BuildError::other(format!(
            "the compiler ran out of memory: {line}; free some memory, or raise `ulimit -v`"
        )),
        Some((MachineFailure::BrokenToolchain, _)) => {
            BuildError::other(format!("the toolchain does not work: {}", message.trim()))
        }
        // With these statuses a wrapper's shell says that the compiler did not start, or died.
        None if matches!(run.ending, Ending::Signalled(_) | Ending::Exited(126..=159)) => {
            let words = format!("the compiler {}; try again\n{message}", failure.reason);
            BuildError::other(words.trim_end())
        }
        None => return Ok(Some(message)),
    })
}

fn shortened_output(run: &Execution, recipe: &Recipe) -> io::Result<String> {
    let clean_log = match &recipe.tracking {
        Some(tracking) => tracking.clean_log,
        None => str::to_owned,
    };
    let whole = run.log.to_text();
    let added = whole.len().saturating_sub(clean_log(&whole).len());
    let log = clean_log(&run.log.shortened(MESSAGE_LIMIT + added).to_text());
    let message = [run.output.head(MESSAGE_LIMIT as u64)?, log.into_bytes()].concat();
    Ok(String::from_utf8_lossy(&tidy(&message)).into_owned())
}
