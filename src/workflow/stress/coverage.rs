//! What a search covered, so that a pass can say what it is worth.

use super::input_results::InputResults;
use super::inputs::Origin;
use crate::problem::{Input, Problem};

#[derive(Default)]
pub struct Coverage {
    /// In the order in which they were first tried.
    pub families: Vec<&'static str>,
    /// How many inputs had nothing to check their answers.
    pub unchecked: usize,
    largest: Largest,
    largest_checked: Largest,
}

/// Measuring takes a parse, so it waits for the end. The largest input is the bulkiest, or the one
/// for which the largest size was asked.
#[derive(Default)]
struct Largest {
    bulkiest: Option<(Input, Origin)>,
    bulk: u64,
    most_asked: Option<(Input, Origin)>,
}

impl Coverage {
    /// `bulk` is as [`super::inputs::Inputs::bulk`] gives it.
    pub(super) fn add(&mut self, results: &InputResults, bulk: u64, is_checked: bool) {
        if !self.families.contains(&results.origin.family) {
            self.families.push(results.origin.family);
        }
        self.largest.add(results, bulk);
        if is_checked {
            self.largest_checked.add(results, bulk);
        } else {
            self.unchecked += 1;
        }
    }

    pub(super) fn largest(&self, problem: &Problem) -> usize {
        self.largest.size(problem)
    }

    pub(super) fn largest_checked(&self, problem: &Problem) -> usize {
        self.largest_checked.size(problem)
    }
}

impl Largest {
    fn add(&mut self, results: &InputResults, bulk: u64) {
        let input = &results.case.input;
        if self.bulkiest.is_none() || bulk > self.bulk {
            self.bulkiest = Some((input.clone(), results.origin));
            self.bulk = bulk;
        }
        if self.most_asked.as_ref().is_none_or(|(_, it)| results.origin.size > it.size) {
            self.most_asked = Some((input.clone(), results.origin));
        }
    }

    fn size(&self, problem: &Problem) -> usize {
        let inputs = self.bulkiest.iter().chain(&self.most_asked);
        inputs
            .map(|(input, origin)| problem.size_of(input).unwrap_or(origin.size))
            .max()
            .unwrap_or(0)
    }
}
