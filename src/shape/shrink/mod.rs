//! Makes a failing input as simple as it can be while it still fails.
//!
//! Passes propose edits, coarse ones first, at steps that halve. An edited input is repaired to
//! fit the shape, and tried only if it is valid, simpler and new. The first of a batch that fails
//! wins, so the result does not depend on how the batch was shared among jobs.

mod clear;
mod edit;
mod lists;
mod numbers;
mod passes;
mod places;
mod rank;
mod rearrange;
mod strings;
mod targets;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use serde_json::Value;

use super::{Shape, repair};
use edit::{Edit, FIRST_STEP};
use passes::{PASSES, Pass};
use rank::Rank;
use targets::Targets;

const BATCH: usize = 16;
/// How many atoms the inputs of a batch may hold in all.
const BATCH_ATOMS: usize = 100_000;
/// How many atoms the edits of one step may hold in all. It thins out the edits of large inputs.
const STEP_ATOMS: usize = 2_000_000;
/// How often one edit may win in a row. By then a larger step, or another pass, may gain more.
const MOST_WINS: usize = 32;
/// How many small random inputs are drawn to get out of a local minimum.
const SAMPLES: usize = 600;

pub struct Shrinker<'a, Test> {
    shape: &'a Shape,
    test: Test,
    best: Vec<Value>,
    rank: Rank,
    passed: HashSet<u64>,
}

impl<'a, Test, Stop> Shrinker<'a, Test>
where
    Test: FnMut(&[Vec<Value>]) -> Result<Option<usize>, Stop>,
{
    /// `test` gives the index of the first input of a batch that still fails.
    pub fn new(shape: &'a Shape, failing: Vec<Value>, test: Test) -> Self {
        Self { shape, test, rank: shape.rank(&failing), best: failing, passed: HashSet::new() }
    }

    /// The last input that the test picked is the simplest, also when the test interrupts.
    pub fn run(&mut self) -> Result<(), Stop> {
        self.descend()?;
        if self.try_samples()? {
            self.descend()?;
        }
        Ok(())
    }

    /// Ends at a local minimum: no pass can improve it.
    fn descend(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.rank.clone();
            for &pass in PASSES {
                self.run_pass(pass)?;
            }
            if self.rank == before {
                return Ok(());
            }
        }
    }

    fn run_pass(&mut self, pass: Pass) -> Result<(), Stop> {
        let mut targets = self.targets();
        match pass {
            Pass::Once(list_edits) => self.try_edits(&mut targets, list_edits),
            Pass::Stepped(list_edits) => {
                let mut step = FIRST_STEP;
                while step > 0 {
                    self.try_edits(&mut targets, |targets| list_edits(targets, step))?;
                    step /= 2;
                }
                Ok(())
            }
        }
    }

    /// Keeps `targets` those of the best input.
    fn try_edits(
        &mut self,
        targets: &mut Targets<'a>,
        list_edits: impl Fn(&Targets<'a>) -> Vec<Edit<'a>>,
    ) -> Result<(), Stop> {
        let mut edits = list_edits(targets);
        let mut next = 0;
        let mut wins = 0;
        while next < edits.len() {
            let size = (BATCH_ATOMS / self.rank.atoms.max(1)).clamp(1, BATCH);
            let end = edits.len().min(next + size);
            let batch = edits[next..end].iter().map(|edit| self.edited(edit)).collect();
            match self.attempt(batch)? {
                None => {
                    next = end;
                    wins = 0;
                }
                // What followed the winning edit has now moved into its place.
                Some(index) => {
                    next += index;
                    wins = if index == 0 { wins + 1 } else { 1 };
                    if wins == MOST_WINS {
                        next += 1;
                        wins = 0;
                    }
                    *targets = self.targets();
                    edits = list_edits(targets);
                }
            }
        }
        Ok(())
    }

    fn edited(&self, edit: &Edit) -> Vec<Value> {
        let mut input = Value::Array(self.best.clone());
        let cut = match edit {
            Edit::Cut(cut) => Some(cut),
            Edit::Change(change) | Edit::Exact(change) => {
                change(&mut input);
                None
            }
        };
        let mut input = input.as_array_mut().map(std::mem::take).unwrap_or_default();
        if !matches!(edit, Edit::Exact(_)) {
            repair::repair(&self.shape.record, &mut input, cut);
        }
        input
    }

    /// Tries unrelated smaller inputs, since a bug may also show where no edit leads. They are the
    /// same every time, so that where shrinking ends depends little on where it began.
    fn try_samples(&mut self) -> Result<bool, Stop> {
        let mut rng = Rng::with_seed(0);
        let smallest = self.shape.size_range().smallest;
        let mut samples = Vec::new();
        let mut atoms_drawn = 0;
        for draw in 0..SAMPLES {
            let Ok(input) = self.shape.random(smallest + draw % 4, &mut rng) else { break };
            let rank = self.shape.rank(&input);
            atoms_drawn += rank.atoms;
            if atoms_drawn > BATCH_ATOMS {
                break;
            }
            if rank.atoms < self.rank.atoms {
                samples.push((rank, input));
            }
        }
        samples.sort_by(|left, right| left.0.cmp(&right.0));
        for batch in samples.chunks(BATCH) {
            if self.attempt(batch.iter().map(|(_, input)| input.clone()).collect())?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn targets(&self) -> Targets<'a> {
        let limit = (STEP_ATOMS / self.rank.atoms.max(1)).max(4);
        Targets::new(self.shape, &self.best, limit)
    }

    /// The index of the input that became the best, if any did.
    fn attempt(&mut self, inputs: Vec<Vec<Value>>) -> Result<Option<usize>, Stop> {
        let mut batch = Vec::new();
        let mut entries: Vec<BatchEntry> = Vec::new();
        for (index, input) in inputs.into_iter().enumerate() {
            let rank = self.shape.rank(&input);
            let key = fingerprint(&input);
            let is_new =
                !self.passed.contains(&key) && entries.iter().all(|other| other.key != key);
            if is_new && rank < self.rank && self.shape.validate(&input).is_ok() {
                batch.push(input);
                entries.push(BatchEntry { index, rank, key });
            }
        }
        // Called even with nothing to try, so that it can always interrupt.
        let first_failure = (self.test)(&batch)?;
        for (position, entry) in entries.into_iter().enumerate() {
            if first_failure == Some(position) {
                self.best = batch.swap_remove(position);
                self.rank = entry.rank;
                return Ok(Some(entry.index));
            }
            self.passed.insert(entry.key);
        }
        Ok(None)
    }
}

/// What is known of an input in a batch.
struct BatchEntry {
    /// Among all the inputs proposed, of which the batch holds only some.
    index: usize,
    rank: Rank,
    key: u64,
}

fn fingerprint(input: &[Value]) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_vec(input).unwrap_or_default().hash(&mut hasher);
    hasher.finish()
}
