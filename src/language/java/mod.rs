//! Java.

mod compact;
pub(super) mod jvm;
mod outline;
mod standalone;
mod supplied;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::cache::Key;
use super::dependencies::stamp;
use super::entry::EntryError;
use super::recipe::Recipe;
use super::syntax::replace_keeping_lines;
use super::toolchain::{Need, Toolchain};
use super::{BuildError, Job, Language, command};
use crate::runner::Launch;
use crate::site::Imports;

pub const JAVA: Language = Language {
    name: "java",
    syntax: "java",
    extensions: &["java"],
    need: Need {
        programs: &["javac"],
        remedy: "install a JDK, 11 or later, such as with `apt install default-jdk`",
        locate: Some((&["-J-XshowSettings:properties", "-version"], "/bin/javac")),
        // Programs also run on 9 and 10.
        oldest_version: Some(9),
    },
    grammar: || tree_sitter_java::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: false,
    has_sampled_build: true,
    builds_quickly: true,
    find_crash: super::crash::report::java,
};

pub(super) const CLASSES: &str = ".judge/classes";

/// What LeetCode imports. It can make a user's own imports ambiguous, so it is tried only on a
/// file that has none, or does not compile without it.
const PRELUDE: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";

fn build(job: &Job) -> Result<Launch, BuildError> {
    let package = job.tree.root().child("package_declaration");
    let implicit_class = compact::is_compact(job).then(|| compact::class_name(job));
    let file = match &implicit_class {
        Some(class) => format!("{class}.java"),
        None => job.source.name.clone(),
    };
    let folder = compile_with_imports(job, &file).map_err(|error| explain(job, &file, error))?;
    let classes = folder.join(CLASSES);
    if job.is_program() && compact::has_only_new_mains(job) && is_before_25(job) {
        return Err(needs_25(job, "a `main` that is not `static void main(String[])`"));
    }
    let package_name = package.and_then(|package| package.children().pop());
    let prefix = package_name.map_or_else(String::new, |name| format!("{}.", name.text()));
    let class = match job.signature.callees().first() {
        Some(first) => {
            Vec::from_iter(implicit_class.into_iter().chain(first.classes.clone())).join("$")
        }
        None => implicit_class.map_or_else(|| main_class(job), Ok)?,
    };
    let target =
        jvm::Target { classes, library: None, class: prefix + &class, erased: outline::erased };
    jvm::launch(job, &job.toolchain, &target)
}

fn compile_with_imports(job: &Job, file: &str) -> Result<PathBuf, BuildError> {
    let has_imports = job.tree.root().child("import_declaration").is_some();
    // A syntax error may hide the function, and the missing imports would then bury the message.
    let may_hide_function = job.is_program() && !job.outline.has_main();
    let preludes: &[&str] = match job.imports() {
        _ if may_hide_function => &["", PRELUDE],
        Imports::Required => &[""],
        Imports::Supplied if !has_imports => &[PRELUDE],
        Imports::Supplied | Imports::Tolerated => &["", PRELUDE],
    };
    let (index, folder) = match job.compile_first(preludes.iter().map(|it| recipe(job, file, it))) {
        // The compiler quotes the line that the prelude shares, and puts a caret under it.
        Err(BuildError::Compile(message)) if message.contains(PRELUDE) => {
            let message = message.replace(PRELUDE, "").replace(&" ".repeat(PRELUDE.len()), "");
            return Err(BuildError::Compile(message));
        }
        compiled => compiled?,
    };
    if !preludes[index].is_empty() {
        job.note_missing_import("lacks an import, such as `java.util.*`");
    }
    if supplied::takes_pair(job) {
        job.note_missing_import("uses JavaFX's `Pair`");
    }
    Ok(folder)
}

fn recipe(job: &Job, file: &str, prelude: &str) -> Recipe {
    let mut text = without_public_types(job);
    text.insert_str(job.end_of_last(&["package_declaration"]), prelude);
    javac(&job.toolchain, &[vec![file], job.other_sources(JAVA.extensions)].concat(), job.flags)
        .with(file, supplied::with_supplied_classes(job, text))
}

/// Blames a JDK that is too old, or else gives the file its own name back in the message.
fn explain(job: &Job, file: &str, error: BuildError) -> BuildError {
    let BuildError::Compile(message) = error else { return error };
    match compact::feature_behind(job, &message) {
        Some(feature) if is_before_25(job) => needs_25(job, feature),
        _ => BuildError::Compile(message.replace(file, &job.source.name)),
    }
}

fn is_before_25(job: &Job) -> bool {
    let version = job.builder.major_version(&job.toolchain);
    version.is_some_and(|version| version < compact::FIRST_VERSION)
}

fn needs_25(job: &Job, feature: &str) -> BuildError {
    job.too_old(&format!("{feature} (Java 25): install JDK 25 or later"))
}

fn javac(jdk: &Toolchain, files: &[&str], flags: &[String]) -> Recipe {
    let command = command![
        &jdk.path,
        ..jvm::compiler_options(),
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
    ];
    Recipe { key: search_path_key(flags), ..Recipe::new(command) }
}

/// Outside the JDK, javac reads only from the paths that the flags give it, such as `-cp`.
fn search_path_key(flags: &[String]) -> Key {
    let mut key = Key::default();
    let parts = flags.iter().flat_map(|flag| flag.split([':', '=']));
    for root in parts.filter(|part| part.starts_with('/')) {
        for file in WalkDir::new(root.trim_end_matches('*')).sort_by_file_name() {
            match file {
                Ok(file) if is_for_javac(file.path()) => {
                    key.add(file.path().as_os_str().as_encoded_bytes()).add(stamp(file.path()));
                }
                Ok(_) => {}
                Err(error) => {
                    key.add(error.to_string());
                }
            }
        }
    }
    key
}

fn is_for_javac(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "java" || it == "class" || it == "jar")
}

/// A public class must match its file's name. The others need not, and run just the same.
fn without_public_types(job: &Job) -> String {
    let mut text = job.source.text.clone();
    for class in job.tree.root().children() {
        let public = class.child("modifiers").and_then(|it| it.child("public"));
        if let Some(public) = public
            && class.kind() != "method_declaration"
        {
            replace_keeping_lines(&mut text, public.range(), "");
        }
    }
    text
}

fn main_class(job: &Job) -> Result<String, BuildError> {
    let main =
        job.outline.mains().min_by_key(|main| (main.classes != ["Main"], main.classes.len()));
    Ok(main.ok_or(EntryError::Absent)?.classes.join("$"))
}
