//! Tables of phrases. A pattern must match all of its tokens, so nothing is read in part.
//!
//! | in a pattern | matches |
//! |---|---|
//! | `sorted`, `정렬`, `,` | those tokens, in any letter case |
//! | `(is\|are)` | one of the alternatives |
//! | `[the\|a]` | one of them, or nothing |
//! | `{}` | one token or more, which the phrase's function gets; none if its branch is not taken |
//! | `...` | any tokens, or none |
//! | `@only` | the pattern of that name in the vocabulary |
//! | `\(` | the sign itself |
//!
//! Every way to match is tried, until the function accepts one. It may read its captures with
//! another table, or with the same one.

use std::borrow::Borrow;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::names::Names;
use super::token::{Token, tokens};

/// No table reads a longer sentence. A lone pattern does, so that a promise in it is still noticed.
const MAX_TOKENS: usize = 150;
/// How many steps one pattern may take on one sentence.
const MAX_STEPS: usize = 20_000;

pub type Captures<'a> = [&'a [Token]];
/// `C` is what is known of the page: its names, or something that holds them.
pub type Phrase<T, C = Names> = (&'static str, fn(&C, &Captures) -> Option<T>);
/// Names, without the `@`, and their patterns.
pub type Vocabulary = [(&'static str, &'static str)];

pub struct Table<T, C = Names> {
    phrases: Vec<(Pattern, Phrase<T, C>)>,
}

impl<T, C: Borrow<Names>> Table<T, C> {
    pub fn new(vocabulary: &Vocabulary, phrases: &[Phrase<T, C>]) -> Self {
        let compiled = phrases.iter().map(|&phrase| (Pattern::new(vocabulary, phrase.0), phrase));
        Self { phrases: compiled.collect() }
    }

    /// What the first phrase that fits makes of the tokens.
    pub fn read(&self, context: &C, tokens: &[Token]) -> Option<T> {
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        let mut key = DefaultHasher::new();
        (std::ptr::from_ref(self), tokens).hash(&mut key);
        context.borrow().budget.unless_failed(key.finish(), || self.try_phrases(context, tokens))
    }

    fn try_phrases(&self, context: &C, tokens: &[Token]) -> Option<T> {
        for (pattern, (_, read)) in &self.phrases {
            for captures in pattern.matches(tokens) {
                if !context.borrow().budget.spend() {
                    return None;
                }
                if let Some(meaning) = read(context, &captures) {
                    return Some(meaning);
                }
            }
        }
        None
    }
}

/// A program for a backtracking matcher.
pub struct Pattern {
    steps: Vec<Step>,
    /// For each step, the [`bit`] of every token that may come next. It rules out most branches.
    next_tokens: Vec<u128>,
    capture_count: usize,
}

enum Step {
    Expect(String),
    /// Go on, and also try from there.
    Fork(usize),
    Jump(usize),
    Capture(usize),
    Skip,
}

impl Pattern {
    pub fn new(vocabulary: &Vocabulary, text: &str) -> Self {
        let mut pattern = Self { steps: Vec::new(), next_tokens: Vec::new(), capture_count: 0 };
        let rest = pattern.add_alternatives(vocabulary, text);
        assert!(rest.is_empty(), "the brackets of the pattern {text:?} are not balanced");
        pattern.next_tokens = next_tokens(&pattern.steps);
        pattern
    }

    pub fn is_match(&self, tokens: &[Token]) -> bool {
        !self.matches(tokens).is_empty()
    }

    /// The captures of each way to match, shortest first.
    pub fn matches<'a>(&self, tokens: &'a [Token]) -> Vec<Vec<&'a [Token]>> {
        let mut search = Search {
            pattern: self,
            captures: vec![&[]; self.capture_count],
            found: Vec::new(),
            steps_left: MAX_STEPS,
        };
        search.run(0, tokens);
        search.found
    }

    /// Compiles up to a closing bracket, and gives the text from there on.
    fn add_alternatives<'a>(&mut self, vocabulary: &Vocabulary, mut text: &'a str) -> &'a str {
        let mut jumps = Vec::new();
        loop {
            let fork = self.reserve();
            text = self.add_sequence(vocabulary, text);
            let Some(rest) = text.strip_prefix('|') else { break };
            jumps.push(self.reserve());
            self.steps[fork] = Step::Fork(self.steps.len());
            text = rest;
        }
        for jump in jumps {
            self.steps[jump] = Step::Jump(self.steps.len());
        }
        text
    }

    fn add_sequence<'a>(&mut self, vocabulary: &Vocabulary, mut text: &'a str) -> &'a str {
        loop {
            text = text.trim_start();
            if text.is_empty() || text.starts_with(['|', ')', ']']) {
                return text;
            } else if let Some(inside) = text.strip_prefix('(') {
                text = &self.add_alternatives(vocabulary, inside)[1..];
            } else if let Some(inside) = text.strip_prefix('[') {
                let fork = self.reserve();
                text = &self.add_alternatives(vocabulary, inside)[1..];
                self.steps[fork] = Step::Fork(self.steps.len());
            } else if let Some(escaped) = text.strip_prefix('\\') {
                self.steps.push(Step::Expect(escaped[..1].to_owned()));
                text = &escaped[1..];
            } else {
                let end = text.find(|next: char| next.is_whitespace() || "()[]|\\".contains(next));
                let (word, rest) = text.split_at(end.unwrap_or(text.len()));
                self.add_word(vocabulary, word);
                text = rest;
            }
        }
    }

    fn add_word(&mut self, vocabulary: &Vocabulary, word: &str) {
        if word == "{}" {
            self.steps.push(Step::Capture(self.capture_count));
            self.capture_count += 1;
        } else if word == "..." {
            self.steps.push(Step::Skip);
        } else if let Some(name) = word.strip_prefix('@') {
            let entry = vocabulary.iter().find(|(known, _)| *known == name);
            let (_, text) = entry.unwrap_or_else(|| panic!("the vocabulary has no {word}"));
            self.add_alternatives(vocabulary, text);
        } else {
            self.steps.extend(tokens(word).into_iter().map(|token| Step::Expect(token.text)));
        }
    }

    /// Adds a step that does nothing, to be replaced once its target is known.
    fn reserve(&mut self) -> usize {
        self.steps.push(Step::Jump(self.steps.len() + 1));
        self.steps.len() - 1
    }
}

/// One of 127 bits for a token's text in any letter case. The last bit is for the end.
fn bit(text: Option<&str>) -> u128 {
    let Some(text) = text else { return 1 << 127 };
    let mut hash = 0_u32;
    for byte in text.bytes() {
        hash = hash.wrapping_mul(31).wrapping_add(byte.to_ascii_lowercase().into());
    }
    1 << (hash % 127)
}

fn first_bit(tokens: &[Token]) -> u128 {
    bit(tokens.first().map(|token| token.text.as_str()))
}

/// Every branch leads forwards, so one pass from the end is enough.
fn next_tokens(steps: &[Step]) -> Vec<u128> {
    let mut bits = vec![bit(None); steps.len() + 1];
    for (at, step) in steps.iter().enumerate().rev() {
        bits[at] = match step {
            Step::Expect(text) => bit(Some(text)),
            Step::Fork(target) => bits[at + 1] | bits[*target],
            Step::Jump(target) => bits[*target],
            Step::Capture(_) | Step::Skip => u128::MAX,
        };
    }
    bits
}

struct Search<'p, 'a> {
    pattern: &'p Pattern,
    captures: Vec<&'a [Token]>,
    found: Vec<Vec<&'a [Token]>>,
    steps_left: usize,
}

impl<'a> Search<'_, 'a> {
    fn may_go_on(&self, at: usize, next: u128) -> bool {
        self.pattern.next_tokens[at] & next != 0
    }

    fn run(&mut self, mut at: usize, mut rest: &'a [Token]) {
        let mut next = first_bit(rest);
        while self.steps_left > 0 && self.may_go_on(at, next) {
            self.steps_left -= 1;
            match self.pattern.steps.get(at) {
                None if rest.is_empty() => return self.found.push(self.captures.clone()),
                None => return,
                Some(Step::Expect(text)) => match rest.split_off_first() {
                    Some(token) if token.is(text) => {
                        at += 1;
                        next = first_bit(rest);
                    }
                    _ => return,
                },
                Some(&Step::Jump(target)) => at = target,
                Some(&Step::Fork(target)) => {
                    if self.may_go_on(at + 1, next) {
                        self.run(at + 1, rest);
                    }
                    at = target;
                }
                Some(&Step::Capture(slot)) => {
                    for end in 1..=rest.len() {
                        self.captures[slot] = &rest[..end];
                        self.run(at + 1, &rest[end..]);
                    }
                    self.captures[slot] = &[];
                    return;
                }
                Some(Step::Skip) => {
                    for end in 0..=rest.len() {
                        self.run(at + 1, &rest[end..]);
                    }
                    return;
                }
            }
        }
    }
}
