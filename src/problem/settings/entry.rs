//! One key of judge.toml, which knows its line and so can say what is wrong with it.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use crate::problem::{Fault, nearest};

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Source<'_> {
    pub fn fault(&self, offset: Option<usize>, message: impl Into<String>) -> Fault {
        let breaks = |offset| self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Fault::new(self.path, message).at(offset.map(|offset| breaks(offset) + 1))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub source: Source<'a>,
    pub key: &'a str,
    pub offset: usize,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        self.source.fault(Some(self.offset), message)
    }

    /// A fault for a value of the wrong kind.
    pub fn needs(&self, what: &str) -> Fault {
        self.fault(format!("`{}` needs {what}", self.key))
    }

    pub fn unknown(&self, valid: &[&str]) -> Fault {
        self.fault(unknown_key(self.key, valid))
    }

    /// The keys of a table, in the file's order.
    pub fn entries(&self) -> Option<Vec<Self>> {
        let table = self.value.get_ref().as_table()?.iter();
        let mut entries: Vec<_> = table
            .map(|(key, value)| Self {
                key: key.get_ref(),
                offset: key.span().start,
                value,
                ..*self
            })
            .collect();
        entries.sort_by_key(|entry| entry.offset);
        Some(entries)
    }

    pub fn items(&self) -> Option<Vec<Self>> {
        let items = self.value.get_ref().as_array()?.iter();
        Some(items.map(|value| Self { offset: value.span().start, value, ..*self }).collect())
    }

    pub fn string(&self, example: &str) -> Result<String, Fault> {
        let text = self.value.get_ref().as_str().filter(|text| !text.trim().is_empty());
        text.map(str::to_owned).ok_or_else(|| self.needs(&format!("a string, like \"{example}\"")))
    }

    pub fn strings(&self) -> Option<Vec<String>> {
        self.items()?.iter().map(|item| item.value.get_ref().as_str().map(str::to_owned)).collect()
    }

    /// A list of strings, or one string that is split as a shell would.
    pub fn words(&self, example: &str) -> Result<Vec<String>, Fault> {
        let words = self.value.get_ref().as_str().map_or_else(|| self.strings(), shlex::split);
        let what = format!("a list of strings, or one with balanced quotes like \"{example}\"");
        words.ok_or_else(|| self.needs(&what))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.value.get_ref().as_str();
        let chosen = choices.iter().find(|(name, _)| Some(*name) == text);
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        chosen.map(|(_, value)| *value).ok_or_else(|| self.needs(&names.join(" or ")))
    }

    /// A time or a size. A bare number goes to `parse` too, which knows the units to suggest.
    pub fn quantity<T>(&self, parse: fn(&str) -> Result<T, String>) -> Result<T, Fault> {
        let written = self.source.text.get(self.value.span()).and_then(|text| text.lines().next());
        let text = self.value.get_ref().as_str().or(written).unwrap_or_default();
        parse(text).map_err(|message| self.fault(format!("{}: {message}", self.key)))
    }

    /// An existing file or folder, from the problem's root.
    pub fn path(&self, example: &str) -> Result<PathBuf, Fault> {
        let written = self.string(example)?;
        let path: PathBuf =
            self.source.path.with_file_name("").join(&written).components().collect();
        if path.is_file() || path.is_dir() {
            return Ok(path);
        }
        Err(self.fault(format!(
            "there is no file `{written}`; give its path from the problem's folder"
        )))
    }

    pub fn deserialize<T: Deserialize<'a>>(&self) -> Result<T, Fault> {
        T::deserialize(ValueDeserializer::from(self.value.clone())).map_err(|error| {
            let offset = error.span().map_or(self.offset, |span| span.start);
            self.source.fault(Some(offset), reword(error.message()))
        })
    }
}

fn unknown_key(key: &str, valid: &[&str]) -> String {
    if super::KEYS.contains(&key) {
        return format!("`{key}` does not belong to this table; move it above the first [table]");
    }
    let nearest = nearest(key, valid.iter().copied()).unwrap_or_default();
    format!("unknown key `{key}`; the nearest valid key is `{nearest}`")
}

/// Puts serde's messages about keys into the words used for the rest of the file.
fn reword(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match &quoted[..] {
        [key, valid @ ..] if message.starts_with("unknown field") => unknown_key(key, valid),
        [key] if message.starts_with("missing field") => {
            format!("this table lacks `{key}`; add it")
        }
        _ => message.replacen("unknown variant", "unknown value", 1),
    }
}
