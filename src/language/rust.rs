//! Rust. A function's driver is appended to the user's file, so their lines keep their numbers.

use super::compile::Recipe;
use super::entry::{self, Entry};
use super::outline::Outline;
use super::source::blank;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Isolation, Launch};

pub const RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    need: Need {
        programs: &["rustc"],
        remedy: "install Rust from https://rustup.rs",
        locate: Some((&["--print", "sysroot"], "/bin/rustc")),
    },
    outline,
    build,
};

const BINARY: &str = ".judge/solution";

fn outline(text: &str) -> Outline {
    let noise = regex!(
        r##"//.*|/\*(?s:.*?)\*/|r#"(?s:.*?)"#|\br"[^"]*"|"(?s:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'"##
    );
    let code = blank(&blank(text, noise), regex!(r"#!?\[[^\]]*\]"));
    let reads_stdin = regex!(r"\bstdin\b|\bfrom_raw_fd\b").is_match(&code);
    Outline {
        reads_stdin,
        ..Outline::of_braces(code, |header, _| regex!(r"\bpub\b").is_match(header))
    }
}

fn build(job: &Job) -> Result<Launch, BuildError> {
    let has_edition = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let edition = Some("--edition=2021").filter(|_| !has_edition);
    let recipe = Recipe::new(command![
        &job.toolchain.path,
        "-Copt-level=3",
        "-Cstrip=symbols",
        "-Awarnings",
        "--cfg=ONLINE_JUDGE",
        "--crate-name=solution",
        ..edition,
        &job.source.name,
        "-o",
        BINARY,
        ..job.flags
    ]);
    let (recipe, isolation) = match &job.entry {
        None => (recipe.with(&job.source.name, &job.source.text), Isolation::Spawn),
        Some(entry) => {
            let recipe = recipe.with(".judge/driver.rs", include_str!("drivers/driver.rs"));
            (recipe.with(&job.source.name, with_driver(job, entry)), Isolation::Fork)
        }
    };
    let folder = job.compile([recipe]).map_err(|error| in_plain_words(job, error))?;
    let command = command![folder.join(BINARY)];
    Ok(Launch { command, isolation, out_of_memory: &["memory allocation of"], ..Launch::default() })
}

/// To the compiler, an unsupported signature is a trait bound that fails in the driver.
fn in_plain_words(job: &Job, error: BuildError) -> BuildError {
    let message = error.to_string();
    let unfit = regex!(r"\Aerror\[E0277\](?:.*\n){4}.*`__judge::Entry.* fn item `([^{`]*) \{")
        .captures(&message);
    match (unfit, &job.entry) {
        (Some(signature), Some(entry)) => entry::unsupported(&entry.name, &signature[1]),
        _ => error,
    }
}

fn with_driver(job: &Job, entry: &Entry) -> String {
    let mut text = job.source.text.clone();
    if let Some(main) =
        job.outline.functions.iter().find(|f| f.name == "main" && f.classes.is_empty())
    {
        text.insert_str(main.span.start, "__judge_");
    }
    // LeetCode declares the struct, and imports the collections.
    if entry.classes == ["Solution"]
        && !regex!(r"\bstruct\s+Solution\b").is_match(&job.outline.code)
    {
        text += "\nstruct Solution;";
    }
    let path = entry.path();
    format!(
        "{text}\nuse std::collections::*;\n#[path = \".judge/driver.rs\"] mod __judge;\n\
         fn main() {{ __judge::serve({path}) }}\n"
    )
}
