use std::fs;
use std::os::unix::fs::symlink;

use super::*;
use crate::problem::testing::open;

/// Every file and empty folder, hidden ones too.
fn listing(problem: &Problem) -> String {
    let entries = walkdir::WalkDir::new(&problem.root).sort_by_file_name().into_iter().flatten();
    let leaves =
        entries.filter(|entry| entry.path().read_dir().map_or(true, |inside| inside.count() == 0));
    let names = leaves.map(|entry| crate::problem::files::name_below(&problem.root, entry.path()));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_case_is_written_in_the_layouts_own_way() {
    for (files, input, answer) in [
        ("judge.toml", "cases/a/b.in", "cases/a/b.out"),
        ("test/1.in test/1.out", "test/a/b.in", "test/a/b.out"),
        ("problem.yaml", "data/secret/a/b.in", "data/secret/a/b.ans"),
        ("tests/1 tests/1.a", "tests/a/b", "tests/a/b.a"),
        ("in/1 out/1", "in/a/b.in", "out/a/b.out"),
        ("input/input1.txt output/output1.txt", "input/a/inputb.txt", "output/a/outputb.txt"),
    ] {
        let (_folder, problem) = open(&empty(files));
        let case = problem.write_case("a/b", b"1\n", b"2\n", false).unwrap();
        assert_eq!(fs::read(problem.root.join(input)).unwrap(), b"1\n");
        assert_eq!(fs::read(problem.root.join(answer)).unwrap(), b"2\n");
        assert!(problem.cases().0.contains(&case), "{files}");
        assert!(!listing(&problem).contains("judge-"));
    }
}

#[test]
fn only_force_replaces_a_case_however_it_was_saved() {
    for twin in ["cases/a.IN", "cases/a.ans", "cases/a.in cases/a.out"] {
        let (_folder, problem) = open(&empty(twin));
        let fault = problem.write_case("a", b"1\n", b"2\n", false).unwrap_err();
        assert!(fault.message.contains("--force"));
        assert_eq!(listing(&problem), twin);
        problem.write_case("a", b"1\n", b"2\n", true).unwrap();
        assert_eq!(listing(&problem), "cases/a.in cases/a.out");
    }
}

#[test]
fn a_name_stays_in_the_case_folder() {
    let (_folder, problem) = open(&empty("cases/notes.md outside/kept"));
    symlink("../outside", problem.root.join("cases/link")).unwrap();
    symlink("../outside/kept", problem.root.join("cases/file.in")).unwrap();
    let before = listing(&problem);
    let absolute = problem.root.join("x").display().to_string();
    let long = format!("new/{}", "x".repeat(300));
    for name in [
        "../x",
        "a/../../x",
        &absolute,
        "link/x",
        "link/new/x",
        "",
        "a/",
        ".x",
        "a\nb",
        "a\\b",
        &long,
    ] {
        assert!(problem.write_case(name, b"", b"", true).is_err(), "{name}");
        assert_eq!(listing(&problem), before);
    }
    problem.write_case("file", b"1\n", b"2\n", true).unwrap();
    assert_eq!(fs::read(problem.root.join("outside/kept")).unwrap(), b"");
}

#[test]
fn a_failure_on_the_answer_leaves_the_old_case() {
    let (_folder, problem) = open(&[
        ("cases/a.in", "old"),
        ("cases/a.out", "old"),
        ("cases/.a.out.judge-old/obstacle", ""),
    ]);
    let before = listing(&problem);
    assert!(problem.write_case("a", b"new", b"new", true).is_err());
    assert_eq!(listing(&problem), before);
    assert_eq!(fs::read(problem.root.join("cases/a.in")).unwrap(), b"old");
}

#[test]
fn a_write_that_was_killed_between_the_renames_is_no_case() {
    let (_folder, problem) = open(&empty("cases/.a.in.judge-new cases/a.out"));
    assert_eq!(case_names(&problem), [""; 0]);
    problem.write_case("a", b"1\n", b"2\n", false).unwrap();
    assert_eq!(listing(&problem), "cases/a.in cases/a.out");
}
