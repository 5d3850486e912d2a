//! Tabulate every cell's four stops, then search breadth-first by looking them up.
//!
//! A slide from a cell ends where the same slide from its neighbour ends, unless that neighbour
//! is blocked. So one sweep forwards and one backwards fill the table.
//!
//! Cost: O(RC) time and memory on R rows and C columns. The table is paid for in full, even when
//! the search visits only a few cells.

use std::collections::VecDeque;

const UP: usize = 0;
const DOWN: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

pub fn solution(board: Vec<String>) -> i32 {
    // A cell is numbered row * width + column.
    let cells = board.concat();
    let start = cells.find('R').expect("the board has a robot");
    let goal = cells.find('G').expect("the board has a goal");
    let stops = tabulate(cells.as_bytes(), board[0].len());

    let mut moves = vec![-1; cells.len()];
    moves[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        if cell == goal {
            break;
        }
        for stop in stops[cell].map(|stop| stop as usize) {
            if moves[stop] == -1 {
                moves[stop] = moves[cell] + 1;
                queue.push_back(stop);
            }
        }
    }
    moves[goal]
}

/// For each cell, the cell where a slide ends in each direction.
fn tabulate(cells: &[u8], width: usize) -> Vec<[u32; 4]> {
    let height = cells.len() / width;
    let mut stops: Vec<[u32; 4]> = (0..cells.len() as u32).map(|cell| [cell; 4]).collect();
    let mut follow = |cell: usize, neighbour: usize, direction: usize| {
        if cells[neighbour] != b'D' {
            stops[cell][direction] = stops[neighbour][direction];
        }
    };
    for row in 0..height {
        for col in 0..width {
            let cell = row * width + col;
            if row > 0 {
                follow(cell, cell - width, UP);
            }
            if col > 0 {
                follow(cell, cell - 1, LEFT);
            }
        }
    }
    for row in (0..height).rev() {
        for col in (0..width).rev() {
            let cell = row * width + col;
            if row + 1 < height {
                follow(cell, cell + width, DOWN);
            }
            if col + 1 < width {
                follow(cell, cell + 1, RIGHT);
            }
        }
    }
    stops
}
