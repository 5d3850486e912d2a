//! Passes that make strings simpler.

use std::collections::BTreeMap;

use super::clear::replace_characters;
use super::edit::{Edit, change, put, put_each};
use super::places::{FormedString, Letters, Word};
use super::targets::Targets;
use crate::shape::repair::Path;

/// Replaces all of one letter with the one `step` before it in the alphabet.
pub fn lower_letters<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for Letters { path, alphabet } in &targets.letters {
        for (&from, &to) in alphabet.iter().skip(step).zip(*alphabet).take(targets.limit) {
            edits.push(change(path, move |value| {
                replace_characters(value, |_, old| if old == from { to } else { old })
            }));
        }
    }
    edits
}

/// Another string of the same form.
pub fn simplify_formed<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    let limit = (targets.limit / targets.formed_strings.len().max(1)).max(4);
    for FormedString { path, form, text } in &targets.formed_strings {
        if edits.len() >= targets.limit {
            break;
        }
        edits.extend(form.simpler(text, limit).into_iter().map(|other| put(path, other.into())));
    }
    edits
}

/// Equal strings, which an edit keeps equal, since a bug may need them so.
struct Copies<'a> {
    word: &'a Word<'a>,
    paths: Vec<Path>,
}

fn put_copies<'a>(paths: &[Path], text: &str) -> Edit<'a> {
    put_each(paths.iter().map(|path| (path.clone(), text.to_owned())).collect()).unrepaired()
}

/// Cuts `step` characters off the end. The last step also tries a run of each of the first letters.
pub fn simplify_equals<'a>(targets: &Targets<'a>, step: usize) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for Copies { word, paths } in copies(targets) {
        let length = word.text.chars().count();
        if paths.len() < 2 || length < step {
            continue;
        }
        let mut others = vec![String::from_iter(word.text.chars().take(length - step))];
        if step == 1 {
            others.extend(word.alphabet.iter().take(3).map(|it| it.to_string().repeat(length)));
        }
        for other in others {
            edits.push(put_copies(&paths, &other));
        }
    }
    edits
}

/// Renames strings to a letter that no other is. Distinct ones would otherwise end as a, aa, aaa.
pub fn rename_to_letters<'a>(targets: &Targets<'a>) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    for Copies { word, paths } in copies(targets) {
        let mut letters = word.alphabet.iter().map(char::to_string);
        let unused = letters.find(|letter| targets.words.iter().all(|it| it.text != *letter));
        if let Some(letter) = unused {
            edits.push(put_copies(&paths, &letter));
        }
    }
    edits
}

/// Each group of equal strings. A group that spans columns is also given column by column.
fn copies<'a>(targets: &'a Targets) -> Vec<Copies<'a>> {
    let mut by_text: BTreeMap<_, Vec<&Word>> = BTreeMap::new();
    for word in &targets.words {
        by_text.entry((&word.text, word.alphabet)).or_default().push(word);
    }
    let mut copies = Vec::new();
    for words in by_text.into_values() {
        let mut by_column: BTreeMap<_, Vec<Path>> = BTreeMap::new();
        for word in &words {
            by_column.entry(column_of(&word.path)).or_default().push(word.path.clone());
        }
        let word = words[0];
        copies.push(Copies { word, paths: by_column.values().flatten().cloned().collect() });
        if by_column.len() > 1 {
            copies.extend(by_column.into_values().map(|paths| Copies { word, paths }));
        }
    }
    copies
}

/// The path without its row.
fn column_of(path: &Path) -> (Option<&usize>, Option<&[usize]>) {
    (path.first(), path.get(2..))
}
