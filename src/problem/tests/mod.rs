//! Whole problem folders, read and written through [`Problem`].

mod cases;
mod packages;
mod solutions;
mod writing;

use super::{Fault, Problem};

fn case_names(problem: &Problem) -> Vec<String> {
    let (cases, faults) = problem.cases();
    assert_eq!(faults, []);
    cases.into_iter().map(|case| case.name).collect()
}

fn is_source(path: &std::path::Path) -> bool {
    ["py", "cpp"].contains(&super::files::extension(path).as_str())
}

/// Each solution with its expectation, and then each file that is not judged with its reason.
fn solution_lines(problem: &Problem) -> Vec<String> {
    let (solutions, skipped, faults) = problem.solutions(&is_source);
    assert_eq!(faults, []);
    let judged = solutions.iter().map(|it| format!("{}: {:?}", it.name, it.expectation));
    judged.chain(skipped.iter().map(|it| format!("{}: {}", it.name, it.reason))).collect()
}

#[track_caller]
fn assert_starts(lines: &[String], starts: &[&str]) {
    let agree = lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(agree && lines.len() == starts.len(), "{lines:#?}");
}

fn fault_lines(problem: &Problem, faults: &[Fault]) -> Vec<String> {
    let name = |fault: &Fault| super::files::name_below(&problem.root, &fault.path);
    faults.iter().map(|fault| format!("{}: {}", name(fault), fault.message)).collect()
}

/// Empty files with these names.
fn empty(names: &str) -> Vec<(&str, &str)> {
    names.split_whitespace().map(|name| (name, "")).collect()
}
