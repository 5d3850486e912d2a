//! Making users' text safe to show, and fitting it to a terminal.

use std::fmt::Write;
use std::time::Duration;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::abridged::Abridged;

/// How many columns show the end of a line that is too wide.
const END_OF_LINE: usize = 16;

/// One line of text in which control characters and invalid UTF-8 are spelled out.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\n' => text.write_str("\\n"),
                '\r' => text.write_str("\\r"),
                '\t' => text.write_str("\\t"),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u8),
                _ if is_invisible(character) => write!(text, "{}", character.escape_unicode()),
                _ => text.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Characters that a terminal obeys, hides or shows as a plain space, or that XML forbids.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{a0}' | '\u{202f}' | '\u{3000}' | '\u{2000}'..='\u{200a}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Text that is safe inside an XML element or attribute.
pub fn escape_xml(text: &str) -> String {
    escape(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// The longest start of `characters` that fits in `columns`.
fn fitting(characters: impl Iterator<Item = char>, columns: usize) -> Vec<char> {
    let mut kept = Vec::new();
    let mut used = 0;
    for character in characters {
        used += character.width().unwrap_or(0);
        if used > columns {
            break;
        }
        kept.push(character);
    }
    kept
}

/// Cuts the end off text that is wider than `columns`.
pub fn truncate(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    fitting(text.chars(), columns.saturating_sub(1)).into_iter().chain(['…']).collect()
}

/// Cuts the start off text that is wider than `columns`.
pub fn truncate_start(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let end = fitting(text.chars().rev(), columns.saturating_sub(1));
    ['…'].into_iter().chain(end.into_iter().rev()).collect()
}

/// A name in exactly `columns`: padded, or cut at the start, since names differ at the end.
pub fn fit_name(name: &str, columns: usize) -> String {
    let name = truncate_start(&escape(name), columns);
    let padding = columns.saturating_sub(name.width());
    name + &" ".repeat(padding)
}

/// Breaks a sentence at spaces into lines of at most `columns`.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= columns => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The lines of the paragraphs that have any, with an empty line between them.
pub fn join_paragraphs(mut paragraphs: Vec<Vec<String>>) -> Vec<String> {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join(&String::new())
}

/// At most `rows` escaped lines of `columns`: the first and the last, with the gap counted.
pub fn excerpt(text: &Abridged, rows: usize, columns: usize) -> Vec<String> {
    let bytes = text.bytes.strip_suffix(b"\n").unwrap_or(&text.bytes);
    let lines = bytes.split(|&byte| byte == b'\n');
    let total = lines.clone().count();
    if total <= rows {
        return lines.map(|line| fit_line(line, columns)).collect();
    }
    let head = rows / 2;
    let tail = rows.saturating_sub(1) / 2;
    let mut shown: Vec<_> = lines.clone().take(head).map(|line| fit_line(line, columns)).collect();
    shown.push(format!(
        "… {} more lines",
        number((total - head - tail) as u64 + text.lines_left_out)
    ));
    shown.extend(lines.skip(total - tail).map(|line| fit_line(line, columns)));
    shown
}

/// A line that is too wide loses its middle.
fn fit_line(line: &[u8], columns: usize) -> String {
    // A line may be megabytes long, and a character takes at most four bytes.
    let start = &line[..line.len().min(4 * columns + 4)];
    let start = escape(start);
    if start.width() <= columns {
        return start;
    }
    let end = escape(&line[line.len().saturating_sub(4 * END_OF_LINE + 4)..]);
    let mut end = fitting(end.chars().rev(), END_OF_LINE.min(columns / 4));
    end.reverse();
    let end = String::from_iter(end);
    truncate(&start, columns - end.width()) + &end
}

/// What to add to the title of a text.
pub fn size_if_large(bytes: u64) -> String {
    if bytes > 16 << 10 { format!(" ({} bytes)", number(bytes)) } else { String::new() }
}

/// 1,234,567.
pub fn number(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// "1 case", "2 cases".
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value as u64), if value == 1 { "" } else { "s" })
}

/// A time to three significant digits.
pub fn duration(time: Duration) -> String {
    let (value, unit) = match time.as_secs_f64() {
        seconds if seconds < 0.000_999_5 => (seconds * 1e6, "µs"),
        seconds if seconds < 0.999_5 => (seconds * 1e3, "ms"),
        seconds => (seconds, "s"),
    };
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

pub fn memory(bytes: u64) -> String {
    if bytes < 100 << 10 {
        return format!("{} KiB", bytes >> 10);
    }
    let mebibytes = bytes as f64 / f64::from(1 << 20);
    format!("{mebibytes:.*} MiB", usize::from(mebibytes < 99.95))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_a_terminal_would_obey() {
        assert_eq!(escape(b"a\x1b[2J\xff\r\n"), "a\\x1b[2J\\xff\\r\\n");
        assert_eq!(escape("한\u{202e}\u{9b}"), "한\\u{202e}\\u{9b}");
        assert_eq!(escape("a\u{a0}b"), "a\\u{a0}b");
        assert_eq!(escape_xml("<a b=\"&\">\0"), "&lt;a b=&quot;&amp;&quot;&gt;\\x00");
    }

    #[test]
    fn fits_by_columns_not_characters() {
        assert_eq!(truncate("로봇로봇", 6), "로봇…");
        assert_eq!(fit_name("folder/로봇.py", 7), "…봇.py ");
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(
            excerpt(&Abridged::whole(b"1\n2\n3\n4\n5\n"), 3, 20),
            ["1", "… 3 more lines", "5"]
        );
        assert_eq!(excerpt(&Abridged::whole(b"0123456789"), 3, 8), ["01234…89"]);
    }

    #[test]
    fn formats_quantities() {
        assert_eq!(count(1_234_005, "case"), "1,234,005 cases");
        assert_eq!(duration(Duration::from_nanos(999_600)), "1.00 ms");
        assert_eq!(duration(Duration::from_micros(42)), "42.0 µs");
        assert_eq!(memory(3 << 19), "1.5 MiB");
    }
}
