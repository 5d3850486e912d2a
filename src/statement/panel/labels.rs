//! The words of the sites' result panels.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::statement::{call, literal, regex};

/// What stands under a label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Input,
    /// An input under words that only a panel uses.
    PanelInput,
    /// An input in editors' plug-ins, but only the name of a tab on LeetCode.
    Testcase,
    /// What the user's solution gave.
    Output,
    /// The same, under words that only a panel uses.
    PanelOutput,
    /// The jury's on Codeforces, where it follows an output, and the user's in editors' plug-ins.
    Answer,
    Expected,
    JuryAnswer,
    /// What the solution printed for debugging.
    Stdout,
    CheckerLog,
}

/// Regular expressions without capturing groups.
const LABELS: [(Label, &str); 10] = [
    (Label::Input, "input|输入"),
    (Label::PanelInput, "last executed input|your input|for input|입력값|最后执行的输入"),
    (Label::Testcase, "test ?case"),
    (Label::Output, "output|输出"),
    (Label::PanelOutput, "(?:your|participant['’]s) (?:output|answer)|실행 결과"),
    (Label::Answer, "answer"),
    (Label::Expected, "(?:expected|correct) (?:output|answer)|expected|기[댓대]값|预期结果|预期"),
    (Label::JuryAnswer, "jury['’]s answer"),
    (Label::Stdout, "stdout|stderr|标准输出"),
    (Label::CheckerLog, "checker (?:log|comment)"),
];

/// Markdown, or the signs of the comment that the panel was kept in.
const MARGIN: &str = r"[\s#>*/✘✔-]*";

pub struct Labelled<'a> {
    pub label: Label,
    /// What stands before the label.
    pub margin: &'a str,
    /// Whether the label is all of its line, with no colon.
    pub is_bare: bool,
    pub inline: &'a str,
}

/// A line that is no label, and no part of a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// Starts a panel, and is found nowhere else.
    Tally,
    /// Starts a panel, unless it is an example's output.
    Verdict,
    /// A button that only a panel has.
    UseTestcase,
    Button,
    /// A statement's heading for its examples.
    Example,
    /// Another heading of a statement, or the end of a comment.
    End,
}

const MARKS: [(Mark, &str); 6] = [
    (
        Mark::Tally,
        r".{0,30}\d+ ?/ ?\d+ *(?:(?:test ?)?cases passed|个通过).{0,40}|test: #\d+, time.*|time: \d+ ms, memory.*|verdict: [a-z_ ]+|테스트 \d+",
    ),
    (
        Mark::Verdict,
        r"(?:(?:status|submission result): *)?(?:wrong answer|runtime error|(?:time|memory|output) limit exceeded|runtime: \d+ ms|解答错误|执行出错|超出时间限制)(?: *(?:more )?details.*| *runtime: \d+ ms)?",
    ),
    (Mark::UseTestcase, "(?:use|open) testcase|添加到测试用例"),
    (Mark::Button, "copy|diff|view (?:all|more|less)"),
    (Mark::Example, r"(?:examples?|sample (?:input|output)|示例)[\s#]*\d*[\s*]*(?:[:：].*|copy)?"),
    (Mark::End, r#"(?:explanation|constraints|notes?|解释)[\s*]*(?:[:：].*)?|"""|'''|\*/"#),
];

pub fn label(line: &str) -> Option<Labelled<'_>> {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        let words = LABELS.map(|(_, words)| format!("({words})")).join("|");
        let time_or_button = r"(?: \(\d+ ms\)| ?copy)?";
        regex(&format!(r"(?i)^{MARGIN}(?:{words}){time_or_button}\**(?<colon> *[:：〉>]\**)?"))
    });
    let found = LABEL.captures(line)?;
    let index = (0..LABELS.len()).find(|index| found.get(index + 1).is_some())?;
    let label = LABELS[index].0;
    let inline = line[found[0].len()..].trim().trim_matches('`');
    let has_colon = found.name("colon").is_some();
    // `Input 2` is a numbered heading.
    let is_heading = label == Label::Input && inline.parse::<u32>().is_ok();
    let is_value = call::starts_with_name(inline) || literal::prefix(inline).is_some();
    let is_cut_value = inline.starts_with(['[', '"']);
    if !has_colon && !inline.is_empty() && (is_heading || !is_value && !is_cut_value) {
        return None;
    }
    let margin = &line[..found.get(index + 1)?.start()];
    Some(Labelled { label, margin, is_bare: !has_colon && inline.is_empty(), inline })
}

pub fn mark(line: &str) -> Option<Mark> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let words = MARKS.map(|(_, words)| format!("({words})")).join("|");
        regex(&format!(r"(?i)^{MARGIN}(?:{words})[\s*]*$"))
    });
    // No mark is long, and an input may be.
    if line.len() > 1000 && !line.contains("Explanation") {
        return None;
    }
    let found = MARK.captures(line)?;
    let index = (0..MARKS.len()).find(|index| found.get(index + 1).is_some())?;
    Some(MARKS[index].0)
}

/// Cuts a panel that has lost its line breaks before each label that is outside a string.
pub fn unglue(line: &str) -> Vec<&str> {
    static GLUED: LazyLock<Regex> = LazyLock::new(|| {
        regex(concat!(
            r"Use Testcase|Stdout|(?:Expected|Your|Last [Ee]xecuted) ?(?:[Oo]utput|[Aa]nswer|[Ii]nput)?",
            r"|Input|Output|Explanation|입력값 〉|기댓값 〉|실행 결과 〉|输入|输出|预期结果",
        ))
    });
    if !["Expected", "Last ", "Use Testcase", "기댓값 〉", "预期"]
        .iter()
        .any(|it| line.contains(it))
    {
        return vec![line];
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut scanned = 0;
    let mut quotes = 0;
    for found in GLUED.find_iter(line) {
        quotes += line[scanned..found.start()].replace("\\\"", "").matches('"').count();
        scanned = found.start();
        let before = &line[start..scanned];
        if quotes % 2 == 0 && before.contains(char::is_alphanumeric) {
            pieces.push(before.trim_end_matches([' ', '\t', ',', '*']));
            start = scanned;
        }
    }
    pieces.push(&line[start..]);
    // Prose may hold the same words.
    let is_glued = pieces.iter().take(2).any(|piece| label(piece).is_some())
        && (label(pieces[0]).is_some() || mark(pieces[0]).is_some());
    if is_glued { pieces } else { vec![line] }
}
