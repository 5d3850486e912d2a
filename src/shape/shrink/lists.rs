//! Passes that move items between lists and within them, so that a bug has one smallest input.

use serde_json::Value;

use super::edit::{Edit, change};
use super::rank::weight;
use super::rearrange::pairs;
use super::targets::Targets;
use crate::shape::kind::{items, items_mut, measure};

/// Up to this many items, each pair is exchanged.
const MOST_EXCHANGED: usize = 12;

/// Joins each inner list or string with the next.
pub fn merge<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for target in &targets.clearables {
        let Some(list) = target.kind.as_list() else { continue };
        if list.of.as_list().is_some() || list.of.as_text().is_some() {
            for at in (1..target.size).take(targets.limit) {
                edits.push(change(&target.path, move |value| join_to_previous(value, at)));
            }
        }
    }
    edits
}

fn join_to_previous(list: &mut Value, at: usize) {
    let Some(parts) = list.as_array_mut() else { return };
    let later = parts.remove(at);
    match &mut parts[at - 1] {
        Value::Array(earlier) => earlier.extend_from_slice(items(&later)),
        Value::String(earlier) => *earlier += later.as_str().unwrap_or_default(),
        _ => {}
    }
}

/// Puts the simplest items first: all at once, or else two at a time.
pub fn reorder<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for target in &targets.clearables {
        if target.size < 2 || target.kind.as_list().is_none_or(|list| list.is_sorted()) {
            continue;
        }
        edits.push(change(&target.path, |value| {
            items_mut(value).sort_by_key(|item| weight(measure(item)));
        }));
        for (earlier, later) in pairs(target.size, MOST_EXCHANGED) {
            edits.push(change(&target.path, move |value| items_mut(value).swap(earlier, later)));
        }
    }
    edits.truncate(targets.limit);
    edits
}
