//! `where`, for the comparisons that no other key takes.

use serde_json::Value;

use super::spelling::Host;
use super::{Table, Writer, set};
use crate::statement::draft::ranges::Side;
use crate::statement::draft::solve::innermost_item;
use crate::statement::model::{Expr, Fact, Form, Measure, Place, Property, Quantity, Relation};

impl Writer<'_> {
    pub(super) fn plan_conditions(&mut self) {
        for (index, fact) in self.facts.iter().enumerate() {
            if self.holds_anyway(index) {
                self.enforced.insert(index);
            } else if !self.enforced.contains(&index)
                && let Some(place) = self.host_of(fact)
                && let Some(text) = self.condition(fact, Host { place: &place, is_condition: true })
            {
                self.conditions.entry(place).or_default().push((index, text));
            }
        }
    }

    pub(super) fn add_conditions(&mut self, place: &Place, table: &mut Table) {
        let mut texts = Vec::from_iter(table.shift_remove("where"));
        for (index, text) in self.conditions.get(place).into_iter().flatten() {
            self.enforced.insert(*index);
            if !texts.iter().any(|earlier| earlier == text) {
                texts.push(text.as_str().into());
            }
        }
        match texts.len() {
            0 => {}
            1 => set(table, "where", texts.remove(0)),
            _ => set(table, "where", Value::Array(texts)),
        }
    }

    /// Whether the fact demands nothing, or nothing that the other bounds do not.
    fn holds_anyway(&self, index: usize) -> bool {
        match &self.facts[index] {
            Fact::Is(_, Property::Named(_) | Property::Directed | Property::Undirected) => true,
            Fact::Is(place, Property::Rectangular) => {
                matches!(self.form(&place.each()), Form::Tuple(_))
            }
            Fact::Is(..) | Fact::Remainder { .. } => false,
            Fact::Compare(left, _, right) if left.has_unknown() || right.has_unknown() => false,
            // A bound must not be the proof of itself.
            Fact::Compare(..) if self.is_a_bound(index) => false,
            Fact::Compare(left, relation, right) => match relation {
                Relation::AtMost => self.ranges.is_at_most(left, right),
                Relation::Less => self.ranges.is_at_most(&left.plus(1), right),
                Relation::Equal => left == right,
                Relation::Differs => {
                    self.ranges.is_at_most(&left.plus(1), right)
                        || self.ranges.is_at_most(&right.plus(1), left)
                }
            },
        }
    }

    fn is_a_bound(&self, index: usize) -> bool {
        let mut bounds = Vec::new();
        for quantity in self.facts[index].quantities() {
            bounds.extend(self.ranges.of(quantity, Side::Low));
            bounds.extend(self.ranges.of(quantity, Side::High));
        }
        bounds.iter().any(|bound| bound.fact == Some(index))
    }

    /// The deepest item that the fact is about, or else the last input or argument.
    fn host_of(&self, fact: &Fact) -> Option<Place> {
        if let Fact::Is(place, _) = fact {
            return Some(place.clone());
        }
        let hosts = fact.quantities().into_iter().map(|quantity| self.host_of_quantity(quantity));
        hosts.max_by_key(|host| (innermost_item(host).map(|item| item.0.len()), host.clone()))
    }

    fn host_of_quantity(&self, quantity: &Quantity) -> Place {
        let mut place = quantity.place.clone();
        let is_width = quantity.measure == Measure::Length
            && self.has(&place.parent(), &Property::Rectangular);
        if matches!(quantity.measure, Measure::Total | Measure::TotalLength) {
            place.0.truncate(1);
        } else if is_width {
            place = place.parent();
        }
        // `a[0]` has no table of its own.
        while place.0.len() > 1 && !place.is_each() && self.record.own_name(&place).is_none() {
            place = place.parent();
        }
        place
    }

    fn condition(&mut self, fact: &Fact, host: Host) -> Option<String> {
        match fact {
            Fact::Compare(left, relation, right) => {
                let sign = match relation {
                    Relation::Less => "<",
                    Relation::AtMost => "<=",
                    Relation::Equal => "==",
                    Relation::Differs => "!=",
                };
                if !self.are_comparable(left, *relation, right) {
                    return None;
                }
                Some(format!("{} {sign} {}", self.spell(left, host)?, self.spell(right, host)?))
            }
            Fact::Remainder { of, step, remainder } => Some(format!(
                "{} % {step} == {remainder}",
                self.spell(&Expr::Of(of.clone()), host)?
            )),
            Fact::Is(place, property) => self.property_condition(place, property, host),
        }
    }

    fn property_condition(
        &mut self,
        place: &Place,
        property: &Property,
        host: Host,
    ) -> Option<String> {
        let name = self.spell_place(place, host)?;
        let form = self.form(place);
        match property {
            Property::NoLeadingZero if *form == Form::List(Form::Int.into()) => {
                Some(format!("len({name}) == 1 or {name}[0] != 0"))
            }
            Property::NotBlank => Some(format!("count({name}, ' ') < len({name})")),
            Property::Contains(Value::Number(number), least) => {
                Some(format!("count({name}, {number}) >= {least}"))
            }
            Property::Contains(Value::String(text), least) if !text.contains(['\'', '\\']) => {
                Some(format!("count({name}, '{text}') >= {least}"))
            }
            _ => None,
        }
    }

    /// `low <= high` on strings may mean the numbers that they spell, so only `!=` is taken.
    fn are_comparable(&self, left: &Expr, relation: Relation, right: &Expr) -> bool {
        let mut quantities = left.quantities().into_iter().chain(right.quantities());
        let are_numbers = quantities.all(|quantity| {
            quantity.measure != Measure::Value || self.form(&quantity.place).is_number()
        });
        let are_alike = match (left.as_place(), right.as_place()) {
            (Some(left), Some(right)) => self.form(left).is_like(self.form(right)),
            _ => false,
        };
        are_numbers || are_alike && relation == Relation::Differs
    }
}
