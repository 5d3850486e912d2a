//! What a sentence says about which answers are accepted.

use std::sync::LazyLock;

use super::vocabulary::pattern;
use crate::statement::grammar::{Class, Pattern, Token, has};

pub fn allows_any_order(tokens: &[Token]) -> bool {
    static ANY_ORDER: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... (return|returned|returns|output|print|answer|result) ... (any|arbitrary) order [.|:|, ...|and ...]\
             |... order [of ...] (does not|doesn't|do not) matter ...\
             |... any order ... @be accepted ...",
        )
    });
    static OF_THE_TASK: LazyLock<Pattern> = LazyLock::new(|| {
        pattern("... (return|print) (true|the (minimum|maximum|number|largest|smallest)) ...")
    });
    ANY_ORDER.is_match(tokens) && !OF_THE_TASK.is_match(tokens)
}

pub fn allows_several_answers(tokens: &[Token]) -> bool {
    static SEVERAL: LazyLock<Pattern> = LazyLock::new(|| {
        pattern(
            "... (return|returns|output|print) (any|either|a random|an arbitrary|one of them) ...\
             |... (any|all|either) ... (answer|answers|solution|solutions|one|of them) ... @be [considered] (accepted|acceptable|correct) ...\
             |... (multiple|several|more than one|many) [valid|possible|correct] (answer|answers|solution|solutions) ... any ...\
             |... (return|returns|pick|picks) ... (randomly|at random|equal probability|equally likely) ...\
             |... return ... any such (subarray|substring|subsequence|pair|index|array|string|sequence) [.]\
             |... equal probability of (returning|being returned) ...\
             |... randomly (return|returns|pick|picks|generate|generates) ...",
        )
    });
    SEVERAL.is_match(tokens) && tolerance(tokens).is_none()
}

/// The 1e-5 of "Answers within 10^-5 are accepted". A browser copies that as `10-5`.
pub fn tolerance(tokens: &[Token]) -> Option<f64> {
    static TOLERANCE: LazyLock<Pattern> = LazyLock::new(|| {
        pattern("... (within|error|differs|differ|precision|tolerance) ... (10 [^] - {}|{}) ...")
    });
    let topics = ["accepted", "correct", "error", "answer", "answers"];
    if !has(tokens, &topics) {
        return None;
    }
    TOLERANCE.matches(tokens).into_iter().find_map(|captures| match captures[..] {
        [[exponent], []] => format!("1e-{}", exponent.text.parse::<u8>().ok()?).parse().ok(),
        [[], [number]] if number.class == Class::Number => {
            number.text.parse().ok().filter(|&small| 0.0 < small && small < 0.1)
        }
        _ => None,
    })
}
