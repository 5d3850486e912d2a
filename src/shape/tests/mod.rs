//! Tests of whole shapes, written as `judge.toml` would have them.

mod generate;
mod shrink;
mod spec;
mod text;

use serde::Deserialize;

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

/// Between them, every type, key and text form.
const ALL: [&str; 9] = [BOARD, ARRAY, TREE, GRAPH, QUERIES, TESTS, WORDS, ARGUMENTS, NUMBERS];

fn compile(config: &str) -> Result<Shape, SpecError> {
    #[derive(Deserialize)]
    struct Config {
        input: Vec<InputSpec>,
        lines: Option<Vec<String>>,
    }
    let config: Config = toml::from_str(config).unwrap();
    Shape::new(&config.input, config.lines.as_deref())
}

fn shape(config: &str) -> Shape {
    compile(config).unwrap()
}

/// A shape of one input, named `a`.
fn lone(keys: &str) -> Shape {
    shape(&format!("input = [{{ name = 'a', {keys} }}]"))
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
