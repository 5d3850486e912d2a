//! Lists of characters: "lowercase English letters, digits and '*'".

use std::ops::RangeInclusive;

use crate::statement::grammar::{Class, Token, has};

const FILLERS: &str = "only the a an english latin either both of following set from case - { } \
    [ ] ( ) : sign signs mark marks ascii in special one string just";
const SEPARATORS: [&str; 5] = [",", "and", "or", "/", ";"];
const RUN_SIGNS: [&str; 5] = ["-", "to", "through", "..", "~"];
const NAMED: [(&[&str], &str); 13] = [
    (&["space", "spaces", "whitespace", "whitespaces", "blanks"], " "),
    (&["dot", "dots", "period", "periods"], "."),
    (&["comma", "commas"], ","),
    (&["parentheses", "parenthesis"], "()"),
    (&["underscore", "underscores"], "_"),
    (&["hyphen", "hyphens", "dash", "dashes", "minus"], "-"),
    (&["plus"], "+"),
    (&["question"], "?"),
    (&["exclamation"], "!"),
    (&["star", "stars", "asterisk", "asterisks"], "*"),
    (&["slash", "slashes"], "/"),
    (&["zeros", "zeroes"], "0"),
    (&["ones"], "1"),
];

#[derive(Default)]
struct Reader {
    characters: Vec<char>,
    /// Where the last class starts, while a list of its members may still narrow it.
    open_class: Option<usize>,
    /// Whether "letters" has been given a case.
    has_case: bool,
    /// After the word "characters", signs and quoted strings are lists of them.
    is_listing: bool,
}

/// None unless every word is understood.
pub fn characters(mut tokens: &[Token]) -> Option<Vec<char>> {
    let mut reader = Reader::default();
    while let Some((token, rest)) = tokens.split_first() {
        tokens = if let Some((run, rest)) = run(tokens) {
            reader.add_members(run);
            rest
        } else {
            reader.word(token, rest)?;
            rest
        };
    }
    let mut unique = Vec::new();
    for character in reader.characters {
        if !unique.contains(&character) {
            unique.push(character);
        }
    }
    (!unique.is_empty()).then_some(unique)
}

/// `'a'`, `'0's`, `1`, `'a' to 'f'` or `A-Z` at the start, and what follows.
fn run(tokens: &[Token]) -> Option<(RangeInclusive<char>, &[Token])> {
    let first: char = tokens[0].text.parse().ok()?;
    if let [_, sign, last, rest @ ..] = tokens
        && sign.is_any(&RUN_SIGNS)
        && let Ok(last) = last.text.parse::<char>()
        && first.is_ascii_alphanumeric()
        && first < last
    {
        return Some((first..=last, rest));
    }
    let is_capital = first.is_ascii_uppercase() && first != 'A';
    if !matches!(tokens[0].class, Class::Quoted | Class::Number) && !is_capital {
        return None;
    }
    let rest = match &tokens[1..] {
        [mark, plural, rest @ ..] if mark.is("'") && plural.is("s") => rest,
        [plural, rest @ ..] if plural.is("s") && !plural.is_spaced => rest,
        rest => rest,
    };
    Some((first..=first, rest))
}

impl Reader {
    fn word(&mut self, token: &Token, rest: &[Token]) -> Option<()> {
        if token.is_any(&["lowercase", "lower", "small"]) {
            self.add_case('a'..='z');
        } else if token.is_any(&["uppercase", "upper", "capital"]) {
            self.add_case('A'..='Z');
        } else if token.is_any(&["letter", "letters", "alphabet", "alphabets", "alphabetic"]) {
            if !self.has_case && !names_case(rest) {
                self.add_class(('a'..='z').chain('A'..='Z'));
            }
        } else if token.is_any(&["digit", "digits"]) {
            self.add_class('0'..='9');
        } else if token.is("alphanumeric") {
            self.add_class(('a'..='z').chain('A'..='Z').chain('0'..='9'));
        } else if token.is("printable") {
            self.add_class(('a'..='z').chain(' '..='~'));
        } else if let Some((_, named)) = NAMED.iter().find(|(names, _)| token.is_any(names)) {
            self.add_class(named.chars());
            self.is_listing |= named.len() > 1;
        } else if token.is_any(&["character", "characters"]) {
            self.is_listing = true;
        } else if self.is_listing && is_literal(token) {
            self.characters.extend(token.text.chars());
        } else if token.is_any(&SEPARATORS) {
            self.open_class = None;
        } else if !token.is_in(FILLERS) || token.is("ascii") && self.characters.is_empty() {
            return None;
        }
        Some(())
    }

    fn add_case(&mut self, letters: RangeInclusive<char>) {
        self.has_case = true;
        self.add_class(letters);
    }

    fn add_class(&mut self, class: impl Iterator<Item = char>) {
        self.open_class = Some(self.characters.len());
        self.characters.extend(class);
    }

    /// In "digits '0' and '1'", the members stand for the class.
    fn add_members(&mut self, members: RangeInclusive<char>) {
        if let Some(start) = self.open_class.take()
            && self.characters[start..].contains(members.start())
        {
            self.characters.truncate(start);
        }
        self.characters.extend(members);
    }
}

fn is_literal(token: &Token) -> bool {
    let is_of_signs = token.text.chars().all(|next| next.is_ascii_punctuation());
    token.class == Class::Quoted && is_of_signs
        || token.is_any(&["*", "#", "%", "$", "@", "?", "!", "+", "_"])
}

/// Whether a case follows, as in "letters (lower-case)".
fn names_case(rest: &[Token]) -> bool {
    let cases = ["lowercase", "lower", "uppercase", "upper"];
    rest.first().is_some_and(|next| next.is_any(&["(", "in"])) && has(rest, &cases)
}
