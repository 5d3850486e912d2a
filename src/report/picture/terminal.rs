//! The picture in box-drawing characters. Colour only repeats what the shapes say.

use super::scene::{Arrow, Motion, Panel, Scene, Tile};
use super::text_canvas::{Ink, TextCanvas};
use super::{Figure, words};
use crate::ricochet::{Cell, Direction};

/// Characters and lines from one cell to the next, which leaves room for an arrow between.
const PITCH: (usize, usize) = (4, 2);
const MAX_ROWS: usize = 15;
const MAX_COLS: usize = 24;
const MIN_PANEL: usize = 36;
const GAP: usize = 3;

pub fn terminal(figure: &Figure, columns: usize) -> Vec<String> {
    let margin = figure.analysis.board.rows.to_string().len() + 1;
    let max_cols = (columns.saturating_sub(margin + 3) / PITCH.0).min(MAX_COLS);
    let scene = Scene::new(figure, MAX_ROWS, max_cols);
    let width = (margin + 3 + PITCH.0 * scene.window.cols.len()).max(MIN_PANEL.min(columns));
    let side_by_side = 2 * width + GAP <= columns;

    let mut canvas = TextCanvas::default();
    let mut bottom = canvas.paragraph(0, 0, words::RULES, columns, Ink::Plain);
    let mut top = bottom + 1;
    for (index, panel) in scene.panels.iter().enumerate() {
        let left = if side_by_side { index * (width + GAP) } else { 0 };
        let grid = Grid { scene: &scene, left, top: top + 2, margin };
        bottom = bottom.max(draw_panel(&mut canvas, &grid, panel, width));
        if !side_by_side {
            top = bottom + 1;
        }
    }
    bottom = draw_legend(&mut canvas, &scene, bottom + 1, columns);
    if let Some(footnote) = &scene.footnote {
        bottom = canvas.paragraph(0, bottom, footnote, columns, Ink::Plain);
    }
    for finding in &scene.findings {
        bottom = canvas.paragraph(0, bottom + 1, finding, columns, Ink::Strong);
    }
    canvas.lines()
}

/// Where a board is on the canvas: `top` is the upper side of its frame.
struct Grid<'a> {
    scene: &'a Scene,
    left: usize,
    top: usize,
    margin: usize,
}

impl Grid<'_> {
    fn centre(&self, place: Cell) -> (usize, usize) {
        (self.left + self.margin + 3 + PITCH.0 * place.col, self.top + 1 + PITCH.1 * place.row)
    }

    fn bottom(&self) -> usize {
        self.top + PITCH.1 * self.scene.window.rows.len()
    }
}

/// Returns the line below the panel.
fn draw_panel(canvas: &mut TextCanvas, grid: &Grid, panel: &Panel, width: usize) -> usize {
    let ink = match panel.motion {
        Motion::Sliding => Ink::Slide,
        Motion::Walking => Ink::Walk,
    };
    canvas.write(grid.left, grid.top - 2, &format!("{}: {}", panel.title, panel.score), ink);
    draw_board(canvas, grid);
    for arrow in &panel.arrows {
        draw_arrow(canvas, grid, arrow, ink);
    }
    for &(place, tile) in &grid.scene.tiles {
        if matches!(tile, Tile::Robot | Tile::Goal) {
            draw_label(canvas, grid, place, "", ink);
        }
    }
    for &place in &panel.stops {
        draw_label(canvas, grid, place, "o", ink);
    }
    for arrow in &panel.arrows {
        draw_label(canvas, grid, arrow.to, &arrow.number.to_string(), ink);
    }
    if let Some(Arrow { from, number, .. }) = panel.overrun {
        let text = match letter(grid.scene.tile(from)) {
            Some(letter) => format!("[{letter}]"),
            None => format!("[{number}]"),
        };
        canvas.centred(grid.centre(from), &text, Ink::Fault);
    }

    let mut line = grid.bottom() + 1;
    for (number, text) in &panel.list {
        let is_illegal = number.is_some() && *number == panel.overrun.map(|run| run.number);
        let text = number.map_or(text.clone(), |number| format!("{number:>2}. {text}"));
        let ink = if is_illegal { Ink::Fault } else { Ink::Plain };
        line = canvas.paragraph(grid.left, line, &text, width, ink);
    }
    line
}

fn letter(tile: Tile) -> Option<&'static str> {
    match tile {
        Tile::Robot => Some("R"),
        Tile::Goal => Some("G"),
        Tile::Empty | Tile::Obstacle | Tile::Fold => None,
    }
}

/// The robot and the goal keep their letters.
fn draw_label(canvas: &mut TextCanvas, grid: &Grid, place: Cell, text: &str, ink: Ink) {
    match letter(grid.scene.tile(place)) {
        Some(letter) => canvas.centred(grid.centre(place), letter, Ink::Strong),
        None => canvas.centred(grid.centre(place), text, ink),
    }
}

fn draw_board(canvas: &mut TextCanvas, grid: &Grid) {
    let window = &grid.scene.window;
    for (col, line) in window.cols.iter().enumerate() {
        let (x, _) = grid.centre(Cell { row: 0, col });
        canvas.centred((x, grid.top - 1), &words::line_label(*line), Ink::Faint);
    }
    for (row, line) in window.rows.iter().enumerate() {
        let (_, y) = grid.centre(Cell { row, col: 0 });
        canvas.write(
            grid.left,
            y,
            &format!("{:>1$}", words::line_label(*line), grid.margin - 1),
            Ink::Faint,
        );
    }
    let inside = PITCH.0 * window.cols.len() + 1;
    for y in grid.top..=grid.bottom() {
        let [first, fill, last] = match y {
            _ if y == grid.top => ["┌", "─", "┐"],
            _ if y == grid.bottom() => ["└", "─", "┘"],
            _ => ["│", " ", "│"],
        };
        let side = [first, &fill.repeat(inside), last].concat();
        canvas.write(grid.left + grid.margin, y, &side, Ink::Plain);
    }
    for &(place, tile) in &grid.scene.tiles {
        match tile {
            Tile::Obstacle => canvas.centred(grid.centre(place), "███", Ink::Plain),
            Tile::Empty => canvas.centred(grid.centre(place), "·", Ink::Faint),
            Tile::Robot | Tile::Goal | Tile::Fold => {}
        }
    }
}

fn draw_arrow(canvas: &mut TextCanvas, grid: &Grid, arrow: &Arrow, ink: Ink) {
    let from = grid.centre(arrow.from);
    let to = grid.centre(arrow.to);
    let (shaft, across) =
        if arrow.direction.is_horizontal() { ('─', '│') } else { ('│', '─') };
    for y in from.1.min(to.1)..=from.1.max(to.1) {
        for x in from.0.min(to.0)..=from.0.max(to.0) {
            let spot = canvas.spot(x, y);
            *spot = (if spot.0 == across { '┼' } else { shaft }, ink);
        }
    }
    match arrow.direction {
        Direction::Left => canvas.write(to.0 + 1, to.1, " ←", ink),
        Direction::Right => canvas.write(to.0 - 2, to.1, "→ ", ink),
        Direction::Up => canvas.write(to.0, to.1 + 1, "↑", ink),
        Direction::Down => canvas.write(to.0, to.1 - 1, "↓", ink),
    }
}

/// Returns the line below the legend.
fn draw_legend(canvas: &mut TextCanvas, scene: &Scene, top: usize, columns: usize) -> usize {
    let mut entries = vec![
        ("R", Ink::Strong, "robot"),
        ("G", Ink::Strong, "goal"),
        ("███", Ink::Plain, "obstacle (D)"),
    ];
    if scene.has_stops() {
        entries.push(("o", Ink::Slide, "possible stop"));
    }
    if scene.has_illegal_stop() {
        entries.push(("[ ]", Ink::Fault, "first illegal stop"));
    }
    let mut x = 0;
    let mut y = top;
    for (sign, ink, meaning) in entries {
        let indent = sign.chars().count() + 1;
        if x > 0 && x + indent + meaning.len() > columns {
            x = 0;
            y += 1;
        }
        canvas.write(x, y, sign, ink);
        canvas.write(x + indent, y, meaning, Ink::Plain);
        x += indent + meaning.len() + GAP;
    }
    y + 1
}
