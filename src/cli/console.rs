//! Where results and errors are printed: results to stdout, all else to stderr.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ColorChoice, ValueEnum};
use colored::{ColoredString, Colorize};
use serde::Serialize;

use super::notes::Notes;
use super::progress::Progress;
use crate::abridged::abridge;
use crate::report::json::Envelope;
use crate::report::junit;
use crate::report::layout::sentence;
use crate::report::text::escape;
use crate::runner::stop;
use crate::workflow::engine::{Event, Events};

const ERRORS_SHOWN: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Junit,
}

/// The exit status, unless a signal stopped the command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    AsExpected = 0,
    NotAsExpected = 1,
    NotJudged = 2,
}

impl Status {
    pub fn of(as_expected: bool, errors: &[String]) -> Self {
        match (errors, as_expected) {
            ([], true) => Self::AsExpected,
            ([], false) => Self::NotAsExpected,
            _ => Self::NotJudged,
        }
    }
}

pub struct Console {
    /// From `-C`.
    pub folder: PathBuf,
    pub format: Format,
    pub progress: Progress,
    pub notes: Notes,
    /// Whether stderr takes the colours that stdout does.
    colours_stderr: bool,
}

impl Console {
    pub fn new(folder: PathBuf, format: Format, color: ColorChoice) -> Self {
        let in_colour = match color {
            ColorChoice::Auto => terminal_takes_colour(),
            ColorChoice::Always => true,
            ColorChoice::Never => false,
        };
        colored::control::set_override(in_colour && format == Format::Text);
        let colours_stderr = color == ColorChoice::Always || io::stderr().is_terminal();
        Self {
            folder,
            format,
            progress: Progress::default(),
            notes: Notes::default(),
            colours_stderr,
        }
    }

    /// Where a workflow sends its progress and its notes.
    pub fn events(&self) -> Events {
        let progress = self.progress.clone();
        let notes = self.notes.clone();
        // A progress bar would draw over the log.
        let shows_progress = io::stderr().is_terminal() && !log::log_enabled!(log::Level::Debug);
        Box::new(move |event| match event {
            Event::Note(note) => notes.add(note),
            event if shows_progress => progress.show(event),
            _ => {}
        })
    }

    /// The width to lay text out for.
    pub fn columns(&self) -> usize {
        let columns = match rustix::termios::tcgetwinsize(io::stdout()) {
            Ok(size) if size.ws_col > 0 => Some(usize::from(size.ws_col)),
            _ => std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()),
        };
        columns.unwrap_or(80).clamp(40, 400)
    }

    /// Prints a command's result in the format that was asked for, then its notes and errors.
    pub fn finish(
        &self,
        as_expected: bool,
        errors: &[String],
        json: impl Serialize,
        lines: &[String],
    ) -> Result<Status> {
        let status = Status::of(as_expected, errors);
        match self.format {
            Format::Json => {
                self.json(status == Status::AsExpected && stop::signal().is_none(), errors, json)?
            }
            Format::Text | Format::Markdown | Format::Junit => self.lines(lines)?,
        }
        self.print_notes();
        self.errors(errors);
        Ok(status)
    }

    /// Reports an error that ended the command.
    pub fn fail(&self, error: &anyhow::Error) -> Status {
        let errors = [format!("{error:#}")];
        if self.format == Format::Json {
            let _ = self.json(false, &errors, ());
        } else if self.format == Format::Junit {
            let _ = junit::render(None, &errors).map(|xml| self.write(xml.as_bytes()));
        }
        self.print_notes();
        match stop::signal() {
            Some(_) => self.say("Stopped."),
            None => self.errors(&errors),
        }
        Status::NotJudged
    }

    pub fn json(&self, ok: bool, errors: &[String], fields: impl Serialize) -> Result<()> {
        let notes = self.notes.take();
        let errors: Vec<String> = errors.iter().map(|error| abridge(error)).collect();
        self.print(|out| {
            serde_json::to_writer(&mut *out, &Envelope::new(ok, &errors, &notes, fields))?;
            writeln!(out)
        })
    }

    pub fn lines(&self, lines: &[String]) -> Result<()> {
        self.print(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.print(|out| out.write_all(bytes))
    }

    /// A reader that has left, as `head` does, is no error.
    fn print(&self, print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.progress.clear();
        let mut out = BufWriter::new(io::stdout().lock());
        match print(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed.context("cannot write the results"),
        }
    }

    /// Prints the notes that no JSON has taken.
    fn print_notes(&self) {
        for note in self.notes.take() {
            self.labelled(&"note:".bold(), &with_relative_paths(&note));
        }
    }

    pub fn errors(&self, errors: &[String]) {
        for error in errors.iter().take(ERRORS_SHOWN) {
            self.labelled(&"error:".red().bold(), &with_relative_paths(error));
        }
        if errors.len() > ERRORS_SHOWN {
            self.say(&format!(
                "… and {} more; --format json lists all",
                errors.len() - ERRORS_SHOWN
            ));
        }
    }

    fn labelled(&self, label: &ColoredString, message: &str) {
        let label = if self.colours_stderr { label.clone() } else { label.clone().clear() };
        let message = &abridge(message);
        let margin = " ".repeat(label.len() + 1);
        // A log keeps each message on one line, and a compiler's message keeps its layout.
        let lines = if io::stderr().is_terminal() && !message.contains('\n') {
            sentence(message, self.columns() - margin.len())
        } else {
            message.lines().map(escape).collect()
        };
        self.say(&format!("{label} {}", lines.join(&format!("\n{margin}"))));
    }

    /// A line on stderr. It must already be escaped.
    pub fn say(&self, line: &str) {
        self.progress.clear();
        let _ = writeln!(io::stderr(), "{line}");
    }
}

fn terminal_takes_colour() -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdout().is_terminal() && !is_refused && !is_dumb
}

/// Shortens the paths that are below the current folder, unless that is the root or is gone.
fn with_relative_paths(message: &str) -> String {
    match std::env::current_dir() {
        Ok(here) if here.parent().is_some() => message.replace(&format!("{}/", here.display()), ""),
        _ => message.to_owned(),
    }
}
