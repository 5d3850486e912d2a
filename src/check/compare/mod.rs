//! The built-in comparisons.
//!
//! Either side may be tens of megabytes, in one line or one token, so everything here streams.
//! A function's result is first rewritten as canonical text, and then compared as text is.

mod cursor;
mod json;
mod json_place;
mod lockstep;
mod matching;
mod mismatch;
mod nested;
mod number;
mod order;
#[cfg(test)]
mod order_tests;
#[cfg(test)]
mod tests;
mod unordered;

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};

use crate::blob::{Blob, Spool};
use crate::problem::{Comparison, Mode};
use cursor::{Cursor, is_space};
pub use json::as_text;
use json::{Canonical, Digits, Layout};
use lockstep::{Rule, Spacing};
pub use mismatch::{Kind, Mismatch, NearMiss, Window};
use mismatch::{Offsets, Unmatched};
use nested::Syntax;
use unordered::Order;

/// Compares a program's output. `None` means that they agree.
pub fn text(comparison: &Comparison, expected: &Blob, got: &Blob) -> io::Result<Option<Mismatch>> {
    let rule = Rule::of(comparison);
    let Some(mut offsets) = rule.first_difference(expected, got)? else {
        return Ok(None);
    };
    let mut kind = Kind::Text { by_line: rule.is_by_line() };
    if let Some(order) = free_order(comparison, Syntax::Words) {
        let Some(unmatched) = unmatched_lines(order, rule, expected, got)? else {
            return Ok(None);
        };
        kind = unmatched.kind(false);
        offsets = unmatched.offsets();
    }
    let near_miss = text_near_miss(comparison, expected, got)?;
    Mismatch::new(kind, near_miss, [expected, got], offsets).map(Some)
}

fn unmatched_lines(
    order: Order,
    rule: Rule,
    expected: &Blob,
    got: &Blob,
) -> io::Result<Option<Unmatched>> {
    if rule.ignore_case {
        // The lengths stay the same, so the offsets hold for the originals.
        unordered::compare(order, rule.tolerance, &lower_case(expected)?, &lower_case(got)?)
    } else {
        unordered::compare(order, rule.tolerance, expected, got)
    }
}

fn lower_case(text: &Blob) -> io::Result<Blob> {
    let mut reader = text.reader();
    let mut lowered = Spool::default();
    loop {
        let piece = reader.fill_buf()?.to_ascii_lowercase();
        if piece.is_empty() {
            return lowered.finish();
        }
        lowered.write_all(&piece)?;
        reader.consume(piece.len());
    }
}

fn free_order(comparison: &Comparison, syntax: Syntax) -> Option<Order> {
    match comparison.mode {
        Mode::Unordered => Some(Order::Lines),
        Mode::UnorderedNested => Some(Order::Nested(syntax)),
        Mode::Lines | Mode::Tokens | Mode::Exact | Mode::Kattis { .. } => None,
    }
}

fn text_near_miss(
    comparison: &Comparison,
    expected: &Blob,
    got: &Blob,
) -> io::Result<Option<NearMiss>> {
    let rule = Rule::of(comparison);
    let by_tokens = Rule { spacing: Spacing::Tokens, ..rule };
    if by_tokens.first_difference(expected, got)?.is_some()
        && order::may_be_reordered(comparison, expected, got)?
        && let Some(near_miss) = order::near_miss(comparison, Syntax::Words, expected, got)?
    {
        return Ok(Some(near_miss));
    }
    rule.near_miss(expected, got)
}

/// Compares a function's result, as JSON values.
///
/// `expected` is text, because a parsed value would round integers beyond 64 bits. Where it is not
/// JSON, the result is compared as a program would print it.
pub fn json(comparison: &Comparison, expected: &Blob, got: &Blob) -> io::Result<Option<Mismatch>> {
    let Some(raw_offsets) = Rule::LINES.first_difference(expected, got)? else {
        return Ok(None);
    };
    let mut first_mismatch = None;
    // A large double equals the integer of either spelling, though those two integers differ. No
    // one canonical text can say that, so a mismatch gets a second try with the other spelling.
    for digits in [Digits::Shortest, Digits::Exact] {
        let Some(expected_value) = Canonical::of(expected, Layout::Tokens, digits, u64::MAX)?
        else {
            return text(comparison, expected, &as_text(got)?);
        };
        // Room for every `0` to come back as `-1.2345678901234567e-12`.
        let budget = 16 * expected_value.text.len() + (1 << 16);
        let Some(got_value) = Canonical::of(got, Layout::Tokens, digits, budget)? else {
            return Mismatch::new(Kind::NotJson, None, [expected, got], raw_offsets).map(Some);
        };
        let canonical = [&expected_value, &got_value];
        let Some(mismatch) = compare_values(comparison, digits, [expected, got], canonical)? else {
            return Ok(None);
        };
        first_mismatch = first_mismatch.or(Some(mismatch));
        if !expected_value.has_large_double && !got_value.has_large_double {
            break;
        }
    }
    Ok(first_mismatch)
}

/// Compares two JSON values, given as they were written and as canonical text.
fn compare_values(
    comparison: &Comparison,
    digits: Digits,
    [expected, got]: [&Blob; 2],
    [expected_value, got_value]: [&Canonical; 2],
) -> io::Result<Option<Mismatch>> {
    let rule = Rule { spacing: Spacing::Tokens, ..Rule::of(comparison) };
    let Some(offsets) = rule.first_difference(&expected_value.text, &got_value.text)? else {
        return Ok(None);
    };
    let are_lists = expected_value.is_whole_list && got_value.is_whole_list;
    let are_objects = expected_value.is_whole_object && got_value.is_whole_object;
    let mut mismatch = match free_order(comparison, Syntax::Json) {
        Some(order) if are_lists || are_objects && comparison.mode == Mode::UnorderedNested => {
            match unordered_items(order, rule, digits, expected, got)? {
                Some(mismatch) => mismatch,
                None => return Ok(None),
            }
        }
        _ => value_mismatch(rule, &expected_value.text, &got_value.text, offsets)?,
    };
    if (are_lists || are_objects)
        && order::may_be_reordered(comparison, &expected_value.text, &got_value.text)?
    {
        let expected = item_lines(expected, digits)?;
        let got = item_lines(got, digits)?;
        let reordered = order::near_miss(comparison, Syntax::Json, &expected, &got)?;
        mismatch.near_miss = reordered.or(mismatch.near_miss);
    }
    Ok(Some(mismatch))
}

/// Describes the difference at `offsets` in two canonical texts.
fn value_mismatch(
    rule: Rule,
    expected: &Blob,
    got: &Blob,
    offsets: Offsets,
) -> io::Result<Mismatch> {
    let kind = Kind::Value { path: json_place::path(expected, got, offsets)? };
    let near_miss = rule.near_miss(expected, got)?;
    Mismatch::new(kind, near_miss, [expected, got], offsets).map(json_place::readable)
}

fn unordered_items(
    order: Order,
    rule: Rule,
    digits: Digits,
    expected: &Blob,
    got: &Blob,
) -> io::Result<Option<Mismatch>> {
    let expected = item_lines(expected, digits)?;
    let got = item_lines(got, digits)?;
    let Some(unmatched) = unmatched_lines(order, rule, &expected, &got)? else {
        return Ok(None);
    };
    let mismatch =
        Mismatch::new(unmatched.kind(true), None, [&expected, &got], unmatched.offsets())?;
    Ok(Some(json_place::readable(mismatch)))
}

/// A line for each item of a list. Any other value is one line.
fn item_lines(list: &Blob, digits: Digits) -> io::Result<Blob> {
    let items = Canonical::of(list, Layout::ItemLines, digits, u64::MAX)?;
    Ok(items.ok_or(io::ErrorKind::InvalidData)?.text)
}

/// A hash of the whitespace-separated tokens, to tell whether two solutions gave the same answer.
pub fn digest(got: &Blob) -> io::Result<u64> {
    let mut cursor = Cursor::new(got);
    let mut hasher = DefaultHasher::new();
    loop {
        cursor.skip_while(is_space)?;
        if cursor.peek()?.is_none() {
            return Ok(hasher.finish());
        }
        cursor.take_while(|byte| !is_space(byte), |piece| hasher.write(piece))?;
        hasher.write_u8(b' ');
    }
}
