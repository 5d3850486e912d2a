//! What the words that introduce an input say of it: "오름차순으로 정렬된 자연수 배열 nums".

use super::facts::facts;
use super::predicate::claims;
use super::remarks::restricts;
use super::scope::Scope;
use super::sentence::Meaning;
use super::text::{ends_word, mentions};
use crate::statement::grammar::Token;
use crate::statement::model::{Expr, Fact, Relation};

const LONGEST_MODIFIER: usize = 40;
/// Left unread, these may restrict the input. A bound that is missed shows as an assumed one.
const SHAPING: &str = "정렬|오름차순|내림차순|증가하는 순|감소하는 순|중복|서로 다른|유일|순열|등차|등비|트리|올바른|회문|팰린드롬\
    |소수인|홀수|짝수|배수|제곱|대칭|겹치지|형식|크기가 같|길이가 같";

/// Reads each run of words that is a predicate. The others say what the input stands for.
pub fn modifiers(scope: &Scope, subjects: &[Expr], words: &[Token]) -> Meaning {
    let mut meaning = Meaning::default();
    let mut others = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let starts_word = start == 0 || words[start].is_spaced;
        if starts_word && let Some((facts, length)) = longest(scope, subjects, &words[start..]) {
            meaning.facts.extend(facts);
            start += length;
        } else {
            others.push(words[start].clone());
            start += 1;
        }
    }
    meaning.has_more = mentions(&others, SHAPING);
    meaning
}

fn longest(scope: &Scope, subjects: &[Expr], words: &[Token]) -> Option<(Vec<Fact>, usize)> {
    for end in (1..=words.len().min(LONGEST_MODIFIER)).rev() {
        let run = &words[..end];
        let is_before_particle = end < words.len()
            && words[end].is_any(&["이", "가", "을", "를", "와", "과"])
            && ends_word(words, end);
        if (ends_word(words, end - 1) || is_before_particle)
            && (restricts(run) || mentions(run, "길이|정수|숫자"))
            && let Some(claims) = claims(scope, run)
            && let Some(facts) = facts(scope, subjects, &claims)
            && (mentions(run, "길이|크기") || !facts.iter().any(is_equation))
            && (is_next_to_name(&words[end..]) || !facts.iter().any(is_comparison))
            && (scope.has_name(run) || facts.iter().all(|fact| is_among(fact, subjects)))
            && !facts.iter().any(|fact| scope.refutes(fact))
        {
            return Some((facts, end));
        }
    }
    None
}

/// Further from the name, a bound is often on something else: "5명 이하의 조를 만들 학생 names".
fn is_next_to_name(between: &[Token]) -> bool {
    between.iter().filter(|token| token.is_spaced).count() <= 1
}

/// A noun in the words is seldom another input, even if one is called so.
fn is_among(fact: &Fact, subjects: &[Expr]) -> bool {
    let places = fact.places();
    places.len() == 1 || places.iter().all(|place| subjects.contains(&Expr::value(place)))
}

fn is_comparison(fact: &Fact) -> bool {
    matches!(fact, Fact::Compare(..))
}

/// "N개의" counts something. It is not the value.
fn is_equation(fact: &Fact) -> bool {
    matches!(fact, Fact::Compare(_, Relation::Equal, _))
}
