//! Rust. A function's glue is appended to the user's file, so their lines keep their numbers.

mod glue;
mod outline;
mod standalone;
mod tracking;

use std::ffi::OsString;
use std::path::PathBuf;

use super::recipe::Recipe;
use super::standard::Standard;
use super::syntax::Node;
use super::toolchain::Need;
use super::{BuildError, Job, Language, Profile, command, regex};
use crate::runner::{Batching, Isolation, Launch};
use crate::site::Imports;

pub const RUST: Language = Language {
    name: "rust",
    syntax: "rust",
    extensions: &["rs"],
    need: Need {
        programs: &["rustc"],
        remedy: "install Rust from https://rustup.rs",
        locate: Some((&["--print", "sysroot"], "/bin/rustc")),
        oldest_version: None,
    },
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: true,
    has_sampled_build: false,
    builds_quickly: true,
    find_crash: super::crash::report::rust,
};

const COLLECTIONS: [&str; 7] =
    ["HashMap", "HashSet", "BTreeMap", "BTreeSet", "VecDeque", "BinaryHeap", "LinkedList"];
const BINARY: &str = ".judge/solution";
const DRIVER: &str = ".judge/lib__judge.rlib";

const ORDINARY: &[&str] = &["-Copt-level=3", "-Cstrip=symbols", "-Awarnings"];
const CHECKED: &[&str] = &[
    "-Copt-level=1",
    "-Coverflow-checks=on",
    "-Cdebuginfo=1",
    "--error-format=short",
    "-Anonstandard_style",
    "-Aunused",
    "-Wunused_must_use",
    "-Wunused_assignments",
];

/// In the order in which they are tried.
const EDITIONS: &[Standard] = &[
    Standard { name: "Rust 2021", year: 2021, flag: "--edition=2021" },
    Standard { name: "Rust 2024", year: 2024, flag: "--edition=2024" },
];

fn build(job: &Job) -> Result<Launch, BuildError> {
    let has_edition = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let editions = if has_edition { &[] } else { EDITIONS };
    let is_checked = job.profile == Profile::Checked;
    let profile = if is_checked { CHECKED } else { ORDINARY };
    let mut recipe = Recipe::new(command![
        &job.toolchain.path,
        ..profile,
        "--cfg=ONLINE_JUDGE",
        "--crate-name=solution",
        &job.source.name,
        "-o",
        BINARY,
        ..job.flags
    ]);
    recipe.key = job.builder.linker_key();
    recipe.tracking = Some(tracking::tracking(job.source.folder()));
    let (recipe, isolation) = if job.is_program() {
        (recipe.with(&job.source.name, &job.source.text), Isolation::Spawn)
    } else {
        let mut option = OsString::from("--extern=__judge=");
        option.push(build_driver(job)?);
        recipe.command.push(option);
        (recipe.with(&job.source.name, with_driver(job)), Isolation::Fork)
    };
    let compiled = job.compile_under(editions, [recipe], &|it| too_old(job, editions, it));
    let (_, folder) = compiled.map_err(|error| blame_missing_crate(job, error))?;
    let command = command![folder.join(BINARY)];
    // An overflow in the library, as in `sum`, is placed by the frames above it.
    let environment: &[_] = if is_checked { &[("RUST_BACKTRACE", "1")] } else { &[] };
    Ok(Launch {
        command,
        isolation,
        batching: batching(job),
        environment,
        out_of_memory: &["memory allocation of"],
        ..Launch::default()
    })
}

/// A library of its own, since optimising it anew would take most of each build's time. It gets
/// the user's flags, which may choose the target.
fn build_driver(job: &Job) -> Result<PathBuf, BuildError> {
    let command = command![
        &job.toolchain.path,
        "-Copt-level=3",
        "--cap-lints=allow",
        "--crate-type=rlib",
        "--crate-name=__judge",
        ".judge/driver.rs",
        "-o",
        DRIVER,
        "--edition=2021",
        ..driver_flags(job.flags)
    ];
    let recipe = Recipe::new(command)
        .with(".judge/driver.rs", include_str!("../drivers/driver.rs"))
        .with(".judge/nodes.rs", include_str!("../drivers/nodes.rs"))
        .with(".judge/wire.rs", include_str!("../drivers/wire.rs"));
    Ok(job.builder.compile_shared(&job.toolchain, &recipe)?.join(DRIVER))
}

/// The driver has an edition and a crate type of its own.
fn driver_flags(flags: &[String]) -> Vec<&String> {
    let mut kept = Vec::new();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        if flag == "--edition" || flag == "--crate-type" {
            flags.next();
        } else if !flag.starts_with("--edition=") && !flag.starts_with("--crate-type=") {
            kept.push(flag);
        }
    }
    kept
}

/// The calls of a batch share a process, and so would share a `static`.
fn batching(job: &Job) -> Batching {
    if job.is_program() {
        return super::cpp::fork_server::batching(job);
    }
    let has_state = regex!(r"(^|[^'\w])static\s|include!").is_match(&job.source.text);
    if has_state { Batching::Never } else { Batching::ByDriver }
}

/// The remedy, if the messages show a rustc from before what the file needs of Rust 2024.
fn too_old(job: &Job, editions: &[Standard], messages: &[String]) -> Option<String> {
    let allows_2024 = editions.iter().any(|edition| edition.year >= 2024)
        || job.flags.iter().any(|flag| flag == "2024" || flag == "--edition=2024");
    if !allows_2024 {
        return None;
    }
    let remedy = "install Rust 1.88 or later, such as with `rustup update`";
    let let_chains = "`let` expressions in this position are unstable";
    if messages.iter().any(|message| message.contains(let_chains)) {
        return Some(format!("let chains (Rust 2024): {remedy}"));
    }
    // Only in the first message: a rustc that lacks a later edition says so of every broken file.
    let unknown_edition = regex!(r"edition 2024 is unstable|`--edition` must be one of");
    unknown_edition.is_match(messages.first()?).then(|| format!("Rust 2024: {remedy}"))
}

/// LeetCode has these crates, and a lone `rustc` does not.
fn blame_missing_crate(job: &Job, error: BuildError) -> BuildError {
    let missing = regex!(
        r"(?:unlinked|undeclared) (?:crate|module or crate|crate or module) `(rand|regex|itertools)`"
    );
    if let BuildError::Compile(message) = &error
        && job.imports() == Imports::Supplied
        && let Some(found) = missing.captures(message)
    {
        return BuildError::Lacking(format!(
            "it uses the crate `{}`, which LeetCode supplies; crates are not supported",
            &found[1]
        ));
    }
    error
}

fn with_driver(job: &Job) -> String {
    with_supplied_items(job) + "\nextern crate __judge;\n" + &glue::glue(&job.signature)
}

fn with_own_main_renamed(job: &Job) -> String {
    let mut text = job.source.text.clone();
    if let Some(main) = name_of_item(job, "function_item", "main") {
        text.insert_str(main.range().start, "__judge_");
    }
    text
}

/// LeetCode declares the structs, and imports the collections.
fn with_supplied_items(job: &Job) -> String {
    let mut text = with_own_main_renamed(job);
    let is_method = job.signature.function().is_some_and(|it| it.classes == ["Solution"]);
    if is_method && name_of_item(job, "struct_item", "Solution").is_none() {
        text += "\nstruct Solution;";
    }
    for layout in job.used_layouts() {
        if name_of_item(job, "struct_item", layout.class()).is_none() {
            text += &format!("\nuse std::{{cell::*, rc::*}};\n{}", glue::node_struct(layout));
        }
    }
    if job.imports() != Imports::Required {
        text += "\nuse std::collections::*;";
    }
    if !job.source.text.contains("collections")
        && let Some(name) = COLLECTIONS.into_iter().find(|name| job.outline.lacks(name))
    {
        job.note_missing_import(&format!("does not import `{name}`"));
    }
    text
}

fn name_of_item<'a>(job: &'a Job, kind: &str, name: &str) -> Option<Node<'a>> {
    let mut items = job.tree.root().children().into_iter();
    items.find(|item| item.kind() == kind && item.field_text("name") == name)?.field("name")
}
