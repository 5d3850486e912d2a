//! Values as sites and blogs print them, turned into compact JSON.
//!
//! Beyond JSON this takes single and curly quotes, Python's constants, Java's braces, and lists of
//! bare words. Numbers are copied, so they keep every digit.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::regex;

const MAX_NESTING: usize = 64;

/// The value at the start of `text`, and what follows it.
pub fn prefix(text: &str) -> Option<(String, &str)> {
    value(text, 0)
}

/// The value that is all of `text`. A number may have thousands commas.
pub fn whole(text: &str) -> Option<String> {
    only_value(text).or_else(|| only_value(&without_thousands_commas(text)?))
}

pub fn is_value(text: &str) -> bool {
    whole(text).is_some()
}

fn only_value(text: &str) -> Option<String> {
    let (json, rest) = prefix(text)?;
    rest.trim().is_empty().then_some(json)
}

pub fn string(text: &str) -> String {
    Value::from(text).to_string()
}

/// Compact JSON with each number made a string of the same digits.
pub fn quote_numbers(json: &str) -> String {
    static STRING_OR_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| regex(r#""(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*"#));
    let quoted = STRING_OR_NUMBER.replace_all(json, |found: &Captures| {
        if found[0].starts_with('"') { found[0].to_owned() } else { string(&found[0]) }
    });
    quoted.into_owned()
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// None if a comma between digits could mean something else.
fn without_thousands_commas(text: &str) -> Option<String> {
    static DIGIT_GROUPS: LazyLock<Regex> = LazyLock::new(|| regex(r"\d+(,\d+)+"));
    let has_strings = text.contains(['"', '\'', '“', '‘']);
    // In a list, such commas can be told from separators only if those have a space after them.
    let is_tight_list = text.contains(['[', '{']) && !text.contains(", ");
    if has_strings
        || is_tight_list
        || !DIGIT_GROUPS.find_iter(text).all(|number| is_in_thousands(number.as_str()))
    {
        return None;
    }
    Some(DIGIT_GROUPS.replace_all(text, |number: &Captures| number[0].replace(',', "")).into())
}

fn is_in_thousands(number: &str) -> bool {
    let mut groups = number.split(',');
    groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3)
}

fn value(text: &str, depth: usize) -> Option<(String, &str)> {
    if depth > MAX_NESTING {
        return None;
    }
    let mut characters = text.trim_start().chars();
    match characters.next()? {
        '[' => list(characters.as_str(), ']', depth),
        '{' => list(characters.as_str(), '}', depth),
        '"' => quoted(characters.as_str(), &['"']),
        '\'' => quoted(characters.as_str(), &['\'']),
        '“' | '”' => quoted(characters.as_str(), &['“', '”', '"']),
        '‘' | '’' => quoted(characters.as_str(), &['‘', '’', '\'']),
        _ => scalar(text.trim_start()),
    }
}

/// The word at the start of `text`, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let end = text.find(|next: char| next.is_whitespace() || ",:[]{}\"".contains(next));
    text.split_at(end.unwrap_or(text.len()))
}

fn scalar(text: &str) -> Option<(String, &str)> {
    let (word, rest) = word(text);
    let json = match word {
        "True" | "TRUE" | "False" | "FALSE" => word.to_lowercase(),
        "None" => "null".to_owned(),
        _ => word.replace('−', "-"),
    };
    let is_json = serde_json::from_str::<IgnoredAny>(&json).is_ok();
    is_json.then_some((json, rest))
}

/// What follows an opening bracket. With braces and keys it is an object.
fn list(mut rest: &str, close: char, depth: usize) -> Option<(String, &str)> {
    let mut items = Vec::new();
    let mut bare_words = 0;
    let mut nulls = 0;
    let mut keys = 0;
    while !rest.trim_start().starts_with(close) {
        if !items.is_empty() {
            rest = rest.trim_start().strip_prefix(',')?;
        }
        let (mut item, after_item) = match value(rest, depth + 1) {
            Some(found) => found,
            // It ends each level of a tree whose nodes point to their neighbours.
            None if let Some(after_mark) = rest.trim_start().strip_prefix('#') => {
                (string("#"), after_mark)
            }
            None => {
                bare_words += 1;
                bare_word(rest)?
            }
        };
        rest = after_item;
        if item.starts_with('"')
            && let Some(after_colon) = rest.trim_start().strip_prefix(':')
        {
            let (member, after_member) = value(after_colon, depth + 1)?;
            item = format!("{item}:{member}");
            rest = after_member;
            keys += 1;
        }
        nulls += usize::from(item == "null");
        items.push(item);
    }
    let rest = rest.trim_start().strip_prefix(close)?;
    if keys > 0 {
        let is_object = close == '}' && keys == items.len();
        return is_object.then(|| (format!("{{{}}}", items.join(",")), rest));
    }
    // Next to numbers or quoted strings, a bare word is more likely a remark than an item.
    if bare_words > 0 && bare_words + nulls < items.len() {
        return None;
    }
    Some((format!("[{}]", items.join(",")), rest))
}

/// A word or an operator without quotes, as a string.
fn bare_word(text: &str) -> Option<(String, &str)> {
    let (word, rest) = word(text.trim_start());
    let is_operator = matches!(word, "+" | "-" | "*" | "/");
    (is_operator || word.starts_with(char::is_alphabetic)).then(|| (string(word), rest))
}

/// What follows an opening quote.
fn quoted<'a>(text: &'a str, closers: &[char]) -> Option<(String, &'a str)> {
    let mut json = String::from('"');
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            closer if closers.contains(&closer) => break,
            '\\' => match characters.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            '"' => json.push_str("\\\""),
            character => json.push(character),
        }
    }
    let content: String = serde_json::from_str(&(json + "\"")).ok()?;
    Some((string(&content), characters.as_str()))
}
