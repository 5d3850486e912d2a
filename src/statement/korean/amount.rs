//! Amounts: `n - 1`, "10만", "두", "arr의 길이".

use std::sync::LazyLock;

use super::scope::Scope;
use super::subject::subjects;
use super::text::{is_hangul, spelled};
use super::vocabulary::table;
use crate::statement::grammar::{Class, Table, Token, expression, outside_brackets};
use crate::statement::model::{Expr, Operator};

const NUMERALS: [&str; 10] =
    ["한 하나", "두 둘", "세 셋", "네 넷", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];
const MAGNITUDES: [(&str, i128); 6] = [
    ("십", 10),
    ("백", 100),
    ("천", 1000),
    ("만", 10_000),
    ("억", 100_000_000),
    ("조", 1_000_000_000_000),
];
const COUNTERS: &str = "개 명 글자 자리 자 장 대 마리 가지 곡 편 권 줄 쌍";
const UNITS: &str = "번 칸 원 점 초 분 시간 일 회 층 살 세 년 미터 도 kg cm km mm m g";
const LONGEST: usize = 30;

static AMOUNTS: LazyLock<Table<Expr, Scope>> = LazyLock::new(|| {
    table(&[
        (r"\( {} \)", |scope, c| amount(scope, c[0])),
        ("{} 의 절반", |scope, c| {
            Some(Expr::apply(Operator::Divide, amount(scope, c[0])?, Expr::Number(2)))
        }),
    ])
});

/// One value. It may have names that are not defined.
pub fn amount(scope: &Scope, tokens: &[Token]) -> Option<Expr> {
    if tokens.len() > LONGEST {
        return None;
    }
    if !tokens.iter().any(is_hangul) {
        return expression(&scope.names, tokens);
    }
    if let Some(number) = numeral(tokens) {
        return Some(Expr::Number(number));
    }
    if let Some((index, operator)) = weakest_operator(tokens) {
        let left = amount(scope, &tokens[..index])?;
        return Some(Expr::apply(operator, left, amount(scope, &tokens[index + 1..])?));
    }
    if let Some(found) = AMOUNTS.read(scope, tokens) {
        return Some(found);
    }
    let [only] = subjects(scope, tokens)?.try_into().ok()?;
    Some(only)
}

/// The amount before a unit, and whether the unit counts items or characters.
pub fn without_unit(tokens: &[Token]) -> (&[Token], bool) {
    for length in [2, 1] {
        if let Some(start @ 1..) = tokens.len().checked_sub(length) {
            let word = spelled(&tokens[start..]);
            // An `m` after a sign is a name.
            let follows_amount = tokens[start - 1].class != Class::Sign || !word.is_ascii();
            if follows_amount && COUNTERS.split(' ').chain(UNITS.split(' ')).any(|it| it == word) {
                return (&tokens[..start], COUNTERS.split(' ').any(|it| it == word));
            }
        }
    }
    (tokens, false)
}

/// An amount that is written as one: a number, a formula, or a phrase that starts with a name.
pub fn limit(scope: &Scope, tokens: &[Token]) -> Option<Expr> {
    let is_plain = !is_hangul(tokens.first()?) || numeral(tokens).is_some();
    if is_plain { amount(scope, tokens) } else { None }
}

/// A number in words, or with a word for its zeros: "세", "백만", "1억 5천만".
pub fn numeral(tokens: &[Token]) -> Option<i128> {
    if tokens.len() > 8 {
        return None;
    }
    let text = spelled(tokens);
    if let Some(index) = NUMERALS.iter().position(|words| words.split(' ').any(|it| it == text)) {
        return Some(index as i128 + 1);
    }
    // Groups of four digits are summed within, and then multiplied by 만, 억 or 조.
    let mut total = 0;
    let mut group = 0;
    let mut digits: Option<i128> = None;
    for token in tokens {
        if token.class == Class::Number && digits.is_none() {
            digits = Some(token.text.parse::<u32>().ok()?.into());
            continue;
        }
        let &(_, magnitude) = MAGNITUDES.iter().find(|(word, _)| token.is(word))?;
        if magnitude < 10_000 {
            group += digits.take().unwrap_or(1) * magnitude;
        } else {
            total += (std::mem::take(&mut group) + digits.take().unwrap_or(0)).max(1) * magnitude;
        }
    }
    let is_zero_only = tokens.first()?.is("0") && tokens.len() > 1;
    (!is_zero_only).then(|| total + group + digits.unwrap_or(0))
}

fn weakest_operator(tokens: &[Token]) -> Option<(usize, Operator)> {
    let levels = [
        [("+", Operator::Add), ("-", Operator::Subtract)],
        [("*", Operator::Multiply), ("/", Operator::Divide)],
    ];
    let outside = outside_brackets(tokens);
    for level in levels {
        for &index in outside.iter().rev() {
            let is_times = tokens[index].is("x") && index + 1 < tokens.len();
            let text = if is_times { "*" } else { &tokens[index].text };
            if let Some(&(_, operator)) = level.iter().find(|(sign, _)| *sign == text)
                && index > 0
            {
                return Some((index, operator));
            }
        }
    }
    None
}
