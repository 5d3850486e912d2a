//! The tables of linked lists, trees and other nodes, and of their members.

use serde_json::Value;

use super::{Compiler, FieldError, Key, keys};
use crate::shape::kind::{List, Member, Order, Source, Tree};
use crate::shape::spec::InputSpec;
use crate::shape::tree::Branching;

impl Compiler<'_> {
    pub(super) fn linked_list(&self, spec: &InputSpec) -> Result<List, FieldError> {
        let list = self.list(spec)?;
        if !list.of.is_scalar() {
            return Err(FieldError::NodeIsNotScalar);
        }
        Ok(List { is_linked: true, ..list })
    }

    pub(super) fn random_list(&self, spec: &InputSpec) -> Result<List, FieldError> {
        self.node_values("len", &spec.len, spec)
    }

    /// The values that the nodes hold. `key` is the one that counts them.
    fn node_values(
        &self,
        key: Key,
        count: &Option<Value>,
        spec: &InputSpec,
    ) -> Result<List, FieldError> {
        let list = List::new(self.length_span(key, count)?, self.cell(spec)?);
        if !list.of.is_scalar() {
            return Err(FieldError::NodeIsNotScalar);
        }
        Ok(List { distinct: keys::distinct(spec)?, ..list })
    }

    pub(super) fn tree(&self, spec: &InputSpec, branching: Branching) -> Result<Tree, FieldError> {
        let order = if spec.search == Some(true) { Order::Ascending } else { Order::Any };
        let values = List { order, ..self.node_values("nodes", &spec.nodes, spec)? };
        if spec.max_depth == Some(0) {
            return Err(FieldError::NoDepth);
        }
        let perfect = spec.perfect.unwrap_or(false);
        Ok(Tree {
            branching,
            values,
            complete: perfect || spec.complete.unwrap_or(false),
            perfect,
            full: spec.full.unwrap_or(false),
            max_depth: spec.max_depth.unwrap_or(usize::MAX),
        })
    }

    pub(super) fn member(&self, spec: &InputSpec) -> Result<Member, FieldError> {
        let name = spec.from.as_ref().ok_or(FieldError::Missing("from", "\"root\""))?;
        let (from, source) = self.reference("from", name)?;
        source.is_referenced.set(true);
        let of = source.kind.held().ok_or_else(|| FieldError::HasNoMembers(name.clone()))?;
        let mut differs_from = None;
        if let Some(name) = &spec.differs_from {
            let (reference, other) = self.reference("differs_from", name)?;
            if !other.kind.is_scalar() {
                return Err(FieldError::CannotDiffer(name.clone()));
            }
            other.is_referenced.set(true);
            differs_from = Some(reference);
        }
        Ok(Member { from: Source::Input(from), differs_from, of: Box::new(of.plain().clone()) })
    }
}
