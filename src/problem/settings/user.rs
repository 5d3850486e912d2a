//! The user's own config.toml, whose `[language.NAME]` tables hold for every problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::document::Document;
use super::schema::LanguageTable;
use crate::problem::{Fault, LanguageConfig, text};

type Languages = BTreeMap<String, LanguageConfig>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UserSettings {
    #[serde(default)]
    language: BTreeMap<String, LanguageTable>,
}

/// Lays a problem's tables over the user's.
pub fn with_users_languages(own: Languages) -> Result<Languages, Fault> {
    let mut languages = match locate().filter(|path| path.exists()) {
        Some(path) => read(&path)?,
        None => Languages::new(),
    };
    for (name, config) in own {
        // An extension belongs to the table that the problem gives it to.
        let claimed = config.extensions.as_deref().unwrap_or_default();
        for extensions in languages.values_mut().filter_map(|it| it.extensions.as_mut()) {
            extensions.retain(|it| !claimed.contains(it));
        }
        let merged = merge(languages.remove(&name).unwrap_or_default(), config);
        languages.insert(name, merged);
    }
    Ok(languages)
}

fn locate() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from);
    let usual = std::env::home_dir().map(|home| home.join(".config"));
    // The XDG specification says to ignore a relative path.
    let base = [chosen, usual].into_iter().flatten().find(|path| path.is_absolute())?;
    Some(base.join("judge/config.toml"))
}

fn read(path: &Path) -> Result<Languages, Fault> {
    log::debug!("settings: reading {}", path.display());
    let text = text::read_settings(path)?;
    let document = Document::parse(path, &text)?;
    if let Some(key) = document.keys().find(|key| *key != "language") {
        let message = format!(
            "`{key}` does not belong here: this file holds only tables such as [language.cpp], and \
             all else goes in a problem's judge.toml"
        );
        return Err(document.fault(&[key], message));
    }
    let mut languages = Languages::new();
    for (name, table) in document.deserialize::<UserSettings>()?.language {
        let mut config = LanguageConfig::from(table);
        config.flags = config.flags.map(|flags| anchored_flags(flags, document.folder()));
        if let Some(tool) = config.tool.as_mut().filter(|tool| tool.contains('/')) {
            *tool = anchored(tool, document.folder());
        }
        languages.insert(name, config);
    }
    Ok(languages)
}

/// The problem's flags come last, so they win. Its own commands get none of the user's settings.
fn merge(users: LanguageConfig, own: LanguageConfig) -> LanguageConfig {
    let extensions = own.extensions.clone().or(users.extensions);
    if own.compile.is_some() || own.run.is_some() {
        return LanguageConfig { extensions, ..own };
    }
    // Flags for one compiler may mean nothing to another.
    let is_other_tool = users.tool.is_some() && own.tool.is_some() && users.tool != own.tool;
    let users_flags = if is_other_tool { Vec::new() } else { users.flags.unwrap_or_default() };
    let flags = Some([users_flags, own.flags.unwrap_or_default()].concat());
    match own.tool {
        Some(tool) => {
            LanguageConfig { extensions, flags, tool: Some(tool), compile: None, run: None }
        }
        None => LanguageConfig { extensions, flags, ..users },
    }
}

/// With each folder of `-I` made absolute.
fn anchored_flags(mut flags: Vec<String>, folder: &Path) -> Vec<String> {
    let mut words = flags.iter_mut();
    while let Some(flag) = words.next() {
        if flag == "-I" || flag == "-isystem" {
            if let Some(path) = words.next() {
                *path = anchored(path, folder);
            }
        } else if let Some(path) = flag.strip_prefix("-I") {
            *flag = format!("-I{}", anchored(path, folder));
        }
    }
    flags
}

/// No shell sees the path, so `~` is expanded here.
fn anchored(path: &str, folder: &Path) -> String {
    let absolute = match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    };
    absolute.to_string_lossy().into_owned()
}
