//! All that there is to say about one board: what sliding achieves, and what walking claims.

use super::search::Search;
use super::{Board, Cell, Direction, Slide, Walk};

#[derive(Clone, Debug)]
pub enum Route {
    /// A shortest path to the goal.
    Shortest(Vec<Slide>),
    /// Every cell where the robot can stop, its start included.
    Unreachable(Vec<Cell>),
}

#[derive(Clone, Debug)]
pub struct Analysis {
    pub board: Board,
    pub route: Route,
    pub walk: Option<Walk>,
}

impl Analysis {
    pub fn new(board: Board) -> Self {
        let search = Search::new(&board);
        let route = match search.path_to_goal() {
            Some(path) => Route::Shortest(path),
            None => Route::Unreachable(search.stops()),
        };
        Self { walk: Walk::shortest(&board), route, board }
    }

    pub fn answer(&self) -> i64 {
        match &self.route {
            Route::Shortest(slides) => slides.len() as i64,
            Route::Unreachable(_) => -1,
        }
    }

    /// The answer of a solution that walks.
    pub fn walk_answer(&self) -> i64 {
        self.walk.as_ref().map_or(-1, |walk| walk.steps.len() as i64)
    }

    /// The longest slide that would end on the goal, from each side that has one.
    pub fn approaches(&self) -> Vec<Slide> {
        let board = &self.board;
        let mut slides = Vec::new();
        for direction in Direction::ALL {
            let from = board.slide(board.goal, direction.opposite()).to;
            let slide = board.slide(from, direction);
            if slide.to == board.goal && slide.from != slide.to {
                slides.push(slide);
            }
        }
        slides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analysis(rows: &str) -> Analysis {
        Analysis::new(Board::parse(rows.split(' ')).unwrap())
    }

    fn all_3x3() -> impl Iterator<Item = Analysis> {
        let letter = |code: usize, cell: usize| ['.', 'D', 'R', 'G'][code >> (2 * cell) & 3];
        let boards = (0..1 << 18).filter_map(move |code| {
            let cells: String = (0..9).map(|cell| letter(code, cell)).collect();
            Board::parse([&cells[..3], &cells[3..6], &cells[6..]])
        });
        boards.map(Analysis::new)
    }

    #[test]
    fn the_first_example_takes_7_slides_and_its_walk_cheats_at_once() {
        let analysis = analysis("...D..R .D.G... ....D.D D....D. ..D....");
        assert_eq!((analysis.answer(), analysis.walk_answer()), (7, 4));
        let (number, step) = analysis.walk.unwrap().first_illegal().unwrap();
        assert_eq!(number, 1);
        assert_eq!((step.to, step.slide.to), (Cell { row: 0, col: 5 }, Cell { row: 0, col: 4 }));
    }

    #[test]
    fn the_second_example_has_nothing_to_stop_the_robot_on_the_goal() {
        let analysis = analysis(".D.R .... .G.. ...D");
        assert_eq!((analysis.answer(), analysis.walk_answer()), (-1, 4));
        assert!(matches!(&analysis.route, Route::Unreachable(stops) if stops.len() == 7));
        assert_eq!(analysis.approaches(), []);
    }

    #[test]
    fn a_walk_can_be_legal_and_still_too_long() {
        let analysis = analysis("...... R.DDD. D..DD. DD..D. DDDG..");
        assert_eq!((analysis.answer(), analysis.walk_answer()), (4, 6));
        assert!(analysis.walk.unwrap().first_illegal().is_none());
    }

    #[test]
    fn every_3x3_board_has_a_sound_analysis() {
        let (mut boards, mut solvable, mut moves, mut lucky) = (0, 0, 0, 0);
        for analysis in all_3x3() {
            let Analysis { board, route, walk } = &analysis;
            boards += 1;
            lucky += usize::from(analysis.answer() == analysis.walk_answer());
            if let Route::Shortest(slides) = route {
                solvable += 1;
                moves += slides.len();
                let follow = |at, slide: &Slide| (slide.from == at).then_some(slide.to);
                assert_eq!(slides.iter().try_fold(board.robot, follow), Some(board.goal));
                assert!(!analysis.approaches().is_empty());
            }
            let Some(walk) = walk else { continue };
            assert_eq!(walk.steps.last().unwrap().to, board.goal);
            if !(0..=analysis.walk_answer()).contains(&analysis.answer()) {
                assert!(walk.first_illegal().is_some(), "{:?}", board.to_rows());
            }
        }
        assert_eq!((boards, solvable, moves, lucky), (9_216, 5_500, 8_804, 5_832));
    }
}
