//! A source file as text, and the little that can be read off it without parsing.

use std::path::{Path, PathBuf};

use super::{BuildError, regex};
use crate::problem::decode;

const SIZE_LIMIT: u64 = 16 << 20;

pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// The name of its copy in a build, which is what messages show.
    pub name: String,
    /// UTF-8 with LF, however it was saved.
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, BuildError> {
        let cannot = |why: &dyn std::fmt::Display| {
            BuildError::other(format!("cannot read {}: {why}", path.display()))
        };
        let metadata = path.metadata().map_err(|error| cannot(&error))?;
        if !metadata.is_file() || metadata.len() > SIZE_LIMIT {
            return Err(cannot(&"a source must be an ordinary file of at most 16 MiB"));
        }
        let text = decode(&std::fs::read(path).map_err(|error| cannot(&error))?);
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        // A compiler would take these first letters for an option or a file of options.
        let guard = if stem.starts_with(['-', '@']) { "_" } else { "" };
        let name =
            format!("{guard}{stem}.{}", extension.to_lowercase()).replace(char::is_control, "_");
        Ok(Self { path: std::path::absolute(path).map_err(|error| cannot(&error))?, name, text })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// The text with every match of `noise` turned into spaces. Offsets and lines stay as they were.
pub fn blank(text: &str, noise: &regex_lite::Regex) -> String {
    let spaces = |found: &regex_lite::Captures| {
        let (whole, kept) = (&found[0], found.name("keep").map_or("", |keep| keep.as_str()));
        let rest =
            whole.bytes().skip(kept.len()).map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        kept.chars().chain(rest).collect::<String>()
    };
    noise.replace_all(text, spaces).into_owned()
}

/// The first sentence of a file's first comment, which in a wrong solution names its mistake.
pub fn first_comment(path: &Path) -> Option<String> {
    first_sentence(&Source::read(path).ok()?.text)
}

fn first_sentence(text: &str) -> Option<String> {
    let comment = regex!(
        r#"(?m)^[ \t]*(?:((?:(?://|# |#$|-- ).*\n?[ \t]*)+)|/\*((?s).*?)\*/|"""((?s).*?)"""|'''((?s).*?)''')"#
    );
    let mut comments =
        comment.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    let lines = comments.find(|comment| !comment.as_str().contains("coding:"))?.as_str().lines();
    let lines =
        lines.map(|line| line.trim_start_matches([' ', '\t', '/', '!', '#', '*', '-']).trim_end());
    let paragraph: Vec<_> =
        lines.skip_while(|l| l.is_empty()).take_while(|l| !l.is_empty()).collect();
    let paragraph = paragraph.join(" ");
    let end =
        regex!(r"[.!?] [^a-z]").find(&paragraph).map_or(paragraph.len(), |stop| stop.start() + 1);
    Some(paragraph[..end].to_owned()).filter(|sentence| !sentence.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_sentence_in_each_comment_style() {
        for text in [
            "//! Steps one\n//! cell, e.g. here.\n//!\n//! Cost: low.\nfn f() {}",
            "#include <a>\n/*\n * Steps one cell, e.g. here. More.\n */",
            "#!/bin/python\n# Steps one cell, e.g. here.\nx = 1\n# Other.",
            "\"\"\"Steps one cell, e.g. here.\"\"\"\n",
        ] {
            assert_eq!(first_sentence(text).unwrap(), "Steps one cell, e.g. here.", "{text}");
        }
        assert_eq!(first_sentence("x = 1\n"), None);
    }

    #[test]
    fn blanking_keeps_offsets_and_lines() {
        assert_eq!(blank("a 'é\nb' c", regex!("'[^']*'")), "a    \n   c");
        assert_eq!(blank("x=/y/", regex!("(?<keep>=)/y/")), "x=   ");
    }
}
