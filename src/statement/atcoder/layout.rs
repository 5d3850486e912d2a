//! From a format to a layout.
//!
//! A copy may lose the format's line breaks and the blanks between characters, so the samples
//! choose among the layouts that it could mean.

use std::collections::BTreeMap;

use super::format::{Block, Column, Element, elements};
use super::parts::Parts;
use crate::statement::contest::{self, split_asides};
use crate::statement::example::Example;
use crate::statement::grammar::{Token, has};
use crate::statement::stdin::{Field, Kind, Line, Proof, prove};

const MAX_LAYOUTS: usize = 256;

struct Finder<'a> {
    constraints: &'a [contest::Line],
    /// The format of one test or one query, if the page has just one.
    inner: Option<Vec<Element>>,
}

/// Also the index from which each list is numbered.
pub fn find(parts: &Parts, examples: &[&Example]) -> Option<(Proof, BTreeMap<String, i128>)> {
    let (outer, inner) = match &parts.formats[..] {
        [outer] => (elements(outer)?, None),
        [outer, inner] => (elements(outer)?, Some(elements(inner)?)),
        _ => return None,
    };
    let mut first_indexes = BTreeMap::new();
    for element in outer.iter().chain(inner.iter().flatten()) {
        if let Element::Block(block) = element {
            first_indexes
                .extend(block.columns.iter().map(|it| (it.name.clone(), block.first_index)));
        }
    }
    let finder = Finder { constraints: &parts.constraints, inner };
    let proof = finder.layouts(&outer).iter().find_map(|layout| prove(layout, examples))?;
    Some((proof, first_indexes))
}

impl Finder<'_> {
    /// The likeliest first.
    fn layouts(&self, elements: &[Element]) -> Vec<Vec<Line>> {
        let mut layouts: Vec<Vec<Line>> = vec![Vec::new()];
        for element in elements {
            let (readings, starts_line) = match element {
                Element::Single(value) => {
                    (vec![Line::Fields(vec![self.field(value)])], value.starts_line)
                }
                Element::Block(block) => (self.readings(block), block.columns[0].starts_line),
            };
            let mut longer = Vec::new();
            for layout in &layouts {
                for line in &readings {
                    for is_new_line in [starts_line, !starts_line] {
                        longer.extend(with_line(layout, line, is_new_line));
                    }
                }
            }
            longer.truncate(MAX_LAYOUTS);
            layouts = longer;
        }
        layouts
    }

    fn readings(&self, block: &Block) -> Vec<Line> {
        let count = &block.count;
        let rows = |lines| Line::Repeated(count.clone(), lines);
        let fields = Vec::from_iter(block.columns.iter().map(|column| self.field(column)));
        let [only] = &fields[..] else {
            let one_each = fields.iter().map(|field| Line::Fields(vec![field.clone()])).collect();
            return vec![rows(vec![Line::Fields(fields)]), rows(one_each)];
        };
        if is_placeholder(&only.name) {
            return self.placeholders(block);
        }
        let column = rows(vec![Line::Fields(fields.clone())]);
        let characters =
            |count| Line::Fields(vec![Field::new(&only.name, Kind::Characters, Some(count))]);
        if let Some(width) = &only.count {
            return vec![column, rows(vec![characters(width.clone())])];
        }
        let list = Line::Fields(vec![Field::new(&only.name, only.kind, Some(count.clone()))]);
        let [first, second] = if block.is_vertical { [column, list] } else { [list, column] };
        vec![first, second, characters(count.clone())]
    }

    /// `case1 … caseT`, each of which has the inner format.
    fn placeholders(&self, block: &Block) -> Vec<Line> {
        let without_inner = Finder { constraints: self.constraints, inner: None };
        let bodies = self.inner.iter().flat_map(|inner| without_inner.layouts(inner));
        let are_queries = block.columns[0].name.eq_ignore_ascii_case("query");
        let repeat = if are_queries { Line::Repeated } else { Line::Tests };
        bodies.map(|body| repeat(block.count.clone(), body)).collect()
    }

    fn field(&self, column: &Column) -> Field {
        let is_text = self.constraints.iter().any(|line| calls_string(line, &column.name));
        let kind = if is_text && column.width.is_none() { Kind::Text } else { Kind::Any };
        Field::new(&column.name, kind, column.width.clone())
    }
}

fn is_placeholder(name: &str) -> bool {
    ["case", "test", "testcase", "query"].contains(&name.to_lowercase().as_str())
}

/// None if the line cannot go on the layout's last.
fn with_line(layout: &[Line], line: &Line, is_new_line: bool) -> Option<Vec<Line>> {
    let mut longer = layout.to_vec();
    match (longer.last_mut(), line) {
        _ if is_new_line => longer.push(line.clone()),
        (Some(Line::Fields(fields)), Line::Fields(more)) => fields.extend(more.iter().cloned()),
        _ => return None,
    }
    Some(longer)
}

/// The samples cannot tell a string of digits from a number.
fn calls_string(line: &contest::Line, name: &str) -> bool {
    let is_named = |token: &Token| matches!(token.text.strip_prefix(name), Some("" | "i"));
    let main = split_asides(&line.tokens).main;
    let verb = main.iter().position(|it| it.is_any(&["is", "are", "consists", "consist"]));
    let subject = &main[..verb.unwrap_or(0)];
    let is_said = subject.iter().any(is_named)
        && has(&line.tokens, &["string", "strings", "consists", "consist", "character", "length"])
        && !has(&line.tokens, &["sum", "sequence", "integer", "integers", "permutation"]);
    // Bars around another name are more often an absolute value.
    let has_bars = line.tokens.windows(2).any(|pair| pair[0].is("|") && is_named(&pair[1]));
    is_said || has_bars && ["S", "s", "T"].contains(&name)
}
