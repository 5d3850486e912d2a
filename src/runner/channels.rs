//! The judge's ends of a worker's pipes. They are read as data comes, so nothing blocks on them.

use std::io::{self, PipeReader, Read, Write};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Log;
use super::protocol::Reply;
use crate::blob::Spool;

/// Positions in [`Channels::pipes`].
const REPLIES: usize = 0;
const LOG: usize = 1;

/// Too short for a pipe to fill with short answers.
const GATHERING_TIME: Timespec = Timespec { tv_sec: 0, tv_nsec: 1_000_000 };

pub struct Channels {
    /// The replies, the log and, unless someone else reads it, the output.
    pipes: Vec<PipeReader>,
    buffer: Box<[u8]>,
    unparsed: Vec<u8>,
    pub log: Log,
    pub output: Spool,
    /// Lets output gather, since waking for each answer of a batch costs more than the answer.
    pub gathers_output: bool,
}

impl Channels {
    pub fn new(replies: PipeReader, log: PipeReader, output: Option<PipeReader>) -> Self {
        Self {
            pipes: [replies, log].into_iter().chain(output).collect(),
            buffer: vec![0; 1 << 16].into(),
            unparsed: Vec::new(),
            log: Log::default(),
            output: Spool::default(),
            gathers_output: false,
        }
    }

    /// Waits up to `timeout`, then reads once from each pipe that has something. Returns how
    /// many bytes came, or `None` if all the writers are gone and nothing is left.
    pub fn pump(&mut self, timeout: Duration) -> io::Result<Option<usize>> {
        let mut polled: Vec<_> = self.pipes.iter().map(|p| PollFd::new(p, PollFlags::IN)).collect();
        if self.gathers_output && !timeout.is_zero() {
            rustix::io::retry_on_intr(|| poll(&mut polled[..=REPLIES], Some(&GATHERING_TIME)))?;
        }
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut polled, Some(&timeout)))?;
        let mut total = 0;
        let mut closed = false;
        for (index, mut pipe) in self.pipes.iter().enumerate() {
            if polled[index].revents().is_empty() {
                continue;
            }
            let count = pipe.read(&mut self.buffer)?;
            let bytes = &self.buffer[..count];
            match index {
                REPLIES if count == 0 => closed = true,
                REPLIES if self.unparsed.len() < self.buffer.len() => self.unparsed.extend(bytes),
                // No reply is this long: a solution is writing to the wrong descriptor.
                REPLIES => self.unparsed.clear(),
                LOG => self.log.push(bytes),
                _ => self.output.write_all(bytes)?,
            }
            total += count;
        }
        Ok((total > 0 || !closed).then_some(total))
    }

    /// Reads what is left in the pipes. Bounded, since a stray process may still be writing.
    pub fn drain(&mut self) -> io::Result<()> {
        for _ in 0..64 {
            if self.pump(Duration::ZERO)?.unwrap_or(0) == 0 {
                break;
            }
        }
        Ok(())
    }

    pub fn next_reply(&mut self) -> Option<Reply> {
        loop {
            let end = self.unparsed.iter().position(|&byte| byte == b'\n')?;
            let reply = Reply::parse(&String::from_utf8_lossy(&self.unparsed[..end]));
            self.unparsed.drain(..=end);
            if reply.is_some() {
                return reply;
            }
        }
    }
}
