//! The solution that a command-line argument means.

use std::path::{Path, PathBuf};

use super::{Fault, Problem, Solution, files, nearest};
use crate::verdict::Expectation;

impl Problem {
    /// The solution that a path (from the current folder, else the root), name or stem means.
    pub fn resolve(&self, argument: &str, known: &[Solution]) -> Result<Solution, Fault> {
        let matches = matching_names(argument, known);
        // A bare `main` means main.cpp, even when its compiled binary lies beside it.
        let is_stem = !matches.is_empty() && Path::new(argument).extension().is_none();
        let paths = [PathBuf::from(argument), self.root.join(argument)];
        if !is_stem && let Some(path) = paths.iter().find(|path| path.is_file()) {
            return self.solution_from_path(argument, path, known);
        }
        match matches[..] {
            [solution] => Ok(solution.clone()),
            [] => match &self.beside_settings(argument)?[..] {
                [path] => {
                    self.solution_from_path(&files::name_below(&self.root, path), path, known)
                }
                _ => Err(not_a_solution(argument, &paths, known)),
            },
            _ => {
                let names: Vec<_> = matches.iter().map(|solution| solution.name.as_str()).collect();
                let message = format!("matches {}; give the full name", names.join(" and "));
                Err(Fault::new(argument, message))
            }
        }
    }

    /// The files at the top of the problem's folder that have this stem and could be sources.
    fn beside_settings(&self, stem: &str) -> Result<Vec<PathBuf>, Fault> {
        const DATA_EXTENSIONS: &[&str] = &["", "in", "out", "ans", "txt", "toml", "md"];
        let mut found = files::children(&self.root)?;
        found.retain(|path| {
            path.is_file()
                && files::stem(path) == stem
                && !DATA_EXTENSIONS.contains(&files::extension(path).as_str())
        });
        Ok(found)
    }

    fn solution_from_path(
        &self,
        argument: &str,
        path: &Path,
        known: &[Solution],
    ) -> Result<Solution, Fault> {
        let path = with_real_folder(path).map_err(|error| Fault::reading(path, &error))?;
        for solution in known {
            if with_real_folder(&solution.path).is_ok_and(|real| real == path) {
                return Ok(solution.clone());
            }
        }
        if self.solution_folders().iter().any(|folder| path.starts_with(folder)) {
            return Ok(self.solution_at(path));
        }
        let is_taken = known.iter().any(|known| known.name == argument);
        let name = if is_taken { format!("./{argument}") } else { argument.to_owned() };
        Ok(Solution { name, path, expectation: Expectation::Accepted, folder: None })
    }
}

/// Resolves links in the folders but not in the file, whose own name gives its language.
fn with_real_folder(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path).canonicalize()?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

/// The solutions that have this very name, or else those that it abbreviates.
fn matching_names<'a>(argument: &str, known: &'a [Solution]) -> Vec<&'a Solution> {
    let exact: Vec<_> = known.iter().filter(|solution| solution.name == argument).collect();
    if !exact.is_empty() {
        return exact;
    }
    known.iter().filter(|solution| abbreviates(argument, &solution.name)).collect()
}

/// Whether `argument` is `name` without its folders, its extension or both.
fn abbreviates(argument: &str, name: &str) -> bool {
    let name = Path::new(name);
    !argument.is_empty()
        && (name.ends_with(argument) || name.with_extension("").ends_with(argument))
}

/// Why `argument`, which was looked for at `paths`, means no solution.
fn not_a_solution(argument: &str, paths: &[PathBuf], known: &[Solution]) -> Fault {
    if paths.iter().any(|path| path.is_dir()) {
        return Fault::new(argument, "is a folder; name the solution files in it");
    }
    if paths.iter().any(|path| path.exists()) {
        return Fault::special(Path::new(argument));
    }
    let remedy = match nearest_solution(argument, known) {
        Some(solution) => format!("the nearest is {}", solution.name),
        None => "give the path of a source file".to_owned(),
    };
    Fault::new(argument, format!("no such file or solution; {remedy}"))
}

fn nearest_solution<'a>(argument: &str, known: &'a [Solution]) -> Option<&'a Solution> {
    let stems: Vec<_> = known.iter().map(|solution| files::stem(&solution.path)).collect();
    let stem = nearest(&files::stem(Path::new(argument)), stems.iter().map(String::as_str))?;
    known.iter().find(|solution| files::stem(&solution.path) == stem)
}
