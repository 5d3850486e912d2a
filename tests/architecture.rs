//! The rules of docs/architecture.md, checked against the source.

use regex_lite::Regex;
use walkdir::WalkDir;

/// From the top. A module may use itself and those in later rows.
const ROWS: [&[&str]; 7] = [
    &["cli"],
    &["report"],
    &["workflow"],
    &["language", "check"],
    &["problem", "runner"],
    &["blob"],
    &["shape", "ricochet", "stats", "verdict"],
];

/// Each file's path, its top module, and its code before its tests.
fn sources() -> Vec<(String, String, String)> {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/src/");
    let paths =
        WalkDir::new(root).into_iter().map(|entry| entry.unwrap().path().display().to_string());
    let is_product = |path: &String| {
        path.ends_with(".rs")
            && !["/drivers/", "/test", "src/main.rs"]
                .iter()
                .any(|part| path[root.len() - 4..].contains(part))
    };
    let read = |path: String| {
        let code = std::fs::read_to_string(&path).unwrap();
        let module = path[root.len()..].split(['/', '.']).next().unwrap().to_owned();
        (path, module, code.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    paths.filter(is_product).map(read).collect()
}

#[test]
fn imports_point_one_way() {
    let row = |module: &str| ROWS.iter().position(|row| row.contains(&module)).expect(module);
    let import = Regex::new(r"\bcrate::\{?(\w+)").unwrap();
    for (path, module, code) in sources() {
        for used in import.captures_iter(&code) {
            assert!(used[1] == module || row(&used[1]) > row(&module), "{path} uses {}", &used[1]);
        }
    }
}

#[test]
fn only_the_command_line_prints_and_only_the_runner_is_unsafe() {
    let printing = Regex::new(r"\b(e?print(ln)?!|dbg!|stdout\(\)|stderr\(\))").unwrap();
    for (path, module, code) in sources() {
        assert!(module == "cli" || !printing.is_match(&code), "{path} prints");
        assert!(module == "runner" || !code.contains("unsafe_code"), "{path} allows unsafe");
    }
}
