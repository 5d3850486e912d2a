//! The limits, and how answers are compared.

use std::sync::LazyLock;

use super::limits::{memory_limit, time_limit};
use super::spelling::Line;
use super::vocabulary::Mention;
use crate::statement::english::number_word;
use crate::statement::example::{Body, Example};
use crate::statement::grammar::{Class, Token, has};
use crate::statement::model::{Order, Settings, Stated};

static ANY_CASE: LazyLock<Mention> = LazyLock::new(|| {
    Mention::new(
        "(print|output|printed|displayed|written|letter|letters|answer) ... in (any|either\
         |arbitrary) [letter|\\( ... \\)] (case|register)|choose the case\
         |case [-] insensitive|case of ... (does not|doesn't) matter|(upper\
         |uppercase) [case] or (lower|lowercase) ... (accepted|any)",
    )
});
static ANY_ORDER: LazyLock<Mention> = LazyLock::new(|| {
    Mention::new("in [an|the] (any|arbitrary) order|order [of ...] (does not|doesn't) matter")
});
static SEVERAL: LazyLock<Mention> = LazyLock::new(|| {
    Mention::new(
        "(print|output|find|printing|construct|return|show|present) (any|either|an arbitrary\
         |one (such|of them|possible|way))\
         |any [one] of (them|these|those) ... (accepted|correct|printed|do)\
         |(multiple|several|many|more than one|not unique) ... (any|whichever) (of|one|will|is\
         |such)\
         |(—|:|,|and|containing) any (valid|possible|suitable|correct|appropriate|such|optimal)\
         |any (valid|correct|such|suitable) ... (accepted|correct)|(do not|don't) (have\
         |need) to (minimize|minimise)",
    )
});

/// The story may allow several answers too, but only `output` says how they are printed.
pub fn settings(header: &str, story: &[Line], output: &[Line], examples: &[&Example]) -> Settings {
    let mut settings = Settings {
        time_limit: time_limit(header),
        memory_limit: memory_limit(header),
        ..Settings::default()
    };
    for line in output.iter().chain(story) {
        if settings.tolerance.is_none() {
            settings.tolerance = tolerance(&line.tokens).map(|it| Stated::new(it, &line.text));
        }
    }
    settings.any_case = first(output, &ANY_CASE).map(|line| line.text.clone());
    let asking = story.iter().filter(|line| {
        has(
            &line.tokens,
            &["print", "output", "find", "show", "construct", "present", "answers", "solutions"],
        )
    });
    let several = output.iter().chain(asking).find(|line| allows_several(&line.tokens));
    settings.several_answers = several.map(|line| line.text.clone());
    if let Some(line) = first(output, &ANY_ORDER)
        && settings.several_answers.is_none()
    {
        // Of several lines or parts, such as a count and a list, some may have to keep their order.
        let has_parts = output.iter().any(|line| has(&line.tokens, &["then", "followed", "first"]));
        if !has_parts && examples.iter().all(|example| is_one_line(example)) {
            settings.order = Some(Stated::new(Order::EveryDepth, &line.text));
        } else {
            settings.several_answers = Some(line.text.clone());
        }
    }
    settings
}

fn first<'a>(lines: &'a [Line], words: &Mention) -> Option<&'a Line> {
    lines.iter().find(|line| words.is_in(&line.tokens))
}

fn allows_several(tokens: &[Token]) -> bool {
    static BAN: LazyLock<Mention> = LazyLock::new(|| {
        Mention::new("(cannot|not|don't) (print|output|find|construct) any|any extra")
    });
    SEVERAL.is_in(tokens) && !ANY_CASE.is_in(tokens) && !BAN.is_in(tokens)
}

fn is_one_line(example: &Example) -> bool {
    matches!(&example.body, Body::Text { output, .. } if output.lines().count() == 1)
}

/// 10^-6, which a browser copies as `10-6`; 1e-6; or "6 digits after the point".
fn tolerance(tokens: &[Token]) -> Option<f64> {
    static DIGITS: LazyLock<Mention> = LazyLock::new(|| {
        Mention::new("(at least|precision of|accurate to|accuracy of) ... (digits|places)")
    });
    let topics =
        ["error", "errors", "precision", "accuracy", "differs", "differ", "difference", "decimal"];
    if !has(tokens, &topics) {
        return None;
    }
    for (index, token) in tokens.iter().enumerate() {
        let after = &tokens[index + 1..];
        let mut power = after.iter().filter(|token| !token.is_any(&["^", "{", "("]));
        if token.is("10") && power.next().is_some_and(|sign| sign.is("-")) {
            return negative_power(power.next()?);
        }
        if token.class == Class::Number
            && let Ok(small @ 1e-18..0.1) = token.text.parse::<f64>()
        {
            return Some(small);
        }
        if after.first().is_some_and(|next| next.is_any(&["digits", "decimal"]))
            && DIGITS.is_in(tokens)
        {
            return negative_power(token);
        }
    }
    None
}

fn negative_power(exponent: &Token) -> Option<f64> {
    let exponent = exponent.text.parse().ok().or(number_word(exponent))?;
    if (1..=18).contains(&exponent) { format!("1e-{exponent}").parse().ok() } else { None }
}
