//! Python. Scripts and functions alike are forked from one interpreter.

use super::compile::Recipe;
use super::outline::{Function, Outline, bracketed, with_interpolations};
use super::source::blank;
use super::toolchain::Need;
use super::{BuildError, Job, Language, command, regex};
use crate::runner::{Isolation, Launch};

pub const PYTHON: Language = Language {
    name: "python",
    extensions: &["py", "py3"],
    need: Need {
        programs: &["python3", "python"],
        remedy: "install Python 3, such as with `apt install python3`",
        locate: Some((&["-c", "import sys; print(sys.executable)"], "")),
    },
    outline,
    build,
};

fn outline(text: &str) -> Outline {
    let noise =
        regex!(r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#);
    let code =
        with_interpolations(blank(text, noise), text, regex!(r#"\bf"[^"\n]*"|\bf'[^'\n]*'"#));
    let has_main = regex!(r"\b(print|stdout|write)\b").is_match(&code);
    let mut functions = functions(&code, text);
    functions.extend(Function::assigned(&code));
    let mut outline = Outline { functions, has_main, code, ..Outline::default() };
    // Many write `input = sys.stdin.readline` from habit, and never call it.
    let habit = regex!(
        r"(?m)^(\w+)\s*=\s*(?:input|(?:sys\.)?stdin\.[\w.]+|lambda:.*\bstdin\b.*) *$|^from sys import [\w, ]+"
    );
    let is_used = |alias: &str| outline.mentions(alias).count() > 1;
    let reading = regex!(r"\binput\s*\(|\bstdin\b|\bopen\s*\(\s*[0) ]|\bfileinput\b|\bos\.read\b");
    outline.reads_stdin = reading.is_match(&blank(&outline.code, habit))
        || regex!(r"\{[^{}\n]*\binput\(\)").is_match(text)
        || habit
            .captures_iter(&outline.code)
            .filter_map(|found| found.get(1))
            .any(|alias| is_used(alias.as_str()));
    outline
}

/// The functions at the top level, and the methods of the classes there.
fn functions(code: &str, text: &str) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    let mut class = None;
    // The indentation of the `def` whose body this is.
    let mut inside = None;
    for line in
        regex!(r"(?m)^([ \t]*)(?:(def|class)\s+([^\s(:]+)\s*(\()?|[^\s)\]])").captures_iter(code)
    {
        let (depth, Some(whole)) = (line[1].len(), line.get(0)) else { continue };
        if inside.is_some_and(|outer| depth > outer) {
            continue;
        }
        if let (Some(_), Some(last)) = (inside.take(), functions.last_mut()) {
            last.span.end = last.span.end.min(whole.start());
        }
        let keyword = line.get(2).map(|keyword| keyword.as_str());
        if depth == 0 {
            class = (keyword == Some("class")).then(|| line[3].to_owned());
        }
        if depth > 0 && keyword == Some("class") {
            inside = Some(depth);
        }
        if let (Some("def"), Some(name), Some(open)) = (keyword, line.get(3), line.get(4)) {
            let parameters = bracketed(code, open.start());
            // The rest of the line, and the docstring in which LeetCode may give the types.
            let rest = text.get(open.end() + parameters.len()..).unwrap_or_default();
            let after = regex!(r#"\A[^#\n]*(\s*"""(?s:.*?):rtype:.*)?"#)
                .find(rest)
                .map(|after| after.as_str());
            inside = Some(depth);
            functions.push(Function {
                name: name.as_str().to_owned(),
                classes: class.iter().cloned().collect(),
                is_public: !name.as_str().starts_with('_'),
                parameters: parameters.to_owned(),
                signature: [parameters, after.unwrap_or_default()].concat(),
                span: name.start()..code.len(),
            });
        }
    }
    functions
}

fn build(job: &Job) -> Result<Launch, BuildError> {
    let (python, prepared) = (&job.toolchain.path, ".judge/prepared");
    let prepare =
        command![python, "-B", ..job.flags, ".judge/prepare.py", &job.source.name, prepared];
    let folder = job.compile([Recipe::new(prepare)
        .with(&job.source.name, &job.source.text)
        .with(".judge/prepare.py", include_str!("drivers/prepare.py"))
        .with(".judge/driver.py", include_str!("drivers/driver.py"))])?;
    let entry = job.entry.iter().flat_map(|entry| entry.as_arguments());
    let (driver, prepared) = (folder.join(".judge/driver.py"), folder.join(prepared));
    Ok(Launch {
        command: command![python, "-B", ..job.flags, driver, prepared, &job.source.path, ..entry],
        isolation: Isolation::Fork,
        out_of_memory: &["MemoryError"],
        ..Launch::default()
    })
}
