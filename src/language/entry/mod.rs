//! Whether a file is a program, a function or a class, and which function to call.
//!
//! A name such as `solution` says that a function is the entry, so it is called unless the file
//! plainly reads stdin. A function of any other name may be a program's helper, so it is called
//! only if the file has no means to read. `docs/languages.md` has the rules as a table.

mod answer;
mod class;
mod codec;
mod complete;
mod error;
mod file;
mod hidden;
mod inference;
mod node_kind;
mod search;
#[cfg(test)]
mod tests;
mod usage;

use super::outline::{Code, Outline, Reading};
use super::sample::Sample;
use super::signature::{Function, Signature, Style, Typing};
pub use complete::complete;
pub use error::EntryError;
pub use file::File;
use search::{Found, Search};

/// The names with which a script prints.
const PRINTING: [&str; 6] = ["print", "stdout", "console", "write", "writeSync", "writeFileSync"];

pub struct Choice {
    pub signature: Signature,
    /// The function that the file also has, where it would serve in either style.
    pub both: Option<Function>,
    /// For `--verbose`.
    pub reason: &'static str,
}

/// `configured` is the name in judge.toml, and `forced` the style on the command line.
pub fn choose(
    outline: &Outline,
    configured: Option<&str>,
    forced: Option<Style>,
    sample: &Sample,
) -> Result<Choice, EntryError> {
    if forced == Some(Style::Program) {
        return Ok(program("that style was asked for"));
    }
    let search = Search { outline, sample };
    let mut found = search.conventional(configured);
    let is_conventional = !matches!(found, Found::Nothing);
    let at_start = outline.reached_from_start();
    if forced.is_some() || at_start.reading != Reading::Yes {
        if let Some(class) = class::called(outline, sample.clues())
            && !matches!(found, Found::One(it) if takes_calls_itself(it, configured, sample))
        {
            let signature = Signature::Class(class);
            return Ok(Choice { signature, both: None, reason: "the cases are calls on it" });
        }
        if configured.is_none()
            && let Some(encoder) = codec::round_trip(outline, sample, &found)
        {
            let signature = Signature::Function(encoder);
            return Ok(Choice { signature, both: None, reason: "each answer is the input" });
        }
    }
    if !is_conventional {
        found = search.top_level();
    }
    let evidence = Evidence { outline, sample, found, at_start };
    if forced == Some(Style::Function) {
        evidence.function("that style was asked for")
    } else if outline.runs_only_as_program && outline.has_main() && !evidence.is_plain_demo() {
        Ok(program("it has a `main`, and its language has no other style"))
    } else if is_conventional {
        evidence.for_conventional_name()
    } else {
        evidence.for_other_name()
    }
}

/// A function may be given a list of calls like any other values.
fn takes_calls_itself(function: &Function, configured: Option<&str>, sample: &Sample) -> bool {
    let is_named = function.name == configured.unwrap_or("solution");
    let is_constructed = sample.clues().class() == function.classes.last().map(String::as_str);
    let is_method = sample.clues().methods().contains_key(&function.name);
    sample.has_count_for(function) && (is_named || !(is_constructed || is_method))
}

fn program(reason: &'static str) -> Choice {
    Choice { signature: Signature::Program, both: None, reason }
}

struct Evidence<'a> {
    outline: &'a Outline,
    sample: &'a Sample,
    /// The likeliest entry, if the file is a function.
    found: Found<'a>,
    /// All that may run when the file is started as a program.
    at_start: Code,
}

impl Evidence<'_> {
    fn for_conventional_name(&self) -> Result<Choice, EntryError> {
        if matches!(self.found, Found::One(entry) if !entry.takes_arguments()) {
            return Ok(program("its function takes no arguments"));
        }
        if !self.acts_at_start() {
            return self.function("nothing else in the file runs");
        }
        if *self.sample == Sample::Text {
            return Ok(program("the cases are not arguments"));
        }
        let both = self.entry_that_fits();
        if self.at_start.reading == Reading::Yes {
            return Ok(Choice { both, ..program("it reads stdin") });
        }
        if self.at_start.reading == Reading::No || !self.calls_entry_at_start() {
            return self.function("its own code only tries it out");
        }
        if both.is_none() {
            return Ok(program("it may read stdin, and the cases do not fit its function"));
        }
        Ok(Choice { both, ..self.function("it does not plainly read stdin")? })
    }

    fn for_other_name(&self) -> Result<Choice, EntryError> {
        if self.with_uncalled_mains().reading == Reading::Yes {
            return Ok(program("it reads stdin"));
        }
        if !self.acts_at_start() {
            if !matches!(self.found, Found::Nothing) {
                return self.function("nothing else in the file runs");
            }
            let Some(class) = class::last(self.outline, self.sample.clues()) else {
                return Ok(program("it has no function to call"));
            };
            let signature = Signature::Class(class);
            return Ok(Choice { signature, both: None, reason: "it has only classes" });
        }
        let both = self.entry_that_fits();
        let is_demo = self.at_start.reading == Reading::No && *self.sample != Sample::Text;
        if both.is_none() && !(is_demo && matches!(self.found, Found::Several(_))) {
            return Ok(program("no function fits the cases"));
        }
        if self.at_start.reading == Reading::Maybe {
            return Ok(Choice { both, ..program("it may read stdin") });
        }
        self.function("its own code reads nothing, and only tries it out")
    }

    fn function(&self, reason: &'static str) -> Result<Choice, EntryError> {
        let entry = match &self.found {
            Found::One(entry) => (*entry).clone(),
            Found::Several(names) => return Err(EntryError::Ambiguous(names.clone())),
            Found::Nothing => return Err(EntryError::Missing),
        };
        Ok(Choice { signature: Signature::Function(entry), both: None, reason })
    }

    /// Whether it surely reads nothing, though the cases have something to read.
    fn is_plain_demo(&self) -> bool {
        self.at_start.reading == Reading::No
            && matches!(self.sample, Sample::Arguments { count: 1.., .. })
    }

    fn entry_that_fits(&self) -> Option<Function> {
        let Found::One(entry) = self.found else { return None };
        let is_callable = entry.typing != Typing::Static || entry.unsupported_type().is_none();
        (is_callable && self.sample.has_count_for(entry)).then(|| entry.clone())
    }

    /// Whether starting it as a program would do more than define things.
    fn acts_at_start(&self) -> bool {
        if !self.outline.is_script {
            return self.outline.has_main();
        }
        self.at_start.reading == Reading::Yes
            || prints(&self.at_start)
            || self.calls_entry_at_start()
    }

    fn calls_entry_at_start(&self) -> bool {
        matches!(self.found, Found::One(entry) if self.at_start.names.contains(&entry.name))
    }

    /// Adds to the start a `main` that is misspelt or never called. It is told from an unused helper
    /// for reading by what else it does: it prints, or uses the file's other functions.
    fn with_uncalled_mains(&self) -> Code {
        let mut start = self.at_start.clone();
        for defined in &self.outline.functions {
            let mut others = self.outline.signatures();
            let is_main_like = prints(&defined.code)
                || others.any(|it| it.takes_arguments() && self.outline.calls(defined, it));
            if is_main_like {
                start.add(&defined.code);
            }
        }
        self.outline.reached_from(start)
    }
}

fn prints(code: &Code) -> bool {
    PRINTING.iter().any(|name| code.names.contains(*name))
}
