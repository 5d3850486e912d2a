//! Templates of strings, such as "HH:MM", as the patterns of judge.toml.

use super::token::Token;

/// The fields of a time of day. Each is padded with zeros.
const FIELDS: [(&str, &str); 3] = [("hh", "<00..23>"), ("mm", "<00..59>"), ("ss", "<00..59>")];

/// The template may be in quotes. None unless every field of it is known.
pub fn time_pattern(tokens: &[Token]) -> Option<String> {
    let template: String = tokens.iter().map(|token| token.text.to_lowercase()).collect();
    let mut parts = Vec::new();
    for field in template.split(':') {
        parts.push(FIELDS.iter().find(|(name, _)| *name == field)?.1);
    }
    (parts.len() > 1).then(|| parts.join(":"))
}
