//! It uses the number of rows as the width too, as if every board were square.
//!
//! The search itself is a sound breadth-first search over slides. On a wide board the robot stops
//! at an edge that is not there; on a tall one it runs off the end of a row and panics.
//!
//! Cost: O(R³) time and O(R²) memory on R rows.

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

fn slide(board: &[String], mut cell: Cell, (down, right): (isize, isize)) -> Cell {
    let size = board.len();
    loop {
        let (row, col) = (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right));
        // The mistake: `col` should be compared with the length of a row.
        if row >= size || col >= size || board[row].as_bytes()[col] == b'D' {
            return cell;
        }
        cell = (row, col);
    }
}

fn find_robot(board: &[String]) -> Cell {
    let robot = board.iter().enumerate().find_map(|(row, cells)| Some((row, cells.find('R')?)));
    robot.expect("the board has a robot")
}
