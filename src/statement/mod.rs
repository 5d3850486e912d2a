//! Reading a problem statement that was pasted from a site. Pure: text in, values out.
//!
//! A misread example would condemn a right solution, so what has two readings is refused.

mod atcoder;
mod baekjoon;
mod call;
mod codeforces;
mod contest;
mod draft;
mod english;
mod example;
mod function;
mod grammar;
mod korean;
mod leetcode;
mod literal;
mod model;
mod page;
mod panel;
mod paste;
mod plain;
mod programmers;
mod prose;
mod sections;
mod stdin;
mod table;
#[cfg(test)]
mod tests;

pub use draft::{Draft, draft};
pub use example::{Body, Case, Example, ExampleError, Given, MAX_EXAMPLES, Reading, Unreadable};
pub use literal::quote_numbers;
pub use model::{Order, Page, Sample, Settings};
pub use page::read_page;
pub use paste::{Examples, Format, read_arguments, read_examples, read_value};

/// Web pages are full of no-break and zero-width spaces.
fn with_plain_spaces(page: &str) -> String {
    page.replace('\u{a0}', " ").replace(['\u{200b}', '\u{2060}', '\u{feff}'], "")
}

/// For the patterns that are written in the source.
fn regex(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("the pattern is valid")
}
