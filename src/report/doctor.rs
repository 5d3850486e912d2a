//! The report of `judge doctor`, and the warning about protections that are missing.

use colored::{ColoredString, Colorize};

use super::layout::sentence;
use super::text::{escape, truncate};
use crate::runner::Protection;
use crate::workflow::doctor::Environment;

pub fn render(environment: &Environment, columns: usize) -> Vec<String> {
    let mut lines = vec!["Toolchains".bold().to_string()];
    for toolchain in &environment.toolchains {
        let language = truncate(&escape(&toolchain.language), 11);
        let mut label = format!("{} {language:11}", sign(toolchain.path.is_some()));
        for fact in [&toolchain.version, &toolchain.path, &toolchain.remedy].into_iter().flatten() {
            for line in sentence(fact, columns - 14) {
                lines.push(format!("{label:13} {line}"));
                // Only the first line has the label.
                label.clear();
            }
        }
    }
    lines.extend([String::new(), "Protections".bold().to_string()]);
    for Protection { name, promise, means, in_force } in &environment.protections {
        let state = if *in_force {
            format!("a solution {promise} ({means})")
        } else {
            format!("not in force: it needs {means}")
        };
        lines.push(format!("{} {name:11} {state}", sign(*in_force)));
    }
    lines.extend([String::new(), format!("Builds are cached in {}", escape(&environment.cache))]);
    lines
}

fn sign(is_good: bool) -> ColoredString {
    if is_good { "✓".green() } else { "✗".red().bold() }
}

pub fn warning(protections: &[Protection]) -> Option<String> {
    let missing = protections.iter().filter(|protection| !protection.in_force);
    let names: Vec<_> = missing.map(|protection| protection.name).collect();
    if names.is_empty() {
        return None;
    }
    Some(format!("Judged without protection for {}; see `judge doctor`.", names.join(", ")))
}
