//! The value of a key that takes bounds.

use serde_json::{Value, json};

use super::spelling::Host;
use super::{Table, Writer, set};
use crate::statement::draft::ranges::{Side, UNLIMITED};
use crate::statement::draft::solve::parts;
use crate::statement::model::{
    Expr, Fact, Measure, Operator, Place, Quantity, Relation, seen_numbers,
};

/// An upper bound that the page does not give, unless an example is larger.
const ASSUMED_HIGH: i128 = 100;

impl Writer<'_> {
    /// `[low, high]`, or one bound that is both.
    pub(super) fn span(&mut self, quantity: &Quantity) -> Value {
        let ends = self.ends(quantity, &quantity.place);
        self.write_span(&ends, &quantity.place)
    }

    /// Sets `key`, and `step` if the quantity is a multiple of something.
    pub(super) fn set_span(&mut self, table: &mut Table, key: &str, quantity: &Quantity) {
        let mut ends = self.ends(quantity, &quantity.place);
        let mut multiple = None;
        for fact in self.facts {
            if let Fact::Remainder { of, step, remainder } = fact
                && of == quantity
                && let Some(low) = ends[0].as_number()
                && multiple.is_none_or(|earlier| earlier == fact)
            {
                ends[0] = Expr::Number(low + (remainder - low).rem_euclid(*step));
                multiple = Some(fact);
            }
        }
        set(table, key, self.write_span(&ends, &quantity.place));
        if let Some(fact @ Fact::Remainder { step, .. }) = multiple {
            self.take_fact(fact);
            set(table, "step", *step as i64);
        }
    }

    pub(super) fn write_span(&mut self, [low, high]: &[Expr; 2], place: &Place) -> Value {
        let host = Host { place, is_condition: false };
        if low == high {
            return self.write_bound(low, host);
        }
        json!([self.write_bound(low, host), self.write_bound(high, host)])
    }

    fn write_bound(&mut self, bound: &Expr, host: Host) -> Value {
        match *bound {
            Expr::Number(number) => (number as i64).into(),
            Expr::Decimal(number) => number.into(),
            _ => self.spell(bound, host).into(),
        }
    }

    /// The tightest bounds that can be written in the table at `place`.
    pub(super) fn ends(&mut self, quantity: &Quantity, place: &Place) -> [Expr; 2] {
        let low = self.end(quantity, Side::Low, place);
        let high = self.end(quantity, Side::High, place);
        self.mark_bounds(quantity, &[low.clone(), high.clone()]);
        let is_natural = quantity.measure == Measure::Length && high.is_some();
        match (low, high) {
            (Some(low), Some(high)) => [low, high],
            (None, Some(high)) if is_natural => [Expr::Number(0), high],
            (low, high) => self.assume(quantity, low, high),
        }
    }

    pub(super) fn end(&mut self, quantity: &Quantity, side: Side, place: &Place) -> Option<Expr> {
        let ranges = self.ranges;
        let joiner = joiner(side);
        let mut kept: Vec<Expr> = Vec::new();
        for part in ranges.of(quantity, side).iter().flat_map(|bound| parts(&bound.expr, joiner)) {
            let Some(part) = self.writable(part, side, place) else { continue };
            // Of two that are equal, the one that names an input says more.
            let is_covered = kept.iter().any(|earlier| {
                ranges.is_as_tight(side, earlier, &part)
                    && (earlier.constant().is_none() || !ranges.is_as_tight(side, &part, earlier))
            });
            if !is_covered {
                kept.retain(|earlier| !ranges.is_as_tight(side, &part, earlier));
                kept.push(part);
            }
        }
        kept.into_iter().reduce(|all, next| Expr::apply(joiner, all, next))
    }

    /// The bound, or else a number that it never passes.
    fn writable(&mut self, bound: &Expr, side: Side, place: &Place) -> Option<Expr> {
        let host = Host { place, is_condition: false };
        if matches!(bound, Expr::Decimal(_)) || self.spell(bound, host).is_some() {
            return Some(bound.clone());
        }
        let extreme = self.ranges.extremes(bound)[side as usize];
        let is_limit = extreme.abs() < UNLIMITED / 2;
        is_limit.then(|| Expr::Number(extreme.clamp(i64::MIN.into(), i64::MAX.into())))
    }

    /// Marks the comparisons that hold when the quantity stays within these ends.
    pub(super) fn mark_bounds(&mut self, quantity: &Quantity, ends: &[Option<Expr>; 2]) {
        let mut held = Vec::new();
        for side in [Side::Low, Side::High] {
            let Some(end) = &ends[side as usize] else { continue };
            let own = parts(end, joiner(side));
            for bound in self.ranges.of(quantity, side) {
                let holds = parts(&bound.expr, joiner(side))
                    .iter()
                    .all(|part| own.iter().any(|own| self.ranges.is_as_tight(side, own, part)));
                if holds {
                    held.extend(bound.fact);
                }
            }
        }
        for &index in &held {
            let is_equation = matches!(self.facts[index], Fact::Compare(_, Relation::Equal, _));
            if !is_equation || held.iter().filter(|&&other| other == index).count() == 2 {
                self.enforced.insert(index);
            }
        }
    }

    /// Modest bounds that take in every example.
    fn assume(&mut self, quantity: &Quantity, low: Option<Expr>, high: Option<Expr>) -> [Expr; 2] {
        let mut seen = seen_numbers(self.samples, quantity);
        for value in self.seen(&quantity.place).into_iter().filter_map(Value::as_f64) {
            seen.extend([value.floor() as i128, value.ceil() as i128]);
        }
        let least = Expr::Number(seen.iter().copied().fold(1, i128::min));
        let most = Expr::Number(seen.iter().copied().fold(ASSUMED_HIGH, i128::max));
        let mut assumption = self.record.spell(&quantity.place);
        if quantity.measure == Measure::Length {
            assumption += ".length";
        }
        if let (None, Expr::Number(least)) = (&low, &least) {
            assumption = format!("{least} <= {assumption}");
        }
        if let (None, Expr::Number(most)) = (&high, &most) {
            assumption = format!("{assumption} <= {most}");
        }
        self.assumptions.push(assumption);
        match (low, high) {
            (Some(low), _) => [low.clone(), self.beyond(Side::High, most, low)],
            (_, Some(high)) => [self.beyond(Side::Low, least, high.clone()), high],
            (None, None) => [least, most],
        }
    }

    /// An assumed end, moved so that the range up to the `other` end is never empty.
    fn beyond(&self, side: Side, assumed: Expr, other: Expr) -> Expr {
        match side {
            _ if self.ranges.is_as_tight(side, &other, &assumed) => assumed,
            Side::Low => Expr::apply(Operator::Min, assumed, other),
            Side::High => Expr::apply(Operator::Max, assumed, other),
        }
    }
}

fn joiner(side: Side) -> Operator {
    if side == Side::Low { Operator::Max } else { Operator::Min }
}
