//! Examples under headings: LeetCode's `Input: a = 1, b = 2` and `Output: 3`, and the blocks of
//! plain text that Codeforces, AtCoder and Baekjoon show.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::example::{Body, ExampleError, Reading, reading};
use super::plain::{self, Block, Style, is_sentence};
use super::{call, literal, regex};

/// Put in place of a line, this keeps it and the text below it out of every example.
pub const IGNORED: &str = "Note:";

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    Input,
    Output,
    /// Starts the examples, or one of them.
    Example,
    #[default]
    Other,
}

/// The headings of one kind, in every language.
struct Heading {
    role: Role,
    /// Whether the words say that a sample follows, rather than a description of the format.
    is_sample: bool,
    /// A regular expression without capturing groups.
    words: &'static str,
}

const HEADINGS: [Heading; 6] = [
    Heading {
        role: Role::Input,
        is_sample: true,
        words: "(?:sample|example) input|예제 입력|入力例|입력 ?#",
    },
    Heading {
        role: Role::Output,
        is_sample: true,
        words: "(?:sample|example) output|예제 출력|出力例|출력 ?#",
    },
    Heading { role: Role::Input, is_sample: false, words: "input|输入|입력" },
    Heading { role: Role::Output, is_sample: false, words: "out ?put|ouput|outpt|输出|출력" },
    Heading {
        role: Role::Example, is_sample: false, words: "examples?|示例|예제|입출력 예제?"
    },
    Heading {
        role: Role::Other,
        is_sample: false,
        words: "explanation|notes?|constraints|follow.up|hint|解释|提示|힌트|노트|출처|설명|입출력 예 설명\
                |알고리즘 분류|비슷한 문제|채점 및 기타 정보|시간 제한|메모리 제한|※.*\
                |source code|ソースコード|言語|codeforces \\(c\\) copyright.*",
    },
];

/// A line that is a heading. Group N matches the words of the Nth of [`HEADINGS`].
static HEADING_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let words = HEADINGS.map(|heading| format!("({})", heading.words)).join("|");
    let markdown = r"[\s#>*]*";
    let number_and_button = r"[\s#]*\d*\s*(?:copy|복사)?[\s*]*";
    let after_colon = r"(?:[:：]\**(?<inline>.*))?";
    regex(&format!("(?i)^{markdown}(?:{words}){number_and_button}{after_colon}$"))
});

/// A heading that has lost its line break, as in `Output: 3 Explanation: …`.
static GLUED_HEADING: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\**(?:Input|Output|Explanation)\**:"));

#[derive(Default)]
struct Section<'a> {
    role: Role,
    is_sample: bool,
    /// Whether it comes right after a heading such as `Example 1:`, as on LeetCode.
    opens_example: bool,
    line: usize,
    /// What follows the heading's colon, if it has one.
    inline: Option<&'a str>,
    /// How many empty lines come before `below`.
    gap: usize,
    below: Vec<&'a str>,
    has_button: bool,
    /// Whether another heading follows.
    is_closed: bool,
}

pub fn read(lines: &[&str]) -> Vec<Reading> {
    let mut sections = sections(lines);
    let style = style(lines, &sections);
    drop_format_descriptions(&mut sections);
    sections.retain(|section| matches!(section.role, Role::Input | Role::Output));
    let mut readings = Vec::new();
    for pair in sections.chunk_by(|a, b| a.role == Role::Input && b.role == Role::Output) {
        let body = match pair {
            [input, output] => body(input, output, style),
            _ if pair[0].role == Role::Input => Err(ExampleError::NoOutput),
            _ => Err(ExampleError::NoInput),
        };
        readings.push(reading(pair[0].line, body));
    }
    readings
}

/// Tells the site by the heading of its last output.
fn style(lines: &[&str], sections: &[Section]) -> Style {
    let Some(output) = sections.iter().rfind(|it| it.role == Role::Output) else {
        return Style::Unknown;
    };
    let heading = lines[output.line - 1];
    let is_atcoder = output.has_button || lines.iter().any(|it| it.contains("from Standard Input"));
    let is_codeforces = output.has_button || sections.iter().any(|it| it.role == Role::Example);
    if heading.contains("출력") {
        Style::Korean
    } else if heading.contains("出力例") || output.is_sample && is_atcoder {
        Style::AtCoder
    } else if !output.is_sample && output.inline.is_none() && is_codeforces {
        Style::Codeforces
    } else {
        Style::Unknown
    }
}

/// A whole page also describes its formats under Input and Output.
fn drop_format_descriptions(sections: &mut Vec<Section>) {
    if sections.iter().any(|section| section.is_sample) {
        sections.retain(|section| section.is_sample);
    } else if let Some(first) = sections.iter().position(|section| section.role == Role::Example)
        && !sections[..first].iter().any(Section::has_value_on_heading_line)
    {
        sections.drain(..first);
    }
}

fn sections<'a>(lines: &[&'a str]) -> Vec<Section<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    for (number, &line) in (1..).zip(lines) {
        if let Some(section) = start_section(line, number) {
            push_heading_line(&mut sections, section);
        } else if let Some(input) = sections.last()
            && let Some(section) = output_without_colon(input, line, number)
        {
            sections.push(section);
        } else if let Some(section) = sections.last_mut() {
            section.add_line(line);
        }
    }
    sections
}

/// Adds a section, and those whose headings are glued to its line.
fn push_heading_line<'a>(sections: &mut Vec<Section<'a>>, mut section: Section<'a>) {
    // A line holds one example at most: its heading, input, output and explanation.
    for _ in 0..3 {
        let Some(next) = section.split_off_glued() else { break };
        push(sections, std::mem::replace(&mut section, next));
    }
    push(sections, section);
}

fn push<'a>(sections: &mut Vec<Section<'a>>, mut section: Section<'a>) {
    if let Some(last) = sections.last_mut() {
        section.opens_example = last.role == Role::Example && last.inline.is_some();
        last.is_closed = true;
    }
    sections.push(section);
}

/// `Output [1,2]` is a heading only where an input of named values waits for its output.
fn output_without_colon<'a>(input: &Section, line: &'a str, number: usize) -> Option<Section<'a>> {
    let rest = line.trim().strip_prefix("Output ")?;
    let is_awaited = input.role == Role::Input && input.inline.is_some_and(call::starts_with_name);
    is_awaited.then(|| Section {
        role: Role::Output,
        is_sample: input.is_sample,
        line: number,
        inline: Some(rest),
        ..Section::default()
    })
}

/// The section that this line starts, if it is a heading.
fn start_section(line: &str, number: usize) -> Option<Section<'_>> {
    let found = HEADING_LINE.captures(line)?;
    let index = (0..HEADINGS.len()).find(|index| found.get(index + 1).is_some())?;
    let inline = found.name("inline").map(|rest| rest.as_str().trim().trim_matches('`'));
    // With neither a number nor a value, these head a description of the format.
    let is_korean_format = matches!(&found[index + 1], "입력" | "출력");
    let is_example = inline.is_some_and(|rest| !rest.contains(|it| ('가'..='힣').contains(&it)))
        || inline.is_some_and(|rest| rest.starts_with(['[', '"']));
    Some(Section {
        role: if is_korean_format && !is_example { Role::Other } else { HEADINGS[index].role },
        is_sample: HEADINGS[index].is_sample,
        line: number,
        inline,
        has_button: inline.is_none() && line.to_lowercase().contains("copy"),
        ..Section::default()
    })
}

impl<'a> Section<'a> {
    fn add_line(&mut self, line: &'a str) {
        if line.starts_with("```") {
            return;
        }
        match line.trim() {
            "Copy" | "복사" if self.below.is_empty() => {
                self.has_button = true;
                self.gap = 0;
            }
            "" if self.below.is_empty() => self.gap += 1,
            _ => self.below.push(line),
        }
    }

    /// Cuts the heading's line at the next heading, unless that is inside a string.
    fn split_off_glued(&mut self) -> Option<Self> {
        let wanted = match self.role {
            Role::Example => Role::Input,
            Role::Input => Role::Output,
            Role::Output => Role::Other,
            Role::Other => return None,
        };
        let inline = self.inline?;
        let (own, rest) = inline.split_at(GLUED_HEADING.find(inline)?.start());
        let next = start_section(rest, self.line)?;
        if next.role != wanted || own.matches(['"', '“', '”']).count() % 2 == 1 {
            return None;
        }
        self.inline = Some(own.trim().trim_matches('`'));
        Some(next)
    }

    fn has_value_on_heading_line(&self) -> bool {
        self.inline.is_some_and(|rest| {
            call::starts_with_name(rest) || !rest.is_empty() && !is_sentence(rest)
        })
    }

    fn starts_on_heading_line(&self) -> bool {
        self.inline.is_some_and(|rest| !rest.is_empty())
    }

    fn block(&self) -> Block<'a> {
        let mut lines = Vec::new();
        let mut gap = self.gap;
        if self.starts_on_heading_line() {
            lines.extend(self.inline);
            // An empty line sets the explanation off.
            lines.extend(std::iter::repeat_n("", gap));
            gap = 0;
        }
        lines.extend(&self.below);
        while lines.last().is_some_and(|line| line.trim().is_empty()) {
            lines.pop();
        }
        Block { gap, lines, has_button: self.has_button, is_closed: self.is_closed }
    }
}

fn body(input: &Section, output: &Section, style: Style) -> Result<Body, ExampleError> {
    let input_text = input.block().lines.join("\n");
    let output_text = output.block().lines.join("\n");
    if is_call(input, &input_text, &output_text) {
        call::read(&input_text, &output_text)
    } else {
        plain::read(&input.block(), &output.block(), style)
    }
}

/// Whether an input is a function's arguments, rather than text for a program.
fn is_call(input: &Section, text: &str, output: &str) -> bool {
    if call::is_call_sequence(text, output) {
        return true;
    }
    if call::starts_with_name(text) {
        return input.inline.is_some() || input.opens_example;
    }
    // LeetCode's older problems give their arguments no names.
    if input.starts_on_heading_line() {
        return literal::is_value(text) || call::has_unnamed_values(text, output);
    }
    // A value on each line serves a function as it is, and may be meant for a program.
    input.opens_example
        && !text.lines().all(literal::is_value)
        && call::has_unnamed_values(text, output)
}
