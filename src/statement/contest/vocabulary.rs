//! The words that the tables of this folder share.

use super::reader::Reader;
use crate::statement::grammar::{Pattern, Phrase, Table, Token, Vocabulary};

const VOCABULARY: &Vocabulary = &[
    (
        "be",
        "(is|are|be|being|will be|must be|(is|are) guaranteed to be|will always be) [always|also\
         |all|both|each]",
    ),
    ("the", "[the|a|an|this|these|those] [given|input|initial|original]"),
    ("all", "[all [of]|each [of]|every|both [of]|any] @the"),
    ("only", "[only|just|solely|entirely]"),
    (
        "consist",
        "[will|can|may] @only (consist|consists|consisting|contain|contains|containing|has|have\
         |having|with|of\
         |[@be] (composed|comprised|made [up]|formed)) @only [of|from] @only",
    ),
    (
        "distinct",
        "[pairwise|mutually] (distinct|different|unique) [from each other|from one another]",
    ),
    (
        "at_most",
        "(does not|do not|doesn't|don't|will not|won't|cannot|not) (exceed|exceeds|exceeding)\
         |[@be] (at most|up to|(no|not) (more|greater|larger|bigger|longer) than|(less\
         |smaller) than or equal [to]|<=)",
    ),
    ("test", "test case|testcase|test|case|[input] [data] set [of input [data]]"),
    (
        "tests",
        "test [-] cases|testcases|tests|cases|queries|inputs|[input] [data] sets [of input \
         [data]]|test case|test",
    ),
    (
        "over_tests",
        "[summed|taken] (over|across|for|in|on|among|of|from) [all [of]] [the] [t|q] [the] @tests \
         [(in|of|within) [the|a|one|each] [single|same] (input [file|data]|test|file)]\
         |(in|within|for) [the|a|one|each] [single] (input [file]|test [file])",
    ),
    (
        "numbers",
        "value|values|integer|integers|number|numbers|element|elements|coordinate|coordinates",
    ),
    ("strings", "string|strings|word|words|name|names|line|lines|row|rows|grid|text"),
    ("characters", "character|characters|symbol|symbols|letter|letters|digit|digits|cell|cells"),
    ("list", "array|sequence|list|permutation"),
    ("edges", "edge|edges|road|roads"),
    ("nodes", "vertex|vertices|vertexes|node|nodes|city|cities|town|towns"),
    (
        "graph",
        "@the [resulting|described] (graph|@edges|structure|input|set of edges) [in the input]",
    ),
    ("there", "there (is|are|will be|exists|exist)"),
    (
        "promise",
        "(it is|it's|its|you are) [also] (guaranteed|known) [,] [that]|(you|we) (may\
         |can) [also] [safely] assume [that]\
         |we guarantee [that]|[an] additional (constraint|constraints) (on|of\
         |for) [the] input [data]",
    ),
    ("less", "<|<="),
];

pub fn pattern(text: &str) -> Pattern {
    Pattern::new(VOCABULARY, text)
}

pub(super) fn table<T>(phrases: &[Phrase<T, Reader>]) -> Table<T, Reader> {
    Table::new(VOCABULARY, phrases)
}

/// A pattern that may stand anywhere in a sentence, however long.
pub struct Mention(Pattern);

impl Mention {
    pub fn new(text: &str) -> Self {
        Self(pattern(&format!("... ({text}) ...")))
    }

    pub fn is_in(&self, tokens: &[Token]) -> bool {
        const STRIDE: usize = 40;
        let mut starts = (0..tokens.len()).step_by(STRIDE);
        starts.any(|start| self.0.is_match(&tokens[start..tokens.len().min(start + STRIDE + 20)]))
    }
}
