//! Kotlin, on the JVM. Its functions are called by Java's driver.

mod outline;
mod standalone;
mod types;

use std::ffi::OsString;
use std::path::PathBuf;

use super::entry::EntryError;
use super::java::{CLASSES, JAVA, jvm};
use super::recipe::Recipe;
use super::toolchain::Need;
use super::{BuildError, Function, Job, Language, Layout, command, regex};
use crate::runner::Launch;
use crate::site::Imports;

pub const KOTLIN: Language = Language {
    name: "kotlin",
    syntax: "kotlin",
    extensions: &["kt"],
    need: Need {
        programs: &["kotlinc"],
        remedy: "install Kotlin's compiler and a JDK, such as with `brew install kotlin` or \
                 `snap install --classic kotlin`",
        locate: None,
        oldest_version: None,
    },
    grammar: || tree_sitter_kotlin_sg::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: false,
    has_sampled_build: true,
    builds_quickly: false,
    find_crash: super::crash::report::java,
};

const LIBRARY: &str = ".judge/library.jar";
/// The class of a file's top-level functions, which would else be named after the file.
const FILE_CLASS: &str = "File_";

/// What LeetCode imports. `java.util` hides Kotlin's own `ArrayDeque`, and solutions use both.
const PRELUDE: &str = "import java.util.*; import java.math.*; import kotlin.math.*; ";
const OWN_DEQUE: &str = "import kotlin.collections.ArrayDeque; ";

fn build(job: &Job) -> Result<Launch, BuildError> {
    let jdk = job.builder.toolchain(&JAVA)?;
    let preludes = preludes_to_try(job);
    let (index, folder) = job
        .compile_first(preludes.iter().map(|prelude| recipe(job, prelude)))
        .map_err(with_own_lines)?;
    if !preludes[index].is_empty() {
        job.note_missing_import("lacks an import, such as `java.util.*`");
    }
    let target = jvm::Target {
        classes: folder.join(CLASSES),
        library: Some(library(job)?),
        class: class_to_start(job)?,
        erased: types::erased,
    };
    jvm::launch(job, &jdk, &target)
}

/// The likeliest first, since each takes seconds.
fn preludes_to_try(job: &Job) -> Vec<String> {
    let mut preludes = vec![PRELUDE.to_owned()];
    if job.outline.lacks("ArrayDeque") {
        preludes.insert(0, format!("{PRELUDE}{OWN_DEQUE}"));
    }
    let has_imports = job.tree.root().child("import_list").is_some();
    match job.imports() {
        Imports::Required => preludes = vec![String::new()],
        Imports::Supplied if !has_imports => {}
        Imports::Supplied | Imports::Tolerated => preludes.insert(0, String::new()),
    }
    preludes
}

fn recipe(job: &Job, prelude: &str) -> Recipe {
    let mut text = with_supplied(job, prelude);
    if text.starts_with("#!") {
        text.replace_range(..2, "//");
    }
    if chosen_file_class(job).is_none() {
        text.insert_str(0, &format!("@file:JvmName(\"{FILE_CLASS}\") "));
    }
    let others = job.other_sources(KOTLIN.extensions);
    kotlinc(job, command![..job.flags, &job.source.name, ..others, "-d", CLASSES])
        .with(&job.source.name, text)
}

/// The user's lines keep their numbers.
fn with_supplied(job: &Job, prelude: &str) -> String {
    let mut text = job.source.text.clone();
    let root = job.tree.root();
    let heading = ["shebang_line", "file_annotation", "package_header"];
    let first = root.children().into_iter().find(|node| !heading.contains(&node.kind()));
    text.insert_str(first.map_or(0, |node| node.range().start), prelude);
    text.extend(job.missing_layouts().into_iter().map(node_class));
    text
}

fn kotlinc(job: &Job, arguments: Vec<OsString>) -> Recipe {
    let command = command![&job.toolchain.path, ..jvm::compiler_options(), "-nowarn", ..arguments];
    Recipe { is_slow: true, ..Recipe::new(command) }
}

/// Each way of installing Kotlin keeps its library elsewhere, so the compiler is asked for a copy.
fn library(job: &Job) -> Result<PathBuf, BuildError> {
    let recipe = kotlinc(job, command!["empty.kt", "-include-runtime", "-d", LIBRARY]);
    let recipe = recipe.with("empty.kt", "");
    Ok(job.builder.compile_support(&job.toolchain, &recipe, "kotlinc does not work")?.join(LIBRARY))
}

/// Without the quotation of a line that the judge has added to.
fn with_own_lines(error: BuildError) -> BuildError {
    let BuildError::Compile(message) = error else { return error };
    let added = regex!(r"(?m)^(?:@file:JvmName|.*import java\.math\.\*; import kotlin).*\n *\^+\n");
    BuildError::Compile(added.replace_all(&message, "").into_owned())
}

fn chosen_file_class(job: &Job) -> Option<String> {
    Some(regex!(r#"@file: *JvmName\("(\w+)"\)"#).captures(&job.source.text)?[1].to_owned())
}

fn class_to_start(job: &Job) -> Result<String, BuildError> {
    let mut classes = match job.signature.callees().first() {
        Some(callee) => callee.classes.clone(),
        None => main(job)?.classes.clone(),
    };
    // Under `@JvmStatic`, a companion's `main` belongs to the class around it.
    if job.is_program() {
        classes.pop_if(|class| class == "Companion");
    }
    if classes.is_empty() {
        classes.push(chosen_file_class(job).unwrap_or(FILE_CLASS.to_owned()));
    }
    let package = job.tree.root().child("package_header").and_then(|it| it.child("identifier"));
    let prefix = package.map_or_else(String::new, |name| format!("{}.", name.text()));
    Ok(prefix.replace('`', "") + &classes.join("$"))
}

fn main(job: &Job) -> Result<Function, BuildError> {
    match job.outline.mains().min_by_key(|main| main.classes.len()) {
        Some(main) => Ok(main.clone()),
        // The grammar cannot read all that the compiler can.
        None if regex!(r"\bfun +main\b").is_match(&job.source.text) => Ok(Function::default()),
        None => Err(EntryError::Absent.into()),
    }
}

fn node_class(layout: Layout) -> String {
    let class = layout.class();
    let mut fields = String::new();
    for link in layout.links() {
        fields += &match layout {
            Layout::NaryTree => format!("    var {link}: List<Node?> = listOf()\n"),
            Layout::Graph => format!("    var {link}: ArrayList<Node?> = ArrayList()\n"),
            _ => format!("    var {link}: {class}? = null\n"),
        };
    }
    format!("\nclass {class}(var `val`: Int = 0) {{\n{fields}}}\n")
}
