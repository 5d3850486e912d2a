//! A progress bar on stderr, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::text::escape;
use crate::workflow::{Event, Events};

#[derive(Clone, Default)]
pub struct Progress {
    bar: Arc<Mutex<Option<ProgressBar>>>,
}

impl Progress {
    pub fn events(&self) -> Events {
        let progress = self.clone();
        match io::stderr().is_terminal() {
            true => Box::new(move |event| progress.show(event)),
            false => Box::new(drop),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
    }

    fn show(&self, event: Event) {
        match event {
            Event::Stage { name, total } => {
                self.clear();
                *self.bar() = Some(new_bar(name, total));
            }
            Event::Advance(steps) => self.bar().iter().for_each(|bar| bar.inc(steps)),
            Event::Status(news) => self.bar().iter().for_each(|bar| bar.set_message(escape(&news))),
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn new_bar(name: &'static str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{prefix} [{bar:20}] {percent:>3}% {wide_msg}",
        None => "{prefix} {spinner} {wide_msg}",
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total.unwrap_or(0))
        .with_style(style.progress_chars("=> "))
        .with_prefix(name);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
