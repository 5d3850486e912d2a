//! The board, and the rule for one move.

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

impl Cell {
    pub fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The change of row and of column.
    pub fn offset(self) -> (isize, isize) {
        match self {
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
        }
    }

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// One legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub from: Cell,
    pub to: Cell,
    pub direction: Direction,
    /// The obstacle that ends it, or `None` for the edge.
    pub obstacle: Option<Cell>,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub rows: usize,
    pub cols: usize,
    pub robot: Cell,
    pub goal: Cell,
    pub(super) obstacles: Vec<bool>,
}

impl Board {
    /// `None` unless the rows are a rectangle of `.` and `D` with one `R` and one `G`.
    pub fn parse<'a>(rows: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let rows: Vec<&str> = rows.into_iter().collect();
        let cols = rows.first()?.len();
        let cells = rows.concat();
        if rows.iter().any(|row| row.len() != cols) || cells.contains(|c| !".DRG".contains(c)) {
            return None;
        }
        let only = |letter| {
            let index = cells.find(letter).filter(|&first| cells.rfind(letter) == Some(first))?;
            Some(Cell { row: index / cols, col: index % cols })
        };
        let obstacles = cells.bytes().map(|cell| cell == b'D').collect();
        Some(Self { rows: rows.len(), cols, robot: only('R')?, goal: only('G')?, obstacles })
    }

    pub fn to_rows(&self) -> Vec<String> {
        let rows = 0..self.rows;
        rows.map(|row| (0..self.cols).map(|col| self.letter(Cell { row, col })).collect()).collect()
    }

    fn letter(&self, cell: Cell) -> char {
        if cell == self.robot {
            'R'
        } else if cell == self.goal {
            'G'
        } else if self.is_obstacle(cell) {
            'D'
        } else {
            '.'
        }
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    pub fn is_obstacle(&self, cell: Cell) -> bool {
        self.obstacles[self.index(cell)]
    }

    /// The next cell, unless that is off the board.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = direction.offset();
        let row = cell.row.checked_add_signed(down)?;
        let col = cell.col.checked_add_signed(right)?;
        (row < self.rows && col < self.cols).then_some(Cell { row, col })
    }

    /// The next cell, unless the way is blocked.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.neighbour(cell, direction).filter(|&next| !self.is_obstacle(next))
    }

    pub fn slide(&self, from: Cell, direction: Direction) -> Slide {
        let mut to = from;
        while let Some(next) = self.step(to, direction) {
            to = next;
        }
        Slide { from, to, direction, obstacle: self.neighbour(to, direction) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_passes_the_goal_and_ends_at_an_obstacle_or_the_edge() {
        let board = Board::parse(["RG.D", "....", "...."]).unwrap();
        let right = board.slide(board.robot, Direction::Right);
        assert_eq!(right.to, Cell { row: 0, col: 2 });
        assert_eq!(right.obstacle, Some(Cell { row: 0, col: 3 }));
        let down = board.slide(board.robot, Direction::Down);
        assert_eq!((down.to, down.obstacle), (Cell { row: 2, col: 0 }, None));
        assert_eq!(board.slide(board.robot, Direction::Up).to, board.robot);
        assert_eq!(board.to_rows(), ["RG.D", "....", "...."]);
    }

    #[test]
    fn other_text_is_not_a_board() {
        for text in ["", "R..", "RGG", "RGR", "RG. ..", "RGx", "RG로"] {
            assert!(Board::parse(text.split(' ')).is_none(), "{text}");
        }
    }
}
