//! Finding the sentences of the statement that restrict the input.
//!
//! Most of a statement is the task, so it cannot all be understood. A sentence counts if it is
//! framed as a promise, or if it describes an input with a word that restricts. Such a word must
//! be matched by a fact, from anywhere on the page, or else the sentence is unread.

use std::sync::LazyLock;

use super::answers;
use super::parts::{Line, Parts};
use super::roles::{self, Role};
use super::statement::describe;
use crate::statement::english::{self, Restriction};
use crate::statement::grammar::{Names, Pattern, Token};
use crate::statement::model::{Fact, Form, Place, Property, Relation, Sentence};
use crate::statement::prose::THE_REST;

const RESTRICTIONS: [Restriction; 18] = [
    ("sorted|ascending|descending|increasing|decreasing|chronological", |fact| {
        fact.is_any(&[
            Property::Ascending,
            Property::Descending,
            Property::Rotated,
            Property::Search,
        ])
    }),
    ("rotated", |fact| fact.is_any(&[Property::Rotated])),
    (
        "distinct|unique|uniquely|strictly (increasing|decreasing)|(no|without) (duplicate|duplicates|two)",
        Fact::is_distinctness,
    ),
    ("permutation|permutations", |fact| {
        matches!(
            fact,
            Fact::Is(
                _,
                Property::Permutation(_) | Property::SomePermutation | Property::Rearranges(_)
            )
        )
    }),
    (
        "binary (@list|string|strings|@grid|matrices)|lowercase|uppercase|(consisting|consists|containing|contains) [of] only",
        Fact::is_alphabet,
    ),
    ("search tree|bst", |fact| fact.is_any(&[Property::Search])),
    ("(complete|perfect|full) binary", |fact| {
        fact.is_any(&[Property::Complete, Property::Perfect, Property::Full])
    }),
    (
        "connected [,|and] [undirected|directed|weighted] [weighted] graph|graph is connected|all [the] @nodes are connected",
        |fact| fact.is_any(&[Property::Connected, Property::Tree]),
    ),
    ("acyclic|dag|no cycles", |fact| fact.is_any(&[Property::Acyclic, Property::Tree])),
    ("(even|odd) (length|size|number of|integer)", Fact::is_remainder),
    ("(same|equal) (length|size|lengths)", |fact| {
        // `n == a.length` only defines n.
        matches!(fact, Fact::Compare(left, Relation::Equal, right) if left != right)
            || fact.is_any(&[Property::Rectangular])
    }),
    ("leading (zero|zeros|zeroes)", |fact| fact.is_any(&[Property::NoLeadingZero])),
    ("single (space|spaces)", |fact| fact.is_any(&[Property::SingleSpaces])),
    ("valid|balanced|format|formatted", |fact| {
        matches!(fact, Fact::Is(_, Property::Balanced | Property::Pattern(_) | Property::Tree))
    }),
    ("(in|of) the form", |fact| {
        matches!(fact, Fact::Is(_, Property::Pattern(_) | Property::Named(_)))
    }),
    ("exactly (one|once)", |fact| {
        matches!(fact, Fact::Is(_, Property::Once(_) | Property::Permutation(_)))
    }),
    ("simple graph", |fact| fact.is_any(&[Property::NoRepeatedEdges])),
    (
        "prime|palindrome|palindromic|anagram|anagrams|subset|subsequence of|overlapping|disjoint\
         |exactly (two|twice)|mountain array|convex|circular linked|(inorder|preorder|postorder|order) traversal|except",
        |_| false,
    ),
];

/// The statement's sentences that say something of the input, in order.
pub fn promises(names: &Names, parts: &Parts, constraints: &[Sentence]) -> Vec<Sentence> {
    let stated = Vec::from_iter(constraints.iter().flat_map(|sentence| sentence.facts.clone()));
    let mut candidates = Vec::new();
    for line in parts.statement.iter().filter(|line| !answers::is_only_about_answers(line)) {
        candidates.extend(candidate(names, line, &stated));
    }
    let mut facts = stated;
    facts.extend(candidates.iter().flat_map(|(sentence, _)| sentence.facts.clone()));
    let has_nodes = parts.mention(&["node", "nodes", "edges", "vertices"]);
    let mut sentences = Vec::new();
    for (mut sentence, described) in candidates {
        sentence.is_understood &= is_accounted_for(names, described, &facts)
            && !(has_nodes && has_unexplained_tree(names, described, &facts));
        if !sentence.is_understood || !sentence.facts.is_empty() {
            sentences.push(sentence);
        }
    }
    sentences
}

/// The sentence, and those of its tokens whose restricting words need a fact.
fn candidate<'a>(
    names: &Names,
    line: &'a Line,
    stated: &[Fact],
) -> Option<(Sentence, &'a [Token])> {
    let role = if line.text == THE_REST { Role::Promise } else { roles::role(names, line) };
    let (facts, described) = match role {
        Role::Task => return None,
        Role::Promise => {
            let mut sentence = Sentence::new(&line.text, english::facts(names, &line.tokens));
            sentence.facts.extend(introduced(names, line));
            return Some((sentence, &[]));
        }
        Role::Introduction(length) => {
            let mut facts = introduced(names, line);
            facts.retain(|fact| !is_superseded(fact, stated));
            (facts, &line.tokens[..length])
        }
        Role::Remark => {
            let facts = english::facts(names, &line.tokens).unwrap_or_default();
            let is_structural = facts.iter().all(|fact| fact.is_distinctness() || is_layout(fact));
            (if is_structural { facts } else { Vec::new() }, &line.tokens[..])
        }
    };
    Some((Sentence::new(&line.text, Some(facts)), described))
}

/// What the sentence says as it introduces inputs.
pub fn introduced(names: &Names, line: &Line) -> Vec<Fact> {
    match roles::introduction(names, &line.tokens) {
        Some(length) => describe(names, &line.tokens[..length]),
        None => Vec::new(),
    }
}

/// An introduction lists the values loosely, and the constraints list them in full.
fn is_superseded(fact: &Fact, stated: &[Fact]) -> bool {
    let Fact::Is(place, Property::Alphabet(_) | Property::OneOf(_)) = fact else { return false };
    stated.iter().any(|other| match other {
        Fact::Is(own, Property::Alphabet(_) | Property::OneOf(_)) => own == place,
        Fact::Compare(low, _, high) => low.as_place() == Some(place) && high.as_number() == Some(1),
        _ => false,
    })
}

/// A tree that is neither made of nodes nor a list of edges: parents, say.
fn has_unexplained_tree(names: &Names, tokens: &[Token], facts: &[Fact]) -> bool {
    let has_nodes = !names.record.places_where(|form| matches!(form, Form::Nodes(..))).is_empty();
    tokens.iter().any(|token| token.is("tree"))
        && !has_nodes
        && !facts.iter().any(|fact| fact.is_any(&[Property::Tree]))
        && has_sequence(names)
}

fn has_sequence(names: &Names) -> bool {
    names.record.inputs.iter().any(|input| input.form.has_length())
}

/// Whether a fact stands behind each restricting word.
fn is_accounted_for(names: &Names, tokens: &[Token], facts: &[Fact]) -> bool {
    static PATTERNS: LazyLock<[Pattern; RESTRICTIONS.len()]> = LazyLock::new(|| {
        RESTRICTIONS.map(|(words, _)| english::pattern(&format!("... ({words}) ...")))
    });
    static OF_NUMBERS: LazyLock<Pattern> = LazyLock::new(|| {
        english::pattern(
            "... (given ... (prime|even|odd|palindrome|valid|distinct|different) @numbers|is [always] prime) ...",
        )
    });
    let tokens = &english::without_denials(tokens);
    if !english::are_numbers_accounted_for(tokens, facts) {
        return false;
    }
    // "n distinct candies" restricts nothing where the inputs are only numbers.
    if !has_sequence(names) {
        return !OF_NUMBERS.is_match(tokens) || facts.iter().any(Fact::is_remainder);
    }
    let mentioned = Vec::from_iter(tokens.iter().flat_map(|token| names.places(&token.text)));
    let relevant = Vec::from_iter(facts.iter().filter(|fact| concerns(names, fact, &mentioned)));
    let mut restrictions = PATTERNS.iter().zip(RESTRICTIONS);
    restrictions.all(|(words, (_, says_so))| {
        !words.is_match(tokens) || relevant.iter().any(|fact| says_so(fact))
    })
}

/// A sentence that names no list or string may be about any.
fn concerns(names: &Names, fact: &Fact, mentioned: &[Place]) -> bool {
    let roots = mentioned.iter().filter_map(Place::root);
    let roots = Vec::from_iter(roots.filter(|&root| names.form(&Place::input(root)).has_length()));
    roots.is_empty()
        || fact.places().iter().any(|place| place.root().is_some_and(|root| roots.contains(&root)))
}

fn is_layout(fact: &Fact) -> bool {
    fact.is_any(&[
        Property::Ascending,
        Property::Descending,
        Property::Rectangular,
        Property::SingleSpaces,
    ])
}
