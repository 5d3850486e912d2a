//! The edits that the shrinker tries.

use std::collections::BTreeMap;

use super::clear::{clear_part, replace_characters};
use super::edit::{Edit, change, set};
use super::lists::{merge, reorder};
use super::strings::{rename_to_letters, simplify_equals};
use super::targets::{Clearable, Extent, Number, Path, Targets};
use super::tidy::{rearrange, rename, replace, reword};
use crate::shape::kind::{GridCell, Kind, Size, items_mut, rounded, rows_of};
use crate::shape::repair::{Cut, CutMode};

/// Lists the edits of one step, which is a power of two.
pub type Pass = for<'a> fn(&Targets<'a>, usize) -> Vec<Edit<'a>>;

/// From coarse to fine.
pub const PASSES: [Pass; 19] = [
    crop,
    clear,
    delete,
    merge,
    shift,
    divide,
    lower_equals,
    lower,
    lower_pairs,
    lower_others,
    simplify_equals,
    rename_to_letters,
    move_marks,
    swap,
    reorder,
    rename,
    replace,
    reword,
    rearrange,
];

/// The largest step. Edits that have no size are tried at this one.
const FIRST_STEP: usize = 1 << 62;

/// With more numbers than this, there are too many pairs.
const MOST_PAIRED: usize = 6;

/// Removes `step` items from either end.
fn crop<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    cuts(targets, step, targets.has_int_list, |extent| vec![extent.now - step, 0])
}

/// Removes `step` items from anywhere.
fn delete<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    // Pairs are tried at every offset, for inputs that must stay balanced or of even length.
    let stride = if step == 2 { 1 } else { step };
    cuts(targets, step, false, |extent| {
        starts(extent.now - step + 1, stride, targets.limit).collect()
    })
}

fn cuts<'a>(
    targets: &Targets,
    count: usize,
    keep_sum: bool,
    starts: impl Fn(&Extent) -> Vec<usize>,
) -> Vec<Edit<'a>> {
    let modes = [
        Some(CutMode::Plain),
        targets.has_positions.then_some(CutMode::ShiftPositions),
        keep_sum.then_some(CutMode::KeepSum),
    ];
    let mut edits = Vec::new();
    for extent in targets.extents.iter().filter(|extent| extent.now - extent.least >= count) {
        for at in starts(extent) {
            let cut = |mode| Cut {
                path: extent.path.clone(),
                is_columns: extent.is_columns,
                at,
                count,
                mode,
            };
            edits.extend(modes.into_iter().flatten().map(cut).map(Edit::Cut));
        }
    }
    edits
}

/// Multiples of `stride` below `end`, thinned out to about `limit` of them.
fn starts(end: usize, stride: usize, limit: usize) -> impl Iterator<Item = usize> {
    (0..end).step_by(stride * (end / stride).div_ceil(limit).max(1))
}

/// Makes `step` items in a row as simple as they can be.
fn clear<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for target in targets.clearables.iter().filter(|target| target.size > step / 2) {
        let kind = target.kind;
        for at in starts(target.size, step, targets.limit) {
            edits.push(change(&target.path, move |value| clear_part(kind, value, at..at + step)));
        }
    }
    edits
}

/// Moves every number above `step` in magnitude that far toward zero, for a bug that depends on
/// their differences. It is not repaired: a repair could undo most of the move, and the same edit
/// would then win again and again for a tiny gain.
fn shift<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut moved = Vec::new();
    for number in &targets.all_numbers {
        if number.now.unsigned_abs() > step as u64 {
            moved.push((number, number.now - number.now.signum() * step as i64));
        }
    }
    if moved.len() > 1 { vec![set(moved).unrepaired()] } else { Vec::new() }
}

/// Scales all numbers down together, or replaces them by their ranks. Both keep their order.
fn divide<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    if step > 1 && targets.numbers.iter().any(|number| number.now.unsigned_abs() >= step as u64) {
        edits.push(set(targets.numbers.iter().map(|number| (number, number.now / step as i64))));
    }
    if step == FIRST_STEP {
        let mut values: Vec<i64> =
            targets.numbers.iter().map(|number| number.now).chain([0]).collect();
        values.sort_unstable();
        values.dedup();
        let rank = |now: i64| values.partition_point(|&other| other < now) as i64;
        edits.push(set(targets.numbers.iter().map(|number| (number, rank(number.now) - rank(0)))));
    }
    edits
}

impl Number {
    /// `step` nearer to simple, unless that overshoots.
    fn lowered(&self, step: usize) -> Option<i64> {
        let toward = if self.now > self.simple { -1 } else { 1 };
        (self.now.abs_diff(self.simple) >= step as u64).then(|| self.now + toward * step as i64)
    }
}

/// Each number alone. The first step tries the simplest values outright, and the last a new sign.
fn lower<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for number in &targets.numbers {
        if step == FIRST_STEP {
            let away = if number.now > number.simple { 1 } else { -1 };
            edits.push(set([(number, number.simple)]));
            edits.push(set([(number, number.simple.saturating_add(away))]));
        }
        if let Some(lowered) = number.lowered(step) {
            edits.push(set([(number, lowered)]));
        }
        // The one before it in 0, 1, -1, 2, -2.
        if step == 1
            && let Some(before) = i64::from(number.now > 0).checked_sub(number.now)
        {
            edits.push(set([(number, before)]));
        }
    }
    edits
}

/// Equal numbers together, for a bug that needs them equal.
fn lower_equals<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut groups: BTreeMap<i64, Vec<(&Number, i64)>> = BTreeMap::new();
    for number in &targets.numbers {
        groups.entry(number.now).or_default().extend(number.lowered(step).map(|to| (number, to)));
    }
    groups.into_values().filter(|group| group.len() > 1).map(set).collect()
}

/// Two numbers at once, keeping their sum or their difference.
fn lower_pairs<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let numbers = if targets.numbers.len() <= MOST_PAIRED { &targets.numbers[..] } else { &[] };
    let mut edits = Vec::new();
    for (index, first) in numbers.iter().enumerate() {
        let Some(to) = first.lowered(step) else { continue };
        for second in &numbers[index + 1..] {
            let moved = [second.now.checked_sub(step as i64), second.now.checked_add(step as i64)];
            edits.extend(
                moved.into_iter().flatten().map(|other| set([(first, to), (second, other)])),
            );
        }
    }
    edits
}

/// Floats, and all of one letter at once.
fn lower_others<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for Clearable { path, kind, .. } in &targets.clearables {
        let alphabet = match kind {
            Kind::String(text) => &text.alphabet,
            Kind::Grid(grid) => &grid.cells,
            Kind::Float(_) => {
                edits.extend(lower_float(path, step));
                continue;
            }
            Kind::Int(_)
            | Kind::Bool
            | Kind::List(_)
            | Kind::Tuple(_)
            | Kind::Matrix(_)
            | Kind::Permutation { .. }
            | Kind::Graph(_)
            | Kind::Member(_)
            | Kind::OneOf(_)
            | Kind::Nodes(_)
            | Kind::Calls(_) => continue,
        };
        for (&from, &to) in alphabet.iter().skip(step).zip(alphabet).take(targets.limit) {
            edits.push(change(path, move |value| {
                replace_characters(value, |_, old| if old == from { to } else { old })
            }));
        }
    }
    edits
}

/// Moves it `step` toward zero. The first step also tries it with fewer decimals.
fn lower_float<'a>(path: &Path, step: usize) -> Vec<Edit<'a>> {
    let mut edits = vec![change(path, move |value| {
        let now = value.as_f64().unwrap_or(0.0);
        *value = rounded(now - (step as f64).copysign(now), 9).into();
    })];
    if step == FIRST_STEP {
        for decimals in 0..9 {
            edits.push(change(path, move |value| {
                *value = rounded(value.as_f64().unwrap_or(0.0), decimals).into();
            }));
        }
    }
    edits
}

/// Moves a mark of a grid `step` cells up or left, which may leave a row or column to crop.
fn move_marks<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for target in targets.clearables.iter().filter(|target| target.size > step) {
        let Some(grid) = target.kind.as_grid() else { continue };
        for (&mark, upward) in grid.frame.once.iter().flat_map(|mark| [(mark, true), (mark, false)])
        {
            edits.push(change(&target.path, move |value| {
                let mut cells = char::cells_of(value);
                let cols = Size::of(value).cols;
                let from = cells.iter().position(|&cell| cell == mark).unwrap_or(0);
                if let Some(to) = from.checked_sub(if upward { step * cols } else { step }) {
                    cells.swap(from, to);
                    *value = rows_of(&cells, cols);
                }
            }));
        }
    }
    edits
}

/// Exchanges items of a permutation that are `step` apart.
fn swap<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for target in &targets.clearables {
        match target.kind {
            Kind::Permutation { .. } => {}
            Kind::Int(_)
            | Kind::Float(_)
            | Kind::Bool
            | Kind::String(_)
            | Kind::List(_)
            | Kind::Tuple(_)
            | Kind::Grid(_)
            | Kind::Matrix(_)
            | Kind::Graph(_)
            | Kind::Member(_)
            | Kind::OneOf(_)
            | Kind::Nodes(_)
            | Kind::Calls(_) => continue,
        }
        for at in starts(target.size.saturating_sub(step), 1, targets.limit) {
            edits.push(change(&target.path, move |value| items_mut(value).swap(at, at + step)));
        }
    }
    edits
}
