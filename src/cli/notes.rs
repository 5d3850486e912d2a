//! The notes of one command, kept until its result is printed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::abridged::abridge;
use crate::problem::encoding_doubt;

/// A set, so that each note is said once, in an order that does not depend on the jobs.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<BTreeSet<String>>>);

impl Notes {
    pub fn add(&self, note: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(abridge(&note));
    }

    pub fn extend(&self, notes: Vec<String>) {
        for note in notes {
            self.add(note);
        }
    }

    /// For a solution that fails: a misread string in its source can be the cause.
    pub fn add_encoding_of(&self, source: &Path) {
        match encoding_doubt(source) {
            Ok(Some(doubt)) => self.add(format!("{doubt}.")),
            Ok(None) => {}
            Err(fault) => log::debug!("encoding not checked: {fault}"),
        }
    }

    pub fn take(&self) -> Vec<String> {
        let mut notes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::take(&mut *notes).into_iter().collect()
    }
}
