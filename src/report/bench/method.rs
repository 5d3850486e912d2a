//! How to read the tables: their signs, what was timed, and what the answers were checked by.

use super::name;
use super::tables::featured;
use crate::report::layout::sentence;
use crate::report::text::count;
use crate::stats::ENOUGH_SAMPLES;
use crate::workflow::bench::Bench;
use crate::workflow::bench::ranking::{Ranking, Sweep};
use crate::workflow::engine::oracle::CheckedBy;

pub fn render(bench: &Bench, sweeps: &[Sweep], columns: usize) -> Vec<String> {
    if sweeps.is_empty() {
        return Vec::new();
    }
    let rankings = sweeps.iter().flat_map(|sweep| &sweep.rankings);
    let timed: Vec<_> = rankings.filter(|ranking| !ranking.standings.is_empty()).collect();
    let mut sentences = Vec::new();
    sentences.extend(legend(bench, sweeps));
    sentences.push(clock(bench, &timed));
    sentences.push(rounds(&timed));
    sentences.extend(answers(bench, &timed));
    if !bench.left_out.is_empty() {
        sentences.push(format!("Left out as expected-wrong: {}.", bench.left_out.join(", ")));
    }
    sentences.iter().flat_map(|text| sentence(text, columns)).collect()
}

fn legend(bench: &Bench, sweeps: &[Sweep]) -> Option<String> {
    let has_sizes = sweeps.iter().any(|sweep| sweep.rankings.len() > 1);
    let mut parts = Vec::new();
    if has_sizes && bench.candidates.len() > 1 {
        parts.push("* fastest or tied for it");
    }
    if sweeps.iter().flat_map(featured).any(has_tie) {
        parts.push("= too close to call");
    }
    if has_sizes {
        parts.push("growth k: time ~ input length^k");
    }
    if parts.is_empty() { None } else { Some(parts.join("; ")) }
}

fn has_tie(ranking: &Ranking) -> bool {
    ranking.standings.iter().any(|standing| ranking.is_tied(standing))
}

fn clock(bench: &Bench, timed: &[&Ranking]) -> String {
    let mut has_functions = false;
    let mut programs = Vec::new();
    for (solution, candidate) in bench.candidates.iter().enumerate() {
        if timed.iter().all(|ranking| ranking.standing(solution).is_none()) {
            continue;
        }
        if candidate.is_function {
            has_functions = true;
        } else {
            programs.push(name(bench, solution));
        }
    }
    if programs.is_empty() {
        "Times are of the call alone, after warm-up.".to_owned()
    } else if !has_functions {
        "Times are CPU time, with start-up and reading the input.".to_owned()
    } else {
        format!(
            "Functions are timed by the call alone, which favours them over the programs, whose \
             CPU time includes start-up and reading the input: {}.",
            programs.join(", ")
        )
    }
}

fn rounds(timed: &[&Ranking]) -> String {
    let standings = timed.iter().flat_map(|ranking| &ranking.standings);
    let rounds: Vec<_> = standings.map(|standing| standing.samples.len()).collect();
    let inputs: Vec<_> = timed.iter().map(|ranking| ranking.point.cases.len()).collect();
    let interval = if rounds.iter().all(|&rounds| rounds >= ENOUGH_SAMPLES) {
        "Intervals are 95%.".to_owned()
    } else {
        format!("Intervals are 95% from {ENOUGH_SAMPLES} rounds; --for gives more.")
    };
    format!("Medians are of {} on {}. {interval}", span(&rounds, "round"), span(&inputs, "input"))
}

/// "5 rounds", or "3 to 5 rounds".
fn span(counts: &[usize], noun: &str) -> String {
    let least = counts.iter().copied().min().unwrap_or(0);
    let most = counts.iter().copied().max().unwrap_or(0);
    if least < most { format!("{least} to {most} {noun}s") } else { count(most, noun) }
}

/// The strongest check. Where answers had a weaker one, a note says so.
fn answers(bench: &Bench, timed: &[&Ranking]) -> Option<String> {
    let strongest = timed.iter().map(|ranking| ranking.point.checked_by).min()?;
    let check = match strongest {
        CheckedBy::Stored => "match the cases".to_owned(),
        CheckedBy::Interactor => "satisfy the interactor".to_owned(),
        CheckedBy::Reference => format!("match {}", bench.reference.as_ref()?),
        CheckedBy::Vote | CheckedBy::Nothing => return None,
    };
    if timed.iter().all(|ranking| ranking.point.checked_by == strongest) {
        Some(format!("All answers {check}."))
    } else {
        Some(format!("Answers {check}, except as noted."))
    }
}
