//! Collecting a page's sentences, with what each says and what is left over of it.

use std::sync::LazyLock;

use super::asides::{ASIDE, split_asides};
use super::clauses::clause;
use super::entry::Entry;
use super::reader::Reader;
use super::restrictions::{About, account, may_restrict};
use super::roles::{is_explanation, is_permission, is_theorem, without_restatement};
use super::spelling::Line;
use super::vocabulary::{Mention, pattern};
use crate::statement::grammar::{Pattern, Token, has};
use crate::statement::model::{
    Expr, Fact, Inputs, Property, Relation, Sample, Sentence, is_refuted,
};
use crate::statement::prose::THE_REST;

pub struct Collector {
    pub reader: Reader,
    entries: Vec<Entry>,
}

impl Collector {
    /// May go over the page twice, since a name may be used before it is defined.
    pub fn run(reader: Reader, read: impl Fn(&mut Self)) -> (Inputs, Vec<Sentence>) {
        let mut collector = Self { reader, entries: Vec::new() };
        read(&mut collector);
        let facts = collector.facts();
        if collector.reader.learn(&facts) {
            collector.entries.clear();
            read(&mut collector);
        }
        let sentences = collector.sentences();
        (collector.reader.proof.inputs, sentences)
    }

    fn facts(&self) -> Vec<Fact> {
        self.entries.iter().flat_map(|entry| entry.sentence.facts.clone()).collect()
    }

    fn sentences(&mut self) -> Vec<Sentence> {
        let mut facts = self.facts();
        // What one gloss implies may account for an earlier one.
        for entry in &mut self.entries {
            for (tokens, about) in &entry.glosses {
                let implied = account(&self.reader, tokens, about, &facts).unwrap_or_default();
                facts.extend(implied.clone());
                entry.sentence.facts.extend(implied);
            }
        }
        let mut sentences: Vec<Sentence> = Vec::new();
        let samples = &self.reader.proof.inputs.examples;
        for Entry { mut sentence, glosses } in std::mem::take(&mut self.entries) {
            for (tokens, about) in &glosses {
                sentence.is_understood &= account(&self.reader, tokens, about, &facts).is_some();
            }
            sentence.is_understood &= !sentence.facts.iter().any(|fact| is_broken(fact, samples));
            let says_something = !sentence.is_understood || !sentence.facts.is_empty();
            if says_something && !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences
    }

    pub fn add(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    /// A sentence that is unread unless it is understood.
    pub fn add_constraint(&mut self, line: &Line) {
        self.add_sentence(line, false);
    }

    /// A sentence about the input, which may only explain it.
    pub fn add_remark(&mut self, line: &Line) {
        self.add_sentence(line, true);
    }

    fn add_sentence(&mut self, line: &Line, may_explain: bool) {
        if is_theorem(&line.tokens) {
            return;
        }
        let split = split_asides(&line.tokens);
        let mut entry = Entry::new(line);
        let main = Vec::from_iter(split.main.iter().filter(|it| !it.is(ASIDE)).cloned());
        if let Some(facts) = restated_clause(&self.reader, &main) {
            entry.add_facts(Some(facts));
        } else if is_permission(&main) || may_explain && is_explanation(&main) {
            entry.add_gloss(&main, About::Input);
        } else if !main.is_empty() {
            entry.add_facts(None);
        }
        if !has(&main, &["if", "otherwise", "type"]) || entry.sentence.is_understood {
            entry.add_asides(&self.reader, &split, &About::Input);
        }
        self.add(entry);
    }

    /// A sentence of the task, or about the output. It counts only if it promises something, or
    /// says what is given.
    pub fn add_story(&mut self, line: &Line) {
        static PROMISE: LazyLock<Mention> = LazyLock::new(|| {
            Mention::new(
                "guaranteed|guarantee|guarantees|(you|we) (may|can) [safely] assume|(constraint\
                 |constraints) (on|of|for) [the] input",
            )
        });
        static GIVEN: LazyLock<Mention> = LazyLock::new(|| {
            Mention::new(
                "given|(possible to|can) (get|reach|travel)|(has|have|had|got|gave|gives\
                 |received|found|bought|is|are) [you|him|her] (a|an|two|n)|there (is|are)\
                 |(consists|consisting) of|it is known|(are|is) [all] [pairwise] (distinct\
                 |different|unique|sorted)|no two",
            )
        });
        const TASK: &str = "if whether called call defined find print output determine construct \
            count task want wants should must example recall choose select make how ways \
            operation operations";
        static DEFINITION: LazyLock<Pattern> =
            LazyLock::new(|| pattern("[†|‡|*|... that] (a|an) ... is (a|an|... if) ..."));
        static DIRECTED: LazyLock<Mention> = LazyLock::new(|| {
            Mention::new("directed (graph|edge|edges|acyclic)|one - way|unidirectional")
        });
        let tokens = &line.tokens;
        let mut entry = Entry::new(line);
        if let Some(edges) = self.reader.edges()
            && DIRECTED.is_in(tokens)
        {
            entry.add_facts(Some(vec![Fact::Is(edges, Property::Directed)]));
        }
        if line.text == THE_REST || PROMISE.is_in(tokens) {
            return self.add_constraint(line);
        }
        let task = tokens.iter().position(|token| token.is_in(TASK));
        let given = &tokens[..task.unwrap_or(tokens.len())];
        if may_restrict(given) && GIVEN.is_in(given) && !DEFINITION.is_match(tokens) {
            entry.add_gloss(given, About::Story);
        }
        self.add(entry);
    }
}

/// The draft will widen a bound or an alphabet that a sample breaks. But the sentence is as
/// likely misread as wrong, so the user should look at it.
fn is_broken(fact: &Fact, samples: &[Sample]) -> bool {
    match fact {
        // `<` is as likely to be a slip for `<=`.
        Fact::Compare(low, Relation::AtMost | Relation::Less, high @ Expr::Number(_))
            if low.as_quantity().is_some() =>
        {
            is_refuted(samples, &Fact::Compare(low.clone(), Relation::AtMost, high.clone()))
        }
        _ => fact.lists_values() && is_refuted(samples, fact),
    }
}

/// Either way of saying it will do.
fn restated_clause(reader: &Reader, tokens: &[Token]) -> Option<Vec<Fact>> {
    static AGAIN: LazyLock<Pattern> =
        LazyLock::new(|| pattern("... (i . e .|that is|in other words) [,] {}"));
    clause(reader, without_restatement(tokens))
        .or_else(|| clause(reader, AGAIN.matches(tokens).first()?[0]))
}
