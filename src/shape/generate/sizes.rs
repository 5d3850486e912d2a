//! The sizes that inputs come in. A size caps every length and count of an input.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::shape::bound::Steps;
use crate::shape::kind::{Dimensions, Kind, Record};
use crate::shape::scope::{Known, Scope};

/// No length is generated beyond this unless asked for.
const LONGEST: i64 = 1_000_000;
/// How far above the smallest size the small ones go.
pub const SMALL: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sizes {
    pub smallest: usize,
    pub largest: usize,
}

impl Sizes {
    pub fn up_to(self, largest: usize) -> Self {
        Self { smallest: self.smallest.min(largest), largest: self.largest.min(largest) }
    }

    /// The size for a run of a stress test. The first `ramp` runs are small, and end with a climb
    /// to the largest size. Later ones are mostly small, since those find most bugs.
    pub fn for_run(self, run: usize, ramp: usize, rng: &mut Rng) -> usize {
        let room = self.largest - self.smallest;
        let small = ramp - ramp.div_ceil(10);
        match rng.u8(..128) {
            _ if run < small => self.on_log_scale(room.min(SMALL), run as f64 / small as f64),
            _ if run < ramp => {
                self.on_log_scale(room, (run + 1 - small) as f64 / (ramp - small) as f64)
            }
            0 => self.largest,
            1..24 => self.on_log_scale(room, rng.f64().powi(2)),
            _ => self.on_log_scale(room.min(SMALL), rng.f64()),
        }
    }

    /// The smallest size at a `fraction` of 0, and `room` more at 1.
    fn on_log_scale(self, room: usize, fraction: f64) -> usize {
        if fraction >= 1.0 {
            return self.smallest + room;
        }
        let above = (room as f64 + 1.0).powf(fraction).round() as usize;
        self.smallest + above.saturating_sub(1).min(room)
    }
}

/// What size means for a shape. It is worked out once, since every generated input needs it.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub sizes: Sizes,
    /// Whether size applies to ints, because no length varies.
    pub caps_ints: bool,
    pub tests: Option<Tests>,
}

/// The first input, if it counts items that have sizes of their own.
#[derive(Clone, Copy, Debug)]
pub struct Tests {
    pub fewest: i64,
    /// By `sums`, or by a bound such as `200000/t`.
    pub share_budget: bool,
}

impl Scale {
    pub fn of(record: &Record) -> Self {
        let tests = tests(record);
        let lengths = of_lengths(record, tests);
        Self {
            sizes: lengths.unwrap_or_else(|| of_numbers(record)),
            caps_ints: lengths.is_none(),
            tests,
        }
    }
}

/// The sizes that the lengths and counts span, or None if none of them varies.
fn of_lengths(record: &Record, tests: Option<Tests>) -> Option<Sizes> {
    let mut ranges = Vec::new();
    collect_fields(record, 0, &Scope::empty(), &mut ranges);
    // The longest test, which is what exposes a slow solution, comes only with the fewest tests.
    if let Some(Tests { fewest, share_budget: true }) = tests {
        ranges.extend(after_first(record, fewest));
    }
    ranges.retain(|range| range.start() < range.end());
    let smallest = ranges.iter().map(|range| *range.start()).min()?.clamp(1, LONGEST);
    let largest = ranges.iter().map(|range| *range.end()).max()?.clamp(smallest, LONGEST);
    Some(Sizes { smallest: smallest as usize, largest: largest as usize })
}

fn tests(record: &Record) -> Option<Tests> {
    let (_, first) = record.by_slot().next()?;
    let counts = first.count_range()?.at(&Scope::empty());
    let fewest = (*counts.start()).max(1);
    let with_fewest = after_first(record, fewest);
    let with_most = after_first(record, *counts.end());
    let is_divided = with_fewest.iter().zip(&with_most).any(|(few, many)| few.end() > many.end());
    let mut lists = record.fields.iter().filter_map(|field| field.kind.as_list());
    let has_sums = lists.any(|list| !list.sums.is_empty() && list.len.slots().contains(&0));
    let share_budget = is_divided || has_sums;
    let has_sizes = with_fewest.iter().any(|range| *range.end() > SMALL as i64);
    (share_budget || has_sizes).then_some(Tests { fewest, share_budget })
}

/// The lengths that the other inputs may have when the first is this.
fn after_first(record: &Record, first: i64) -> Ranges {
    let mut scope = Scope::empty();
    scope.push(first.into());
    let mut ranges = Vec::new();
    collect_fields(record, 1, &scope, &mut ranges);
    ranges
}

/// For an input without such lengths, size is the magnitude of its ints.
fn of_numbers(record: &Record) -> Sizes {
    let mut scope = Scope::empty();
    let mut largest = 1;
    for (_, field) in record.by_slot() {
        if let Some(range) = field.kind.as_int() {
            for end in [&range.low, &range.high] {
                largest = largest.max(end.at(&scope).map_or(0, i64::saturating_abs));
            }
        }
        scope.push(highest_measure(&field.kind, &scope));
    }
    Sizes { smallest: 1, largest: largest as usize }
}

type Ranges = Vec<RangeInclusive<i64>>;

/// Collects the range of each length and count, taking every earlier input at its highest.
fn collect_fields(record: &Record, skipped: usize, outer: &Scope, ranges: &mut Ranges) {
    let mut scope = outer.nested();
    for (_, field) in record.by_slot().skip(skipped) {
        if let Some(range) = field.count_range()
            && range.high.at(&scope).is_some()
        {
            ranges.push(range.at(&scope));
        }
        collect(&field.kind, &scope, ranges);
        scope.push(highest_measure(&field.kind, &scope));
    }
}

fn collect(kind: &Kind, scope: &Scope, ranges: &mut Ranges) {
    match kind {
        Kind::Tuple(record) => collect_fields(record, 0, scope, ranges),
        Kind::List(list) => {
            let mut item_scope = list.any_item_scope(scope);
            if list.has_index {
                item_scope.replace_own(0, list.len.at(scope).end().saturating_sub(1).into());
            }
            if list.has_count {
                item_scope
                    .replace_own(list.first_allowance() - 1, (*list.len.at(scope).end()).into());
            }
            collect(&list.of, &item_scope, ranges);
        }
        Kind::Grid(grid) => collect_columns(&grid.frame.dimensions, scope, ranges),
        Kind::Matrix(matrix) => collect_columns(&matrix.frame.dimensions, scope, ranges),
        Kind::Graph(graph) if graph.has_free_nodes() => ranges.push(graph.nodes.at(scope)),
        Kind::OneOf(one_of) => {
            for kind in &one_of.kinds {
                collect(kind, scope, ranges);
            }
        }
        Kind::Nodes(nodes) => {
            if let Some(of) = nodes.of() {
                collect(of, scope, ranges);
            }
        }
        Kind::Calls(calls) => {
            for method in &calls.methods {
                collect_fields(&method.arguments, 0, scope, ranges);
            }
        }
        Kind::Int(_)
        | Kind::Float(_)
        | Kind::Bool
        | Kind::String(_)
        | Kind::Permutation { .. }
        | Kind::Graph(_)
        | Kind::Member(_) => {}
    }
    // A length that rests on the contents of another input says nothing about the limits.
    if kind.is_sized() && kind.length_span().is_some_and(|span| span.high.at(scope).is_some()) {
        ranges.extend(kind.lengths(scope).map(Steps::range));
    }
}

fn collect_columns(dimensions: &Dimensions, scope: &Scope, ranges: &mut Ranges) {
    if dimensions.cols.as_ref().is_some_and(|cols| cols.high.at(scope).is_some()) {
        ranges.push(dimensions.cols(1, scope));
    }
}

/// The most that a value of the kind can put in the scope.
fn highest_measure(kind: &Kind, scope: &Scope) -> Known {
    let span = kind.plain().as_int().or(kind.plain().length_span());
    match kind.plain().measures(scope) {
        Some(steps) if span.is_some_and(|span| span.high.at(scope).is_some()) => steps.high.into(),
        _ => Known::default(),
    }
}
