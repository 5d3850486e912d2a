//! Finds compilers and interpreters, and sees through version managers' shims.
//!
//! A shim can cost 100 ms on every start, and hides a change of the compiler behind it. It is
//! asked once for the real path, and again when anything that steers it changes.

use std::fs::File;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::cache::Key;
use super::{BuildError, Builder};

const STEERING_VARIABLES: [&str; 8] =
    ["RUSTUP_", "PYENV_", "ASDF_", "MISE_", "NODENV_", "JENV_", "VOLTA_", "JAVA_HOME"];

/// Looked for in the current folder, those above it, and the home folder.
const STEERING_FILES: [&str; 15] = [
    "rust-toolchain",
    "rust-toolchain.toml",
    ".rustup/settings.toml",
    ".python-version",
    ".pyenv/version",
    ".node-version",
    ".nodenv/version",
    ".nvmrc",
    ".volta/tools/user/platform.json",
    ".java-version",
    ".jenv/version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    ".config/mise/config.toml",
];

/// What a language needs installed.
pub struct Need {
    /// Programs that will do, in order of preference.
    pub programs: &'static [&'static str],
    pub remedy: &'static str,
    /// Arguments that make the program print a path, and what to append to reach the real one.
    pub locate: Option<(&'static [&'static str], &'static str)>,
}

impl Need {
    pub const CONFIGURED: Self = Self {
        programs: &[],
        remedy: "install it, or correct its name in judge.toml",
        locate: None,
    };
}

#[derive(Clone, Default)]
pub struct Toolchain {
    pub path: PathBuf,
    /// Changes when the program does, and is known without running it.
    pub identity: String,
}

impl Toolchain {
    pub fn version(&self) -> Option<String> {
        let printed = ["--version", "version", "-version"]
            .iter()
            .find_map(|flag| ask(&self.path, &[flag]))?;
        printed.lines().next().map(str::to_owned)
    }
}

impl Builder {
    /// `chosen` is what judge.toml names in place of the usual programs.
    pub(super) fn find_toolchain(
        &self,
        need: &Need,
        chosen: Option<&str>,
    ) -> Result<Toolchain, BuildError> {
        let (programs, remedy) = match &chosen {
            Some(program) => (std::slice::from_ref(program), Need::CONFIGURED.remedy),
            None => (need.programs, need.remedy),
        };
        let search = |program| which::which_in(program, std::env::var_os("PATH"), &self.root).ok();
        let found =
            programs.iter().find_map(search).and_then(|path| std::path::absolute(path).ok());
        let name = programs.first().unwrap_or(&"a program");
        let found =
            found.ok_or_else(|| BuildError::other(format!("`{name}` was not found: {remedy}")))?;
        let path = match need.locate.filter(|_| is_shim(&found)) {
            Some((arguments, suffix)) => {
                self.behind_shim(&found, arguments, suffix).ok_or_else(|| {
                    BuildError::other(format!("{} does not run: {remedy}", found.display()))
                })?
            }
            None => found.clone(),
        };
        Ok(Toolchain { identity: stamp(&found) + &stamp(&path), path })
    }

    fn behind_shim(&self, shim: &Path, arguments: &[&str], suffix: &str) -> Option<PathBuf> {
        let mut key = steering();
        key.add(stamp(shim));
        let resolve = || {
            let printed = self.cache.remembered(&key, || ask(shim, arguments))?;
            // The JVM names its home among its other settings.
            let home = printed.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
            let path = PathBuf::from(format!("{}{suffix}", home.or(printed.lines().next())?));
            Some(path).filter(|path| path.is_file())
        };
        resolve().or_else(|| {
            self.cache.forget(&key);
            resolve()
        })
    }

    /// What the program prints for these arguments, asked once for each version of it.
    pub(super) fn ask_once(&self, toolchain: &Toolchain, arguments: &[&str]) -> Option<String> {
        let mut key = Key::default();
        key.add(&toolchain.identity).add(arguments.join(" "));
        self.cache.remembered(&key, || ask(&toolchain.path, arguments))
    }
}

fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    let printed = [output.stdout, output.stderr].concat();
    output.status.success().then(|| String::from_utf8_lossy(&printed).trim().to_owned())
}

fn is_shim(path: &Path) -> bool {
    let mut start = [0; 2];
    let is_script = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"#!";
    let managed = path.parent().is_some_and(|folder| {
        folder.ends_with("shims")
            || ["rustup", "volta-shim"].iter().any(|name| folder.join(name).exists())
    });
    is_script || managed
}

fn stamp(path: &Path) -> String {
    let facts = path.metadata().map(|m| (m.ino(), m.len(), m.mtime(), m.mtime_nsec())).ok();
    format!("{path:?} {facts:?}")
}

fn steering() -> Key {
    let mut key = Key::default();
    let variables =
        std::env::vars_os().map(|(name, value)| format!("{}={value:?}", name.display()));
    let mut variables: Vec<_> =
        variables.filter(|v| STEERING_VARIABLES.iter().any(|s| v.starts_with(s))).collect();
    variables.sort();
    key.add(variables.concat());
    let (here, home) = (std::env::current_dir().unwrap_or_default(), std::env::home_dir());
    for folder in here.ancestors().chain(home.as_deref()) {
        for file in STEERING_FILES.iter().map(|name| folder.join(name)).filter(|file| file.exists())
        {
            key.add(stamp(&file));
        }
    }
    key
}
