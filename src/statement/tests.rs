//! Pasted text in each form that is read.

use serde_json::Value;

use super::{
    Body, Draft, Example, Format, MAX_EXAMPLES, Page, Unreadable, draft, read_examples, read_page,
};

pub fn page_of(text: &str) -> Option<Page> {
    read_page(text, &read_examples(text).readings)
}

pub fn draft_of(page: Page) -> Draft {
    draft(&page.inputs.unwrap(), &page.sentences, &[]).unwrap()
}

/// The `[[input]]` tables, of a page that must be read in full.
#[track_caller]
pub fn tables(draft: &Draft) -> Value {
    assert!(draft.unread.is_empty() && draft.notes.is_empty(), "{draft:?}");
    draft.inputs.iter().map(|entry| Value::from(entry.table.clone())).collect()
}

/// So many of the words, which blanks separate, in any order. Some are glued to the next.
pub fn gibberish(rng: &mut fastrand::Rng, words: &str, count: usize) -> String {
    let words = Vec::from_iter(words.split(' '));
    let mut text = String::new();
    for _ in 0..count {
        text.extend([*rng.choice(&words).unwrap(), if rng.bool() { " " } else { "" }]);
    }
    text
}

/// Each example as "arguments -> result", and each refusal as "line: message".
pub fn shown(text: &str) -> Vec<String> {
    let show = |reading| match reading {
        Ok(Example { body: Body::Call { arguments, result, .. }, .. }) => {
            format!("{} -> {result}", arguments.join(" "))
        }
        Ok(Example { body: Body::Text { input, output }, .. }) => format!("{input}=>\n{output}"),
        Err(Unreadable { line, cause }) => format!("{line}: {cause}"),
    };
    read_examples(text).readings.into_iter().map(show).collect()
}

#[test]
fn a_table_reads_the_same_in_every_layout() {
    let layouts = [
        "a\ts\tresult\n[1, 2]\t\"x y\"\t3\n[]\t\"|\"\t-1\n",
        "입출력 예\na\ts\treturn\n[1,\n 2]\t\"x y\"\t3\n\n[]\t\"|\"\t-1\n입출력 예 설명\n예제 #1\n",
        "\"\"\"\na\t\ts\treturn\n[1, 2]\t\tx y\t3\n[]  \"|\" -1\n\"\"\"\n\tcode()\n",
        "a s Answer\n[1, 2] \"x y\" 3\n[]    \"|\"    -1\n입출력 예 설명\n",
        "a\u{a0} s  result\n{1, 2}  “x y”  3\n[]  '|'  −1\n",
        "a  s  result\n[1, 2]  x y  3\n[]  |  -1\n",
        "| a | s | **result** |\n|:-|--|-:|\n| \\[1,<br>2\\] | `\"x y\"` | 3 |\n| [] | \"\\|\" | -1 |\n",
        "a | s | result\n--- | --- | ---\n[1, 2] | \"x y\" | 3\n[] | \"|\" | -1\n",
        "a\t[1, 2]\t[]\ns\t\"x y\"\t\"|\"\nresult\t3\t-1\n",
        "Name\tValue\na\t[1, 2]\ns\tx y\nresult\t3\n\na\t[]\ns\t\"|\"\nresult\t-1\n",
        "a\ns\nresult\n[1, 2]\n\"x y\"\n3\n\n[]\n\"|\"\n-1\n",
    ];
    for text in layouts {
        assert_eq!(shown(text), ["[1,2] \"x y\" -> 3", "[] \"|\" -> -1"], "{text}");
    }
}

#[test]
fn cells_that_have_one_reading_are_read() {
    for (cell, json) in [
        ("1,000,000", "1000000"),
        ("[1,000, 25, 2,500]", "[1000,25,2500]"),
        ("[1,500]", "[1,500]"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
        ("2.50", "2.50"),
        ("True", "true"),
        ("one4seven", "\"one4seven\""),
        ("(()", "\"(()\""),
        ("[leo, 키키]", "[\"leo\",\"키키\"]"),
        (r#"['it\'s', "\"\u0041"]"#, r#"["it's","\"A"]"#),
        ("{\"a\": [1]}", "{\"a\":[1]}"),
    ] {
        assert_eq!(shown(&format!("x\tresult\n{cell}\t0")), [format!("{json} -> 0")]);
    }
}

#[test]
fn a_doubtful_row_is_refused_and_the_rest_are_read() {
    let deep = "[".repeat(100_000);
    for cell in ["[1,000]", "1,00", "10^9", "1, 2", "007", "[1, 2, ...]", "[1, x]", "\"a", &deep] {
        let found = shown(&format!("x\tresult\n{cell}\t0\n\"b\"\t1"));
        assert!(found[0].starts_with("2: ") && found[0].contains("under `x`"), "{found:?}");
        assert_eq!(found[1..], ["\"b\" -> 1"]);
    }
    assert!(shown("n\tresult\nmany\t0\n5\t1")[0].starts_with("2: \"many\" under `n`"));
    assert!(shown("a b result\n1 2\n")[0].starts_with("2: the header has 3 cells and this row 2"));
}

#[test]
fn leetcode_examples() {
    let page = "Return the indices.\n\nExample 1:\n\nInput: nums = [2,7,11,15], target = 9\n\
        Output: [0,1]\nExplanation: Because nums[0] + nums[1] == 9, we return [0, 1].\n\
        Example 2:\n**Input:** grid = [\n  [\"1\",\"0\"],\n  [\"0\",\"1\"]\n], s = \"a, b = c\"\n\
        **Output:**\n[[1],\n [2]]\nThe rows are counted.\n\n\
        Input: \"abc\"\nOutput: 2.00000\n\nConstraints:\n2 <= nums.length\n";
    let grid = r#"[["1","0"],["0","1"]] "a, b = c" -> [[1],[2]]"#;
    assert_eq!(shown(page), ["[2,7,11,15] 9 -> [0,1]", grid, "\"abc\" -> 2.00000"]);
    for (text, cause) in [
        ("Input: a = [1,1]\nOutput: 1 or 2", "1: the output \"1 or 2\" is not one"),
        ("Input: a = 1,500\nOutput: 1", "1: cannot read the input at \"500\""),
        ("Input: a = 0011\nOutput: 1", "1: cannot read the value of `a`"),
        ("\nInput: a = [1,\nOutput: 1", "2: cannot read the value of `a`"),
        ("Input: a = 1 or 2\nOutput: 1", "1: cannot read the input at \"or 2\""),
        ("Input: a = 1\nInput: a = 2\nOutput: 1", "1: this input has no output"),
    ] {
        assert!(shown(text)[0].starts_with(cause), "{:?}", shown(text));
    }
}

#[test]
fn a_design_example_is_two_lists_in_every_layout() {
    for text in [
        "Input\n[\"Box\", \"put\"]\n[[], [1, 2]]\nOutput\n[null, 3]\n\nExplanation\nBox b;",
        "Input:\n\n[\"Box\",\n\"put\"]\n\n[[],\n [1, 2]]\n\nOutput: [null,\n3]\nBox b = new Box();",
        "Input: [\"Box\",\"put\"], [[],[1,2]]\nOutput: [null,3]",
        "Input\nactions = [“Box”, “put”]\nvalues = [[], [1, 2]]\nOutput\n[null, 3]\nExplantion\nx",
    ] {
        assert_eq!(shown(text), [r#"["Box","put"] [[],[1,2]] -> [null,3]"#], "{text}");
    }
    let short = shown("Input\n[\"Box\", \"put\"]\n[[], [1]]\nOutput\n[null]");
    assert!(short[0].contains("have 2, 2 and 1 items"), "{short:?}");
    let broken = shown("Input\n[\"Box\", \"put\"]\n[[], [1]\nOutput\n[null, 1]");
    assert!(broken[0].starts_with("1: cannot read the input"), "{broken:?}");
}

#[test]
fn outputs_that_are_more_than_a_value() {
    for (output, stored) in [
        ("2, a = [1, 2, _]", "2, a = [1,2,_]"),
        ("2,a=['x',\n'y']\nTwo are left.", r#"2, a = ["x","y"]"#),
        ("0, a = [_,_]", "0, a = [_,_]"),
        ("Return 1, and the first item of the array should be: [7]", "1, a = [7]"),
        ("tail connects to node index 12", "\"tail connects to node index 12\""),
        ("no cycle\nExplanation: none.", "\"no cycle\""),
        ("Intersected at ‘8’", "\"Intersected at '8'\""),
        ("No intersection", "\"No intersection\""),
        ("[1,#,2,3,#]", r##"[1,"#",2,3,"#"]"##),
        ("[+,x,null,y]", r#"["+","x",null,"y"]"#),
        ("5 (101 in binary)", "5"),
        ("[1] // the only one", "[1]"),
        ("true.", "true"),
        ("3Explanation: three", "3"),
        ("\"Explanation: x\"", "\"Explanation: x\""),
    ] {
        let found = shown(&format!("Input: a = [1]\nOutput: {output}"));
        assert_eq!(found, [format!("[1] -> {stored}")]);
    }
    for output in ["2, a = [1,_]", "2, a = [1]", "1, 2", "1 (or 2)", "1 + 2", "1...", "Well done"] {
        let found = shown(&format!("Input: a = [1]\nOutput: {output}"));
        assert!(found[0].starts_with("1: the output"), "{found:?}");
    }
}

#[test]
fn untidy_calls_are_read() {
    for text in [
        "Input: a = [1,2]; k = 5.\nOuput: 3",
        "Input: a[] = {1, 2} (sorted), and k = 0b101\nOutput 3 (three)",
        "Input: a = [1,2], // sorted\nk = 00000000000000000000000000000101\nOutput: 3",
        "Example 1: Input: a = [1,2], k = 5 Output: 3 Explanation: none",
        "Example 1:\nInput\na = [1,2]\nk = 5\nOutput\n3",
        "Example 1:\nInput:\n[1,\n 2]\n5\nOutput:\n3",
        "Input: [1,2], k = 5\nOutput:\u{200b} 3",
        "输入：a = [1,2]，k = 5\n输出：3",
        "Input: a list of numbers.\nExample 1:\nInput: a = [1,2], k = 5\nOutput: 3",
        "Input: a = [1,2], k = 5\nOutput: 3\nExplanation:\nStep\tResult\nfirst\t1\nsecond\t3",
    ] {
        assert_eq!(shown(text), ["[1,2] 5 -> 3"], "{text}");
    }
    assert_eq!(shown("Examples\nInput\nx = 1\nOutput\n1"), ["x = 1\n=>\n1\n"]);
    assert_eq!(shown("Input: 1 2\nOutput: 3"), ["1 2\n=>\n3\n"]);
}

#[test]
fn blocks_of_plain_text() {
    let pages = [
        "Input\nThe first line has n.\nOutput\nPrint the sum.\nExamples\nInputCopy\n2\n1 2\n\
         OutputCopy\n3\ninput\nCopy\n0\noutput\nCopy\n0\nNote\nIn the first test, add.\n",
        "Input\nN\nOutput\nPrint it.\nSample Input 1\nCopy\n2\n1 2\n\nSample Output 1\nCopy\n3\n\n\
         The sum of both is 3.\n1 + 2\n\nSample Input 2Copy\n0\nSample Output 2Copy\n0\n",
        "입력\n첫째 줄에 N이 주어진다.\n예제 입력 1  복사\n2\n1 2\n예제 출력 1  복사\n3\n\
         예제 입력 2\n0\n예제 출력 2\n0\n출처\n대회\n",
        "Input:\n```\n2\n1 2\n```\nOutput:\n```\n3\n```\n\nInput:\n0\n\nOutput:\n0\n",
    ];
    for page in pages {
        assert_eq!(shown(page), ["2\n1 2\n=>\n3\n", "0\n=>\n0\n"], "{page}");
    }
    assert_eq!(shown("Input\n2\nOutput\n *\n**"), ["2\n=>\n *\n**\n"]);
    for doubtful in ["3\n\n1 + 2", "3\nThe sum of both is 3."] {
        assert!(shown(&format!("Input\n1 2\nOutput\n{doubtful}"))[0].starts_with("1: cannot tell"));
    }
}

#[test]
fn the_format_that_reads_more_examples_wins() {
    let table = "a\tresult\n1\t2\n";
    let section = "Input: a = 1\nOutput: 2\n";
    assert_eq!(read_examples(&format!("{table}Input\n")).format, Format::Table);
    assert_eq!(read_examples(&format!("{table}{section}{section}")).format, Format::Sections);
}

#[test]
fn whatever_is_read_is_json() {
    let pieces = [
        "a\tresult\n",
        "a result\n",
        "|a|result|\n",
        "a\nresult\n",
        "Input: a = ",
        "\nOutput: ",
        "\n",
        "\t",
        " ",
        "|",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "“",
        "'",
        "\\",
        ",",
        ":",
        "1",
        "000",
        "가",
    ];
    let (rng, mut values) = (&mut fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let text: String = (0..rng.usize(..14)).map(|_| rng.choice(pieces).unwrap()).collect();
        for example in read_examples(&text).readings.into_iter().flatten() {
            let Body::Call { arguments, result, .. } = example.body else { continue };
            for json in arguments.iter().chain([&result]) {
                assert!(serde_json::from_str::<serde_json::Value>(json).is_ok(), "{text:?}");
                values += 1;
            }
        }
    }
    assert!(values > 50, "{values}");
}

#[test]
fn a_table_may_have_other_columns_names_and_quotes() {
    for text in [
        "result\ta\ts\n3\t[1, 2]\t\"x\"\n4\t[]\t\"y\"\n",
        "a  return  s\n[1, 2]  3  \"x\"\n[]  4  \"y\"\n",
        "no\ta\ts\tresult\n1\t[1, 2]\t\"x\"\t3\n2\t[]\t\"y\"\t4\n",
        "\ta\ts\tresult\n예1\t[1, 2]\t\"x\"\t3\n예2\t[]\t\"y\"\t4\n",
        "예제\ta\ts\tanswer\t설명\n1\t[1, 2]\tx\t3\t1 + (2\n2\t[]\ty\t4\n",
        "입출력 예제\n무게(a)\t이름(s)\t걸린 시간\n[1, 2]\t\"x\"\t3\n[]\t\"y\"\t4\n\n해설\n",
        "a\ts\tresult\n\"[1, 2]\"\t\"x\"\t\"3\"\n\"[]\"\t\"y\"\t\"4\"\n",
        "\"a\",\"s\",\"result\"\n\"[1, 2]\",\"\"\"x\"\"\",\"3\"\n\"[]\",\"y\",\"4\"\n",
        "매개변수\t값\na\t[1, 2]\ns\t\"x\"\n출력\t3\n매개변수\t값\na\t[]\ns\t\"y\"\n출력\t4\n",
        "a : [1,\n2]\ns :\n\"x\"\nresult : 3\n\n예 #2\na : []\ns : y\nresult : 4\n",
        "입력\n목록이다.\n출력\n수이다.\n예제1\n입력: [\n1,\n2\n], \"x\"\n\n출력: 3\n\n설명: 더한다.\n\
         예제2\n입력: [], \"y\"\n출력: 4\n\n해설\n",
    ] {
        assert_eq!(shown(text), ["[1,2] \"x\" -> 3", "[] \"y\" -> 4"], "{text}");
    }
    assert_eq!(shown("n\tk\tresult\n1\t5\t0\n2\t6\t0"), ["1 5 -> 0", "2 6 -> 0"]);
    assert_eq!(shown("answer\treturn\n1\t2"), ["1 -> 2"]);
    assert_eq!(shown("a\tresult\n1\t2\n\n설명\nresult\tstep\n5\t6"), ["1 -> 2"]);
}

#[test]
fn named_values_may_have_markup_and_prose_between_them() {
    let text = r#"입출력 예 #1
key : lamp
notes :
["<p id=\"a\">\n <a href=\"https://x.test\">lamp: 1</a></p>", "<p>[oil], result</p>"]
notes에는 쪽지 두 장이 들어있다.
<p id="a">
 <a href="https://x.test">lamp: 1</a></p>
첫 쪽지가 답이다.
result : 0
"#;
    let notes =
        r#"["<p id=\"a\">\n <a href=\"https://x.test\">lamp: 1</a></p>","<p>[oil], result</p>"]"#;
    assert_eq!(shown(text), [format!("\"lamp\" {notes} -> 0")]);
}

#[test]
fn a_column_tells_which_digits_are_strings() {
    assert_eq!(shown("s\tresult\na234\t0\n1234\t1"), ["\"a234\" -> 0", "\"1234\" -> 1"]);
    assert_eq!(shown("n\tresult\n1\t\"x\"\n2\t7"), ["1 -> \"x\"", "2 -> \"7\""]);
    let quoted = "a\tresult\n\"12\"\t\"21\"";
    assert_eq!(shown(quoted), ["\"12\" -> \"21\""]);
    assert_eq!(shown(&format!("문자열 a가 매개변수입니다.\n{quoted}")), ["\"12\" -> \"21\""]);
    assert_eq!(shown(&format!("정수 a가 매개변수입니다.\n{quoted}")), ["12 -> 21"]);
    let html = "pages\tresult\n[\"<p id=\\\"a\\\">\n</p>\"]\t0\n[\"\"]\t1";
    assert_eq!(shown(html), [r#"["<p id=\"a\">\n</p>"] -> 0"#, r#"[""] -> 1"#]);
}

#[test]
fn an_answer_may_be_empty_or_hold_empty_lines() {
    for (page, answer) in [
        ("Examples\nInput\n2\nOutput\n\n2 1\n", "\n2 1\n"),
        ("Input\n\n2\n\nOutput\n\n2 1\n", "2 1\n"),
        ("Examples\nInput\n2\nOutput\nYES\n1\n\nNO\n", "YES\n1\n\nNO\n"),
        ("InputCopy\n2\nOutputCopy\nab\n\nThis is a line.\nNote\n", "ab\n\nThis is a line.\n"),
        ("Examples\nInput\n2\nOutput\nNote\nNothing.", ""),
        ("Sample Input 1\n2\nSample Output 1\n\nNothing is printed here.\n", ""),
        (
            "예제 입력 1\n2\n예제 출력 1\nCase 1\n\nCase 2\n알고리즘 분류\n수학",
            "Case 1\n\nCase 2\n",
        ),
        ("예제 입력 1\n2\n예제 출력 1\n4\n2를 두 번 더하면 된다.\n1 + 1", "4\n"),
        ("입출력 예\n입력 #1\n2\n\n출력 #1\n2 is even\n\n※ 지문 수정", "2 is even\n"),
    ] {
        assert_eq!(shown(page), [format!("2\n=>\n{answer}")], "{page}");
    }
    assert!(shown("Input\n2\nOutput\n\n")[0].contains("ends before this output"));
    assert!(shown("Examples\nInput\n2\nOutput\n4\n\nimport sys")[0].contains("cannot tell"));
}

#[test]
fn atcoders_explanations_are_broken_at_formulas() {
    let start = "Sample Input 1\nCopy\n2\nSample Output 1\nCopy\n9\n8\n";
    for explanation in [
        "The answer may be large.",
        "We have:\na = 1",
        "Boxes \n1\n and \n3\n are taken.\n",
        "If he goes left, he gets \n4\n+\n5\n4+5 coins.",
        "箱 \n1\n を選びます。",
    ] {
        assert_eq!(shown(&format!("{start}{explanation}")), ["2\n=>\n9\n8\n"], "{explanation}");
    }
    for explanation in [
        "a0=4\na1=5",
        "A\nA has one.",
        "4\n+\n5\n is the best.",
        "3\n3 is the only one.",
        "Take\n1\n.\nIt is red.",
    ] {
        let found = shown(&format!("{start}{explanation}"));
        assert!(found[0].starts_with("1: cannot tell"), "{found:?}");
    }
}

#[test]
fn reading_stops_soon_after_the_limit() {
    for (head, example) in [("a\tresult\n", "1\t2\n"), ("", "Input: a = 1\nOutput: 2\n")] {
        let count = read_examples(&(head.to_owned() + &example.repeat(50_000))).readings.len();
        assert!(count > MAX_EXAMPLES && count <= 5 * MAX_EXAMPLES, "{count}");
    }
}
