//! Lists of values, and ranges.

use std::sync::LazyLock;

use serde_json::Value;

use super::vocabulary::table;
use crate::statement::grammar::{Captures, Class, Names, Table, Token, expression};
use crate::statement::model::Expr;

static RANGES: LazyLock<Table<[Expr; 2]>> = LazyLock::new(|| {
    table(&[
        (
            r"(in|within|between|from|is) [the] [inclusive|closed] [range|interval] [of] {}",
            |names, c| range(names, c[0]),
        ),
        (r"[the] [inclusive] range [of] {}", |names, c| range(names, c[0])),
        (r"\[ {} (,|..|, .. ,) {} \] @inclusive", ends),
        (r"\[ {} , {} \)", |names, c| ends(names, c).map(|[low, high]| [low, high.plus(-1)])),
        (r"\[ {} - {} \]", ends),
        ("[from] {} (to|through) {} @inclusive", ends),
        ("between {} and {} @inclusive", ends),
    ])
});

/// Both ends are included.
pub fn range(names: &Names, tokens: &[Token]) -> Option<[Expr; 2]> {
    RANGES.read(names, tokens)
}

fn ends(names: &Names, captures: &Captures) -> Option<[Expr; 2]> {
    Some([amount(names, captures[0])?, amount(names, captures[1])?])
}

/// An expression of known names, or a small number in words.
pub fn amount(names: &Names, tokens: &[Token]) -> Option<Expr> {
    if let [word] = tokens
        && let Some(number) = number_word(word)
    {
        return Some(Expr::Number(number));
    }
    expression(names, tokens).filter(|amount| !amount.has_unknown())
}

pub fn number_word(token: &Token) -> Option<i128> {
    const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    NUMBERS.split(' ').position(|number| token.is(number)).map(|number| number as i128)
}

/// `0, 1, or 2`; `"up" or "down"`.
pub fn values(names: &Names, tokens: &[Token]) -> Option<Vec<Value>> {
    let mut values = Vec::new();
    for item in tokens.split(|token| token.is_any(&[",", "or", "and", "{", "}", "[", "]"])) {
        match item {
            [] => {}
            _ => values.push(value(names, item)?),
        }
    }
    Some(values)
}

pub fn value(names: &Names, tokens: &[Token]) -> Option<Value> {
    match tokens {
        [only] if only.class == Class::Quoted => Some(only.text.as_str().into()),
        [only] if only.is_any(&["true", "false"]) => Some(only.is("true").into()),
        _ => Some(i64::try_from(amount(names, tokens)?.as_number()?).ok()?.into()),
    }
}
