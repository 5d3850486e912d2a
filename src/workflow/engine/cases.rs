//! A problem's stored cases, checked once and then handed to jobs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail};
use globset::{Glob, GlobMatcher};
use rayon::prelude::*;

use super::Event;
use super::session::Session;
use crate::blob::Blob;
use crate::check::Case;
use crate::problem::{CaseFiles, nearest};
use crate::runner::stop;

/// How many bytes of cases stay in memory. The rest are read again for each job.
const KEPT: u64 = 8 << 20;
const KEPT_EACH: u64 = 512 << 10;

pub struct StoredCase {
    pub files: CaseFiles,
    /// The length of its input.
    pub size: u64,
    kept: Option<Case>,
}

impl StoredCase {
    pub fn name(&self) -> &str {
        &self.files.name
    }

    pub fn load(&self, session: &Session) -> Result<Case> {
        match &self.kept {
            Some(case) => Ok(case.clone()),
            None => read(session, &self.files),
        }
    }
}

impl Session {
    /// The usable cases that match any of the patterns, or all of them, and what is wrong with
    /// the others. A pattern is a name, a folder, or a glob.
    pub fn cases(&self, patterns: &[String]) -> Result<(Vec<StoredCase>, Vec<String>)> {
        let (all, faults) = self.problem.cases();
        let chosen = matching(all, patterns)?;
        self.emit(Event::Stage { name: "reading cases", total: Some(chosen.len() as u64) });
        let bytes_kept = AtomicU64::new(0);
        let outcomes: Vec<_> =
            chosen.into_par_iter().map(|files| self.check_case(files, &bytes_kept)).collect();
        stop::check()?;

        let mut cases = Vec::new();
        let mut errors = self.unmade_tests.clone();
        for fault in faults {
            let text = fault.to_string();
            errors.extend(if fault.is_unsupported { self.refuse(&text) } else { Some(text) });
        }
        for outcome in outcomes {
            match outcome {
                Ok(case) => cases.push(case),
                Err(error) => errors.push(error.to_string()),
            }
        }
        Ok((cases, errors))
    }

    fn check_case(&self, files: CaseFiles, bytes_kept: &AtomicU64) -> Result<StoredCase> {
        stop::check()?;
        let case = read(self, &files)?;
        if let Some(why) =
            self.validators.rejection_with(&files.validator_arguments, &case.input)?
        {
            bail!("{}: the validator rejects it: {why}", files.input.display());
        }
        self.emit(Event::Advance(1));
        let size = case.input.text.len();
        let bytes = size + case.expected.len();
        let keep = bytes <= KEPT_EACH && bytes_kept.fetch_add(bytes, Relaxed) < KEPT;
        Ok(StoredCase { files, size, kept: keep.then_some(case) })
    }
}

pub(super) fn read(session: &Session, files: &CaseFiles) -> Result<Case> {
    let problem = &session.problem;
    let expected = match &files.answer {
        Some(path) => problem.read_answer(path)?,
        None => Blob::default(),
    };
    Ok(Case {
        input: problem.read_input(&files.input)?,
        expected,
        flags: Some(files.flags.clone()),
        points: files.points,
    })
}

fn matching(mut all: Vec<CaseFiles>, patterns: &[String]) -> Result<Vec<CaseFiles>> {
    if patterns.is_empty() {
        return Ok(all);
    }
    let patterns: Vec<_> = patterns.iter().map(|text| Pattern::new(text)).collect();
    for pattern in &patterns {
        if all.iter().any(|case| pattern.matches(case)) {
            continue;
        }
        let text = pattern.text;
        let mut names = all.iter().map(|case| case.name.as_str());
        match nearest(text, names.clone()).or(names.next()) {
            Some(name) => bail!("no case matches `{text}`; try a name such as `{name}`"),
            None => bail!("no case matches `{text}`"),
        }
    }
    all.retain(|case| patterns.iter().any(|pattern| pattern.matches(case)));
    Ok(all)
}

/// A case's name, its input file, a folder of cases, or a glob.
struct Pattern<'a> {
    text: &'a str,
    folder: String,
    /// A name may hold brackets, so a pattern that is not a valid glob can still be a name.
    glob: Option<GlobMatcher>,
}

impl<'a> Pattern<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            folder: format!("{}/", text.trim_end_matches('/')),
            glob: Glob::new(text).ok().map(|glob| glob.compile_matcher()),
        }
    }

    fn matches(&self, case: &CaseFiles) -> bool {
        case.name == self.text
            || case.name.starts_with(&self.folder)
            || self.glob.as_ref().is_some_and(|glob| glob.is_match(&case.name))
            || (!self.text.is_empty() && case.input.ends_with(self.text))
    }
}
