//! Polygon packages, from their problem.xml.

mod testset;

use std::path::{Path, PathBuf};

use roxmltree::{Document, Node};

use super::package::Tag;
use super::{
    CaseFiles, Fault, Package, Problem, Protocol, Tool, Validator, ValidatorArguments, files, text,
};
use crate::score::CasePoints;
use crate::verdict::Verdict::*;
use crate::verdict::{Expectation, Verdicts};

/// Takes the package's settings into `problem`.
pub(super) fn read(problem: &mut Problem) -> Result<(), Fault> {
    let path = problem.root.join("problem.xml");
    if !files::is_present(&path) {
        return Ok(());
    }
    log::debug!("settings: reading {}", path.display());
    let text = text::read_text(&path)?;
    let document = Document::parse(&text).map_err(|error| {
        Fault::new(&path, format!("not valid XML: {error}")).at(error.pos().row as usize)
    })?;
    for part in document.root_element().children() {
        match part.tag_name().name() {
            "judging" => read_judging(problem, part)?,
            "files" => refuse_graders(&problem.root, part)?,
            "assets" => read_assets(problem, part)?,
            _ => {}
        }
    }
    Ok(())
}

/// Gives a case that problem.xml lists its points and its validators' arguments.
pub(super) fn configure(package: &Package, mut case: CaseFiles) -> CaseFiles {
    if let Ok(number @ 1..) = case.name.parse::<usize>()
        && let Some(test) = package.tests.get(number - 1)
    {
        let mut arguments = vec!["--testset".to_owned(), "tests".to_owned()];
        if let Some(group) = &test.group {
            arguments.extend(["--group".to_owned(), group.clone()]);
        }
        case.validator_arguments = ValidatorArguments::ForAll(arguments);
        case.points = package.is_scored.then_some(CasePoints::Own(test.points.unwrap_or(0.0)));
    }
    case
}

/// A fault on the line of an element of problem.xml.
fn fault(root: &Path, node: Node, message: String) -> Fault {
    let line = node.document().text_pos_at(node.range().start).row;
    Fault::new(root.join("problem.xml"), message).at(line as usize)
}

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn read_judging(problem: &mut Problem, judging: Node) -> Result<(), Fault> {
    if judging.attribute("run-count").is_some_and(|count| !count.is_empty() && count != "1") {
        let message =
            "not judged: running a solution several times on a test (run-count) is not supported";
        return Err(fault(&problem.root, judging, message.to_owned()));
    }
    problem.config.input_file = named_file(&problem.root, judging, "input-file")?;
    problem.config.output_file = named_file(&problem.root, judging, "output-file")?;
    for testset in children(judging, "testset") {
        match testset.attribute("name") {
            None | Some("tests") => testset::read(problem, testset)?,
            Some(name) => {
                problem.unsupported.push(format!("testset {name}: only tests/ is judged"))
            }
        }
    }
    problem.package.is_scored = problem.package.groups.is_some();
    let percent = judging.attribute("treat-points-from-checker-as-percent");
    problem.package.has_points_in_percent = percent == Some("true");
    Ok(())
}

fn named_file(root: &Path, judging: Node, attribute: &str) -> Result<Option<String>, Fault> {
    match judging.attribute(attribute) {
        None | Some("" | "stdin" | "stdout") => Ok(None),
        Some(name) if files::is_plain_name(name) => Ok(Some(name.to_owned())),
        Some(_) => {
            Err(fault(root, judging, format!("{attribute} must name a file, with no folder")))
        }
    }
}

/// A solution would not compile without the files that are meant to be built with it.
fn refuse_graders(root: &Path, files: Node) -> Result<(), Fault> {
    let mut assets = files.descendants().filter(|node| node.has_tag_name("asset"));
    match assets.find(|asset| asset.attribute("name") == Some("solution")) {
        Some(asset) => {
            let message = "not judged: a grader that is compiled into solutions is not supported";
            Err(fault(root, asset, message.to_owned()))
        }
        None => Ok(()),
    }
}

/// The number in an element. `convert` gives None where it is out of range.
fn number<T>(
    root: &Path,
    node: Node,
    unit: &str,
    convert: fn(f64) -> Option<T>,
) -> Result<T, Fault> {
    if let Some(text) = node.text()
        && let Ok(number) = text.trim().parse()
        && let Some(value) = convert(number)
    {
        return Ok(value);
    }
    let tag = node.tag_name().name();
    Err(fault(root, node, format!("<{tag}> is not usable; write a positive number of {unit}")))
}

fn read_assets(problem: &mut Problem, assets: Node) -> Result<(), Fault> {
    let root = &problem.root;
    problem.config.checker = find_tool(root, assets, "checker")?;
    problem.config.interactor = find_tool(root, assets, "interactor")?;
    let listed = children(assets, "validators").flat_map(|list| children(list, "validator"));
    for node in listed.chain(children(assets, "validator")) {
        for path in paths(root, node, "source") {
            let validator = Validator { path, protocol: Protocol::Testlib, obstacle: None };
            problem.package.validators.push(validator);
        }
    }
    for solution in children(assets, "solutions").flat_map(|list| children(list, "solution")) {
        let Some(path) = paths(root, solution, "source").next() else { continue };
        if let Some(kind) = children(solution, "source").find_map(|it| it.attribute("type")) {
            problem.config.declared_languages.insert(path.clone(), language_named(kind).to_owned());
        }
        let name = solution.attribute("tag").unwrap_or("accepted");
        if name == "main" {
            problem.package.main_solution = Some(path.clone());
            problem.config.reference = Some(files::name_below(&root.join("solutions"), &path));
        }
        let tag = match expectation(name) {
            Some(expectation) => Tag::Expects(expectation),
            None => Tag::Other(name.to_owned()),
        };
        problem.package.tags.insert(path, tag);
    }
    Ok(())
}

fn paths<'a>(root: &Path, node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = PathBuf> {
    children(node, tag).filter_map(|child| Some(root.join(child.attribute("path")?)))
}

fn find_tool(root: &Path, assets: Node, role: &'static str) -> Result<Option<Tool>, Fault> {
    let Some(node) = children(assets, role).next() else {
        return Ok(None);
    };
    let mut candidates = paths(root, node, "source").chain(paths(root, node, "copy"));
    match candidates.find(|path| path.is_file()) {
        Some(path) => Ok(Some(testlib(path))),
        None => Err(fault(root, node, format!("the source of the {role} is missing; restore it"))),
    }
}

pub(super) fn testlib(path: PathBuf) -> Tool {
    Tool { path, protocol: Protocol::Testlib, flags: Vec::new() }
}

/// The judge's name for a type such as `cpp.g++17`, `java11` or `python.pypy3-64`.
fn language_named(kind: &str) -> &str {
    let (family, variant) = kind.split_once('.').unwrap_or((kind, ""));
    match family.trim_end_matches(|it: char| it.is_ascii_digit()) {
        "python" if variant.starts_with("pypy3") => "pypy",
        "python" if variant.starts_with('2') || variant.starts_with("pypy") => "python2",
        name => name,
    }
}

fn expectation(tag: &str) -> Option<Expectation> {
    let (failures, must_fail): (&[_], _) = match tag {
        "main" | "accepted" => return Some(Expectation::Accepted),
        "rejected" => return Some(Expectation::Rejected),
        "wrong-answer" | "presentation-error" => (&[WrongAnswer], true),
        "time-limit-exceeded" => (&[TimeLimit], true),
        "time-limit-exceeded-or-accepted" => (&[TimeLimit], false),
        "time-limit-exceeded-or-memory-limit-exceeded" => (&[TimeLimit, MemoryLimit], true),
        "memory-limit-exceeded" => (&[MemoryLimit], true),
        "runtime-error" => (&[RuntimeError], true),
        _ => return None,
    };
    Some(Expectation::Declared { failures: Verdicts::of(failures), must_fail })
}
