//! From comparisons to a range for each quantity, by Fourier–Motzkin elimination.
//!
//! Quantities are generated in an order. A comparison bounds the last of those that it names.
//! That range must never be empty, so "each low is at most each high" is a new comparison among
//! earlier ones: `0 <= u < v < n` gives `u <= n - 2`, and that gives `2 <= n`.

use std::collections::BTreeSet;

use super::ranges::{Bound, Ranges, Side};
use crate::statement::model::{
    Expr, Fact, Form, Measure, Operator, Place, Property, Quantity, Record, Relation, Step,
};

/// How many comparisons may follow from the bounds of one quantity.
const MAX_DERIVED: usize = 36;
/// What makes a strict bound of a float inclusive.
const FLOAT_GAP: f64 = 1e-6;

/// `low <= high`.
struct Inequality {
    low: Expr,
    high: Expr,
    fact: Option<usize>,
}

struct Solver<'a> {
    record: &'a Record,
    facts: &'a [Fact],
    /// The inputs, in the order in which they are generated.
    order: Vec<usize>,
    /// From an earlier round.
    known: Ranges,
}

pub fn solve(record: &Record, facts: &[Fact]) -> Ranges {
    let order = input_order(record, facts);
    let mut solver = Solver { record, facts, order, known: Ranges::default() };
    // The first round shows which lists are never empty, and which factors never negative.
    solver.known = solver.round();
    solver.round()
}

impl Solver<'_> {
    fn round(&self) -> Ranges {
        let mut open = Vec::new();
        for (index, fact) in self.facts.iter().enumerate() {
            open.extend(self.inequalities(fact, index));
        }
        let mut solved = Vec::new();
        while let Some(last) = self.last_of(open.iter().flat_map(Inequality::quantities)) {
            let mut bounds = [Vec::new(), Vec::new()];
            for inequality in open.extract_if(.., |open| open.quantities().contains(&&last)) {
                if let Some((side, expr)) = self.bound_on(&last, &inequality) {
                    bounds[side as usize].push(Bound { expr, fact: inequality.fact });
                }
            }
            open.extend(self.derive(&last, &bounds));
            solved.push((last, bounds));
        }
        let mut ranges = Ranges::default();
        for (quantity, bounds) in solved.into_iter().rev() {
            ranges.add(quantity, bounds);
        }
        ranges
    }

    fn inequalities(&self, fact: &Fact, index: usize) -> Vec<Inequality> {
        let Fact::Compare(left, relation, right) = fact else { return Vec::new() };
        let quantities = fact.quantities();
        // An index or a sum is not chosen, so a comparison with it is left to a condition.
        if quantities.iter().any(|it| matches!(it.measure, Measure::Index | Measure::Sum))
            || left.has_unknown()
            || right.has_unknown()
            || !quantities.iter().all(|quantity| self.is_number(quantity))
        {
            return Vec::new();
        }
        let is_float = quantities.iter().any(|quantity| self.is_float(quantity));
        let pairs = match (relation, left.constant(), right.constant()) {
            (Relation::Differs, ..) => Vec::new(),
            (Relation::AtMost, ..) => vec![[left.clone(), right.clone()]],
            (Relation::Equal, ..) => {
                vec![[left.clone(), right.clone()], [right.clone(), left.clone()]]
            }
            (Relation::Less, ..) if !is_float => vec![[left.plus(1), right.clone()]],
            (Relation::Less, Some(low), _) => vec![[Expr::Decimal(low + FLOAT_GAP), right.clone()]],
            (Relation::Less, _, Some(high)) => {
                vec![[left.clone(), Expr::Decimal(high - FLOAT_GAP)]]
            }
            (Relation::Less, ..) => Vec::new(),
        };
        pairs.into_iter().map(|[low, high]| Inequality { low, high, fact: Some(index) }).collect()
    }

    fn is_number(&self, quantity: &Quantity) -> bool {
        let Some(form) = self.record.form(&quantity.place) else { return false };
        match quantity.measure {
            Measure::Length => form.has_length(),
            Measure::Value => form.is_number(),
            Measure::Total | Measure::TotalLength | Measure::Sum | Measure::Index => true,
        }
    }

    fn is_float(&self, quantity: &Quantity) -> bool {
        self.record.form(&quantity.place) == Some(&Form::Float)
    }

    fn last_of<'q>(&self, quantities: impl Iterator<Item = &'q Quantity>) -> Option<Quantity> {
        let last = quantities.max_by_key(|&quantity| {
            (self.order.iter().position(|&input| Some(input) == quantity.place.root()), quantity)
        });
        last.cloned()
    }

    fn bound_on(&self, target: &Quantity, inequality: &Inequality) -> Option<(Side, Expr)> {
        let quantities = inequality.quantities();
        let others = Vec::from_iter(quantities.iter().filter(|&&other| other != target));
        if others.len() + 1 < quantities.len()
            || !others.iter().all(|other| self.is_single(other, target))
        {
            return None;
        }
        if inequality.low.quantities().contains(&target) {
            self.isolate(target, &inequality.low, Side::High, inequality.high.clone())
        } else {
            self.isolate(target, &inequality.high, Side::Low, inequality.low.clone())
        }
    }

    /// Whether `other` has one value wherever the target is generated.
    fn is_single(&self, other: &Quantity, target: &Quantity) -> bool {
        if matches!(other.measure, Measure::Total | Measure::TotalLength) {
            return !other.place.is_within(&Place(target.place.0[..1].to_vec()));
        }
        let Some(item) = innermost_item(&other.place) else { return true };
        let is_width = other.measure == Measure::Length
            && other.place == item
            && self.facts.contains(&Fact::Is(item.parent(), Property::Rectangular));
        let is_parallel = item.0.len() == 2 && target.place.0.get(1) == Some(&Step::Each);
        let is_total = matches!(target.measure, Measure::Total | Measure::TotalLength);
        is_width || !is_total && (is_parallel || target.place.is_within(&item))
    }

    /// Turns a limit on `expr` into one on the target inside it.
    fn isolate(
        &self,
        target: &Quantity,
        expr: &Expr,
        side: Side,
        limit: Expr,
    ) -> Option<(Side, Expr)> {
        let Expr::Apply(operator, sides) = expr else { return Some((side, limit)) };
        let is_left = sides[0].quantities().contains(&target);
        let inner = &sides[usize::from(!is_left)];
        let other = sides[usize::from(is_left)].clone();
        let is_natural = self.known.extremes(&other)[0] >= 0 && !self.is_float(target);
        let limit = match (operator, side) {
            (Operator::Add, _) => Expr::apply(Operator::Subtract, limit, other),
            (Operator::Subtract, _) if is_left => Expr::apply(Operator::Add, limit, other),
            (Operator::Subtract, _) => {
                let flipped = if side == Side::Low { Side::High } else { Side::Low };
                let limit = Expr::apply(Operator::Subtract, other, limit);
                return self.isolate(target, inner, flipped, limit);
            }
            (Operator::Multiply, Side::High) if is_natural => {
                Expr::apply(Operator::Divide, limit, other)
            }
            (Operator::Multiply, Side::Low) if is_natural && self.known.extremes(&other)[0] > 0 => {
                Expr::apply(Operator::Divide, limit.plus(-1), other).plus(1)
            }
            (Operator::Divide, Side::Low) if is_natural && is_left => {
                Expr::apply(Operator::Multiply, limit, other)
            }
            (Operator::Divide, Side::High) if is_natural && is_left => {
                Expr::apply(Operator::Multiply, limit.plus(1), other).plus(-1)
            }
            (Operator::Divide, Side::Low) if is_natural && self.known.extremes(&limit)[0] > 0 => {
                let limit = Expr::apply(Operator::Divide, other, limit);
                return self.isolate(target, inner, Side::High, limit);
            }
            _ => return None,
        };
        self.isolate(target, inner, side, limit)
    }

    fn derive(&self, target: &Quantity, [lows, highs]: &[Vec<Bound>; 2]) -> Vec<Inequality> {
        let mut derived = Vec::new();
        for low in lows {
            for high in highs.iter().flat_map(|high| parts(&high.expr, Operator::Min)) {
                for low in parts(&low.expr, Operator::Max) {
                    let inequality =
                        Inequality { low: low.clone(), high: high.clone(), fact: None };
                    if self.always_applies(target, &inequality) {
                        derived.push(inequality);
                    }
                }
            }
        }
        derived.truncate(MAX_DERIVED);
        derived
    }

    /// The items of a list that may be empty say nothing about what is outside it.
    fn always_applies(&self, target: &Quantity, derived: &Inequality) -> bool {
        let Some(last) = self.last_of(derived.quantities().into_iter()) else { return false };
        let mut place = target.place.clone();
        while let Some(item) = innermost_item(&place) {
            let is_parallel = item.0.len() == 2 && last.place.0.get(1) == Some(&Step::Each);
            if is_parallel || last.place.is_within(&item) {
                break;
            }
            place = item.parent();
            if self.known.extremes(&Expr::length(&place))[0] < 1 {
                return false;
            }
        }
        true
    }
}

impl Inequality {
    fn quantities(&self) -> Vec<&Quantity> {
        [self.low.quantities(), self.high.quantities()].concat()
    }
}

/// The arguments of nested minimums, or of nested maximums.
pub fn parts(expr: &Expr, joiner: Operator) -> Vec<&Expr> {
    match expr {
        Expr::Apply(operator, sides) if *operator == joiner => {
            sides.iter().flat_map(|side| parts(side, joiner)).collect()
        }
        _ => vec![expr],
    }
}

/// The item of the innermost list that the place lies in.
pub fn innermost_item(place: &Place) -> Option<Place> {
    let depth = place.0.iter().rposition(|&step| step == Step::Each)?;
    Some(Place(place.0[..=depth].to_vec()))
}

/// The page's order, but an input comes after those that fix its length or bound its items.
fn input_order(record: &Record, facts: &[Fact]) -> Vec<usize> {
    let mut needs = BTreeSet::new();
    for fact in facts {
        if let Fact::Is(place, Property::MemberOf(source) | Property::UniqueSumOf(source)) = fact {
            needs.insert((place.root(), source.root()));
        }
        let Fact::Compare(_, relation, _) = fact else { continue };
        let quantities = fact.quantities();
        for later in &quantities {
            for earlier in &quantities {
                if depth(later, *relation, facts) > depth(earlier, *relation, facts) {
                    needs.insert((later.place.root(), earlier.place.root()));
                }
            }
        }
    }
    let mut left = Vec::from_iter(0..record.inputs.len());
    let mut order = Vec::new();
    while !left.is_empty() {
        let ready = left.iter().position(|&input| {
            !left.iter().any(|&other| other != input && needs.contains(&(Some(input), Some(other))))
        });
        order.push(left.remove(ready.unwrap_or(0)));
    }
    order
}

/// Of two quantities in a comparison, the deeper is best bounded by the other.
fn depth(quantity: &Quantity, relation: Relation, facts: &[Fact]) -> usize {
    let is_width = facts.contains(&Fact::Is(quantity.place.parent(), Property::Rectangular));
    let is_item = quantity.place.0.contains(&Step::Each);
    match quantity.measure {
        Measure::Value if is_item => 2,
        Measure::Length if is_item && !is_width => 2,
        Measure::Length if relation == Relation::Equal => 1,
        _ => 0,
    }
}
