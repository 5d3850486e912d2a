//! The report of `judge bench`: a ranking for each family, then flips, failures and the winner.

pub mod chart;
pub mod json;
mod method;
pub mod notes;
mod tables;
#[cfg(test)]
mod tests;

use std::io;

use colored::Colorize;

use super::layout::{block, indent, paint, sentence};
use super::run_result;
use super::text::{count, escape, join_paragraphs, number};
use crate::verdict::Verdict;
use crate::workflow::bench::ranking::{self, Flip, Sweep};
use crate::workflow::bench::{Bench, Failure, Place};
use crate::workflow::engine::oracle::{CheckedBy, Judgement};

const FLIPS_SHOWN: usize = 4;

pub fn render(bench: &Bench, columns: usize) -> io::Result<Vec<String>> {
    let sweeps = bench.sweeps();
    let heading = count(bench.candidates.len(), "solution").bold();
    let mut paragraphs = vec![vec![format!("{heading} (seed {})", bench.seed)]];
    let (extremes, swept): (Vec<_>, Vec<_>) =
        sweeps.iter().partition(|sweep| bench.extremes.contains(&sweep.family));
    for sweep in &swept {
        paragraphs.push(tables::by_size(bench, sweep, columns));
    }
    for ranking in swept.into_iter().flat_map(tables::featured) {
        paragraphs.push(tables::ranking(bench, ranking, columns));
    }
    paragraphs.push(tables::by_family(bench, &extremes, columns));
    paragraphs.push(tables::by_worst(bench, &sweeps, columns));
    paragraphs.push(method::render(bench, &sweeps, columns));
    paragraphs.push(flips(bench, &ranking::flips(&sweeps, bench.candidates.len()), columns));
    for solution in 0..bench.candidates.len() {
        paragraphs.push(failures(bench, solution, columns)?);
    }
    paragraphs.push(conclusion(bench, &sweeps, columns));
    Ok(join_paragraphs(paragraphs))
}

fn name(bench: &Bench, solution: usize) -> &str {
    &bench.candidates[solution].solution.name
}

/// "sparse, size 100", or "case sample/1".
fn place(place: &Place) -> String {
    match &place.case {
        Some(name) => format!("case {}", escape(name)),
        None => format!("{}, size {}", place.family, number(place.size as u64)),
    }
}

fn times(ratio: f64) -> String {
    match ratio {
        ..9.995 => format!("{ratio:.2}×"),
        ..99.95 => format!("{ratio:.1}×"),
        _ => format!("{}×", number(ratio.round() as u64)),
    }
}

fn flips(bench: &Bench, flips: &[Flip], columns: usize) -> Vec<String> {
    if flips.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["The ranking flips".bold().to_string()];
    for Flip { wins: [first, second] } in flips.iter().take(FLIPS_SHOWN) {
        let pair =
            format!("{} against {}", name(bench, first.solution), name(bench, second.solution));
        let faster = format!("{} faster on {}", times(first.ratio), place(first.place));
        let slower = format!("{} slower on {}", times(second.ratio), place(second.place));
        lines.extend(indent(sentence(&pair, columns - 2)));
        lines.extend(indent(indent(sentence(&format!("{faster}; {slower}"), columns - 4))));
    }
    if flips.len() > FLIPS_SHOWN {
        lines.push(format!("  and {}", count(flips.len() - FLIPS_SHOWN, "more pair")));
    }
    lines
}

/// The first failure in full, and where else the solution dropped out.
fn failures(bench: &Bench, solution: usize, columns: usize) -> io::Result<Vec<String>> {
    let mut own: Vec<_> = bench.failures_of(solution).collect();
    own.sort_by_key(|failure| (!failure.disqualifies, failure.place.case.is_some()));
    let Some((first, others)) = own.split_first() else { return Ok(Vec::new()) };

    let mut body = match &first.judgement {
        Judgement::Disputed(result) => {
            let output = block("output", &result.abridged_output()?, 3, columns - 2);
            [output, run_result::ran_as(result, columns - 2)].concat()
        }
        // The cause of a JE is among the errors.
        Judgement::Decided(result) if result.verdict == Verdict::JudgeError => Vec::new(),
        Judgement::Decided(result) => run_result::render(result, columns - 2),
    };
    let mut remarks = consequences(first).join(" ");
    for other in others {
        remarks += &format!(" Also {} on {}.", other.judgement.verdict(), place(&other.place));
    }
    body.extend(sentence(&remarks, columns - 2));

    let name = escape(name(bench, solution)).bold();
    let mut lines = vec![format!("{} {name}: {}", "✗".red().bold(), summary(first))];
    lines.extend(indent(body));
    Ok(lines)
}

fn summary(failure: &Failure) -> String {
    let verdict = match &failure.judgement {
        Judgement::Disputed(_) => return format!("disputed on {}", place(&failure.place)),
        Judgement::Decided(result) => result.verdict,
    };
    let code = paint(verdict, verdict.code());
    match verdict {
        Verdict::CompileError | Verdict::JudgeError => code.to_string(),
        _ => format!("{code} on {}", place(&failure.place)),
    }
}

fn consequences(failure: &Failure) -> Vec<&'static str> {
    let mut sentences = Vec::new();
    match &failure.judgement {
        Judgement::Disputed(_) => {
            sentences.push("No reference or majority says which answer is right.");
        }
        Judgement::Decided(result) => {
            if result.verdict == Verdict::WrongAnswer && failure.checked_by == CheckedBy::Vote {
                sentences.push("Most solutions give the expected answer.");
            }
        }
    }
    if !failure.place.in_limits {
        sentences.push("This size is beyond the problem's limits.");
    }
    if failure.disqualifies {
        sentences.push("It is not ranked.");
    } else {
        sentences.push("It is not ranked from this size up.");
    }
    sentences
}

fn conclusion(bench: &Bench, sweeps: &[Sweep], columns: usize) -> Vec<String> {
    let Some(largest) = sweeps.first().and_then(|sweep| sweep.rankings.last()) else {
        return vec!["Nothing was timed.".red().bold().to_string()];
    };
    let scope = match sweeps.len() {
        1 => format!("on {}", place(&largest.point.place)),
        families => format!(
            "at size {}, as a geometric mean over {families} families",
            number(largest.point.place.size as u64)
        ),
    };
    let mut overall = ranking::overall(sweeps, bench.candidates.len());
    // A family that no one passed has no times, and so is not among the sweeps.
    if !bench.extremes.is_empty() && overall.iter().all(|entry| bench.has_failed(entry.solution)) {
        overall.clear();
    }
    let (winners, rest) = overall.split_at(overall.partition_point(|entry| entry.rank == 1));
    let names: Vec<_> = winners.iter().map(|winner| name(bench, winner.solution)).collect();
    let text = match (&names[..], rest.first()) {
        ([], _) => format!("No solution is ranked {scope}."),
        ([_], None) if bench.candidates.len() == 1 => return Vec::new(),
        ([only], None) => format!("Only {only} is ranked {scope}."),
        ([winner], Some(next)) => format!(
            "Fastest {scope}: {winner}. {} takes {} as long.",
            name(bench, next.solution),
            times(next.ratio)
        ),
        _ => format!("Fastest {scope}: too close to call between {}.", names.join(" and ")),
    };
    sentence(&text, columns).into_iter().map(|line| line.bold().to_string()).collect()
}
