//! What a picture shows, in the picture's own rows and columns.

use super::window::{Crop, Window};
use super::{Figure, words};
use crate::ricochet::{Board, Cell, Direction, Lesson, Slide, Step, Truth, Walk};

const MAX_SLIDES: usize = 20;
/// How many of the stops nearest to an unreachable goal a cropped board tries to show.
const NEAR_STOPS: usize = 10;
const MAX_STEPS: usize = 999;
const MAX_STEPS_LISTED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Obstacle,
    Robot,
    Goal,
    Fold,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Sliding,
    Walking,
}

/// A straight line that ends on a numbered stop.
#[derive(Clone, Copy)]
pub struct Arrow {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    pub number: usize,
    /// Whether an obstacle or the edge is just past its end.
    pub is_stopped: bool,
}

/// The board once.
pub struct Panel {
    pub motion: Motion,
    pub title: &'static str,
    pub score: String,
    pub arrows: Vec<Arrow>,
    /// Where the robot can stop, when it cannot reach the goal.
    pub stops: Vec<Cell>,
    /// From the first illegal stop to where the robot really ends up.
    pub overrun: Option<Arrow>,
    /// Moves in words, each with its number if it has one.
    pub list: Vec<(Option<usize>, String)>,
}

pub struct Scene {
    pub window: Window,
    pub tiles: Vec<(Cell, Tile)>,
    pub panels: Vec<Panel>,
    /// What to learn from the panels, a paragraph each.
    pub findings: Vec<String>,
    pub footnote: Option<String>,
}

impl Scene {
    pub fn new(figure: &Figure, max_rows: usize, max_cols: usize) -> Self {
        let lesson @ Lesson { board, truth, walk } = figure.lesson;
        let walk = walk.as_ref().filter(|_| figure.with_walk);
        let window = choose_window(lesson, walk, Crop::new(board, max_rows, max_cols));
        let tiles = window.places().map(|(place, cell)| (place, tile(board, cell))).collect();
        let mut panels = vec![match truth {
            Truth::Path(slides) => path_panel(slides, &window),
            Truth::Unreachable(stops) => stops_panel(stops, &window),
        }];
        panels.extend(walk.map(|walk| walk_panel(walk, &window)));
        let findings = words::findings(lesson, figure.with_walk);
        let footnote = window.is_folded().then(|| words::folded(board));
        Self { window, tiles, panels, findings, footnote }
    }

    pub fn tile(&self, place: Cell) -> Tile {
        self.tiles[place.row * self.window.cols.len() + place.col].1
    }
}

fn tile(board: &Board, cell: Option<Cell>) -> Tile {
    match cell {
        None => Tile::Fold,
        Some(cell) if cell == board.robot => Tile::Robot,
        Some(cell) if cell == board.goal => Tile::Goal,
        Some(cell) if board.is_obstacle(cell) => Tile::Obstacle,
        Some(_) => Tile::Empty,
    }
}

/// Where a slide ends, and what ends it.
fn ending(slide: &Slide) -> impl Iterator<Item = Cell> + use<> {
    [slide.to].into_iter().chain(slide.obstacle)
}

fn choose_window(lesson: &Lesson, walk: Option<&Walk>, mut crop: Crop) -> Window {
    let Lesson { board, truth, .. } = lesson;
    let around = |cell| Direction::ALL.into_iter().filter_map(move |to| board.neighbour(cell, to));
    crop.keep([board.robot, board.goal]);
    if let Some((_, step)) = walk.and_then(Walk::first_illegal) {
        crop.keep(ending(&step.slide).chain([step.slide.from, step.to]));
    }
    match truth {
        Truth::Path(slides) => {
            slides.iter().take(MAX_SLIDES).all(|slide| crop.try_keep(ending(slide)));
        }
        Truth::Unreachable(stops) => {
            crop.keep(around(board.goal));
            for approach in lesson.approaches() {
                let behind = board.neighbour(approach.from, approach.direction.opposite());
                crop.try_keep(behind.into_iter().chain([approach.from]));
            }
            let mut stops = stops.clone();
            stops.sort_by_key(|stop| stop.distance(board.goal));
            for &stop in stops.iter().take(NEAR_STOPS) {
                crop.try_keep(around(stop).filter(|&cell| board.is_obstacle(cell)).chain([stop]));
            }
        }
    }
    if let Some(walk) = walk {
        let turns = walk.steps.chunk_by(|a, b| a.slide.direction == b.slide.direction);
        turns.filter_map(<[Step]>::last).all(|turn| crop.try_keep([turn.to]));
    }
    crop.try_keep(around(board.robot));
    crop.try_keep(around(board.goal));
    crop.finish()
}

impl Panel {
    fn new(motion: Motion, score: String) -> Self {
        let title = match motion {
            Motion::Sliding => "Sliding, by the rules",
            Motion::Walking => "Walking one cell a move",
        };
        Self { motion, title, score, arrows: vec![], stops: vec![], overrun: None, list: vec![] }
    }
}

fn path_panel(slides: &[Slide], window: &Window) -> Panel {
    let mut panel = Panel::new(Motion::Sliding, words::moves(slides.len()));
    let arrow = |(number, slide): (usize, &Slide)| {
        slide.obstacle.map_or(Some(slide.to), |obstacle| window.place(obstacle))?;
        let (from, to) = (window.place(slide.from)?, window.place(slide.to)?);
        Some(Arrow { from, to, direction: slide.direction, number, is_stopped: true })
    };
    panel.arrows = (1..=MAX_SLIDES).zip(slides).map_while(arrow).collect();
    let drawn = panel.arrows.len();
    panel.list = (1..=drawn).zip(slides).map(|(n, slide)| (Some(n), words::slide(slide))).collect();
    panel.list.extend(words::more_moves(slides.len(), drawn, drawn).map(|line| (None, line)));
    panel
}

fn stops_panel(stops: &[Cell], window: &Window) -> Panel {
    let mut panel = Panel::new(Motion::Sliding, "impossible".to_owned());
    panel.stops = stops.iter().filter_map(|&stop| window.place(stop)).collect();
    panel.list = vec![(None, words::stops(stops.len(), panel.stops.len()))];
    panel
}

fn walk_panel(walk: &Walk, window: &Window) -> Panel {
    let total = walk.steps.len();
    let mut panel = Panel::new(Motion::Walking, words::moves(total));
    panel.arrows = walk_arrows(walk, window);
    let illegal = walk.first_illegal();
    panel.overrun = illegal.and_then(|(number, Step { to, slide })| {
        let (from, to) = (window.place(to)?, window.place(slide.to)?);
        Some(Arrow { from, to, direction: slide.direction, number, is_stopped: true })
    });

    let listed = match illegal {
        Some((number, _)) if total > MAX_STEPS_LISTED => number,
        _ => total,
    };
    let listed = listed.min(MAX_STEPS_LISTED);
    let drawn = panel.arrows.last().map_or(0, |arrow| arrow.number);
    panel.list = (1..=listed).zip(&walk.steps).map(|(n, s)| (Some(n), words::step(s))).collect();
    panel.list.extend(words::more_moves(total, listed, drawn).map(|line| (None, line)));
    panel
}

/// An arrow to each stop in view, until the walk turns inside a fold.
fn walk_arrows(walk: &Walk, window: &Window) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    let mut tail: Option<(Cell, Direction)> = None;
    for (number, step) in (1..=MAX_STEPS).zip(&walk.steps) {
        let direction = step.slide.direction;
        tail = tail.or_else(|| Some((window.place(step.slide.from)?, direction)));
        let Some((from, _)) = tail.filter(|&(_, heading)| heading == direction) else { break };
        if let Some(to) = window.place(step.to) {
            arrows.push(Arrow { from, to, direction, number, is_stopped: step.is_legal() });
            tail = None;
        }
    }
    arrows
}
