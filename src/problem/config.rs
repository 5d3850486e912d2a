//! A problem's settings, whichever file they came from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;

use super::Comparison;
use crate::site::Site;

/// judge.toml over the package's own settings over the defaults. Paths are absolute.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub site: Option<Site>,
    /// Whether slower languages get the site's extra time and memory.
    pub extra_limits: bool,
    pub time_limit: Duration,
    /// In bytes, like `output_limit`.
    pub memory_limit: u64,
    pub output_limit: u64,
    pub compile_time_limit: Duration,
    pub reference: Option<String>,
    pub puzzle: Option<Puzzle>,
    pub function: Option<String>,
    pub comparison: Comparison,
    /// Whether an output that differs from the answer may be right too.
    pub several_answers: bool,
    /// The statement's constraints that nothing enforces.
    pub unread: Vec<String>,
    pub checker: Option<Tool>,
    pub interactor: Option<Tool>,
    pub generator: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub languages: BTreeMap<String, LanguageConfig>,
    /// The language that a package gives a file, whatever its extension.
    pub declared_languages: BTreeMap<PathBuf, String>,
    /// For the problem's own programs. Without it, their time follows the solutions'.
    pub tool_time_limit: Option<Duration>,
    /// The least memory that those programs get.
    pub tool_memory_limit: u64,
    /// The files that a program reads and writes in place of stdin and stdout.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Config {
    /// Whether the comparison may reject a right answer, with nothing else to check it.
    pub fn needs_checker(&self) -> bool {
        self.several_answers && self.checker.is_none() && self.interactor.is_none()
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            site: None,
            extra_limits: true,
            time_limit: Duration::from_secs(2),
            memory_limit: 256 << 20,
            output_limit: 64 << 20,
            compile_time_limit: Duration::from_secs(30),
            reference: None,
            puzzle: None,
            function: None,
            comparison: Comparison::default(),
            several_answers: false,
            unread: Vec::new(),
            checker: None,
            interactor: None,
            generator: None,
            validator: None,
            languages: BTreeMap::new(),
            declared_languages: BTreeMap::new(),
            tool_time_limit: None,
            tool_memory_limit: 1 << 30,
            input_file: None,
            output_file: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Puzzle {
    Ricochet,
}

/// A checker or an interactor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    /// A source file, an executable, or a folder of sources.
    pub path: PathBuf,
    pub protocol: Protocol,
    pub flags: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    Testlib,
    Kattis,
}

/// One `[language.NAME]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LanguageConfig {
    /// In lower case, without the dot.
    pub extensions: Option<Vec<String>>,
    pub flags: Option<Vec<String>>,
    pub tool: Option<String>,
    pub compile: Option<Vec<String>>,
    pub run: Option<Vec<String>>,
}
