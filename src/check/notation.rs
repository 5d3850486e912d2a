//! The answers that LeetCode writes in something other than JSON.
//!
//! - `2, nums = [1,2,_]`: return k, and leave the answer in the first k items.
//! - `[1,#,2,3,#]`: a tree's levels, as its `next` pointers give them.

use std::io;

use serde_json::value::RawValue;

use crate::blob::Blob;

/// The answer of a function that returned `count` and left `items` in the argument `name`.
/// `None` unless the count is between zero and the number of items.
pub fn first_items(count: &str, name: &str, items: &str) -> Option<String> {
    let count: usize = count.trim().parse().ok()?;
    let items: Vec<&RawValue> = serde_json::from_str(items).ok()?;
    let mut shown: Vec<&str> = items.get(..count)?.iter().map(|item| item.get()).collect();
    shown.resize(items.len(), "_");
    Some(format!("{count}, {name} = [{}]\n", shown.join(",")))
}

/// Both answers as JSON lists of what counts, if they are in one of these notations.
pub fn as_json(expected: &Blob, got: &Blob) -> io::Result<Option<(Blob, Blob)>> {
    let head = String::from_utf8_lossy(&expected.head(100)?).into_owned();
    if count_and_list(&head).is_some() {
        let lists = counted_items(&text(expected)?).zip(counted_items(&text(got)?));
        return Ok(lists.map(|(expected, got)| (expected.into(), got.into())));
    }
    if head.starts_with('[') && head.replace(' ', "").contains(",#") && !head.contains('"') {
        return Ok(Some((text(expected)?.replace('#', "\"#\"").into(), got.clone())));
    }
    Ok(None)
}

fn text(answer: &Blob) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&answer.to_vec()?).into_owned())
}

/// The count, and the text from the list's bracket on.
fn count_and_list(answer: &str) -> Option<(usize, &str)> {
    let (count, rest) = answer.split_once(',')?;
    let (name, list) = rest.split_once('=')?;
    let is_name = name.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if !is_name || !list.trim_start().starts_with('[') {
        return None;
    }
    Some((count.parse().ok()?, list.trim()))
}

fn counted_items(answer: &str) -> Option<String> {
    let (count, list) = count_and_list(answer)?;
    let without_blanks = list.strip_suffix(']')?.trim_end_matches([',', '_', ' ']).to_owned() + "]";
    let items: Vec<&RawValue> = serde_json::from_str(&without_blanks).ok()?;
    serde_json::to_string(items.get(..count)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_items_count() {
        assert_eq!(first_items("2\n", "a", "[1,2,2]").unwrap(), "2, a = [1,2,_]\n");
        assert_eq!(first_items("4", "a", "[1,2,2]"), None);
        assert_eq!(first_items("null", "a", "[1]"), None);
        for (answer, items) in [
            ("2, nums = [1, 2, _]\n", Some("[1,2]")),
            ("0, a = [_,_]", Some("[]")),
            ("1, a = [\"_\",7]", Some("[\"_\"]")),
            ("3, a = [1,_,_]", None),
            ("[1,2]", None),
        ] {
            assert_eq!(counted_items(answer).as_deref(), items, "{answer}");
        }
    }
}
