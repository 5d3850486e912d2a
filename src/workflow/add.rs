//! `judge add`: a new case, with an answer that the reference vouches for.

use std::io;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::engine::candidate::Candidate;
use super::engine::oracle::{Answer, CheckedBy, Oracle};
use super::engine::run_result::RunResult;
use super::engine::session::Session;
use super::engine::{Event, Mode};
use crate::blob::Blob;
use crate::check::{Case, Feedback, Ruling};
use crate::problem::{CaseFiles, Input, Solution};
use crate::runner::stop;
use crate::verdict::Verdict;

/// How many characters of an answer a message quotes.
const QUOTED: usize = 40;

pub struct Request {
    pub name: String,
    pub input: Input,
    pub expect: Option<Blob>,
    pub force: bool,
}

pub struct Added {
    pub files: CaseFiles,
    pub case: Case,
    /// The reference, if it gave the answer or agrees with it.
    pub reference: Option<String>,
    /// The objection to the answer that `--force` overrode.
    pub overruled: Option<String>,
    /// Another case with the same input.
    pub same_input: Option<String>,
    /// Each of the problem's solutions on the new case.
    pub results: Vec<(Solution, RunResult)>,
    pub errors: Vec<String>,
}

/// Why the case has no answer that can be trusted.
#[derive(Debug, thiserror::Error)]
enum Objection {
    #[error(
        "nothing gives the answer; pass --expect ANSWER, or name a trusted solution in \
         judge.toml: reference = {suggestion:?}"
    )]
    NoReference { suggestion: String },
    #[error("the reference {name} gives no answer, but {verdict}. {reason}")]
    ReferenceFailed { name: String, verdict: Verdict, reason: String },
    #[error("the reference {name} answers {own}, not {given}")]
    ReferenceDisagrees { name: String, own: String, given: String },
    #[error("the checker rejects the answer {given}{}", after_colon(.message))]
    CheckerRejects { given: String, message: String },
}

fn after_colon(message: &str) -> String {
    if message.is_empty() { String::new() } else { format!(": {}", message.trim_end()) }
}

pub fn add(session: &Session, request: Request) -> Result<Added> {
    let Request { name, input, expect, force } = request;
    let problem = &session.problem;
    let planned = problem.plan_case(&name, force)?;
    if let Some(why) = session.validators.rejection_with(&planned.validator_arguments, &input)? {
        bail!("the validator rejects the input: {why}");
    }

    let mut case =
        Case { input, expected: Blob::default(), flags: Some(planned.flags), points: None };
    let mut reference = None;
    let mut overruled = None;
    if let Some(expected) = expect {
        case.expected = expected;
        match confirm(session, &case) {
            Ok(name) => reference = name,
            Err(objection) if force => overruled = Some(format!("{objection:#}")),
            Err(objection) => bail!("{objection:#}\nTo add the case anyway, pass --force."),
        }
    } else {
        let oracle = Oracle::new(session)?;
        if oracle.checked_by() == CheckedBy::Nothing {
            bail!(no_reference(session));
        }
        // An interactor needs no answer, so its case gets an empty one.
        case.expected = ask(session, &oracle, &case.input)?.unwrap_or_default();
        reference = oracle.reference_name();
    }

    let same_input = problem.find_case(&case.input).filter(|other| *other != planned.name);
    let results = judge_all(session, &case)?;
    stop::check()?;
    let files =
        problem.write_case(&name, &case.input.text.to_vec()?, &case.expected.to_vec()?, force)?;
    log::debug!("add: wrote {}", files.input.display());
    let errors = results.iter().filter_map(|(solution, it)| it.judge_error(solution)).collect();
    Ok(Added { files, case, reference, overruled, same_input, results, errors })
}

fn no_reference(session: &Session) -> Objection {
    let trusted = session.known.iter().find(|solution| !solution.expectation.must_fail());
    let suggestion = trusted.map_or("brute", |solution| &solution.name).to_owned();
    Objection::NoReference { suggestion }
}

/// The reference's answer, if there is a reference to ask. One that fails is an error.
fn ask(session: &Session, oracle: &Oracle, input: &Input) -> Result<Option<Blob>> {
    session.emit(Event::Stage { name: "asking the reference", total: None });
    match oracle.answer(input)? {
        Answer::ReferenceFailed(result) => bail!(Objection::ReferenceFailed {
            name: oracle.reference_name().unwrap_or_default(),
            verdict: result.verdict,
            reason: result.reason.unwrap_or_default(),
        }),
        Answer::Given(result) => Ok(Some(result.output)),
        Answer::NotNeeded | Answer::NoReference => Ok(None),
    }
}

/// Holds a given answer against the reference and the checker, where the problem has them.
/// Returns the name of the reference that agrees.
fn confirm(session: &Session, case: &Case) -> Result<Option<String>> {
    let oracle = Oracle::new(session)?;
    if oracle.checked_by() == CheckedBy::Interactor {
        return Ok(None);
    }
    let trusted = ask(session, &oracle, &case.input)?.unwrap_or_else(|| case.expected.clone());
    if let Some(checker) = &session.checker {
        // Several answers may be right, so it is the given one that the checker must look at.
        let trusted_case = Case { expected: trusted, ..case.clone() };
        if let Ruling::Checked(Feedback { passes: false, message, .. }) =
            checker.check(&trusted_case, &case.expected)?
        {
            bail!(Objection::CheckerRejects { given: quote(&case.expected)?, message });
        }
    } else if let Some(reference) = oracle.reference()
        && session.judge(reference, case, Mode::Usual)?.verdict != Verdict::Accepted
    {
        bail!(Objection::ReferenceDisagrees {
            name: reference.solution.name.clone(),
            own: quote(&trusted)?,
            given: quote(&case.expected)?,
        });
    }
    Ok(oracle.reference_name())
}

fn quote(answer: &Blob) -> io::Result<String> {
    let start = answer.head(8 * QUOTED as u64)?;
    let start = String::from_utf8_lossy(&start).trim_end().replace('\n', "\\n");
    let ellipsis = if start.chars().count() > QUOTED { "…" } else { "" };
    Ok(format!("`{}{ellipsis}`", start.chars().take(QUOTED).collect::<String>()))
}

fn judge_all(session: &Session, case: &Case) -> Result<Vec<(Solution, RunResult)>> {
    let candidates = session.build(&session.known);
    session.emit(Event::Stage { name: "judging", total: Some(candidates.len() as u64) });
    let jobs = candidates.par_iter().with_max_len(1);
    jobs.map(|candidate| judge_one(session, candidate, case)).collect()
}

fn judge_one(
    session: &Session,
    candidate: &Candidate,
    case: &Case,
) -> Result<(Solution, RunResult)> {
    let result = session.judge(candidate, case, Mode::Usual)?;
    candidate.rest();
    session.emit(Event::Advance(1));
    Ok((candidate.solution.clone(), result.shortened()))
}
