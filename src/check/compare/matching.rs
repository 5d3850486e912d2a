//! Lines in any order, with a tolerance.
//!
//! "Close" is not transitive, and a small error can change a line's place in sorted order, so this
//! is a bipartite matching. Lines are first split into groups that no match can cross. Sorting
//! pairs off nearly all of a group, and augmenting paths settle the rest.

use std::cmp::Ordering;
use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::ops::Range;

use super::cursor::{Cursor, is_blank, is_space};
use super::mismatch::Unmatched;
use super::number::{Number, Tolerance};
use crate::blob::Blob;

/// The most lines and numbers, together, that are held for one side.
pub const LIMIT: usize = 600_000;

pub struct Line {
    /// A hash of all but the numbers.
    pub words: u64,
    pub numbers: Range<u32>,
    /// What names it in the result: its offset in a text, or its index in a list.
    pub place: u64,
    pub is_expected: bool,
}

/// A last test of two lines whose numbers are close, by their places: the expected one's first.
type Confirm<'a> = &'a dyn Fn(u64, u64) -> bool;

struct Matcher<'a> {
    tolerance: Tolerance,
    numbers: Vec<Number>,
    confirm: Confirm<'a>,
}

pub fn compare(tolerance: Tolerance, expected: &Blob, got: &Blob) -> io::Result<Option<Unmatched>> {
    let mut matcher = Matcher { tolerance, numbers: Vec::new(), confirm: &|_, _| true };
    let mut lines = Vec::new();
    if !matcher.load(expected, true, &mut lines)? {
        return Err(over_limit());
    }
    let is_whole = matcher.load(got, false, &mut lines)?;
    let mut unmatched = matcher.unmatched(lines);
    if !is_whole {
        // Its partner may be in the part that was not read.
        unmatched.missing = None;
    }
    Ok(unmatched.if_any())
}

/// Matches lines that have been read already.
pub fn unmatched(
    tolerance: Tolerance,
    numbers: Vec<Number>,
    lines: Vec<Line>,
    confirm: Confirm,
) -> Option<Unmatched> {
    Matcher { tolerance, numbers, confirm }.unmatched(lines).if_any()
}

pub fn over_limit() -> io::Error {
    io::Error::other(format!(
        "an unordered answer with a tolerance may hold {LIMIT} lines and numbers at most; \
         set a checker in judge.toml"
    ))
}

impl Matcher<'_> {
    fn unmatched(&self, mut lines: Vec<Line>) -> Unmatched {
        let mut unmatched = Unmatched::default();
        for group in self.groups(&mut lines) {
            for line in self.unpaired(&lines[group]) {
                let first =
                    if line.is_expected { &mut unmatched.missing } else { &mut unmatched.extra };
                if first.is_none_or(|place| line.place < place) {
                    *first = Some(line.place);
                }
            }
        }
        unmatched
    }

    /// Returns whether the whole text was within the limit.
    fn load(&mut self, text: &Blob, is_expected: bool, lines: &mut Vec<Line>) -> io::Result<bool> {
        let mut cursor = Cursor::new(text);
        let limit = lines.len() + self.numbers.len() + LIMIT;
        while cursor.peek()?.is_some() {
            let offset = cursor.offset();
            let first = self.numbers.len() as u32;
            if let Some(words) = self.read_line(&mut cursor, limit - lines.len())? {
                let numbers = first..self.numbers.len() as u32;
                lines.push(Line { words, numbers, place: offset, is_expected });
            }
            if lines.len() + self.numbers.len() > limit {
                return Ok(false);
            }
            cursor.take(1, |_| ())?;
        }
        Ok(true)
    }

    /// Collects a line's numbers, up to `limit` in all, and hashes the rest unless it is empty.
    fn read_line(&mut self, cursor: &mut Cursor, limit: usize) -> io::Result<Option<u64>> {
        let mut hasher = DefaultHasher::new();
        let mut words = None;
        loop {
            cursor.take_while(is_blank, |piece| hasher.write(piece))?;
            if cursor.peek()?.is_none_or(is_space) || self.numbers.len() > limit {
                return Ok(words);
            }
            if let Some(number) = cursor.token()?.and_then(|(token, _)| Number::parse(token)) {
                self.numbers.push(number);
                hasher.write_u8(b'\n');
                cursor.skip_while(|byte| !is_space(byte))?;
            } else {
                cursor.take_while(|byte| !is_space(byte), |piece| hasher.write(piece))?;
            }
            words = Some(hasher.finish());
        }
    }

    fn numbers(&self, line: &Line) -> &[Number] {
        &self.numbers[line.numbers.start as usize..line.numbers.end as usize]
    }

    /// The values that an expected line accepts in a column, or the value that another line has.
    fn span(&self, line: &Line, column: usize) -> (f64, f64) {
        match self.numbers(line).get(column) {
            Some(&number) if line.is_expected => self.tolerance.bounds(number),
            Some(number) => (number.value, number.value),
            None => (0.0, 0.0),
        }
    }

    /// The order of two lines by where their spans in a column begin.
    fn order(&self, a: &Line, b: &Line, column: usize) -> Ordering {
        self.span(a, column).0.total_cmp(&self.span(b, column).0)
    }

    /// Sorts the lines into groups: by their words, then at each gap in each column of numbers.
    fn groups(&self, lines: &mut [Line]) -> Vec<Range<usize>> {
        lines.sort_unstable_by_key(|line| line.words);
        let mut pending = Vec::new();
        let mut done = Vec::new();
        let mut start = 0;
        for alike in lines.chunk_by(|a, b| a.words == b.words) {
            pending.push((start..start + alike.len(), 0));
            start += alike.len();
        }
        while let Some((group, column)) = pending.pop() {
            if group.len() <= 2 || column >= lines[group.start].numbers.len() {
                done.push(group);
                continue;
            }
            lines[group.clone()].sort_unstable_by(|a, b| self.order(a, b, column));
            let mut start = group.start;
            let mut reached = f64::NEG_INFINITY;
            for index in group.clone() {
                let (low, high) = self.span(&lines[index], column);
                if low > reached && index > start {
                    pending.push((start..index, column + 1));
                    start = index;
                }
                reached = reached.max(high);
            }
            pending.push((start..group.end, column + 1));
        }
        done
    }

    fn accepts(&self, expected: &Line, got: &Line) -> bool {
        let mut pairs = self.numbers(expected).iter().zip(self.numbers(got));
        pairs.all(|(&right, &given)| self.tolerance.accepts(right, given))
            && (self.confirm)(expected.place, got.place)
    }

    fn distance(&self, expected: &Line, got: &Line) -> f64 {
        let pairs = self.numbers(expected).iter().zip(self.numbers(got));
        pairs.map(|(right, given)| (right.value - given.value).abs()).sum()
    }

    /// The column in which a group's values lie furthest apart, counted in margins.
    fn widest_column(&self, first: &Line, group: &[Line]) -> usize {
        let mut widest = 0;
        let mut greatest_width = 0.0;
        for column in 0..first.numbers.len() {
            let (low, high) = self.span(first, column);
            let distances = group.iter().map(|line| (self.span(line, column).0 - low).abs());
            let width = distances.sum::<f64>() / (high - low).max(f64::MIN_POSITIVE);
            if width >= greatest_width {
                widest = column;
                greatest_width = width;
            }
        }
        widest
    }

    /// At most one line from each side that is left over. Empty if the group can be paired off.
    fn unpaired<'a>(&'a self, group: &'a [Line]) -> Vec<&'a Line> {
        let (mut expected, mut got): (Vec<_>, Vec<_>) = group.iter().partition(|l| l.is_expected);
        if expected.len() != got.len() || expected.is_empty() {
            let larger = if expected.len() > got.len() { expected } else { got };
            return Vec::from_iter(larger.into_iter().max_by_key(|line| line.place));
        }
        let column = self.widest_column(expected[0], group);
        expected.sort_unstable_by(|a, b| self.order(a, b, column));
        got.sort_unstable_by(|a, b| self.order(a, b, column));
        let partners = vec![None; got.len()];
        Pairing { matcher: self, column, expected, got, partners }.left_over()
    }
}

/// One group, with as many lines on each side. Both sides are sorted by `column`.
///
/// Below, `right` is an index into `expected`, and `given` is one into `got`.
struct Pairing<'a> {
    matcher: &'a Matcher<'a>,
    column: usize,
    expected: Vec<&'a Line>,
    got: Vec<&'a Line>,
    /// For each line of `got`, the expected line that it is paired with.
    partners: Vec<Option<usize>>,
}

/// An expected line that wants another partner, and the partner that it would give up.
#[derive(Clone, Copy)]
struct Claim {
    right: usize,
    gives_up: Option<usize>,
}

impl<'a> Pairing<'a> {
    /// The first expected line that can have no partner, and a line of the output that has none.
    fn left_over(mut self) -> Vec<&'a Line> {
        let mut unpaired = self.pair_in_order();
        // With several numbers to a line, sorted order also pairs lines that belong to others, and
        // undoing that is slow.
        if !unpaired.is_empty() && self.expected[0].numbers.len() > 1 {
            self.partners.fill(None);
            unpaired = self.pair_nearest();
        }
        for right in unpaired {
            if !self.augment(right) {
                let mut lines = vec![self.expected[right]];
                if let Some(given) = self.partners.iter().position(Option::is_none) {
                    lines.push(self.got[given]);
                }
                return lines;
            }
        }
        Vec::new()
    }

    /// Pairs lines at the same index. Returns the expected lines that are left.
    fn pair_in_order(&mut self) -> Vec<usize> {
        let mut unpaired = Vec::new();
        for index in 0..self.expected.len() {
            if self.matcher.accepts(self.expected[index], self.got[index]) {
                self.partners[index] = Some(index);
            } else {
                unpaired.push(index);
            }
        }
        unpaired
    }

    /// Gives each expected line the nearest free line that it accepts. Returns those that got none.
    fn pair_nearest(&mut self) -> Vec<usize> {
        let mut unpaired = Vec::new();
        for right in 0..self.expected.len() {
            let free = self.acceptable(right).filter(|&given| self.partners[given].is_none());
            match free.min_by(|&a, &b| self.distance(right, a).total_cmp(&self.distance(right, b)))
            {
                Some(nearest) => self.partners[nearest] = Some(right),
                None => unpaired.push(right),
            }
        }
        unpaired
    }

    fn distance(&self, right: usize, given: usize) -> f64 {
        self.matcher.distance(self.expected[right], self.got[given])
    }

    /// The lines of the output that an expected line accepts.
    fn acceptable(&self, right: usize) -> impl Iterator<Item = usize> {
        let Self { matcher, column, expected, got, .. } = self;
        let (low, high) = matcher.span(expected[right], *column);
        let start = got.partition_point(|line| matcher.span(line, *column).0 < low);
        let end = got.partition_point(|line| matcher.span(line, *column).0 <= high);
        (start..end).filter(move |&given| matcher.accepts(expected[right], got[given]))
    }

    /// Finds a partner for the expected line `start`, moving others along where it must.
    fn augment(&mut self, start: usize) -> bool {
        let mut claims = HashMap::new();
        let mut next = self.search_for_free_line(start, &mut claims);
        let found = next.is_some();
        while let Some(given) = next {
            let claim = claims[&given];
            self.partners[given] = Some(claim.right);
            next = claim.gives_up;
        }
        found
    }

    /// Searches breadth first, and records in `claims` who wants each line that it reaches.
    fn search_for_free_line(
        &self,
        start: usize,
        claims: &mut HashMap<usize, Claim>,
    ) -> Option<usize> {
        let mut queue = VecDeque::from([Claim { right: start, gives_up: None }]);
        while let Some(claim) = queue.pop_front() {
            for given in self.acceptable(claim.right) {
                if claims.contains_key(&given) {
                    continue;
                }
                claims.insert(given, claim);
                match self.partners[given] {
                    Some(right) => queue.push_back(Claim { right, gives_up: Some(given) }),
                    None => return Some(given),
                }
            }
        }
        None
    }
}
