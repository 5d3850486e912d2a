//! The few kinds of value that are read from a package's YAML files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use yaml_rust2::parser::Parser;
use yaml_rust2::{Event, Yaml, YamlLoader};

use crate::problem::{Fault, files, text};

const MAX_NESTING: usize = 100;
/// In bytes of text, with one more for each value.
const MAX_COPIED: usize = 1 << 20;

pub(super) struct Document {
    path: PathBuf,
    text: String,
    top: Yaml,
}

impl Document {
    /// A missing file is an empty one. Each of `constants` is replaced by its value.
    pub fn read(path: &Path, constants: &[(String, String)]) -> Result<Self, Fault> {
        let mut text = String::new();
        if files::is_present(path) {
            log::debug!("settings: reading {}", path.display());
            text = with_plain_spaces(&text::read_settings(path)?);
        }
        for (mark, value) in constants {
            let added = text.matches(mark).count() * value.len().saturating_sub(mark.len());
            if (text.len() + added) as u64 > text::MAX_SETTINGS_SIZE {
                let limit = text::MAX_SETTINGS_SIZE >> 20;
                let message = format!("its constants take it past {limit} MiB; shorten them");
                return Err(Fault::new(path, message));
            }
            text = text.replace(mark, value);
        }
        check_limits(&text, path)?;
        let documents = YamlLoader::load_from_str(&text).map_err(|error| {
            Fault::new(path, format!("not valid YAML: {}", error.info())).at(error.marker().line())
        })?;
        match documents.into_iter().next().unwrap_or(Yaml::Null) {
            top @ (Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) => {
                Ok(Self { path: path.into(), text, top })
            }
            _ => Err(Fault::new(path, "holds no settings; write `key: value` lines")),
        }
    }

    /// A fault on the first line that mentions `word`, since the parser keeps no positions.
    pub fn fault(&self, word: &str, message: impl Into<String>) -> Fault {
        let index = self.text.lines().position(|line| without_comment(line).contains(word));
        let line = index.map(|index| index + 1);
        Fault::new(&self.path, message).at(line)
    }

    /// A list, or a string of words.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>, Fault> {
        let value = &self.top[key];
        // The legacy format may pair the flags with a validator's name.
        self.words_of(if value["flags"].is_badvalue() { value } else { &value["flags"] }, key)
    }

    pub fn top(&self) -> &Yaml {
        &self.top
    }

    /// The same for a value at any depth.
    pub fn words_of(&self, value: &Yaml, key: &str) -> Result<Option<Vec<String>>, Fault> {
        let words = match value {
            Yaml::BadValue | Yaml::Null => return Ok(None),
            Yaml::Array(items) => items.iter().map(scalar).collect(),
            _ => scalar(value).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words
            .map(Some)
            .ok_or_else(|| self.fault(key, format!("`{key}` must be a string or a list")))
    }

    /// A number under `limits`.
    pub fn limit<T>(
        &self,
        key: &str,
        unit: &str,
        convert: impl Fn(f64) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let value = &self.top["limits"][key];
        if value.is_badvalue() || value.is_null() {
            return Ok(None);
        }
        let limit = scalar(value).and_then(|text| text.parse().ok()).and_then(convert);
        let message = format!("`{key}` is not a usable limit; write a positive number of {unit}");
        limit.map(Some).ok_or_else(|| self.fault(&format!("{key}:"), message))
    }

    /// Each constant as it is written in other files, with its value.
    pub fn constants(&self) -> Vec<(String, String)> {
        let mut constants = Vec::new();
        for (name, value) in self.top["constants"].as_hash().into_iter().flatten() {
            let Some(name) = scalar(name) else { continue };
            if let Some(value) = scalar(value).or(scalar(&value["value"])) {
                constants.push((["{{", &name, ".value}}"].concat(), value.clone()));
                constants.push((["{{", &name, "}}"].concat(), value));
            }
            for (variant, value) in value.as_hash().into_iter().flatten() {
                if let (Some(variant), Some(value)) = (scalar(variant), scalar(value)) {
                    constants.push((["{{", &name, ".", &variant, "}}"].concat(), value));
                }
            }
        }
        constants
    }
}

/// A file pasted from a page has no-break spaces, which YAML takes for parts of a key: the setting
/// would be lost without a word. Those inside a value stay.
fn with_plain_spaces(text: &str) -> String {
    static INDENT_AND_KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^[ \xa0]*((-[ \xa0]+)*[\w./*'"-]+[ \xa0]*:[ \xa0]*|-[ \xa0]+|#)"#)
            .expect("a valid pattern")
    });
    INDENT_AND_KEY
        .replace_all(text, |found: &Captures| found[0].replace('\u{a0}', " "))
        .into_owned()
}

/// Refuses what would make the loader overflow the stack or fill the memory. It copies a value
/// once for its anchor and once for each alias, and a copy may itself hold copies.
fn check_limits(text: &str, path: &Path) -> Result<(), Fault> {
    let mut parser = Parser::new_from_str(text);
    // Each open list or map: its anchor, and the size of the document before it.
    let mut open = Vec::new();
    let mut anchored_sizes = HashMap::new();
    let mut size = 0;
    let mut copied = 0;
    // A syntax error ends the loop, and the loader reports it.
    while let Ok((event, marker)) = parser.next_token() {
        let mut finished = None;
        match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size));
                size += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => finished = open.pop(),
            Event::Scalar(value, _, anchor, _) => {
                finished = Some((anchor, size));
                size += 1 + value.len();
            }
            Event::Alias(anchor) => {
                let copy = anchored_sizes.get(&anchor).unwrap_or(&1);
                size += copy;
                copied += copy;
            }
            Event::StreamEnd => break,
            _ => {}
        }
        // The parser numbers anchors from 1.
        if let Some((anchor @ 1.., size_before)) = finished {
            anchored_sizes.insert(anchor, size - size_before);
            copied += size - size_before;
        }
        let message = if open.len() > MAX_NESTING {
            format!("nested deeper than the limit of {MAX_NESTING}; flatten it")
        } else if copied > MAX_COPIED {
            format!("its aliases copy more than the limit of {} MiB; use fewer", MAX_COPIED >> 20)
        } else {
            continue;
        };
        return Err(Fault::new(path, message).at(marker.line()));
    }
    Ok(())
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}

pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, constants: &[(String, String)]) -> Result<Document, Fault> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), text).unwrap();
        Document::read(file.path(), constants)
    }

    #[test]
    fn no_break_spaces_count_as_spaces_outside_values() {
        let text = "name: Oui~!\nlimits~:\n~~'memory':~512\nargs:\n~-~a".replace('~', "\u{a0}");
        let document = read(&text, &[]).unwrap();
        assert_eq!(document.limit("memory", "MiB", Some).unwrap(), Some(512.0));
        assert_eq!(document.words("args").unwrap().unwrap(), ["a"]);
        assert_eq!(scalar(&document.top()["name"]).unwrap(), "Oui\u{a0}!");
        assert!(read("source: |\n  \u{a0}\u{a0}Two\n  lines", &[]).is_ok());
    }

    #[test]
    fn aliases_and_constants_may_not_multiply_a_file() {
        let mut text = "a0: &a0 [x]\n".to_owned();
        for level in 1..9 {
            text += &format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(10));
        }
        let fault = read(&text, &[]).err().unwrap();
        assert!(fault.line == Some(7) && fault.message.contains("aliases copy"), "{fault}");
        let modest = read("a: &a [x, y]\nb: *a", &[]).unwrap();
        assert_eq!(modest.words("b").unwrap().unwrap(), ["x", "y"]);

        let constants = [("{{c}}".to_owned(), "x".repeat(100_000))];
        let fault = read(&"{{c}}".repeat(100_000), &constants).err().unwrap();
        assert!(fault.message.contains("past 2 MiB"), "{fault}");
    }
}
