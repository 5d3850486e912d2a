//! Matching without backtracking: each node takes all the places at which it may start, and gives
//! all those at which it may end.

use std::collections::HashSet;

use super::{Node, Numbers, Part};

pub fn ends(node: &Node, text: &[char], mut places: Vec<usize>) -> Vec<usize> {
    match &node.part {
        Part::Class(characters) => {
            places.retain(|&at| text.get(at).is_some_and(|next| characters.contains(next)));
            places.into_iter().map(|at| at + 1).collect()
        }
        Part::Number(numbers) => {
            let mut found = Vec::new();
            for start in places {
                let lasts = start + node.shortest..=text.len().min(start + node.longest);
                found.extend(lasts.filter(|&end| is_number(*numbers, &text[start..end])));
            }
            sorted_set(found)
        }
        Part::Sequence(nodes) => nodes.iter().fold(places, |places, node| ends(node, text, places)),
        Part::Either(nodes) => {
            sorted_set(nodes.iter().flat_map(|node| ends(node, text, places.clone())).collect())
        }
        Part::Repeat { item, fewest, most } => {
            for _ in 0..*fewest {
                if places.is_empty() {
                    break;
                }
                places = ends(item, text, places);
            }
            optional_repeats(item, most - fewest, text, places)
        }
    }
}

/// A place is first reached with the fewest repeats, so it need not be left twice.
fn optional_repeats(item: &Node, most: usize, text: &[char], starts: Vec<usize>) -> Vec<usize> {
    let mut reached: HashSet<usize> = starts.iter().copied().collect();
    let mut newest = starts;
    for _ in 0..most {
        newest = ends(item, text, newest);
        newest.retain(|&at| reached.insert(at));
        if newest.is_empty() {
            break;
        }
    }
    reached.into_iter().collect()
}

fn is_number(numbers: Numbers, characters: &[char]) -> bool {
    let text = String::from_iter(characters);
    let Ok(number) = text.parse() else { return false };
    (numbers.low..=numbers.high).contains(&number) && numbers.write(number) == text
}

fn sorted_set(mut places: Vec<usize>) -> Vec<usize> {
    places.sort_unstable();
    places.dedup();
    places
}
