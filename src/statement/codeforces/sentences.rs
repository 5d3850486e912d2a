//! What the sentences of the Input section say, once the layout is known.

use super::declaration::Declaration;
use super::group::Group;
use crate::statement::contest::{About, Collector, Entry, Line, Reader, differ, split_asides};
use crate::statement::english::number_word;
use crate::statement::grammar::{Class, Token, has, tokens};
use crate::statement::model::{Fact, Form, Property};
use crate::statement::stdin::Kind;

/// The words of sentences that only say how the input is arranged.
const ARRANGEMENT: &str = "the a an each every this these their its it of in on by is are be \
    will and then after that as there for to with per one input data file test tests case cases \
    testcase testcases set sets query queries multiple several many more or independent contains \
    contain consists consist consisting comprises has description descriptions described \
    describe describes describing follow follows followed following next below given line lines \
    first only single separate separated preceded before between empty blank format way such you \
    need have must answer process solve represented exactly go goes come comes them themselves \
    all numbers integers values space spaces problem consecutive additional constraint \
    constraints , : — - * +";

pub fn read(collector: &mut Collector, lines: &[Line], declarations: &[Declaration]) {
    for (index, line) in lines.iter().enumerate() {
        if let Some(declaration) = declarations.iter().find(|it| it.sentence == index) {
            let entry = read_declaration(&mut collector.reader, line, declaration);
            collector.add(entry);
        } else if !is_about_arrangement(&line.tokens) {
            collector.add_remark(line);
        }
    }
}

fn is_about_arrangement(tokens: &[Token]) -> bool {
    const TOPICS: &str = "test tests cases testcase testcases line lines follow follows sets input";
    let is_advice =
        has(tokens, &["specifier", "specificator", "cin", "scanf", "hacks", "pretests"]);
    let is_plain = tokens.iter().all(|token| {
        let is_count = token.text.len() == 1 && matches!(token.class, Class::Word | Class::Number);
        token.is_in(ARRANGEMENT) || is_count || number_word(token).is_some()
    });
    is_advice || is_plain && tokens.iter().any(|token| token.is_in(TOPICS))
}

fn read_declaration(reader: &mut Reader, line: &Line, declaration: &Declaration) -> Entry {
    let mut entry = Entry::new(line);
    let split = split_asides(&line.tokens);
    for group in &declaration.groups {
        reader.focus(&group.names);
        add_words(&mut entry, reader, group, !split.asides.is_empty());
        if let Some(length) = &group.length_name {
            entry.add_predicate(reader, &tokens(&format!("of length {length}")));
        }
        entry.add_tail(reader, &group.tail, &about(reader, &group.names));
    }
    let names = Vec::from_iter(declaration.groups.iter().flat_map(|group| group.names.clone()));
    reader.focus(&names);
    let about = about(reader, &names);
    entry.add_asides(reader, &split, &about);
    let lead = declaration.lead.iter().filter(|token| !token.is_in(ARRANGEMENT));
    entry.add_gloss(&Vec::from_iter(lead.cloned()), about);
    entry
}

fn about(reader: &Reader, names: &[String]) -> About {
    let mut places = Vec::from_iter(names.iter().filter_map(|name| reader.values_of(name)));
    places.retain(|place| reader.is_item(place) || *reader.form(place) == Form::Text);
    if places.is_empty() && !names.is_empty() { About::Numbers } else { About::Items(places) }
}

/// The adjectives and the noun.
fn add_words(entry: &mut Entry, reader: &Reader, group: &Group, is_bounded: bool) {
    const NEUTRAL: &str =
        "single space separated spaced integer whole pairwise initial original given - ,";
    let Some((noun, adjectives)) = group.words.split_last() else { return };
    let mut words = Vec::new();
    for adjective in adjectives.iter().filter(|word| !word.is_in(NEUTRAL)) {
        if adjective.is_any(&["distinct", "different", "unique"]) {
            add_distinct(entry, reader, group);
        } else {
            words.push(
                adjective.text.replace("nonempty", "non empty").replace("natural", "positive"),
            );
        }
    }
    if noun.is("permutation") {
        entry.add_predicate(reader, &tokens("is a permutation"));
    }
    if group.kind == Kind::Characters {
        add_characters(entry, reader, group, &words.join(" "), is_bounded);
        return;
    }
    for word in words.join(" ").replace("non ", "non-").split_whitespace() {
        let is_float =
            reader.values_of(&group.names[0]).is_some_and(|at| *reader.form(&at) == Form::Float);
        match word {
            "non-empty" => {}
            "real" | "decimal" if is_float => {}
            "binary" if group.kind == Kind::Number && group.count.is_none() => {
                entry.add_facts(None)
            }
            "lowercase" | "uppercase" => {
                entry.add_predicate(reader, &tokens(&format!("consists of {word} letters")))
            }
            _ => entry.add_predicate(reader, &tokens(&format!("is {word}"))),
        }
    }
}

fn add_characters(
    entry: &mut Entry,
    reader: &Reader,
    group: &Group,
    adjectives: &str,
    is_bounded: bool,
) {
    let Some(noun) = group.words.last() else { return };
    let places = group.names.iter().filter_map(|name| reader.values_of(name));
    let places = Vec::from_iter(places);
    if places.iter().any(|place| *reader.form(place) != Form::Text) {
        if !is_bounded {
            entry.add_predicate(reader, &tokens("is between 0 and 9"));
        }
        return;
    }
    if group.count.is_none() && (!noun.text.ends_with('s') || places.len() > 1) {
        entry.add_facts(Some(places.iter().map(|place| Fact::length_is(place, 1)).collect()));
    }
    if !adjectives.is_empty() || noun.is_any(&["digits", "digit"]) {
        entry.add_predicate(reader, &tokens(&format!("consists of {adjectives} {}", noun.text)));
    }
}

/// The values on one line differ.
fn add_distinct(entry: &mut Entry, reader: &Reader, group: &Group) {
    let places = Vec::from_iter(group.names.iter().filter_map(|name| reader.values_of(name)));
    match &places[..] {
        [string] if group.kind == Kind::Characters && !string.is_each() => {
            entry.add_facts(Some(vec![Fact::Is(string.clone(), Property::Distinct)]));
        }
        [item] if item.is_each() => {
            entry.add_facts(Some(vec![Fact::Is(item.parent(), Property::Distinct)]))
        }
        [_] => entry.add_facts(None),
        _ => entry.add_facts(Some(differ(&places))),
    }
}
