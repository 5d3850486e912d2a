use super::*;
use crate::problem::testing::open;
use crate::verdict::Expectation;

#[test]
fn folders_give_expectations_and_clutter_is_ignored() {
    let mut files = empty(
        "solutions/a10.py solutions/a2.CPP solutions/mine/b.py solutions/wrong_answer/x/c.py \
         solutions/main.pl solutions/a.py~ solutions/.a.py solutions/notes.md solutions/lib.h \
         solutions/__pycache__/a.py solutions/gen.py beside.py",
    );
    files.push(("judge.toml", "generator = 'solutions/gen.py'"));
    let wanted = [
        "a2.CPP: Accepted",
        "a10.py: Accepted",
        "mine/b.py: Accepted",
        "wrong_answer/x/c.py: WrongAnswer",
        "main.pl: no language is set up for .pl files; add a [language.NAME]",
    ];
    assert_starts(&solution_lines(&open(&files).1), &wanted);
}

#[test]
fn tools_beside_the_tests_are_not_solutions() {
    let mut files = empty(
        "test/1.in test/1.out main.cpp general.py generate.py gen2.py my_checker.py check.py a.out",
    );
    files.push(("tokens.cpp", "#include \"testlib.h\""));
    let (_folder, problem) = open(&files);
    assert_eq!(solution_lines(&problem), ["general.py: Accepted", "main.cpp: Accepted"]);
    assert_eq!(problem.config.checker, None);
}

#[test]
fn an_argument_is_a_path_a_name_or_a_unique_stem() {
    let files = "solutions/fast.py solutions/rejected/slow.py solutions/rejected/new.pl \
                 solutions/twin.py solutions/twin.cpp fast twin.py";
    let (_folder, problem) = open(&empty(files));
    let known = problem.solutions(&is_source).0;
    let absolute = problem.root.join("solutions/../solutions/rejected/slow.py");
    for (argument, name, expectation) in [
        ("fast", "fast.py", Expectation::Accepted),
        ("slow", "rejected/slow.py", Expectation::Rejected),
        ("slow.py", "rejected/slow.py", Expectation::Rejected),
        ("rejected/slow.py", "rejected/slow.py", Expectation::Rejected),
        (absolute.to_str().unwrap(), "rejected/slow.py", Expectation::Rejected),
        ("solutions/rejected/new.pl", "rejected/new.pl", Expectation::Rejected),
        ("twin.py", "./twin.py", Expectation::Accepted),
    ] {
        let solution = problem.resolve(argument, &known).unwrap();
        assert_eq!((solution.name.as_str(), solution.expectation), (name, expectation));
    }
    for (argument, cause) in [
        ("twin", "matches twin.cpp and twin.py"),
        ("slwo", "the nearest is rejected/slow.py"),
        ("solutions/rejected", "is a folder"),
    ] {
        let fault = problem.resolve(argument, &known).unwrap_err();
        assert!(fault.message.contains(cause), "{fault}");
    }
}
