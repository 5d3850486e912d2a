//! Whether a grid fits its description.

use serde_json::Value;

use super::list::{check_fixed, check_letter};
use super::{Checked, Violation, as_list, check, check_count, each, first_repeat, mismatch};
use crate::shape::kind::{
    Dimensions, Frame, Grid, GridCell, Matrix, Size, characters, items, length,
};
use crate::shape::scope::Scope;

/// Only that no character is foreign to the grid.
pub fn check_cells(grid: &Grid, rows: &[Value]) -> Checked {
    each(rows, "row", |row| {
        let text = row.as_str().ok_or_else(|| mismatch(row, "a string"))?;
        for (column, cell) in text.chars().enumerate() {
            if !grid.allows(cell) {
                return check_letter(cell, &grid.cells, &grid.frame.once)
                    .map_err(|violation| violation.at("column", column));
            }
        }
        Ok(())
    })
}

pub fn check_grid(grid: &Grid, rows: &[Value], scope: &Scope) -> Checked {
    check_rows(&grid.frame.dimensions, rows, scope)?;
    check_cells(grid, rows)?;
    let size = check_widths(&grid.frame.dimensions, rows, scope)?;
    let cells: Vec<char> = rows.iter().flat_map(characters).collect();
    let cells: Vec<&char> = cells.iter().collect();
    check_frame(&grid.frame, &cells, size, |&cell| {
        check_letter(cell, &grid.cells, &grid.frame.once)
    })
}

pub fn check_matrix(matrix: &Matrix, rows: &[Value], scope: &Scope) -> Checked {
    check_rows(&matrix.frame.dimensions, rows, scope)?;
    each(rows, "row", |row| as_list(row).map(drop))?;
    let size = check_widths(&matrix.frame.dimensions, rows, scope)?;
    let cells: Vec<&Value> = rows.iter().flat_map(items).collect();
    check_frame(&matrix.frame, &cells, size, |cell| check(&matrix.cells.of, cell, scope))?;
    if matrix.cells.distinct.is_some() { check_distinct_cells(&cells, size) } else { Ok(()) }
}

fn check_frame<T: GridCell>(
    frame: &Frame<T>,
    cells: &[&T],
    size: Size,
    check_ordinary: impl Fn(&T) -> Checked,
) -> Checked {
    for (index, &cell) in cells.iter().enumerate() {
        let checked = if let Some(fixed) = frame.fixed_at(index, size) {
            check_fixed(cell.is_same(fixed), &fixed.shown())
        } else if let Some(mirror) = frame.mirror_of(index, size)
            && !cell.is_same(cells[mirror])
            && !cells[mirror].is_same(cell)
        {
            let mirror = place(mirror, size);
            Err(Violation::new(format!("it differs from {mirror}, but the grid must be symmetric")))
        } else if frame.once.iter().any(|mark| cell.is_same(mark)) {
            Ok(())
        } else {
            check_ordinary(cell)
        };
        checked.map_err(|violation| in_cell(violation, index, size))?;
    }
    frame.once.iter().try_for_each(|mark| check_once(mark, cells, size))
}

fn place(index: usize, size: Size) -> String {
    format!("row {}, column {}", index / size.cols + 1, index % size.cols + 1)
}

fn in_cell(violation: Violation, index: usize, size: Size) -> Violation {
    violation.at("column", index % size.cols).at("row", index / size.cols)
}

fn check_once<T: GridCell>(mark: &T, cells: &[&T], size: Size) -> Checked {
    let mut places = (0..cells.len()).filter(|&index| cells[index].is_same(mark));
    let mark = mark.shown();
    let Some(first) = places.next() else {
        return Err(Violation::new(format!("there is no {mark}, but there must be exactly one")));
    };
    let Some(second) = places.next() else { return Ok(()) };
    let first = place(first, size);
    let cause = format!("a second {mark} (the first is at {first}), but there must be exactly one");
    Err(in_cell(Violation::new(cause), second, size))
}

fn check_distinct_cells(cells: &[&Value], size: Size) -> Checked {
    let Some([first, second]) = first_repeat(cells) else { return Ok(()) };
    let cause = format!("it repeats {}, but all must differ", place(first, size));
    Err(in_cell(Violation::new(cause), second, size))
}

/// The area is left until the width is known.
fn check_rows(dimensions: &Dimensions, rows: &[Value], scope: &Scope) -> Checked {
    check_count(rows.len(), "rows", dimensions.rows.steps(scope).within(1..=i64::MAX).range())
}

fn check_widths(dimensions: &Dimensions, rows: &[Value], scope: &Scope) -> Result<Size, Violation> {
    let mut widths: Vec<usize> = rows.iter().map(length).collect();
    // The median, so that the odd row is blamed even when it comes first.
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(0);
    each(rows, "row", |row| match length(row) {
        width if width == usual => Ok(()),
        width => Err(Violation::new(format!(
            "its length is {width}, but other rows have length {usual}"
        ))),
    })?;
    let size = Size { rows: rows.len(), cols: usual };
    if let Some(area) = &dimensions.area {
        check_count(size.cells(), "cells", area.at(scope))?;
    }
    check_count(usual, "columns", dimensions.cols(rows.len(), scope))?;
    Ok(size)
}
