//! Lists, and the rules that tie their items together.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::record::Condition;
use super::sequence::{Fixed, Order};
use super::{Kind, items, items_mut, measure, order};
use crate::shape::bound::{Bound, Span, Steps};
use crate::shape::scope::{Known, Scope};

#[derive(Clone, Debug)]
pub struct List {
    pub len: Span,
    pub of: Box<Kind>,
    pub order: Order,
    /// The indices of the items of a tuple that the order looks at. Empty for all.
    pub sorted_by: Vec<usize>,
    pub distinct: Option<Distinct>,
    pub fixed: Fixed<Value>,
    /// A function gets it as nodes.
    pub is_linked: bool,
    pub has_index: bool,
    pub has_previous: bool,
    /// Whether its items can name its length.
    pub has_count: bool,
    /// Bounds on the sum of the items, or of their lengths if they are not ints.
    pub total: Option<Span>,
    /// Bounds on the sum that come from `where`, which also checks them.
    pub sum_goals: Vec<Span>,
    /// One for each of the `terms` of the tuple in `of`.
    pub sums: Vec<Sum>,
    /// On each item, which takes the slot after the [`Self::item_scope`].
    pub conditions: Vec<Condition>,
    pub goals: Vec<Bound>,
}

#[derive(Clone, Debug, Default)]
pub struct Distinct {
    /// The indices of the items of a tuple that must not all repeat. Empty for all.
    pub by: Vec<usize>,
    pub is_unordered: bool,
}

impl Distinct {
    /// What two items share when one repeats the other.
    pub fn key<'a>(&self, item: &'a Value) -> Cow<'a, Value> {
        let mut key = picked(item, &self.by);
        if self.is_unordered {
            items_mut(key.to_mut()).sort_by(order);
        }
        key
    }
}

fn picked<'a>(item: &'a Value, indices: &[usize]) -> Cow<'a, Value> {
    if indices.is_empty() {
        return Cow::Borrowed(item);
    }
    Cow::Owned(indices.iter().map(|&index| item[index].clone()).collect())
}

#[derive(Clone, Debug)]
pub struct Sum {
    pub text: String,
    pub most: Bound,
}

impl List {
    pub fn new(len: Span, of: Kind) -> Self {
        Self {
            len,
            of: of.into(),
            order: Order::Any,
            sorted_by: Vec::new(),
            distinct: None,
            fixed: Fixed::NONE,
            is_linked: false,
            has_index: false,
            has_previous: false,
            has_count: false,
            total: None,
            sum_goals: Vec::new(),
            sums: Vec::new(),
            conditions: Vec::new(),
            goals: Vec::new(),
        }
    }

    pub fn is_sorted(&self) -> bool {
        self.order != Order::Any
    }

    /// Whether what an item may be depends on where it stands.
    pub fn is_positional(&self) -> bool {
        self.has_index || self.has_previous || !self.fixed.is_empty()
    }

    /// All that is asked of the sum of the items, or of their lengths. None if nothing is.
    pub fn totals(&self, scope: &Scope) -> Option<RangeInclusive<i128>> {
        let mut spans = self.total.iter().chain(&self.sum_goals).peekable();
        spans.peek()?;
        let mut least = i128::MIN;
        let mut most = i128::MAX;
        for span in spans {
            least = least.max(span.low.wide(scope).unwrap_or(i128::MIN));
            most = most.min(span.high.wide(scope).unwrap_or(i128::MAX));
        }
        Some(least..=most)
    }

    pub fn compare(&self, left: &Value, right: &Value) -> Ordering {
        order(&picked(left, &self.sorted_by), &picked(right, &self.sorted_by))
    }

    /// The scope of the item that follows those `before` it, in a list of that `length`.
    pub fn item_scope<'a>(&self, before: &[Value], length: usize, outer: &'a Scope) -> Scope<'a> {
        let mut scope = self.next_item_scope(before, outer);
        if self.has_count {
            scope.replace_own(self.first_allowance() - 1, (length as i64).into());
        }
        scope
    }

    /// The same while the length is still unknown.
    pub fn next_item_scope<'a>(&self, before: &[Value], outer: &'a Scope) -> Scope<'a> {
        let mut scope = self.any_item_scope(outer);
        if self.has_index {
            scope.replace_own(0, (before.len() as i64).into());
        }
        if self.has_previous
            && let Some(previous) = before.last()
        {
            scope.replace_own(usize::from(self.has_index), Known::of(previous));
        }
        scope
    }

    /// The slots that a list adds, all unknown: the index, the previous item, the count, and for each
    /// of the `sums` the most that the item may add to it, which only the generator sets.
    pub fn any_item_scope<'a>(&self, outer: &'a Scope) -> Scope<'a> {
        let mut scope = outer.nested();
        for _ in 0..self.first_allowance() + self.sums.len() {
            scope.push(Known::default());
        }
        scope
    }

    /// Among the slots that a list adds.
    pub fn first_allowance(&self) -> usize {
        usize::from(self.has_index) + usize::from(self.has_previous) + usize::from(self.has_count)
    }

    /// What an item adds to each of the `sums`.
    pub fn terms(&self, item: &Value, item_scope: &Scope) -> Vec<i128> {
        match self.of.as_tuple() {
            Some(record) if !self.sums.is_empty() => {
                let scope = record.scope_of(items(item), item_scope);
                record.terms.iter().map(|term| term.wide(&scope).unwrap_or(0)).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub fn total_of(values: &[Value]) -> i128 {
    values.iter().map(|value| i128::from(measure(value))).sum()
}

/// Changes ints, the last first, until their sum is `wanted` or all are at a bound.
pub fn adjust_sum(values: &mut [Value], steps: Steps, wanted: i128) {
    let mut missing = wanted.saturating_sub(total_of(values));
    for value in values.iter_mut().rev() {
        let old = i128::from(measure(value));
        let new = old.saturating_add(missing).min(steps.high.into()).max(steps.low.into());
        let new = steps.round_down(new as i64);
        missing = missing.saturating_sub(i128::from(new) - old);
        *value = new.into();
    }
}
