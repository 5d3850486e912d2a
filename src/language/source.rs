//! A source file as text, and what hints are drawn from that text.

use std::path::{Path, PathBuf};

use super::{BuildError, built_in_for_extension, fence, regex};
use crate::problem::{Fault, read_for_search, read_text};

#[derive(Clone, Debug)]
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    /// The name of its copy in a build, which is what messages show.
    pub name: String,
    /// UTF-8 with LF, however it was saved. If the code was in a Markdown fence, all else is blank.
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, BuildError> {
        let text = read_text(path).map_err(|fault| BuildError::other(fault.to_string()))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = without_markdown(text, &extension)
            .map_err(|error| BuildError::other(Fault::new(path, error.to_string()).to_string()))?;
        // A compiler would take these first letters for an option or a file of options.
        let guard = if stem.starts_with(['-', '@']) { "_" } else { "" };
        let name = format!("{guard}{stem}.{extension}").replace(char::is_control, "_");
        Ok(Self { path: std::path::absolute(path)?, name, text })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

fn without_markdown(text: String, extension: &str) -> Result<String, fence::Ambiguous> {
    let grammar = built_in_for_extension(extension).map(|language| (language.grammar)());
    Ok(fence::code_within(&text, extension, grammar)?.unwrap_or(text))
}

/// The first sentence of a file's first comment, which in a wrong solution names its mistake.
pub fn first_comment(path: &Path) -> Result<Option<String>, Fault> {
    Ok(first_sentence(&read_for_search(path)?))
}

/// Whether a line opens a file by a name such as `input.txt` or `task.out`. It serves only for a hint.
pub fn opens_named_file(path: &Path) -> Result<bool, Fault> {
    let opening = regex!(
        r#"(?im)^(?:[^#/\n]|/\*.*?\*/)*(freopen\(|(open|stream|file|writer|reader|paths?\.|fs::).*["'][\w./-]*\.(txt|in|out|inp|ans|dat)["'])"#
    );
    Ok(opening.is_match(&read_for_search(path)?))
}

fn first_sentence(text: &str) -> Option<String> {
    let mut paragraph = Vec::new();
    for line in first_comment_text(text)?.lines() {
        let words = line.trim_start_matches([' ', '\t', '/', '!', '#', '*', '-']).trim_end();
        if !words.is_empty() {
            paragraph.push(words);
        } else if !paragraph.is_empty() {
            break;
        }
    }
    let mut sentence = paragraph.join(" ");
    if let Some(stop) = regex!(r"[.!?] [^a-z]").find(&sentence) {
        sentence.truncate(stop.start() + 1);
    }
    (!sentence.is_empty()).then_some(sentence)
}

/// A pattern and not a parser finds it, since the file may be in a language that judge.toml adds.
fn first_comment_text(text: &str) -> Option<&str> {
    let comment = regex!(
        r#"(?m)^[ \t]*(?:((?:(?://|# |#$|-- ).*\n?[ \t]*)+)|/\*((?s).*?)\*/|"""((?s).*?)"""|'''((?s).*?)''')"#
    );
    for found in comment.captures_iter(text) {
        let inside = found.iter().skip(1).flatten().next()?.as_str();
        if !inside.contains("coding:") {
            return Some(inside);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROGRAMS: [(&str, &str, &str); 7] = [
        ("py", "python", "print(input())\n"),
        ("cpp", "C++", "#include <cstdio>\nint main() { puts(\"a\"); }\n"),
        ("c", "c", "int main(void) { return 0; }\n"),
        ("java", "java", "class Solution {\n    int f(int a) { return a; }\n}\n"),
        ("js", "javascript", "console.log(`a`);\n"),
        ("rs", "rust", "fn main() {\n    println!(\"a\");\n}\n"),
        ("go", "golang", "package main\nfunc main() {}\n"),
    ];

    fn code(extension: &str, text: &str) -> String {
        without_markdown(text.to_owned(), extension).unwrap()
    }

    #[test]
    fn fenced_code_keeps_its_line_numbers_in_every_language() {
        let surroundings = [
            ("", ""),
            ("Here's the \"fast\" way, with `dp[i]`:\n\n", "\nIt's O(n), isn't it?\n"),
            ("So (say \"ab\") is \"b\", \"c\" or \"d\" if it is not.\n", ""),
            ("## Idea\n1. Don't sort (it's slow).\n", "Run:\n```bash\nrun(it)\n```\n"),
            ("Given\n```\n1 2\n```\nuse\n", "to get\n```\nInput: f(1)\nOutput: 3\n```\n"),
        ];
        for (extension, tag, program) in PROGRAMS {
            for (before, after) in surroundings {
                for (marks, tag) in [("```", tag), ("```", ""), ("~~~", tag), ("````", "")] {
                    let text = format!("{before}{marks}{tag}\n{program}{marks}\n{after}");
                    let wanted = "\n".repeat(before.lines().count() + 1) + program;
                    assert_eq!(code(extension, &text).trim_end(), wanted.trim_end(), "{text}");
                }
            }
        }
    }

    #[test]
    fn untidy_answers_give_their_solution() {
        let class = "class Solution:\n    '''\n    ```\n    f(1)\n    ```\n    '''\n";
        for (text, wanted) in [
            ("1. Code:\n   ```py\n   if a:\n       f()\n   ```\n", "\n\nif a:\n    f()\n\n"),
            ("```python\nprint(1)", "\nprint(1)"),
            ("print(1)\n```\nThat is all.\n", "print(1)\n\n\n"),
            ("import os\nos.abort()\n```\n3\n```\n", "import os\nos.abort()\n\n\n\n"),
            ("```java\nint f();\n```\n```py\nf()\n```", "\n\n\n\nf()\n\n"),
            (&format!("```py\n{class}```\n```py\nSolution()\n```"), &format!("\n{class}\n\n\n\n")),
        ] {
            assert_eq!(code("py", text), wanted);
        }
    }

    #[test]
    fn a_fence_that_is_part_of_a_program_stays() {
        for (extension, text) in [
            ("py", "'''Use:\n```python\nprint(2)\n```\n'''\nprint(1)\n"),
            ("py", "def f(:\n    \"\"\"\n    ```\n    print(2)\n    ```\n    \"\"\"\n"),
            ("py", "print(\n~~~\nint(input()))\n"),
            ("rs", "/// ```\n/// run();\n/// ```\nfn main() {}\n"),
            ("rs", "/**\n```\nrun();\n```\n*/\nfn main() {}\n"),
            ("rs", "fn main() { print!(\"\n```\nrun();\n```\"); }\n"),
            ("js", "console.log(`\n~~~js\nrun();\n~~~\n`);\n"),
            ("js", "/*\n```js\nrun();\n```\n*/\nmain();\n"),
            ("cpp", "auto s = R\"(\n```\nrun();\n```\n)\";\nint f(S a = {});\n"),
            ("cpp", "#if 0\n```\nrun();\n```\n#endif\nint main() {}\n"),
            ("java", "class A { String s = \"\"\"\n```\nrun();\n```\n\"\"\"; }\n"),
            ("go", "var s = `\n~~~\nrun();\n~~~\n`\n"),
            ("hs", "{-\n```haskell\nmain = a\n```\n-}\nmain = b\n"),
        ] {
            assert_eq!(code(extension, text), text);
        }
    }

    #[test]
    fn two_solutions_are_refused_by_their_lines() {
        for block in ["```python\nprint(1)\n```\n", "```\nclass Solution: pass\n```\n"] {
            let error = without_markdown(format!("Slow:\n{block}Fast:\n{block}"), "py");
            assert!(error.unwrap_err().to_string().contains("on lines 2 and 6 could each be"));
        }
    }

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
}
