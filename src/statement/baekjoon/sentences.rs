//! What the page's sentences say of the values, once the layout is known.

use super::declaration::{Declaration, InputSentence};
use super::layout::Layout;
use super::parts::Parts;
use crate::statement::grammar::Token;
use crate::statement::korean::{self, Meaning, Scope, ends_word, is_latin, mentions, words};
use crate::statement::model::{Expr, Place, Sentence};
use crate::statement::prose::THE_REST;

/// In a declaration, these words must lead to a fact.
const LIMITING: &str = "이상|이하|보다|미만|넘지|소문자|대문자|알파벳|또는|혹은|로만|중 하나";

/// Values that the same words introduce: "서로 다른 두 정수 a, b".
struct Group<'a> {
    places: Vec<Place>,
    words: &'a [Token],
}

pub fn read(parts: &Parts, input: &[InputSentence], layout: &mut Layout) -> Vec<Sentence> {
    let story = Vec::from_iter(parts.statement.iter().chain(&parts.output));
    let all = story.iter().copied().chain(&parts.input).chain(&parts.constraints);
    let all = Vec::from_iter(all.map(|text| words(text)));
    let mut scope = Scope::new(&layout.proof.inputs, all.iter().map(Vec::as_slice));
    let mut places = Vec::new();
    for names in &layout.fields {
        let found = names.iter().filter_map(|name| layout.proof.place(name));
        places.push(Vec::from_iter(found.cloned()));
    }
    define_names(&mut scope, input, &places);
    let mut sentences = korean::read_all(&mut scope, &mut layout.proof.inputs.given, |scope| {
        let mut sentences = Vec::new();
        let mut places = places.iter();
        for sentence in input {
            let meaning = input_meaning(scope, sentence, &mut places);
            sentences.extend(meaning.into_sentence(&sentence.text));
        }
        for text in &parts.constraints {
            scope.topic.clear();
            sentences.extend(korean::meaning(scope, &words(text)).into_sentence(text));
        }
        for text in &story {
            sentences.extend(story_meaning(scope, text).into_sentence(text));
        }
        sentences
    });
    korean::drop_loose_signs(&mut sentences);
    sentences.extend(korean::assumed_counts(&scope, &layout.proof.inputs, &sentences));
    for name in &layout.guessed {
        let text = format!("the number of values in {name}, which the examples leave open");
        sentences.push(Sentence::assumed(&text, Vec::new()));
    }
    sentences
}

fn define_names(scope: &mut Scope, input: &[InputSentence], places: &[Vec<Place>]) {
    let mut places = places.iter();
    for sentence in input {
        for (declaration, own) in sentence.declarations.iter().zip(&mut places) {
            for group in groups(declaration, own) {
                for place in &group.places {
                    scope.describe(place, up_to_subject(group.words));
                }
            }
            for (item, place) in declaration.contents.items.iter().zip(own) {
                for subscript in ["", "i", "j", "ij"] {
                    let name = format!("{}{subscript}", item.name);
                    if scope.names.record.own_name(place) != Some(&name) {
                        scope.names.define(&name, Expr::value(&scope.innermost(place)));
                    }
                }
            }
            // "가격(0 ≤ P ≤ 99)" names what it bounds.
            if let [place] = &own[..]
                && declaration.contents.is_unnamed()
                && let Some(name) = only_new_name(scope, &sentence.asides)
            {
                scope.names.define(&name, Expr::value(&scope.innermost(place)));
            }
        }
    }
}

/// In "표의 수가 1행부터", the noun ends at its particle.
fn up_to_subject(words: &[Token]) -> &[Token] {
    let end = (0..words.len()).rfind(|&at| words[at].is_any(&["이", "가"]) && ends_word(words, at));
    let has_adverb =
        end.is_some_and(|end| mentions(&words[end..], "부터|순으로|단위|정수로|수로|각각"));
    match end {
        Some(end) if has_adverb => &words[..=end],
        _ => words,
    }
}

fn only_new_name(scope: &Scope, asides: &[Vec<Token>]) -> Option<String> {
    let mut names = asides.iter().flatten().filter(|it| is_latin(it) && !scope.is_name(it));
    let name = names.next()?;
    names.all(|other| other.text == name.text).then(|| name.text.clone())
}

fn groups<'a>(declaration: &'a Declaration, places: &[Place]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for (item, place) in declaration.contents.items.iter().zip(places) {
        match groups.last_mut() {
            Some(last) if item.words.is_empty() => last.places.push(place.clone()),
            _ => groups.push(Group { places: vec![place.clone()], words: &item.words }),
        }
    }
    groups.push(Group { places: places.to_vec(), words: &declaration.contents.words });
    groups
}

fn values(scope: &Scope, places: &[Place]) -> Vec<Expr> {
    places.iter().map(|place| Expr::value(&scope.innermost(place))).collect()
}

fn input_meaning<'a>(
    scope: &mut Scope,
    sentence: &InputSentence,
    places: &mut impl Iterator<Item = &'a Vec<Place>>,
) -> Meaning {
    let mut meaning = Meaning::default();
    for (declaration, own) in sentence.declarations.iter().zip(places) {
        meaning.has_more |= declaration.has_more;
        for group in groups(declaration, own) {
            let said = korean::modifiers(scope, &values(scope, &group.places), group.words);
            meaning.has_more |= said.facts.is_empty() && mentions(group.words, LIMITING);
            meaning.add(said);
        }
        scope.topic = values(scope, own);
    }
    for aside in &sentence.asides {
        meaning.add(korean::aside(scope, aside));
    }
    if !is_about_layout(&sentence.rest) {
        meaning.add(korean::meaning(scope, &sentence.rest));
    }
    meaning
}

/// The samples have shown that already.
fn is_about_layout(words: &[Token]) -> bool {
    let is_of_lines = mentions(
        words,
        "줄로 이루어|줄로 구성|테스트 케이스로|테스트 데이터로|공백으로 구분|공백 하나로 구분|빈 칸으로 구분",
    );
    is_of_lines
        && !mentions(words, LIMITING)
        && !mentions(words, "최대|여러|단어|문자열|마지막|≤|<")
}

/// Older pages have their bounds in the story.
fn story_meaning(scope: &mut Scope, text: &str) -> Meaning {
    let words = words(text);
    scope.topic.clear();
    if text == THE_REST {
        return Meaning { facts: Vec::new(), has_more: true };
    }
    if korean::speaks_of_input(scope, &words) {
        return korean::meaning(scope, &words);
    }
    let mut meaning = Meaning::default();
    for aside in korean::take_asides(&words).1 {
        let is_bound = mentions(&aside, "<") && scope.has_name(&aside);
        if is_bound && aside.iter().all(|token| !is_latin(token) || scope.is_name(token)) {
            meaning.add(korean::aside(scope, &aside));
        }
    }
    meaning
}
