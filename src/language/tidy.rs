//! Takes the judge's own traces out of what compilers and runtimes say.

use super::regex;

/// Without the folder of the build, and without the stack frames of drivers and of Node itself.
pub fn tidy(message: &[u8]) -> Vec<u8> {
    let frame = regex!(r"^\s+at .*(\bnode:|/\.judge/)|^Node\.js v\d");
    let folder = regex!(r"(file://)?/[^(\n]*?/judge/([0-9a-f]{32}|judge-\w+)/");
    let tidy_line = |line: &[u8]| match str::from_utf8(line) {
        Ok(text) if frame.is_match(text) => Vec::new(),
        Ok(text) => folder.replace_all(text, "").as_bytes().to_vec(),
        Err(_) => line.to_vec(),
    };
    message.split_inclusive(|&byte| byte == b'\n').flat_map(tidy_line).collect()
}
