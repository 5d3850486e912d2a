//! The tables of a tuple or of the whole input: their order of slots, and their conditions.

use super::error::{FieldError, RecordError};
use super::{Compiler, Declared};
use crate::shape::bound::{Bound, Comparison, Function, Operator, Span};
use crate::shape::kind::{Condition, Field, Kind, Record};
use crate::shape::scope::Scope;
use crate::shape::spec::{InputSpec, Type};
use crate::shape::{layout, solve};

pub struct RecordSpec<'a> {
    pub fields: &'a [InputSpec],
    pub lines: Option<&'a [String]>,
    pub conditions: &'a [String],
    /// The keys of `sums` in the list that holds it. Their allowances take the slots just before.
    pub sums: &'a [&'a str],
}

impl<'a> RecordSpec<'a> {
    pub fn of(fields: &'a [InputSpec]) -> Self {
        Self { fields, lines: None, conditions: &[], sums: &[] }
    }
}

/// The fields of a record, each in its slot.
pub struct Declarations<'a> {
    pub scope: Scope<'a, Declared>,
    /// The index of the field in each slot.
    pub order: Vec<usize>,
}

impl Compiler<'_> {
    pub(super) fn tuple(&self, spec: &InputSpec, sums: &[&str]) -> Result<Kind, FieldError> {
        let fields = spec.items.as_deref().unwrap_or_default();
        if fields.is_empty() {
            return Err(FieldError::MissingItems);
        }
        let record =
            RecordSpec { fields, lines: spec.lines.as_deref(), conditions: &spec.r#where.0, sums };
        Ok(Kind::Tuple(self.record(&record)?))
    }

    pub(super) fn record(&self, spec: &RecordSpec) -> Result<Record, RecordError> {
        self.declare(spec.fields)?.into_record(spec)
    }

    /// A field that names one further on waits until that has its slot.
    pub(super) fn declare(&self, specs: &[InputSpec]) -> Result<Declarations<'_>, RecordError> {
        let mut scope = self.scope.nested();
        let mut order = Vec::new();
        for next in 0..specs.len() {
            if order.contains(&next) {
                continue;
            }
            let mut waiting = vec![next];
            while let Some(&index) = waiting.last() {
                match (Compiler { scope: &scope }).field(&specs[index]) {
                    Ok(kind) => {
                        scope.push(Declared::new(name_of(specs, index), kind));
                        order.extend(waiting.pop());
                    }
                    Err(cause) => waiting.push(awaited(specs, &waiting, cause)?),
                }
            }
        }
        Ok(Declarations { scope, order })
    }

    fn field(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        if let Some(name) = &spec.name {
            self.check_new_name(name)?;
        }
        self.kind(spec)
    }

    fn conditions(&self, spec: &RecordSpec) -> Result<Vec<Condition>, RecordError> {
        let mut conditions = Vec::new();
        for text in spec.conditions {
            let condition = self.condition(text);
            conditions
                .push(condition.map_err(|cause| RecordError::Expression { key: "where", cause })?);
        }
        for (index, field) in spec.fields.iter().enumerate() {
            let own = self.conditions_of(field);
            conditions.extend(own.map_err(|cause| in_field(spec.fields, index, cause))?);
        }
        Ok(conditions)
    }

    pub(super) fn conditions_of(&self, spec: &InputSpec) -> Result<Vec<Condition>, FieldError> {
        let mut conditions = Vec::new();
        for text in outer_conditions(spec) {
            let condition = self.condition(text);
            conditions.push(condition.map_err(|cause| FieldError::Bound { key: "where", cause })?);
        }
        Ok(conditions)
    }
}

/// The conditions of a table that are up to whatever holds it. A tuple keeps its own.
pub fn outer_conditions(spec: &InputSpec) -> &[String] {
    if spec.r#type == Type::Tuple { &[] } else { &spec.r#where.0 }
}

fn name_of(specs: &[InputSpec], index: usize) -> String {
    specs[index].name.clone().unwrap_or_else(|| format!("item {}", index + 1))
}

fn in_field(specs: &[InputSpec], index: usize, cause: FieldError) -> RecordError {
    RecordError::Field { index, name: name_of(specs, index), cause: cause.into() }
}

/// The index of the field that the last of `waiting` needs first. Any other `cause` is an error.
fn awaited(
    specs: &[InputSpec],
    waiting: &[usize],
    cause: FieldError,
) -> Result<usize, RecordError> {
    let failed = waiting[waiting.len() - 1];
    let found = cause
        .unknown_name()
        .and_then(|name| specs.iter().position(|spec| spec.name.as_deref() == Some(name)));
    let Some(index) = found else { return Err(in_field(specs, failed, cause)) };
    let Some(start) = waiting.iter().position(|&other| other == index) else { return Ok(index) };
    let circle = waiting[start..].iter().chain([&index]);
    let names: Vec<String> = circle.map(|&index| format!("`{}`", name_of(specs, index))).collect();
    Err(in_field(specs, failed, FieldError::Circle(names.join(" needs "))))
}

impl Declarations<'_> {
    pub fn into_record(self, spec: &RecordSpec) -> Result<Record, RecordError> {
        let first_slot = self.scope.next_slot() - self.order.len();
        let compiler = Compiler { scope: &self.scope };
        let conditions = compiler.conditions(spec)?;
        let mut goals: Vec<Bound> =
            conditions.iter().flat_map(|condition| solve::goals_of(&condition.test)).collect();
        let mut terms = Vec::new();
        for (allowance, &text) in (first_slot - spec.sums.len()..).zip(spec.sums) {
            let term = compiler
                .bound(&text.into())
                .map_err(|cause| RecordError::Expression { key: "sums", cause })?;
            let at_most = Operator::Compare(Comparison::AtMost);
            goals.push(Bound::apply(at_most, term.clone(), Bound::Slot(allowance)));
            terms.push(term);
        }
        let mut indexed = Vec::new();
        for (position, declared) in self.scope.into_own_entries().into_iter().enumerate() {
            indexed.push((self.order[position], field(declared, first_slot + position, &goals)));
        }
        indexed.sort_by_key(|(index, _)| *index);
        let mut fields: Vec<Field> = indexed.into_iter().map(|(_, field)| field).collect();
        let lines = spec.lines.map(|lines| layout::assign(&mut fields, lines)).transpose()?;
        Ok(Record { fields, order: self.order, first_slot, lines, conditions, terms })
    }
}

fn field(declared: Declared, slot: usize, all_goals: &[Bound]) -> Field {
    let mut goals = all_goals.to_vec();
    goals.retain(|goal| solve::concerns(goal, slot));
    let mut kind = declared.kind;
    if let Some(list) = kind.as_list()
        && list.of.as_int().is_some()
    {
        let mut list = list.clone();
        list.sum_goals = goals.iter().filter_map(|goal| sum_bounds(goal, slot)).collect();
        kind = Kind::List(list);
    }
    Field {
        name: declared.name,
        kind,
        is_count: declared.is_count.get(),
        is_referenced: declared.is_referenced.get(),
        is_read: declared.is_read.get(),
        is_vertical: false,
        goals,
    }
}

/// The bounds that a goal such as `sum(a) <= n` puts on the sum of the list in a slot.
fn sum_bounds(goal: &Bound, slot: usize) -> Option<Span> {
    let Bound::Apply(Operator::Compare(comparison), sides) = goal else { return None };
    let margin = match comparison {
        Comparison::Less => Bound::Fixed(1),
        Comparison::AtMost => Bound::Fixed(0),
        Comparison::Equal | Comparison::Unequal => return None,
    };
    let sum = Bound::Call(Function::Sum, Bound::Contents(slot).into());
    let side = sides.iter().position(|side| *side == sum)?;
    let limit = sides[1 - side].clone();
    if limit.slots().iter().any(|&other| other >= slot) {
        return None;
    }
    Some(match side {
        0 => Span { high: Bound::apply(Operator::Subtract, limit, margin), ..Span::ANY },
        _ => Span { low: Bound::apply(Operator::Add, limit, margin), ..Span::ANY },
    })
}
