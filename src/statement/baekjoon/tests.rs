use serde_json::{Value, json};

use crate::statement::Draft;
use crate::statement::model::Page;
use crate::statement::tests::{draft_of, gibberish, page_of, tables};

const HEADER: &str =
    "문제\n랭킹\n화분\n시간 제한\t메모리 제한\t제출\n0.5 초 (추가 시간 없음)\t256 MB\t7";

fn page(header: &str, input: &str, sample: &str) -> Page {
    let text = format!(
        "{header}\n문제\n화분을 센다.\n입력\n{input}\n출력\n답을 출력한다.\n\
         예제 입력 1 복사\n{sample}\n예제 출력 1 복사\n0\n"
    );
    page_of(&text).unwrap()
}

fn drafted(input: &str, sample: &str) -> Draft {
    draft_of(page(HEADER, input, sample))
}

/// The layout and the tables, of a page that must be read in full.
#[track_caller]
fn described(input: &str, sample: &str) -> (Vec<String>, Value) {
    let draft = drafted(input, sample);
    let tables = tables(&draft);
    (draft.lines.unwrap(), tables)
}

#[test]
fn the_header_gives_the_limits_and_the_special_judge() {
    let input = "첫 줄에 화분의 수 N이 주어진다.";
    let settings = page(HEADER, input, "1").settings;
    assert_eq!(settings.time_limit.unwrap().value, "0.5s");
    assert_eq!(settings.memory_limit.unwrap().value, "256M");
    assert_eq!(settings.several_answers, None);
    assert!(page(&format!("스페셜 저지\n{HEADER}"), input, "1").settings.several_answers.is_some());
}

#[test]
fn formulas_read_the_same_however_they_were_copied() {
    let expected = json!([
        {"name": "N", "type": "int", "range": [1, 100_000]},
        {"name": "H", "type": "list", "len": "N", "of": {"type": "int", "range": [0, 9]}},
    ]);
    for input in [
        "첫 줄에 화분의 수 N이 주어진다. (1 ≤ N ≤ 105) 다음 줄에 키 H1, H2, ..., HN이 주어진다. (0 ≤ Hi ≤ 9)",
        "첫 줄에 화분의 수 \n$N$이 주어진다. \n$(1 \\le N \\le 10^5)$\n\n다음 줄에 키 \n$H_1, \\dots, H_N$이 주어진다.\n\
         제한\n$0 \\le H_i \\le 9$",
        "첫 줄에 N$N$이 주어진다. (1≤N≤105$1 \\le N \\le 10^5$)\n다음 줄에 키 Hi$H_i$가 주어진다. 키는 9 이하의 음이 아닌 정수이다.",
    ] {
        assert_eq!(
            described(input, "4\n5 0 2 2"),
            (vec!["N".into(), "H".into()], expected.clone())
        );
    }
}

#[test]
fn repeated_lines_and_tests_are_lists() {
    let input = "첫 줄에 화분의 수 N(2 ≤ N ≤ 9)과 호스의 수 M(1 ≤ M ≤ 20)이 주어진다. \
                 둘째 줄부터 M+1번째 줄까지 호스의 정보가 주어진다. 각 줄에는 서로 다른 두 정수 p, q가 주어진다. (1 ≤ p, q ≤ N)";
    let (lines, inputs) = described(input, "3 2\n1 2\n3 1");
    assert_eq!(lines, ["N M", "rows"]);
    assert_eq!(
        (&inputs[2]["len"], &inputs[2]["of"]["items"][1]["where"]),
        (&json!("M"), &json!("p != q"))
    );

    let input = "첫 줄에 테스트 케이스의 수 T(1 ≤ T ≤ 5)가 주어진다. \
                 각 테스트 케이스는 한 줄로 이루어져 있고, 30 이하의 자연수 K가 주어진다.";
    let (_, inputs) = described(input, "2\n7\n30");
    assert_eq!(inputs[1]["of"]["items"], json!([{"name": "K", "type": "int", "range": [1, 30]}]));
}

#[test]
fn the_samples_tell_how_wide_a_grid_is() {
    let input = "첫 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 9) 다음 R개의 줄에 정원의 지도가 주어진다. \
                 '.'은 흙, '*'은 꽃을 의미한다.";
    let (lines, inputs) = described(input, "2 4\n.*..\n**..");
    assert_eq!(lines, ["R C", "a..."]);
    assert_eq!(
        inputs[2],
        json!({"name": "a", "type": "grid", "rows": "R", "cols": "C", "cells": ".*"})
    );

    let unread = drafted(input, "2 2\n.*\n**").unread;
    assert_eq!(unread, ["assumed: the number of values in a, which the examples leave open"]);
}

#[test]
fn a_number_in_a_list_is_not_its_count() {
    let input = "첫 줄에 N(1 ≤ N ≤ 50)이 주어진다. 다음 줄에 팻말에 적힌 수 N개가 주어진다. 적힌 수는 7 이하의 자연수이다.";
    let (_, inputs) = described(input, "2\n7 1");
    assert_eq!((&inputs[0]["range"], &inputs[1]["of"]["range"]), (&json!([1, 50]), &json!([1, 7])));
}

#[test]
fn a_layout_that_a_sample_breaks_is_not_drafted() {
    let input = "첫 줄에 N이 주어진다. 다음 N개의 줄에 x와 y가 주어진다.";
    assert!(page(HEADER, input, "2\n1 2\n3 4").inputs.is_ok());
    for sample in ["2\n1 2", "2\n1 2\n3 4\n0 0", "2\n1 2\n3"] {
        assert!(page(HEADER, input, sample).inputs.is_err(), "{sample}");
    }
}

#[test]
fn no_run_of_words_panics() {
    let words =
        "첫 줄에 N A1 AN ... , ( ) [ ] $ ≤ 2 개의 줄 부터 째 각 테스트 케이스 주어진다 . 이 두 와";
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let text = gibberish(rng, words, 7);
        assert!(
            page(HEADER, &format!("첫 줄에 {text} 주어진다."), "2").settings.time_limit.is_some()
        );
    }
}
