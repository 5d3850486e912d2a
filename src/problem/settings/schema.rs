//! The keys of judge.toml, and the types of their values.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::problem::comparison::is_tolerance;
use crate::problem::{LanguageConfig, Mode, Protocol, Puzzle, parse_duration, parse_size};
use crate::shape::{Conditions, InputSpec};
use crate::site::Site;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub site: Option<Site>,
    pub extra_limits: Option<bool>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub compile_time_limit: Option<Time>,
    pub reference: Option<Text>,
    pub puzzle: Option<Puzzle>,
    pub function: Option<Text>,
    pub compare: Option<Mode>,
    pub case_sensitive: Option<bool>,
    pub several_answers: Option<bool>,
    pub unread: Option<Vec<String>>,
    pub float_tolerance: Option<Tolerance>,
    pub float_absolute_tolerance: Option<Tolerance>,
    pub float_relative_tolerance: Option<Tolerance>,
    pub checker: Option<ToolSetting>,
    pub interactor: Option<ToolSetting>,
    pub input_file: Option<Text>,
    pub output_file: Option<Text>,
    pub generator: Option<Text>,
    pub validator: Option<Text>,
    pub lines: Option<Vec<String>>,
    pub r#where: Option<Conditions>,
    pub input: Option<Vec<InputSpec>>,
    #[serde(default)]
    pub language: BTreeMap<String, LanguageTable>,
}

impl Settings {
    /// One of the keys that set a tolerance, if the file has any.
    pub fn tolerance_key(&self) -> Option<&'static str> {
        if self.float_tolerance.is_some() {
            Some("float_tolerance")
        } else if self.float_absolute_tolerance.is_some() {
            Some("float_absolute_tolerance")
        } else if self.float_relative_tolerance.is_some() {
            Some("float_relative_tolerance")
        } else {
            None
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageTable {
    extensions: Option<SomeWords>,
    flags: Option<Words>,
    tool: Option<Text>,
    compile: Option<SomeWords>,
    run: Option<SomeWords>,
}

impl From<LanguageTable> for LanguageConfig {
    fn from(table: LanguageTable) -> Self {
        Self {
            extensions: table.extensions.map(|words| plain_extensions(&words.0)),
            flags: table.flags.map(|words| words.0),
            tool: table.tool.map(|text| text.0),
            compile: table.compile.map(|words| words.0),
            run: table.run.map(|words| words.0),
        }
    }
}

/// "*.PL" and ".pl" both mean "pl".
fn plain_extensions(written: &[String]) -> Vec<String> {
    written.iter().map(|word| word.trim_start_matches(['*', '.']).to_lowercase()).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToolTable {
    pub path: Option<Text>,
    pub protocol: Option<Protocol>,
    pub flags: Option<Words>,
}

/// A checker or an interactor: a table, or only its path.
pub struct ToolSetting(pub ToolTable);

// An untagged enum would lose the line and the cause of an error inside the table.
impl<'de> Deserialize<'de> for ToolSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ToolVisitor).map(Self)
    }
}

struct ToolVisitor;

impl<'de> Visitor<'de> for ToolVisitor {
    type Value = ToolTable;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a path or a table")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<ToolTable, E> {
        let path = Text::deserialize(IntoDeserializer::<E>::into_deserializer(path))?;
        Ok(ToolTable { path: Some(path), protocol: None, flags: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<ToolTable, A::Error> {
        ToolTable::deserialize(MapAccessDeserializer::new(table))
    }
}

/// A value of the right type that is still of no use.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("it is empty")]
    Empty,
    #[error("its quotes are not balanced")]
    Quotes,
    #[error("it is not a number of 0 or more")]
    Tolerance,
}

/// A string that is not blank.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Text(pub String);

impl TryFrom<String> for Text {
    type Error = Unusable;

    fn try_from(text: String) -> Result<Self, Unusable> {
        if text.trim().is_empty() { Err(Unusable::Empty) } else { Ok(Self(text)) }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = Unusable;

    fn try_from(number: f64) -> Result<Self, Unusable> {
        if is_tolerance(number) { Ok(Self(number)) } else { Err(Unusable::Tolerance) }
    }
}

/// A list of strings, or one string that is split as a shell would.
#[derive(Deserialize)]
#[serde(try_from = "ListOrLine")]
pub struct Words(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged)]
enum ListOrLine {
    List(Vec<String>),
    Line(String),
}

impl TryFrom<ListOrLine> for Words {
    type Error = Unusable;

    fn try_from(written: ListOrLine) -> Result<Self, Unusable> {
        match written {
            ListOrLine::List(words) => Ok(Self(words)),
            ListOrLine::Line(line) => shlex::split(&line).map(Self).ok_or(Unusable::Quotes),
        }
    }
}

/// [`Words`], at least one.
#[derive(Deserialize)]
#[serde(try_from = "Words")]
struct SomeWords(Vec<String>);

impl TryFrom<Words> for SomeWords {
    type Error = Unusable;

    fn try_from(Words(words): Words) -> Result<Self, Unusable> {
        if words.is_empty() { Err(Unusable::Empty) } else { Ok(Self(words)) }
    }
}

#[derive(Deserialize)]
pub struct Time(#[serde(deserialize_with = "time")] pub Duration);

#[derive(Deserialize)]
pub struct Size(#[serde(deserialize_with = "size")] pub u64);

fn time<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    parse_duration(&any_as_text(deserializer)?).map_err(de::Error::custom)
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    parse_size(&any_as_text(deserializer)?).map_err(de::Error::custom)
}

/// Lets a bare number through to the parser of times or sizes, which knows the units to suggest.
fn any_as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    })
}
