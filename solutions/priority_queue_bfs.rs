//! Dijkstra's algorithm: a heap hands out the stop with the fewest moves first.
//!
//! A cell is settled when it leaves the heap, so it may wait there several times. The heap would
//! earn its keep if slides had different costs; here each costs 1, and a plain queue keeps the
//! same order for free.
//!
//! Cost: O(RC(R + C + log RC)) time on R rows and C columns. O(RC) memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Cell = (usize, usize);

pub fn solution(board: Vec<String>) -> i32 {
    let mut settled = vec![vec![false; board[0].len()]; board.len()];
    // BinaryHeap pops its largest item, hence Reverse.
    let mut heap = BinaryHeap::from([Reverse((0, find_robot(&board)))]);

    while let Some(Reverse((moves, (row, col)))) = heap.pop() {
        if board[row].as_bytes()[col] == b'G' {
            return moves;
        }
        if settled[row][col] {
            continue;
        }
        settled[row][col] = true;
        for stop in stops(&board, (row, col)) {
            if !settled[stop.0][stop.1] {
                heap.push(Reverse((moves + 1, stop)));
            }
        }
    }
    -1
}

/// The two ends of the free stretch of the cell's column, and the two of its row.
fn stops(board: &[String], (row, col): Cell) -> [Cell; 4] {
    let is_free = |row: usize, col: usize| board[row].as_bytes()[col] != b'D';
    let up = (0..row).rev().take_while(|&row| is_free(row, col)).count();
    let down = (row + 1..board.len()).take_while(|&row| is_free(row, col)).count();
    let left = (0..col).rev().take_while(|&col| is_free(row, col)).count();
    let right = (col + 1..board[row].len()).take_while(|&col| is_free(row, col)).count();
    [(row - up, col), (row + down, col), (row, col - left), (row, col + right)]
}

fn find_robot(board: &[String]) -> Cell {
    let robot = board.iter().enumerate().find_map(|(row, cells)| Some((row, cells.find('R')?)));
    robot.expect("the board has a robot")
}
