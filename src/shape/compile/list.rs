//! The tables of lists.

use super::{Compiler, Declared, FieldError, Key, keys};
use crate::shape::bound::{self, Bound, Operator, Span};
use crate::shape::kind::{Distinct, Kind, List, Sum};
use crate::shape::scope::Scope;
use crate::shape::solve;
use crate::shape::spec::{InputSpec, Type};

/// The name of an item in its own conditions.
const ITEM: &str = "it";

impl Compiler<'_> {
    pub(super) fn list(&self, spec: &InputSpec) -> Result<List, FieldError> {
        let len = keys::with_step(self.length_span("len", &spec.len)?, spec)?;
        let of = spec.of.as_deref().ok_or(FieldError::MissingOf)?;
        let sums = self.sums(spec, of)?;
        let scope = self.item_scope(spec, of, sums.len())?;
        let inner = Compiler { scope: &scope };
        let mut list = inner.items(len, of, &sums).map_err(|cause| FieldError::Of(cause.into()))?;
        list.has_index = spec.index.is_some();
        list.has_previous = has_previous(spec);
        list.has_count = spec.count.is_some();
        if spec.same_len == Some(true) {
            tie_length(&mut list.of, self.scope.next_slot() + usize::from(list.has_index))?;
        }
        Ok(List {
            order: keys::order(spec)?,
            sorted_by: item_indices("sorted_by", &spec.sorted_by, &list.of)?,
            distinct: distinct(spec, &list.of)?,
            fixed: keys::fixed_values(spec, &list.of)?,
            total: self.total(spec, &list.of)?,
            sums,
            ..list
        })
    }

    /// It has the slots of [`List::any_item_scope`]. No bound can name one whose name is empty.
    fn item_scope(
        &self,
        spec: &InputSpec,
        of: &InputSpec,
        sums: usize,
    ) -> Result<Scope<'_, Declared>, FieldError> {
        let mut scope = self.scope.nested();
        let names = [("index", &spec.index), ("previous", &spec.previous), ("count", &spec.count)];
        for (key, name) in names {
            let is_free = name.as_ref().is_none_or(|name| self.check_new_name(name).is_ok());
            let is_shared = names.iter().any(|other| other.0 != key && other.1 == name);
            if !is_free || (name.is_some() && is_shared) {
                return Err(FieldError::Needs(key, "a name that nothing else has, such as \"i\""));
            }
        }
        if let Some(name) = &spec.index {
            scope.push(Declared::new(name.clone(), Kind::Int(Span::ANY)));
        }
        if has_previous(spec) {
            let name = spec.previous.clone().unwrap_or_default();
            scope.push(Declared { r#type: rough_type(of), ..Declared::new(name, Kind::Bool) });
        }
        if let Some(name) = &spec.count {
            scope.push(Declared::new(name.clone(), Kind::Int(Span::ANY)));
        }
        for _ in 0..sums {
            scope.push(Declared::new(String::new(), Kind::Int(Span::ANY)));
        }
        Ok(scope)
    }

    /// A list with no rules but those in `of`.
    fn items(&self, len: Span, of: &InputSpec, sums: &[Sum]) -> Result<List, FieldError> {
        let kind = if sums.is_empty() {
            self.kind(of)?
        } else {
            keys::check(of)?;
            self.tuple(of, &Vec::from_iter(sums.iter().map(|sum| sum.text.as_str())))?
        };
        let mut scope = self.scope.nested();
        scope.push(Declared::new(ITEM.to_owned(), kind.clone()));
        let conditions = Compiler { scope: &scope }.conditions_of(of)?;
        let goals = conditions.iter().flat_map(|condition| solve::goals_of(&condition.test));
        Ok(List { goals: goals.collect(), conditions, ..List::new(len, kind) })
    }

    fn sums(&self, spec: &InputSpec, of: &InputSpec) -> Result<Vec<Sum>, FieldError> {
        let mut sums = Vec::new();
        for (text, most) in spec.sums.iter().flatten() {
            if of.r#type != Type::Tuple {
                return Err(FieldError::Needs(
                    "sums",
                    "a list of tuples; use `sum` or `total_len`",
                ));
            }
            let most =
                self.bound(most).map_err(|cause| FieldError::Bound { key: "sums", cause })?;
            sums.push(Sum { text: text.clone(), most });
        }
        Ok(sums)
    }

    fn total(&self, spec: &InputSpec, of: &Kind) -> Result<Option<Span>, FieldError> {
        if spec.sum.is_some() && of.r#type() != bound::Type::Int {
            return Err(FieldError::Needs("sum", "a list of ints; use `total_len` or `sums`"));
        }
        if spec.total_len.is_some() && of.plain().length_span().is_none() {
            return Err(FieldError::Needs("total_len", "a list of strings or lists"));
        }
        if spec.sum.is_some() {
            return self.span("sum", &spec.sum).map(Some);
        }
        self.optional_span("total_len", &spec.total_len)
    }
}

fn has_previous(spec: &InputSpec) -> bool {
    spec.previous.is_some() || spec.same_len == Some(true)
}

/// The type of an item, which its own bounds need before it is compiled.
fn rough_type(of: &InputSpec) -> bound::Type {
    match of.r#type {
        Type::Int => bound::Type::Int,
        Type::Float => bound::Type::Float,
        Type::Bool => bound::Type::Bool,
        Type::String | Type::BigInt => bound::Type::Text,
        Type::Tuple => bound::Type::Tuple(of.items.iter().flatten().map(rough_type).collect()),
        _ => bound::Type::Any,
    }
}

/// Narrows the length of each item to that of the one before, which is in a slot.
fn tie_length(of: &mut Kind, previous: usize) -> Result<(), FieldError> {
    let len = match of {
        Kind::String(text) => &mut text.len,
        Kind::List(List { len, .. }) | Kind::Permutation { len, .. } => len,
        Kind::Int(_)
        | Kind::Float(_)
        | Kind::Bool
        | Kind::Tuple(_)
        | Kind::Grid(_)
        | Kind::Matrix(_)
        | Kind::Graph(_)
        | Kind::Member(_)
        | Kind::OneOf(_)
        | Kind::Nodes(_)
        | Kind::Calls(_) => {
            return Err(FieldError::Needs("same_len", "a list of lists, or of strings with `len`"));
        }
    };
    if !len.is_exact() {
        len.low = Bound::apply(Operator::Max, len.low.clone(), Bound::Slot(previous));
        len.high = Bound::apply(Operator::Min, len.high.clone(), Bound::Slot(previous));
    }
    Ok(())
}

fn distinct(spec: &InputSpec, of: &Kind) -> Result<Option<Distinct>, FieldError> {
    let by = item_indices("distinct_by", &spec.distinct_by, of)?;
    let is_unordered =
        !of.is_scalar() && spec.distinct.as_ref().is_some_and(|word| word == "unordered");
    let is_distinct = is_unordered || keys::distinct(spec)?.is_some() || !by.is_empty();
    Ok(is_distinct.then_some(Distinct { by, is_unordered }))
}

fn item_indices(
    key: Key,
    names: &Option<Vec<String>>,
    of: &Kind,
) -> Result<Vec<usize>, FieldError> {
    let mut indices = Vec::new();
    for name in names.iter().flatten() {
        let tuple = of.as_tuple().ok_or(FieldError::Needs(key, "a list of tuples"))?;
        let index = tuple.fields.iter().position(|field| field.name == *name);
        indices.push(index.ok_or_else(|| FieldError::UnknownItem { key, name: name.clone() })?);
    }
    Ok(indices)
}
