//! Recognises a compile error that comes from a compiler older than the code.

use regex_lite::Regex;

use crate::language::{Job, regex};

struct Feature {
    name: &'static str,
    year: u32,
    /// The first GCC that has it.
    gcc: u32,
    /// A compiler that has it defines this, after `__cpp_`.
    test_macro: &'static str,
    /// Matches a line that uses it. The error must name what a group captures.
    pattern: &'static str,
}

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    feature("`this` as a parameter", 2023, 14, "explicit_this_parameter", r"\(\s*this\s+[A-Za-z_]|^[\s\d|]*this\s+(?:auto|const)\b"),
    feature("`static operator()`", 2023, 13, "static_call_operator", r"\bstatic\b.*\b(operator)\s*\(\)|\)\s*(static)\b"),
    feature("`operator[]` with several parameters", 2023, 12, "multidimensional_subscript", r"\b(operator)\s*\[\]\s*\([^)]*,"),
    feature("`if consteval`", 2023, 12, "if_consteval", r"\bif\s*!?\s*consteval\b"),
    feature("the `uz` suffix", 2023, 11, "size_t_suffix", r"\b\d+([uU]?[zZ])\b"),
    feature("<format>", 2020, 13, "lib_format", r#"(?:<|std::)(v?format(?:_to)?|formatter)\b|\b(format)\s*\(\s*""#),
    feature("<print>", 2023, 14, "lib_print", r#"(?:<|std::)(print|println)\b|\b(print|println)\s*\(\s*(?:"|cout|cerr|stdout|stderr)"#),
    feature("<expected>", 2023, 12, "lib_expected", r"(?:<|std::)(expected)\b"),
    feature("<generator>", 2023, 14, "lib_generator", r"(?:<|std::)(generator)\b|\b(generator)\s*<"),
    feature("<flat_map>", 2023, 15, "lib_flat_map", r"\b(flat_(?:multi)?map)\s*[<>]"),
    feature("<flat_set>", 2023, 15, "lib_flat_set", r"\b(flat_(?:multi)?set)\s*[<>]"),
    feature("<mdspan>", 2023, 16, "lib_mdspan", r"(?:<|std::)(mdspan)\b|\b(mdspan)\s*[<(]"),
    feature("`string::contains`", 2023, 11, "lib_string_contains", r#"\.(contains)\s*\(\s*["']"#),
    feature("`ranges::to`", 2023, 14, "lib_ranges_to_container", r"ranges::(to)\b|\|\s*(to)\s*<"),
    feature("`append_range` and its like", 2023, 15, "lib_containers_ranges", r"[.>]((?:append|prepend|insert|assign|push)_range)\b|\b(from_range)\b"),
    feature("`ranges::fold_left` and its like", 2023, 13, "lib_ranges_fold", r"ranges::(fold_(?:left|right)\w*)"),
    feature("`ranges::contains`", 2023, 13, "lib_ranges_contains", r"ranges::(contains(?:_subrange)?)\b"),
    feature("`ranges::find_last`", 2023, 13, "lib_ranges_find_last", r"ranges::(find_last(?:_if|_if_not)?)\b"),
    feature("`ranges::iota`", 2023, 13, "lib_ranges_iota", r"ranges::(iota)\b"),
    feature("`ranges::starts_with`", 2023, 16, "lib_ranges_starts_ends_with", r"ranges::((?:starts|ends)_with)\b"),
    feature("`views::zip` and its like", 2023, 13, "lib_ranges_zip", r"views::((?:zip|adjacent|pairwise)(?:_transform)?)\b"),
    feature("`views::enumerate`", 2023, 13, "lib_ranges_enumerate", r"views::(enumerate)\b"),
    feature("`views::chunk`", 2023, 13, "lib_ranges_chunk", r"views::(chunk(?:_by)?)\b"),
    feature("`views::slide`", 2023, 13, "lib_ranges_slide", r"views::(slide)\b"),
    feature("`views::stride`", 2023, 13, "lib_ranges_stride", r"views::(stride)\b"),
    feature("`views::repeat`", 2023, 13, "lib_ranges_repeat", r"views::(repeat)\b"),
    feature("`views::join_with`", 2023, 13, "lib_ranges_join_with", r"views::(join_with)\b"),
    feature("`views::cartesian_product`", 2023, 13, "lib_ranges_cartesian_product", r"views::(cartesian_product)\b"),
    feature("`views::as_const`", 2023, 13, "lib_ranges_as_const", r"views::(as_const|as_rvalue)\b"),
];

const fn feature(
    name: &'static str,
    year: u32,
    gcc: u32,
    test_macro: &'static str,
    pattern: &'static str,
) -> Feature {
    Feature { name, year, gcc, test_macro, pattern }
}

/// The remedy, if the first error of a message is a feature that the compiler lacks. A feature
/// newer than the standard of `year` is the file's own error.
pub fn too_old(job: &Job, year: u32, messages: &[String]) -> Option<String> {
    let rejected = regex!(r"(?:unrecognized.* option|invalid value).*-std=\w+\+\+(2[0-9a-c])\b");
    if let Some(standard) = rejected.captures(messages.first()?) {
        return Some(format!("C++{}: install a later GCC", &standard[1]));
    }
    for (error, code) in messages.iter().filter_map(|message| first_error(message)) {
        for feature in FEATURES.iter().filter(|feature| feature.year <= year) {
            if feature.explains(job, error, code) && lacks(job, feature) {
                let Feature { name, gcc, .. } = feature;
                return Some(format!(
                    "{name} (C++{}): install GCC {gcc} or later",
                    feature.year % 100
                ));
            }
        }
    }
    None
}

/// Whether GCC found no error, but gave up.
pub fn is_only_unimplemented(message: &str) -> bool {
    message.contains(": sorry, unimplemented: ") && first_error(message).is_none()
}

/// The words of the first error, and the line of code that it quotes.
fn first_error(message: &str) -> Option<(&str, &str)> {
    let found = regex!(r"error: (.*)\n(.*)").captures(message)?;
    let code = found.get(2)?.as_str().split("//").next()?;
    Some((found.get(1)?.as_str(), code))
}

impl Feature {
    fn explains(&self, job: &Job, error: &str, code: &str) -> bool {
        let pattern = Regex::new(self.pattern).expect("a valid pattern");
        for found in pattern.captures_iter(code) {
            let Some(name) = found.iter().skip(1).flatten().next() else { return true };
            let name = name.as_str();
            // A suggestion after the semicolon may name anything.
            let complaint = error.split("; did you mean").next().unwrap_or(error);
            let mut words = complaint.split(|c: char| !c.is_alphanumeric() && c != '_');
            let is_own = !found[0].contains("::")
                && !found[0].starts_with('<')
                && job.outline.signatures().any(|function| function.name == name);
            if !is_own && words.any(|word| word == name) {
                return true;
            }
        }
        false
    }
}

fn lacks(job: &Job, feature: &Feature) -> bool {
    let macros = ["-std=gnu++2b", "-std=gnu++2a"].iter().find_map(|standard| {
        let arguments = [standard, "-dM", "-E", "-include", "version", "-xc++", "/dev/null"];
        job.builder.ask_once(&job.toolchain, &arguments)
    });
    macros.is_some_and(|macros| !macros.contains(&format!("#define __cpp_{} ", feature.test_macro)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pattern_matches_ordinary_code() {
        let code = "if (this == &to || v[to] < n) print(v), ranges::sort(v), zip(a, b);";
        for feature in FEATURES {
            assert!(!Regex::new(feature.pattern).unwrap().is_match(code), "{}", feature.name);
        }
    }
}
