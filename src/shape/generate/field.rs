//! A random value that meets the conditions on it.

use serde_json::Value;

use super::{BUDGET, Generator, style};
use crate::shape::bound::Steps;
use crate::shape::kind::{Field, Kind, Record, measure};
use crate::shape::scope::{Known, Scope};
use crate::shape::solve::Solver;

/// How many values are drawn for conditions that cannot be solved; fewer if they are long.
const ATTEMPTS: usize = 40;
const FEWEST_ATTEMPTS: usize = 4;
const ITEMS_ATTEMPTED: usize = 100_000;

/// What the size means to an int.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Count,
    /// The input has no lengths, so the size caps its ints.
    Sized,
}

impl Role {
    pub fn of(field: &Field) -> Self {
        if field.is_count { Self::Count } else { Self::Plain }
    }
}

impl Generator<'_> {
    /// The field of a record that takes the next slot.
    pub(super) fn field(
        &mut self,
        record: &Record,
        position: usize,
        role: Role,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        let field = &record.fields[record.order[position]];
        let later = record.kinds_after(position);
        let solver = Solver { goals: &field.goals, scope, later: &later };
        self.solved(&field.kind, field.kind.measures(scope), role, solver, budget)
    }

    /// `measures` are some of those that the kind allows.
    pub(super) fn solved(
        &mut self,
        kind: &Kind,
        measures: Option<Steps>,
        role: Role,
        solver: Solver,
        budget: usize,
    ) -> Option<Value> {
        if solver.goals.is_empty() {
            return match kind.as_int() {
                Some(_) => self.number(measures?, role, budget).map(Value::from),
                None => self.value_of_length(kind, measures, solver.scope, budget),
            };
        }
        let mut items = 0;
        for attempt in 1..=ATTEMPTS {
            if let Some(value) = self.attempt(kind, measures, role, solver, budget) {
                if solver.allows(Known::of(&value)) {
                    return Some(value);
                }
                items += if value.is_number() { 1 } else { measure(&value) as usize + 1 };
            }
            if attempt >= FEWEST_ATTEMPTS
                && (items > ITEMS_ATTEMPTED || items == 0 && !kind.is_scalar())
            {
                break;
            }
            self.restyle();
        }
        None
    }

    fn attempt(
        &mut self,
        kind: &Kind,
        measures: Option<Steps>,
        role: Role,
        solver: Solver,
        budget: usize,
    ) -> Option<Value> {
        let Some(steps) = measures else { return self.value(kind, solver.scope, budget) };
        if steps.is_empty() {
            return None;
        }
        if kind.as_int().is_none() {
            let cap = if kind.is_sized() { self.size } else { i64::MAX };
            let lengths = self.narrowed(steps, cap, solver);
            return self.value_of_length(kind, Some(lengths), solver.scope, budget);
        }
        let narrowed = match role {
            Role::Count if !self.is_past_limits() => self.narrowed(steps, steps.high, solver),
            _ => steps,
        };
        let drawn = self.number(narrowed, role, budget)?;
        let nearest = solver.nearest(drawn, steps)?;
        if nearest != drawn && self.varied && self.rng.u8(..4) > 0 {
            // Draw again past the boundary, or most values would lie on it.
            let beyond = if nearest > drawn { nearest..=steps.high } else { steps.low..=nearest };
            let other = self.number(steps.within(beyond), role, budget)?;
            return Some(solver.nearest(other, steps).unwrap_or(nearest).into());
        }
        Some(nearest.into())
    }

    /// The counts or lengths that the conditions leave, up to about `cap`.
    fn narrowed(&mut self, steps: Steps, cap: i64, solver: Solver) -> Steps {
        let low = solver.nearest(steps.low, steps).unwrap_or(steps.low);
        let mut top = steps.clamp(cap).max(low);
        if !self.varied || self.rng.bool() {
            top = solver.fair_share(top, steps);
        }
        let high = solver.nearest(top, steps).unwrap_or(top);
        Steps { low, high: high.max(low), ..steps }
    }

    fn number(&mut self, steps: Steps, role: Role, budget: usize) -> Option<i64> {
        match role {
            Role::Plain => self.stepped(steps),
            Role::Sized if self.varied => {
                let distance = self.size.saturating_mul(steps.step);
                self.stepped(steps.within(style::near(steps.range(), distance)))
            }
            Role::Sized => self.count(steps, self.size),
            Role::Count => {
                // At the largest size, a count that is not itself a length reaches its own limit.
                let is_free =
                    self.varied && self.size == self.largest && budget == BUDGET && self.rng.bool();
                self.count(steps, if is_free { i64::MAX } else { self.size.min(budget as i64) })
            }
        }
    }
}
