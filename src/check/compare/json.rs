//! Rewriting a function's JSON result as text, without building it in memory.
//!
//! In canonical text equal values have equal tokens: numbers and strings are spelled one way, keys
//! are sorted, and one space stands between tokens and none inside them. `serde_json` would round
//! long integers and refuse the `NaN` and `Infinity` that a solution can return.

use std::io::{self, Write};

use super::cursor::{Cursor, LOOKAROUND, is_space, run_length};
use super::number::LAST_EXACT;
use crate::blob::{Blob, Spool};

/// Stands for a space in a canonical string, where control characters are always escaped.
pub const SPACE_IN_STRING: u8 = 0x1f;
const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Canonical, on one line.
    Tokens,
    /// Canonical, with a line for each item of the outermost list.
    ItemLines,
    /// As a program would print it.
    Printed,
}

/// How to write out a double from 2^53 up, where one double is the nearest to many integers.
#[derive(Clone, Copy, PartialEq)]
pub enum Digits {
    /// The fewest digits that identify it, then zeros: 2^60 is 1152921504606847000.
    Shortest,
    /// Its true value: 2^60 is 1152921504606846976.
    Exact,
}

pub struct Canonical {
    pub text: Blob,
    pub is_whole_list: bool,
    pub is_whole_object: bool,
    /// Whether the choice of [`Digits`] may have changed the text.
    pub has_large_double: bool,
}

impl Canonical {
    /// `None` if it is not JSON. After about `budget` bytes, the text ends in an ellipsis.
    pub fn of(
        json: &Blob,
        layout: Layout,
        digits: Digits,
        budget: u64,
    ) -> io::Result<Option<Self>> {
        let mut rewriter =
            Rewriter { cursor: Cursor::new(json), layout, digits, budget, has_large_double: false };
        let mut opening = rewriter.next()?;
        let mut text = Spool::default();
        match rewriter.value(&mut text, 0) {
            Ok(()) if rewriter.next()?.is_none() => text.write_all(b"\n")?,
            Ok(()) | Err(Stop::Invalid) => return Ok(None),
            Err(Stop::Io(error)) => return Err(error),
            Err(Stop::OverBudget) => {
                opening = None;
                text.write_all("…".as_bytes())?;
            }
        }
        Ok(Some(Self {
            text: text.finish()?,
            is_whole_list: opening == Some(b'['),
            is_whole_object: opening == Some(b'{'),
            has_large_double: rewriter.has_large_double,
        }))
    }
}

/// A result as a program would print it: a string bare, a list with spaces between its items, a
/// nested list one row to a line. What is not JSON stays as it is.
pub fn as_text(got: &Blob) -> io::Result<Blob> {
    let printed = Canonical::of(got, Layout::Printed, Digits::Shortest, u64::MAX)?;
    Ok(printed.map_or_else(|| got.clone(), |printed| printed.text))
}

#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error("not JSON")]
    Invalid,
    #[error("far larger than expected")]
    OverBudget,
    #[error(transparent)]
    Io(#[from] io::Error),
}

type Step = Result<(), Stop>;

struct Rewriter<'a> {
    cursor: Cursor<'a>,
    layout: Layout,
    digits: Digits,
    budget: u64,
    has_large_double: bool,
}

impl Rewriter<'_> {
    fn next(&mut self) -> io::Result<Option<u8>> {
        self.cursor.skip_while(is_space)?;
        self.cursor.peek()
    }

    fn eat(&mut self, byte: u8) -> io::Result<bool> {
        let found = self.next()? == Some(byte);
        self.cursor.advance(usize::from(found));
        Ok(found)
    }

    fn expect(&mut self, byte: u8) -> Step {
        if self.eat(byte)? { Ok(()) } else { Err(Stop::Invalid) }
    }

    fn emit(&mut self, out: &mut impl Write, bytes: &[u8]) -> Step {
        self.budget = self.budget.checked_sub(bytes.len() as u64).ok_or(Stop::OverBudget)?;
        Ok(out.write_all(bytes)?)
    }

    /// Copies the bytes that are `wanted`.
    fn copy_while(&mut self, out: &mut impl Write, wanted: impl Fn(u8) -> bool) -> Step {
        loop {
            let ahead = self.cursor.ahead()?;
            let count = run_length(ahead, &wanted);
            let done = count < ahead.len() || count == 0;
            out.write_all(&ahead[..count])?;
            self.cursor.advance(count);
            self.budget = self.budget.checked_sub(count as u64).ok_or(Stop::OverBudget)?;
            if done {
                return Ok(());
            }
        }
    }

    fn value(&mut self, out: &mut impl Write, depth: usize) -> Step {
        match self.next()? {
            _ if depth > MAX_DEPTH => Err(Stop::Invalid),
            Some(b'[') => self.list(out, depth),
            Some(b'{') if self.layout != Layout::Printed => self.object(out, depth),
            Some(b'"') => self.string(out),
            _ => self.word(out),
        }
    }

    fn list(&mut self, out: &mut impl Write, depth: usize) -> Step {
        let [open, separator, close]: [&[u8]; 3] = match self.layout {
            Layout::Printed => [b"", b" ", b""],
            Layout::ItemLines if depth == 0 => [b"", b"\n", b""],
            _ => [b"[ ", b" , ", b" ]"],
        };
        self.expect(b'[')?;
        self.emit(out, open)?;
        let mut more = !self.eat(b']')?;
        while more {
            let is_row = self.layout == Layout::Printed && self.next()? == Some(b'[');
            self.value(out, depth + 1)?;
            more = !self.eat(b']')?;
            if more {
                self.expect(b',')?;
                self.emit(out, if is_row { b"\n" } else { separator })?;
            }
        }
        self.emit(out, close)
    }

    fn object(&mut self, out: &mut impl Write, depth: usize) -> Step {
        self.expect(b'{')?;
        self.emit(out, b"{ ")?;
        let mut members = Vec::new();
        while !self.eat(b'}')? {
            if !members.is_empty() {
                self.expect(b',')?;
            }
            let mut member = Vec::new();
            self.string(&mut member)?;
            self.expect(b':')?;
            self.emit(&mut member, b" : ")?;
            self.value(&mut member, depth + 1)?;
            members.push(member);
        }
        members.sort_unstable();
        out.write_all(&members.join(&b" , "[..]))?;
        self.emit(out, b" }")
    }

    fn string(&mut self, out: &mut impl Write) -> Step {
        let bare = self.layout == Layout::Printed;
        let quote: &[u8] = if bare { b"" } else { b"\"" };
        self.expect(b'"')?;
        self.emit(out, quote)?;
        loop {
            self.copy_while(out, |byte| byte > b' ' && byte != b'"' && byte != b'\\')?;
            let (code, length) = match self.cursor.ahead()? {
                [] => return Err(Stop::Invalid),
                [b'"', ..] => break,
                [b'\\', escape @ ..] => unescape(escape).ok_or(Stop::Invalid)?,
                [byte, ..] => (u32::from(*byte), 1),
            };
            self.cursor.advance(length);
            match char::from_u32(code) {
                Some(' ') if !bare => self.emit(out, &[SPACE_IN_STRING])?,
                Some(special @ ('"' | '\\' | '\n' | '\r' | '\t')) if !bare => {
                    self.emit(out, special.escape_default().to_string().as_bytes())?;
                }
                Some(plain) if bare || plain > ' ' => {
                    self.emit(out, plain.encode_utf8(&mut [0; 4]).as_bytes())?;
                }
                _ => self.emit(out, format!("\\u{code:04x}").as_bytes())?,
            }
        }
        self.cursor.advance(1);
        self.emit(out, quote)
    }

    /// A number or a name.
    fn word(&mut self, out: &mut impl Write) -> Step {
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        let ahead = self.cursor.ahead()?;
        let word = &ahead[..run_length(&ahead[..ahead.len().min(LOOKAROUND)], in_word)];
        let length = word.len();
        if length == LOOKAROUND || is_integer(word) && word != b"-0" || is_name(word) {
            return self.copy_while(out, in_word);
        }
        let text = str::from_utf8(word).map_err(|_| Stop::Invalid)?;
        let value: f64 = text.parse().map_err(|_| Stop::Invalid)?;
        let number = canonical_number(text, value, self.digits).ok_or(Stop::Invalid)?;
        self.has_large_double |= value.abs() >= LAST_EXACT;
        if self.layout == Layout::Printed {
            return self.copy_while(out, in_word);
        }
        self.cursor.advance(length);
        self.emit(out, number.as_bytes())
    }
}

fn is_name(word: &[u8]) -> bool {
    matches!(word, b"true" | b"false" | b"null" | b"NaN" | b"Infinity" | b"-Infinity")
}

fn is_integer(word: &[u8]) -> bool {
    match word.strip_prefix(b"-").unwrap_or(word) {
        [] | [b'0', _, ..] => false,
        digits => digits.iter().all(u8::is_ascii_digit),
    }
}

/// The one spelling of a number that has a point or an exponent. None if JSON does not allow it.
fn canonical_number(text: &str, value: f64, digits: Digits) -> Option<String> {
    let (whole, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    if !is_integer(whole.as_bytes()) {
        return None;
    }
    // No double is written 9007199254740993.0, so that is an integer and keeps every digit.
    let is_whole = rest.trim_end_matches('0') == ".";
    if is_whole && whole != value.to_string() && whole != format!("{value:.0}") {
        return Some(whole.to_owned());
    }
    Some(match value.abs() {
        0.0 => "0".to_owned(),
        f64::INFINITY => text.to_owned(),
        ..1e-9 => format!("{value:e}"),
        LAST_EXACT.. if digits == Digits::Exact => format!("{value:.0}"),
        _ => value.to_string(),
    })
}

/// The code point of the escape after a backslash, and its length with the backslash.
fn unescape(escape: &[u8]) -> Option<(u32, usize)> {
    let byte = match escape {
        [b'u', digits @ ..] => {
            let first = code_unit(digits)?;
            return Some(match (first, digits[4..].strip_prefix(b"\\u").and_then(code_unit)) {
                (0xd800..0xdc00, Some(second @ 0xdc00..0xe000)) => {
                    (0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00), 12)
                }
                _ => (first, 6),
            });
        }
        [b'n', ..] => b'\n',
        [b'r', ..] => b'\r',
        [b't', ..] => b'\t',
        [b'b', ..] => 0x08,
        [b'f', ..] => 0x0c,
        [byte @ (b'"' | b'\\' | b'/'), ..] => *byte,
        _ => return None,
    };
    Some((u32::from(byte), 2))
}

/// The UTF-16 code unit in the first four bytes, which are hex digits.
fn code_unit(digits: &[u8]) -> Option<u32> {
    let mut unit = 0;
    for &digit in digits.get(..4)? {
        unit = unit * 16 + char::from(digit).to_digit(16)?;
    }
    Some(unit)
}
