use serde_json::{Value, json};

use crate::statement::model::{Order, Page};
use crate::statement::tests::{draft_of, page_of, tables};
use crate::statement::{Draft, draft};

const LIST: &str = "1 <= nums.length <= 50\n0 <= nums[i] <= 99";
const PLAIN: &str = "You are given an integer array nums. Return its weight.";

fn page_with(statement: &str, input: &str, output: &str, constraints: &str) -> Option<Page> {
    let text = format!(
        "{statement}\n\nExample 1:\n\nInput: {input}\nOutput: {output}\n\nConstraints:\n\n{constraints}\n"
    );
    page_of(&text)
}

fn drafted(statement: &str, input: &str, constraints: &str) -> Draft {
    let output = if input.starts_with('[') { "[null,null,0]" } else { "0" };
    draft_of(page_with(statement, input, output, constraints).unwrap())
}

/// The tables, of a page that must be read in full.
#[track_caller]
fn described(statement: &str, input: &str, constraints: &str) -> Value {
    tables(&drafted(statement, input, constraints))
}

fn unread_of_list(statement: &str) -> Vec<String> {
    drafted(statement, "nums = [1,2,3]", LIST).unread
}

#[test]
fn bounds_are_read_however_powers_were_copied() {
    let expected = json!([
        {"name": "nums", "type": "list", "len": [1, 100_000],
         "of": {"type": "int", "range": [i32::MIN, i32::MAX]}},
        {"name": "k", "type": "int", "range": [1, "len(nums)"]},
    ]);
    for constraints in [
        "n == nums.length\n1 <= k <= n <= 105\n-231 <= nums[i] <= 231 - 1",
        "1 <= k <= nums.length <=^ 10^5\n-2^31 <= nums[i] < 2³¹",
    ] {
        assert_eq!(described(PLAIN, "nums = [4,5], k = 2", constraints), expected);
    }
}

#[test]
fn the_introduction_restricts_the_input() {
    let statement = "Given a sorted array nums of distinct integers, return its weight.";
    let nums = &described(statement, "nums = [1,2]", LIST)[0];
    assert_eq!((&nums["sorted"], &nums["distinct"]), (&json!(true), &json!(true)));

    let statement = "Take a pen. You are given two binary strings a and b of lengths n and m.";
    let strings = described(statement, r#"a = "01", b = "1""#, "1 <= n <= 9\n1 <= m <= 5");
    assert_eq!(strings[1], json!({"name": "b", "type": "string", "len": [1, 5], "alphabet": "01"}));
}

#[test]
fn a_promise_that_nothing_enforces_is_unread() {
    for promise in [
        "It is guaranteed that some wheel can turn.",
        "You may assume that the lamps are never all off.",
        "You are given an array nums of prime numbers.",
        "You are given an array nums, the parents in a tree of nodes.",
        "nums is a subset of the days of a leap year.",
        "You are given an array nums of prime numbers, not necessarily distinct.",
        "You are given an array nums, which may contain duplicates and is a palindrome.",
        "You are given an array nums whose length is a power of two.",
        "You are given n non-zero integers.",
        "nums never contains zero.",
        "nums starts with its smallest item.",
    ] {
        assert_eq!(unread_of_list(&format!("{PLAIN} {promise}")), [promise]);
    }
    let listed = "You are given an array nums with the following properties:\n\nIts ends agree.\n\n\
        Return its weight.";
    assert_eq!(unread_of_list(listed), ["Its ends agree."]);
}

#[test]
fn a_promise_is_noticed_however_long_its_sentence() {
    let pairs = "(1, 2), ".repeat(30);
    for promise in [
        format!("It is guaranteed that no two neighbours are {pairs}or (3, 4)."),
        format!("You are given an array nums of prime numbers, never {pairs}or (3, 4)."),
    ] {
        assert_eq!(unread_of_list(&format!("{PLAIN} {promise}")), [promise]);
    }
}

#[test]
fn a_bracket_that_is_never_closed_does_not_hide_the_next_sentences() {
    let statement = "Given an array nums, return its weight in (0, 9]. The array is sorted.";
    assert_eq!(described(statement, "nums = [1,2]", LIST)[0]["sorted"], true);
}

#[test]
fn a_word_before_numbers_is_about_each() {
    let list = |rule: &str| described(PLAIN, "nums = [2,4]", &format!("{LIST}\n{rule}"))[0].clone();
    let even = list("nums consists of even integers.");
    assert_eq!((&even["len"], &even["of"]["step"]), (&json!([1, 50]), &json!(2)));
    assert_eq!(list("nums consists of positive integers.")["of"]["range"], json!([1, 99]));
}

#[test]
fn text_around_the_constraints_is_not_lost() {
    let promise = "It is guaranteed that a wheel turns.";
    let page = page_with(PLAIN, "nums = [1]", &format!("0\n\n{promise}"), LIST).unwrap();
    assert_eq!(draft_of(page).unread, [promise]);
    let constraints = format!("Accepted items are rare.\n{LIST}\nAccepted\n12.5K");
    assert_eq!(drafted(PLAIN, "nums = [1]", &constraints).unread, ["Accepted items are rare."]);
}

#[test]
fn the_task_is_no_promise() {
    for task in [
        "Given an array nums, split it so that every part is sorted.",
        "A cut is fair if:\n\nAll the pieces are distinct.\nEach piece is a palindrome.",
        "The charm of a list is the number of distinct values in it.",
        "It is guaranteed that a cut exists under the given constraints.",
    ] {
        assert_eq!(unread_of_list(&format!("{PLAIN}\n\n{task}")), [""; 0], "{task}");
    }
}

#[test]
fn a_constraint_is_read_whole_or_is_unread() {
    for constraint in [
        "nums is sorted, except for one item.",
        "nums is wobbly.",
        "nums may contain duplicate values but no triples.",
        "nums[i] != nums[i + 2]",
        "nums[i] <= 5/0",
    ] {
        let draft = drafted(PLAIN, "nums = [1,2,3]", &format!("{LIST}\n{constraint}"));
        assert_eq!(draft.unread, [constraint]);
    }
    let constraints =
        "1 <= s.length <= 99\ns consists of letters and spaces.\ns has at most 3 words.";
    let draft =
        drafted("You are given a string s. Return its weight.", r#"s = "a b""#, constraints);
    assert_eq!(draft.unread, ["s has at most 3 words."]);
    assert_eq!(draft.inputs[0].table["len"], json!([1, 99]));
}

#[test]
fn a_pair_that_adds_up_is_built_and_not_hoped_for() {
    let statement = "Given an array nums and an integer goal, pick two elements that sum to goal.";
    let constraints = format!("{LIST}\n0 <= goal <= 198\nThere is exactly one such pair.");
    let goal = &described(statement, "nums = [1,2,7], goal = 9", &constraints)[1];
    assert_eq!((&goal["sum_of"], &goal["unique"]), (&json!("nums"), &json!(true)));

    for task in [PLAIN, "Given nums and goal, pick two elements whose sum is closest to goal."] {
        let other_task = drafted(task, "nums = [1,2,7], goal = 9", &constraints);
        assert_eq!(other_task.unread, ["There is exactly one such pair."]);
    }
}

#[test]
fn strings_have_alphabets_and_formats() {
    let statement = "You are given a string s. Return its weight.";
    for (value, constraint, key, expected) in [
        ("a#", "s has only lowercase letters and the characters # and %.", "alphabet", "a-z#%"),
        ("09:30", "s is a valid time in the format \"HH:MM\".", "pattern", "<00..23>:<00..59>"),
        ("70", "s consists of digits.\ns has no leading zeros.", "pattern", "0|[1-9][0-9]*"),
    ] {
        let constraints = format!("1 <= s.length <= 5\n{constraint}");
        assert_eq!(described(statement, &format!("s = {value:?}"), &constraints)[0][key], expected);
    }
}

#[test]
fn a_grid_has_rows_of_one_length() {
    let constraints = "1 <= grid.length, grid[i].length <= 9\ngrid[i][j] is either 'a' or 'b'.";
    let statement = "You are given a matrix grid. Return its weight.";
    let grid = &described(statement, r#"grid = [["a","b"],["b","b"]]"#, constraints)[0];
    assert_eq!((&grid["type"], &grid["of"]["values"]), (&json!("grid"), &json!(["a", "b"])));
}

#[test]
fn what_is_said_of_a_row_is_not_said_of_the_list() {
    let statement = "You are given an array rows. Return its weight.";
    let constraints = "1 <= rows.length, rows[i].length <= 9\n0 <= rows[i][j] <= 9";
    for rule in ["rows[i] is strictly increasing.", "rows[i] has no repeated values."] {
        let rows =
            &described(statement, "rows = [[1,2],[3]]", &format!("{constraints}\n{rule}"))[0];
        assert_eq!((rows.get("distinct"), &rows["of"]["distinct"]), (None, &json!(true)));
    }
}

#[test]
fn an_index_that_counts_from_one_is_unread() {
    let statement = "You are given a 1-indexed array nums. Return its weight.";
    let draft = drafted(statement, "nums = [1,2]", &format!("{LIST}\nnums[1] != 0"));
    assert_eq!(draft.unread, ["nums[1] != 0"]);
}

#[test]
fn columns_are_named_and_ordered() {
    let statement = "You are given an array shifts, where shifts[i] = [starti, endi].";
    let constraints = "1 <= shifts.length <= 9\n0 <= starti < endi <= 24\n\
        shifts is sorted by starti in ascending order.";
    let shifts = &described(statement, "shifts = [[1,5],[2,3]]", constraints)[0];
    assert_eq!(shifts["sorted_by"], json!(["starti"]));
    assert_eq!(shifts["of"]["items"][1]["range"], json!(["starti+1", 24]));
}

#[test]
fn another_subscript_is_forgiven_unless_it_compares_rows() {
    let statement = "You are given an array spots, where spots[j] = [xj, yj].";
    let [input, length] = ["spots = [[1,5],[2,3]]", "1 <= spots.length <= 9"];
    let spots = &described(statement, input, &format!("{length}\n0 <= xi, yi <= 7"))[0];
    assert_eq!(spots["of"]["items"][1]["range"], json!([0, 7]));
    let draft = drafted(statement, input, &format!("{length}\n0 <= xj, yj <= 7\nxi != yj"));
    assert_eq!(draft.unread, ["xi != yj"]);
}

#[test]
fn edges_make_a_graph_under_the_name_that_the_example_has() {
    let statement = "There is an undirected graph of n nodes, where edges[i] = [ai, bi].";
    let constraints = "2 <= n <= 9\n1 <= edges.length <= 20\n0 <= ai, bi < n\nai != bi\n\
        There are no repeated edges.\nThe graph is connected.";
    let expected = json!({"name": "links", "type": "graph", "nodes": "n", "edges": [1, 20],
        "connected": true, "first": 0});
    assert_eq!(described(statement, "n = 3, links = [[0,1],[2,1]]", constraints)[1], expected);
}

#[test]
fn a_search_tree_has_distinct_nodes() {
    let statement = "Given the root of a binary search tree, return its weight.";
    let constraints =
        "The number of nodes in the tree is in the range [1, 104].\n0 <= Node.val <= 9";
    let expected = json!({"name": "root", "type": "binary_tree", "nodes": [1, 10_000],
        "distinct": true, "search": true, "of": {"type": "int", "range": [0, 9]}});
    assert_eq!(described(statement, "root = [1,null,2]", constraints)[0], expected);
}

#[test]
fn a_design_problem_has_methods_that_need_an_item() {
    let statement = "Implement the Pile class:\n\nPile(int most) Makes a pile.\n\
        void push(int x) Puts x on top.\nint pop() Takes the top.";
    let calls = "[\"Pile\",\"push\",\"pop\"]\n[[700],[0],[]]";
    let constraints = "0 <= x < most\nAt most 300 calls will be made.\nAll calls to pop are valid.";
    let draft = drafted(statement, calls, constraints);
    let expected = json!([
        {"name": "push", "adds": true,
         "arguments": [{"name": "x", "type": "int", "range": [0, "most-1"]}]},
        {"name": "pop", "removes": true, "needs_item": true},
    ]);
    assert_eq!(draft.inputs[0].table["methods"], expected);
    assert_eq!(draft.unread, ["assumed: most <= 700"]);
}

#[test]
fn the_statement_says_how_answers_are_compared() {
    let settings = |task: &str, output| {
        page_with(&format!("{PLAIN} {task}"), "nums = [1]", output, LIST).unwrap().settings
    };
    let order = |task, output| settings(task, output).order.map(|stated| stated.value);
    assert_eq!(order("Return the peaks in any order.", "[1]"), Some(Order::Outer));
    assert_eq!(order("Return the subsets in any order.", "[[1]]"), Some(Order::EveryDepth));
    assert_eq!(order("Return the paths in any order.", "[[1]]"), Some(Order::Outer));
    assert_eq!(order("You may visit the shops in any order.", "[1]"), None);

    let tolerance = settings("Answers within 10-6 are accepted.", "1.0").tolerance;
    assert_eq!(tolerance.unwrap().value, 1e-6);
    assert!(settings("If several cuts are best, return any.", "[1]").several_answers.is_some());
    assert!(
        settings("If several cuts are best, return the first.", "[1]").several_answers.is_none()
    );
}

#[test]
fn an_explanation_may_show_that_more_than_the_order_is_free() {
    let statement = format!("{PLAIN} Return the parts in any order.");
    for (other, needs_checker) in [("[5,1]", false), ("[2,4]", true)] {
        let output = format!("[1,5]\nExplanation: {other} is also accepted.");
        let settings = page_with(&statement, "nums = [6]", &output, LIST).unwrap().settings;
        assert_eq!(settings.several_answers.is_some(), needs_checker, "{other}");
    }
}

#[test]
fn a_part_that_was_not_pasted_is_an_assumption() {
    let unread = drafted("", "nums = [1]", LIST).unread;
    assert_eq!(unread, [super::NO_STATEMENT]);
    let examples = "Example 1:\nInput: n = 4\nOutput: 8\n";
    assert!(page_of(examples).is_none());
}

/// Words that the phrases look for, so that random sentences get past their first token.
const WORDS: &str = "(nums|grid|s|k|n|i|0|1|105|231|is|are|of|in|the|a|each|and|or|by|given|sorted\
    |distinct|length|range|consists|at most|x|'a'|<=|<|==|!=|-|\\*|/|\\^|,|\\.|:|\\[|\\]|\\(|\\)|é|\n)";

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(100))]

    #[test]
    fn every_constraint_is_read_or_unread(
        words in proptest::collection::vec(proptest::string::string_regex(WORDS).unwrap(), 0..14),
    ) {
        let text = words.join(" ");
        let input = r#"nums = [1,2], grid = [[1]], s = "a", k = 1"#;
        let page = page_with(&format!("{PLAIN} Given {text}"), input, "0", &text).unwrap();
        if let Ok(draft) = draft(&page.inputs.unwrap(), &page.sentences, &[]) {
            for sentence in page.sentences.iter().filter(|sentence| !sentence.is_understood) {
                proptest::prop_assert!(draft.unread.contains(&sentence.text));
            }
        }
    }
}
