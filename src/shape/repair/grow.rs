//! The reverse of a cut: what is too short repeats a run of its items.

use serde_json::Value;

use super::{Axis, Repairer, Scopes};
use crate::shape::kind::{
    Frame, Graph, GridCell, Kind, Nodes, Size, Tree, characters, items, measure, rows_of,
};
use crate::shape::tree::Node;

/// A length that follows from a count, such as `n*n`, may not grow by more than this.
const MOST_ADDED: i64 = 1_000_000;

impl Repairer<'_> {
    pub(super) fn grow(&self, kind: &Kind, value: &mut Value, scopes: Scopes) {
        let Some(lengths) = kind.lengths(scopes.now) else { return };
        let count = self.shortfall(measure(value), lengths.low, Axis::Length);
        let at = self.cut.at;
        match kind {
            Kind::String(_) => {
                let mut letters = characters(value);
                repeat_run(&mut letters, at, count);
                *value = String::from_iter(letters).into();
            }
            Kind::List(_) | Kind::Calls(_) | Kind::Nodes(Nodes::RandomList(_)) => {
                if let Some(values) = value.as_array_mut() {
                    repeat_run(values, at, count);
                }
            }
            Kind::Grid(grid) => self.grow_grid(&grid.frame, value, count, scopes),
            Kind::Matrix(matrix) => self.grow_grid(&matrix.frame, value, count, scopes),
            Kind::Permutation { first, .. } => {
                let Some(values) = value.as_array_mut() else { return };
                let at = at.min(values.len());
                let next = first + values.len() as i64;
                values.splice(at..at, (next..).take(count).map(Value::from));
            }
            Kind::Graph(graph) => grow_graph(graph, value, at, count, scopes),
            Kind::Nodes(Nodes::Tree(tree)) => grow_tree(tree, value, at, count),
            Kind::Int(_)
            | Kind::Float(_)
            | Kind::Bool
            | Kind::Tuple(_)
            | Kind::Member(_)
            | Kind::OneOf(_)
            | Kind::Nodes(Nodes::Adjacency(_)) => {}
        }
    }

    /// How much to add to something of this length.
    fn shortfall(&self, length: i64, least: i64, axis: Axis) -> usize {
        let asked = if self.is_here(axis) { self.cut.count as i64 } else { 0 };
        asked.max(least.saturating_sub(length)).min(MOST_ADDED) as usize
    }

    /// Repeats rows and columns. The copy of a mark is an ordinary cell.
    fn grow_grid<Cell: GridCell>(
        &self,
        frame: &Frame<Cell>,
        grid: &mut Value,
        more_rows: usize,
        scopes: Scopes,
    ) {
        let old = Cell::cells_of(grid);
        let size = Size::of(grid);
        let mut rows: Vec<usize> = (0..size.rows).collect();
        repeat_run(&mut rows, self.cut.at, more_rows);
        let least = *frame.dimensions.cols(rows.len(), scopes.now).start();
        let mut columns: Vec<usize> = (0..size.cols).collect();
        repeat_run(&mut columns, self.cut.at, self.shortfall(size.cols as i64, least, Axis::Width));
        let ordinary = old.iter().find(|cell| !frame.once.contains(cell));
        let mut placed = Vec::new();
        let mut cells = Vec::new();
        for row in rows {
            for column in &columns {
                let cell = &old[row * size.cols + column];
                if placed.contains(&cell) {
                    cells.push(ordinary.unwrap_or(cell).clone());
                    continue;
                }
                if frame.once.contains(cell) {
                    placed.push(cell);
                }
                cells.push(cell.clone());
            }
        }
        *grid = rows_of(&cells, columns.len());
    }
}

/// Inserts copies of the `count` items from `at`, going round if there are fewer.
fn repeat_run<T: Clone>(items: &mut Vec<T>, at: usize, count: usize) {
    let at = at.min(items.len().saturating_sub(1));
    let copies: Vec<T> = items[at..].iter().cycle().take(count).cloned().collect();
    items.splice(at..at, copies);
}

/// A tree gains a path of new nodes. Another graph gains edges to its last node.
fn grow_graph(graph: &Graph, value: &mut Value, at: usize, count: usize, scopes: Scopes) {
    let nodes = graph.nodes(items(value), scopes.now).max(1);
    let Some(edges) = value.as_array_mut() else { return };
    let mut from = at as i64 % nodes;
    for added in 0..count as i64 {
        let to = if graph.edges.is_none() { nodes + added } else { nodes - 1 };
        let mut edge = vec![graph.first + from, graph.first + to];
        edge.extend(graph.weight.as_ref().map(|weight| *weight.at(scopes.now).start()));
        edges.push(edge.into());
        from = if graph.edges.is_none() { to } else { (from + 1) % nodes };
    }
}

/// The new nodes hang below the old ones.
fn grow_tree(tree: &Tree, value: &mut Value, at: usize, count: usize) {
    let Ok(mut nodes) = tree.branching.read(items(value)) else { return };
    let at = at.min(nodes.len().saturating_sub(1));
    let Some(node) = nodes.get(at) else { return };
    let leaf = Node { index: node.index, depth: usize::MAX };
    nodes.splice(at + 1..at + 1, std::iter::repeat_n(leaf, count));
    *value = tree.branching.write(&nodes, items(value));
}
