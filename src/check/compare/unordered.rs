//! Lines in any order.
//!
//! Two multisets of lines are equal when their hashes have the same sum, which takes no memory.
//! Empty lines do not count: at the end they are ignored, and any line may come last.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io;

use super::cursor::{Cursor, is_space};
use super::matching;
use super::mismatch::Unmatched;
use super::nested::{self, Syntax};
use super::number::Tolerance;
use crate::blob::Blob;

/// Hashes are summed in buckets of about this much text, so that one bucket can be searched.
const BUCKET_BYTES: u64 = 1 << 18;

/// What may come in any order.
#[derive(Clone, Copy)]
pub enum Order {
    Lines,
    /// The lines, and all that is in them.
    Nested(Syntax),
}

impl Order {
    fn for_each_line(self, text: &Blob, visit: impl FnMut(u64, u64)) -> io::Result<()> {
        match self {
            Self::Lines => for_each_line(text, visit),
            Self::Nested(syntax) => nested::for_each_line(text, syntax, visit),
        }
    }
}

pub fn compare(
    order: Order,
    tolerance: Option<Tolerance>,
    expected: &Blob,
    got: &Blob,
) -> io::Result<Option<Unmatched>> {
    let Some(bucket) = uneven_bucket(order, expected, got)? else {
        return Ok(None);
    };
    match (tolerance, order) {
        (Some(tolerance), Order::Lines) => matching::compare(tolerance, expected, got),
        (Some(tolerance), Order::Nested(syntax)) => {
            nested::compare_within(tolerance, syntax, expected, got)
        }
        (None, _) => find_unmatched(order, expected, got, bucket).map(Some),
    }
}

/// As [`compare`], without the search for a line to show.
pub fn agree(
    order: Order,
    tolerance: Option<Tolerance>,
    expected: &Blob,
    got: &Blob,
) -> io::Result<bool> {
    match tolerance {
        Some(_) => Ok(compare(order, tolerance, expected, got)?.is_none()),
        None => Ok(uneven_bucket(order, expected, got)?.is_none()),
    }
}

/// The hashes whose bits under `mask` are `index`.
#[derive(Clone, Copy)]
struct Bucket {
    mask: u64,
    index: u64,
}

/// A bucket in which the two texts have different lines.
fn uneven_bucket(order: Order, expected: &Blob, got: &Blob) -> io::Result<Option<Bucket>> {
    let mask = ((expected.len() + got.len()) / BUCKET_BYTES + 1).next_power_of_two() - 1;
    let mut sums = vec![0_i128; mask as usize + 1];
    order
        .for_each_line(expected, |hash, _| sums[(hash & mask) as usize] += i128::from(hash) + 1)?;
    order.for_each_line(got, |hash, _| sums[(hash & mask) as usize] -= i128::from(hash) + 1)?;
    Ok(sums.iter().position(|&sum| sum != 0).map(|index| Bucket { mask, index: index as u64 }))
}

/// How often one line occurs in one text.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    count: u64,
    last_offset: u64,
}

/// The occurrences of each distinct line, by its hash.
type LineCounts = HashMap<u64, Occurrences>;

fn find_unmatched(
    order: Order,
    expected: &Blob,
    got: &Blob,
    bucket: Bucket,
) -> io::Result<Unmatched> {
    let expected = count_lines(order, expected, bucket)?;
    let got = count_lines(order, got, bucket)?;
    Ok(Unmatched { missing: surplus(&expected, &got), extra: surplus(&got, &expected) })
}

fn count_lines(order: Order, text: &Blob, bucket: Bucket) -> io::Result<LineCounts> {
    let mut counts = LineCounts::new();
    order.for_each_line(text, |hash, offset| {
        if hash & bucket.mask == bucket.index {
            let occurrences = counts.entry(hash).or_default();
            occurrences.count += 1;
            occurrences.last_offset = offset;
        }
    })?;
    Ok(counts)
}

/// The offset of a line that occurs more often in `these` than in `others`.
fn surplus(these: &LineCounts, others: &LineCounts) -> Option<u64> {
    let mut offsets = Vec::new();
    for (hash, own) in these {
        if others.get(hash).is_none_or(|other| own.count > other.count) {
            offsets.push(own.last_offset);
        }
    }
    offsets.into_iter().min()
}

/// Visits the hash and the offset of each line that is not empty, less its trailing blanks.
fn for_each_line(text: &Blob, mut visit: impl FnMut(u64, u64)) -> io::Result<()> {
    let mut cursor = Cursor::new(text);
    while cursor.peek()?.is_some() {
        let offset = cursor.offset();
        let mut hasher = DefaultHasher::new();
        let mut hash = None;
        // The hash is taken after each last non-blank, so trailing blanks never reach it.
        cursor.take_while(
            |byte| byte != b'\n',
            |piece: &[u8]| {
                let filled =
                    piece.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1);
                if filled > 0 {
                    hasher.write(&piece[..filled]);
                    hash = Some(hasher.finish());
                }
                if filled < piece.len() {
                    hasher.write(&piece[filled..]);
                }
            },
        )?;
        cursor.take(1, |_| ())?;
        if let Some(hash) = hash {
            visit(hash, offset);
        }
    }
    Ok(())
}
