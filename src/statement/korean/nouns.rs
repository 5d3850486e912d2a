//! Finding an input by the words that introduced it.
//!
//! After "학생들의 점수가 담긴 배열 scores", "점수" is an item of `scores` and "학생의 수" is its length.

use super::remarks::restricts;
use super::scope::Scope;
use super::stems::{Noun, stems};
use super::text::{is_hangul, mentions};
use crate::statement::grammar::Token;
use crate::statement::model::{Expr, Form, Place};

/// Nouns that fit so many inputs that another word must agree too.
const VAGUE: [&str; 8] = ["수", "길이", "크기", "번호", "시간", "위치", "좌표", "숫자"];

/// What a phrase without names stands for. "이름" may be the items of several lists.
pub fn find(scope: &Scope, words: &[Token]) -> Option<Vec<Expr>> {
    let found = best(scope, words, None)?;
    // A total or a difference is not the thing itself.
    let is_derived = mentions(words, "총|전체|평균|차이|합|최종|남은|남는");
    let are_items =
        found.iter().all(|it| is_column(it) || it.as_place().is_some_and(Place::is_each));
    let is_plain = if are_items { !is_derived } else { found.len() == 1 };
    is_plain.then_some(found)
}

/// The length of the list that has an item for each of these: "사람".
pub fn count(scope: &Scope, words: &[Token]) -> Option<Expr> {
    let [only] = best(scope, words, Some("수"))?.try_into().ok()?;
    Some(only)
}

/// The meanings that fit the words best, with `head` put after them.
fn best(scope: &Scope, words: &[Token], head: Option<&str>) -> Option<Vec<Expr>> {
    // The 는 of "있는" and "하는" is no particle.
    let is_verb = words.last()?.is_any(&["있", "없", "하", "되", "않"]);
    if !words.iter().all(is_hangul) || is_verb || restricts(words) {
        return None;
    }
    let mut stems = stems(words);
    stems.extend(head.map(str::to_owned));
    let mut found = Vec::new();
    for noun in &scope.nouns {
        found.extend(fit(scope, noun, &stems));
    }
    let best = found.iter().map(|(score, _)| *score).max()?;
    let mut fitting = Vec::new();
    for (score, meaning) in found {
        if score == best && !fitting.contains(&meaning) {
            fitting.push(meaning);
        }
    }
    // The words for a list often repeat those for its columns, which are more exact.
    if fitting.iter().any(is_column) {
        fitting.retain(is_column);
    }
    Some(fitting)
}

fn is_column(meaning: &Expr) -> bool {
    meaning.as_place().is_some_and(|place| place.0.len() > 1 && !place.is_each())
}

/// How well the stems fit the noun, and what they then stand for.
fn fit(scope: &Scope, noun: &Noun, stems: &[String]) -> Option<(usize, Expr)> {
    let (head, others) = stems.split_last()?;
    // "수" alone is any number, not the count that some noun ends in.
    if head == "수" && others.is_empty() {
        return None;
    }
    let shared = noun.shared(others);
    let is_list = matches!(scope.form(&noun.place), Form::List(_));
    let own_head = noun.stems.last()?;
    if own_head == head || head.chars().count() > 1 && own_head.ends_with(head.as_str()) {
        let is_vague = VAGUE.contains(&head.as_str());
        // "가로 길이" is not "세로 길이", though "검색 단어" may be "찾을 단어".
        let is_plain = shared == others.len()
            || !is_vague && others.len() - shared <= 2
            || others.last().is_some_and(|last| noun.stems.iter().rev().nth(1) == Some(last));
        let is_whole = head == "수열" || head == "행렬";
        let place = if is_whole { noun.place.clone() } else { scope.innermost(&noun.place) };
        return is_plain.then(|| (2 * shared + 1, Expr::value(&place)));
    }
    let counts_items = head == "수"
        && is_list
        && others.last().is_some_and(|counted| noun.stems.contains(counted));
    counts_items.then(|| (2 * shared, Expr::length(&noun.place)))
}
