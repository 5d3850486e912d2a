//! The solutions × cases matrix, with each solution's totals.
//!
//! It is one table where that fits. Otherwise a few solutions get the matrix and the totals one
//! above the other, and many share a narrow matrix, so that each still takes one line.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::layout::{indent, paint, sentence};
use super::text::{duration, escape, fit_name, memory, number, truncate};
use crate::verdict::Verdict;
use crate::workflow::run::{CaseResult, Run, SolutionResults};

const FEW_SOLUTIONS: usize = 10;
const NARROWEST_MATRIX: usize = 10;
const NOT_RUN: &str = "-";
/// Below this, a single run is mostly start-up, cold caches and noise.
const SHORT_TIME: Duration = Duration::from_millis(50);

/// The columns of the matrix.
struct Columns {
    groups: Vec<Group>,
    cases_per_mark: usize,
}

/// Neighbouring marks under one heading.
struct Group {
    name: String,
    /// The cases that each mark stands for.
    marks: Vec<Range<usize>>,
}

impl Group {
    fn width(&self) -> usize {
        self.marks.len().max(self.name.width().min(10))
    }

    fn heading(&self) -> String {
        fit_name(&truncate(&self.name, self.width()), self.width())
    }

    /// Each mark is the worst verdict of its cases, and any unexpected one is worse than the rest.
    fn marks(&self, judged: &SolutionResults) -> String {
        let mut text = String::new();
        for cases in &self.marks {
            let [start, end] = [cases.start, cases.end]
                .map(|case| judged.results.partition_point(|result| result.case < case));
            let results = judged.results[start..end].iter();
            text += &match results.max_by_key(|it| (!it.is_permitted, it.verdict())) {
                Some(worst) => paint(worst.verdict(), letter(worst.verdict())).to_string(),
                None => NOT_RUN.dimmed().to_string(),
            };
        }
        text + &" ".repeat(self.width() - self.marks.len())
    }
}

impl Columns {
    /// A group for each folder of cases if there is room, else as many cases a mark as it takes.
    fn fit(run: &Run, room: usize) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        for (index, case) in run.cases.iter().enumerate() {
            let name = escape(case.name().split_once('/').map_or("", |(folder, _)| folder));
            let mark = index..index + 1;
            match groups.last_mut() {
                Some(group) if group.name == name => group.marks.push(mark),
                _ => groups.push(Group { name, marks: vec![mark] }),
            }
        }
        let by_folder = Self { groups, cases_per_mark: 1 };
        if by_folder.width() <= room {
            return by_folder;
        }
        let total = run.cases.len();
        let step = total.div_ceil(room.max(1));
        let marks = (0..total).step_by(step).map(|start| start..total.min(start + step)).collect();
        Self { groups: vec![Group { name: String::new(), marks }], cases_per_mark: step }
    }

    fn width(&self) -> usize {
        self.groups.iter().map(|group| group.width() + 1).sum::<usize>().saturating_sub(1)
    }

    fn heading(&self) -> String {
        self.groups.iter().map(Group::heading).collect::<Vec<_>>().join(" ")
    }

    fn marks(&self, judged: &SolutionResults) -> String {
        self.groups.iter().map(|group| group.marks(judged)).collect::<Vec<_>>().join(" ")
    }
}

fn letter(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Accepted { "." } else { &verdict.code()[..1] }
}

pub fn render(run: &Run, columns: usize) -> Vec<String> {
    let digits = (2 * run.cases.len().to_string().len() + 2).max(7);
    let totals_heading =
        format!("{:>digits$} {:>8} {:>8} {:>9}", "passed", "total", "slowest", "memory");
    let beside_totals = columns.saturating_sub(totals_heading.len() + 5);
    let longest =
        run.solutions.iter().map(|judged| escape(&judged.solution.name).width()).max().unwrap_or(0);
    let one_table = run.solutions.len() > FEW_SOLUTIONS
        || longest + Columns::fit(run, usize::MAX).width() <= beside_totals;
    let for_matrix = if one_table { NARROWEST_MATRIX.min(run.cases.len()) } else { 0 };
    let names = longest.min(beside_totals.saturating_sub(for_matrix)).max(8);
    let room =
        if one_table { beside_totals } else { columns.saturating_sub(4) }.saturating_sub(names);
    let matrix = Columns::fit(run, room.max(NARROWEST_MATRIX));

    let legend = legend(run, &matrix);
    if one_table {
        let heading = format!("{} {totals_heading}", matrix.heading());
        let both = table(run, names, &heading, |judged| {
            format!("{} {}", matrix.marks(judged), totals(judged, digits))
        });
        return [both, legend].concat();
    }
    let marks = table(run, names, &matrix.heading(), |judged| matrix.marks(judged));
    let totals = table(run, names, &totals_heading, |judged| totals(judged, digits));
    [marks, legend, vec![String::new()], totals].concat()
}

/// For a table in which the times of several right solutions invite a ranking that may be false.
pub fn warning_of_short_times(run: &Run, columns: usize) -> Vec<String> {
    let is_right_and_quick = |judged: &&SolutionResults| {
        let mut results = judged.results.iter();
        results.all(|it| it.verdict() == Verdict::Accepted && it.usage.time() < SHORT_TIME)
    };
    if run.solutions.iter().filter(is_right_and_quick).count() < 2 {
        return Vec::new();
    }
    let warning = "Times this short do not show which solution is fastest; `judge bench` does.";
    indent(sentence(warning, columns - 2)).map(|line| line.dimmed().to_string()).collect()
}

/// A heading, and a line for each solution: its sign, its name, and what `contents` gives.
fn table(
    run: &Run,
    name_width: usize,
    heading: &str,
    contents: impl Fn(&SolutionResults) -> String,
) -> Vec<String> {
    let mut lines = Vec::new();
    if !heading.trim().is_empty() {
        lines.push(format!("  {:name_width$}  {}", "", heading.trim_end()).dimmed().to_string());
    }
    for judged in &run.solutions {
        let sign = if judged.as_expected { "✓".green() } else { "✗".red().bold() };
        let name = fit_name(&judged.solution.name, name_width);
        lines.push(format!("{sign} {name}  {}", contents(judged)).trim_end().to_owned());
    }
    lines
}

fn totals(judged: &SolutionResults, digits: usize) -> String {
    let passed = format!("{}/{}", judged.count(Verdict::Accepted), judged.results.len());
    let mut total = Duration::ZERO;
    let mut slowest = Duration::ZERO;
    let mut peak = 0;
    for CaseResult { usage, .. } in &judged.results {
        total += usage.time();
        slowest = slowest.max(usage.time());
        peak = peak.max(usage.memory);
    }
    let never_ran = peak == 0;
    let [total, slowest, peak] = if never_ran {
        ["-"; 3].map(str::to_owned)
    } else {
        [duration(total), duration(slowest), memory(peak)]
    };
    format!("{passed:>digits$} {total:>8} {slowest:>8} {peak:>9}")
}

fn legend(run: &Run, matrix: &Columns) -> Vec<String> {
    let seen: BTreeSet<_> = run.solutions.iter().flat_map(SolutionResults::verdicts).collect();
    let mut parts = Vec::new();
    for &verdict in &seen {
        parts.push(format!("{} {}", paint(verdict, letter(verdict)), verdict.code().dimmed()));
    }
    let has_gaps = run.solutions.iter().any(|judged| judged.results.len() < run.cases.len());
    if has_gaps {
        parts.push(format!("{NOT_RUN} not run").dimmed().to_string());
    }
    if matrix.cases_per_mark > 1 {
        let remark = format!("(each the worst of {} cases)", number(matrix.cases_per_mark as u64));
        parts.push(remark.dimmed().to_string());
    } else if !has_gaps && seen.iter().all(|&verdict| verdict == Verdict::Accepted) {
        return Vec::new();
    }
    vec![format!("  {}", parts.join("  "))]
}
