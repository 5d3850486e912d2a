//! Ruby programs.

use super::outline::Outline;
use super::recipe::Recipe;
use super::standalone::{Script, quoted};
use super::toolchain::Need;
use super::{BuildError, Job, Language, command};
use crate::runner::Launch;

pub const RUBY: Language = Language {
    name: "ruby",
    syntax: "ruby",
    extensions: &["rb"],
    need: Need {
        programs: &["ruby"],
        remedy: "install Ruby, such as with `apt install ruby`",
        locate: Some((&["-e", "puts RbConfig.ruby"], "")),
        oldest_version: None,
    },
    grammar: || tree_sitter_ruby::LANGUAGE.into(),
    outline: Outline::of_program,
    build,
    standalone: Some(standalone),
    has_checked_build: false,
    has_sampled_build: false,
    builds_quickly: true,
    find_crash: super::crash::report::ruby,
};

fn build(job: &Job) -> Result<Launch, BuildError> {
    let ruby = &job.toolchain.path;
    let name = &job.source.name;
    let check = command![ruby, ..job.flags, "-c", name];
    let folder = job.compile([Recipe::new(check).with(name, &job.source.text)])?;
    let statements = job.tree.root().children();
    if !statements.is_empty() && statements.iter().all(|it| it.kind() == "method") {
        return Err(BuildError::only_programs("Ruby"));
    }
    Ok(Launch {
        command: command![ruby, "--backtrace-limit=20", ..job.flags, folder.join(name)],
        // 64 MiB, for some 700,000 calls. The usual stack takes 10,000.
        environment: &[("RUBY_THREAD_VM_STACK_SIZE", "67108864")],
        out_of_memory: &["NoMemoryError"],
        ..Launch::default()
    })
}

fn standalone(job: &Job, script: &Script) -> String {
    let input = quoted(&script.stdin).replace('#', "\\#");
    format!(
        "require \"tempfile\"\nTempfile.create {{ |file| file.write({input}); file.flush; \
         STDIN.reopen(file.path) }}\n\n{}",
        job.source.text
    )
}
