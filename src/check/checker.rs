//! A problem's own checker or interactor, in testlib's protocol or Kattis's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::kattis::{self, FEEDBACK};
use super::testlib::{self, FlagError};
use super::{Case, Feedback, MESSAGE_LIMIT, Outcome, Ruling};
use crate::blob::{Blob, in_temp_dir};
use crate::problem::{Protocol, Tool};
use crate::runner::{Ending, Execution, Pool, Request, RunError};
use crate::score::{Award, CasePoints};
use crate::verdict::Verdict;

pub(super) const OUTPUT: &str = "output";

pub struct Checker {
    pub role: Role,
    pub tool: Tool,
    pub pool: Pool,
    pub scoring: Scoring,
    /// The flags for a case that has no group.
    pub usual_flags: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Checker,
    Interactor,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }
}

/// What the scores that a checker gives mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    /// The problem has none, so anything short of full marks is wrong.
    None,
    Points,
    Percent,
}

impl Checker {
    /// Leaves out the flags that testlib would take for a report file, and gives a note if it did.
    pub fn drop_unusable_flags(&mut self) -> Result<Option<String>, FlagError> {
        if self.tool.protocol != Protocol::Testlib {
            return Ok(None);
        }
        let register = match self.role {
            Role::Interactor => testlib::REGISTER_INTERACTOR,
            Role::Checker => testlib::REGISTER_CHECKER,
        };
        let dropped = testlib::drop_unusable_flags(&mut self.tool, register)?;
        if dropped.is_empty() {
            return Ok(None);
        }
        Ok(Some(format!(
            "The {} was not given `{}`, which testlib would take for the name of a report file.",
            self.role.name(),
            dropped.join(" ")
        )))
    }

    pub fn check(&self, case: &Case, output: &Blob) -> Result<Ruling, RunError> {
        self.pool.with_worker(false, |worker| {
            let arguments = self.lay_out(worker.scratch(), case)?;
            let mut request = Request { arguments, ..Request::default() };
            match self.tool.protocol {
                Protocol::Testlib => save(&worker.scratch().join(OUTPUT), output)?,
                Protocol::Kattis => request.input = output.clone(),
            }
            let run = worker.run(&request)?;
            self.ruling(&run, worker.scratch(), case)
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
                (["input", "answer", FEEDBACK], case.flags.as_deref().unwrap_or(&self.usual_flags))
            }
        };
        let flags = self.tool.flags.iter().chain(flags).map(String::as_str);
        Ok(files.into_iter().chain(flags).map(OsString::from).collect())
    }

    /// Only an exit status that the protocol names is a ruling. All else is the tool's failure.
    pub(super) fn ruling(
        &self,
        run: &Execution,
        folder: &Path,
        case: &Case,
    ) -> Result<Ruling, RunError> {
        let failure = run.failure(&self.pool.launch, &self.pool.limits);
        let is_over_limit = failure.as_ref().is_some_and(|it| it.verdict != Verdict::RuntimeError);
        let outcome = match run.ending {
            Ending::Exited(status) if !is_over_limit => match self.tool.protocol {
                Protocol::Testlib => testlib::outcome(status, &run.log.to_text(), stderr(run)),
                Protocol::Kattis => {
                    let is_scored = self.scoring != Scoring::None;
                    kattis::outcome(status, folder, stderr(run), is_scored, case.points)?
                }
            },
            _ => Outcome::Failed,
        };
        let reason = match (outcome, &failure) {
            (Outcome::Ruled(ruling), _) => return Ok(ruling),
            (Outcome::Scored(Some(points)), _)
                if let Some(ruling) = self.scored(points, case, run) =>
            {
                return Ok(ruling);
            }
            (Outcome::Scored(_), _) => {
                "gave points, and the judge cannot tell if they are full marks"
            }
            (Outcome::InvalidScore(reason), _) => reason,
            (Outcome::Failed, Some(failure)) => &failure.reason,
            (Outcome::Failed, None) => "exited with status 0, not 42 or 43",
        };
        Err(self.failure(reason, run, folder)?)
    }

    /// testlib's points pass only if they are all that the test has.
    fn scored(&self, points: f64, case: &Case, run: &Execution) -> Option<Ruling> {
        let (award, full) = match (self.scoring, case.points) {
            (Scoring::Points, Some(CasePoints::Own(full))) => {
                (Award::Points(points.min(full)), full)
            }
            (Scoring::Percent, _) => (Award::Share((points / 100.0).min(1.0)), 100.0),
            (Scoring::Points | Scoring::None, _) => return None,
        };
        let passes = points >= full - 1e-6;
        Some(Ruling::Checked(Feedback { passes, award: Some(award), message: stderr(run) }))
    }

    /// The reason, and all that the tool said.
    fn failure(&self, reason: &str, run: &Execution, folder: &Path) -> io::Result<RunError> {
        let mut lines = vec![
            format!("the {} {} {reason}", self.role.name(), self.tool.path.display()),
            kattis::feedback(folder, "judgemessage.txt")?,
            kattis::feedback(folder, "judgeerror.txt")?,
            stderr(run),
        ];
        lines.retain(|line| !line.is_empty());
        Ok(RunError::Broken(lines.join("\n")))
    }
}

fn stderr(run: &Execution) -> String {
    run.log.shortened(MESSAGE_LIMIT / 2).to_text().trim().to_owned()
}

fn save(path: &Path, contents: &Blob) -> io::Result<()> {
    let saved = File::create(path).and_then(|mut file| io::copy(&mut contents.reader(), &mut file));
    saved.map(drop).map_err(in_temp_dir)
}
