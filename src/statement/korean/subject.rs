//! What a noun phrase stands for: "배열 arr의 각 원소", "a와 b의 길이", "학생의 수".

use std::sync::LazyLock;

use super::nouns;
use super::remarks::restricts;
use super::scope::Scope;
use super::text::{is_hangul, is_latin, mentions};
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Table, Token, expressions, is_relation};
use crate::statement::model::{Expr, Form, Measure, Place, Quantity, Step};

type Subjects = Option<Vec<Expr>>;

const LONGEST: usize = 45;

#[rustfmt::skip]
static SUBJECTS: LazyLock<Table<Vec<Expr>, Scope>> = LazyLock::new(|| {
    table(&[
        // A part of something. Without its owner, it is a part of the topic.
        (
            "[{} [의]] (행|열|가로|세로) [[의] @size] [과|와|,] (행|열|가로|세로) [의] (@size|@count)",
            |scope, c| {
                let grids = owners(scope, c[0])?;
                Some([each(scope, grids.clone(), height)?, each(scope, grids, width)?].concat())
            },
        ),
        ("[{} [의]] (행|로우|세로) [의] (@size|@count)", |scope, c| each(scope, owners(scope, c[0])?, height)),
        ("[{} [의]] (열|컬럼|가로) [의] (@size|@count)", |scope, c| each(scope, owners(scope, c[0])?, width)),
        ("[{} [의]] (각|모든) 행 [의] @size", |scope, c| each(scope, owners(scope, c[0])?, width)),
        (
            "[전체|총|모든 테스트 케이스 (의|에서|에 대한|에 대해 [서]) [,]] {} [의] [총] (합|총합|합계)",
            total,
        ),
        ("{} [의] (길이|글자 수|문자 수|자릿수|자리 수)", |scope, c| each(scope, places(scope, c[0])?, length)),
        ("{} [의] (크기|사이즈)", |scope, c| {
            each(scope, places(scope, c[0])?, |scope, at| {
                length(scope, at).or(Some(Expr::value(at)))
            })
        }),
        ("[그|각] 길이", |scope, _| each(scope, scope.topic_places(), length)),
        ("[{} [@of]] (원소|요소) [의] (개수|갯수|수)", |scope, c| each(scope, owners(scope, c[0])?, length)),
        ("{} [@of] 첫 [번째|째] (@items|값|수)", |scope, c| column(scope, c[0], 0)),
        ("{} [@of] (두 번째|둘째) (@items|값|수)", |scope, c| column(scope, c[0], 1)),
        ("{} [@of] (세 번째|셋째) (@items|값|수)", |scope, c| column(scope, c[0], 2)),
        ("[{} [@of]] [@each] (@items|행|로우|튜플)", |scope, c| each(scope, owners(scope, c[0])?, item)),
        ("{} [@of] [@each] (값|숫자|정수|자연수|칸 [의 값]) [들]", |scope, c| each(scope, places(scope, c[0])?, number)),
        ("{} (@of @each|@each|에 (있는|담긴|들어있는)) 수 [들]", |scope, c| each(scope, places(scope, c[0])?, number)),
        ("{} [@of] [@each] (문자열|단어) [들]", |scope, c| each(scope, places(scope, c[0])?, string)),
        ("{} @of [@each] {}", noun_within),
        // Words around a name.
        ("(@each|@kind|전체|두|세|네) {}", |scope, c| named(scope, c[0])),
        ("{} (@list|문자열|들|모두|각각|둘 다)", |scope, c| named(scope, c[0])),
        ("{} @and {}", |scope, c| Some([subjects(scope, c[0])?, subjects(scope, c[1])?].concat())),
        ("{} {}", glossed),
        // No name at all.
        ("{}", |scope, c| nouns::find(scope, c[0])),
        ("모든 문자열 [들]", |scope, _| each(scope, scope.places_where(is_text), string)),
        ("[@each] [두] (문자열|단어) [들]", strings),
        ("(두|각|모든) @list", |scope, _| Some(all_lists(scope).iter().map(Expr::value).collect())),
        ("[@each|이] @list", |scope, _| Some(lists(scope)?.iter().map(Expr::value).collect())),
        ("이|이것|이들|둘", |scope, _| Some(scope.topic.clone())),
        ("[입력으로] [@each] 모든 (수|정수|숫자|값|입력) [들]", |scope, _| {
            let numbers = scope.places_where(Form::is_number);
            (!numbers.is_empty()).then(|| numbers.iter().map(Expr::value).collect())
        }),
        ("[입력으로] [@each|이|그] [두|세|네] (수|정수|자연수|숫자|값|입력) [들]", numbers),
    ])
});

pub fn subjects(scope: &Scope, tokens: &[Token]) -> Subjects {
    if tokens.is_empty() || tokens.len() > LONGEST || tokens.iter().any(is_relation) {
        return None;
    }
    let found = if tokens.iter().any(is_hangul) {
        SUBJECTS.read(scope, tokens)?
    } else {
        expressions(&scope.names, tokens)?
    };
    (!found.is_empty() && found.iter().all(|it| it.constant().is_none())).then_some(found)
}

pub fn places(scope: &Scope, tokens: &[Token]) -> Option<Vec<Place>> {
    subjects(scope, tokens)?.iter().map(|subject| subject.as_place().cloned()).collect()
}

fn named(scope: &Scope, tokens: &[Token]) -> Subjects {
    if scope.has_name(tokens) { subjects(scope, tokens) } else { None }
}

/// "prices의 각 가격", "jobs에서 start"
fn noun_within(scope: &Scope, captures: &Captures) -> Subjects {
    let [list] = named(scope, captures[0])?.try_into().ok()?;
    let list = list.as_place()?;
    let mut found = nouns::find(scope, captures[1]).or_else(|| named(scope, captures[1]))?;
    found.retain(|part| part.as_quantity().is_some_and(|part| part.place.is_within(list)));
    (!found.is_empty()).then_some(found)
}

/// "마을의 개수 N": the words before the name only say what it is.
fn glossed(scope: &Scope, captures: &Captures) -> Subjects {
    let [gloss, name] = captures else { return None };
    let is_gloss = scope.is_name(&name[0])
        && gloss.iter().any(is_hangul)
        && !gloss.iter().any(|token| is_latin(token) && scope.is_name(token))
        && !restricts(gloss)
        && !mentions(gloss, "제외|아닌|경우|때|중에");
    let ends_in_particle = is_gloss
        && gloss.last()?.is_any(&["와", "과", "은", "는", "이", "가", ",", "면"])
        && !mentions(gloss, "길이|높이|나이|내는|하는|담은");
    if is_gloss && !ends_in_particle { subjects(scope, name) } else { None }
}

/// What the tokens name, or the lists that a phrase without an owner is about.
fn owners(scope: &Scope, tokens: &[Token]) -> Option<Vec<Place>> {
    if tokens.is_empty() { lists(scope) } else { places(scope, tokens) }
}

/// The lists that the topic lies in, or else the only list.
pub fn lists(scope: &Scope) -> Option<Vec<Place>> {
    let mut lists = all_lists(scope);
    if lists.len() > 1 {
        let topics = scope.topic_places();
        lists.retain(|list| topics.iter().any(|topic| topic.is_within(list)));
    }
    (!lists.is_empty()).then_some(lists)
}

fn all_lists(scope: &Scope) -> Vec<Place> {
    let mut lists = scope.places_where(|form| matches!(form, Form::List(_)));
    lists.retain(|list| scope.names.record.own_name(list).is_some());
    lists
}

fn each(scope: &Scope, places: Vec<Place>, part: fn(&Scope, &Place) -> Option<Expr>) -> Subjects {
    let parts: Vec<Expr> = places.iter().map(|place| part(scope, place)).collect::<Option<_>>()?;
    (!parts.is_empty()).then_some(parts)
}

fn length(scope: &Scope, place: &Place) -> Option<Expr> {
    // The first row of a grid stands for every row.
    let is_first_row = place.0.len() == 2 && place.0[1] == Step::At(0);
    let place = if is_first_row { &place.parent().each() } else { place };
    scope.form(place).has_length().then(|| Expr::length(place))
}

fn width(scope: &Scope, grid: &Place) -> Option<Expr> {
    if scope.form(grid).has_items() { length(scope, &grid.each()) } else { None }
}

/// "행의 길이" is the number of rows, unlike "각 행의 길이".
fn height(scope: &Scope, grid: &Place) -> Option<Expr> {
    width(scope, grid).map(|_| Expr::length(grid))
}

fn item(scope: &Scope, list: &Place) -> Option<Expr> {
    scope.form(list).has_items().then(|| Expr::value(&list.each()))
}

fn number(scope: &Scope, place: &Place) -> Option<Expr> {
    let inner = scope.innermost(place);
    scope.form(&inner).is_number().then(|| Expr::value(&inner))
}

fn string(scope: &Scope, place: &Place) -> Option<Expr> {
    let inner = scope.innermost(place);
    (*scope.form(&inner) == Form::Text).then(|| Expr::value(&inner))
}

/// In a list of short lists, "첫 번째 원소" is taken only of a row.
fn column(scope: &Scope, owner: &[Token], index: usize) -> Subjects {
    let [list] = places(scope, owner)?.try_into().ok()?;
    let item = list.at(index);
    let is_plain = scope.form(&list).has_items() && !scope.form(&item).has_items();
    is_plain.then(|| vec![Expr::value(&item)])
}

fn total(scope: &Scope, captures: &Captures) -> Subjects {
    // The sum of "a와 b" is no sum of items.
    let [summed] = subjects(scope, captures[0])?.try_into().ok()?;
    let Quantity { place, measure } = summed.as_quantity()?;
    let quantity = match measure {
        Measure::Length => Quantity { place: place.clone(), measure: Measure::TotalLength },
        Measure::Value => {
            Quantity { place: number(scope, place)?.as_place()?.clone(), measure: Measure::Total }
        }
        _ => return None,
    };
    quantity.place.0.contains(&Step::Each).then(|| vec![Expr::Of(quantity)])
}

fn is_text(form: &Form) -> bool {
    *form == Form::Text
}

/// Every string, unless they lie in several lists and the topic is one of those.
fn strings(scope: &Scope, _: &Captures) -> Subjects {
    let mut strings = scope.places_where(is_text);
    if strings.len() > 1 && strings.iter().any(Place::is_each) {
        let topics = scope.topic_places();
        strings.retain(|string| topics.iter().any(|topic| topic.root() == string.root()));
    }
    each(scope, strings, string)
}

/// The numbers of the topic, or all of them if there is none.
fn numbers(scope: &Scope, _: &Captures) -> Subjects {
    let mut places = scope.topic_places();
    if places.is_empty() {
        places = scope.places_where(Form::is_number);
    }
    each(scope, places, number)
}
