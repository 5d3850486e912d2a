//! The arguments and the result of a call, as LeetCode prints them after `Input:` and `Output:`.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::de::IgnoredAny;

use super::example::{Body, ExampleError, Given};
use super::literal::{self, is_name};
use super::regex;

/// How LeetCode describes a returned node whose value alone would not identify it.
const NODE_PHRASES: &str =
    r"tail connects to node index \d+|no cycle|intersected at '-?\d+'|no intersection";

pub fn read(input: &str, output: &str) -> Result<Body, ExampleError> {
    let Arguments { names, values } = arguments(input)?;
    let result = match first_items_in_words(output, &names, &values) {
        Some(result) => result,
        None => result(output)?,
    };
    if names.is_empty() && is_call_sequence(input, output) {
        check_call_counts(&values, &result)?;
    }
    Ok(Body::Call { names, arguments: values, result })
}

pub fn read_arguments(input: &str) -> Result<Given, ExampleError> {
    let Arguments { names, values } = arguments(input)?;
    Ok(Given::Arguments { names, values })
}

/// Whether this is a design problem: a list of method names, of which the constructor returns null.
pub fn is_call_sequence(input: &str, output: &str) -> bool {
    static CALLS: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"^(\w+\s*=\s*)?\[\s*["'“”‘][A-Za-z_]\w*["'“”’]\s*[,\]]"#));
    static RESULTS: LazyLock<Regex> = LazyLock::new(|| regex(r"^\[\s*(null|None)\b"));
    CALLS.is_match(input.trim_start()) && RESULTS.is_match(output.trim_start())
}

pub fn starts_with_name(input: &str) -> bool {
    assignment(input).is_some()
}

/// Whether the input is a list or a string and then only values, and the output is a result.
pub fn has_unnamed_values(input: &str, output: &str) -> bool {
    input.trim_start().starts_with(['[', '"', '“']) && read(input, output).is_ok()
}

struct Arguments {
    /// Empty unless every value has one.
    names: Vec<String>,
    values: Vec<String>,
}

/// Reads `a = 1, b = 2`. Design problems and older problems leave the names out.
fn arguments(input: &str) -> Result<Arguments, ExampleError> {
    if let Some(value) = literal::whole(input) {
        return Ok(Arguments { names: Vec::new(), values: vec![value] });
    }
    let mut names = Vec::new();
    let mut values = Vec::new();
    let mut text = input.trim();
    while !text.is_empty() {
        let rest = if let Some((name, written)) = assignment(text) {
            let Some((value, rest)) = binary_number(written).or_else(|| value(written)) else {
                let text = written.trim().into();
                return Err(ExampleError::BadArgument { name: name.into(), text });
            };
            names.push(name.to_owned());
            values.push(value);
            rest
        } else if names.is_empty()
            && let Some((value, rest)) = value(text)
        {
            // After a name, a bare value could be the rest of the one before, as in `n = 1,000`.
            values.push(value);
            rest
        } else {
            return Err(ExampleError::NotAnAssignment(text.into()));
        };
        text = after_remark(rest.trim_start().trim_start_matches([',', '，', ';'])).trim_start();
        text = text.trim_start_matches([',', '，', ';']).trim_start();
        text = text.strip_prefix("and ").unwrap_or(text);
    }
    if names.len() < values.len() {
        names.clear();
    }
    Ok(Arguments { names, values })
}

/// The name in `name = …`, and all that follows the sign.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let end = text.find(|next: char| !next.is_ascii_alphanumeric() && next != '_')?;
    let (name, rest) = text.split_at(end);
    let rest = rest.trim_start_matches("[]").trim_start().strip_prefix('=')?;
    is_name(name).then_some((name, rest))
}

/// The value at the start of `text`, and what follows it and its full stop.
fn value(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    if text.starts_with(['[', '{', '"', '\'', '“', '”', '‘', '’']) {
        let (json, rest) = literal::prefix(text)?;
        return Some((json, rest.strip_prefix('.').unwrap_or(rest)));
    }
    let (word, rest) = word(text);
    Some((literal::whole(word)?, rest))
}

/// The word at the start of `text`, and what follows it and its full stop.
fn word(text: &str) -> (&str, &str) {
    let end = text.find(|next: char| next.is_whitespace() || ",，;".contains(next));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word.strip_suffix('.').unwrap_or(word), rest)
}

/// A number after `0b`, or the 32 bits of an integer, which are too many digits for a decimal one.
fn binary_number(text: &str) -> Option<(String, &str)> {
    let (word, rest) = word(text.trim_start());
    let digits = match word.strip_prefix("0b") {
        Some(digits) => digits,
        None if word.len() == 32 => word,
        None => return None,
    };
    Some((u64::from_str_radix(digits, 2).ok()?.to_string(), rest))
}

/// What follows a comment or a remark in brackets. One that offers another value is not passed.
fn after_remark(text: &str) -> &str {
    static REMARK: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^\s*(?:(?://|# ).*|\((?:[^()\n]|\([^()\n]*\))*\)\.?)"));
    static ALTERNATIVE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)^\W*or\b"));
    match REMARK.find(text) {
        Some(remark) if !ALTERNATIVE.is_match(remark.as_str()) => &text[remark.end()..],
        _ => text,
    }
}

/// The lines after the result are the explanation.
fn result(output: &str) -> Result<String, ExampleError> {
    for reading in [value(output), first_items(output)] {
        if let Some((result, rest)) = reading
            && first_line(after_remark(first_line(rest))).trim().is_empty()
        {
            return Ok(result);
        }
    }
    node_in_words(output).ok_or_else(|| ExampleError::BadResult(output.into()))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn node_in_words(output: &str) -> Option<String> {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| regex(&format!("(?i)^(?:{NODE_PHRASES})$")));
    let words = first_line(output.trim_start()).trim_end().trim_end_matches('.');
    let words = words.replace(['‘', '’'], "'");
    PHRASE.is_match(&words).then(|| literal::string(&words))
}

/// Reads `2, nums = [1,2,_]`: a count, and that many items at the start of an argument.
fn first_items(output: &str) -> Option<(String, &str)> {
    let (count, rest) = output.split_once([',', '，'])?;
    let count: usize = count.trim().parse().ok()?;
    let (name, list) = assignment(rest)?;
    let mut rest = list.trim_start().strip_prefix('[')?.trim_start();
    let mut items = Vec::new();
    while !rest.starts_with(']') {
        if !items.is_empty() {
            rest = rest.strip_prefix(',')?.trim_start();
        }
        let (item, after_item) = match rest.strip_prefix('_') {
            Some(after_blank) if items.len() >= count => ("_".to_owned(), after_blank),
            _ => literal::prefix(rest)?,
        };
        items.push(item);
        rest = after_item.trim_start();
    }
    let result = format!("{count}, {name} = [{}]", items.join(","));
    (items.len() >= count).then_some((result, &rest[1..]))
}

/// The same as a sentence: `Return 2, and the first 2 items of the array should be: [1,2]`.
fn first_items_in_words(output: &str, names: &[String], values: &[String]) -> Option<String> {
    static SENTENCE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)^\s*return (\d+),? and the first [\w ]+:?\s*"));
    let sentence = SENTENCE.captures(output)?;
    let mut lists = names.iter().zip(values).filter(|(_, value)| value.starts_with('['));
    let (name, _) = lists.next()?;
    if lists.next().is_some() {
        return None;
    }
    result(&format!("{}, {name} = {}", &sentence[1], &output[sentence[0].len()..])).ok()
}

/// Each call needs its arguments and its result, or they would be paired wrongly.
fn check_call_counts(values: &[String], result: &str) -> Result<(), ExampleError> {
    let calls = values.first().map_or(0, |list| length(list));
    let arguments = values.get(1).map_or(0, |list| length(list));
    let results = length(result);
    if values.len() == 2 && (arguments != calls || results != calls) {
        return Err(ExampleError::CallCount { calls, arguments, results });
    }
    Ok(())
}

/// 0 for what is not a list.
fn length(json: &str) -> usize {
    serde_json::from_str::<Vec<IgnoredAny>>(json).map_or(0, |items| items.len())
}
