//! From what a predicate claims to facts about its subjects.

use super::claim::{Bound, Claim};
use super::digits::{has_only_digits, with_spelled_numbers};
use super::properties::{self, equally_long};
use super::scope::Scope;
use crate::statement::model::{Expr, Fact, Form, Operator, Place, Property, Relation, Step};

type Facts = Option<Vec<Fact>>;

pub fn facts(scope: &Scope, subjects: &[Expr], claims: &[Claim]) -> Facts {
    // "파일이 있습니다" says that there is one. "파일이 담긴 배열" only says what it holds.
    let is_counted = claims.contains(&Claim::Count);
    if claims.last() == Some(&Claim::Noun) && !is_counted {
        return None;
    }
    let mut facts = Vec::new();
    let mut own_claims = claims.to_vec();
    let are_single = subjects.iter().all(|subject| !is_many(scope, subject));
    if subjects.len() > 1 && claims.contains(&Claim::Distinct) {
        // Said of several lists, it may hold within each or across them.
        if !are_single {
            return None;
        }
        own_claims.retain(|claim| *claim != Claim::Distinct);
        facts.extend(Fact::pairwise(subjects, Relation::Differs));
    }
    if subjects.len() > 1 && claims.contains(&Claim::Same) {
        own_claims.retain(|claim| *claim != Claim::Same);
        let lengths: Option<Vec<Expr>> = subjects.iter().map(|it| length(scope, it)).collect();
        let compared = if claims.contains(&Claim::Length) { &lengths? } else { subjects };
        facts.extend(Fact::pairwise(compared, Relation::Equal));
    }
    for subject in subjects {
        facts.extend(of_subject(scope, subject, &own_claims)?);
    }
    with_spelled_numbers(scope, facts)
}

/// Whether it is a list, or stands for every item of one.
fn is_many(scope: &Scope, subject: &Expr) -> bool {
    subject.as_place().is_some_and(|place| place.is_each() || scope.form(place).has_items())
}

fn of_subject(scope: &Scope, subject: &Expr, claims: &[Claim]) -> Facts {
    let mut facts = Vec::new();
    // What the bounds are on, and the sides that it has had. A second bound on a side starts anew.
    let mut mode = None;
    let mut sides = [false; 2];
    for claim in claims {
        match claim {
            Claim::Length | Claim::Magnitude | Claim::Items => {
                mode = Some(claim);
                sides = [false; 2];
            }
            Claim::Count | Claim::Digits => {
                let has_length = subject.as_place().is_some_and(|at| scope.form(at).has_length());
                if has_length && mode != Some(&Claim::Length) {
                    mode = Some(&Claim::Length);
                    sides = [false; 2];
                } else if !has_length && *claim == Claim::Digits && subject.as_place().is_some() {
                    return None;
                }
            }
            Claim::Bound(bound, limit) => {
                let taken = bound.sides();
                if mode.is_some() && (sides[0] && taken[0] || sides[1] && taken[1]) {
                    mode = Some(&Claim::Items);
                }
                sides = [sides[0] || taken[0], sides[1] || taken[1]];
                let target = target(scope, subject, mode)?;
                let limit = measured(scope, limit).filter(|limit| *limit != target)?;
                if mode == Some(&Claim::Magnitude) {
                    let negated = Expr::apply(Operator::Subtract, Expr::Number(0), limit.clone());
                    facts.push(bound.mirrored()?.fact(target.clone(), negated));
                }
                facts.push(bound.fact(target, limit));
            }
            Claim::Same if mode == Some(&Claim::Length) => {
                facts.push(equally_long(length(scope, subject)?.as_quantity()?)?);
            }
            Claim::Remainder(step, remainder) => {
                let of = target(scope, subject, mode)?.as_quantity()?.clone();
                facts.push(Fact::Remainder { of, step: *step, remainder: *remainder });
            }
            Claim::MultipleOf(step) => {
                facts.push(divides(step.clone(), target(scope, subject, mode)?))
            }
            Claim::DivisorOf(whole) => {
                facts.push(divides(target(scope, subject, mode)?, whole.clone()))
            }
            Claim::Number | Claim::Sign(_) if let Some(string) = spelled_number(scope, subject) => {
                facts.push(Fact::Is(string.clone(), Property::Alphabet(('0'..='9').collect())));
                if *claim == Claim::Sign(1) {
                    facts.push(Fact::Is(string, Property::NoLeadingZero));
                }
            }
            Claim::Number | Claim::Noun | Claim::Type => {}
            Claim::Sides(bound, rows, columns) => {
                let grid = &subject.as_quantity()?.place;
                let width = length(scope, &Expr::value(&grid.each()))?;
                facts.push(Fact::Is(grid.clone(), Property::Rectangular));
                facts.push(bound.fact(Expr::length(grid), rows.clone()));
                facts.push(bound.fact(width, columns.clone()));
            }
            Claim::Sign(least) => {
                let is_of_items = subject.as_place().is_some_and(|at| scope.form(at).has_items());
                let target =
                    target(scope, subject, if is_of_items { Some(&Claim::Items) } else { mode })?;
                facts.push(Bound::AtLeast.fact(target, Expr::Number(*least)));
            }
            _ => facts.extend(properties::facts(scope, subject.as_quantity()?, claim)?),
        }
    }
    Some(facts)
}

fn divides(step: Expr, whole: Expr) -> Fact {
    let quotient = Expr::apply(Operator::Divide, whole.clone(), step.clone());
    Fact::Compare(Expr::apply(Operator::Multiply, quotient, step), Relation::Equal, whole)
}

/// The strings of the subject, if the examples have only digits in them.
fn spelled_number(scope: &Scope, subject: &Expr) -> Option<Place> {
    let inner = scope.innermost(subject.as_place()?);
    has_only_digits(scope, &inner).then_some(inner)
}

/// The number that a bound is on.
fn target(scope: &Scope, subject: &Expr, mode: Option<&Claim>) -> Option<Expr> {
    let Some(place) = subject.as_place() else { return Some(subject.clone()) };
    let inner = scope.innermost(place);
    match mode {
        Some(Claim::Length) if scope.form(place).has_length() => Some(Expr::length(place)),
        _ if scope.form(&inner).is_number() => Some(Expr::value(&inner)),
        _ if has_only_digits(scope, &inner) => Some(Expr::value(&inner)),
        None => measured(scope, subject),
        _ => None,
    }
}

fn length(scope: &Scope, subject: &Expr) -> Option<Expr> {
    let place = &subject.as_quantity()?.place;
    scope.form(place).has_length().then(|| Expr::length(place))
}

/// The number that a comparison means. Pages write a string for its length, and a row for its cells.
pub fn measured(scope: &Scope, term: &Expr) -> Option<Expr> {
    let Some(place) = term.as_place() else { return Some(term.clone()) };
    match scope.form(place) {
        Form::Text if has_only_digits(scope, place) => Some(term.clone()),
        Form::Text => Some(Expr::length(place)),
        Form::List(_) if place.is_each() || scope.names.record.lines.is_some() => {
            let inner = scope.innermost(place);
            scope.form(&inner).is_number().then(|| Expr::value(&inner))
        }
        form => form.is_number().then(|| term.clone()),
    }
}

/// `a[0] = 1` fixes an item, which is built. A condition would only filter.
pub fn equation(left: Expr, right: Expr) -> Fact {
    if let Some(place) = left.as_place()
        && let Some(number) = right.as_number()
        && let [_, Step::At(0)] = place.0[..]
        && let Ok(number) = i64::try_from(number)
    {
        return Fact::Is(place.parent(), Property::Fixed("first", number.into()));
    }
    Fact::Compare(left, Relation::Equal, right)
}

impl Bound {
    /// Whether it limits from below, and from above.
    fn sides(self) -> [bool; 2] {
        match self {
            Self::AtLeast | Self::Above => [true, false],
            Self::AtMost | Self::Below => [false, true],
            Self::Exactly => [true, true],
            Self::Not => [false, false],
        }
    }

    /// The lower bound that an upper bound on an absolute value gives.
    fn mirrored(self) -> Option<Self> {
        match self {
            Self::AtMost => Some(Self::AtLeast),
            Self::Below => Some(Self::Above),
            _ => None,
        }
    }

    fn fact(self, subject: Expr, limit: Expr) -> Fact {
        match self {
            Self::AtLeast => Fact::Compare(limit, Relation::AtMost, subject),
            Self::Above => Fact::Compare(limit, Relation::Less, subject),
            Self::AtMost => Fact::Compare(subject, Relation::AtMost, limit),
            Self::Below => Fact::Compare(subject, Relation::Less, limit),
            Self::Exactly => equation(subject, limit),
            Self::Not => Fact::Compare(subject, Relation::Differs, limit),
        }
    }
}
