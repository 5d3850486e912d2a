//! Properties whose smallest counter-examples are known from jlink/shrinking-challenge.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::shrink::{always_ends, shrink};
use super::{numbers, shape};
use crate::shape::kind::items;

const SIZES: [usize; 10] = [5, 6, 7, 8, 9, 10, 12, 14, 17, 20];
const INTS: &str = "type = 'list', len = [0, 100], of = { type = 'int', range = [-1e9, 1e9] }";

fn distinct(lists: &[Value]) -> usize {
    HashSet::<i64>::from_iter(lists.iter().flat_map(numbers)).len()
}

#[test]
fn items_end_in_one_order() {
    let list = format!("input = [{{ name = 'a', {INTS} }}]");
    let is_no_palindrome = |input: &[Value]| !items(&input[0]).iter().rev().eq(items(&input[0]));
    always_ends(&list, &SIZES, &is_no_palindrome, "[0,1]\n");
    always_ends(&list, &SIZES, &|input| distinct(input) >= 3, "[0,1,-1]\n");
}

#[test]
fn inner_lists_merge() {
    let lists =
        format!("input = [{{ name = 'a', type = 'list', len = [0, 100], of = {{ {INTS} }} }}]");
    always_ends(&lists, &SIZES, &|input| distinct(items(&input[0])) > 4, "[[0,1,-1,2,-2]]\n");
    let is_long = |input: &[Value]| items(&input[0]).iter().flat_map(items).count() > 10;
    always_ends(&lists, &SIZES, &is_long, "[[0,0,0,0,0,0,0,0,0,0,0]]\n");
}

#[test]
fn inputs_that_are_alike_end_in_one_order() {
    let lists = format!("input = [{{ name = 'a', {INTS} }}, {{ name = 'b', {INTS} }}]");
    let has_large = |input: &[Value]| input.iter().flat_map(numbers).any(|item| item >= 5);
    always_ends(&lists, &SIZES, &has_large, "[]\n[5]\n");
}

#[test]
fn numbers_move_together_where_their_differences_matter() {
    let ints = "input = [{ name = 'a', type = 'list', len = [3, 3], of = { type = 'int', range = [1, 1e9] } }]";
    let is_progression = |input: &[Value]| {
        let a = numbers(&input[0]);
        a[1] - a[0] == 5 && a[2] - a[1] == 5
    };
    let start = vec![json!([700_000_003, 700_000_008, 700_000_013])];
    assert_eq!(shrink(&shape(ints), start, &is_progression).0, "[1,6,11]\n");
}

#[test]
fn equal_strings_shrink_together() {
    let words = "input = [{ name = 'a', type = 'list', len = [2, 9], of = { type = 'string', len = [1, 20] } }]";
    let start = vec![json!(["headgear", "headgear", "headgear"])];
    let has_three_alike =
        |input: &[Value]| items(&input[0]).iter().filter(|word| **word == input[0][0]).count() >= 3;
    assert_eq!(shrink(&shape(words), start, &has_three_alike).0, "[\"a\",\"a\",\"a\"]\n");
}
