//! Breadth-first search with direction vectors, and (position, moves) in the queue.
//!
//! The nodes are the cells where the robot can stop, and an edge is one whole slide. Cells leave
//! the queue in order of their moves, so the first visit to the goal is the shortest.
//!
//! Cost: O(RC(R + C)) time on R rows and C columns, since every stop rescans its row and its
//! column. O(RC) memory.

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
            let (row, col) = slide(&board, cell, direction);
            if !seen[row][col] {
                seen[row][col] = true;
                queue.push_back(((row, col), moves + 1));
            }
        }
    }
    -1
}

/// Keeps going until the next cell is an obstacle or off the board.
fn slide(board: &[String], mut cell: Cell, (down, right): (isize, isize)) -> Cell {
    loop {
        // A step back from 0 wraps to a huge index, which is off the board too.
        let (row, col) = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
        match board.get(row).and_then(|cells| cells.as_bytes().get(col)) {
            None | Some(b'D') => return cell,
            Some(_) => cell = (row, col),
        }
    }
}

fn find_robot(board: &[String]) -> Cell {
    let robot = board.iter().enumerate().find_map(|(row, cells)| Some((row, cells.find('R')?)));
    robot.expect("the board has a robot")
}
