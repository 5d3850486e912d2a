//! Repairing the formulas of KaTeX, as a browser copies them.
//!
//! It breaks the line before each formula and around each script, and puts an empty line after a
//! subscript. With `/` for a line break, "of A₁ ≤ 10⁵" is `of /A /1// ≤10 /5/ `.

use super::normalized;

/// Paragraphs and list items, one a line, in the notation of [`normalized`].
pub fn repair_katex(mut rest: &[&str]) -> Vec<String> {
    let mut repaired: Vec<String> = Vec::new();
    while let Some(line) = rest.split_off_first() {
        if let Some(last) = repaired.last_mut()
            && let Some((script, length)) = script(last, line, rest)
        {
            last.truncate(last.trim_end().len());
            last.push_str(&script);
            let after = rest[length - 1];
            last.push_str(after.strip_prefix(' ').unwrap_or(after));
            rest = &rest[length..];
        } else if let Some(last) = repaired.last_mut()
            && is_before_formula(last)
        {
            last.push_str(line);
        } else {
            repaired.push((*line).to_owned());
        }
    }
    repaired.retain(|line| !line.trim().is_empty());
    repaired.iter().map(|line| normalized(line)).collect()
}

/// The line as a script of `base`, and how many more lines belong to it.
fn script(base: &str, line: &str, rest: &[&str]) -> Option<(String, usize)> {
    let last = base.trim_end().chars().next_back()?;
    if line.is_empty() || line.contains([' ', '≤', '<', '⋮', '$']) {
        return None;
    }
    let goes_on = |next: &str| next.is_empty() || next.starts_with(' ');
    if let [upper, "", next, ..] = rest
        && base.ends_with(' ')
        && !upper.is_empty()
        && !upper.contains(' ')
        && goes_on(next)
    {
        return Some((stacked(last, line, upper), 3));
    }
    if !last.is_alphanumeric() {
        return None;
    }
    // An editor may have trimmed the blank after the base.
    let is_after_base = base.ends_with(' ') || base.ends_with("10") && line.len() <= 2;
    match rest {
        ["", next, ..] if last.is_alphabetic() && goes_on(next) => Some((line.to_owned(), 2)),
        [next, ..] if next.starts_with(' ') && is_after_base => Some((format!("^{line}"), 1)),
        ["", ..] if base.ends_with("10") && is_after_base => Some((format!("^{line}"), 1)),
        _ => None,
    }
}

/// Two lines that stood one above the other. The lower is copied first.
fn stacked(base: char, lower: &str, upper: &str) -> String {
    match base {
        '∑' => format!("{lower}^{upper} "),
        _ if base.is_alphabetic() && lower.len() == 1 => format!("{lower}^{upper}"),
        _ => format!(" (({upper})/({lower}))"),
    }
}

fn is_before_formula(line: &str) -> bool {
    let text = line.trim_end();
    !text.is_empty() && (line.ends_with([' ', '(']) && !text.ends_with(':'))
}
