//! Breadth-first search, one turn at a time, with a slide routine for each direction.
//!
//! At the start of a turn the queue holds exactly the cells first reached in `turn` moves, so one
//! counter serves them all.
//!
//! Cost: O(RC(R + C)) time on R rows and C columns, since every stop rescans its row and its
//! column. O(RC) memory.

use std::collections::VecDeque;

type Cell = (usize, usize);

pub fn solution(board: Vec<String>) -> i32 {
    let grid: Vec<&[u8]> = board.iter().map(|row| row.as_bytes()).collect();
    let start = find_robot(&grid);
    let mut seen = vec![vec![false; grid[0].len()]; grid.len()];
    seen[start.0][start.1] = true;
    let mut queue = VecDeque::from([start]);

    let mut turn = 0;
    while !queue.is_empty() {
        for _ in 0..queue.len() {
            let cell = queue.pop_front().expect("the queue holds this turn's cells");
            if grid[cell.0][cell.1] == b'G' {
                return turn;
            }
            let stops = [up(&grid, cell), down(&grid, cell), left(&grid, cell), right(&grid, cell)];
            for (row, col) in stops {
                if !seen[row][col] {
                    seen[row][col] = true;
                    queue.push_back((row, col));
                }
            }
        }
        turn += 1;
    }
    -1
}

fn up(grid: &[&[u8]], (mut row, col): Cell) -> Cell {
    while row > 0 && grid[row - 1][col] != b'D' {
        row -= 1;
    }
    (row, col)
}

fn down(grid: &[&[u8]], (mut row, col): Cell) -> Cell {
    while row + 1 < grid.len() && grid[row + 1][col] != b'D' {
        row += 1;
    }
    (row, col)
}

fn left(grid: &[&[u8]], (row, mut col): Cell) -> Cell {
    while col > 0 && grid[row][col - 1] != b'D' {
        col -= 1;
    }
    (row, col)
}

fn right(grid: &[&[u8]], (row, mut col): Cell) -> Cell {
    while col + 1 < grid[row].len() && grid[row][col + 1] != b'D' {
        col += 1;
    }
    (row, col)
}

fn find_robot(grid: &[&[u8]]) -> Cell {
    for (row, cells) in grid.iter().enumerate() {
        if let Some(col) = cells.iter().position(|&cell| cell == b'R') {
            return (row, col);
        }
    }
    panic!("the board has no robot");
}
