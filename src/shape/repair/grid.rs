//! Cuts in grids.

use std::ops::Range;

use serde_json::Value;

use super::{Axis, Repairer, Scopes, shifted};
use crate::shape::kind::{Frame, Grid, GridCell, Matrix, Size, rows_of};

impl Repairer<'_> {
    pub(super) fn grid(&self, grid: &Grid, value: &mut Value, rows: Range<usize>, scopes: Scopes) {
        let (mut cells, size) = self.cut_cells(&grid.frame, value, rows, scopes);
        for cell in &mut cells {
            // A fixed cell may have lost its place.
            if !grid.cells.contains(cell) && !grid.frame.once.contains(cell) {
                *cell = grid.cells[0];
            }
        }
        grid.frame.impose(&mut cells, size);
        *value = rows_of(&cells, size.cols);
    }

    pub(super) fn matrix(
        &mut self,
        matrix: &Matrix,
        value: &mut Value,
        rows: Range<usize>,
        scopes: Scopes,
    ) {
        let (mut cells, size) = self.cut_cells(&matrix.frame, value, rows, scopes);
        for (index, cell) in cells.iter_mut().enumerate() {
            if !matrix.frame.once.contains(cell) {
                self.path.extend([index / size.cols, index % size.cols]);
                self.value(&matrix.cells.of, cell, scopes);
                self.path.truncate(self.path.len() - 2);
            }
        }
        matrix.frame.impose(&mut cells, size);
        *value = rows_of(&cells, size.cols);
    }

    /// The cells that stay, and their size. A mark that is cut off moves to the nearest free cell.
    fn cut_cells<Cell: GridCell>(
        &self,
        frame: &Frame<Cell>,
        grid: &Value,
        rows: Range<usize>,
        scopes: Scopes,
    ) -> (Vec<Cell>, Size) {
        let old = Cell::cells_of(grid);
        let old_size = Size::of(grid);
        let height = old_size.rows - rows.len();
        let columns =
            self.excess(old_size.cols, frame.dimensions.cols(height, scopes.now), Axis::Width);
        let size = Size { rows: height, cols: old_size.cols - columns.len() };
        let marks = frame.loose_marks();
        let mut cells = Vec::with_capacity(old.len());
        let mut displaced = Vec::new();
        for (index, cell) in old.into_iter().enumerate() {
            let row = index / old_size.cols;
            let column = index % old_size.cols;
            if !rows.contains(&row) && !columns.contains(&column) {
                cells.push(cell);
            } else if marks.contains(&cell) {
                displaced.push((cell, shifted(row, &rows), shifted(column, &columns)));
            }
        }
        for (mark, row, column) in displaced {
            let free = (0..cells.len())
                .filter(|&index| frame.is_free(index, size) && !marks.contains(&cells[index]));
            if let Some(nearest) = free.min_by_key(|index| {
                row.abs_diff(index / size.cols) + column.abs_diff(index % size.cols)
            }) {
                cells[nearest] = mark;
            }
        }
        (cells, size)
    }
}
