//! Why a solution is too slow: how its time grows, and on which line it goes.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;

use super::Failure;
use crate::blob::Blob;
use crate::check::Case;
use crate::language::{Place, Profile};
use crate::stats;
use crate::verdict::Verdict;
use crate::workflow::engine::Mode;
use crate::workflow::engine::session::Session;
use crate::workflow::engine::source::{Draw, Source};

/// In bytes. Only on so short an input is a timeout taken for an endless loop.
const SHORT_INPUT: u64 = 256;
/// The most that one measured run may take.
const LONGEST_RUN: Duration = Duration::from_millis(400);
/// A run that takes less than this beyond its start-up shows nothing.
const NOTICEABLE: f64 = 0.002;
/// A higher power than this is taken for an exponential.
const HIGHEST_POWER: f64 = 4.5;
const SAMPLED_FOR: Duration = Duration::from_millis(1200);

pub struct Slowness {
    pub growth: Growth,
    /// The line where most of the time goes.
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Growth {
    /// It does not finish a tiny input, and no growth with the size explains that.
    Endless,
    /// The same, where its work may also grow with the numbers in that input.
    EndlessOrByValue,
    /// It is quick at one size, and far slower at the next than its growth so far predicts.
    Sudden {
        family: &'static str,
        quick: usize,
        slow: usize,
    },
    /// Time ~ size^exponent. The estimate, in seconds, is for the largest size allowed.
    Power {
        family: &'static str,
        exponent: f64,
        size: usize,
        estimate: f64,
    },
    /// It passed `time` at this size.
    Exponential {
        family: &'static str,
        size: usize,
        time: Duration,
    },
    Unknown,
}

impl Growth {
    pub fn may_be_endless(&self) -> bool {
        matches!(self, Self::Endless | Self::EndlessOrByValue | Self::Sudden { .. })
    }
}

pub fn measure(session: &Session, failure: &Failure) -> Result<Slowness> {
    Ok(Slowness { growth: growth(session, failure)?, place: busiest_line(session, failure)? })
}

fn growth(session: &Session, failure: &Failure) -> Result<Growth> {
    let measured = measured_growth(session, failure)?;
    if failure.case.input.text.len() > SHORT_INPUT {
        return Ok(measured.unwrap_or(Growth::Unknown));
    }
    Ok(match measured {
        Some(growth @ Growth::Exponential { .. }) => growth,
        _ if failure.is_smallest && !failure.has_long_number() => Growth::Endless,
        Some(growth @ Growth::Power { .. }) => growth,
        // The size of an input says nothing of the values in it.
        Some(_) if failure.has_long_number() => Growth::EndlessOrByValue,
        Some(growth @ Growth::Sudden { .. }) => growth,
        Some(_) => Growth::Endless,
        None => Growth::EndlessOrByValue,
    })
}

/// None if nothing makes inputs of other sizes.
fn measured_growth(session: &Session, failure: &Failure) -> Result<Option<Growth>> {
    let problem = &session.problem;
    let families = Source::families(session)?;
    let named = families.iter().find(|source| Some(source.family()) == failure.family);
    let Some(source) = named.or(families.first()) else { return Ok(None) };
    let limit = problem.shape.as_ref().map_or(100_000, |shape| shape.size_range().largest);
    let own_size = problem.size_of(&failure.case.input).unwrap_or(limit);
    let timings = timings(session, failure, source, own_size)?;
    log::debug!("slowness: {timings:.4?}");
    let growth = fitted(&timings, source.family(), limit);
    if let Growth::Power { exponent, estimate, .. } = growth {
        let at_own_size = estimate * (own_size as f64 / limit as f64).powf(exponent);
        if at_own_size < session.limits.cpu.as_secs_f64() / 2.0 {
            // This growth is not what made it fail.
            return Ok(Some(Growth::Unknown));
        }
    }
    Ok(Some(growth))
}

fn fitted(timings: &Timings, family: &'static str, limit: usize) -> Growth {
    let Timings { points, too_slow_at } = timings;
    let Some(&(last_size, last_time)) = points.last() else { return Growth::Unknown };
    let start_up = points.iter().map(|&(_, time)| time).fold(f64::INFINITY, f64::min);
    let work = last_time - start_up;
    let exponent = if work > NOTICEABLE { stats::exponent(points, start_up) } else { None };
    let predicted = |size: usize| Some(work * (size as f64 / last_size).powf(exponent?));
    let is_exponential =
        exponent.is_some_and(|it| it > HIGHEST_POWER) || rises_steeply(points, start_up);
    match (exponent, *too_slow_at) {
        (_, Some(size)) if is_exponential => {
            Growth::Exponential { family, size, time: LONGEST_RUN }
        }
        (_, Some(size))
            if predicted(size).is_none_or(|time| time < LONGEST_RUN.as_secs_f64() / 5.0) =>
        {
            Growth::Sudden { family, quick: last_size as usize, slow: size }
        }
        (Some(exponent), _) if exponent <= HIGHEST_POWER => {
            let exponent = exponent.max(least_exponent(timings, start_up).unwrap_or(0.0));
            let estimate = work * (limit as f64 / last_size).powf(exponent);
            Growth::Power { family, exponent, size: limit, estimate }
        }
        _ => Growth::Unknown,
    }
}

/// The fit with the run that was cut short, which took at least as long as it was given. Noise or
/// a runtime's warm-up can flatten the earlier times.
fn least_exponent(timings: &Timings, start_up: f64) -> Option<f64> {
    let mut points = timings.points.clone();
    points.push((timings.too_slow_at? as f64, LONGEST_RUN.as_secs_f64()));
    stats::exponent(&points, start_up)
}

/// Whether the last times rise faster than any power. A factorial leaves too few of them for a fit.
fn rises_steeply(points: &[(f64, f64)], start_up: f64) -> bool {
    let Some(&(size, time)) = points.last() else { return false };
    let Some(&(earlier_size, earlier_time)) = points.iter().rfind(|it| it.0 * 1.3 <= size) else {
        return false;
    };
    let work = time - start_up;
    let earlier_work = (earlier_time - start_up).max(NOTICEABLE / 2.0);
    work > start_up && work > earlier_work * (size / earlier_size).powf(HIGHEST_POWER)
}

#[derive(Debug)]
struct Timings {
    /// Sizes, and their times in seconds.
    points: Vec<(f64, f64)>,
    too_slow_at: Option<usize>,
}

/// At rising sizes, until a run takes long.
fn timings(
    session: &Session,
    failure: &Failure,
    source: &Source,
    largest: usize,
) -> Result<Timings> {
    let mut points = Vec::new();
    let mut size = 1;
    while size <= largest {
        let draw = Draw { index: 0, size, size_is_chosen: false };
        let generated = source.generate(session, draw, &mut Rng::with_seed(0));
        if let Ok(Ok(input)) = generated.map(|input| input.within_limits()) {
            let case = Case::new(input, Blob::default());
            let run = session.run_unjudged(failure.candidate, &case, Mode::Hasty(LONGEST_RUN))?;
            match run.verdict {
                Verdict::TimeLimit => return Ok(Timings { points, too_slow_at: Some(size) }),
                Verdict::Accepted => {
                    points.push((size as f64, run.usage.busy_time().as_secs_f64()))
                }
                _ => {}
            }
        }
        // Small steps at first, or an exponential would pass from nothing to too long.
        size = match size {
            0..12 => size + 1,
            12..64 => size + size / 8 + 1,
            _ => size.saturating_mul(2),
        };
    }
    Ok(Timings { points, too_slow_at: None })
}

fn busiest_line(session: &Session, failure: &Failure) -> Result<Option<Place>> {
    let Some(code) = &failure.candidate.code else { return Ok(None) };
    if !code.can_be_sampled() {
        return Ok(None);
    }
    let Some(sampled) = session.rebuilt(failure.candidate, Profile::Sampled, None) else {
        return Ok(None);
    };
    let run = session.run_unjudged(&sampled, failure.case, Mode::Hasty(SAMPLED_FOR))?;
    Ok(code.busiest_line(&run.log.to_text()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth_of(time: fn(f64) -> f64, sizes: &[usize], too_slow_at: usize) -> Growth {
        let points = sizes.iter().map(|&size| (size as f64, time(size as f64))).collect();
        fitted(&Timings { points, too_slow_at: Some(too_slow_at) }, "random", 100_000)
    }

    #[test]
    fn a_power_an_exponential_and_a_sudden_hang_are_told_apart() {
        let square = |size: f64| 1e-7 * size * size;
        let Growth::Power { exponent, estimate, .. } =
            growth_of(square, &[1, 400, 800, 1600], 3200)
        else {
            panic!()
        };
        assert!((exponent - 2.0).abs() < 0.01 && (estimate - 1000.0).abs() < 20.0);
        assert!(matches!(
            growth_of(|size| 1e-7 * size.exp2(), &[1, 8, 12, 20], 26),
            Growth::Exponential { .. }
        ));
        assert!(matches!(
            growth_of(square, &[1, 50, 100, 200], 400),
            Growth::Sudden { quick: 200, .. }
        ));
    }

    #[test]
    fn the_run_that_was_cut_short_raises_a_flat_fit() {
        let points = vec![(1.0, 0.0), (1e6, 0.04), (2e6, 0.1), (4e6, 0.11)];
        let growth = fitted(&Timings { points, too_slow_at: Some(8_000_000) }, "random", 1 << 30);
        assert!(matches!(growth, Growth::Power { exponent: 0.95.., .. }), "{growth:?}");
    }

    #[test]
    fn a_factorial_is_no_endless_loop() {
        let factorial = |size: f64| 1e-3 + 1e-8 * (1..=size as u32).product::<u32>() as f64;
        assert!(matches!(
            growth_of(factorial, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 11),
            Growth::Exponential { .. }
        ));
    }
}
