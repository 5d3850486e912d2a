//! Lines of a page as sentences.

/// A longer sentence is cut, and so is never understood.
const LONGEST_SENTENCE: usize = 600;
/// A page with more is not read to its end.
const MAX_SENTENCES: usize = 400;
/// Stands for the sentences past the limit, so that they count as unread.
pub const THE_REST: &str = "(the rest of the page, which is too long to read)";

const ABBREVIATIONS: [&str; 5] = ["i.e.", "e.g.", "ie.", "eg.", "etc."];

/// Without bullets, control characters and repeated blanks.
pub fn sentences(lines: &[&str]) -> Vec<String> {
    let mut sentences = Vec::new();
    for line in lines {
        let mut sentence = String::new();
        let is_blank = |next: char| next.is_whitespace() || next.is_control();
        let words = Vec::from_iter(line.split(is_blank).filter(|word| !word.is_empty()));
        let closers = closers(&words);
        let mut brackets_end = 0;
        for (index, &word) in words.iter().enumerate() {
            if sentence.is_empty() && ["•", "-", "*", "◦", "·"].contains(&word) {
                continue;
            }
            if sentence.len() <= 4 * LONGEST_SENTENCE {
                sentence.extend([word, " "]);
            }
            brackets_end = brackets_end.max(closers[index]);
            if index >= brackets_end && ends_sentence(word) {
                sentences.push(shortened(&std::mem::take(&mut sentence)));
            }
            if sentences.len() >= MAX_SENTENCES {
                sentences.push(THE_REST.to_owned());
                return sentences;
            }
        }
        if !sentence.is_empty() {
            sentences.push(shortened(&sentence));
        }
    }
    sentences
}

/// For each word, the index of the word that closes its round brackets, or else 0.
/// A bracket that is never closed, as in `(0, 9]`, must not make one sentence of a paragraph.
fn closers(words: &[&str]) -> Vec<usize> {
    let mut closers = vec![0; words.len()];
    let mut open = Vec::new();
    for (index, word) in words.iter().enumerate() {
        open.extend(std::iter::repeat_n(index, brackets(word, '(')));
        for opener in open.drain(open.len().saturating_sub(brackets(word, ')'))..) {
            closers[opener] = index;
        }
    }
    closers
}

/// Those in quotes do not count.
fn brackets(word: &str, bracket: char) -> usize {
    if word.contains(['\'', '"']) && word.contains(&format!("{bracket}'")) {
        return 0;
    }
    word.matches(bracket).count()
}

fn ends_sentence(word: &str) -> bool {
    let is_abbreviation = ABBREVIATIONS.iter().any(|known| word.ends_with(known));
    word.ends_with(['.', '。']) && !word.ends_with("..") && !is_abbreviation
}

fn shortened(sentence: &str) -> String {
    match sentence.char_indices().nth(LONGEST_SENTENCE) {
        Some((end, _)) => format!("{} …", &sentence[..end]),
        None => sentence.trim_end().to_owned(),
    }
}
