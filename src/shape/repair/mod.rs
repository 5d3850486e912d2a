//! Makes a cut, and brings the rest of the input back within its bounds.
//!
//! Whatever has become too long loses its excess at the place of the cut. So lowering `n` removes
//! the same items from every list of length `n`, and the same nodes from a graph on `n` nodes.

mod graph;
mod grid;
mod grow;
mod list;
mod nodes;

use std::ops::Range;

use serde_json::Value;

use crate::shape::bound::{Span, Steps};
use crate::shape::kind::{Kind, Member, Record, Text, characters, items_mut, measure, order};
use crate::shape::scope::Scope;
use crate::shape::solve::Solver;

/// The sums of a longer list are too many to look through.
const MOST_SUMMED: usize = 30;

/// Indices from the top of the input down to a value.
pub type Path = Vec<usize>;

/// Takes `count` from a count, or that many items from a list, starting `at`.
pub struct Cut {
    pub path: Path,
    pub axis: Axis,
    pub at: usize,
    pub count: usize,
    pub mode: CutMode,
}

/// Which size of a value a cut changes.
#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    /// Its items, characters, rows or edges; or the count that it is.
    Length,
    /// The columns of a grid, or the nodes of a graph.
    Width,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CutMode {
    Plain,
    /// Positions after the cut move with their items.
    ShiftPositions,
    /// The removed ints are added to those that stay, which keeps the sum.
    KeepSum,
    /// The items are repeated instead, and so are those of whatever else is then too short.
    Grow,
}

/// The result may still be invalid, for example with repeats in a distinct list.
pub fn repair(record: &Record, input: &mut [Value], cut: Option<&Cut>) {
    let nothing =
        Cut { path: Path::new(), axis: Axis::Length, at: 0, count: 0, mode: CutMode::Plain };
    let cut = cut.unwrap_or(&nothing);
    let scopes = Scopes { now: &Scope::empty(), before_cut: &Scope::empty() };
    Repairer { cut, path: Path::new() }.record(record, input, scopes);
}

struct Repairer<'a> {
    cut: &'a Cut,
    path: Path,
}

#[derive(Clone, Copy)]
struct Scopes<'a> {
    now: &'a Scope<'a>,
    before_cut: &'a Scope<'a>,
}

impl Repairer<'_> {
    fn record(&mut self, record: &Record, values: &mut [Value], outer: Scopes) {
        let mut now = outer.now.nested();
        let mut before_cut = outer.before_cut.nested();
        if values.len() != record.fields.len() {
            return;
        }
        for (position, (index, field)) in record.by_slot().enumerate() {
            let old = field.known(&values[index]);
            self.path.push(index);
            if let Some(range) = field.count_range() {
                let mut count = measure(&values[index]) - self.taken(Axis::Length) as i64;
                if self.cut.mode == CutMode::Grow && self.is_here(Axis::Length) {
                    count = count.saturating_add(self.cut.count as i64);
                }
                values[index] = range.steps(&now).clamp(count).into();
            } else {
                let scopes = Scopes { now: &now, before_cut: &before_cut };
                self.value(&field.kind, &mut values[index], scopes);
            }
            self.path.pop();
            let later = record.kinds_after(position);
            let solver = Solver { goals: &field.goals, scope: &now, later: &later };
            meet_goals(&field.kind, &mut values[index], solver);
            if let Some(slot) = graph::following_count(&field.kind)
                && let Some(count) = now.own_index(slot)
                && values[record.order[count]].is_i64()
            {
                let new = measure(&values[index]);
                now.replace_own(count, new.into());
                values[record.order[count]] = new.into();
            }
            now.push(field.known(&values[index]));
            before_cut.push(old);
        }
    }

    fn is_here(&self, axis: Axis) -> bool {
        self.path == self.cut.path && axis == self.cut.axis
    }

    /// How much the cut itself takes here.
    fn taken(&self, axis: Axis) -> usize {
        if self.cut.mode != CutMode::Grow && self.is_here(axis) { self.cut.count } else { 0 }
    }

    /// What to remove from something of this length.
    fn excess(&self, length: usize, allowed: impl Into<Steps>, axis: Axis) -> Range<usize> {
        let allowed = allowed.into();
        let mut kept = (length.saturating_sub(self.taken(axis)) as i64).min(allowed.high).max(0);
        if kept > allowed.low {
            kept = allowed.round_down(kept);
        }
        let count = length - kept as usize;
        let start = self.cut.at.min(length - count);
        start..start + count
    }

    fn each(&mut self, value: &mut Value, mut visit: impl FnMut(&mut Self, &mut Value)) {
        for (index, item) in items_mut(value).iter_mut().enumerate() {
            self.path.push(index);
            visit(self, item);
            self.path.pop();
        }
    }

    fn value(&mut self, kind: &Kind, value: &mut Value, scopes: Scopes) {
        if self.cut.mode == CutMode::Grow {
            self.grow(kind, value, scopes);
        }
        let excess = kind
            .lengths(scopes.now)
            .map_or(0..0, |allowed| self.excess(measure(value) as usize, allowed, Axis::Length));
        match kind {
            Kind::Int(range) => *value = self.int(range, measure(value), scopes).into(),
            Kind::Float(float) => {
                let (low, high) = float.at(scopes.now).into_inner();
                *value = value.as_f64().unwrap_or(0.0).min(high).max(low).into();
            }
            Kind::Bool => {}
            Kind::String(text) => cut_text(text, value, excess),
            Kind::OneOf(one_of) => {
                if let Some(kind) = one_of.kind_of(value) {
                    self.value(kind, value, scopes);
                }
            }
            Kind::List(list) => self.list(list, value, excess, scopes),
            Kind::Tuple(record) => self.record(record, items_mut(value), scopes),
            Kind::Grid(grid) => self.grid(grid, value, excess, scopes),
            Kind::Matrix(matrix) => self.matrix(matrix, value, excess, scopes),
            Kind::Permutation { .. } => cut_permutation(value, excess),
            Kind::Graph(graph) => self.graph(graph, value, scopes),
            Kind::Member(member) => {
                if let Some(allowed) = nearest_member(member, value, scopes.now) {
                    *value = allowed;
                }
            }
            Kind::Nodes(nodes) => self.nodes(nodes, value, excess, scopes),
            Kind::Calls(calls) => self.calls(calls, value, excess, scopes),
        }
    }

    fn int(&self, range: &Span, mut number: i64, scopes: Scopes) -> i64 {
        if self.cut.mode == CutMode::ShiftPositions && number > self.cut.at as i64 {
            let lost =
                range.at(scopes.before_cut).end().saturating_sub(*range.at(scopes.now).end());
            number = number.saturating_sub(lost).max(self.cut.at as i64);
        }
        range.steps(scopes.now).clamp(number)
    }
}

fn cut_text(text: &Text, value: &mut Value, gone: Range<usize>) {
    let mut letters = characters(value);
    letters.drain(gone);
    if !text.fixed.is_empty() {
        // A fixed character may have lost its place.
        for letter in letters.iter_mut().filter(|letter| !text.alphabet.contains(letter)) {
            *letter = text.alphabet[0];
        }
    }
    text.order.restore(&mut letters, char::cmp);
    text.fixed.impose(&mut letters);
    *value = String::from_iter(letters).into();
}

/// The numbers that stay move down to close the gaps.
fn cut_permutation(value: &mut Value, gone: Range<usize>) {
    let mut removed: Vec<i64> = remove(value, gone).iter().map(measure).collect();
    removed.sort_unstable();
    for item in items_mut(value) {
        let number = measure(item);
        let gaps = removed.partition_point(|&other| other < number);
        *item = (number - gaps as i64).into();
    }
}

/// Moves an int to where its conditions hold.
fn meet_goals(kind: &Kind, value: &mut Value, solver: Solver) {
    if !solver.goals.is_empty()
        && let Some(range) = kind.as_int()
        && let Some(number) = solver.nearest(measure(value), range.steps(solver.scope))
    {
        *value = number.into();
    }
}

fn nearest_member(member: &Member, value: &Value, scope: &Scope) -> Option<Value> {
    let Some(sum_of) = member.sum_of() else {
        let start = member.values(scope).partition_point(|other| order(other, value).is_lt());
        return member.allowed_from(start, scope);
    };
    let numbers = sum_of.numbers(scope);
    if numbers.len() > MOST_SUMMED {
        return None;
    }
    let mut sums = sum_of.all(&numbers);
    sums.sort_by_key(|sum| sum.abs_diff(measure(value)));
    sums.into_iter().find(|&sum| sum_of.allows(sum.into(), &numbers)).map(Value::from)
}

/// Where an index ends up once the range `gone` is removed.
fn shifted(index: usize, gone: &Range<usize>) -> usize {
    index - index.min(gone.end).saturating_sub(gone.start)
}

fn remove(list: &mut Value, part: Range<usize>) -> Vec<Value> {
    list.as_array_mut().map(|values| values.drain(part).collect()).unwrap_or_default()
}
