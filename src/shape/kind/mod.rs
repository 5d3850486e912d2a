//! The checked form of `[[input]]`, which every other part of this folder walks.

mod calls;
mod graph;
mod grid;
mod list;
mod member;
mod nodes;
mod one_of;
mod queries;
mod record;
mod sequence;
mod text;

use std::ops::RangeInclusive;

use super::bound::{Bound, Span};
use super::scope::Scope;
pub use super::value::{characters, items, items_mut, length, measure, order, simplest, string_of};
pub use calls::{Calls, History, Method};
pub use graph::Graph;
pub use grid::{Dimensions, Frame, Grid, GridCell, Matrix, Size, rows_of};
pub use list::{Distinct, List, Sum, adjust_sum, total_of};
pub use member::{Member, Reference, Source, SumOf, is_among, ways};
pub use nodes::{Nodes, Tree};
pub use one_of::{Fit, OneOf};
pub use record::{Condition, Field, Record};
pub use sequence::{Fixed, Order};
pub use text::Text;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a description has few, and is made once")]
pub enum Kind {
    Int(Span),
    Float(Float),
    Bool,
    String(Text),
    List(List),
    Tuple(Record),
    /// Rows are strings.
    Grid(Grid),
    /// A grid with `of`: rows are lists.
    Matrix(Matrix),
    Permutation {
        len: Span,
        first: i64,
    },
    Graph(Graph),
    Member(Member),
    OneOf(OneOf),
    Nodes(Nodes),
    Calls(Calls),
}

#[derive(Clone, Debug)]
pub struct Float {
    pub ends: [FloatBound; 2],
    pub decimals: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum FloatBound {
    Fixed(f64),
    Named(Bound),
}

impl FloatBound {
    fn at(&self, scope: &Scope) -> Option<f64> {
        match self {
            Self::Fixed(number) => Some(*number),
            Self::Named(bound) => Some(bound.at(scope)? as f64),
        }
    }
}

impl Float {
    pub fn at(&self, scope: &Scope) -> RangeInclusive<f64> {
        let [low, high] = &self.ends;
        low.at(scope).unwrap_or(f64::MIN)..=high.at(scope).unwrap_or(f64::MAX)
    }
}

/// The number that `decimals` digits after the point spell.
pub fn rounded(number: f64, decimals: usize) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

fn at_least(least: i64, range: RangeInclusive<i64>) -> RangeInclusive<i64> {
    least.max(*range.start())..=*range.end()
}
