//! The bundled solutions and cases, checked in-process against an oracle that shares no code or
//! method with them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[path = "../solutions/bitboard_bfs.rs"]
mod bitboard_bfs;
#[path = "../solutions/wrong_answer/one_step_bfs.rs"]
mod one_step_bfs;
#[path = "../solutions/per_turn_bfs.rs"]
mod per_turn_bfs;
#[path = "../solutions/precomputed_slide_bfs.rs"]
mod precomputed_slide_bfs;
#[path = "../solutions/priority_queue_bfs.rs"]
mod priority_queue_bfs;
#[path = "../solutions/rejected/square_board_bfs.rs"]
mod square_board_bfs;
#[path = "../solutions/tuple_queue_bfs.rs"]
mod tuple_queue_bfs;

type Board = Vec<String>;
type Solver = fn(Board) -> i32;

const RIGHT: &[(&str, Solver)] = &[
    ("bitboard_bfs.rs", bitboard_bfs::solution),
    ("per_turn_bfs.rs", per_turn_bfs::solution),
    ("precomputed_slide_bfs.rs", precomputed_slide_bfs::solution),
    ("priority_queue_bfs.rs", priority_queue_bfs::solution),
    ("tuple_queue_bfs.rs", tuple_queue_bfs::solution),
];

/// The fewest moves to each cell, with no queue and no slide: either end of a free stretch is one
/// move further than the stretch's nearest cell, and that is applied until nothing changes.
fn distances(board: &[String]) -> Vec<Option<i32>> {
    let (cells, cols) = (board.concat().into_bytes(), board[0].len());
    let across = (0..board.len()).map(|row| (row * cols..(row + 1) * cols).collect());
    let down = (0..cols).map(|col| (col..cells.len()).step_by(cols).collect());
    let lines: Vec<Vec<usize>> = across.chain(down).collect();
    let stretches = lines.iter().flat_map(|line| line.split(|&cell| cells[cell] == b'D'));
    let stretches: Vec<_> = stretches.collect();

    let mut moves: Vec<_> = cells.iter().map(|&cell| (cell == b'R').then_some(0)).collect();
    loop {
        let before = moves.clone();
        for stretch in &stretches {
            let Some(nearest) = stretch.iter().filter_map(|&cell| moves[cell]).min() else {
                continue;
            };
            for end in [stretch[0], stretch[stretch.len() - 1]] {
                moves[end] = Some(moves[end].map_or(nearest + 1, |known| known.min(nearest + 1)));
            }
        }
        if moves == before {
            return moves;
        }
    }
}

fn oracle(board: &[String]) -> i32 {
    distances(board)[board.concat().find('G').unwrap()].unwrap_or(-1)
}

/// Holds every right variant to the oracle, and returns the answer.
fn check(board: &Board) -> i32 {
    let answer = oracle(board);
    for (name, solve) in RIGHT {
        assert_eq!(solve(board.clone()), answer, "{name} on\n{}", board.join("\n"));
    }
    answer
}

fn to_board(cells: &[u8], cols: usize) -> Board {
    cells.chunks(cols).map(|row| String::from_utf8(row.to_vec()).unwrap()).collect()
}

fn all_boards(rows: usize, cols: usize) -> impl Iterator<Item = Board> {
    let count = rows * cols;
    let pairs = (0..count).flat_map(move |robot| (0..count).map(move |goal| (robot, goal)));
    pairs.filter(|(robot, goal)| robot != goal).flat_map(move |(robot, goal)| {
        let is_clear = move |obstacles: &usize| obstacles & (1 << robot | 1 << goal) == 0;
        (0..1 << count).filter(is_clear).map(move |obstacles| {
            let mut cells: Vec<u8> = (0..count).map(|cell| b".D"[obstacles >> cell & 1]).collect();
            (cells[robot], cells[goal]) = (b'R', b'G');
            to_board(&cells, cols)
        })
    })
}

/// A random goal is mostly out of reach, so three boards in four have theirs on a stop.
fn random_board(rows: usize, cols: usize, rng: &mut fastrand::Rng) -> Board {
    let percent = rng.choice([0, 1, 3, 5, 10, 20, 35]).unwrap();
    let mut cells: Vec<u8> =
        (0..rows * cols).map(|_| if rng.u8(..100) < percent { b'D' } else { b'.' }).collect();
    let robot = rng.usize(..cells.len());
    cells[robot] = b'R';
    let moves = distances(&to_board(&cells, cols));
    let stops: Vec<_> = (0..cells.len()).filter(|&cell| moves[cell] > Some(0)).collect();
    let anywhere = (robot + rng.usize(1..cells.len())) % cells.len();
    cells[rng.choice(stops).filter(|_| rng.u8(..4) > 0).unwrap_or(anywhere)] = b'G';
    to_board(&cells, cols)
}

/// Each case's name, board and answer.
fn stored_cases() -> Vec<(String, Board, i32)> {
    let files = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"));
    let paths = files.into_iter().map(|entry| entry.unwrap().into_path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    let read = |path: &Path| {
        let board = fs::read_to_string(path).unwrap().lines().map(String::from).collect();
        let answer = fs::read_to_string(path.with_extension("out")).unwrap();
        (path.display().to_string(), board, answer.trim().parse().unwrap())
    };
    inputs.map(|path| read(&path)).collect()
}

/// The number of boards, the number that are solvable, and the sum of their answers.
fn census(rows: usize, cols: usize) -> (usize, usize, i32) {
    let answers: Vec<_> = all_boards(rows, cols).map(|board| check(&board)).collect();
    let solvable = answers.iter().filter(|&&answer| answer != -1);
    (answers.len(), solvable.clone().count(), solvable.sum())
}

#[test]
fn every_right_variant_is_checked_here() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("solutions")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in names.filter(|name| name.ends_with("_bfs.rs")) {
        assert!(RIGHT.iter().any(|(checked, _)| *checked == name), "add {name} to RIGHT");
    }
}

#[test]
fn right_variants_solve_every_3x3_board() {
    assert_eq!(census(3, 3), (9_216, 5_500, 8_804));
}

#[test]
fn right_variants_solve_every_3x4_board() {
    assert_eq!(census(3, 4), (135_168, 67_972, 117_548));
}

#[test]
fn right_variants_solve_random_boards() {
    let mut rng = fastrand::Rng::with_seed(169_199);
    let mut solvable = 0;
    for limit in [10, 30, 100] {
        for _ in 0..100 {
            let board = random_board(rng.usize(3..=limit), rng.usize(3..=limit), &mut rng);
            solvable += usize::from(check(&board) != -1);
        }
    }
    assert!((150..280).contains(&solvable), "{solvable} of 300 are solvable");
}

#[test]
fn right_variants_solve_sizes_at_the_limits_and_around_word_boundaries() {
    const SIZES: [usize; 11] = [3, 8, 9, 62, 63, 64, 65, 100, 127, 128, 129];
    let mut rng = fastrand::Rng::with_seed(64);
    for rows in SIZES {
        for cols in SIZES {
            check(&random_board(rows, cols, &mut rng));
        }
    }
}

#[test]
fn stored_answers_are_right() {
    let cases = stored_cases();
    assert!(cases.len() >= 25);
    for (name, board, answer) in cases {
        assert_eq!(check(&board), answer, "{name}");
    }
}

#[test]
fn stepping_answers_4_on_both_examples() {
    for example in ["...D..R .D.G... ....D.D D....D. ..D....", ".D.R .... .G.. ...D"] {
        assert_eq!(one_step_bfs::solution(example.split(' ').map(String::from).collect()), 4);
    }
}

#[test]
fn stepping_is_right_by_luck_on_most_3x3_boards() {
    let mut counts = BTreeMap::new();
    for board in all_boards(3, 3) {
        let symptom = match (oracle(&board), one_step_bfs::solution(board)) {
            (right, given) if right == given => "right",
            (-1, _) => "missed_impossible",
            (_, -1) => "false_impossible",
            (right, given) if given > right => "too_high",
            _ => "too_low",
        };
        *counts.entry(symptom).or_insert(0) += 1;
    }
    let expected =
        [("right", 5_832), ("too_high", 1_748), ("too_low", 344), ("missed_impossible", 1_292)];
    assert_eq!(counts, BTreeMap::from(expected));
}

#[test]
fn the_square_board_mistake_shows_only_on_other_boards() {
    let (mut wrong, mut crashed) = (0, 0);
    for (name, board, answer) in stored_cases() {
        let is_square = board.len() == board[0].len();
        match std::panic::catch_unwind(|| square_board_bfs::solution(board)) {
            Ok(given) if given == answer => continue,
            Ok(_) => wrong += 1,
            Err(_) => crashed += 1,
        }
        assert!(!is_square, "{name}");
    }
    assert!(wrong > 0 && crashed > 0, "{wrong} wrong answers, {crashed} crashes");
}
