//! The marks in a list or a grid: which there are, and which stand just once.

use std::sync::LazyLock;

use super::claim::Claim;
use super::properties;
use super::scope::Scope;
use super::text::{mentions, spelled};
use super::values::{items, literals};
use super::vocabulary::table;
use crate::statement::grammar::{Class, Table, Token};
use crate::statement::model::{Fact, Form, Place, Property, Quantity};

static SINGLE: LazyLock<Table<Vec<String>, Scope>> = LazyLock::new(|| {
    table(&[(
        "{} [의 (개수|수)] (은|는|이|가) [항상] [[서로] 다른 (곳|칸|위치) 에 @there] [항상|반드시] [각각] [정확히|단|오직|딱] (하나|(한|1) (개|번|칸)) [씩] [만|이|가] (@there|@be)",
        |scope, c| literals(scope, c[0]).or_else(|| explained(scope, c[0])),
    )])
});

/// "0은 빈 칸, 1은 벽을 의미합니다": the topic has just these values, if the examples agree.
pub fn explained_values(scope: &Scope, tokens: &[Token]) -> Option<Fact> {
    let mut marks = Vec::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        let is_value = matches!(pair[0].class, Class::Number | Class::Quoted);
        let starts_clause = index == 0 || tokens[index - 1].is_any(&[",", "고", "며"]);
        if pair[1].is_any(&["은", "는"]) && is_value && starts_clause {
            marks.push(pair[0].text.clone());
        } else if is_value {
            return None;
        }
    }
    let [place] = scope.topic_places().try_into().ok()?;
    let is_legend = marks.len() > 1 && !mentions(tokens, "나머지|그 외|이외|아닌");
    let claim = is_legend.then_some(Claim::MadeOf(marks))?;
    let fact = properties::facts(scope, &Quantity::value(&place), &claim)?.pop()?;
    (!scope.refutes(&fact)).then_some(fact)
}

/// "'S'와 'E'는 하나씩만 존재합니다"
pub fn facts(scope: &Scope, tokens: &[Token]) -> Option<Vec<Fact>> {
    let marks = SINGLE.read(scope, tokens)?;
    let mut grids = scope.places_where(|form| *form == Form::List(Form::Text.into()));
    grids.retain(|grid| marks.iter().all(|mark| has_one_each(scope, grid, mark)));
    let [grid] = grids.try_into().ok()?;
    let mut facts = vec![Fact::Is(grid.clone(), Property::Rectangular)];
    facts.extend(marks.into_iter().map(|mark| Fact::Is(grid.clone(), Property::Once(mark.into()))));
    Some(facts)
}

/// The marks that the page's legend gives these meanings.
fn explained(scope: &Scope, tokens: &[Token]) -> Option<Vec<String>> {
    let mut marks = Vec::new();
    for item in items(tokens) {
        let wanted = spelled(item).replace(' ', "");
        let (mark, _) =
            scope.legend.iter().find(|(_, meaning)| meaning.replace(' ', "") == wanted)?;
        marks.push(mark.clone());
    }
    (!marks.is_empty()).then_some(marks)
}

fn has_one_each(scope: &Scope, grid: &Place, mark: &str) -> bool {
    let mut grids = scope.seen(grid).into_iter().filter_map(|rows| rows.as_array());
    let is_single = mark.chars().count() == 1;
    is_single
        && grids.all(|rows| {
            rows.iter().filter_map(|row| row.as_str()).collect::<String>().matches(mark).count()
                == 1
        })
}
