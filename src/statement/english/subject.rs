//! Noun phrases: "the length of s", "all the values in the tree".

use std::sync::LazyLock;

use super::vocabulary::table;
use crate::statement::grammar::{Captures, Names, Table, Token, expressions};
use crate::statement::model::{Expr, Form, Measure, NodeType, Place, Quantity};

/// The name under which a reader defines the list of edges that "the graph" means.
pub const EDGES: &str = "#edges";

#[derive(Clone)]
pub struct Subject {
    pub expr: Expr,
    /// For "the values of `a[i]`", that list. Without it, items are compared across the input.
    pub among: Option<Place>,
}

type Subjects = Option<Vec<Subject>>;

static SUBJECTS: LazyLock<Table<Vec<Subject>>> = LazyLock::new(|| {
    table(&[
        ("(each|every) {}", singular),
        (
            "@all [@list|string|strings|integer|integers|@grid|position|node|value|element] {} ['s]",
            named,
        ),
        ("the graph (represented|formed|described) by {}", named),
        ("the {} (@tree|@list|graph|@grid)", named),
        // The whole input, by what it is.
        ("@all @tree", |names, _| trees(names).or_else(|| edges(names))),
        ("@all @linked", |names, _| at(nodes_of(names, &[NodeType::LinkedList]))),
        ("@all (graph|network|edges|roads)", |names, _| edges(names)),
        ("@the (array|list)", |names, _| only(names, |form| matches!(form, Form::List(_)))),
        ("@the string", |names, _| only(names, |form| *form == Form::Text)),
        ("@the @grid", |names, _| only(names, is_grid)),
        ("(all|both) @the strings", |names, _| strings(names)),
        // Nodes.
        ("@the [total] number of [the] nodes [@of {}]", |names, c| lengths(&holders(names, c[0])?)),
        ("@all (node|nodes) ['s|'] [@numbers] [@of {}]", |names, c| {
            items(names, &holders(names, c[0])?, true)
        }),
        ("@all @numbers of @all (node|nodes) [@of {}]", |names, c| {
            items(names, &holders(names, c[0])?, true)
        }),
        // Parts and measures.
        ("@all (length|lengths|size) of {}", |names, c| lengths(&subjects(names, c[0])?)),
        ("@the [total] number of (@members|characters) @of {}", |names, c| {
            lengths(&subjects(names, c[0])?)
        }),
        ("@the [total] number of words @of {}", |names, c| lengths(&lists(names, c[0])?)),
        ("@the (total length|sum of [the] lengths) of {}", |names, c| {
            totals(names, &lengths(&subjects(names, c[0])?)?)
        }),
        ("@the [total] sum of {} [over all i]", |names, c| totals(names, &subjects(names, c[0])?)),
        ("@all (@numbers|cell|cells) @of {}", |names, c| {
            items(names, &subjects(names, c[0])?, true)
        }),
        ("@all (@members|row|rows) @of {}", |names, c| {
            items(names, &subjects(names, c[0])?, false)
        }),
        ("@all (word|words|array|arrays) @of {}", |names, c| {
            items(names, &lists(names, c[0])?, false)
        }),
        ("@all {} (point|points|time|times|value|values) [of each ...]", |names, c| {
            at(column(names, c[0])?)
        }),
        ("@all (character|characters|letter|letters|digit|digits) @of {}", characters_of),
        ("@all (row|rows)", |names, _| items(names, &only(names, is_grid)?, false)),
        ("@all (cell|cells)", |names, _| items(names, &only(names, is_grid)?, true)),
        ("@all @items", |names, _| items(names, &only(names, Form::has_items)?, false)),
        ("@all {} [,] and {}", |names, c| {
            Some([subjects(names, c[0])?, subjects(names, c[1])?].concat())
        }),
    ])
});

pub fn subjects(names: &Names, tokens: &[Token]) -> Subjects {
    SUBJECTS.read(names, tokens)
}

/// The one place that the phrase names.
pub fn place(names: &Names, tokens: &[Token]) -> Option<Place> {
    let [only] = subjects(names, tokens)?.try_into().ok()?;
    only.expr.as_place().cloned()
}

/// The places of the lists or trees of these types.
pub fn nodes_of(names: &Names, types: &[NodeType]) -> Vec<Place> {
    names.record.places_where(|form| matches!(form, Form::Nodes(own, _) if types.contains(own)))
}

impl Subject {
    pub fn new(expr: Expr) -> Self {
        Self { expr, among: None }
    }
}

fn named(names: &Names, captures: &Captures) -> Subjects {
    Some(expressions(names, captures[0])?.into_iter().map(Subject::new).collect())
}

/// "each word", where the input is `words`.
fn singular(names: &Names, captures: &Captures) -> Subjects {
    let [noun] = captures[0] else { return None };
    let plural = format!("{}s", noun.text);
    if names.is_defined(&noun.text) || !names.is_defined(&plural) {
        return None;
    }
    let [list] = names.places(&plural).try_into().ok()?;
    if names.form(&list).has_items() { items(names, &at(vec![list])?, false) } else { None }
}

/// The items of short lists that have this name, with or without its subscript: `start`, `starti`.
pub fn column(names: &Names, tokens: &[Token]) -> Option<Vec<Place>> {
    let [name] = tokens else { return None };
    let mut places = names.places(&name.text);
    if places.is_empty() {
        places = names.places(&format!("{}i", name.text));
    }
    places.retain(Place::is_column);
    (!places.is_empty()).then_some(places)
}

fn lists(names: &Names, tokens: &[Token]) -> Subjects {
    let lists = subjects(names, tokens)?;
    let mut places = lists.iter().map(|list| list.expr.as_place());
    places.all(|at| at.is_some_and(|at| names.form(at).has_items())).then_some(lists)
}

fn at(places: Vec<Place>) -> Subjects {
    let subjects = Vec::from_iter(places.iter().map(|place| Subject::new(Expr::value(place))));
    (!subjects.is_empty()).then_some(subjects)
}

fn trees(names: &Names) -> Subjects {
    at(nodes_of(names, &[NodeType::BinaryTree, NodeType::NaryTree]))
}

fn edges(names: &Names) -> Subjects {
    at(names.places(EDGES))
}

fn strings(names: &Names) -> Subjects {
    at(names.record.places_where(|form| *form == Form::Text))
}

/// The only input that is like this.
fn only(names: &Names, is_meant: fn(&Form) -> bool) -> Subjects {
    let mut places = names.record.places_where(is_meant);
    places.retain(|place| names.record.own_name(place).is_some() && place.0.len() != 2);
    if places.len() == 1 { at(places) } else { None }
}

fn is_grid(form: &Form) -> bool {
    matches!(form, Form::List(row) if row.has_length())
}

/// The lists or trees that the tokens name, or all of them if there are no tokens.
fn holders(names: &Names, tokens: &[Token]) -> Subjects {
    if tokens.is_empty() {
        return at(nodes_of(
            names,
            &[NodeType::BinaryTree, NodeType::NaryTree, NodeType::LinkedList],
        ));
    }
    let holders = subjects(names, tokens)?;
    let mut places = holders.iter().map(|holder| holder.expr.as_place());
    let are_nodes = places.all(|at| at.is_some_and(|at| matches!(names.form(at), Form::Nodes(..))));
    are_nodes.then_some(holders)
}

fn lengths(subjects: &[Subject]) -> Subjects {
    subjects.iter().map(|whole| Some(Subject::new(Expr::length(whole.expr.as_place()?)))).collect()
}

fn totals(names: &Names, subjects: &[Subject]) -> Subjects {
    let [Subject { expr, .. }] = subjects else { return None };
    let Quantity { mut place, measure } = expr.as_quantity()?.clone();
    if place.0.len() == 1 {
        place = place.each();
    }
    let measure = match measure {
        Measure::Length => Measure::TotalLength,
        Measure::Value if names.form(&place).is_number() => Measure::Total,
        _ => return None,
    };
    Some(vec![Subject::new(Expr::Of(Quantity { place, measure }))])
}

/// The items of each list, or its single values at any depth. "The values of `a[i]`" are `a[i]`.
fn items(names: &Names, lists: &[Subject], is_deep: bool) -> Subjects {
    let mut items = Vec::new();
    for list in lists {
        let whole = list.expr.as_place()?;
        if !names.form(whole).has_items() {
            items.push(list.clone());
            continue;
        }
        let mut place = whole.each();
        while is_deep && names.form(&place).has_items() {
            place = place.each();
        }
        items.push(Subject { expr: Expr::value(&place), among: Some(whole.clone()) });
    }
    Some(items)
}

fn characters_of(names: &Names, captures: &Captures) -> Subjects {
    let mut characters = Vec::new();
    for string in subjects(names, captures[0])? {
        let whole = string.expr.as_place()?;
        if !names.form(whole).has_length() {
            return None;
        }
        characters.push(Subject { expr: Expr::value(&whole.each()), among: Some(whole.clone()) });
    }
    Some(characters)
}
