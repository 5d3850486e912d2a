//! Whole clauses, and the frames around them: "It is guaranteed that …".

use std::sync::LazyLock;

use super::calls::about_calls;
use super::claim::{self, Claim};
use super::indexed::indexed;
use super::predicate::{claims, graph_lacks};
use super::subject::{EDGES, Subject, nodes_of, place, subjects};
use super::values::{amount, value};
use super::vocabulary::table;
use crate::statement::grammar::{Captures, Names, Table, Token, comparisons, expressions, has};
use crate::statement::model::{Fact, Form, NodeType, Property, Relation};

type Facts = Option<Vec<Fact>>;

static CLAUSES: LazyLock<Table<Vec<Fact>>> = LazyLock::new(|| {
    table(&[
        ("(@promise|note [that|:]|also [,]|additionally [,]|furthermore [,]) {}", |names, c| {
            clause(names, c[0])
        }),
        ("{}", |names, c| indexed(names, c[0]).or_else(|| comparisons(names, c[0]))),
        (r"{} [,] for (all|each|every|any) [valid] [index] (i|j|i and j|i , j)", |names, c| {
            clause(names, c[0])
        }),
        // Lengths that equal one number need no common index.
        ("{} = {} = {}", both_equal),
        // Pairs and edges.
        (
            r"@all [@items|@edges|coordinates|positions|cells] (\(|\[) {} (\)|\]) [@of {}] @be @distinct",
            distinct_columns,
        ),
        ("@there no {} [in the (graph|input)]", |names, c| {
            of_graph(names, &graph_lacks(names, c[0])?)
        }),
        (
            "@there at most one [direct] @edges (between|connecting) (any|each|every) [two|pair of] @nodes|(each|every) pair of @nodes (@will @have|is connected by) at most one [direct] @edges",
            |names, _| of_graph(names, &[Claim::Is(Property::NoRepeatedEdges)]),
        ),
        (
            "@there (a|at least one) path between (any|each|every) [two|pair of] @nodes\
             |(any|every|each) @nodes can reach (any other|every other|all other|other) @nodes [directly or indirectly] [through the network]\
             |(you can|it is possible to) reach (any|every) @nodes from (any|every) other [@nodes]",
            |names, _| of_graph(names, &[Claim::Is(Property::Connected)]),
        ),
        ("@the input (represents|forms|@be) a [valid] tree", |names, _| {
            of_graph(names, &[Claim::Is(Property::Tree)])
        }),
        // Repeats and single marks.
        ("@there no (duplicates|@repeated [@items|characters]) [@of] {}", |names, c| {
            said_of(names, c[0], &[Claim::NoRepeats])
        }),
        ("no two @items @of {} are (equal|the same|identical)", |names, c| {
            said_of(names, c[0], &[Claim::NoRepeats])
        }),
        ("@there (exactly|only) one {} [cell] in {}", |names, c| {
            said_of(names, c[1], &[Claim::Is(Property::Once(value(names, c[0])?))])
        }),
        ("@there at least one word in {}", |names, c| of_sentence(names, c[0], Property::NotBlank)),
        ("@there at least {} {} [cell|cells] in {}", |names, c| {
            let least = amount(names, c[0])?.as_number()?;
            said_of(names, c[2], &[Claim::Is(Property::Contains(value(names, c[1])?, least))])
        }),
        (
            "(each|every) (character|letter|@items) (occurs|appears) (at most|only) once in {}",
            |names, c| said_of(names, c[0], &[Claim::NoRepeats]),
        ),
        ("exactly one [of the] (cell|cells) is [equal to] {}", once_in_grid),
        // Words.
        (
            "@all (words|tokens) [@of {}] @be separated by [a|exactly one|one] [single] (space|spaces)",
            |names, c| of_sentence(names, c[0], Property::SingleSpaces),
        ),
        (
            "@there [a|exactly one|only one] [single] space between [two|2|every two] [consecutive|adjacent] words [@of {}]",
            |names, c| of_sentence(names, c[0], Property::SingleSpaces),
        ),
        ("@there no leading (or|and|nor) trailing spaces [@of {}]", |names, c| {
            of_sentence(names, c[0], Property::Trimmed)
        }),
        // What is allowed restricts nothing.
        (
            "(there (may|can|could|might) be|... (may|can|could|might) @have) (@repeated|duplicates|self [-] (loops|edges)|cycles|leading) {}",
            permission,
        ),
        (
            "(there (may|can|could|might) be|... (may|can|could|might) @have) (duplicates|cycles|self [-] loops)",
            |_, _| Some(Vec::new()),
        ),
        ("all [the] (coordinates|values|inputs|numbers) are integers", |_, _| Some(Vec::new())),
        // A restatement says the same, so either half will do.
        (r"{} \( (i.e.|that is|in other words) [,] {} \)|{} , (i.e.|that is) [,] {}", restatement),
        (r"{} \( (0-indexed|excluding the quotes|inclusive) \)", |names, c| clause(names, c[0])),
        ("{}", |names, c| about_calls(names, c[0])),
        ("@the (depth|height) of @the @tree @be @at_most {}", depth),
        ("{} {}", subject_and_predicate),
        ("{} (,|;|[,] and|[,] where) {}", |names, c| {
            Some([clause(names, c[0])?, clause(names, c[1])?].concat())
        }),
    ])
});

/// What a whole sentence says. None unless all of it is understood.
pub fn facts(names: &Names, tokens: &[Token]) -> Facts {
    match tokens {
        [words @ .., stop] if stop.is_any(&[".", ";", ","]) => clause(names, words),
        words => clause(names, words),
    }
}

pub fn clause(names: &Names, tokens: &[Token]) -> Facts {
    CLAUSES.read(names, tokens)
}

fn subject_and_predicate(names: &Names, captures: &Captures) -> Facts {
    // A predicate starts with a word, and no subject ends in a bracket that is still open.
    let is_split = captures[1][0].text.starts_with(char::is_alphabetic) && captures[1][0].is_spaced;
    if !is_split {
        return None;
    }
    let subjects = subjects(names, captures[0])?;
    claim::facts(names, &subjects, &claims(names, captures[1])?)
}

fn permission(_: &Names, captures: &Captures) -> Facts {
    let limits = ["but", "only", "no", "not", "most", "except", "and"];
    (!has(captures[0], &limits)).then(Vec::new)
}

fn both_equal(names: &Names, captures: &Captures) -> Facts {
    let number = amount(names, captures[2]).filter(|number| number.as_number().is_some())?;
    let sides = [expressions(names, captures[0])?, expressions(names, captures[1])?].concat();
    Some(
        sides
            .into_iter()
            .map(|side| Fact::Compare(side, Relation::Equal, number.clone()))
            .collect(),
    )
}

fn restatement(names: &Names, captures: &Captures) -> Facts {
    let mut halves = captures.iter().filter(|half| !half.is_empty());
    halves.find_map(|half| clause(names, half))
}

fn said_of(names: &Names, subject: &[Token], claims: &[Claim]) -> Facts {
    let [subject] = subjects(names, subject)?.try_into().ok()?;
    claim::facts(names, &[subject], claims)
}

fn of_graph(names: &Names, claims: &[Claim]) -> Facts {
    let edges = Vec::from_iter(names.meanings(EDGES).into_iter().map(Subject::new));
    if edges.is_empty() { None } else { claim::facts(names, &edges, claims) }
}

/// "All pairs (ai, bi) are distinct."
fn distinct_columns(names: &Names, captures: &Captures) -> Facts {
    let columns = expressions(names, captures[0])?;
    let columns: Option<Vec<_>> = columns.iter().map(|column| column.as_place().cloned()).collect();
    Some(vec![Fact::distinct_columns(&columns?)?])
}

fn once_in_grid(names: &Names, captures: &Captures) -> Facts {
    let grid = place(names, &crate::statement::grammar::tokens("the grid"))?;
    Some(vec![Fact::Is(grid, Property::Once(value(names, captures[0])?))])
}

/// Without a subject it is about the only string.
fn of_sentence(names: &Names, subject: &[Token], property: Property) -> Facts {
    if !subject.is_empty() {
        return claim::facts(names, &subjects(names, subject)?, &[Claim::OfStrings(property)]);
    }
    let [only] = names.record.places_where(|form| *form == Form::Text).try_into().ok()?;
    Some(vec![Fact::Is(only, property)])
}

fn depth(names: &Names, captures: &Captures) -> Facts {
    let depth =
        amount(names, captures[0])?.as_number().filter(|depth| (1..1 << 32).contains(depth))?;
    let trees = nodes_of(names, &[NodeType::BinaryTree, NodeType::NaryTree]);
    let facts =
        Vec::from_iter(trees.into_iter().map(|tree| Fact::Is(tree, Property::MaxDepth(depth))));
    (!facts.is_empty()).then_some(facts)
}
