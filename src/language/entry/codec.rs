//! Finds a pair of functions whose answer is the round trip through both.

use super::search::Found;
use crate::language::outline::{Defined, Outline};
use crate::language::sample::Sample;
use crate::language::signature::{Decoder, Function};

/// The encoder, the decoder, and whether LeetCode calls the two on different objects.
const PAIRS: [(&str, &str, bool); 2] =
    [("serialize", "deserialize", true), ("encode", "decode", false)];

/// The encoder, with its decoder. `conventional` is what would else be called.
pub fn round_trip(outline: &Outline, sample: &Sample, conventional: &Found) -> Option<Function> {
    if !sample.answers_with_its_argument() {
        return None;
    }
    for (encoder, decoder, needs_own_object) in PAIRS {
        let has_other_entry =
            matches!(conventional, Found::One(it) if it.name != encoder && it.name != decoder);
        if has_other_entry || outline.functions.iter().any(|it| uses_both(it, encoder, decoder)) {
            continue;
        }
        if let Some(encoder) = with_one_parameter(outline, encoder)
            && let Some(decoder) = with_one_parameter(outline, decoder)
            && encoder.classes == decoder.classes
        {
            return Some(Function {
                result: decoder.result.clone(),
                in_place: None,
                decoder: Some(Box::new(Decoder { function: decoder.clone(), needs_own_object })),
                ..encoder.clone()
            });
        }
    }
    None
}

/// Whether it calls both, which makes the pair only its helpers.
fn uses_both(defined: &Defined, encoder: &str, decoder: &str) -> bool {
    let Defined { function, code, .. } = defined;
    function.takes_arguments()
        && !["main", encoder, decoder].contains(&function.name.as_str())
        && code.names.contains(encoder)
        && code.names.contains(decoder)
}

/// Of overloads, the public one.
fn with_one_parameter<'a>(outline: &'a Outline, name: &str) -> Option<&'a Function> {
    let all = outline.functions.iter();
    let namesakes = all.filter(|it| it.function.name == name && it.function.arity().contains(&1));
    Some(&namesakes.min_by_key(|defined| !defined.is_public)?.function)
}
