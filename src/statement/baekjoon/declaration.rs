//! The clauses that say what a line holds: "다음 M개의 줄에 두 정수 a, b가 주어진다".

use std::sync::LazyLock;

use super::contents::{self, Contents};
use crate::statement::grammar::{Pattern, Token};
use crate::statement::korean::{
    ends_word, mentions, numeral, pattern, restricts, take_asides, words,
};
use crate::statement::model::{Expr, Operator};

const ORDINALS: [&str; 9] =
    ["첫", "둘|두", "셋|세", "넷|네", "다섯", "여섯", "일곱", "여덟", "아홉"];
const TESTS: &str = "테스트 케이스|테스트 데이터|각 테스트|각 케이스|데이터 세트";

/// A sentence of the input section.
pub struct InputSentence {
    pub text: String,
    pub declarations: Vec<Declaration>,
    /// What follows the last of them.
    pub rest: Vec<Token>,
    /// What the declarations have in brackets.
    pub asides: Vec<Vec<Token>>,
}

pub struct Declaration {
    pub repeat: Repeat,
    /// Whether it speaks of a test case's lines.
    pub is_in_test: bool,
    /// Whether it says more exactly what the lines of the declaration before it hold.
    pub is_detail: bool,
    /// Whether its words about the lines say more than where they are.
    pub has_more: bool,
    pub contents: Contents,
}

#[derive(Clone, PartialEq)]
pub enum Repeat {
    Once,
    Times(Expr),
    /// Several lines, whose number the page does not give here.
    Unstated,
}

/// What the earlier declarations have settled.
#[derive(Default)]
struct Context {
    declared: Vec<String>,
    has_lines: bool,
    has_tests: bool,
    /// Whether a sentence has said that the next lines are those of each test.
    is_in_test: bool,
    /// Whether the last has many lines, and no names for what they hold.
    is_vague: bool,
}

impl Context {
    fn add(&mut self, declaration: &Declaration) {
        self.declared.extend(declaration.contents.names());
        self.has_lines = true;
        self.has_tests |= declaration.is_in_test;
        self.is_vague = declaration.contents.is_unnamed()
            && (declaration.repeat != Repeat::Once || declaration.is_in_test);
    }
}

pub fn read(sentences: &[String]) -> Vec<InputSentence> {
    let mut all: Vec<InputSentence> = Vec::new();
    let mut context = Context::default();
    for text in sentences {
        let whole = words(text);
        let (main, asides) = take_asides(&whole);
        let mut sentence = InputSentence {
            text: text.clone(),
            declarations: Vec::new(),
            rest: Vec::new(),
            asides,
        };
        let mut rest = &main[..];
        while let Some((start, end)) = verb(rest)
            && let Some(declaration) = declaration(&rest[..start], &context)
        {
            context.add(&declaration);
            sentence.declarations.push(declaration);
            rest = &rest[end..];
        }
        if sentence.declarations.is_empty() {
            context.is_in_test |=
                mentions(&whole, "각 테스트|각각의 테스트") && mentions(&whole, "줄로");
            sentence.asides.clear();
            sentence.rest = whole;
        } else {
            sentence.rest = rest.iter().skip_while(|it| it.is_any(&[",", "."])).cloned().collect();
        }
        all.push(sentence);
    }
    all
}

/// Where the first verb that gives something starts and ends.
fn verb(tokens: &[Token]) -> Option<(usize, usize)> {
    static GIVES: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "주어 (진다|집니다|지고|지며|지는데|지는 데|져 있다)|입력 (된다|됩니다|되고|되며|받는다)|들어 (온다|옵니다|오고|오며)|나타난다|나온다|로 나타낸다\
             |[으] 로 (이루어|구성되어|구성) (져 있다|진다|있다|된다|져 있으며|져 있고)",
        )
    });
    for start in 1..tokens.len() {
        for end in (start + 3..=tokens.len().min(start + 9)).rev() {
            // "한 줄로 이루어져 있고" is about the lines, and what they hold follows.
            if GIVES.is_match(&tokens[start..end])
                && ends_word(tokens, end - 1)
                && !tokens[start - 1].is_any(&["줄", "만"])
            {
                return Some((start, end));
            }
        }
    }
    None
}

/// None if the clause describes values that are given already.
fn declaration(clause: &[Token], context: &Context) -> Option<Declaration> {
    let declared = &context.declared;
    let is_one_each = mentions(clause, "한 줄에 하나|한 줄에 한 개|한 줄에 한 쌍|줄마다 하나");
    let clause = contents::without_manner(clause);
    let (position, held) = clause.split_at(position_length(&clause));
    let contents = contents::read(held, declared)?;
    let is_in_test = mentions(position, TESTS) || context.is_in_test && !context.has_tests;
    let has_line = mentions(position, "줄");
    let mut repeat = repeat(position, declared);
    if repeat == Repeat::Once && is_one_each && !is_in_test {
        repeat = Repeat::Unstated;
    }
    let is_of_each =
        repeat == Repeat::Once && (!has_line || mentions(position, "각 줄|각각의 줄|줄마다"));
    let is_detail = context.is_vague && is_of_each && (has_line || !contents.is_unnamed());
    let is_first = !context.has_lines && !mentions(held, "개의 테스트|여러");
    let is_opening = is_first || is_in_test && (!context.has_tests || !contents.is_unnamed());
    let said =
        Vec::from_iter(position.iter().filter(|it| !it.is_any(&["부", "터", "루", "구"])).cloned());
    (has_line || repeat == Repeat::Unstated && is_one_each || is_detail || is_opening).then(|| {
        Declaration { repeat, is_in_test, is_detail, has_more: restricts(&said), contents }
    })
}

/// How many tokens at the start say which lines are meant.
fn position_length(clause: &[Token]) -> usize {
    static POSITION: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... ((째|첫|음|개|의|각|한|막|후|매) 줄|{} 줄) [들] [각각] \
             (에 [는|서|서는] [걸쳐 [서]]|엔|부터 [는]|까지 [는|에는]|마다|은|동안|로 (이루어져|구성되어) (있고|있으며)) [,]\
             |... 각 [각의] (테스트 [케이스|데이터]|케이스) [는|에는|마다|에 대해|별로] [,]\
             |테스트 케이스마다",
        )
    });
    let ends = (2..=clause.len().min(50)).rev().filter(|&end| ends_word(clause, end - 1));
    ends.into_iter().find(|&end| POSITION.is_match(&clause[..end])).unwrap_or(0)
}

fn repeat(position: &[Token], declared: &[String]) -> Repeat {
    static COUNTED: LazyLock<Pattern> = LazyLock::new(|| pattern("... {} [개] [의] [각] 줄 ..."));
    static SPANNED: LazyLock<Pattern> =
        LazyLock::new(|| pattern("... {} [번] 째 줄 (부터|에서|과) {} [[번] 째] 줄 (까지|에) ..."));
    for captures in SPANNED.matches(position) {
        if let (Some(first), Some(last)) =
            (ordinal(captures[0], declared), ordinal(captures[1], declared))
            && mentions(position, "까지|번째 줄에 걸|줄과")
        {
            return Repeat::Times(Expr::apply(Operator::Subtract, last, first).plus(1));
        }
    }
    for captures in COUNTED.matches(position) {
        if let Some(count) = contents::count(captures[0], declared)
            && count != Expr::Number(1)
        {
            return Repeat::Times(count);
        }
    }
    if mentions(position, "부터|걸쳐")
        && !mentions(position, "한 줄에 걸쳐")
        && !mentions(position, TESTS)
    {
        Repeat::Unstated
    } else {
        Repeat::Once
    }
}

fn ordinal(tokens: &[Token], declared: &[String]) -> Option<Expr> {
    let word: String = tokens.iter().map(|token| token.text.as_str()).collect();
    let index = ORDINALS.iter().position(|words| words.split('|').any(|it| it == word));
    let number = index.map(|index| index as i128 + 1).or_else(|| numeral(tokens));
    number.map(Expr::Number).or_else(|| contents::count(tokens, declared))
}
