//! Starts a supervisor, with its scratch folder, environment and descriptors.

use std::fs::Permissions;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use command_fds::{CommandFdExt, FdMapping};

use super::protocol::{ANSWER, LIFELINE, REPLIES, REQUESTS};
use super::supervisor::{self, Settings};
use super::system::{PORTABLE, SYSTEM};
use super::{Launch, Limits};
use crate::blob::in_temp_dir;

/// All that a solution sees of the user's environment: no secrets, and nothing that changes how
/// a runtime behaves.
const PASSED_ON: [&str; 7] =
    ["PATH", "HOME", "LD_LIBRARY_PATH", "JAVA_HOME", "PYTHONPATH", "NODE_PATH", PORTABLE];

const UTF8_LOCALE: &str = if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" };

/// A running supervisor. Dropping this kills all that is below it, and waits until that is done.
pub struct Supervisor {
    process: Child,
    lifeline: Option<PipeWriter>,
    pub scratch: PathBuf,
}

pub struct Pipes {
    pub requests: PipeWriter,
    pub replies: PipeReader,
    pub log: PipeReader,
    pub output: PipeReader,
}

impl Supervisor {
    pub fn start(launch: &Launch, limits: &Limits, stdin: OwnedFd) -> io::Result<(Self, Pipes)> {
        let mut folder = tempfile::Builder::new();
        folder.prefix("judge-").permissions(Permissions::from_mode(0o700));
        let scratch = match &launch.build_folder {
            Some(build_folder) => folder.tempdir_in(build_folder)?,
            None => folder.tempdir().map_err(in_temp_dir)?,
        };
        let (their_requests, requests) = io::pipe()?;
        let (their_lifeline, lifeline) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (log, their_log) = io::pipe()?;
        let (output, their_output) = io::pipe()?;
        // The output has one descriptor only, so that a program can close it.
        let (stdout, answer) = if launch.is_function {
            (their_log.try_clone()?, their_output)
        } else {
            (their_output, their_log.try_clone()?)
        };

        let mut command = command(launch, limits, scratch.path())?;
        command.stdin(stdin).stdout(stdout).stderr(their_log);
        let descriptors = [
            (their_requests.into(), REQUESTS),
            (their_replies.into(), REPLIES),
            (answer.into(), ANSWER),
            (their_lifeline.into(), LIFELINE),
        ];
        let mappings = descriptors.map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd });
        let process = command.fd_mappings(mappings.into()).map_err(io::Error::other)?.spawn()?;
        let supervisor = Self { process, lifeline: Some(lifeline), scratch: scratch.keep() };
        Ok((supervisor, Pipes { requests, replies, log, output }))
    }

    pub fn pid(&self) -> i32 {
        self.process.id() as i32
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.lifeline = None;
        if let Err(error) = self.process.wait() {
            log::debug!("worker {}: cannot wait for its end: {error}", self.pid());
        }
    }
}

fn command(launch: &Launch, limits: &Limits, scratch: &Path) -> io::Result<Command> {
    let settings = Settings {
        isolation: launch.isolation,
        limits: *limits,
        stack: launch.stack,
        scratch: scratch.into(),
        confined: !launch.is_compiler,
    };
    let mut command = Command::new(SYSTEM.own_executable()?);
    command.arg0("judge").arg(supervisor::ARGUMENT).arg(serde_json::to_string(&settings)?);
    command.args(&launch.command);
    if settings.confined {
        let passed_on = PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(passed_on);
    }
    // With one hash seed, the order of a Python set is the same in every worker.
    command.env("TMPDIR", scratch).env("LC_ALL", UTF8_LOCALE).env("PYTHONHASHSEED", "0");
    command.envs(launch.environment.iter().copied());
    Ok(command)
}
