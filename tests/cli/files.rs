//! Cases and settings as people save them.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::{Folder, lacks};

/// Shows exactly which bytes it was given.
const SPY: &str = "import sys\nprint(sys.stdin.buffer.read())";
const COUNT: &str = "pub fn solution(rows: Vec<String>) -> usize { rows.len() }";

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn programs_get_clean_text_however_a_case_was_saved() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::problem("compare = 'exact'", &[("0\n\n", "b'0\\n\\n'")])
        .with("solutions/spy.py", SPY)
        .with("cases/bytes.in", b"\xc7\xd1\xff")
        .with("cases/bytes.out", "b'\\xc7\\xd1\\xff\\n'");
    let forms = saved_forms("a\n한\n").into_iter().zip(saved_forms("b'a\\n\\xed\\x95\\x9c\\n'\n"));
    for (index, (input, answer)) in forms.enumerate() {
        folder.write(&format!("cases/예제 {index}.IN"), input);
        folder.write(&format!("cases/예제 {index}.Ans"), answer);
    }
    assert_eq!(folder.json(&["run"]).exits(0).verdicts("spy.py"), ["AC"; 8].join(" "));
}

#[test]
fn utf16_without_a_mark_is_an_error_and_never_a_verdict() {
    let unmarked = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::problem("", &[("[]", "0")])
        .with("solutions/count.rs", COUNT)
        .with("cases/wide.in", "[]")
        .with("cases/wide.out", unmarked("0\n"))
        .with("paste.txt", unmarked("Input: a = []\nOutput: 0\n"));
    let run = folder.json(&["run"]).exits(2);
    assert_eq!(run.verdicts("count.rs"), "AC");
    run.says("wide.out: starts with zero bytes").says("save it as UTF-8");
    folder.judge(&["import", "paste.txt"]).exits(2).says("paste.txt: starts with zero bytes");
}

#[test]
fn a_damaged_byte_is_harmless_or_named() {
    if lacks(&["python3"]) {
        return;
    }
    let cut = |text: &str| [&text.as_bytes()[..text.len() - 1], b"\n"].concat();
    let folder = Folder::problem("", &[("1", "로봇 café")])
        .with("comment.py", cut("print('로봇 café')\n# 정답"))
        .with("both.py", cut("print('로봇 café')\n# 로"))
        .with("latin.py", b"# coding: latin-1\nprint('caf\xe9')");
    folder.judge(&["run", "comment.py"]).exits(0).never_says("UTF-8");
    // By chance, all of this file is sound CP949.
    for command in ["run", "check"] {
        folder.judge(&[command, "both.py"]).exits(1).says("both.py:2:").says("read as CP949");
    }
    folder.judge(&["run", "latin.py"]).exits(1).says("latin.py:2: this line is not UTF-8");

    let config = "[[input]]\nname = 's'\ntype = 'string'\nlen = [1, 9]\nalphabet = '로봇'";
    folder.write("judge.toml", config);
    folder.write("cases/1.in", b"\n\"\xeb\xa1\x9c\xff\"");
    folder.judge(&["run", "comment.py"]).exits(2).says("1.in:2: is cut short");
    // These bytes are sound CP949, and also "로봇" in UTF-8 before two thirds of a character.
    folder.write("cases/1.in", b"\"\xeb\xa1\x9c\xeb\xb4\x87\xeb\xa1\"");
    folder.judge(&["run", "comment.py"]).exits(2).says("1.in:1: this line is not UTF-8");
}

#[test]
fn blank_last_lines_are_ignored_unless_they_are_data() {
    if lacks(&["python3"]) {
        return;
    }
    let each_line = "import sys\nfor line in sys.stdin:\n    print(2 * int(line))";
    let folder = Folder::problem(
        "compare = 'exact'",
        &[("1\n\n \n", "2\n"), ("1\n", "2\n\n"), ("1\n\n", "3\n")],
    )
    .with("solutions/double.py", each_line);
    assert_eq!(folder.json(&["run"]).verdicts("double.py"), "AC AC WA");
    let folder = Folder::problem("", &[("abc\n\n", "0"), ("abc\n\n", "1")])
        .with("solutions/second.py", "input()\nprint(len(input()))");
    assert_eq!(folder.json(&["run"]).verdicts("second.py"), "AC WA");
}

#[test]
fn settings_are_read_however_they_were_saved() {
    let folder =
        Folder::problem("", &[("[\"a\"]\n\n\n", "1\n\n\n")]).with("solutions/count.rs", COUNT);
    for form in saved_forms("# 설정\ntime_limit = \"7s\"\n") {
        folder.write("judge.toml", form);
        folder.judge(&["run"]).exits(0).says("limits 7s");
    }
    for form in saved_forms("# 설정\n\ntimelimit = \"7s\"\n") {
        folder.write("judge.toml", form);
        folder
            .judge(&["run"])
            .exits(2)
            .says("judge.toml:3: unknown key `timelimit`")
            .says("`time_limit`");
    }
}

#[test]
fn a_bad_file_is_named_and_the_rest_is_judged() {
    let deep = "[".repeat(100_000);
    let folder =
        Folder::problem("", &[("[]", "0"), (&deep, "1")]).with("solutions/count.rs", COUNT);
    for name in ["pipe.out", "lost.out", "huge.out", "lone.in", "1.in~", ".1.in.swp", "notes.txt"] {
        folder.write(&format!("cases/{name}"), "");
    }
    assert!(Command::new("mkfifo").arg(folder.path("cases/pipe.in")).status().unwrap().success());
    symlink("nowhere", folder.path("cases/lost.in")).unwrap();
    std::fs::File::create(folder.path("cases/huge.in")).unwrap().set_len(1 << 30).unwrap();
    let run = folder.json(&["run"]).exits(2);
    assert_eq!(run.verdicts("count.rs"), "AC JE");
    assert_eq!(run.json()["errors"].as_array().unwrap().len(), 5);
    run.says("2.in:1: nested deeper than the limit of 100")
        .says("pipe.in: is a folder, pipe or device")
        .says("lost.in: this link leads nowhere")
        .says("huge.in: is larger than the limit of 256 MiB")
        .says("lone.in: has no answer");
}

#[test]
fn huge_pastes_and_settings_are_refused_by_a_stated_limit() {
    for (paste, limit) in [
        ("[\n".repeat(2_000_000), "more than 1000000 lines"),
        (format!("a\tresult\n{}", "1\t2\n".repeat(1001)), "more than 1000 examples"),
        ("1".repeat(9 << 20), "larger than 8 MiB"),
    ] {
        Folder::problem("", &[])
            .with("page", paste)
            .judge(&["import", "page"])
            .exits(2)
            .says(limit);
    }
    let settings = format!("a = [{}]", "1,".repeat(7 << 20));
    Folder::problem(&settings, &[]).judge(&["run"]).exits(2).says("limit of 2 MiB");
    let tables = format!("a = [{}]", "{a.b.c.d.e.f.g.h = 1},".repeat(80_000));
    Folder::problem(&tables, &[]).judge(&["run"]).exits(2).says("200000 dots and braces");
}

#[test]
fn no_message_quotes_a_huge_text_whole() {
    let folder = Folder::problem(&format!("{} = 1", "a".repeat(1 << 20)), &[]);
    for format in ["text", "json", "junit"] {
        let run = folder.judge(&["run", "--format", format]).says("unknown key");
        assert!(run.stdout.len() + run.stderr.len() < 5000, "{format}");
    }
}
