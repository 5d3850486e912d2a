//! Making sure that words which only seem to explain do not also restrict the input.
//!
//! Most of a page cannot be understood, and need not be. A word that restricts, such as "sorted",
//! must have a fact behind it, from anywhere on the page. If it has none, its sentence is unread.

use std::sync::LazyLock;

use super::permutations::is_permutation;
use super::reader::Reader;
use super::vocabulary::Mention;
use crate::statement::english::{self, Restriction};
use crate::statement::grammar::{Token, has};
use crate::statement::model::{Fact, Form, Measure, Place, Property};

/// What the words explain.
#[derive(Clone, Debug, PartialEq)]
pub enum About {
    /// Single numbers. Their meaning, such as "the number of odd rows", seldom restricts.
    Numbers,
    /// These items of lists, or these strings.
    Items(Vec<Place>),
    /// The input, in a sentence of its own.
    Input,
    /// What the statement says is given.
    Story,
}

/// Words for the structure of a list or a string, and the test of a fact that says the same.
const STRUCTURES: [Restriction; 9] = [
    ("permutation|permutations", |fact| matches!(fact, Fact::Is(_, Property::Permutation(_)))),
    (
        "tree ... (vertex|vertices|nodes|edges|root|rooted)|(vertex|vertices|nodes|edge|edges\
         |root|rooted|given|form|forms) ... tree",
        is_tree,
    ),
    (
        "binary (string|strings|array|sequence|matrix|grid|table)|lowercase|uppercase",
        Fact::is_alphabet,
    ),
    (
        "connected [,|and] [undirected|directed|weighted|simple] [weighted] graph\
         |graph is connected\
         |(get|reach|travel) ... (any|every) other|(get|reach|travel) between any",
        |fact| fact.is_any(&[Property::Connected, Property::Tree]),
    ),
    (
        "simple [,|and] [connected] [undirected|directed] graph|(no|without) (loops|self\
         |multiple edges)",
        |fact| fact.is_any(&[Property::NoRepeatedEdges, Property::Tree]),
    ),
    (
        "sorted|ascending|descending|increasing|decreasing|nondecreasing|chronological\
         |chronologically",
        |fact| fact.is_any(&[Property::Ascending, Property::Descending]),
    ),
    (
        "distinct|unique|pairwise|no two|(are|all) different|different (integers|numbers|points\
         |positions)",
        |fact| fact.is_distinctness() || fact.is_any(&[Property::Tree]),
    ),
    ("(even|odd) (length|size)", Fact::is_remainder),
    (
        "acyclic|convex|palindrome|palindromic|cactus|bipartite|(regular|balanced\
         |correct) (bracket|parentheses)\
         |(not|non|never) [-] (intersect|intersecting|overlap|overlapping)|disjoint",
        |_| false,
    ),
];

/// What no fact is known to stand behind.
const OF_NUMBERS: &str = "guaranteed|<=|>=|<|>|!=|prime|power of|(is|are|be) [always] [an] (even\
    |odd|divisible|multiple|coprime)\
    |(is|are) [strictly] (not|less|greater|smaller|larger|at least|at most|distinct|different)\
    |exceed|exceeds|(an|the) (even|odd)";
const OF_ITEMS: &str = "exactly|at least|at most|(no|not) (more|less)|always|never|must|valid\
    |correct|format|leading|divisible\
    |cannot|only|even|odd|none|all|no|same|once|twice|between (0|1)|real|decimal";

static WORDS: LazyLock<[Mention; STRUCTURES.len()]> =
    LazyLock::new(|| STRUCTURES.map(|(words, _)| Mention::new(words)));

pub fn may_restrict(tokens: &[Token]) -> bool {
    WORDS.iter().any(|words| words.is_in(tokens))
        || !english::are_numbers_accounted_for(tokens, &[])
}

/// The facts that the words imply. None if they restrict more than the page's `facts` do.
pub fn account(
    reader: &Reader,
    tokens: &[Token],
    about: &About,
    facts: &[Fact],
) -> Option<Vec<Fact>> {
    static NUMBERS: LazyLock<Mention> = LazyLock::new(|| Mention::new(OF_NUMBERS));
    static ITEMS: LazyLock<Mention> = LazyLock::new(|| Mention::new(OF_ITEMS));
    let tokens = &english::without_denials(tokens);
    let is_restricted = match about {
        About::Numbers => NUMBERS.is_in(tokens),
        About::Items(_) | About::Input => NUMBERS.is_in(tokens) || ITEMS.is_in(tokens),
        About::Story => !english::are_numbers_accounted_for(tokens, facts),
    };
    if is_restricted {
        return None;
    }
    let mut implied = implied(reader, tokens, about);
    let places = reader.names.record.places();
    if !places.iter().any(|place| reader.is_item(place) || *reader.form(place) == Form::Text) {
        return Some(implied);
    }
    for (words, (_, says_so)) in WORDS.iter().zip(STRUCTURES) {
        let mut relevant = facts.iter().chain(&implied).filter(|fact| concerns(fact, about));
        if words.is_in(tokens) && !relevant.any(says_so) {
            return None;
        }
    }
    implied.retain(|fact| !facts.contains(fact));
    Some(implied)
}

/// A list that is called a permutation is one, and so on. The samples will show if it is not.
fn implied(reader: &Reader, tokens: &[Token], about: &About) -> Vec<Fact> {
    static BINARY: LazyLock<Mention> = LazyLock::new(|| Mention::new("binary (string|strings)"));
    let mut facts = Vec::new();
    if let Some(edges) = reader.edges()
        && has(tokens, &["tree"])
        && reader.is_one_short(&edges)
    {
        facts.push(Fact::Is(edges, Property::Tree));
    }
    if BINARY.is_in(tokens) {
        for string in meant(reader, tokens, about, &Form::Text) {
            facts.push(Fact::Is(string, Property::Alphabet(vec!['0', '1'])));
        }
    }
    let is_given = *about != About::Story || has(tokens, &["given", "has", "have", "got"]);
    if is_given && has(tokens, &["permutation", "permutations"]) {
        let lists = meant(reader, tokens, about, &Form::Int).into_iter().filter(Place::is_each);
        facts.extend(lists.filter_map(|item| is_permutation(reader, &item)));
    }
    facts
}

/// The values of this form that are explained, or named, or the only ones.
fn meant(reader: &Reader, tokens: &[Token], about: &About, form: &Form) -> Vec<Place> {
    let mut places = reader.all(form);
    places.retain(|place| *form == Form::Text || reader.is_item(place));
    match about {
        About::Items(own) => places.retain(|place| own.contains(place)),
        About::Numbers => places.clear(),
        About::Input | About::Story if places.len() > 1 => places.retain(|place| {
            let name = reader.field_at(place).unwrap_or_default();
            name != "a" && has(tokens, &[name])
        }),
        About::Input | About::Story => {}
    }
    places
}

fn concerns(fact: &Fact, about: &About) -> bool {
    let About::Items(own) = about else { return true };
    is_tree(fact) || fact.places().iter().any(|place| own.iter().any(|item| item.is_within(place)))
}

/// Also a list of parents, each before its child.
fn is_tree(fact: &Fact) -> bool {
    match fact {
        Fact::Compare(_, _, high) => {
            high.quantities().iter().any(|it| it.measure == Measure::Index)
        }
        _ => fact.is_any(&[Property::Tree]),
    }
}
