//! Strings.

use super::sequence::{Fixed, Order};
use crate::shape::bound::Span;
use crate::shape::form::Form;

#[derive(Clone, Debug)]
pub struct Text {
    pub len: Span,
    /// Simplest first.
    pub alphabet: Vec<char>,
    pub may_be_empty: bool,
    pub order: Order,
    pub distinct: bool,
    pub fixed: Fixed<char>,
    pub form: Option<Form>,
    /// False for a word, or a short form such as a time, whose length is no matter of size.
    pub is_sized: bool,
}

impl Text {
    pub const ANY: Self = Self {
        len: Span::ANY,
        alphabet: Vec::new(),
        may_be_empty: false,
        order: Order::Any,
        distinct: false,
        fixed: Fixed::NONE,
        form: None,
        is_sized: true,
    };

    pub fn new(len: Span, alphabet: Vec<char>) -> Self {
        Self { may_be_empty: len.low.constant() == Some(0), len, alphabet, ..Self::ANY }
    }

    /// Whether any letters of the alphabet will do.
    pub fn is_plain(&self) -> bool {
        self.form.is_none() && self.order == Order::Any && !self.distinct && self.fixed.is_empty()
    }

    pub fn has_blank(&self) -> bool {
        self.alphabet.iter().chain(self.fixed.values()).any(|letter| letter.is_whitespace())
    }
}
