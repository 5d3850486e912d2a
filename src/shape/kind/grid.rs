//! Grids of characters, and of other values.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::list::List;
use super::sequence::Fixed;
use super::{at_least, items, length, order};
use crate::shape::bound::Span;
use crate::shape::scope::Scope;

#[derive(Clone, Debug)]
pub struct Dimensions {
    pub rows: Span,
    /// None for a square.
    pub cols: Option<Span>,
    pub area: Option<Span>,
}

impl Dimensions {
    /// Those that `rows` and `area` allow.
    pub fn rows(&self, scope: &Scope) -> RangeInclusive<i64> {
        let (fewest, most) = at_least(1, self.rows.at(scope)).into_inner();
        let Some(area) = &self.area else { return fewest..=most };
        let largest = (*area.at(scope).end()).max(0);
        match &self.cols {
            Some(cols) => fewest..=most.min(largest / (*cols.at(scope).start()).max(1)),
            None => fewest..=most.min(largest.isqrt()),
        }
    }

    /// Those that `cols` and `area` allow.
    pub fn cols(&self, rows: usize, scope: &Scope) -> RangeInclusive<i64> {
        let square = rows as i64..=rows as i64;
        let cols = at_least(1, self.cols.as_ref().map_or(square, |cols| cols.at(scope)));
        let Some(area) = &self.area else { return cols };
        let (smallest, largest) = at_least(1, area.at(scope)).into_inner();
        let rows = rows.max(1) as i64;
        ((smallest - 1) / rows + 1).max(*cols.start())..=(largest / rows).min(*cols.end())
    }
}

/// A cell of a [`Grid`], whose rows are strings, or of a [`Matrix`], whose rows are lists.
pub trait GridCell: Clone + PartialEq {
    /// The cells of a grid, row after row.
    fn cells_of(grid: &Value) -> Vec<Self>;
    fn row_of(cells: &[Self]) -> Value;
    /// Unlike `==`, this takes 0 for the float 0.0. It does not take 0.0 for the int 0.
    fn is_same(&self, other: &Self) -> bool;
    /// As a message shows it.
    fn shown(&self) -> String;
}

impl GridCell for char {
    fn cells_of(grid: &Value) -> Vec<Self> {
        items(grid).iter().filter_map(Value::as_str).flat_map(str::chars).collect()
    }

    fn row_of(cells: &[Self]) -> Value {
        String::from_iter(cells).into()
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }

    fn shown(&self) -> String {
        format!("{self:?}")
    }
}

impl GridCell for Value {
    fn cells_of(grid: &Value) -> Vec<Self> {
        items(grid).iter().flat_map(items).cloned().collect()
    }

    fn row_of(cells: &[Self]) -> Value {
        cells.into()
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other || (other.is_f64() && order(self, other).is_eq())
    }

    fn shown(&self) -> String {
        self.to_string()
    }
}

/// The reverse of [`GridCell::cells_of`].
pub fn rows_of<Cell: GridCell>(cells: &[Cell], cols: usize) -> Value {
    cells.chunks(cols.max(1)).map(Cell::row_of).collect()
}

/// What a grid is, apart from the values of its ordinary cells. Cells are counted row after row.
#[derive(Clone, Debug)]
pub struct Frame<Cell> {
    pub dimensions: Dimensions,
    pub once: Vec<Cell>,
    pub fixed: Fixed<Cell>,
    pub symmetric: bool,
}

#[derive(Clone, Copy)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn of(grid: &Value) -> Self {
        Self { rows: length(grid), cols: length(&grid[0]) }
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }
}

impl<Cell: GridCell> Frame<Cell> {
    pub fn fixed_at(&self, index: usize, size: Size) -> Option<&Cell> {
        match &self.fixed.diagonal {
            Some(cell) if index / size.cols == index % size.cols => Some(cell),
            _ => self.fixed.at(index, size.cells()),
        }
    }

    /// The earlier cell that this one must equal.
    pub fn mirror_of(&self, index: usize, size: Size) -> Option<usize> {
        let row = index / size.cols;
        let column = index % size.cols;
        (self.symmetric && column < row).then_some(column * size.cols + row)
    }

    pub fn is_free(&self, index: usize, size: Size) -> bool {
        self.fixed_at(index, size).is_none() && self.mirror_of(index, size).is_none()
    }

    /// How many cells are neither fixed nor mirrored.
    pub fn free_cells(&self, size: Size) -> usize {
        if self.fixed.is_empty() && !self.symmetric {
            return size.cells();
        }
        (0..size.cells()).filter(|&index| self.is_free(index, size)).count()
    }

    /// The marks that need a free cell.
    pub fn loose_marks(&self) -> Vec<Cell> {
        let mut marks = self.once.clone();
        marks.retain(|mark| self.fixed.values().all(|fixed| fixed != mark));
        marks
    }

    /// All cells, from the free ones.
    pub fn fill(&self, free: Vec<Cell>, size: Size) -> Option<Vec<Cell>> {
        let mut free = free.into_iter();
        let mut cells: Vec<Cell> = Vec::with_capacity(size.cells());
        for index in 0..size.cells() {
            cells.push(match self.settled(index, &cells, size) {
                Some(cell) => cell,
                None => free.next()?,
            });
        }
        Some(cells)
    }

    /// Overwrites the cells that are not free.
    pub fn impose(&self, cells: &mut [Cell], size: Size) {
        for index in 0..cells.len() {
            if let Some(cell) = self.settled(index, cells, size) {
                cells[index] = cell;
            }
        }
    }

    fn settled(&self, index: usize, cells: &[Cell], size: Size) -> Option<Cell> {
        self.fixed_at(index, size).or_else(|| cells.get(self.mirror_of(index, size)?)).cloned()
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub frame: Frame<char>,
    /// Never empty. The first is the simplest.
    pub cells: Vec<char>,
}

impl Grid {
    /// Whether it may stand anywhere at all.
    pub fn allows(&self, cell: char) -> bool {
        self.cells.contains(&cell)
            || self.frame.once.contains(&cell)
            || self.frame.fixed.values().any(|&fixed| fixed == cell)
    }
}

#[derive(Clone, Debug)]
pub struct Matrix {
    pub frame: Frame<Value>,
    /// The ordinary cells, as one list of any length.
    pub cells: List,
}

impl Matrix {
    /// The characters of its cells, if it is a grid of characters in all but its JSON.
    pub fn alphabet(&self) -> Option<&[char]> {
        let text = self.cells.of.as_text()?;
        let is_plain =
            text.form.is_none() && text.fixed.is_empty() && self.cells.distinct.is_none();
        let is_one_character = text.len.is_exact() && text.len.low.constant() == Some(1);
        (is_plain && is_one_character).then_some(&text.alphabet)
    }
}
