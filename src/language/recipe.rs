//! What to compile and how, as plain data.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::dependencies::{Dependencies, stamp};
use super::toolchain::{Toolchain, compiler_variables};

pub const HEADER: &str = ".judge/header.hpp";

/// One way to compile. Paths are relative to the build's folder. The user's file goes at its top,
/// under its own name, and all else goes in `.judge/`.
#[derive(Clone, Default)]
pub struct Recipe {
    pub files: Vec<(String, String)>,
    /// Written as they are, over any of `files` with the same path.
    pub binary_files: Vec<(PathBuf, Vec<u8>)>,
    /// Empty if there is nothing to compile.
    pub command: Vec<OsString>,
    /// Whatever else the result is known to depend on.
    pub key: Key,
    /// For a compiler that can say what it read.
    pub tracking: Option<Tracking>,
    /// Compiles [`HEADER`], which the source starts with anyway. It only saves time, so it is no
    /// part of the key, and is not looked at for a build that is in the cache.
    pub header: Option<Box<Recipe>>,
    pub environment: &'static [(&'static str, &'static str)],
    /// Whether the compiler's own start can fill the usual time limit, whatever the source.
    pub is_slow: bool,
    /// For a command that is no compiler, but a script of the problem's.
    pub is_confined: bool,
}

/// How to learn a build's dependencies from its compiler.
#[derive(Clone)]
pub struct Tracking {
    pub source_folder: PathBuf,
    /// They go right after the compiler's name. They are no part of the key, so they may name the
    /// source's folder.
    pub options: Vec<OsString>,
    /// Gives `None` if the compiler did not say enough, and the result is then not used again.
    pub dependencies: fn(&CompilerOutput) -> Option<Dependencies>,
    /// Takes out of the log what the options added to it.
    pub clean_log: fn(&str) -> String,
}

/// What a compiler left behind.
pub struct CompilerOutput<'a> {
    pub recipe: &'a Recipe,
    pub source_folder: &'a Path,
    pub dependency_file: Option<Vec<u8>>,
    pub log: &'a str,
    pub failed: bool,
}

impl Recipe {
    pub fn new(command: Vec<OsString>) -> Self {
        Self { command, ..Self::default() }
    }

    pub fn with(mut self, path: &str, text: impl Into<String>) -> Self {
        self.files.push((path.to_owned(), text.into()));
        self
    }

    pub fn with_all(mut self, files: &[(&str, &str)]) -> Self {
        self.files.extend(files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())));
        self
    }

    pub fn without_header(self) -> Self {
        Self { header: None, ..self }
    }

    pub fn full_key(&self, toolchain: &Toolchain) -> Key {
        let mut key = self.key.clone();
        key.add(&toolchain.identity).add(compiler_variables());
        for (path, text) in &self.files {
            key.add(path).add(text);
        }
        for (path, bytes) in &self.binary_files {
            key.add(path.as_os_str().as_bytes()).add(bytes);
        }
        for (name, value) in self.environment {
            key.add(name).add(value);
        }
        for word in &self.command {
            key.add(word.as_bytes());
            // A flag may name a file, as in `/lib/a.o`, `@/options` or `--extern=a=/lib/a.rlib`.
            for part in word.to_string_lossy().split(['=', ':', ',', '@']) {
                if part.starts_with('/') {
                    key.add(stamp(Path::new(part)));
                }
            }
        }
        key
    }

    pub fn full_command(&self) -> Vec<OsString> {
        let mut command = self.command.clone();
        if let Some(tracking) = &self.tracking {
            command.splice(1..1, tracking.options.iter().cloned());
        }
        command
    }

    pub fn source_folder(&self) -> &Path {
        self.tracking.as_ref().map_or(Path::new(""), |tracking| &tracking.source_folder)
    }

    /// An error that points at no source may be the machine's, in words that we do not know.
    pub fn is_blamed_by(&self, message: &str) -> bool {
        message.contains("undefined ") || self.files.iter().any(|(path, _)| message.contains(path))
    }
}
