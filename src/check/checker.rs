//! A problem's own checker or interactor, in testlib's protocol or Kattis's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::{Case, Ruling};
use crate::blob::{Blob, in_temp_dir};
use crate::problem::{Protocol, Tool};
use crate::runner::{Ending, Execution, Pool, Request, RunError};

const MESSAGE_LIMIT: u64 = 1024;
const FEEDBACK: &str = "feedback/";
pub(super) const OUTPUT: &str = "output";

pub struct Checker {
    /// "checker" or "interactor", for messages.
    pub role: &'static str,
    pub tool: Tool,
    pub pool: Pool,
}

impl Checker {
    pub fn check(&self, case: &Case, output: &Blob) -> Result<Ruling, RunError> {
        self.pool.with_worker(false, |worker| {
            let arguments = self.lay_out(worker.scratch(), case)?;
            let mut request = Request { arguments, ..Request::default() };
            match self.tool.protocol {
                Protocol::Testlib => save(&worker.scratch().join(OUTPUT), output)?,
                Protocol::Kattis => request.input = output.clone(),
            }
            let run = worker.run(&request)?;
            self.ruling(&run, worker.scratch())
        })
    }

    /// Writes the case into the tool's folder, and gives its arguments.
    pub(super) fn lay_out(&self, folder: &Path, case: &Case) -> io::Result<Vec<OsString>> {
        save(&folder.join("input"), &case.input.text)?;
        save(&folder.join("answer"), &case.expected)?;
        let (files, flags) = match self.tool.protocol {
            Protocol::Testlib => (["input", OUTPUT, "answer"], &[][..]),
            Protocol::Kattis => {
                fs::create_dir(folder.join(FEEDBACK))?;
                (["input", "answer", FEEDBACK], &case.flags[..])
            }
        };
        let flags = self.tool.flags.iter().chain(flags).map(String::as_str);
        Ok(files.into_iter().chain(flags).map(OsString::from).collect())
    }

    /// Only an exit status that the protocol names is a ruling. All else is the tool's failure.
    pub(super) fn ruling(&self, run: &Execution, folder: &Path) -> Result<Ruling, RunError> {
        let mut message = Vec::new();
        match File::open(folder.join(FEEDBACK).join("judgemessage.txt")) {
            Ok(file) => drop(file.take(MESSAGE_LIMIT).read_to_end(&mut message)?),
            Err(_) => message = run.log.shortened(MESSAGE_LIMIT as usize / 2).to_bytes(),
        }
        let message = String::from_utf8_lossy(&message).trim().to_owned();
        let failure = run.failure(&self.pool.launch, &self.pool.limits);
        let over_limit =
            failure.as_ref().is_some_and(|f| f.verdict != crate::verdict::Verdict::RuntimeError);
        match (self.tool.protocol, &run.ending) {
            _ if over_limit => {}
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Kattis, Ending::Exited(42)) => {
                return Ok(Ruling::Right);
            }
            (Protocol::Testlib, Ending::Exited(1 | 2)) | (Protocol::Kattis, Ending::Exited(43))
                if !is_uncaught_exception(&message) =>
            {
                return Ok(Ruling::Rejected(message));
            }
            _ => {}
        }
        let reason = failure.map_or("exited with status 0, not 42 or 43".to_owned(), |f| f.reason);
        let said = if message.is_empty() { String::new() } else { format!(": {message}") };
        Err(RunError::Broken(format!(
            "the {} {} {reason}{said}",
            self.role,
            self.tool.path.display()
        )))
    }
}

/// Python, Java and Node crash with status 1, which is also testlib's WA.
fn is_uncaught_exception(log: &str) -> bool {
    ["Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v"]
        .iter()
        .any(|sign| log.contains(sign))
}

fn save(path: &Path, contents: &Blob) -> io::Result<()> {
    let saved = File::create(path).and_then(|mut file| io::copy(&mut contents.reader(), &mut file));
    saved.map(drop).map_err(in_temp_dir)
}
