//! Random strings.

use std::ops::RangeInclusive;

use super::Generator;
use crate::shape::bound::Steps;
use crate::shape::form::{Choices, Form};
use crate::shape::kind::{Order, Text};

/// How often a form is built at each range of lengths.
const ATTEMPTS: usize = 4;
/// How many words are remembered for repeating, and how long they may be.
const RECENT_WORDS: usize = 8;
const LONGEST_WORD: usize = 30;

impl Choices for Generator<'_> {
    fn number(&mut self, range: RangeInclusive<i64>) -> Option<i64> {
        self.int(range)
    }

    fn branch(&mut self, range: RangeInclusive<usize>) -> Option<usize> {
        (!range.is_empty()).then(|| self.rng.usize(range))
    }
}

impl Generator<'_> {
    pub(super) fn text(&mut self, text: &Text, lengths: Steps, budget: usize) -> Option<String> {
        if self.echo_chance == 0.0 || !text.is_plain() {
            return self.new_text(text, lengths, budget);
        }
        let word =
            self.earlier_word(text, lengths).or_else(|| self.new_text(text, lengths, budget))?;
        if word.len() <= LONGEST_WORD {
            if self.recent_words.len() == RECENT_WORDS {
                self.recent_words.swap_remove(self.rng.usize(..RECENT_WORDS));
            }
            self.recent_words.push(word.clone());
        }
        Some(word)
    }

    /// Sometimes repeats an earlier word, since random words are hardly ever equal.
    fn earlier_word(&mut self, text: &Text, lengths: Steps) -> Option<String> {
        if self.rng.f64() >= self.echo_chance {
            return None;
        }
        let word = self.rng.choice(&self.recent_words)?;
        let fits = lengths.contains(word.chars().count() as i64)
            && word.chars().all(|letter| text.alphabet.contains(&letter));
        fits.then(|| word.clone())
    }

    fn new_text(&mut self, text: &Text, lengths: Steps, budget: usize) -> Option<String> {
        if let Some(form) = &text.form {
            return self.formed(form, text.is_sized, lengths, budget);
        }
        let mut letters = if text.distinct {
            self.distinct_letters(text, lengths, budget)?
        } else {
            let length = self.length(lengths, budget)?;
            self.letters(&text.alphabet, length)?
        };
        self.family.arrange(&mut letters, char::cmp);
        text.order.restore(&mut letters, char::cmp);
        self.rotate(text.order, &mut letters);
        text.fixed.impose(&mut letters);
        Some(String::from_iter(letters))
    }

    fn letters(&mut self, alphabet: &[char], length: usize) -> Option<Vec<char>> {
        let mut letters = Vec::with_capacity(length);
        for place in 0..length {
            letters.push(match self.family.letter_at(place, length) {
                Some(index) => *alphabet.get(index).or(alphabet.first())?,
                None => alphabet[self.int(0..=alphabet.len() as i64 - 1)? as usize],
            });
        }
        Some(letters)
    }

    fn distinct_letters(
        &mut self,
        text: &Text,
        lengths: Steps,
        budget: usize,
    ) -> Option<Vec<char>> {
        let mut letters = text.alphabet.clone();
        letters.retain(|letter| text.fixed.values().all(|fixed| fixed != letter));
        let most = letters.len() + text.fixed.values().count();
        let length = self.length(lengths.within(0..=most as i64), budget)?.min(most);
        // Words made of the same few letters have something in common.
        if self.varied && self.rng.bool() {
            letters.truncate(length + 2);
        }
        self.rng.shuffle(&mut letters);
        letters.splice(..0, text.fixed.first);
        letters.extend(text.fixed.last);
        letters.truncate(length);
        Some(letters)
    }

    /// The items are sorted.
    pub(super) fn rotate<T>(&mut self, order: Order, items: &mut [T]) {
        if order == Order::Rotated && !items.is_empty() {
            items.rotate_left(self.rng.usize(..items.len()));
        }
    }

    /// A form may have no string of the length drawn, so the range widens.
    fn formed(
        &mut self,
        form: &Form,
        is_sized: bool,
        lengths: Steps,
        budget: usize,
    ) -> Option<String> {
        let shortest = usize::try_from(lengths.low).ok()?;
        let longest = usize::try_from(lengths.high).ok()?;
        let ranges = if is_sized {
            let length = self.length(lengths, budget)?;
            let longer = longest.min(2 * length + 20).max(length);
            vec![
                length..=length,
                shortest.max(length - length / 8)..=length,
                shortest..=length,
                shortest..=longer,
            ]
        } else {
            vec![shortest..=longest]
        };
        for range in ranges {
            for _ in 0..ATTEMPTS {
                if let Some(text) = form.build(range.clone(), self) {
                    return Some(text);
                }
            }
        }
        None
    }
}
