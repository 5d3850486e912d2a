//! An expression on inputs, and its value.
//!
//! A value may be *unknown*: an item past the end of a list, or an input that is yet to be read or
//! generated. An unknown value rules nothing out.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::Value;

use crate::shape::scope::Scope;
use crate::shape::value::{Summary, items, measure, narrow, order, string_of};

#[derive(Clone, Debug, PartialEq)]
pub enum Bound {
    Fixed(i64),
    Text(Value),
    /// An int's value, or else a length.
    Slot(usize),
    /// The whole value of an input.
    Contents(usize),
    Call(Function, Box<Bound>),
    Apply(Operator, Box<[Bound; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Len,
    Sum,
    Least,
    Greatest,
    Abs,
    Not,
}

/// Comparisons and logic give 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Item,
    Count,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Comparison {
    fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
        }
    }
}

impl Bound {
    pub fn apply(operator: Operator, left: Self, right: Self) -> Self {
        Self::Apply(operator, Box::new([left, right]))
    }

    pub fn at(&self, scope: &Scope) -> Option<i64> {
        self.wide(scope).map(narrow)
    }

    /// For a condition.
    pub fn holds(&self, scope: &Scope) -> bool {
        self.wide(scope) != Some(0)
    }

    /// The value of a bound that names no input.
    pub fn constant(&self) -> Option<i64> {
        if self.slots().is_empty() { self.at(&Scope::empty()) } else { None }
    }

    /// Wider than an input, so that `2^63-1` is exact.
    pub fn wide(&self, scope: &Scope) -> Option<i128> {
        match self {
            Self::Fixed(number) => Some((*number).into()),
            Self::Slot(slot) => scope.get(*slot)?.number.map(i128::from),
            Self::Text(_) | Self::Contents(_) | Self::Apply(Operator::Item, _) => {
                let value = self.json(scope)?;
                value.as_i64().map(i128::from).or(value.as_bool().map(i128::from))
            }
            Self::Call(function, argument) => call(*function, argument, scope),
            Self::Apply(Operator::Count, sides) => count(sides, scope),
            Self::Apply(Operator::Compare(comparison), sides) => {
                Some(comparison.accepts(compare(sides, scope)?).into())
            }
            Self::Apply(operator, sides) => {
                calculate(*operator, sides[0].wide(scope), sides[1].wide(scope))
            }
        }
    }

    fn json<'a>(&'a self, scope: &'a Scope) -> Option<Cow<'a, Value>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Contents(slot) => scope.get(*slot)?.contents.as_ref().map(Cow::Borrowed),
            Self::Apply(Operator::Item, sides) => item(sides, scope),
            _ => Some(Cow::Owned(self.at(scope)?.into())),
        }
    }

    /// The expression and all that is inside it.
    pub fn nodes(&self) -> Vec<&Self> {
        let mut nodes = vec![self];
        match self {
            Self::Fixed(_) | Self::Text(_) | Self::Slot(_) | Self::Contents(_) => {}
            Self::Call(_, argument) => nodes.extend(argument.nodes()),
            Self::Apply(_, sides) => nodes.extend(sides.iter().flat_map(Self::nodes)),
        }
        nodes
    }

    /// The inputs that it names, each as often as it does.
    pub fn slots(&self) -> Vec<usize> {
        let mut slots = Vec::new();
        for node in self.nodes() {
            if let Self::Slot(slot) | Self::Contents(slot) = node {
                slots.push(*slot);
            }
        }
        slots
    }
}

fn calculate(operator: Operator, left: Option<i128>, right: Option<i128>) -> Option<i128> {
    let (Some(left), Some(right)) = (left, right) else {
        let known = left.or(right)?;
        let settles_it = match operator {
            Operator::Min | Operator::Max => true,
            Operator::And => known == 0,
            Operator::Or => known != 0,
            _ => false,
        };
        return settles_it.then_some(known);
    };
    Some(match operator {
        Operator::Add => left.saturating_add(right),
        Operator::Subtract => left.saturating_sub(right),
        Operator::Multiply => left.saturating_mul(right),
        // "200000/n" sets no limit when n is 0.
        Operator::Divide => left.checked_div_euclid(right).unwrap_or(i128::MAX),
        Operator::Remainder => left.checked_rem_euclid(right).unwrap_or(left),
        Operator::Power => left.saturating_pow(right.clamp(0, 128) as u32),
        Operator::Min | Operator::And => left.min(right),
        Operator::Max | Operator::Or => left.max(right),
        Operator::Item | Operator::Count | Operator::Compare(_) => return None,
    })
}

fn call(function: Function, argument: &Bound, scope: &Scope) -> Option<i128> {
    match function {
        Function::Len => Some(measure(&*argument.json(scope)?).into()),
        Function::Sum => Some(summary(argument, scope)?.sum),
        Function::Least => summary(argument, scope)?.least.map(i128::from),
        Function::Greatest => summary(argument, scope)?.greatest.map(i128::from),
        Function::Abs => Some(argument.wide(scope)?.saturating_abs()),
        Function::Not => Some((argument.wide(scope)? == 0).into()),
    }
}

fn summary(list: &Bound, scope: &Scope) -> Option<Summary> {
    match list {
        Bound::Contents(slot) => scope.get(*slot)?.summary(),
        _ => Some(Summary::of(&*list.json(scope)?)),
    }
}

/// Only an index that is written as a negative number counts from the end, and not `i-1`.
fn item<'a>([list, index]: &'a [Bound; 2], scope: &'a Scope) -> Option<Cow<'a, Value>> {
    let list = list.json(scope)?;
    let index = match index {
        Bound::Fixed(back) if *back < 0 => measure(&list) + back,
        _ => index.at(scope)?,
    };
    let index = usize::try_from(index).ok()?;
    if let Some(text) = list.as_str() {
        return Some(Cow::Owned(string_of(text.chars().nth(index)?)));
    }
    match list {
        Cow::Borrowed(list) => list.get(index).filter(|item| !item.is_null()).map(Cow::Borrowed),
        Cow::Owned(_) => None,
    }
}

fn compare([left, right]: &[Bound; 2], scope: &Scope) -> Option<Ordering> {
    if let Some(left) = left.wide(scope)
        && let Some(right) = right.wide(scope)
    {
        return Some(left.cmp(&right));
    }
    Some(order(&*left.json(scope)?, &*right.json(scope)?))
}

fn count([list, wanted]: &[Bound; 2], scope: &Scope) -> Option<i128> {
    Some(occurrences(&*list.json(scope)?, &*wanted.json(scope)?) as i128)
}

/// Among the items at any depth, or the characters of strings.
fn occurrences(value: &Value, wanted: &Value) -> usize {
    if value == wanted {
        return 1;
    }
    if let Some(text) = value.as_str()
        && let Some(Ok(character)) = wanted.as_str().map(str::parse::<char>)
    {
        return text.matches(character).count();
    }
    items(value).iter().map(|item| occurrences(item, wanted)).sum()
}
