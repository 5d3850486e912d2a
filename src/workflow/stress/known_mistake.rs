//! Compares a failing solution with the known mistakes, on the inputs of the search.

use anyhow::Result;

use super::context::Context;
use super::tally::{Replay, SolutionTally, Tally};
use crate::runner::stop;
use crate::workflow::engine::candidate::Candidate;
use crate::workflow::engine::known_mistake::{Behaviour, KnownMistake};
use crate::workflow::engine::{Event, Mode};

/// The findings stand without this comparison, so an error in it is only worth a note.
pub fn known_mistake(
    context: &Context,
    candidate: &Candidate,
    own: &SolutionTally,
    tally: &Tally,
) -> Option<KnownMistake> {
    let session = context.session;
    session.emit(Event::Stage { name: "comparing with known mistakes", total: None });
    let (indices, seen): (Vec<usize>, Vec<Behaviour>) = own.history.iter().copied().unzip();
    let found = session.known_mistake(&candidate.solution, &seen, |other, position| {
        behaviour_on(context, tally, other, indices[position])
    });
    match found {
        Ok(found) => found,
        Err(_) if stop::check().is_err() => None,
        Err(error) => {
            let name = &candidate.solution.name;
            let note = format!("{name} was not compared with the known mistakes: {error:#}");
            session.emit(Event::Note(note));
            None
        }
    }
}

/// What a candidate does on the input at `index`. It is run only if the search has not seen that.
fn behaviour_on(
    context: &Context,
    tally: &Tally,
    candidate: &Candidate,
    index: usize,
) -> Result<Behaviour> {
    for (tested, own) in context.candidates.iter().zip(&tally.solutions) {
        if tested.solution.path == candidate.solution.path
            && let Some(behaviour) = own.behaviour(index)
        {
            return Ok(behaviour);
        }
    }
    let case = match &tally.replays[&index] {
        Replay::Kept(case) => case.clone(),
        Replay::Remade(planned) => {
            let (input, _) = context.inputs.make(planned)??;
            context.oracle.answer(&input)?.case(input)
        }
    };
    Ok(Behaviour::of(&context.session.judge(candidate, &case, Mode::Usual)?)?)
}
