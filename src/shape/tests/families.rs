use std::collections::HashSet;

use fastrand::Rng;
use serde_json::Value;

use super::rules::SUMS;
use super::*;
use crate::shape::Family;
use crate::shape::kind::measure;

fn names(config: &str) -> Vec<&'static str> {
    shape(config).families().into_iter().map(Family::name).collect()
}

fn of_family(config: &str, family: Family, size: usize) -> Vec<Value> {
    shape(config).of_family(family, size, &mut Rng::with_seed(1)).unwrap()
}

fn array(family: Family, size: usize) -> Vec<i64> {
    numbers(&of_family(ARRAY, family, size)[1])
}

#[test]
fn a_shape_has_the_families_that_mean_something_for_it() {
    assert_eq!(names(NUMBERS), ["random"]);
    assert_eq!(names(BOARD), ["random", "open", "blocked", "winding", "highest"]);
    assert!(names(ARRAY).contains(&"organ_pipe") && !names(ARRAY).contains(&"path"));
    assert!(names(TREE).contains(&"caterpillar") && names(SUMS).contains(&"most_tests"));
}

#[test]
fn lists_take_the_order_of_their_family() {
    assert!(array(Family::Sorted, 50).is_sorted());
    assert!(array(Family::Reversed, 50).iter().rev().is_sorted());
    assert_eq!(HashSet::<i64>::from_iter(array(Family::Equal, 50)).len(), 1);
    let pipe = array(Family::OrganPipe, 50);
    assert!(pipe[..25].is_sorted() && pipe[25..].iter().rev().is_sorted());
    assert!(array(Family::Sawtooth, 49).chunks(7).all(<[i64]>::is_sorted));
}

#[test]
fn colliding_keys_fill_one_bucket_of_the_table_that_holds_them() {
    let keys = array(Family::CollidingKeys, 100_000);
    let distinct = HashSet::<i64>::from_iter(keys.iter().copied()).len();
    assert!(keys.iter().all(|key| key % 42_043 == 0) && (20_754..42_043).contains(&distinct));
}

#[test]
fn mazes_lead_from_corner_to_corner() {
    let board = |family| shape(BOARD).render(&of_family(BOARD, family, 5));
    assert_eq!(board(Family::Winding), "R....\nDDDD.\n.....\n.DDDD\n....G\n");
    assert_eq!(board(Family::Blocked), "R....\n.....\n.....\n....D\n...DG\n");
}

#[test]
fn the_sweep_gives_an_int_each_small_value() {
    let shape = lone("type = 'int', range = [5, 1e9]");
    let swept = (0..50).map(|step| shape.swept(step, usize::MAX, &mut Rng::with_seed(1)).unwrap());
    assert!(swept.map(|input| measure(&input[0])).eq(5..55));
}

#[test]
fn ints_come_from_near_powers_and_from_each_other() {
    let shape = shape(ARRAY);
    let mut rng = Rng::with_seed(1);
    let mut lists = Vec::new();
    for _ in 0..2000 {
        lists.push(numbers(&shape.random(4, &mut rng).unwrap()[1]));
    }
    assert!(lists.concat().contains(&65_535) || lists.concat().contains(&65_537));
    assert!(lists.concat().contains(&999_999));
    let is_echo = |pair: &[i64]| (1000..9_999_999).contains(&pair[0]) && pair[0] - pair[1] == 1;
    assert!(lists.iter().any(|list| list.windows(2).any(is_echo)));
}
