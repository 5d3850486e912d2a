//! Which headers a C or C++ build depends on.
//!
//! The compiler lists those that it read, and the folders that it searched. A header that appears
//! in one of those folders may hide one that was read, so such paths are dependencies too.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::language::cache::log_failure;
use crate::language::dependencies::{DEPENDENCY_FILE, Dependencies, prerequisites};
use crate::language::recipe::{CompilerOutput, HEADER, Tracking};
use crate::language::{command, regex};

const QUOTED_LIST: &str = "#include \"...\" search starts here:";
const ANGLED_LIST: &str = "#include <...> search starts here:";
const END_OF_LISTS: &str = "End of search list.";

pub fn tracking(source_folder: &Path) -> Tracking {
    Tracking {
        source_folder: source_folder.to_owned(),
        options: command!["-iquote", source_folder, "-MD", "-MF", DEPENDENCY_FILE, "-Wp,-v"],
        dependencies,
        clean_log: |log| split_log(log).message,
    }
}

fn dependencies(output: &CompilerOutput) -> Option<Dependencies> {
    // A compiler that stops at a missing header writes no list.
    let mut headers = prerequisites(output.dependency_file.as_ref()?, true);
    // A compiled header adds nothing to those that it was made from, which its own build lists.
    headers.retain(|header| header.is_relative() || !header.to_string_lossy().contains(HEADER));
    // Each source overwrites the list, and the user's flags may add a source after ours.
    if !headers.first()?.starts_with(".judge") {
        return None;
    }
    headers.retain(|header| header.is_absolute());
    let folders = search_folders(output)?;

    let mut paths = BTreeSet::from_iter(headers.iter().cloned());
    let mut names = BTreeSet::new();
    for folder in &folders {
        names.extend(names_within(&output.source_folder.join(folder), &headers));
    }
    for (_, text) in &output.recipe.files {
        names.extend(probed_names(text));
    }
    for header in &headers {
        let text = read_header(header)?;
        names.extend(probed_names(&text));
        // A name in quotes is first looked for beside the header that has it.
        for name in quoted_names(&text) {
            paths.insert(first_missing_part(&header.with_file_name(name), output.source_folder));
        }
    }
    for folder in &folders {
        for name in &names {
            paths.insert(first_missing_part(&folder.join(name), output.source_folder));
        }
    }
    paths.extend(libraries(output));
    Some(Dependencies { paths, ..Dependencies::default() })
}

/// The source's folder is given as the empty path.
fn search_folders(output: &CompilerOutput) -> Option<BTreeSet<PathBuf>> {
    if !output.log.contains(END_OF_LISTS) {
        return None;
    }
    let log = split_log(output.log);
    let mut folders = BTreeSet::from([PathBuf::new()]);
    folders.extend(log.quote_folders.into_iter().filter(|folder| folder != output.source_folder));
    folders.extend(log.folders);
    folders.retain(|folder| folder.is_absolute() || folder.as_os_str().is_empty());
    Some(folders)
}

/// The names by which headers may have been found in this folder.
fn names_within(folder: &Path, headers: &[PathBuf]) -> Vec<PathBuf> {
    // GCC resolves the `..` and the links in the paths of system headers.
    let resolved = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut names = Vec::new();
    for header in headers {
        if let Ok(name) = header.strip_prefix(folder).or_else(|_| header.strip_prefix(&resolved)) {
            names.push(name.to_owned());
        }
    }
    names
}

fn read_header(path: &Path) -> Option<String> {
    // A pipe or a device may give something else each time.
    if !path.is_file() {
        return None;
    }
    let bytes = fs::read(path).inspect_err(|error| log_failure("read", path, error)).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// The compiler does not report what `__has_include` asks for.
fn probed_names(text: &str) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for rest in text.split("__has_include").skip(1) {
        let argument = rest.split([')', '\n']).next().unwrap_or_default();
        names.extend(argument.split(['<', '>', '"']).nth(1).map(PathBuf::from));
    }
    names
}

fn quoted_names(text: &str) -> Vec<&str> {
    let lines = text.split("include").skip(1).filter_map(|rest| rest.lines().next());
    lines.filter_map(|line| line.split('"').nth(1)).collect()
}

/// One missing folder stands for all the headers that could be in it.
fn first_missing_part(path: &Path, source_folder: &Path) -> PathBuf {
    let missing = path.ancestors().take_while(|part| !source_folder.join(part).exists());
    missing.last().unwrap_or(path).to_owned()
}

/// Where the `-l` flags may find libraries of the user's own.
fn libraries(output: &CompilerOutput) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(list) = std::env::var_os("LIBRARY_PATH") {
        folders.extend(std::env::split_paths(&list));
    }
    folders.extend(values_of(output, "-L").into_iter().map(PathBuf::from));
    let mut paths = Vec::new();
    for name in values_of(output, "-l") {
        for folder in folders.iter().filter(|folder| folder.is_absolute()) {
            paths.extend(["a", "so"].map(|kind| folder.join(format!("lib{name}.{kind}"))));
        }
    }
    paths
}

/// The values of an option, which are joined to it or follow it.
fn values_of<'a>(output: &CompilerOutput<'a>, option: &str) -> Vec<&'a str> {
    let mut values = Vec::new();
    let mut words = output.recipe.command.iter().filter_map(|word| word.to_str());
    while let Some(word) = words.next() {
        match word.strip_prefix(option) {
            Some("") => values.extend(words.next()),
            value => values.extend(value),
        }
    }
    values
}

/// A compiler's log, with what `-Wp,-v` adds set apart.
#[derive(Default)]
struct SplitLog {
    message: String,
    /// Searched only for names in quotes.
    quote_folders: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

fn split_log(log: &str) -> SplitLog {
    let remark = regex!(r"^(ignoring duplicate directory|  as it is a non-system|clang -cc1 vers)");
    let mut split = SplitLog::default();
    let mut list = None;
    for line in log.lines() {
        // Not only at its last line: the middle of a long log is left out.
        if !line.starts_with(' ') {
            list = None;
        }
        if line == QUOTED_LIST || line == ANGLED_LIST {
            list = Some(line);
        } else if list == Some(QUOTED_LIST) {
            split.quote_folders.push(line.trim_start().into());
        } else if list == Some(ANGLED_LIST) {
            split.folders.push(line.trim_start().into());
        } else if let Some(folder) = line.strip_prefix("ignoring nonexistent directory ") {
            split.folders.push(folder.trim_matches('"').into());
        } else if line != END_OF_LISTS && !remark.is_match(line) {
            split.message += line;
            split.message += "\n";
        }
    }
    split
}
