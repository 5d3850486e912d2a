//! The bounds of each quantity, and what follows from them.

use std::collections::BTreeMap;

use crate::statement::model::{Expr, Measure, Operator, Quantity};

/// Stands for no limit, and leaves room for sums.
pub const UNLIMITED: i128 = 1 << 120;
/// How many bounds in a row a proof may use.
const PROOF_DEPTH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low = 0,
    High = 1,
}

#[derive(Clone, Debug)]
pub struct Bound {
    pub expr: Expr,
    /// The index of the fact that states it. None if it only follows from others.
    pub fact: Option<usize>,
}

#[derive(Default)]
pub struct Ranges {
    bounds: BTreeMap<Quantity, [Vec<Bound>; 2]>,
    extremes: BTreeMap<Quantity, [i128; 2]>,
}

impl Ranges {
    /// The quantities that the bounds name must have been added before.
    pub fn add(&mut self, quantity: Quantity, bounds: [Vec<Bound>; 2]) {
        let mut extremes = self.extremes(&Expr::Of(quantity.clone()));
        for bound in &bounds[0] {
            extremes[0] = extremes[0].max(self.extremes(&bound.expr)[0]);
        }
        for bound in &bounds[1] {
            extremes[1] = extremes[1].min(self.extremes(&bound.expr)[1]);
        }
        self.extremes.insert(quantity.clone(), extremes);
        self.bounds.insert(quantity, bounds);
    }

    pub fn of(&self, quantity: &Quantity, side: Side) -> &[Bound] {
        self.bounds.get(quantity).map_or(&[], |bounds| &bounds[side as usize])
    }

    /// Numbers that the expression is never below and never above.
    pub fn extremes(&self, expr: &Expr) -> [i128; 2] {
        match expr {
            Expr::Number(number) => [*number; 2],
            Expr::Decimal(number) => [number.floor() as i128, number.ceil() as i128],
            Expr::Of(quantity) => match self.extremes.get(quantity) {
                Some(known) => *known,
                None if quantity.measure == Measure::Length => [0, UNLIMITED],
                None => [-UNLIMITED, UNLIMITED],
            },
            Expr::Unknown(_) => [-UNLIMITED, UNLIMITED],
            Expr::Apply(operator, sides) => {
                combine(*operator, self.extremes(&sides[0]), self.extremes(&sides[1]))
            }
        }
    }

    /// Whether the bounds prove it.
    pub fn is_at_most(&self, left: &Expr, right: &Expr) -> bool {
        self.prove(left, right, PROOF_DEPTH)
    }

    pub fn are_equal(&self, left: &Expr, right: &Expr) -> bool {
        self.is_at_most(left, right) && self.is_at_most(right, left)
    }

    /// Whether `bound` says all that `other` does.
    pub fn is_as_tight(&self, side: Side, bound: &Expr, other: &Expr) -> bool {
        match side {
            Side::Low => self.is_at_most(other, bound),
            Side::High => self.is_at_most(bound, other),
        }
    }

    fn prove(&self, left: &Expr, right: &Expr, depth: usize) -> bool {
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return left <= right;
        }
        let (left_base, left_offset) = left.split_offset();
        let (right_base, right_offset) = right.split_offset();
        if left_base == right_base {
            return left_offset <= right_offset;
        }
        if self.extremes(left)[1] <= self.extremes(right)[0] {
            return true;
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        let above = self.bounds_of(left_base, Side::High);
        let below = self.bounds_of(right_base, Side::Low);
        above.iter().any(|high| self.prove(&high.expr.plus(left_offset), right, depth))
            || below.iter().any(|low| self.prove(left, &low.expr.plus(right_offset), depth))
    }

    fn bounds_of(&self, base: Option<&Expr>, side: Side) -> &[Bound] {
        base.and_then(Expr::as_quantity).map_or(&[], |quantity| self.of(quantity, side))
    }
}

fn combine(operator: Operator, left: [i128; 2], right: [i128; 2]) -> [i128; 2] {
    let is_monotonic = match operator {
        Operator::Divide => right[0] > 0,
        Operator::Power => left[0] > 0 && right[0] >= 0,
        _ => true,
    };
    if !is_monotonic {
        let low = if left[0] >= 0 && right[0] >= 0 { 0 } else { -UNLIMITED };
        return [low, UNLIMITED];
    }
    let mut extremes = [UNLIMITED, -UNLIMITED];
    for a in left {
        for b in right {
            let overflow = if (a < 0) == (b < 0) { UNLIMITED } else { -UNLIMITED };
            let corner = operator.on(a, b).unwrap_or(overflow).clamp(-UNLIMITED, UNLIMITED);
            extremes = [extremes[0].min(corner), extremes[1].max(corner)];
        }
    }
    extremes
}
