//! Text as words, numbers, quoted strings and signs. Each sign gets one spelling.

#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Token {
    pub class: Class,
    /// Without a string's quotes, or a number's separators.
    pub text: String,
    /// Whether a blank comes before it.
    pub is_spaced: bool,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Class {
    /// A name or an English word. In other scripts each letter is a word, since a particle is
    /// joined to its noun, and spacing varies.
    Word,
    Number,
    Quoted,
    Sign,
}

/// Longer spellings come first.
const SIGNS: [(&str, &[&str]); 13] = [
    ("<=", &["<=", "=<", "≤", "≦", "⩽", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "≧", "⩾", "\\geq", "\\ge"]),
    ("!=", &["!=", "≠", "\\neq", "\\ne"]),
    ("=", &["=="]),
    ("<", &["＜", "\\lt"]),
    (">", &["＞", "\\gt"]),
    ("^", &["**"]),
    ("*", &["×", "⋅", "·", "∗", "\\times", "\\cdot"]),
    ("-", &["−", "–"]),
    ("..", &["...", "..", "…", "⋯"]),
    ("|", &["∣"]),
    ("'", &["’"]),
    ("~", &["∼", "～"]),
];

const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];
/// Of thousands: `1,000`, or `1'000` as in C++.
const SEPARATORS: [char; 2] = [',', '\''];
const LONGEST_QUOTE: usize = 80;

impl Token {
    /// Whether it is this word, number or sign, in any letter case.
    pub fn is(&self, text: &str) -> bool {
        self.class != Class::Quoted && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// Like [`Self::is_any`], for a long list. Blanks separate its words.
    pub fn is_in(&self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.is(word))
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let text = without_superscripts(text);
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = text.as_str();
    let mut open_brackets = 0_usize;
    loop {
        let is_spaced = rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return tokens };
        let follows_word =
            !is_spaced && tokens.last().is_some_and(|last| last.class != Class::Sign);
        let (class, text, after) = if first.is_ascii_digit() {
            // `[1,100]` is a pair.
            let (digits, after) = rest.split_at(number_length(rest, open_brackets == 0));
            (Class::Number, digits.replace(SEPARATORS, ""), after)
        } else if first.is_ascii_alphabetic() {
            let end = rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_');
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            (Class::Word, word.to_owned(), after)
        } else if first.is_alphabetic() {
            (Class::Word, first.to_string(), &rest[first.len_utf8()..])
        } else if let Some((inside, after)) = quoted(rest, follows_word) {
            (Class::Quoted, inside.to_owned(), after)
        } else if let Some((sign, after)) = sign(rest) {
            (Class::Sign, sign.to_owned(), after)
        } else {
            (Class::Sign, first.to_string(), &rest[first.len_utf8()..])
        };
        match first {
            '[' => open_brackets += 1,
            ']' => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }
        tokens.push(Token { class, text, is_spaced });
        rest = after;
    }
}

/// `10⁵` as `10^5`.
fn without_superscripts(text: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    for character in text.chars() {
        let position = SUPERSCRIPTS.iter().position(|&raised| raised == character);
        if position.is_some() && !is_raised {
            plain.push('^');
        }
        is_raised = position.is_some();
        plain.push(position.map_or(character, |position| b"0123456789-"[position].into()));
    }
    plain
}

fn number_length(text: &str, takes_separators: bool) -> usize {
    let mut end = digit_count(text);
    if takes_separators && end <= 3 && !text.starts_with('0') {
        while text[end..].starts_with(SEPARATORS) && digit_count(&text[end + 1..]) == 3 {
            end += 4;
        }
    }
    for mark in [".", "e-", "e"] {
        if let Some(after) = text[end..].strip_prefix(mark)
            && digit_count(after) > 0
        {
            end += mark.len() + digit_count(after);
        }
    }
    end
}

fn digit_count(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// What is between the quotes at the start, and what follows them.
fn quoted(text: &str, follows_word: bool) -> Option<(&str, &str)> {
    let closers: &[char] = match text.chars().next()? {
        '"' | '“' | '”' => &['"', '”', '“'],
        // After a word it is an apostrophe.
        '\'' | '‘' | '’' if !follows_word => &['\'', '’'],
        '«' => &['»'],
        _ => return None,
    };
    let inside = &text[text.ceil_char_boundary(1)..];
    let (end, closer) =
        inside.char_indices().take(LONGEST_QUOTE).find(|(_, next)| closers.contains(next))?;
    Some((&inside[..end], &inside[end + closer.len_utf8()..]))
}

fn sign(text: &str) -> Option<(&'static str, &str)> {
    for (sign, spellings) in SIGNS {
        if let Some(after) = spellings.iter().find_map(|spelling| text.strip_prefix(spelling)) {
            return Some((sign, after));
        }
    }
    None
}
