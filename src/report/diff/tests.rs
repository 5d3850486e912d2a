use super::*;
use crate::check::compare::{json, text};
use crate::problem::{Comparison, Mode};

fn plain(mismatch: &Mismatch, columns: usize) -> Vec<String> {
    let colour = regex_lite::Regex::new("\x1b\\[[0-9]+m").unwrap();
    render(mismatch, columns).iter().map(|row| colour.replace_all(row, "").into_owned()).collect()
}

fn of_text(mode: Mode, expected: &str, got: &str) -> String {
    let rule = Comparison { mode, ..Comparison::default() };
    plain(&text(&rule, &expected.into(), &got.into()).unwrap().unwrap(), 60).join("\n")
}

fn of_json(mode: Mode, expected: &str, got: &str) -> String {
    let rule = Comparison { mode, ..Comparison::default() };
    plain(&json(&rule, &expected.into(), &got.into()).unwrap().unwrap(), 60).join("\n")
}

#[test]
fn a_short_answer_takes_two_lines() {
    assert_eq!(of_text(Mode::Lines, "7\n", "4\n"), "expected 7\ngot      4");
    assert_eq!(of_text(Mode::Lines, "12\n", "1"), "expected 12\ngot      1");
    assert_eq!(of_json(Mode::Lines, "1\n", "\"1\""), "expected 1\ngot      \"1\"");
}

#[test]
fn each_kind_of_mismatch_reads_well() {
    let count = |end: u32, separator| (1..end).map(|i| format!("{i}{separator}")).collect();
    let (line, lines, list): (String, String, String) =
        (count(9000, " "), count(200, "\n"), count(900, ","));
    let shown = [
        of_text(Mode::Lines, &line, &line.replace(" 7000 ", " 7001 ")),
        of_text(Mode::Lines, &lines, &lines.replace("\n150\n", "\n15\n")),
        of_text(Mode::Lines, &lines, &lines.replace("\n150\n", "\n")),
        of_text(Mode::Lines, "a\nb\nc\n", "a\n"),
        of_text(Mode::Lines, "a\n", "a\ndebug \x1b[2J\n"),
        of_text(Mode::Lines, "7\n", ""),
        of_text(Mode::Lines, "1 2\n3 4\n", "1 2\n3  4\n"),
        of_text(Mode::Exact, "yes\n", "yes"),
        of_text(Mode::Lines, "YES\n", "Yes\n"),
        of_text(Mode::Lines, "로봇이 오른쪽으로 간다\n", "로봇이 오른쪽으로 갔다\n"),
        of_text(Mode::Tokens, "1 2 3\n", "1\n2\n4\n"),
        of_text(Mode::Unordered, "a\nb\nc\n", "c\nd\na\n"),
        of_json(Mode::Lines, &format!("[{list}0]"), &format!("[{list}5]")),
        of_json(Mode::Lines, "\"a b\"", "\"a b \""),
        of_json(Mode::Lines, "[1, 2]", "<object>"),
        of_json(Mode::Unordered, "[[1,2],[3,4]]", "[[3,4],[2,1]]"),
    ];
    insta::assert_snapshot!(shown.join("\n\n"));
}

#[test]
fn a_wrong_order_names_the_setting() {
    assert!(of_json(Mode::Lines, "[1,2]", "[2,1]").contains("Set compare = \"unordered\" in"));
    assert!(of_text(Mode::Lines, "1 2", "2 1").contains("Set compare = \"unordered_nested\" in"));
    let wrong = of_json(Mode::UnorderedNested, "[[1,2],[3,4]]", "[[4,3],[5,1]]");
    assert_eq!(wrong, "the items differ, in whatever order\nmissing  [1,2]\nextra    [5,1]");
}

#[test]
fn a_number_that_wrapped_around_is_called_an_overflow() {
    assert!(of_text(Mode::Lines, "3330951355\n", "-964015941\n").contains("32-bit"));
    assert!(of_text(Mode::Lines, "1\n2 5000000000 3\n", "1\n2 705032704 3\n").contains("32-bit"));
    assert!(
        of_json(Mode::Lines, "[1,10000000000000000000]", "[1,-8446744073709551616]")
            .contains("64-bit")
    );
    for (expected, got) in [
        ("4294967296", "0"),
        ("705032704", "5000000000"),
        ("5000000000", "705032705"),
        ("0500", "500"),
    ] {
        assert!(!of_text(Mode::Lines, expected, got).contains("overflow"), "{expected}");
    }
}

#[test]
fn any_mismatch_is_bounded_and_escaped() {
    let long = "x".repeat(400);
    let pieces = [" ", "\n", "\r\n", "a", "A", "한", "핝", "\x1b", "\u{202e}", "1", &long];
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let mut random =
            || -> String { (0..rng.usize(..12)).map(|_| rng.choice(pieces).unwrap()).collect() };
        let start = random();
        let (expected, got) = (start.clone() + &random(), start + &random());
        let mode = rng.choice([Mode::Lines, Mode::Exact, Mode::Tokens, Mode::Unordered]).unwrap();
        let rule = Comparison { mode, ..Comparison::default() };
        let Some(mismatch) = text(&rule, &expected.into(), &got.into()).unwrap() else { continue };
        let columns = rng.usize(32..100);
        let rows = plain(&mismatch, columns);
        assert!(rows.len() <= 14, "{rows:#?}");
        for row in &rows {
            assert!(row.width() <= columns && !row.contains(char::is_control), "{rows:#?}");
        }
    }
}
