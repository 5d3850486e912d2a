//! A problem's own checker or interactor, in testlib's protocol or Kattis's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::{Case, Ruling};
use crate::blob::{Blob, in_temp_dir};
use crate::problem::{Protocol, Tool};
use crate::runner::{Ending, Execution, Pool, Request, RunError};
use crate::verdict::Verdict;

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
        let log = run.log.shortened(MESSAGE_LIMIT as usize / 2).to_text().trim().to_owned();
        let message = feedback(folder, "judgemessage.txt");
        let failure = run.failure(&self.pool.launch, &self.pool.limits);
        let over_limit = failure.as_ref().is_some_and(|it| it.verdict != Verdict::RuntimeError);
        match (self.tool.protocol, &run.ending) {
            _ if over_limit => {}
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Kattis, Ending::Exited(42)) => {
                return Ok(Ruling::Right);
            }
            (Protocol::Testlib, Ending::Exited(1 | 2)) if !has_crashed(&run.log.to_text()) => {
                return Ok(Ruling::Rejected(log));
            }
            (Protocol::Kattis, Ending::Exited(43)) => {
                let message = message.or_else(|| feedback(folder, "teammessage.txt"));
                return Ok(Ruling::Rejected(message.unwrap_or(log)));
            }
            _ => {}
        }
        let reason = failure.map_or("exited with status 0, not 42 or 43".to_owned(), |f| f.reason);
        let said = [message, feedback(folder, "judgeerror.txt"), Some(log)].into_iter().flatten();
        let said: String = said.filter(|it| !it.is_empty()).map(|it| format!("\n{it}")).collect();
        let (role, path) = (self.role, self.tool.path.display());
        Err(RunError::Broken(format!("the {role} {path} {reason}{said}")))
    }
}

/// The start of a file that a Kattis validator wrote, unless it is empty.
fn feedback(folder: &Path, name: &str) -> Option<String> {
    let mut bytes = Vec::new();
    let file = File::open(folder.join(FEEDBACK).join(name)).ok()?;
    file.take(MESSAGE_LIMIT).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim().to_owned()).filter(|text| !text.is_empty())
}

/// Python, Java and Node crash with status 1 and Go with 2, which are also testlib's WA.
/// A sign counts only at the start of a line, since a message may quote the solution's output.
fn has_crashed(log: &str) -> bool {
    let signs = [
        "Traceback (most recent call last)",
        "Exception in thread \"",
        "Node.js v",
        "goroutine 1 [",
    ];
    log.lines().any(|line| signs.iter().any(|sign| line.starts_with(sign)))
}

fn save(path: &Path, contents: &Blob) -> io::Result<()> {
    let saved = File::create(path).and_then(|mut file| io::copy(&mut contents.reader(), &mut file));
    saved.map(drop).map_err(in_temp_dir)
}
