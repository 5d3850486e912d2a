//! A solution's text after its build, and what can be learnt about its lines.

use std::collections::BTreeMap;
use std::path::Path;

pub use super::crash::Place;
use super::crash::report::{Frame, Report};
use super::crash::{Cause, Crash};
use super::edits::{self, Edit};
use super::source::Source;
use super::syntax::Tree;
use super::{Language, regex};

/// How many characters of a line, or of a runtime's words, are kept.
const KEPT: usize = 200;

#[derive(Clone, Debug)]
pub struct Code {
    pub(super) source: Source,
    /// The names of the files that were built with it.
    pub(super) other_files: Vec<String>,
    pub(super) language: &'static Language,
}

impl Code {
    /// As a Markdown fence names it.
    pub fn syntax(&self) -> &'static str {
        self.language.syntax
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The crash that a run's log reports.
    pub fn crash_in(&self, log: &str) -> Option<Crash> {
        let Report { words, frames, is_check } = (self.language.find_crash)(log)?;
        let other = if is_check { Cause::Undefined } else { Cause::Uncaught };
        let cause = Cause::named_in(&words).unwrap_or(other);
        let place = frames.iter().find_map(|frame| self.place_of(frame));
        // A sanitizer that cannot start on this system ends with a bad address too.
        let is_check = is_check && (cause != Cause::BadAddress || place.is_some());
        Some(Crash { cause, detail: words.chars().take(KEPT).collect(), place, is_check })
    }

    pub fn can_be_sampled(&self) -> bool {
        self.language.has_sampled_build
    }

    /// The line that most samples in the log of a sampled build were in. A sample is a heading and
    /// then frames, the innermost first.
    pub fn busiest_line(&self, log: &str) -> Option<Place> {
        let frame = regex!(r#"(?m)^(?:  File "|    at )(.*?)(?:", line |:)(\d+)(?: in .*)?$"#);
        let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
        for sample in regex!(r"(?m)^(?:Timeout \(.*|sample)$").split(log).skip(1) {
            let frames = super::crash::report::frames(frame, sample);
            if let Some(place) = frames.iter().find_map(|frame| self.place_of(frame)) {
                *counts.entry(place.line).or_default() += 1;
            }
        }
        self.place(counts.into_iter().max_by_key(|&(_, count)| count)?.0)
    }

    /// What the judge adds to a file follows the user's lines, so it has no place.
    pub fn place(&self, line: usize) -> Option<Place> {
        let code = self.text().lines().nth(line.checked_sub(1)?)?;
        let code = code.trim().chars().take(KEPT).collect();
        Some(Place { file: self.source.name.clone(), line, code })
    }

    fn place_of(&self, frame: &Frame) -> Option<Place> {
        if self.is_own_file(frame.path) { self.place(frame.line) } else { None }
    }

    /// Whether a frame's path is the user's file, whose copy in the build may have another name.
    fn is_own_file(&self, path: &str) -> bool {
        if self.other_files.iter().any(|other| Path::new(path).ends_with(other)) {
            return false;
        }
        let is_in_build = regex!(r"/([0-9a-f]{32}|judge-\w+)/(\./)?[^/]+$").is_match(path);
        let name = path.strip_prefix("./").unwrap_or(path);
        let is_renamed_class = name.starts_with('_') && name.ends_with("_.java");
        let is_beside_source =
            self.source.folder().join(path).parent() == Some(self.source.folder());
        name == self.source.name || is_renamed_class || (is_in_build && !is_beside_source)
    }

    /// The small edits that might fix it, the likeliest kinds first.
    pub fn edits(&self) -> Vec<Edit> {
        if !self.language.builds_quickly {
            return Vec::new();
        }
        edits::all(Tree::parse((self.language.grammar)(), self.text()).root(), self.syntax())
    }

    /// The whole text with the edit made.
    pub fn edited(&self, edit: &Edit) -> String {
        let mut lines: Vec<&str> = self.text().split('\n').collect();
        lines[edit.line - 1] = &edit.to;
        lines.join("\n")
    }
}
