//! From a place in canonical text back to the JSON that a user knows.

use std::io;

use super::cursor::{Cursor, is_space};
use super::json::SPACE_IN_STRING;
use super::mismatch::{Mismatch, Offsets};
use crate::blob::Blob;

const LONGEST_KEY: usize = 32;
const LONGEST_PATH: usize = 8;

enum Step {
    Index(u64),
    /// `None` until the key of the member has been passed.
    Key(Option<Vec<u8>>),
}

/// The path, such as `[2]["name"]`, of the value in which two canonical texts part.
pub fn path(expected: &Blob, got: &Blob, offsets: Offsets) -> io::Result<String> {
    let mut cursor = Cursor::new(expected);
    let mut steps = Vec::new();
    let mut token = Vec::new();
    while cursor.offset() < offsets[0] {
        token.clear();
        let keep = |piece: &[u8]| token.extend(piece.iter().take(LONGEST_KEY - token.len()));
        cursor.take_while(|byte| !is_space(byte), keep)?;
        if cursor.offset() <= offsets[0] {
            follow(&mut steps, &token);
        }
        cursor.skip_while(is_space)?;
    }
    // Where one list ends and the other goes on, the difference is in the next item.
    if is_comma_at(expected, offsets[0])? || is_comma_at(got, offsets[1])? {
        follow(&mut steps, b",");
    }
    let shown = steps.iter().take(LONGEST_PATH).map(|step| match step {
        Step::Index(index) => format!("[{index}]"),
        Step::Key(Some(key)) => format!("[{}]", String::from_utf8_lossy(&compact(key))),
        Step::Key(None) => String::new(),
    });
    Ok(shown.collect())
}

fn follow(steps: &mut Vec<Step>, token: &[u8]) {
    match (token, steps.last_mut()) {
        (b"[", _) => steps.push(Step::Index(0)),
        (b"{", _) => steps.push(Step::Key(None)),
        (b"]" | b"}", _) => _ = steps.pop(),
        (b",", Some(Step::Index(index))) => *index += 1,
        (b",", Some(Step::Key(key))) => *key = None,
        (_, Some(Step::Key(key @ None))) => *key = Some(token.to_vec()),
        _ => {}
    }
}

fn is_comma_at(text: &Blob, offset: u64) -> io::Result<bool> {
    let mut cursor = Cursor::new(text);
    cursor.take(offset, |_| ())?;
    Ok(matches!(cursor.token()?, Some((b",", 1))))
}

/// Turns windows on canonical text into compact JSON.
pub fn readable(mut mismatch: Mismatch) -> Mismatch {
    for window in [&mut mismatch.expected, &mut mismatch.got] {
        window.before = compact(&window.before);
        window.after = compact(&window.after);
        window.after.pop_if(|byte| *byte == b'\n');
    }
    mismatch
}

fn compact(canonical: &[u8]) -> Vec<u8> {
    let unspaced = canonical.iter().filter(|&&byte| byte != b' ');
    unspaced.map(|&byte| if byte == SPACE_IN_STRING { b' ' } else { byte }).collect()
}
