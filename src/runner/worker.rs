//! The judge's side of one worker: hands it a case, and watches it until the case is over.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter, Seek, Write};
use std::mem::take;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use super::channels::Channels;
use super::clock::Clock;
use super::memory::{ResidentMemory, runtime_allowance};
use super::monitor::{Monitor, TICK};
use super::named_files::read_if_written;
use super::protocol::{Reply, Verb, Waited, encode_request};
use super::start::Supervisor;
use super::system::SYSTEM;
use super::{Ending, Execution, Isolation, Launch, Limits, Log, RunError, Side, Usage, stop};
use crate::blob::{Blob, Spool};

const START_UP_LIMIT: Duration = Duration::from_secs(60);

/// How many times longer a function's result may be as its driver encodes it than as JSON, to which
/// the output limit applies.
const ENCODED_GROWTH: u64 = 9;

#[derive(Clone, Default)]
pub struct Request {
    pub input: Blob,
    /// Added to the command of a program.
    pub arguments: Vec<OsString>,
    pub verb: Verb,
    /// How long to let it run past the CPU limit, to learn whether it was near.
    pub grace: Duration,
    /// In place of the worker's own limit on CPU time.
    pub time_limit: Option<Duration>,
    /// Set if it takes part in a dialogue.
    pub side: Option<Side>,
}

/// A worker for one dialogue, with its stdin and stdout.
pub struct Piped {
    pub worker: Worker,
    pub stdin: PipeWriter,
    pub stdout: PipeReader,
}

/// A view of a worker's processes, for another thread than the one that runs it.
#[derive(Clone, Copy)]
pub struct Processes {
    supervisor: i32,
    driver: i32,
}

impl Processes {
    /// Whether the program has ended, even if its driver has not yet said so.
    pub fn have_ended(self) -> bool {
        let all = SYSTEM.processes(self.supervisor);
        all.iter().all(|process| process.exiting || process.pid == self.driver)
    }
}

pub struct Worker {
    supervisor: Supervisor,
    driver: i32,
    launch: Launch,
    limits: Limits,
    /// Shares its offset with the worker's stdin. `None` if that is a pipe.
    input: Option<File>,
    requests: PipeWriter,
    channels: Channels,
    /// How the driver ended, if it crashed while loading: its solution is too large to start.
    startup_crash: Option<Waited>,
    /// Set if cases run in the driver's own process.
    resident: Option<ResidentMemory>,
    /// What a case may use beyond the memory limit.
    runtime_memory: u64,
    runs: u64,
    spent: bool,
}

impl Worker {
    pub fn start(launch: &Launch, limits: &Limits) -> Result<Self, RunError> {
        let input = SYSTEM.input_file()?;
        let (supervisor, pipes) = Supervisor::start(launch, limits, input.try_clone()?.into())?;
        let channels = Channels::new(pipes.replies, pipes.log, Some(pipes.output));
        Self::await_ready(supervisor, launch, limits, Some(input), pipes.requests, channels)
    }

    pub fn start_piped(launch: &Launch, limits: &Limits) -> Result<Piped, RunError> {
        let (their_stdin, stdin) = io::pipe()?;
        let (supervisor, pipes) = Supervisor::start(launch, limits, their_stdin.into())?;
        let channels = Channels::new(pipes.replies, pipes.log, None);
        let worker = Self::await_ready(supervisor, launch, limits, None, pipes.requests, channels)?;
        Ok(Piped { worker, stdin, stdout: pipes.output })
    }

    fn await_ready(
        supervisor: Supervisor,
        launch: &Launch,
        limits: &Limits,
        input: Option<File>,
        requests: PipeWriter,
        mut channels: Channels,
    ) -> Result<Self, RunError> {
        let mut clock = Clock::start();
        let mut driver = 0;
        let startup_crash = loop {
            stop::check()?;
            clock.lap();
            match channels.next_reply() {
                Some(Reply::Driver(pid)) => driver = pid,
                Some(Reply::Ready) => break None,
                Some(Reply::Error(message)) => return Err(RunError::Broken(message)),
                Some(Reply::Gone(waited)) if crashed_on_loading(launch, waited) => {
                    break Some(waited);
                }
                None if clock.elapsed() < START_UP_LIMIT && channels.pump(TICK)?.is_some() => {}
                _ => {
                    channels.drain()?;
                    let log = channels.log.to_text();
                    return Err(RunError::Broken(format!(
                        "the driver did not start: {}",
                        log.trim()
                    )));
                }
            }
        };
        // What a runtime says while it starts is not a case's output.
        channels.drain()?;
        channels.log = Log::default();
        channels.output = Spool::default();
        let is_resident = launch.isolation == Isolation::Resident;
        log::debug!(
            "worker {}: started in {:.1?}, isolation {:?}: {:?}",
            supervisor.pid(),
            clock.elapsed(),
            launch.isolation,
            launch.command
        );
        Ok(Self {
            supervisor,
            driver,
            launch: launch.clone(),
            limits: *limits,
            input,
            requests,
            channels,
            startup_crash,
            resident: is_resident.then(|| ResidentMemory::measure(driver)),
            runtime_memory: runtime_allowance(launch, limits, driver),
            runs: 0,
            spent: false,
        })
    }

    /// The worker's current folder, and the only one in which it may write.
    pub fn scratch(&self) -> &Path {
        &self.supervisor.scratch
    }

    pub fn processes(&self) -> Processes {
        Processes { supervisor: self.supervisor.pid(), driver: self.driver }
    }

    /// Whether an earlier case ran in the very process that the next one will.
    pub fn has_history(&self) -> bool {
        self.resident.is_some() && self.runs > 0
    }

    /// Empties the scratch folder. False if the worker is not fit for another case.
    pub(super) fn reset(&mut self) -> bool {
        if self.spent {
            log::debug!("worker {}: not fit for another case", self.supervisor.pid());
            return false;
        }
        let emptied = empty_folder(self.scratch());
        if let Err(error) = &emptied {
            log::debug!("worker {}: cannot empty its folder: {error}", self.supervisor.pid());
        }
        emptied.is_ok()
    }

    pub fn run(&mut self, request: &Request) -> Result<Execution, RunError> {
        stop::check()?;
        self.spent = true;
        self.runs += 1;
        self.write_input(&request.input)?;
        let own = match request.time_limit {
            Some(time) => Limits::new(time, self.limits.memory, self.limits.output),
            None => self.limits,
        };
        let limits = Limits {
            cpu: own.cpu + request.grace,
            memory: own.memory + self.runtime_memory,
            ..own
        };
        self.channels.gathers_output = request.verb == Verb::Batch;
        let side = request.side.clone();
        let mut monitor =
            Monitor::start(self.supervisor.pid(), self.driver, &self.launch, limits, side);
        let (mut ending, mut usage) = match self.startup_crash {
            Some(waited) => (ending_of(waited), monitor.usage(waited.cpu, waited.memory)),
            None => {
                let is_last = request.side.is_some();
                self.requests.write_all(&encode_request(
                    request.verb,
                    is_last,
                    &request.arguments,
                ))?;
                self.watch(&mut monitor)?
            }
        };
        self.channels.drain()?;
        if self.has_too_much_output() {
            ending = Ending::TooMuchOutput;
        }
        let mut output = take(&mut self.channels.output).finish()?;
        if let Some(name) = &self.launch.files.output {
            output = read_if_written(&self.scratch().join(name))?.unwrap_or_default();
            if output.len() > self.limits.output {
                ending = Ending::TooMuchOutput;
            }
        }
        // A peak over the limit stands, so that the case is repeated in a new process.
        if let Some(resident) = &mut self.resident
            && usage.memory <= limits.memory
        {
            usage.memory = resident.own_peak(usage.memory);
        }
        log::debug!(
            "worker {}: run {}: {ending:?}, {:.1?} of CPU time, {:.1?} of wall time, {} KiB",
            self.supervisor.pid(),
            self.runs,
            usage.cpu,
            usage.wall,
            usage.memory >> 10
        );
        Ok(Execution {
            ending,
            usage,
            output,
            log: take(&mut self.channels.log),
            runtime_memory: self.runtime_memory,
        })
    }

    /// Puts the input in the named file, else on stdin. A dialogue has a pipe for stdin instead.
    fn write_input(&mut self, input: &Blob) -> io::Result<()> {
        if let Some(name) = &self.launch.files.input {
            io::copy(&mut input.reader(), &mut File::create(self.scratch().join(name))?)?;
        } else if let Some(file) = &mut self.input {
            file.rewind()?;
            let length = io::copy(&mut input.reader(), file)?;
            file.set_len(length)?;
            file.rewind()?;
        }
        Ok(())
    }

    /// A case ends when its process does, not when its pipes close: a child may hold them.
    fn watch(&mut self, monitor: &mut Monitor) -> Result<(Ending, Usage), RunError> {
        let mut call = None;
        let mut unfit = None;
        let mut is_reusable = true;
        let mut waited = loop {
            match self.channels.next_reply() {
                Some(Reply::Billed(billed)) => {
                    monitor.set_billed(billed);
                    self.requests.write_all(b"\n")?;
                }
                Some(Reply::Called(time)) => call = Some(time),
                Some(Reply::Unfit(reason)) => unfit = Some(Ending::Unfit(reason)),
                Some(Reply::Spent) => is_reusable = false,
                Some(Reply::Error(message)) => return Err(RunError::Broken(message)),
                Some(Reply::Done(waited)) => break waited,
                Some(Reply::Gone(waited)) if self.resident.is_some() => {
                    return Ok((ending_of(waited), monitor.usage(waited.cpu, waited.memory)));
                }
                Some(Reply::Gone(waited)) => {
                    if !matches!(ending_of(waited), Ending::Signalled(_)) {
                        return Err(RunError::Broken("the driver ended during a case".to_owned()));
                    }
                    return Ok((ending_of(waited), monitor.usage(Duration::ZERO, 0)));
                }
                Some(Reply::Driver(_) | Reply::Ready) => {}
                None => {
                    if let Some(ending) = self.wait_a_tick(monitor)? {
                        return Ok((ending, monitor.usage(Duration::ZERO, 0)));
                    }
                }
            }
        };
        let mut ending = ending_of(waited);
        let has_strays = SYSTEM.has_strays(self.supervisor.pid());
        if has_strays && monitor.sample() == Some(Ending::TooManyProcesses) {
            ending = Ending::TooManyProcesses;
        }
        if let Some(resident) = &self.resident {
            waited.cpu = monitor.resident_cpu();
            waited.memory = SYSTEM.peak_memory(self.driver);
            is_reusable &= !resident.has_outgrown(waited.memory);
        }
        self.spent = has_strays || !is_reusable;
        Ok((unfit.unwrap_or(ending), monitor.final_usage(waited.cpu, waited.memory, call)))
    }

    fn has_too_much_output(&self) -> bool {
        let factor = if self.launch.is_function { ENCODED_GROWTH } else { 1 };
        self.channels.output.len() > self.limits.output.saturating_mul(factor)
    }

    /// Takes in what the case writes, and says why it must be stopped, if it must.
    fn wait_a_tick(&mut self, monitor: &mut Monitor) -> Result<Option<Ending>, RunError> {
        stop::check()?;
        if self.has_too_much_output() {
            return Ok(Some(Ending::TooMuchOutput));
        }
        if let Some(ending) = monitor.tick()? {
            return Ok(Some(ending));
        }
        match self.channels.pump(TICK)? {
            Some(_) => Ok(None),
            None => Err(RunError::Broken("the worker was killed".to_owned())),
        }
    }
}

fn empty_folder(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            fs::remove_dir_all(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn ending_of(waited: Waited) -> Ending {
    let status = ExitStatus::from_raw(waited.status);
    match status.signal() {
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(status.code().unwrap_or(1)),
    }
}

/// A native function is its own driver, and the kernel refuses to load huge static arrays.
fn crashed_on_loading(launch: &Launch, waited: Waited) -> bool {
    launch.isolation == Isolation::Fork && ending_of(waited) == Ending::Signalled(libc::SIGSEGV)
}
