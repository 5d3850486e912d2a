//! Programs that judge.toml says how to build, and files that are already executable.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::compile::Recipe;
use super::source::Source;
use super::toolchain::{Need, Toolchain};
use super::{BuildError, Builder, Built, Style, command};
use crate::problem::LanguageConfig;
use crate::runner::Launch;

pub fn executable(path: &Path) -> Result<Built, BuildError> {
    let shown = path.display();
    let unreadable = |error| BuildError::other(format!("cannot read {shown}: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() || metadata.permissions().mode() & 0o111 == 0 {
        let remedy = "add a [language.NAME] table with its extension to judge.toml";
        return Err(BuildError::other(format!("{shown} is in no known language: {remedy}")));
    }
    let command = command![std::path::absolute(path).map_err(unreadable)?];
    Ok(Built { launch: Launch { command, ..Launch::default() }, entry: None })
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
    let compile = config.compile.iter().chain(&config.flags).flatten().cloned().collect::<Vec<_>>();
    let compile = if config.compile.is_some() { &compile[..] } else { &[] };
    let (toolchain, compile) = expand(builder, compile, Path::new("."), source)?;
    let recipe = Recipe::new(compile).with(&source.name, &source.text);
    let folder = builder.compile(&toolchain, recipe)?.map_err(BuildError::Compile)?;
    let run = config.run.clone().unwrap_or_else(|| vec!["{binary}".to_owned()]);
    let (_, command) = expand(builder, &run, &folder, source)?;
    Ok(Built { launch: Launch { command, ..Launch::default() }, entry: None })
}

/// Fills in the placeholders, word by word so that no shell sees a name, and finds the program.
fn expand(
    builder: &Builder,
    words: &[String],
    folder: &Path,
    source: &Source,
) -> Result<(Toolchain, Vec<OsString>), BuildError> {
    let fill = |word: &String| {
        let word = word.replace("{binary}", "{dir}/solution").replace("{source}", "{dir}/{name}");
        word.replace("{dir}", &folder.to_string_lossy()).replace("{name}", &source.name)
    };
    let mut command = command![..words.iter().map(fill)];
    let Some(program) = words.first().filter(|program| !program.contains('{')) else {
        return Ok((Toolchain::default(), command));
    };
    let toolchain = builder.find_toolchain(&Need::CONFIGURED, Some(program))?;
    command[0] = toolchain.path.clone().into();
    Ok((toolchain, command))
}
