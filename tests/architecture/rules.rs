//! The rules. Each gives a sentence for every place that breaks it.

use std::collections::{BTreeMap, BTreeSet};

use crate::kinds;
use crate::names::Crate;
use crate::source::{Path, Role, Source};

pub type Violations = BTreeSet<String>;

/// From the top. A module may use itself and those in later rows.
const LAYERS: [&[&str]; 8] = [
    &["cli"],
    &["report"],
    &["workflow"],
    &["language", "check"],
    &["problem", "runner"],
    &["blob"],
    &["statement"],
    &["abridged", "shape", "ricochet", "score", "site", "stats", "verdict"],
];

const PURE: [&str; 8] =
    ["abridged", "statement", "shape", "ricochet", "score", "site", "stats", "verdict"];

/// What reaches files, processes, the network, the environment, clocks or threads.
const IMPURE: &[&str] = &[
    "std::env",
    "std::fs",
    "std::io::pipe",
    "std::io::stderr",
    "std::io::stdin",
    "std::io::stdout",
    "std::net",
    "std::os",
    // `Path::exists` and its like read the disk.
    "std::path",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::time::UNIX_EPOCH",
    // Seeds itself from the clock.
    "fastrand::Rng::new",
    "libc",
    "notify",
    "rayon",
    "rustix",
    "signal_hook",
    "tempfile",
    "walkdir",
    "which",
];

const PRINTING_MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

pub fn layers(code: &Crate) -> Violations {
    let mut violations = Violations::new();
    for source in &code.sources {
        let Some(own) = source.top_module() else { continue };
        if layer_of(own).is_none() {
            violations.insert(format!("`{own}` is in no layer"));
            continue;
        }
        for path in source.mentions.iter().flat_map(|mention| code.trace(mention)) {
            if let [root, used, ..] = &path[..]
                && root == "crate"
                && used != own
                && layer_of(used) <= layer_of(own)
            {
                violations.insert(format!("{} uses `{used}`, which is not below it", source.file));
            }
        }
    }
    violations
}

/// A folder counts as one sibling. A module and its own children may use each other.
pub fn siblings(code: &Crate) -> Violations {
    // For a module and a sibling that it uses: one place where it does.
    let mut uses: BTreeMap<(&[String], &[String]), String> = BTreeMap::new();
    for source in &code.sources {
        for path in destinations(code, source) {
            let Some(used) = code.source_of(&path) else { continue };
            let parting =
                source.module.iter().zip(&used.module).position(|(own, other)| own != other);
            if let Some(depth) = parting {
                let pair = (&source.module[..=depth], &used.module[..=depth]);
                uses.entry(pair)
                    .or_insert_with(|| format!("{} uses {}", source.file, path.join("::")));
            }
        }
    }
    let mut violations = Violations::new();
    for (&(from, to), there) in &uses {
        if from < to
            && let Some(back) = uses.get(&(to, from))
        {
            violations.insert(format!("{there}, and {back}"));
        }
    }
    violations
}

pub fn purity(code: &Crate) -> Violations {
    let mut violations = Violations::new();
    for source in &code.sources {
        if !source.top_module().is_some_and(|module| PURE.contains(&module)) {
            continue;
        }
        for mention in &source.mentions {
            let Some(path) = code.trace(mention).pop() else { continue };
            for impure in IMPURE {
                let banned: Path = impure.split("::").map(str::to_owned).collect();
                let is_in_glob = mention.role == Role::Glob && banned.starts_with(&path);
                if path.starts_with(&banned) || is_in_glob {
                    violations.insert(format!("{} must be pure, but uses {impure}", source.file));
                }
            }
        }
    }
    violations
}

pub fn printing(code: &Crate) -> Violations {
    let mut violations = Violations::new();
    for source in code.sources.iter().filter(|source| source.top_module() != Some("cli")) {
        let calls_macro = source.macros.iter().any(|name| PRINTING_MACROS.contains(&name.as_str()));
        if calls_macro || destinations(code, source).iter().any(is_standard_output) {
            violations.insert(format!("{} prints", source.file));
        }
    }
    violations
}

/// Whether it is `std::io::stdout` or `stderr`, or another crate's function of that name.
fn is_standard_output(path: &Path) -> bool {
    matches!(&path[..], [root, .., name] if root != "crate" && (name == "stdout" || name == "stderr"))
}

/// The manifest denies `unsafe_code`, so it is enough to find where that is lifted.
pub fn unsafety(code: &Crate) -> Violations {
    let mut violations = Violations::new();
    for source in code.sources.iter().filter(|source| source.top_module() != Some("runner")) {
        if source.mentions.iter().any(|mention| mention.path == ["unsafe_code"]) {
            violations.insert(format!("{} allows unsafe code", source.file));
        }
    }
    violations
}

pub fn exhaustive_kinds(code: &Crate) -> Violations {
    let mut violations = Violations::new();
    for source in code.sources.iter().filter(|source| source.top_module() == Some("shape")) {
        for function in kinds::partial_matches(&source.syntax) {
            violations.insert(format!(
                "{}: `{function}` must list every `Kind` in a `match`",
                source.file
            ));
        }
    }
    violations
}

/// Where the paths of a file end.
fn destinations(code: &Crate, source: &Source) -> BTreeSet<Path> {
    source.mentions.iter().filter_map(|mention| code.trace(mention).pop()).collect()
}
