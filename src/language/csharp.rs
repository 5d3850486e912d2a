//! C# programs, on .NET or else Mono.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::outline::Outline;
use super::recipe::Recipe;
use super::toolchain::{Need, ask};
use super::{BuildError, Job, Language, command, regex};
use crate::runner::Launch;

pub const CSHARP: Language = Language {
    name: "csharp",
    syntax: "csharp",
    extensions: &["cs"],
    need: Need {
        programs: &["dotnet", "mcs"],
        remedy: "install the .NET SDK, 6 or later, or Mono, such as with `apt install mono-mcs`",
        locate: None,
        oldest_version: None,
    },
    grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
    outline: Outline::of_program,
    build,
    standalone: None,
    has_checked_build: false,
    has_sampled_build: false,
    builds_quickly: true,
    find_crash: super::crash::report::csharp,
};

const BINARY: &str = ".judge/solution.exe";
const OPTIONS: [&str; 5] =
    ["-optimize", "-unsafe", "-warn:0", "-define:ONLINE_JUDGE", "-out:.judge/solution.exe"];

/// What a new .NET project imports by itself.
const USINGS: &str = "global using System; global using System.Collections.Generic; \
                      global using System.IO; global using System.Linq; global using System.Threading; \
                      global using System.Threading.Tasks;";

const ENVIRONMENT: &[(&str, &str)] = &[
    // These would open a socket, and map a file far larger than a solution may write.
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
    // 16 MiB. By default garbage may grow to the size of the processor's cache, or more.
    ("DOTNET_GCgen0size", "1000000"),
];

fn build(job: &Job) -> Result<Launch, BuildError> {
    let command =
        if job.toolchain.path.ends_with("dotnet") { on_dotnet(job) } else { on_mono(job) };
    match command {
        Err(BuildError::Compile(message)) if message.contains("error CS5001") => {
            Err(BuildError::only_programs("C#"))
        }
        command => Ok(Launch {
            command: command?,
            environment: ENVIRONMENT,
            runtime_memory: 32 << 20,
            out_of_memory: &["OutOfMemoryException", "Out of memory."],
            ..Launch::default()
        }),
    }
}

fn on_mono(job: &Job) -> Result<Vec<OsString>, BuildError> {
    let name = &job.source.name;
    let mcs = &job.toolchain.path;
    let compile = command![
        mcs,
        ..OPTIONS,
        "-debug",
        "-r:System.Numerics",
        ..job.flags,
        name,
        ..job.other_sources(CSHARP.extensions)
    ];
    let folder = job.compile([Recipe::new(compile).with(name, &job.source.text)])?;
    let mono = job.builder.find_toolchain(&Need { programs: &["mono"], ..CSHARP.need }, None)?;
    Ok(command![mono.path, "--debug", folder.join(BINARY)])
}

/// The compiler is started directly: `dotnet build` takes several times as long. There is no debug
/// information, since optimised code would name the wrong line for a crash.
fn on_dotnet(job: &Job) -> Result<Vec<OsString>, BuildError> {
    let dotnet = &job.toolchain.path;
    let (Some(sdk), Some(runtime)) =
        (newest(dotnet, "--list-sdks"), newest(dotnet, "--list-runtimes"))
    else {
        return Err(BuildError::other(format!("`dotnet` has no SDK: {}", CSHARP.need.remedy)));
    };
    let settings = serde_json::json!({"runtimeOptions": {"framework": {
        "name": "Microsoft.NETCore.App",
        "version": runtime.file_name().unwrap_or_default().to_string_lossy(),
    }}});
    let compile = command![
        dotnet,
        sdk.join("Roslyn/bincore/csc.dll"),
        "-nologo",
        "-noconfig",
        ..OPTIONS,
        ..references(&runtime)?,
        ..job.flags,
        &job.source.name,
        ..job.other_sources(CSHARP.extensions),
        ".judge/usings.cs"
    ];
    let recipe = Recipe { environment: ENVIRONMENT, ..Recipe::new(compile) }
        .with(&job.source.name, &job.source.text)
        .with(".judge/solution.runtimeconfig.json", settings.to_string());
    let folder = job.compile([USINGS, ""].map(|it| recipe.clone().with(".judge/usings.cs", it)))?;
    Ok(command![dotnet, folder.join(BINARY)])
}

/// The folder of the last SDK or runtime in a listing, whose lines end as `8.0.1 [/usr/lib/dotnet/sdk]`.
fn newest(dotnet: &Path, listing: &str) -> Option<PathBuf> {
    let printed = ask(dotnet, &[listing])?;
    let line = regex!(r"(?m)^(?:Microsoft\.NETCore\.App )?(\d\S*) \[(.*)\]$");
    let found = line.captures_iter(&printed).last()?;
    Some(Path::new(&found[2]).join(&found[1]))
}

fn references(runtime: &Path) -> Result<Vec<String>, BuildError> {
    let mut options = Vec::new();
    for entry in runtime.read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "dll") {
            options.push(format!("-r:{}", path.display()));
        }
    }
    options.sort();
    Ok(options)
}
