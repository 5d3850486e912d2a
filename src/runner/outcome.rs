//! From usage and exit status to a verdict. Limits come before signals: a process that is over a
//! limit often crashes because of it.

use std::time::Duration;

use super::{Launch, Limits, Log};
use crate::blob::Blob;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// For a function that returned: the call alone.
    pub call: Option<Duration>,
    /// Peak resident bytes.
    pub memory: u64,
    /// Whether its stack was huge, or a large share of a large memory, when last seen.
    pub is_mostly_stack: bool,
}

impl Usage {
    /// The time to show: a function's call, or else CPU time.
    pub fn time(&self) -> Duration {
        self.call.unwrap_or(self.cpu)
    }

    /// The same, without a long wait for a core.
    pub fn busy_time(&self) -> Duration {
        self.time().min(self.cpu)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// The function could not be called, for this reason.
    Unfit(String),
    /// The judge stopped it at the CPU or memory limit: the usage says which.
    OverLimit,
    /// The judge stopped it at the wall limit.
    Idle,
    TooMuchOutput,
    TooManyProcesses,
}

/// One run, before its output is looked at.
#[derive(Clone, Debug)]
pub struct Execution {
    pub ending: Ending,
    pub usage: Usage,
    /// A program's stdout, or a function's result.
    pub output: Blob,
    /// Stderr, and a function's prints.
    pub log: Log,
    /// What its virtual machine or interpreter was allowed beyond the memory limit.
    pub runtime_memory: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub verdict: Verdict,
    /// What happened, as a phrase whose subject is the process: "exited with status 3".
    pub reason: String,
}

impl Execution {
    /// What went wrong, unless the run ended well within its limits.
    pub fn failure(&self, launch: &Launch, limits: &Limits) -> Option<Failure> {
        let (verdict, reason) =
            self.broken_limit(launch, limits).or_else(|| self.bad_ending(launch))?;
        Some(Failure { verdict, reason })
    }

    /// The name of the function whose recursion ended a probe, if one did.
    pub fn too_deep(&self, launch: &Launch) -> Option<String> {
        if !launch.takes_probes || self.ending != Ending::Signalled(libc::SIGUSR2) {
            return None;
        }
        self.log.to_text().rsplit('\n').next().map(str::to_owned)
    }

    fn broken_limit(&self, launch: &Launch, limits: &Limits) -> Option<(Verdict, String)> {
        let Self { ending, usage, log, .. } = self;
        // The sandbox answers a request for more memory than the machine has with SIGSYS.
        if usage.memory > limits.memory + self.runtime_memory
            || *ending == Ending::Signalled(libc::SIGSYS)
            || self.reports_full_heap(launch)
        {
            let limit = size(limits.memory);
            return Some((Verdict::MemoryLimit, format!("needed more than {limit} of memory")));
        }
        // A function's prints have no limit, unless printing is all that it did until stopped.
        let only_printed = launch.is_function
            && matches!(ending, Ending::OverLimit | Ending::Idle)
            && log.total() > limits.output;
        if only_printed
            || matches!(ending, Ending::TooMuchOutput | Ending::Signalled(libc::SIGXFSZ))
        {
            return Some((
                Verdict::OutputLimit,
                format!("wrote more than {}", size(limits.output)),
            ));
        }
        let slow = if usage.cpu > limits.cpu || *ending == Ending::OverLimit {
            format!("needed more than {:?} of CPU time", limits.cpu)
        } else if *ending == Ending::Idle {
            format!("was asleep or blocked at the wall limit of {:?}", limits.wall)
        } else {
            return None;
        };
        Some((Verdict::TimeLimit, slow))
    }

    fn reports_full_heap(&self, launch: &Launch) -> bool {
        if self.ending == Ending::Exited(0) {
            return false;
        }
        let log = self.log.to_text();
        launch.out_of_memory.iter().any(|words| log.contains(words))
    }

    fn bad_ending(&self, launch: &Launch) -> Option<(Verdict, String)> {
        let reason = match &self.ending {
            Ending::Unfit(reason) => return Some((Verdict::CompileError, reason.clone())),
            Ending::Exited(0) if launch.is_function && self.usage.call.is_none() => {
                "exited instead of returning".to_owned()
            }
            Ending::Exited(0) => return None,
            Ending::Exited(status) => format!("exited with status {status}"),
            Ending::Signalled(signal) => signal_in_words(*signal),
            _ => format!("started more than {} processes", Limits::PROCESSES),
        };
        Some((Verdict::RuntimeError, reason))
    }
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

fn signal_in_words(signal: i32) -> String {
    let words = match signal {
        libc::SIGSEGV => "crashed with a segmentation fault",
        libc::SIGBUS => "crashed on a bad memory access",
        libc::SIGFPE => "crashed on an arithmetic error, such as division by zero",
        libc::SIGABRT => "aborted, as after a failed assertion or an uncaught exception",
        libc::SIGILL | libc::SIGTRAP => "crashed on an illegal instruction",
        _ => "was killed by a signal",
    };
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("{words} ({name})"),
        None => format!("{words} ({signal})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn judged(launch: &Launch, ending: Ending, usage: Usage, printed: &str) -> Verdict {
        let mut log = Log::default();
        log.push(printed.as_bytes());
        let runtime_memory = launch.runtime_memory;
        let execution = Execution { ending, usage, output: Blob::default(), log, runtime_memory };
        execution.failure(launch, &Limits::new(SECOND, 100, 10)).map_or(Accepted, |f| f.verdict)
    }

    #[test]
    fn limits_are_inclusive_and_come_before_signals() {
        let program = Launch { runtime_memory: 20, ..Launch::default() };
        let usage = |cpu, memory| Usage { cpu, memory, ..Usage::default() };
        let over = SECOND + Duration::from_micros(1);
        let crash = Ending::Signalled(libc::SIGSEGV);
        for (ending, usage, verdict) in [
            (Ending::Exited(0), usage(SECOND, 120), Accepted),
            (Ending::Exited(0), usage(over, 120), TimeLimit),
            (Ending::Exited(0), usage(over, 121), MemoryLimit),
            (Ending::Exited(1), usage(SECOND, 1), RuntimeError),
            (crash.clone(), usage(SECOND, 1), RuntimeError),
            (crash.clone(), usage(over, 1), TimeLimit),
            (crash, usage(SECOND, 121), MemoryLimit),
            (Ending::Idle, usage(SECOND, 1), TimeLimit),
            (Ending::OverLimit, usage(SECOND, 1), TimeLimit),
            (Ending::TooMuchOutput, usage(over, 1), OutputLimit),
            (Ending::Signalled(libc::SIGXFSZ), usage(SECOND, 1), OutputLimit),
            (Ending::Signalled(libc::SIGSYS), usage(SECOND, 1), MemoryLimit),
            (Ending::TooManyProcesses, usage(SECOND, 1), RuntimeError),
            (Ending::Unfit(String::new()), usage(SECOND, 1), CompileError),
        ] {
            assert_eq!(
                judged(&program, ending.clone(), usage, ""),
                verdict,
                "{ending:?} {usage:?}"
            );
        }
    }

    #[test]
    fn a_full_heap_counts_only_when_the_run_failed() {
        let java = Launch { out_of_memory: &["OutOfMemory"], ..Launch::default() };
        let usage = Usage::default();
        assert_eq!(judged(&java, Ending::Exited(1), usage, "OutOfMemoryError"), MemoryLimit);
        assert_eq!(judged(&java, Ending::Exited(0), usage, "OutOfMemoryError"), Accepted);
        assert_eq!(judged(&java, Ending::Exited(1), usage, "NullPointer"), RuntimeError);
    }

    #[test]
    fn a_function_must_return_and_may_print() {
        let function = Launch { is_function: true, ..Launch::default() };
        let stopped = Usage::default();
        let flood = "eleven byte";
        let returned = Usage { call: Some(SECOND), ..stopped };
        assert_eq!(judged(&function, Ending::Exited(0), stopped, ""), RuntimeError);
        assert_eq!(judged(&function, Ending::Exited(0), returned, flood), Accepted);
        assert_eq!(judged(&function, Ending::OverLimit, stopped, flood), OutputLimit);
        assert_eq!(judged(&function, Ending::OverLimit, stopped, &flood[1..]), TimeLimit);
        assert_eq!(judged(&Launch::default(), Ending::OverLimit, stopped, flood), TimeLimit);
    }

    #[test]
    fn sizes_and_signals_read_as_words() {
        assert_eq!([size(3 << 20), size(3 << 10), size(3)], ["3 MiB", "3 KiB", "3 bytes"]);
        assert!(signal_in_words(libc::SIGFPE).ends_with("division by zero (SIGFPE)"));
    }
}
