//! Toolchains, the compiler's limits, and the cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::SystemTime;

use crate::support::{Finished, Folder, command, finish, lacks};

const DOUBLE: &str = "pub fn solution(n: i32) -> i32 { 2 * n }";

fn doubling(config: &str) -> Folder {
    Folder::problem(config, &[("1", "2")])
}

/// With the folder's own cache, and its `bin/` first on the path.
fn run_apart(folder: &Folder) -> Finished {
    run_with(folder, &[])
}

fn run_with(folder: &Folder, variables: &[(&str, &str)]) -> Finished {
    let mut judge = command(folder, &["run"]);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    judge.env("XDG_CACHE_HOME", folder.path("cache")).env("PATH", path);
    judge.envs(variables.iter().copied());
    finish(judge, "")
}

/// Puts a script in front of a program, which adds a line to `calls` each time.
fn wrap(folder: &Folder, program: &str, arguments: &str) {
    let (real, calls) = (which::which(program).unwrap(), folder.path("calls"));
    let body = format!("echo \"$1\" >>{calls:?}\nexec {real:?} {arguments} \"$@\"");
    script(folder, &format!("bin/{program}"), &body);
}

fn script(folder: &Folder, name: &str, body: &str) {
    folder.write(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// How often a wrapped program was started with such a first argument.
fn calls(folder: &Folder, start: &str) -> usize {
    folder.read("calls").lines().filter(|line| line.starts_with(start)).count()
}

fn absolute(folder: &Folder, name: &str) -> String {
    folder.path(name).display().to_string()
}

/// A C or C++ program that prints `K`.
fn printing_k(start: &str) -> String {
    format!("{start}\n#include <stdio.h>\nint main() {{ printf(\"%d\", K); }}")
}

#[test]
fn a_shim_is_asked_once_and_an_unchanged_run_starts_no_compiler() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = doubling("")
        .with("solutions/a.rs", DOUBLE)
        .with("solutions/broken.c", "int main() { oops }");
    wrap(&folder, "rustc", "");
    wrap(&folder, "gcc", "");
    for _ in 0..2 {
        run_apart(&folder).exits(1).says("✓ a.rs").says("broken.c:1:");
        assert_eq!(calls(&folder, ""), 2);
    }
}

#[test]
fn a_changed_header_flag_or_compiler_is_noticed() {
    if lacks(&["gcc"]) {
        return;
    }
    let source =
        "#include <stdio.h>\n#include \"../lib/a.h\"\nint main() { printf(\"%d\", BASE + MORE); }";
    let folder = doubling("")
        .with("solutions/a.c", source)
        .with("lib/a.h", "#include \"b.h\"\n#ifndef MORE\n#define MORE 0\n#endif");
    run_apart(&folder).exits(1).says("CE");
    folder.write("lib/b.h", "#define BASE 2");
    run_apart(&folder).exits(0);
    folder.write("lib/b.h", "#define BASE 3");
    run_apart(&folder).says("got 3");
    wrap(&folder, "gcc", "-DMORE=1");
    run_apart(&folder).says("got 4");
    folder.write("judge.toml", "[language.c]\nflags = '-UMORE -DMORE=2'");
    run_apart(&folder).says("got 5");
}

#[test]
fn judges_share_a_cache_and_repair_it() {
    let folder = doubling("").with("solutions/a.rs", DOUBLE);
    let three_at_once = || {
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| run_apart(&folder).exits(0));
            }
        });
    };
    three_at_once();
    for file in walkdir::WalkDir::new(folder.path("cache")).into_iter().flatten() {
        if file.file_name() == "solution" || file.path().extension() == Some("record".as_ref()) {
            fs::write(file.path(), "damaged").unwrap();
        }
    }
    three_at_once();
}

#[test]
fn a_folder_that_cannot_be_written_is_a_clear_error() {
    let folder = doubling("").with("solutions/a.rs", DOUBLE).with("cache", "a file");
    run_apart(&folder).exits(2).says("set XDG_CACHE_HOME");
    let mut judge = command(&folder, &["run"]);
    judge.env("TMPDIR", folder.path("cache"));
    finish(judge, "").exits(2).says("set TMPDIR");
    if let Ok(full) = fs::File::options().write(true).open("/dev/full") {
        let run = command(&folder, &["run"]).stdout(full).output().unwrap();
        Finished::from(run).exits(2).says("cannot write the results: No space left");
    }
}

#[test]
fn a_compiler_that_hangs_or_explodes_is_ce() {
    if lacks(&["gcc", "mkfifo"]) {
        return;
    }
    let folder = doubling("compile_time_limit = '1s'");
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    folder.write("solutions/hangs.c", format!("#include {:?}\n", folder.path("pipe")));
    let doublings: String =
        (1..27).map(|n| format!("#define A{n} A{m} A{m}\n", m = n - 1)).collect();
    folder.write("solutions/explodes.c", format!("#define A0 1,\n{doublings}int a[] = {{ A26 }};"));
    let run = folder.judge(&["run"]).exits(1);
    run.says("hangs.c: CE the compiler was asleep or blocked")
        .says("explodes.c: CE the compiler needed more than");
}

#[test]
fn a_missing_toolchain_is_named_and_the_others_still_run() {
    let folder = doubling("[language.cpp]\ntool = 'no-such-compiler'")
        .with("solutions/a.rs", DOUBLE)
        .with("solutions/b.cpp", "");
    let run = folder.json(&["run"]).exits(2).says("`no-such-compiler` was not found: install it");
    assert_eq!([run.verdicts("a.rs"), run.verdicts("b.cpp")], ["AC", "JE"]);
    let mut bare = command(&folder, &["doctor"]);
    bare.env("PATH", folder.path("bin"));
    finish(bare, "").exits(0).says("`javac` was not found: install a JDK");
}

#[test]
fn judge_toml_adds_a_language() {
    let config = "[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'\n\
                  [language.copied]\nextensions = ['cp']\ncompile = 'install {source} {binary}'";
    let script = "#!/bin/sh\nread n; echo $((2 * n))\n";
    let folder =
        doubling(config).with("solutions/a $(b) {dir}.sh", script).with("solutions/-c.cp", script);
    folder.judge(&["run"]).exits(0).says("2 solutions");
}

#[test]
fn a_compiler_that_meets_a_full_disk_blames_no_solution() {
    let folder = doubling("[language.c]\ntool = './cc'").with("solutions/a.c", "int main() {}");
    for message in ["No space left on device", "ld terminated with signal 7 [Bus error]"] {
        script(&folder, "cc", &format!("echo '{message}' >&2; exit 1"));
        assert_eq!(folder.json(&["run"]).exits(2).says("free some space").verdicts("a.c"), "JE");
    }
}

#[test]
fn a_header_that_appears_changes_or_hides_another_is_noticed() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = doubling("").with("solutions/a.c", printing_k("#include \"my/k.h\""));
    let path = format!("{}:{}", absolute(&folder, "first"), absolute(&folder, "second $#"));
    let run = || run_with(&folder, &[("C_INCLUDE_PATH", &path)]);
    run().says("CE").says("my/k.h").never_says("search starts");
    for (header, text, result) in [
        ("second $#/my/k.h", "#define K oops", "CE"),
        ("second $#/my/k.h", "#define K 3", "got 3"),
        ("second $#/my/k.h", "#define K 4", "got 4"),
        ("first/my/k.h", "#define K 5", "got 5"),
        ("solutions/my/k.h", "#include \"limits.h\"\n#ifndef K\n#define K 6\n#endif", "got 6"),
        ("first/limits.h", "#define K 7", "got 7"),
        ("solutions/my/limits.h", "#define K 8", "got 8"),
    ] {
        folder.write(header, text);
        run().says(result);
    }
    fs::remove_dir_all(folder.path("solutions/my")).unwrap();
    run().says("got 5");
    run_with(&folder, &[("C_INCLUDE_PATH", &absolute(&folder, "second $#"))]).says("got 4");
}

#[test]
fn copies_share_a_build_until_one_has_a_header_of_its_own() {
    if lacks(&["gcc"]) {
        return;
    }
    let source =
        printing_k("#if __has_include(\"k.h\")\n#include \"k.h\"\n#else\n#define K 2\n#endif");
    let folder = doubling("").with("solutions/a.c", &source);
    wrap(&folder, "gcc", "");
    run_apart(&folder).exits(0);
    let copy = doubling("").with("solutions/a.c", &source);
    let path = format!("{}:{}", absolute(&folder, "bin"), std::env::var("PATH").unwrap());
    let shared = [("XDG_CACHE_HOME", &*absolute(&folder, "cache")), ("PATH", &*path)];
    copy.write("solutions/notes.txt", "");
    run_with(&copy, &shared).exits(0);
    assert_eq!(calls(&folder, ""), 1);
    copy.write("solutions/k.h", "#define K 3");
    run_with(&copy, &shared).says("got 3");
    run_apart(&folder).exits(0);
}

#[test]
fn a_function_is_built_again_when_its_header_changes() {
    if lacks(&["g++"]) {
        return;
    }
    let source = "#include \"k.h\"\nint solution(int n) { return K * n; }";
    let folder = doubling("").with("solutions/a.cpp", source).with("solutions/k.h", "#define K 2");
    wrap(&folder, "g++", "");
    run_apart(&folder).exits(0);
    run_apart(&folder).exits(0);
    assert_eq!(calls(&folder, "-iquote"), 1);
    folder.write("solutions/k.h", "#define K 3");
    run_apart(&folder).says("got 3");
}

#[test]
fn a_header_saved_during_the_compile_is_read_again() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = doubling("[language.c]\ntool = './cc'")
        .with("solutions/a.c", printing_k("#include \"k.h\""))
        .with("solutions/k.h", "#define K 3");
    let header = folder.path("solutions/k.h");
    script(&folder, "cc", &format!("gcc \"$@\" && echo '#define K 2' >{header:?}"));
    run_apart(&folder).says("got 3");
    run_apart(&folder).exits(0);
}

#[test]
fn the_files_and_variables_of_a_rust_build_are_noticed() {
    let folder = doubling("");
    let [module, text] = ["a b.rs", "text"].map(|name| folder.path(name));
    let main = format!("print!(\"{{}}{{}}{{}}\", m::K, include_str!({text:?}), env!(\"DIGIT\"))");
    folder.write("solutions/a.rs", format!("#[path = {module:?}] mod m;\nfn main() {{ {main} }}"));
    run_apart(&folder).says("CE");
    folder.write("a b.rs", "pub const K: i32 = ;");
    run_apart(&folder).says("CE");
    folder.write("a b.rs", "pub const K: i32 = 1;");
    run_apart(&folder).says("CE");
    folder.write("text", "2");
    run_apart(&folder).says("CE");
    run_with(&folder, &[("DIGIT", "3")]).says("got 123");
    run_with(&folder, &[("DIGIT", "4")]).says("got 124");
    folder.write("text", "5");
    run_with(&folder, &[("DIGIT", "4")]).says("got 154");
}

#[test]
fn a_source_on_the_path_of_javac_is_noticed() {
    if lacks(&["javac"]) {
        return;
    }
    let main = "class A { public static void main(String[] a) { System.out.print(B.k); } }";
    let folder = doubling("").with("solutions/A.java", main);
    let flags = format!("-sourcepath {}", absolute(&folder, "lib"));
    folder.write("judge.toml", format!("[language.java]\nflags = '{flags}'"));
    run_apart(&folder).says("CE");
    folder.write("lib/B.java", "class B { static int k = 2; }");
    run_with(&folder, &[("JAVA_TOOL_OPTIONS", "-Xmx1k")]).exits(2).says("does not work");
    run_apart(&folder).exits(0);
}

#[test]
fn a_failure_of_the_machine_is_je_and_is_not_kept() {
    if lacks(&["gcc"]) {
        return;
    }
    let folder = doubling("[language.c]\ntool = './cc'");
    let trouble = folder.path("trouble");
    script(&folder, "cc", &format!(". {trouble:?}\nexec gcc \"$@\""));
    folder.write("solutions/a.c", printing_k("#define K 2"));
    for (trouble, words) in [
        ("echo 'cc1: out of memory allocating 8 bytes' >&2; exit 1", "ran out of memory"),
        ("echo 'virtual memory exhausted' >&2; exit 1", "ran out of memory"),
        ("echo 'a.c:1:1: internal compiler error: Aborted' >&2; exit 4", "does not work"),
        ("kill -KILL $$", "was killed"),
        ("exit 127", "status 127"),
    ] {
        folder.write("trouble", trouble);
        run_apart(&folder).exits(2).says("JE").says(words);
    }
    folder.write("trouble", "");
    run_apart(&folder).exits(0);
    folder.write("solutions/a.c", "#error out of memory, No space left on device");
    run_apart(&folder).exits(1).says("CE");
}

#[test]
fn cleaning_removes_only_what_judge_made() {
    let folder = doubling("[language.shell]\nextensions = ['sh']\nrun = 'sh {source}'");
    folder.write("solutions/a.sh", "echo 2");
    run_apart(&folder).exits(0);
    let list = || {
        let items = fs::read_dir(folder.path("cache/judge")).unwrap();
        Vec::from_iter(items.map(|item| item.unwrap().path()))
    };
    let entries = list();
    let theirs = ["notes/a", "file", "judge-backup/a", "0123456789abcdef0123456789abcdef/a"];
    for name in theirs {
        folder.write(&format!("cache/judge/{name}"), "kept");
    }
    for path in list() {
        fs::File::open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    folder.write("solutions/a.sh", "echo  2");
    run_apart(&folder).exits(0);
    assert!(!entries.is_empty() && entries.iter().all(|entry| !entry.exists()));
    for name in theirs {
        assert_eq!(folder.read(&format!("cache/judge/{name}")), "kept");
    }
    run_with(&folder, &[("XDG_CACHE_HOME", "."), ("HOME", &absolute(&folder, "home"))]).exits(0);
    assert!(folder.path("home/.cache/judge").exists() && !folder.path("judge").exists());
}

const CPP_17: &str = "#include <iostream>\nint main() { int concept = 2; std::cout << concept; }";

#[test]
fn another_standard_is_tried_unless_the_flags_choose_one() {
    if lacks(&["g++"]) {
        return;
    }
    // Its error is far longer with the right prelude than with none.
    let function = "int solution(int n) {\nchar s[9]; istringstream in(\"2\");\nin >> (s + 1);\n\
                    return atoi(s + 1); }";
    let folder = doubling("")
        .with("solutions/old.cpp", CPP_17)
        .with("solutions/function.cpp", function)
        .with("solutions/new.cpp", printing_k("#if __cplusplus > 202002L\n#define K 2\n#endif"));
    let run = folder.judge(&["run"]).exits(0);
    run.says("old.cpp does not compile as C++20, so it was built as C++17")
        .says("new.cpp does not compile as C++20, so it was built as C++23");
    let folder = doubling("[language.cpp]\nflags = '-std=c++20'").with("solutions/old.cpp", CPP_17);
    folder.judge(&["run"]).exits(1).says("CE");
}

#[test]
fn leetcode_has_only_cpp_23() {
    if lacks(&["g++"]) {
        return;
    }
    let folder = doubling("site = 'leetcode'")
        .with("solutions/old.cpp", CPP_17)
        .with("solutions/new.cpp", printing_k("#if __cplusplus > 202002L\n#define K 2\n#endif"));
    let run = folder.json(&["run"]);
    assert_eq!([run.verdicts("old.cpp"), run.verdicts("new.cpp")], ["CE", "AC"]);
    run.never_says("does not compile as");
}

#[test]
fn a_real_error_is_compiled_once_for_each_standard_and_shows_the_first() {
    if lacks(&["g++"]) {
        return;
    }
    let source =
        "#if __cplusplus == 202002L\n#error twenty\n#else\n#error other\n#endif\nint main() {}";
    let folder = doubling("").with("solutions/a.cpp", source);
    wrap(&folder, "g++", "");
    for _ in 0..2 {
        run_apart(&folder).exits(1).says("#error twenty").never_says("#error other");
        assert_eq!(calls(&folder, "-iquote"), 3);
    }
}

#[test]
fn a_cpp_compiler_that_is_too_old_blames_no_solution() {
    if lacks(&["g++"]) {
        return;
    }
    let lambda = "int solution(int n) {\n\
                  auto f = [](this auto&& f, int k) -> int { return k ? 2 + f(k - 1) : 0; };\n\
                  return f(n); }";
    let folder = doubling("")
        .with("solutions/lambda.cpp", lambda)
        .with("solutions/print.cpp", "#include <print>\nint main() { std::print(\"2\"); }")
        .with("solutions/typo.cpp", "int main() { print(2); }")
        .with("solutions/late.cpp", "int main() { print(\"2\"); }\nvoid print(const char*) {}");
    let run = folder.json(&["run"]);
    assert_eq!([run.verdicts("typo.cpp"), run.verdicts("late.cpp")], ["CE", "CE"]);
    for name in ["lambda.cpp", "print.cpp"] {
        let verdict = run.verdicts(name);
        let is_explained = verdict == "JE" && run.stdout.contains("install GCC 14 or later");
        assert!(verdict == "AC" || is_explained, "{run:?}");
    }
}

const LET_CHAIN: &str =
    "fn solution(n: i32) -> i32 { if let Some(k) = n.checked_mul(2) && k > 0 { k } else { 0 } }";

#[test]
fn rust_2024_is_tried_and_an_older_rustc_is_named() {
    let folder = doubling("").with("solutions/a.rs", LET_CHAIN);
    run_apart(&folder)
        .exits(0)
        .says("a.rs does not compile as Rust 2021, so it was built as Rust 2024");
    folder.write("judge.toml", "[language.rust]\nflags = '--edition 2021'");
    run_apart(&folder).exits(1).says("CE");

    folder.write("judge.toml", "[language.rust]\ntool = 'old/bin/rustc'");
    for (error, result) in [
        ("`let` expressions in this position are unstable", "install Rust 1.88 or later"),
        ("mismatched types", "CE"),
    ] {
        let body = format!(
            "case \"$*\" in --print*) echo {:?}; exit;; *crate-type=rlib*) exit;;\n\
             *2024*) echo 'edition 2024 is unstable';;\n\
             *) echo 'error: {error}';; esac >&2; exit 1",
            folder.path("old")
        );
        script(&folder, "old/bin/rustc", &body);
        run_apart(&folder).says(result);
    }
}

#[test]
fn the_short_programs_of_java_25_run_or_name_the_jdk_they_need() {
    if lacks(&["javac"]) {
        return;
    }
    let reading = "Scanner in = new Scanner(System.in);\nint twice(int n) { return 2 * n; }\n\
                   void main() { IO.println(twice(in.nextInt())); }";
    let short = [
        ("1-a.java", reading),
        ("Scanner.java", reading),
        ("long.java", "void main() { System.out.println(2); }"),
        ("function.java", "int solution(int n) { return 2 * n; }\nvoid main() {}"),
        ("instance.java", "class A { void main() { System.out.println(2); } }"),
        ("io.java", "class A { public static void main(String[] a) { IO.println(2); } }"),
        ("module.java", "import module java.base;\nclass A { void main() { IO.println(2); } }"),
    ];
    let stray_brace = "class A { }\npublic static void main(String[] a) { } }";
    let folder = doubling("").with("solutions/brace.java", stray_brace);
    for (name, text) in short {
        folder.write(&format!("solutions/{name}"), text);
    }
    let run = folder.json(&["run"]);
    let expected = if run.stdout.contains("install JDK 25 or later") { "JE" } else { "AC" };
    for (name, _) in short {
        assert_eq!(run.verdicts(name), expected, "{name}: {run:?}");
    }
    assert_eq!(run.verdicts("brace.java"), "CE");
}

#[test]
fn jdk_8_is_a_missing_toolchain() {
    let folder =
        doubling("").with("solutions/a.java", "class A { int solution(int n) { return 2; } }");
    let home = absolute(&folder, "jre");
    script(&folder, "bin/javac", &format!("echo '  java.home = {home}'; echo javac 1.8.0_412"));
    run_apart(&folder).exits(2).says("JE").says("is version 8, too old: install a JDK");
}

#[test]
fn what_only_the_sites_compiler_implements_is_no_compile_error() {
    if lacks(&["g++"]) {
        return;
    }
    let source =
        "int solution(int n) { int f[n][n]; f[0][0] = 2; return [&] { return f[0][0]; }(); }";
    let run = doubling("site = 'leetcode'").with("solutions/a.cpp", source).json(&["run"]);
    let expected = if run.stdout.contains("install Clang") { "JE" } else { "AC" };
    assert_eq!(run.verdicts("a.cpp"), expected, "{run:?}");
}

#[test]
fn a_rust_function_may_be_of_an_earlier_edition() {
    for flags in ["--edition 2015", "--edition=2018"] {
        let folder = doubling(&format!("[language.rust]\nflags = '{flags}'"))
            .with("solutions/a.rs", "fn solution(n: i32) -> i32 { 2 * n }");
        assert_eq!(folder.json(&["run"]).verdicts("a.rs"), "AC", "{flags}");
    }
}

#[test]
fn a_sound_file_that_the_judge_cannot_build_is_unsupported() {
    if lacks(&["gcc", "rustc"]) {
        return;
    }
    let rust = "impl Solution { pub fn f(n: i32) -> i32 { n + rand::random::<i32>() * 0 } }";
    let folder = Folder::problem("site = 'leetcode'", &[("1", "1")])
        .with("solutions/function.c", "int f(int n) { return n; }")
        .with("solutions/demo.c", "int f(int n) { return n; }\nint main() { f(1); }")
        .with("solutions/crate.rs", rust)
        .with("solutions/program.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
    folder.judge(&["run", "function.c"]).exits(2).says("C is judged only as a program");
    folder.judge(&["run", "--skip-unsupported"]).exits(0).says("the crate `rand`");
}
