//! What is wrong with one of the user's files, and where.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustix::io::Errno;

/// A fault in a file. The message holds the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub path: PathBuf,
    pub line: Option<usize>,
    pub message: String,
    /// Whether the file is valid, but uses a feature that the judge does not support.
    pub is_unsupported: bool,
}

impl Fault {
    pub fn new(path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self { path: path.into(), line: None, message: message.into(), is_unsupported: false }
    }

    pub fn unsupported(self) -> Self {
        Self { is_unsupported: true, ..self }
    }

    pub fn at(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub(super) fn special(path: &Path) -> Self {
        Self::new(path, "is a folder, pipe or device; put a regular file in its place")
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        let message = match error.kind() {
            ErrorKind::NotFound if path.is_symlink() => {
                "this link leads nowhere; restore its target or remove it".into()
            }
            ErrorKind::NotFound => "no such file; check the path".into(),
            ErrorKind::PermissionDenied => "permission denied; make it readable".into(),
            _ if Errno::from_io_error(error) == Some(Errno::LOOP) => {
                "this link leads back to itself; remove it".into()
            }
            _ => format!("cannot be read: {error}"),
        };
        Self::new(path, message)
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "; free some space",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "; make the folder writable"
            }
            ErrorKind::InvalidFilename => "; choose a shorter name",
            _ => "",
        };
        Self::new(path, format!("cannot be written: {error}{remedy}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", from_current_folder(&self.path).display())?;
        if let Some(line) = self.line {
            write!(formatter, ":{line}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}

/// Paths below the current folder are shown from there, as an editor or a shell takes them.
fn from_current_folder(path: &Path) -> &Path {
    if let Ok(current) = std::env::current_dir()
        && let Ok(relative) = path.strip_prefix(current)
        && relative != Path::new("")
    {
        return relative;
    }
    path
}
