//! JavaScript and TypeScript, on Node.

mod libraries;
mod modules;
mod outline;
mod standalone;
mod typescript;

use super::nodes::Layout;
use super::recipe::Recipe;
use super::signature::{Function, Signature};
use super::toolchain::Need;
use super::{BuildError, Job, Language, Profile, command};
use crate::runner::{Batching, Isolation, Launch};

pub const JAVASCRIPT: Language = Language {
    name: "javascript",
    syntax: "javascript",
    extensions: &["js", "cjs", "mjs"],
    need: Need {
        programs: &["node", "nodejs"],
        remedy: "install Node.js, such as with `apt install nodejs`",
        locate: Some((&["-p", "process.execPath"], "")),
        oldest_version: None,
    },
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    outline: outline::outline,
    build,
    standalone: Some(standalone::write),
    has_checked_build: false,
    has_sampled_build: true,
    builds_quickly: true,
    find_crash: super::crash::report::javascript,
};

pub const TYPESCRIPT: Language = Language {
    name: "typescript",
    syntax: "typescript",
    extensions: &["ts"],
    grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    build: build_typescript,
    standalone: Some(standalone::write_typescript),
    ..JAVASCRIPT
};

const DRIVER: [(&str, &str); 6] = [
    (".judge/blocking.cjs", include_str!("../drivers/blocking.cjs")),
    (".judge/driver.cjs", include_str!("../drivers/driver.cjs")),
    (".judge/libraries.cjs", include_str!("../drivers/libraries.cjs")),
    (".judge/nodes.cjs", include_str!("../drivers/nodes.cjs")),
    (".judge/sampler.cjs", include_str!("../drivers/sampler.cjs")),
    (".judge/wire.cjs", include_str!("../drivers/wire.cjs")),
];

fn build(job: &Job) -> Result<Launch, BuildError> {
    let mut name = job.source.name.clone();
    if job.is_program() && modules::is_module(job.tree.root()) && !name.ends_with(".mjs") {
        name += ".mjs";
    }
    launch(job, &name, code(job), Batching::WithEdits)
}

/// The driver cannot make an edit, since the edited line has types.
fn build_typescript(job: &Job) -> Result<Launch, BuildError> {
    if job.is_program() && modules::awaits_at_top_level(job.tree.root()) {
        let name = job.source.name.clone() + ".mjs";
        return launch(job, &name, typescript::without_types(job)?, Batching::Never);
    }
    let name = job.source.name.clone() + if job.is_program() { ".cjs" } else { "" };
    launch(job, &name, typescript::as_script(job)?, Batching::ByDriver)
}

fn code(job: &Job) -> String {
    let text = &job.source.text;
    if job.is_program() { text.clone() } else { modules::as_script(job.tree.root(), text) }
}

/// `batching` is for a function.
fn launch(
    job: &Job,
    name: &str,
    mut text: String,
    batching: Batching,
) -> Result<Launch, BuildError> {
    if !job.is_program() {
        text += "\n";
        // Declarations of functions are hoisted, so these can follow the user's lines.
        for layout in job.missing_layouts() {
            text += &node_class(job, layout);
        }
    }
    let node = &job.toolchain.path;
    let checker = if job.is_program() { "--check" } else { ".judge/driver.cjs" };
    let folder = job.compile([Recipe::new(command![node, checker, name])
        .with(name, text)
        // Keeps a package.json above the cache from deciding what kind of module this is.
        .with("package.json", r#"{"type": "commonjs"}"#)
        .with_all(&DRIVER)])?;
    let (script, isolation) = if job.is_program() {
        (command![folder.join(name)], Isolation::Spawn)
    } else {
        let script = command![
            folder.join(".judge/driver.cjs"),
            folder.join(name),
            entry_and_node_classes(job),
            answers(&job.signature),
            job.signature.layouts_for_driver(),
            &job.source.path,
            ..libraries::used(job).iter().map(|(name, package)| format!("{name}={package}"))
        ];
        (script, Isolation::Resident)
    };
    let mut sampler = Vec::new();
    if job.profile == Profile::Sampled {
        // Optimised code does not know its lines.
        sampler = command!["--no-opt", "--require", folder.join(".judge/sampler.cjs")];
    }
    let heap = format!("--max-old-space-size={}", (job.memory_limit >> 20).max(16));
    let stack = format!("--stack-size={}", job.stack_size() >> 10);
    Ok(Launch {
        command: command![
            node,
            heap,
            stack,
            "--max-semi-space-size=8",
            "--require",
            folder.join(".judge/blocking.cjs"),
            ..sampler,
            ..job.flags,
            ..script
        ],
        isolation,
        batching: if job.is_program() { Batching::Never } else { batching },
        runtime_memory: 64 << 20,
        out_of_memory: &[
            "heap out of memory",
            "Array buffer allocation failed",
            "Fatal JavaScript invalid size",
        ],
        ..Launch::default()
    })
}

/// To the driver a round trip is one function, and its answer the result.
fn answers(signature: &Signature) -> String {
    match signature.function() {
        Some(function) if function.decoder.is_some() => "0".to_owned(),
        _ => signature.answers_for_driver(),
    }
}

/// LeetCode now names its `Node` `_Node`, and both are in use.
fn names_of(layout: Layout) -> Vec<&'static str> {
    if layout.class() == "Node" { vec!["_Node", "Node"] } else { vec![layout.class()] }
}

/// The file's own class, if it has one.
fn node_class_name(job: &Job, layout: Layout) -> &'static str {
    let names = names_of(layout);
    names.iter().find(|name| job.outline.defines(name)).unwrap_or(&names[0])
}

fn node_class(job: &Job, layout: Layout) -> String {
    let mut declarations = String::new();
    let mut names = names_of(layout);
    names.retain(|name| !job.outline.defines(name));
    for name in names {
        let default = if layout.has_link_list() { "[]" } else { "null" };
        let links = layout.links().iter().map(|link| format!("this.{link} = {link} ?? {default};"));
        declarations += &format!(
            "function {name}(val, {}) {{ this.val = val === undefined ? 0 : val; {} }}\n",
            layout.links().join(", "),
            String::from_iter(links)
        );
    }
    declarations
}

/// An expression for a list: the entry, and then the class of each layout.
fn entry_and_node_classes(job: &Job) -> String {
    let mut items = vec![entry(&job.signature)];
    for &layout in job.signature.layouts() {
        items.push(node_class_name(job, layout).to_owned());
    }
    format!("[{}]", items.join(", "))
}

/// An expression for the class or the function.
fn entry(signature: &Signature) -> String {
    let Some(function) = signature.function() else {
        return signature.entry().unwrap_or_default().to_owned();
    };
    let Some(decoder) = &function.decoder else {
        return with_owner(function, &bound(function));
    };
    let mut decode = bound(&decoder.function);
    if decoder.needs_own_object {
        decode = with_owner(&decoder.function, &decode);
    }
    with_owner(function, &format!("(__value) => {decode}({}(__value))", bound(function)))
}

/// A method is bound to `__owner`.
fn bound(function: &Function) -> String {
    let name = &function.name;
    if function.classes.is_empty() { name.clone() } else { format!("__owner.{name}.bind(__owner)") }
}

/// The expression, with `__owner` as the method's object or class.
fn with_owner(function: &Function, expression: &str) -> String {
    let Some(class) = function.classes.first() else { return expression.to_owned() };
    let owner = if function.needs_object { format!("new {class}()") } else { class.clone() };
    format!("((__owner) => {expression})({owner})")
}
