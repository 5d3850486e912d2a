//! Passes that bring ints and floats nearer to zero.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::{Edit, FIRST_STEP, change, set};
use super::places::Number;
use super::rearrange::renamed;
use super::targets::Targets;
use crate::shape::kind::rounded;

/// With more numbers than this, there are too many pairs.
const MOST_PAIRED: usize = 6;

/// Moves every number above `step` in magnitude that far toward zero, for a bug that depends on
/// their differences. It is not repaired: a repair could undo most of the move, and the same edit
/// would then win again and again for a tiny gain.
pub fn shift<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut moved = Vec::new();
    for number in targets.numbers.iter().chain(&targets.numbers_at_bound) {
        if number.now.unsigned_abs() > step as u64 {
            moved.push((number, number.now - number.now.signum() * step as i64));
        }
    }
    if moved.len() > 1 { vec![set(moved).unrepaired()] } else { Vec::new() }
}

/// Scales all numbers down together, or replaces them by their ranks. Both keep their order.
pub fn divide<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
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
pub fn lower<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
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
pub fn lower_equals<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut groups: BTreeMap<i64, Vec<(&Number, i64)>> = BTreeMap::new();
    for number in &targets.numbers {
        groups.entry(number.now).or_default().extend(number.lowered(step).map(|to| (number, to)));
    }
    groups.into_values().filter(|group| group.len() > 1).map(set).collect()
}

/// Two numbers at once, keeping their sum or their difference.
pub fn lower_pairs<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let numbers = &targets.numbers;
    if numbers.len() > MOST_PAIRED {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for (index, first) in numbers.iter().enumerate() {
        let Some(to) = first.lowered(step) else { continue };
        for second in &numbers[index + 1..] {
            let moved = [second.now.checked_sub(step as i64), second.now.checked_add(step as i64)];
            for other in moved.into_iter().flatten() {
                edits.push(set([(first, to), (second, other)]));
            }
        }
    }
    edits
}

/// Moves each float `step` toward zero. The first step also tries it with fewer decimals.
pub fn lower_floats<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for path in &targets.floats {
        edits.push(change(path, move |value| {
            let now = value.as_f64().unwrap_or(0.0);
            *value = rounded(now - (step as f64).copysign(now), 9).into();
        }));
        if step == FIRST_STEP {
            for decimals in 0..9 {
                edits.push(change(path, move |value| {
                    *value = rounded(value.as_f64().unwrap_or(0.0), decimals).into();
                }));
            }
        }
    }
    edits
}

/// Exchanges two labels wherever they stand, or shifts all by one. What was equal stays equal.
pub fn rename<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    targets.labels.values().flat_map(|labels| renamings(labels)).take(targets.limit).collect()
}

fn renamings<'a>(labels: &[Number]) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for shift in [-1, 1] {
        edits.push(set(labels.iter().map(|label| (label, label.now.saturating_add(shift)))));
    }
    let used: BTreeSet<i64> = labels.iter().map(|label| label.now).collect();
    let mut wanted = used.clone();
    for label in labels {
        wanted.extend((-2..=2).map(|distance| label.simple.saturating_add(distance)));
    }
    for &old in &used {
        for &new in &wanted {
            edits.push(set(labels.iter().map(|label| (label, renamed(label.now, old, new)))));
        }
    }
    edits
}
