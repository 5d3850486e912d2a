//! A package's example submissions: each file or folder in `submissions/<verdict>/`.

use std::path::{Path, PathBuf};

use super::languages::language_code;
use super::{USES_CONSTANTS, uses_constants};
use crate::problem::programs::{files_of_program, main_source};
use crate::problem::search::{Search, Solution};
use crate::problem::{Fault, Problem, files};

/// Why a submission cannot be judged.
#[derive(Debug, thiserror::Error)]
enum Obstacle {
    #[error("is in no verdict folder; move it to accepted/, say")]
    NoVerdictFolder,
    #[error("{0}/ is not a known verdict folder; name the file to see its verdicts")]
    UnknownVerdict(String),
    #[error("it is not clear which file it starts from; give its `entrypoint` in submissions.yaml")]
    NoEntryPoint,
    #[error("it has only scripts, and a submission's `build` and `run` are not supported")]
    OnlyScripts,
    #[error("needs the files in include/{0}/, which are not added to it")]
    NeedsIncludes(String),
    #[error("{USES_CONSTANTS}")]
    UsesConstants,
}

/// What a file or folder in a verdict folder turns out to be.
enum Entry {
    Submission(Solution),
    Unsupported(Obstacle),
    Note,
}

pub fn find_submissions(problem: &Problem, search: &mut Search) {
    let top = problem.root.join("submissions");
    search.faults.extend(problem.package.declarations_fault.clone());
    for folder in list(&top, search) {
        if !folder.is_dir() && !files::is_note(&folder) && search.is_code(&folder) {
            search.skip(files::name_below(&top, &folder), Obstacle::NoVerdictFolder.to_string());
            continue;
        }
        for entry in list(&folder, search) {
            match submission(problem, &entry, search) {
                Ok(Entry::Submission(solution)) => search.add(solution),
                Ok(Entry::Note) => {}
                Ok(Entry::Unsupported(obstacle)) => {
                    search.skip(files::name_below(&top, &entry), obstacle.to_string())
                }
                Err(fault) => search.faults.push(fault),
            }
        }
    }
}

/// The entries of a folder. If it cannot be read, the search gets the fault.
fn list(folder: &Path, search: &mut Search) -> Vec<PathBuf> {
    match files::children(folder) {
        Ok(entries) => entries,
        Err(fault) => {
            search.faults.push(fault);
            Vec::new()
        }
    }
}

fn submission(problem: &Problem, entry: &Path, search: &Search) -> Result<Entry, Fault> {
    let sources = sources_of(entry, search)?;
    if sources.is_empty() {
        let has_scripts = entry.join("run").exists() || entry.join("build").exists();
        if has_scripts {
            return Ok(Entry::Unsupported(Obstacle::OnlyScripts));
        }
        return Ok(Entry::Note);
    }
    let declarations = problem.declarations_of(entry);
    if declarations.is_empty() {
        let folder = entry.parent().and_then(Path::file_name).unwrap_or_default();
        return Ok(Entry::Unsupported(Obstacle::UnknownVerdict(
            folder.to_string_lossy().into_owned(),
        )));
    }
    let main = match declarations.iter().find_map(|it| it.entry_point.as_deref()) {
        Some(name) if sources.len() > 1 => sources.iter().find(|it| is_entry_point(it, name)),
        // The search then says that its language is not set up.
        _ if !sources.iter().any(|path| (search.is_source)(path)) => sources.first(),
        _ => main_source(&sources)?,
    };
    let Some(main) = main else { return Ok(Entry::Unsupported(Obstacle::NoEntryPoint)) };
    for folder in [language_code(&files::extension(main)), "default"] {
        if problem.root.join("include").join(folder).is_dir() {
            return Ok(Entry::Unsupported(Obstacle::NeedsIncludes(folder.to_owned())));
        }
    }
    for source in &sources {
        if uses_constants(problem, source)? {
            return Ok(Entry::Unsupported(Obstacle::UsesConstants));
        }
    }
    Ok(Entry::Submission(problem.solution_at(main.clone())))
}

fn sources_of(entry: &Path, search: &Search) -> Result<Vec<PathBuf>, Fault> {
    let mut paths = if entry.is_dir() { files_of_program(entry)? } else { vec![entry.to_owned()] };
    paths.retain(|path| !matches!(files::extension(path).as_str(), "h" | "hpp" | "hh"));
    if paths.iter().any(|path| search.is_code(path)) {
        paths.retain(|path| search.is_code(path));
    } else {
        // A file without an extension is a note or a compiled binary.
        paths.retain(|path| path.extension().is_some() && !files::is_note(path));
    }
    Ok(paths)
}

/// An entry point is a file, or a class such as `pack.Main` or `MainKt`.
fn is_entry_point(source: &Path, name: &str) -> bool {
    let class = name.rsplit('.').next().unwrap_or(name);
    source.ends_with(name) || files::stem(source).eq_ignore_ascii_case(class.trim_end_matches("Kt"))
}
