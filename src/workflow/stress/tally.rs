//! What the search has learnt, and when there is no more to learn.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::io;

use anyhow::{Result, bail};

use super::context::Context;
use super::coverage::Coverage;
use super::finding::Finding;
use super::input_results::{InputResults, Outcome, Setup};
use super::inputs::Planned;
use super::length_limit::{LONG_INPUT, LengthLimit};
use super::parents::Parents;
use super::reference::ReferenceTally;
use super::request::Goal;
use crate::check::Case;
use crate::problem::Input;
use crate::runner::{Usage, stop};
use crate::verdict::{Symptom, Verdict};
use crate::workflow::engine::Mode;
use crate::workflow::engine::known_mistake::Behaviour;
use crate::workflow::engine::oracle::CheckedBy;
use crate::workflow::engine::source::{Invalid, MOST_ENUMERATED};

/// After this many inputs with nothing new, nothing new is expected.
const PATIENCE: usize = 1000;
/// How many runs are remembered, to notice repeats.
const REMEMBERED: usize = MOST_ENUMERATED;
/// How many bytes of cases are kept for that comparison. The rest are generated again.
const KEPT: u64 = 2 << 20;
const KEPT_EACH: u64 = 1 << 10;
/// Roughly what a kept case takes beyond its text.
const KEPT_OVERHEAD: u64 = 100;
/// Twice this many of the first inputs, and then ever fewer, are run on their own as well as in a
/// batch. An answer to one that nothing checks is asked for twice.
const REPEATED: usize = 32;
/// How many runs of a random search are compared with the known mistakes.
const COMPARED: usize = 5000;
/// Where no clock ends a search, checked builds run on twice this many of the first inputs, and
/// then on ever fewer.
const CHECKED_FIRST: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    AllTried,
    FirstFailure,
    NoNewSymptom,
    NoNewInput,
    Failed,
    Stopped,
}

impl Ending {
    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Done => "the runs or the time ran out",
            Self::AllTried => "every input was tried",
            Self::FirstFailure => "the first solution has failed",
            Self::NoNewSymptom => "every solution has failed, and no new symptom turns up",
            Self::NoNewInput => "no new and usable input turns up",
            Self::Failed => "there was an error, or no solution can be run",
            Self::Stopped => "it was stopped",
        }
    }
}

/// What came of one planned input.
pub enum Attempt {
    Tried {
        results: Box<InputResults>,
        fingerprint: u64,
    },
    Invalid(Invalid),
    Repeat,
    /// For every solution.
    TooLong,
    Error(anyhow::Error),
}

impl Attempt {
    pub fn was_too_slow(&self) -> bool {
        let Self::Tried { results, .. } = self else { return false };
        let runs = results.outcomes.iter().flatten().map(Outcome::result);
        runs.chain(&results.reference).any(|result| result.verdict == Verdict::TimeLimit)
    }
}

/// The inputs that were dropped as invalid.
pub struct Dropped {
    pub count: usize,
    pub first: Invalid,
}

/// The slowest run that ended well.
#[derive(Clone)]
pub struct Slowest {
    pub input: Input,
    pub family: &'static str,
    pub usage: Usage,
}

/// A way to get a tried input and its answer again.
pub enum Replay {
    Kept(Case),
    Remade(Planned),
}

#[derive(Default)]
pub struct SolutionTally {
    pub tried: usize,
    pub limit: LengthLimit,
    pub symptoms: BTreeMap<Symptom, usize>,
    pub smallest: BTreeMap<Symptom, Finding>,
    pub slowest: Option<Slowest>,
    /// With the index of each input, in rising order.
    pub history: Vec<(usize, Behaviour)>,
}

impl SolutionTally {
    pub fn behaviour(&self, index: usize) -> Option<Behaviour> {
        let position = self.history.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(self.history[position].1)
    }
}

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    /// How many new and valid inputs no solution was run on.
    pub left_out: usize,
    /// In the order of the candidates.
    pub solutions: Vec<SolutionTally>,
    pub ending: Option<Ending>,
    /// Whether the latest round is that of the extremes.
    pub is_at_extremes: bool,
    pub dropped: Option<Dropped>,
    pub coverage: Coverage,
    pub parents: Parents,
    pub reference: ReferenceTally,
    pub errors: Vec<String>,
    /// By index.
    pub replays: HashMap<usize, Replay>,
    kept_bytes: u64,
    fingerprints: HashSet<u64>,
    /// The index of the last input that was tried.
    last_tried: usize,
    /// How many runs there were when the last new symptom showed.
    last_symptom: usize,
}

pub fn fingerprint(input: &Input) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&input.text.to_vec()?);
    Ok(hasher.finish())
}

impl Tally {
    pub fn new(context: &Context) -> Result<Self> {
        let solutions = context.candidates.iter().map(|_| SolutionTally::default()).collect();
        let mut tally = Self { solutions, ..Self::default() };
        for case in &context.stored {
            tally.parents.add_stored(&case.input);
        }
        for (position, failed) in context.failed_cases.iter().enumerate() {
            if let Some((case, result)) = failed.clone() {
                tally.add_run(context, position, Finding::of_stored_case(case, result)?);
            }
        }
        Ok(tally)
    }

    pub fn has_enough_runs(&self, context: &Context) -> bool {
        context.request.runs.is_some_and(|runs| self.runs >= runs)
    }

    /// How to try an input. The error says why that would show nothing.
    pub fn setup(&self, index: usize, length: u64, fingerprint: u64) -> Result<Setup, Attempt> {
        if self.fingerprints.contains(&fingerprint) {
            return Err(Attempt::Repeat);
        }
        let runs: Vec<bool> = self.solutions.iter().map(|own| own.limit.admits(length)).collect();
        if !runs.contains(&true) {
            return Err(Attempt::TooLong);
        }
        let spacing = (index / REPEATED).pow(2).clamp(1, 4093);
        // The first inputs are the smallest that the problem has, however long those are.
        let is_repeated = spacing == 1 || (length < LONG_INPUT && index.is_multiple_of(spacing));
        Ok(Setup {
            runs,
            asks_reference: self.reference.limit.admits(length),
            repeats: usize::from(is_repeated),
            uses_checked_builds: index.is_multiple_of((index / CHECKED_FIRST).max(1)),
            mode: Mode::Usual,
        })
    }

    /// An input that was not planned is that of an earlier finding, and is not counted as a run.
    pub fn add(&mut self, context: &Context, planned: Option<&Planned>, attempt: Attempt) {
        match attempt {
            Attempt::Tried { results, fingerprint } => {
                if let Err(error) = self.add_results(context, planned, &results, fingerprint) {
                    self.fail(&error);
                }
            }
            Attempt::Repeat | Attempt::Invalid(Invalid::NoMutation | Invalid::NotOfFamily) => {}
            Attempt::TooLong => self.left_out += 1,
            Attempt::Invalid(first) => {
                self.dropped.get_or_insert(Dropped { count: 0, first }).count += 1;
            }
            Attempt::Error(_) if stop::check().is_err() => self.ending = Some(Ending::Stopped),
            Attempt::Error(error) => self.fail(&error),
        }
        if self.ending.is_none()
            && let Some(planned) = planned
        {
            self.ending = self.early_ending(context, planned.index);
        }
    }

    /// A search that could try no input is an error, not a pass.
    pub fn finish(self) -> Result<Self> {
        let has_finding = self.solutions.iter().any(|own| !own.smallest.is_empty());
        let has_news = has_finding || self.reference.failure.is_some() || !self.errors.is_empty();
        if self.runs > 0 || has_news || stop::check().is_err() {
            return Ok(self);
        }
        match self.dropped {
            Some(Dropped { count, first }) => {
                bail!("all {count} inputs were invalid; on the first, {first}")
            }
            None if self.left_out > 0 => bail!(
                "no input could be judged: other solutions crash on each one, so they may all \
                 break a constraint; describe what is `unread` in judge.toml, or name a `generator`"
            ),
            None => bail!("no input of this size fits [[input]]; try a larger --max-size"),
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.errors.push(format!("{error:#}"));
        self.ending = Some(Ending::Failed);
    }

    fn early_ending(&self, context: &Context, index: usize) -> Option<Ending> {
        if self.solutions.iter().all(|solution| !solution.limit.admits(0)) {
            return Some(Ending::Failed);
        }
        if context.request.exhaustive {
            return None;
        }
        if context.inputs.listed_count().is_none() && index >= self.last_tried + PATIENCE {
            return Some(Ending::NoNewInput);
        }
        let all_failed = self.solutions.iter().all(|solution| !solution.smallest.is_empty());
        let is_settled = all_failed && self.runs >= self.last_symptom + PATIENCE;
        (is_settled && context.request.is_open_ended()).then_some(Ending::NoNewSymptom)
    }

    fn add_results(
        &mut self,
        context: &Context,
        planned: Option<&Planned>,
        results: &InputResults,
        fingerprint: u64,
    ) -> Result<()> {
        if self.fingerprints.contains(&fingerprint) {
            return Ok(());
        }
        if planned.is_some() && self.fingerprints.len() < REMEMBERED {
            self.fingerprints.insert(fingerprint);
        }
        self.reference.add(context, results, planned.is_some() && self.runs == 0)?;
        let length = context.inputs.bulk(&results.case.input);
        let mut was_run = false;
        for position in 0..self.solutions.len() {
            if self.solutions[position].limit.admits(length)
                && let Some(run) = results.finding(context, position)?
            {
                was_run = true;
                match planned {
                    Some(planned) => self.remember(context, position, planned, &run)?,
                    None if run.symptom == Symptom::Verdict(Verdict::Accepted) => continue,
                    None => {}
                }
                self.add_run(context, position, run);
            }
        }
        let Some(planned) = planned else { return Ok(()) };
        if !was_run {
            self.left_out += 1;
            return Ok(());
        }
        self.runs += 1;
        self.last_tried = planned.index;
        self.coverage.add(results, length, results.checks_answers(context));
        if results.case.expected.len() > 0 {
            self.parents.add_answered(&results.case.input, &results.case.expected)?;
        }
        Ok(())
    }

    /// For the comparison with known mistakes.
    fn remember(
        &mut self,
        context: &Context,
        position: usize,
        planned: &Planned,
        run: &Finding,
    ) -> io::Result<()> {
        let history = &mut self.solutions[position].history;
        let most = if context.request.exhaustive { REMEMBERED } else { COMPARED };
        if !run.has_answer || history.len() >= most || run.result.verdict == Verdict::JudgeError {
            return Ok(());
        }
        if !self.replays.contains_key(&planned.index) {
            let bytes = run.input_length() + run.case.expected.len();
            let replay = if bytes <= KEPT_EACH && self.kept_bytes < KEPT {
                self.kept_bytes += bytes + KEPT_OVERHEAD;
                Replay::Kept(run.case.clone())
            } else if run.checked_by <= CheckedBy::Reference {
                Replay::Remade(planned.clone())
            } else {
                return Ok(());
            };
            self.replays.insert(planned.index, replay);
        }
        history.push((planned.index, Behaviour::of(&run.result)?));
        Ok(())
    }

    /// Counts one run of the candidate at `position`, and keeps it if it is the smallest failure
    /// with its symptom.
    fn add_run(&mut self, context: &Context, position: usize, run: Finding) {
        let candidate = &context.candidates[position];
        let own = &mut self.solutions[position];
        let verdict = run.result.verdict;
        own.limit.update(context, candidate, &run.result, context.inputs.bulk(&run.case.input));
        if let Some(error) = run.result.judge_error(&candidate.solution) {
            self.errors.push(error);
            return;
        }
        own.tried += 1;
        let usage = run.result.usage;
        if verdict == Verdict::Accepted
            && own.slowest.as_ref().is_none_or(|it| usage.busy_time() > it.usage.busy_time())
        {
            let input = run.case.input.clone();
            own.slowest = Some(Slowest { input, family: run.origin.family, usage });
        }
        if run.symptom == Symptom::Verdict(Verdict::Accepted) {
            return;
        }
        *own.symptoms.entry(run.symptom).or_default() += 1;
        let expectation = &candidate.solution.expectation;
        if expectation.may_be_slow() && expectation.failures().contains(verdict) {
            return;
        }
        match own.smallest.get(&run.symptom) {
            Some(smallest) if smallest.input_length() <= run.input_length() => return,
            Some(_) => {}
            None => self.last_symptom = self.runs,
        }
        own.smallest.insert(run.symptom, run);
        if position == 0 && context.request.goal != Goal::Every {
            self.ending = Some(Ending::FirstFailure);
        }
    }
}
