//! Requests to stop, from a signal or from `--watch`. Runs in progress end within a tick.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use super::RunError;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CANCELLED: AtomicBool = AtomicBool::new(false);

/// Signals this close together are one request: `timeout` signals its child and then their group.
const REPEAT_WINDOW: Duration = Duration::from_millis(300);

/// From now on, a first signal asks for an orderly stop and a later one exits at once.
pub fn catch_signals() -> io::Result<()> {
    let exits_at_once = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&exits_at_once))?;
        flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    }
    std::thread::Builder::new().spawn(move || {
        while signal().is_none() {
            std::thread::sleep(REPEAT_WINDOW);
        }
        std::thread::sleep(REPEAT_WINDOW);
        exits_at_once.store(true, SeqCst);
    })?;
    Ok(())
}

/// The signal that was caught, if any.
pub fn signal() -> Option<u8> {
    Some(SIGNAL.load(SeqCst) as u8).filter(|&signal| signal != 0)
}

/// Stops all runs as a signal would, until set back.
pub fn set_cancelled(cancelled: bool) {
    CANCELLED.store(cancelled, SeqCst);
}

pub fn check() -> Result<(), RunError> {
    if signal().is_some() || CANCELLED.load(SeqCst) { Err(RunError::Stopped) } else { Ok(()) }
}
