//! Which files and variables a Rust build depends on, through `mod`, `include_str!` and `env!`.

use std::path::Path;

use crate::language::dependencies::{DEPENDENCY_FILE, Dependencies, prerequisites};
use crate::language::recipe::{CompilerOutput, Tracking};
use crate::language::{command, regex};

pub fn tracking(source_folder: &Path) -> Tracking {
    Tracking {
        source_folder: source_folder.to_owned(),
        options: command![format!("--emit=link,dep-info={DEPENDENCY_FILE}")],
        dependencies,
        clean_log: str::to_owned,
    }
}

fn dependencies(output: &CompilerOutput) -> Option<Dependencies> {
    // The list leaves out the files and crates that were not found.
    if regex!(r"couldn't read|E0583|E0463|extern location").is_match(output.log) {
        return None;
    }
    let mut dependencies = Dependencies::default();
    let Some(file) = &output.dependency_file else {
        // A syntax error comes before the list. In the source itself, it depends on nothing.
        let is_in_source = output.failed && !regex!(r"--> (/|\.\./)").is_match(output.log);
        return is_in_source.then_some(dependencies);
    };
    dependencies.paths.extend(prerequisites(file, false));
    dependencies.paths.retain(|path| path.is_absolute());
    for line in String::from_utf8_lossy(file).lines() {
        if let Some(setting) = line.strip_prefix("# env-dep:") {
            let name = setting.split_once('=').map_or(setting, |(name, _)| name);
            dependencies.variables.insert(name.into());
        }
    }
    Some(dependencies)
}
