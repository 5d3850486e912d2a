//! Subtasks as plain data, and the score that a solution's results earn. Kattis's two schemes and
//! Polygon's are all read into this one.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: String,
    /// In the order in which they count.
    pub items: Vec<Item>,
    pub aggregation: Aggregation,
    /// The best score, if that is known.
    pub best: Option<f64>,
    /// The cases that must pass, or it scores nothing.
    pub requires: Vec<String>,
    /// Whether the items after the first that fails are left out.
    pub stops_at_failure: bool,
    pub passing: Passing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// With the scores of a pass, where the checker gives none, and of a failure.
    Case {
        name: String,
        passed: Option<f64>,
        failed: f64,
    },
    Group(Group),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Min,
    Max,
    Average,
    /// The best score if every item passes.
    AllOrNothing,
}

/// When a group passes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Passing {
    /// When all its items do. It keeps its score either way.
    #[default]
    All,
    /// The same, but it scores nothing unless it passes.
    AllOrNoScore,
    /// When any item does. It scores nothing otherwise.
    Any,
    Always,
}

/// What a checker must know of a case's worth to score it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CasePoints {
    /// A Polygon test is worth this much.
    Own(f64),
    /// A case in a pass-fail group of Kattis has no score of its own.
    OfGroup,
}

/// What a checker gave one answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    Points(f64),
    /// Of the case's points.
    Share(f64),
    /// Some part, on a scale that only the site knows.
    Unknown,
}

/// A solution's result on one case.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub passed: bool,
    pub award: Option<Award>,
}

/// From a case's name to its outcome, if it was judged.
pub type Outcomes<'a> = &'a dyn Fn(&str) -> Option<Outcome>;

/// Each part is `None` if it depends on a case that was not judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub passed: Option<bool>,
    pub points: Option<f64>,
}

impl Group {
    pub fn score(&self, outcomes: Outcomes) -> Score {
        let required = self.requires.iter().map(|name| Some(outcomes(name)?.passed));
        match all(required) {
            Some(true) => {}
            Some(false) => return Score { passed: Some(false), points: Some(0.0) },
            None => return Score { passed: None, points: None },
        }
        let mut scores = Vec::new();
        for item in &self.items {
            let score = item.score(outcomes);
            scores.push(score);
            if self.stops_at_failure && score.passed == Some(false) {
                break;
            }
        }
        let passes = scores.iter().map(|score| score.passed);
        let passed = match self.passing {
            Passing::All | Passing::AllOrNoScore => all(passes),
            Passing::Any => all(passes.map(|passed| Some(!passed?))).map(|none| !none),
            Passing::Always => Some(true),
        };
        let needs_pass =
            self.passing != Passing::All || self.aggregation == Aggregation::AllOrNothing;
        let points = match passed {
            Some(false) if needs_pass => Some(0.0),
            None if needs_pass => None,
            _ => self.aggregate(&scores),
        };
        Score { passed, points }
    }

    fn aggregate(&self, scores: &[Score]) -> Option<f64> {
        if self.aggregation == Aggregation::AllOrNothing {
            return self.best;
        }
        if self.aggregation == Aggregation::Min && scores.iter().any(|it| it.points == Some(0.0)) {
            return Some(0.0);
        }
        let points: Vec<f64> = scores.iter().map(|score| score.points).collect::<Option<_>>()?;
        let sum = points.iter().fold(0.0, |sum, each| sum + each);
        let total = match self.aggregation {
            Aggregation::Min => points.into_iter().reduce(f64::min).unwrap_or(0.0),
            Aggregation::Max => points.into_iter().reduce(f64::max).unwrap_or(0.0),
            Aggregation::Average => sum / points.len().max(1) as f64,
            Aggregation::Sum | Aggregation::AllOrNothing => sum,
        };
        // Rounded, so that three cases of 100/3 points add up to exactly 100.
        Some((total * 1e9).round() / 1e9)
    }

    /// Itself and all below it, each before its own groups.
    pub fn groups(&self) -> Vec<&Self> {
        let mut groups = vec![self];
        for item in &self.items {
            if let Item::Group(group) = item {
                groups.extend(group.groups());
            }
        }
        groups
    }

    /// The cases directly in it.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| match item {
            Item::Case { name, .. } => Some(name.as_str()),
            Item::Group(_) => None,
        })
    }

    /// Whether, given the results so far, this case's result can change no score.
    pub fn is_settled_for(&self, case: &str, outcomes: Outcomes) -> bool {
        let groups = self.groups();
        let Some(group) = groups.iter().find(|group| group.cases().any(|name| name == case)) else {
            return groups.iter().all(|group| !group.requires.iter().any(|it| it == case));
        };
        group.score(outcomes) == Score { passed: Some(false), points: Some(0.0) }
    }
}

impl Item {
    fn score(&self, outcomes: Outcomes) -> Score {
        let (name, passed, failed) = match self {
            Self::Group(group) => return group.score(outcomes),
            Self::Case { name, passed, failed } => (name, *passed, *failed),
        };
        let Some(outcome) = outcomes(name) else { return Score { passed: None, points: None } };
        let points = match outcome.award {
            Some(Award::Points(points)) => Some(points),
            Some(Award::Share(share)) => passed.map(|points| points * share),
            Some(Award::Unknown) => None,
            None if outcome.passed => passed,
            None => Some(failed),
        };
        Score { passed: Some(outcome.passed), points }
    }
}

/// Whether all are true, where `None` is unknown. One false value makes the result false.
fn all(values: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut all = Some(true);
    for value in values {
        match value {
            Some(true) => {}
            Some(false) => return Some(false),
            None => all = None,
        }
    }
    all
}

/// A group's cases, and the names of the groups that it depends on.
#[derive(Default)]
pub struct Dependent {
    pub cases: Vec<String>,
    pub dependencies: Vec<String>,
}

/// The cases of all that a group depends on, directly or not. The error is a name that no group has.
pub fn required_cases(
    name: &str,
    groups: &BTreeMap<String, Dependent>,
) -> Result<Vec<String>, String> {
    let mut seen = BTreeSet::new();
    let mut pending = Vec::from_iter(groups.get(name).into_iter().flat_map(|it| &it.dependencies));
    let mut cases = Vec::new();
    while let Some(next) = pending.pop() {
        if seen.insert(next) {
            let group = groups.get(next).ok_or_else(|| next.clone())?;
            cases.extend(group.cases.iter().cloned());
            pending.extend(&group.dependencies);
        }
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its cases are a, b and c, of 10 points each.
    fn group(aggregation: Aggregation) -> Group {
        let case = |name: &str| Item::Case { name: name.into(), passed: Some(10.0), failed: 0.0 };
        let items = ["a", "b", "c"].map(case).into();
        Group { items, aggregation, best: Some(25.0), ..Group::default() }
    }

    /// A mark for each case: `.` passes, `x` fails, `h` gets half, and `?` was not judged.
    fn points(group: &Group, marks: &str) -> Option<f64> {
        let outcome = |name: &str| {
            let mark = marks.as_bytes()[usize::from(name.as_bytes()[0] - b'a')];
            let award = (mark == b'h').then_some(Award::Share(0.5));
            (mark != b'?').then_some(Outcome { passed: mark != b'x', award })
        };
        group.score(&outcome).points
    }

    #[test]
    fn each_aggregation_gives_a_score_as_soon_as_that_is_known() {
        use Aggregation::*;
        for (aggregation, marks, expected) in [
            (Sum, ".hx", Some(15.0)),
            (Sum, "x?.", None),
            (Min, ".h.", Some(5.0)),
            (Min, "?x?", Some(0.0)),
            (Max, "xhx", Some(5.0)),
            (Average, ".hx", Some(5.0)),
            (AllOrNothing, "...", Some(25.0)),
            (AllOrNothing, "?x.", Some(0.0)),
            (AllOrNothing, "?..", None),
        ] {
            assert_eq!(points(&group(aggregation), marks), expected, "{aggregation:?} {marks}");
        }
    }

    #[test]
    fn a_failure_may_end_a_group_void_it_or_void_one_that_requires_it() {
        let sum = group(Aggregation::Sum);
        let stopping = Group { stops_at_failure: true, passing: Passing::Any, ..sum.clone() };
        assert_eq!(points(&stopping, ".x."), Some(10.0));
        assert_eq!(
            points(&Group { passing: Passing::AllOrNoScore, ..sum.clone() }, ".x."),
            Some(0.0)
        );
        let dependent = Group { requires: vec!["d".into()], ..sum };
        assert_eq!(
            ["....", "...x"].map(|marks| points(&dependent, marks)),
            [Some(30.0), Some(0.0)]
        );
    }
}
