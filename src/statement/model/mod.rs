//! What a page says, in no particular language: the form of the input, facts about its places,
//! and how answers are judged.

mod expression;
mod fact;
mod form;
mod page;
mod sample;

pub use expression::{Expr, Measure, Operator, Quantity};
pub use fact::{Fact, Property, Relation, Sentence};
pub use form::{Form, Input, NodeType, Place, Record, Step};
pub use page::{Inputs, Order, Page, Settings, Stated};
pub use sample::{Sample, are_rectangular, is_refuted, seen, seen_numbers};
