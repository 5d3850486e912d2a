//! Reading judge.toml, and laying it over the settings that a problem has.
//!
//! A new key is a field in [`schema::Settings`] and a line in [`set_config`].

mod deserializer;
mod document;
mod hints;
mod schema;
#[cfg(test)]
mod tests;
pub(super) mod user;

use std::path::{Path, PathBuf};

use document::Document;
use schema::{Settings, Text, ToolSetting};

use super::{Comparison, Config, Fault, Mode, Problem, Protocol, Tool, is_plain_name};
use crate::shape::Shape;

/// Lays the settings in `text` over those that `problem` has.
pub(super) fn apply(problem: &mut Problem, path: &Path, text: &str) -> Result<(), Fault> {
    let document = Document::parse(path, text)?;
    let settings: Settings = document.deserialize()?;
    problem.package.is_overruled = settings.compare.is_some()
        || settings.case_sensitive.is_some()
        || settings.tolerance_key().is_some()
        || settings.checker.is_some()
        || settings.interactor.is_some();
    if settings.time_limit.is_some() {
        problem.package.time_formula = None;
    }
    set_comparison(&mut problem.config.comparison, &settings, &document)?;
    problem.shape = shape(&settings, &document)?;
    if settings.puzzle.is_some() && !problem.shape.as_ref().is_some_and(Shape::is_lone_grid) {
        let message = "`puzzle` needs a board: exactly one [[input]], with type = \"grid\"";
        return Err(document.fault(&["puzzle"], message));
    }
    set_config(&mut problem.config, settings, &document)
}

fn set_config(config: &mut Config, settings: Settings, document: &Document) -> Result<(), Fault> {
    set(&mut config.time_limit, settings.time_limit.map(|time| time.0));
    set(&mut config.compile_time_limit, settings.compile_time_limit.map(|time| time.0));
    set(&mut config.memory_limit, settings.memory_limit.map(|size| size.0));
    set(&mut config.output_limit, settings.output_limit.map(|size| size.0));
    set(&mut config.reference, settings.reference.map(|text| Some(text.0)));

    if let Some(checker) = settings.checker {
        config.checker = Some(tool("checker", checker, document)?);
    } else if settings.compare.is_some() {
        // A package's checker would otherwise win over the comparison that the user asked for.
        config.checker = None;
    }
    if let Some(interactor) = settings.interactor {
        config.interactor = Some(tool("interactor", interactor, document)?);
    }

    for (key, setting, file) in [
        ("input_file", settings.input_file, &mut config.input_file),
        ("output_file", settings.output_file, &mut config.output_file),
    ] {
        match setting {
            Some(Text(name)) if !is_plain_name(&name) => return Err(document.wrong_value(&[key])),
            Some(Text(name)) if name == "stdin" || name == "stdout" => *file = None,
            Some(Text(name)) => *file = Some(name),
            None => {}
        }
    }

    // No package has these.
    config.site = settings.site;
    set(&mut config.extra_limits, settings.extra_limits);
    config.function = settings.function.map(|text| text.0);
    config.puzzle = settings.puzzle;
    set(&mut config.several_answers, settings.several_answers);
    set(&mut config.unread, settings.unread);
    if let Some(path) = settings.generator {
        config.generator = Some(existing_path(&["generator"], &path, document)?);
    }
    if let Some(path) = settings.validator {
        config.validator = Some(existing_path(&["validator"], &path, document)?);
    }
    for (name, table) in settings.language {
        config.languages.insert(name, table.into());
    }
    Ok(())
}

/// Keeps the default, or the package's value, unless judge.toml has the key.
fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

fn set_comparison(
    comparison: &mut Comparison,
    settings: &Settings,
    document: &Document,
) -> Result<(), Fault> {
    set(&mut comparison.mode, settings.compare);
    if let Some(is_sensitive) = settings.case_sensitive {
        comparison.ignore_case = !is_sensitive;
        if let Mode::Kattis { case_sensitive, .. } = &mut comparison.mode {
            *case_sensitive = is_sensitive;
        }
    }
    if let Some(tolerance) = settings.float_absolute_tolerance.or(settings.float_tolerance) {
        comparison.absolute_tolerance = Some(tolerance.0);
    }
    if let Some(tolerance) = settings.float_relative_tolerance.or(settings.float_tolerance) {
        comparison.relative_tolerance = Some(tolerance.0);
    }
    if let Some(key) = settings.tolerance_key()
        && comparison.mode == Mode::Exact
    {
        let message = "a tolerance contradicts compare = \"exact\"; remove one of them";
        return Err(document.fault(&[key], message));
    }
    Ok(())
}

fn tool(key: &str, setting: ToolSetting, document: &Document) -> Result<Tool, Fault> {
    let ToolSetting(table) = setting;
    let Some(path) = table.path else {
        return Err(document.wrong_value(&[key]));
    };
    Ok(Tool {
        path: existing_path(&[key, "path"], &path, document)?,
        protocol: table.protocol.unwrap_or(Protocol::Testlib),
        flags: table.flags.map_or_else(Vec::new, |flags| flags.0),
    })
}

/// The file or folder that `keys` names, from the problem's root.
fn existing_path(keys: &[&str], written: &Text, document: &Document) -> Result<PathBuf, Fault> {
    let Text(written) = written;
    let path: PathBuf = document.folder().join(written).components().collect();
    if path.is_file() || path.is_dir() {
        return Ok(path);
    }
    let message = format!("there is no file `{written}`; give its path from the problem's folder");
    Err(document.fault(keys, message))
}

fn shape(settings: &Settings, document: &Document) -> Result<Option<Shape>, Fault> {
    let Some(inputs) = &settings.input else {
        if settings.lines.is_some() {
            let message = "`lines` needs an [[input]] table for each name in it";
            return Err(document.fault(&["lines"], message));
        }
        if settings.r#where.is_some() {
            let message = "`where` needs an [[input]] table for each name in it";
            return Err(document.fault(&["where"], message));
        }
        return Ok(None);
    };
    if inputs.is_empty() {
        return Err(document.wrong_value(&["input"]));
    }
    let conditions = settings.r#where.clone().unwrap_or_default();
    match Shape::with_conditions(inputs, settings.lines.as_deref(), &conditions.0) {
        Ok(shape) => Ok(Some(shape)),
        Err(error) => Err(match error.input {
            Some(index) => document.fault_in_item("input", index, error.to_string()),
            None => document.fault(&[error.key], error.to_string()),
        }),
    }
}
