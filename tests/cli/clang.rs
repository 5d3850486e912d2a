//! C++ as a Mac has it: Clang, libc++ and a linker that is not GNU's.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, lacks};

const LIBCXX: &str = "[language.cpp]\ntool = 'clang++'\nflags = '-stdlib=libc++'";

/// None unless Clang and libc++ are both installed.
fn problem(cases: &[(&str, &str)]) -> Option<Folder> {
    if lacks(&["clang++"]) {
        return None;
    }
    let probe = ["-stdlib=libc++", "-fsyntax-only", "-include", "vector", "-xc++", "/dev/null"];
    let has_library = std::process::Command::new("clang++").args(probe).output().unwrap().status;
    (has_library.success() || !lacks(&["libc++"])).then(|| Folder::problem(LIBCXX, cases))
}

#[test]
fn the_header_of_the_whole_library_is_supplied_and_hides_no_error() {
    let Some(folder) = problem(&[("-6\n4", "4")]) else { return };
    let program = "#include <bits/stdc++.h>\nusing namespace std;\n\
                   int main() { int a, b; cin >> a >> b; random_shuffle(&a, &a); cout << abs(__gcd(a, b)) + __lg(b); }";
    folder.write("program.cpp", program);
    folder.write(
        "function.cpp",
        "class Solution { public: int f(int a, int b) { return max(a, b); } };",
    );
    folder.judge(&["run", "program.cpp", "function.cpp"]).exits(0);
    folder.write(
        "typo.cpp",
        "class Solution { public:\nint f(int a, int b) { return vector<int>{c}[0]; } };",
    );
    folder.judge(&["run", "typo.cpp"]).exits(1).says("typo.cpp:2:").says("'c'").never_says("bits/");
    folder.write("tree.cpp", format!("#include <ext/pb_ds/tree_policy.hpp>\n{program}"));
    folder.judge(&["run", "tree.cpp"]).exits(2).says("Clang's library lacks");
}

#[test]
fn a_global_may_have_the_name_of_a_system_call() {
    let Some(folder) = problem(&[("1", "4"), ("2", "5")]) else { return };
    let source = "int read = 1, other;\nlong fork[2] = {2};\nchar *write, (*wait4)[2];\n\
                  int solution(int n) { return n + read++ + fork[0]; }";
    folder.with("mine.cpp", source).judge(&["run", "mine.cpp"]).exits(0);
}

#[test]
fn such_a_global_may_also_be_declared_extern() {
    let Some(folder) = problem(&[("1", "4")]) else { return };
    let source = "extern int read;\nint read = 1, fork[2] = {2}, &write = read;\n\
                  int solution(int n) { return n + write + fork[0]; }";
    folder.with("mine.cpp", source).judge(&["run", "mine.cpp"]).exits(0);
}

#[test]
fn a_global_that_collides_with_the_supplied_headers_is_named() {
    let Some(folder) = problem(&[("1", "2")]) else { return };
    folder.write(
        "mine.cpp",
        "int read = 1;\nint solution(int n) { return vector<int>{n}[0] + read; }",
    );
    folder.judge(&["run", "mine.cpp"]).exits(1).says("mine.cpp:1:").says("redefinition of 'read'");
}

#[test]
fn a_checked_build_names_the_line() {
    let Some(folder) = problem(&[("[1]", "0")]) else { return };
    folder.write("mine.cpp", "int solution(vector<int> a) {\nreturn a[1] * 0;\n}");
    let run = folder.json(&["run", "mine.cpp", "--checked"]).exits(1);
    assert_eq!(run.json()["results"][0]["line"], 2, "{run:?}");
}

#[test]
fn a_linker_gets_no_flag_that_it_refuses() {
    if lacks(&["g++"]) {
        return;
    }
    let compiler = "#!/bin/sh\ncase \"$*\" in *--as-needed*) echo 'ld: unknown option' >&2; exit 1;; esac\n\
                    exec g++ \"$@\"";
    let folder =
        Folder::problem("language.cpp.tool = './apple'", &[("1", "")]).with("apple", compiler);
    std::fs::set_permissions(folder.path("apple"), PermissionsExt::from_mode(0o755)).unwrap();
    folder.with("mine.cpp", "int main() {}").judge(&["run", "mine.cpp"]).exits(0);
}
