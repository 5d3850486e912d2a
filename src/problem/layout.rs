//! Where each convention keeps its cases, and how it names their files.

use std::path::{Path, PathBuf};

use super::{Fault, ValidatorArguments, files};
use crate::score::CasePoints;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// `cases/NAME.in` and `cases/NAME.out`.
    Own,
    /// `data/{sample,secret}/NAME.in` and `NAME.ans`.
    Kattis,
    /// `tests/01` and `tests/01.a`.
    Polygon,
    /// `NAME.in` and `NAME.out` in this folder, as online-judge-tools has them in `test/`.
    Paired(&'static str),
    /// `in/NAME.in` and `out/NAME.out`.
    InOut,
    /// `input/input0.txt` and `output/output0.txt`.
    InputOutput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
}

use Layout::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseFiles {
    pub name: String,
    pub input: PathBuf,
    /// Only an interactive problem may do without.
    pub answer: Option<PathBuf>,
    /// Validator flags from the case's Kattis test group. They follow the flags of a checker or
    /// interactor; without one, they are complete and replace the problem's comparison.
    pub flags: Vec<String>,
    pub validator_arguments: ValidatorArguments,
    pub points: Option<CasePoints>,
}

impl Layout {
    /// The first layout that has a case file, else the one that the other files point to.
    pub fn detect(root: &Path) -> Result<Option<Self>, Fault> {
        let mut unreadable = None;
        for layout in [Own, Kattis, Paired("test"), Paired("tests"), Polygon, InOut, InputOutput] {
            match layout.find_case_file(root) {
                Ok(Some(file)) => {
                    log::debug!("layout: {layout:?}, because of {file}");
                    return Ok(Some(layout));
                }
                Ok(None) => {}
                Err(fault) => {
                    log::debug!("looking for cases: {fault}");
                    unreadable.get_or_insert(fault);
                }
            }
        }
        for (name, layout) in [("problem.yaml", Kattis), ("problem.xml", Polygon), ("cases", Own)] {
            if files::is_present(&root.join(name)) {
                log::debug!("layout: {layout:?}, because of {name}; there are no cases yet");
                return Ok(Some(layout));
            }
        }
        // The cases may well be in the folder that could not be read.
        if let Some(fault) = unreadable {
            return Err(fault);
        }
        Ok(files::is_present(&root.join("solutions")).then_some(Own))
    }

    /// The name of some case file of this layout. Fails if a case folder itself is unreadable.
    fn find_case_file(self, root: &Path) -> Result<Option<String>, Fault> {
        let folders: Vec<PathBuf> = self.folders().iter().map(|name| root.join(name)).collect();
        if matches!(self, InOut | InputOutput) && !folders.iter().all(|folder| folder.is_dir()) {
            return Ok(None);
        }
        let mut found = Ok(None);
        for folder in folders {
            for entry in files::walk(&folder, usize::MAX) {
                match entry.map(|path| files::name_below(root, &path)) {
                    Ok(name) if self.is_shown_by(&name) => return Ok(Some(name)),
                    Ok(_) => {}
                    Err(fault) if fault.path == folder => found = Err(fault),
                    // Listing the cases reports it, should this be the layout.
                    Err(fault) => log::debug!("looking for cases: {fault}"),
                }
            }
        }
        found
    }

    /// Whether a file with this path below the root shows that the problem has this layout.
    fn is_shown_by(self, path: &str) -> bool {
        match self.classify(path) {
            // Any project may have a file without an extension in tests/.
            Some((_, Role::Input)) => self != Polygon,
            Some((_, Role::Answer)) => true,
            None => false,
        }
    }

    /// The folders that hold cases, below the root.
    pub fn folders(self) -> Vec<&'static str> {
        match self {
            Own => vec!["cases"],
            Kattis => vec!["data/sample", "data/secret"],
            Polygon => vec!["tests"],
            Paired(folder) => vec![folder],
            InOut => vec!["in", "out"],
            InputOutput => vec!["input", "output"],
        }
    }

    /// The case that a file belongs to, from its path below the root.
    pub fn classify(self, path: &str) -> Option<(String, Role)> {
        let (top, path) = path.split_once('/')?;
        let (group, file) = split_group(path);
        let (stem, role) = match self {
            Own | Kattis | Paired(_) => by_extension(file)?,
            Polygon => match strip_extension(file, "a") {
                Some(stem) => (stem, Role::Answer),
                None if file.contains('.') || files::is_note_name(file) => return None,
                None => (file, Role::Input),
            },
            InOut | InputOutput => {
                let role = if top.starts_with("in") { Role::Input } else { Role::Answer };
                (strip_role(by_folder(file)?, role), role)
            }
        };
        Some((format!("{group}{stem}"), role))
    }

    /// The name that a new case gets: a Kattis package has no place outside its two groups.
    pub fn full_name(self, name: &str) -> String {
        let grouped = name.starts_with("sample/") || name.starts_with("secret/");
        if self == Kattis && !grouped { format!("secret/{name}") } else { name.to_owned() }
    }

    /// Where a file of the case `name` goes, below the root.
    pub fn path(self, name: &str, role: Role) -> PathBuf {
        let (group, stem) = split_group(name);
        PathBuf::from(match (self, role) {
            (Own, Role::Input) => format!("cases/{name}.in"),
            (Own, Role::Answer) => format!("cases/{name}.out"),
            (Kattis, Role::Input) => format!("data/{name}.in"),
            (Kattis, Role::Answer) => format!("data/{name}.ans"),
            (Polygon, Role::Input) => format!("tests/{name}"),
            (Polygon, Role::Answer) => format!("tests/{name}.a"),
            (Paired(folder), Role::Input) => format!("{folder}/{name}.in"),
            (Paired(folder), Role::Answer) => format!("{folder}/{name}.out"),
            (InOut, Role::Input) => format!("in/{name}.in"),
            (InOut, Role::Answer) => format!("out/{name}.out"),
            (InputOutput, Role::Input) => format!("input/{group}input{stem}.txt"),
            (InputOutput, Role::Answer) => format!("output/{group}output{stem}.txt"),
        })
    }
}

/// "a/b/c" gives "a/b/" and "c".
fn split_group(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn strip_extension<'a>(file: &'a str, wanted: &str) -> Option<&'a str> {
    let (stem, extension) = file.rsplit_once('.')?;
    extension.eq_ignore_ascii_case(wanted).then_some(stem)
}

fn by_extension(file: &str) -> Option<(&str, Role)> {
    // Notepad adds .txt to whatever name is typed.
    let file = strip_extension(file, "txt").unwrap_or(file);
    let roles = [("in", Role::Input), ("out", Role::Answer), ("ans", Role::Answer)];
    roles.into_iter().find_map(|(extension, role)| Some((strip_extension(file, extension)?, role)))
}

/// The stem of a file whose folder gives its role.
fn by_folder(file: &str) -> Option<&str> {
    if let Some((stem, _)) = by_extension(file) {
        return Some(stem);
    }
    let stem = if file.contains('.') { strip_extension(file, "txt")? } else { file };
    if files::is_note_name(stem) { None } else { Some(stem) }
}

/// "input0" and "output0" are both case "0", as are "in0" and "out0".
fn strip_role(stem: &str, role: Role) -> &str {
    let (long, short) = match role {
        Role::Input => ("input", "in"),
        Role::Answer => ("output", "out"),
    };
    if let Some(rest) = strip_word(stem, long) {
        // input.txt and output.txt are a pair, and their case needs some name.
        return if rest.is_empty() { "input" } else { rest };
    }
    match strip_word(stem, short) {
        Some(rest) if rest.starts_with(|first: char| first.is_ascii_digit()) => rest,
        // As in "index".
        _ => stem,
    }
}

/// What follows `word`, in any letter case, and the dashes or underscores after it.
fn strip_word<'a>(stem: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = stem.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then(|| rest.trim_start_matches(['_', '-']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_belong_to_their_cases() {
        for (layout, input, answer, name) in [
            (Own, "cases/a b/한.1.IN", "cases/a b/한.1.Ans", "a b/한.1"),
            (Own, "cases/1.in.txt", "cases/1.out.txt", "1"),
            (Kattis, "data/secret/g/1.in", "data/secret/g/1.ans", "secret/g/1"),
            (Polygon, "tests/01", "tests/01.a", "01"),
            (InOut, "in/index.txt", "out/index", "index"),
            (InOut, "in/in_1.txt", "out/out_1.txt", "1"),
            (InputOutput, "input/input00.txt", "output/Output00.TXT", "00"),
            (InputOutput, "input/input.txt", "output/output.txt", "input"),
        ] {
            assert_eq!(layout.classify(input), Some((name.into(), Role::Input)));
            assert_eq!(layout.classify(answer), Some((name.into(), Role::Answer)));
            for role in [Role::Input, Role::Answer] {
                let path = layout.path(name, role);
                assert_eq!(layout.classify(path.to_str().unwrap()), Some((name.into(), role)));
            }
        }
    }

    #[test]
    fn notes_and_backups_belong_to_none() {
        for layout in [Own, Kattis, Polygon, InOut, InputOutput] {
            for file in ["README", "notes.txt", "1.in.bak", "1.md", "1.in.statement", "gen.py"] {
                assert_eq!(layout.classify(&format!("in/{file}")), None, "{layout:?} {file}");
            }
        }
    }
}
