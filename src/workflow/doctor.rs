//! `judge doctor`: the toolchains that are installed, and the protections that are in force.

use std::path::Path;

use serde::Serialize;

use crate::language::{Builder, Installed};
use crate::problem::Problem;
use crate::runner::{Protection, protections};

#[derive(Serialize)]
pub struct Diagnosis {
    pub toolchains: Vec<Installed>,
    pub protections: Vec<Protection>,
    pub cache: String,
}

/// In a problem's folder, its own languages are looked for too.
pub fn doctor(folder: &Path) -> Diagnosis {
    let builder = Builder::new(Problem::open(folder).ok().as_ref());
    let cache = builder.cache_folder().display().to_string();
    Diagnosis { toolchains: builder.survey(), protections: protections(), cache }
}
