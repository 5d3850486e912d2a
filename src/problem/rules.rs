//! What a solution must do on a problem's cases, in more detail than its folder can say.

use std::ops::RangeInclusive;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};

use crate::verdict::{Expectation, Verdict, Verdicts};

#[derive(Clone, Debug)]
pub struct Rule {
    /// The cases or the group that it is about. Without it, all of them.
    pub scope: Option<Pattern>,
    /// Every case must have one of these.
    pub permitted: Verdicts,
    /// Some case must have one of these.
    pub required: Option<Verdicts>,
    pub score: Option<ScoreRule>,
    /// The checker must say this on some case.
    pub message: Option<String>,
    /// Whether a derived time limit must let it pass.
    pub bounds_time_limit: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScoreRule {
    Within(RangeInclusive<f64>),
    /// Some points, and not the best score.
    Partial,
}

/// What holds for the submissions that a pattern matches.
pub struct Declaration {
    pub submissions: Pattern,
    /// The first is about all cases.
    pub rules: Vec<Rule>,
    pub language: Option<String>,
    pub entry_point: Option<String>,
    pub is_model: bool,
    /// Whether submissions.yaml has it.
    pub is_written: bool,
}

impl Declaration {
    pub fn new(submissions: Pattern, rule: Rule) -> Self {
        Self {
            submissions,
            rules: vec![rule],
            language: None,
            entry_point: None,
            is_model: false,
            is_written: false,
        }
    }
}

/// A glob of submissions.yaml. It also matches all that is in a folder which it matches.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub text: String,
    glob: GlobMatcher,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, globset::Error> {
        // A package's names have no spaces, so these only set alternatives apart.
        let glob = GlobBuilder::new(text.replace(' ', "").trim_end_matches('/'))
            .literal_separator(true)
            .empty_alternates(true)
            .build()?;
        Ok(Self { text: text.to_owned(), glob: glob.compile_matcher() })
    }

    pub fn matches(&self, name: &str) -> bool {
        Path::new(name).ancestors().any(|path| self.glob.is_match(path))
    }

    pub fn matches_exactly(&self, name: &str) -> bool {
        self.glob.is_match(name)
    }
}

impl Rule {
    pub const ANYTHING: Self = Self {
        scope: None,
        permitted: Verdicts::OF_A_RUN,
        required: None,
        score: None,
        message: None,
        bounds_time_limit: true,
    };

    pub fn of(expectation: Expectation) -> Self {
        let failures = expectation.failures();
        Self {
            permitted: failures.union(Verdicts::of(&[Verdict::Accepted])),
            required: expectation.must_fail().then_some(failures),
            ..Self::ANYTHING
        }
    }

    pub fn covers(&self, case: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.matches(case))
    }

    /// Whether it takes a timeout to meet it.
    pub fn requires_timeout(&self) -> bool {
        let Some(required) = self.required else { return false };
        let others =
            Verdicts::of(&[Verdict::Accepted, Verdict::WrongAnswer, Verdict::RuntimeError]);
        required.contains(Verdict::TimeLimit) && required.intersection(others).is_empty()
    }
}

pub fn permit(rules: &[Rule], case: &str, verdict: Verdict) -> bool {
    rules.iter().all(|rule| !rule.covers(case) || rule.permitted.contains(verdict))
}

/// What the rules say of an input that is no stored case.
pub(super) fn summary(rules: &[Rule]) -> Expectation {
    let mut failures = Verdicts::OF_A_RUN.without(Verdict::Accepted);
    let mut must_fail = false;
    for rule in rules {
        if rule.scope.is_none() {
            failures = failures.intersection(rule.permitted);
        }
        must_fail |= rule.required.is_some_and(|required| !required.contains(Verdict::Accepted))
            || !rule.permitted.contains(Verdict::Accepted)
            || rule.score == Some(ScoreRule::Partial);
    }
    if failures.is_empty() {
        Expectation::Accepted
    } else {
        Expectation::Declared { failures, must_fail }
    }
}
