//! Random lists.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::field::Role;
use super::style::Style;
use super::{Generator, keys};
use crate::shape::bound::Steps;
use crate::shape::kind::{List, adjust_sum, measure, total_of};
use crate::shape::scope::{Known, Scope};
use crate::shape::solve::Solver;
use crate::shape::value::narrow;

/// How often in a row an item may fail before its list ends.
const MOST_FAILURES: usize = 8;

/// A total that the items of a list share.
struct Share {
    /// What the items to come must add up to.
    left: RangeInclusive<i128>,
    /// The least that an item takes.
    least: i128,
}

impl Share {
    /// What the next of so many items may take: its fair share, or all that the others can spare.
    fn allowance(&self, items: usize, is_greedy: bool) -> RangeInclusive<i64> {
        let items = items as i128;
        let fewest = self.left.start().saturating_add(items - 1) / items;
        let spare = self.left.end().saturating_sub(self.least.saturating_mul(items - 1));
        let most = if is_greedy { spare } else { self.left.end() / items };
        narrow(fewest)..=narrow(most.max(fewest))
    }

    fn take(&mut self, amount: i128) {
        self.left =
            self.left.start().saturating_sub(amount)..=self.left.end().saturating_sub(amount);
    }
}

/// The totals of a list that are met item by item.
#[derive(Default)]
struct Shares {
    sums: Vec<Share>,
    length: Option<Share>,
    is_greedy: bool,
}

impl Generator<'_> {
    pub(super) fn list(
        &mut self,
        list: &List,
        scope: &Scope,
        lengths: Steps,
        budget: usize,
    ) -> Option<Value> {
        let width = list.of.as_tuple().map_or(1, |record| record.fields.len());
        let feasible =
            if self.is_past_limits() { lengths } else { feasible_lengths(list, lengths, scope) };
        let length = self.length(feasible, budget / width)?;
        let mut values = self.items(list, length, scope, budget);
        if values.len() < length && list.has_previous {
            // Items that must pass the one before soon reach their bound, unless they keep close.
            self.style = Style::Near(3);
            values = self.items(list, length, scope, budget);
        }
        if (values.len() as i64) < lengths.low || list.has_count && values.len() < length {
            return None;
        }
        values.truncate(lengths.round_down(values.len() as i64) as usize);
        if let Some(range) = list.of.as_int()
            && !list.is_positional()
            && let Steps { low: ..=1, high, step: 1 } = range.steps(&list.any_item_scope(scope))
            && let Some(keys) = keys::of(self.family, values.len(), high)
        {
            values = keys.into_iter().map(Value::from).collect();
        }
        self.fit_sum(list, &mut values, scope);
        list.order.restore(&mut values, |left, right| list.compare(left, right));
        self.rotate(list.order, &mut values);
        list.fixed.impose(&mut values);
        Some(if list.is_sorted() || list.is_positional() {
            values.into()
        } else {
            self.arranged(values)
        })
    }

    /// Fewer than `length` if the rules leave no more.
    pub(super) fn items(
        &mut self,
        list: &List,
        length: usize,
        scope: &Scope,
        budget: usize,
    ) -> Vec<Value> {
        let budget = budget / length.max(1);
        let mut shares = self.shares(list, scope);
        let mut seen: HashSet<String> = list.fixed.values().map(Value::to_string).collect();
        let mut values = Vec::with_capacity(length);
        let mut failures = 0;
        // Enough attempts to draw every possible item, when all are needed.
        for _ in 0..length * 30 {
            if values.len() == length {
                break;
            }
            if let Some(fixed) = list.fixed.at(values.len(), length) {
                values.push(fixed.clone());
                continue;
            }
            let mut item_scope = list.item_scope(&values, length, scope);
            let Some(value) =
                self.item(list, length - values.len(), &shares, &mut item_scope, budget)
            else {
                failures += 1;
                if failures > MOST_FAILURES || self.retries == 0 {
                    break;
                }
                self.retries -= 1;
                self.restyle();
                continue;
            };
            if let Some(distinct) = &list.distinct
                && !seen.insert(distinct.key(&value).to_string())
            {
                self.style = if length < 20 && self.rng.u8(..8) > 0 {
                    Style::Near(20)
                } else {
                    Style::Uniform
                };
                continue;
            }
            for (share, term) in shares.sums.iter_mut().zip(list.terms(&value, &item_scope)) {
                share.take(term);
            }
            if let Some(share) = &mut shares.length {
                share.take(measure(&value).into());
            }
            failures = 0;
            values.push(value);
        }
        values
    }

    fn item(
        &mut self,
        list: &List,
        items_left: usize,
        shares: &Shares,
        scope: &mut Scope,
        budget: usize,
    ) -> Option<Value> {
        for (slot, share) in (list.first_allowance()..).zip(&shares.sums) {
            scope.replace_own(slot, (*share.allowance(items_left, shares.is_greedy).end()).into());
        }
        let mut measures = list.of.measures(scope);
        if let Some(share) = &shares.length
            && let Some(lengths) = &mut measures
        {
            let (fewest, most) = share.allowance(items_left, shares.is_greedy).into_inner();
            *lengths = lengths.within(fewest.min(lengths.high)..=most.max(lengths.low));
        }
        let solver = Solver { goals: &list.goals, scope, later: &[] };
        self.solved(&list.of, measures, Role::Plain, solver, budget)
    }

    fn shares(&mut self, list: &List, scope: &Scope) -> Shares {
        if self.is_past_limits() || (list.sums.is_empty() && list.total.is_none()) {
            return Shares::default();
        }
        Shares {
            sums: sum_shares(list, scope),
            length: length_share(list, scope),
            is_greedy: self.varied && !list.has_previous && self.rng.bool(),
        }
    }

    /// Scales the ints toward one of their bounds, which keeps their style, and settles the rest.
    fn fit_sum(&mut self, list: &List, values: &mut [Value], scope: &Scope) {
        let Some(allowed) = list.totals(scope) else { return };
        let Some(range) = list.of.as_int() else { return };
        let steps = range.steps(&list.any_item_scope(scope));
        let sum = total_of(values);
        if allowed.contains(&sum) || allowed.is_empty() || steps.is_empty() {
            return;
        }
        let is_over = sum > *allowed.end();
        let wanted = if is_over { *allowed.end() } else { *allowed.start() };
        let bound = i128::from(if is_over { steps.low } else { steps.high });
        let at_bound = bound * values.len() as i128;
        let ratio =
            (wanted.saturating_sub(at_bound) as f64 / (sum - at_bound) as f64).clamp(0.0, 1.0);
        for value in values.iter_mut() {
            // Rounded at random, or many small ints would all end at the bound.
            let distance = (i128::from(measure(value)) - bound) as f64 * ratio;
            let distance = (distance + self.rng.f64()).floor();
            *value = steps.clamp(narrow(bound + distance as i128)).into();
        }
        adjust_sum(values, steps, wanted);
        if !list.is_positional() {
            self.rng.shuffle(values);
        }
    }
}

fn sum_shares(list: &List, scope: &Scope) -> Vec<Share> {
    let Some(record) = list.of.as_tuple() else { return Vec::new() };
    let mut at_lows = list.any_item_scope(scope);
    for (_, field) in record.by_slot() {
        let measures = field.kind.measures(&at_lows);
        at_lows.push(measures.map_or_else(Known::default, |steps| steps.low.into()));
    }
    let mut shares = Vec::new();
    for (sum, term) in list.sums.iter().zip(&record.terms) {
        let left = i128::MIN..=sum.most.wide(scope).unwrap_or(i128::MAX);
        shares.push(Share { left, least: term.wide(&at_lows).unwrap_or(0) });
    }
    shares
}

fn length_share(list: &List, scope: &Scope) -> Option<Share> {
    let least = list.of.lengths(&list.any_item_scope(scope))?.low.into();
    Some(Share { left: list.totals(scope)?, least })
}

/// The lengths at which the items can reach their totals and keep within them.
fn feasible_lengths(list: &List, lengths: Steps, scope: &Scope) -> Steps {
    let mut fewest = 0;
    let mut most = i128::MAX;
    if !list.sums.is_empty() {
        for share in sum_shares(list, scope).iter().filter(|share| share.least > 0) {
            most = most.min(share.left.end() / share.least);
        }
    }
    if let Some(totals) = list.totals(scope)
        && let Some(item) = list.of.measures(&list.any_item_scope(scope))
    {
        if item.low > 0 {
            most = most.min(totals.end() / i128::from(item.low));
        }
        if item.high > 0 && *totals.start() > 0 {
            fewest = (totals.start() - 1) / i128::from(item.high) + 1;
        }
    }
    lengths.within(narrow(fewest)..=narrow(most))
}
