//! Keeps the README, the docs and the help true.

use std::path::Path;

use regex_lite::Regex;

use crate::support::{Folder, ROOT, command, finish, judge, lacks};

const COMMANDS: [&str; 11] = [
    "check",
    "generate",
    "run",
    "add",
    "explain",
    "stress",
    "bench",
    "import",
    "init",
    "doctor",
    "completions",
];

/// Without what differs from run to run: times, sizes, ratios and the padding around them.
fn steady(text: &str) -> String {
    let measured = Regex::new(r"[\d.]+( (µs|ms|s|MiB)\b|×)").unwrap();
    let line = |line: &str| match measured.is_match(line) {
        true => measured.replace_all(line, "N").split_whitespace().collect::<Vec<_>>().join(" "),
        false => line.to_owned(),
    };
    text.lines().map(|text| line(text) + "\n").collect()
}

#[test]
fn the_readme_shows_what_the_judge_prints() {
    if !lacks(&["python3"]) {
        assert_transcripts_are_true("README.md");
    }
}

#[test]
fn the_manual_shows_what_the_judge_prints_for_the_bundled_problem() {
    assert_transcripts_are_true("docs/run.md");
    assert_transcripts_are_true("docs/bench.md");
}

/// `$ ` starts a command and `> ` continues it. In the output, `…` stands for any lines.
fn assert_transcripts_are_true(page: &str) {
    let text = std::fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
    let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let (mut script, mut shown) = ("exec 2>&1\n".to_owned(), Vec::<String>::new());
    for line in blocks.flat_map(str::lines) {
        if let Some(command) = line.strip_prefix("$ ") {
            script += &format!("echo '<next>'\n{command}\n");
            shown.push(String::new());
        } else if let Some(more) = line.strip_prefix("> ") {
            script += &format!("{more}\n");
        } else {
            *shown.last_mut().unwrap() += &format!("{line}\n");
        }
    }
    let folder = Folder::copy_of(".");
    let judge = command(&folder, &[]);
    let bin = Path::new(judge.get_program()).parent().unwrap().display();
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(&folder).args(["-c", &script]).env_remove("COLUMNS");
    shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
    let printed = finish(shell, "").stdout;
    let printed: Vec<_> = printed.split("<next>\n").skip(1).collect();
    assert_eq!(printed.len(), shown.len());
    for (printed, shown) in printed.iter().zip(&shown) {
        let pattern = regex_lite::escape(&steady(shown)).replace("…\n", "(.*\n)*");
        let matches = Regex::new(&format!(r"\A{pattern}\z")).unwrap().is_match(&steady(printed));
        assert!(matches, "{page} shows\n{shown}\nbut the judge prints\n{printed}");
    }
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let docs =
        std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let readme = std::fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    for page in docs.chain([Path::new(ROOT).join("README.md")]) {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(name), "the README does not list {name}");
        for found in link.captures_iter(&std::fs::read_to_string(&page).unwrap()) {
            let target = page.with_file_name(if found[1].is_empty() { name } else { &found[1] });
            assert!(target.exists(), "{name}: {}", &found[0]);
            let text = std::fs::read_to_string(target).unwrap_or_default().to_lowercase();
            let heading = found
                .get(2)
                .map_or(String::new(), |to| format!("# {}\n", to.as_str().replace('-', " ")));
            assert!(text.contains(&heading), "{name}: {}", &found[0]);
        }
    }
}

#[test]
fn each_command_has_an_example_and_completes() {
    for name in COMMANDS {
        let help = judge(ROOT, &[name, "--help"]).exits(0).stdout;
        assert!(help.split_once("\nExample").unwrap().1.contains(name), "{help}");
    }
    for shell in ["bash", "zsh", "fish"] {
        let script = judge(ROOT, &["completions", shell]).exits(0).stdout;
        assert!(COMMANDS.iter().all(|name| script.contains(name)) && script.contains("time-limit"));
    }
    judge(ROOT, &["--version"]).exits(0).says(concat!("judge ", env!("CARGO_PKG_VERSION")));
}
