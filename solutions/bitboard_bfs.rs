//! Breadth-first search on bit masks: a slide is a scan for the nearest set bit.
//!
//! The obstacles are stored twice, a bit a cell, by rows and by columns, so one instruction looks
//! along 64 cells. And after a slide only the two slides across it are tried: going on is blocked,
//! and going back ends where the move before could have gone.
//!
//! Cost: O(RC + S(R + C) / 64) time for S stops on R rows and C columns. O(RC) memory.

type Cell = (usize, usize);

pub fn solution(board: Vec<String>) -> i32 {
    let (start, goal) = find_robot_and_goal(&board);
    let rows = Lines::obstacles(&board);
    let cols = rows.transposed(board.len(), board[0].len());
    let mut seen = Seen { cells: vec![false; board.len() * board[0].len()], width: board[0].len() };
    seen.insert(start);

    let slide_sideways = |(row, col)| rows.ends_around(row, col).map(|end| (row, end));
    let slide_upright = |(row, col)| cols.ends_around(col, row).map(|end| (end, col));
    // The stops to leave sideways and those to leave up or down, this turn and the next.
    let mut frontiers = [start; 4].map(Frontier::new);
    let [mut sideways, mut upright, mut next_sideways, mut next_upright] = frontiers.each_mut();
    let mut moves = 0;
    while !seen.contains(goal) {
        if sideways.count + upright.count == 0 {
            return -1;
        }
        next_upright.refill(sideways, slide_sideways, &mut seen);
        next_sideways.refill(upright, slide_upright, &mut seen);
        std::mem::swap(&mut sideways, &mut next_sideways);
        std::mem::swap(&mut upright, &mut next_upright);
        moves += 1;
    }
    moves
}

/// Stops first reached on the same turn: the first `count` of `slots`.
struct Frontier {
    slots: Vec<(u32, u32)>,
    count: usize,
}

impl Frontier {
    fn new((row, col): Cell) -> Self {
        Self { slots: vec![(row as u32, col as u32); 16], count: 1 }
    }

    /// Becomes the unseen cells that `slide` reaches from `previous`.
    fn refill(&mut self, previous: &Self, slide: impl Fn(Cell) -> [Cell; 2], seen: &mut Seen) {
        if self.slots.len() < 2 * previous.count {
            self.slots = vec![(0, 0); 3 * previous.count];
        }
        let mut count = 0;
        for &(row, col) in &previous.slots[..previous.count] {
            for end in slide((row as usize, col as usize)) {
                // Always write, and count only what is new: a branch here is often mispredicted.
                self.slots[count] = (end.0 as u32, end.1 as u32);
                count += usize::from(seen.insert(end));
            }
        }
        self.count = count;
    }
}

/// A byte a cell, which is quicker to test and set than a bit.
struct Seen {
    cells: Vec<bool>,
    width: usize,
}

impl Seen {
    fn contains(&self, (row, col): Cell) -> bool {
        self.cells[row * self.width + col]
    }

    /// Tells whether the cell is new.
    fn insert(&mut self, (row, col): Cell) -> bool {
        !std::mem::replace(&mut self.cells[row * self.width + col], true)
    }
}

/// Lines of bits, each `stride` words long, with at least one bit to spare at the end.
struct Lines {
    words: Vec<u64>,
    stride: usize,
}

impl Lines {
    fn full(count: usize, length: usize) -> Self {
        let stride = length / 64 + 1;
        Self { words: vec![!0; count * stride], stride }
    }

    /// The spare bits stay set, so the far edge is just another obstacle.
    fn obstacles(board: &[String]) -> Self {
        let mut lines = Self::full(board.len(), board[0].len());
        for (row, words) in board.iter().zip(lines.words.chunks_mut(lines.stride)) {
            let (whole, rest) = row.as_bytes().as_chunks::<64>();
            for (cells, word) in whole.iter().zip(&mut *words) {
                *word = !free_bits(cells);
            }
            words[whole.len()] = !free_bits(rest);
        }
        lines
    }

    /// The same bits by columns, flipped in blocks of 64 × 64.
    fn transposed(&self, height: usize, width: usize) -> Self {
        let mut flipped = Self::full(width, height);
        for down in 0..flipped.stride {
            for across in 0..self.stride {
                let mut block = [!0; 64];
                for (row, word) in (64 * down..height).zip(&mut block) {
                    *word = self.words[row * self.stride + across];
                }
                transpose(&mut block);
                for (col, &word) in (64 * across..width).zip(&block) {
                    flipped.words[col * flipped.stride + down] = word;
                }
            }
        }
        flipped
    }

    /// The first and the last place of the run of clear bits around `place`.
    #[inline(always)]
    fn ends_around(&self, line: usize, place: usize) -> [usize; 2] {
        let words = &self.words[line * self.stride..];
        let from_here = !0 << (place % 64);
        let (mut low, mut high) = (place / 64, place / 64);
        let (mut behind, mut ahead) = (words[low] & !from_here, words[high] & from_here);
        while behind == 0 && low > 0 {
            low -= 1;
            behind = words[low];
        }
        while ahead == 0 {
            high += 1;
            ahead = words[high];
        }
        let first = 64 * low + 64 - behind.leading_zeros() as usize;
        [first, 64 * high + ahead.trailing_zeros() as usize - 1]
    }
}

/// A set bit for each of up to 64 cells that is not an obstacle, read eight at a time.
#[inline(always)]
fn free_bits(cells: &[u8]) -> u64 {
    // Of the letters . R G D, only D has bit 1 clear.
    let (eights, rest) = cells.as_chunks::<8>();
    let mut bits = rest.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell >> 1 & 1));
    for &eight in eights.iter().rev() {
        let flags = u64::from_le_bytes(eight) >> 1 & 0x0101_0101_0101_0101;
        // The product gathers the eight flags in its top byte.
        bits = bits << 8 | flags.wrapping_mul(0x0102_0408_1020_4080) >> 56;
    }
    bits
}

/// Swaps the top right and bottom left quarters, then does so within each quarter, and so on.
fn transpose(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for square in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = square.split_at_mut(half);
            for (upper, lower) in top.iter_mut().zip(bottom) {
                let differing = (*upper >> half ^ *lower) & mask;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}

fn find_robot_and_goal(board: &[String]) -> (Cell, Cell) {
    let (mut robot, mut goal) = ((0, 0), (0, 0));
    for (row, cells) in board.iter().enumerate() {
        // R and G sort after . and D, and a maximum is computed many bytes at a time.
        if cells.bytes().fold(0, u8::max) > b'D' {
            robot = cells.find('R').map_or(robot, |col| (row, col));
            goal = cells.find('G').map_or(goal, |col| (row, col));
        }
    }
    (robot, goal)
}
