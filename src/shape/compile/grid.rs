//! The tables of grids.

use serde_json::Value;

use super::{Compiler, FieldError, keys};
use crate::shape::bound::{Span, Type};
use crate::shape::kind::{
    Dimensions, Fit, Fixed, Frame, Grid, Kind, List, Matrix, Text, string_of,
};
use crate::shape::spec::InputSpec;

impl Compiler<'_> {
    pub(super) fn grid(&self, spec: &InputSpec) -> Result<Kind, FieldError> {
        let dimensions = self.dimensions(spec)?;
        match (&spec.cells, &spec.of) {
            (Some(cells), None) => {
                let grid = character_grid(dimensions, cells, spec)?;
                let is_lists = spec.as_lists == Some(true);
                Ok(if is_lists { Kind::Matrix(as_lists(grid)) } else { Kind::Grid(grid) })
            }
            (None, Some(_)) => self.matrix(dimensions, spec).map(Kind::Matrix),
            _ => Err(FieldError::CellsOrOf),
        }
    }

    fn dimensions(&self, spec: &InputSpec) -> Result<Dimensions, FieldError> {
        // An int that is itself named `rows` takes precedence.
        let has_rows = self.resolve("rows").is_some_and(|(_, r#type)| r#type == Type::Int);
        let mut is_square = spec.cols.as_ref().is_some_and(|cols| cols == "rows") && !has_rows;
        if spec.symmetric == Some(true) {
            if !is_square && spec.cols != spec.rows {
                return Err(FieldError::Needs("symmetric", "a square; write cols = \"rows\""));
            }
            if spec.once.is_some() {
                return Err(FieldError::Conflict { key: "once", other: "symmetric" });
            }
            is_square = true;
        }
        Ok(Dimensions {
            rows: self.length_span("rows", &spec.rows)?,
            cols: if is_square { None } else { Some(self.length_span("cols", &spec.cols)?) },
            area: self.optional_span("area", &spec.area)?,
        })
    }

    fn matrix(&self, dimensions: Dimensions, spec: &InputSpec) -> Result<Matrix, FieldError> {
        if spec.as_lists.is_some() {
            return Err(FieldError::Conflict { key: "as_lists", other: "of" });
        }
        let of = self.cell(spec)?;
        if !of.is_scalar() {
            return Err(FieldError::CellIsNotScalar);
        }
        let frame = Frame {
            dimensions,
            once: marks(spec, &of)?,
            fixed: keys::fixed_values(spec, &of)?,
            symmetric: spec.symmetric.unwrap_or(false),
        };
        let cells = List { distinct: keys::distinct(spec)?, ..List::new(Span::ANY, of) };
        Ok(Matrix { frame, cells })
    }
}

fn marks(spec: &InputSpec, of: &Kind) -> Result<Vec<Value>, FieldError> {
    let Some(once) = &spec.once else { return Ok(Vec::new()) };
    let mut marks = Vec::new();
    for mark in once.as_array().ok_or(FieldError::CellsOrOf)? {
        if of.fit(mark) == Fit::Close || marks.contains(mark) {
            return Err(FieldError::Needs("once", "different values that `of` does not allow"));
        }
        marks.push(keys::single_value("once", mark, of)?);
    }
    Ok(marks)
}

fn character_grid(
    dimensions: Dimensions,
    cells: &str,
    spec: &InputSpec,
) -> Result<Grid, FieldError> {
    if spec.distinct.is_some() {
        return Err(FieldError::Conflict { key: "distinct", other: "cells" });
    }
    let cells = keys::characters("cells", cells)?;
    let once = match spec.once.as_ref().map(Value::as_str) {
        None | Some(Some("")) => Vec::new(),
        Some(Some(once)) => keys::characters("once", once)?,
        Some(None) => return Err(FieldError::Needs("once", "a string of characters, like \"SE\"")),
    };
    if let Some(&both) = once.iter().find(|mark| cells.contains(mark)) {
        return Err(FieldError::CellIsAlsoOnce(both));
    }
    let fixed = keys::fixed_characters(spec)?;
    if cells.iter().chain(&once).chain(fixed.values()).any(|cell| cell.is_whitespace()) {
        return Err(FieldError::BlankCell);
    }
    let symmetric = spec.symmetric.unwrap_or(false);
    Ok(Grid { frame: Frame { dimensions, once, fixed, symmetric }, cells })
}

fn as_lists(grid: Grid) -> Matrix {
    let Frame { dimensions, once, fixed, symmetric } = grid.frame;
    let fixed = Fixed {
        first: fixed.first.map(string_of),
        last: fixed.last.map(string_of),
        diagonal: fixed.diagonal.map(string_of),
    };
    let once = once.into_iter().map(string_of).collect();
    let of = Kind::String(Text::new(Span::fixed(1, 1), grid.cells));
    Matrix { frame: Frame { dimensions, once, fixed, symmetric }, cells: List::new(Span::ANY, of) }
}
