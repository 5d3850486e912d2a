//! Expressions in the notation of judge.toml.

use super::Writer;
use crate::statement::model::{Expr, Form, Measure, Operator, Place, Property, Quantity, Step};

/// The name of an item's index, where another list is read at the same one.
pub const INDEX: &str = "i";

/// Where an expression stands, which decides what it can name.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub place: &'a Place,
    /// A condition can name what it stands in. A bound cannot.
    pub is_condition: bool,
}

impl Writer<'_> {
    /// None if it names something that cannot be named there.
    pub(super) fn spell(&mut self, expr: &Expr, host: Host) -> Option<String> {
        match expr {
            Expr::Number(number) => i64::try_from(*number).ok().map(|number| number.to_string()),
            Expr::Decimal(_) | Expr::Unknown(_) => None,
            Expr::Of(quantity) => self.spell_quantity(quantity, host),
            Expr::Apply(operator, sides) => self.spell_operation(*operator, sides, host),
        }
    }

    fn spell_operation(
        &mut self,
        operator: Operator,
        sides: &[Expr; 2],
        host: Host,
    ) -> Option<String> {
        let [left, right] = sides;
        let sign = match (operator, right.as_number()) {
            (Operator::Min | Operator::Max, _) => {
                let function = if operator == Operator::Min { "min" } else { "max" };
                let left = self.spell(left, host)?;
                let right = self.spell(right, host)?;
                return Some(format!("{function}({left}, {right})"));
            }
            (Operator::Add, Some(..0)) => {
                return Some(self.spell(left, host)? + &self.spell(right, host)?);
            }
            (Operator::Add, _) => '+',
            (Operator::Subtract, _) => '-',
            (Operator::Multiply, _) => '*',
            (Operator::Divide, _) => '/',
            (Operator::Power, _) => '^',
        };
        let own = precedence(operator);
        let left = self.operand(left, own + u8::from(operator == Operator::Power), host)?;
        Some(format!("{left}{sign}{}", self.operand(right, own + 1, host)?))
    }

    /// In brackets if it binds less tightly than `least`.
    fn operand(&mut self, expr: &Expr, least: u8, host: Host) -> Option<String> {
        let text = self.spell(expr, host)?;
        let needs_brackets = match expr {
            Expr::Apply(operator, _) => precedence(*operator) < least,
            _ => least > 1 && text.starts_with('-'),
        };
        Some(if needs_brackets { format!("({text})") } else { text })
    }

    fn spell_quantity(&mut self, quantity: &Quantity, host: Host) -> Option<String> {
        let place = &quantity.place;
        match quantity.measure {
            Measure::Value => self.spell_place(place, host),
            Measure::Index
                if host.place.is_within(place) && self.open_lists.contains(&place.parent()) =>
            {
                self.indexed.insert(place.parent());
                Some(INDEX.to_owned())
            }
            Measure::Length if place.0.len() == 1 && host.place.is_within(&place.each()) => {
                self.spell_own_length(place)
            }
            Measure::Length => {
                let is_width = place.is_each() && self.has(&place.parent(), &Property::Rectangular);
                if is_width && host.place.is_within(place) {
                    let rows = Expr::length(&place.parent());
                    let is_square = self.ranges.are_equal(&Expr::length(place), &rows);
                    return if is_square { self.spell(&rows, host) } else { None };
                }
                let place = if is_width { &place.parent().at(0) } else { place };
                Some(format!("len({})", self.spell_place(place, host)?))
            }
            Measure::Total if place.0[1..].iter().all(|&step| step == Step::Each) => {
                Some(format!("sum({})", self.spell_place(&Place::input(place.root()?), host)?))
            }
            Measure::Sum => Some(format!("sum({})", self.spell_place(place, host)?)),
            Measure::Total | Measure::TotalLength | Measure::Index => None,
        }
    }

    fn spell_own_length(&mut self, list: &Place) -> Option<String> {
        if !self.open_lists.contains(list) {
            return None;
        }
        self.counted.insert(list.clone());
        Some(self.count_name())
    }

    /// What a list's items call its length.
    pub(super) fn count_name(&self) -> String {
        let places = self.record.places();
        let mut name = "n".to_owned();
        while places.iter().any(|place| self.record.own_name(place) == Some(&name)) {
            name.push('_');
        }
        name
    }

    pub(super) fn spell_place(&mut self, place: &Place, host: Host) -> Option<String> {
        let is_enclosing = host.place.is_within(&place.each());
        if host.place.is_within(place) && !host.is_condition || is_enclosing {
            return None;
        }
        let outer = place.parent();
        let is_of_constructor = outer.0.len() == 2 && self.record.method(&outer) == Some(0);
        if let Some(name) = self.record.own_name(place)
            && (host.place.is_within(&outer) || is_of_constructor)
        {
            return Some(name.to_owned());
        }
        match *place.0.last()? {
            _ if matches!(self.form(&outer), Form::Nodes(..)) && host.place != place => None,
            Step::At(index) => Some(format!("{}[{index}]", self.spell_place(&outer, host)?)),
            Step::Each if host.place == place => Some("it".to_owned()),
            Step::Each => self.spell_parallel_item(&outer, host),
        }
    }

    /// The item of another list, of the same length, at the host's index.
    fn spell_parallel_item(&mut self, list: &Place, host: Host) -> Option<String> {
        let own = Place::input(host.place.root()?);
        let is_parallel = list.0.len() == 1
            && *list != own
            && host.place.is_within(&own.each())
            && self.ranges.are_equal(&Expr::length(list), &Expr::length(&own));
        if !is_parallel {
            return None;
        }
        self.indexed.insert(own);
        Some(format!("{}[{INDEX}]", self.record.own_name(list)?))
    }
}

fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Add | Operator::Subtract => 1,
        Operator::Multiply | Operator::Divide => 2,
        Operator::Power => 3,
        Operator::Min | Operator::Max => 5,
    }
}
