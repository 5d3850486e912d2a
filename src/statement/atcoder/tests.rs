use serde_json::{Value, json};

use crate::statement::tests::{draft_of, page_of, tables};
use crate::statement::{Draft, Page};

fn page(constraints: &str, format: &str, sample: &str) -> Page {
    let text = format!(
        "C - Crates\nTime Limit: 3 sec / Memory Limit: 1024 MiB\n\nProblem Statement\nWeigh them.\n\n\
         Constraints\n{constraints}\nInput\nRead the following from Standard Input:\n\n{format}\n\
         Output\nPrint the total.\n\nSample Input 1\nCopy\n{sample}\nSample Output 1\nCopy\n1\n"
    );
    page_of(&text).unwrap()
}

fn drafted(constraints: &str, format: &str, sample: &str) -> Draft {
    draft_of(page(constraints, format, sample))
}

/// The layout and the tables, of a page that must be read in full.
#[track_caller]
fn described(constraints: &str, format: &str, sample: &str) -> (String, Value) {
    let draft = drafted(constraints, format, sample);
    let tables = tables(&draft);
    (draft.lines.unwrap().join(" / "), tables)
}

#[test]
fn every_kind_of_copy_gives_the_same_description() {
    let sample = "2 1\n7 8";
    let expected = described("1≤K≤N≤50\n1≤Wi≤10^9", "N K\nW1 W2 … WN", sample);
    assert_eq!(expected.0, "N K / W");
    assert_eq!(expected.1[2]["of"]["range"], json!([1, 1_000_000_000]));
    let constraints = "1≤K≤N≤50\n1≤W \ni\n\u{200b}\n ≤10 \n9\n ";
    let format = "N \nK\nW \n1\n\u{200b}\n  \n… \nW \nN\n\u{200b}\n ";
    assert_eq!(described(constraints, format, sample), expected);
    let trimmed = |text: &str| text.replace(" \n", "\n");
    assert_eq!(described(&trimmed(constraints), &trimmed(format), sample), expected);
    let tex = "- $1 \\leq K \\leq N \\leq 50$\n- $1 \\leq W_i \\leq 10^{9}$";
    assert_eq!(described(tex, "$N$ $K$\n$W_1$ $\\ldots$ $W_N$", sample), expected);
}

#[test]
fn blocks_are_rows_grids_and_tests() {
    let constraints = "1≤N≤9\n0≤Xi,Yi≤9\n(Xi,Yi)≠(Xj,Yj) if i≠j.";
    let (_, points) = described(constraints, "N\nX1 Y1\n⋮\nXN YN", "2\n0 1\n1 0");
    assert_eq!((&points[1]["len"], &points[1]["distinct"]), (&json!("N"), &json!(true)));

    let format = "H W\nC1,1C1,2…C1,W\n⋮\nCH,1CH,2…CH,W";
    let (_, grid) = described("1≤H,W≤9\nCi,j is . or #.", format, "1 2\n.#");
    assert_eq!(
        grid[2],
        json!({"name": "C", "type": "grid", "rows": "H", "cols": "W", "cells": ".#"})
    );

    let constraints = "1≤T≤9\n1≤N≤50\nS is a string of length N consisting of 0 and 1.\n\
                       The sum of N over all test cases is at most 99.";
    let format = "T\ncase1\n⋮\ncaseT\nEach of the cases has this format:\nN\nS";
    let (_, tests) = described(constraints, format, "1\n3\n101");
    assert_eq!(tests[1]["sums"], json!({"N": 99}));
    assert_eq!(tests[1]["of"]["items"][1]["alphabet"], "01");
}

#[test]
fn a_constraint_that_is_not_understood_is_unread() {
    let draft = drafted("1≤N≤9\nN is the size of some crate.", "N", "4");
    assert_eq!(draft.unread, ["N is the size of some crate."]);
}

#[test]
fn a_length_whose_formula_was_not_copied_is_unread() {
    for constraint in ["S is a length- string.", "S is an -character string."] {
        assert_eq!(drafted(constraint, "S", "abc").unread[0], constraint);
    }
}

#[test]
fn a_format_that_the_sample_does_not_have_is_refused() {
    let page = page("1≤N≤9", "N\nW1 … WN", "2\n7");
    assert!(page.inputs.is_err());
    assert_eq!(page.settings.time_limit.unwrap().value, "3s");
    assert_eq!(page.settings.memory_limit.unwrap().value, "1024M");
}
