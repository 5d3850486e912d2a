//! Blank lines at the end of a case.
//!
//! They may be an empty string or list, or only what an editor left, and nothing in the file tells
//! which. So they stay, and a solution that fails with them gets a second run without.

use std::io::{self, BufRead, Read};

use super::{Input, Mode, Problem};
use crate::blob::{Blob, Spool};

impl Problem {
    /// The input and the answer without their blank last lines, if those could decide a verdict.
    pub fn without_blank_tail(
        &self,
        input: &Input,
        answer: &Blob,
    ) -> io::Result<Option<(Input, Blob)>> {
        // A package's files are validated to the byte.
        if self.is_package() {
            return Ok(None);
        }
        let short_input = if self.shape.is_none() { trimmed(&input.text)? } else { None };
        let is_exact = self.config.comparison.mode == Mode::Exact;
        let short_answer = if is_exact { trimmed(answer)? } else { None };
        if short_input.is_none() && short_answer.is_none() {
            return Ok(None);
        }
        let mut input = input.clone();
        input.text = short_input.unwrap_or(input.text);
        Ok(Some((input, short_answer.unwrap_or_else(|| answer.clone()))))
    }
}

/// The text without its blank last lines, or None if it has none.
fn trimmed(text: &Blob) -> io::Result<Option<Blob>> {
    let end = end_of_last_filled_line(text)?;
    if end == text.len() {
        return Ok(None);
    }
    let mut spool = Spool::default();
    io::copy(&mut text.reader().take(end), &mut spool)?;
    spool.finish().map(Some)
}

/// The offset just past the last line that is not blank.
fn end_of_last_filled_line(text: &Blob) -> io::Result<u64> {
    let mut reader = text.reader();
    let mut chunk_start = 0;
    let mut end = 0;
    // A line may begin in one chunk and end in a later one.
    let mut in_filled_line = false;
    loop {
        let chunk = reader.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            return Ok(end);
        }
        let filled = chunk.trim_ascii_end().len();
        if filled > 0 || in_filled_line {
            let newline = chunk[filled..].iter().position(|&byte| byte == b'\n');
            end = chunk_start + newline.map_or(length, |index| filled + index + 1) as u64;
            in_filled_line = newline.is_none();
        }
        chunk_start += length as u64;
        reader.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_blank_lines_go() {
        let large = format!("{} \n", "x".repeat((2 << 20) - 1));
        for (text, wanted) in [
            ("a \n \n\n", Some("a \n")),
            ("\n", Some("")),
            ("\na \n", None),
            ("", None),
            (&format!("{large}{}", "\n".repeat(1 << 17)), Some(&large)),
        ] {
            let mut spool = Spool::default();
            io::copy(&mut text.as_bytes(), &mut spool).unwrap();
            let found = trimmed(&spool.finish().unwrap()).unwrap().map(|it| it.to_vec().unwrap());
            assert!(found.as_deref() == wanted.map(str::as_bytes), "{text:.9?}");
        }
    }
}
