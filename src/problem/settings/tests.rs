use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::problem::testing::{open, refusal, seeded};
use crate::problem::{Comparison, LanguageConfig};

const FULL: &str = r#"time_limit = "1.5s"
memory_limit = "64M"
output_limit = "1K"
compile_time_limit = "1m"
reference = "brute"
function = "twoSum"
compare = "tokens"
case_sensitive = false
several_answers = true
unread = ["An answer exists."]
float_relative_tolerance = 1
float_tolerance = 1e-6
checker = { path = "./tool.py", protocol = "kattis", flags = "a 'b c'" }
interactor = "tool.py"
generator = "tool.py"
lines = ["n", "a"]

[[input]]
name = "n"
type = "int"
range = [1, 9]

[[input]]
name = "a"
type = "list"
len = "n"
of = { type = "int", range = [0, 5] }

[language.perl]
extensions = [".PL"]
run = ["perl", "-w", "{source}"]
"#;

#[test]
fn reads_every_key() {
    let (_folder, problem) = open(&[("judge.toml", FULL), ("tool.py", "")]);
    let path = problem.root.join("tool.py");
    let flags = vec!["a".into(), "b c".into()];
    let perl = LanguageConfig {
        extensions: Some(vec!["pl".into()]),
        run: shlex::split("perl -w {source}"),
        ..LanguageConfig::default()
    };
    let wanted = Config {
        time_limit: Duration::from_millis(1500),
        memory_limit: 64 << 20,
        output_limit: 1024,
        compile_time_limit: Duration::from_secs(60),
        reference: Some("brute".into()),
        function: Some("twoSum".into()),
        comparison: Comparison {
            mode: Mode::Tokens,
            absolute_tolerance: Some(1e-6),
            relative_tolerance: Some(1.0),
            ignore_case: true,
        },
        several_answers: true,
        unread: vec!["An answer exists.".into()],
        checker: Some(Tool { path: path.clone(), protocol: Protocol::Kattis, flags }),
        interactor: Some(Tool { path: path.clone(), protocol: Protocol::Testlib, flags: vec![] }),
        generator: Some(path),
        languages: [("perl".into(), perl)].into(),
        ..Config::default()
    };
    assert_eq!(problem.config, wanted);
    assert_eq!(problem.shape.unwrap().names(), ["n", "a"]);
}

#[test]
fn each_fault_has_its_line_and_remedy() {
    let int = "[[input]]\nname = 'n'\ntype = 'int'\nrange = [1, 2]\n";
    for (text, line, remedy) in [
        ("\ntimelimit = '1s'".into(), 2, "nearest valid key is `time_limit`"),
        ("time_limit = 2".into(), 1, "write \"2s\" or \"2ms\""),
        ("time_limit = 2s".into(), 1, "quote"),
        ("\ntime_limit =\u{a0}'2s'".into(), 2, "U+00A0 looks like a space"),
        ("time_limit = “2s”".into(), 1, "curly quotes"),
        ("```toml\n```".into(), 1, "Markdown fence"),
        ("memory_limit = 256".into(), 1, "write \"256M\""),
        ("memory_limit = [\n1]".into(), 1, "like \"256M\""),
        ("compare = 'token'".into(), 1, "\"tokens\""),
        ("float_tolerance = nan".into(), 1, "like 1e-6"),
        ("compare = 'exact'\nfloat_tolerance = 0.1".into(), 2, "remove one"),
        ("reference = 1".into(), 1, "a string"),
        ("checker = 'gone.cpp'".into(), 1, "no file `gone.cpp`"),
        ("[checker]\nprotocol = 'kattis'".into(), 1, "needs a path"),
        ("[checker]\nprotocl = 'kattis'".into(), 2, "`protocol`"),
        ("[language.perl]\n\nflag = ''".into(), 3, "`flags`"),
        ("[language.perl]\nrun = []".into(), 2, "needs a value"),
        ("[language]\nrun = 'x'".into(), 2, "[language.perl]"),
        ("language = 'perl'".into(), 1, "a name, like [language.perl]"),
        ("\nfunction = ' '".into(), 2, "like \"twoSum\""),
        ("compare = 'kattis'".into(), 1, "or \"unordered_nested\""),
        ("[checker]\n\npath = 'gone.cpp'".into(), 3, "no file `gone.cpp`"),
        ("[checker]\nflags = '\"'".into(), 2, "balanced quotes"),
        ("input = []".into(), 1, "double brackets"),
        ("\n[[input]]\nname = 'n'".into(), 2, "lacks `type`"),
        ("[[input]]\ntype = 'integer'".into(), 2, "\"int\""),
        (format!("{int}[input.of]\ntpye = 'int'"), 6, "nearest valid key is `type`"),
        ("zzz = 1\naaa = 1".into(), 1, "`zzz`; the valid keys are"),
        ("lines = ['n']".into(), 1, "[[input]]"),
        ("[input]\nname = 'n'".into(), 1, "double brackets"),
        (format!("{int}rnage = 1"), 5, "nearest valid key is `range`"),
        (format!("{int}time_limit = '1s'"), 5, "move it above"),
        (format!("{int}{int}"), 5, "`n`"),
        (format!("\nlines = ['m']\n{int}"), 2, "`m`"),
        (format!("puzzle = 'ricochet'\n{int}"), 1, "type = \"grid\""),
    ] {
        let text: String = text;
        let fault = refusal(&[("judge.toml", &text)]);
        assert!(fault.line == Some(line) && fault.message.contains(remedy), "{text}\n{fault}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn damaged_settings_are_read_or_refused_with_a_line(
        at in 0..FULL.len(),
        removed in 0..12usize,
        inserted in "[-\\[\\]{}=,.\"'\n0-9e한]{0,4}|nan|true|1e999|99999999999999999999",
    ) {
        let (_folder, mut problem) = open(&[("judge.toml", ""), ("tool.py", "")]);
        let text = [&FULL[..at], &inserted, &FULL[(at + removed).min(FULL.len())..]].concat();
        let path = problem.root.join("judge.toml");
        if let Err(fault) = apply(&mut problem, &path, &text) {
            prop_assert!(fault.line.is_some_and(|line| line <= text.lines().count() + 1), "{fault}");
        }
    }
}
