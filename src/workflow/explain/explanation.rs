//! One solution on one input, with what a report needs to tell its story.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::abridged::Abridged;
use crate::blob::Blob;
use crate::check::Case;
use crate::language::first_comment;
use crate::problem::{Input, Puzzle};
use crate::ricochet::{Analysis, Board};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::diagnosis::{Diagnosis, Failure, diagnose};
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::known_mistake::KnownMistake;
use crate::workflow::engine::oracle::AnsweredBy;
use crate::workflow::engine::run_result::RunResult;
use crate::workflow::engine::session::Session;
use crate::workflow::run::{CaseResult, Run, SolutionResults};

/// How much of an input or an answer an explanation keeps, and the largest board that it draws.
const KEPT: u64 = 2 << 20;

pub struct Explanation {
    pub candidate: Arc<Candidate>,
    pub case: Case,
    /// `None` for the input of a search's finding.
    pub case_name: Option<String>,
    /// Whether the case has an answer to hold a solution to.
    pub has_answer: bool,
    /// Where its input came from, if from a search.
    pub family: Option<String>,
    /// Whether no simpler input fails.
    pub is_smallest: bool,
    /// How many failing cases this one is the smallest of.
    pub chosen_from: usize,
    pub result: RunResult,
    pub diagnosis: Diagnosis,
    /// Set if nothing says that it is wrong, and yet its answer is in doubt.
    pub doubt: Option<Doubt>,
    /// For a finding with an answer.
    pub answered_by: Option<AnsweredBy>,
    /// The constraints that nothing has held its input to.
    pub unchecked: Vec<String>,
    pub input: Excerpt,
    pub expected: Excerpt,
    pub got: Excerpt,
    /// An expected-wrong solution's own account of its mistake.
    pub mistake: Option<String>,
    pub known_mistake: Option<KnownMistake>,
    pub analysis: Option<Analysis>,
    /// Whether it answered here, and every answer that it gave is the one-cell walk's.
    pub matches_walk: bool,
}

pub struct Doubt {
    /// Disputed or unstable.
    pub symptom: Symptom,
    /// The answers that differ from its own, each with who gave it.
    pub answers: Vec<(String, Excerpt)>,
}

impl Explanation {
    /// For an input that is no stored case.
    pub fn of_finding(
        session: &Session,
        candidate: &Arc<Candidate>,
        case: &Case,
        result: RunResult,
    ) -> Result<Self> {
        let solution = &candidate.solution;
        let is_ricochet = session.problem.config.puzzle == Some(Puzzle::Ricochet);
        let analysis = if is_ricochet { analysis(&case.input)? } else { None };
        let got = Excerpt::of(&result.output)?;
        let is_walk = analysis.as_ref().is_some_and(|it| got.number() == Some(it.walk_answer()));
        Ok(Self {
            candidate: Arc::clone(candidate),
            case: case.clone(),
            case_name: None,
            has_answer: true,
            family: None,
            is_smallest: false,
            chosen_from: 1,
            doubt: None,
            answered_by: None,
            unchecked: Vec::new(),
            diagnosis: Diagnosis::default(),
            input: Excerpt::of(&case.input.text)?,
            expected: Excerpt::of(&case.expected)?,
            got,
            mistake: None,
            known_mistake: None,
            matches_walk: is_walk && solution.expectation.must_fail(),
            analysis,
            result,
        })
    }

    /// Adds what the solution's results on all the cases show.
    pub fn add_evidence(
        &mut self,
        session: &Session,
        run: &Run,
        judged: &SolutionResults,
    ) -> Result<()> {
        let has_answer = matches!(self.result.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        self.matches_walk =
            self.analysis.as_ref().is_some_and(|it| self.got.number() == Some(it.walk_answer()))
                && judged.count(Verdict::WrongAnswer) > 0
                && has_answer
                && always_answers_as_walk(session, run, judged)?;
        let solution = &judged.solution;
        if solution.expectation.must_fail()
            && judged.as_expected
            && self.result.verdict != Verdict::Accepted
        {
            self.mistake = first_comment(&solution.path)?;
        }
        self.known_mistake.clone_from(&judged.known_mistake);
        Ok(())
    }

    /// Adds what takes longer to learn. `others` answer the new inputs that `seed` gives.
    pub fn diagnose(
        &mut self,
        session: &Session,
        others: &[Arc<Candidate>],
        seed: u64,
        deadline: Instant,
    ) {
        let failure = Failure {
            candidate: &self.candidate,
            case: &self.case,
            has_answer: self.has_answer,
            result: &self.result,
            family: self.family.as_deref(),
            seed,
            is_smallest: self.is_smallest,
        };
        self.diagnosis = diagnose(session, &failure, others, deadline);
    }

    pub fn solution_name(&self) -> &str {
        &self.candidate.solution.name
    }

    /// None if nothing is wrong.
    pub fn symptom(&self) -> Option<Symptom> {
        match self.result.verdict {
            Verdict::Accepted => self.doubt.as_ref().map(|doubt| doubt.symptom),
            Verdict::WrongAnswer => {
                Some(Symptom::of_wrong_answer(&self.expected.bytes, &self.got.bytes))
            }
            verdict => Some(Symptom::Verdict(verdict)),
        }
    }

    /// One source file that runs the solution on this input, to be saved at `target`.
    pub fn standalone(&self, session: &Session, target: &Path) -> Result<String> {
        session.standalone(&self.candidate, &self.case.input, target)
    }

    /// The name of its case, or where else its input is from.
    pub fn place(&self) -> &str {
        self.case_name.as_deref().unwrap_or("the last finding")
    }
}

/// The start of a text, and both its ends for showing.
pub struct Excerpt {
    pub bytes: Vec<u8>,
    pub is_whole: bool,
    pub ends: Abridged,
}

impl Excerpt {
    pub(super) fn of(blob: &Blob) -> io::Result<Self> {
        Ok(Self { bytes: blob.head(KEPT)?, is_whole: blob.len() <= KEPT, ends: blob.abridged()? })
    }

    pub fn number(&self) -> Option<i64> {
        str::from_utf8(&self.bytes).ok()?.trim().parse().ok()
    }
}

pub fn has_answer(result: &CaseResult) -> bool {
    matches!(result.verdict(), Verdict::Accepted | Verdict::WrongAnswer)
}

fn always_answers_as_walk(session: &Session, run: &Run, judged: &SolutionResults) -> Result<bool> {
    for (result, stored) in judged.results.iter().zip(&run.cases) {
        if !has_answer(result) {
            continue;
        }
        let case = stored.load(session)?;
        let Some(analysis) = analysis(&case.input)? else { return Ok(false) };
        let given = match &result.failure {
            Some(failure) => &failure.output,
            None => &case.expected,
        };
        if Excerpt::of(given)?.number() != Some(analysis.walk_answer()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// None if the input is too large to draw, or is no board.
fn analysis(input: &Input) -> io::Result<Option<Analysis>> {
    if input.text.len() > KEPT {
        return Ok(None);
    }
    let Ok(arguments) = input.arguments() else { return Ok(None) };
    let Ok([rows]) = serde_json::from_slice::<[Vec<String>; 1]>(&arguments.to_vec()?) else {
        return Ok(None);
    };
    Ok(Board::parse(rows.iter().map(String::as_str)).map(Analysis::new))
}
