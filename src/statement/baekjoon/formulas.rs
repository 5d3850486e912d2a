//! Repairing what a browser makes of the site's formulas.

use crate::statement::stdin::normalized;

/// A longer line is cut by the sentence splitter anyway.
const LONGEST_LINE: usize = 20_000;

/// The lines without TeX. A browser starts a new line at each formula, so those are joined.
pub fn repair(lines: &[&str]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        match joined.last_mut() {
            Some(last) if line.trim_start().starts_with('$') && goes_on(last) => *last += line,
            _ => joined.push(line[..line.floor_char_boundary(LONGEST_LINE)].to_owned()),
        }
    }
    joined.iter().map(|line| normalized(&without_doubles(line))).collect()
}

/// Whether the line stops in the middle of a sentence.
fn goes_on(line: &str) -> bool {
    let last = line.trim_end().chars().next_back();
    let is_open = last.is_some_and(|last| matches!(last, '가'..='힣' | ',' | '(') && last != '다');
    is_open && line.len() < LONGEST_LINE
}

/// Some copies have each formula twice, typeset and then as TeX: `N≤105$N \le 10^5$`.
fn without_doubles(line: &str) -> String {
    let mut text = String::new();
    let mut parts = line.split('$');
    while let Some(before) = parts.next() {
        let Some(formula) = parts.next() else { return text + before };
        let tex = format!("${formula}$");
        text += without_typeset(before, &normalized(&tex));
        text += &tex;
    }
    text
}

fn without_typeset<'a>(before: &'a str, formula: &str) -> &'a str {
    let shown = Vec::from_iter(formula.chars().filter(|next| !" ^{}".contains(*next)));
    let visible = before.char_indices().rev().filter(|(_, next)| !next.is_whitespace());
    let Some((start, _)) = visible.take(shown.len()).last() else { return before };
    let letters = before[start..].chars().filter(|next| next.is_alphanumeric());
    let is_double = letters.eq(shown.into_iter().filter(|next| next.is_alphanumeric()));
    if is_double && !before.ends_with(' ') { &before[..start] } else { before }
}
