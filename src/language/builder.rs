//! Finds a file's language and toolchain, and has it built.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Mutex;

use serde::Serialize;

use super::cache::Cache;
use super::entry::{self, Choice, EntryError};
use super::source::Source;
use super::syntax::Tree;
use super::toolchain::{Need, Toolchain};
use super::{
    BUILT_IN, BuildError, Builder, Built, Code, Function, Job, Language, Order, Profile, Sample,
    Signature, Style, built_in, built_in_for_extension, custom, folder, python, standalone,
};
use crate::blob::Blob;
use crate::problem::{Config, LanguageConfig, read_for_search};
use crate::runner::Launch;
use crate::site::Rules;

/// What `doctor` says of a language.
#[derive(Serialize)]
pub struct Installed {
    pub language: String,
    pub path: Option<String>,
    pub version: Option<String>,
    pub remedy: Option<String>,
}

impl Installed {
    fn new(language: &str, found: Result<Toolchain, BuildError>) -> Self {
        Self {
            language: language.to_owned(),
            path: found.as_ref().ok().map(|toolchain| toolchain.path.display().to_string()),
            version: found.as_ref().ok().and_then(Toolchain::version),
            remedy: found.err().map(|error| error.to_string()),
        }
    }
}

impl Builder {
    /// `root` is the problem's folder.
    pub fn new(root: &Path, config: &Config) -> Self {
        Self {
            root: root.to_owned(),
            languages: config.languages.clone(),
            declared_languages: config.declared_languages.clone(),
            function: config.function.clone(),
            compile_time_limit: config.compile_time_limit,
            cache: Cache::locate(),
            shared_locks: Mutex::default(),
        }
    }

    /// The name of the file's language. Extensions in judge.toml come first, and then what a package declares.
    pub fn language_of(&self, path: &Path) -> Option<&str> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        for (name, config) in &self.languages {
            let mut listed = config.extensions.iter().flatten();
            if listed.any(|it| it.trim_start_matches('.').eq_ignore_ascii_case(&extension)) {
                return Some(name);
            }
        }
        if let Some(name) = self.declared_languages.get(path) {
            return (built_in(name).is_some() || self.languages.contains_key(name)).then_some(name);
        }
        let name = built_in_for_extension(&extension)?.name;
        Some(if name == python::PYTHON.name && self.asks_for_pypy(path) {
            python::PYPY.name
        } else {
            name
        })
    }

    /// Whether the file's `#!` line names PyPy. Settings that choose a Python come first.
    fn asks_for_pypy(&self, path: &Path) -> bool {
        let name = python::PYTHON.name;
        let has_tool = self.languages.get(name).is_some_and(|config| config.tool.is_some());
        !has_tool
            && self.own_commands(name).is_none()
            && python::names_pypy(&read_for_search(path).unwrap_or_default())
            && self.toolchain(&python::PYPY).is_ok()
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.language_of(path).is_some()
    }

    pub fn has_toolchain(&self, path: &Path) -> bool {
        let Some(name) = self.language_of(path) else { return false };
        self.own_commands(name).is_some()
            || built_in(name).is_some_and(|it| self.toolchain(it).is_ok())
    }

    pub fn has_checked_build(&self, path: &Path) -> bool {
        let Some(name) = self.language_of(path) else { return false };
        self.own_commands(name).is_none() && built_in(name).is_some_and(|it| it.has_checked_build)
    }

    /// The language's settings, if they say how to compile or run it.
    fn own_commands(&self, name: &str) -> Option<&LanguageConfig> {
        self.languages.get(name).filter(|config| config.compile.is_some() || config.run.is_some())
    }

    /// Builds a file, or finds it in the cache.
    pub fn build(&self, path: &Path, order: &Order) -> Result<Built, BuildError> {
        let Some(name) = self.language_of(path) else { return custom::executable(path) };
        let commands = self.own_commands(name);
        let (Some(language), None) = (built_in(name), commands) else {
            return custom::build(self, name, commands, &Source::read(path)?, order.style);
        };
        let (job, both) = self.job(language, path, order)?;
        if let (Some(named), Some(called)) = (&self.function, job.signature.entry())
            && named != called
        {
            job.note(format!("has no `{named}`, which judge.toml names, so `{called}` was called"));
        }
        if let Some(function) = job.signature.function()
            && function.has_guessed_result
            && let Some(index) = function.in_place
        {
            job.note(format!(
                "returns nothing and declares no result, so `{}` after the call was taken as its \
                 answer; if the problem wants it returned, add the `return`",
                function.parameters[index].name
            ));
        }
        let launch = Launch { is_function: !job.is_program(), ..(language.build)(&job)? };
        Ok(Built {
            launch,
            both,
            notes: job.notes.take(),
            warnings: job.warnings.take(),
            signature: job.signature,
            code: Some(Code {
                source: job.source,
                other_files: job.other_files.into_iter().map(|(name, _)| name).collect(),
                language,
            }),
        })
    }

    /// `given` is a program's input, or a function's arguments as JSON.
    pub fn standalone(
        &self,
        path: &Path,
        order: &Order,
        given: &Blob,
        target: &Path,
    ) -> Result<String, BuildError> {
        let Some(language) = self.language_of(path).and_then(built_in) else {
            return Err(BuildError::other("that needs one of the built-in languages"));
        };
        standalone::write(&self.job(language, path, order)?.0, language, given, target)
    }

    /// Also gives the file's function, if the file would serve both as that and as a program.
    fn job(
        &self,
        language: &Language,
        path: &Path,
        order: &Order,
    ) -> Result<(Job<'_>, Option<Function>), BuildError> {
        let &Order { style, sample, rules, memory_limit, profile, text, folder } = order;
        let mut source = Source::read(path)?;
        if let Some(text) = text {
            text.clone_into(&mut source.text);
        }
        let other_files = match folder {
            Some(folder) => folder::texts(folder, path.parent().unwrap_or(folder), path)?,
            None => Vec::new(),
        };
        // What reads the input may be in another of the files.
        let style = if other_files.is_empty() { style } else { Some(Style::Program) };
        let toolchain = self.toolchain(language)?;
        let tree = Tree::parse((language.grammar)(), &source.text);
        let outline = (language.outline)(tree.root());
        let file = entry::File { root: tree.root(), text: &source.text, outline: &outline };
        let Choice { signature, both, reason } = match self.choose_entry(&file, style, sample) {
            // What looks like a class may be the rest of a broken file, which its compiler will explain.
            Err(EntryError::ClassWithoutCalls(_)) if tree.has_errors() => {
                Choice { signature: Signature::Program, both: None, reason: "it has syntax errors" }
            }
            choice => choice?,
        };
        log::debug!("{} is {}, and {signature}: {reason}", path.display(), language.name);
        let config = self.languages.get(language.name);
        let job = Job {
            builder: self,
            source,
            other_files,
            signature,
            tree,
            outline,
            toolchain,
            flags: config.and_then(|config| config.flags.as_deref()).unwrap_or_default(),
            memory_limit,
            rules,
            profile,
            notes: RefCell::default(),
            warnings: RefCell::default(),
        };
        Ok((job, both))
    }

    fn choose_entry(
        &self,
        file: &entry::File,
        style: Option<Style>,
        sample: &Sample,
    ) -> Result<Choice, EntryError> {
        let choice = entry::choose(file.outline, self.function.as_deref(), style, sample)?;
        Ok(Choice { signature: entry::complete(choice.signature, file, sample)?, ..choice })
    }

    /// What a file would be run as, found without building it. `None` if its language is not built
    /// in, or the file does not tell.
    pub fn peek(&self, path: &Path, style: Option<Style>, sample: &Sample) -> Option<Signature> {
        let name = self.language_of(path)?;
        if self.own_commands(name).is_some() {
            return Some(Signature::Program);
        }
        let language = built_in(name)?;
        let source = Source::read(path).ok()?;
        let tree = Tree::parse((language.grammar)(), &source.text);
        let outline = (language.outline)(tree.root());
        let file = entry::File { root: tree.root(), text: &source.text, outline: &outline };
        Some(self.choose_entry(&file, style, sample).ok()?.signature)
    }

    /// Builds a checker, interactor, generator or validator, which may be a folder of sources.
    pub fn build_tool(&self, path: &Path, memory_limit: u64) -> Result<Launch, BuildError> {
        if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
            return self.build_by_script(path);
        }
        let main = if path.is_dir() { self.main_file(path)? } else { path.to_owned() };
        let order = Order {
            style: Some(Style::Program),
            sample: &Sample::Unknown,
            rules: Rules::FOR_TOOLS,
            memory_limit,
            profile: Profile::Ordinary,
            text: None,
            folder: path.is_dir().then_some(path),
        };
        Ok(self.build(&main, &order)?.launch)
    }

    pub(super) fn toolchain(&self, language: &Language) -> Result<Toolchain, BuildError> {
        let chosen = self.languages.get(language.name).and_then(|config| config.tool.as_deref());
        self.find_toolchain(&language.need, chosen)
    }

    /// Every language that is set up, and whether its toolchain is there.
    pub fn survey(&self) -> Vec<Installed> {
        let mut all = Vec::new();
        for language in BUILT_IN {
            all.push(Installed::new(language.name, self.toolchain(language)));
        }
        for (name, config) in &self.languages {
            let program = config.compile.iter().chain(&config.run).flatten().next();
            if built_in(name).is_none()
                && let Some(program) = program
            {
                let found = self.find_toolchain(&Need::CONFIGURED, Some(program));
                all.push(Installed::new(name, found));
            }
        }
        all
    }
}
