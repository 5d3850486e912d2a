//! The current format gives points to `secret`, and to the folders directly in it.

use std::collections::BTreeMap;

use yaml_rust2::Yaml;

use super::{Data, Entry, number};
use crate::problem::Fault;
use crate::problem::kattis::yaml::{Document, scalar};
use crate::score::{self, Aggregation, Dependent, Group, Item};

pub(super) fn read(data: &Data) -> Result<Group, Fault> {
    let mut names = data.folders_in("secret");
    // Folders without any settings only keep the cases tidy.
    if names.iter().all(|name| data.settings_file(name).is_none()) {
        names.clear();
    }
    let mut dependents = BTreeMap::new();
    for name in names.iter().map(String::as_str).chain(["sample", "secret"]) {
        let document = data.settings(name)?;
        let required = setting(&document, "require_pass", "require_pass");
        let dependencies = document.words_of(required, "require_pass")?.unwrap_or_default();
        dependents
            .insert(name.to_owned(), Dependent { cases: data.cases_below(name), dependencies });
    }
    let mut secret = read_group(data, "secret", &dependents)?;
    if names.is_empty() {
        return Ok(secret);
    }
    secret.items.clear();
    for Entry { name, is_folder } in data.entries("secret") {
        if !is_folder {
            let message = "is beside the groups, and has no points; move it into one";
            return Err(Fault::new(data.path(&format!("{name}.in")), message));
        }
        let group = read_group(data, &name, &dependents)?;
        if group.best.is_none() && secret.best.is_some() {
            return Err(data.settings(&name)?.fault("max_score", "the group needs a `max_score`"));
        }
        secret.items.push(Item::Group(group));
    }
    Ok(secret)
}

fn read_group(data: &Data, name: &str, all: &BTreeMap<String, Dependent>) -> Result<Group, Fault> {
    let document = data.settings(name)?;
    let is_secret = name == "secret";
    let best = match scalar(setting(&document, "max_score", "score")).as_deref() {
        None => is_secret.then_some(100.0),
        Some("unbounded") => None,
        Some(text) => Some(number(&document, "score", text)?),
    };
    let written = scalar(setting(&document, "score_aggregation", "aggregation"));
    let aggregation = match written.as_deref() {
        None if is_secret => Aggregation::Sum,
        None | Some("pass-fail") => Aggregation::AllOrNothing,
        Some("sum") => Aggregation::Sum,
        Some("min") => Aggregation::Min,
        Some(other) => {
            let message = format!("`{other}` is no aggregation; write pass-fail, sum or min");
            return Err(document.fault(other, message));
        }
    };
    let requires = score::required_cases(name, all).map_err(|unknown| {
        let message = format!("there is no group `{unknown}`; name one as secret/NAME");
        document.fault("require_pass", message)
    })?;
    let cases = data.cases_below(name);
    let shares = if aggregation == Aggregation::Sum { cases.len() } else { 1 };
    let passed = best.map(|best| best / shares as f64);
    let items = cases.into_iter().map(|name| Item::Case { name, passed, failed: 0.0 }).collect();
    Ok(Group { name: name.to_owned(), items, aggregation, best, requires, ..Group::default() })
}

/// The draft of the format had these under `scoring`.
fn setting<'a>(document: &'a Document, key: &str, in_draft: &str) -> &'a Yaml {
    let value = &document.top()[key];
    if value.is_badvalue() { &document.top()["scoring"][in_draft] } else { value }
}
