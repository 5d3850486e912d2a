//! Where pasted text comes from: a file, or stdin, which may be a terminal.

use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::problem::{Fault, MAX_CASE_SIZE, Problem};

/// A terminal keeps this many bytes of a line, and drops the rest without a sign.
const LONGEST_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

/// None for stdin. The file is looked for from the current folder, else from the problem's.
pub fn named_file(problem: &Problem, argument: Option<PathBuf>) -> Option<PathBuf> {
    let file = argument.filter(|file| file != Path::new("-"))?;
    let in_problem = problem.root.join(&file);
    Some(if !file.exists() && in_problem.exists() { in_problem } else { file })
}

/// A paste that the terminal cut is refused, since what is left may still be a valid input.
pub fn stdin() -> Result<Box<dyn Read>, Fault> {
    if !io::stdin().is_terminal() {
        return Ok(Box::new(io::stdin()));
    }
    let origin = Path::new("stdin");
    let mut bytes = Vec::new();
    if let Err(error) = io::stdin().take(MAX_CASE_SIZE + 1).read_to_end(&mut bytes) {
        return Err(Fault::reading(origin, &error));
    }
    let mut lines = bytes.split(|&byte| byte == b'\n');
    if let Some(index) = lines.position(|line| line.len() >= LONGEST_LINE) {
        let message = format!(
            "the terminal cut this line at {} bytes, so nothing was stored; paste the text into \
             an editor, save it, and name that file",
            LONGEST_LINE + 1
        );
        return Err(Fault::new(origin, message).at(index + 1));
    }
    Ok(Box::new(Cursor::new(bytes)))
}
