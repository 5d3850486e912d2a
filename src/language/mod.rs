//! Detects a source file's language and style, builds it, and says how to start it.

mod cache;
mod compile;
mod cpp;
mod custom;
mod entry;
mod java;
mod javascript;
mod message;
mod outline;
mod python;
mod rust;
mod source;
mod toolchain;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use crate::problem::{LanguageConfig, Problem};
use crate::runner::{Launch, RunError};
use cache::Cache;
use entry::{Arguments, Entry};
use outline::Outline;
use source::Source;
use toolchain::{Need, Toolchain};

pub use message::{exception, tidy};

pub use source::first_comment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Style {
    Function,
    Program,
}

/// A built-in language. Its module holds everything that is particular to it.
struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    need: Need,
    outline: fn(&str) -> Outline,
    build: fn(&Job) -> Result<Launch, BuildError>,
}

const BUILT_IN: [&Language; 6] =
    [&rust::RUST, &python::PYTHON, &cpp::CPP, &cpp::C, &java::JAVA, &javascript::JAVASCRIPT];

/// One file to build.
struct Job<'a> {
    builder: &'a Builder,
    source: Source,
    /// What to call, or `None` for a program.
    entry: Option<Entry>,
    outline: Outline,
    toolchain: Toolchain,
    flags: &'a [String],
    memory_limit: u64,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BuildError {
    /// The source's fault: CE.
    #[error("{0}")]
    Compile(String),
    /// A missing toolchain, an unreadable file, a full disk.
    #[error(transparent)]
    Other(#[from] RunError),
}

impl BuildError {
    fn other(message: impl Into<String>) -> Self {
        Self::Other(RunError::Broken(message.into()))
    }
}

#[derive(Clone, Debug)]
pub struct Built {
    pub launch: Launch,
    /// The function that is called, or would be under `--style function`.
    pub entry: Option<String>,
}

/// What `doctor` says of a language.
#[derive(Serialize)]
pub struct Installed {
    pub language: String,
    pub path: Option<String>,
    pub version: Option<String>,
    pub remedy: Option<String>,
}

pub struct Builder {
    root: PathBuf,
    languages: BTreeMap<String, LanguageConfig>,
    function: Option<String>,
    arguments: Arguments,
    compile_time_limit: Duration,
    cache: Cache,
}

impl Builder {
    /// With the problem's settings, or the defaults when there is no problem.
    pub fn new(problem: Option<&Problem>) -> Self {
        let config = problem.map(|problem| problem.config.clone()).unwrap_or_default();
        Self {
            root: problem.map(|problem| problem.root.clone()).unwrap_or_default(),
            languages: config.languages,
            function: config.function,
            arguments: problem.map_or(Arguments::Unknown, Arguments::of),
            compile_time_limit: config.compile_time_limit,
            cache: Cache::locate(),
        }
    }

    pub fn cache_folder(&self) -> &Path {
        self.cache.folder()
    }

    /// The name of the file's language. Extensions in judge.toml come before built-in ones.
    fn language_of(&self, path: &Path) -> Option<&str> {
        let extension = path.extension()?.to_str()?;
        let matches = |known: &str| known.trim_start_matches('.').eq_ignore_ascii_case(extension);
        let configured = self.languages.iter().find_map(|(name, config)| {
            config.extensions.iter().flatten().any(|known| matches(known)).then_some(name.as_str())
        });
        let built_in = BUILT_IN.iter().find(|l| l.extensions.iter().any(|known| matches(known)));
        configured.or(built_in.map(|language| language.name))
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.language_of(path).is_some()
    }

    /// Builds a file, or finds it in the cache. Without a `style`, it is detected.
    pub fn build(
        &self,
        path: &Path,
        style: Option<Style>,
        memory_limit: u64,
    ) -> Result<Built, BuildError> {
        let Some(name) = self.language_of(path) else { return custom::executable(path) };
        let config = self.languages.get(name);
        let source = Source::read(path)?;
        let commands = config.filter(|config| config.compile.is_some() || config.run.is_some());
        let (Some(language), None) = (built_in(name), commands) else {
            return custom::build(self, name, commands, &source, style);
        };
        let toolchain = self.toolchain(language)?;
        let outline = (language.outline)(&source.text);
        let (style, entry) =
            entry::choose(&outline, self.function.as_deref(), style, self.arguments)?;
        let name = entry.as_ref().map(|entry| entry.name.clone());
        let entry = entry.filter(|_| style == Style::Function);
        let flags = config.and_then(|config| config.flags.as_deref()).unwrap_or_default();
        let job = Job { builder: self, source, entry, outline, toolchain, flags, memory_limit };
        let launch = Launch { is_function: style == Style::Function, ..(language.build)(&job)? };
        Ok(Built { launch, entry: name })
    }

    /// Builds a checker, interactor, generator or validator, which may be a folder of sources.
    pub fn build_tool(&self, path: &Path, memory_limit: u64) -> Result<Launch, BuildError> {
        let main = if path.is_dir() { self.main_file(path)? } else { path.to_owned() };
        Ok(self.build(&main, Some(Style::Program), memory_limit)?.launch)
    }

    fn main_file(&self, folder: &Path) -> Result<PathBuf, BuildError> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut sources: Vec<_> = entries.map(|e| e.path()).filter(|p| self.is_source(p)).collect();
        if sources.len() > 1 {
            let is_main = |stem: &std::ffi::OsStr| stem == "main" || stem == "__main__";
            sources.retain(|path| path.file_stem().is_some_and(is_main));
        }
        sources.pop().ok_or_else(|| {
            let folder = folder.display();
            BuildError::other(format!("{folder} must hold one source file, or one named main; it may have headers beside it"))
        })
    }

    fn toolchain(&self, language: &Language) -> Result<Toolchain, BuildError> {
        let chosen = self.languages.get(language.name).and_then(|config| config.tool.as_deref());
        self.find_toolchain(&language.need, chosen)
    }

    /// Every language that is set up, and whether its toolchain is there.
    pub fn survey(&self) -> Vec<Installed> {
        let built_in_ones =
            BUILT_IN.iter().map(|language| (language.name, self.toolchain(language)));
        let added = self.languages.iter().filter(|(name, _)| built_in(name).is_none());
        let added = added.filter_map(|(name, config)| {
            let program = config.compile.iter().chain(&config.run).flatten().next()?;
            Some((name.as_str(), self.find_toolchain(&Need::CONFIGURED, Some(program))))
        });
        let describe = |(name, found): (&str, Result<Toolchain, BuildError>)| Installed {
            language: name.to_owned(),
            path: found.as_ref().ok().map(|toolchain| toolchain.path.display().to_string()),
            version: found.as_ref().ok().and_then(Toolchain::version),
            remedy: found.err().map(|error| error.to_string()),
        };
        built_in_ones.chain(added).map(describe).collect()
    }
}

fn built_in(name: &str) -> Option<&'static Language> {
    BUILT_IN.into_iter().find(|language| language.name == name)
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
