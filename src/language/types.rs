//! The types of parameters and results, as the judge sees them in every language.

use super::nodes::Layout;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Type {
    /// The file does not say, or only its compiler can tell. A value goes as it is written.
    #[default]
    Unknown,
    /// The result of a function that returns none.
    Nothing,
    Bool,
    Integer {
        bits: u32,
        signed: bool,
    },
    BigInteger,
    Float,
    /// One character, up to this one: a byte in C++, a UTF-16 unit in Java.
    Char(char),
    /// A string of bytes in UTF-8, which cannot hold half of a surrogate pair.
    Utf8String,
    String,
    List(Box<Type>),
    /// A list of exactly this length.
    Array(Box<Type>, usize),
    Pair(Box<Type>, Box<Type>),
    /// A node, or null.
    Node(Layout),
    /// A result that yields its items on demand.
    Iterator,
    /// A type that no case can describe, by its name.
    Unsupported(String),
}

impl Type {
    pub fn signed(bits: u32) -> Self {
        Self::Integer { bits, signed: true }
    }

    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// The type of the items, through any number of lists.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(item) | Self::Array(item, _) => item.innermost(),
            other => other,
        }
    }

    pub fn innermost_mut(&mut self) -> &mut Self {
        match self {
            Self::List(item) | Self::Array(item, _) => item.innermost_mut(),
            other => other,
        }
    }

    /// Whether it is a string or a character, or lists of them.
    pub fn holds_text(&self) -> bool {
        matches!(self.innermost(), Self::String | Self::Utf8String | Self::Char(_))
    }

    pub fn is_number_or_bool(&self) -> bool {
        matches!(self, Self::Integer { .. } | Self::BigInteger | Self::Float | Self::Bool)
    }

    /// The layout of the nodes that it is, or is a list of.
    pub fn layout(&self) -> Option<Layout> {
        match self.innermost() {
            Self::Node(layout) => Some(*layout),
            _ => None,
        }
    }

    /// The name of the first part of it that no case can describe.
    pub fn unsupported_part(&self) -> Option<&str> {
        match self {
            Self::Unsupported(name) => Some(name),
            Self::List(item) | Self::Array(item, _) => item.unsupported_part(),
            Self::Pair(first, second) => first.unsupported_part().or(second.unsupported_part()),
            _ => None,
        }
    }
}
