//! An example of a statement, or why it cannot be read.

use crate::shape::quote;

/// Reading stops soon after this many.
pub const MAX_EXAMPLES: usize = 1_000;

pub type Reading = Result<Example, Unreadable>;

#[derive(Debug, PartialEq)]
pub struct Example {
    /// Where it starts in the pasted text, from 1.
    pub line: usize,
    pub body: Body,
}

#[derive(Debug, PartialEq)]
pub enum Body {
    /// A function's arguments and result, each as compact JSON. `names` may be empty.
    /// The result may also be a count and the start of an argument: `2, nums = [1,2,_]`.
    Call { names: Vec<String>, arguments: Vec<String>, result: String },
    /// What a program reads and writes.
    Text { input: String, output: String },
}

/// An input that may have come without its answer.
#[derive(Debug, PartialEq)]
pub struct Case {
    pub given: Given,
    pub answer: Option<String>,
}

/// The input of a [`Body`].
#[derive(Debug, PartialEq)]
pub enum Given {
    Arguments { names: Vec<String>, values: Vec<String> },
    Text(String),
}

impl Example {
    pub(super) fn is_call(&self) -> bool {
        matches!(self.body, Body::Call { .. })
    }
}

impl From<Body> for Case {
    fn from(body: Body) -> Self {
        match body {
            Body::Call { names, arguments, result } => {
                Self { given: Given::Arguments { names, values: arguments }, answer: Some(result) }
            }
            Body::Text { input, output } => {
                Self { given: Given::Text(input), answer: Some(output) }
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Unreadable {
    pub line: usize,
    pub cause: ExampleError,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ExampleError {
    #[error("this input has no output; paste both")]
    NoOutput,
    #[error(
        "this panel does not show the expected answer; give it to `judge add NAME`, with \
         --expect ANSWER unless there is a reference"
    )]
    NoAnswer(Box<Given>),
    #[error("this panel has several expected answers; paste one test at a time")]
    SeveralAnswers,
    #[error("the site cut this test short at `...`; only a whole test can be a case")]
    Truncated,
    #[error("this output has no input; paste both")]
    NoInput,
    #[error("cannot read the input at {}; write it as name = value, …", quote(.0))]
    NotAnAssignment(String),
    #[error("cannot read the value of `{name}`, {}; write it as JSON", quote(.text))]
    BadArgument { name: String, text: String },
    #[error("the output {} is not one value; write the returned value as JSON", quote(.0))]
    BadResult(String),
    #[error(
        "the lists of calls, arguments and results have {calls}, {arguments} and {results} items; \
         give each call one of each"
    )]
    CallCount { calls: usize, arguments: usize, results: usize },
    #[error(
        "this reads like a description of the formats; paste only the examples, \
         or use `judge add` if it is one"
    )]
    FormatDescription,
    #[error(
        "cannot tell whether {} is output or explanation; delete it, or use `judge add`",
        quote(.0)
    )]
    OutputOrExplanation(String),
    #[error("the paste ends before this output; if it is empty, use `judge add --expect ''`")]
    EmptyOutput,
    #[error(
        "the header has {header} cells and this row {row}; \
         put a tab between cells and quotes around strings"
    )]
    CellCount { header: usize, row: usize },
    #[error(
        "{} under `{column}` is not plainly a number, string or list; write it as JSON",
        quote(.cell)
    )]
    BadCell { column: String, cell: String },
}

/// Whether the example is written as a function's call, even if it cannot be read.
pub(super) fn is_call(reading: &Reading) -> bool {
    match reading {
        Ok(example) => example.is_call(),
        Err(unreadable) => matches!(
            unreadable.cause,
            ExampleError::NotAnAssignment(_)
                | ExampleError::BadArgument { .. }
                | ExampleError::BadResult(_)
                | ExampleError::CallCount { .. }
        ),
    }
}

/// An example needs its answer.
pub(super) fn answered(case: Case) -> Result<Body, ExampleError> {
    let Some(answer) = case.answer else { return Err(ExampleError::NoAnswer(case.given.into())) };
    Ok(match case.given {
        Given::Arguments { names, values } => {
            Body::Call { names, arguments: values, result: answer }
        }
        Given::Text(input) => Body::Text { input, output: answer },
    })
}

pub(super) fn line(reading: &Reading) -> usize {
    match reading {
        Ok(Example { line, .. }) | Err(Unreadable { line, .. }) => *line,
    }
}

/// What was made of the example that starts on `line`.
pub(super) fn reading(line: usize, body: Result<Body, ExampleError>) -> Reading {
    match body {
        Ok(body) => Ok(Example { line, body }),
        Err(cause) => Err(Unreadable { line, cause }),
    }
}
