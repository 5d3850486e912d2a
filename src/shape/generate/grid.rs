//! Random grids.

use serde_json::Value;

use super::{CHARACTERS_PER_VALUE, Family, Generator};
use crate::shape::bound::Steps;
use crate::shape::kind::{
    Dimensions, Frame, Grid, GridCell, Matrix, Size, order, rows_of, string_of,
};
use crate::shape::scope::Scope;

/// The chances that a cell of a grid is not the first of `cells`.
const DENSITIES: [f64; 12] = [0.0, 0.02, 0.05, 0.1, 0.1, 0.2, 0.2, 0.3, 0.3, 0.5, 0.8, 1.0];
/// A grid of ints with more values than this is no maze.
const MOST_MAZE_VALUES: u64 = 3;

impl Generator<'_> {
    pub(super) fn grid(
        &mut self,
        grid: &Grid,
        rows: Steps,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        let size =
            self.grid_size(&grid.frame.dimensions, rows, scope, budget, CHARACTERS_PER_VALUE)?;
        let cells = match self.maze(&grid.frame, &grid.cells, size) {
            Some(maze) => maze,
            None => {
                let free = self.characters(&grid.cells, grid.frame.free_cells(size))?;
                self.with_marks(&grid.frame, free, size)?
            }
        };
        Some(rows_of(&cells, size.cols))
    }

    pub(super) fn matrix(
        &mut self,
        matrix: &Matrix,
        rows: Steps,
        scope: &Scope,
        budget: usize,
    ) -> Option<Value> {
        let size = self.grid_size(&matrix.frame.dimensions, rows, scope, budget, 1)?;
        if let Some(maze) = self.maze(&matrix.frame, &maze_values(matrix, scope), size) {
            return Some(rows_of(&maze, size.cols));
        }
        let count = matrix.frame.free_cells(size);
        let free = match matrix.alphabet() {
            Some(alphabet) => {
                self.characters(alphabet, count)?.into_iter().map(string_of).collect()
            }
            None => {
                let mut cells = self.items(&matrix.cells, count, scope, budget);
                self.family.arrange(&mut cells, order);
                cells
            }
        };
        let cells = self.with_marks(&matrix.frame, free, size)?;
        Some(rows_of(&cells, size.cols))
    }

    /// Under a limit on the area, a timing gets a square, and a stress test also thin grids.
    fn grid_size(
        &mut self,
        dimensions: &Dimensions,
        mut rows: Steps,
        scope: &Scope,
        budget: usize,
        cells_per_value: usize,
    ) -> Option<Size> {
        if let Some(area) = &dimensions.area {
            let (smallest, largest) = area.at(scope).into_inner();
            let widest =
                dimensions.cols.as_ref().map_or(rows.high, |cols| *cols.at(scope).end()).max(1);
            let side = largest.max(0).isqrt().max(largest / widest);
            rows = rows.within((smallest.max(1) - 1) / widest + 1..=i64::MAX);
            if !self.varied || self.rng.bool() {
                rows.high = rows.high.min(side.max(rows.low));
            }
        }
        let rows = self.length(rows, budget)?;
        let cols = self.length(dimensions.cols(rows, scope), budget * cells_per_value / rows)?;
        Some(Size { rows, cols })
    }

    fn characters(&mut self, alphabet: &[char], count: usize) -> Option<Vec<char>> {
        let (plain, others) = alphabet.split_first()?;
        if self.family == Family::Highest {
            return Some(vec![*alphabet.last()?; count]);
        }
        let density = if self.varied {
            self.rng.choice(DENSITIES)?
        } else if others.len() == 1 {
            0.2
        } else {
            1.0 - 1.0 / alphabet.len() as f64
        };
        let mut cells = vec![*plain; count];
        for cell in &mut cells {
            if self.rng.f64() < density
                && let Some(&other) = self.rng.choice(others)
            {
                *cell = other;
            }
        }
        Some(cells)
    }

    /// All the cells, if the family is one of mazes. The floor is what the first cell is fixed to,
    /// or else the first of `values`. The first mark is at the start, and the others at the end.
    fn maze<Cell: GridCell>(
        &self,
        frame: &Frame<Cell>,
        values: &[Cell],
        size: Size,
    ) -> Option<Vec<Cell>> {
        let fixed_start = frame.fixed.first.as_ref().filter(|first| values.contains(first));
        let floor = fixed_start.or(values.first())?;
        let wall = values.iter().find(|&value| value != floor).unwrap_or(floor);
        let mut free = Vec::new();
        for index in (0..size.cells()).filter(|&index| frame.is_free(index, size)) {
            let is_wall =
                self.family.is_wall(index / size.cols, index % size.cols, size.rows, size.cols)?;
            free.push(if is_wall { wall } else { floor }.clone());
        }
        for (index, mark) in frame.loose_marks().into_iter().enumerate() {
            let place = if index == 0 { 0 } else { free.len().checked_sub(index)? };
            *free.get_mut(place)? = mark;
        }
        frame.fill(free, size)
    }

    /// Puts each mark in a free cell, now and then in a corner, and adds the other cells.
    fn with_marks<Cell: GridCell>(
        &mut self,
        frame: &Frame<Cell>,
        mut free: Vec<Cell>,
        size: Size,
    ) -> Option<Vec<Cell>> {
        let marks = frame.loose_marks();
        if marks.len() > free.len() {
            return None;
        }
        for mark in &marks {
            let cols = size.cols.min(free.len());
            let corner = self.rng.choice([0, cols - 1, free.len() - cols, free.len() - 1])?;
            let mut place = if self.varied && self.rng.u8(..8) == 0 {
                corner
            } else {
                self.rng.usize(..free.len())
            };
            while marks.contains(&free[place]) {
                place = self.rng.usize(..free.len());
            }
            free[place] = mark.clone();
        }
        frame.fill(free, size)
    }
}

/// What its cells may be, if that is little enough for a maze.
fn maze_values(matrix: &Matrix, scope: &Scope) -> Vec<Value> {
    if let Some(alphabet) = matrix.alphabet() {
        return alphabet.iter().copied().map(string_of).collect();
    }
    match matrix.cells.of.as_int().map(|range| range.at(scope)) {
        Some(range) if range.end().abs_diff(*range.start()) < MOST_MAZE_VALUES => {
            range.map(Value::from).collect()
        }
        _ => Vec::new(),
    }
}
