//! The parts of a predicate that say what something holds: "0 또는 1", "소문자로 이루어진", "[a, b] 형태".

use std::sync::LazyLock;

use super::{Claims, then};
use crate::statement::grammar::{Captures, Class, Table, Token, time_pattern, tokens};
use crate::statement::korean::amount::limit;
use crate::statement::korean::claim::{Bound, Claim};
use crate::statement::korean::remarks::restricts;
use crate::statement::korean::scope::Scope;
use crate::statement::korean::subject::places;
use crate::statement::korean::text::{is_hangul, mentions, split_at_commas};
use crate::statement::korean::values::{characters, literals};
use crate::statement::korean::vocabulary::table;
use crate::statement::model::Property;

#[rustfmt::skip]
static CHOICES: LazyLock<Table<Vec<Claim>, Scope>> = LazyLock::new(|| {
    table(&[
        (r"[순서대로] (\[ {} \]|\( {} \)) [@form] [@made|(을|를) (@mean|가지고 있 @end|가 @come)|[으] 로 @there] @then", row),
        ("{} [@form] [@made] @then", time),
        ("{} (부터|에서|~) {} (까지|사이) [의] (시간|시각) [값] [만] [@there] @then", whole_day),
        ("(중복 [된|되는]|같은|동일한) {} (은|는|이|가|을|를) @twice @never @then", no_repeats),
        ("{} (이|가) 중복 없이 @there @then", no_repeats),
        ("{} (이|가|은|는|을|를) ([적어도|최소] @one 이상|(적어도|최소) @one) @there @then", holds),
        ("{} 중 [의|에] [어느] (@one|한 가지) [의 값] [만] [@made|(을|를) (가 @come|갖 @end)] @then", one_of),
        ("{} {} 글자 [@made] @then", so_many_letters),
        ("{} @made @then", made_of),
        ("{} 만 [을|이] (@there|사용 (@do|@become)) @then", made_of),
        ("{} [이] 외 (의|에) [다른] (값|수|숫자|정수|문자) (은|는) @none @then", made_of),
        ("{} (을|를|이|가) (@hold|원소로 (가 @come|갖는|가지는)) @then", holding),
        ("{} ((을|를|이|가) (@hold|나타내는|의미하는|뜻하는|포함하는|있 @end)|@made) @then", noun),
        ("{} @be [,] [{}]", alternatives),
        ("{}", |scope, c| alternatives(scope, &[c[0], &[]])),
        ("{} [문자열|단어] [@be]", |scope, c| Some(vec![Claim::Alphabet(characters(scope, c[0])?)])),
    ])
});

pub fn claims(scope: &Scope, tokens: &[Token]) -> Claims {
    CHOICES.read(scope, tokens)
}

/// The names were defined before, so only the length is left to say.
fn row(scope: &Scope, captures: &Captures) -> Claims {
    let items = split_at_commas(if captures[0].is_empty() { captures[1] } else { captures[0] });
    let are_names = items.iter().all(|item| item.iter().any(|token| token.class == Class::Word));
    if are_names && items.len() > 1 {
        then(scope, captures, &[Claim::Row(items.len())])
    } else {
        None
    }
}

fn time(scope: &Scope, captures: &Captures) -> Claims {
    let pattern = time_pattern(captures[0])?;
    then(scope, captures, &[Claim::OfStrings(Property::Pattern(pattern))])
}

fn whole_day(scope: &Scope, captures: &Captures) -> Claims {
    let ([first], [last]) = (captures[0], captures[1]) else { return None };
    if first.text != "00:00" || last.text != "23:59" {
        return None;
    }
    let pattern = time_pattern(&tokens("HH:MM"))?;
    then(scope, captures, &[Claim::OfStrings(Property::Pattern(pattern))])
}

/// "같은 이름을 가진 옷은 없습니다" is not this: it is about a part of each item.
fn no_repeats(scope: &Scope, captures: &Captures) -> Claims {
    let is_row = matches!(captures[0], [open, .., close] if open.is("[") && close.is("]"));
    let is_plain = is_row || is_noun(captures[0]) && !mentions(captures[0], "가진|갖는|가지는");
    if is_plain { then(scope, captures, &[Claim::Distinct]) } else { None }
}

fn holds(scope: &Scope, captures: &Captures) -> Claims {
    let [value] = literals(scope, captures[0])?.try_into().ok()?;
    then(scope, captures, &[Claim::Holds(value)])
}

fn one_of(scope: &Scope, captures: &Captures) -> Claims {
    let claim = match literals(scope, captures[0]) {
        Some(choices) => Claim::OneOf(choices),
        None => member(scope, captures[0])?,
    };
    then(scope, captures, &[claim])
}

fn alternatives(scope: &Scope, captures: &Captures) -> Claims {
    let choices = literals(scope, captures[0]).filter(|choices| choices.len() > 1)?;
    then(scope, captures, &[Claim::OneOf(choices)])
}

fn made_of(scope: &Scope, captures: &Captures) -> Claims {
    let parts = captures[0];
    let claim = literals(scope, parts)
        .map(Claim::MadeOf)
        .or_else(|| characters(scope, parts).map(Claim::Alphabet))
        .or_else(|| member(scope, parts));
    match claim {
        Some(claim) => then(scope, captures, &[claim]),
        None => holding(scope, captures),
    }
}

/// "알파벳 대문자 3글자"
fn so_many_letters(scope: &Scope, captures: &Captures) -> Claims {
    let alphabet = Claim::Alphabet(characters(scope, captures[0])?);
    let length = Claim::Bound(Bound::Exactly, limit(scope, captures[1])?);
    then(scope, captures, &[alphabet, Claim::Length, length])
}

fn holding(scope: &Scope, captures: &Captures) -> Claims {
    let of_items = super::claims(scope, captures[0])?;
    then(scope, captures, &[&[Claim::Items], &of_items[..]].concat())
}

/// "도시의 이름이 담긴": what the input stands for, which restricts nothing.
fn noun(scope: &Scope, captures: &Captures) -> Claims {
    if is_noun(captures[0]) { then(scope, captures, &[Claim::Noun]) } else { None }
}

fn is_noun(tokens: &[Token]) -> bool {
    tokens.iter().all(is_hangul) && !restricts(tokens) && !mentions(tokens, "다른")
}

fn member(scope: &Scope, tokens: &[Token]) -> Option<Claim> {
    if !scope.has_name(tokens) {
        return None;
    }
    let [item] = places(scope, tokens)?.try_into().ok()?;
    item.is_each().then(|| Claim::MemberOf(item.parent()))
}
