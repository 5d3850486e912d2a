//! What Java 25 added for short programs: files without a class, a plain `void main()`, and `IO`.

use crate::language::{Job, regex};

pub const FIRST_VERSION: u32 = 25;

const KEYWORDS: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface long native new null package permits private protected public record \
    return sealed short static strictfp super switch synchronized this throw throws transient true \
    try var void volatile while yield";

/// Whether `main` stands outside any class.
pub fn is_compact(job: &Job) -> bool {
    job.outline.mains().any(|main| main.classes.is_empty())
}

/// The class that javac makes of a compact file is named after the file. So that name must be an
/// identifier, and must hide no other class.
pub fn class_name(job: &Job) -> String {
    let stem = job.source.name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let is_identifier = regex!(r"^[A-Za-z_]\w*$").is_match(stem)
        && !KEYWORDS.split(' ').any(|keyword| keyword == stem);
    let is_taken = job.tree.root().descendants().any(|node| node.text() == stem);
    if is_identifier && !is_taken {
        return stem.to_owned();
    }
    format!("_{}_", stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

/// The feature of Java 25 that an older javac's message is about.
pub fn feature_behind(job: &Job, message: &str) -> Option<&'static str> {
    if regex!(r"(?m)^\s*import\s+module\s+[\w.]+\s*;").is_match(message) {
        return Some("`import module`");
    }
    // A stray brace also leaves `main` outside its class.
    if is_compact(job) && !job.tree.has_errors() {
        return Some("a file without a class");
    }
    let call = regex!(r"\bIO\s*\.\s*(print|println|readln)\s*\(");
    let lacks_io = regex!(r"symbol:\s+(variable|class) IO\b|IO is a preview").is_match(message);
    if lacks_io && (call.is_match(message) || message.contains("java.lang.IO")) {
        return Some("`IO`");
    }
    None
}

/// Whether no `main` is static and has a parameter. An older JDK compiles that, but cannot run it.
pub fn has_only_new_mains(job: &Job) -> bool {
    job.outline.has_main()
        && job.outline.mains().all(|main| main.needs_object || main.parameters.is_empty())
}
