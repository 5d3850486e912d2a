//! Formulas in one plain notation, however they were typeset or copied.
//!
//! Subscripts are flattened as a browser would, so `a_{i,j}` is `ai,j`. Powers keep their `^`.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::statement::regex;

const COMMANDS: [(&str, &str); 24] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("ne neq", "≠"),
    ("lt", "<"),
    ("gt", ">"),
    ("cdot times", "⋅"),
    ("dots ldots cdots dotsc dotsb ddots", "…"),
    ("vdots", "⋮"),
    ("sum", "∑"),
    ("in", "∈"),
    ("lfloor", "⌊"),
    ("rfloor", "⌋"),
    ("lvert rvert vert mid", "|"),
    ("lbrace {", "⦃"),
    ("rbrace }", "⦄"),
    ("min", "min"),
    ("max", "max"),
    ("#", "#"),
    ("%", "%"),
    ("&", "&"),
    ("_", "＿"),
    (", ; : ! quad qquad", " "),
    ("left right displaystyle limits bf rm it tt big bigl bigr", ""),
    ("text textbf textit texttt textrm mathrm mathit mathbf mathtt operatorname", ""),
];

/// One line of a page, without TeX, look-alike characters and separators inside numbers.
pub fn normalized(line: &str) -> String {
    static FORMULA: LazyLock<Regex> = LazyLock::new(|| regex(r"\$+([^$]+)\$+|\\\((.+?)\\\)"));
    static SUBSCRIPT: LazyLock<Regex> =
        LazyLock::new(|| regex(r"([A-Za-z])_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|([A-Za-z0-9]))"));
    static GROUPED: LazyLock<Regex> = LazyLock::new(|| regex(r"\b[1-9]\d{0,2}(?:[ ']+\d{3})+\b"));
    static NEXT_CHAIN: LazyLock<Regex> = LazyLock::new(|| regex(r"(\d),([1-9]\d\d[≤<])"));
    let line: String = line.chars().map(plain_character).collect();
    let mut line = FORMULA
        .replace_all(&line, |found: &Captures| without_tex(either(found, 1, 2)))
        .replace("=\u{338}", "≠")
        // KaTeX strikes the sign through with a character of its own font.
        .replace("\u{e020}=", "≠")
        .replace("\u{338}=", "≠");
    // Twice, for a subscript inside a subscript.
    for _ in 0..2 {
        let flat = |found: &Captures| found[1].to_owned() + &either(found, 2, 3).replace(' ', "");
        line = SUBSCRIPT.replace_all(&line, flat).into_owned();
    }
    let line = GROUPED.replace_all(&line, |found: &Captures| found[0].replace([' ', '\''], ""));
    NEXT_CHAIN.replace_all(&line, "$1, $2").replace('＿', "_")
}

fn either<'a>(found: &Captures<'a>, first: usize, second: usize) -> &'a str {
    found.get(first).or(found.get(second)).map_or("", |group| group.as_str())
}

pub(super) fn plain_character(character: char) -> char {
    const ITALIC_A: u32 = '𝐴' as u32;
    match character {
        '𝐴'..='𝑧' => {
            let letter = (u32::from(character) - ITALIC_A) as u8;
            char::from(if letter < 26 { b'A' + letter } else { b'a' + letter - 26 })
        }
        'ℎ' => 'h',
        '∣' => '|',
        '−' => '-',
        '（' => '(',
        '）' => ')',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

fn without_tex(formula: &str) -> String {
    static SPACING: LazyLock<Regex> = LazyLock::new(|| regex(r"\\hspace\{[^}]*\}|\\ |~"));
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| regex(r" *([_^]) *"));
    static FRACTION: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\\[dt]?frac *\{([^{}]*)\} *\{([^{}]*)\}"));
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| regex(r"\\([A-Za-z]+|.) *"));
    static LIMITS: LazyLock<Regex> = LazyLock::new(|| regex(r"∑_\{(\w *= *\d)\}\^\{?(\w)\}?"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| regex(r"(^|[^_^])\{([^{}]*)\}"));
    static POWER: LazyLock<Regex> = LazyLock::new(|| regex(r"\^\{(\w+)\}"));
    let text = SPACING.replace_all(formula, " ");
    let text = FRACTION.replace_all(&text, "(($1)/($2))");
    let text = COMMAND.replace_all(&text, |found: &Captures| {
        let known = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|it| it == &found[1]));
        // An unknown command stays, so that its formula is not understood.
        known.map_or(found[0].to_owned(), |(_, sign)| (*sign).to_owned())
    });
    let text = SCRIPT.replace_all(&text, "$1");
    let text = LIMITS.replace_all(&text, "∑$1^$2 ");
    let text = GROUP.replace_all(&text, "$1$2");
    POWER.replace_all(&text, "^$1").trim().replace('⦃', "{").replace('⦄', "}")
}
