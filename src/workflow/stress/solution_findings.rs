//! What a search found out about one solution.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::finding::Finding;
use super::tally::Slowest;
use crate::language::{Code, Signature};
use crate::problem::Solution;
use crate::verdict::Symptom;
use crate::workflow::engine::known_mistake::KnownMistake;

pub struct SolutionFindings {
    pub solution: Solution,
    /// The shortest argument that names it.
    pub argument: String,
    /// Fewer than the runs, if it skipped long inputs after being too slow.
    pub tried: usize,
    /// Counted before shrinking.
    pub symptoms: BTreeMap<Symptom, usize>,
    /// The smallest first.
    pub findings: Vec<Finding>,
    pub known_mistake: Option<KnownMistake>,
    pub code: Option<Code>,
    pub signature: Option<Arc<Signature>>,
    pub has_vote: bool,
    pub slowest: Option<Slowest>,
    pub time_limit: Duration,
}

impl SolutionFindings {
    /// A search that finds nothing proves nothing, so no solution is required to fail.
    pub fn as_expected(&self) -> bool {
        self.findings.iter().all(|finding| self.solution.expectation.allows(finding.result.verdict))
    }

    /// How many inputs it failed.
    pub fn failed(&self) -> usize {
        self.symptoms.values().sum::<usize>() - self.disputed()
    }

    /// On how many inputs its answer was neither right nor wrong.
    pub fn disputed(&self) -> usize {
        self.symptoms.get(&Symptom::Disputed).copied().unwrap_or(0)
    }
}
