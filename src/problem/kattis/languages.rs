//! The languages of a package's programs, and the format's names for them.

use std::path::Path;

use super::tools::INPUT_VALIDATOR_FOLDERS;
use crate::problem::search::is_well_known;
use crate::problem::{Problem, files, text};

/// Records the language of each submission and input validator, where its extension does not tell.
pub fn declare_languages(problem: &mut Problem) {
    for folder in ["submissions"].into_iter().chain(INPUT_VALIDATOR_FOLDERS) {
        for path in files::walk(&problem.root.join(folder), usize::MAX).flatten() {
            if let Some(language) = language_of(problem, &path) {
                problem.config.declared_languages.insert(path, language);
            }
        }
    }
}

fn language_of(problem: &Problem, path: &Path) -> Option<String> {
    let declared = problem.declarations_of(path).iter().find_map(|it| it.language.clone());
    // A submission that is a folder may also hold data.
    let is_alone = path.ancestors().nth(2) == Some(&problem.root.join("submissions"));
    let may_be_source = if is_alone { !files::is_note(path) } else { is_well_known(path) };
    let extension = path.extension().unwrap_or_default();
    match declared {
        Some(code) if may_be_source => Some(language_named(&code).to_owned()),
        _ if extension == "C" => Some("cpp".to_owned()),
        _ if extension == "py" && is_python2(path) => Some("python2".to_owned()),
        _ => None,
    }
}

/// The package format's name for the language of an extension.
pub fn language_code(extension: &str) -> &str {
    match extension {
        "cc" | "cxx" | "c++" => "cpp",
        "py" => "python3",
        "rs" => "rust",
        "js" => "javascript",
        "ts" => "typescript",
        "kt" => "kotlin",
        "cs" => "csharp",
        "rb" => "ruby",
        same => same,
    }
}

/// The judge's name for one of the format's languages.
fn language_named(code: &str) -> &str {
    if code.starts_with("python3") { "python" } else { code }
}

fn is_python2(source: &Path) -> bool {
    let text = text::read_for_search(source).unwrap_or_default();
    text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}
