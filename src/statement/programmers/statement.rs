//! What the statement says of the inputs: as it introduces them, and as it makes promises.
//!
//! Most of a statement is the story, so it cannot all be understood. A sentence counts if it is
//! worded as a promise, if it introduces the parameters, or if one of them is its topic.

use super::parts::Line;
use crate::statement::grammar::{Class, Token, tokens};
use crate::statement::korean::{self, Meaning, Scope, mentions, spelled};
use crate::statement::model::{Expr, Fact, Place, Property, Relation, Sentence};
use crate::statement::prose::THE_REST;

const GIVING: &str = "주어질|주어집|주어진다|주어졌|주어지면|입력받|입력 받|매개변수로";
/// Words in a promise, and what a fact must say to keep it.
const KEPT_BY: [(&str, Property); 4] = [
    ("오름차순|비내림차순", Property::Ascending),
    ("내림차순", Property::Descending),
    ("중복|서로 다른|서로 다릅|모두 다릅", Property::Distinct),
    ("직사각|정사각", Property::Rectangular),
];

/// An input, and the words before its name.
struct Mention<'a> {
    place: Place,
    words: &'a [Token],
}

/// The parameters that a sentence introduces: "학생의 수 n, 점수가 담긴 배열 scores가 주어질 때".
fn introduced<'a>(scope: &Scope, line: &'a Line) -> Vec<Mention<'a>> {
    let tokens = &line.tokens;
    let verb = (0..tokens.len()).rfind(|&at| {
        mentions(&tokens[at..tokens.len().min(at + 5)], GIVING)
            && tokens[at].is_any(&["주", "입", "매"])
    });
    let mut found: Vec<Mention> = Vec::new();
    let mut start = 0;
    for (at, token) in tokens[..verb.unwrap_or(0)].iter().enumerate() {
        let inputs = &scope.names.record.inputs;
        let Some(index) = inputs.iter().position(|input| token.is(&input.name)) else { continue };
        let is_listed = tokens[at + 1]
            .is_any(&[",", "와", "과", "이", "가", "을", "를", "로", ")", "및", "그"]);
        if is_listed && !found.iter().any(|earlier| earlier.place.root() == Some(index)) {
            // A name in Hangul may itself be the particle after the one before.
            let words = &tokens[start.min(at)..at];
            found.push(Mention { place: Place::input(index), words });
            start = at + 2;
        }
    }
    found
}

pub fn describe_inputs(scope: &mut Scope, line: &Line) {
    for mention in introduced(scope, line) {
        scope.describe(&mention.place, mention.words);
    }
}

/// The name of a lone parameter, for examples that give none: "배열 files가 주어진다".
pub fn only_name(constraints: &[Line]) -> Option<String> {
    let line = constraints.iter().find(|line| mentions(&line.tokens, GIVING))?;
    let mut names = line.tokens.iter().filter(|it| it.class == Class::Word && it.text.is_ascii());
    let name = names.next()?;
    names.next().is_none().then(|| name.text.clone())
}

/// None if the sentence introduces no parameter.
pub fn introduction(scope: &mut Scope, line: &Line) -> Option<Meaning> {
    let found = introduced(scope, line);
    if found.is_empty()
        || korean::is_promise(&line.tokens)
        || found.len() == 1 && korean::names_subject(scope, &line.tokens)
    {
        return None;
    }
    let mut meaning = Meaning::default();
    let mut words: &[Token] = &[];
    for (index, mention) in found.iter().enumerate() {
        // In "두 정수 a, b", the words are said of both.
        if !mention.words.is_empty() {
            words = mention.words;
        }
        scope.topic = vec![Expr::value(&mention.place)];
        if spelled(words).starts_with("길이가 같은") {
            if index > 0 || found.len() != 2 {
                return Some(Meaning { has_more: true, ..meaning });
            }
            let own = Expr::length(&mention.place);
            meaning.facts.push(Fact::Compare(Expr::length(&found[1].place), Relation::Equal, own));
            words = &words["길이가같은".chars().count()..];
        }
        meaning.add(korean::modifiers(scope, &scope.topic, words));
    }
    Some(meaning)
}

/// The statement's sentences that say something of the input, in order.
pub fn promises(scope: &mut Scope, lines: &[Line], constraints: &[Sentence]) -> Vec<Sentence> {
    let stated = Vec::from_iter(constraints.iter().flat_map(|sentence| &sentence.facts));
    let mut sentences = Vec::new();
    for line in lines {
        scope.topic.clear();
        let meaning = if line.text == THE_REST {
            Meaning { facts: Vec::new(), has_more: true }
        } else if let Some(meaning) = introduction(scope, line) {
            meaning
        } else if korean::speaks_of_input(scope, &line.tokens) {
            let mut meaning = korean::meaning(scope, &line.tokens);
            let is_repeated = korean::states_structure(&line.tokens)
                && !korean::names_subject(scope, &line.tokens)
                && is_kept(&line.tokens, &stated);
            meaning.has_more &= !is_repeated;
            meaning
        } else {
            let has_more = gives_unnamed(&line.tokens) && !is_kept(&line.tokens, &stated);
            Meaning { facts: Vec::new(), has_more }
        };
        sentences.extend(meaning.into_sentence(&line.text));
    }
    sentences
}

/// "정렬된 수열이 주어질 때"
fn gives_unnamed(words: &[Token]) -> bool {
    let text = spelled(words);
    let Some((before, _)) = text.split_once(" 주어") else { return false };
    mentions(words, GIVING) && KEPT_BY.iter().any(|(cue, _)| mentions(&tokens(before), cue))
}

fn is_kept(words: &[Token], stated: &[&Fact]) -> bool {
    let promised = KEPT_BY.iter().find(|(cue, _)| mentions(words, cue));
    promised.is_some_and(|(_, wanted)| {
        stated.iter().any(|fact| matches!(fact, Fact::Is(_, property) if property == wanted))
    })
}
