//! A failure that the search found.

use std::io;

use super::inputs::Origin;
use crate::blob::Blob;
use crate::check::Case;
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::engine::run_result::RunResult;

/// The start of two answers is enough to tell how they differ.
const ANSWER_COMPARED: u64 = 512;

#[derive(Clone)]
pub struct Finding {
    pub symptom: Symptom,
    pub case: Case,
    pub result: RunResult,
    pub repeat: Repeat,
    pub shrunk: Shrunk,
    pub saved: Option<Saved>,
    /// That of the input on which it was first seen.
    pub origin: Origin,
    pub checked_by: CheckedBy,
    /// Whether the case has an answer.
    pub has_answer: bool,
    /// For a dispute, all who take part.
    pub rivals: Vec<Rival>,
    /// The constraints that nothing has held its input to.
    pub unchecked: Vec<String>,
}

#[derive(Clone)]
pub struct Rival {
    pub solution: String,
    pub answer: Blob,
}

/// Whether it happens again in a fresh process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Confirmed,
    Flaky,
    /// The user stopped the command first.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrunk {
    /// To a local minimum.
    Fully,
    /// Only by asking the generator for smaller inputs.
    ByGenerator,
    /// Not at all: nothing can answer a smaller input.
    ForWantOfAnswers,
    Partly,
}

/// The stored case that holds a finding's input.
#[derive(Clone)]
pub struct Saved {
    pub case: String,
    pub is_new: bool,
}

impl Finding {
    pub fn new(case: Case, result: RunResult, origin: Origin) -> io::Result<Self> {
        Ok(Self {
            symptom: symptom(&case, &result)?,
            case,
            result,
            repeat: Repeat::Unknown,
            shrunk: Shrunk::Partly,
            saved: None,
            origin,
            checked_by: CheckedBy::Nothing,
            has_answer: false,
            rivals: Vec::new(),
            unchecked: Vec::new(),
        })
    }

    pub fn of_stored_case(case: Case, result: RunResult) -> io::Result<Self> {
        let finding = Self::new(case, result, Origin::CASES)?;
        Ok(Self { checked_by: CheckedBy::Stored, has_answer: true, ..finding })
    }

    /// In bytes.
    pub fn input_length(&self) -> u64 {
        self.case.input.text.len()
    }

    /// Whether it rests on what other solutions answer.
    pub fn needs_vote(&self) -> bool {
        let is_by_answer = self.result.verdict == Verdict::WrongAnswer && self.has_answer;
        let has_authority = matches!(self.checked_by, CheckedBy::Reference | CheckedBy::Interactor);
        self.symptom == Symptom::Disputed || (is_by_answer && !has_authority)
    }

    pub fn is_wrong_by_reference(&self) -> bool {
        self.result.verdict == Verdict::WrongAnswer && self.checked_by == CheckedBy::Reference
    }

    /// Whether its input is worth trying again.
    pub fn is_worth_keeping(&self) -> bool {
        self.repeat == Repeat::Confirmed && self.result.verdict != Verdict::CompileError
    }
}

fn symptom(case: &Case, result: &RunResult) -> io::Result<Symptom> {
    if result.verdict != Verdict::WrongAnswer {
        return Ok(Symptom::Verdict(result.verdict));
    }
    let expected = case.expected.head(ANSWER_COMPARED)?;
    let got = result.output.head(ANSWER_COMPARED)?;
    Ok(Symptom::of_wrong_answer(&expected, &got))
}
