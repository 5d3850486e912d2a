//! Reading judge.toml. It is walked key by key, so that each fault has its line and its remedy.

mod entry;
#[cfg(test)]
mod tests;

use std::path::Path;

use entry::{Entry, Source};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::comparison::is_tolerance;
use super::{
    Config, Fault, LanguageConfig, Mode, Problem, Protocol, Puzzle, Tool, parse_duration,
    parse_size,
};
use crate::shape::{InputSpec, Shape};

const KEYS: &[&str] = &[
    "time_limit",
    "memory_limit",
    "output_limit",
    "compile_time_limit",
    "reference",
    "puzzle",
    "function",
    "compare",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
    "checker",
    "interactor",
    "generator",
    "validator",
    "lines",
    "input",
    "language",
];
const MODES: &[(&str, Mode)] = &[
    ("lines", Mode::Lines),
    ("tokens", Mode::Tokens),
    ("exact", Mode::Exact),
    ("unordered", Mode::Unordered),
];

/// Lays the settings in `text` over those that `problem` has.
pub(super) fn apply(problem: &mut Problem, path: &Path, text: &str) -> Result<(), Fault> {
    let source = Source { path, text };
    let table = DeTable::parse(text).map_err(|error| syntax_fault(source, &error))?;
    let top = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let mut entries =
        Entry { source, key: "", offset: 0, value: &top }.entries().unwrap_or_default();
    // The general tolerance goes first, so that a particular one refines it.
    entries.sort_by_key(|entry| entry.key != "float_tolerance");
    let find = |key: &str| entries.iter().find(|entry| entry.key == key);
    let tolerance = entries.iter().find(|entry| entry.key.starts_with("float_"));
    if find("compare").is_some() {
        problem.config.checker = None;
    }
    problem.package.is_overruled = tolerance.is_some()
        || ["compare", "checker", "interactor"].into_iter().any(|key| find(key).is_some());
    entries.iter().try_for_each(|entry| set(&mut problem.config, entry))?;
    if let Some(entry) = tolerance.filter(|_| problem.config.comparison.mode == Mode::Exact) {
        return Err(entry.fault("a tolerance contradicts compare = \"exact\"; remove one of them"));
    }
    problem.shape = shape(find("input"), find("lines"))?;
    match find("puzzle") {
        Some(entry) if !problem.shape.as_ref().is_some_and(Shape::is_lone_grid) => {
            Err(entry.needs("a board: exactly one [[input]], with type = \"grid\""))
        }
        _ => Ok(()),
    }
}

/// Text pasted from a page brings marks that the parser's own words would not point to.
fn syntax_fault(source: Source, error: &toml::de::Error) -> Fault {
    let fault = source.fault(error.span().map(|span| span.start), "");
    let line = fault.line.and_then(|line| source.text.lines().nth(line - 1)).unwrap_or_default();
    let code = line.split('#').next().unwrap_or_default();
    let odd_space =
        code.chars().find(|&it| it == '\u{200b}' || it.is_whitespace() && !it.is_ascii());
    let cause = match odd_space {
        Some(space) => format!("U+{:04X} looks like a space; retype the line", u32::from(space)),
        None if code.contains(['“', '”', '‘', '’']) => {
            "curly quotes; type straight ones".into()
        }
        None if code.starts_with("```") => "a Markdown fence; remove the ``` lines".into(),
        None => error.message().to_owned(),
    };
    Fault { message: format!("not valid TOML: {cause}"), ..fault }
}

fn set(config: &mut Config, entry: &Entry) -> Result<(), Fault> {
    let comparison = &mut config.comparison;
    match entry.key {
        "time_limit" => config.time_limit = entry.quantity(parse_duration)?,
        "compile_time_limit" => config.compile_time_limit = entry.quantity(parse_duration)?,
        "memory_limit" => config.memory_limit = entry.quantity(parse_size)?,
        "output_limit" => config.output_limit = entry.quantity(parse_size)?,
        "reference" => config.reference = Some(entry.string("brute")?),
        "function" => config.function = Some(entry.string("twoSum")?),
        "puzzle" => config.puzzle = Some(entry.choice(&[("ricochet", Puzzle::Ricochet)])?),
        "compare" => comparison.mode = entry.choice(MODES)?,
        "float_tolerance" => {
            comparison.absolute_tolerance = Some(tolerance(entry)?);
            comparison.relative_tolerance = comparison.absolute_tolerance;
        }
        "float_absolute_tolerance" => comparison.absolute_tolerance = Some(tolerance(entry)?),
        "float_relative_tolerance" => comparison.relative_tolerance = Some(tolerance(entry)?),
        "checker" => config.checker = Some(tool(entry)?),
        "interactor" => config.interactor = Some(tool(entry)?),
        "generator" => config.generator = Some(entry.path("generate.py")?),
        "validator" => config.validator = Some(entry.path("validate.py")?),
        "language" => {
            let tables =
                entry.entries().ok_or_else(|| entry.needs("a name, like [language.go]"))?;
            for table in tables {
                config.languages.insert(table.key.to_owned(), language(&table)?);
            }
        }
        "input" | "lines" => {}
        _ => return Err(entry.unknown(KEYS)),
    }
    Ok(())
}

fn tolerance(entry: &Entry) -> Result<f64, Fault> {
    let number = entry.deserialize().ok().filter(|&number| is_tolerance(number));
    number.ok_or_else(|| entry.needs("a number of 0 or more, without quotes, like 1e-6"))
}

fn tool(entry: &Entry) -> Result<Tool, Fault> {
    let form = || entry.needs("a path, as in { path = \"check.cpp\", protocol = \"testlib\" }");
    let (mut path, mut protocol, mut flags) = (None, Protocol::Testlib, Vec::new());
    if entry.value.get_ref().is_str() {
        path = Some(entry.path("check.cpp")?);
    }
    for field in entry.entries().unwrap_or_default() {
        match field.key {
            "path" => path = Some(field.path("check.cpp")?),
            "protocol" => {
                protocol = field
                    .choice(&[("testlib", Protocol::Testlib), ("kattis", Protocol::Kattis)])?;
            }
            "flags" => flags = field.words("float_tolerance 1e-6")?,
            _ => return Err(field.unknown(&["path", "protocol", "flags"])),
        }
    }
    Ok(Tool { path: path.ok_or_else(form)?, protocol, flags })
}

fn language(table: &Entry) -> Result<LanguageConfig, Fault> {
    let mut language = LanguageConfig::default();
    let form = || table.fault("a language needs a table of its own, like [language.go]");
    for field in table.entries().ok_or_else(form)? {
        let filled = |example| {
            let words = field.words(example)?;
            if words.is_empty() {
                Err(field.needs(&format!("a value, like \"{example}\"")))
            } else {
                Ok(words)
            }
        };
        match field.key {
            "extensions" => {
                let plain = |word: &String| word.trim_start_matches(['*', '.']).to_lowercase();
                language.extensions = Some(filled("go")?.iter().map(plain).collect());
            }
            "flags" => language.flags = Some(field.words("-O2 -Wall")?),
            "tool" => language.tool = Some(field.string("clang++")?),
            "compile" => language.compile = Some(filled("go build -o {binary} {source}")?),
            "run" => language.run = Some(filled("pypy3 {source}")?),
            _ => return Err(field.unknown(&["extensions", "flags", "tool", "compile", "run"])),
        }
    }
    Ok(language)
}

fn shape(input: Option<&Entry>, lines: Option<&Entry>) -> Result<Option<Shape>, Fault> {
    let Some(input) = input else {
        let what = "an [[input]] table for each name in it";
        return lines.map_or(Ok(None), |lines| Err(lines.needs(what)));
    };
    let tables = input.items().filter(|tables| !tables.is_empty());
    let tables = tables.ok_or_else(|| input.needs("a table in double brackets: [[input]]"))?;
    let specs: Vec<InputSpec> = tables.iter().map(Entry::deserialize).collect::<Result<_, _>>()?;
    let layout = lines
        .map(|lines| lines.strings().ok_or_else(|| lines.needs("a list like [\"n k\", \"a\"]")));
    Shape::new(&specs, layout.transpose()?.as_deref()).map(Some).map_err(|error| {
        let culprit = error.input.map_or(lines, |index| tables.get(index));
        culprit.unwrap_or(input).fault(error.message)
    })
}
