//! Makes the tests that a standard Polygon package only has commands for. They are kept in the cache.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::candidate::Candidate;
use super::session::Session;
use super::{Event, Mode};
use crate::blob::Blob;
use crate::check::{Case, interactive};
use crate::problem::{GeneratorCall, Input, ListedTest, MadeTest};
use crate::runner::{Pool, Request, read_if_written, stop};
use crate::verdict::Verdict;

/// How much of a failing generator's stderr is quoted.
const LOG_QUOTED: usize = 1024;

/// The built generators of some calls, each once.
pub struct Generators(HashMap<PathBuf, Result<Pool>>);

impl Generators {
    pub fn build<'a>(session: &Session, calls: impl Iterator<Item = &'a GeneratorCall>) -> Self {
        let mut paths = Vec::from_iter(calls.map(|call| call.program.clone()));
        paths.sort();
        paths.dedup();
        Self(paths.into_par_iter().map(|it| (it.clone(), session.tool("generator", &it))).collect())
    }

    pub fn pool(&self, call: &GeneratorCall) -> Result<&Pool> {
        match &self.0[&call.program] {
            Ok(pool) => Ok(pool),
            Err(error) => bail!("{error}"),
        }
    }

    pub fn run(&self, call: &GeneratorCall) -> Result<Blob> {
        let pool = self.pool(call)?;
        let arguments = call.arguments.iter().map(Into::into).collect();
        let (run, file) = pool.with_worker(false, |worker| {
            let run = worker.run(&Request { arguments, ..Request::default() })?;
            let file =
                call.output_file.as_ref().map(|name| read_if_written(&worker.scratch().join(name)));
            Ok((run, file.transpose()?))
        })?;
        if let Some(failure) = run.failure(&pool.launch, &pool.limits) {
            let log = run.log.shortened(LOG_QUOTED).to_text();
            bail!("{}", format!("its generator {}\n{log}", failure.reason).trim_end());
        }
        file.unwrap_or(Some(run.output)).context("its generator did not write it")
    }
}

impl Session {
    /// Those that could be made, by name, and why each of the others could not.
    pub(super) fn make_missing_tests(&self) -> Result<(HashMap<String, MadeTest>, Vec<String>)> {
        let missing = self.problem.missing_tests();
        if missing.is_empty() {
            return Ok(Default::default());
        }
        let main = match self.patient_main_solution() {
            Ok(main) => main,
            Err(error) => {
                let error = format!("{} of the tests cannot be made: {error}", missing.len());
                return Ok((HashMap::new(), vec![error]));
            }
        };
        let ungenerated = missing.iter().filter(|(_, input)| input.is_none());
        let generators = Generators::build(self, ungenerated.filter_map(|it| it.0.call.as_ref()));
        self.emit(Event::Stage { name: "making tests", total: Some(missing.len() as u64) });
        let outcomes: Vec<Result<MadeTest>> = missing
            .par_iter()
            .map(|(test, input)| self.make_test(test, input.clone(), &generators, &main))
            .collect();
        stop::check()?;
        let mut made = HashMap::new();
        let mut errors = Vec::new();
        for ((test, _), outcome) in missing.iter().zip(outcomes) {
            match outcome {
                Ok(files) => _ = made.insert(test.name.clone(), files),
                Err(error) => errors.push(format!("test {} cannot be made: {error}", test.name)),
            }
        }
        Ok((made, errors))
    }

    /// It may be slower on this machine than its limit allows.
    fn patient_main_solution(&self) -> Result<Candidate> {
        let Some(path) = &self.problem.package.main_solution else {
            bail!("problem.xml names no main solution; download the full package");
        };
        let Some(solution) = self.known.iter().find(|solution| solution.path == *path) else {
            bail!("the main solution {} is missing, or its language is not set up", path.display());
        };
        let main = self.candidate(solution, None);
        Ok(main.with_time_limit(10 * self.limits.cpu))
    }

    fn make_test(
        &self,
        test: &ListedTest,
        input: Option<PathBuf>,
        generators: &Generators,
        main: &Candidate,
    ) -> Result<MadeTest> {
        let input = match (input, &test.call) {
            (Some(input), _) => input,
            (None, Some(call)) => {
                let recipe = format!("{:?} {call:?}", generators.pool(call)?.launch.command);
                self.builder.cached_file(&recipe, &Blob::default(), || generators.run(call))?
            }
            (None, None) => bail!("it has no file and no generator; download the full package"),
        };
        let answer = self.cached_answer(main, &input)?;
        self.emit(Event::Advance(1));
        Ok(MadeTest { input, answer })
    }

    fn cached_answer(&self, main: &Candidate, path: &Path) -> Result<PathBuf> {
        let input = self.problem.read_input(path)?;
        let pool = main.pool.as_ref().map_err(Clone::clone)?;
        let interactor = self.interactor.as_ref().map(|it| &it.pool.launch.command);
        let recipe = format!("{:?} {interactor:?}", pool.launch.command);
        self.builder.cached_file(&recipe, &input.text, || self.main_answer(main, pool, &input))
    }

    /// In an interactive problem it is what the interactor writes for the checker.
    fn main_answer(&self, main: &Candidate, pool: &Pool, input: &Input) -> Result<Blob> {
        let name = &main.solution.name;
        if let Some(interactor) = &self.interactor {
            let case = Case::new(input.clone(), Blob::default());
            let talk = interactive::converse(interactor, pool, &case, &Request::default())?;
            if !talk.ruling?.passes() || talk.solution.failure(&pool.launch, &pool.limits).is_some()
            {
                bail!("the main solution {name} fails on it");
            }
            return Ok(talk.for_checker);
        }
        let result = self.answer(main, input, Mode::Usual)?;
        if result.verdict != Verdict::Accepted {
            let reason = result.reason.unwrap_or_default();
            bail!("the main solution {name} is {} on it. {reason}", result.verdict);
        }
        Ok(result.output)
    }
}
