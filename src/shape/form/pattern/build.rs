//! Builds a match of a pattern within given lengths. Each part gets what the rest can leave it.

use super::{Node, Numbers, Part, total_lengths};
use crate::shape::form::{Choices, Lengths, overlap};

/// In more room than this, no repeat takes more than twice its share, or the first would take most.
const ROOMY: usize = 64;

pub struct Builder<'a> {
    pub text: Vec<char>,
    pub choices: &'a mut dyn Choices,
}

impl Builder<'_> {
    /// Gives the length that it wrote.
    pub fn node(&mut self, node: &Node, lengths: Lengths) -> Option<usize> {
        let lengths = fitting(node, &lengths)?;
        let start = self.text.len();
        match &node.part {
            Part::Class(characters) => {
                let index = self.choices.number(0..=characters.len() as i64 - 1)?;
                self.text.push(characters[index as usize]);
            }
            Part::Number(numbers) => {
                let number = self.number(*numbers, node.shortest, lengths)?;
                self.text.extend(numbers.write(number).chars());
            }
            Part::Sequence(nodes) => {
                let mut left = lengths;
                for (index, node) in nodes.iter().enumerate() {
                    let written =
                        self.node(node, leaving(&left, total_lengths(&nodes[index + 1..])))?;
                    left = leaving(&left, written..=written);
                }
            }
            Part::Either(nodes) => {
                let mut possible: Vec<&Node> = nodes.iter().collect();
                possible.retain(|node| fitting(node, &lengths).is_some());
                let index = self.choices.branch(0..=possible.len().checked_sub(1)?)?;
                self.node(possible[index], lengths)?;
            }
            Part::Repeat { item, fewest, most } => self.repeat(item, *fewest..=*most, lengths)?,
        }
        Some(self.text.len() - start)
    }

    fn repeat(&mut self, item: &Node, counts: Lengths, mut left: Lengths) -> Option<()> {
        let fewest = left.start().div_ceil(item.longest.max(1)).max(*counts.start());
        let most = left.end().checked_div(item.shortest).unwrap_or(1).min(*counts.end());
        for later in (0..self.choices.branch(fewest..=most)?).rev() {
            let rest = item.shortest * later..=item.longest.saturating_mul(later);
            let (shortest, mut longest) = leaving(&left, rest).into_inner();
            if *left.end() > ROOMY {
                longest = longest.min(left.end() / (later + 1) * 2).max(shortest);
            }
            let written = self.node(item, shortest..=longest)?;
            left = leaving(&left, written..=written);
        }
        Some(())
    }

    fn number(&mut self, numbers: Numbers, shortest: usize, lengths: Lengths) -> Option<i64> {
        let low = numbers.low.max(-highest_of(lengths.end() - 1));
        let high = numbers.high.min(highest_of(*lengths.end()));
        if *lengths.start() <= shortest {
            return self.choices.number(low..=high);
        }
        let positive = low.max(highest_of(lengths.start() - 1).saturating_add(1))..=high;
        let negative = low..=high.min(-highest_of(lengths.start() - 2) - 1);
        let mut sides = vec![positive, negative];
        sides.retain(|side| !side.is_empty());
        let side = self.choices.branch(0..=sides.len().checked_sub(1)?)?;
        self.choices.number(sides.remove(side))
    }
}

/// The highest number with so many digits.
fn highest_of(digits: usize) -> i64 {
    10_i64.checked_pow(digits as u32).map_or(i64::MAX, |power| power - 1)
}

fn fitting(node: &Node, lengths: &Lengths) -> Option<Lengths> {
    let shared = overlap(&(node.shortest..=node.longest), lengths);
    (!shared.is_empty()).then_some(shared)
}

/// What remains of `lengths` when something else takes `rest`.
fn leaving(lengths: &Lengths, rest: Lengths) -> Lengths {
    lengths.start().saturating_sub(*rest.end())..=lengths.end().saturating_sub(*rest.start())
}
