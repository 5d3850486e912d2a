//! Detects a source file's language and style, builds it, and says how to start it.

mod builder;
mod cache;
mod code;
mod compile;
mod compile_error;
mod cpp;
mod crash;
mod csharp;
mod custom;
mod dependencies;
mod edits;
mod entry;
mod fence;
mod folder;
mod go;
mod hint;
mod java;
mod javascript;
mod job;
mod kotlin;
mod machine;
mod message;
mod nodes;
mod outline;
mod python;
mod recipe;
mod ruby;
mod rust;
mod sample;
mod signature;
mod source;
mod standalone;
mod standard;
mod stored;
mod syntax;
mod toolchain;
mod types;
pub mod wire;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::problem::LanguageConfig;
use crate::runner::{Launch, RunError};
use crate::site::Rules;
use crate::verdict::Verdict;
use cache::Cache;
use entry::EntryError;
use job::Job;
use outline::Outline;
use syntax::Node;
use toolchain::Need;

pub use builder::Installed;
pub use code::{Code, Place};
pub use crash::{Cause, Crash};
pub use edits::{Edit, EditKind};
pub use message::{exception, is_mixing_big_int, is_stack_overflow, tidy};
pub use nodes::Layout;
pub use sample::Sample;
pub use signature::{Answer, Class, Function, Signature, Style, Type};
pub use source::{first_comment, opens_named_file};

/// A built-in language. Its module holds everything that is particular to it.
#[derive(Debug)]
struct Language {
    name: &'static str,
    /// The language that its files are written in, as a Markdown fence names it: PyPy's is Python.
    syntax: &'static str,
    extensions: &'static [&'static str],
    need: Need,
    grammar: fn() -> tree_sitter::Language,
    outline: fn(Node) -> Outline,
    build: fn(&Job) -> Result<Launch, BuildError>,
    standalone: Option<fn(&Job, &standalone::Script) -> String>,
    has_checked_build: bool,
    has_sampled_build: bool,
    /// False where a build takes too long for `check` to try edits.
    builds_quickly: bool,
    find_crash: fn(&str) -> Option<crash::report::Report<'_>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    Ordinary,
    /// The same build, with whatever it needs to take batches.
    Batched,
    /// Stops at undefined behaviour and overflow.
    Checked,
    /// Prints its stack now and then, as `code.rs` reads it.
    Sampled,
}

/// How a file is to be built.
pub struct Order<'a> {
    /// Detected, if none is given.
    pub style: Option<Style>,
    pub sample: &'a Sample,
    pub rules: Rules,
    pub memory_limit: u64,
    pub profile: Profile,
    /// In place of the file's own.
    pub text: Option<&'a str>,
    /// For a program of several files.
    pub folder: Option<&'a Path>,
}

const BUILT_IN: [&Language; 12] = [
    &rust::RUST,
    &python::PYTHON,
    &cpp::CPP,
    &cpp::C,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &javascript::TYPESCRIPT,
    &go::GO,
    &kotlin::KOTLIN,
    &csharp::CSHARP,
    &ruby::RUBY,
    &python::PYPY,
];

#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// With the compiler's message.
    #[error("{0}")]
    Compile(String),
    /// With how it ended.
    #[error("the compiler {0}")]
    CompilerStopped(String),
    #[error(transparent)]
    Entry(#[from] EntryError),
    /// It needs a toolchain or a library that is not there. With the remedy.
    #[error("{0}")]
    Lacking(String),
    /// An unreadable file, a full disk.
    #[error(transparent)]
    Other(#[from] RunError),
}

impl From<std::io::Error> for BuildError {
    fn from(error: std::io::Error) -> Self {
        Self::Other(error.into())
    }
}

impl BuildError {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Entry(error) if error.is_unsupported() => Verdict::JudgeError,
            Self::Compile(_) | Self::CompilerStopped(_) | Self::Entry(_) => Verdict::CompileError,
            Self::Lacking(_) | Self::Other(_) => Verdict::JudgeError,
        }
    }

    /// Whether the file may be sound, and needs what the judge or the machine lacks.
    pub fn is_unsupported(&self) -> bool {
        self.verdict() == Verdict::JudgeError && !matches!(self, Self::Other(_))
    }

    fn reading(path: &Path, error: &std::io::Error) -> Self {
        Self::other(format!("cannot read {}: {error}", path.display()))
    }

    fn only_programs(language: &str) -> Self {
        Self::Lacking(format!(
            "{language} is judged only as a program: add code that reads stdin and prints the answer"
        ))
    }

    fn other(message: impl Into<String>) -> Self {
        Self::Other(RunError::Broken(message.into()))
    }
}

#[derive(Clone, Debug)]
pub struct Built {
    pub launch: Launch,
    pub signature: Signature,
    /// The file's function, if the file would serve both as that and as a program.
    pub both: Option<Function>,
    /// Each follows the solution's name, as a sentence without its full stop.
    pub notes: Vec<String>,
    /// The compiler's, for a checked build.
    pub warnings: Vec<String>,
    /// None for a language that judge.toml adds.
    pub code: Option<Code>,
}

impl Built {
    fn program(launch: Launch) -> Self {
        Self {
            launch,
            signature: Signature::Program,
            both: None,
            notes: Vec::new(),
            warnings: Vec::new(),
            code: None,
        }
    }
}

pub struct Builder {
    root: PathBuf,
    languages: BTreeMap<String, LanguageConfig>,
    declared_languages: BTreeMap<PathBuf, String>,
    function: Option<String>,
    compile_time_limit: Duration,
    cache: Cache,
    shared_locks: Mutex<BTreeMap<String, Arc<Mutex<()>>>>,
}

fn built_in(name: &str) -> Option<&'static Language> {
    BUILT_IN.into_iter().find(|language| language.name == name)
}

fn built_in_for_extension(extension: &str) -> Option<&'static Language> {
    BUILT_IN.into_iter().find(|language| language.extensions.contains(&extension))
}

/// A command line from words of mixed types. `..list` splices in a list.
macro_rules! command {
    (@push $words:ident) => {};
    (@push $words:ident ..$list:expr $(, $($rest:tt)*)?) => {
        $words.extend($list.into_iter().map(std::ffi::OsString::from));
        $(command!(@push $words $($rest)*);)?
    };
    (@push $words:ident $word:expr $(, $($rest:tt)*)?) => {
        $words.extend([std::ffi::OsString::from($word)]);
        $(command!(@push $words $($rest)*);)?
    };
    ($($all:tt)*) => {{
        let mut words: Vec<std::ffi::OsString> = Vec::new();
        command!(@push words $($all)*);
        words
    }};
}
use command;

/// A regular expression that is compiled once. Its pattern is a literal that the tests exercise.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}
use regex;
