//! `judge import` of pasted text.

use serde_json::json;

use crate::support::{Finished, Folder, command, finish};

const TABLE: &str = "a\ts\tresult\r\n[1, 2]\t\"로봇\"\t1,000\r\n[]\t\"\"\t0\r\n";
const DESCRIBED: &str = "lines = ['n', 'a']
[[input]]
name = 'n'
type = 'int'
range = [1, 9]
[[input]]
name = 'a'
type = 'list'
len = 'n'
of = { type = 'int', range = [0, 9] }";

fn paste(folder: &Folder, text: &str) -> Finished {
    finish(command(folder, &["import"]), text)
}

fn case(folder: &Folder, number: u32) -> [String; 2] {
    ["in", "out"].map(|extension| folder.read(&format!("cases/sample/{number}.{extension}")))
}

#[test]
fn from_nothing_to_a_verdict() {
    let folder = Folder::empty().with("mine.rs", "pub fn solution(n: i32) -> i32 { 2 * n }");
    paste(&folder, TABLE).exits(2).says("judge init");
    folder.judge(&["init"]).exits(0);
    paste(&folder, "Example 1:\nInput: n = 4\nOutput: 8\n").exits(0).says("added sample/1 4 → 8");
    folder.judge(&["run", "mine.rs"]).exits(0);
}

#[test]
fn nothing_is_overwritten_or_added_twice() {
    let utf16: Vec<u8> =
        format!("\u{feff}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::problem("", &[])
        .with("cases/sample/1.in", "mine")
        .with("cases/sample/1.out", "too")
        .with("cases/sample/2.out", "unpaired")
        .with("table.txt", utf16);
    let json = folder.json(&["import", "table.txt"]).exits(0).json();
    assert_eq!(json["added"], json!(["sample/3", "sample/4"]));
    assert_eq!(case(&folder, 1), ["mine", "too"]);
    assert_eq!(case(&folder, 3), ["[1,2]\n\"로봇\"\n", "1000\n"]);

    paste(&folder, TABLE).exits(0).says("Added 0 cases (2 already present)");
    let changed = paste(&folder, &TABLE.replace("1,000", "7"));
    changed.exits(2).says("stdin:2: case sample/3 has this input with another answer");
    assert!(!folder.path("cases/sample/5.in").exists());
}

#[test]
fn a_described_input_is_validated_and_written_as_text() {
    let folder = Folder::problem(DESCRIBED, &[]);
    let import = paste(&folder, "a\tn\tanswer\n[3, 10]\t2\t[1]\n[3, 4]\t2\t[4, 3]\n");
    import.exits(2).says("stdin:2:").says("10");
    assert_eq!(case(&folder, 1), ["2\n3 4\n", "4 3\n"]);
    paste(&folder, "Input\n1\n5\nOutput\n5\nInput\n2\n5\nOutput\n5\n").exits(2).says("stdin:6:");
    assert_eq!(case(&folder, 2), ["1\n5\n", "5\n"]);
}

#[test]
fn the_official_examples_are_known_to_the_bundled_problem() {
    let table = "board\tresult\n[\".D.R\", \"....\", \".G..\", \"...D\"]\t-1\n";
    paste(&Folder::copy_of("."), table).exits(0).says("present sample/2");
}

#[test]
fn text_without_examples_is_an_error() {
    let folder = Folder::problem("", &[]);
    paste(&folder, "[1, 2]\t3\n").exits(2).says("stdin: no examples found");
    folder.judge(&["import", "missing.txt"]).exits(2).says("missing.txt: no such file");
    assert!(!folder.path("cases").exists());
}
