//! Shrinking against in-process models of real bugs.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use proptest::prelude::*;
use serde_json::Value;

use super::*;
use crate::shape::Shrinker;
use crate::shape::kind::{items, length, measure};

type Bug<'a> = &'a dyn Fn(&[Value]) -> bool;

/// The text of the result, and how many inputs were tried. Each must be valid.
pub fn shrink(shape: &Shape, start: Vec<Value>, fails: Bug) -> (String, usize) {
    let mut best = start.clone();
    let mut tried = 0;
    let test = |batch: &[Vec<Value>]| {
        assert!(batch.iter().all(|input| shape.validate(input).is_ok()));
        let winner = batch.iter().inspect(|_| tried += 1).position(|input| fails(input));
        winner.inspect(|&index| best = batch[index].clone());
        Ok::<_, ()>(winner)
    };
    Shrinker::new(shape, start, test).run().unwrap();
    (shape.render(&best), tried)
}

/// Where shrinking ends, from one failing input of each size.
fn ends(shape: &Shape, sizes: &[usize], fails: Bug) -> Vec<String> {
    let end = |(seed, &size): (usize, &usize)| {
        let mut rng = Rng::with_seed(seed as u64);
        let start =
            (0..9999).map(|_| shape.random(size, &mut rng).unwrap()).find(|input| fails(input));
        let (text, tried) = shrink(shape, start.unwrap(), fails);
        assert!(tried < 3000, "{tried} tries for {text}");
        text
    };
    sizes.iter().enumerate().map(end).collect()
}

#[track_caller]
pub fn always_ends(config: &str, sizes: &[usize], fails: Bug, text: &str) {
    assert_eq!(ends(&shape(config), sizes, fails), vec![text; sizes.len()]);
}

/// The fewest moves of at most `stride` cells, within the first `width` columns.
fn moves(board: &Value, stride: usize, width: usize) -> i64 {
    let rows: Vec<&[u8]> =
        items(board).iter().map(|row| row.as_str().unwrap().as_bytes()).collect();
    let cell =
        |(row, col): (usize, usize)| rows.get(row)?.get(col).filter(|_| col < width).copied();
    let robot =
        |(row, cells): (usize, &&[u8])| Some((row, cells.iter().position(|&cell| cell == b'R')?));
    let start = rows.iter().enumerate().find_map(robot).unwrap();
    let mut queue = VecDeque::from([(start, 0)]);
    let mut seen = HashSet::from([start]);
    while let Some((from, count)) = queue.pop_front() {
        if cell(from) == Some(b'G') {
            return count;
        }
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let next = |&(row, col): &(usize, usize)| {
                Some((row.wrapping_add_signed(down), col.wrapping_add_signed(right)))
                    .filter(|&to| cell(to).is_some_and(|cell| cell != b'D'))
            };
            let to = std::iter::successors(Some(from), next).take(stride + 1).last().unwrap();
            queue.extend(seen.insert(to).then_some((to, count + 1)));
        }
    }
    -1
}

const FAR: usize = 1000;
const BOARD_SIZES: [usize; 16] = [3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 15, 20, 40, 100];

fn cells(text: &str) -> usize {
    text.lines().map(str::len).sum()
}

#[test]
fn each_symptom_of_stepping_ends_on_three_by_three() {
    let symptoms: [fn(i64, i64) -> bool; 3] = [
        |right, got| right >= 0 && got > right,
        |right, got| got >= 0 && got < right,
        |right, got| right < 0 && got >= 0,
    ];
    for symptom in symptoms {
        let fails = |input: &[Value]| symptom(moves(&input[0], FAR, FAR), moves(&input[0], 1, FAR));
        for end in ends(&shape(BOARD), &BOARD_SIZES, &fails) {
            assert_eq!(cells(&end), 9, "{end}");
        }
    }
}

#[test]
fn a_square_board_mistake_ends_on_twelve_cells() {
    let fails =
        |input: &[Value]| moves(&input[0], FAR, FAR) != moves(&input[0], FAR, length(&input[0]));
    for end in ends(&shape(BOARD), &BOARD_SIZES[1..], &fails) {
        assert_eq!(cells(&end), 12, "{end}");
    }
}

#[test]
fn a_bug_of_wide_boards_is_cropped_and_cleared() {
    let fails = |input: &[Value]| moves(&input[0], FAR, FAR) != moves(&input[0], FAR, 64);
    for end in ends(&shape(BOARD), &[100; 4], &fails) {
        // With the robot two columns past the 64th, the bug has a second local minimum.
        assert!([3 * 65, 3 * 66].contains(&cells(&end)) && end.lines().count() == 3, "{end}");
        assert!(end.matches('D').count() <= 2, "{end}");
    }
}

#[test]
fn all_negative_numbers_end_at_minus_one() {
    let fails = |input: &[Value]| numbers(&input[1]).iter().all(|&number| number < 0);
    always_ends(ARRAY, &[1, 1, 2, 3, 5, 9, 50, 500, 5000], &fails, "1\n-1\n");
}

#[test]
fn an_overflow_ends_at_three_numbers() {
    let fails = |input: &[Value]| {
        let ending_here =
            |sum: &mut i64, number| Some(*sum.max(&mut 0) + number).inspect(|new| *sum = *new);
        numbers(&input[1]).into_iter().scan(0, ending_here).any(|sum| sum > i32::MAX.into())
    };
    let end = "3\n147483648 1000000000 1000000000\n";
    always_ends(ARRAY, &[3, 4, 5, 6, 9, 20, 50, 500, 5000], &fails, end);
    let many_small = vec![3000.into(), vec![1_000_000; 3000].into()];
    assert_eq!(shrink(&shape(ARRAY), many_small, &fails).0, end);
}

#[test]
fn a_bug_of_long_lists_ends_at_its_threshold() {
    let fails = |input: &[Value]| numbers(&input[1]).iter().skip(300).any(|&number| number > 7);
    always_ends(ARRAY, &[400, 2000], &fails, &format!("301\n{}8\n", "0 ".repeat(300)));
}

#[test]
fn equal_numbers_shrink_together() {
    let fails = |input: &[Value]| {
        let list = numbers(&input[1]);
        list.len() > 6 && list[0] > 100 && list[1..].contains(&list[0])
    };
    for end in ends(&shape(ARRAY), &[9, 20, 30], &fails) {
        assert!(end.starts_with("7\n101 ") && end.len() == 20, "{end}");
    }
}

#[test]
fn a_word_recurs_in_random_lists_and_distinct_names_end_as_single_letters() {
    let config = r#"input = [{ name = "rows", type = "list", len = [1, 30], distinct_by = ["name"],
        of = { type = "tuple", items = [
            { name = "name", type = "string", len = [1, 20], alphabet = "a-z" },
            { name = "kind", type = "string", len = [1, 20], alphabet = "a-z" } ] } }]"#;
    let fails = |input: &[Value]| {
        let kinds = Vec::from_iter(items(&input[0]).iter().map(|row| &row[1]));
        kinds.iter().any(|kind| kinds.iter().filter(|other| kind == *other).count() >= 5)
    };
    let shape = shape(config);
    let mut rng = Rng::with_seed(1);
    let failing = (0..500).filter(|_| fails(&shape.random(20, &mut rng).unwrap())).count();
    assert!(failing >= 25, "{failing}");
    for end in ends(&shape, &[10, 20, 30], &fails) {
        assert_eq!(end.chars().filter(char::is_ascii_lowercase).count(), 10, "{end}");
    }
}

#[test]
fn positions_follow_their_items() {
    let start = shape(QUERIES).parse("9 2\n1 2 3 4 5 6 777 8 9\n1 3\n7 7\n").unwrap();
    let fails = |input: &[Value]| {
        items(&input[3]).iter().any(|query| input[2][measure(&query[0]) as usize - 1] == 777)
    };
    assert_eq!(shrink(&shape(QUERIES), start, &fails).0, "1 1\n777\n1 1\n");
}

#[test]
fn graphs_lose_nodes_and_edges_and_stay_connected() {
    let has_hub = |edges: &Value| {
        let ends: Vec<i64> =
            items(edges).iter().flat_map(|edge| numbers(edge).into_iter().take(2)).collect();
        ends.iter().any(|node| ends.iter().filter(|other| node == *other).count() >= 6)
    };
    for end in ends(&shape(TREE), &[20, 40, 80], &|input| has_hub(&input[2])) {
        assert!(end.starts_with("7 1\n") && end.matches(" 1\n").count() == 7, "{end}");
    }
    for end in ends(&shape(GRAPH), &[20, 40, 80], &|input| has_hub(&input[2])) {
        assert!(end.starts_with("7 6\n"), "{end}");
    }
}

#[test]
fn strings_floats_and_permutations_become_plain() {
    let text = "input = [{ name = 's', type = 'string', len = [1, 99] }]";
    let varied =
        |input: &[Value]| input[0].as_str().unwrap().chars().collect::<HashSet<_>>().len() > 4;
    for end in ends(&shape(text), &[20, 99], &varied) {
        assert!(end.len() == 8 && "abcde".chars().all(|letter| end.contains(letter)), "{end}");
    }
    let float = "input = [{ name = 'x', type = 'float', range = [-1e6, 1e6] }]";
    always_ends(float, &[1; 5], &|input| input[0].as_f64().unwrap() > 41.5, "42.0\n");
    let permutation = "input = [{ name = 'p', type = 'permutation', len = [1, 99] }]";
    always_ends(permutation, &[20, 99], &|input| measure(&input[0][0]) > 5, "[6,1,2,3,4,5]\n");
}

#[test]
fn a_guessed_shape_ties_counts_to_their_lists() {
    for (text, end) in [
        ("6 2\n5 3 77 -4 1 9\n", "1 1\n77\n"),
        ("4\n1 2\n3 77\n5 6\n7 8\n", "1\n1 77\n"),
        ("5\nab77c\n", "2\n77\n"),
        ("3\n5\n77\n6\n", "1\n77\n"),
    ] {
        let (shape, start) = Shape::guess(text).unwrap();
        assert_eq!(shrink(&shape, start, &|input| shape.render(input).contains("77")).0, end);
    }
}

#[test]
fn the_test_can_interrupt() {
    let array = shape(ARRAY);
    let mut calls = 0;
    let start = array.scaled(50, &mut Rng::with_seed(1)).unwrap();
    let test = |_: &[Vec<Value>]| {
        calls += 1;
        Err("stop")
    };
    assert_eq!(Shrinker::new(&array, start, test).run(), Err("stop"));
    assert_eq!(calls, 1);
}

fn shrink_to_two_thirds(shape: &Shape, start: &[Value]) -> Vec<Value> {
    let least = shape.render(start).len() * 2 / 3;
    let (end, _) = shrink(shape, start.to_vec(), &|input| shape.render(input).len() >= least);
    assert!(end.len() >= least, "{end}");
    shape.parse(&end).unwrap()
}

proptest! {
    #![proptest_config(seeded(1))]

    /// The bug needs two thirds of the text, so there is a third to remove and a place to stop.
    #[test]
    fn what_is_shrunk_is_valid_smaller_and_still_fails(seed: u64) {
        for config in ALL {
            let shape = shape(config);
            let mut rng = Rng::with_seed(seed);

            // A random input may be as simple as it can be already.
            let random = shape.random(6, &mut rng).unwrap();
            let end = shrink_to_two_thirds(&shape, &random);
            prop_assert!(shape.rank(&end) <= shape.rank(&random));

            // A scaled one never is. Its text must get shorter too, unless that is only two digits.
            let scaled = shape.scaled(4, &mut rng).unwrap();
            let end = shrink_to_two_thirds(&shape, &scaled);
            prop_assert!(shape.rank(&end) < shape.rank(&scaled));
            let is_shorter = shape.render(&end).len() < shape.render(&scaled).len();
            prop_assert!(config == NUMBERS || is_shorter, "{}", config);
        }
    }
}

#[test]
fn inputs_rank_by_length_then_by_weight() {
    for (keys, simplest_first) in [
        ("type = 'int', range = [-9, 9]", "0|1|-1|2|-2"),
        ("type = 'float', range = [-9, 9]", "0|1|-1|2|0.5|0.25"),
        ("type = 'string', len = [0, 9], alphabet = 'ba'", r#"""|"b"|"a"|"bb"|"ba"|"ab""#),
        ("type = 'list', len = [0, 9], of = { type = 'bool' }", "[]|[false]|[true]|[false,false]"),
        (
            "type = 'list', len = [0, 9], of = { type = 'list', len = [0, 9], of = { type = 'bool' } }",
            "[[true,true]]|[[true],[true]]",
        ),
    ] {
        let shape = super::lone(keys);
        let ranks: Vec<_> =
            simplest_first.split('|').map(|text| shape.rank(&shape.parse(text).unwrap())).collect();
        assert!(ranks.is_sorted_by(|simpler, other| simpler < other), "{ranks:?}");
    }
}

/// Mutates and shrinks inputs of a shape. Only valid ones may come of it.
fn edit_at_random(config: &str) {
    let shape = shape(config);
    let mut rng = Rng::with_seed(1);
    for _ in 0..4 {
        let input = shape.random(4, &mut rng).unwrap();
        for _ in 0..10 {
            shape.mutate(&input, 9, &mut rng);
        }
        shrink_to_two_thirds(&shape, &input);
    }
}

#[test]
fn a_value_of_one_kind_is_not_edited_as_another() {
    let word = "{ type = 'string', len = [1, 3] }";
    let kinds = [
        "{ type = 'list', len = [0, 4], of = { type = 'int', range = [-9, 9] } }".to_owned(),
        "{ type = 'grid', rows = [1, 3], cols = [1, 3], cells = '.#' }".to_owned(),
        format!("{{ type = 'grid', rows = [1, 2], cols = [1, 2], of = {word} }}"),
        format!("{{ type = 'random_list', len = [0, 3], of = {word} }}"),
        "{ type = 'tree', nodes = [1, 4], first = 0 }".to_owned(),
        "{ type = 'adjacency_list', nodes = [0, 4] }".to_owned(),
    ];
    for pair in kinds.windows(2) {
        for kinds in [format!("{}, {}", pair[0], pair[1]), format!("{}, {}", pair[1], pair[0])] {
            edit_at_random(&format!(
                "input = [{{ name = 'a', type = 'one_of', kinds = [{kinds}] }}]"
            ));
        }
    }
}

#[test]
fn a_graph_may_lose_nodes_in_the_edit_that_moves_its_edges() {
    let shape = shape(
        "input = [{ name = 'a', type = 'list', len = 1, of = { type = 'int', range = [1, 9] } },
          { name = 'edges', type = 'tree', nodes = 'a[0]' }]",
    );
    let start = shape.parse("[4]\n[[1,2],[2,3],[3,4]]").unwrap();
    assert_eq!(shrink(&shape, start, &|input| length(&input[1]) > 0).0, "[2]\n[[1,2]]\n");
}

/// A change of sign at the last step frees a number to fall by millions, one at a time.
#[test]
fn an_edit_that_keeps_winning_gives_way_to_larger_steps() {
    let shape = shape(rules::TWO_SUM);
    let text = "[187527835,-203320285,-203320285,1248945,-203320284]\n-15792449\n";
    let tries = std::cell::Cell::new(0);
    let is_long = |input: &[Value]| {
        assert!(tries.replace(tries.get() + 1) < 3000);
        shape.render(input).len() >= 47
    };
    shrink(&shape, shape.parse(text).unwrap(), &is_long);
}

#[test]
fn a_string_shrinks_along_with_the_members_that_copy_it() {
    let shape = shape(
        "input = [{ name = 'all', type = 'list', len = [1, 9], of = { type = 'string', len = [1, 9] } },
          { name = 'some', type = 'list', len = 2, of = { type = 'member', from = 'all' } }]",
    );
    let start = shape.parse("[\"qzx\",\"wzyk\"]\n[\"wzyk\",\"qzx\"]").unwrap();
    let (text, _) = shrink(&shape, start, &|input| input[1][0] != input[1][1]);
    assert_eq!(text.matches(char::is_alphabetic).count(), 4, "{text}");
}
