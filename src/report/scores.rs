//! What `run` adds for a package: each group's score, and the margin of the time limit.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::layout::sentence;
use super::text::{duration, escape, fit_name, truncate};
use crate::problem::{Rule, ScoreRule};
use crate::score::Group;
use crate::verdict::Verdict;
use crate::workflow::run::{Margin, Run, Unmet};

const WIDEST_HEADING: usize = 14;

/// A heading, the best score, and a score for each solution.
struct Column(Vec<String>);

impl Column {
    fn width(&self) -> usize {
        self.0.iter().map(|cell| cell.width()).max().unwrap_or(0) + 2
    }
}

/// As many tables, one below the other, as it takes to fit.
pub fn table(run: &Run, room: usize) -> Vec<String> {
    let Some(whole) = &run.groups else { return Vec::new() };
    let mut names = vec![String::new(), "best".to_owned()];
    names.extend(run.solutions.iter().map(|judged| judged.solution.name.clone()));
    let name_width = names.iter().map(|name| escape(name).width()).max().unwrap_or(0).min(room / 2);
    let mut lines = Vec::new();
    let mut rest = &columns(run, whole)[..];
    while !rest.is_empty() {
        let mut count = 1;
        while count < rest.len()
            && 2 + name_width + rest[..=count].iter().map(Column::width).sum::<usize>() <= room
        {
            count += 1;
        }
        for (row, name) in names.iter().enumerate() {
            let mut line = format!("  {}", fit_name(name, name_width));
            for column in &rest[..count] {
                line += &" ".repeat(column.width() - column.0[row].width());
                line += &column.0[row];
            }
            lines.push(if row < 2 { line.dimmed().to_string() } else { line });
        }
        rest = &rest[count..];
    }
    lines
}

fn columns(run: &Run, whole: &Group) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, group) in whole.groups().into_iter().enumerate() {
        // Such a group only repeats the total.
        if index > 0 && group.name == "secret" && group.cases().next().is_none() {
            continue;
        }
        let name = if index == 0 { "score" } else { group.name.trim_start_matches("secret/") };
        let mut cells = vec![truncate(&escape(name), WIDEST_HEADING), points(group.best)];
        cells.extend(run.solutions.iter().map(|judged| points(judged.scores[index])));
        columns.push(Column(cells));
    }
    columns
}

fn points(points: Option<f64>) -> String {
    points.map_or("?".to_owned(), |points| ((points * 1e4).round() / 1e4).to_string())
}

pub fn margin(margin: &Margin, columns: usize) -> Vec<String> {
    let Margin { slowest_accepted: quick, fastest_too_slow: slow } = margin;
    let quick_time = duration(quick.time);
    let slow_time =
        format!("{}{}", if slow.is_exact { "" } else { "at least " }, duration(slow.time));
    let conclusion = if quick.time < slow.time {
        "A limit between the two separates them."
    } else {
        "No limit separates them."
    };
    let text = format!(
        "The slowest accepted solution, {}, takes {quick_time}. The fastest too-slow one, {}, \
         takes {slow_time}. {conclusion}",
        quick.solution, slow.solution
    );
    sentence(&text, columns)
}

/// A sentence.
pub fn unmet(unmet: &Unmet) -> String {
    match unmet {
        Unmet::Verdict { rule, required } => {
            // It only stands in for the others.
            let named = required.without(Verdict::OutputLimit);
            let codes = Vec::from_iter(named.iter().map(Verdict::code));
            format!("It should be {} on {}, and is not.", codes.join(" or "), some_case(rule))
        }
        Unmet::Message { rule, message } => {
            format!("The checker should say “{message}” on {}, and does not.", some_case(rule))
        }
        Unmet::Score { group, wanted, points: got } => {
            let place = if group.is_empty() { String::new() } else { format!(" on {group}") };
            let wanted = match wanted {
                ScoreRule::Partial => "some points, but not all".to_owned(),
                ScoreRule::Within(range) if range.start() == range.end() => range.end().to_string(),
                ScoreRule::Within(range) => format!("from {} to {}", range.start(), range.end()),
            };
            format!("It scores {}{place}, and should score {wanted}.", points(Some(*got)))
        }
    }
}

fn some_case(rule: &Rule) -> String {
    rule.scope
        .as_ref()
        .map_or("some case".to_owned(), |scope| format!("some case of {}", scope.text))
}
