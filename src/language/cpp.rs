//! C++ and C.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::compile::Recipe;
use super::entry::Entry;
use super::outline::Outline;
use super::source::blank;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Isolation, Launch};

pub const CPP: Language = Language {
    name: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    need: Need {
        programs: &["g++", "clang++"],
        remedy: "install a C++ compiler, such as with `apt install g++`",
        locate: None,
    },
    outline,
    build: build_cpp,
};

pub const C: Language = Language {
    name: "c",
    extensions: &["c"],
    need: Need {
        programs: &["gcc", "cc", "clang"],
        remedy: "install a C compiler, such as with `apt install gcc`",
        locate: None,
    },
    outline,
    build: build_c,
};

const CALL: &str = include_str!("drivers/call.hpp");
const SERVE: &str = include_str!("drivers/serve.cpp");
const BINARY: &str = ".judge/solution";

/// What the sites put before a function. Its names collide with users' globals, so it is tried
/// only on a file that has no includes, or does not compile without it.
const PRELUDE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

/// For a file that both lacks a common header and collides with the rest, as a global `visit` does.
const SHORT_PRELUDE: &str =
    "#include <algorithm>\n#include <climits>\n#include <cstdio>\n#include <cstring>\n";

fn outline(text: &str) -> Outline {
    let noise = regex!(
        r#"(?m)//.*|/\*(?s:.*?)\*/|R"\((?s:.*?)\)"|"(?:\\.|[^"\\\n])*"|(?<keep>\b\d[\w']*)|'(?:\\.|[^'\\\n])*'"#
    );
    let local_only = regex!(
        r"#\s*(ifdef\s+\w*(LOCAL|DEBUG|TEST)|ifndef\s+ONLINE_JUDGE|if\s+0)(?s:.*?)#\s*(else|endif)"
    );
    let pause = regex!(r"(?<keep>[;{}])\s*((std::)?cin\.(get|ignore)|getchar)\(\);");
    let code = blank(&blank(&blank(text, noise), local_only), pause);
    let reading = regex!(
        r"\b(cin\s*[^.\s]|cin\.(get|read|peek|ignore|rdbuf)|scanf|getchar|gets\b|stdin\b|read\s*\(\s*(0|STDIN))"
    );
    let reads_stdin = reading.is_match(&code);
    let code = blank(&code, regex!(r"(?m)^[ \t]*#(?:\\\n|.)*"));
    Outline { reads_stdin, ..Outline::of_braces(code, |_, labelled_public| labelled_public) }
}

fn build_c(job: &Job) -> Result<Launch, BuildError> {
    if job.entry.is_some() && !job.outline.has_main {
        let message = "C is judged only as a program: add a `main` that reads stdin";
        return Err(BuildError::Compile(message.to_owned()));
    }
    let folder =
        job.compile([recipe(job, ".judge/unit.c", users_code(job), command!["-std=gnu17"])])?;
    Ok(Launch { command: command![folder.join(BINARY)], ..Launch::default() })
}

fn build_cpp(job: &Job) -> Result<Launch, BuildError> {
    let mut options = command!["-std=gnu++20", "-pthread"];
    // Loading libstdc++ costs more than all the rest of a short run.
    let library = job.builder.ask_once(&job.toolchain, &["-print-file-name=libstdc++.a"]);
    if library.is_some_and(|path| Path::new(&path).is_absolute()) {
        options.extend(command!["-static-libstdc++", "-static-libgcc", "-Wl,--as-needed"]);
    }
    let (folder, isolation) = match &job.entry {
        None => (
            job.compile([recipe(job, ".judge/unit.cpp", users_code(job), options)])?,
            Isolation::Spawn,
        ),
        Some(entry) => {
            // This makes the user's globals private, so one named `fork` does not replace libc's.
            options.extend(command!["-fwhole-program", "-w", ".judge/serve.cpp"]);
            let has_includes = regex!(r"(?m)^\s*#\s*include").is_match(&job.source.text);
            let preludes = if has_includes {
                ["", PRELUDE, SHORT_PRELUDE]
            } else {
                [PRELUDE, "", SHORT_PRELUDE]
            };
            let compile = |call: &str| {
                job.compile(preludes.map(|prelude| {
                    let unit = format!(
                        "{CALL}{prelude}#define main __judge_main\n{}{call}",
                        users_code(job)
                    );
                    recipe(job, ".judge/unit.cpp", unit, options.clone())
                        .with(".judge/serve.cpp", SERVE.replace("#include \"call.hpp\"", CALL))
                }))
            };
            // After a missing brace, the first error would be in the call.
            let folder = compile(&call(entry))
                .or_else(|error| if job.outline.is_broken { compile("") } else { Err(error) })?;
            (folder, Isolation::Fork)
        }
    };
    let command = command![folder.join(BINARY)];
    Ok(Launch { command, isolation, out_of_memory: &["std::bad_alloc"], ..Launch::default() })
}

/// The source, marked so that messages name the user's file and lines.
fn users_code(job: &Job) -> String {
    let name = job.source.name.replace('\\', "\\\\").replace('"', "\\\"");
    format!("#line 1 \"{name}\"\n{}\n\n", job.source.text)
}

/// The line that calls the entry. All its names are reserved, since the user's macros apply.
fn call(entry: &Entry) -> String {
    let (path, count) = (entry.path(), *entry.arity.start());
    let has_defaults = *entry.arity.end() > count;
    if !entry.is_overloaded && !has_defaults {
        return format!("void __judge::__enter() {{ __judge::__call(&::{path}); }}\n");
    }
    // A pointer knows no overloads or defaults, so a wrapper of the required parameters stands in.
    let list = |pattern: &str| {
        (0..count).map(|i| pattern.replace('#', &i.to_string())).collect::<Vec<_>>().join(", ")
    };
    let (mut declared, mut types) = (list("class __A#"), list("__A#"));
    if has_defaults {
        (declared, types) = (declared + ", class... __Rest", types + ", __Rest...");
    }
    let wrapper = |callee: &str| {
        let (parameters, given) = (list("__A# __a#"), list("static_cast<__A# &&>(__a#)"));
        format!("{{ return +[]({parameters}) -> __R {{ return {callee}({given}); }}; }}")
    };
    let method =
        format!("template <class __R, class __C, {declared}> auto __pick(__R (__C::*)({types}))");
    let function = format!("template <class __R, {declared}> auto __pick(__R (*)({types}))");
    format!(
        "{method} {}\n{function} {}\nvoid __judge::__enter() {{ __judge::__call(__pick(&::{path})); }}\n",
        wrapper(&format!("(new __C())->{}", entry.name)),
        wrapper(&format!("::{path}")),
    )
}

fn recipe(job: &Job, unit: &str, code: String, options: Vec<OsString>) -> Recipe {
    let (flags, include_folders) = anchor_include_flags(job);
    let mut headers = BTreeMap::new();
    find_headers(&job.source.text, job.source.folder(), &include_folders, &mut headers);
    let mut key = Key::default();
    for (path, text) in &headers {
        key.add(path.as_os_str().as_encoded_bytes()).add(text);
    }
    // Without local headers the build does not depend on where the file is, and copies share it.
    let beside = if headers.is_empty() { vec![] } else { command!["-iquote", job.source.folder()] };
    let command = command![
        &job.toolchain.path,
        "-O2",
        "-pipe",
        "-DONLINE_JUDGE",
        ..beside,
        unit,
        ..options,
        "-o",
        BINARY,
        "-lm",
        ..flags
    ];
    // The copy under its own name lets the compiler quote the user's lines.
    Recipe { key, ..Recipe::new(command) }.with(unit, code).with(&job.source.name, &job.source.text)
}

/// The configured flags with `-I` folders taken from the problem's root, and those folders.
fn anchor_include_flags(job: &Job) -> (Vec<OsString>, Vec<PathBuf>) {
    let (mut flags, mut folders) = (Vec::new(), Vec::new());
    let mut given = job.flags.iter().map(String::as_str);
    while let Some(flag) = given.next() {
        let Some(folder) = flag.strip_prefix("-I") else {
            flags.push(flag.into());
            continue;
        };
        let folder = job.builder.root.join(if folder.is_empty() {
            given.next().unwrap_or(".")
        } else {
            folder
        });
        flags.extend(command!["-I", &folder]);
        folders.push(folder);
    }
    (flags, folders)
}

/// Collects every header, other than the system's, that `text` may include.
fn find_headers(
    text: &str,
    beside: &Path,
    folders: &[PathBuf],
    found: &mut BTreeMap<PathBuf, String>,
) {
    for include in regex!(r#"(?m)^\s*#\s*include\s*(["<])([^">\n]+)"#).captures_iter(text) {
        let places = Some(beside)
            .filter(|_| &include[1] == "\"")
            .into_iter()
            .chain(folders.iter().map(PathBuf::as_path));
        for path in places.filter_map(|place| place.join(&include[2]).canonicalize().ok()) {
            if !found.contains_key(&path)
                && let Ok(header) = super::Source::read(&path)
            {
                found.insert(path, header.text.clone());
                find_headers(&header.text, header.folder(), folders, found);
            }
        }
    }
}
