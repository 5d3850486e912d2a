//! What a clause says that a line holds: named values, runs such as `A1, …, AN`, or just a noun.

use std::sync::LazyLock;

use crate::statement::grammar::{self, Class, Pattern, Token};
use crate::statement::korean::{ends_word, is_hangul, is_latin, numeral, pattern};
use crate::statement::model::Expr;
use crate::statement::stdin;

const MAX_ITEMS: usize = 12;

pub struct Contents {
    /// Empty if the clause has no names.
    pub items: Vec<Item>,
    /// The words after the last name, or all of them.
    pub words: Vec<Token>,
    /// How many values the clause says that there are: "N개의 정수".
    pub count: Option<Expr>,
}

pub struct Item {
    /// Without a subscript.
    pub name: String,
    pub has_subscript: bool,
    /// The length of a run.
    pub length: Option<Expr>,
    /// The words before it.
    pub words: Vec<Token>,
}

impl Contents {
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.items.iter().map(|item| item.name.clone())
    }

    pub fn is_unnamed(&self) -> bool {
        self.items.is_empty()
    }
}

/// Without the words that only say how the values are spaced.
pub fn without_manner(clause: &[Token]) -> Vec<Token> {
    static MANNER: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "[하나의|한 칸의] (공백|빈 칸|띄어쓰기|스페이스) [문자] [하나|한 칸|한 개] \
             ([으] 로 (구분|분리|나뉘) (되어 [서]|하여|해 [서]|된|돼|어)|[을|를] ([사이에] 두고|(구분|기준|간격) 으로 [구분되어])|없이|과 함께)\
             |순서대로|차례 [대] 로|입력으로|한 줄에 (하나|한 개|한 쌍) 씩|하나씩|한 줄 (에|로)",
        )
    });
    let mut kept: Vec<Token> = Vec::new();
    let mut at = 0;
    while at < clause.len() {
        let ends = (at + 2..=clause.len().min(at + 16)).rev();
        let mut ends = ends.filter(|&end| clause[at].is_spaced && ends_word(clause, end - 1));
        // "한 줄로 이루어져" says where the values are.
        let is_position = |end: usize| {
            clause.get(end).is_some_and(|it| it.is_any(&["이", "구", "걸"]))
                && clause[end - 2].is("줄")
        };
        match ends.find(|&end| MANNER.is_match(&clause[at..end]) && !is_position(end)) {
            Some(end) => at = end,
            None => {
                kept.push(clause[at].clone());
                at += 1;
            }
        }
    }
    kept
}

/// A number, or arithmetic on the names that are declared.
pub fn count(tokens: &[Token], declared: &[String]) -> Option<Expr> {
    if let Some(number) = numeral(tokens) {
        return Some(Expr::Number(number));
    }
    let mut spelled = tokens.to_vec();
    for token in &mut spelled {
        if token.class == Class::Word && !declared.contains(&token.text) {
            // Pages slip between `n` and `N`.
            token.text.clone_from(declared.iter().find(|name| token.is(name))?);
        }
    }
    stdin::count(&spelled)
}

pub fn read(tokens: &[Token], declared: &[String]) -> Option<Contents> {
    let mut contents = Contents { items: Vec::new(), words: Vec::new(), count: None };
    let mut at = 0;
    let mut is_after_subject = false;
    while at < tokens.len() {
        let starts_word = at == 0 || tokens[at].is_spaced;
        if starts_word && let Some((count, length)) = counted(&tokens[at..], declared) {
            contents.count = Some(count);
            at += length;
        } else if let Some((mut item, length)) = item(&tokens[at..], declared) {
            item.words = std::mem::take(&mut contents.words);
            // In "Tom이 고른 수 N", the first name is a person's.
            if is_after_subject {
                contents.items.pop();
            }
            is_after_subject = tokens.get(at + length).is_some_and(|it| it.is_any(&["이", "가"]));
            contents.items.push(item);
            at += length;
            // The particle or the comma after a name belongs to no description.
            let is_joint =
                tokens.get(at).is_some_and(|it| it.is_any(&[",", "와", "과", "이", "가"]));
            at += usize::from(is_joint);
        } else {
            contents.words.push(tokens[at].clone());
            at += 1;
        }
    }
    let is_empty = contents.is_unnamed() && contents.words.is_empty() && contents.count.is_none();
    (!is_empty && contents.items.len() <= MAX_ITEMS).then_some(contents)
}

/// "N개의", "두 정수": the count, and how many tokens say it.
fn counted(tokens: &[Token], declared: &[String]) -> Option<(Expr, usize)> {
    static COUNTER: LazyLock<Pattern> = LazyLock::new(|| pattern("{} (개|명) [의|씩|가|이]"));
    for end in (2..=tokens.len().min(8)).rev().filter(|&end| ends_word(tokens, end - 1)) {
        for captures in COUNTER.matches(&tokens[..end]) {
            if let Some(count) = count(captures[0], declared) {
                return Some((count, end));
            }
        }
    }
    let is_numeral = tokens[0].is_any(&["두", "세", "네"]) && ends_word(tokens, 0);
    let is_ordinal = tokens.get(1)?.is("번");
    if is_numeral && !is_ordinal { Some((Expr::Number(numeral(&tokens[..1])?), 1)) } else { None }
}

fn item(tokens: &[Token], declared: &[String]) -> Option<(Item, usize)> {
    let first = tokens.first().filter(|first| is_latin(first))?;
    if let Some(run) = run(tokens, declared) {
        return Some(run);
    }
    let length = if matches!(&tokens[1..], [open, _, close, ..] if open.is("[") && close.is("]")) {
        4
    } else {
        1
    };
    let stem = first.text.strip_suffix(['i', 'j']).filter(|stem| (1..=2).contains(&stem.len()));
    let name = stem.unwrap_or(&first.text).to_owned();
    let is_index = first.is_any(&["i", "j"])
        && tokens.get(1).is_some_and(|it| is_hangul(it) && !it.is_any(&["와", "가"]));
    let is_given =
        is_given(&tokens[length..]) && !is_index && !declared.contains(&name) && first.text != "ID";
    let has_subscript = stem.is_some() || length > 1;
    is_given.then_some((Item { name, has_subscript, length: None, words: Vec::new() }, length))
}

/// Whether the name before these tokens is given, unlike those of "배열 A, B의 크기" and "i번째".
fn is_given(after: &[Token]) -> bool {
    let mut others = after.iter().skip_while(|token| is_latin(token) || token.is(","));
    let Some(next) = others.next() else { return true };
    if next.is_any(&["와", "과"]) {
        return !(others.next().is_some_and(is_latin)
            && others.next().is_some_and(|it| it.is_any(&["의", "로"])));
    }
    // "O와 X로만 이루어진"
    if next.is("로") && others.next().is_some_and(|it| it.is_any(&["만", "이", "구"])) {
        return false;
    }
    next.is_any(&["이", "가", "을", "를", "로", "으"])
        || next.is_spaced && is_hangul(next)
        || next.class == Class::Number && next.is_spaced
}

/// `A1, A2, …, AN` or `A[1], …, A[N]`
fn run(tokens: &[Token], declared: &[String]) -> Option<(Item, usize)> {
    let name = tokens[0].text.trim_end_matches(['0', '1']);
    let dots = tokens.iter().take(16).position(|token| token.is(".."))?;
    let is_member =
        |token: &Token| !is_hangul(token) && (!is_latin(token) || token.text.starts_with(name));
    let last = dots + 1 + usize::from(tokens.get(dots + 1)?.is(","));
    let subscript = tokens.get(last)?.text.strip_prefix(name)?;
    if !tokens[..dots].iter().all(is_member) {
        return None;
    }
    let tail =
        tokens[last + 1..].iter().take_while(|it| !is_hangul(it) && !it.is(",") && !it.is_spaced);
    let end = last + 1 + tail.count();
    let mut written = grammar::tokens(subscript);
    written.extend(tokens[last + 1..end].iter().filter(|it| !it.is_any(&["[", "]"])).cloned());
    let is_from_zero = tokens[0].text.ends_with('0') || tokens.get(2).is_some_and(|it| it.is("0"));
    let length = count(&written, declared)?.plus(i128::from(is_from_zero));
    let item = Item {
        name: name.to_owned(),
        has_subscript: true,
        length: Some(length),
        words: Vec::new(),
    };
    Some((item, end))
}
