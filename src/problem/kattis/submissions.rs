//! A package's example submissions: each file or folder in `submissions/<verdict>/`.

use std::path::{Path, PathBuf};

use super::{USES_CONSTANTS, uses_constants};
use crate::problem::solutions::Search;
use crate::problem::{Fault, Problem, files, text};
use crate::verdict::Expectation;

pub fn find_submissions(problem: &Problem, search: &mut Search) {
    let top = problem.root.join("submissions");
    for folder in listed(&top, search) {
        let verdict = files::name_below(&top, &folder);
        if !folder.is_dir() && search.is_code(&folder) {
            search.skip(verdict, "is in no verdict folder; move it to accepted/, say");
            continue;
        }
        for entry in listed(&folder, search) {
            let name = files::name_below(&top, &entry);
            match sources_of(&entry, search) {
                Err(fault) => search.faults.push(fault),
                Ok(sources) if sources.is_empty() => {}
                Ok(sources) => match obstacle(problem, &verdict, &sources) {
                    Some(reason) => search.skip(name, reason),
                    None => {
                        sources.into_iter().for_each(|path| search.take(problem.solution_at(path)))
                    }
                },
            }
        }
    }
}

fn listed(folder: &Path, search: &mut Search) -> Vec<PathBuf> {
    files::children(folder).map_err(|fault| search.faults.push(fault)).unwrap_or_default()
}

fn sources_of(entry: &Path, search: &Search) -> Result<Vec<PathBuf>, Fault> {
    let mut paths = vec![entry.to_owned()];
    if entry.is_dir() {
        paths = files::walk(entry, usize::MAX).collect::<Result<_, _>>()?;
    }
    // A file without an extension is a note or a compiled binary.
    paths
        .retain(|path| search.is_code(path) || path.extension().is_some() && !files::is_note(path));
    Ok(paths)
}

/// Why a submission cannot be judged, if it cannot.
fn obstacle(problem: &Problem, verdict: &str, sources: &[PathBuf]) -> Option<String> {
    if verdict == "partially_accepted" {
        return Some("partial scores are not supported; name the file to see its verdicts".into());
    }
    if Expectation::of_folder(verdict).is_none() {
        return Some(format!(
            "{verdict}/ is not a known verdict folder; name the file to see its verdicts"
        ));
    }
    let [source] = sources else {
        return Some("submissions of several files are not supported; merge them into one".into());
    };
    let extension = files::extension(source);
    let language = match extension.as_str() {
        "cc" | "cxx" | "c++" => "cpp",
        "py" => "python3",
        "rs" => "rust",
        "js" => "javascript",
        "kt" => "kotlin",
        same => same,
    };
    let is_included = |folder: &&str| problem.root.join("include").join(folder).is_dir();
    if let Some(folder) = [language, "default"].into_iter().find(is_included) {
        return Some(format!("needs the files in include/{folder}/, which are not added to it"));
    }
    let is_python2 = |text: String| {
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    if extension == "py" && text::read_text(source).is_ok_and(is_python2) {
        return Some("is Python 2, which is not set up; port it to Python 3".into());
    }
    uses_constants(problem, source).then(|| USES_CONSTANTS.into())
}
