//! A function's input as its author thinks of it: named arguments, grids, trees, or calls.

use serde_json::Value;
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::layout::indent;
use super::text::{count, escape, excerpt, fit_name, truncate};
use super::tree;
use crate::abridged::Abridged;
use crate::blob::Blob;
use crate::check::Case;
use crate::language::{Function, Layout, Signature, Type};
use crate::workflow::engine::run_result::RunResult;

/// In bytes. A longer input is shown as it is stored.
const LONGEST_NAMED: u64 = 4 << 20;
/// A longer value is not drawn.
const LONGEST_DRAWN: usize = 2000;
const MOST_ROWS: usize = 30;

/// Escaped lines. For a program, they are those of the input. For a class, the calls are
/// listed up to the first wrong one.
pub fn render(case: &Case, result: &RunResult, columns: usize) -> Vec<String> {
    let arguments = case.input.arguments().ok().filter(|json| json.len() <= LONGEST_NAMED);
    let arguments = arguments.and_then(|json| json.to_vec().ok()).unwrap_or_default();
    let laid_out = match result.ran_as.as_deref() {
        Some(Signature::Function(function)) => named(function, &arguments, columns),
        Some(Signature::Class(_)) => {
            calls(&arguments, &case.expected, &result.output, result.wrong_call, columns)
        }
        Some(Signature::Program) | None => None,
    };
    laid_out.unwrap_or_else(|| {
        excerpt(&case.input.text.abridged().unwrap_or_default(), MOST_ROWS, columns)
    })
}

fn named(function: &Function, arguments: &[u8], columns: usize) -> Option<Vec<String>> {
    let values: Vec<&RawValue> = serde_json::from_slice(arguments).ok()?;
    // Some notations for nodes have more values than there are parameters.
    if values.len() > function.parameters.len() {
        return None;
    }
    let mut lines = Vec::new();
    for (parameter, value) in function.parameters.iter().zip(values) {
        let line = format!("{} = {}", parameter.name, value.get());
        lines.extend(excerpt(&Abridged::whole(line.as_bytes()), 1, columns));
        if line.width() > columns {
            lines.extend(indent(length(&parameter.kind, value)));
        }
        if value.get().len() <= LONGEST_DRAWN
            && let Ok(items) = serde_json::from_str::<Vec<Value>>(value.get())
            && let Some(drawing) = drawn(&parameter.kind, &items, columns - 2)
            && (2..=MOST_ROWS).contains(&drawing.len())
            && drawing.iter().all(|line| line.width() + 2 <= columns)
        {
            lines.extend(indent(drawing));
        }
    }
    Some(lines)
}

/// For a value whose middle is left out. A tree's notation has more items than it has nodes.
fn length(kind: &Type, value: &RawValue) -> Option<String> {
    if let Ok(text) = serde_json::from_str::<String>(value.get()) {
        return Some(count(text.chars().count(), "character"));
    }
    let items: Vec<&RawValue> = serde_json::from_str(value.get()).ok()?;
    kind.layout().is_none().then(|| count(items.len(), "item"))
}

fn drawn(kind: &Type, items: &[Value], columns: usize) -> Option<Vec<String>> {
    match kind.layout() {
        Some(Layout::Tree | Layout::NextTree | Layout::ParentTree)
            if matches!(kind, Type::Node(_)) =>
        {
            tree::binary(items, columns)
        }
        Some(Layout::NaryTree) => tree::nary(items),
        Some(_) => None,
        None => grid(items),
    }
}

/// None unless the rows are of one length, and more than one cell long.
fn grid(rows: &[Value]) -> Option<Vec<String>> {
    let rows: Vec<Vec<String>> = rows.iter().map(cells).collect::<Option<_>>()?;
    if rows.iter().any(|row| row.len() < 2 || row.len() != rows[0].len()) {
        return None;
    }
    let width = rows.iter().flatten().map(|cell| cell.width()).max()?;
    let padded = |cell: &String| format!("{}{cell}", " ".repeat(width - cell.width()));
    Some(rows.iter().map(|row| Vec::from_iter(row.iter().map(padded)).join(" ")).collect())
}

fn cells(row: &Value) -> Option<Vec<String>> {
    if let Some(text) = row.as_str() {
        return Some(text.chars().map(|cell| escape(cell.to_string())).collect());
    }
    let cell = |cell: &Value| match cell {
        Value::Array(_) | Value::Object(_) => None,
        Value::String(text) => Some(escape(text)),
        other => Some(other.to_string()),
    };
    row.as_array()?.iter().map(cell).collect()
}

/// Each call beside its results, up to the first that is wrong.
fn calls(
    arguments: &[u8],
    expected: &Blob,
    got: &Blob,
    wrong_call: Option<usize>,
    columns: usize,
) -> Option<Vec<String>> {
    let (names, arguments): (Vec<String>, Vec<Vec<Value>>) =
        serde_json::from_slice(arguments).ok()?;
    let [expected, got] = [expected, got].map(|results| {
        serde_json::from_slice::<Vec<Value>>(&results.head(LONGEST_NAMED).unwrap_or_default())
            .unwrap_or_default()
    });
    let mut rows = vec![["call", "expected", "got"].map(str::to_owned)];
    for (index, (name, arguments)) in names.iter().zip(&arguments).enumerate() {
        let arguments = Vec::from_iter(arguments.iter().map(Value::to_string)).join(", ");
        let results = [&expected, &got].map(|results| results.get(index));
        let is_wrong = wrong_call == Some(index);
        let [expected, got] = results.map(|result| match result {
            Some(Value::Null) if !is_wrong => String::new(),
            other => other.map(Value::to_string).unwrap_or_default(),
        });
        rows.push([
            format!("{name}({arguments})"),
            expected,
            if is_wrong { got + "  <- differs" } else { got },
        ]);
        if is_wrong {
            break;
        }
    }
    let width = |column: usize, most: usize| {
        rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(most)
    };
    let widths = [width(0, columns / 2), width(1, columns / 4)];
    let mut lines = Vec::new();
    for [call, expected, got] in &rows {
        let [call, expected] = [(call, widths[0]), (expected, widths[1])]
            .map(|(text, width)| fit_name(&truncate(text, width), width));
        lines.push(truncate(format!("{call}  {expected}  {}", escape(got)).trim_end(), columns));
    }
    if lines.len() > MOST_ROWS {
        let left_out = lines.len() - MOST_ROWS;
        lines.splice(MOST_ROWS / 2..MOST_ROWS / 2 + left_out, [format!("… {left_out} more calls")]);
    }
    Some(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_single_letters_is_no_grid() {
        assert_eq!(grid(&["a".into(), "b".into()]), None);
        assert_eq!(grid(&["ab".into(), "cd".into()]).unwrap(), ["a b", "c d"]);
    }
}
