//! Java.

use std::path::PathBuf;

use super::compile::Recipe;
use super::outline::Outline;
use super::source::blank;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Isolation, Launch};

pub const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    need: Need {
        programs: &["javac"],
        remedy: "install a JDK, such as with `apt install default-jdk`",
        locate: Some((&["-J-XshowSettings:properties", "-version"], "/bin/javac")),
    },
    outline,
    build,
};

const CLASSES: &str = ".judge/classes";

/// What LeetCode imports. It can make a user's own imports ambiguous, so it is tried only on a
/// file that has none, or does not compile without it.
const PRELUDE: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";

/// Starts quickly, and writes nothing in /tmp.
const QUIET_VM: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

fn outline(text: &str) -> Outline {
    let code = blank(
        text,
        regex!(r#"//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#),
    );
    let code = blank(&code, regex!(r"@[\w.]+(\s*\([^)]*\))?"));
    let reads_stdin = regex!(r"\b(System|FileDescriptor)\s*\.\s*in\b|\bSystem\.\*").is_match(&code);
    let is_public = |header: &str, _| regex!(r"\bpublic\b").is_match(header);
    Outline { reads_stdin, ..Outline::of_braces(code, is_public) }
}

fn build(job: &Job) -> Result<Launch, BuildError> {
    let package = regex!(r"\bpackage\s+([^\s;]+)\s*;").captures(&job.outline.code);
    let preludes = match (&job.entry, regex!(r"\bimport\s").is_match(&job.outline.code)) {
        (None, _) => &[""][..],
        (Some(_), true) => &["", PRELUDE],
        (Some(_), false) => &[PRELUDE],
    };
    let recipes = preludes.iter().map(|prelude| {
        let mut text = without_public_types(job);
        text.insert_str(
            package.as_ref().and_then(|found| found.get(0)).map_or(0, |line| line.end()),
            prelude,
        );
        javac(job, &[&job.source.name], job.flags).with(&job.source.name, text)
    });
    let classes = job.compile(recipes)?.join(CLASSES);
    let prefix = package.map_or_else(String::new, |found| format!("{}.", &found[1]));
    let (target, isolation) = match &job.entry {
        Some(entry) => {
            let class = prefix + &entry.classes.join("$");
            (
                command![driver(job)?, "judge.driver.Driver", classes, class, &entry.name],
                Isolation::Resident,
            )
        }
        None => (command![classes, prefix + &main_class(job)?], Isolation::Spawn),
    };
    let java = job.toolchain.path.canonicalize().unwrap_or_default().with_file_name("java");
    let heap = (job.memory_limit >> 20).max(16);
    // A small young generation leaves room for one array of nearly the whole limit.
    let sizes =
        [format!("-Xmx{heap}m"), format!("-Xmn{}m", heap / 16), format!("-Xss{}m", heap.min(1024))];
    Ok(Launch {
        command: command![
            java,
            ..QUIET_VM,
            ..sizes,
            "-Xlog:disable",
            "-XX:-OmitStackTraceInFastThrow",
            "-DONLINE_JUDGE=true",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=.",
            "-cp",
            ..target
        ],
        isolation,
        runtime_memory: 64 << 20,
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..Launch::default()
    })
}

fn javac(job: &Job, files: &[&str], flags: &[String]) -> Recipe {
    let machine =
        QUIET_VM.iter().chain(&["-XX:TieredStopAtLevel=1"]).map(|option| format!("-J{option}"));
    Recipe::new(command![
        &job.toolchain.path,
        ..machine,
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
        "-cp",
        CLASSES,
        "-d",
        CLASSES,
        ..flags,
        ..files
    ])
}

/// A public class must match its file's name. The others need not, and run just the same.
fn without_public_types(job: &Job) -> String {
    let mut text = job.source.text.clone();
    let mut depth = 0;
    for token in regex!(r"[{}]|\bpublic\b").find_iter(&job.outline.code) {
        match token.as_str() {
            "{" => depth += 1,
            "}" => depth -= 1,
            _ if depth == 0 => text.replace_range(token.range(), "      "),
            _ => {}
        }
    }
    text
}

fn main_class(job: &Job) -> Result<String, BuildError> {
    let mains = job.outline.functions.iter().filter(|function| function.name == "main");
    let main = mains.min_by_key(|main| (main.classes != ["Main"], main.classes.len()));
    let missing = || BuildError::Compile("there is no `main` method, and no `solution`".to_owned());
    Ok(main.ok_or_else(missing)?.classes.join("$"))
}

fn driver(job: &Job) -> Result<PathBuf, BuildError> {
    // Concatenation by invokedynamic would add 30 ms to every start.
    let flags = ["-XDstringConcat=inline".to_owned()];
    let recipe = javac(job, &["Driver.java", "Json.java", "Statics.java"], &flags)
        .with("Driver.java", include_str!("drivers/Driver.java"))
        .with("Json.java", include_str!("drivers/Json.java"))
        .with("Statics.java", include_str!("drivers/Statics.java"));
    let broken =
        |message| BuildError::other(format!("the Java driver needs JDK 11 or later: {message}"));
    Ok(job.builder.compile(&job.toolchain, recipe)?.map_err(broken)?.join(CLASSES))
}
