//! Reads a pattern.

use super::{Node, Numbers, Part};
use crate::shape::form::expand_runs;
use crate::shape::value::without_repeats;

/// Keeps the recursion shallow.
const LONGEST: usize = 1000;
const DEEPEST: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    #[error("it has more than {LONGEST} characters or {DEEPEST} levels of brackets; shorten it")]
    TooLarge,
    #[error("it may hold only printable characters")]
    NotPrintable,
    #[error("a `{0}` is missing; add it, or put \\ before a bracket that stands for itself")]
    Unclosed(char),
    #[error("`{0}` is out of place; put \\ before it if it stands for itself")]
    Unexpected(char),
    #[error("`\\{0}` has no meaning; list the characters, as in [a-z]")]
    UnknownEscape(String),
    #[error("`[{0}]` is empty or negated; list the characters allowed, with any ^ last")]
    BadClass(String),
    #[error("`<{0}>` is not a range of 64-bit numbers; write it as <1..100> or <00..59>")]
    BadNumbers(String),
    #[error("`{{{0}}}` is not a number of repeats; write it as {{3}}, {{1,5}} or {{2,}}")]
    BadRepeats(String),
    #[error("what is repeated may be empty; make it match at least one character")]
    EmptyRepeat,
}

type Parsed = Result<Node, PatternError>;

pub fn parse(source: &str) -> Parsed {
    if source.chars().count() > LONGEST {
        return Err(PatternError::TooLarge);
    }
    if source.chars().any(char::is_control) {
        return Err(PatternError::NotPrintable);
    }
    let mut parser = Parser { rest: source };
    let root = parser.either(0)?;
    parser.next().map_or(Ok(root), |extra| Err(PatternError::Unexpected(extra)))
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn either(&mut self, depth: usize) -> Parsed {
        if depth > DEEPEST {
            return Err(PatternError::TooLarge);
        }
        let mut nodes = vec![self.sequence(depth)?];
        while self.eat('|') {
            nodes.push(self.sequence(depth)?);
        }
        Ok(if nodes.len() == 1 { nodes.remove(0) } else { Node::new(Part::Either(nodes)) })
    }

    fn sequence(&mut self, depth: usize) -> Parsed {
        let mut nodes = Vec::new();
        while !self.rest.starts_with(['|', ')'])
            && let Some(first) = self.next()
        {
            let item = self.item(first, depth)?;
            nodes.push(self.repeated(item)?);
        }
        Ok(Node::new(Part::Sequence(nodes)))
    }

    fn item(&mut self, first: char, depth: usize) -> Parsed {
        let part = match first {
            '(' => {
                let inner = self.either(depth + 1)?;
                return if self.eat(')') { Ok(inner) } else { Err(PatternError::Unclosed(')')) };
            }
            '[' => Part::Class(self.class()?),
            '<' => {
                let text = self.until('>')?;
                Part::Number(numbers(text).ok_or(PatternError::BadNumbers(text.to_owned()))?)
            }
            '\\' => Part::Class(expand_runs(&self.escaped()?)),
            '?' | '*' | '+' | '{' | '}' | ']' => return Err(PatternError::Unexpected(first)),
            literal => Part::Class(vec![literal]),
        };
        Ok(Node::new(part))
    }

    /// What follows a backslash, written as an alphabet.
    fn escaped(&mut self) -> Result<String, PatternError> {
        match self.next() {
            Some('d') => Ok("0-9".to_owned()),
            Some(sign) if !sign.is_alphanumeric() => Ok(sign.to_string()),
            other => Err(PatternError::UnknownEscape(String::from_iter(other))),
        }
    }

    fn class(&mut self) -> Result<Vec<char>, PatternError> {
        let is_negated = self.rest.starts_with('^');
        let mut plain = String::new();
        let mut escaped = Vec::new();
        loop {
            match self.next().ok_or(PatternError::Unclosed(']'))? {
                ']' => break,
                '\\' => escaped.extend(expand_runs(&self.escaped()?)),
                character => plain.push(character),
            }
        }
        let characters = without_repeats([expand_runs(&plain), escaped].concat());
        if is_negated || characters.is_empty() {
            return Err(PatternError::BadClass(plain));
        }
        Ok(characters)
    }

    fn repeated(&mut self, item: Node) -> Parsed {
        let [fewest, most] = if self.eat('?') {
            [0, 1]
        } else if self.eat('*') {
            [0, usize::MAX]
        } else if self.eat('+') {
            [1, usize::MAX]
        } else if self.eat('{') {
            let text = self.until('}')?;
            repeats(text).ok_or(PatternError::BadRepeats(text.to_owned()))?
        } else {
            return Ok(item);
        };
        if item.shortest == 0 && most > 1 {
            return Err(PatternError::EmptyRepeat);
        }
        Ok(Node::new(Part::Repeat { item: item.into(), fewest, most }))
    }

    fn until(&mut self, closing: char) -> Result<&'a str, PatternError> {
        let (inside, rest) =
            self.rest.split_once(closing).ok_or(PatternError::Unclosed(closing))?;
        self.rest = rest;
        Ok(inside)
    }

    fn next(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        self.rest = &self.rest[first.len_utf8()..];
        Some(first)
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.starts_with(sign) && self.next().is_some()
    }
}

fn numbers(text: &str) -> Option<Numbers> {
    let (low, high) = text.split_once("..")?;
    let width = if low.starts_with('0') { low.len() } else { 1 };
    let numbers = Numbers { low: low.parse().ok()?, high: high.parse().ok()?, width };
    (numbers.low <= numbers.high).then_some(numbers)
}

fn repeats(text: &str) -> Option<[usize; 2]> {
    let (fewest, most) = text.split_once(',').unwrap_or((text, text));
    let fewest = fewest.trim().parse().ok()?;
    let most = if most.trim().is_empty() { usize::MAX } else { most.trim().parse().ok()? };
    (fewest <= most).then_some([fewest, most])
}
