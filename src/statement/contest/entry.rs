//! One sentence, read in parts: its asides, and what follows the names that it declares.

use super::asides::{ASIDE, Split};
use super::clauses::clause;
use super::predicates::said;
use super::reader::{IT, Reader};
use super::restrictions::About;
use super::roles::without_restatement;
use super::spelling::{Line, word};
use crate::statement::grammar::{Token, has, is_relation};
use crate::statement::model::{Fact, Sentence};
use crate::statement::stdin::chains;

pub struct Entry {
    pub(super) sentence: Sentence,
    /// Its words that seem only to explain.
    pub(super) glosses: Vec<(Vec<Token>, About)>,
}

impl Entry {
    pub fn new(line: &Line) -> Self {
        Self { sentence: Sentence::new(&line.text, Some(Vec::new())), glosses: Vec::new() }
    }

    /// None stands for a part that is not understood.
    pub fn add_facts(&mut self, facts: Option<Vec<Fact>>) {
        self.sentence.is_understood &= facts.is_some();
        self.sentence.facts.extend(facts.unwrap_or_default());
    }

    pub fn add_gloss(&mut self, tokens: &[Token], about: About) {
        if !tokens.is_empty() {
            self.glosses.push((tokens.to_vec(), about));
        }
    }

    /// Something that is said of the values in focus.
    pub fn add_predicate(&mut self, reader: &Reader, predicate: &[Token]) {
        self.add_facts(said(reader, &[word(IT)], predicate));
    }

    pub fn add_asides(&mut self, reader: &Reader, split: &Split, about: &About) {
        for aside in split.asides.iter().filter(|aside| !without_restatement(aside).is_empty()) {
            match clause(reader, aside) {
                Some(facts) => self.add_facts(Some(facts)),
                None if has(aside, &["if", "or", "otherwise"]) => self.add_facts(None),
                None => {
                    for chain in chains(aside) {
                        self.add_facts(
                            clause(reader, chain).or_else(|| said(reader, &[word(IT)], chain)),
                        );
                    }
                }
            }
        }
        for remark in split.remarks.iter().filter(|it| !without_restatement(it).is_empty()) {
            match clause(reader, remark).or_else(|| said(reader, &[word(IT)], remark)) {
                Some(facts) => self.add_facts(Some(facts)),
                None => self.add_gloss(remark, about.clone()),
            }
        }
    }

    /// What follows the names of some values. It may go on to describe them, and to explain them.
    pub fn add_tail(&mut self, reader: &Reader, tail: &[Token], about: &About) {
        const MAX_PIECES: usize = 14;
        let tail = Vec::from_iter(tail.iter().filter(|token| !token.is(ASIDE)).cloned());
        let mut cuts =
            Vec::from_iter((0..tail.len()).filter(|&at| at == 0 || starts_piece(&tail[at])));
        cuts.truncate(MAX_PIECES);
        cuts.push(tail.len());
        let mut gloss = Vec::new();
        let mut start = 0;
        while start + 1 < cuts.len() {
            let mut ends = (start + 1..cuts.len()).rev();
            let found = ends.find_map(|end| {
                let facts = piece(reader, &tail[cuts[start]..cuts[end]], &gloss, about)?;
                // "ai is 1, if …" is a case, and no constraint.
                (!has(&tail[cuts[end]..], &["if", "otherwise"]) || gloss.is_empty() && start == 0)
                    .then_some((end, facts))
            });
            match found {
                Some((end, facts)) => {
                    self.add_facts(Some(facts));
                    start = end;
                }
                None => {
                    gloss.extend_from_slice(&tail[cuts[start]..cuts[start + 1]]);
                    start += 1;
                }
            }
        }
        self.add_gloss(&gloss, about.clone());
    }
}

fn starts_piece(token: &Token) -> bool {
    const OPENERS: &str = "— , : ; where which that each consisting denoting representing \
        describing indicating meaning";
    token.is_in(OPENERS)
}

fn piece(reader: &Reader, tokens: &[Token], gloss: &[Token], about: &About) -> Option<Vec<Fact>> {
    let start = tokens.iter().position(|token| !token.is_any(&["—", ",", ":", ";"]))?;
    let words = &tokens[start..];
    let is_explaining = !gloss.is_empty() || tokens[0].is("—");
    // In "the number of rows that are even", it is not the number that is even.
    if *about == About::Numbers && is_explaining && !words[0].is("where") {
        return if words.iter().any(is_relation) && !words.iter().any(|it| it.is("=")) {
            clause(reader, words)
        } else {
            None
        };
    }
    let has_subject = !words[0].is_any(&["which", "that"]);
    let mut facts = said(reader, &[word(IT)], words);
    if facts.is_none() && has_subject {
        facts = clause(reader, words);
    }
    if facts.is_none() && has(words, &["string", "permutation"]) {
        facts = said(reader, &[word(IT)], &[&[word("is")], words].concat());
    }
    facts
}
