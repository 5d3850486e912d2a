//! Rules beyond plain bounds are checked, built to, kept while shrinking, and enumerated.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::rules::*;
use super::shrink::always_ends;
use super::*;
use crate::shape::kind::{items, length, measure};

const DIGIT: &str = "{ type = 'int', range = [0, 9] }";

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn each_rule_takes_what_meets_it_and_says_what_does_not() {
    let list = format!("type = 'list', len = [0, 9], of = {DIGIT}");
    let lists = format!("type = 'list', len = [0, 9], of = {{ {list} }}");
    let matrix = format!("type = 'grid', rows = [1, 9], cols = 'rows', of = {DIGIT}");
    let string = "type = 'string', len = [0, 9]";
    for (keys, rule, good, bad, cause) in [
        ("type = 'int'", "range = [1, 9], step = 2", json!(7), json!(4), "1 plus a multiple of 2"),
        ("type = 'int'", "values = [1, 2, 5]", json!(5), json!(3), "3 is not one of 1, 2, 5"),
        ("type = 'string'", "values = ['up']", json!("up"), json!("pu"), "not one of \"up\""),
        ("type = 'string'", "pattern = '<00..23>h'", json!("07h"), json!("7h"), "of the pattern"),
        ("type = 'string'", "pattern = '<-5..50>'", json!("-5"), json!("05"), "of the pattern"),
        ("type = 'string'", "format = 'date'", json!("2000-02-29"), json!("2100-02-29"), "a date"),
        (
            "type = 'big_int'",
            "range = [-7, '10^20']",
            json!("-7"),
            json!("100000000000000000001"),
            "whole",
        ),
        (
            string,
            "format = 'brackets', alphabet = '()[]'",
            json!("([])"),
            json!("([)]"),
            "balanced",
        ),
        (string, "distinct = true", json!("ba"), json!("aba"), "character 3: it repeats"),
        (string, "sorted = true", json!("aab"), json!("aba"), "must be sorted"),
        (string, "fixed = { last = '$' }", json!("a$"), json!("ab"), "it should be '$'"),
        (&list, "step = 2", json!([1, 2]), json!([1]), "a length of 1 should be 0 plus"),
        (&list, "sorted = 'descending'", json!([2, 2, 1]), json!([1, 2]), "item 2: it is greater"),
        (
            &list,
            "sorted = 'rotated'",
            json!([2, 3, 1, 2]),
            json!([2, 1, 3]),
            "item 3: it is out of",
        ),
        (&list, "sum = [3, 4]", json!([1, 2]), json!([1, 4]), "its sum is 5"),
        (&list, "fixed = { first = -1 }", json!([-1, 2]), json!([-1, -1]), "item 2: -1 should"),
        (&list, "where = 'a[0] < a[-1]'", json!([]), json!([2, 1]), "`a[0] < a[-1]` does not hold"),
        (
            &lists,
            "distinct = 'unordered'",
            json!([[1, 2], [2, 2]]),
            json!([[1, 2], [2, 1]]),
            "repeats",
        ),
        (
            &lists,
            "same_len = true",
            json!([[1], [2]]),
            json!([[1], [2, 3]]),
            "is 2, but should be 1",
        ),
        (
            &lists,
            "total_len = [0, 2]",
            json!([[1], [2]]),
            json!([[1], [2, 3]]),
            "total length is 3",
        ),
        (&matrix, "area = [1, 3]", json!([[1]]), json!([[1, 2], [3, 4]]), "number of cells is 4"),
        (
            &matrix,
            "symmetric = true",
            json!([[1, 2], [2, 4]]),
            json!([[1, 2], [3, 4]]),
            "symmetric",
        ),
        (
            &matrix,
            "distinct = true",
            json!([[1, 2], [3, 4]]),
            json!([[1, 2], [2, 4]]),
            "repeats row 1",
        ),
        (&matrix, "once = [-1]", json!([[-1]]), json!([[1]]), "there is no -1"),
        (
            &matrix,
            "fixed = { diagonal = 0 }",
            json!([[0]]),
            json!([[0, 1], [1, 1]]),
            "row 2, column 2",
        ),
        (
            "type = 'graph', edges = [1, 9]",
            "nodes = [2, 4], connected = true",
            json!([[1, 2]]),
            json!([[1, 3]]),
            "all 3",
        ),
    ] {
        let shape = lone(&format!("{keys}, {rule}"));
        assert_eq!(shape.validate(&[good]), Ok(()), "{rule}");
        let message = shape.validate(&[bad]).unwrap_err().message;
        assert!(message.contains(cause), "{rule}: {message}");
    }
}

#[test]
fn a_broken_rule_is_reported_on_its_line() {
    for (config, text, line, cause) in [
        (TWO_SUM, "[1,2,4]\n7", 2, "7 is not the sum of 2 items"),
        (TWO_SUM, "[1,2,2]\n3", 2, "in more than one way"),
        (POSITIONS, "3\n1 3\n1 2 1\n", 2, "item 2: 3 should be from 1 to 2"),
        (POSITIONS, "2\n1\n4 4\n", 3, "`it != before` does not hold"),
        (POSITIONS, "2\n1\n4 5\n1 5\n5 6\n", 5, "`from`: 5 should be from 6"),
        (KINDS, "2 2\n? 1\nundo\n2 2 1\n", 4, "1 should be 2"),
        (KINDS, "2 1\n? 1\n3 1\n", 3, "none of the 3 kinds"),
        (SUMS, "2\n\n1 1 1\n2\na\n\n2 1 1\n2\na\n", 7, "`k`: 2 should be 1"),
        (SUMS, "3\n1 1 2000\n2\na\n1 1 2000\n2\na\n1 1 2000\n2\na\n", 2, "sum of `n*m` is 6000"),
        (CONDITIONS, "1 1 2 2 999999996 7\n1\n", 1, "`b`: the condition `a != b`"),
    ] {
        let error = shape(config).parse(text).unwrap_err();
        assert!(error.line == Some(line) && error.message.contains(cause), "{text:?}: {error:?}");
    }
}

#[test]
fn a_faulty_rule_is_named_with_its_remedy() {
    let list = format!("type = 'list', len = 3, of = {DIGIT}");
    for (keys, cause) in [
        ("type = 'int', range = [1, 'b']", "circle (`a` needs `b` needs `a`)"),
        ("type = 'int', range = [1, 9], step = 0", "`step` needs a whole number"),
        ("type = 'int', range = [1, 9], values = [1]", "`range` does not go with `values`"),
        ("type = 'int', values = ['x']", "`values` needs at least one value"),
        ("type = 'int', range = [1, 9], unique = true", "`unique` needs `sum_of`"),
        ("type = 'int', range = [1, 9], where = 'a'", "in `where`, `a` is not true or false"),
        ("type = 'int', range = [1, 9], where = 'a < z'", "no input is named `z`"),
        ("type = 'string', pattern = 'a+'", "`len` is missing"),
        ("type = 'string', pattern = '(a'", "a `)` is missing"),
        ("type = 'string', pattern = '(a?)+', len = 3", "may be empty"),
        ("type = 'string', pattern = '<9..1>'", "not a range"),
        ("type = 'string', format = 'date', range = [1, 2]", "two dates in order"),
        ("type = 'big_int', range = [1, '2^200']", "`range` needs whole numbers"),
        ("type = 'one_of'", "`kinds` needs a table"),
        (&format!("{list}, sorted = 'up'"), "\"descending\" or \"rotated\""),
        (&format!("{list}, sums = {{ n = 1 }}"), "`sums` needs a list of tuples"),
        (&format!("{list}, fixed = {{ first = 'x' }}"), "of the type of `of`"),
    ] {
        let later = "{ name = 'b', type = 'int', range = [1, 'a'] }";
        let later = if keys.contains("type = 'int', range = [1, 'b']") { later } else { "" };
        let error = compile(&format!("input = [{{ name = 'a', {keys} }}, {later}]")).unwrap_err();
        assert!(error.input.is_some() && error.message.contains(cause), "{keys}: {error}");
    }
}

#[test]
fn rules_are_met_at_full_size() {
    let mut rng = Rng::with_seed(1);
    let one_test = shape(SUMS).scaled(2000, &mut rng).unwrap();
    assert_eq!(one_test[0], 1);
    assert!(measure(&one_test[1][0][1]) * measure(&one_test[1][0][2]) > 4500);
    let product = shape(CONDITIONS).scaled(1000, &mut rng).unwrap();
    assert_eq!([&product[0], &product[1]], [31, 32]);
    assert_eq!(length(&shape(TWO_SUM).scaled(10_000, &mut rng).unwrap()[0]), 10_000);
    assert_eq!(length(&shape(POSITIONS).scaled(5000, &mut rng).unwrap()[3]), 100);
    assert_eq!(length(&shape(FORMS).scaled(300, &mut rng).unwrap()[3]), 300);
}

#[test]
fn a_sum_over_tests_allows_one_long_test_among_short_ones() {
    let shape = shape(SUMS);
    let mut rng = Rng::with_seed(1);
    let mut is_uneven = false;
    for _ in 0..30 {
        let input = shape.random(200, &mut rng).unwrap();
        let share = 2000 / measure(&input[0]);
        is_uneven |= items(&input[1]).iter().any(|test| measure(&test[1]) > 2 * share);
    }
    assert!(is_uneven);
}

#[test]
fn two_sum_has_exactly_one_answer_and_varied_lists() {
    let shape = shape(TWO_SUM);
    let mut rng = Rng::with_seed(1);
    let mut long = 0;
    let mut with_equal_terms = 0;
    for _ in 0..245 {
        let input = shape.random(12, &mut rng).unwrap();
        let nums = numbers(&input[0]);
        let mut answers = Vec::new();
        for (index, first) in nums.iter().enumerate() {
            answers.extend(nums[..index].iter().filter(|&second| input[1] == first + second));
        }
        let [term]: [i64; 1] = answers.try_into().unwrap();
        long += usize::from(nums.len() > 6);
        with_equal_terms += usize::from(input[1] == 2 * term);
    }
    assert!(long > 100 && with_equal_terms > 10, "{long} {with_equal_terms}");
}

fn one(keys: &str) -> String {
    format!("input = [{{ name = 'a', {keys} }}]")
}

const SIZES: [usize; 5] = [4, 6, 9, 20, 50];

#[test]
fn strings_of_a_form_shrink_to_their_minimum() {
    let time = one("type = 'string', pattern = '<00..23>:<00..59>'");
    always_ends(&time, &SIZES, &|input| text(&input[0]) > "17:28", "\"17:29\"\n");
    let date = one("type = 'string', format = 'date'");
    always_ends(&date, &SIZES, &|input| text(&input[0]).ends_with("31"), "\"1900-01-31\"\n");
    let words = one("type = 'string', pattern = '[a-z]+( [a-z]+)*', len = [1, 99]");
    always_ends(
        &words,
        &SIZES[1..],
        &|input| text(&input[0]).matches(' ').count() > 1,
        "\"a a a\"\n",
    );
    let brackets = one("type = 'string', format = 'brackets', alphabet = '()[]', len = [2, 99]");
    always_ends(&brackets, &SIZES, &|input| text(&input[0]).contains("(["), "\"([])\"\n");
    let big = one("type = 'big_int', range = [0, '10^100']");
    let overflows = |input: &[Value]| text(&input[0]).parse::<u64>().is_err();
    always_ends(&big, &[30, 101], &overflows, "\"18446744073709551616\"\n");
}

#[test]
fn rules_are_kept_down_to_the_minimum() {
    let is_twice = |input: &[Value]| numbers(&input[0]).iter().any(|half| input[1] == 2 * half);
    always_ends(TWO_SUM, &SIZES, &is_twice, "[0,0]\n0\n");
    let odd = one("type = 'int', range = [-999, 999], step = 2");
    always_ends(&odd, &[999; 4], &|input| measure(&input[0]) < -41, "-43\n");
    let rotated = one(&format!("type = 'list', len = [1, 99], sorted = 'rotated', of = {DIGIT}"));
    always_ends(&rotated, &SIZES, &|input| !numbers(&input[0]).is_sorted(), "[1,0]\n");
    let is_deep = |input: &[Value]| numbers(&input[1]).contains(&3);
    always_ends(POSITIONS, &SIZES, &is_deep, "4\n1 1 3\n1 2 1 2\n");
    let has_range = |input: &[Value]| items(&input[3]).iter().any(|query| length(query) == 3);
    always_ends(KINDS, &SIZES, &has_range, "1 1\n1\n2 1 1\n");
    let has_late_k =
        |input: &[Value]| items(&input[1]).iter().any(|test| test[0] != 1 && test[3][0] != 0);
    always_ends(SUMS, &SIZES, &has_late_k, "1\n\n2 2 1\n1 3\na\n");
    let is_wide = |input: &[Value]| measure(&input[1]) > 1;
    always_ends(CONDITIONS, &SIZES, &is_wide, "1 2 1 2 999999997 7\n1 0\n");
}

#[test]
fn enumerates_each_input_that_meets_the_rules_once() {
    let list = "type = 'list', len = 3, of = { type = 'int', range = [0, 2] }";
    for (keys, count) in [
        ("type = 'int', range = [1, 10], step = 3", 4),
        ("type = 'int', range = [1, 10], where = 'a % 5 != 0'", 8),
        ("type = 'string', pattern = '<00..23>:<00..59>'", 1440),
        ("type = 'string', pattern = 'I <-10..10>|D (1|-1)'", 23),
        ("type = 'string', format = 'date', range = ['2024-01-01', '2024-12-31']", 366),
        ("type = 'string', format = 'brackets', len = 8", 14),
        ("type = 'big_int', range = [-12, 105]", 118),
        (&format!("{list}, sum = 3"), 7),
        (&format!("{list}, fixed = {{ last = 9 }}"), 9),
        ("type = 'list', len = 4, index = 'i', of = { type = 'int', range = [0, 'i'] }", 24),
        (
            "type = 'grid', rows = 3, cols = 3, cells = '01', symmetric = true, fixed = { diagonal = '0' }",
            8,
        ),
        (&format!("type = 'one_of', kinds = [{DIGIT}, {{ type = 'int', values = [-1, 0] }}]"), 11),
    ] {
        let inputs: Vec<Vec<Value>> = lone(keys).enumerate(0, 10_000).unwrap().collect();
        assert_eq!(inputs.len(), count, "{keys}");
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), count, "{keys}");
    }
}

#[test]
fn a_fixed_float_may_be_written_with_or_without_a_point() {
    let of = "of = { type = 'float', range = [1, 9] }";
    let matrix = format!("type = 'grid', rows = 2, cols = 2, {of}");
    for (keys, json, words) in [
        (format!("type = 'list', len = 2, fixed = {{ first = 0 }}, {of}"), "[0.0,1]", "0 1"),
        (
            format!("{matrix}, symmetric = true, fixed = {{ diagonal = 0 }}"),
            "[[0.0,2],[2.0,0]]",
            "0 2\n2 0",
        ),
        (format!("{matrix}, once = [-1]"), "[[-1.0,2],[2,2]]", "-1 2\n2 2"),
    ] {
        assert_eq!(lone(&keys).parse(json).err(), None);
        assert_eq!(shape(&format!("lines = ['a']\n{}", one(&keys))).parse(words).err(), None);
    }
}

#[test]
fn a_fixed_int_may_not_be_written_as_a_float() {
    let list = lone(&format!("type = 'list', len = 2, fixed = {{ first = 0 }}, of = {DIGIT}"));
    assert!(list.parse("[0,1]").is_ok() && list.parse("[0.0,1]").is_err());
    let grid = lone(&format!("type = 'grid', rows = 1, cols = 2, once = [-1], of = {DIGIT}"));
    assert!(grid.parse("[[-1,1]]").is_ok() && grid.parse("[[-1.0,1]]").is_err());
}

#[test]
fn a_fixed_letter_of_a_distinct_string_may_not_repeat_either() {
    let shape = lone("type = 'string', len = 2, distinct = true, fixed = { last = 'a' }");
    assert_eq!(shape.validate(&[json!("ba")]), Ok(()));
    assert!(shape.validate(&[json!("aa")]).unwrap_err().message.contains("it repeats 'a'"));
}

#[test]
fn the_count_of_a_list_that_ends_the_text_is_that_of_its_items() {
    let high = "{ name = 'x', type = 'int', range = ['n', 9] }";
    let row = format!("{{ name = 'r', type = 'list', len = 'n', of = {DIGIT} }}");
    for (tuple, good, bad) in [
        (format!("items = [{high}]"), "2\n2", "2\n1"),
        (format!("items = [{row}, {high}]"), "0 0 2\n0 0 2", "0 0 2\n0 0 1"),
        (format!("lines = ['r x'], items = [{row}, {high}]"), "0 0 2\n0 0 2", "0 0 2\n0 0 1"),
        (format!("lines = ['', 'x'], items = [{high}]"), "\n2\n\n2", "\n2\n\n1"),
    ] {
        let shape = shape(&format!(
            "lines = ['k', 'a']
            input = [{{ name = 'k', type = 'bool' }},
              {{ name = 'a', type = 'list', len = [1, 9], count = 'n', of = {{ type = 'tuple', {tuple} }} }}]"
        ));
        assert_eq!(shape.parse(&format!("1\n{good}\n")).err(), None);
        assert!(shape.parse(&format!("1\n{bad}\n")).unwrap_err().message.contains("from 2 to 9"));
    }
}
