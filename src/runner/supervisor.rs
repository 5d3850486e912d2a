//! The far side of a worker: the judge's own binary, started again with a hidden argument.
//!
//! The supervisor forks the driver, which confines itself. It then only waits for its lifeline to
//! close, which happens even when the judge is killed outright, and cleans up.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, exit};
use std::time::Duration;

use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use super::system::SYSTEM;
use super::{Isolation, Limits, protocol};

pub const ARGUMENT: &str = "--as-supervisor";

/// Given as JSON after [`ARGUMENT`], and followed by the driver's command.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub isolation: Isolation,
    pub limits: Limits,
    pub stack: Option<u64>,
    pub scratch: OsString,
    pub confined: bool,
}

/// If this process was started as a supervisor, does that job and exits. Must be called before
/// anything else opens a file or starts a thread.
pub fn serve_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != ARGUMENT) {
        return;
    }
    let settings = arguments.next().and_then(|json| serde_json::from_str(json.to_str()?).ok());
    let Some(settings) = settings else { exit(2) };
    let Some(replies) = inherited(protocol::REPLIES) else { exit(2) };
    let command: Vec<OsString> = arguments.collect();
    if let Err(error) = serve(&settings, &command, &replies)
        && reply(&replies, format!("error {error}")).is_err()
    {
        exit(2);
    }
    exit(0)
}

/// An ignored SIGCHLD is inherited, and makes the kernel discard every child's status and usage.
pub fn restore_child_signal() {
    // SAFETY: the default action installs no handler.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

fn inherited(descriptor: RawFd) -> Option<File> {
    // SAFETY: `fcntl` shows that the descriptor is open. It was inherited, so no other object
    // owns it, and each is taken only once.
    unsafe { (libc::fcntl(descriptor, libc::F_GETFD) >= 0).then(|| File::from_raw_fd(descriptor)) }
}

/// One write for the whole line, so that the lines of supervisor and driver never mix.
fn reply(mut replies: &File, line: String) -> io::Result<()> {
    replies.write_all((line + "\n").as_bytes())
}

fn serve(settings: &Settings, command: &[OsString], replies: &File) -> io::Result<()> {
    let mut lifeline = inherited(protocol::LIFELINE).ok_or(io::ErrorKind::NotFound)?;
    // Out of the terminal's reach: Ctrl-C is for the judge, and a solution gets no /dev/tty.
    process::setsid()?;
    SYSTEM.become_supervisor();
    // SAFETY: there is only one thread, so the child inherits no lock that is held.
    let driver = match unsafe { libc::fork() } {
        ..0 => return Err(io::Error::last_os_error()),
        0 => {
            drop(lifeline);
            return drive(settings, command, replies);
        }
        driver => driver,
    };
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: ignoring a signal installs no handler.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    let watched = watch(driver, replies, &mut lifeline);
    kill_everything(driver);
    let removed = remove_folder(settings.scratch.as_ref());
    watched.and(removed)
}

/// Reports the driver's end, and returns when the lifeline closes.
fn watch(driver: i32, replies: &File, lifeline: &mut File) -> io::Result<()> {
    release_stdout()?;
    let replies = replies.try_clone()?;
    std::thread::Builder::new().spawn(move || report_end(driver, &replies))?;
    lifeline.read_to_end(&mut Vec::new())?;
    Ok(())
}

fn report_end(driver: i32, replies: &File) -> io::Result<()> {
    reply(replies, format!("gone {}", wait_for(driver)?))
}

/// The reader of a pipe sees its end only once every copy of the other end is closed.
fn release_stdout() -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?)
}

fn drive(settings: &Settings, command: &[OsString], replies: &File) -> io::Result<()> {
    process::setpgid(None, None)?;
    reply(replies, format!("driver {}", std::process::id()))?;
    std::env::set_current_dir(&settings.scratch)?;
    let Limits { memory, output, .. } = settings.limits;
    // The stack gets a little more than the limit, so that filling it is MLE and never a crash.
    let stack = memory.saturating_add(16 << 20).min(settings.stack.unwrap_or(u64::MAX));
    set_limit(Resource::Stack, stack)?;
    set_limit(Resource::Fsize, output.max(64 << 20))?;
    set_limit(Resource::Core, 0)?;
    if settings.isolation == Isolation::Spawn {
        SYSTEM.shrink_after(&|| confine(settings))?;
        return spawn_on_request(command, replies);
    }
    confine(settings)?;
    Err(cannot_start(command, command_of(command)?.exec()))
}

fn confine(settings: &Settings) -> io::Result<()> {
    if !settings.confined {
        return Ok(());
    }
    SYSTEM
        .confine(settings.scratch.as_ref())
        .map_err(|error| io::Error::other(format!("cannot set up the sandbox: {error}")))
}

/// The driver of programs. Spawning from this small process keeps the judge's memory out of a
/// program's peak, which starts from that of its parent.
fn spawn_on_request(command: &[OsString], replies: &File) -> io::Result<()> {
    let requests = inherited(protocol::REQUESTS).ok_or(io::ErrorKind::NotFound)?;
    drop(inherited(protocol::ANSWER));
    fcntl_setfd(&requests, FdFlags::CLOEXEC)?;
    fcntl_setfd(replies, FdFlags::CLOEXEC)?;
    let mut requests = BufReader::new(requests);
    reply(replies, "ready".to_owned())?;
    while let Some(request) = protocol::read_request(&mut requests)? {
        // The first argument of a batch is the library to preload.
        let (preloaded, arguments) = request.arguments.split_at(usize::from(request.is_batch));
        let words = [command, arguments].concat();
        let mut program = command_of(&words)?;
        if let [library] = preloaded {
            // Bound once, or every fork would look up the same symbols again.
            program.env("LD_PRELOAD", library).env("LD_BIND_NOW", "1");
        }
        let child = program.spawn().map_err(|error| cannot_start(&words, error))?;
        if request.is_last {
            release_stdout()?;
        }
        reply(replies, format!("done {}", wait_for(child.id() as i32)?))?;
    }
    Ok(())
}

fn command_of(words: &[OsString]) -> io::Result<Command> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

fn cannot_start(words: &[OsString], error: io::Error) -> io::Error {
    let program = words.first().cloned().unwrap_or_default();
    io::Error::other(format!("cannot start {}: {error}", program.display()))
}

/// Sets a limit as near to `wanted` as the hard limit allows.
fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    match process::setrlimit(resource, Rlimit { current, maximum }) {
        // Some systems have a lower ceiling than they report. The inherited limit then stays.
        Ok(()) | Err(Errno::INVAL | Errno::PERM) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Waits for one child, and gives its status and usage as [`protocol::Waited`] reads them.
fn wait_for(pid: i32) -> io::Result<String> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is a valid value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: `wait4` only writes through its pointers, which are to live locals.
    if unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let cpu = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    Ok(format!("{status} {cpu} {}", usage.ru_maxrss))
}

fn microseconds(time: libc::timeval) -> u64 {
    time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64
}

/// Kills until no child is left, since a process may fork while it is being listed. A kill fails
/// when its process has just ended, so only `wait` says when the work is done.
fn kill_everything(driver: i32) {
    loop {
        let listed = SYSTEM.processes(process::getpid().as_raw_pid());
        if let Some(group) = Pid::from_raw(driver) {
            let _ = process::kill_process_group(group, Signal::KILL);
        }
        for pid in listed.iter().filter_map(|process| Pid::from_raw(process.pid)) {
            let _ = process::kill_process(pid, Signal::KILL);
        }
        std::thread::sleep(Duration::from_micros(200));
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(_) => return,
            }
        }
    }
}

/// Removes a folder even if a solution made parts of it unreadable.
fn remove_folder(folder: &Path) -> io::Result<()> {
    if fs::remove_dir_all(folder).is_ok() {
        return Ok(());
    }
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_folder(&entry.path())?;
        }
    }
    fs::remove_dir_all(folder)
}
