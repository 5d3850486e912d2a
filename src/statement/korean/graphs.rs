//! Clauses about a graph, whose edges are the only list of pairs or triples.

use std::sync::LazyLock;

use super::remarks::restricts;
use super::scope::Scope;
use super::text::{is_hangul, spelled};
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Table, Token};
use crate::statement::model::{Fact, Form, Place, Property};

static GRAPHS: LazyLock<Table<Property, Scope>> = LazyLock::new(|| {
    table(&[
        (r"모든 @edge [의 \( ... \) 쌍 [의 값]] (은|는) @differ", |_, _| {
            Some(Property::NoRepeatedEdges)
        }),
        (
            "(임의의|모든|어떤) [두] {} (간|사이) 에 [는] [항상|반드시] [이동 가능한|이동할 수 있는] 경로 (가|는) [항상|반드시] 존재 @do",
            |_, c| of_nouns(c, Property::Connected),
        ),
        ("모든 {} (은|는|이|가) [항상|서로] 연결 @become", |_, c| {
            of_nouns(c, Property::Connected)
        }),
        ("{} (은|는) [항상] (연결 그래프 @be|연결 @become)", |_, c| {
            if c[0].last()?.is("프") { of_nouns(c, Property::Connected) } else { None }
        }),
        ("{} (이|가) [하나의] 트리 [@form] (이|가) 아닌 경우는 @none", |_, c| {
            of_nouns(c, Property::Tree)
        }),
        (
            "[{} (은|는)] [항상] [하나의] 트리 [@form] (@be|[인 경우] 만 @give|(를|을) (이룹니다|이룬다))",
            |_, c| of_nouns(c, Property::Tree),
        ),
        (
            r"\[ {} , {} \] (이|가) (있다면|있으면|주어지면) [,] \[ {} , {} \] (은|는) @none",
            reversed,
        ),
        ("(중복 [된|되는]|같은|동일한) @edge (은|는|이|가) @twice @never", |_, _| {
            Some(Property::NoRepeatedEdges)
        }),
        (
            "[임의의|같은] 두 {} (사이 (에 [는]|의)|(을|를) [직접] (잇는|연결하는)) [@edge (은|는)] (최대|많아야) (하나|(한|1) 개) [의 @edge] [만|이|가] (@be|@there)",
            |_, c| of_nouns(c, Property::NoRepeatedEdges),
        ),
        (
            "(자기 자신 (으로 [가는|향하는|돌아오는]|을 (잇는|연결하는)|과 연결된) @edge|셀프 루프|루프) (은|는|이|가) @never",
            |_, _| Some(Property::NoSelfLoops),
        ),
    ])
});

pub fn facts(scope: &Scope, tokens: &[Token]) -> Option<Vec<Fact>> {
    let property = GRAPHS.read(scope, tokens)?;
    let (edges, width) = edges(scope)?;
    let mut facts = vec![Fact::length_is(&edges.each(), width), Fact::Is(edges.clone(), property)];
    if scope.is_directed {
        facts.push(Fact::Is(edges, Property::Directed));
    }
    Some(facts)
}

fn reversed(_: &Scope, captures: &Captures) -> Option<Property> {
    let texts = Vec::from_iter(captures.iter().map(|name| spelled(name)));
    (texts[0] == texts[3] && texts[1] == texts[2]).then_some(Property::NoRepeatedEdges)
}

fn of_nouns(captures: &Captures, property: Property) -> Option<Property> {
    let nouns = captures[0];
    let is_plain = nouns.len() == 1 || nouns.iter().all(is_hangul) && !restricts(nouns);
    is_plain.then_some(property)
}

fn edges(scope: &Scope) -> Option<(Place, usize)> {
    let mut found = Vec::new();
    for list in scope.places_where(|form| matches!(form, Form::List(_))) {
        let has_numbers = scope.names.record.form(&list.each().at(0)) == Some(&Form::Int);
        let width = (2..=3).find(|&width| scope.has_length(&list.each(), width));
        if has_numbers && let Some(width) = width {
            found.push((list, width));
        }
    }
    if found.len() == 1 { found.pop() } else { None }
}
