//! Runs a compiler under limits of its own, and caches what comes of it, errors included.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::cache::{Key, seal_of};
use super::dependencies::{DEPENDENCY_FILE, Dependencies};
use super::recipe::{CompilerOutput, HEADER, Recipe};
use super::toolchain::Toolchain;
use super::{BuildError, Builder, command, compile_error};
use crate::runner::{Launch, Limits, Request, RunError, Worker};

const MEMORY_LIMIT: u64 = 2 << 30;
const FILE_LIMIT: u64 = 256 << 20;
/// How many times the usual limit a slow compiler gets.
const SLOW_FACTOR: u32 = 4;
/// A compiled header takes 100 to 150 MB.
const MOST_HEADERS: usize = 4;
const MESSAGE: &str = ".judge/error";
pub const WARNINGS: &str = ".judge/warnings";

struct CompiledHeader {
    path: PathBuf,
    /// A build that uses it has these too. Finding them anew would take a sixth of its time.
    dependencies: Dependencies,
}

impl Builder {
    /// The folder of the build.
    pub(super) fn compile(
        &self,
        toolchain: &Toolchain,
        recipe: &Recipe,
    ) -> Result<PathBuf, BuildError> {
        let key = recipe.full_key(toolchain);
        let folder = match self.find_build(&key, recipe) {
            Some(folder) => {
                log::debug!("found the build in {}", folder.display());
                folder
            }
            None => self.make_build(&key, recipe, self.compiled_header(toolchain, recipe)?)?,
        };
        match fs::read_to_string(folder.join(MESSAGE)) {
            Ok(message) => Err(BuildError::Compile(message)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(folder),
            Err(error) => Err(BuildError::reading(&folder, &error)),
        }
    }

    /// For what several solutions may need at once.
    pub(super) fn compile_shared(
        &self,
        toolchain: &Toolchain,
        recipe: &Recipe,
    ) -> Result<PathBuf, BuildError> {
        let lock = self.shared_lock(&recipe.full_key(toolchain));
        let _turn = lock.lock().unwrap_or_else(PoisonError::into_inner);
        self.compile(toolchain, recipe)
    }

    /// For a driver or a library, whose errors are no fault of a solution. `complaint` comes before
    /// the compiler's message.
    pub(super) fn compile_support(
        &self,
        toolchain: &Toolchain,
        recipe: &Recipe,
        complaint: &str,
    ) -> Result<PathBuf, BuildError> {
        match self.compile_shared(toolchain, recipe) {
            Err(BuildError::Compile(message)) => {
                Err(BuildError::other(format!("{complaint}: {message}")))
            }
            compiled => compiled,
        }
    }

    fn compiled_header(
        &self,
        toolchain: &Toolchain,
        recipe: &Recipe,
    ) -> Result<Option<CompiledHeader>, RunError> {
        let Some(header) = &recipe.header else { return Ok(None) };
        let key = header.full_key(toolchain);
        match self.compile_shared(toolchain, header) {
            Ok(folder) => {
                self.cache.keep_newest_with(HEADER, MOST_HEADERS);
                Ok(self.cache.read_record(&key).map(|record| CompiledHeader {
                    path: folder.join(HEADER),
                    dependencies: Dependencies::from_record(&record),
                }))
            }
            Err(BuildError::Other(RunError::Stopped)) => Err(RunError::Stopped),
            Err(error) => {
                log::debug!("the header cannot be compiled: {error}");
                Ok(None)
            }
        }
    }

    /// So that jobs which need one header or library do not each compile it.
    fn shared_lock(&self, key: &Key) -> Arc<Mutex<()>> {
        let mut locks = self.shared_locks.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(locks.entry(key.name()).or_default())
    }

    fn find_build(&self, key: &Key, recipe: &Recipe) -> Option<PathBuf> {
        let dependencies = match recipe.tracking {
            Some(_) => Dependencies::from_record(&self.cache.read_record(key)?),
            None => Dependencies::default(),
        };
        self.cache.get(&dependencies.extend_key(key, recipe.source_folder()))
    }

    fn make_build(
        &self,
        key: &Key,
        recipe: &Recipe,
        header: Option<CompiledHeader>,
    ) -> Result<PathBuf, BuildError> {
        let launch = Launch {
            build_folder: Some(self.cache.build_folder()?.to_owned()),
            environment: recipe.environment,
            is_compiler: !recipe.is_confined,
            ..Launch::default()
        };
        let factor = if recipe.is_slow { SLOW_FACTOR } else { 1 };
        let limits =
            Limits::new(self.compile_time_limit.saturating_mul(factor), MEMORY_LIMIT, FILE_LIMIT);
        let mut worker = Worker::start(&launch, &limits).map_err(|error| match error {
            RunError::Broken(cause) => self.cache.unwritable(cause),
            stopped => stopped.into(),
        })?;
        let unwritable = |error: io::Error| self.cache.unwritable(error);
        let folder = worker.scratch().to_owned();
        let start = stage(&folder, recipe).map_err(unwritable)?;

        let mut log = String::new();
        let mut message = None;
        if !recipe.command.is_empty() {
            let mut arguments = recipe.full_command();
            if let Some(header) = &header {
                arguments.splice(1..1, command!["-include", &header.path]);
            }
            log::debug!("compiling: {}", arguments.join(" ".as_ref()).display());
            let run = worker.run(&Request { arguments, ..Request::default() })?;
            log = run.log.to_text();
            message = compile_error::message(&self.cache, &run, recipe, &launch, &limits)?;
        }
        if recipe.is_confined {
            allow_execution(&folder)?;
        }

        let warnings = log.split_inclusive('\n').filter(|line| line.contains(": warning: "));
        fs::write(folder.join(WARNINGS), String::from_iter(warnings)).map_err(unwritable)?;
        let mut dependencies =
            dependencies_of(recipe, &folder, &log, message.is_some()).map_err(unwritable)?;
        if let (Some(own), Some(header)) = (&mut dependencies, header) {
            own.paths.extend(header.dependencies.paths);
        }
        let dependencies =
            dependencies.filter(|it| !it.changed_since(start, recipe.source_folder()));
        if let Some(message) = message {
            if dependencies.is_none() || !recipe.is_blamed_by(&message) {
                return Err(BuildError::Compile(message));
            }
            fs::write(folder.join(MESSAGE), message).map_err(unwritable)?;
        }
        self.store(key, recipe, dependencies, &folder).map_err(unwritable)
    }

    fn store(
        &self,
        key: &Key,
        recipe: &Recipe,
        dependencies: Option<Dependencies>,
        build: &Path,
    ) -> io::Result<PathBuf> {
        let Some(dependencies) = dependencies else {
            log::debug!("what the compiler read is not known, so it will compile this again");
            // No search leads to this key, and equal builds take the space of one.
            return self.cache.publish(key.clone().add(seal_of(build)?), build);
        };
        if recipe.tracking.is_some() {
            self.cache.write_record(key, &dependencies.to_record())?;
        }
        self.cache.publish(&dependencies.extend_key(key, recipe.source_folder()), build)
    }
}

/// Writes the recipe's files, and gives the time by the file system's clock. That lags behind the
/// system's, and is the one that dates headers.
fn stage(folder: &Path, recipe: &Recipe) -> io::Result<SystemTime> {
    fs::create_dir(folder.join(".judge"))?;
    for (path, text) in &recipe.files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    for (path, bytes) in &recipe.binary_files {
        fs::write(folder.join(path), bytes)?;
    }
    if recipe.is_confined {
        allow_execution(folder)?;
    }
    folder.metadata()?.modified()
}

/// The sandbox forbids `chmod`, which a confined build needs for its scripts and its linker's output.
fn allow_execution(folder: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            fs::set_permissions(entry.path(), fs::Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}

fn dependencies_of(
    recipe: &Recipe,
    folder: &Path,
    log: &str,
    failed: bool,
) -> io::Result<Option<Dependencies>> {
    let Some(tracking) = &recipe.tracking else { return Ok(Some(Dependencies::default())) };
    let path = folder.join(DEPENDENCY_FILE);
    let mut dependency_file = None;
    if path.try_exists()? {
        dependency_file = Some(fs::read(&path)?);
        // It may hold the values of variables.
        fs::remove_file(&path)?;
    }
    let source_folder = &tracking.source_folder;
    Ok((tracking.dependencies)(&CompilerOutput {
        recipe,
        source_folder,
        dependency_file,
        log,
        failed,
    }))
}
