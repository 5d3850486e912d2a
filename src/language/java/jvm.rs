//! Starts compiled classes, of Java or Kotlin, as a program or under the driver.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{CLASSES, javac};
use crate::language::toolchain::Toolchain;
use crate::language::{BuildError, Function, Job, Profile, Signature, command};
use crate::runner::{Batching, Isolation, Launch};

const DRIVER: [(&str, &str); 7] = [
    ("Driver.java", include_str!("../drivers/Driver.java")),
    ("Callees.java", include_str!("../drivers/Callees.java")),
    ("Nodes.java", include_str!("../drivers/Nodes.java")),
    ("Sampler.java", include_str!("../drivers/Sampler.java")),
    ("Statics.java", include_str!("../drivers/Statics.java")),
    ("WireReader.java", include_str!("../drivers/WireReader.java")),
    ("WireWriter.java", include_str!("../drivers/WireWriter.java")),
];

/// Starts quickly, and writes nothing in /tmp.
const QUIET_VM: [&str; 2] = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];

pub struct Target {
    /// The folder of the solution's classes.
    pub classes: PathBuf,
    /// The jar of its language's runtime.
    pub library: Option<PathBuf>,
    /// The binary name of the class to run or call.
    pub class: String,
    /// From the spelling of a parameter's type to the name that reflection gives it.
    pub erased: fn(&str) -> String,
}

/// For a compiler that itself runs on the JVM.
pub fn compiler_options() -> impl Iterator<Item = String> {
    QUIET_VM.iter().chain(&["-XX:TieredStopAtLevel=1"]).map(|option| format!("-J{option}"))
}

pub fn launch(job: &Job, jdk: &Toolchain, target: &Target) -> Result<Launch, BuildError> {
    let mut class_path = Vec::from_iter(target.library.clone().map(OsString::from));
    let mut arguments = Vec::new();
    if job.profile == Profile::Sampled {
        // The JIT's last tier leaves no place in an inner loop at which a sample can be taken.
        arguments = command!["-XX:TieredStopAtLevel=1", "judge.driver.Sampler"];
    }
    if job.profile == Profile::Sampled || !job.is_program() {
        class_path.push(driver(job, jdk)?.into());
    }
    if job.is_program() {
        class_path.push(target.classes.clone().into());
        arguments.push(target.class.clone().into());
    } else {
        arguments.extend(command![
            "judge.driver.Driver",
            &target.classes,
            &target.class,
            job.signature.answers_for_driver(),
            job.signature.layouts_for_driver(),
            ..job.signature.callees().iter().map(|callee| describe(callee, &job.signature, target))
        ]);
    }
    let heap = (job.memory_limit >> 20).max(16);
    Ok(Launch {
        command: command![
            jdk.path.canonicalize()?.with_file_name("java"),
            ..QUIET_VM,
            format!("-Xmx{heap}m"),
            // A small young generation leaves room for one array of nearly the whole limit.
            format!("-Xmn{}m", heap / 16),
            format!("-Xss{}m", (job.stack_size() >> 20).max(16)),
            "-Xlog:disable",
            "-XX:-OmitStackTraceInFastThrow",
            "-DONLINE_JUDGE=true",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=.",
            "-cp",
            class_path.join(":".as_ref()),
            ..arguments
        ],
        isolation: if job.is_program() { Isolation::Spawn } else { Isolation::Resident },
        batching: if job.is_program() { Batching::Never } else { Batching::ByDriver },
        runtime_memory: 64 << 20,
        out_of_memory: &["java.lang.OutOfMemoryError"],
        ..Launch::default()
    })
}

/// As `Callees.java` finds it.
fn describe(callee: &Function, signature: &Signature, target: &Target) -> String {
    let is_constructor =
        matches!(signature, Signature::Class(class) if class.constructors.contains(callee));
    let name = if is_constructor { "new" } else { callee.name.trim_matches('`') };
    let mut parts = vec![name.to_owned()];
    parts.extend(callee.parameters.iter().map(|parameter| (target.erased)(&parameter.spelling)));
    parts.join(":")
}

fn driver(job: &Job, jdk: &Toolchain) -> Result<PathBuf, BuildError> {
    // Concatenation by invokedynamic would add 30 ms to every start.
    let flags = ["-XDstringConcat=inline".to_owned()];
    let recipe = javac(jdk, &DRIVER.map(|(name, _)| name), &flags).with_all(&DRIVER);
    let folder =
        job.builder.compile_support(jdk, &recipe, "the Java driver needs JDK 11 or later")?;
    Ok(folder.join(CLASSES))
}
