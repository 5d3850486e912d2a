//! What a language's module is given: one file, and all that is known of it.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;

use super::compile::WARNINGS;
use super::outline::Outline;
use super::recipe::Recipe;
use super::source::Source;
use super::syntax::Tree;
use super::toolchain::Toolchain;
use super::{BuildError, Builder, Layout, Profile, Signature, regex};
use crate::site::{Imports, Rules};

const MOST_WARNINGS: usize = 4;

pub struct Job<'a> {
    pub builder: &'a Builder,
    pub source: Source,
    /// The rest of its folder, if it is a program of several files: each name with its text.
    pub other_files: Vec<(String, String)>,
    pub signature: Signature,
    pub tree: Tree,
    pub outline: Outline,
    pub toolchain: Toolchain,
    pub flags: &'a [String],
    pub memory_limit: u64,
    pub rules: Rules,
    pub profile: Profile,
    pub notes: RefCell<Vec<String>>,
    pub warnings: RefCell<Vec<String>>,
}

impl Job<'_> {
    /// `words` follow the solution's name, as a sentence without its full stop.
    pub fn note(&self, words: String) {
        self.notes.borrow_mut().push(words);
    }

    /// Where no site is named, a file in LeetCode's form is taken to be for LeetCode.
    pub fn imports(&self) -> Imports {
        match self.rules.imports {
            _ if self.is_program() => Imports::Required,
            Imports::Tolerated if self.signature.is_in_leetcode_form() => Imports::Supplied,
            imports => imports,
        }
    }

    /// The names of the other files that have one of these extensions.
    pub fn other_sources(&self, extensions: &[&str]) -> Vec<&str> {
        let mut names = Vec::from_iter(self.other_files.iter().map(|(name, _)| name.as_str()));
        names.retain(|name| {
            let extension = name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
            extensions.contains(&extension.as_str()) && !name.starts_with(['-', '@'])
        });
        names
    }

    /// Where the last top-level item of these kinds ends, or 0.
    pub fn end_of_last(&self, kinds: &[&str]) -> usize {
        let last = self.tree.root().children().into_iter().rfind(|it| kinds.contains(&it.kind()));
        last.map_or(0, |item| item.range().end)
    }

    pub fn is_program(&self) -> bool {
        self.signature == Signature::Program
    }

    /// The classes of node that the file uses, in its signature or, where the site supplies them, anywhere.
    pub fn used_layouts(&self) -> Vec<Layout> {
        let mut layouts = self.signature.layouts().to_vec();
        if self.imports() != Imports::Required {
            layouts.extend(
                self.outline.named_layouts().filter(|it| !self.signature.layouts().contains(it)),
            );
        }
        layouts
    }

    /// The classes of node that the file uses and does not define.
    pub fn missing_layouts(&self) -> Vec<Layout> {
        let mut layouts = self.used_layouts();
        layouts.retain(|layout| !self.outline.defines(layout.class()));
        layouts
    }

    pub fn note_missing_import(&self, lack: &str) {
        if self.imports() == Imports::Tolerated {
            self.note(format!(
                "{lack}, which only LeetCode supplies; set `site` in judge.toml to be held to \
                 your site's rules"
            ));
        }
    }

    /// In bytes.
    pub fn stack_size(&self) -> u64 {
        self.rules.stack.unwrap_or(u64::MAX).min(self.memory_limit).min(1 << 30)
    }

    /// The folder of the first recipe that compiles.
    pub fn compile(
        &self,
        recipes: impl IntoIterator<Item = Recipe>,
    ) -> Result<PathBuf, BuildError> {
        Ok(self.compile_first(recipes)?.1)
    }

    /// The index and the folder of the first recipe that compiles. Failing all, the shortest
    /// message is likely the one about the user's mistake.
    pub fn compile_first(
        &self,
        recipes: impl IntoIterator<Item = Recipe>,
    ) -> Result<(usize, PathBuf), BuildError> {
        let mut messages = Vec::new();
        for (index, mut recipe) in recipes.into_iter().enumerate() {
            recipe.files.splice(..0, self.other_files.iter().cloned());
            match self.builder.compile(&self.toolchain, &recipe) {
                Err(BuildError::Compile(message)) => messages.push(message),
                Err(other) => return Err(other),
                Ok(folder) => {
                    if self.profile == Profile::Checked {
                        self.keep_warnings(&fs::read_to_string(folder.join(WARNINGS))?);
                    }
                    return Ok((index, folder));
                }
            }
        }
        Err(BuildError::Compile(messages.into_iter().min_by_key(String::len).unwrap_or_default()))
    }

    /// Keeps the first few that are about the user's own lines.
    fn keep_warnings(&self, log: &str) {
        let line_count = self.source.text.lines().count();
        let mut warnings = Vec::new();
        for found in regex!(r"(?m)^(.*):(\d+):\d+: warning: (.*)").captures_iter(log) {
            let (_, [file, line, words]) = found.extract();
            if file == self.source.name && line.parse().is_ok_and(|line: usize| line <= line_count)
            {
                warnings.push(format!("{file}:{line}: {words}"));
            }
        }
        warnings.dedup();
        warnings.truncate(MOST_WARNINGS);
        self.warnings.replace(warnings);
    }
}
