//! A whole sentence: its clauses, and its remarks in brackets.

use std::sync::LazyLock;

use super::asides::separate;
use super::clause::{Clause, clause, continuation};
use super::marks;
use super::remarks::{is_beside_the_input, is_promise, is_remark, restricts};
use super::scope::Scope;
use super::subject::subjects;
use super::text::{ends_word, is_hangul, mentions, trimmed};
use super::vocabulary::pattern;
use crate::statement::grammar::{Class, Pattern, Token, outside_brackets};
use crate::statement::model::{Expr, Fact, Relation, Sentence};

/// A sentence with more places to split is read only up to there.
const MAX_JOINTS: usize = 16;

#[derive(Default)]
pub struct Meaning {
    pub facts: Vec<Fact>,
    /// Whether it restricts the input in a way that the facts do not say.
    pub has_more: bool,
}

impl Meaning {
    pub fn add(&mut self, other: Self) {
        self.facts.extend(other.facts);
        self.has_more |= other.has_more;
    }

    /// None for a sentence that says nothing of the input.
    pub fn into_sentence(self, text: &str) -> Option<Sentence> {
        let mut facts = Vec::new();
        for fact in self.facts {
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        (self.has_more || !facts.is_empty()).then(|| Sentence {
            text: text.to_owned(),
            facts,
            is_understood: !self.has_more,
        })
    }
}

/// Reads a page's sentences with `read`, again whenever they define a name, as `len(a) = n` does.
/// What the definitions imply is added to `given`.
pub fn read_all(
    scope: &mut Scope,
    given: &mut Vec<Fact>,
    read: impl Fn(&mut Scope) -> Vec<Sentence>,
) -> Vec<Sentence> {
    scope.topic.clear();
    let sentences = read(scope);
    let mut has_learned = false;
    for fact in sentences.iter().flat_map(|sentence| &sentence.facts) {
        if let Some(implied) = scope.names.learn(fact) {
            given.extend(implied);
            has_learned = true;
        }
    }
    if !has_learned {
        return sentences;
    }
    scope.topic.clear();
    read(scope)
}

/// Also makes the sentence's last subject the topic.
pub fn meaning(scope: &mut Scope, tokens: &[Token]) -> Meaning {
    let separated = separate(scope, tokens);
    let main = trimmed(&separated.main);
    if is_beside_the_input(scope, main) {
        return Meaning::default();
    }
    let explained = marks::explained_values(scope, main);
    let mut meaning = clauses(scope, main);
    meaning.facts.extend(explained);
    for aside in &separated.asides {
        meaning.add(self::aside(scope, aside));
    }
    // "That is": the sentence before has said the same, and is read or unread.
    if matches!(main, [first, comma, ..] if first.is("즉") && comma.is(",")) && !is_promise(main) {
        meaning.has_more = false;
    }
    meaning
}

/// A remark in brackets that has no number and no restricting word only explains.
pub fn aside(scope: &mut Scope, tokens: &[Token]) -> Meaning {
    let tokens = trimmed(tokens);
    let has_number = tokens.iter().any(|token| token.class == Class::Number || token.is("="));
    if !has_number && !restricts(tokens) || is_beside_the_input(scope, tokens) {
        return Meaning::default();
    }
    let topic = scope.topic.clone();
    let meaning = clauses(scope, tokens);
    scope.topic = topic;
    meaning
}

fn clauses(scope: &mut Scope, mut rest: &[Token]) -> Meaning {
    let mut meaning = Meaning::default();
    while !rest.is_empty() {
        rest = without_connective(rest);
        let joints = joints(rest);
        let end = if let Some((clause, end)) = longest_clause(scope, rest, &joints) {
            meaning.facts.extend(clause.facts.into_iter().filter(says_something));
            if !clause.subjects.is_empty() {
                scope.topic = clause.subjects;
            }
            end
        } else {
            let end = joints.into_iter().find(|&end| is_verb_end(rest, end)).unwrap_or(rest.len());
            let unread = trimmed(&rest[..end]);
            // What follows a condition does not always hold, so it is not read alone.
            if mentions(unread, "경우|때|라면|이면|다면|으면|하면")
                && !mentions(unread, "의미|나타")
                && end < rest.len()
            {
                meaning.has_more |= !is_remark(scope, rest);
                break;
            }
            let is_explanation = is_remark(scope, unread);
            meaning.has_more |= !is_explanation;
            if let Some((subjects, _)) = subject_of(scope, unread) {
                scope.topic = subjects;
            } else if !is_explanation || has_topic_particle(unread) && end < rest.len() {
                // What follows may be about something that is not known.
                scope.topic.clear();
            }
            end
        };
        rest = &rest[end..];
    }
    meaning
}

fn without_connective(tokens: &[Token]) -> &[Token] {
    static CONNECTIVE: LazyLock<Pattern> = LazyLock::new(|| {
        pattern("(단|즉|또한|또|그리고|이때|여기서|물론|따라서|참고로|항상) [,] {}")
    });
    let mut rests = CONNECTIVE.matches(tokens).into_iter().map(|captures| captures[0]);
    rests.find(|rest| rest[0].is_spaced).unwrap_or(tokens)
}

fn longest_clause(scope: &Scope, tokens: &[Token], joints: &[usize]) -> Option<(Clause, usize)> {
    for &end in joints.iter().rev() {
        let words = trimmed(&tokens[..end]);
        // A comma also separates the items of a list, which must not be cut.
        let is_cut = end < tokens.len() && !is_verb_end(tokens, end);
        let mut found = clause(scope, words);
        if found.is_none() && !names_subject(scope, words) {
            found = continuation(scope, words);
        }
        if let Some(clause) = found
            && !(is_cut && clause.facts.iter().any(is_choice))
        {
            return Some((clause, end));
        }
    }
    None
}

fn is_choice(fact: &Fact) -> bool {
    matches!(fact, Fact::Is(..) | Fact::Compare(_, Relation::Equal, Expr::Number(_)))
}

/// Not the range of an index, as in "0 ≤ i < n".
fn says_something(fact: &Fact) -> bool {
    let Fact::Compare(left, relation, right) = fact else { return true };
    let is_index = |side: &Expr| matches!(side, Expr::Unknown(name) if name == "i" || name == "j");
    *relation == Relation::Equal || !is_index(left) && !is_index(right)
}

/// Where a clause may end, in order: after a joining ending or a comma, and at the end.
fn joints(tokens: &[Token]) -> Vec<usize> {
    let mut joints = Vec::new();
    for index in outside_brackets(tokens) {
        let is_before_comma = tokens.get(index + 1).is_some_and(|next| next.is(","));
        if tokens[index].is_any(&[",", ";"]) || !is_before_comma && is_joining(tokens, index) {
            joints.push(index + 1);
        }
    }
    joints.retain(|&end| end < tokens.len());
    joints.truncate(MAX_JOINTS);
    joints.push(tokens.len());
    joints
}

fn is_verb_end(tokens: &[Token], end: usize) -> bool {
    let last = end - 1 - usize::from(end > 1 && tokens[end - 1].is(","));
    is_joining(tokens, last)
}

fn is_joining(tokens: &[Token], index: usize) -> bool {
    if index == 0 || !ends_word(tokens, index) {
        return false;
    }
    let before = &tokens[index - 1];
    // "담고 있는" goes on.
    let is_auxiliary =
        tokens.get(index + 1).is_some_and(|next| next.is_any(&["있", "합", "한", "하", "가"]));
    match tokens[index].text.as_str() {
        "며" => true,
        "고" => {
            !is_auxiliary
                && (!is_hangul(before)
                    || before.is_any(&[
                        "이", "있", "없", "않", "하", "되", "지", "같", "내", "르", "수",
                    ]))
        }
        "나" => before.is("으"),
        "만" => before.is("지"),
        "." => before.is("다"),
        "로" => {
            before.is("태") || before.is("열") && tokens.get(index + 1).is_some_and(|it| it.is(","))
        }
        _ => false,
    }
}

fn has_topic_particle(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| tokens[index].is_any(&["은", "는"]) && ends_word(tokens, index))
}

/// Notes what a sentence such as "cost는 드는 시간입니다" calls its subject.
pub fn learn_noun(scope: &mut Scope, tokens: &[Token]) {
    let end =
        joints(tokens).into_iter().find(|&end| end < tokens.len() && is_verb_end(tokens, end));
    let first = trimmed(&tokens[..end.unwrap_or(tokens.len())]);
    if let Some((subjects, words)) = subject_of(scope, first)
        && scope.has_name(&first[..first.len() - words.len()])
        && mentions(words, "나타|의미|뜻|담긴|담은|담고|이루어진|이뤄진|포함하는|의")
        && let [subject] = &subjects[..]
        && let Some(place) = subject.as_place()
    {
        scope.describe(place, words);
    }
}

/// The subject, and the words after its particle.
fn subject_of<'a>(scope: &Scope, tokens: &'a [Token]) -> Option<(Vec<Expr>, &'a [Token])> {
    for index in 1..tokens.len() {
        if tokens[index].is_any(&["은", "는", ":", "에"])
            && let Some(subjects) = subjects(scope, &tokens[..index])
        {
            return Some((subjects, &tokens[index + 1..]));
        }
    }
    None
}

/// Whether the sentence starts with an input as its topic.
pub fn names_subject(scope: &Scope, tokens: &[Token]) -> bool {
    let end =
        (1..tokens.len()).find(|&at| tokens[at].is_any(&["은", "는"]) && ends_word(tokens, at));
    end.is_some_and(|end| {
        scope.has_name(&tokens[..end]) && subjects(scope, &tokens[..end]).is_some()
    })
}
