//! Inputs and answers, read into the form that solutions and checkers get.

use std::io::{self, BufRead};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::clean::{clean_bytes, read_clean};
use super::{Fault, Problem, arguments, text};
use crate::blob::Blob;

/// The largest input or answer file.
pub const MAX_CASE_SIZE: u64 = 256 << 20;
/// An input that `[[input]]` describes is parsed in memory.
const MAX_DESCRIBED_SIZE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub struct Input {
    /// Clean text, as programs get it.
    pub text: Blob,
    origin: Arc<Path>,
    arguments: Arc<OnceLock<Result<Blob, Fault>>>,
}

impl Input {
    /// For functions: one line of compact JSON, the array of all arguments.
    pub fn arguments(&self) -> Result<Blob, Fault> {
        self.arguments.get_or_init(|| arguments::from_lines(&self.text, &self.origin)).clone()
    }

    /// Whether it was read from the folder that `import` writes to.
    pub fn is_sample(&self) -> bool {
        self.origin.parent().is_some_and(|folder| folder.ends_with("sample"))
    }

    #[cfg(test)]
    pub fn of_length(length: usize) -> Self {
        let text = vec![b'0'; length].into();
        Self { text, origin: Path::new("").into(), arguments: Arc::default() }
    }
}

impl Problem {
    /// Decodes and cleans a case's input, and validates it against `[[input]]`.
    pub fn read_input(&self, path: &Path) -> Result<Input, Fault> {
        self.input_from_clean(read_clean(path, self.input_limit())?, path)
    }

    /// The same for stdin or a generator's output. Faults name `origin`.
    pub fn input_from_bytes(&self, bytes: &[u8], origin: &Path) -> Result<Input, Fault> {
        self.input_from_clean(clean_bytes(bytes, origin, self.input_limit())?, origin)
    }

    /// A generator's output that exceeds the bounds of `[[input]]`. It is cleaned, but not parsed.
    pub fn unvalidated_input(&self, bytes: &[u8], origin: &Path) -> Result<Input, Fault> {
        let text = clean_bytes(bytes, origin, MAX_CASE_SIZE)?;
        let arguments = match &self.shape {
            Some(shape) if shape.has_lines() || shape.is_lone_grid() => {
                let message =
                    "a function cannot take it; raise the bounds of [[input]] to this size";
                OnceLock::from(Err(Fault::new(origin, message)))
            }
            _ => OnceLock::new(),
        };
        Ok(Input { text, origin: origin.into(), arguments: arguments.into() })
    }

    /// Does not validate, so that a benchmark may exceed the problem's bounds.
    pub fn input_from_values(&self, values: &[Value]) -> Input {
        let text = match &self.shape {
            Some(shape) => shape.render(values),
            None => values.iter().map(|value| format!("{value}\n")).collect(),
        };
        // Serialised now, so that the far larger tree of values need not be kept.
        let values = self.shape.as_ref().map_or(values.into(), |shape| shape.arguments(values));
        let mut arguments = serde_json::to_vec(&values).expect("JSON values always serialise");
        arguments.push(b'\n');
        let arguments = Arc::new(OnceLock::from(Ok(arguments.into())));
        Input { text: text.into(), origin: Path::new("").into(), arguments }
    }

    /// Its [size](Shape::size_of), if `[[input]]` describes it.
    pub fn size_of(&self, input: &Input) -> Option<usize> {
        let shape = self.shape.as_ref()?;
        let text = text::to_checked_text(&input.text, &input.origin).ok()?;
        Some(shape.size_of(&shape.parse(&text).ok()?))
    }

    pub fn read_answer(&self, path: &Path) -> Result<Blob, Fault> {
        read_clean(path, MAX_CASE_SIZE)
    }

    /// An answer from the command line, cleaned like a file.
    pub fn answer_from_text(&self, text: &str) -> Result<Blob, Fault> {
        clean_bytes(text.as_bytes(), Path::new("the answer"), MAX_CASE_SIZE)
    }

    /// The name of a case with the same input. Broken cases are passed over: `run` reports them.
    pub fn find_case(&self, input: &Input) -> Option<String> {
        let (cases, _unpaired) = self.cases();
        for case in cases {
            match self.holds_input(&case.input, input) {
                Ok(true) => return Some(case.name),
                Ok(false) => {}
                Err(fault) => log::debug!("not compared with the new input: {fault}"),
            }
        }
        None
    }

    fn holds_input(&self, path: &Path, input: &Input) -> Result<bool, Fault> {
        let stored = self.read_input(path)?;
        equal(&stored.text, &input.text).map_err(|error| Fault::reading(path, &error))
    }

    fn input_limit(&self) -> u64 {
        if self.shape.is_some() { MAX_DESCRIBED_SIZE } else { MAX_CASE_SIZE }
    }

    fn input_from_clean(&self, text: Blob, origin: &Path) -> Result<Input, Fault> {
        let Some(shape) = &self.shape else {
            return Ok(Input { text, origin: origin.into(), arguments: Arc::default() });
        };
        let error = match shape.parse(&text::to_checked_text(&text, origin)?) {
            Ok(values) => {
                return Ok(Input { origin: origin.into(), ..self.input_from_values(&values) });
            }
            Err(error) => error,
        };
        let mut message = error.message;
        if let Some(doubt) = text::encoding_doubt_in(&text, origin)? {
            message += &format!("\n{doubt}");
        }
        Err(Fault::new(origin, message).at(error.line))
    }
}

fn equal(a: &Blob, b: &Blob) -> io::Result<bool> {
    if a.len() != b.len() {
        return Ok(false);
    }
    let mut a = a.reader();
    let mut b = b.reader();
    loop {
        let left = a.fill_buf()?;
        let right = b.fill_buf()?;
        let shared = left.len().min(right.len());
        if shared == 0 || left[..shared] != right[..shared] {
            return Ok(shared == 0);
        }
        a.consume(shared);
        b.consume(shared);
    }
}
