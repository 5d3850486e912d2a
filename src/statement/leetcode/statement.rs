//! What the statement says as it introduces the inputs: "Given a sorted array nums of length n".

use std::sync::LazyLock;

use super::conventions::is_about_inputs;
use super::structures::structures;
use crate::statement::english;
use crate::statement::grammar::{self, Names, Pattern, Token, expression, has};
use crate::statement::model::{Expr, Fact, Place, Property, Relation};

/// What may stand between an article and the name of an input.
const MODIFIERS: &str = "array arrays list string strings integer integers matrix matrices grid \
    of 0 1 2 d - indexed positive non negative sorted distinct unique binary permutation \
    lowercase strictly increasing decreasing square numbers words empty character zero based \
    boolean";
/// What may follow a clause.
const JOINTS: &str = ", . and where which that representing denoting ( : with such \
    respectively";
const LONGEST_CLAUSE: usize = 30;

/// The facts of the tokens that introduce inputs.
pub fn describe(names: &Names, tokens: &[Token]) -> Vec<Fact> {
    let mut facts = structures(names, tokens);
    let mut described = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let Some(input) = mentioned_input(names, tokens, at) else { continue };
        if !described.contains(&input) || tokens[at - 1].is_any(&["where", "and", ","]) {
            facts.extend(before_name(names, &input, &tokens[..at]));
            facts.extend(after_name(names, token, &tokens[at + 1..]));
            described.push(input);
        }
    }
    facts.extend(relative_clauses(names, tokens));
    facts.extend(respective_lengths(names, tokens));
    facts.extend(equal_rows(names, tokens));
    // Plain bounds are for the constraints to give, which are more exact.
    facts.retain(|fact| !is_sign_bound(fact));
    facts
}

fn is_sign_bound(fact: &Fact) -> bool {
    matches!(fact, Fact::Compare(Expr::Number(0 | 1), Relation::AtMost, _))
}

/// The list or string that a token names, unless it is only the word, as in "a grid grid".
fn mentioned_input(names: &Names, tokens: &[Token], at: usize) -> Option<Place> {
    let token = &tokens[at];
    let index = names.record.inputs.iter().position(|input| input.name == token.text)?;
    let next = tokens.get(at + 1);
    let is_noun = next.is_some_and(|next| next.is("[") || next.text == token.text);
    let is_article =
        token.is("a") && next.is_some_and(|next| !next.is_in(JOINTS) && !next.is("of"));
    let is_named = at > 0 && !is_noun && !is_article && token.class == grammar::Class::Word;
    (is_named && names.record.inputs[index].form.has_length()).then(|| Place::input(index))
}

/// "a sorted m x n binary matrix", before the name or before a list of names that has it.
fn before_name(names: &Names, input: &Place, mut before: &[Token]) -> Vec<Fact> {
    let mut is_later_name = false;
    while let [rest @ .., name, joint] = before
        && joint.is_any(&["and", ","])
        && names.is_defined(&name.text)
    {
        before = rest;
        is_later_name = true;
    }
    let count = before.iter().rev().take_while(|token| token.is_in(MODIFIERS)).count();
    let (earlier, modifiers) = before.split_at(before.len() - count);
    let is_plural = has(modifiers, &["arrays", "strings", "matrices"]);
    let is_shared = is_plural && !modifiers.iter().any(|token| token.is("of"));
    if is_later_name && !is_shared {
        return Vec::new();
    }
    let mut facts = Vec::new();
    let name = names.record.spell(input);
    for (index, token) in modifiers.iter().enumerate() {
        let is_strict = index > 0 && modifiers[index - 1].is("strictly");
        let is_negated = index > 1 && modifiers[index - 2].is("non");
        let sentence = match token.text.to_lowercase().as_str() {
            word @ ("binary" | "distinct" | "unique" | "sorted") => format!("{name} is {word}"),
            "permutation" => format!("{name} is a permutation"),
            word @ ("increasing" | "decreasing") if is_strict => {
                format!("{name} is strictly {word}")
            }
            word @ ("increasing" | "decreasing") if is_negated => format!("{name} is non-{word}"),
            "square" => format!("{name}.length == {name}[i].length"),
            _ => continue,
        };
        facts.extend(english::clause(names, &grammar::tokens(&sentence)).unwrap_or_default());
    }
    if let [.., rows, times, columns] = earlier {
        facts.extend(dimensions(names, input, [rows, times, columns]));
    }
    facts
}

/// `m x n`
fn dimensions(names: &Names, grid: &Place, [rows, times, columns]: [&Token; 3]) -> Vec<Fact> {
    if !times.is_any(&["x", "*", "by"]) || !names.form(&grid.each()).has_length() {
        return Vec::new();
    }
    // Statements often swap the two, so they only define names that the constraints have not.
    let mut facts = vec![Fact::Is(grid.clone(), Property::Rectangular)];
    let sides = [Expr::length(grid), Expr::length(&grid.each())];
    if rows.text == columns.text {
        facts.push(Fact::Compare(sides[0].clone(), Relation::Equal, sides[1].clone()));
    }
    for (side, size) in sides.into_iter().zip([rows, columns]) {
        if let Some(size) = expression(names, std::slice::from_ref(size))
            && size
                .as_quantity()
                .is_none_or(|known| known.place.0.len() == 1 && size.as_place().is_some())
        {
            facts.push(Fact::Compare(side, Relation::Equal, size));
        }
    }
    facts
}

/// "of length n, sorted in ascending order": each predicate that follows the name.
fn after_name(names: &Names, name: &Token, mut after: &[Token]) -> Vec<Fact> {
    static LINK: LazyLock<Pattern> =
        LazyLock::new(|| english::pattern("[,] [and] [which|that] [both|each|all]"));
    let mut facts = Vec::new();
    // In "a and b of length n", it is said of both.
    while let [joint, other, rest @ ..] = after
        && joint.is_any(&["and", ","])
        && names.places(&other.text).iter().any(|place| names.form(place).has_length())
    {
        after = rest;
    }
    if after.iter().take(12).any(|token| token.is("respectively")) {
        return facts;
    }
    if let [of, size, rows, times, columns, ..] = after
        && of.is("of")
        && size.is_any(&["size", "dimensions"])
        && let [grid] = &names.places(&name.text)[..]
        && times.is_any(&["x", "*"])
        && names.form(&grid.each()).has_length()
    {
        return dimensions(names, grid, [rows, times, columns]);
    }
    loop {
        let link = (0..=after.len().min(4)).rfind(|&end| LINK.is_match(&after[..end])).unwrap_or(0);
        after = &after[link..];
        let Some((found, end)) = longest_clause(names, std::slice::from_ref(name), after) else {
            return facts;
        };
        facts.extend(found);
        after = &after[end..];
    }
}

/// "a and b of lengths n and m respectively"
fn respective_lengths(names: &Names, tokens: &[Token]) -> Vec<Fact> {
    static RESPECTIVE: LazyLock<Pattern> = LazyLock::new(|| {
        english::pattern("{} and {} [,] (of|with) (length|lengths|size|sizes) {} and {} ...")
    });
    let mut facts = Vec::new();
    for start in (0..tokens.len()).filter(|&at| names.is_defined(&tokens[at].text)) {
        let from_name = &tokens[start..tokens.len().min(start + 10)];
        for captures in RESPECTIVE.matches(from_name) {
            let [[first], [second], [first_size], [second_size]] = captures[..] else { continue };
            for (name, size) in [(first, first_size), (second, second_size)] {
                let sentence = format!("{}.length == {}", name.text, size.text);
                facts.extend(
                    english::clause(names, &grammar::tokens(&sentence)).unwrap_or_default(),
                );
            }
        }
    }
    facts.retain(is_about_inputs);
    facts
}

/// "an array of strings words, all of the same length"
fn equal_rows(names: &Names, tokens: &[Token]) -> Option<Fact> {
    static EQUAL: LazyLock<Pattern> = LazyLock::new(|| {
        english::pattern("... @list of ... {} , (all|each) of [the] (same|equal) length ...")
    });
    EQUAL.matches(tokens).into_iter().find_map(|captures| {
        let [name] = captures[0] else { return None };
        let [list] = names.places(&name.text).try_into().ok()?;
        names.form(&list.each()).has_length().then(|| Fact::Is(list, Property::Rectangular))
    })
}

/// "where all the values are distinct"
fn relative_clauses(names: &Names, tokens: &[Token]) -> Vec<Fact> {
    let mut facts = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["where", ",", "and"])
            && let Some((found, _)) = longest_clause(names, &[], &tokens[at + 1..])
        {
            // "where a[i] is 0 or 1" and "where a[i] == 1 means …" explain values, and bound none.
            if found.iter().any(is_structural) {
                facts.extend(found);
            }
        }
    }
    facts
}

fn is_structural(fact: &Fact) -> bool {
    let Fact::Is(_, property) = fact else { return false };
    !fact.lists_values() && !matches!(property, Property::Fixed(..) | Property::MemberOf(_))
}

/// After "of letters", "and symbols" goes on with the list, unlike "and an integer k".
fn continues_list(rest: &[Token]) -> bool {
    static NEXT_TOPIC: LazyLock<Pattern> = LazyLock::new(|| {
        english::pattern("[,] [and] [(a|an|two|three|another|where|which|representing) ...]")
    });
    rest.first().is_some_and(|next| next.is_any(&["and", ",", "("])) && !NEXT_TOPIC.is_match(rest)
}

/// The facts of the longest clause that starts with `subject` and then `rest`, and how much of `rest` it takes.
fn longest_clause(names: &Names, subject: &[Token], rest: &[Token]) -> Option<(Vec<Fact>, usize)> {
    for end in (1..=rest.len().min(LONGEST_CLAUSE)).rev() {
        let is_end = rest.get(end).is_none_or(|next| {
            next.is_in(JOINTS) || next.is_any(&["sorted", "consisting", "containing"])
        });
        if is_end
            && let Some(facts) = english::clause(names, &[subject, &rest[..end]].concat())
            && facts.iter().all(is_about_inputs)
            && !(facts.iter().any(Fact::lists_values) && continues_list(&rest[end..]))
        {
            return Some((facts, end));
        }
    }
    None
}
