//! The tables of lists, grids and nodes.

use serde_json::{Map, Value, json};

use super::spelling::{Host, INDEX};
use super::{Table, Writer, object, set};
use crate::statement::draft::alphabet;
use crate::statement::draft::ranges::Side;
use crate::statement::model::{
    Expr, Fact, Form, Measure, NodeType, Operator, Place, Property, Quantity, Relation,
};

impl Writer<'_> {
    pub(super) fn list(&mut self, place: &Place) -> Table {
        let special = self.graph(place).or_else(|| self.permutation(place));
        if let Some(table) = special.or_else(|| self.grid(place)) {
            return table;
        }
        let mut table = object(json!({ "type": "list" }));
        self.open_lists.insert(place.clone());
        self.set_span(&mut table, "len", &Quantity::length(place));
        self.set_order(&mut table, place);
        self.set_column_order(&mut table, place);
        self.set_fixed(&mut table, place);
        self.set_totals(&mut table, place);
        if self.has(place, &Property::Rectangular) && !self.has_fixed_width(place) {
            self.flag(&mut table, "same_len", place, &Property::Rectangular);
        }
        self.set_rearrangement(&mut table, place);
        let mut of = self.table(&place.each());
        if !of.contains_key("where") && self.take(place, &Property::NeighboursDiffer) {
            set(&mut table, "previous", "previous");
            set(&mut of, "where", "it != previous");
        }
        if self.indexed.contains(place) {
            set(&mut table, "index", INDEX);
        }
        if self.counted.contains(place) {
            set(&mut table, "count", self.count_name());
        }
        set(&mut table, "of", of);
        table
    }

    /// As many distinct members of a list as it has items are a rearrangement of it.
    fn set_rearrangement(&mut self, table: &mut Table, place: &Place) {
        for property in self.properties(place) {
            if let Property::Rearranges(source) = property
                && self.has(source, &Property::Distinct)
            {
                self.take(place, property);
                set(table, "distinct", true);
            }
        }
    }

    /// Whether the items' own bounds make them equally long.
    fn has_fixed_width(&mut self, list: &Place) -> bool {
        let width = Quantity::length(&list.each());
        let ends = [Side::Low, Side::High].map(|side| self.end(&width, side, &width.place));
        let is_exact = ends[0].is_some() && ends[0] == ends[1];
        let is_fixed = is_exact || matches!(self.form(&width.place), Form::Tuple(_));
        is_fixed && self.take(list, &Property::Rectangular)
    }

    pub(super) fn set_order(&mut self, table: &mut Table, place: &Place) {
        if self.take(place, &Property::Rotated) {
            set(table, "sorted", "rotated");
        } else if self.take(place, &Property::Ascending) {
            set(table, "sorted", true);
        } else if self.take(place, &Property::Descending) {
            set(table, "sorted", "descending");
        }
        self.flag(table, "distinct", place, &Property::Distinct);
    }

    fn set_column_order(&mut self, table: &mut Table, list: &Place) {
        let Form::Tuple(tuple) = self.form(&list.each()) else { return };
        for (index, item) in tuple.inputs.iter().enumerate() {
            let column = list.each().at(index);
            if item.form.has_items() {
                continue;
            }
            let is_sorted = table.contains_key("sorted") || table.contains_key("sorted_by");
            if !is_sorted && self.take(&column, &Property::Ascending) {
                set(table, "sorted_by", vec![item.name.clone()]);
            }
            if !table.contains_key("distinct_by") && self.take(&column, &Property::Distinct) {
                set(table, "distinct_by", vec![item.name.clone()]);
            }
        }
        for property in self.properties(list) {
            if table.contains_key("distinct") || table.contains_key("distinct_by") {
                return;
            }
            let [from, to] = [0, 1].map(|column| Expr::value(&list.each().at(column)));
            let is_oriented =
                self.has(list, &Property::Directed) || self.ranges.is_at_most(&from, &to);
            let columns = match property {
                Property::DistinctColumns(columns) => columns.as_slice(),
                Property::NoRepeatedEdges if is_oriented => &[0, 1],
                Property::NoRepeatedEdges if tuple.inputs.len() == 2 => &[],
                _ => continue,
            };
            let names = columns.iter().filter_map(|&column| tuple.inputs.get(column));
            let names = Vec::from_iter(names.map(|column| column.name.clone()));
            self.take(list, property);
            match names.len() {
                0 => set(table, "distinct", "unordered"),
                count if count == tuple.inputs.len() => set(table, "distinct", true),
                _ => set(table, "distinct_by", names),
            }
        }
    }

    pub(super) fn set_fixed(&mut self, table: &mut Table, place: &Place) {
        let mut fixed = Map::new();
        for property in self.properties(place) {
            if let Property::Fixed(position, value) = property
                && fixed.entry(*position).or_insert(value.clone()) == value
            {
                self.take(place, property);
            }
        }
        if !fixed.is_empty() {
            set(table, "fixed", fixed);
        }
    }

    fn set_totals(&mut self, table: &mut Table, list: &Place) {
        // A total is over the whole input.
        if list.0.len() > 1 {
            return;
        }
        for (key, measure) in [("sum", Measure::Total), ("total_len", Measure::TotalLength)] {
            let total = Quantity { place: list.each(), measure };
            let [low, high] = [Side::Low, Side::High].map(|side| self.end(&total, side, list));
            if low.is_some() || high.is_some() {
                self.mark_bounds(&total, &[low.clone(), high.clone()]);
                let is_natural = measure == Measure::TotalLength
                    || self.ranges.extremes(&Expr::value(&list.each()))[0] >= 0;
                let least = Expr::Number(if is_natural { 0 } else { i64::MIN.into() });
                let ends = [low.unwrap_or(least), high.unwrap_or(Expr::Number(i64::MAX.into()))];
                set(table, key, self.write_span(&ends, list));
            }
        }
        let Form::Tuple(tuple) = self.form(&list.each()) else { return };
        let mut sums = Map::new();
        for (index, item) in tuple.inputs.iter().enumerate() {
            let length = format!("len({})", item.name);
            for (key, measure) in [(&item.name, Measure::Total), (&length, Measure::TotalLength)] {
                let total = Quantity { place: list.each().at(index), measure };
                if let Some(high @ Expr::Number(most)) = self.end(&total, Side::High, list) {
                    self.mark_bounds(&total, &[None, Some(high)]);
                    sums.insert(key.clone(), (most as i64).into());
                }
            }
        }
        let host = Host { place: &list.each(), is_condition: true };
        for property in self.properties(list) {
            if let Property::SumAtMost(summed, most) = property
                && let Some(key) = self.spell(summed, host)
                && sums.entry(key).or_insert((*most).into()) == most
            {
                self.take(list, property);
            }
        }
        if !sums.is_empty() {
            set(table, "sums", sums);
        }
    }

    /// Also a list of distinct numbers that have no room to be anything else.
    fn permutation(&mut self, place: &Place) -> Option<Table> {
        let item = Quantity::value(&place.each());
        let stated = self.properties(place).into_iter().find_map(|property| match property {
            Property::Permutation(first) => Some(*first),
            _ => None,
        });
        let first = stated.or_else(|| self.end(&item, Side::Low, place)?.as_number())?;
        let last = Expr::length(place).plus(first - 1);
        let is_full = (self.has(place, &Property::Distinct)
            || self.has(place, &Property::SomePermutation))
            && self.ranges.is_at_most(&Expr::Of(item.clone()), &last);
        if stated.is_none() && !is_full || self.form(&item.place) != &Form::Int {
            return None;
        }
        self.take(place, &Property::Permutation(first));
        self.take(place, &Property::Distinct);
        self.take(place, &Property::SomePermutation);
        self.mark_bounds(&item, &[Some(Expr::Number(first)), Some(last)]);
        let len = self.span(&Quantity::length(place));
        Some(object(json!({ "type": "permutation", "len": len, "first": first as i64 })))
    }

    /// Rows that have no rules of their own.
    fn grid(&mut self, place: &Place) -> Option<Table> {
        let row = place.each();
        let has_marks = self.properties(place).iter().any(|rule| matches!(rule, Property::Once(_)));
        let cell = match self.form(&row) {
            Form::List(cell) if !cell.has_items() => &**cell,
            // A lone grid of characters has a text form of its own, which a function has no use for.
            // Only a grid can have a cell that stands once, though.
            Form::Text if self.record.lines.is_some() || has_marks => &Form::Character,
            _ => return None,
        };
        let has_row_rules = self.names_own_size(place)
            || self.properties(&row).iter().any(|rule| !matches!(rule, Property::Alphabet(_)))
            || [Property::Distinct, Property::Ascending].iter().any(|rule| self.has(place, rule));
        if has_row_rules || !self.take(place, &Property::Rectangular) {
            return None;
        }
        let mut table =
            object(json!({ "type": "grid", "rows": self.span(&Quantity::length(place)) }));
        self.set_columns(&mut table, place);
        let mut once = Vec::new();
        for property in self.properties(place) {
            if let Property::Once(value) = property {
                once.push((property, value.clone()));
            }
        }
        if *cell == Form::Character {
            let marks: String = once.iter().filter_map(|(_, value)| value.as_str()).collect();
            let mut cells = self.characters(&row);
            cells.retain(|&character| !marks.contains(character));
            set(&mut table, "cells", alphabet::write(&cells));
            if !marks.is_empty() {
                set(&mut table, "once", marks);
            }
        } else {
            let mut of = self.table(&row.each());
            let marks = Vec::from_iter(once.iter().map(|(_, value)| value.clone()));
            if !marks.is_empty() && remove_values(&mut of, &marks) {
                set(&mut table, "once", marks);
            }
            set(&mut table, "of", of);
            self.flag(&mut table, "distinct", place, &Property::DistinctCells);
        }
        if table.contains_key("once") {
            for (property, _) in once {
                self.take(place, property);
            }
        }
        self.set_fixed(&mut table, place);
        self.flag(&mut table, "symmetric", place, &Property::Symmetric);
        Some(table)
    }

    /// Whether a side of the grid bounds its cells, which only the rows of a list can say.
    fn names_own_size(&self, grid: &Place) -> bool {
        let cell = Quantity::value(&grid.each().each());
        let mut named =
            self.ranges.of(&cell, Side::High).iter().flat_map(|high| high.expr.quantities());
        named.any(|quantity| quantity.place.is_within(grid))
    }

    fn set_columns(&mut self, table: &mut Table, grid: &Place) {
        let rows = Expr::length(grid);
        let columns = Expr::length(&grid.each());
        let width = Quantity::length(&grid.each());
        if self.ranges.are_equal(&columns, &rows) {
            self.mark_bounds(&width, &[Some(rows.clone()), Some(rows.clone())]);
            set(table, "cols", "rows");
        } else {
            set(table, "cols", self.span(&width));
        }
        let areas = [[rows.clone(), columns.clone()], [columns, rows]]
            .map(|sides| Expr::Apply(Operator::Multiply, sides.into()));
        let mut ends = [0, i128::from(i64::MAX)];
        for fact in self.facts {
            let Fact::Compare(left, Relation::AtMost, right) = fact else { continue };
            match (left.as_number(), right.as_number()) {
                (Some(low), _) if areas.contains(right) => ends[0] = ends[0].max(low),
                (_, Some(high)) if areas.contains(left) => ends[1] = ends[1].min(high),
                _ => continue,
            }
            self.take_fact(fact);
            set(table, "area", self.write_span(&ends.map(Expr::Number), grid));
        }
    }

    pub(super) fn nodes(&mut self, place: &Place, node_type: NodeType) -> Table {
        let count = self.span(&Quantity::length(place));
        let mut table = object(match node_type {
            NodeType::LinkedList => json!({ "type": "linked_list", "len": count }),
            NodeType::BinaryTree => json!({ "type": "binary_tree", "nodes": count }),
            NodeType::NaryTree => json!({ "type": "nary_tree", "nodes": count }),
        });
        self.flag(&mut table, "distinct", place, &Property::Distinct);
        for property in self.properties(place) {
            let (key, value) = match (node_type, property) {
                (NodeType::LinkedList, Property::Ascending) => ("sorted", json!(true)),
                (NodeType::BinaryTree, Property::Search) => ("search", json!(true)),
                (NodeType::BinaryTree, Property::Complete) => ("complete", json!(true)),
                (NodeType::BinaryTree, Property::Perfect) => ("perfect", json!(true)),
                (NodeType::BinaryTree, Property::Full) => ("full", json!(true)),
                (NodeType::BinaryTree | NodeType::NaryTree, &Property::MaxDepth(depth)) => {
                    ("max_depth", json!(depth as i64))
                }
                _ => continue,
            };
            self.take(place, property);
            set(&mut table, key, value);
        }
        set(&mut table, "of", self.table(&place.each()));
        table
    }

    pub(super) fn bound_text(&mut self, expr: &Expr, place: &Place) -> Option<Value> {
        match expr.as_number() {
            Some(number) => Some(i64::try_from(number).ok()?.into()),
            None => Some(self.spell(expr, Host { place, is_condition: false })?.into()),
        }
    }
}

/// Makes a table with few values leave these out. False if it has too many to list.
fn remove_values(table: &mut Table, unwanted: &[Value]) -> bool {
    if let Some([low, high]) = table.get("range").and_then(Value::as_array).map(Vec::as_slice)
        && let (Some(low), Some(high)) = (low.as_i64(), high.as_i64())
        && high.saturating_sub(low) < 10
    {
        table.shift_remove("range");
        set(table, "values", Vec::from_iter(low..=high));
    }
    let Some(Value::Array(values)) = table.get_mut("values") else { return false };
    values.retain(|value| !unwanted.contains(value));
    true
}
