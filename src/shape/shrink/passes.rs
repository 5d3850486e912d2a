//! The edits that the shrinker tries.

use super::clear::clear_part;
use super::edit::{Edit, change, put};
use super::places::{Extent, Permutation, Structure};
use super::targets::Targets;
use super::{lists, numbers, rearrange, strings};
use crate::shape::kind::{GridCell, Size, items, items_mut, rows_of};
use crate::shape::repair::{Cut, CutMode};

/// Lists edits.
#[derive(Clone, Copy)]
pub enum Pass {
    /// It is run at each step, which is a power of two.
    Stepped(for<'a> fn(&Targets<'a>, usize) -> Vec<Edit<'a>>),
    Once(for<'a> fn(&Targets<'a>) -> Vec<Edit<'a>>),
}

/// From coarse to fine.
pub const PASSES: &[Pass] = &[
    Pass::Stepped(crop),
    Pass::Stepped(clear),
    Pass::Stepped(delete),
    Pass::Once(lists::merge),
    Pass::Stepped(numbers::shift),
    Pass::Stepped(numbers::divide),
    Pass::Stepped(numbers::lower_equals),
    Pass::Stepped(numbers::lower),
    Pass::Stepped(numbers::lower_pairs),
    Pass::Stepped(numbers::lower_floats),
    Pass::Stepped(strings::lower_letters),
    Pass::Stepped(strings::simplify_equals),
    Pass::Once(strings::rename_to_letters),
    Pass::Stepped(move_marks),
    Pass::Stepped(swap),
    Pass::Once(lists::reorder),
    Pass::Once(numbers::rename),
    Pass::Once(replace),
    Pass::Once(strings::simplify_formed),
    Pass::Once(rearrange),
];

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
            for mode in modes.into_iter().flatten() {
                let path = extent.path.clone();
                edits.push(Edit::Cut(Cut { path, axis: extent.axis, at, count, mode }));
            }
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
    for Permutation { path, length } in &targets.permutations {
        for at in starts(length.saturating_sub(step), 1, targets.limit) {
            edits.push(change(path, move |value| items_mut(value).swap(at, at + step)));
        }
    }
    edits
}

/// Another member, a call of another method, or two inputs exchanged.
fn replace<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    targets.replacements.iter().map(|other| put(&other.path, other.value.clone())).collect()
}

/// The same nodes or calls, in another form or order.
fn rearrange<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for Structure { path, nodes, value } in &targets.structures {
        if edits.len() >= targets.limit {
            break;
        }
        let others = match nodes {
            Some(nodes) => rearrange::nodes(nodes, value),
            None => rearrange::calls(items(value)),
        };
        edits.extend(others.into_iter().map(|other| put(path, other)));
    }
    edits
}
