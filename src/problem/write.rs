//! Writing a case so that it appears whole or not at all.
//!
//! No system call renames two files at once. Both are first written under hidden names; then the
//! answer is renamed, and last the input. While the hidden input exists, a lone answer is taken
//! for an interrupted write and ignored, so being killed in between leaves no case.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::layout::Role;
use super::{CaseFiles, Fault, Problem, files, kattis};

/// Where a new case goes, and the files that it replaces.
struct Place {
    name: String,
    input: PathBuf,
    answer: PathBuf,
    /// Inputs come first.
    replaced: Vec<PathBuf>,
}

impl Problem {
    /// The case that [`Self::write_case`] would write, or why it would refuse the name.
    pub fn plan_case(&self, name: &str, force: bool) -> Result<CaseFiles, Fault> {
        self.place(name, force)?.case(self)
    }

    /// Writes both files or neither, in the layout's folder and naming.
    pub fn write_case(
        &self,
        name: &str,
        input: &[u8],
        answer: &[u8],
        force: bool,
    ) -> Result<CaseFiles, Fault> {
        let _lock = self.lock();
        let place = self.place(name, force)?;
        let case = place.case(self)?;
        let new_folders = place.missing_folders();
        if let Err(fault) = place.write(input, answer) {
            // The first fault is the one to report, so failures to clean up are ignored.
            for path in [&place.input, &place.answer] {
                let _ = fs::remove_file(hidden(path, "new"));
            }
            for folder in new_folders {
                let _ = fs::remove_dir(folder);
            }
            return Err(fault);
        }
        Ok(case)
    }

    /// Makes judges take turns. Where the file system has no locks, they write without one.
    pub(super) fn lock(&self) -> Option<File> {
        match File::open(&self.root).and_then(|root| root.lock().map(|()| root)) {
            Ok(locked) => Some(locked),
            Err(error) => {
                log::debug!("writing without a lock on {}: {error}", self.root.display());
                None
            }
        }
    }

    fn place(&self, name: &str, force: bool) -> Result<Place, Fault> {
        let full_name = self.layout.full_name(name);
        let input = self.path_of_new(&full_name, Role::Input)?;
        let answer = self.path_of_new(&full_name, Role::Answer)?;
        let mut replaced = self.files_of(&full_name, Role::Input, &input)?;
        let is_leftover = replaced.is_empty() && was_interrupted(self, &full_name);
        replaced.extend(self.files_of(&full_name, Role::Answer, &answer)?);
        if let Some(folder) = replaced.iter().find(|path| path.is_dir()) {
            return Err(Fault::new(folder, "is a folder; choose another name"));
        }
        match replaced.first() {
            Some(path) if !force && !is_leftover => {
                Err(Fault::new(path, "already exists; choose another name, or pass --force"))
            }
            _ => Ok(Place { name: full_name, input, answer, replaced }),
        }
    }

    /// The path of a new file, which must lie in the case folder and be found there again.
    fn path_of_new(&self, name: &str, role: Role) -> Result<PathBuf, Fault> {
        let relative = self.layout.path(name, role);
        let mut folders = self.layout.folders().into_iter();
        let top = self.root.join(folders.find(|folder| relative.starts_with(folder)).unwrap_or(""));
        let found_again = self.layout.classify(&relative.to_string_lossy());
        let path = self.root.join(relative);
        let cause = if name.starts_with('/') || name.split(['/', '\\']).any(|part| part == "..") {
            "leaves this folder"
        } else if !name.split('/').all(is_usable_in_name)
            || found_again != Some((name.to_owned(), role))
        {
            "cannot be a case's name"
        } else if leaves_through_link(&path, &top) {
            "leaves this folder through a link"
        } else {
            return Ok(path);
        };
        Err(Fault::new(top, format!("the name {name:?} {cause}; use one like \"corner/empty\"")))
    }

    /// The existing files in the place of `path`, however their extensions are spelled.
    fn files_of(&self, name: &str, role: Role, path: &Path) -> Result<Vec<PathBuf>, Fault> {
        let mut found = files::children(path.parent().unwrap_or(&self.root))?;
        let wanted = Some((name.to_owned(), role));
        found.retain(|file| self.layout.classify(&files::name_below(&self.root, file)) == wanted);
        // A file system that ignores letter case has it under another spelling.
        if found.is_empty() && files::is_present(path) {
            found.push(path.to_owned());
        }
        Ok(found)
    }
}

impl Place {
    fn case(&self, problem: &Problem) -> Result<CaseFiles, Fault> {
        kattis::GroupSettings::new(problem).configure(CaseFiles {
            name: self.name.clone(),
            input: self.input.clone(),
            answer: Some(self.answer.clone()),
            ..CaseFiles::default()
        })
    }

    /// The folders that writing will create, innermost first.
    fn missing_folders(&self) -> Vec<&Path> {
        let mut folders = Vec::new();
        for path in [&self.input, &self.answer] {
            folders.extend(path.ancestors().skip(1).take_while(|folder| !folder.exists()));
        }
        folders
    }

    fn write(&self, input: &[u8], answer: &[u8]) -> Result<(), Fault> {
        for (path, bytes) in [(&self.input, input), (&self.answer, answer)] {
            stage(&hidden(path, "new"), bytes).map_err(|error| Fault::writing(path, &error))?;
        }
        // The old input goes first, so that it is never seen with the new answer.
        let mut moves = Vec::new();
        for path in &self.replaced {
            moves.push((path.clone(), hidden(path, "old")));
        }
        for path in [&self.answer, &self.input] {
            moves.push((hidden(path, "new"), path.clone()));
        }
        rename_all(&moves).map_err(|error| Fault::writing(&self.input, &error))?;
        for path in &self.replaced {
            let _ = fs::remove_file(hidden(path, "old"));
        }
        Ok(())
    }
}

fn is_usable_in_name(part: &str) -> bool {
    !part.trim().is_empty()
        && !files::is_clutter(part.as_ref())
        && !part.contains(|character: char| character.is_control() || character == '\\')
}

/// Whether a link takes the nearest existing folder of `path` out of `top`.
fn leaves_through_link(path: &Path, top: &Path) -> bool {
    // A folder that cannot be resolved is yet to be made, or else writing in it will fail.
    let nearest = path.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok());
    match (nearest, top.canonicalize()) {
        (Some(nearest), Ok(top)) => !nearest.starts_with(top),
        _ => false,
    }
}

/// Renames each file in turn. If one fails, those before it are moved back.
fn rename_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            for (from, to) in moves[..done].iter().rev() {
                let _ = fs::rename(to, from);
            }
            return Err(error);
        }
    }
    Ok(())
}

pub(super) fn stage(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // A leftover could be a link, which must not be written through.
    let _ = fs::remove_file(path);
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

pub(super) fn hidden(path: &Path, state: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default().display();
    path.with_file_name(format!(".{name}.judge-{state}"))
}

/// Whether the input of this case was written but never renamed into place.
pub(super) fn was_interrupted(problem: &Problem, name: &str) -> bool {
    hidden(&problem.root.join(problem.layout.path(name, Role::Input)), "new").exists()
}
