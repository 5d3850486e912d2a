//! Sentences as tokens, with one spelling for what pages write in several ways.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::statement::grammar::{Class, Token, tokens};
use crate::statement::{prose, regex};

/// A sentence.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub tokens: Vec<Token>,
}

/// Stands for the full stop as a character, which ends no sentence.
const DOT: char = '\u{e000}';

pub fn lines(paragraphs: &[String]) -> Vec<Line> {
    static LONE_DOT: LazyLock<Regex> = LazyLock::new(|| regex(r" \.( and | or |,| if | \()"));
    static STOP: LazyLock<Regex> = LazyLock::new(|| regex(r"([a-z)]{2}\.)([A-Z][a-z]+ )"));
    let mut guarded = Vec::new();
    for paragraph in paragraphs {
        let text = paragraph.replace("i. e.", "i.e.").replace("e. g.", "e.g.");
        let text = LONE_DOT.replace_all(&text, format!(" {DOT}$1"));
        guarded.push(STOP.replace_all(&text, "$1 $2").into_owned());
    }
    let sentences = prose::sentences(&Vec::from_iter(guarded.iter().map(String::as_str)));
    sentences.iter().map(|sentence| Line::new(&sentence.replace(DOT, "."))).collect()
}

impl Line {
    pub fn new(text: &str) -> Self {
        let mut tokens = regular(&tokens(&with_quotes(text)));
        while tokens.last().is_some_and(|last| last.is_any(&[".", ";", ",", ":"])) {
            tokens.pop();
        }
        Self { text: text.to_owned(), tokens }
    }
}

/// A page shows characters in another font, which a copy loses: "consists of . and #".
fn with_quotes(text: &str) -> String {
    static CODE: LazyLock<Regex> = LazyLock::new(|| regex(r"`([^`]+)`"));
    static INDEX: LazyLock<Regex> = LazyLock::new(|| regex(r"\b([a-zA-Z]+)\[(\w)\](?:\[(\w)\])?"));
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        let lead = "(?:consist(?:s|ing)?(?: only)? of(?: only)?|characters|letters|symbols\
            |either|is|one of):?";
        regex(&format!(r"\b({lead}) ([^ '\x22](?:(?:, |,? and |,? or )[^ '\x22])+)(\.?$|[.,;]? )"))
    });
    static ITEM: LazyLock<Regex> = LazyLock::new(|| regex(r"(\S)(,? and |,? or |, |$)"));
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(, | or | and |least one |exactly one |occurrence of |,j= ?)([-+*?.#()_@])(,| or | and |\.$|$)",
        )
    });
    static BRACES: LazyLock<Regex> = LazyLock::new(|| regex(r"(min|max) ?\{([^{}]*)\}"));
    let text = CODE.replace_all(text, "“$1”");
    let text = BRACES.replace_all(&text, "$1($2)");
    let text = INDEX.replace_all(&text, "$1$2$3");
    let quoted = BARE.replace_all(&text, |found: &Captures| {
        let is_numbers = ITEM.captures_iter(&found[2]).all(|item| item[1].parse::<u8>().is_ok());
        if is_numbers {
            return found[0].to_owned();
        }
        format!("{} {}{}", &found[1], ITEM.replace_all(&found[2], "“$1”$2"), &found[3])
    });
    // Twice, since neighbours in a list share their comma.
    let once = SIGN.replace_all(&quoted, "$1“$2”$3");
    SIGN.replace_all(&once, "$1“$2”$3").into_owned()
}

/// Puts back the dots of `a1 < a2 < < an`, and makes one token of each dash and each `i-th`.
fn regular(mut rest: &[Token]) -> Vec<Token> {
    let mut all: Vec<Token> = Vec::new();
    while let Some(token) = rest.split_off_first() {
        let mut token = token.clone();
        let is_doubled = all.last().is_some_and(|last| last.is(&token.text));
        if is_doubled && token.is_any(&[",", "<", "<=", ">", ">=", "+"]) {
            all.push(word(".."));
        }
        if is_dash(&token, all.last(), rest) {
            token.text = "—".to_owned();
        }
        if let [hyphen, ending, after @ ..] = rest
            && hyphen.is("-")
            && ending.is_any(&["th", "st", "nd", "rd"])
        {
            token = word("ith");
            rest = after;
        }
        if !token.is("~") || token.class == Class::Quoted {
            all.push(token);
        }
    }
    all
}

fn is_dash(token: &Token, previous: Option<&Token>, rest: &[Token]) -> bool {
    let is_prose = rest.first().is_some_and(|next| {
        next.is_spaced && next.class == Class::Word && next.text.len() > 2 && !next.is("min")
    });
    let follows_aside = previous.is_some_and(|last| last.is(")"))
        && rest.first().is_some_and(|next| next.is_any(&["a", "an"]));
    token.is("―") || token.is("-") && token.is_spaced && (is_prose || follows_aside)
}

/// A token that no page wrote.
pub fn word(text: &str) -> Token {
    let is_word = text.starts_with(|first: char| first.is_alphabetic() || first == '#');
    let class = if is_word { Class::Word } else { Class::Sign };
    Token { class, text: text.to_owned(), is_spaced: true }
}

/// Whether it is an English word that is as short as a name.
pub fn is_small_word(token: &Token) -> bool {
    const WORDS: &str = "an as at be by do he if in is it no of on or so to up we all and any \
        are but can for has its ith max may min mod not one per the two who you";
    token.class == Class::Word && WORDS.split_whitespace().any(|word| word == token.text)
}
