//! The findings of the last searches, kept in the cache so that the problem's folder stays as it is.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::Event;
use super::oracle::CheckedBy;
use super::session::Session;
use crate::problem::Input;

const MOST_FINDINGS: usize = 20;
/// Older findings are dropped to keep all within this many bytes.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptFinding {
    pub solution: PathBuf,
    pub symptom: String,
    pub input: String,
    /// `None` if nothing gave an answer.
    pub expected: Option<String>,
    pub checked_by: CheckedBy,
    pub family: String,
    /// Whether no simpler input fails.
    pub is_smallest: bool,
    /// The reference and the solutions that passed beside it, each with a hash of its file.
    pub answerers: Vec<(PathBuf, String)>,
    /// Whether the last search that found anything found it.
    pub is_latest: bool,
}

/// An entry of [`KeptFinding::answerers`]. A file that cannot be read counts as empty.
pub fn answerer(path: &Path) -> (PathBuf, String) {
    (path.to_owned(), blake3::hash(&std::fs::read(path).unwrap_or_default()).to_string())
}

impl Session {
    /// The newest first. Those whose inputs the problem no longer allows are left out. One whose
    /// answer came from a file that has changed since has lost that answer.
    pub fn kept_findings(&self) -> Vec<(KeptFinding, Input)> {
        let mut valid = Vec::new();
        for mut finding in self.read_kept() {
            if finding.answerers.iter().any(|then| answerer(&then.0) != *then) {
                finding.expected = None;
            }
            let input = self.problem.input_from_bytes(finding.input.as_bytes(), Path::new(""));
            if let Ok(input) = input
                && matches!(self.validators.rejection(&input), Ok(None))
            {
                valid.push((finding, input));
            }
        }
        valid
    }

    /// Those of the last search that had any. It is an error if there are none.
    pub fn latest_findings(&self) -> Result<Vec<(KeptFinding, Input)>> {
        let mut kept = self.kept_findings();
        kept.retain(|(finding, _)| finding.is_latest);
        if kept.is_empty() {
            bail!("no finding is kept for this problem; search for one with `judge stress`");
        }
        Ok(kept)
    }

    /// Puts these before the earlier ones. False, with a note, if they could not be written.
    pub fn keep_findings(&self, mut findings: Vec<KeptFinding>) -> bool {
        let mut bytes: usize = findings.iter().map(|finding| finding.input.len()).sum();
        for earlier in self.read_kept() {
            let is_replaced = findings
                .iter()
                .any(|newer| newer.solution == earlier.solution && newer.input == earlier.input);
            bytes += earlier.input.len() + earlier.expected.as_ref().map_or(0, String::len);
            if !is_replaced && findings.len() < MOST_FINDINGS && bytes <= MOST_BYTES {
                findings.push(KeptFinding { is_latest: false, ..earlier });
            }
        }
        let written = self.write_kept(&findings);
        if let Err(error) = &written {
            self.emit(Event::Note(format!("The findings could not be kept for later: {error}.")));
        }
        written.is_ok()
    }

    fn read_kept(&self) -> Vec<KeptFinding> {
        let record = self.builder.read_findings().unwrap_or_default();
        serde_json::from_slice(&record).unwrap_or_default()
    }

    fn write_kept(&self, findings: &[KeptFinding]) -> Result<()> {
        Ok(self.builder.write_findings(&serde_json::to_vec(findings)?)?)
    }
}
