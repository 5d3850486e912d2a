//! Python. Scripts and functions alike are forked from one interpreter.

mod outline;
mod standalone;

use super::nodes::Layout;
use super::recipe::Recipe;
use super::toolchain::Need;
use super::{BuildError, Job, Language, Profile, command, regex};
use crate::runner::{Batching, Isolation, Launch};
use crate::site::{Imports, Recursion};

pub const PYTHON: Language = Language {
    name: "python",
    syntax: "python",
    extensions: &["py", "py3"],
    need: Need {
        programs: &["python3", "python"],
        remedy: "install Python 3, such as with `apt install python3`",
        locate: Some((&["-c", "import sys; print(sys.executable)"], "")),
        oldest_version: None,
    },
    grammar: || tree_sitter_python::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: false,
    has_sampled_build: true,
    builds_quickly: true,
    find_crash: super::crash::report::python,
};

pub const PYPY: Language = Language {
    name: "pypy",
    extensions: &["pypy"],
    need: Need {
        programs: &["pypy3", "pypy"],
        remedy: "install PyPy 3, such as with `apt install pypy3`",
        ..PYTHON.need
    },
    ..PYTHON
};

const DRIVER: [(&str, &str); 4] = [
    (".judge/driver.py", include_str!("../drivers/driver.py")),
    (".judge/judge_batch.py", include_str!("../drivers/judge_batch.py")),
    (".judge/judge_wire.py", include_str!("../drivers/judge_wire.py")),
    (".judge/prepare.py", include_str!("../drivers/prepare.py")),
];

/// Whether the text starts with a line such as `#!/usr/bin/env pypy3`.
pub fn names_pypy(text: &str) -> bool {
    regex!(r"\A#!.*\bpypy").is_match(text)
}

fn build(job: &Job) -> Result<Launch, BuildError> {
    let python = &job.toolchain.path;
    if names_pypy(&job.source.text) && job.builder.toolchain(&PYPY).is_err() {
        job.note(format!("asks for PyPy, and ran without it: {}", PYPY.need.remedy));
    }
    let names = match job.imports() {
        Imports::Supplied => "leetcode",
        Imports::Tolerated => "common",
        Imports::Required => "none",
    };
    let prepare = command![python, "-B", ..job.flags, ".judge/prepare.py", &job.source.name, names];
    let nodes = String::from_iter(job.missing_layouts().into_iter().map(node_class));
    let recipe = Recipe::new(prepare).with(&job.source.name, &job.source.text);
    let folder = job.compile([recipe.with(".judge/nodes.py", nodes).with_all(&DRIVER)])?;
    let unimported = std::fs::read_to_string(folder.join(".judge/unimported"))?;
    if !unimported.is_empty() {
        job.note_missing_import(&format!("does not import `{}`", unimported.replace(' ', "`, `")));
    }

    let mut command = command![
        python,
        "-B",
        ..job.flags,
        folder.join(".judge/driver.py"),
        folder.join(".judge/prepared"),
        &job.source.path,
        if job.rules.recursion == Recursion::Plain { "plain" } else { "lifted" }
    ];
    if let Some(name) = job.signature.entry() {
        let owner = job.signature.function().map(|function| function.classes.join("."));
        let answers = job.signature.answers_for_driver();
        let layouts = job.signature.layouts_for_driver();
        command.extend(command![owner.unwrap_or_default(), name, answers, layouts]);
        if let Some(decoder) = job.signature.function().and_then(|it| it.decoder.as_ref()) {
            command.extend(command![&decoder.function.name]);
        }
    }
    Ok(Launch {
        command,
        isolation: Isolation::Fork,
        batching: Batching::WithEdits,
        environment: if job.profile == Profile::Sampled { &[("JUDGE_SAMPLED", "1")] } else { &[] },
        is_interpreted: true,
        out_of_memory: &["MemoryError"],
        takes_probes: job.rules.recursion != Recursion::Plain,
        ..Launch::default()
    })
}

fn node_class(layout: Layout) -> String {
    let mut parameters = String::new();
    let mut body = String::new();
    for link in layout.links() {
        let default = if layout.has_link_list() {
            format!("[] if {link} is None else ")
        } else {
            String::new()
        };
        parameters += &format!(", {link}=None");
        body += &format!("        self.{link} = {default}{link}\n");
    }
    let class = layout.class();
    // LeetCode's list with random pointers names its first parameter `x`.
    let value = if layout == Layout::RandomList { "x" } else { "val" };
    format!(
        "class {class}:\n    def __init__(self, {value}=0{parameters}):\n        self.val = {value}\n{body}"
    )
}
