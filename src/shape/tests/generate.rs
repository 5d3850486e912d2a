use std::collections::HashSet;

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::shape::kind::length;
use crate::shape::{Sizes, TooMany};

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn what_is_generated_is_valid_and_round_trips(config in prop::sample::select(&ALL[..]), seed: u64, size in 0..30usize) {
        let shape = shape(config);
        let mut rng = Rng::with_seed(seed);
        for input in [shape.random(size, &mut rng).unwrap(), shape.scaled(size.clamp(3, 50), &mut rng).unwrap()] {
            prop_assert_eq!(shape.parse(&shape.render(&input)), Ok(input));
        }
    }
}

#[test]
fn lists_take_the_forms_that_bugs_need() {
    let array = shape(ARRAY);
    let mut rng = Rng::with_seed(1);
    let mut lists: Vec<Vec<i64>> =
        (0..400).map(|_| numbers(&array.random(12, &mut rng).unwrap()[1])).collect();
    lists.retain(|list| list.len() > 9);
    let occurs = |holds: fn(&[i64]) -> bool| lists.iter().any(|list| holds(list));
    assert!(occurs(|list| list.iter().all(|&number| number == 1_000_000_000)));
    assert!(occurs(|list| list.iter().all(|&number| number == -1_000_000_000)));
    assert!(occurs(|list| list.iter().all(|&number| number < 0) && list[0] != list[1]));
    assert!(occurs(|list| list.iter().all(|&number| number == list[0]) && list[0].abs() < 1 << 29));
    assert!(occurs(|list| list.iter().all(|number| number.abs() <= 3) && list[0] != list[1]));
    assert!(occurs(|list| list.is_sorted_by(|left, right| left < right)));
}

#[test]
fn runs_start_small_and_reach_the_limits() {
    let sizes = shape(ARRAY).size_range();
    let mut rng = Rng::with_seed(1);
    assert_eq!(sizes, Sizes { smallest: 1, largest: 200_000 });
    let runs: Vec<usize> = (0..1000).map(|run| sizes.for_run(run, 100, &mut rng)).collect();
    assert!(runs[..90].is_sorted() && runs[0] == 1 && runs[89] < 14 && runs[99] == 200_000);
    assert!(runs[100..].contains(&200_000));
    assert!(runs[100..].iter().filter(|&&size| size < 14).count() > 700);
}

#[test]
fn sweeps_end_at_the_limits_and_sizes_may_exceed_them() {
    let mut rng = Rng::with_seed(1);
    assert_eq!(shape(BOARD).sizes(), [5, 10, 25, 50, 100]);
    assert_eq!(shape(ARRAY).sizes(), [500, 2000, 10_000, 50_000, 200_000]);
    let board = shape(BOARD).scaled(150, &mut rng).unwrap();
    assert_eq!((length(&board[0]), length(&board[0][0])), (150, 150));
    let queries = shape(QUERIES).scaled(1500, &mut rng).unwrap();
    assert_eq!((length(&queries[2]), length(&queries[3])), (1500, 1500));
    assert_eq!(shape(NUMBERS).scaled(70, &mut rng).unwrap()[0], 70);
    assert!(shape(ARRAY).scaled(usize::MAX, &mut rng).is_err());
}

#[test]
fn bounds_that_cannot_hold_are_an_error() {
    let shape = lone("type = 'list', len = 3, distinct = true, of = { type = 'bool' }");
    assert!(shape.random(5, &mut Rng::with_seed(1)).unwrap_err().message.contains("bounds"));
}

#[test]
fn enumerates_each_input_once() {
    for (shape, size, count) in [
        (shape(BOARD), 0, 9216),
        (lone("type = 'permutation', len = [1, 9]"), 4, 1 + 2 + 6 + 24),
        (
            lone(
                "type = 'list', len = 3, sorted = true, distinct = true, of = { type = 'int', range = [1, 6] }",
            ),
            0,
            20,
        ),
        // 16 trees, with their edges in any order and direction.
        (lone("type = 'tree', nodes = [4, 9]"), 0, 16 * 6 * 8),
        (lone("type = 'float', range = [0.1, 0.35], decimals = 1"), 0, 3),
        (shape(&NUMBERS.replace("1e9", "2")), 0, 15),
    ] {
        let inputs: Vec<Vec<Value>> = shape.enumerate(size, 10_000).unwrap().collect();
        assert_eq!(inputs.len(), count);
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), count);
    }
}

#[test]
fn refuses_to_enumerate_too_many() {
    let refusal = |config, limit| shape(config).enumerate(0, limit).err();
    assert_eq!(refusal(BOARD, 9215), Some(TooMany::Exactly(9216.0)));
    assert_eq!(refusal(ARRAY, 1000), Some(TooMany::Exactly(2_000_000_001.0)));
    assert_eq!(refusal(NUMBERS, 1000), Some(TooMany::MoreThan(1000)));
    assert_eq!(refusal(WORDS, 1000), Some(TooMany::Countless));
}

#[test]
fn tests_that_share_a_budget_are_also_tried_as_one_long_test() {
    let shape = shape(TESTS);
    let rng = &mut Rng::with_seed(1);
    assert_eq!(shape.size_range().largest, 2000);
    let input = shape.scaled(2000, rng).unwrap();
    assert_eq!((input[0].as_i64(), input[1][0][0].as_i64()), (Some(1), Some(2000)));
    let counts: Vec<_> =
        (0..20).map(|_| shape.random(2000, rng).unwrap()[0].as_i64().unwrap()).collect();
    assert!(
        counts.iter().filter(|&&count| count == 1).count() > 5
            && counts.iter().any(|&count| count > 9)
    );
}
