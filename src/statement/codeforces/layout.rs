//! From declarations to a layout. Where the words allow several, the samples choose.

use super::declaration::{Declaration, Position};
use super::group::Group;
use crate::statement::example::Example;
use crate::statement::grammar::has;
use crate::statement::model::{Expr, Operator};
use crate::statement::stdin::{Field, Kind, Line, Proof, prove};

const MAX_LAYOUTS: usize = 32;

pub fn find(declarations: &[Declaration], examples: &[&Example]) -> Option<Proof> {
    let declared = Vec::from_iter(declarations.iter().filter(|it| !it.groups.is_empty()));
    let mut layouts: Vec<Vec<Line>> = vec![Vec::new()];
    for (index, declaration) in declared.iter().enumerate() {
        let mut choices = Vec::new();
        for length in lengths(declaration, &declared[..index]) {
            let mut counted = (*declaration).clone();
            counted.groups[0].kind = Kind::Characters;
            counted.groups[0].count = Some(Expr::Unknown(length.clone()));
            choices.extend(readings(&counted).into_iter().take(1));
        }
        choices.extend(readings(declaration));
        let mut longer = Vec::new();
        for layout in &layouts {
            longer.extend(choices.iter().map(|lines| [&layout[..], lines].concat()));
        }
        longer.truncate(MAX_LAYOUTS);
        layouts = longer;
    }
    // A sample with one test would fit a layout without tests too.
    let has_tests = declared.first()?.names_tests;
    layouts.iter().find_map(|layout| {
        let plain = if has_tests { None } else { prove(layout, examples) };
        plain.or_else(|| prove(&as_tests(layout)?, examples))
    })
}

/// The layout whose first line is the number of tests, and whose other lines are one test.
fn as_tests(layout: &[Line]) -> Option<Vec<Line>> {
    let (first @ Line::Fields(_), mut body) = layout.split_first()? else { return None };
    let name = &first.fields().first()?.name;
    let count = Expr::Unknown(name.clone());
    if let [Line::Repeated(own, lines)] = body
        && *own == count
    {
        body = lines;
    }
    let is_counted = body.iter().any(|line| line.is_counted_by(name));
    (!body.is_empty() && !is_counted)
        .then(|| vec![first.clone(), Line::Tests(count, body.to_vec())])
}

/// The earlier numbers that may be the length of a lone string, going by what they are said to be.
fn lengths<'a>(declaration: &Declaration, earlier: &[&'a Declaration]) -> Vec<&'a String> {
    const SIZES: [&str; 9] = [
        "length",
        "lengths",
        "size",
        "sizes",
        "width",
        "columns",
        "dimensions",
        "characters",
        "letters",
    ];
    let mut names = Vec::new();
    if let [Group { kind: Kind::Text, count: None, tail, .. }] = &declaration.groups[..]
        && !declaration.bounds_length
        && !has(tail, &SIZES)
    {
        let groups = earlier.iter().flat_map(|earlier| &earlier.groups);
        for group in groups.filter(|group| group.count.is_none() && has(&group.tail, &SIZES)) {
            names.extend(&group.names);
        }
    }
    // A grid's width comes after its height.
    if declaration.position != Position::Next {
        names.reverse();
    }
    names
}

/// The likeliest first.
fn readings(declaration: &Declaration) -> Vec<Vec<Line>> {
    let fields = Vec::from_iter(declaration.groups.iter().flat_map(fields));
    let mut lines = vec![Line::Fields(fields.clone())];
    if let [only] = &fields[..]
        && let Some(power) = only.count.as_ref().and_then(as_power)
    {
        lines.push(Line::Fields(vec![Field::new(&only.name, only.kind, Some(power))]));
    }
    let one_each = Vec::from_iter(fields.iter().map(|field| Line::Fields(vec![field.clone()])));
    let mut readings = Vec::new();
    if let Position::Several(count) = &declaration.position {
        readings.extend(
            lines.iter().map(|line| vec![Line::Repeated(count.clone(), vec![line.clone()])]),
        );
        // "The next n lines contain n integers", or "Three lines contain a, b and c".
        if let [only] = &fields[..]
            && only.count.as_ref() == Some(count)
        {
            let item = Line::Fields(vec![Field::new(&only.name, only.kind, None)]);
            let position = if declaration.groups[0].is_flat_run { 0 } else { readings.len() };
            readings.insert(position, vec![Line::Repeated(count.clone(), vec![item])]);
        }
        if count.as_number() == Some(fields.len() as i128) {
            readings.push(one_each);
        }
    } else {
        readings.extend(lines.into_iter().map(|line| vec![line]));
        if let [Field { name, kind, count: Some(count) }] = &fields[..] {
            let item = Line::Fields(vec![Field::new(name, *kind, None)]);
            readings.push(vec![Line::Repeated(count.clone(), vec![item])]);
        } else if fields.len() > 1 {
            readings.push(one_each);
        }
    }
    readings
}

fn fields(group: &Group) -> Vec<Field> {
    let is_digit = group.words.last().is_some_and(|noun| noun.is("digit"));
    let kind = match group.kind {
        Kind::Characters if is_digit => Kind::Number,
        kind => kind,
    };
    group.names.iter().map(|name| Field::new(name, kind, group.count.clone())).collect()
}

/// A browser copies 2^n as `2n`.
fn as_power(count: &Expr) -> Option<Expr> {
    let (Some(Expr::Apply(Operator::Multiply, sides)), offset) = count.split_offset() else {
        return None;
    };
    let [base @ Expr::Number(2), exponent] = &**sides else { return None };
    Some(Expr::apply(Operator::Power, base.clone(), exponent.clone()).plus(offset))
}
