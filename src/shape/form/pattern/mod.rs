//! A small subset of regular expressions, with ranges of numbers.

mod build;
mod matching;
mod parser;

use super::{Choices, Lengths};
use crate::shape::value::without_repeats;
pub use parser::PatternError;

#[derive(Clone, Debug)]
pub struct Pattern {
    root: Node,
    pub source: String,
}

#[derive(Clone, Debug)]
struct Node {
    part: Part,
    /// The lengths of its matches. `usize::MAX` stands for no limit.
    shortest: usize,
    longest: usize,
}

#[derive(Clone, Debug)]
enum Part {
    /// One of these characters.
    Class(Vec<char>),
    Number(Numbers),
    Sequence(Vec<Node>),
    Either(Vec<Node>),
    Repeat {
        item: Box<Node>,
        fewest: usize,
        most: usize,
    },
}

#[derive(Clone, Copy, Debug)]
struct Numbers {
    low: i64,
    high: i64,
    /// Shorter numbers get leading zeros.
    width: usize,
}

impl Numbers {
    fn write(self, number: i64) -> String {
        format!("{number:0width$}", width = self.width)
    }
}

impl Node {
    fn new(part: Part) -> Self {
        let lengths = match &part {
            Part::Class(_) => 1..=1,
            Part::Number(numbers) => {
                let longest =
                    numbers.write(numbers.low).len().max(numbers.write(numbers.high).len());
                numbers.write(0.clamp(numbers.low, numbers.high)).len()..=longest
            }
            Part::Sequence(nodes) => total_lengths(nodes),
            Part::Either(nodes) => {
                let shortest = nodes.iter().map(|node| node.shortest).min();
                let longest = nodes.iter().map(|node| node.longest).max();
                shortest.unwrap_or(0)..=longest.unwrap_or(0)
            }
            Part::Repeat { item, fewest, most } => {
                item.shortest.saturating_mul(*fewest)..=item.longest.saturating_mul(*most)
            }
        };
        Self { part, shortest: *lengths.start(), longest: *lengths.end() }
    }

    fn characters(&self) -> Vec<char> {
        match &self.part {
            Part::Class(characters) => characters.clone(),
            Part::Number(_) => "0123456789-".chars().collect(),
            Part::Sequence(nodes) | Part::Either(nodes) => {
                nodes.iter().flat_map(Self::characters).collect()
            }
            Part::Repeat { item, .. } => item.characters(),
        }
    }
}

fn total_lengths(nodes: &[Node]) -> Lengths {
    let shortest = nodes.iter().map(|node| node.shortest).fold(0, usize::saturating_add);
    let longest = nodes.iter().map(|node| node.longest).fold(0, usize::saturating_add);
    shortest..=longest
}

impl Pattern {
    pub fn new(source: &str) -> Result<Self, PatternError> {
        Ok(Self { root: parser::parse(source)?, source: source.to_owned() })
    }

    pub fn lengths(&self) -> Lengths {
        self.root.shortest..=self.root.longest
    }

    /// Digits in their own order, and then the rest as the pattern names them.
    pub fn alphabet(&self) -> Vec<char> {
        let named = self.root.characters();
        let digits = ('0'..='9').filter(|digit| named.contains(digit));
        without_repeats(digits.chain(named.iter().copied()))
    }

    pub fn matches(&self, text: &str) -> bool {
        let text: Vec<char> = text.chars().collect();
        self.lengths().contains(&text.len())
            && matching::ends(&self.root, &text, vec![0]).contains(&text.len())
    }

    pub fn build(&self, lengths: Lengths, choices: &mut dyn Choices) -> Option<String> {
        let mut builder = build::Builder { text: Vec::new(), choices };
        builder.node(&self.root, lengths)?;
        Some(String::from_iter(builder.text))
    }
}
