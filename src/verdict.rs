//! Verdicts, what a solution's folder expects of them, and the symptoms of a wrong answer.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The judge or a checker failed: never the solution's fault, never a pass.
    JudgeError,
}

use Verdict::*;

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Accepted => "AC",
            WrongAnswer => "WA",
            TimeLimit => "TLE",
            MemoryLimit => "MLE",
            OutputLimit => "OLE",
            RuntimeError => "RE",
            CompileError => "CE",
            JudgeError => "JE",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A set of verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdicts(u8);

impl Verdicts {
    const ALL: [Verdict; 6] =
        [Accepted, WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];
    /// All that a solution can get once it runs.
    pub const OF_A_RUN: Self = Self::of(&Self::ALL);

    pub const fn of(verdicts: &[Verdict]) -> Self {
        match verdicts {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub fn contains(self, verdict: Verdict) -> bool {
        !self.intersection(Self::of(&[verdict])).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, verdict: Verdict) -> Self {
        Self(self.0 & !Self::of(&[verdict]).0)
    }

    pub fn iter(self) -> impl Iterator<Item = Verdict> {
        Self::ALL.into_iter().filter(move |&verdict| self.contains(verdict))
    }
}

/// What a solution should do, by Kattis's convention for its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    BruteForce,
    Rejected,
    /// As a package has it, with the verdicts allowed besides AC.
    Declared {
        failures: Verdicts,
        must_fail: bool,
    },
}

impl Expectation {
    pub fn of_folder(name: &str) -> Option<Self> {
        Some(match name {
            "accepted" => Self::Accepted,
            "wrong_answer" => Self::WrongAnswer,
            "time_limit_exceeded" => Self::TimeLimitExceeded,
            "run_time_error" => Self::RunTimeError,
            "brute_force" => Self::BruteForce,
            "rejected" => Self::Rejected,
            _ => return None,
        })
    }

    /// The verdicts allowed besides AC.
    pub fn failures(self) -> Verdicts {
        Verdicts::of(match self {
            Self::Declared { failures, .. } => return failures,
            Self::Accepted => &[],
            Self::WrongAnswer => &[WrongAnswer],
            Self::TimeLimitExceeded => &[TimeLimit],
            Self::RunTimeError => &[RuntimeError, MemoryLimit],
            Self::BruteForce => &[TimeLimit, RuntimeError, MemoryLimit],
            Self::Rejected => &[WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit],
        })
    }

    pub fn allows(self, verdict: Verdict) -> bool {
        verdict == Accepted || self.failures().contains(verdict)
    }

    /// Whether the solution is expected-wrong: some case must catch it.
    pub fn must_fail(self) -> bool {
        match self {
            Self::Declared { must_fail, .. } => must_fail,
            _ => !matches!(self, Self::Accepted | Self::BruteForce),
        }
    }

    /// Whether it is right, and need not be fast.
    pub fn may_be_slow(self) -> bool {
        self.allows(TimeLimit) && !self.allows(WrongAnswer) && !self.must_fail()
    }
}

/// The way in which a solution failed. Shrinking keeps it, so that it follows one bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symptom {
    TooHigh,
    TooLow,
    MissedImpossible,
    FalseImpossible,
    Different,
    /// It gave two answers to one input.
    Unstable,
    /// Solutions differ, and nothing says which is right.
    Disputed,
    Verdict(Verdict),
}

impl Symptom {
    pub fn of_wrong_answer(expected: &[u8], got: &[u8]) -> Self {
        let Some(right) = finite_number(expected) else { return Self::Different };
        let Some(given) = finite_number(got) else { return Self::Different };
        // Floats cannot tell large integers apart.
        let order = match (parse::<i128>(expected), parse::<i128>(got)) {
            (Some(right), Some(given)) => Some(given.cmp(&right)),
            _ => given.partial_cmp(&right),
        };
        match order {
            Some(Ordering::Equal) | None => Self::Different,
            _ if right == IMPOSSIBLE => Self::MissedImpossible,
            _ if given == IMPOSSIBLE => Self::FalseImpossible,
            Some(Ordering::Greater) => Self::TooHigh,
            Some(Ordering::Less) => Self::TooLow,
        }
    }

    /// Whether one bug may well show this other symptom on a smaller input. With one test of several
    /// left, a wrong list is a wrong number, and an overflow errs in both directions.
    pub fn may_shrink_to(self, other: Self) -> bool {
        match other {
            Self::TooHigh | Self::TooLow => {
                matches!(self, Self::Different | Self::TooHigh | Self::TooLow)
            }
            Self::MissedImpossible | Self::FalseImpossible => self == Self::Different,
            Self::Different | Self::Unstable | Self::Disputed | Self::Verdict(_) => false,
        }
    }
}

/// What contest problems answer when there is no solution.
const IMPOSSIBLE: f64 = -1.0;

fn finite_number(text: &[u8]) -> Option<f64> {
    parse::<f64>(text).filter(|number| number.is_finite())
}

fn parse<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.trim().parse().ok()
}

impl fmt::Display for Symptom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooHigh => formatter.pad("too_high"),
            Self::TooLow => formatter.pad("too_low"),
            Self::MissedImpossible => formatter.pad("missed_impossible"),
            Self::FalseImpossible => formatter.pad("false_impossible"),
            Self::Different => formatter.pad("different"),
            Self::Unstable => formatter.pad("unstable"),
            Self::Disputed => formatter.pad("disputed"),
            Self::Verdict(verdict) => formatter.pad(&verdict.code().to_lowercase()),
        }
    }
}

impl Serialize for Symptom {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAILURES: [Verdict; 7] =
        [WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError, CompileError, JudgeError];

    #[test]
    fn each_folder_allows_and_demands_its_verdicts() {
        for (folder, allowed, may_pass) in [
            ("accepted", "", true),
            ("wrong_answer", "WA", false),
            ("time_limit_exceeded", "TLE", false),
            ("run_time_error", "MLE RE", false),
            ("brute_force", "TLE MLE RE", true),
            ("rejected", "WA TLE MLE OLE RE", false),
        ] {
            let expectation = Expectation::of_folder(folder).unwrap();
            let met = FAILURES.iter().filter(|&&verdict| expectation.allows(verdict));
            assert_eq!(met.map(|v| v.code()).collect::<Vec<_>>().join(" "), allowed);
            assert_eq!(!expectation.must_fail(), may_pass, "{folder}");
        }
        assert_eq!(Expectation::of_folder("mine"), None);
    }

    #[test]
    fn symptoms_compare_numbers() {
        for (expected, got, symptom) in [
            ("7\n", "4\n", "too_low"),
            ("1", "2", "too_high"),
            ("-1", "4", "missed_impossible"),
            ("3", "-1", "false_impossible"),
            ("0.5", "0.25", "too_low"),
            ("9007199254740992", "9007199254740993", "too_high"),
            ("1", "1.0", "different"),
            ("1", "inf", "different"),
            ("[1]", "[2]", "different"),
        ] {
            let found = Symptom::of_wrong_answer(expected.as_bytes(), got.as_bytes());
            assert_eq!(found.to_string(), symptom, "{expected} against {got}");
        }
        assert_eq!(format!("{} {TimeLimit:4}|", Symptom::Verdict(TimeLimit)), "tle TLE |");
    }
}
