//! What all C++ builds have in common, compiled once: the driver, and the whole standard library's
//! header, which is four fifths of a usual compile.

use std::path::PathBuf;

use super::{CALL, anchored_flags, checked, code_options, headers, is_gcc, preamble};
use crate::language::recipe::{HEADER, Recipe};
use crate::language::standard::Standard;
use crate::language::{BuildError, Job, command, regex};

pub const SERVE: &str = include_str!("../drivers/serve.cpp");
const DRIVER_SOURCE: &str = ".judge/part.cpp";
const DRIVER_OBJECT: &str = ".judge/part.o";

pub fn driver_object(job: &Job) -> Result<PathBuf, BuildError> {
    object(job, SERVE.replace("#include \"call.hpp\"", CALL))
}

pub fn sampler_object(job: &Job) -> Result<PathBuf, BuildError> {
    object(job, include_str!("../drivers/sampler.cpp").to_owned())
}

fn object(job: &Job, text: String) -> Result<PathBuf, BuildError> {
    let machine_flags =
        job.flags.iter().filter(|flag| regex!("^(-m|--target=|--sysroot=)").is_match(flag));
    let checked = checked::is_wanted(job).then_some("-D__judge_checked");
    let command = command![
        &job.toolchain.path,
        "-std=gnu++17",
        "-O2",
        "-w",
        ..checked,
        ..machine_flags,
        "-c",
        DRIVER_SOURCE,
        "-o",
        DRIVER_OBJECT
    ];
    let recipe = Recipe { key: job.builder.linker_key(), ..Recipe::new(command) };
    let recipe = recipe.with(DRIVER_SOURCE, text);
    let folder =
        job.builder.compile_support(&job.toolchain, &recipe, "the C++ driver does not compile")?;
    Ok(folder.join(DRIVER_OBJECT))
}

/// Whether only comments and standard headers come before `bits/stdc++.h`. A macro or a pragma
/// there could change what it means.
pub fn starts_with_library(text: &str) -> bool {
    regex!(
        r#"\A(?:\s|//[^\n]*[^\\\n]\n|//\n|/\*(?:[^*]|\*+[^*/])*\*+/|#\s*include\s*<[a-z_]+>)*#\s*include\s*<bits/stdc\+\+\.h>"#
    )
    .is_match(text)
}

/// Only for GCC, which reads the header's text if the compiled one does not suit a build.
pub fn library_header(job: &Job, standard: Option<&Standard>) -> Option<Recipe> {
    let has_own_prefix = job.flags.iter().any(|flag| regex!("^--?i(nclude|macros)").is_match(flag));
    if !is_gcc(job) || has_own_prefix {
        return None;
    }
    let command = command![
        &job.toolchain.path,
        ..standard.map(|standard| standard.flag),
        ..code_options(job),
        "-pthread",
        ..anchored_flags(job),
        "-c",
        "-xc++-header",
        HEADER,
        "-o",
        format!("{HEADER}.gch")
    ];
    let tracking = Some(headers::tracking(job.builder.cache_folder()));
    let text = format!("{}#include <bits/stdc++.h>\n", preamble(job));
    Some(Recipe { tracking, ..Recipe::new(command) }.with(HEADER, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_change_the_library_may_come_before_it() {
        for (before, is_plain) in [
            ("", true),
            ("// a\n/* b **/\n#include <vector>\n", true),
            ("#define NDEBUG\n", false),
            ("#pragma GCC optimize(3)\n", false),
            ("/* a */ int x; /* b */\n", false),
            ("// a \\\n", false),
            ("#include \"mine.h\"\n", false),
        ] {
            let text = format!("{before}#include<bits/stdc++.h>\n");
            assert_eq!(starts_with_library(&text), is_plain, "{before}");
        }
    }
}
