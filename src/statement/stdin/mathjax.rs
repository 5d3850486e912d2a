//! Repairing the formulas of MathJax, which a browser breaks over lines, or copies twice.
//!
//! | the browser | copies `(n ≤ 10⁵)` as, with `/` for a line break |
//! |---|---|
//! | breaks after a formula | `(n≤105/)` |
//! | breaks at every sign | `(/n/≤/10/5/)` |
//! | gives the formula whole, and then in signs | `(/n≤105/n/≤/10/5/)` |
//! | gives it twice on its line | `(n≤105n≤105)` |

use super::formulas::{normalized, plain_character};

/// No formula has more characters or pieces than this.
const LONGEST_FORMULA: usize = 200;

/// Paragraphs and list items, one a line, in the notation of [`normalized`].
pub fn repair_mathjax(lines: &[&str]) -> Vec<String> {
    let lines = Vec::from_iter(lines.iter().map(|line| normalized(line)));
    let mut repaired: Vec<String> = Vec::new();
    let mut previous = "";
    let mut index = 0;
    while let Some(line) = lines.get(index) {
        index += 1;
        if is_spelled_out(line, &lines[index..]) {
            continue;
        }
        match (repaired.last_mut(), joint(previous, line)) {
            (Some(last), Some(joint)) => last.extend([joint, line]),
            _ => repaired.push(line.clone()),
        }
        previous = line;
    }
    repaired.retain(|line| !line.trim().is_empty());
    repaired
}

/// Whether the next lines are this one again, in pieces.
fn is_spelled_out(line: &str, next: &[String]) -> bool {
    if line.is_empty() || line.len() > 4 * LONGEST_FORMULA {
        return false;
    }
    let whole = line.replace(' ', "");
    let mut rest = whole.as_str();
    for piece in next.iter().take(LONGEST_FORMULA) {
        match rest.strip_prefix(piece.trim()) {
            _ if piece.trim().contains(' ') => return false,
            Some("") => return !whole.is_empty(),
            Some(shorter) => rest = shorter,
            None => return false,
        }
    }
    false
}

/// What goes between the two lines, if the second goes on with the first.
fn joint(previous: &str, line: &str) -> Option<&'static str> {
    let last = previous.chars().next_back()?;
    let first = line.chars().next()?;
    let is_exponent = line.len() <= 2 && first != '0' && line.bytes().all(|it| it.is_ascii_digit());
    if is_exponent && matches!(previous, "10" | "2") {
        return Some("^");
    }
    let ends_in_word = previous.contains(' ') && (last.is_alphabetic() || last == ',');
    if ends_in_word && first.is_alphanumeric() && (is_piece(line) || first.is_lowercase()) {
        return Some(" ");
    }
    let is_after_sentence = previous.len() > 1 && ".:;".contains(last);
    if is_after_sentence {
        return None;
    }
    if is_piece(previous) && !is_piece(line) && first.is_alphabetic() {
        return first.is_lowercase().then_some(" ");
    }
    let goes_on = " ().,;:-—".contains(first) || " (".contains(last);
    (goes_on || is_piece(line)).then_some("")
}

fn is_piece(line: &str) -> bool {
    let is_word = line.len() > 3 && line.bytes().all(|byte| byte.is_ascii_alphabetic());
    !line.contains(' ') && !is_word
}

/// Whether the page has each formula twice on its line.
pub fn has_doubles(page: &[&str]) -> bool {
    let mut words = page.iter().flat_map(|line| line.split(' '));
    words.any(|word| word.contains('≤') && without_double(word).is_some())
}

pub fn without_doubles(line: &str) -> String {
    let words = line.split(' ').map(|word| without_double(word).unwrap_or_else(|| word.to_owned()));
    Vec::from_iter(words).join(" ")
}

/// None unless the word is a formula twice, with only punctuation around it.
fn without_double(word: &str) -> Option<String> {
    let letters = Vec::from_iter(word.chars().map(plain_character));
    for start in [0, 1] {
        let (open, rest) = letters.split_at_checked(start)?;
        for length in (1..=LONGEST_FORMULA.min(rest.len() / 2)).rev() {
            let close = &rest[2 * length..];
            if rest[..length] == rest[length..2 * length]
                && !matches!(rest[0], '.' | '\'' | '"')
                && matches!(open, [] | ['('])
                && close.first().is_none_or(|next| ").,;:-".contains(*next))
            {
                return Some(open.iter().chain(&rest[length..]).collect());
            }
        }
    }
    None
}
