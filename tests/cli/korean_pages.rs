//! `judge import` of whole pages in Korean.

use serde_json::json;

use crate::support::{Folder, lacks};

const PROGRAMMERS: &str = "문제 설명
상자의 무게가 담긴 배열 boxes가 주어질 때, 가장 무거운 상자의 무게를 return 하세요.

제한사항
상자는 1개 이상 1,000개 이하입니다.
boxes의 원소는 -50 이상 50 이하인 정수입니다.
입출력 예
boxes\tresult
[4, 9, 2]\t9
";

const BAEKJOON: &str = "가장 큰 화분
시간 제한\t메모리 제한\t제출
2 초\t256 MB\t7
문제
가장 큰 화분을 찾자. 빈 화분이 없음이 보장된다.
입력
첫 줄에 화분의 수 N(1 ≤ N ≤ 50)이 주어진다. 다음 N개의 줄에 화분의 키가 주어진다. 키는 99 이하의 자연수이다.
출력
가장 큰 키를 출력한다.
예제 입력 1 복사
2
4
9
예제 출력 1 복사
9
";

#[test]
fn a_programmers_page_is_enough_to_find_a_failing_input() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::empty()
        .with("page.txt", PROGRAMMERS)
        .with("right.py", "def solution(boxes):\n    return max(boxes)\n")
        .with("wrong.py", "def solution(boxes):\n    return max(boxes + [0])\n");
    folder
        .judge(&["import", "page.txt"])
        .exits(0)
        .says("Programmers: 1 example, 2 constraints read");
    let settings = folder.read("judge.toml");
    assert!(settings.contains("# 상자는 1개 이상 1,000개 이하입니다.\n"), "{settings}");
    folder.judge(&["stress", "right.py", "wrong.py", "--seed", "1"]).exits(1).says("[-1]");
}

#[test]
fn a_baekjoon_page_gives_limits_a_layout_and_its_promise() {
    let folder = Folder::empty().with("page.txt", BAEKJOON);
    let report = folder.json(&["import", "page.txt"]).exits(0).json();
    assert_eq!((&report["site"], &report["described"]), (&json!("baekjoon"), &json!(true)));
    assert_eq!(report["unread"], json!(["빈 화분이 없음이 보장된다."]));
    let settings = folder.read("judge.toml");
    for key in [r#"time_limit = "2s""#, r#"memory_limit = "256M""#, r#"lines = ["N", "a..."]"#] {
        assert!(settings.contains(key), "{settings}");
    }
    let input = folder.judge(&["generate", "--seed", "1"]).exits(0).stdout.clone();
    let numbers = Vec::from_iter(input.lines().map(|line| line.parse::<usize>().unwrap()));
    assert_eq!(numbers.len(), numbers[0] + 1, "{input}");
}
