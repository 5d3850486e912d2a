//! What a report needs to show a wrong answer, in under two kilobytes.

use std::io;

use super::cursor::Cursor;
use crate::blob::Blob;

const BEFORE: usize = 320;
const AFTER: usize = 480;

/// An offset in the expected text, and one in the text that was got.
pub type Offsets = [u64; 2];

#[derive(Clone, Debug)]
pub struct Mismatch {
    pub kind: Kind,
    pub near_miss: Option<NearMiss>,
    pub expected: Window,
    pub got: Window,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `by_line`: later lines that read differently are wrong too.
    Text { by_line: bool },
    /// JSON values that differ at a path such as `[2]["name"]`, which is empty for the whole.
    Value { path: String },
    /// A function's result that cannot be read.
    NotJson,
    /// Lines, or the `items` of a list, in any order. The expected window is at one that is
    /// `missing`, and the other at one that is `extra`.
    Unordered { items: bool, missing: bool, extra: bool },
}

/// The one respect in which two answers differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NearMiss {
    Whitespace,
    LetterCase,
    /// Of the lines, or of the outermost list.
    Order,
    /// Also within lines or inner lists.
    NestedOrder,
}

/// The bytes around the difference in one text.
#[derive(Clone, Debug)]
pub struct Window {
    /// From 1.
    pub line: u64,
    /// From 1, in characters.
    pub column: u64,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// Whether `before` reaches the start of the text.
    pub starts: bool,
    /// Whether `after` reaches its end.
    pub ends: bool,
}

/// The offsets of a line on each side that has no partner, where one is known.
#[derive(Default)]
pub struct Unmatched {
    pub missing: Option<u64>,
    pub extra: Option<u64>,
}

impl Unmatched {
    pub fn if_any(self) -> Option<Self> {
        (self.missing.is_some() || self.extra.is_some()).then_some(self)
    }

    pub fn kind(&self, items: bool) -> Kind {
        Kind::Unordered { items, missing: self.missing.is_some(), extra: self.extra.is_some() }
    }

    pub fn offsets(&self) -> Offsets {
        [self.missing.unwrap_or(0), self.extra.unwrap_or(0)]
    }
}

impl Mismatch {
    /// A sentence on a difference that has a likely cause: an overflow, or only the order.
    pub fn advice(&self) -> Option<&'static str> {
        if self.is_wrapped(64) {
            return Some("The numbers differ by a multiple of 2^64: likely a 64-bit overflow.");
        }
        if self.is_wrapped(32) {
            return Some("The numbers differ by a multiple of 2^32: likely a 32-bit overflow.");
        }
        match self.near_miss? {
            NearMiss::Order => Some(
                "Only the order differs. Set compare = \"unordered\" in judge.toml \
                 if any order is right.",
            ),
            NearMiss::NestedOrder => Some(
                "Only the order differs. Set compare = \"unordered_nested\" in judge.toml \
                 if any order is right.",
            ),
            NearMiss::Whitespace | NearMiss::LetterCase => None,
        }
    }

    /// Whether the wrong number is the expected one, cut to a signed integer of this many bits.
    fn is_wrapped(&self, bits: u32) -> bool {
        let (Some(expected), Some(got)) = (self.expected.integer(), self.got.integer()) else {
            return false;
        };
        let wrapped = (expected << (128 - bits)) >> (128 - bits);
        // Answers near a power of two are common, and so are wrong answers such as 0 and -1.
        wrapped == got && expected != got && got.unsigned_abs() > 100
    }

    pub(super) fn new(
        kind: Kind,
        near_miss: Option<NearMiss>,
        [expected, got]: [&Blob; 2],
        offsets: Offsets,
    ) -> io::Result<Self> {
        let expected = Window::at(expected, offsets[0])?;
        let got = Window::at(got, offsets[1])?;
        Ok(Self { kind, near_miss, expected, got })
    }
}

impl Window {
    /// The integer that the difference is in, if it is in one.
    fn integer(&self) -> Option<i128> {
        let is_outside = |byte: &u8| byte.is_ascii_whitespace() || b"[],".contains(byte);
        let start = self.before.rsplit(is_outside).next()?;
        let end = self.after.split(is_outside).next()?;
        str::from_utf8(&[start, end].concat()).ok()?.parse().ok()
    }

    fn at(text: &Blob, offset: u64) -> io::Result<Self> {
        let mut cursor = Cursor::new(text);
        let mut line = 1;
        let mut column = 1;
        cursor.take(offset, |mut piece| {
            if piece.contains(&b'\n') {
                line += piece.iter().filter(|&&byte| byte == b'\n').count() as u64;
                piece = piece.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
                column = 1;
            }
            column += piece.iter().filter(|&&byte| !is_continuation(byte)).count() as u64;
        })?;
        let mut after: Vec<u8> = cursor.ahead()?.iter().take(AFTER).copied().collect();
        let mut before = cursor.behind().rchunks(BEFORE).next().unwrap_or_default().to_vec();
        let starts = before.len() as u64 == offset;
        let ends = offset + after.len() as u64 == text.len();
        // Two characters may share their first bytes: point at the whole character.
        if after.first().is_some_and(|&byte| is_continuation(byte))
            && let Some(back) = before.iter().rev().take(3).position(|&byte| byte >= 0xc0)
        {
            after.splice(..0, before.drain(before.len() - 1 - back..));
            column = (column - 1).max(1);
        }
        Ok(Self { line, column, before, after, starts, ends })
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
