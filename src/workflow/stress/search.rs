//! The search for failures. Within a round, jobs take inputs as they come free, and their results
//! are counted in the order of the inputs, so that the number of jobs changes nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::{Batched, run_batches};
use super::climb::climb;
use super::context::Context;
use super::input_results::Setup;
use super::inputs::{Origin, Planned};
use super::plan::{Planner, Stage};
use super::request::Goal;
use super::tally::{Attempt, Ending, Tally, fingerprint};
use crate::problem::Input;
use crate::runner::stop;
use crate::workflow::engine::Event;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The climb begins half way through a search's time, and may take this share of it.
const CLIMBING: f64 = 0.15;
/// A job takes as many inputs at once as it can try in about this long, up to a limit.
const SHARE_TIME: Duration = Duration::from_millis(100);
const LARGEST_SHARE: usize = 2048;
/// In a search by time, checked builds run on this many inputs, which hold the extremes, and then
/// for a quarter of the time of one job.
const ALWAYS_CHECKED: usize = 100;
/// The search that tests an edit may take this many times as long to get past a few runs, so that
/// a busy machine does not lose a fix.
const OVERTIME: u32 = 8;
const FEW_RUNS: usize = 300;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
/// The steps of the progress bar.
const STEPS: u64 = 1000;

struct Search<'a> {
    context: &'a Context<'a>,
    started: Instant,
    /// How long the rounds may go on.
    time: Option<Duration>,
    /// False once it has.
    may_climb: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    tally: Tally,
    /// How many inputs of this round jobs have taken, and how many have reached the tally.
    issued: usize,
    counted: usize,
    is_past_extremes: bool,
    /// How many a job takes at once.
    share: usize,
    /// Attempts that wait for an earlier one, by their place in the round.
    waiting: BTreeMap<usize, Attempt>,
    progress_shown_at: Duration,
    steps_shown: u64,
}

/// An input that is to be run.
struct Ready {
    input: Input,
    origin: Origin,
    index: usize,
    bulk: u64,
    fingerprint: u64,
    setup: Setup,
}

/// `earlier` are the inputs of earlier findings.
pub fn search(context: &Context, earlier: Vec<(Input, Origin)>) -> Result<Tally> {
    let request = context.request;
    let mut search = Search {
        context,
        started: Instant::now(),
        time: request.time.or(request.is_timed().then_some(DEFAULT_TIME)),
        may_climb: !request.must_repeat()
            && context.inputs.can_edit()
            && context.inputs.listed_count().is_none(),
        state: Mutex::new(State { tally: Tally::new(context)?, ..State::default() }),
    };
    context.session.emit(Event::Stage { name: "searching", total: Some(STEPS) });
    for (input, origin) in earlier {
        let attempt = match search.ready(0, input, origin) {
            Ok(ready) => search.finish(ready, Batched::default()),
            Err(attempt) => attempt,
        };
        search.state().tally.add(context, None, attempt);
    }
    // Each earlier input may cost a slow reference the whole time limit, which would leave the
    // search no time. `check` has one deadline for all its work.
    if request.goal == Goal::Every {
        search.started = Instant::now();
    }
    search.run_rounds()?;
    search.climb_once();
    search.state.into_inner().unwrap_or_else(PoisonError::into_inner).tally.finish()
}

impl Search<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn climb_once(&mut self) {
        let time = self.time.map(|time| time.mul_f64(CLIMBING));
        let may_climb = std::mem::take(&mut self.may_climb);
        let tally = &mut self.state().tally;
        if may_climb && matches!(tally.ending, None | Some(Ending::NoNewInput)) {
            climb(self.context, tally, time);
        }
    }

    fn run_rounds(&mut self) -> Result<()> {
        let Context { inputs, request, .. } = self.context;
        let mut planner = Planner::new(inputs, request);
        let mut was_whole = true;
        loop {
            let mut state = self.state();
            if state.tally.ending.is_none() && planner.is_finished() && was_whole {
                state.tally.ending = Some(Ending::AllTried);
            }
            if let Some(reason) = self.reason_to_stop(&state) {
                log::debug!("search: ended after {} runs: {reason}", state.tally.runs);
                return Ok(());
            }
            let round = planner.next_round(&state.tally.parents)?;
            drop(state);
            let is_extreme = planner.stage == Some(Stage::Extremes);
            self.state().tally.is_at_extremes = is_extreme;
            was_whole = self.run_round(&round, if is_extreme { 1 } else { LARGEST_SHARE });
            self.state().is_past_extremes |= is_extreme;
            let elapsed = self.started.elapsed();
            if request.is_timed()
                && self.time.is_some_and(|time| (time / 2..time).contains(&elapsed))
            {
                self.climb_once();
            }
            // Slow extremes must not leave the search itself with no time.
            if is_extreme && (request.time.is_none() || request.goal != Goal::Every) {
                self.time = self.time.map(|time| time.max(self.started.elapsed() + time / 3));
            }
        }
    }

    /// Whether it tried the whole round.
    fn run_round(&self, round: &[Planned], most_at_once: usize) -> bool {
        rayon::broadcast(|_| {
            while let Some(places) = self.next_places(round.len(), most_at_once) {
                let started = Instant::now();
                let count = places.len();
                self.try_places(round, places);
                let fitting = count as f64 * SHARE_TIME.div_duration_f64(started.elapsed());
                let mut state = self.state();
                state.share = (fitting as usize).min(4 * state.share.max(1));
            }
        });
        let mut state = self.state();
        let is_whole = state.counted == round.len();
        state.issued = 0;
        state.counted = 0;
        state.waiting.clear();
        is_whole
    }

    fn next_places(&self, round_length: usize, most: usize) -> Option<Range<usize>> {
        let mut state = self.state();
        if state.issued == round_length || self.reason_to_stop(&state).is_some() {
            return None;
        }
        let fair = round_length.div_ceil(self.context.session.options.jobs.max(1));
        let start = state.issued;
        state.issued = round_length.min(start + state.share.min(most).min(fair).max(1));
        Some(start..state.issued)
    }

    /// Why no job should take another input, in words for the log.
    fn reason_to_stop(&self, state: &State) -> Option<&'static str> {
        if let Some(ending) = state.tally.ending {
            Some(ending.reason())
        } else if stop::check().is_err() {
            Some("it was stopped")
        } else if state.tally.has_enough_runs(self.context) {
            Some("--runs was reached")
        } else if self.is_late(state) && state.tally.runs > 0 {
            Some("its time ran out")
        } else {
            None
        }
    }

    fn is_late(&self, state: &State) -> bool {
        if self.context.request.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return true;
        }
        let Some(time) = self.time else { return false };
        let elapsed = self.started.elapsed();
        match self.context.request.goal {
            // A pass of `check` says that the extremes were tried.
            Goal::First(_) if !state.is_past_extremes => false,
            Goal::Any if state.tally.runs < FEW_RUNS => elapsed >= time * OVERTIME,
            _ => elapsed >= time,
        }
    }

    /// Makes the inputs, sends the short ones as a batch, and then counts each in turn.
    fn try_places(&self, round: &[Planned], places: Range<usize>) {
        let inputs = Vec::from_iter(round[places.clone()].iter().map(|planned| self.make(planned)));
        let ready = Vec::from_iter(inputs.iter().flatten().map(|it| (&it.input, &it.setup)));
        // After an error each input is run on its own, and meets it again.
        let mut batched = run_batches(self.context, &ready).unwrap_or_default().into_iter();
        for (place, input) in places.zip(inputs) {
            let attempt = match input {
                Ok(ready) => self.finish(ready, batched.next().unwrap_or_default()),
                Err(attempt) => attempt,
            };
            let was_slow = attempt.was_too_slow();
            self.count(round, place, attempt);
            if was_slow {
                self.wait_until_counted(place);
            }
            if self.reason_to_stop(&self.state()).is_some() {
                return;
            }
        }
    }

    /// The error is what came of an input that is not to be run.
    fn make(&self, planned: &Planned) -> Result<Ready, Attempt> {
        match self.context.inputs.make(planned).map_err(Attempt::Error)? {
            Ok((input, origin)) => self.ready(planned.index, input, origin),
            Err(invalid) => Err(Attempt::Invalid(invalid)),
        }
    }

    /// Skips the runs that the tally so far rules out. The tally applies its rules again in
    /// order, so it does not matter how far it had got.
    fn ready(&self, index: usize, input: Input, origin: Origin) -> Result<Ready, Attempt> {
        let fingerprint = fingerprint(&input).map_err(|error| Attempt::Error(error.into()))?;
        let bulk = self.context.inputs.bulk(&input);
        let setup = self.state().tally.setup(index, bulk, fingerprint)?;
        Ok(Ready { input, origin, index, bulk, fingerprint, setup })
    }

    fn finish(&self, ready: Ready, batched: Batched) -> Attempt {
        let Ready { input, origin, index, bulk, fingerprint, .. } = ready;
        // The tally may have ruled out more since the batch began.
        let mut setup = match self.state().tally.setup(index, bulk, fingerprint) {
            Ok(setup) => setup,
            Err(attempt) => return attempt,
        };
        let Context { session, request, .. } = self.context;
        if request.is_timed() && index >= ALWAYS_CHECKED {
            setup.uses_checked_builds = session.time_in_checks() < self.started.elapsed() / 4;
        }
        match batched.into_results(self.context, input, origin, &setup) {
            Ok(results) => Attempt::Tried { results: results.into(), fingerprint },
            Err(error) => Attempt::Error(error),
        }
    }

    /// Until the tally has learnt of a timeout, every further long input would cost another.
    fn wait_until_counted(&self, place: usize) {
        loop {
            let state = self.state();
            if state.counted > place || self.reason_to_stop(&state).is_some() {
                return;
            }
            drop(state);
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn count(&self, round: &[Planned], place: usize, attempt: Attempt) {
        let state = &mut *self.state();
        state.waiting.insert(place, attempt);
        while state.tally.ending.is_none()
            && !state.tally.has_enough_runs(self.context)
            && let Some(attempt) = state.waiting.remove(&state.counted)
        {
            state.tally.add(self.context, Some(&round[state.counted]), attempt);
            state.counted += 1;
        }
        let elapsed = self.started.elapsed();
        if elapsed >= state.progress_shown_at + PROGRESS_EVERY {
            state.progress_shown_at = elapsed;
            self.show_progress(state, elapsed);
        }
    }

    fn show_progress(&self, state: &mut State, elapsed: Duration) {
        let Context { session, request, inputs, .. } = self.context;
        let runs = state.tally.runs;
        let shares = [
            self.time.map(|time| elapsed.div_duration_f64(time)),
            request.runs.map(|wanted| runs as f64 / wanted as f64),
            inputs.listed_count().map(|total| runs as f64 / total as f64),
        ];
        let steps = (shares.into_iter().flatten().fold(0.0, f64::max) * STEPS as f64) as u64;
        let found: usize = state.tally.solutions.iter().map(|own| own.smallest.len()).sum();
        session.emit(Event::Advance(steps.saturating_sub(state.steps_shown)));
        session.emit(Event::Status(format!("seed {}, {runs} tried, {found} found", request.seed)));
        state.steps_shown = steps;
    }
}
