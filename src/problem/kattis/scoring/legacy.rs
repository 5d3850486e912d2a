//! The legacy format grades a tree of folders, each with the settings that it inherits.

use super::{Data, Entry, number};
use crate::problem::kattis::yaml::{Document, scalar};
use crate::problem::{Fault, Problem};
use crate::score::{Aggregation, Group, Item, Outcome, Passing};

pub(super) fn read(data: &Data) -> Result<Group, Fault> {
    read_group(data, "", Grading::default())
}

fn read_group(data: &Data, name: &str, inherited: Grading) -> Result<Group, Fault> {
    let grading = inherited.changed_by(&data.settings(name)?)?;
    let mut group = Group {
        name: name.to_owned(),
        stops_at_failure: grading.stops_at_failure,
        passing: Passing::AllOrNoScore,
        ..Group::default()
    };
    for flag in &grading.flags {
        match flag.as_str() {
            "sum" => group.aggregation = Aggregation::Sum,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "avg" => group.aggregation = Aggregation::Average,
            "always_accept" => group.passing = Passing::Always,
            "worst_error" | "first_error" => group.passing = Passing::AllOrNoScore,
            _ => {}
        }
    }
    if grading.has("accept_if_any_accepted") && group.passing != Passing::Always {
        group.passing = Passing::Any;
    }
    for Entry { name, is_folder } in data.entries(name) {
        if !is_folder {
            let passed = Some(grading.accept_score);
            group.items.push(Item::Case { name, passed, failed: grading.reject_score });
        } else if name != "sample" || !grading.has("ignore_sample") {
            group.items.push(Item::Group(read_group(data, &name, grading.clone())?));
        }
    }
    group.best = best(data.problem, &group, &grading);
    Ok(group)
}

/// Only a validator can give a case another score than its group's.
fn best(problem: &Problem, group: &Group, grading: &Grading) -> Option<f64> {
    let Problem { config, package, .. } = problem;
    if config.checker.is_none() && config.interactor.is_none() && !package.is_minimising {
        return group.score(&|_| Some(Outcome { passed: true, award: None })).points;
    }
    let [lowest, highest] = grading.range;
    let best = if package.is_minimising { lowest } else { highest };
    best.is_finite().then_some(best)
}

#[derive(Clone)]
struct Grading {
    flags: Vec<String>,
    accept_score: f64,
    reject_score: f64,
    stops_at_failure: bool,
    range: [f64; 2],
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            flags: Vec::new(),
            accept_score: 1.0,
            reject_score: 0.0,
            stops_at_failure: true,
            range: [f64::NEG_INFINITY, f64::INFINITY],
        }
    }
}

impl Grading {
    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    fn changed_by(mut self, document: &Document) -> Result<Self, Fault> {
        if scalar(&document.top()["grading"]).as_deref() == Some("custom") {
            let message = "a custom grader is not run, so no score is computed";
            return Err(document.fault("grading", message).unsupported());
        }
        self.flags = document.words("grader_flags")?.unwrap_or(self.flags);
        if let Some(policy) = scalar(&document.top()["on_reject"]) {
            self.stops_at_failure = policy != "continue";
        }
        for (key, score) in
            [("accept_score", &mut self.accept_score), ("reject_score", &mut self.reject_score)]
        {
            if let Some(text) = scalar(&document.top()[key]) {
                *score = number(document, key, &text)?;
            }
        }
        for (end, text) in self.range.iter_mut().zip(document.words("range")?.unwrap_or_default()) {
            *end = number(document, "range", &text)?;
        }
        Ok(self)
    }
}
