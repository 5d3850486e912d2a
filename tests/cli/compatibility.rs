//! What the first release promised: its folders, its flags and its JSON fields.

use serde_json::Value;

use crate::support::{Folder, ROOT, judge};

const JUDGING: &str = "--jobs --time-limit --memory-limit --style";

fn format_1() -> Folder {
    Folder::copy_of("tests/fixtures/format-1")
}

#[track_caller]
fn assert_has(object: &Value, fields: &str) {
    for field in fields.split_whitespace() {
        assert!(object.get(field).is_some(), "no {field} in {object}");
    }
}

#[test]
fn a_folder_in_format_1_gives_the_same_verdicts() {
    let run = format_1().json(&["run"]).exits(0);
    assert_eq!(run.verdicts("halve.rs"), "AC AC AC");
    assert_eq!(run.verdicts("wrong_answer/floor.rs"), "WA AC AC");
    assert_eq!(run.verdicts("run_time_error/divide.rs"), "AC AC RE");
}

#[test]
fn each_layout_of_format_1_gives_the_same_verdicts() {
    let echo = "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";
    #[rustfmt::skip]
    let layouts = [
        ("cases/N.in", "cases/N.out", "solutions/echo.rs", "echo.rs"),
        ("data/secret/N.in", "data/secret/N.ans", "submissions/accepted/echo.rs", "accepted/echo.rs"),
        ("test/N.in", "test/N.out", "echo.rs", "echo.rs"),
        ("tests/N.in", "tests/N.out", "echo.rs", "echo.rs"),
        ("tests/0N", "tests/0N.a", "solutions/echo.rs", "echo.rs"),
        ("in/N.txt", "out/N.txt", "echo.rs", "echo.rs"),
        ("input/inputN.txt", "output/outputN.txt", "echo.rs", "echo.rs"),
    ];
    for (input, answer, file, name) in layouts {
        let folder = Folder::empty().with(file, echo);
        for (number, expected) in [("1", "7\n"), ("2", "8\n")] {
            folder.write(&input.replace('N', number), "7\n");
            folder.write(&answer.replace('N', number), expected);
        }
        assert_eq!(folder.json(&["run"]).exits(1).verdicts(name), "AC WA", "{input}");
    }
}

#[test]
fn each_command_keeps_its_flags() {
    for (command, own, shared) in [
        ("run", "--case --watch --fresh", JUDGING),
        ("add", "--expect --force", JUDGING),
        ("explain", "--svg", JUDGING),
        ("stress", "--reference --seed --runs --for --max-size --exhaustive --save", JUDGING),
        ("bench", "--size --family --svg --seed --for", JUDGING),
        ("import", "--listen --port", ""),
        ("init", "--example --force", ""),
        ("doctor", "", ""),
        ("completions", "", ""),
    ] {
        let help = Folder::empty().judge(&[command, "--help"]).exits(0).stdout;
        for flag in format!("{own} {shared} --format --color").split_whitespace() {
            assert!(help.split_whitespace().any(|word| word == flag), "{command} lacks {flag}");
        }
    }
}

#[test]
#[rustfmt::skip]
fn each_command_keeps_its_json_fields() {
    let folder = format_1().with("nine", "9\n");
    let json = |line: &str| folder.json(&Vec::from_iter(line.split(' '))).json();

    let run = json("run");
    assert_eq!(run["schema"], 1);
    assert_has(&run, "ok errors");
    assert_has(&run["results"][0], "solution case verdict cpu_ms wall_ms call_ms memory_kib message");
    assert_has(&run["solutions"][0], "name as_expected behaves_like");

    let add = json("add nine nine");
    assert_has(&add, "case files expected reference overruled same_input");
    assert_has(&add["results"][0], "solution verdict caught");

    let explanation = &json("explain floor")["explanations"][0];
    assert_has(explanation, "solution case verdict symptom input expected got truncated");
    assert_has(explanation, "message printed behaves_like mistake ricochet");

    let stress = json("stress floor --seed 1 --runs 30");
    assert_has(&stress, "seed runs reference_failure");
    assert_has(&stress["findings"][0], "solution verdict symptom input expected got message confirmed flaky minimal case");
    assert_has(&stress["solutions"][0], "name runs symptoms as_expected behaves_like");

    let bench = json("bench halve --size 10 --for 1s");
    assert_has(&bench, "seed growth failures");
    assert_has(&bench["timings"][0], "solution family size case median_ms low_ms high_ms ratio rank");
    assert_has(&bench["timings"][0], "memory_kib rounds inputs clock checked_by");

    folder.write("page", "Input\n8\nOutput\n4\n");
    assert_has(&json("import page"), "added present");

    assert_has(&json("init other"), "folder files");
    let doctor = json("doctor");
    assert_has(&doctor, "cache");
    assert_has(&doctor["toolchains"][0], "language");
    assert_has(&doctor["protections"][0], "name promise means in_force");
}

#[test]
fn a_ricochet_explanation_keeps_its_json_fields() {
    let explained = judge(ROOT, &["explain", "one_step_bfs", "sample/1", "--format=json"]).json();
    let ricochet = &explained["explanations"][0]["ricochet"];
    assert_has(ricochet, "answer slides stops matches_walk walk findings");
    assert_has(&ricochet["slides"][0], "direction to stopped_by");
    assert_has(&ricochet["walk"]["first_illegal"], "move at slides_on_to");
}
