//! `judge add`.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{Finished, Folder, command, finish, lacks};

const BOARD: &str = "R..\n.G.\n...\n";
const DOUBLE: &str = "print(2 * int(input()))";

fn add(folder: &Folder, arguments: &[&str], stdin: &str) -> Finished {
    finish(command(folder, &[&["add"], arguments].concat()), stdin)
}

fn has_cases(folder: &Folder) -> bool {
    folder.path("cases").read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

fn doubling(config: &str) -> Folder {
    Folder::problem(config, &[]).with("solutions/right.py", DOUBLE)
}

#[test]
fn a_board_gets_the_references_answer_and_shows_what_it_catches() {
    let folder = Folder::copy_of(".");
    add(&folder, &["new/centre"], "[\"r..\", \".g.\", \"...\"]")
        .exits(0)
        .says("Added new/centre input R.. .G. ... answer, backed by tuple_queue_bfs.rs -1")
        .says("It catches 1 of 7 solutions: WA wrong_answer/one_step_bfs.rs answers 2");
    assert_eq!(folder.read("cases/new/centre.in"), BOARD);
    assert_eq!(folder.read("cases/new/centre.out"), "-1\n");
    folder.judge(&["run", "--case", "new/centre"]).exits(0);

    let json =
        folder.json(&["add", "again", "cases/new/centre.in", "--expect", "-1"]).exits(0).json();
    assert_eq!((&json["case"], &json["expected"]), (&json!("again"), &json!("-1\n")));
    assert_eq!(json["same_input"], "new/centre");
    let caught = json["results"].as_array().unwrap().iter().filter(|it| it["caught"] == true);
    assert_eq!(
        caught.map(|it| &it["solution"]).collect::<Vec<_>>(),
        ["wrong_answer/one_step_bfs.rs"]
    );
}

#[test]
fn a_bad_board_or_name_writes_nothing() {
    let folder = Folder::copy_of(".");
    fs::remove_dir_all(folder.path("cases")).unwrap();
    add(&folder, &["x"], "R..\n.GX\n...\n").exits(2).says("stdin:2:").says("row 2, column 3");
    add(&folder, &["x"], "").exits(2).says("stdin is empty");
    add(&folder, &["x", "gone.txt"], "").exits(2).says("gone.txt: no such file");
    add(&folder, &["../x"], BOARD).exits(2).says("leaves this folder");
    let json = add(&folder, &["x", "--expect", "2", "--format", "json"], BOARD).exits(2).json();
    assert!(json["errors"][0].as_str().unwrap().contains("answers `-1`, not `2`"), "{json}");
    assert!(!has_cases(&folder) && !folder.path("x.in").exists());
}

#[test]
fn force_replaces_a_case_and_overrules_the_reference() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = doubling("reference = 'right'").with("cases/a.in", "1").with("cases/a.ans", "2");
    add(&folder, &["a"], "4").exits(2).says("already exists");
    assert_eq!(folder.read("cases/a.in"), "1");
    add(&folder, &["a", "--force", "--expect", "9"], "4")
        .exits(0)
        .says("Forced, although the reference right.py answers `8`, not `9`")
        .says("WA right.py unexpected: answers 8");
    assert_eq!([folder.read("cases/a.in"), folder.read("cases/a.out")], ["4\n", "9\n"]);
    assert!(!folder.path("cases/a.ans").exists());
    add(&folder, &["a", "--force"], "4").exits(0).never_says("same input");
    add(&folder, &["b"], "4\r\n").exits(0).says("The same input is already the case a.");
}

#[test]
fn an_answer_needs_a_working_reference_or_expect() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = doubling("reference = 'right'");
    add(&folder, &["a"], "four").exits(2).says("the reference right.py gives no answer, but RE");
    folder.write("judge.toml", "");
    add(&folder, &["a"], "4").exits(2).says("--expect").says("reference = \"right.py\"");
    assert!(!has_cases(&folder));
    add(&folder, &["a", "--expect", "8"], "4").exits(0).says("It catches 0 of 1 solution.");
}

#[test]
fn the_validator_and_the_checker_have_their_say() {
    if lacks(&["python3"]) {
        return;
    }
    let checker = "import sys\nif abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()):\n    sys.exit('wrong size')";
    let folder = doubling("reference = 'right'\nchecker = 'check.py'\nvalidator = 'valid.py'")
        .with("check.py", checker)
        .with("valid.py", "import sys\nif int(input()) > 9:\n    sys.exit('too large')");
    add(&folder, &["a"], "10").exits(2).says("the validator rejects the input: too large");
    add(&folder, &["a", "--expect", "7"], "4").exits(2).says("rejects the answer `7`: wrong size");
    assert!(!has_cases(&folder));
    add(&folder, &["a", "--expect", "-8"], "4").exits(0);
    assert_eq!(folder.read("cases/a.out"), "-8\n");
}

#[test]
fn a_functions_answer_is_compared_as_json() {
    let folder = Folder::problem("reference = 'pair'", &[])
        .with("solutions/pair.rs", "pub fn solution(n: i32) -> Vec<i32> { vec![n, n] }");
    add(&folder, &["a", "--expect", "[4,  4]"], "4").exits(0);
    add(&folder, &["b", "--expect", "[4, 5]"], "4").exits(2).says("--force");
}

#[test]
fn a_write_that_fails_midway_leaves_neither_file() {
    let folder = Folder::problem("", &[]).with("input", "1\n");
    // The limit on file size stands in for a disk that fills up during the answer.
    let mut limited = Command::new("sh");
    limited.current_dir(&folder).args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"]);
    limited.args([
        env!("CARGO_BIN_EXE_judge"),
        "add",
        "a/b",
        "input",
        "--expect",
        &"7".repeat(20_000),
    ]);
    finish(limited, "").exits(2).says("cases/a/b.out: cannot be written");
    assert!(!folder.path("cases").exists());
}
