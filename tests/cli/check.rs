//! `judge check`: from a solution to the cause of its first failure.

use serde_json::{Value, json};

use crate::support::{Folder, ROOT, judge, lacks, toolchain};

const LIST: &str = "input = [{ name = 'a', type = 'list', len = [1, 30], of = { type = 'int', range = [0, 9] } }]\n";
const LONG_LIST: &str = "time_limit = '1s'\n\
    input = [{ name = 'a', type = 'list', len = [1, 200000], of = { type = 'int', range = [0, 1e9] } }]\n";
/// Counts the items that are at least 5.
const RIGHT: &str = "def solution(a):\n    return len([x for x in a if x >= 5])\n";

fn problem(config: &str) -> Folder {
    Folder::problem(config, &[("[1,7]", "1")]).with("right.py", RIGHT)
}

/// With time to spare on a busy machine. It ends as soon as it has the cause.
fn finding(folder: &Folder, solutions: &[&str]) -> Value {
    let arguments = [&["check", "--seed=1", "--for=10m"], solutions].concat();
    folder.json(&arguments).exits(1).json()["finding"].clone()
}

#[test]
fn a_wrong_answer_is_shrunk_and_one_edit_is_found_in_each_language() {
    #[rustfmt::skip]
    let sources = [
        ("py", "def solution(a):\n    return sum(x > 5 for x in a)\n"),
        ("js", "function solution(a) {\n  return a.filter((x) => x > 5).length\n}\n"),
        ("cpp", "int solution(vector<int> a) { int n = 0;\n  for (int x : a) n += x > 5;\n  return n; }\n"),
        ("java", "class Solution { int solution(int[] a) { int n = 0;\n  for (int x : a) if (x > 5) n++;\n  return n; } }\n"),
    ];
    for (extension, source) in sources {
        if lacks(&["python3", toolchain(extension)]) {
            continue;
        }
        let name = format!("mine.{extension}");
        let folder = problem(LIST).with(&name, source);
        let found = finding(&folder, &[&name, "right.py"]);
        assert_eq!(
            [&found["input"], &found["expected"], &found["stage"]],
            ["[5]\n", "1\n", "search"]
        );
        let line = source.lines().nth(1).unwrap();
        assert_eq!(
            [&found["fix"]["from"], &found["fix"]["to"]],
            [line, &line.replace("x > 5", "x >= 5")]
        );
        assert!(found["fix"]["inputs"].as_u64() > Some(100) && found["line"] == 2, "{found}");
        assert_eq!(folder.read(&name), source);
    }
}

#[test]
fn no_edit_is_shown_that_mends_only_the_smallest_input() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("mine.py", "def solution(a):\n    return int(a[-1] > 5)\n");
    assert_eq!(finding(&folder, &["mine.py", "right.py"])["fix"], Value::Null);
}

#[test]
fn no_edit_is_shown_that_only_moves_a_limit() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "def solution(a):\n    return len([x for x in a[:100] if x >= 5])\n";
    let folder = problem(&LIST.replace("30", "1000")).with("mine.py", source);
    let finished = folder.judge(&["check", "mine.py", "right.py", "--for=10m"]).exits(1);
    finished.says("101 items").never_says("With this edit").says("None of the one-line edits");
}

#[test]
fn a_search_for_an_edit_that_is_cut_short_says_so() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("mine.py", "def solution(a):\n    return len(a) - 2\n");
    let finished = folder.judge(&["check", "mine.py", "right.py", "--for=1ms"]).exits(1);
    finished.says("The time ran out").says("longer --for");
}

#[test]
fn an_edit_with_too_few_checked_answers_is_neither_shown_nor_denied() {
    if lacks(&["python3"]) {
        return;
    }
    let other = RIGHT.replace("    return", "    assert a == [1, 7] or len(a) == 1\n    return");
    let folder = problem(LIST).with("mine.py", RIGHT.replace(">=", ">")).with("other.py", other);
    let finished =
        folder.judge(&["check", "mine.py", "other.py", "--seed=1", "--for=10m"]).exits(1);
    finished.says("too few answers could be checked").never_says("With this edit");
}

#[test]
fn a_kept_finding_is_explained_with_its_unread_constraints() {
    let folder = Folder::problem(&format!("unread = ['a has a 7']\n{LIST}"), &[])
        .with("mine.rs", "pub fn solution(a: Vec<i32>) -> i32 { a[1] }");
    folder.judge(&["check", "mine.rs"]).exits(1).says("a has a 7");
    for format in ["--format=text", "--format=json", "--format=markdown"] {
        folder.judge(&["explain", "mine.rs", format]).exits(0).says("a has a 7");
    }
}

#[test]
fn a_crash_has_its_line_and_cause_in_each_language() {
    #[rustfmt::skip]
    let sources = [
        ("py", "def solution(a):\n    return int(a[1] > 4)\n", "out of bounds"),
        ("js", "function solution(a) {\n  return Number(a[1].valueOf() > 4)\n}\n", "is missing"),
        ("java", "class Solution { int solution(int[] a) {\n  return a[1] > 4 ? 1 : 0;\n} }\n", "out of bounds"),
        ("cpp", "int solution(vector<int> a) {\n  return a[1] > 4;\n}\n", "out of bounds"),
        ("rs", "fn solution(a: Vec<i32>) -> i32 {\n  (a[1] > 4) as i32\n}\n", "out of bounds"),
    ];
    for (extension, source, cause) in sources {
        if !lacks(&[toolchain(extension)]) {
            let name = format!("mine.{extension}");
            let found = finding(&problem(LIST).with(&name, source), &[&name]);
            assert_eq!(
                [&found["verdict"], &found["input"], &found["line"]],
                [&json!("RE"), &json!("[0]\n"), &json!(2)]
            );
            assert!(found["cause"].as_str().unwrap().contains(cause), "{found}");
        }
    }
}

#[test]
fn a_slow_solution_is_told_from_an_endless_one() {
    if lacks(&["python3"]) {
        return;
    }
    let slow = "def solution(a):\n    n = 0\n    for x in a:\n        n += sum(a[:]) * 0 + (x >= 5)\n    return n\n";
    let stuck = "def solution(a):\n    while a[0] == 3:\n        pass\n    return 1\n";
    let folder = problem(LONG_LIST).with("slow.py", slow).with("stuck.py", stuck);
    let found = finding(&folder, &["slow.py"]);
    assert_eq!([&found["stage"], &found["line"]], [&json!("extremes"), &json!(4)]);
    assert!(found["cause"].as_str().unwrap().contains("its time grows as n^"), "{found}");
    let found = finding(&folder, &["stuck.py"]);
    assert!(
        found["input"] == "[3]\n" && found["cause"].as_str().unwrap().contains("endless loop"),
        "{found}"
    );
}

#[test]
fn work_that_may_grow_with_a_value_is_not_called_endless() {
    if lacks(&["python3"]) {
        return;
    }
    let counting =
        "def solution(a):\n    k = 0\n    while k < a[0] ** 2:\n        k += 1\n    return k\n";
    for config in ["time_limit = '1s'", LONG_LIST] {
        let folder = Folder::problem(config, &[("[999999999]", "0")]).with("mine.py", counting);
        folder.judge(&["explain", "mine.py"]).exits(0).says("grows too fast with the numbers");
    }
}

#[test]
fn a_thread_that_waits_is_not_where_the_time_goes() {
    if lacks(&["javac"]) {
        return;
    }
    let source = "public class Main { static volatile long n;\n\
        static void spin() { while (n >= 0) n++; }\n\
        public static void main(String[] a) throws Exception {\n\
        Thread t = new Thread(null, Main::spin, \"\", 1 << 26); t.start(); t.join(); } }\n";
    let folder = Folder::problem("time_limit = '1s'", &[("1", "1")]).with("Main.java", source);
    assert_eq!(finding(&folder, &["Main.java"])["line"], 2);
}

#[test]
fn another_solution_that_fails_is_left_out_and_a_pass_says_what_it_is_worth() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("wrong.py", "def solution(a):\n    return 9\n");
    let finished = folder.judge(&["check", "right.py", "wrong.py", "--for=2s"]).exits(0);
    finished
        .says("wrong.py fails the case 1 (WA), so it was left out")
        .says("nothing checked its answers");
    let markdown = folder.judge(&["check", "right.py", "--for=2s", "--format=markdown"]).exits(0);
    markdown.says("```python\ndef solution(a):").says("Please write a plain brute force");
}

#[test]
fn with_no_description_it_runs_the_cases_and_says_what_to_paste() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem("").with("wrong.py", "def solution(nums):\n    return 9\n");
    folder.judge(&["check", "right.py"]).exits(0).says("paste it into `judge import`");
    folder.judge(&["check", "wrong.py"]).exits(1).says("WA on 1").says("nums = [1,7]");
}

#[test]
fn the_failing_input_can_be_saved() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("mine.py", RIGHT.replace(">=", ">"));
    assert_eq!(
        finding(&folder, &["mine.py", "right.py", "--save"])["case"],
        "regression/mine_too_low"
    );
    assert_eq!(folder.read("cases/regression/mine_too_low.in"), "[5]\n");
}

#[test]
fn stepping_is_shown_beside_sliding() {
    judge(ROOT, &["check", "one_step_bfs"])
        .exits(1)
        .says("Walking one cell a move")
        .says("Its mistake");
}

#[test]
fn an_answer_that_rests_on_an_overflow_blames_no_one() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let folder =
        Folder::problem("input = [{ name = 'n', type = 'int', range = [1, 1e9] }]", &[("2", "4")])
            .with("right.py", "def solution(n):\n    return n * n")
            .with("other.cpp", "long long solution(int n) { return n * n; }");
    folder
        .judge(&["check", "right.py", "other.cpp", "--for=4s"])
        .exits(0)
        .says("other.cpp has undefined behaviour");
}

#[test]
fn answers_are_said_to_be_checked_only_where_another_solution_gave_one() {
    if lacks(&["python3"]) {
        return;
    }
    let frail = RIGHT.replace("    return", "    assert len(a) < 10\n    return");
    let folder = problem(LIST).with("one.py", &frail).with("two.py", &frail);
    let finished = folder.judge(&["check", "right.py", "one.py", "two.py", "--for=2s"]).exits(0);
    finished.says("the rest were not checked").says("one.py fails on");

    let folder = Folder::problem(&LIST.replace("[0, 9]", "[0, 1e9]"), &[])
        .with("right.py", RIGHT)
        .with("never.py", "def solution(a):\n    assert not a\n");
    let unchecked = folder.judge(&["check", "right.py", "never.py", "--for=2s"]).exits(0);
    unchecked.says("nothing checked its answers").never_says("agree");
}

#[test]
fn a_search_that_broke_off_gets_no_tick() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem("generator = 'make.py'").with("make.py", "raise SystemExit(1)");
    folder.judge(&["check", "right.py"]).exits(2).never_says("✓ extremes").never_says("✓ search");
}

#[test]
fn a_reference_that_runs_out_of_stack_does_not_cancel_the_extremes() {
    if lacks(&["python3"]) {
        return;
    }
    let config =
        format!("site = 'programmers'\nreference = 'deep.py'\n{}", LIST.replace("30", "5000"));
    let folder = problem(&config)
        .with("deep.py", "def solution(a):\n    return (a[0] >= 5) + solution(a[1:]) if a else 0")
        .with("mine.py", RIGHT.replace("    return", "    assert len(a) < 5000\n    return"));
    assert_eq!(
        folder.json(&["check", "mine.py", "--for=2s"]).exits(1).json()["finding"]["stage"],
        "extremes"
    );
}

#[test]
fn a_kept_answer_is_forgotten_when_its_source_changes() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("other.py", RIGHT.replace(">=", ">"));
    folder.judge(&["check", "right.py", "other.py", "--for=2s"]).exits(1);
    folder.judge(&["check", "right.py", "other.py", "--for=2s"]).says("from an earlier search");
    folder.judge(&["explain", "right.py"]).says("The expected answer is that of other.py");
    folder.write("other.py", RIGHT);
    folder.judge(&["explain", "right.py"]).exits(0).says("No failure to explain");
}

#[test]
fn a_kept_dispute_is_explained() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST).with("other.py", RIGHT.replace(">=", ">"));
    folder.judge(&["stress", "right.py", "other.py", "--runs=200"]).exits(1);
    folder
        .judge(&["explain", "right.py"])
        .exits(0)
        .says("right.py: disputed")
        .says("but other.py gives 0");
}

#[test]
fn markdown_has_what_a_reader_needs_to_judge_the_failure() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = problem(LIST)
        .with("mine.py", RIGHT.replace(">=", ">"))
        .with("broken.py", "def solution(a):\n    # ```\n    return (\n");
    let markdown = folder.judge(&["check", "mine.py", "right.py", "--format=markdown"]).exits(1);
    markdown.says("The expected answer is that of right.py");
    let markdown = folder.judge(&["check", "broken.py", "--format=markdown"]).exits(1);
    markdown.says("```` def solution(a): # ``` return ( ```` It does not compile");
}

#[test]
fn an_answer_that_changes_is_the_cause() {
    if lacks(&["python3"]) {
        return;
    }
    let random = "import os\ndef solution(a):\n    return os.urandom(9).hex()\n";
    let found = finding(&Folder::problem(LIST, &[]).with("mine.py", random), &["mine.py"]);
    assert!(found["cause"].as_str().unwrap().contains("from run to run"), "{found}");
}

#[test]
fn a_package_with_parts_that_are_not_judged_is_no_whole_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::empty()
        .with("problem.yaml", "name: echo")
        .with("data/sample/1.in", "1")
        .with("data/sample/1.ans", "1")
        .with("include/python3/extra.py", "")
        .with("mine.py", "print(input())");
    folder.judge(&["check", "mine.py"]).exits(2).says("not judged: include/");
}

#[test]
fn several_tests_shrink_to_one() {
    if lacks(&["python3"]) {
        return;
    }
    let config = "lines = ['t', 'a']\ninput = [{ name = 't', type = 'int', range = [1, 100] },\n\
        { name = 'a', type = 'list', len = 't', of = { type = 'int', range = [0, 9] } }]\n";
    let right = "input()\nfor x in input().split():\n    print(int(int(x) >= 5))\n";
    let folder = Folder::problem(config, &[("3\n1 5 7\n", "0\n1\n1\n")])
        .with("right.py", right)
        .with("mine.py", right.replace(">=", ">"));
    assert_eq!(finding(&folder, &["mine.py", "right.py"])["input"], "1\n5\n");
}

#[test]
fn a_crash_that_all_share_is_no_finding_while_a_constraint_is_unread() {
    if lacks(&["python3"]) {
        return;
    }
    let right = "def solution(a):\n    return a.index(7)\n";
    let folder = Folder::problem(&format!("unread = ['a has a 7']\n{LIST}"), &[("[1,7]", "1")])
        .with("right.py", right)
        .with("same.py", right)
        .with("mine.py", "def solution(a):\n    return a.index(7, 1)\n");
    let finished = folder.judge(&["check", "same.py", "right.py", "--for=2s"]).exits(0);
    finished.says("may break an unread constraint");
    assert_eq!(finding(&folder, &["mine.py", "right.py"])["input"], "[7]\n");
}

#[test]
fn crashes_that_all_share_on_every_input_are_blamed_on_what_is_unread() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "def solution(a):\n    return a.index(70)\n";
    let folder = Folder::problem(&format!("unread = ['a has a 70']\n{LIST}"), &[])
        .with("right.py", source)
        .with("mine.py", source);
    let finished = folder.judge(&["check", "mine.py", "right.py", "--for=1s"]).exits(2);
    finished.says("describe what is `unread`");
}

#[test]
fn a_loop_up_to_a_large_least_value_is_not_called_endless_outright() {
    if lacks(&["python3"]) {
        return;
    }
    let config =
        "time_limit = '0.3s'\ninput = [{ name = 'n', type = 'int', range = [1e8, 1e9] }]\n";
    let source = "def solution(n):\n    return sum(1 for _ in range(n))\n";
    let found = finding(&Folder::problem(config, &[]).with("mine.py", source), &["mine.py"]);
    assert!(!found["cause"].as_str().unwrap().contains("whatever the input"), "{found}");
}

#[test]
fn a_kept_answer_is_not_credited_to_a_reference_that_gave_none() {
    if lacks(&["python3"]) {
        return;
    }
    let config = "time_limit = '0.5s'\nreference = 'slow.py'\n\
        input = [{ name = 'n', type = 'int', range = [1, 6] }]\n";
    let right = "def solution(n):\n    return n\n";
    let folder = Folder::problem(config, &[])
        .with("slow.py", "def solution(n):\n    while n == 6:\n        pass\n    return n\n")
        .with("mine.py", "def solution(n):\n    return n % 6\n")
        .with("one.py", right)
        .with("two.py", right);
    folder.judge(&["stress", "mine.py", "one.py", "two.py", "--exhaustive"]).exits(1);
    folder.judge(&["explain", "mine.py"]).says("that of most solutions");
}
