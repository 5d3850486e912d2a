//! What a package declares of its submissions: by their folders, and in submissions.yaml.

use std::path::Path;

use yaml_rust2::Yaml;

use super::yaml::{Document, scalar};
use crate::problem::rules::{Declaration, Pattern, Rule, ScoreRule};
use crate::problem::{Fault, Problem, files};
use crate::verdict::Verdict::*;
use crate::verdict::Verdicts;

const KEYS_OF_A_RULE: [&str; 5] =
    ["permitted", "required", "score", "message", "use_for_time_limit"];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

// The format has no verdict for too much output, and systems give each of its three for that.
const AC: Verdicts = Verdicts::of(&[Accepted]);
const WA: Verdicts = Verdicts::of(&[WrongAnswer, OutputLimit]);
const TLE: Verdicts = Verdicts::of(&[TimeLimit, OutputLimit]);
const RTE: Verdicts = Verdicts::of(&[RuntimeError, MemoryLimit, OutputLimit]);
const FAILURES: Verdicts = WA.union(TLE).union(RTE);

/// The declarations that the format gives its usual folders.
pub fn defaults(is_legacy: bool, is_scored: bool) -> Vec<Declaration> {
    let slow = TLE.union(RTE);
    // What is allowed besides AC, and what must occur.
    let folders = [
        ("accepted", AC, None),
        ("rejected", FAILURES, Some(FAILURES)),
        ("wrong_answer", WA, Some(WA)),
        ("time_limit_exceeded", if is_legacy { TLE.union(WA) } else { TLE }, Some(TLE)),
        ("run_time_error", if is_legacy { FAILURES } else { RTE }, Some(RTE)),
        ("brute_force", slow, if is_legacy { None } else { Some(slow) }),
    ];
    let mut declarations = Vec::new();
    for (folder, allowed, required) in folders {
        let rule = Rule { permitted: allowed.union(AC), required, ..Rule::ANYTHING };
        declarations.push(for_folder(folder, rule));
    }
    if is_scored {
        let rule = Rule { score: Some(ScoreRule::Partial), ..Rule::ANYTHING };
        declarations.push(for_folder("partially_accepted", rule));
    }
    declarations
}

fn for_folder(name: &str, rule: Rule) -> Declaration {
    Declaration::new(Pattern::new(name).expect("a plain name is a valid glob"), rule)
}

/// Adds the declarations of submissions.yaml. One named exactly as a usual folder changes that
/// folder's.
pub fn read(path: &Path, declarations: &mut Vec<Declaration>) -> Result<(), Fault> {
    let document = Document::read(path, &[])?;
    for (key, settings) in entries(document.top()) {
        let mut declaration = match declarations.iter().position(|it| it.submissions.text == key) {
            Some(index) => declarations.remove(index),
            None => Declaration::new(pattern(&document, &key)?, Rule::ANYTHING),
        };
        // The declaration is kept as far as it could be read.
        let read = add_settings(&document, settings, &mut declaration);
        declaration.is_written = true;
        declarations.push(declaration);
        read?;
    }
    Ok(())
}

fn add_settings(document: &Document, settings: &Yaml, to: &mut Declaration) -> Result<(), Fault> {
    if settings.as_hash().is_none() && !settings.is_null() {
        let key = &to.submissions.text;
        return Err(
            document.fault(key, format!("`{key}` must hold keys, such as `permitted: [AC]`"))
        );
    }
    to.language = scalar(&settings["language"]);
    to.entry_point = scalar(&settings["entrypoint"]);
    to.is_model = settings["model_solution"].as_bool() == Some(true);
    to.rules[0] = with_settings(document, settings, to.rules[0].clone())?;
    to.rules.extend(timing_rule(settings, None));
    for (key, inner) in entries(settings) {
        if KEYS_OF_A_RULE.contains(&key.as_str()) || OTHER_KEYS.contains(&key.as_str()) {
            continue;
        }
        let has_other_keys = entries(inner).any(|(key, _)| !KEYS_OF_A_RULE.contains(&key.as_str()));
        if inner.as_hash().is_none() || has_other_keys {
            let keys = KEYS_OF_A_RULE.join(", ");
            return Err(
                document.fault(&key, format!("`{key}` must name cases, and hold some of {keys}"))
            );
        }
        let scope = Some(pattern(document, &key)?);
        to.rules.extend(timing_rule(inner, scope.clone()));
        to.rules.push(with_settings(document, inner, Rule { scope, ..Rule::ANYTHING })?);
    }
    Ok(())
}

fn with_settings(document: &Document, settings: &Yaml, mut rule: Rule) -> Result<Rule, Fault> {
    if let Some(permitted) = listed_verdicts(document, settings, "permitted")? {
        rule.permitted = permitted;
    }
    rule.required = listed_verdicts(document, settings, "required")?.or(rule.required);
    let timing = &settings["use_for_time_limit"];
    rule.bounds_time_limit = timing.as_bool() != Some(false);
    if timing.as_str().is_some_and(|side| side != "lower" && side != "upper") {
        let message = "`use_for_time_limit` must be false, lower or upper";
        return Err(document.fault("use_for_time_limit", message));
    }
    rule.message = scalar(&settings["message"]).filter(|message| !message.is_empty());
    if let Some(words) = document.words_of(&settings["score"], "score")? {
        let numbers: Result<Vec<f64>, _> = words.iter().map(|word| word.parse()).collect();
        rule.score = Some(match numbers.as_deref() {
            Ok(&[only]) => ScoreRule::Within(only..=only),
            Ok(&[least, most]) => ScoreRule::Within(least..=most),
            _ => return Err(document.fault("score:", "`score` must be a number, or a list of two")),
        });
    }
    Ok(rule)
}

fn listed_verdicts(
    document: &Document,
    settings: &Yaml,
    key: &str,
) -> Result<Option<Verdicts>, Fault> {
    let Some(names) = document.words_of(&settings[key], key)? else { return Ok(None) };
    if names.is_empty() {
        return Err(document.fault(key, format!("`{key}` is empty; write AC, WA, TLE or RTE")));
    }
    let mut verdicts = Verdicts::default();
    for name in names {
        verdicts = verdicts.union(match name.as_str() {
            "AC" => AC,
            "WA" => WA,
            "TLE" => TLE,
            "RTE" => RTE,
            _ => {
                let message = format!("`{name}` is no verdict; write AC, WA, TLE or RTE");
                return Err(document.fault(&name, message));
            }
        });
    }
    Ok(Some(verdicts))
}

/// A submission that bounds the time limit must be on its side of it.
fn timing_rule(settings: &Yaml, scope: Option<Pattern>) -> Option<Rule> {
    match settings["use_for_time_limit"].as_str()? {
        "lower" => Some(Rule { scope, permitted: AC.union(WA).union(RTE), ..Rule::ANYTHING }),
        "upper" => Some(Rule { scope, required: Some(TLE), ..Rule::ANYTHING }),
        _ => None,
    }
}

fn pattern(document: &Document, text: &str) -> Result<Pattern, Fault> {
    Pattern::new(text).map_err(|error| document.fault(text, format!("not a usable glob: {error}")))
}

fn entries(map: &Yaml) -> impl Iterator<Item = (String, &Yaml)> {
    map.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((scalar(key)?, value)))
}

impl Problem {
    /// The declarations that match a file or folder in submissions/.
    pub(in crate::problem) fn declarations_of(&self, path: &Path) -> Vec<&Declaration> {
        let top = self.root.join("submissions");
        if !path.starts_with(&top) {
            return Vec::new();
        }
        let submission = submission_name(&top, path);
        let all = self.package.declarations.iter();
        all.filter(|declaration| declaration.submissions.matches(&submission)).collect()
    }
}

/// Notes the entries of submissions.yaml that have no effect.
pub fn note_unused(problem: &mut Problem) {
    if !problem.package.declarations.iter().any(|it| it.is_written) {
        return;
    }
    let top = problem.root.join("submissions");
    let names = Vec::from_iter(
        files::walk(&top, usize::MAX).flatten().map(|it| submission_name(&top, &it)),
    );
    let package = &mut problem.package;
    for declaration in package.declarations.iter().filter(|it| it.is_written) {
        let key = &declaration.submissions.text;
        if !names.iter().any(|name| declaration.submissions.matches(name)) {
            package.notes.push(format!("`{key}` in submissions.yaml matches no submission."));
        } else if !package.is_scored && declaration.rules.iter().any(|it| it.score.is_some()) {
            package
                .notes
                .push(format!("The score of `{key}` is not checked: the problem has no scores."));
        }
    }
}

/// A pattern may name a submission or its verdict folder, and not a file inside it.
fn submission_name(top: &Path, path: &Path) -> String {
    Vec::from_iter(files::name_below(top, path).split('/').take(2)).join("/")
}
