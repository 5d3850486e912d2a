//! Lists of values, and sets of characters: "0 또는 1", "알파벳 소문자와 공백".

use std::sync::LazyLock;

use serde_json::Value;

use super::remarks::restricts;
use super::scope::Scope;
use super::text::{ends_word, is_hangul, is_latin, mentions};
use super::vocabulary::{pattern, table};
use crate::statement::grammar::{Captures, Class, Pattern, Table, Token};

const SEPARATORS: [&[&str]; 9] = [
    &[","],
    &["또", "는"],
    &["혹", "은"],
    &["그", "리", "고"],
    &["이", "나"],
    &["및"],
    &["와"],
    &["과"],
    &["나"],
];

static CLASSES: LazyLock<Table<String, Scope>> = LazyLock::new(|| {
    table(&[
        ("[영어|영문 [자]|영] [알파벳] 소문자 [알파벳|영어] [들]", |_, _| {
            Some(run('a', 'z'))
        }),
        ("[영어|영문 [자]|영] [알파벳] 대문자 [알파벳|영어] [들]", |_, _| {
            Some(run('A', 'Z'))
        }),
        (
            "[영어|영문|영] [알파벳] (대 [/|*] 소문자 [알파벳]|알파벳 [문자])|영문자|영문|영어",
            |_, _| Some(run('a', 'z') + &run('A', 'Z')),
        ),
        ("[아라비아] 숫자 [들]", |_, _| Some(run('0', '9'))),
        (
            "[알파벳|숫자|소문자|대문자] {} (부터|에서|~|-|과|와) {} [까지|사이] [의] [알파벳] [숫자|정수|자연수|소문자|대문자] [문자]",
            span,
        ),
        ("(공백|띄어쓰기|빈 칸|스페이스) [문자]", |_, _| Some(" ".into())),
        ("마침표|온점|점", |_, _| Some(".".into())),
        ("쉼표|콤마", |_, _| Some(",".into())),
        ("밑줄|언더바|언더스코어", |_, _| Some("_".into())),
        ("하이픈", |_, _| Some("-".into())),
        ("대괄호", |_, _| Some("[]".into())),
        ("중괄호", |_, _| Some("{}".into())),
        ("소괄호", |_, _| Some("()".into())),
    ])
});

fn run(first: char, last: char) -> String {
    (first..=last).collect()
}

fn span(_: &Scope, captures: &Captures) -> Option<String> {
    let [[first], [last]] = captures else { return None };
    let ends: [char; 2] = [first.text.parse().ok()?, last.text.parse().ok()?];
    let is_span = ends[0] < ends[1] && ends.iter().all(char::is_ascii_alphanumeric);
    is_span.then(|| run(ends[0], ends[1]))
}

/// The characters that the words allow, in their order.
pub fn characters(scope: &Scope, tokens: &[Token]) -> Option<Vec<char>> {
    let mut all = String::new();
    let items = items(without_summary(tokens));
    for (index, &item) in items.iter().enumerate() {
        if let Some(class) = CLASSES.read(scope, item) {
            all += &class;
        } else if index == 0 || !mentions(item, "제외|아닌|없") {
            all.push(literal(item)?.parse().ok()?);
        } else {
            return None;
        }
    }
    (!all.is_empty()).then(|| all.chars().collect())
}

/// The values as the page writes them, without quotes.
pub fn literals(scope: &Scope, tokens: &[Token]) -> Option<Vec<String>> {
    static FOLLOWING: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "(다음|아래) [의|과 같은|와 같은] [{} (가지|개|종류) [의]] [문자열|문자|값|숫자] [들]",
        )
    });
    if FOLLOWING.is_match(tokens) && !scope.legend.is_empty() {
        return Some(scope.legend.iter().map(|(value, _)| value.clone()).collect());
    }
    let items = items(without_summary(tokens));
    let is_input =
        |item: &&[Token]| matches!(item, [name] if scope.is_name(name) && name.text.len() > 1);
    if items.is_empty() || items.iter().any(is_input) {
        return None;
    }
    items.into_iter().map(literal).collect()
}

/// The values in the type of what they are said of.
pub fn typed(literals: &[String], is_text: bool) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for literal in literals {
        values.push(if is_text {
            literal.as_str().into()
        } else {
            serde_json::from_str(&literal.to_lowercase()).ok()?
        });
    }
    Some(values)
}

/// A value, after any words that say what it stands for: "벽을 뜻하는 1".
fn literal(item: &[Token]) -> Option<String> {
    let (gloss, value) = item.split_at(item.iter().take_while(|token| is_hangul(token)).count());
    let names_class = mentions(gloss, "문자|알파벳") && !mentions(gloss, "제외|아닌");
    if restricts(gloss) && !names_class {
        return None;
    }
    match value {
        [minus, number] if minus.is("-") && number.class == Class::Number => {
            Some(format!("-{}", number.text))
        }
        [only] if only.class != Class::Word || is_latin(only) => {
            (!only.is("..")).then(|| only.text.clone())
        }
        _ => None,
    }
}

/// Without the words that sum a list up: "… 네 가지 문자".
fn without_summary(tokens: &[Token]) -> &[Token] {
    static SUMMARY: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "[,] [의] [총] [둘|셋|넷|(두|세|네|다섯|여섯|2|3|4|5|6) (가지|개|종류) [의]] [문자열|문자|값|숫자|글자] [들]",
        )
    });
    let earliest = tokens.len().saturating_sub(10).max(1);
    let start = (earliest..tokens.len())
        .find(|&start| !is_hangul(&tokens[start - 1]) && SUMMARY.is_match(&tokens[start..]));
    let Some(start) = start else { return tokens };
    // In "'a', 숫자", the last word is an item.
    let is_item = tokens[start - 1].is(",") || tokens[start].is(",") && tokens.len() - start == 3;
    if is_item { tokens } else { &tokens[..start] }
}

/// The items of a list in words: "a, b 또는 c".
pub fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut at = 0;
    while at < tokens.len() {
        let separator = SEPARATORS.iter().find(|words| {
            let found = tokens.get(at..at + words.len());
            found.is_some_and(|found| found.iter().zip(**words).all(|(token, word)| token.is(word)))
                && (words[0] == "," || ends_word(tokens, at + words.len() - 1))
        });
        // "1과 9 사이" is one item.
        let is_in_span =
            tokens.get(at + 2).is_some_and(|next| next.is("사")) && !tokens[at].is(",");
        if !is_in_span && let Some(separator) = separator {
            items.push(&tokens[start..at]);
            at += separator.len();
            start = at;
        } else {
            at += 1;
        }
    }
    items.push(&tokens[start..]);
    // "또는 0" is the end of a list, not a list.
    if items[0].is_empty() {
        return Vec::new();
    }
    items.retain(|item| !item.is_empty());
    items
}
