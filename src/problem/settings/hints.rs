//! What to tell someone whose judge.toml is wrong.

use serde::Deserialize;
use serde::de::value::MapDeserializer;

use super::deserializer::{Cause, Error};
use super::schema::Settings;
use crate::problem::names::{is_near, nearest};

/// What a key's value looks like, where its type does not say it well enough.
fn form_of(keys: &[&str]) -> Option<&'static str> {
    Some(match keys {
        ["reference"] => r#"a string, like "brute""#,
        ["function"] => r#"a string, like "twoSum""#,
        ["input_file" | "output_file"] => r#"the name of a file, with no folder, like "data.txt""#,
        ["generator"] => r#"a string, like "generate.py""#,
        ["validator"] => r#"a string, like "validate.py""#,
        ["float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance"] => {
            "a number of 0 or more, without quotes, like 1e-6"
        }
        ["checker" | "interactor"] => {
            r#"a path, as in { path = "check.cpp", protocol = "testlib" }"#
        }
        ["checker" | "interactor", "path"] => r#"a string, like "check.cpp""#,
        ["checker" | "interactor", "flags"] => {
            r#"a list of strings, or one with balanced quotes like "float_tolerance 1e-6""#
        }
        ["lines"] | ["input", .., "lines"] => r#"a list like ["n k", "a"]"#,
        ["unread"] => r#"a list of strings, like ["An answer exists."]"#,
        ["where"] | ["input", .., "where"] => r#"a condition like "a != b", or a list of them"#,
        ["input", .., "fixed"] => "a table, like { first = 0 }",
        ["input", .., "sums"] => "a table, like { n = 200000 }",
        ["input"] => "a table in double brackets: [[input]]",
        ["input", .., "of"] => r#"a table, like { type = "int", range = [1, 9] }"#,
        ["input", .., "items"] => r#"a list of tables, like [{ type = "bool" }]"#,
        ["input", .., "first"] => "a whole number, like 1",
        ["input", .., "decimals"] => "a small whole number, like 2",
        ["language"] => "a name, like [language.perl]",
        ["language", _] => "to be in a language's own table, like [language.perl]",
        ["language", _, "tool"] => r#"a string, like "clang++""#,
        ["language", _, "extensions"] => r#"a value, like "pl" or ["cc", "cpp"]"#,
        ["language", _, "flags"] => {
            r#"a list of strings, or one with balanced quotes like "-O2 -Wall""#
        }
        ["language", _, "compile"] => {
            r#"a value: a list of strings, or one with balanced quotes like "ghc -O2 -o {binary} {source}""#
        }
        ["language", _, "run"] => {
            r#"a value: a list of strings, or one with balanced quotes like "perl {source}""#
        }
        _ => return None,
    })
}

/// Says what the last of `keys` needs: its form if that is listed above, else `otherwise`.
pub fn needs(keys: &[&str], otherwise: &str) -> String {
    format!("`{}` needs {}", keys.last().unwrap_or(&""), form_of(keys).unwrap_or(otherwise))
}

pub fn for_error(error: &Error) -> String {
    let keys: Vec<&str> = error.keys.iter().map(String::as_str).collect();
    let key = keys.last().unwrap_or(&"");
    match &error.cause {
        Cause::UnknownKey { .. } if is_top_level(key) => {
            format!("`{key}` does not belong to this table; move it above the first [table]")
        }
        Cause::UnknownKey { valid } => match nearest(key, valid.iter().copied()) {
            Some(nearest) if is_near(key, nearest) => {
                format!("unknown key `{key}`; the nearest valid key is `{nearest}`")
            }
            _ => format!("unknown key `{key}`; the valid keys are {}", valid.join(", ")),
        },
        Cause::MissingKey(_) => error.to_string(),
        Cause::UnknownValue { valid } => {
            let quoted: Vec<_> = valid.iter().map(|name| format!("\"{name}\"")).collect();
            needs(&keys, &quoted.join(" or "))
        }
        Cause::WrongType { expected } => needs(&keys, expected),
        Cause::Refused(reason) if form_of(&keys).is_some() => needs(&keys, reason),
        Cause::Refused(reason) => format!("{key}: {reason}"),
    }
}

/// Asks the schema, by offering it a file with only this key.
fn is_top_level(key: &str) -> bool {
    let file = MapDeserializer::<_, Error>::new([(key, ())].into_iter());
    !matches!(Settings::deserialize(file), Err(Error { cause: Cause::UnknownKey { .. }, .. }))
}

/// Text pasted from a page brings characters that the parser's own message would not point to.
pub fn for_syntax(error: &toml::de::Error, line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default();
    let cause = if let Some(space) = code.chars().find(|&character| is_odd_space(character)) {
        format!("U+{:04X} looks like a space; retype the line", u32::from(space))
    } else if code.contains(['“', '”', '‘', '’']) {
        "curly quotes; type straight ones".to_owned()
    } else if code.starts_with("```") {
        "a Markdown fence; remove the ``` lines".to_owned()
    } else {
        error.message().to_owned()
    };
    format!("not valid TOML: {cause}")
}

fn is_odd_space(character: char) -> bool {
    character == '\u{200b}' || character.is_whitespace() && !character.is_ascii()
}
