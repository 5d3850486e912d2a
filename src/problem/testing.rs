//! Problem folders for the unit tests.

use std::fs;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::{Fault, Problem};

pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 512,
        ..Config::default()
    }
}

/// A temporary folder with these files and contents.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn open(files: &[(&str, &str)]) -> (TempDir, Problem) {
    let folder = folder(files);
    let problem = Problem::open(folder.path()).unwrap();
    (folder, problem)
}

pub fn refusal(files: &[(&str, &str)]) -> Fault {
    Problem::open(folder(files).path()).err().expect("the problem should be refused")
}
