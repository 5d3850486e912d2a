//! C++ and C.

mod checked;
mod clang;
mod common;
mod features;
pub(super) mod fork_server;
mod glue;
mod headers;
mod outline;
mod reading;
mod standalone;
mod state;
mod types;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::entry::EntryError;
use super::outline::Outline;
use super::recipe::Recipe;
use super::standard::Standard;
use super::toolchain::Need;
use super::{BuildError, Job, Language, Profile, command, regex};
use crate::runner::{Batching, Isolation, Launch};
use crate::site::Imports;

pub const CPP: Language = Language {
    name: "cpp",
    syntax: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    need: Need {
        programs: &["g++", "clang++"],
        remedy: "install a C++ compiler, such as with `apt install g++`",
        locate: None,
        oldest_version: None,
    },
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    outline: outline::outline,
    build: build_cpp,
    standalone: Some(standalone::write),
    has_checked_build: true,
    has_sampled_build: true,
    builds_quickly: true,
    find_crash: super::crash::report::native,
};

pub const C: Language = Language {
    name: "c",
    syntax: "c",
    extensions: &["c"],
    need: Need {
        programs: &["gcc", "cc", "clang"],
        remedy: "install a C compiler, such as with `apt install gcc`",
        locate: None,
        oldest_version: None,
    },
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    outline: |root| Outline { runs_only_as_program: true, ..outline::outline(root) },
    build: build_c,
    standalone: Some(standalone::write),
    has_checked_build: true,
    has_sampled_build: false,
    builds_quickly: true,
    find_crash: super::crash::report::native,
};

const CALL: &str = include_str!("../drivers/call.hpp");
const NODES: &str = include_str!("../drivers/nodes.hpp");
const BINARY: &str = ".judge/solution";

/// More compilers know C++23 by its draft's name.
const STANDARDS: &[Standard] = &[
    Standard { name: "C++17", year: 2017, flag: "-std=gnu++17" },
    Standard { name: "C++20", year: 2020, flag: "-std=gnu++20" },
    Standard { name: "C++23", year: 2023, flag: "-std=gnu++2b" },
];

/// What the sites put before a function. Its names collide with users' globals, so it is tried
/// only on a file that has no includes, or does not compile without it.
const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

/// For a file that both lacks a common header and collides with the rest, as a global `visit` does.
const SHORT_PRELUDE: &str =
    "#include <algorithm>\n#include <climits>\n#include <cstdio>\n#include <cstring>\n";

fn build_c(job: &Job) -> Result<Launch, BuildError> {
    let code = users_code(job, &job.source.text);
    let recipe = recipe(job, ".judge/unit.c", code, command!["-std=gnu17"]);
    if job.is_program() {
        return Ok(launch(job, &job.compile([recipe])?));
    }
    // A syntax error may make a program look like a function, and the compiler will explain it.
    if job.tree.has_errors() {
        job.compile([recipe])?;
    }
    Err(BuildError::only_programs("C"))
}

fn launch(job: &Job, folder: &Path) -> Launch {
    let launch = Launch {
        command: command![folder.join(BINARY)],
        isolation: if job.is_program() { Isolation::Spawn } else { Isolation::Fork },
        batching: batching(job),
        stack: job.rules.stack,
        out_of_memory: &["std::bad_alloc"],
        ..Launch::default()
    };
    if checked::is_wanted(job) { checked::launch(launch) } else { launch }
}

fn batching(job: &Job) -> Batching {
    if job.is_program() {
        fork_server::batching(job)
    } else if state::may_have_state(&job.tree) {
        Batching::Never
    } else {
        Batching::ByDriver
    }
}

fn build_cpp(job: &Job) -> Result<Launch, BuildError> {
    let mut options = command!["-pthread", ..link_options(job)];
    if job.profile == Profile::Sampled {
        options.push(common::sampler_object(job)?.into());
    }
    let standards = &standards_to_try(job);
    let compiled = if job.is_program() {
        let starts_with_library = common::starts_with_library(&job.source.text);
        let recipe = cpp_recipe(
            job,
            standards,
            users_code(job, &job.source.text),
            options.clone(),
            starts_with_library,
        );
        compile_cpp(job, standards, [recipe]).map(|(_, folder)| folder)
    } else {
        compile_function(job, standards, &glue::glue(&job.signature, &job.outline), &options)
    };
    // A syntax error may hide the function or garble its glue. The message is clearer without.
    let has_no_entry = job.is_program() && !job.outline.has_main();
    let is_garbled = !job.is_program() && job.tree.has_errors();
    if matches!(compiled, Err(BuildError::Compile(_))) && (has_no_entry || is_garbled) {
        compile_function(job, only_first(standards), "", &options)?;
        if has_no_entry {
            return Err(EntryError::Absent.into());
        }
    }
    Ok(launch(job, &compiled?))
}

/// Loading libstdc++ costs more than all the rest of a short run.
fn link_options(job: &Job) -> Vec<&'static str> {
    let library = job.builder.ask_once(&job.toolchain, &["-print-file-name=libstdc++.a"]);
    let has_other_library = job.flags.iter().any(|flag| flag == "-stdlib=libc++");
    if has_other_library || !library.is_some_and(|path| Path::new(&path).is_absolute()) {
        return Vec::new();
    }
    let mut options = vec!["-static-libstdc++", "-static-libgcc"];
    if linker_takes(job, "-Wl,--as-needed") {
        options.push("-Wl,--as-needed");
    }
    options
}

/// Apple's linker refuses the options of GNU's.
fn linker_takes(job: &Job, option: &str) -> bool {
    let mut arguments = Vec::from_iter(job.flags.iter().map(String::as_str));
    arguments.retain(|flag| regex!("^(-fuse-ld=|-B.|--ld-path=)").is_match(flag));
    arguments.extend([option, "-Wl,--version"]);
    job.builder.ask_once(&job.toolchain, &arguments).is_some()
}

/// Those of the site, in its order. None, if the user's flags choose one.
fn standards_to_try(job: &Job) -> Vec<Standard> {
    let mut standards = Vec::new();
    if chosen_year(job).is_none() {
        for &year in job.rules.cpp_standards {
            standards.extend(STANDARDS.iter().find(|standard| standard.year == year));
        }
    }
    standards
}

fn compile_cpp(
    job: &Job,
    standards: &[Standard],
    recipes: impl IntoIterator<Item = Recipe>,
) -> Result<(usize, PathBuf), BuildError> {
    let newest = standards.iter().map(|standard| standard.year).max();
    let year = chosen_year(job).or(newest).unwrap_or_default();
    match job.compile_under(standards, recipes, &|it| features::too_old(job, year, it)) {
        Err(BuildError::Compile(message))
            if job.rules.compiles_with_clang && features::is_only_unimplemented(&message) =>
        {
            Err(BuildError::Lacking(
                "GCC lacks an extension that the site's compiler has, such as a lambda that \
                 captures `int f[m][n]`: use a vector, or install Clang and set `tool = \"clang++\"` \
                 under [language.cpp] in judge.toml".to_owned(),
            ))
        }
        Err(BuildError::Compile(message)) if !is_gcc(job) => Err(clang::explain(job, message)),
        compiled => compiled,
    }
}

/// The year of the standard that the user's flags choose.
fn chosen_year(job: &Job) -> Option<u32> {
    let flag = job.flags.iter().rfind(|flag| regex!("^--?(std|ansi)(=|$)").is_match(flag))?;
    Some(match flag.rsplit('+').next()? {
        "20" | "2a" => 2020,
        "23" | "2b" => 2023,
        "26" | "2c" => 2026,
        // The older ones need not be told apart: every compiler has them.
        _ => 2017,
    })
}

fn compile_function(
    job: &Job,
    standards: &[Standard],
    glue: &str,
    options: &[OsString],
) -> Result<PathBuf, BuildError> {
    let quiet = (job.profile != Profile::Checked).then_some("-w");
    let mut options = command![..options, ..quiet, common::driver_object(job)?];
    // The user's globals are made private, so that one named `fork` does not replace libc's.
    let code = if is_gcc(job) {
        options.push("-fwhole-program".into());
        users_code(job, &job.source.text)
    } else {
        users_code(job, &clang::with_private_globals(job))
    };
    let has_includes = job.tree.root().child("preproc_include").is_some();
    let preludes: &[&str] = match job.imports() {
        Imports::Required if !job.is_program() => &[""],
        Imports::Supplied if !has_includes => &[PRELUDE, "", SHORT_PRELUDE],
        _ => &["", PRELUDE, SHORT_PRELUDE],
    };
    let nodes = if job.signature.layouts().is_empty() { "" } else { NODES };
    let no_glue = if glue.is_empty() { "void __judge::__enter() {}\n" } else { "" };
    let mut recipes = Vec::new();
    for classes in node_classes_to_try(job) {
        for prelude in preludes {
            let unit = format!(
                "{CALL}{nodes}{no_glue}{prelude}{classes}#define main __judge_main\n{code}{glue}"
            );
            let starts_with_library = *prelude == PRELUDE
                || (prelude.is_empty() && common::starts_with_library(&job.source.text));
            recipes.push(cpp_recipe(job, standards, unit, options.clone(), starts_with_library));
        }
    }
    let relies_on_prelude = !has_includes || job.imports() == Imports::Supplied;
    let prelude_index = preludes.iter().position(|prelude| *prelude == PRELUDE);
    let (index, folder) = match (compile_cpp(job, standards, recipes.clone()), prelude_index) {
        // A file that collides with the prelude gets further without it, but that message would
        // blame a name such as `vector`. So build it with the prelude again, for that error.
        (Err(BuildError::Compile(message)), Some(index))
            if relies_on_prelude && lacks_library(&message) =>
        {
            compile_cpp(job, only_first(standards), [recipes.swap_remove(index)])?;
            return Err(BuildError::Compile(message));
        }
        (compiled, _) => compiled?,
    };
    if !preludes[index % preludes.len()].is_empty() {
        job.note_missing_import("lacks an `#include` or `using namespace std`");
    }
    Ok(folder)
}

fn only_first(standards: &[Standard]) -> &[Standard] {
    standards.get(..1).unwrap_or_default()
}

/// Whether the message has an error about a common name of the standard library that is unknown.
fn lacks_library(message: &str) -> bool {
    let unknown =
        regex!("not declared|not been declared|does not name|undeclared|no template|unknown type");
    let name = regex!(
        r"['‘](std|vector|string|pair|(unordered_)?(map|set)|(priority_)?queue|deque|stack|min|max|sort)['’]"
    );
    message.lines().any(|line| unknown.is_match(line) && name.is_match(line))
}

/// A header of the user's may define the classes that the file itself does not.
fn node_classes_to_try(job: &Job) -> Vec<String> {
    let classes = String::from_iter(job.missing_layouts().into_iter().map(glue::node_class));
    let has_own_header = regex!(r#"(?m)^\s*#\s*include\s*""#).is_match(&job.source.text);
    if has_own_header && !classes.is_empty() { vec![String::new(), classes] } else { vec![classes] }
}

/// The source, marked so that messages name the user's file and lines.
fn users_code(job: &Job, text: &str) -> String {
    let name = job.source.name.replace('\\', "\\\\").replace('"', "\\\"");
    format!("#line 1 \"{name}\"\n{text}\n\n")
}

fn cpp_recipe(
    job: &Job,
    standards: &[Standard],
    code: String,
    options: Vec<OsString>,
    starts_with_library: bool,
) -> Recipe {
    let mut recipe = recipe(job, ".judge/unit.cpp", preamble(job).to_owned() + &code, options);
    if !is_gcc(job) {
        recipe = clang::with_library_header(recipe);
    }
    if starts_with_library {
        recipe.header = common::library_header(job, standards.first()).map(Box::new);
    }
    recipe
}

fn preamble(job: &Job) -> &'static str {
    if checked::is_wanted(job) { checked::PREAMBLE } else { "" }
}

/// The options that decide what a header means.
fn code_options(job: &Job) -> Vec<OsString> {
    let profile = if checked::is_wanted(job) { checked::options(job) } else { command!["-O2"] };
    command![..profile, "-pipe", "-DONLINE_JUDGE"]
}

fn recipe(job: &Job, unit: &str, code: String, options: Vec<OsString>) -> Recipe {
    // The unit is the last source, since the compiler lists the headers of only that one.
    let command = command![
        &job.toolchain.path,
        ..code_options(job),
        ..options,
        ..job.other_sources(C.extensions),
        ..job.other_sources(if unit.ends_with(".c") { &[] } else { CPP.extensions }),
        unit,
        "-o",
        BINARY,
        "-lm",
        ..anchored_flags(job)
    ];
    let tracking = Some(headers::tracking(job.source.folder()));
    let recipe = Recipe { key: job.builder.linker_key(), tracking, ..Recipe::new(command) };
    // The copy under its own name lets the compiler quote the user's lines.
    recipe.with(unit, code).with(&job.source.name, &job.source.text)
}

/// The configured flags, with `-I` folders taken from the problem's root.
fn anchored_flags(job: &Job) -> Vec<OsString> {
    let mut flags = Vec::new();
    let mut given = job.flags.iter().map(String::as_str);
    while let Some(flag) = given.next() {
        let folder = match flag.strip_prefix("-I") {
            Some("") => given.next().unwrap_or("."),
            Some(folder) => folder,
            None => {
                flags.push(flag.into());
                continue;
            }
        };
        flags.extend(command!["-I", job.builder.root.join(folder)]);
    }
    flags
}

fn is_gcc(job: &Job) -> bool {
    let version = job.builder.ask_once(&job.toolchain, &["--version"]);
    version.is_some_and(|version| version.contains("Free Software Foundation"))
}
