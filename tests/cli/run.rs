//! `judge run` on the bundled problem. These need only Rust.

use std::process::Stdio;

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::support::{Finished, Folder, ROOT, command, judge};

const ONE_STEP: &str = include_str!("../../solutions/wrong_answer/one_step_bfs.rs");
const DOUBLE: &str = "pub fn solution(n: i32) -> i32 { 2 * n }";

#[test]
fn the_bundled_problem_does_what_is_expected() {
    let run = judge(ROOT, &["run", "--format", "json"]).exits(0);
    let json = run.json();
    assert_eq!(
        (&json["schema"], &json["ok"], &json["errors"]),
        (&json!(1), &json!(true), &json!([]))
    );
    assert_eq!(json["solutions"].as_array().unwrap().len(), 7);
    assert!(run.verdicts("tuple_queue_bfs.rs").split(' ').all(|verdict| verdict == "AC"));
    assert!(run.verdicts("wrong_answer/one_step_bfs.rs").contains("WA"));
    for result in json["results"].as_array().unwrap().iter().filter(|r| r["verdict"] == "AC") {
        let number = |field: &str| result[field].as_f64().unwrap();
        assert!(number("call_ms") <= number("wall_ms") && number("cpu_ms") >= 0.0, "{result}");
        assert!(number("memory_kib") > 0.0);
    }
    let text = judge(ROOT, &["run"]).exits(0).says("as expected: judge explain one_step_bfs");
    assert_eq!(text.stderr, "");
    assert!(!text.stdout.contains('\x1b'));
}

#[test]
fn a_failure_shows_its_input_diff_prints_and_known_mistake() {
    let chatty =
        "pub fn solution(board: Vec<String>) -> i32 { println!(\"thinking\"); walk(board) }\n";
    let mine = ONE_STEP.replace("pub fn solution", "fn walk") + chatty;
    let folder = Folder::copy_of(".").with("mine.rs", mine);
    let run = folder.judge(&["run", "mine.rs", "--case", "sample"]).exits(1);
    run.says(
        "mine.rs: WA on sample/2 input .D.R .... .G.. ...D expected -1 got 4 printed thinking",
    )
    .says("behaves like wrong_answer/one_step_bfs.rs: \"");
    let json = folder.json(&["run", "mine.rs"]).exits(1).json();
    let expected = json!([{"name": "mine.rs", "as_expected": false, "behaves_like": "wrong_answer/one_step_bfs.rs", "style": "function", "entry": "solution", "score": null, "groups": [], "unmet": []}]);
    assert_eq!(json["solutions"], expected);
}

#[test]
fn a_known_mistake_needs_two_failures_and_agreement_on_every_case() {
    let folder = Folder::problem("", &[("1", "2"), ("2", "4"), ("3", "6")])
        .with(
            "solutions/wrong_answer/stuck.rs",
            "// Always says two.\npub fn solution(_: i32) -> i32 { 2 }",
        )
        .with("same.rs", "pub fn solution(_: i64) -> i64 { 2 }")
        .with("other_answers.rs", "pub fn solution(n: i32) -> i32 { n + 1 }");
    let like =
        |arguments: &[&str]| folder.json(arguments).json()["solutions"][0]["behaves_like"].clone();
    assert_eq!(like(&["run", "same.rs"]), "wrong_answer/stuck.rs");
    assert_eq!(like(&["run", "same.rs", "--case", "[12]"]), json!(null));
    assert_eq!(like(&["run", "other_answers.rs"]), json!(null));
    assert_eq!(like(&["run", "stuck"]), json!(null));
}

#[test]
fn a_wrong_solution_must_be_caught_unless_the_run_is_narrowed() {
    let folder = Folder::problem("", &[("1", "2")]).with("solutions/wrong_answer/lucky.rs", DOUBLE);
    folder.judge(&["run"]).exits(1).says("Find a case that catches it");
    folder.judge(&["run", "--case", "1"]).exits(0);
}

#[test]
fn an_edit_is_judged_on_the_next_run() {
    let folder = Folder::problem("", &[("1", "2")]).with("solutions/a.rs", DOUBLE);
    folder.judge(&["run"]).exits(0);
    folder.write("solutions/a.rs", DOUBLE.replace("2 *", "3 *"));
    folder.judge(&["run"]).exits(1).says("got 3");
    folder.write("solutions/a.rs", format!("\n\n{}", DOUBLE.replace("2 *", "two *")));
    folder.judge(&["run"]).exits(1).says("a.rs: CE").says("--> a.rs:3:");
    assert_eq!(folder.json(&["run"]).verdicts("a.rs"), "CE");
}

#[test]
fn the_run_goes_on_after_a_loop_a_panic_and_a_bad_case() {
    let moody = "pub fn solution(n: i32) -> i32 { match n { 1 => loop {}, 2 => panic!(\"oh no\"), _ => 6 } }";
    let folder = Folder::problem("time_limit = '200ms'", &[("1", "2"), ("2", "4"), ("3", "6")])
        .with("solutions/moody.rs", moody);
    folder
        .judge(&["run"])
        .exits(1)
        .says("panicked at moody.rs:1:")
        .says("oh no")
        .says("of CPU time and");
    folder.write("cases/lone.in", "4");
    folder.write("cases/orphan.out", "4");
    let run = folder.json(&["run"]).exits(2).says("lone.in").says("orphan.out");
    assert_eq!(run.verdicts("moody.rs"), "TLE RE AC");
}

#[test]
fn nothing_to_judge_is_an_error_with_its_cause() {
    Folder::empty().judge(&["run"]).exits(2).says("judge init");
    Folder::problem("", &[])
        .with("solutions/a.rs", DOUBLE)
        .judge(&["run"])
        .exits(2)
        .says("no cases");
    Folder::problem("", &[("1", "2")]).judge(&["run"]).exits(2).says("no solutions");
    judge(ROOT, &["run", "--case", "smaple/1"]).exits(2).says("try a name such as `sample/1`");
    judge(ROOT, &["run", "one_stop_bfs"]).exits(2).says("one_step_bfs");
    judge(ROOT, &["doctor", "--format", "junit"]).exits(2).says("only for `judge run`");
    for arguments in
        [&["run", "--format", "json", "--jobs", "0"][..], &["run", "nobody", "--format=json"]]
    {
        let json = judge(ROOT, arguments).exits(2).json();
        assert_eq!((&json["ok"], json["errors"].as_array().unwrap().len()), (&json!(false), 1));
    }
}

#[test]
fn a_large_matrix_fits_the_screen_in_natural_order_for_any_jobs() {
    let numbers: Vec<_> = (1..=1000).map(|n| (n.to_string(), (2 * n).to_string())).collect();
    let cases: Vec<_> = numbers.iter().map(|(input, answer)| (&**input, &**answer)).collect();
    let folder = Folder::problem("", &cases);
    folder.write("solutions/with_a_rather_long_name_that_leaves_no_room_for_any_marks.rs", DOUBLE);
    let order = |jobs| {
        let json = folder.json(&["run", "--jobs", jobs]).exits(0).json();
        json["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|r| r["case"].as_str().unwrap().parse().unwrap())
            .collect::<Vec<u32>>()
    };
    assert!(order("1").into_iter().eq(1..=1000) && order("3").into_iter().eq(1..=1000));
    let fits = |run: &Finished| run.stdout.lines().all(|line| line.width() <= 80);
    assert!(fits(&folder.judge(&["run"]).says("1000/1000").says("each the worst of")));
    (1..50).for_each(|n| folder.write(&format!("solutions/{n}/a.rs"), DOUBLE));
    let run = folder
        .judge(&["run", "--case", "?", "--case", "1?"])
        .exits(0)
        .says("50 solutions × 19 cases");
    assert!(fits(&run) && run.stdout.lines().count() < 58, "{}", run.stdout);
}

#[test]
fn colour_follows_the_flag_and_a_closed_pipe_is_no_error() {
    let arguments = ["run", "tuple_queue_bfs", "--color", "always"];
    assert!(judge(ROOT, &arguments).exits(0).stdout.contains("\x1b[32m"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let child = command(ROOT, &arguments).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(Finished::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn a_shortened_text_shows_its_true_end_and_line_count() {
    let input: String = (1..=50_000).map(|line| format!("in{line}\n")).collect();
    let source = "fn main() { for n in 1..=30000 { println!(\"out{n}\"); eprintln!(\"err{n}\"); } \
                  std::process::exit(3) }";
    let folder = Folder::problem("", &[(&input, "1")]).with("a.rs", source);
    folder
        .judge(&["run", "a.rs"])
        .says("in6 … 49,989 more lines in49996")
        .says("out3 … 29,994 more lines out29998 out29999 out30000")
        .says("err8 … 29,985 more lines err29994");
    folder.judge(&["explain", "a.rs"]).says("in49999 in50000").says("out29999 out30000");
}

#[test]
fn a_silent_program_that_opens_a_named_file_gets_a_hint() {
    let folder = Folder::problem("", &[("1", "1")])
        .with("a.rs", "fn main() { std::fs::write(\"task.out\", \"1\").unwrap() }")
        .with("b.rs", "// std::fs::write(\"task.out\", \"1\")\nfn main() {}");
    folder.judge(&["run", "a.rs"]).exits(1).says("opens a file by name");
    folder.judge(&["run", "b.rs"]).exits(1).never_says("opens a file");
}

#[test]
fn a_solution_beside_the_settings_is_judged_or_named() {
    let source = "pub fn solution(n: i32) -> i32 { n }";
    let folder = Folder::problem("", &[("1", "1")]).with("mine.rs", source);
    assert_eq!(folder.json(&["run"]).exits(0).verdicts("mine.rs"), "AC");
    folder.write("solutions/other.rs", source);
    let run = folder.json(&["run"]).exits(0).says("mine.rs was left out");
    assert_eq!(run.verdicts("mine.rs"), "");
}

#[test]
fn stress_and_bench_also_take_the_solutions_beside_the_settings() {
    let config = "input = [{ name = 'n', type = 'int', range = [1, 9] }]";
    let folder = Folder::problem(config, &[("1", "1")])
        .with("mine.rs", "pub fn solution(n: i32) -> i32 { n }");
    let stress = folder.json(&["stress", "--runs=5"]).exits(0).json();
    assert_eq!(stress["solutions"][0]["name"], "mine.rs");
    let bench = folder.json(&["bench", "--for=1ms"]).exits(0).json();
    assert_eq!(bench["timings"][0]["solution"], "mine.rs");
}

#[test]
fn neither_the_reference_nor_a_standalone_file_is_a_stray_solution() {
    let source = "pub fn solution(n: i32) -> i32 { n }";
    let folder = Folder::problem("reference = 'brute.rs'", &[("1", "1")])
        .with("solutions/mine.rs", source)
        .with("brute.rs", source);
    folder.judge(&["explain", "mine", "1", "--standalone", "alone.rs"]).exits(0);
    folder.judge(&["run"]).exits(0).never_says("left out");
}

#[test]
fn short_times_of_several_solutions_point_to_bench() {
    let source = "pub fn solution(n: i32) -> i32 { n }";
    let folder = Folder::problem("", &[("1", "1")]).with("a.rs", source).with("b.rs", source);
    folder.judge(&["run"]).exits(0).says("`judge bench`");
    folder.judge(&["run", "a.rs"]).exits(0).never_says("bench");
}
