//! Builds a file under another standard or edition of its language, if the first one rejects it.

use std::path::PathBuf;

use super::recipe::Recipe;
use super::{BuildError, Job};

#[derive(Clone, Copy)]
pub struct Standard {
    pub name: &'static str,
    pub year: u32,
    pub flag: &'static str,
}

/// Says what to install, if these compile errors come from a compiler too old for the file.
/// The first message is that of the first standard.
pub type TooOld<'a> = &'a dyn Fn(&[String]) -> Option<String>;

impl Job<'_> {
    /// Like `compile_first`, under each standard in turn. With none, the user's flags have chosen one.
    ///
    /// The later standards try only the recipes that came closest, so a real error usually costs
    /// one more compile for each. Its message is that of the first standard.
    pub fn compile_under(
        &self,
        standards: &[Standard],
        recipes: impl IntoIterator<Item = Recipe>,
        too_old: TooOld,
    ) -> Result<(usize, PathBuf), BuildError> {
        let mut failures = Vec::new();
        for (index, recipe) in recipes.into_iter().enumerate() {
            match self.compile([under(standards.first(), &recipe)]) {
                Err(BuildError::Compile(message)) => {
                    failures.push(Failure { index, recipe, message })
                }
                other => return Ok((index, other?)),
            }
        }
        let closest = closest(failures, &self.source.name);
        let mut messages = Vec::from_iter(closest.iter().map(|failure| failure.message.clone()));
        messages.sort_by_key(String::len);
        for standard in standards.iter().skip(1) {
            match self.compile_first(
                closest.iter().map(|it| under(Some(standard), &it.recipe).without_header()),
            ) {
                Ok((position, folder)) => {
                    self.note(format!(
                        "does not compile as {}, so it was built as {}; submit it as that",
                        standards[0].name, standard.name
                    ));
                    return Ok((closest[position].index, folder));
                }
                Err(BuildError::Compile(message)) => messages.push(message),
                Err(other) => return Err(other),
            }
        }
        Err(match too_old(&messages) {
            Some(remedy) => self.too_old(&remedy),
            None => BuildError::Compile(messages.into_iter().next().unwrap_or_default()),
        })
    }

    /// `remedy` names the feature, and the version that has it.
    pub fn too_old(&self, remedy: &str) -> BuildError {
        BuildError::Lacking(format!(
            "{} is too old for {remedy}, and put it first on PATH or set `tool` in judge.toml",
            self.toolchain.path.display()
        ))
    }
}

struct Failure {
    index: usize,
    recipe: Recipe,
    message: String,
}

impl Failure {
    fn errors(&self) -> impl Iterator<Item = &str> {
        self.message.lines().filter(|line| line.contains(" error: "))
    }

    fn first_wrong_line(&self, file: &str) -> Option<usize> {
        let place = self.errors().next()?.strip_prefix(file)?;
        place.split(':').nth(1)?.parse().ok()
    }
}

/// The failures that got furthest into the file, without repeats. Length alone
/// would mislead: one wrong call can fill pages, and a missing header only a line.
fn closest(failures: Vec<Failure>, file: &str) -> Vec<Failure> {
    let furthest = failures.iter().filter_map(|failure| failure.first_wrong_line(file)).max();
    let mut closest: Vec<Failure> = Vec::new();
    for failure in failures {
        let line = failure.first_wrong_line(file);
        let is_repeat = closest.iter().any(|kept| kept.errors().eq(failure.errors()));
        if !is_repeat && (line.is_none() || line == furthest) {
            closest.push(failure);
        }
    }
    closest
}

fn under(standard: Option<&Standard>, recipe: &Recipe) -> Recipe {
    let mut recipe = recipe.clone();
    if let Some(standard) = standard {
        recipe.command.insert(1, standard.flag.into());
    }
    recipe
}
