//! The time and memory limits in a page's header.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::statement::model::Stated;
use crate::statement::regex;

pub fn time_limit(header: &str) -> Option<Stated<String>> {
    static TIME: LazyLock<Regex> = LazyLock::new(|| limit("time", "seconds?|sec"));
    stated(&TIME, header, "s")
}

pub fn memory_limit(header: &str) -> Option<Stated<String>> {
    static MEMORY: LazyLock<Regex> = LazyLock::new(|| limit("memory", "megabytes|MB|MiB"));
    stated(&MEMORY, header, "M")
}

fn limit(kind: &str, units: &str) -> Regex {
    let pattern =
        format!(r"(?i){kind} limit(?: per test)?\s*:?\s*(\d{{1,4}}(?:\.\d{{1,3}})?)\s*(?:{units})");
    regex(&pattern)
}

fn stated(limit: &Regex, header: &str, unit: &str) -> Option<Stated<String>> {
    let found = limit.captures(header)?;
    let amount = found.get(1)?;
    if amount.as_str().parse::<f64>().ok()? == 0.0 {
        return None;
    }
    // A copy may have no blank, or a line break, before the number.
    let label = header[found.get(0)?.start()..amount.start()].trim();
    let value = &header[amount.start()..found.get(0)?.end()];
    let words = Vec::from_iter(label.split_whitespace().chain(value.split_whitespace()));
    Some(Stated::new(format!("{}{unit}", amount.as_str()), &words.join(" ")))
}
