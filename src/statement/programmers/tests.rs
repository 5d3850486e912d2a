use serde_json::{Value, json};

use crate::statement::Draft;
use crate::statement::tests::{draft_of, gibberish, page_of, tables};

const PLAIN: &str = "창고를 정리한 결과를 return 하는 solution 함수를 완성해 주세요.";
const BOXES: &str = "boxes\tresult\n[1, 2, 4]\t0";
const LIMITS: &str = "1 ≤ boxes의 길이 ≤ 50\n1 ≤ boxes의 원소 ≤ 99";

fn drafted(statement: &str, constraints: &str, table: &str) -> Draft {
    let text = format!("문제 설명\n{statement}\n\n제한사항\n{constraints}\n입출력 예\n{table}\n");
    draft_of(page_of(&text).unwrap())
}

/// The tables, of a page that must be read in full.
#[track_caller]
fn described(statement: &str, constraints: &str, table: &str) -> Value {
    tables(&drafted(statement, constraints, table))
}

#[test]
fn bounds_read_the_same_in_signs_and_in_words() {
    let expected = json!([{"name": "boxes", "type": "list", "len": [1, 100_000],
                           "of": {"type": "int", "range": [1, 99]}}]);
    let statement = "상자의 무게가 담긴 배열 boxes가 매개변수로 주어집니다.";
    for constraints in [
        "1 ≤ boxes의 길이 ≤ 105\n0 < boxes[i] < 100",
        "제한조건은 아래와 같다.\n1 ≤ boxes의 길이 ≤ 100'000\n1 ≤ boxes[i] ≤ 99\n즉, 무게는 두 자리를 넘지 못합니다.",
        "boxes의 길이는 1 이상 100,000 이하입니다.\nboxes의 각 원소는 100 미만인 자연수입니다.",
        "배열 boxes의 크기 : 10만 이하의 자연수\n원소는 0보다 크고 99보다 작거나 같습니다.",
        "boxes는 1개 이상 100,000개 이하의 정수로 이루어져 있으며, 각 원소는 1~99 사이입니다.",
        "상자는 1개 이상 100,000개 이하입니다.\n각 상자의 무게는 1kg 이상 99kg 이하입니다.",
    ] {
        assert_eq!(described(statement, constraints, BOXES), expected, "{constraints}");
    }
}

#[test]
fn strings_have_alphabets_and_formats() {
    let constraints = "tag는 길이가 2 이상 8 이하이며, 알파벳 소문자와 숫자, 밑줄(_)로만 구성되어 있습니다.\n\
                       side는 \"in\", \"out\" 중 하나입니다.\nat은 \"HH:MM\" 형식입니다.";
    let inputs =
        described(PLAIN, constraints, "tag\tside\tat\tresult\n\"a_1\"\t\"in\"\t\"09:30\"\t0");
    assert_eq!((&inputs[0]["len"], &inputs[0]["alphabet"]), (&json!([2, 8]), &json!("a-z0-9_")));
    assert_eq!(inputs[1]["values"], json!(["in", "out"]));
    assert_eq!(inputs[2]["pattern"], "<00..23>:<00..59>");
}

#[test]
fn named_columns_make_tuples_and_graphs() {
    let constraints = "2 ≤ n ≤ 9\n1 ≤ pipes의 길이 ≤ 20\npipes의 원소는 [a, b, 굵기] 형태입니다.\n\
                       1 ≤ a, b ≤ n, a ≠ b\n굵기는 1 이상 5 이하입니다.";
    let table = "n\tpipes\tresult\n3\t[[1, 2, 5], [2, 3, 1]]\t0";
    let items = &described(PLAIN, constraints, table)[1]["of"]["items"];
    assert_eq!((&items[1]["where"], &items[2]["range"]), (&json!("a != b"), &json!([1, 5])));

    let by_noun =
        "1 ≤ pipes의 길이 ≤ 9\npipes의 원소는 [입구의 굵기, 출구의 굵기] 형태입니다.\n1 ≤ 굵기 ≤ 5";
    let items = &described(PLAIN, by_noun, "pipes\tresult\n[[1, 2]]\t0")[0]["of"]["items"];
    assert_eq!((&items[0]["range"], &items[1]["range"]), (&json!([1, 5]), &json!([1, 5])));

    let connected = format!("{constraints}\n모든 탱크는 서로 연결되어 있습니다.");
    let pipes = &described(PLAIN, &connected, table)[1];
    assert_eq!((&pipes["type"], &pipes["connected"]), (&json!("graph"), &json!(true)));
}

#[test]
fn a_column_has_an_order_and_no_repeats() {
    let constraints = "1 ≤ (jobs의 길이 = m) ≤ 9\njobs의 원소는 [from, pay] 형태입니다.\n\
        from, pay는 1 ≤ from, pay ≤ 50인 자연수입니다.\njobs는 from을 기준으로 오름차순으로 정렬되어 있습니다.\n\
        jobs 배열에서 from은 중복되지 않습니다.\nshift_2.png";
    let jobs = &described(PLAIN, constraints, "jobs\tresult\n[[1, 5], [2, 3]]\t0")[0];
    assert_eq!((&jobs["sorted_by"], &jobs["distinct_by"]), (&json!(["from"]), &json!(["from"])));
    assert_eq!((&jobs["len"], &jobs["of"]["items"][1]["range"]), (&json!([1, 9]), &json!([1, 50])));
}

#[test]
fn lengths_are_said_in_many_ways() {
    let constraints = "tag는 알파벳 대문자 3글자로 이루어져 있습니다.\n\
        boxes는 최소 길이 2이고 최대 길이 8인 배열입니다.\nboxes의 모든 수는 0 이상 (boxes의 길이) 미만입니다.\n\
        1 ≤ k ≤ 8\nk는 boxes 길이의 약수입니다.";
    let inputs = described(PLAIN, constraints, "tag\tboxes\tk\tresult\n\"ABC\"\t[0, 1]\t2\t0");
    assert_eq!((&inputs[0]["len"], &inputs[0]["alphabet"]), (&json!(3), &json!("A-Z")));
    assert_eq!(inputs[1]["len"], json!([2, 8]));
    assert!(inputs[2]["where"].is_string());

    let gaps = format!("{LIMITS}\ngaps의 길이는 boxes의 길이 - 1입니다.\n0 ≤ gaps[i] ≤ 9");
    let inputs = described(PLAIN, &gaps, "boxes\tgaps\tresult\n[1, 2]\t[0]\t0");
    assert_eq!(inputs[1]["len"], "len(boxes)-1");
}

#[test]
fn a_legend_gives_the_cells_of_a_grid() {
    let constraints = "2 ≤ yard의 길이 = n ≤ 9\n2 ≤ yard[i]의 길이 = m ≤ 7\n\
                       yard[i]는 다음 3개의 문자로만 이루어져 있습니다.\nH : 강아지 집\nG : 잔디\nW : 웅덩이\n\
                       강아지 집은 하나만 존재합니다.";
    assert_eq!(
        described(PLAIN, constraints, "yard\tresult\n[\"HG\", \"GW\"]\t0")[0],
        json!({"name": "yard", "type": "grid", "rows": [2, 9], "cols": [2, 7], "cells": "GW", "once": "H"}),
    );
}

#[test]
fn the_introduction_restricts_the_input() {
    let statement = "오름차순으로 정렬된 서로 다른 정수 배열 boxes가 주어질 때, 답을 구해 주세요.";
    let boxes = &described(statement, LIMITS, BOXES)[0];
    assert_eq!((&boxes["sorted"], &boxes["distinct"]), (&json!(true), &json!(true)));
    assert_eq!(described("중복되는 무게는 없습니다.", LIMITS, BOXES)[0]["distinct"], true);
}

#[test]
fn a_promise_that_nothing_enforces_is_unread_wherever_it_stands() {
    for promise in [
        "상자를 모두 실을 수 있는 입력만 주어집니다.",
        "가장 무거운 상자는 항상 맨 뒤에 있음이 보장됩니다.",
        "boxes의 원소는 모두 2의 거듭제곱입니다.",
        "트럭의 색은 모두 다릅니다.",
        "빈 트럭은 항상 존재합니다.",
    ] {
        assert_eq!(drafted(&format!("{PLAIN} {promise}"), LIMITS, BOXES).unread, [promise]);
        assert_eq!(drafted(PLAIN, &format!("{LIMITS}\n{promise}"), BOXES).unread, [promise]);
    }
}

#[test]
fn a_sentence_with_its_own_subject_is_not_said_of_the_one_before() {
    let constraints = "yard는 N x N 크기의 2차원 배열이며, N의 범위는 1 ≤ N ≤ 30입니다.\n\
        yard의 각 원소는 그 칸에 쌓여 있는 돌의 수를 나타내며, 0 이상 9 이하의 정수입니다.";
    let yard = &described(PLAIN, constraints, "yard\tresult\n[[1, 2], [2, 3]]\t0")[0];
    assert_eq!(yard["of"]["range"], json!([0, 9]));
}

#[test]
fn what_follows_a_condition_is_not_enforced() {
    let condition = "k가 홀수이면 상자가 가볍고, k는 5 이하입니다.";
    let draft = drafted(PLAIN, &format!("1 ≤ k ≤ 9\n{condition}"), "k\tresult\n2\t0");
    assert_eq!(draft.inputs[0].table["range"], json!([1, 9]));
    assert_eq!(draft.unread, [condition]);
}

#[test]
fn remarks_and_the_limits_of_some_tests_are_no_constraints() {
    let remarks = "boxes[i]는 i + 1번 상자의 무게를 의미합니다.\n무게가 같은 상자가 있을 수 있습니다.\n\
                   실을 상자가 없으면 -1을 return 합니다.\n정확성 테스트 케이스 제한사항\n1 ≤ boxes의 길이 ≤ 5";
    assert_eq!(described(PLAIN, &format!("{LIMITS}\n{remarks}"), BOXES)[0]["len"], json!([1, 50]));
}

#[test]
fn what_the_examples_only_suggest_is_listed_as_assumed() {
    let constraints = "a, b의 길이는 9 이하입니다.\na, b의 원소는 1 이상 9 이하입니다.";
    let draft = drafted(PLAIN, constraints, "a\tb\tresult\n[1, 2]\t[3, 4]\t0");
    assert_eq!(draft.inputs[1].table["len"], "len(a)");
    let assumed = ["a is not empty", "b is not empty", "b is as long as a"];
    assert_eq!(draft.unread, assumed.map(|text| format!("assumed: {text}")));

    let draft =
        drafted(PLAIN, "1 ≤ n ≤ 9\n0 ≤ g[i][j] ≤ 1", "n\tg\tresult\n2\t[[0, 1], [1, 0]]\t0");
    assert_eq!(draft.unread, ["assumed: g is n by n"]);
    assert_eq!(
        (&draft.inputs[1].table["rows"], &draft.inputs[1].table["cols"]),
        (&json!("n"), &json!("rows"))
    );
}

#[test]
fn strings_with_fields_are_made_like_the_examples() {
    let template = "orders의 원소는 \"PUT 선반 이름\" 또는 \"TAKE 선반\" 형태입니다.";
    let table = "orders\tresult\n[\"PUT 1 jar\", \"PUT 12 c++\", \"TAKE 3\", \"TAKE 1\"]\t0";
    let draft = drafted(PLAIN, &format!("1 ≤ orders의 길이 ≤ 9\n{template}"), table);
    assert_eq!(draft.inputs[0].table["of"]["pattern"], r"PUT <1..12> (c\+\+|jar)|TAKE <1..3>");
    assert_eq!(draft.unread[0], template);
    assert!(draft.unread[1].starts_with("assumed: the fields of orders[i]"));
}

#[test]
fn a_parameter_may_be_named_like_a_particle() {
    let draft = drafted("정수 n가, 가가 주어집니다.", "1 ≤ n ≤ 9", "n\t가\tresult\n1\t2\t3");
    assert_eq!(draft.inputs.len(), 2);
}

#[test]
fn no_run_of_words_panics() {
    let words =
        "boxes 의 길이 는 ( ) [ ] , 1 ≤ = x 이상 이고 \" 중복 없습니다 . 만 억 주어집니다 : ~ 0";
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let text = gibberish(rng, words, 8);
        assert_eq!(drafted(&text, &format!("{LIMITS}\n{text}"), BOXES).inputs.len(), 1, "{text}");
    }
}
