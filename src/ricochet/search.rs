//! Every cell where the robot can stop, and the shortest way to each.

use super::{Board, Cell, Direction, Slide};

struct Stop {
    cell: Cell,
    /// The number of the stop before this one, and the way from there.
    arrival: Option<(usize, Direction)>,
}

/// A finished breadth-first search from the robot.
pub struct Search<'a> {
    board: &'a Board,
    stops: Vec<Stop>,
}

impl<'a> Search<'a> {
    /// Takes time in proportion to the board, so that boards which are slow to solve are still
    /// quick to build.
    pub fn new(board: &'a Board) -> Self {
        let mut stops = vec![Stop { cell: board.robot, arrival: None }];
        let mut seen = vec![false; board.obstacles.len()];
        let mut swept = vec![[false; 4]; board.obstacles.len()];
        seen[board.index(board.robot)] = true;
        let mut number = 0;
        while let Some(from) = stops.get(number).map(|stop| stop.cell) {
            for direction in Direction::ALL {
                if let Some(cell) = sweep(board, from, direction, &mut swept)
                    && !std::mem::replace(&mut seen[board.index(cell)], true)
                {
                    stops.push(Stop { cell, arrival: Some((number, direction)) });
                }
            }
            number += 1;
        }
        Self { board, stops }
    }

    /// The start, then the other stops by their number of moves.
    pub fn stops(&self) -> Vec<Cell> {
        self.stops.iter().map(|stop| stop.cell).collect()
    }

    pub fn path_to_goal(&self) -> Option<Vec<Slide>> {
        let mut stop = self.stops.iter().find(|stop| stop.cell == self.board.goal)?;
        let mut path = Vec::new();
        while let Some((previous, direction)) = stop.arrival {
            stop = &self.stops[previous];
            path.push(self.board.slide(stop.cell, direction));
        }
        path.reverse();
        Some(path)
    }
}

/// Where a slide ends, or `None` if it joins an earlier slide, whose end is known.
fn sweep(board: &Board, from: Cell, direction: Direction, swept: &mut [[bool; 4]]) -> Option<Cell> {
    let mut cell = from;
    while !std::mem::replace(&mut swept[board.index(cell)][direction as usize], true) {
        match board.step(cell, direction) {
            Some(next) => cell = next,
            None => return Some(cell),
        }
    }
    None
}
