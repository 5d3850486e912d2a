//! Cuts in lists.

use std::ops::Range;

use serde_json::Value;

use super::{CutMode, Repairer, Scopes, meet_goals, remove};
use crate::shape::kind::{List, adjust_sum, items_mut, measure, total_of};
use crate::shape::solve::Solver;

impl Repairer<'_> {
    pub(super) fn list(
        &mut self,
        list: &List,
        value: &mut Value,
        excess: Range<usize>,
        scopes: Scopes,
    ) {
        let removed = remove(value, excess);
        let values = items_mut(value);
        let ints = list.of.as_int().map(|range| range.steps(&list.any_item_scope(scopes.now)));
        if self.cut.mode == CutMode::KeepSum
            && let Some(steps) = ints
        {
            let mut left = total_of(&removed);
            for number in values.iter_mut() {
                let wanted = left + i128::from(measure(number));
                let held = wanted.min(steps.high.into()).max(steps.low.into());
                *number = (held as i64).into();
                left = wanted - held;
            }
        }
        self.items(list, values, scopes);
        if let Some(steps) = ints
            && let Some(totals) = list.totals(scopes.now)
            && !totals.contains(&total_of(values))
        {
            adjust_sum(values, steps, total_of(values).min(*totals.end()).max(*totals.start()));
        }
        list.order.restore(values, |left, right| list.compare(left, right));
        list.fixed.impose(values);
    }

    fn items(&mut self, list: &List, values: &mut [Value], outer: Scopes) {
        for index in 0..values.len() {
            if let Some(fixed) = list.fixed.at(index, values.len()) {
                values[index] = fixed.clone();
                continue;
            }
            let now = list.item_scope(&values[..index], values.len(), outer.now);
            let before_cut = list.item_scope(&values[..index], values.len(), outer.before_cut);
            self.path.push(index);
            self.value(&list.of, &mut values[index], Scopes { now: &now, before_cut: &before_cut });
            self.path.pop();
            let solver = Solver { goals: &list.goals, scope: &now, later: &[] };
            meet_goals(&list.of, &mut values[index], solver);
        }
    }
}
