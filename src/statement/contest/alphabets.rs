//! The characters that a string is made of.

use super::reader::{Facts, Reader};
use super::spelling::word;
use super::subjects::CHARACTERS;
use crate::statement::english;
use crate::statement::grammar::{Class, Token, has, tokens};
use crate::statement::model::{Fact, Form, Place, Property};

pub fn alphabet(reader: &Reader, strings: &[Token], written: &[Token]) -> Facts {
    // In "of 8 letters", the 8 is no character. In "of N letters", neither is the N.
    let is_count = matches!(written, [count, next, ..]
        if count.class != Class::Quoted && count.text.len() == 1 && !count.is("a") && next.is_spaced
            && next.class == Class::Word && !next.is_any(&["and", "or", "to"]));
    if is_count {
        return None;
    }
    let mut words = Vec::new();
    for token in written {
        if token.text == "A" {
            words.push(Token { class: Class::Quoted, ..token.clone() });
        } else if token.is("large") {
            words.push(word("capital"));
        } else if !token.is_any(&["alphabet", "decimal", "symbol", "symbols", "is"]) {
            words.push(token.clone());
        }
    }
    let characters = english::characters(&words)?;
    let mut facts = Vec::new();
    for named in reader.places(strings)? {
        let place = reader.names.record.innermost(&named);
        if *reader.form(&place) != Form::Text {
            return None;
        }
        facts.push(Fact::Is(place, Property::Alphabet(characters.clone())));
    }
    Some(facts)
}

/// "is either 'B' or 'W'", also with what each means: "is '.' if it is free, and '#' if not".
pub fn character(reader: &Reader, subject: &[Token], choices: &[Token]) -> Facts {
    let strings = strings_of_characters(reader, subject).or_else(|| {
        reader.places(subject)?.into_iter().map(|place| string_of(reader, place)).collect()
    })?;
    let names: Option<Vec<&str>> = strings.iter().map(|place| reader.field_at(place)).collect();
    let subject = tokens(&names?.join(","));
    if let Some(facts) = alphabet(reader, &subject, choices) {
        return Some(facts);
    }
    let quoted =
        Vec::from_iter(choices.iter().filter(|token| token.class == Class::Quoted).cloned());
    let is_explained =
        has(choices, &["if", "denoting", "representing", "meaning", "indicating", "for"]);
    let has_class = has(
        choices,
        &["letter", "letters", "digit", "digits", "exactly", "once", "only", "guaranteed"],
    );
    let starts = choices.iter().take(2).any(|token| token.class == Class::Quoted);
    if !is_explained || has_class || !starts || quoted.len() < 2 {
        return None;
    }
    alphabet(reader, &subject, &quoted)
}

pub fn strings_of_characters(reader: &Reader, subject: &[Token]) -> Option<Vec<Place>> {
    let (mark, strings) = subject.split_first()?;
    if mark.is(CHARACTERS) { reader.places(strings) } else { None }
}

/// The string that the place is a character of. Where a page has just counted a string's
/// characters, or the samples have several, it speaks of those.
fn string_of(reader: &Reader, place: Place) -> Option<Place> {
    let is_long = reader.seen(&place).iter().filter_map(|it| it.as_str()).any(|it| it.len() > 1);
    match reader.form(&place) {
        Form::Character if place.is_each() => Some(place.parent()),
        Form::Text if reader.count(&place).is_some() || is_long => Some(place),
        _ => None,
    }
}
