//! `judge doctor`: the toolchains that are installed, and the protections that are in force.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use crate::language::{Builder, Installed};
use crate::problem::{Config, Problem, with_users_languages};
use crate::runner::{Protection, protections};

#[derive(Serialize)]
pub struct Environment {
    pub toolchains: Vec<Installed>,
    pub protections: Vec<Protection>,
    pub cache: String,
    #[serde(skip)]
    pub notes: Vec<String>,
}

/// In a problem's folder, its own languages are looked for too.
pub fn doctor(folder: &Path) -> Environment {
    let mut notes = Vec::new();
    let builder = match Problem::open(folder) {
        Ok(problem) => Builder::new(&problem.root, &problem.config),
        Err(fault) => {
            log::debug!("doctor: no problem is open: {fault}");
            // Outside a problem there is nothing to miss.
            if folder.join("judge.toml").exists() {
                notes.push(format!("The problem's own languages are left out: {fault}"));
            }
            let mut config = Config::default();
            match with_users_languages(BTreeMap::new()) {
                Ok(languages) => config.languages = languages,
                Err(fault) => notes.push(format!("Your own settings are left out: {fault}")),
            }
            Builder::new(folder, &config)
        }
    };
    let cache = builder.cache_folder().display().to_string();
    Environment { toolchains: builder.survey(), protections: protections(), cache, notes }
}
