//! Reading the picture of a format: single values, and blocks such as `A1 B1 ⋮ AM BM`.
//!
//! Subscripts are flattened, so a name is told from its subscript where that is a digit.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::statement::grammar::tokens;
use crate::statement::model::Expr;
use crate::statement::regex;
use crate::statement::stdin::count;

pub enum Element {
    Single(Column),
    Block(Block),
}

/// Rows that are numbered. A list on one line is a block too, with one column.
pub struct Block {
    pub columns: Vec<Column>,
    pub count: Expr,
    pub first_index: i128,
    /// Whether its second row starts a line.
    pub is_vertical: bool,
}

pub struct Column {
    pub name: String,
    /// Where it has a second subscript, the number of values in each row.
    pub width: Option<Expr>,
    pub starts_line: bool,
}

struct Word {
    text: String,
    starts_line: bool,
}

const DOTS: &str = "…";
const MAX_WORDS: usize = 200;

pub fn elements(lines: &[String]) -> Option<Vec<Element>> {
    let words = words(lines);
    if words.len() > MAX_WORDS {
        return None;
    }
    let mut rest = &words[..];
    let mut elements = Vec::new();
    while let Some(word) = rest.first() {
        if let Some((block, length)) = block(rest) {
            elements.push(Element::Block(block));
            rest = &rest[length..];
        } else if is_name(&word.text) {
            let name = word.text.clone();
            elements.push(Element::Single(Column {
                name,
                width: None,
                starts_line: word.starts_line,
            }));
            rest = &rest[1..];
        } else {
            return None;
        }
    }
    Some(elements)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// The characters of a string stand side by side, as in `S1,1S1,2…S1,W`.
fn words(lines: &[String]) -> Vec<Word> {
    static ANY_DOTS: LazyLock<Regex> = LazyLock::new(|| regex(r"\.{2,}|[…⋯⋮⋱:]|^ *\. *$"));
    let mut words = Vec::new();
    for line in lines {
        let mut starts_line = true;
        for mut rest in ANY_DOTS.replace_all(line, " … ").split_whitespace() {
            while !rest.is_empty() {
                let (text, after) = rest.split_at(next_of_same_name(rest).unwrap_or(rest.len()));
                words.push(Word { text: text.to_owned(), starts_line });
                starts_line = false;
                rest = after;
            }
        }
    }
    words
}

fn next_of_same_name(text: &str) -> Option<usize> {
    let first = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let mut later = text.match_indices(first).map(|(at, _)| at);
    later.find(|&at| text[..at].ends_with(|last: char| last.is_ascii_digit()))
}

/// The name, and a subscript that starts with a digit.
fn numbered(word: &Word) -> Option<(&str, &str)> {
    let (name, subscript) = word.text.split_at(word.text.find(|it: char| it.is_ascii_digit())?);
    is_name(name).then_some((name, subscript))
}

/// The block at the start, and its number of words.
fn block(words: &[Word]) -> Option<(Block, usize)> {
    let first =
        numbered(words.first()?)?.1.get(..1).filter(|first| ["0", "1", "2"].contains(first))?;
    let first_row = first_row(words, first);
    let mut columns: Vec<Column> = Vec::new();
    for word in &first_row {
        let (name, _) = numbered(word)?;
        if columns.iter().all(|column| column.name != name) {
            columns.push(Column {
                name: name.to_owned(),
                width: None,
                starts_line: word.starts_line,
            });
        }
    }
    let names = Vec::from_iter(columns.iter().map(|column| column.name.clone()));
    let length = words
        .iter()
        .take_while(|word| word.text == DOTS || subscript(word, &names).is_some())
        .count();
    let words = &words[..length];
    let mut last_rows = Vec::new();
    for column in &mut columns {
        let own =
            |word: &&Word| subscript(word, &names).is_some_and(|(name, _)| name == column.name);
        let in_first_row = Vec::from_iter(first_row.iter().copied().filter(own));
        let [start, end] =
            [in_first_row.first()?, in_first_row.last()?].map(|word| inner_index(word));
        let (_, last) = subscript(words.iter().rfind(own)?, &names)?;
        if start.is_empty() {
            last_rows.push(last);
        } else {
            // The width may be a value of the same row, as `L1` is.
            let width = end.strip_suffix(first).filter(|name| names.iter().any(|it| it == name));
            column.width = Some(span(start, width.unwrap_or(end))?);
            last_rows.push(last.split_once(',').map(|(row, _)| row).or(last.strip_suffix(end))?);
        }
    }
    let last_row = *last_rows.first()?;
    let has_dots = words.iter().any(|word| word.text == DOTS);
    if last_rows.iter().any(|row| *row != last_row)
        || last_row == first
        || !has_dots && columns[0].width.is_none()
    {
        return None;
    }
    let block = Block {
        count: span(first, last_row)?,
        first_index: first.parse().ok()?,
        is_vertical: words.get(first_row.len()).is_some_and(|word| word.starts_line),
        columns,
    };
    Some((block, length))
}

/// The words at the start whose subscript starts with `first`.
fn first_row<'a>(words: &'a [Word], first: &str) -> Vec<&'a Word> {
    let mut row: Vec<&Word> = Vec::new();
    for word in words.iter().filter(|word| word.text != DOTS) {
        let Some((name, _)) = numbered(word).filter(|(_, index)| index.starts_with(first)) else {
            break;
        };
        // After `A1`, the word `A10` is in the tenth row.
        if row.iter().any(|earlier| earlier.text == format!("{name}{first}")) {
            break;
        }
        row.push(word);
    }
    row
}

/// The longest of the names that the word starts with, and what follows it.
fn subscript<'a>(word: &'a Word, names: &'a [String]) -> Option<(&'a str, &'a str)> {
    let starts = names.iter().filter(|name| word.text.starts_with(*name));
    let name = starts.max_by_key(|name| name.len())?;
    Some((name.as_str(), &word.text[name.len()..])).filter(|(_, rest)| !rest.is_empty())
}

/// The second subscript of a word of the first row.
fn inner_index(word: &Word) -> &str {
    numbered(word).map_or("", |(_, indexes)| indexes[1..].trim_start_matches(','))
}

/// How many indexes there are from the first to the last.
fn span(first: &str, last: &str) -> Option<Expr> {
    let first = first.parse::<u8>().ok()?;
    Some(count(&tokens(last))?.plus(1 - i128::from(first)))
}
