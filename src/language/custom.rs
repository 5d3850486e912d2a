//! Programs that judge.toml says how to build, and files that are already executable.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::recipe::Recipe;
use super::source::Source;
use super::toolchain::{Need, Toolchain};
use super::{BuildError, Builder, Built, Style, command};
use crate::problem::LanguageConfig;
use crate::runner::Launch;

pub fn executable(path: &Path) -> Result<Built, BuildError> {
    let shown = path.display();
    let metadata = path.metadata().map_err(|error| BuildError::reading(path, &error))?;
    if !metadata.is_file() || metadata.permissions().mode() & 0o111 == 0 {
        let remedy = "`judge doctor` lists those built in; for a program in any other, add a \
                      [language.NAME] table with its extension to judge.toml";
        return Err(BuildError::other(format!("{shown} is in no known language: {remedy}")));
    }
    let command = command![std::path::absolute(path)?];
    Ok(Built::program(Launch { command, ..Launch::default() }))
}

pub fn build(
    builder: &Builder,
    name: &str,
    commands: Option<&LanguageConfig>,
    source: &Source,
    style: Option<Style>,
) -> Result<Built, BuildError> {
    let Some(config) = commands else {
        return Err(BuildError::other(format!(
            "[language.{name}] in judge.toml needs `compile`, `run` or both"
        )));
    };
    if style == Some(Style::Function) {
        return Err(BuildError::other(format!(
            "[language.{name}] is for programs: leave out --style function"
        )));
    }
    let mut compile = Vec::new();
    if let Some(command) = &config.compile {
        compile.extend(command.iter().chain(config.flags.iter().flatten()).cloned());
    }
    let (toolchain, compile) = expand(builder, &compile, Path::new("."), source)?;
    let recipe = Recipe::new(compile).with(&source.name, &source.text);
    let folder = builder.compile(&toolchain, &recipe)?;
    let run = config.run.clone().unwrap_or_else(|| vec!["{binary}".to_owned()]);
    let (_, command) = expand(builder, &run, &folder, source)?;
    Ok(Built::program(Launch { command, ..Launch::default() }))
}

fn fill_in(word: &str, folder: &Path, source: &Source) -> String {
    // The name goes in last, since it may itself look like a placeholder.
    word.replace("{binary}", "{dir}/solution")
        .replace("{source}", "{dir}/{name}")
        .replace("{dir}", &folder.to_string_lossy())
        .replace("{name}", &source.name)
}

/// Fills in the placeholders, word by word so that no shell sees a name, and finds the program.
fn expand(
    builder: &Builder,
    words: &[String],
    folder: &Path,
    source: &Source,
) -> Result<(Toolchain, Vec<OsString>), BuildError> {
    let mut command: Vec<OsString> = Vec::new();
    for word in words {
        command.push(fill_in(word, folder, source).into());
    }
    let Some(program) = words.first().filter(|program| !program.contains('{')) else {
        return Ok((Toolchain::default(), command));
    };
    let toolchain = builder.find_toolchain(&Need::CONFIGURED, Some(program))?;
    command[0] = toolchain.path.clone().into();
    Ok((toolchain, command))
}
