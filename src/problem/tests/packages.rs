use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::problem::testing::{folder, open, refusal, seeded};
use crate::problem::{Comparison, Mode, Protocol, Tool};

fn words(text: &str) -> Vec<String> {
    shlex::split(text).unwrap()
}

#[test]
fn a_time_limit_comes_from_the_file_that_ranks_highest() {
    let files = [
        ("judge.toml", "time_limit = '1s'"),
        ("problem.yaml", "limits: {time_limit: 2.0, memory: 512, output: 8}"),
        (".timelimit", "3\r\n"),
        ("domjudge-problem.ini", "name = 'x'\ntimelimit = '4.0'\n"),
        ("data/secret/1.in", ""),
    ];
    for skipped in 0..4 {
        let config = open(&files[skipped..]).1.config;
        assert_eq!(config.time_limit, Duration::from_secs(skipped as u64 + 1));
        let sizes = if skipped < 2 { (512, 8) } else { (2048, 64) };
        assert_eq!((config.memory_limit >> 20, config.output_limit >> 20), sizes);
    }
}

#[test]
fn the_nearest_group_adds_its_flags_to_the_problems() {
    let mut files = vec![
        ("problem.yaml", "validator_flags: case_sensitive\nconstants: {eps: 0.25}"),
        ("data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.5"),
        ("data/secret/b/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]"),
        ("data/secret/b/2.yaml", "output_validator_args: []"),
    ];
    files.extend(empty(
        "data/sample/1.in data/sample/1.ans data/secret/a/1.in data/secret/a/1.ans \
         data/secret/b/1.in data/secret/b/1.ans data/secret/b/2.in data/secret/b/2.ans",
    ));
    let flags = |problem: &Problem| -> Vec<String> {
        problem.cases().0.iter().map(|case| case.flags.join(" ")).collect()
    };
    let (_folder, problem) = open(&files);
    assert_eq!(
        Ok(problem.config.comparison.clone()),
        Comparison::from_kattis_flags(&words("case_sensitive"))
    );
    let wanted = [
        "",
        "case_sensitive float_tolerance 0.5",
        "case_sensitive float_tolerance 0.25",
        "case_sensitive",
    ];
    assert_eq!(flags(&problem), wanted);

    files.push(("judge.toml", "compare = 'exact'"));
    let (_folder, problem) = open(&files);
    assert_eq!(problem.config.comparison.mode, Mode::Exact);
    assert_eq!(flags(&problem), [""; 4]);
}

#[test]
fn validators_are_found_in_both_formats() {
    let current = "problem_format_version: 2025-09";
    for (settings, file, program, is_interactive) in [
        ("validation: custom", "output_validators/v/v.cpp", Some("output_validators/v"), false),
        (
            "validation: custom interactive",
            "output_validators/v.py",
            Some("output_validators/v.py"),
            true,
        ),
        ("name: Unused validator", "output_validators/v.py", None, false),
        (current, "output_validator/v.cpp", Some("output_validator"), false),
        (current, "output_validator/run", Some("output_validator"), false),
        (current, "output_validator/README.md", None, false),
        (
            "type: [pass-fail, interactive]",
            "output_validator/v/v.py",
            Some("output_validator/v"),
            true,
        ),
    ] {
        let (_folder, Problem { root, config, .. }) =
            open(&[("problem.yaml", settings), (file, "")]);
        let tool = program.map(|path| Tool {
            path: root.join(path),
            protocol: Protocol::Kattis,
            flags: vec![],
        });
        let wanted = if is_interactive { (None, tool) } else { (tool, None) };
        assert_eq!((config.checker, config.interactor), wanted, "{settings}");
    }
}

#[test]
fn a_package_that_would_get_false_verdicts_is_refused() {
    for (file, settings, line, cause) in [
        ("problem.yaml", "name: x\ntype: multi-pass", 2, "`multi-pass` problems are not supported"),
        ("problem.yaml", &"- ".repeat(100_000), 1, "nested deeper"),
        ("problem.yaml", "type: [submit-answer]", 1, "`submit-answer`"),
        ("problem.yaml", "validation: custom", 1, "asks for an output validator"),
        ("problem.yaml", "\nvalidator_flags: float_tolerence 1", 2, "unknown validator flag"),
        ("problem.yaml", "limits:\n  memory: lots", 2, "number of MiB"),
        ("problem.yaml", "name: x\nlimits: a: b", 2, "not valid YAML"),
        ("problem.xml", "<problem>\n<judging run-count='2'/></problem>", 2, "run-count"),
        ("problem.xml", "<problem><assets><checker/></assets></problem>", 1, "checker is missing"),
    ] {
        let fault = refusal(&[(file, settings)]);
        assert!(fault.line == Some(line) && fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn what_a_package_has_beyond_the_judge_is_listed_with_reasons() {
    let mut files = empty(
        "submissions/accepted/a.py submissions/accepted/b/main.py submissions/accepted/c/1.py \
         submissions/accepted/c/2.py submissions/accepted/d.pl submissions/accepted/e.cpp \
         submissions/accepted/README.md submissions/mixed/a.py submissions/wrong_answer/a.py \
         submissions/partially_accepted/a.py submissions/loose.py include/cpp/grader.h \
         data/secret/1.in data/secret/1.ans data/secret/1.files/table",
    );
    files.push(("problem.yaml", "type: scoring\nconstants: {n: {value: 5, word: five}}"));
    files.push(("submissions/accepted/f.py", "print({{n.word}})"));
    files.push(("submissions/accepted/h/run", "#!/bin/sh"));
    let (_folder, problem) = open(&files);
    assert_starts(&problem.unsupported, &["include/:"]);
    assert_starts(
        &fault_lines(&problem, &problem.cases().1),
        &["data/secret/1.in: a case's `args`"],
    );
    let wanted = [
        "accepted/a.py: Accepted",
        "accepted/b/main.py: Accepted",
        "partially_accepted/a.py: Declared",
        "wrong_answer/a.py: Declared",
        "accepted/c: it is not clear which file",
        "accepted/d.pl: no language is set up",
        "accepted/e.cpp: needs the files in include/cpp/",
        "accepted/f.py: {{constants}}",
        "accepted/h: it has only scripts",
        "loose.py: is in no verdict folder",
        "mixed/a.py: mixed/ is not a known verdict folder",
    ];
    assert_starts(&solution_lines(&problem), &wanted);
}

#[test]
fn a_case_may_be_named_like_a_folder_beside_it() {
    for (other, best) in [("data/secret/a/1.in", 2.0), ("data/secret/a/picture.png", 1.0)] {
        let files = [("problem.yaml", "type: scoring"), ("data/secret/a.in", ""), (other, "")];
        assert_eq!(open(&files).1.groups().unwrap().unwrap().best, Some(best));
    }
}

const POLYGON: &str = r#"<problem>
<judging input-file="" output-file="" run-count="1"><testset name="tests">
<time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>2</test-count>
</testset></judging>
<assets><checker><source path="files/check.cpp"/><copy path="check.cpp"/></checker><solutions>
<solution tag="main"><source path="solutions/a.cpp"/></solution>
<solution tag="wrong-answer"><source path="solutions/b.cpp"/></solution>
<solution tag="do-not-run"><source path="solutions/c.cpp"/></solution>
</solutions></assets></problem>"#;

#[test]
fn polygon_gives_limits_checker_and_tags() {
    let mut files = empty(
        "tests/01 tests/01.a check.cpp files/check.cpp solutions/a.cpp solutions/b.cpp solutions/c.cpp",
    );
    let checker = |problem: &Problem| problem.config.checker.clone().unwrap().path;
    assert!(checker(&open(&files).1).ends_with("check.cpp"));
    files.push(("problem.xml", POLYGON));
    let (_folder, problem) = open(&files);
    assert!(checker(&problem).ends_with("files/check.cpp"));
    assert_eq!(problem.config.time_limit, Duration::from_millis(1500));
    assert_eq!(problem.config.memory_limit, 64 << 20);
    assert_eq!(problem.config.reference.as_deref(), Some("a.cpp"));
    let wanted = ["a.cpp: Accepted", "b.cpp: Declared", "c.cpp: problem.xml tags it do-not-run"];
    assert_starts(&solution_lines(&problem), &wanted);
    assert_eq!(Vec::from_iter(problem.missing_tests().iter().map(|it| it.0.name.clone())), ["02"]);
}

const KATTIS: &str = "type: [pass-fail]\nvalidator_flags: float_tolerance 1e-6\nconstants: {n: 1}\nlimits:\n  time_limit: 1.5\n  memory: 512\n";

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damaged_package_settings_are_read_or_refused(
        (name, text) in prop::sample::select(vec![("problem.yaml", KATTIS), ("problem.xml", POLYGON)]),
        at in any::<prop::sample::Index>(),
        inserted in "[-\\[\\]{}<>&*:,.\"\n 0-9e한]{1,4}|.nan|1e999",
    ) {
        let (head, tail) = text.split_at(at.index(text.len()));
        let folder = folder(&[(name, &[head, &inserted, tail].concat()), ("check.cpp", "")]);
        match Problem::open(folder.path()) {
            Ok(problem) => prop_assert!(!problem.config.time_limit.is_zero()),
            Err(fault) => prop_assert!(fault.path.ends_with(name), "{fault}"),
        }
    }
}
