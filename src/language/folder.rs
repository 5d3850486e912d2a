//! Programs that are a folder: of several sources, or with scripts that build and run it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::recipe::Recipe;
use super::toolchain::Need;
use super::{BuildError, Builder, command};
use crate::problem::{Fault, files_of_program, main_source, read_for_search};
use crate::runner::Launch;

const BUILD: &str = "{ [ ! -f build ] || ./build; } && [ -f run ]";

fn unreadable(fault: Fault) -> BuildError {
    BuildError::other(fault.to_string())
}

/// Its text files but `except`, each by its path from `base`. Those outside `base` are left out.
pub fn texts(
    folder: &Path,
    base: &Path,
    except: &Path,
) -> Result<Vec<(String, String)>, BuildError> {
    let mut texts = Vec::new();
    for path in files_of_program(folder).map_err(unreadable)? {
        if let Ok(name) = path.strip_prefix(base)
            && path != except
        {
            let text = read_for_search(&path).map_err(unreadable)?;
            texts.push((name.to_string_lossy().into_owned(), text));
        }
    }
    Ok(texts)
}

impl Builder {
    pub(super) fn main_file(&self, folder: &Path) -> Result<PathBuf, BuildError> {
        let mut sources = files_of_program(folder).map_err(unreadable)?;
        sources.retain(|path| self.is_source(path));
        main_source(&sources).map_err(unreadable)?.cloned().ok_or_else(|| {
            BuildError::other(format!(
                "{} must hold a source in a known language; name the one that it starts from main",
                folder.display()
            ))
        })
    }

    /// The files that cleaning as text would damage, such as a checker's table of answers.
    fn binary_files(&self, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, BuildError> {
        let mut files = Vec::new();
        for path in files_of_program(folder).map_err(unreadable)? {
            let bytes =
                fs::read(&path).map_err(|error| unreadable(Fault::reading(&path, &error)))?;
            let is_binary = bytes.contains(&0) || str::from_utf8(&bytes).is_err();
            if is_binary
                && !self.is_source(&path)
                && let Ok(name) = path.strip_prefix(folder)
            {
                files.push((name.to_owned(), bytes));
            }
        }
        Ok(files)
    }

    /// Runs the folder's `build` script on a copy, in the sandbox. Its `run` is then the program.
    pub(super) fn build_by_script(&self, folder: &Path) -> Result<Launch, BuildError> {
        let run = folder.join("run");
        let is_ready = run.metadata().is_ok_and(|it| it.permissions().mode() & 0o100 != 0);
        if is_ready && !folder.join("build").exists() {
            return Ok(Launch { command: command![run], ..Launch::default() });
        }
        let shell = self.find_toolchain(&Need::CONFIGURED, Some("sh"))?;
        let recipe = Recipe {
            files: texts(folder, folder, folder)?,
            binary_files: self.binary_files(folder)?,
            key: self.linker_key(),
            is_confined: true,
            ..Recipe::new(command![&shell.path, "-c", BUILD])
        };
        let run = self.compile(&shell, &recipe)?.join("run");
        Ok(Launch { command: command![run], ..Launch::default() })
    }
}
