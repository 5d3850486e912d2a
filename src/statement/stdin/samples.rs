//! Reading a sample by a layout. Every line must hold just what the layout says.

use std::collections::BTreeMap;

use serde_json::Value;

use super::layout::{Field, Kind, Line, lone_field};
use crate::statement::model::Expr;

#[derive(Default)]
pub struct Parsed {
    /// One for each input. Numbers are still strings.
    pub values: Vec<Value>,
    /// Whether a blank line comes before a test.
    pub has_spaced_tests: bool,
}

struct Reader<'a> {
    rest: &'a [&'a str],
    /// The latest value of each field that is a whole number.
    numbers: BTreeMap<&'a str, i128>,
    joins_characters: bool,
    has_spaced_tests: bool,
}

/// None if the sample has another layout.
pub fn read(layout: &[Line], text: &str, joins_characters: bool) -> Option<Parsed> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut reader = Reader {
        rest: &lines,
        numbers: BTreeMap::new(),
        joins_characters,
        has_spaced_tests: false,
    };
    let values = reader.lines(layout)?;
    let has_spaced_tests = reader.has_spaced_tests;
    reader.next_line().is_none().then_some(Parsed { values, has_spaced_tests })
}

impl<'a> Reader<'a> {
    fn lines(&mut self, layout: &'a [Line]) -> Option<Vec<Value>> {
        let mut values = Vec::new();
        for line in layout {
            match line {
                Line::Fields(fields) => values.extend(self.fields(fields)?),
                Line::Repeated(count, body) | Line::Tests(count, body) => {
                    values.push(self.repeated(line, count, body)?);
                }
            }
        }
        Some(values)
    }

    fn repeated(&mut self, line: &Line, count: &Expr, body: &'a [Line]) -> Option<Value> {
        // Each item takes a line, which also keeps a huge count from costing time.
        let count = self.amount(count).filter(|&count| count <= self.rest.len())?;
        let mut items = Vec::new();
        for index in 0..count {
            if index == 0 && matches!(line, Line::Tests(..)) && self.rest.first() == Some(&"") {
                self.has_spaced_tests = true;
            }
            let mut values = self.lines(body)?;
            items.push(if lone_field(line).is_some() { values.pop()? } else { values.into() });
        }
        Some(items.into())
    }

    fn fields(&mut self, fields: &'a [Field]) -> Option<Vec<Value>> {
        if let [Field { count: Some(count), kind, .. }] = fields
            && self.amount(count)? == 0
        {
            let is_string = *kind == Kind::Characters && self.joins_characters;
            return Some(vec![if is_string { "".into() } else { Value::Array(Vec::new()) }]);
        }
        let line = self.next_line()?;
        if let [Field { kind: Kind::Text, count: None, .. }] = fields {
            return Some(vec![line.into()]);
        }
        let mut words = line.split_whitespace();
        let mut values = Vec::new();
        for field in fields {
            values.push(self.field(field, &mut words)?);
        }
        words.next().is_none().then_some(values)
    }

    fn field(
        &mut self,
        field: &'a Field,
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Option<Value> {
        let Some(count) = &field.count else {
            let word = words.next()?;
            if let Ok(number) = word.parse() {
                self.numbers.insert(&field.name, number);
            }
            return Some(word.into());
        };
        let count = self.amount(count)?;
        if field.kind == Kind::Characters && self.joins_characters {
            return words.next().filter(|word| word.chars().count() == count).map(Value::from);
        }
        let items = Vec::from_iter(words.take(count));
        (items.len() == count).then(|| items.into())
    }

    fn next_line(&mut self) -> Option<&'a str> {
        loop {
            let line = *self.rest.split_off_first()?;
            if !line.is_empty() {
                return Some(line);
            }
        }
    }

    fn amount(&self, count: &Expr) -> Option<usize> {
        self.evaluate(count)?.try_into().ok()
    }

    fn evaluate(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Unknown(name) => self.numbers.get(name.as_str()).copied(),
            Expr::Apply(operator, sides) => {
                operator.on(self.evaluate(&sides[0])?, self.evaluate(&sides[1])?)
            }
            other => other.as_number(),
        }
    }
}
