//! The tests that problem.xml lists: how each is made, and what it is worth.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::{children, fault, number, paths};
use crate::problem::{Fault, GeneratorCall, ListedTest, Problem, files, units};
use crate::score::{self, Aggregation, Dependent, Group, Item};

/// `<test-count>` alone makes this many tests, so it needs a bound. No real package reaches it.
const MAX_TESTS: usize = 100_000;

pub fn read(problem: &mut Problem, testset: Node) -> Result<(), Fault> {
    let Problem { root, config, package, .. } = problem;
    let mut count = 0;
    for node in testset.children() {
        match node.tag_name().name() {
            "time-limit" => {
                config.time_limit = number(root, node, "milliseconds", |millis| {
                    units::from_seconds(millis / 1000.0)
                })?;
            }
            "memory-limit" => config.memory_limit = number(root, node, "bytes", units::from_bytes)?,
            "test-count" => count = number(root, node, "tests", |count| Some(count as usize))?,
            _ => {}
        }
    }
    let width = digits_in_names(testset);
    let mut nodes = children(testset, "tests").flat_map(|list| children(list, "test")).peekable();
    for number in 1..=MAX_TESTS {
        if number > count && nodes.peek().is_none() {
            break;
        }
        let name = format!("{number:0width$}");
        package.tests.push(match nodes.next() {
            Some(node) => test(root, node, name)?,
            None => ListedTest { name, ..ListedTest::default() },
        });
    }
    if testset.descendants().any(|node| node.has_attribute("points")) {
        package.groups = Some(groups(root, testset, &package.tests)?);
    }
    Ok(())
}

/// 2 for `tests/%02d`.
fn digits_in_names(testset: Node) -> usize {
    let pattern = children(testset, "input-path-pattern").next().and_then(|node| node.text());
    match pattern.and_then(|pattern| pattern.trim().split_once('%')) {
        Some((_, width)) => width.trim_end_matches('d').parse().unwrap_or(1).min(9),
        None => 2,
    }
}

fn test(root: &Path, node: Node, name: String) -> Result<ListedTest, Fault> {
    let mut call = None;
    let mut words = node.attribute("cmd").and_then(shlex::split).unwrap_or_default().into_iter();
    if let Some(program) = words.next().and_then(|name| generator(root, node, &name)) {
        let output_file = node.attribute("from-file").map(str::to_owned);
        call = Some(GeneratorCall { program, arguments: words.collect(), output_file });
    }
    let group = node.attribute("group").map(str::to_owned);
    Ok(ListedTest { name, call, group, points: points(root, node)? })
}

/// A command names it with or without its extension.
fn generator(root: &Path, test: Node, name: &str) -> Option<PathBuf> {
    let executables = test.document().descendants().filter(|it| it.has_tag_name("executable"));
    let mut sources = executables.flat_map(|node| paths(root, node, "source"));
    sources.find(|path| path.ends_with(name) || files::stem(path) == name.trim_end_matches(".exe"))
}

fn points(root: &Path, node: Node) -> Result<Option<f64>, Fault> {
    let Some(text) = node.attribute("points") else { return Ok(None) };
    match text.trim().parse::<f64>() {
        Ok(points) if points.is_finite() => Ok(Some(points)),
        _ => Err(fault(root, node, format!("`{text}` is not a number of points; write one"))),
    }
}

fn groups(root: &Path, testset: Node, tests: &[ListedTest]) -> Result<Group, Fault> {
    let nodes =
        Vec::from_iter(children(testset, "groups").flat_map(|list| children(list, "group")));
    let mut names = Vec::new();
    let mut dependents = BTreeMap::<String, Dependent>::new();
    for test in tests {
        if !names.contains(&test.group) {
            names.push(test.group.clone());
        }
        if let Some(name) = &test.group {
            dependents.entry(name.clone()).or_default().cases.push(test.name.clone());
        }
    }
    for node in &nodes {
        let named = node.descendants().filter(|it| it.has_tag_name("dependency"));
        let dependencies = named.filter_map(|it| it.attribute("group")).map(str::to_owned);
        let name = node.attribute("name").unwrap_or_default().to_owned();
        dependents.entry(name).or_default().dependencies.extend(dependencies);
    }

    let mut items = Vec::new();
    let mut best = 0.0;
    for name in names {
        let mut group = summed(tests.iter().filter(|test| test.group == name));
        if let Some(name) = &name
            && let Some(node) = nodes.iter().find(|node| node.attribute("name") == Some(name))
        {
            if node.attribute("points-policy") == Some("complete-group") {
                group.aggregation = Aggregation::AllOrNothing;
                group.best = points(root, *node)?.or(group.best);
            }
            group.requires = score::required_cases(name, &dependents).map_err(|unknown| {
                fault(root, *node, format!("there is no group `{unknown}`; correct the dependency"))
            })?;
        }
        best += group.best.unwrap_or(0.0);
        match name {
            Some(name) => items.push(Item::Group(Group { name, ..group })),
            None => items.extend(group.items),
        }
    }
    Ok(Group { items, best: Some(best), ..Group::default() })
}

fn summed<'a>(tests: impl Iterator<Item = &'a ListedTest>) -> Group {
    let mut items = Vec::new();
    let mut best = 0.0;
    for test in tests {
        let points = test.points.unwrap_or(0.0);
        items.push(Item::Case { name: test.name.clone(), passed: Some(points), failed: 0.0 });
        best += points;
    }
    Group { items, best: Some(best), ..Group::default() }
}
