//! The report of `judge run`, as text and as JSON.

use colored::{ColoredString, Colorize};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::layout::{block, command, indent, paint, sentence};
use super::run_result;
use super::text::{count, escape, join_paragraphs, memory, size_if_large, truncate};
use super::{json, matrix, scores};
use crate::language::{Signature, Style};
use crate::score::Group;
use crate::verdict::Verdict;
use crate::workflow::run::{Example, Hint, Margin, Run, SolutionResults};

/// How many of the other cases with the same verdict are named.
const OTHERS_NAMED: usize = 40;

pub fn render(run: &Run, columns: usize) -> Vec<String> {
    if run.solutions.is_empty() {
        return Vec::new();
    }
    let solutions = count(run.solutions.len(), "solution");
    let cases = count(run.cases.len(), "case");
    let limits = format!("limits {:?}, {}", run.limits.cpu, memory(run.limits.memory));
    let heading = format!("{} ({limits})", format!("{solutions} × {cases}").bold());

    let mut expected = Vec::new();
    let mut unexpected = Vec::new();
    for judged in &run.solutions {
        if judged.as_expected {
            expected.extend(expected_failure(judged));
        } else if judged.examples.is_empty() {
            unexpected.push(unmet(judged, columns));
        } else {
            unexpected.push(unexpected_failures(run, judged, columns));
        }
    }
    let mut table = matrix::render(run, columns);
    table.extend(matrix::warning_of_short_times(run, columns));
    let mut paragraphs = vec![vec![heading], table, scores::table(run, columns), expected];
    paragraphs.extend(run.margin.iter().map(|margin| scores::margin(margin, columns)));
    paragraphs.extend(unexpected);
    paragraphs.push(vec![conclusion(run).to_string()]);
    join_paragraphs(paragraphs)
}

fn expected_failure(judged: &SolutionResults) -> Option<String> {
    let failed = judged.results.len() - judged.count(Verdict::Accepted);
    if failed == 0 {
        return None;
    }
    let explain = command(&["judge", "explain", &judged.argument]);
    let name = escape(&judged.argument);
    Some(format!("{name} fails {}, as expected: {explain}", count(failed, "case")))
}

fn unmet(judged: &SolutionResults, columns: usize) -> Vec<String> {
    let name = escape(&judged.solution.name).bold();
    let mut what = "not as declared";
    let mut sentences = Vec::from_iter(judged.unmet.iter().map(scores::unmet));
    if judged.count(Verdict::Accepted) == judged.results.len()
        && judged.solution.expectation.must_fail()
    {
        what = "passes every case";
        let stress = command(&["judge", "stress", &judged.argument, "--save"]);
        sentences.push(format!("Find a case that catches it with `{stress}`."));
    }
    let mut lines = vec![format!("{} {name}: {what}", "✗".red().bold())];
    lines.extend(indent(sentence(&sentences.join(" "), columns - 2)));
    lines
}

fn unexpected_failures(run: &Run, judged: &SolutionResults, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for example in &judged.examples {
        // The cause of a JE is among the errors.
        if judged.results[example.result].verdict() != Verdict::JudgeError {
            lines.extend(failure(run, judged, example, columns));
        }
    }
    if let Some(mistake) = &judged.known_mistake {
        lines.extend(indent(run_result::known_mistake(mistake, columns - 2)));
    }
    lines
}

fn failure(run: &Run, judged: &SolutionResults, example: &Example, columns: usize) -> Vec<String> {
    let result = &judged.results[example.result];
    let case = &run.cases[result.case];
    let verdict = result.verdict();
    let never_ran =
        verdict == Verdict::CompileError && judged.count(verdict) == judged.results.len();
    let place = if never_ran { String::new() } else { format!(" on {}", escape(case.name())) };
    let name = escape(&judged.solution.name).bold();
    let heading = format!("{} {name}: {}{place}", "✗".red().bold(), paint(verdict, verdict.code()));

    let columns = columns - 2;
    let mut body = Vec::new();
    if !never_ran {
        let title = format!("input{}", size_if_large(case.size));
        body.extend(block(&title, &example.input, 12, columns));
    }
    if let Some(failure) = &result.failure {
        body.extend(run_result::render(failure, columns));
    } else {
        body.push("It is declared to fail this case.".to_owned());
    }
    if let Some(hint) = example.hint {
        body.extend(sentence(advice(hint), columns));
    }
    if !never_ran && let Some(others) = other_cases(run, judged, example) {
        body.push(truncate(&escape(others), columns));
    }
    let mut lines = vec![heading];
    lines.extend(indent(body));
    lines
}

/// The other cases with the example's verdict.
fn other_cases(run: &Run, judged: &SolutionResults, example: &Example) -> Option<String> {
    let verdict = judged.results[example.result].verdict();
    let mut names = Vec::new();
    for (index, other) in judged.results.iter().enumerate() {
        if other.verdict() == verdict && !other.is_permitted && index != example.result {
            names.push(run.cases[other.case].name());
        }
    }
    if names.is_empty() {
        return None;
    }
    let total = count(names.len(), "more case");
    names.truncate(OTHERS_NAMED);
    Some(format!("Also {verdict} on {total}: {}", names.join(", ")))
}

fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::NearlyEqual => {
            "The numbers nearly agree. If the problem allows that, set `float_tolerance = 1e-5` \
             in judge.toml."
        }
        Hint::ReturnedNothing => {
            "It returned nothing. A function's answer is what it returns, not what it prints."
        }
        Hint::OpensFile => {
            "It prints nothing, and its source opens a file by name. If the problem uses files, set \
             `input_file` and `output_file` in judge.toml."
        }
        Hint::NoOutputFile => {
            "It wrote nothing to the problem's output file. What it prints is not its answer."
        }
        Hint::MixedBigInt => {
            "An integer beyond 2^53 is passed as a BigInt, so that it stays exact."
        }
    }
}

fn conclusion(run: &Run) -> ColoredString {
    let total = run.solutions.len();
    let unexpected = run
        .solutions
        .iter()
        .filter(|judged| !judged.as_expected && judged.count(Verdict::JudgeError) == 0)
        .count();
    if run.is_stopped {
        "Stopped. These are the results so far.".yellow().bold()
    } else if unexpected > 0 && total == 1 {
        "Failed.".red().bold()
    } else if unexpected > 0 {
        format!("{unexpected} of {total} solutions did not do what is expected.").red().bold()
    } else if !run.errors.is_empty() {
        "Not everything could be judged.".red().bold()
    } else if let [only] = &run.solutions[..]
        && !only.solution.expectation.must_fail()
        && only.count(Verdict::Accepted) == only.results.len()
    {
        "Passed every case.".green().bold()
    } else {
        "Every solution did what is expected of it.".green().bold()
    }
}

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(serialize_with = "results")]
    results: &'a Run,
    solutions: Vec<JsonSolution<'a>>,
    max_score: Option<f64>,
    margin: Option<JsonMargin<'a>>,
}

#[derive(Serialize)]
struct JsonMargin<'a> {
    slowest_accepted: &'a str,
    slowest_accepted_ms: f64,
    fastest_too_slow: &'a str,
    fastest_too_slow_ms: f64,
    exact: bool,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    name: &'a str,
    score: Option<f64>,
    max_score: Option<f64>,
}

#[derive(Serialize)]
struct JsonResult<'a> {
    solution: &'a str,
    case: &'a str,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    call_ms: Option<f64>,
    memory_kib: u64,
    message: Option<&'a str>,
    line: Option<usize>,
}

#[derive(Serialize)]
struct JsonSolution<'a> {
    name: &'a str,
    as_expected: bool,
    behaves_like: Option<&'a str>,
    style: Option<Style>,
    entry: Option<&'a str>,
    score: Option<f64>,
    groups: Vec<JsonGroup<'a>>,
    unmet: Vec<String>,
}

pub fn as_json(run: &Run) -> Json<'_> {
    let mut solutions = Vec::new();
    for judged in &run.solutions {
        let signature = judged.signature.as_deref();
        let mut groups = Vec::new();
        for (group, &score) in run.groups.iter().flat_map(Group::groups).zip(&judged.scores).skip(1)
        {
            groups.push(JsonGroup { name: &group.name, score, max_score: group.best });
        }
        solutions.push(JsonSolution {
            score: judged.scores.first().copied().flatten(),
            groups,
            unmet: judged.unmet.iter().map(scores::unmet).collect(),
            style: signature.map(Signature::style),
            entry: signature.and_then(Signature::entry),
            name: &judged.solution.name,
            as_expected: judged.as_expected,
            behaves_like: judged.known_mistake.as_ref().map(|known| known.solution.as_str()),
        });
    }
    let margin =
        run.margin.as_ref().map(|Margin { slowest_accepted, fastest_too_slow }| JsonMargin {
            slowest_accepted: &slowest_accepted.solution,
            slowest_accepted_ms: json::milliseconds(slowest_accepted.time),
            fastest_too_slow: &fastest_too_slow.solution,
            fastest_too_slow_ms: json::milliseconds(fastest_too_slow.time),
            exact: fastest_too_slow.is_exact,
        });
    let max_score = run.groups.as_ref().and_then(|whole| whole.best);
    Json { results: run, solutions, max_score, margin }
}

/// Streamed, since there may be a million.
fn results<S: Serializer>(run: &&Run, serializer: S) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    for judged in &run.solutions {
        for result in &judged.results {
            list.serialize_element(&JsonResult {
                solution: &judged.solution.name,
                case: run.cases[result.case].name(),
                verdict: result.verdict(),
                cpu_ms: json::milliseconds(result.usage.cpu),
                wall_ms: json::milliseconds(result.usage.wall),
                call_ms: result.usage.call.map(json::milliseconds),
                memory_kib: result.usage.memory >> 10,
                message: result.failure.as_ref().and_then(|failure| failure.message()),
                line: result.failure.as_ref().and_then(|failure| failure.line()),
            })?;
        }
    }
    list.end()
}
