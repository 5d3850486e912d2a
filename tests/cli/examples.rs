//! The Ricochet Robot solutions in other languages, judged from the root.

use crate::support::{ROOT, judge, lacks};

fn check(tools: &[&str], right: &str, one_step: &str) {
    if lacks(tools) {
        return;
    }
    let [right, one_step] = [right, one_step].map(|file| format!("examples/ricochet/{file}"));
    let run = judge(ROOT, &["run", &right, &one_step, "--format", "json"]).exits(1);
    assert!(run.verdicts(&right).split(' ').all(|verdict| verdict == "AC"), "{run:?}");
    let json = run.json();
    let wrong = json["solutions"].as_array().unwrap().iter().find(|it| it["name"] == one_step);
    assert_eq!(wrong.unwrap()["behaves_like"], "wrong_answer/one_step_bfs.rs");
}

#[test]
fn python() {
    check(&["python3"], "slide.py", "one_step.py");
}

#[test]
fn java() {
    check(&["javac", "java"], "Slide.java", "OneStep.java");
}

#[test]
fn cpp() {
    check(&["g++"], "slide.cpp", "one_step.cpp");
}

#[test]
fn javascript() {
    check(&["node"], "slide.js", "one_step.js");
}

#[test]
fn c_program() {
    check(&["gcc"], "slide.c", "one_step.c");
}
