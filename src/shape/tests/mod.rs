//! Tests of whole shapes, written as `judge.toml` would have them.

mod calls;
mod challenges;
mod families;
mod generate;
mod meeting_rules;
mod mutate;
mod nodes;
mod rules;
mod shrink;
mod spec;
mod text;

use serde::Deserialize;
use serde_json::Value;

use super::kind::{items, measure};
use super::{InputSpec, Shape, SpecError};

const BOARD: &str = r#"input = [{ name = "board", type = "grid", rows = [3, 100], cols = [3, 100], cells = ".D", once = "RG" }]"#;

const ARRAY: &str = r#"lines = ["n", "a"]
input = [{ name = "n", type = "int", range = [1, 200000] },
  { name = "a", type = "list", len = "n", of = { type = "int", range = [-1e9, 1e9] } }]"#;

const TREE: &str = r#"lines = ["n root", "edges"]
input = [{ name = "n", type = "int", range = [1, 100000] },
  { name = "root", type = "int", range = [1, "n"] },
  { name = "edges", type = "tree", nodes = "n", weight = [1, 1000] }]"#;

const GRAPH: &str = r#"lines = ["n m", "edges"]
input = [{ name = "n", type = "int", range = [1, 1000] },
  { name = "m", type = "int", range = ["n-1", "min(5000, n*(n-1)/2)"] },
  { name = "edges", type = "graph", nodes = "n", edges = "m", connected = true }]"#;

const QUERIES: &str = r#"lines = ["n q", "a", "queries"]
input = [{ name = "n", type = "int", range = [1, 1000] }, { name = "q", type = "int", range = [1, 1000] },
  { name = "a", type = "list", len = "n", of = { type = "int", range = [0, 1000] } },
  { name = "queries", type = "list", len = "q", of = { type = "tuple", items = [
    { name = "l", type = "int", range = [1, "n"] }, { type = "int", range = ["l", "n"] }] } }]"#;

const TESTS: &str = r#"lines = ["t", "tests"]
input = [{ name = "t", type = "int", range = [1, 100] },
  { name = "tests", type = "list", len = "t", of = { type = "tuple", lines = ["n", "a", "s"], items = [
    { name = "n", type = "int", range = [0, "2000/t"] },
    { name = "a", type = "list", len = "2*n", of = { type = "bool" } },
    { name = "s", type = "string", len = "n", alphabet = "()" }] } }]"#;

const WORDS: &str = r#"lines = ["x y title", "h w", "map", "heights", "p", "words..."]
input = [{ name = "x", type = "float", range = [-0.5, 1e12] },
  { name = "y", type = "float", range = [0.001, 1], decimals = 3 },
  { name = "title", type = "string", len = [0, 9], alphabet = "a-c 한" },
  { name = "h", type = "int", range = [1, 9] }, { name = "w", type = "int", range = [1, 9] },
  { name = "map", type = "grid", rows = "h", cols = "w", cells = "0-9", once = "SE" },
  { name = "heights", type = "grid", rows = "h", cols = "rows", of = { type = "int", range = ["-2^63", "2^63-1"] } },
  { name = "p", type = "permutation", len = [0, 30], first = 0 },
  { name = "words", type = "list", len = [1, 50], sorted = true, distinct = true, of = { type = "string", len = [1, 5] } }]"#;

const ARGUMENTS: &str = r#"input = [
  { name = "nums", type = "list", len = [2, 10000], distinct = true, of = { type = "int", range = [1, 10000] } },
  { name = "k", type = "int", range = [0, "len(nums)-1"] },
  { name = "ragged", type = "list", len = [0, 9], of = { type = "list", len = [0, 9], of = { type = "float", range = [1e-9, 2e-9] } } },
  { name = "tree", type = "tree", nodes = [1, 50], first = 0 },
  { name = "dag", type = "graph", nodes = "len(nums)", edges = [0, 50], directed = true, acyclic = true },
  { name = "multi", type = "graph", nodes = 3, edges = [1, 50], self_loops = true, multi_edges = true }]"#;

const NUMBERS: &str = r#"lines = ["a b"]
input = [{ name = "a", type = "int", range = [-1e9, 1e9] }, { name = "b", type = "int", range = ["a", 1e9] }]"#;

const ANCESTOR: &str = r#"input = [
  { name = "root", type = "binary_tree", nodes = [2, 100000], distinct = true, of = { type = "int", range = [-1e9, 1e9] } },
  { name = "p", type = "member", from = "root" }, { name = "q", type = "member", from = "root", differs_from = "p" }]"#;

const CYCLE: &str = r#"input = [{ name = "head", type = "linked_list", len = [0, 10000], of = { type = "int", range = [-99, 99] } },
  { name = "pos", type = "int", range = [-1, "len(head)-1"] }]"#;

const FOREST: &str = r#"input = [
  { name = "lists", type = "list", len = [0, 9], of = { type = "linked_list", len = [0, 9], sorted = true, of = { type = "int", range = [0, 9] } } },
  { name = "searches", type = "list", len = [0, 3], of = { type = "binary_tree", nodes = [0, 50], search = true, max_depth = 4, of = { type = "int", range = [0, 9] } } },
  { name = "complete", type = "binary_tree", nodes = [1, 50], complete = true, search = true, distinct = true, of = { type = "int", range = [0, 20] } },
  { name = "perfect", type = "binary_tree", nodes = [2, 50], perfect = true, of = { type = "bool" } },
  { name = "full", type = "binary_tree", nodes = [0, 50], full = true, max_depth = 4, of = { type = "string", len = [1, 2] } },
  { name = "nary", type = "nary_tree", nodes = [0, 50], max_depth = 3, distinct = true, of = { type = "int", range = [0, 99] } }]"#;

const ADJACENCY: &str = r#"input = [{ name = "node", type = "adjacency_list", nodes = [0, 100] }]"#;

const RANDOM_LIST: &str = r#"input = [{ name = "head", type = "random_list", len = [0, 1000], of = { type = "int", range = [-99, 99] } }]"#;

const MEMBERS: &str = r#"lines = ["words", "word asked", "n"]
input = [{ name = "words", type = "list", len = [1, 50], of = { type = "string", len = [1, 3] } },
  { name = "word", type = "member", from = "words" },
  { name = "asked", type = "list", len = [0, 50], of = { type = "member", from = "words" } },
  { name = "n", type = "int", range = [0, 9] }]"#;

const CACHE: &str = r#"input = [{ name = "calls", type = "calls", class = "LRUCache", len = [1, 200000],
  constructor = [{ name = "capacity", type = "int", range = [1, 3000] }], methods = [
    { name = "get", arguments = [{ name = "key", type = "int", range = [0, 10000] }] },
    { name = "put", arguments = [{ name = "key", type = "int", range = [0, 10000] }, { name = "value", type = "int", range = [0, 100000] }] }] }]"#;

const STACK: &str = r#"input = [{ name = "calls", type = "calls", class = "Stack", len = [1, 30000], methods = [
  { name = "push", adds = true, arguments = [{ type = "int", range = [-1e9, 1e9] }] },
  { name = "pop", removes = true, needs_item = true }, { name = "top", needs_item = true }] }]"#;

const RANGES: &str = r#"input = [{ name = "calls", type = "calls", class = "Sums", len = [1, 10000],
  constructor = [{ name = "nums", type = "list", len = [1, 10000], of = { type = "int", range = [-99, 99] } }], methods = [
    { name = "sum", arguments = [{ name = "left", type = "int", range = [0, "len(nums)-1"] }, { name = "right", type = "int", range = ["left", "len(nums)-1"] }] },
    { name = "find", arguments = [{ type = "member", from = "nums" }] }] }]"#;

const CLOCK: &str = r#"input = [{ name = "calls", type = "calls", class = "Clock", len = [1, 1000], methods = [
  { name = "hit", arguments = [{ type = "string", len = [1, 5] }, { name = "time", type = "int", range = [1, 1200], over_calls = "increasing" }] },
  { name = "count", arguments = [{ name = "time", type = "int", range = [1, 1200], over_calls = "non_decreasing" }] }] }]"#;

/// Between them, every type, key and text form.
const ALL: [&str; 29] = [
    BOARD,
    ARRAY,
    TREE,
    GRAPH,
    QUERIES,
    TESTS,
    WORDS,
    ARGUMENTS,
    NUMBERS,
    ANCESTOR,
    CYCLE,
    FOREST,
    ADJACENCY,
    RANDOM_LIST,
    MEMBERS,
    CACHE,
    STACK,
    RANGES,
    CLOCK,
    rules::VALUES,
    rules::TWO_SUM,
    rules::FORMS,
    rules::ORDERS,
    rules::POSITIONS,
    rules::GRIDS,
    rules::KINDS,
    rules::SUMS,
    rules::LATER,
    rules::CONDITIONS,
];

fn compile(config: &str) -> Result<Shape, SpecError> {
    #[derive(Deserialize)]
    struct Config {
        input: Vec<InputSpec>,
        lines: Option<Vec<String>>,
        #[serde(default)]
        r#where: Vec<String>,
    }
    let config: Config = toml::from_str(config).unwrap();
    Shape::with_conditions(&config.input, config.lines.as_deref(), &config.r#where)
}

fn shape(config: &str) -> Shape {
    compile(config).unwrap()
}

/// A shape of one input, named `a`.
fn lone(keys: &str) -> Shape {
    shape(&format!("input = [{{ name = 'a', {keys} }}]"))
}

fn numbers(list: &Value) -> Vec<i64> {
    items(list).iter().map(measure).collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
