//! `[[input]]` as it is written.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One `[[input]]` table, or the `of` or one of the `items` inside it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputSpec {
    pub(super) name: Option<String>,
    pub(super) r#type: Type,
    pub(super) range: Option<Value>,
    pub(super) decimals: Option<u8>,
    pub(super) len: Option<Value>,
    pub(super) alphabet: Option<String>,
    pub(super) of: Option<Box<InputSpec>>,
    pub(super) sorted: Option<Value>,
    pub(super) distinct: Option<Value>,
    pub(super) items: Option<Vec<InputSpec>>,
    pub(super) lines: Option<Vec<String>>,
    pub(super) rows: Option<Value>,
    pub(super) cols: Option<Value>,
    pub(super) cells: Option<String>,
    pub(super) once: Option<Value>,
    pub(super) first: Option<i32>,
    pub(super) nodes: Option<Value>,
    pub(super) edges: Option<Value>,
    pub(super) weight: Option<Value>,
    pub(super) directed: Option<bool>,
    pub(super) connected: Option<bool>,
    pub(super) acyclic: Option<bool>,
    pub(super) self_loops: Option<bool>,
    pub(super) multi_edges: Option<bool>,
    pub(super) search: Option<bool>,
    pub(super) complete: Option<bool>,
    pub(super) perfect: Option<bool>,
    pub(super) full: Option<bool>,
    pub(super) max_depth: Option<usize>,
    pub(super) from: Option<String>,
    pub(super) differs_from: Option<String>,
    pub(super) class: Option<String>,
    pub(super) constructor: Option<Vec<InputSpec>>,
    pub(super) methods: Option<Vec<MethodSpec>>,
    pub(super) over_calls: Option<Trend>,
    pub(super) values: Option<Vec<Value>>,
    pub(super) step: Option<Value>,
    pub(super) sum_of: Option<String>,
    pub(super) terms: Option<usize>,
    pub(super) unique: Option<bool>,
    pub(super) pattern: Option<String>,
    pub(super) format: Option<Format>,
    pub(super) fixed: Option<FixedSpec>,
    pub(super) sum: Option<Value>,
    pub(super) total_len: Option<Value>,
    pub(super) sums: Option<Map<String, Value>>,
    pub(super) same_len: Option<bool>,
    pub(super) sorted_by: Option<Vec<String>>,
    pub(super) distinct_by: Option<Vec<String>>,
    pub(super) index: Option<String>,
    pub(super) previous: Option<String>,
    pub(super) count: Option<String>,
    pub(super) kinds: Option<Vec<InputSpec>>,
    pub(super) area: Option<Value>,
    pub(super) symmetric: Option<bool>,
    pub(super) as_lists: Option<bool>,
    #[serde(default)]
    pub(super) r#where: Conditions,
}

/// `where`: one condition, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "OneOrMany")]
pub struct Conditions(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl From<OneOrMany> for Conditions {
    fn from(written: OneOrMany) -> Self {
        match written {
            OneOrMany::One(condition) => Self(vec![condition]),
            OneOrMany::Many(conditions) => Self(conditions),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FixedSpec {
    pub first: Option<Value>,
    pub last: Option<Value>,
    pub diagonal: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Date,
    Brackets,
}

/// One of the `methods` of a call sequence.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MethodSpec {
    pub name: String,
    #[serde(default)]
    pub arguments: Vec<InputSpec>,
    #[serde(default)]
    pub adds: bool,
    #[serde(default)]
    pub removes: bool,
    #[serde(default)]
    pub needs_item: bool,
}

/// How an argument goes on from one call to the next.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    NonDecreasing,
    Increasing,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    Int,
    BigInt,
    Float,
    Bool,
    String,
    List,
    Tuple,
    OneOf,
    Grid,
    Permutation,
    Tree,
    Graph,
    LinkedList,
    BinaryTree,
    NaryTree,
    AdjacencyList,
    RandomList,
    Member,
    Calls,
}

impl Type {
    pub fn keys(self) -> &'static str {
        match self {
            Self::Int => "range, step, values, sum_of, terms, unique",
            Self::BigInt => "range",
            Self::Float => "range, decimals, values",
            Self::Bool => "no other key",
            Self::String => {
                "len, step, alphabet, sorted, distinct, fixed, values, pattern, format, range"
            }
            Self::List | Self::LinkedList => {
                "len, of, step, sorted, distinct, fixed, sum, total_len, sums, same_len, \
                 sorted_by, distinct_by, index, previous, count"
            }
            Self::OneOf => "kinds",
            Self::Tuple => "items, lines",
            Self::Grid => "rows, cols, cells, once, of, area, fixed, symmetric, distinct, as_lists",
            Self::Permutation => "len, first",
            Self::Tree => "nodes, first, weight",
            Self::Graph => {
                "nodes, edges, first, weight, directed, connected, acyclic, self_loops, multi_edges"
            }
            Self::BinaryTree => "nodes, of, distinct, search, complete, perfect, full, max_depth",
            Self::NaryTree => "nodes, of, distinct, max_depth",
            Self::AdjacencyList => "nodes",
            Self::RandomList => "len, of",
            Self::Member => "from, differs_from",
            Self::Calls => "class, len, constructor, methods",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

impl InputSpec {
    /// The first key that is set, but is not one of these, which have commas between them.
    pub(super) fn key_besides(&self, allowed: &str) -> Option<&'static str> {
        macro_rules! given {
            ($($key:ident)*) => { [$(self.$key.is_some().then_some(stringify!($key))),*] };
        }
        let given = given!(range decimals len alphabet of sorted distinct items lines rows cols cells
            once first nodes edges weight directed connected acyclic self_loops multi_edges
            search complete perfect full max_depth from differs_from class constructor methods
            over_calls values step sum_of terms unique pattern format fixed sum total_len sums
            same_len sorted_by distinct_by index previous count kinds area symmetric as_lists);
        let allowed: Vec<&str> = allowed.split(", ").collect();
        given.into_iter().flatten().find(|key| !allowed.contains(key))
    }
}
