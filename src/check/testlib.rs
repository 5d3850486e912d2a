//! What testlib's exit statuses and messages mean, and which arguments it takes.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Feedback, Outcome, Ruling};
use crate::problem::Tool;
use crate::score::Award;

/// `log` is the tool's stderr, and `message` the part of it to show.
pub fn outcome(status: i32, log: &str, message: String) -> Outcome {
    // `_pc(N)` exits with N, so that only the words tell it from any other outcome, AC included.
    let is_partial = log.lines().any(is_partial_credit);
    let has_no_points = points(log) == Some(0.0);
    let is_wrong = match status {
        0 => has_no_points && !has_line(log, &["ok "]),
        7 => has_no_points,
        1 | 2 => !has_crashed(log),
        // Builds with EJUDGE or ENABLE_UNEXPECTED_EOF defined.
        4 | 5 | 8 => has_line(log, &["wrong answer", "wrong output format", "unexpected eof"]),
        _ => false,
    };
    match status {
        _ if is_partial => {
            let award = Some(Award::Unknown);
            Outcome::Ruled(Ruling::Checked(Feedback { passes: false, award, message }))
        }
        _ if is_wrong => Outcome::Ruled(Ruling::rejected(message)),
        0 => Outcome::Ruled(Ruling::Right),
        7 => Outcome::Scored(points(log)),
        _ => Outcome::Failed,
    }
}

/// The words may follow a checker's own prints, or be quoted in another outcome's message.
fn is_partial_credit(line: &str) -> bool {
    line.contains("partially correct (") && !has_line(line, &["ok ", "FAIL "])
}

/// The number in `points 0.5 MESSAGE`.
fn points(log: &str) -> Option<f64> {
    let rest = log.lines().rev().find_map(|line| line.strip_prefix("points "))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Python, Java, Node and Mono crash with status 1 and Go with 2, which are also testlib's WA.
fn has_crashed(log: &str) -> bool {
    let signs = [
        "Traceback (most recent call last)",
        "Exception in thread \"",
        "Node.js v",
        "goroutine 1 [",
        "Unhandled Exception:",
    ];
    has_line(log, &signs)
}

/// Words count only at the start of a line, since a message may quote the solution's output.
fn has_line(log: &str, starts: &[&str]) -> bool {
    log.lines().any(|line| starts.iter().any(|start| line.starts_with(start)))
}

#[derive(Debug, thiserror::Error)]
pub enum FlagError {
    #[error("cannot read {}: {error}", path.display())]
    Unreadable { path: PathBuf, error: io::Error },
    #[error(
        "{} cannot be given the flag `{flag}`: testlib would take it for the name of a report \
         file. Remove it from `flags` in judge.toml, or hide it from testlib with \
         `{register}(4, argv)`",
        path.display()
    )]
    Needed { path: PathBuf, flag: String, register: &'static str },
}

pub const REGISTER_CHECKER: &str = "registerTestlibCmd";
pub const REGISTER_INTERACTOR: &str = "registerInteraction";

/// A part of testlib's usage message, by which a compiled program is known to contain it.
const USAGE: &str = "[<report-file>";

/// Takes out and returns the flags that testlib would misread. After the three files it expects
/// the name of a report file, and knows only a checker's `--testset NAME` and `--group NAME`.
///
/// `register` is the function of testlib to which such a tool hands its command line.
pub fn drop_unusable_flags(
    tool: &mut Tool,
    register: &'static str,
) -> Result<Vec<String>, FlagError> {
    if tool.flags.is_empty() {
        return Ok(Vec::new());
    }
    let path = tool.path.clone();
    let source = match read_sources(&path) {
        Ok(source) => source,
        Err(error) => return Err(FlagError::Unreadable { path, error }),
    };
    let is_compiled = source.contains('\0') && source.contains(USAGE);
    if !is_compiled && !registers_all_arguments(&source, register) {
        return Ok(Vec::new());
    }
    let mut dropped = Vec::new();
    let mut flags = std::mem::take(&mut tool.flags).into_iter();
    while let Some(flag) = flags.next() {
        if register == REGISTER_CHECKER
            && matches!(flag.as_str(), "--testset" | "--group")
            && let Some(name) = flags.next()
        {
            tool.flags.extend([flag, name]);
        } else {
            dropped.push(flag);
        }
    }
    // Once in `main`'s parameters and once for testlib: any more, and it may read a flag itself.
    let may_read_flags = is_compiled || source.matches("argv").count() != 2;
    match dropped.first() {
        Some(flag) if may_read_flags => {
            Err(FlagError::Needed { path, flag: flag.clone(), register })
        }
        _ => Ok(dropped),
    }
}

/// The text of a tool's file, or of all the files in its folder but testlib itself.
fn read_sources(path: &Path) -> io::Result<String> {
    let mut text = String::new();
    for entry in WalkDir::new(path).max_depth(1) {
        let file = entry?.into_path();
        if file.is_file() && !file.ends_with("testlib.h") {
            let contents = String::from_utf8_lossy(&std::fs::read(&file)?).into_owned();
            // A folder may also hold an old binary, which is not what runs.
            if file == path || !contents.contains('\0') {
                text += &contents;
            }
        }
    }
    Ok(text)
}

fn registers_all_arguments(source: &str, register: &str) -> bool {
    let compact: String = source.split_whitespace().collect();
    match compact.split_once(&format!("{register}(")) {
        Some((_, arguments)) => !arguments.starts_with(['3', '4']),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tool(path: &Path) -> Tool {
        let flags = ["--group", "1", "strict"].map(str::to_owned).into();
        Tool { path: path.to_owned(), protocol: crate::problem::Protocol::Testlib, flags }
    }

    #[test]
    fn a_folder_or_a_binary_gets_no_flag_for_a_report_file() {
        let folder = tempfile::tempdir().unwrap();
        let main = "int main(int argc, char **argv) { registerTestlibCmd(argc, argv); }";
        std::fs::write(folder.path().join("check.cpp"), main).unwrap();
        std::fs::write(folder.path().join("testlib.h"), "argv").unwrap();
        let binary = folder.path().join("check");
        std::fs::write(&binary, format!("\0argv {USAGE}")).unwrap();

        let dropped = drop_unusable_flags(&mut tool(folder.path()), REGISTER_CHECKER).unwrap();
        assert_eq!(dropped, ["strict"]);
        let refusal = drop_unusable_flags(&mut tool(&binary), REGISTER_CHECKER).unwrap_err();
        assert!(refusal.to_string().contains("the flag `strict`"), "{refusal}");
    }

    #[test]
    fn only_full_acceptance_is_right() {
        for (status, log, expected) in [
            (0, "ok 3 numbers", "AC"),
            (0, "", "AC"),
            (0, "ok read \"partially correct (0)\"", "AC"),
            (0, "points are all on the hull", "AC"),
            (0, "partially correct (0) nothing", "WA"),
            (0, "debug: 17 partially correct (0) nothing", "WA"),
            (0, "partially correct (0) case 1:\nok so far", "WA"),
            (7, "ok so far\npoints 0", "WA"),
            (3, "partially correct (3) some", "WA"),
            (7, "partially correct (7) some", "WA"),
            (50, "partially correct (50) half", "WA"),
            (7, "points 0 nothing", "WA"),
            (7, "points 0.0", "WA"),
            (7, "points 0.5 half", "points"),
            (7, "points points_info=a", "points"),
            (1, "wrong answer 1st numbers differ", "WA"),
            (2, "wrong output format Extra information in the output file", "WA"),
            (5, "wrong answer 1st numbers differ", "WA"),
            (8, "unexpected eof Unexpected end of file - int32 expected", "WA"),
            (3, "FAIL the jury's answer is worse", "JE"),
            (4, "", "JE"),
            (1, "Traceback (most recent call last):", "JE"),
        ] {
            let found = match outcome(status, log, String::new()) {
                Outcome::Ruled(Ruling::Right) => "AC",
                Outcome::Ruled(_) => "WA",
                Outcome::Scored(_) => "points",
                Outcome::InvalidScore(_) | Outcome::Failed => "JE",
            };
            assert_eq!(found, expected, "{status}: {log}");
        }
    }
}
