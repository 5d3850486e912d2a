//! One clause, with its subject or with that of the clause before.

use std::sync::LazyLock;

use super::chain::chains;
use super::claim::{Bound, Claim};
use super::facts::facts;
use super::predicate::claims;
use super::scope::Scope;
use super::subject::{lists, places, subjects};
use super::text::is_hangul;
use super::vocabulary::table;
use super::{graphs, marks, nouns};
use crate::statement::grammar::{Captures, Table, Token};
use crate::statement::model::{Expr, Fact, Form, Property};

pub struct Clause {
    pub subjects: Vec<Expr>,
    pub facts: Vec<Fact>,
}

static CLAUSES: LazyLock<Table<Clause, Scope>> = LazyLock::new(|| {
    table(&[
        ("{} [@be|(을|를) 만족 @do]", |scope, c| {
            let (facts, subjects) = chains(scope, c[0])?;
            Some(Clause { subjects, facts })
        }),
        // "가격 price : 1 ≤ price ≤ 100"
        ("({} [의 범위]|범위) (:|은|는) {} [@be]", |scope, c| {
            let is_heading = c[0].is_empty() || subjects(scope, c[0]).is_some();
            let (facts, subjects) = chains(scope, c[1])?;
            is_heading.then_some(Clause { subjects, facts })
        }),
        ("[{} [의 범위] (은|는)] {} (인|[을|를] 만족하는) {}", chain_and_predicate),
        ("[{} (은|는)] {} [을|를|의] 기준 [으로] {}", ordered_by),
        ("{} [의] 최소 @size (은|는) {} , 최대 @size (은|는) {} @be", sizes),
        ("{}", |scope, c| {
            Some(Clause {
                subjects: Vec::new(),
                facts: graphs::facts(scope, c[0]).or_else(|| marks::facts(scope, c[0]))?,
            })
        }),
        ("{} [의 범위] @topic {}", subject_and_predicate),
        ("{} 의 {}", |scope, c| {
            let is_of_ends = c[1][0].is_any(&["맨", "시", "처", "앞"]);
            if is_of_ends { said_of(scope, subjects(scope, c[0])?, c[1]) } else { None }
        }),
        // "사람은 1명 이상"
        ("{} (은|는) {}", |scope, c| {
            let length = nouns::count(scope, c[0])?;
            let claims = claims(scope, c[1]).filter(|claims| claims.contains(&Claim::Count))?;
            apply(scope, vec![length], &claims)
        }),
        ("{} 의 (최댓값|최대값) 은 {}", |scope, c| extreme(scope, c, Bound::AtMost)),
        ("{} 의 (최솟값|최소값) 은 {}", |scope, c| extreme(scope, c, Bound::AtLeast)),
        ("최대 {} (은|는) {}", |scope, c| extreme(scope, c, Bound::AtMost)),
        ("(같은|동일한) {} (을|를) (가진|갖는|가지는) {} (은|는) @none", distinct),
        ("{} (이|가) (중복되는|중복된|같은|동일한) {} (은|는) @none", distinct),
        ("(중복된|중복되는|같은|동일한) {} (은|는|이|가) @twice @never", distinct),
        ("[서로 다른] 두 {} (이|가) 같은 경우는 @none", distinct),
        (
            r"[... i , j 에 (대해|대하여) [,]] i != j (이면|라면|일 때) [,] {} \[ i \] != {} \[ j \] [@be]",
            |scope, c| {
                let list = subjects(scope, c[0])?;
                if list != subjects(scope, c[1])? {
                    return None;
                }
                apply(scope, list, &[Claim::Distinct])
            },
        ),
    ])
});

/// A clause that names what it is about.
pub fn clause(scope: &Scope, tokens: &[Token]) -> Option<Clause> {
    let clause = CLAUSES.read(scope, tokens)?;
    if scope.has_name(tokens) { Some(clause) } else { unrefuted(scope, clause) }
}

/// Where a page names its subject, an example that breaks the clause is a slip of the page.
/// Where the subject was guessed, it shows that the guess is wrong.
fn unrefuted(scope: &Scope, clause: Clause) -> Option<Clause> {
    (!clause.facts.iter().any(|fact| scope.refutes(fact))).then_some(clause)
}

fn subject_and_predicate(scope: &Scope, captures: &Captures) -> Option<Clause> {
    if !captures[1][0].is_spaced && is_hangul(&captures[1][0]) {
        return None;
    }
    let subjects = subjects(scope, captures[0])?;
    let claims = claims(scope, captures[1])?;
    let clause = apply(scope, subjects.clone(), &claims)?;
    // Pages say "edges는 길이가 3인 배열" of each row.
    if let [list] = &subjects[..]
        && let Some(list) = list.as_place().filter(|list| scope.form(&list.each()).has_items())
        && let [Claim::Length, Claim::Bound(Bound::Exactly, _), ..] = claims[..]
        && clause.facts.iter().any(|fact| scope.refutes(fact))
    {
        return apply(scope, vec![Expr::value(&list.each())], &claims);
    }
    Some(clause)
}

/// "n은 1 ≤ n ≤ 9인 홀수입니다"
fn chain_and_predicate(scope: &Scope, captures: &Captures) -> Option<Clause> {
    let (facts, mut bounded) = chains(scope, captures[1])?;
    if !captures[0].is_empty() {
        bounded = subjects(scope, captures[0])?;
    }
    let mut clause = said_of(scope, bounded, captures[2])?;
    clause.facts.extend(facts);
    Some(clause)
}

/// "jobs는 start를 기준으로 오름차순으로 정렬되어 있습니다"
fn ordered_by(scope: &Scope, captures: &Captures) -> Option<Clause> {
    let [column] = places(scope, captures[1])?.try_into().ok()?;
    let claims = claims(scope, captures[2])?;
    let is_order = matches!(claims[..], [Claim::Order(_)]);
    let has_owner = captures[0].is_empty() || subjects(scope, captures[0]).is_some();
    if !column.is_column() || !is_order || !has_owner {
        return None;
    }
    apply(scope, vec![Expr::value(&column)], &claims)
}

/// A predicate alone, which goes on about the topic.
pub fn continuation(scope: &Scope, tokens: &[Token]) -> Option<Clause> {
    if !scope.topic.is_empty()
        && let Some(clause) = said_of(scope, scope.topic.clone(), tokens)
    {
        return unrefuted(scope, clause);
    }
    // "중복된 원소는 없습니다" is of a list, whatever came before.
    let claims = claims(scope, tokens).filter(|claims| claims.first() == Some(&Claim::Distinct))?;
    let [list] = lists(scope)?.try_into().ok()?;
    apply(scope, vec![Expr::value(&list)], &claims)
}

fn said_of(scope: &Scope, subjects: Vec<Expr>, predicate: &[Token]) -> Option<Clause> {
    apply(scope, subjects, &claims(scope, predicate)?)
}

fn apply(scope: &Scope, subjects: Vec<Expr>, claims: &[Claim]) -> Option<Clause> {
    Some(Clause { facts: facts(scope, &subjects, claims)?, subjects })
}

/// "최대 길이는 100입니다"
fn extreme(scope: &Scope, captures: &Captures, bound: Bound) -> Option<Clause> {
    let [Claim::Bound(Bound::Exactly, limit)] = &claims(scope, captures[1])?[..] else {
        return None;
    };
    apply(scope, subjects(scope, captures[0])?, &[Claim::Bound(bound, limit.clone())])
}

/// "최소 크기는 2 x 2, 최대 크기는 50 x 50"
fn sizes(scope: &Scope, captures: &Captures) -> Option<Clause> {
    let subjects = subjects(scope, captures[0])?;
    let [grid] = &subjects[..] else { return None };
    let grid = grid.as_place().filter(|grid| scope.form(&grid.each()).has_length())?;
    let [Claim::Size(top, left)] = &claims(scope, captures[1])?[..] else { return None };
    let [Claim::Size(bottom, right)] = &claims(scope, captures[2])?[..] else { return None };
    let mut facts = vec![Fact::Is(grid.clone(), Property::Rectangular)];
    facts.extend(Fact::between(top.clone(), Expr::length(grid), bottom.clone()));
    facts.extend(Fact::between(left.clone(), Expr::length(&grid.each()), right.clone()));
    Some(Clause { subjects, facts })
}

/// No two items agree in what the first capture names.
fn distinct(scope: &Scope, captures: &Captures) -> Option<Clause> {
    let named = if scope.has_name(captures[0]) {
        subjects(scope, captures[0])?
    } else {
        nouns::find(scope, captures[0])?
    };
    let is_part = named
        .iter()
        .filter_map(Expr::as_place)
        .all(|place| place.0.len() > 1 && !matches!(scope.form(place), Form::List(_)));
    if is_part { apply(scope, named, &[Claim::Distinct]) } else { None }
}
