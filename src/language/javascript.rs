//! JavaScript, on Node.

use super::compile::Recipe;
use super::outline::{Function, Outline, bracketed, with_interpolations};
use super::source::blank;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Isolation, Launch};

pub const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js", "cjs", "mjs"],
    need: Need {
        programs: &["node", "nodejs"],
        remedy: "install Node.js, such as with `apt install nodejs`",
        locate: Some((&["-p", "process.execPath"], "")),
    },
    outline,
    build,
};

fn outline(text: &str) -> Outline {
    // A slash after an operator opens a regular expression.
    let noise = regex!(
        r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?s:\\.|[^`\\])*`|(?<keep>(?:[(,=:>!&|?]|return)\s*)/(?:\\.|[^/*\\\n])(?:\\.|[^/\\\n])*/"#
    );
    let code = with_interpolations(blank(text, noise), text, regex!(r"`[^`\n]*`"));
    let reads_stdin = regex!(r"\b(stdin|readFileSync|readSync|createInterface)\b").is_match(&code);
    let has_main = regex!(r"\b(console|stdout|write\w*)\b").is_match(&code);
    let mut functions = functions(&code, text);
    if functions.iter().all(|function| function.name != "solution") {
        functions.extend(Function::assigned(&code));
    }
    Outline { functions, reads_stdin, has_main, code, ..Outline::default() }
}

/// The functions at the top level, and the methods of the classes there.
fn functions(code: &str, text: &str) -> Vec<Function> {
    let token = regex!(
        &r"[{}]|\bclass\s+(?<class>NAME)|(?:\bfunction\s+)?(?<name>NAME)\s*(?:=\s*(?:async\s*)?(?:function\b[\w\s$]*)?)?(?<open>\()|(?<short>NAME)\s*=\s*(?<only>NAME)\s*=>"
            .replace("NAME", r"[\w$\x{80}-\x{10FFFF}]+")
    );
    let mut functions = Vec::new();
    let (mut depth, mut class) = (0, None);
    for found in token.captures_iter(code) {
        if matches!(&found[0], "{" | "}") {
            depth += if &found[0] == "{" { 1 } else { -1 };
            class = class.filter(|_| depth > 0);
        } else if let (0, Some(name)) = (depth, found.name("class")) {
            class = Some(name.as_str());
        } else if depth == i32::from(class.is_some()) {
            functions.extend(definition(code, text, &found, class));
        }
    }
    functions
}

/// The function that starts here, unless this is only a call.
fn definition(
    code: &str,
    text: &str,
    found: &regex_lite::Captures,
    class: Option<&str>,
) -> Option<Function> {
    let name = found.name("name").or(found.name("short"))?;
    let parameters =
        found.name("open").map_or_else(|| &found["only"], |open| bracketed(code, open.start()));
    let end = found.name("open").map_or(name.end(), |open| open.end() + parameters.len() + 1);
    let after = code.get(end..)?.trim_start();
    let is_method = class.is_some() && after.starts_with('{');
    let is_arrow =
        found.name("short").is_some() || (found[0].contains('=') && after.starts_with("=>"));
    let is_declared = found[0].contains("function") && name.as_str() != "function";
    let before = &code[..name.start()];
    if !(is_method || is_arrow || is_declared) || before.ends_with('.') {
        return None;
    }
    // LeetCode gives the types in the comment just before.
    let comment = text[before.rfind(['}', ';']).unwrap_or(0)..name.start()].rsplit("/**").next()?;
    let types = comment.lines().filter(|line| line.contains("@param") || line.contains("@return"));
    // Its body is the lines that are indented further.
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let own = indentation(code[before.rfind('\n').map_or(0, |at| at + 1)..].lines().next()?);
    let lines = code[end..].split_inclusive('\n').enumerate();
    let body = lines.take_while(|(index, line)| {
        *index == 0 || indentation(line) > own || line.trim().len() < 2
    });
    Some(Function {
        name: name.as_str().to_owned(),
        classes: class.iter().map(|&name| name.to_owned()).collect(),
        is_public: name.as_str() != "constructor",
        parameters: parameters.to_owned(),
        signature: types.collect(),
        span: name.start()..end + body.map(|(_, line)| line.len()).sum::<usize>(),
    })
}

fn build(job: &Job) -> Result<Launch, BuildError> {
    let is_module = regex!(r"(?m)^\s*(import\s[^(]|export\s)").is_match(&job.outline.code);
    let (mut name, mut text) = (job.source.name.clone(), job.source.text.clone());
    if job.entry.is_some() {
        text = blank(&text, regex!(r"(?m)^export (?:\{.*|default )?"));
    } else if is_module && !name.ends_with(".mjs") {
        name += ".mjs";
    }
    let node = &job.toolchain.path;
    let checker = if job.entry.is_some() { ".judge/driver.cjs" } else { "--check" };
    let folder = job.compile([Recipe::new(command![node, checker, &name])
        .with(&name, text)
        // Keeps a package.json above the cache from deciding what kind of module this is.
        .with("package.json", r#"{"type": "commonjs"}"#)
        .with(".judge/blocking.cjs", include_str!("drivers/blocking.cjs"))
        .with(".judge/driver.cjs", include_str!("drivers/driver.cjs"))])?;
    let heap = format!("--max-old-space-size={}", (job.memory_limit >> 20).max(16));
    let stack = format!("--stack-size={}", job.memory_limit.min(1 << 30) >> 10);
    let driver = job.entry.as_ref().map(|_| folder.join(".judge/driver.cjs"));
    let entry = job.entry.iter().flat_map(|entry| entry.as_arguments());
    Ok(Launch {
        command: command![
            node,
            heap,
            stack,
            "--max-semi-space-size=8",
            "--require",
            folder.join(".judge/blocking.cjs"),
            ..job.flags,
            ..driver,
            folder.join(name),
            ..entry
        ],
        isolation: if job.entry.is_some() { Isolation::Resident } else { Isolation::Spawn },
        runtime_memory: 64 << 20,
        out_of_memory: &[
            "heap out of memory",
            "Array buffer allocation failed",
            "Fatal JavaScript invalid size",
        ],
        ..Launch::default()
    })
}
