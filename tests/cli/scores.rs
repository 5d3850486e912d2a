//! Scores by groups, in each package format.

use serde_json::Value;

use crate::layouts::{RIGHT, WRONG, package};
use crate::support::{Folder, lacks};

/// Right on all but 10.
const NEARLY: &str = "n = int(input())\nprint(0 if n == 10 else 2 * n)";

fn score(json: &Value, name: &str) -> Option<f64> {
    json["solutions"].as_array()?.iter().find(|it| it["name"] == name)?["score"].as_f64()
}

#[test]
fn kattis_groups_add_up_in_both_formats() {
    if lacks(&["python3"]) {
        return;
    }
    let legacy = package("type: scoring")
        .with("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample")
        .with(
            "data/secret/testdata.yaml",
            "on_reject: continue\ngrader_flags: accept_if_any_accepted",
        )
        .with("data/secret/large/testdata.yaml", "accept_score: 70\ngrader_flags: min")
        .with("data/secret/small/testdata.yaml", "accept_score: 30\ngrader_flags: min");
    let current = package("problem_format_version: 2025-09\ntype: scoring")
        .with("data/secret/large/test_group.yaml", "max_score: 70")
        .with("data/secret/small/test_group.yaml", "max_score: 30");
    for folder in [legacy, current] {
        let folder = folder
            .with("data/secret/large/2.in", "11\n")
            .with("data/secret/large/2.ans", "22\n")
            .with("data/secret/small/1.in", "2\n")
            .with("data/secret/small/1.ans", "4\n")
            .with("submissions/partially_accepted/part.py", NEARLY);
        let json = folder.json(&["run"]).exits(0).json();
        assert_eq!(score(&json, "accepted/right.py"), Some(100.0));
        assert_eq!(score(&json, "partially_accepted/part.py"), Some(30.0));
        assert_eq!(score(&json, "wrong_answer/wrong.py"), Some(0.0));
        folder.write("submissions/partially_accepted/part.py", RIGHT);
        folder.judge(&["run"]).exits(1);
    }
}

#[test]
fn a_polygon_group_scores_only_if_its_dependencies_pass() {
    if lacks(&["python3"]) {
        return;
    }
    let description = r#"<problem><judging><testset name="tests"><tests>
        <test group="a" points="5"/><test group="a" points="15"/><test group="b" points="80"/></tests>
        <groups><group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
        </groups></testset></judging><assets><solutions>
        <solution tag="main"><source path="solutions/right.py"/></solution>
        <solution tag="wrong-answer"><source path="solutions/nearly.py"/></solution>
        <solution tag="rejected"><source path="solutions/wrong.py"/></solution>
        </solutions></assets></problem>"#;
    let folder = Folder::empty()
        .with("problem.xml", description)
        .with("tests/01", "2\n")
        .with("tests/02", "10\n")
        .with("tests/03", "3\n")
        .with("solutions/right.py", RIGHT)
        .with("solutions/nearly.py", NEARLY)
        .with("solutions/wrong.py", WRONG);
    let json = folder.json(&["run"]).exits(0).json();
    let scores = ["right.py", "nearly.py", "wrong.py"].map(|name| score(&json, name));
    assert_eq!(scores, [Some(100.0), Some(5.0), Some(0.0)]);
}

#[test]
fn a_score_that_cannot_be_is_the_validators_error() {
    if lacks(&["python3"]) {
        return;
    }
    for (file, text) in
        [("score", "500"), ("score", "-5"), ("score", "abc"), ("score_multiplier", "3")]
    {
        let validator = format!(
            "import sys\nopen(sys.argv[3] + '{file}.txt', 'w').write('{text}')\nsys.exit(42)"
        );
        package("problem_format_version: 2025-09\ntype: scoring")
            .with("data/secret/large/test_group.yaml", "max_score: 100\nscore_aggregation: sum")
            .with("output_validator/v.py", validator)
            .judge(&["run", "right"])
            .exits(2)
            .says("checker");
    }
}

#[test]
fn a_validator_may_write_one_score_file_and_none_in_a_pass_fail_group() {
    if lacks(&["python3"]) {
        return;
    }
    let writing = |files: &str| {
        format!(
            "import sys\nfor name in {files}: open(sys.argv[3] + name, 'w').write('1')\nsys.exit(42)"
        )
    };
    let group = "data/secret/large/test_group.yaml";
    let folder = package("problem_format_version: 2025-09\ntype: scoring")
        .with(group, "max_score: 100")
        .with("output_validator/v.py", writing("['score.txt']"));
    let run = || folder.json(&["run", "right"]);
    // A sample's score is only ignored.
    assert_eq!(run().exits(2).says("pass-fail group").verdicts("accepted/right.py"), "AC JE");
    folder.write(group, "max_score: 100\nscore_aggregation: sum");
    assert_eq!(score(&run().exits(0).json(), "accepted/right.py"), Some(1.0));
    folder.write("output_validator/v.py", writing("['score.txt', 'score_multiplier.txt']"));
    run().exits(2).says("wrote both");
}
