//! Bounding the work on one page. Phrases nest, so the ways to read a sentence multiply.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

/// How many phrases may be tried on one page. Real pages need a few thousand.
const MOST_ATTEMPTS: usize = 200_000;

#[derive(Default)]
pub struct Budget {
    attempts: Cell<usize>,
    /// How many readings are under way, one inside another.
    depth: Cell<usize>,
    /// What has failed within the outermost. After it, names may get other meanings.
    failures: RefCell<HashSet<u64>>,
}

impl Budget {
    /// Counts one attempt to read a phrase. False once the page has had its share.
    pub fn spend(&self) -> bool {
        self.attempts.set(self.attempts.get() + 1);
        self.attempts.get() < MOST_ATTEMPTS
    }

    /// Calls `read`, unless a reading with this key has failed already.
    pub fn unless_failed<T>(&self, key: u64, read: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.failures.borrow().contains(&key) {
            return None;
        }
        let depth = self.depth.get();
        self.depth.set(depth + 1);
        let meaning = read();
        self.depth.set(depth);
        if depth == 0 {
            self.failures.borrow_mut().clear();
        } else if meaning.is_none() {
            self.failures.borrow_mut().insert(key);
        }
        meaning
    }
}
