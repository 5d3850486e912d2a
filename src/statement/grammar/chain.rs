//! Arithmetic, and chains of comparisons such as `1 <= m, n <= 2 * 10^5`.
//!
//! A name may have several meanings, so each part gives a list of expressions.

use super::names::Names;
use super::token::{Class, Token};
use crate::statement::model::{
    Expr, Fact, Form, Measure, Operator, Place, Quantity, Relation, Step,
};

/// Keeps the recursion shallow, and the products of meanings few.
const MAX_TOKENS: usize = 120;
const MAX_MEANINGS: usize = 64;

/// One fact for each pair of neighbours. Several chains may be joined by commas.
/// A name that is not defined stays in the facts as [`Expr::Unknown`].
pub fn comparisons(names: &Names, tokens: &[Token]) -> Option<Vec<Fact>> {
    let mut parser = Parser::new(names, tokens)?;
    let mut facts = Vec::new();
    let mut left = parser.list()?.concat();
    let mut is_complete = false;
    while let Some(sign) = parser.relation_sign() {
        let mut right = parser.list()?;
        let next_chain = if parser.rest.is_empty() { None } else { split_off_chain(&mut right) };
        let right = right.concat();
        for a in &left {
            for b in right.iter().filter(|b| !are_in_different_methods(names, a, b)) {
                facts.push(compare(a.clone(), sign, b.clone()));
            }
        }
        is_complete = next_chain.is_none();
        left = next_chain.unwrap_or(right);
    }
    let is_read = is_complete && parser.rest.is_empty() && !facts.is_empty();
    (is_read && !facts.iter().any(|fact| parser.pairs_all_items(fact))).then_some(facts)
}

/// The meanings of a list such as `a.length, b[i]`. None if a name in it is not defined.
pub fn expressions(names: &Names, tokens: &[Token]) -> Option<Vec<Expr>> {
    let mut parser = Parser::new(names, tokens)?;
    let all = parser.list()?.concat();
    (parser.rest.is_empty() && !all.iter().any(Expr::has_unknown)).then_some(all)
}

/// An expression with one meaning. It may have names that are not defined.
pub fn expression(names: &Names, tokens: &[Token]) -> Option<Expr> {
    let mut parser = Parser::new(names, tokens)?;
    let [only] = parser.sum()?.try_into().ok()?;
    parser.rest.is_empty().then_some(only)
}

/// `sign` is one of the six relations.
pub fn compare(left: Expr, sign: &str, right: Expr) -> Fact {
    match sign {
        "<" => Fact::Compare(left, Relation::Less, right),
        "<=" => Fact::Compare(left, Relation::AtMost, right),
        ">" => Fact::Compare(right, Relation::Less, left),
        ">=" => Fact::Compare(right, Relation::AtMost, left),
        "=" => Fact::Compare(left, Relation::Equal, right),
        _ => Fact::Compare(left, Relation::Differs, right),
    }
}

/// In `1 <= a <= n, 0 <= b`, the list `n, 0` ends one chain and starts another.
/// A list of subjects has only names.
fn split_off_chain(list: &mut Vec<Vec<Expr>>) -> Option<Vec<Expr>> {
    let has_bound = list.iter().flatten().any(|expr| expr.constant().is_some());
    (list.len() > 1 && has_bound).then(|| list.split_off(1).concat())
}

fn are_in_different_methods(names: &Names, a: &Expr, b: &Expr) -> bool {
    let quantities = [a.quantities(), b.quantities()].concat();
    let methods = quantities.iter().filter_map(|quantity| names.record.method(&quantity.place));
    let methods = Vec::from_iter(methods.filter(|&method| method > 0));
    methods.iter().any(|&method| method != methods[0])
}

struct Parser<'a> {
    names: &'a Names,
    rest: &'a [Token],
    /// The variable that each list was indexed by. `a[i] < a[j]` is not about every item alone.
    indexes: Vec<(Place, &'a str)>,
    is_after_less: bool,
}

type Parsed = Option<Vec<Expr>>;

impl<'a> Parser<'a> {
    fn new(names: &'a Names, rest: &'a [Token]) -> Option<Self> {
        let parser = Self { names, rest, indexes: Vec::new(), is_after_less: false };
        (rest.len() <= MAX_TOKENS).then_some(parser)
    }

    fn relation_sign(&mut self) -> Option<&'static str> {
        let sign = ["<", "<=", ">", ">=", "=", "!="].into_iter().find(|sign| self.eat(sign))?;
        self.is_after_less = sign == "<";
        Some(sign)
    }

    fn list(&mut self) -> Option<Vec<Vec<Expr>>> {
        let mut list = vec![self.sum()?];
        while self.eat(",") || self.eat(";") {
            list.push(self.sum()?);
        }
        Some(list)
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        loop {
            let operator = if self.eat("+") {
                Operator::Add
            } else if self.eat("-") {
                Operator::Subtract
            } else {
                return Some(left);
            };
            left = combine(operator, &left, &self.product()?)?;
        }
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.power()?;
        loop {
            let operator = if self.eat("*") || self.eat_times_letter() || self.implies_product() {
                Operator::Multiply
            } else if self.eat("/") {
                Operator::Divide
            } else {
                return Some(left);
            };
            let right = self.power()?;
            if operator == Operator::Divide && right == [Expr::Number(0)] {
                return None;
            }
            left = combine(operator, &left, &right)?;
        }
    }

    /// The `x` of `5 x 10^4`.
    fn eat_times_letter(&mut self) -> bool {
        self.rest.get(1).is_some_and(|next| next.class == Class::Number) && self.eat("x")
    }

    fn implies_product(&self) -> bool {
        let Some(next) = self.rest.first() else { return false };
        let is_factor = next.is("(") || self.names.is_defined(&next.text);
        self.names.notation.implies_products && is_factor && !next.is_spaced
    }

    fn power(&mut self) -> Parsed {
        if self.eat("-") {
            return combine(Operator::Subtract, &[Expr::Number(0)], &self.power()?);
        }
        let base = self.atom()?;
        if self.eat("^") { combine(Operator::Power, &base, &self.power()?) } else { Some(base) }
    }

    fn atom(&mut self) -> Parsed {
        let token = self.next()?;
        match (token.class, token.text.as_str()) {
            (Class::Number, digits) => {
                let is_offset = self.is_after_less || self.peek("-");
                Some(vec![self.names.notation.number(digits, is_offset)?])
            }
            (Class::Sign, "(") => self.sum_until(")"),
            (Class::Sign, "{") => self.sum_until("}"),
            (Class::Sign, "⌊") => self.sum_until("⌋"),
            (Class::Sign, "|") => {
                let inside = self.sum_until("|")?;
                self.lengths(&inside)
            }
            (Class::Word, function) if is_function(function) && self.eat("(") => {
                self.call(function)
            }
            (Class::Word, name) => self.named(name),
            _ => None,
        }
    }

    fn sum_until(&mut self, closer: &str) -> Parsed {
        let inside = self.sum()?;
        self.eat(closer).then_some(inside)
    }

    fn call(&mut self, function: &str) -> Parsed {
        let arguments = self.list()?;
        if !self.eat(")") {
            return None;
        }
        match (function, arguments.as_slice()) {
            ("floor", [only]) => Some(only.clone()),
            ("len", [only]) => self.lengths(only),
            ("sum", [only]) => only.iter().map(|summed| self.total(summed)).collect(),
            ("min" | "max", [first, others @ ..]) if !others.is_empty() => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                others.iter().try_fold(first.clone(), |all, next| combine(operator, &all, next))
            }
            _ => None,
        }
    }

    fn total(&self, summed: &Expr) -> Option<Expr> {
        let Quantity { place, measure } = summed.as_quantity()?;
        let (place, measure) = match measure {
            Measure::Length => (place.clone(), Measure::TotalLength),
            Measure::Value if self.names.form(place).is_number() => (place.clone(), Measure::Total),
            Measure::Value if place.0.len() == 1 => (place.each(), Measure::Total),
            _ => return None,
        };
        Some(Expr::Of(Quantity { place, measure }))
    }

    fn lengths(&self, values: &[Expr]) -> Parsed {
        let mut lengths = Vec::new();
        for value in values {
            let mut place = value.as_place()?.clone();
            // The length of a grid's first row stands for that of every row.
            let is_first = place.0.last() == Some(&Step::At(0));
            if is_first && matches!(self.names.form(&place.parent()), Form::List(_)) {
                place = place.parent().each();
            }
            if self.names.form(&place).has_length() {
                lengths.push(Expr::length(&place));
            }
        }
        (!lengths.is_empty()).then_some(lengths)
    }

    /// A name with its indexes and members.
    fn named(&mut self, name: &str) -> Parsed {
        let mut meanings = self.names.meanings(name);
        if meanings.is_empty() {
            if let Some((list, _)) = self.indexes.iter().find(|(_, variable)| *variable == name) {
                return Some(vec![Expr::Of(Quantity {
                    place: list.each(),
                    measure: Measure::Index,
                })]);
            }
            return Some(vec![Expr::Unknown(name.to_owned())]);
        }
        // `ai+1` is the next item as likely as a sum.
        let is_item =
            meanings.iter().filter_map(Expr::as_place).any(|at| at.0.contains(&Step::Each));
        if is_item && (self.peek("+") || self.peek("-")) && !self.rest[0].is_spaced {
            return None;
        }
        loop {
            if self.eat("[") {
                meanings = self.indexed(&meanings)?;
            } else if self.eat_member(&["length", "size"]) {
                if self.eat("(") && !self.eat(")") {
                    return None;
                }
                meanings = self.lengths(&meanings)?;
            } else if self.eat_member(&["val", "value"]) {
                meanings =
                    meanings.iter().map(|node| self.node_value(node)).collect::<Option<_>>()?;
            } else {
                return Some(meanings);
            }
        }
    }

    /// Pages write `root.val` for the value of any node below the root.
    fn node_value(&self, node: &Expr) -> Option<Expr> {
        let place = node.as_place()?;
        match self.names.form(place) {
            Form::Nodes(..) => Some(Expr::value(&place.each())),
            _ => place.is_each().then(|| node.clone()),
        }
    }

    fn indexed(&mut self, lists: &[Expr]) -> Parsed {
        let index = self.next()?;
        let mut items = Vec::new();
        for list in lists {
            let list = list.as_place()?;
            let item = match index.class {
                Class::Number => list.at(index.text.parse().ok()?),
                Class::Word if self.is_free_index(list, &index.text) => list.each(),
                _ => return None,
            };
            if self.names.record.form(&item).is_some() {
                items.push(Expr::value(&item));
            }
        }
        (self.eat("]") && !items.is_empty()).then_some(items)
    }

    /// Whether the variable runs over the whole list, unlike an input or the second `i` of `a[i][i]`.
    fn is_free_index(&mut self, list: &Place, variable: &'a str) -> bool {
        for (earlier, its_variable) in &self.indexes {
            let is_same_list = earlier == list;
            if list.is_within(earlier) && is_same_list != (*its_variable == variable) {
                return false;
            }
        }
        self.indexes.push((list.clone(), variable));
        matches!(variable, "i" | "j") || variable.len() <= 3 && !self.names.is_defined(variable)
    }

    /// Whether the fact is like `a[i] != b[j]`, which holds for more than equal indexes.
    fn pairs_all_items(&self, fact: &Fact) -> bool {
        let mut variables = Vec::new();
        for (list, variable) in &self.indexes {
            if list.0.len() == 1 && fact.places().iter().any(|at| at.is_within(&list.each())) {
                variables.push(variable);
            }
        }
        variables.iter().any(|variable| *variable != variables[0])
    }

    fn eat_member(&mut self, members: &[&str]) -> bool {
        let [dot, member, rest @ ..] = self.rest else { return false };
        let is_there = dot.is(".") && member.is_any(members);
        if is_there {
            self.rest = rest;
        }
        is_there
    }

    fn peek(&self, text: &str) -> bool {
        self.rest.first().is_some_and(|next| next.is(text))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.peek(text) && self.next().is_some()
    }

    fn next(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }
}

fn is_function(name: &str) -> bool {
    matches!(name, "min" | "max" | "floor" | "len" | "sum")
}

fn combine(operator: Operator, left: &[Expr], right: &[Expr]) -> Parsed {
    if left.len() * right.len() > MAX_MEANINGS {
        return None;
    }
    let mut all = Vec::new();
    for a in left {
        for b in right {
            all.push(Expr::apply(operator, a.clone(), b.clone()));
        }
    }
    Some(all)
}
