//! Words that restrict an input on any site, and words that take such a restriction back.

use std::sync::LazyLock;

use super::vocabulary::pattern;
use crate::statement::grammar::{Pattern, Token};
use crate::statement::model::{Expr, Fact, Relation};

/// Words that restrict an input, and the test of a fact that says the same.
pub type Restriction = (&'static str, fn(&Fact) -> bool);

const OF_NUMBERS: [Restriction; 3] = [
    ("(is|are) [always] (even|odd)", Fact::is_remainder),
    ("non [-] zero (@numbers|elements)|nonzero (@numbers|elements)", excludes_zero),
    ("(is|are) [always|all] [a] (power|powers) of", |_| false),
];
const LONGEST_DENIAL: usize = 4;

/// Whether a fact stands behind each word that restricts a number.
pub fn are_numbers_accounted_for(tokens: &[Token], facts: &[Fact]) -> bool {
    static WORDS: LazyLock<[Pattern; OF_NUMBERS.len()]> =
        LazyLock::new(|| OF_NUMBERS.map(|(words, _)| pattern(&format!("... ({words}) ..."))));
    let mut restrictions = WORDS.iter().zip(OF_NUMBERS);
    restrictions.all(|(words, (_, says_so))| !words.is_match(tokens) || facts.iter().any(says_so))
}

fn excludes_zero(fact: &Fact) -> bool {
    match fact {
        Fact::Compare(value, Relation::Differs, Expr::Number(0))
        | Fact::Compare(Expr::Number(1..), Relation::AtMost, value) => value.as_place().is_some(),
        _ => false,
    }
}

/// "n sorted numbers, not necessarily distinct" without its last three words.
/// A denial reaches to the end of its clause.
pub fn without_denials(tokens: &[Token]) -> Vec<Token> {
    static DENIAL: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "(not (necessarily|necessary|guaranteed|sorted|be|have to|need to)|(may|might) not\
             |may (or may not|contain|have)|possibly|is possible for|(arbitrary|any) order\
             |number of (distinct|different|unique)) ...",
        )
    });
    let mut kept = Vec::new();
    let mut is_denied = false;
    for (at, token) in tokens.iter().enumerate() {
        is_denied &= !token.is_any(&[",", ";", "(", ")", "and", "but", "where"]);
        is_denied |= DENIAL.is_match(&tokens[at..tokens.len().min(at + LONGEST_DENIAL)]);
        if !is_denied {
            kept.push(token.clone());
        }
    }
    kept
}
