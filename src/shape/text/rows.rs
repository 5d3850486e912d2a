//! A lone grid: written as bare rows, and read in the forms that people paste.
//!
//! Each leniency applies only to characters that cannot be cells, so none can change the meaning
//! of a grid that is valid as it stands.

use serde_json::Value;

use crate::shape::kind::{Field, Grid, Record, items, length};
use crate::shape::scope::Scope;
use crate::shape::validate::{Violation, check_cells, check_fields};
use crate::shape::{InputError, quote};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The text of a row, and the line it is on.
struct PastedRow<'a> {
    line: usize,
    text: &'a str,
}

/// A first line of "rows cols".
struct Header {
    line: usize,
    height: usize,
    width: usize,
}

pub fn render(input: &[Value]) -> String {
    let mut text = String::new();
    for row in input.iter().flat_map(items).filter_map(Value::as_str) {
        text.push_str(row);
        text.push('\n');
    }
    text
}

pub fn parse(
    record: &Record,
    field: &Field,
    grid: &Grid,
    text: &str,
) -> Result<Vec<Value>, InputError> {
    let mut rows = filled_lines(text);
    let header = take_header(grid, &mut rows)?;
    if rows.first().is_some_and(|row| opens_list(grid, row.text)) {
        rows = quoted_rows(&rows, grid)?;
        check_title(grid, &rows)?;
    } else {
        check_title(grid, &rows)?;
        check_no_gap(&rows)?;
    }
    let mut cells = Vec::new();
    for row in &rows {
        cells.push(Value::from(cells_of(grid, row)?));
    }
    // A stray character explains a wrong size better than the size does.
    check_cells(grid, &cells).map_err(|violation| locate(violation, field, &rows))?;
    let input = vec![Value::Array(cells)];
    check_fields(record, &input, &Scope::empty())
        .map_err(|(_, violation)| locate(violation, field, &rows))?;
    if let Some(header) = header {
        check_header(&header, items(&input[0]))?;
    }
    Ok(input)
}

/// The lines that are not blank, trimmed.
fn filled_lines(text: &str) -> Vec<PastedRow<'_>> {
    let mut rows = Vec::new();
    for (index, text) in text.lines().map(str::trim).enumerate() {
        if !text.is_empty() {
            rows.push(PastedRow { line: index + 1, text });
        }
    }
    rows
}

fn locate(violation: Violation, field: &Field, rows: &[PastedRow]) -> InputError {
    let line = rows.get(violation.index.unwrap_or(0)).map(|row| row.line);
    violation.into_error(&field.name, line)
}

/// Removes the header, if the first line is one.
fn take_header(grid: &Grid, rows: &mut Vec<PastedRow>) -> Result<Option<Header>, InputError> {
    let Some(header) = rows.first().and_then(read_header) else { return Ok(None) };
    // In a grid of digits that is two wide, the first row looks like a header.
    if rows.iter().all(|row| is_two_cells(grid, row)) {
        if header.height != rows.len() - 1 || header.width != 2 {
            return Ok(None);
        }
        let message = "this line may be the size or the first row; write bare rows, without spaces";
        return Err(InputError::on_line(header.line, message));
    }
    rows.remove(0);
    Ok(Some(header))
}

fn read_header(row: &PastedRow) -> Option<Header> {
    let words: Vec<&str> = row.text.split_whitespace().take(3).collect();
    let [height, width] = words[..] else { return None };
    Some(Header { line: row.line, height: height.parse().ok()?, width: width.parse().ok()? })
}

fn is_two_cells(grid: &Grid, row: &PastedRow) -> bool {
    let Ok(cells) = cells_of(grid, row) else { return false };
    cells.chars().count() == 2 && cells.chars().all(|cell| grid.allows(cell))
}

fn check_header(header: &Header, rows: &[Value]) -> Result<(), InputError> {
    let height = rows.len();
    let width = rows.first().map_or(0, length);
    if header.height == height && header.width == width {
        return Ok(());
    }
    let message = format!(
        "this line says {} rows and {} columns, but the grid has {height} and {width}; \
         correct the line or remove it",
        header.height, header.width
    );
    Err(InputError::on_line(header.line, message))
}

fn check_no_gap(rows: &[PastedRow]) -> Result<(), InputError> {
    for pair in rows.windows(2) {
        let next_line = pair[0].line + 1;
        if pair[1].line > next_line {
            let message = "a blank line splits the grid; remove it, and keep one grid to a file";
            return Err(InputError::on_line(next_line, message));
        }
    }
    Ok(())
}

/// A first line that is mostly not cells is a title, and not a row with a typo.
fn check_title(grid: &Grid, rows: &[PastedRow]) -> Result<(), InputError> {
    let Some(first) = rows.first() else { return Ok(()) };
    let characters: Vec<char> = first.text.split_whitespace().flat_map(str::chars).collect();
    let strays = characters.iter().filter(|&&character| !grid.allows(as_cell(grid, character)));
    if 2 * strays.count() <= characters.len() {
        return Ok(());
    }
    let allowed: String = grid.cells.iter().chain(&grid.frame.once).collect();
    let text = quote(first.text);
    let message =
        format!("{text} is not a row of the cells {allowed:?}; leave only the grid in the text");
    Err(InputError::on_line(first.line, message))
}

/// The strings of `["..", ".."]` or `{"..", ".."}`, with or without the brackets.
fn quoted_rows<'a>(lines: &[PastedRow<'a>], grid: &Grid) -> Result<Vec<PastedRow<'a>>, InputError> {
    let mut rows = Vec::new();
    let mut brackets = String::new();
    for &PastedRow { line, text } in lines {
        let parts: Vec<&str> = text.split(|character| is_quote(grid, character)).collect();
        for (index, &text) in parts.iter().enumerate() {
            let is_outside_quotes = index % 2 == 0;
            if is_outside_quotes {
                read_brackets(&PastedRow { line, text }, &mut brackets, !rows.is_empty())?;
            } else if index + 1 == parts.len() {
                let message = "a quote is not closed; put each row in a pair of quotes";
                return Err(InputError::on_line(line, message));
            } else if brackets.len() == 2 {
                let message = "there is a row after the end of the list; keep one grid to a file";
                return Err(InputError::on_line(line, message));
            } else {
                rows.push(PastedRow { line, text });
            }
        }
    }
    match lines.last() {
        Some(last) if brackets.len() == 1 => {
            Err(InputError::on_line(last.line, "the list is not closed; paste the whole of it"))
        }
        _ => Ok(rows),
    }
}

/// Adds the brackets in the text between two rows to those seen. They may only enclose the list.
fn read_brackets(
    between: &PastedRow,
    brackets: &mut String,
    has_rows: bool,
) -> Result<(), InputError> {
    for character in between.text.chars() {
        if character.is_whitespace() || matches!(character, ',' | ';') {
            continue;
        }
        brackets.push(character);
        let opens = !has_rows && matches!(brackets.as_str(), "[" | "{");
        let closes = matches!(brackets.as_str(), "[]" | "{}");
        if !opens && !closes {
            let message =
                format!("unexpected {character:?}; give one list, with each row in quotes");
            return Err(InputError::on_line(between.line, message));
        }
    }
    Ok(())
}

fn cells_of(grid: &Grid, row: &PastedRow) -> Result<String, InputError> {
    let words: Vec<&str> = row.text.split_whitespace().collect();
    if words.len() > 1 && words.iter().any(|word| word.chars().count() > 1) {
        let remedy = "put blanks between all cells or none, and each row on a line of its own";
        let message = format!("{} has a blank inside; {remedy}", quote(row.text));
        return Err(InputError::on_line(row.line, message));
    }
    Ok(words.concat().chars().map(|character| as_cell(grid, character)).collect())
}

/// The character, or the cell that differs from it only in case.
fn as_cell(grid: &Grid, character: char) -> char {
    let forms = [character, character.to_ascii_uppercase(), character.to_ascii_lowercase()];
    forms.into_iter().find(|&form| grid.allows(form)).unwrap_or(character)
}

fn is_quote(grid: &Grid, character: char) -> bool {
    QUOTES.contains(&character) && !grid.allows(character)
}

fn opens_list(grid: &Grid, text: &str) -> bool {
    let Some(first) = text.chars().next() else { return false };
    is_quote(grid, first) || (matches!(first, '[' | '{') && !grid.allows(first))
}
