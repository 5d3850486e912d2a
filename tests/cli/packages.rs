//! Contest packages: what they declare, their own programs, and their time limits.

use crate::background::Background;
use crate::layouts::{RIGHT, WRONG, package};
use crate::support::{Folder, eventually, lacks};

const CURRENT: &str = "problem_format_version: 2025-09\n";
const ENDLESS: &str = "while True: pass";
const AT_MOST_50: &str = "import sys\nsys.exit(42 if 1 <= int(input()) <= 50 else 43)";

/// A right solution that takes this much CPU time.
fn busy_for(seconds: f64) -> String {
    format!("import time\nwhile time.process_time() < {seconds}: pass\n{RIGHT}")
}

#[test]
fn a_polygon_main_solution_gets_more_time_to_answer_and_may_be_unknown() {
    if lacks(&["python3"]) {
        return;
    }
    let description = r#"<problem><judging><testset name="tests"><time-limit>200</time-limit>
        <test-count>1</test-count></testset></judging><assets><solutions>
        <solution tag="main"><source path="solutions/a.py"/></solution></solutions></assets></problem>"#;
    let folder = Folder::empty()
        .with("problem.xml", description)
        .with("tests/01", "1\n")
        .with("solutions/a.py", busy_for(0.4))
        .with("mine.py", RIGHT);
    folder.judge(&["run", "mine.py"]).exits(0);
    folder.write("problem.xml", description.replace("a.py", "a.pas"));
    folder.judge(&["run", "mine.py"]).exits(2).says("1 of the tests cannot be made");
}

#[test]
fn a_validator_in_python_2_and_an_idle_declaration_are_notes() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = package(CURRENT)
        .with("input_validators/old.py", "#!/usr/bin/env python2\nraw_input()")
        .with("submissions/submissions.yaml", "accepted/typo.py: {required: [WA]}");
    folder.judge(&["run"]).exits(0).says("No input was checked by").says("matches no submission");
}

#[test]
fn declarations_hold_for_their_cases_and_name_a_language() {
    if lacks(&["python3"]) {
        return;
    }
    let declared = "mixed/a.c:\n  language: python3\n  sample: {permitted: [AC]}\n  secret: {required: [WA]}\n";
    let folder = package(CURRENT)
        .with("submissions/submissions.yaml", declared)
        .with("submissions/mixed/a.c", WRONG)
        .with("submissions/accepted/old.py.disabled", WRONG);
    assert_eq!(folder.json(&["run"]).exits(0).verdicts("mixed/a.c"), "AC WA");
    for breach in [RIGHT, "print(0)"] {
        folder.write("submissions/mixed/a.c", breach);
        folder.judge(&["run"]).exits(1).says("1 of 3 solutions");
    }
    folder.write("submissions/submissions.yaml", "accepted:\n  secret/none: {required: [WA]}");
    folder.judge(&["run", "right"]).exits(0).says("`secret/none`, which matches no case");
}

#[test]
fn only_a_legacy_slow_submission_may_also_be_wrong() {
    if lacks(&["python3"]) {
        return;
    }
    for (version, status) in [("", 0), (CURRENT, 1)] {
        let source = "if input() == '1': print(0)\nelse:\n  while True: pass";
        let folder = package(&format!("{version}limits: {{time_limit: 0.3}}"))
            .with("submissions/time_limit_exceeded/both.py", source);
        folder.judge(&["run", "both"]).exits(status);
    }
}

#[test]
fn programs_may_be_folders() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let main = "#include <iostream>\nint twice(int);\nint main() { int n; std::cin >> n; std::cout << twice(n); }";
    let folder = package(CURRENT)
        .with("submissions/accepted/split/start.C", main)
        .with("submissions/accepted/split/twice.cpp", "int twice(int n) { return 2 * n; }")
        .with("submissions/accepted/two/main.py", "import half\nprint(half.twice(int(input())))")
        .with("submissions/accepted/two/half.py", "def twice(n): return 2 * n")
        .with("output_validator/build", "#!/bin/sh\necho 'read n; exit $((42 + n % 2))' > made")
        .with("output_validator/run", "#!/bin/sh\nexec \"$(dirname \"$0\")/made\"");
    let run = folder.json(&["run"]).exits(0);
    assert_eq!(run.verdicts("accepted/split/start.C"), "AC AC");
    assert_eq!(run.verdicts("accepted/two/main.py"), "AC AC");
}

#[test]
fn a_binary_file_beside_a_build_script_is_copied_whole() {
    let run = "#!/bin/sh\nexit $(wc -c < \"$(dirname \"$0\")/table\")";
    let folder = package(CURRENT)
        .with("submissions/accepted/silent.rs", "fn main() {}")
        .with("output_validator/table", b"\0\xff\r\n\0\0".repeat(7))
        .with("output_validator/build", "#!/bin/sh\n")
        .with("output_validator/run", run);
    assert_eq!(folder.json(&["run", "silent"]).exits(0).verdicts("accepted/silent.rs"), "AC AC");
}

#[test]
fn input_validators_check_the_cases_and_what_stress_makes() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = package(CURRENT)
        .with("input_validators/range.py", AT_MOST_50)
        .with("mine.py", "n = int(input())\nprint(2 * n if n in (1, 10) else 0)");
    let found = folder.json(&["stress", "mine.py", "--seed=1"]).exits(1).json();
    assert_eq!(found["findings"][0]["input"].as_str().unwrap().trim(), "2", "{found}");
    folder.write("data/secret/huge.in", "51\n");
    folder.write("data/secret/huge.ans", "102\n");
    folder.judge(&["run"]).exits(2).says("huge.in");
}

#[test]
fn a_solution_that_closes_its_output_and_crashes_has_crashed() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "import os, time\nos.close(1)\ntime.sleep(0.3)\nos._exit(1)";
    let folder = package(&format!("{CURRENT}type: interactive"))
        .with("output_validator/talk.py", "import sys\nsys.stdin.read()\nsys.exit(43)")
        .with("mine.py", source);
    assert_eq!(folder.json(&["run", "mine.py"]).verdicts("mine.py"), "RE RE");
}

#[test]
fn a_missing_time_limit_is_derived_where_the_assumed_one_does_not_fit() {
    if lacks(&["python3"]) {
        return;
    }
    let slow =
        "import time\nn = int(input())\nwhile time.process_time() < n * 0.12: pass\nprint(2 * n)";
    let folder = package(CURRENT).with("submissions/time_limit_exceeded/slow.py", slow);
    folder.judge(&["run"]).exits(0).says("Its formula gives 1s").says("limits 1s");
    folder.write("judge.toml", "time_limit = '2s'");
    folder.judge(&["run"]).exits(1).never_says("formula");

    let folder =
        package(CURRENT).with("submissions/accepted/slow.py", slow.replace("0.12", "0.21"));
    folder.judge(&["run", "--fail-fast"]).exits(0).says("Its formula gives 5s");
}

#[test]
fn the_margin_is_given_and_fail_fast_repeats_no_timeout() {
    if lacks(&["python3"]) {
        return;
    }
    let name = "time_limit_exceeded/endless.py";
    let folder = package("limits: {time_limit: 0.3}").with(&format!("submissions/{name}"), ENDLESS);
    let run = folder.json(&["run"]).exits(0);
    assert_eq!(run.verdicts(name), "TLE TLE");
    assert_eq!(run.json()["margin"]["fastest_too_slow"], name);
    assert_eq!(run.json()["margin"]["exact"], false);
    assert_eq!(folder.json(&["run", "--fail-fast", "-j1"]).exits(0).verdicts(name), "TLE");
    folder.write(&format!("submissions/{name}"), busy_for(0.4));
    assert_eq!(folder.json(&["run"]).exits(0).json()["margin"]["exact"], true);
}

#[test]
fn an_interrupt_prints_the_results_so_far() {
    if lacks(&["python3"]) {
        return;
    }
    let name = format!("waits{}", std::process::id());
    let source =
        format!("import ctypes, time\nctypes.CDLL(None).prctl(15, b'{name}')\ntime.sleep(100)");
    let folder = package("limits: {time_limit: 100}").with("submissions/wrong_answer/z.py", source);
    let mut judge = Background::start(&folder, &["run", "-j1"]);
    eventually("the last solution waits", || {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let mut names = processes.flat_map(|it| std::fs::read_to_string(it.path().join("comm")));
        names.any(|other| other.trim() == name)
    });
    assert_eq!(judge.interrupt(), Some(130));
    assert!(judge.stdout().contains("accepted/right.py"), "{}", judge.stdout());
}

#[test]
fn polygon_tests_are_made_outside_the_package_and_tags_are_exact() {
    if lacks(&["python3"]) {
        return;
    }
    let description = r#"<problem><judging><testset name="tests"><tests>
        <test method="manual"/><test method="generated" cmd="gen 7"/>
        <test method="generated" cmd="many" from-file="3"/></tests></testset></judging>
        <files><executables><executable><source path="files/gen.py"/></executable>
        <executable><source path="files/many.py"/></executable></executables></files>
        <assets><solutions><solution tag="main"><source path="solutions/a.txt" type="python.3"/></solution>
        <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/b.py"/></solution>
        </solutions></assets></problem>"#;
    let folder = Folder::empty()
        .with("problem.xml", description)
        .with("files/gen.py", "import sys\nprint(sys.argv[1])")
        .with("files/many.py", "open('3', 'w').write('9\\n')")
        .with("tests/01", "1\n")
        .with("solutions/a.txt", RIGHT)
        .with("solutions/b.py", "print({1: 2, 9: 18}[int(input())])");
    assert_eq!(folder.json(&["run"]).exits(1).verdicts("b.py"), "AC RE AC");
    assert_eq!(std::fs::read_dir(folder.path("tests")).unwrap().count(), 1);
}

#[test]
fn a_program_may_read_and_write_named_files() {
    if lacks(&["python3"]) {
        return;
    }
    let source =
        "n = int(open('in.txt').read())\nif n < 5: print(2 * n, file=open('out.txt', 'w'))";
    let config = "input_file = 'in.txt'\noutput_file = 'out.txt'";
    let folder =
        Folder::problem(config, &[("1", "2"), ("9", "2"), ("2", "4")]).with("a.py", source);
    assert_eq!(folder.json(&["run", "a.py", "-j1"]).verdicts("a.py"), "AC WA AC");
}
