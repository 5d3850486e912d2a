//! It moves the robot one cell a turn instead of sliding it until something stops it.
//!
//! This is the usual breadth-first search of a grid maze, which ChatGPT offered for this puzzle.
//! It answers 4 on both examples, where 7 and -1 are right.
//!
//! Cost: O(RC) time and memory on R rows and C columns.

use std::collections::VecDeque;

type Cell = (usize, usize);

const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub fn solution(board: Vec<String>) -> i32 {
    let start = find_robot(&board);
    let mut seen = vec![vec![false; board[0].len()]; board.len()];
    seen[start.0][start.1] = true;
    let mut queue = VecDeque::from([(start, 0)]);

    while let Some((cell, moves)) = queue.pop_front() {
        if board[cell.0].as_bytes()[cell.1] == b'G' {
            return moves;
        }
        for direction in DIRECTIONS {
            let (row, col) = step(&board, cell, direction);
            if !seen[row][col] {
                seen[row][col] = true;
                queue.push_back(((row, col), moves + 1));
            }
        }
    }
    -1
}

/// The mistake: `slide` in tuple_queue_bfs.rs repeats this until the way is blocked.
fn step(board: &[String], cell: Cell, (down, right): (isize, isize)) -> Cell {
    let (row, col) = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
    match board.get(row).and_then(|cells| cells.as_bytes().get(col)) {
        None | Some(b'D') => cell,
        Some(_) => (row, col),
    }
}

fn find_robot(board: &[String]) -> Cell {
    let robot = board.iter().enumerate().find_map(|(row, cells)| Some((row, cells.find('R')?)));
    robot.expect("the board has a robot")
}
