//! The checks that turn `[[input]]`, as it is written, into [`Kind`]s.

mod calls;
mod error;
mod grid;
mod keys;
mod list;
mod nodes;
mod number;
mod record;
mod text;

use std::cell::Cell;

use serde_json::Value;

use super::bound::{self, Bound, BoundError, Span};
use super::kind::{Condition, Graph, Kind, Nodes, OneOf, Reference};
use super::layout;
use super::scope::Scope;
use super::spec::{InputSpec, Type};
use super::tree::Branching;
use super::{Shape, SpecError};
use error::{FieldError, Key, RecordError};
use record::RecordSpec;

pub fn compile(
    inputs: &[InputSpec],
    lines: Option<&[String]>,
    conditions: &[String],
) -> Result<Shape, SpecError> {
    whole_input(&RecordSpec { fields: inputs, lines, conditions, sums: &[] }).map_err(|error| {
        let message = error.to_string();
        match error {
            RecordError::Unnamed { index } | RecordError::Field { index, .. } => {
                SpecError { input: Some(index), key: "input", message }
            }
            RecordError::Layout(_) => SpecError { input: None, key: "lines", message },
            RecordError::Expression { key, .. } => SpecError { input: None, key, message },
        }
    })
}

fn whole_input(input: &RecordSpec) -> Result<Shape, RecordError> {
    if let Some(index) = input.fields.iter().position(|input| input.name.is_none()) {
        return Err(RecordError::Unnamed { index });
    }
    if let [spec @ InputSpec { name: Some(name), r#type: Type::Calls, .. }] = input.fields
        && input.lines.is_none()
    {
        return calls::class(name, spec, input.conditions).map_err(|cause| RecordError::Field {
            index: 0,
            name: name.clone(),
            cause: cause.into(),
        });
    }
    let record = Compiler { scope: &Scope::empty() }.record(input)?;
    if input.lines.is_some() {
        layout::check(&record)?;
    }
    Ok(Shape::of_record(record, None))
}

/// Something that bounds may name.
struct Declared {
    name: String,
    kind: Kind,
    r#type: bound::Type,
    /// Set when a length turns out to depend on it.
    is_count: Cell<bool>,
    /// Set when a `member` names it.
    is_referenced: Cell<bool>,
    /// Set when an expression needs its contents.
    is_read: Cell<bool>,
}

impl Declared {
    fn new(name: String, kind: Kind) -> Self {
        Self {
            name,
            r#type: kind.r#type(),
            kind,
            is_count: Cell::new(false),
            is_referenced: Cell::new(false),
            is_read: Cell::new(false),
        }
    }
}

/// Compiles the tables that stand at one place, and so can name the same fields.
struct Compiler<'a> {
    scope: &'a Scope<'a, Declared>,
}

impl Compiler<'_> {
    fn check_new_name(&self, name: &str) -> Result<(), FieldError> {
        if !bound::is_name(name) {
            return Err(FieldError::BadName);
        }
        if self.scope.find(|field| field.name == name).is_some() {
            return Err(FieldError::RepeatedName);
        }
        Ok(())
    }

    /// The `where` of any table but a tuple is left to the record or the list that holds it.
    fn kind(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        keys::check(spec)?;
        if let Some(values) = &spec.values {
            return number::listed(spec, values);
        }
        Ok(match spec.r#type {
            Type::Int => self.int(spec)?,
            Type::BigInt => Kind::String(text::big_int(spec)?),
            Type::Float => Kind::Float(self.float(spec)?),
            Type::Bool => Kind::Bool,
            Type::String => Kind::String(self.text(spec)?),
            Type::List => Kind::List(self.list(spec)?),
            Type::Tuple => self.tuple(spec, &[])?,
            Type::OneOf => Kind::OneOf(self.one_of(spec)?),
            Type::Grid => self.grid(spec)?,
            Type::Permutation => Kind::Permutation {
                len: self.length_span("len", &spec.len)?,
                first: spec.first.unwrap_or(1).into(),
            },
            Type::Tree | Type::Graph => Kind::Graph(self.graph(spec)?),
            Type::LinkedList => Kind::List(self.linked_list(spec)?),
            Type::BinaryTree => Kind::Nodes(Nodes::Tree(self.tree(spec, Branching::Binary)?)),
            Type::NaryTree => Kind::Nodes(Nodes::Tree(self.tree(spec, Branching::Nary)?)),
            Type::RandomList => Kind::Nodes(Nodes::RandomList(self.random_list(spec)?)),
            Type::AdjacencyList => {
                Kind::Nodes(Nodes::Adjacency(self.length_span("nodes", &spec.nodes)?))
            }
            Type::Member => Kind::Member(self.member(spec)?),
            Type::Calls => return Err(FieldError::CallsNotAlone),
        })
    }

    /// A table that neither a record nor a list holds.
    fn unconditioned(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        if !record::outer_conditions(spec).is_empty() {
            return Err(FieldError::MisplacedCondition);
        }
        self.kind(spec)
    }

    /// The `of` of a grid or of nodes.
    fn cell(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        let of = spec.of.as_ref().ok_or(FieldError::MissingOf)?;
        self.unconditioned(of).map_err(|cause| FieldError::Of(cause.into()))
    }

    fn one_of(&self, spec: &InputSpec) -> Result<OneOf, FieldError> {
        let mut kinds = Vec::new();
        for (number, kind) in (1..).zip(spec.kinds.iter().flatten()) {
            let kind = self.unconditioned(kind);
            kinds.push(kind.map_err(|cause| FieldError::InKind { number, cause: cause.into() })?);
        }
        if kinds.is_empty() {
            return Err(FieldError::Needs("kinds", "a table for each kind, like `items`"));
        }
        Ok(OneOf { kinds })
    }

    fn graph(&self, spec: &InputSpec) -> Result<Graph, FieldError> {
        let is_tree = spec.r#type == Type::Tree;
        let graph = Graph {
            nodes: self.length_span("nodes", &spec.nodes)?,
            edges: if is_tree { None } else { Some(self.length_span("edges", &spec.edges)?) },
            first: spec.first.unwrap_or(1).into(),
            weight: self.optional_span("weight", &spec.weight)?,
            directed: spec.directed.unwrap_or(false),
            connected: spec.connected.unwrap_or(is_tree),
            acyclic: spec.acyclic.unwrap_or(false),
            self_loops: spec.self_loops.unwrap_or(false),
            multi_edges: spec.multi_edges.unwrap_or(false),
        };
        if graph.acyclic && (!graph.directed || graph.self_loops) {
            return Err(FieldError::CannotBeAcyclic);
        }
        Ok(graph)
    }

    fn span(&self, key: Key, value: &Option<Value>) -> Result<Span, FieldError> {
        let value = value.as_ref().ok_or(FieldError::missing_bounds(key))?;
        let span = Span::new(value, &|name| self.resolve(name))
            .map_err(|cause| FieldError::Bound { key, cause })?;
        self.mark_read(&span.low);
        self.mark_read(&span.high);
        Ok(span)
    }

    fn optional_span(&self, key: Key, value: &Option<Value>) -> Result<Option<Span>, FieldError> {
        if value.is_some() { self.span(key, value).map(Some) } else { Ok(None) }
    }

    fn bound(&self, value: &Value) -> Result<Bound, BoundError> {
        Bound::new(value, &|name| self.resolve(name)).inspect(|bound| self.mark_read(bound))
    }

    fn condition(&self, text: &str) -> Result<Condition, BoundError> {
        let test = bound::condition(text, &|name| self.resolve(name))?;
        self.mark_read(&test);
        Ok(Condition { text: text.to_owned(), test })
    }

    /// A span of lengths. The ints that it names become counts.
    fn length_span(&self, key: Key, value: &Option<Value>) -> Result<Span, FieldError> {
        let span = self.span(key, value)?;
        if span.low.constant().is_some_and(|low| low < 0) {
            return Err(FieldError::NegativeLength(key));
        }
        self.mark_counts(&span);
        Ok(span)
    }

    fn mark_counts(&self, span: &Span) {
        for slot in span.slots() {
            if let Some(field) = self.scope.get(slot)
                && let Some(range) = field.kind.as_int()
                && !field.is_count.get()
            {
                field.is_count.set(true);
                // What bounds a count must grow and shrink with it.
                self.mark_counts(range);
            }
        }
    }

    fn mark_read(&self, expression: &Bound) {
        for node in expression.nodes() {
            if let Bound::Contents(slot) = node
                && let Some(field) = self.scope.get(*slot)
            {
                field.is_read.set(true);
            }
        }
    }

    /// The input that `key` names.
    fn reference(&self, key: Key, name: &str) -> Result<(Reference, &Declared), FieldError> {
        let Some((slot, field)) = self.scope.find(|field| field.name == name) else {
            return Err(FieldError::UnknownInput { key, name: name.to_owned() });
        };
        Ok((Reference { slot, name: name.to_owned() }, field))
    }

    fn resolve(&self, name: &str) -> Option<(usize, bound::Type)> {
        let (slot, field) = self.scope.find(|field| field.name == name)?;
        Some((slot, field.r#type.clone()))
    }
}
