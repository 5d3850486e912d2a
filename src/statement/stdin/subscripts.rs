//! The page's subscripted names, as those that [`Names`](crate::statement::grammar::Names) knows.

use super::proof::{Proof, Variable};
use crate::statement::grammar::{Class, Token, tokens};
use crate::statement::model::{Fact, Form, Place, Property};

const INDEXES: [char; 3] = ['i', 'j', 'k'];

pub struct Rewritten {
    pub tokens: Vec<Token>,
    /// What the runs that were shortened said: `a1 < a2 < … < an` is in order.
    pub facts: Vec<Fact>,
    /// Whether it has items at different indexes, as `ai` and `bj` are.
    pub mixes_indexes: bool,
}

pub fn is_index(text: &str) -> bool {
    matches!(text, "i" | "j" | "k")
}

/// A column `xi` becomes `x`, a cell `ci,j` becomes `cii`, a run `a1, a2, …, an` becomes `ai`, and
/// `nm` becomes `n * m`. A name for one item, such as `a1`, stays unknown.
pub fn rewrite(proof: &Proof, written: &[Token]) -> Rewritten {
    let written = without_row_index(proof, written);
    let mut rest = &written[..];
    let mut all = Rewritten { tokens: Vec::new(), facts: Vec::new(), mixes_indexes: false };
    let mut first_index = None;
    let mut has_subscript = false;
    while let Some(token) = rest.first() {
        let mut length = 1;
        let follows_subscript = std::mem::take(&mut has_subscript);
        if let Some((variable, sign, run_length)) = run(proof, rest) {
            length = run_length;
            let list = innermost_list(proof, variable);
            if let [.., number, equals] = &mut all.tokens[..]
                && let Some(value) = end_of_run(sign, equals, number)
            {
                all.facts.push(Fact::Is(list.clone(), Property::Fixed("first", value.into())));
                *equals = loosened(sign, equals);
            }
            all.tokens.push(renamed(token, variable, list_depth(proof, variable)));
            if let [equals, number, ..] = &rest[length..]
                && let Some(value) = end_of_run(sign, equals, number)
            {
                all.facts.push(Fact::Is(list.clone(), Property::Fixed("last", value.into())));
                all.tokens.push(loosened(sign, equals));
                length += 1;
            }
            all.facts.extend(Fact::of_neighbours(&list, sign).unwrap_or_default());
        } else if let Some((variable, mut indexes)) = subscripted(proof, token) {
            if let [_, comma, next, ..] = rest
                && indexes.len() == 1
                && comma.is(",")
                && is_index(&next.text)
                && proof.place(&next.text).is_none()
            {
                indexes.push_str(&next.text);
                length = 3;
            }
            if let Some(index) = indexes.chars().next() {
                all.mixes_indexes |= *first_index.get_or_insert(index) != index;
            }
            has_subscript = !indexes.is_empty();
            let depth = indexes.len().saturating_sub(variable.outer_indexes);
            all.tokens.push(renamed(token, variable, depth));
        } else if let Some(factors) = product(proof, token) {
            all.tokens.extend(factors);
        } else {
            // The grammar takes a sign right after an item for a part of its subscript.
            let is_arithmetic = token.is_any(&["+", "-"])
                && !(follows_subscript && rest.get(1).is_some_and(|it| it.class == Class::Number));
            all.tokens.push(Token { is_spaced: token.is_spaced || is_arithmetic, ..token.clone() });
        }
        rest = &rest[length..];
    }
    all
}

fn renamed(token: &Token, variable: &Variable, depth: usize) -> Token {
    let text = variable.name.clone() + &"i".repeat(depth.max(variable.least_indexes));
    Token { text, ..token.clone() }
}

/// The variable with the longest name that the word starts with, and the rest of the word.
fn stem<'a>(proof: &'a Proof, token: &'a Token) -> Option<(&'a Variable, &'a str)> {
    let starts = proof.variables.iter().filter(|it| token.text.starts_with(&it.name));
    let variable = starts.max_by_key(|variable| variable.name.len())?;
    (token.class == Class::Word).then(|| (variable, &token.text[variable.name.len()..]))
}

fn subscripted<'a>(proof: &'a Proof, token: &'a Token) -> Option<(&'a Variable, String)> {
    let (variable, indexes) = stem(proof, token)?;
    let has_length = proof.inputs.record.form(&variable.place)?.has_length();
    let can_be_indexed = indexes.is_empty() || has_length || variable.outer_indexes > 0;
    // Where `k` is an input, `ak` is one item.
    let is_free =
        |index: char| INDEXES.contains(&index) && proof.place(&index.to_string()).is_none();
    (can_be_indexed && indexes.len() <= 2 && indexes.chars().all(is_free))
        .then(|| (variable, indexes.to_owned()))
}

/// How many indexes lead to a number or a whole string.
fn list_depth(proof: &Proof, variable: &Variable) -> usize {
    proof.inputs.record.innermost(&variable.place).0.len() - variable.place.0.len()
}

/// A run over a row, `ai,1 < … < ai,m`, as one over a list.
fn without_row_index(proof: &Proof, mut rest: &[Token]) -> Vec<Token> {
    let mut all: Vec<Token> = Vec::new();
    while let Some(token) = rest.split_off_first() {
        let is_last = all.iter().rev().take(2).any(|earlier| earlier.is(".."));
        match (stem(proof, token), rest) {
            (Some((variable, "i")), [comma, index, after @ ..])
                if comma.is(",")
                    && variable.outer_indexes + list_depth(proof, variable) > 1
                    && (is_last || index.is_any(&["1", "2", "3"]))
                    && (is_last || after.iter().take(12).any(|later| later.is(".."))) =>
            {
                all.push(Token { text: variable.name.clone() + &index.text, ..token.clone() });
                rest = after;
            }
            _ => all.push(token.clone()),
        }
    }
    all
}

/// The variable of a run at the start, the sign between its items, and its number of tokens.
fn run<'a>(proof: &'a Proof, rest: &'a [Token]) -> Option<(&'a Variable, &'a str, usize)> {
    let (variable, "0" | "1" | "2") = stem(proof, rest.first()?)? else { return None };
    let sign = rest.get(1).filter(|sign| sign.is_any(&[",", "<", "<=", ">", ">="]))?;
    let dots = rest.iter().take(8).position(|token| token.is(".."))?;
    let is_item = |token: &Token| token.text.starts_with(&variable.name);
    let last = dots + 1 + usize::from(*rest.get(dots + 1)?.text == sign.text);
    let is_regular = rest[..dots].iter().all(|token| token.text == sign.text || is_item(token));
    if !is_regular || !is_item(rest.get(last)?) {
        return None;
    }
    let has_offset = matches!(&rest[last + 1..], [sign, one, ..] if sign.is("-") && one.is("1"));
    Some((variable, &sign.text, last + if has_offset { 3 } else { 1 }))
}

/// In `0 = a1 < … < an`, only the first item is 0.
fn end_of_run(sign: &str, equals: &Token, number: &Token) -> Option<i64> {
    if sign == "," || !equals.is("=") { None } else { number.text.parse().ok() }
}

/// What the `=` at an end of a run says of all its items.
fn loosened(sign: &str, equals: &Token) -> Token {
    let text = if sign.starts_with('<') { "<=" } else { ">=" };
    Token { text: text.to_owned(), ..equals.clone() }
}

fn innermost_list(proof: &Proof, variable: &Variable) -> Place {
    let mut list = variable.place.clone();
    for _ in 1..list_depth(proof, variable) {
        list = list.each();
    }
    list
}

fn product(proof: &Proof, token: &Token) -> Option<Vec<Token>> {
    let (left, right) = token.text.split_at_checked(1)?;
    let is_number =
        |name| proof.place(name).and_then(|at| proof.inputs.record.form(at)) == Some(&Form::Int);
    let is_word = token.is_any(&["an", "am", "as", "at", "be", "by", "he", "my", "no", "or", "to"]);
    (right.len() == 1 && left != right && is_number(left) && is_number(right) && !is_word)
        .then(|| tokens(&format!(" {left}*{right}")))
}
