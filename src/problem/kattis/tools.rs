//! A package's own programs: its validators and its generators.

use std::path::{Path, PathBuf};

use yaml_rust2::Yaml;

use super::yaml::Document;
use super::{USES_CONSTANTS, uses_constants};
use crate::problem::{Fault, GeneratorCall, Problem, Protocol, Validator, files};

pub const INPUT_VALIDATOR_FOLDERS: [&str; 2] = ["input_validators", "input_format_validators"];

/// The entries of a folder, without its README and the like.
fn programs(folder: &Path) -> Result<Vec<PathBuf>, Fault> {
    let mut paths = files::children(folder)?;
    paths.retain(|path| !files::is_note(path));
    Ok(paths)
}

/// Looks in `output_validator/`, and with `legacy_too` also in `output_validators/`.
pub fn output_validator(problem: &Problem, legacy_too: bool) -> Result<Option<PathBuf>, Fault> {
    let current = problem.root.join("output_validator");
    let legacy = problem.root.join("output_validators");
    let validator = match &programs(&current)?[..] {
        // Early drafts of the current format kept the program one folder deeper.
        [folder] if folder.is_dir() => folder.clone(),
        [_, ..] => current,
        [] if !legacy_too => return Ok(None),
        [] => match &programs(&legacy)?[..] {
            [] => return Ok(None),
            [program] => program.clone(),
            _ => {
                let message = "not judged: several output validators are not supported; keep one";
                return Err(Fault::new(legacy, message));
            }
        },
    };
    match source_with_constants(problem, &validator)? {
        Some(source) => Err(Fault::new(source, format!("not judged: {USES_CONSTANTS}"))),
        None => Ok(Some(validator)),
    }
}

pub fn input_validators(problem: &Problem) -> Result<Vec<Validator>, Fault> {
    let mut validators = Vec::new();
    for folder in INPUT_VALIDATOR_FOLDERS {
        for path in programs(&problem.root.join(folder))? {
            let obstacle = match files::extension(&path).as_str() {
                "h" | "hpp" => continue,
                "ctd" => Some("Checktestdata is not supported"),
                "viva" => Some("VIVA is not supported"),
                _ if source_with_constants(problem, &path)?.is_some() => Some(USES_CONSTANTS),
                _ => None,
            };
            validators.push(Validator { path, protocol: Protocol::Kattis, obstacle });
        }
    }
    Ok(validators)
}

fn source_with_constants(problem: &Problem, program: &Path) -> Result<Option<PathBuf>, Fault> {
    if !problem.package.constants.is_empty() {
        for source in files::walk(program, usize::MAX).chain([Ok(program.to_owned())]) {
            let source = source?;
            if uses_constants(problem, &source)? {
                return Ok(Some(source));
            }
        }
    }
    Ok(None)
}

/// The commands in BAPCtools's generators.yaml that take a seed.
pub fn generator_calls(problem: &Problem) -> Result<Vec<GeneratorCall>, Fault> {
    let folder = problem.root.join("generators");
    let document = Document::read(&folder.join("generators.yaml"), &problem.package.constants)?;
    let mut calls = Vec::new();
    let mut pending = vec![&document.top()["data"]["secret"]];
    while let Some(value) = pending.pop() {
        match value {
            Yaml::Array(items) => pending.extend(items),
            Yaml::Hash(map) => pending.extend(map.values()),
            Yaml::String(command) if command.contains("{seed") => {
                let mut words = command.split_whitespace().map(str::to_owned);
                let program = folder.join(words.next().unwrap_or_default());
                let call = GeneratorCall { program, arguments: words.collect(), output_file: None };
                if call.program.exists() && !calls.contains(&call) {
                    calls.push(call);
                }
            }
            _ => {}
        }
    }
    Ok(calls)
}
