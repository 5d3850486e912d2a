//! Go.

mod glue;
mod imports;
mod outline;
mod standalone;

use super::entry::EntryError;
use super::recipe::Recipe;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Batching, Isolation, Launch};

pub const GO: Language = Language {
    name: "go",
    syntax: "go",
    extensions: &["go"],
    need: Need {
        programs: &["go"],
        remedy: "install Go, 1.22 or later, from https://go.dev/dl",
        locate: Some((&["env", "GOROOT"], "/bin/go")),
        oldest_version: None,
    },
    grammar: || tree_sitter_go::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: false,
    has_sampled_build: false,
    builds_quickly: true,
    find_crash: super::crash::report::go,
};

const BINARY: &str = ".judge/solution";
/// The minor version that the driver needs.
const OLDEST: u32 = 18;

const DRIVER: [(&str, &str); 5] = [
    (".judge/go.mod", "module judge\ngo 1.18\n"),
    (".judge/call.go", include_str!("../drivers/go/call.go")),
    (".judge/nodes.go", include_str!("../drivers/go/nodes.go")),
    (".judge/serve.go", include_str!("../drivers/go/serve.go")),
    (".judge/wire.go", include_str!("../drivers/go/wire.go")),
];

/// Nothing is downloaded, and no workspace or repository around the cache takes part.
const COMPILER_ENVIRONMENT: &[(&str, &str)] = &[
    ("GOTOOLCHAIN", "local"),
    ("GOPROXY", "off"),
    ("GOWORK", "off"),
    ("GO111MODULE", "on"),
    ("GOFLAGS", "-buildvcs=false"),
    ("CGO_ENABLED", "0"),
    // Go ignores a module that lies in the temporary folder itself.
    ("TMPDIR", ".judge"),
];

/// The minor version that brought each, and how an older compiler complains of it.
#[rustfmt::skip]
const FEATURES: &[(&str, u32, &str)] = &[
    ("`min`, `max` and `clear`", 21, r"undefined: (min|max|clear)\n"),
    ("the packages slices, maps and cmp", 21, r"package (slices|maps|cmp) is not in"),
    ("`range` over a number", 22, r"cannot range over .*(type u?int\d*|untyped int constant.*)\)"),
    ("iterators", 23, r"package iter is not in|undefined: (maps\.(Keys|Values|All)|slices\.(Sorted|Collect|Backward|Repeat|Chunk))"),
];

fn build(job: &Job) -> Result<Launch, BuildError> {
    let version = minor_version(job)?;
    imports::refuse_third_party(job)?;
    if job.is_program() && !job.outline.has_main() && !job.tree.has_errors() {
        return Err(EntryError::Absent.into());
    }
    let compile =
        command![&job.toolchain.path, "build", "-trimpath", ..job.flags, "-o", BINARY, "."];
    // The first build also compiles Go's own library.
    let mut recipe =
        Recipe { environment: COMPILER_ENVIRONMENT, is_slow: true, ..Recipe::new(compile) };
    let mut module = format!("module solution\ngo 1.{version}\n");
    if !job.is_program() {
        module += "require judge v0.0.0\nreplace judge => ./.judge\n";
        recipe = recipe.with_all(&DRIVER);
    }
    // Go gives a meaning to names such as `a_test.go`, so the file's own stands only in a directive.
    let recipe = recipe
        .with("go.mod", module)
        .with("judge-solution.go", glue::unit(job))
        .with("judge-limits.go", limits(job, version));
    let folder = job.compile([recipe]).map_err(|error| explain(job, version, error))?;
    let takes_batches = !job.is_program() && !outline::has_state(job.tree.root());
    Ok(Launch {
        command: command![folder.join(BINARY)],
        isolation: if job.is_program() { Isolation::Spawn } else { Isolation::Fork },
        batching: if takes_batches { Batching::ByDriver } else { Batching::Never },
        // Idle cores would else collect garbage, on the solution's bill.
        environment: &[("GOMAXPROCS", "1")],
        runtime_memory: 16 << 20,
        out_of_memory: &["out of memory", "cannot allocate memory"],
        ..Launch::default()
    })
}

fn limits(job: &Job, version: u32) -> String {
    // A stack doubles by being copied, and the old ones stay in memory. So a larger one than this
    // breaks the memory limit anyway, which would hide the line of an endless recursion.
    let stack = (job.memory_limit / 3 * 2).min(job.stack_size());
    let mut code = "package main\nimport debug_ \"runtime/debug\"\n".to_owned();
    code += &format!("var _ = debug_.SetMaxStack({stack})\n");
    if version >= 19 {
        // Garbage would else grow as large as the live data.
        code += &format!("var _ = debug_.SetMemoryLimit({})\n", job.memory_limit / 10 * 9);
    }
    code
}

fn minor_version(job: &Job) -> Result<u32, BuildError> {
    let printed = job.builder.ask_once(&job.toolchain, &["version"]).unwrap_or_default();
    match regex!(r"\bgo1\.(\d+)").captures(&printed).and_then(|found| found[1].parse().ok()) {
        Some(version) if version >= OLDEST => Ok(version),
        Some(_) => Err(job.too_old(&format!("the judge: {}", GO.need.remedy))),
        None => Err(BuildError::other(format!("`go version` does not run: {}", GO.need.remedy))),
    }
}

fn explain(job: &Job, version: u32, error: BuildError) -> BuildError {
    let BuildError::Compile(message) = error else { return error };
    for (name, since, complaint) in FEATURES {
        let complaint = regex_lite::Regex::new(complaint).expect("a valid pattern");
        if version < *since && complaint.is_match(&message) {
            return job.too_old(&format!("{name}: install Go 1.{since} or later"));
        }
    }
    if message.starts_with("go: ") {
        return BuildError::other(format!("the toolchain does not work: {}", message.trim()));
    }
    BuildError::Compile(message.replace("# solution\n", ""))
}
