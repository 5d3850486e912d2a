//! Kattis problem packages, as BAPCtools and DOMjudge also use them: the legacy format and its
//! successors.

mod expectations;
mod groups;
mod languages;
mod scoring;
mod submissions;
mod tools;
mod yaml;

use std::path::Path;
use std::time::Duration;

pub(super) use groups::GroupSettings;
pub(super) use scoring::{mark_pass_fail_cases, read as read_groups};
pub(super) use submissions::find_submissions;
pub(super) use tools::generator_calls;
use yaml::{Document, scalar};

use super::{Comparison, Fault, Mode, Problem, Protocol, TimeFormula, Tool, files, text, units};

/// The format's typical defaults, which packages that state no limit count on.
const DEFAULT_MEMORY: u64 = 2048 << 20;
const DEFAULT_VALIDATION_TIME: Duration = Duration::from_secs(60);

/// Takes the package's settings into `problem`.
pub(super) fn read(problem: &mut Problem) -> Result<(), Fault> {
    let settings = Document::read(&problem.root.join("problem.yaml"), &[])?;
    problem.package.constants = settings.constants();
    let version = settings.words("problem_format_version")?.unwrap_or_default();
    problem.package.is_legacy = version.iter().all(|version| version.starts_with("legacy"));
    let objectives = ["scoring", "grading"].map(|key| scalar(&settings.top()[key]["objective"]));
    problem.package.is_minimising = objectives.iter().flatten().any(|it| it == "min");
    let mut kinds = settings.words("type")?.unwrap_or_default();
    kinds.extend(settings.words("validation")?.unwrap_or_default());
    refuse_unknown_kinds(&settings, &kinds)?;
    problem.package.is_scored = kinds.iter().any(|kind| kind == "scoring" || kind == "score");
    read_limits(problem, &settings)?;
    read_validation(problem, &settings, &kinds)?;
    problem.package.validators = tools::input_validators(problem)?;
    let package = &mut problem.package;
    package.declarations = expectations::defaults(package.is_legacy, package.is_scored);
    let declared = problem.root.join("submissions/submissions.yaml");
    // A file of the user's own can be judged all the same.
    package.declarations_fault = expectations::read(&declared, &mut package.declarations).err();
    languages::declare_languages(problem);
    expectations::note_unused(problem);
    note_extras(problem)
}

fn refuse_unknown_kinds(settings: &Document, kinds: &[String]) -> Result<(), Fault> {
    let known = ["pass-fail", "default", "custom", "interactive", "scoring", "score"];
    if let Some(kind) = kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
        let message = format!(
            "not judged: `{kind}` problems are not supported, only pass-fail, scoring and interactive ones"
        );
        return Err(settings.fault(kind, message));
    }
    Ok(())
}

fn read_limits(problem: &mut Problem, settings: &Document) -> Result<(), Fault> {
    let config = &mut problem.config;
    if let Some(limit) = settings.limit("time_limit", "seconds", units::from_seconds)? {
        config.time_limit = limit;
    } else if let Some(limit) = domjudge_time_limit(&problem.root)? {
        config.time_limit = limit;
    } else {
        problem.package.time_formula = Some(time_formula(settings, problem.package.is_legacy));
    }
    if let Some(limit) = settings.limit("compilation_time", "seconds", units::from_seconds)? {
        config.compile_time_limit = limit;
    }
    config.memory_limit =
        settings.limit("memory", "MiB", from_mebibytes)?.unwrap_or(DEFAULT_MEMORY);
    config.tool_time_limit = settings
        .limit("validation_time", "seconds", units::from_seconds)?
        .or(Some(DEFAULT_VALIDATION_TIME));
    config.tool_memory_limit =
        settings.limit("validation_memory", "MiB", from_mebibytes)?.unwrap_or(DEFAULT_MEMORY);
    if let Some(limit) = settings.limit("output", "MiB", from_mebibytes)? {
        config.output_limit = limit;
    }
    Ok(())
}

fn time_formula(settings: &Document, is_legacy: bool) -> TimeFormula {
    let limits = &settings.top()["limits"];
    let positive = |value| scalar(value)?.parse().ok().filter(|it: &f64| *it > 0.0 && *it < 1e3);
    let multiplier = if is_legacy {
        positive(&limits["time_multiplier"]).unwrap_or(5.0)
    } else {
        positive(&limits["time_multipliers"]["ac_to_time_limit"]).unwrap_or(2.0)
    };
    TimeFormula { multiplier, resolution: positive(&limits["time_resolution"]).unwrap_or(1.0) }
}

fn from_mebibytes(size: f64) -> Option<u64> {
    units::from_bytes(size * 1024.0 * 1024.0)
}

/// The legacy format has no time limit, so DOMjudge keeps it in a file of its own.
fn domjudge_time_limit(root: &Path) -> Result<Option<Duration>, Fault> {
    for (file, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = root.join(file);
        if !files::is_present(&path) {
            continue;
        }
        for (index, line) in text::read_text(&path)?.lines().enumerate() {
            let (name, value) = line.split_once('=').unwrap_or(("", line));
            let value = value.trim().trim_matches(['"', '\'']);
            if name.trim() == key && !value.is_empty() {
                log::debug!("problem.yaml has no time limit; {file} gives {value}");
                let message = format!("`{value}` is not a time limit; write seconds, like 1.5");
                let limit = value.parse().ok().and_then(units::from_seconds);
                return limit.map(Some).ok_or(Fault::new(&path, message).at(index + 1));
            }
        }
    }
    Ok(None)
}

fn read_validation(
    problem: &mut Problem,
    settings: &Document,
    kinds: &[String],
) -> Result<(), Fault> {
    let is_custom = kinds.iter().any(|kind| kind == "custom");
    let is_interactive = kinds.iter().any(|kind| kind == "interactive");
    let is_default = kinds.iter().any(|kind| kind == "default");
    let is_needed = is_custom || is_interactive;
    let flags = settings.words("validator_flags")?.unwrap_or_default();
    // A legacy package must ask for its validator. In later formats, having one is enough.
    match tools::output_validator(problem, is_needed || !problem.package.is_legacy)? {
        Some(path) if !is_default => {
            problem.config.comparison.mode =
                Mode::Kattis { case_sensitive: false, space_change_sensitive: false };
            let tool = Tool { path, protocol: Protocol::Kattis, flags };
            if is_interactive {
                problem.config.interactor = Some(tool);
            } else {
                problem.config.checker = Some(tool);
            }
        }
        _ if is_needed => {
            let message = "asks for an output validator, but output_validator/ and \
                           output_validators/ hold none; restore it";
            return Err(settings.fault(if is_custom { "custom" } else { "interactive" }, message));
        }
        _ => {
            problem.config.comparison = Comparison::from_kattis_flags(&flags)
                .map_err(|error| settings.fault("validator_flags", error.to_string()))?;
            problem.package.comparison_flags = flags;
        }
    }
    Ok(())
}

const USES_CONSTANTS: &str = "{{constants}} in source files are not filled in; write their values";

fn uses_constants(problem: &Problem, source: &Path) -> Result<bool, Fault> {
    let constants = &problem.package.constants;
    if constants.is_empty() {
        return Ok(false);
    }
    let text = text::read_for_search(source)?;
    Ok(constants.iter().any(|(mark, _)| text.contains(mark)))
}

/// Lists the optional parts of the package that the judge leaves out.
fn note_extras(problem: &mut Problem) -> Result<(), Fault> {
    for (folder, note) in [
        ("include", "its files are not added to solutions"),
        ("static_validator", "source files are not validated"),
    ] {
        if !files::children(&problem.root.join(folder))?.is_empty() {
            problem.unsupported.push(format!("{folder}/: {note}"));
        }
    }
    if !files::is_present(&problem.root.join("generators/generators.yaml")) {
        return Ok(());
    }
    let names = problem.case_names();
    if names.is_empty() {
        let what = "generators.yaml: its cases are not made; run `bt generate` for them";
        problem.unsupported.push(what.to_owned());
    } else if !names.iter().any(|name| name.starts_with("secret/")) {
        let note = "There are only samples; run `bt generate` for the cases of generators.yaml.";
        problem.package.notes.push(note.to_owned());
    }
    Ok(())
}
