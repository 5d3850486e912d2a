//! Measures a running case from outside, and says when to stop it.

use std::time::Duration;

use super::clock::Clock;
use super::system::{Activity, Process, SYSTEM};
use super::{Ending, Isolation, Launch, Limits, RunError, Side, Usage};

pub const TICK: Duration = Duration::from_millis(10);

/// Waiting for a core or for the other side of a dialogue is not billed, but it has to end. The
/// judge gives up after this many times the wall limit, plus [`GIVE_UP_MARGIN`].
const GIVE_UP_FACTOR: u32 = 5;
const GIVE_UP_MARGIN: Duration = Duration::from_secs(60);

/// What a driver may spend on converting a value, on top of the limits. Past that it is billed
/// after all, since a result can run the solution's code.
const UNBILLED_TIME: Duration = Duration::from_secs(20);
const UNBILLED_MEMORY: u64 = 1 << 30;

/// A stack of this size takes some hundred thousand calls.
const DEEP_STACK: u64 = 8 << 20;
/// A stack of this size is named whatever else is in memory: the JVM takes several times as much
/// again to report that it overflowed.
const HUGE_STACK: u64 = 48 << 20;

pub struct Monitor {
    supervisor: i32,
    driver: i32,
    /// Whether the case runs in the driver's own process.
    is_resident: bool,
    /// CPU time that is not the case's: a resident driver's past, and any driver's own work.
    unbilled_cpu: Duration,
    /// Set while the driver does its own work.
    pause: Option<Pause>,
    limits: Limits,
    side: Option<Side>,
    clock: Clock,
    /// Wall time that the driver spent on its own work.
    unbilled_wall: Duration,
    /// For how long the case was asleep or blocked, through its own fault.
    idle: Duration,
    usage: Usage,
    last_shared: u64,
    /// The memory at which the stacks are next measured, which is costly.
    next_stack_check: u64,
}

/// The moment at which billing stopped.
#[derive(Clone, Copy)]
struct Pause {
    at: Duration,
    cpu: Duration,
}

impl Monitor {
    /// `limits` include all allowances.
    pub fn start(
        supervisor: i32,
        driver: i32,
        launch: &Launch,
        limits: Limits,
        side: Option<Side>,
    ) -> Self {
        let is_resident = launch.isolation == Isolation::Resident;
        let earlier_cpu = if is_resident { SYSTEM.cpu_time(driver) } else { None };
        Self {
            supervisor,
            driver,
            is_resident,
            unbilled_cpu: earlier_cpu.unwrap_or_default(),
            pause: None,
            limits,
            side,
            clock: Clock::start(),
            unbilled_wall: Duration::ZERO,
            idle: Duration::ZERO,
            usage: Usage::default(),
            last_shared: 0,
            next_stack_check: DEEP_STACK,
        }
    }

    /// Stops or resumes billing. The driver waits meanwhile.
    pub fn set_billed(&mut self, billed: bool) {
        let processes = self.processes();
        let cpu = total_cpu(&processes);
        if !billed {
            let peaks = processes.iter().map(|process| SYSTEM.peak_memory(process.pid));
            self.usage = self.usage(cpu, peaks.max().unwrap_or(0));
            self.pause = Some(Pause { at: self.clock.elapsed(), cpu });
        } else if let Some(pause) = self.pause.take() {
            self.unbilled_cpu += cpu.saturating_sub(pause.cpu);
            self.unbilled_wall += self.clock.elapsed().saturating_sub(pause.at);
            for process in processes {
                SYSTEM.forget_peak_memory(process.pid);
            }
        }
    }

    /// Samples if a tick has passed, and says why the case must be stopped, if it must.
    pub fn tick(&mut self) -> Result<Option<Ending>, RunError> {
        if self.clock.current_lap() < TICK {
            return Ok(None);
        }
        if let Some(ending) = self.sample() {
            return Ok(Some(ending));
        }
        let longest = self.limits.wall * GIVE_UP_FACTOR + GIVE_UP_MARGIN;
        if self.pause.is_none() && self.usage.wall > longest {
            let cause = if self.side.is_some() { "a core or for the other side" } else { "a core" };
            return Err(RunError::Broken(format!(
                "gave up after {} s, most of it spent waiting for {cause}; is the machine overloaded?",
                self.usage.wall.as_secs()
            )));
        }
        Ok(None)
    }

    fn processes(&self) -> Vec<Process> {
        let mut processes = SYSTEM.processes(self.supervisor);
        if !self.is_resident {
            processes.retain(|process| process.pid != self.driver);
        }
        processes
    }

    pub fn sample(&mut self) -> Option<Ending> {
        let lap = self.clock.lap();
        let processes = self.processes();
        if processes.len() > Limits::PROCESSES {
            return Some(Ending::TooManyProcesses);
        }
        let cpu = total_cpu(&processes);
        let memory = self.memory_of(&processes);
        if let Some(pause) = self.pause
            && cpu < pause.cpu + UNBILLED_TIME
            && self.clock.elapsed() < pause.at + UNBILLED_TIME * GIVE_UP_FACTOR
            && memory < self.limits.memory + UNBILLED_MEMORY
        {
            return None;
        }
        self.pause = None;
        self.usage = self.usage(cpu, memory);
        if memory > self.next_stack_check {
            self.next_stack_check = memory + memory / 2;
            let stack: u64 = processes.iter().map(|it| SYSTEM.resident_stack(it.pid)).sum();
            self.usage.is_mostly_stack = stack > (memory / 3).clamp(DEEP_STACK, HUGE_STACK);
        }
        if self.usage.cpu > self.limits.cpu || self.usage.memory > self.limits.memory {
            return Some(Ending::OverLimit);
        }
        if self.is_idle(&processes, lap) {
            self.idle += lap;
        }
        let billed_wall = self.usage.wall.min(self.usage.cpu + self.idle);
        (billed_wall > self.limits.wall).then_some(Ending::Idle)
    }

    /// Whether the case spent `lap` waiting for something other than a core or its partner.
    fn is_idle(&self, processes: &[Process], lap: Duration) -> bool {
        let is_running = processes.iter().any(|process| SYSTEM.is_runnable(process))
            || (processes.iter().all(|process| process.exiting) && self.is_driver_runnable());
        let Some(side) = &self.side else { return !is_running };
        let activity = if is_running {
            Activity::Running
        } else {
            let alive = processes.iter().filter(|process| !process.exiting);
            alive.map(|process| SYSTEM.blocked_in(process)).min().unwrap_or(Activity::Asleep)
        };
        side.record_activity(activity, lap)
    }

    /// Before a case starts and after it ends, it is the driver that may be waiting for a core.
    fn is_driver_runnable(&self) -> bool {
        let all = SYSTEM.processes(self.supervisor);
        all.iter().any(|process| process.pid == self.driver && process.runnable)
    }

    /// Forked processes share pages, so their sum counts only once that is taken out. A child
    /// between `vfork` and `exec` still shows all of its parent's, so it must be seen twice.
    fn memory_of(&mut self, processes: &[Process]) -> u64 {
        let sizes = Vec::from_iter(processes.iter().map(|process| process.resident));
        let mut shared = 0;
        if processes.len() > 1 && sizes.iter().sum::<u64>() > self.limits.memory {
            shared = processes.iter().map(|process| SYSTEM.share_of_memory(process)).sum();
        }
        let seen_twice = shared.min(std::mem::replace(&mut self.last_shared, shared));
        sizes.into_iter().max().unwrap_or(0).max(seen_twice)
    }

    /// The billed usage, given all the CPU time and the memory peak so far.
    pub fn usage(&self, cpu: Duration, memory: u64) -> Usage {
        if self.pause.is_some() {
            return self.usage;
        }
        Usage {
            cpu: self.usage.cpu.max(cpu.saturating_sub(self.unbilled_cpu)),
            wall: self.clock.elapsed().saturating_sub(self.unbilled_wall),
            call: None,
            memory: self.usage.memory.max(memory),
            is_mostly_stack: self.usage.is_mostly_stack,
        }
    }

    /// The billed usage of a case that has ended. `call` is the time that its driver reported.
    pub fn final_usage(&self, cpu: Duration, memory: u64, call: Option<Duration>) -> Usage {
        let mut usage = Usage { call, ..self.usage(cpu, memory) };
        // Generators in the result may have run while billing was stopped. The call counts them.
        if self.pause.is_some()
            && let Some(call) = call
        {
            usage.cpu = usage.cpu.max(call.min(cpu.saturating_sub(self.unbilled_cpu)));
        }
        usage
    }

    /// All the CPU time of a resident driver.
    pub fn resident_cpu(&self) -> Duration {
        SYSTEM.cpu_time(self.driver).unwrap_or_else(|| self.unbilled_cpu + self.clock.elapsed())
    }
}

fn total_cpu(processes: &[Process]) -> Duration {
    processes.iter().map(|process| process.cpu).sum()
}
