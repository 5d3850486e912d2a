use fastrand::Rng;
use proptest::prelude::*;

use super::*;

#[track_caller]
fn refuses(shape: &Shape, text: &str, line: usize, cause: &str) {
    let error = shape.parse(text).unwrap_err();
    assert!(error.line == Some(line) && error.message.contains(cause), "{text:?}: {error:?}");
}

#[test]
fn a_grid_is_read_however_it_was_pasted() {
    let board = shape(BOARD);
    for text in [
        ".D.R\n....\n.G..",
        "\n  .D.R \r\n\t....\r\n  .G..\u{a0}\r\n\r\n",
        ".d.r\n....\n.g..\n",
        ". D . R\n. . . .\n. G . .\n",
        "3 4\n.D.R\n....\n.G..\n",
        r#"[".D.R", "....", ".G.."]"#,
        "['.D.R','....','.G..']",
        "[“.D.R”, “....”, ‘.G..’]",
        "{\n  \".D.R\",\n  \"....\",\n  \".G..\",\n};\n",
        "\".D.R\",\n\"....\",\n\".G..\"",
    ] {
        assert_eq!(board.render(&board.parse(text).unwrap()), ".D.R\n....\n.G..\n", "{text}");
    }
}

#[test]
fn a_faulty_grid_is_refused_with_its_place() {
    let board = shape(BOARD);
    for (text, line, cause) in [
        (".D.R\n...\n.G..", 2, "row 2: its length is 3, but other rows have length 4"),
        (".D.R.\n....\n.G..", 1, "row 1: its length is 5"),
        (
            "3 4\n.D.R\n....\nRG..",
            4,
            "row 3, column 1: a second 'R' (the first is at row 1, column 4)",
        ),
        (".D.R\n....\n....", 1, "there is no 'G'"),
        ("Example 1\n.D.R\n....\n.G..", 1, "\"Example 1\" is not a row"),
        ("\n.D.R\n..x.\n.G..", 3, "row 2, column 3: 'x' is not one of \".DRG\""),
        ("4 3\n.D.R\n....\n.G..", 1, "says 4 rows and 3 columns, but the grid has 3 and 4"),
        (".D.R\n....\n\n.G..", 3, "a blank line splits the grid"),
        (".D.R\n.. ..\n.G..", 2, "has a blank inside"),
        ("R.G\n...", 1, "the number of rows is 2, but should be from 3 to 100"),
        ("R.\n..\n.G", 1, "the number of columns is 2"),
        ("[\".D.R\",\n\"....\",\n\".G..]", 3, "a quote is not closed"),
        ("[\".D.R\", \"....\", \".G..\"", 1, "the list is not closed"),
        ("[\".D.R\", \"....\", \".G..\"]\t7", 1, "unexpected '7'"),
        ("[\".D.R\", \"....\"]\n\".G..\"", 2, "after the end of the list"),
    ] {
        refuses(&board, text, line, cause);
    }
}

#[test]
fn leniency_never_changes_a_valid_grid() {
    let grid = lone("type = 'grid', rows = [1, 9], cols = [1, 9], cells = '0-9aA[\"'");
    assert_eq!(grid.render(&grid.parse("[\"aA\n1234").unwrap()), "[\"aA\n1234\n");
    assert_eq!(grid.render(&grid.parse("3 4\n1 2").unwrap()), "34\n12\n");
    refuses(&grid, "1 2\n3 4", 1, "may be the size or the first row");
}

#[test]
fn lines_are_written_as_programs_expect() {
    for (config, text) in [
        (ARRAY, "3\n1 -2 3\n"),
        (TREE, "3 2\n1 2 5\n3 2 7\n"),
        (QUERIES, "2 2\n5 6\n1 2\n2 2\n"),
        (TESTS, "2\n1\n0 1\n(\n0\n\n\n"),
        (WORDS, "0.0000001 0.500  a 한\n1 3\nS7E\n-9223372036854775808\n1 0\nab\nb\n"),
        (ARGUMENTS, "[2,1]\n0\n[[]]\n[[1,0]]\n[[2,1]]\n[[3,3]]\n"),
    ] {
        let shape = shape(config);
        assert_eq!(shape.render(&shape.parse(text).unwrap()), text);
        assert_eq!(shape.render(&shape.parse(text.trim_end()).unwrap()), text);
    }
}

#[test]
fn faulty_lines_are_refused_with_their_place() {
    for (config, text, line, cause) in [
        (ARRAY, "", 1, "`n`: the text ends before it"),
        (ARRAY, "0\n", 1, "`n`: 0 should be from 1 to 200000"),
        (ARRAY, "3\n1 2\n3\n", 2, "the number of items is 2, but should be 3"),
        (ARRAY, "2\n1 2 3\n", 2, "the line should end before \"3\""),
        (ARRAY, "2\n1 x\n", 2, "`a`, item 2: \"x\" is not a 64-bit whole number"),
        (ARRAY, "1\n1\n\n1\n", 4, "more text after the last input"),
        (TREE, "3\n", 1, "`root`: the line ends before it"),
        (TREE, "3 1\n1 2 5\n2 4 5\n", 3, "edge 2, node 2: 4 should be from 1 to 3"),
        (TREE, "3 1\n1 2 5\n2 1 5\n", 3, "repeats an earlier edge"),
        (TREE, "2 1\n1 1 5\n", 2, "joins a node to itself"),
        (TREE, "4 1\n1 2 5\n2 3 5\n3 1 5\n", 2, "do not connect all 4 nodes"),
        (TREE, "3 1\n1 2 5\n", 2, "the number of edges is 1, but should be 2"),
        (QUERIES, "2 2\n5 6\n1 2\n2 1\n", 4, "1 should be 2"),
        (WORDS, "0 0.1234 a", 1, "more than 3 decimals"),
        (WORDS, "0 1 a\n1 2\nSE\n0\n0 0\na", 5, "item 2: it repeats item 1"),
        (WORDS, "0 1 a\n1 2\nSE\n0\n0\nb\na", 7, "must be sorted"),
        (ARGUMENTS, "[1,\n2]\n\n2\n[]\n[]\n[]\n[[1,1]]", 4, "`k`: 2 should be from 0 to 1"),
        (ARGUMENTS, "[1,2]\n0\n[]\n[]\n[[1,2],[2,1]]\n[[1,1]]", 5, "form a cycle"),
        (ARGUMENTS, "[1,2]\nzero", 2, "`k` is not valid JSON"),
    ] {
        refuses(&shape(config), text, line, cause);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn damaged_text_is_refused_or_valid(
        config in prop::sample::select(&ALL[..]),
        seed: u64,
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[-0-9 \n\"'\\[\\]{},.RG한e]{0,3}|9{18}|\\PC"), 1..4),
    ) {
        let shape = shape(config);
        let mut text: Vec<char> = shape.render(&shape.random(3, &mut Rng::with_seed(seed)).unwrap()).chars().collect();
        for (place, insert) in damage {
            let at = place.index(text.len() + 1);
            text.splice(at..text.len().min(at + 1), insert.chars());
        }
        if let Ok(input) = shape.parse(&String::from_iter(text)) {
            prop_assert_eq!(shape.validate(&input), Ok(()));
        }
    }
}
