//! What sentences say about an input.

use serde_json::Value;

use super::expression::{Expr, Quantity};
use super::form::{Form, Place, Record, Step};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// Items of different lists are taken at the same index.
    Compare(Expr, Relation, Expr),
    /// The remainder of a quantity, divided by a step.
    Remainder {
        of: Quantity,
        step: i128,
        remainder: i128,
    },
    Is(Place, Property),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Differs,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// Of a single value. Make it with [`Fact::one_of`].
    OneOf(Vec<Value>),
    /// Of a string: its characters, simplest first.
    Alphabet(Vec<char>),
    /// Of a string or a list of digits. "0" itself is allowed.
    NoLeadingZero,
    /// Of a string: no two blanks are neighbours.
    SingleSpaces,
    /// Of a string: no blank is first or last.
    Trimmed,
    /// Of a string: it has more than blanks.
    NotBlank,
    /// Of a list, a string or a grid: it holds this value at least so often.
    Contains(Value, i128),
    /// Of a string of brackets.
    Balanced,
    /// Of a string, as `pattern` in judge.toml.
    Pattern(String),
    /// Of an item of a short list: the page's name for it.
    Named(String),
    /// Of a single value: it is an item of that list or tree.
    MemberOf(Place),
    /// Of an int: it is the sum of two items of that list, in one way only.
    UniqueSumOf(Place),
    /// Of a list, a string, a column of a list, or an argument over all calls.
    /// With `Distinct`, it increases strictly.
    Ascending,
    Descending,
    /// Ascending, and then rotated.
    Rotated,
    /// Of a list, a string, a tree, or a column of a list.
    Distinct,
    /// Of a grid: all its cells differ.
    DistinctCells,
    /// Of a list of single values: each differs from the one before.
    NeighboursDiffer,
    /// Of a list, a string or a grid: its `first`, `last` or `diagonal` holds this value.
    Fixed(&'static str, Value),
    /// Of a list: each number once, from this one on.
    Permutation(i128),
    /// Of a list: a permutation, where the bounds of its items say of what.
    SomePermutation,
    /// Of a list: it has the items of that one, each as often.
    Rearranges(Place),
    /// Of a list of tuples: no two agree in all these columns.
    DistinctColumns(Vec<usize>),
    /// Of a list of tuples: this expression on a tuple's items adds up to at most this number.
    SumAtMost(Expr, i64),
    /// Of a list of lists or of strings: they are equally long.
    Rectangular,
    /// Of a grid: exactly one cell holds this.
    Once(Value),
    Symmetric,
    /// Of a list of edges, whose first two columns are nodes.
    Tree,
    Connected,
    Directed,
    Undirected,
    Acyclic,
    NoRepeatedEdges,
    NoSelfLoops,
    /// Of a binary tree.
    Search,
    Complete,
    Perfect,
    Full,
    MaxDepth(i128),
    /// Of a method: it `adds` an item, `removes` one, or `needs_item`.
    Effect(&'static str),
}

/// A constraint or a promise. It is read if it is understood, and all its facts are enforced.
#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    /// In the page's words.
    pub text: String,
    pub facts: Vec<Fact>,
    /// Whether the facts are all that it says about the input.
    pub is_understood: bool,
}

impl Relation {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Differs => left != right,
        }
    }
}

impl Property {
    /// Whether it makes a list of edges a graph.
    pub fn is_of_edges(&self) -> bool {
        matches!(
            self,
            Self::Tree
                | Self::Connected
                | Self::Acyclic
                | Self::NoRepeatedEdges
                | Self::NoSelfLoops
        )
    }
}

impl Sentence {
    /// `facts` is None if the sentence is not understood.
    pub fn new(text: &str, facts: Option<Vec<Fact>>) -> Self {
        let is_understood = facts.is_some();
        Self { text: text.to_owned(), facts: facts.unwrap_or_default(), is_understood }
    }

    /// What the page does not say. Its facts are enforced, and yet it is listed as unread.
    pub fn assumed(text: &str, facts: Vec<Fact>) -> Self {
        Self { text: format!("assumed: {text}"), facts, is_understood: false }
    }
}

impl Fact {
    pub fn between(low: Expr, middle: Expr, high: Expr) -> Vec<Self> {
        vec![
            Self::Compare(low, Relation::AtMost, middle.clone()),
            Self::Compare(middle, Relation::AtMost, high),
        ]
    }

    pub fn length_is(place: &Place, length: usize) -> Self {
        Self::Compare(Expr::length(place), Relation::Equal, Expr::Number(length as i128))
    }

    /// One fact for each two of the expressions.
    pub fn pairwise(all: &[Expr], relation: Relation) -> Vec<Self> {
        let mut facts = Vec::new();
        for (index, left) in all.iter().enumerate() {
            for right in &all[index + 1..] {
                facts.push(Self::Compare(left.clone(), relation, right.clone()));
            }
        }
        facts
    }

    /// What this sign between each item and the next says of the list.
    pub fn of_neighbours(list: &Place, sign: &str) -> Option<Vec<Self>> {
        let properties: &[Property] = match sign {
            "<" => &[Property::Ascending, Property::Distinct],
            "<=" => &[Property::Ascending],
            ">" => &[Property::Descending, Property::Distinct],
            ">=" => &[Property::Descending],
            "!=" => &[Property::NeighboursDiffer],
            _ => return None,
        };
        Some(properties.iter().map(|property| Self::Is(list.clone(), property.clone())).collect())
    }

    /// No two rows agree in all these columns. None unless they are columns of one list.
    pub fn distinct_columns(columns: &[Place]) -> Option<Self> {
        let row = columns.first()?.parent();
        let mut indexes = Vec::new();
        for column in columns {
            match column.0[..] {
                [.., Step::Each, Step::At(index)] if column.parent() == row => indexes.push(index),
                _ => return None,
            }
        }
        Some(Self::Is(row.parent(), Property::DistinctColumns(indexes)))
    }

    /// The choices for a character are its string's alphabet. None if they are of another type.
    pub fn one_of(record: &Record, place: &Place, values: Vec<Value>) -> Option<Self> {
        let fits = match record.form(place)? {
            Form::Character if place.is_each() => {
                let characters = values.iter().map(single_character).collect::<Option<_>>()?;
                return Some(Self::Is(place.parent(), Property::Alphabet(characters)));
            }
            Form::Int | Form::Unknown => values.iter().all(Value::is_i64),
            Form::Text => values.iter().all(Value::is_string),
            Form::Bool => values.iter().all(Value::is_boolean),
            _ => false,
        };
        (fits && !values.is_empty()).then(|| Self::Is(place.clone(), Property::OneOf(values)))
    }

    pub fn is_any(&self, properties: &[Property]) -> bool {
        matches!(self, Self::Is(_, property) if properties.contains(property))
    }

    pub fn is_distinctness(&self) -> bool {
        self.is_any(&[Property::Distinct, Property::DistinctCells, Property::NoRepeatedEdges])
            || matches!(self, Self::Is(_, Property::Permutation(_) | Property::DistinctColumns(_)))
            || matches!(self, Self::Compare(_, Relation::Differs, _))
    }

    /// Whether it lists the values or the characters that are allowed.
    pub fn lists_values(&self) -> bool {
        matches!(self, Self::Is(_, Property::Alphabet(_) | Property::OneOf(_)))
    }

    /// Also "at most 1", which leaves only 0 and 1.
    pub fn is_alphabet(&self) -> bool {
        self.lists_values() || matches!(self, Self::Compare(_, Relation::AtMost, Expr::Number(1)))
    }

    pub fn is_remainder(&self) -> bool {
        matches!(self, Self::Remainder { .. })
    }

    /// With repeats. A property has none.
    pub fn quantities(&self) -> Vec<&Quantity> {
        match self {
            Self::Compare(left, _, right) => [left.quantities(), right.quantities()].concat(),
            Self::Remainder { of, .. } => vec![of],
            Self::Is(..) => Vec::new(),
        }
    }

    /// The places that it is about.
    pub fn places(&self) -> Vec<&Place> {
        match self {
            Self::Is(place, _) => vec![place],
            _ => self.quantities().into_iter().map(|quantity| &quantity.place).collect(),
        }
    }
}

/// `'a'`, or a digit that is written without quotes.
fn single_character(value: &Value) -> Option<char> {
    match value {
        Value::String(text) => text.parse().ok(),
        other => other.to_string().parse().ok(),
    }
}
