//! Boards for timing.
//!
//! A random goal is seldom a stop, so random boards mostly answer -1, often after a few moves.
//! Each family places the robot and the goal so that a search has real work of one kind.

use fastrand::Rng;

use super::search::Search;
use super::{Board, Cell, Direction};

pub struct Family {
    pub name: &'static str,
    build: fn(usize, &mut Rng) -> Board,
}

impl Family {
    /// The rows of a board of `size` × `size`, or of 3 × 3 if `size` is less.
    pub fn board(&self, size: usize, rng: &mut Rng) -> Vec<String> {
        (self.build)(size.max(3), rng).to_rows()
    }
}

pub const FAMILIES: &[Family] = &[
    Family { name: "sparse", build: |size, rng| solvable(size, rng, 1) },
    Family { name: "dense", build: |size, rng| solvable(size, rng, 20) },
    Family { name: "long", build: winding },
    Family { name: "unreachable", build: unreachable },
    Family { name: "corridors", build: corridors },
];

/// A board whose goal is the stop that takes the most moves.
fn solvable(size: usize, rng: &mut Rng, percent: u8) -> Board {
    let (mut board, stops) = scatter(size, rng, |_| percent);
    board.goal = stops[stops.len() - 1];
    board
}

/// A board whose goal has nothing next to it, so that no slide ends there.
fn unreachable(size: usize, rng: &mut Rng) -> Board {
    let goal = Cell { row: rng.usize(1..size - 1), col: rng.usize(1..size - 1) };
    loop {
        let (board, _) = scatter(size, rng, |cell| if cell.distance(goal) <= 1 { 0 } else { 5 });
        if board.robot != goal {
            return Board { goal, ..board };
        }
    }
}

/// Obstacles at each cell's `percent` chance, a robot that can move, and its stops. A start may
/// be caught in a pocket, so this keeps the best of a few. The goal is left to the caller.
fn scatter(size: usize, rng: &mut Rng, percent: impl Fn(Cell) -> u8) -> (Board, Vec<Cell>) {
    const STARTS: usize = 4;
    let cell = |index| Cell { row: index / size, col: index % size };
    loop {
        let obstacles = (0..size * size).map(|index| rng.u8(..100) < percent(cell(index)));
        let obstacles = obstacles.collect();
        let mut board = Board { rows: size, cols: size, robot: cell(0), goal: cell(0), obstacles };
        let mut best = Vec::new();
        for _ in 0..STARTS {
            board.robot = cell(rng.usize(..size * size));
            if !board.is_obstacle(board.robot) {
                best = std::cmp::max_by_key(best, Search::new(&board).stops(), Vec::len);
            }
        }
        if let [robot, _, ..] = best[..] {
            return (Board { robot, ..board }, best);
        }
    }
}

/// Rows that are clear from edge to edge, with zigzags between them that let the robot stop on
/// every second cell. A search that slides cell by cell rescans the row from each of those stops.
fn corridors(size: usize, rng: &mut Rng) -> Board {
    // The zigzag works whatever stands on a `?`.
    const TILE: [&[u8; 4]; 5] = [b"....", b".?D?", b".D..", b"...D", b"D?.?"];
    let mut obstacles = Vec::with_capacity(size * size);
    for row in 0..size {
        for col in 0..size {
            let letter = TILE[row % 5][col % 4];
            obstacles.push(if letter == b'?' { rng.bool() } else { letter == b'D' });
        }
    }
    let robot = Cell { row: 0, col: 0 };
    let board = Board { rows: size, cols: size, robot, goal: robot, obstacles };
    Board { goal: Search::new(&board).stops().pop().unwrap_or(robot), ..board }
}

/// One passage with a move for every bend: the deepest branch of a random depth-first maze.
fn winding(size: usize, rng: &mut Rng) -> Board {
    let robot = Cell { row: 0, col: 0 };
    let obstacles = vec![true; size * size];
    let mut board = Board { rows: size, cols: size, robot, goal: robot, obstacles };
    // Rooms are the cells of even row and column, and the cell between two rooms is a door.
    let mut came_from: Vec<Option<Direction>> = vec![None; size * size];
    let mut branch = vec![robot];
    let mut deepest = 0;
    while let Some(&room) = branch.last() {
        if branch.len() > deepest {
            board.goal = room;
            deepest = branch.len();
        }
        let mut directions = Direction::ALL;
        rng.shuffle(&mut directions);
        let unvisited = directions.into_iter().find_map(|direction| {
            let next = board.neighbour(board.neighbour(room, direction)?, direction)?;
            (next != robot && came_from[board.index(next)].is_none()).then_some((next, direction))
        });
        if let Some((next, direction)) = unvisited {
            came_from[board.index(next)] = Some(direction.opposite());
            branch.push(next);
        } else {
            branch.pop();
        }
    }

    // A door has no entry of its own, so the way back goes straight through it.
    let mut at = Some(board.goal);
    let mut back = Direction::Up;
    while let Some(cell) = at {
        let index = board.index(cell);
        board.obstacles[index] = false;
        back = came_from[index].unwrap_or(back);
        at = if cell == robot { None } else { board.neighbour(cell, back) };
    }
    board
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ricochet::Analysis;

    fn boards(name: &str, size: usize) -> impl Iterator<Item = Board> {
        let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
        (0..8).map(move |seed| {
            let rows = family.board(size, &mut Rng::with_seed(seed));
            Board::parse(rows.iter().map(String::as_str)).unwrap()
        })
    }

    fn obstacle_count(board: &Board) -> usize {
        board.obstacles.iter().filter(|&&obstacle| obstacle).count()
    }

    /// The cells that a cell-by-cell search passes, for each cell of the board.
    fn rescans(board: &Board) -> f64 {
        let stops = Search::new(board).stops();
        let slides = stops.iter().flat_map(|&stop| Direction::ALL.map(|to| board.slide(stop, to)));
        let passed: usize = slides.map(|slide| slide.from.distance(slide.to)).sum();
        passed as f64 / board.obstacles.len() as f64
    }

    #[test]
    fn boards_of_any_size_are_valid_and_only_unreachable_ones_answer_minus_1() {
        for Family { name, .. } in FAMILIES {
            for size in (3..20).chain([64, 101]) {
                for board in boards(name, size) {
                    assert_eq!((board.rows, board.cols), (size, size));
                    let answer = Analysis::new(board).answer();
                    assert_eq!(answer == -1, *name == "unreachable", "{name} {size}");
                }
            }
        }
    }

    #[test]
    fn a_seed_decides_the_board_at_sizes_past_the_limits_too() {
        for family in FAMILIES {
            let board = |size, seed| family.board(size, &mut Rng::with_seed(seed));
            assert_eq!(board(30, 1), board(30, 1));
            assert_ne!(board(30, 1), board(30, 2));
            assert!(Board::parse(board(500, 1).iter().map(String::as_str)).is_some());
        }
    }

    #[test]
    fn sparse_and_dense_boards_have_their_share_of_obstacles() {
        assert!(boards("sparse", 100).all(|board| (60..140).contains(&obstacle_count(&board))));
        assert!(boards("dense", 100).all(|board| (1850..2150).contains(&obstacle_count(&board))));
    }

    #[test]
    fn long_answers_grow_with_the_area() {
        for size in [3, 10, 30, 100, 200] {
            for board in boards("long", size) {
                let answer = Analysis::new(board).answer() as usize;
                assert!(answer >= (size * size / 25).max(3), "{answer} moves at size {size}");
            }
        }
    }

    #[test]
    fn an_unreachable_goal_leaves_much_to_search() {
        for board in boards("unreachable", 100) {
            let stops = Search::new(&board).stops().len();
            assert!(stops > 500, "{stops} stops");
        }
    }

    #[test]
    fn corridors_are_rescanned_more_often_the_longer_they_are() {
        for size in [50, 100, 200] {
            for board in boards("corridors", size) {
                assert!(rescans(&board) > size as f64 / 12.0, "{} at {size}", rescans(&board));
            }
        }
        assert!(boards("dense", 200).all(|board| rescans(&board) < 4.0));
    }
}
