//! Polygon packages: limits, checker, interactor and solution tags from problem.xml.

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::{Fault, Problem, Protocol, Tool, files, text, units};
use crate::verdict::Expectation;

/// Takes the package's settings into `problem`.
pub(super) fn read(problem: &mut Problem) -> Result<(), Fault> {
    let path = problem.root.join("problem.xml");
    if !files::is_present(&path) {
        return Ok(());
    }
    let text = text::read_text(&path)?;
    let document = Document::parse(&text).map_err(|error| {
        Fault::new(&path, format!("not valid XML: {error}")).at(error.pos().row as usize)
    })?;
    let top = document.root_element();
    let outcome = top.children().try_for_each(|part| match part.tag_name().name() {
        "judging" => read_judging(problem, part),
        "assets" => read_assets(problem, part),
        _ => Ok(()),
    });
    outcome.map_err(|(node, message)| {
        Fault::new(&path, message).at(document.text_pos_at(node.range().start).row as usize)
    })
}

/// The element at fault, and the message.
type Outcome<'a, T = ()> = Result<T, (Node<'a, 'a>, String)>;

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn read_judging<'a>(problem: &mut Problem, judging: Node<'a, 'a>) -> Outcome<'a> {
    for (attribute, usual, feature) in [
        ("input-file", "stdin", "reading the input from a file"),
        ("output-file", "stdout", "writing the output to a file"),
        ("run-count", "1", "running a solution several times on a test"),
    ] {
        if judging.attribute(attribute).is_some_and(|value| !value.is_empty() && value != usual) {
            return Err((judging, format!("not judged: {feature} ({attribute}) is not supported")));
        }
    }
    for testset in children(judging, "testset") {
        match testset.attribute("name") {
            None | Some("tests") => read_testset(problem, testset)?,
            Some(name) => {
                problem.unsupported.push(format!("testset {name}: only tests/ is judged"))
            }
        }
    }
    if judging.descendants().any(|node| node.has_attribute("points")) {
        let note = "scoring: points are not computed, so each test only passes or fails";
        problem.unsupported.push(note.into());
    }
    Ok(())
}

fn read_testset<'a>(problem: &mut Problem, testset: Node<'a, 'a>) -> Outcome<'a> {
    for node in testset.children() {
        let tag = node.tag_name().name();
        let number = node.text().and_then(|text| text.trim().parse::<f64>().ok());
        let bad =
            |unit| (node, format!("<{tag}> is not usable; write a positive number of {unit}"));
        match tag {
            "time-limit" => {
                let limit = number.and_then(|millis| units::from_seconds(millis / 1000.0));
                problem.config.time_limit = limit.ok_or_else(|| bad("milliseconds"))?;
            }
            "memory-limit" => {
                problem.config.memory_limit =
                    number.and_then(units::from_bytes).ok_or_else(|| bad("bytes"))?;
            }
            "test-count" => {
                problem.package.case_count = number.ok_or_else(|| bad("tests"))? as usize
            }
            _ => {}
        }
    }
    Ok(())
}

fn read_assets<'a>(problem: &mut Problem, assets: Node<'a, 'a>) -> Outcome<'a> {
    let root = &problem.root;
    let tool = |tag| children(assets, tag).next().map(|node| find_tool(root, node)).transpose();
    (problem.config.checker, problem.config.interactor) = (tool("checker")?, tool("interactor")?);
    for solution in children(assets, "solutions").flat_map(|list| children(list, "solution")) {
        let Some(path) = paths(root, solution, "source").next() else { continue };
        let tag = solution.attribute("tag").unwrap_or("accepted");
        if tag == "main" {
            problem.config.reference = Some(files::name_below(&root.join("solutions"), &path));
        }
        let unknown = || format!("problem.xml tags it {tag}; name the file to see its verdicts");
        problem.package.expectations.insert(path, expectation(tag).ok_or_else(unknown));
    }
    Ok(())
}

fn paths<'a>(root: &Path, node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = PathBuf> {
    children(node, tag).filter_map(|child| Some(root.join(child.attribute("path")?)))
}

fn find_tool<'a>(root: &Path, node: Node<'a, 'a>) -> Outcome<'a, Tool> {
    let mut candidates = paths(root, node, "source").chain(paths(root, node, "copy"));
    let path = candidates.find(|path| path.is_file());
    let message = format!("the source of the {} is missing; restore it", node.tag_name().name());
    path.map(testlib).ok_or((node, message))
}

pub(super) fn testlib(path: PathBuf) -> Tool {
    Tool { path, protocol: Protocol::Testlib, flags: Vec::new() }
}

fn expectation(tag: &str) -> Option<Expectation> {
    Some(match tag {
        "main" | "accepted" => Expectation::Accepted,
        "wrong-answer" | "presentation-error" => Expectation::WrongAnswer,
        "time-limit-exceeded" => Expectation::TimeLimitExceeded,
        "memory-limit-exceeded" | "runtime-error" => Expectation::RunTimeError,
        "time-limit-exceeded-or-accepted" | "time-limit-exceeded-or-memory-limit-exceeded" => {
            Expectation::BruteForce
        }
        "rejected" | "failed" => Expectation::Rejected,
        _ => return None,
    })
}
