//! A solution that is ready to run, and what its runs have shown of it.

use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::language::{BuildError, Built, Code, Signature, Style};
use crate::problem::Solution;
use crate::runner::{Limits, Pool};
use crate::site::Rules;

/// A solution after its build, which may have failed.
pub struct Candidate {
    pub solution: Solution,
    pub pool: Result<Pool, BuildError>,
    /// What it is run as. `None` if it was not built.
    pub signature: Option<Arc<Signature>>,
    pub(super) rules: Rules,
    /// Whether it has been too slow even when alone.
    pub(super) proved_slow: AtomicBool,
    /// How many batches in a row have answered nothing.
    pub(super) failed_batches: AtomicUsize,
    /// The text that it was built from, if that is not the file's.
    pub(super) edited: Option<String>,
    /// None if it was not built, or its language is one that judge.toml adds.
    pub code: Option<Code>,
    /// What the compiler of a checked build said.
    pub(super) warnings: Vec<String>,
    /// Its checked build, once that has been asked for, if it can have one.
    pub(super) checked: OnceLock<Option<Box<Candidate>>>,
}

impl Candidate {
    pub(super) fn new(
        solution: &Solution,
        built: Result<Built, BuildError>,
        rules: Rules,
        limits: Limits,
    ) -> Self {
        let known = built.as_ref().ok();
        Self {
            solution: solution.clone(),
            signature: known.map(|built| built.signature.clone().into()),
            code: known.and_then(|built| built.code.clone()),
            warnings: known.map(|built| built.warnings.clone()).unwrap_or_default(),
            pool: built.map(|built| Pool::new(built.launch, limits)),
            rules,
            proved_slow: AtomicBool::new(false),
            failed_batches: AtomicUsize::new(0),
            edited: None,
            checked: OnceLock::new(),
        }
    }

    /// The same build under another time limit.
    pub fn with_time_limit(&self, time: Duration) -> Self {
        let pool = self.pool.as_ref().map_err(Clone::clone);
        Self {
            solution: self.solution.clone(),
            signature: self.signature.clone(),
            code: self.code.clone(),
            warnings: Vec::new(),
            pool: pool.map(|pool| Pool::new(pool.launch.clone(), pool.limits.with_time(time))),
            rules: self.rules,
            // So a timeout is not repeated to make sure of it.
            proved_slow: AtomicBool::new(true),
            failed_batches: AtomicUsize::new(0),
            edited: None,
            checked: OnceLock::new(),
        }
    }

    pub fn is_function(&self) -> bool {
        self.pool.as_ref().is_ok_and(|pool| pool.launch.is_function)
    }

    /// The function or class that is called, unless it is a program or was not built.
    pub fn callable(&self) -> Option<&Signature> {
        self.signature.as_deref().filter(|signature| signature.style() == Style::Function)
    }

    /// Ends its idle workers.
    pub fn rest(&self) {
        if let Ok(pool) = &self.pool {
            pool.rest();
        }
        if let Some(Some(checked)) = self.checked.get() {
            checked.rest();
        }
    }
}
