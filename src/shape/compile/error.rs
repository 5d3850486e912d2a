//! What can be wrong with `[[input]]`.

use crate::shape::bound::BoundError;
use crate::shape::form::PatternError;
use crate::shape::layout::LayoutError;
use crate::shape::spec::Type;

/// The name of a key in a table.
pub type Key = &'static str;

/// What is wrong with the whole input, or with a tuple.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("this input has no name; add one, such as name = \"n\"")]
    Unnamed { index: usize },
    #[error("`{name}`: {cause}")]
    Field { index: usize, name: String, cause: Box<FieldError> },
    #[error(transparent)]
    Layout(#[from] LayoutError),
    /// In the `where` or the `sums` of the record as a whole.
    #[error("in `{key}`, {cause}")]
    Expression { key: Key, cause: BoundError },
}

impl RecordError {
    fn unknown_name(&self) -> Option<&str> {
        match self {
            Self::Field { cause, .. } => cause.unknown_name(),
            Self::Expression { cause: BoundError::UnknownName(name), .. } => Some(name),
            _ => None,
        }
    }
}

impl FieldError {
    pub fn missing_bounds(key: Key) -> Self {
        Self::Missing(key, "[1, 100]")
    }

    /// The name that was not found, if that is all that is wrong.
    pub fn unknown_name(&self) -> Option<&str> {
        match self {
            Self::Bound { cause: BoundError::UnknownName(name), .. }
            | Self::UnknownInput { name, .. } => Some(name),
            Self::Of(cause) | Self::InKind { cause, .. } => cause.unknown_name(),
            Self::Tuple(cause) => cause.unknown_name(),
            _ => None,
        }
    }
}

/// What is wrong with one table.
#[derive(Debug, thiserror::Error)]
pub enum FieldError {
    #[error("a name is letters, digits and _, and does not start with a digit")]
    BadName,
    #[error("an earlier input has this name; rename one of them")]
    RepeatedName,
    #[error("`{key}` does not belong to type \"{owner}\", which takes {}", owner.keys())]
    ForeignKey { key: Key, owner: Type },
    #[error("`of` is missing; add one, such as of = {{ type = \"int\", range = [1, 9] }}")]
    MissingOf,
    #[error("`items` is missing; list a table for each item")]
    MissingItems,
    #[error("in `{key}`, {cause}")]
    Bound { key: Key, cause: BoundError },
    #[error("`range` is empty; put the lower bound first")]
    EmptyRange,
    #[error("`{0}` cannot be negative")]
    NegativeLength(Key),
    #[error("`{0}` needs at least one character, and only printable ones")]
    BadCharacters(Key),
    #[error("in `of`, {0}")]
    Of(Box<FieldError>),
    #[error(transparent)]
    Tuple(#[from] RecordError),
    #[error("a grid takes either `cells` (and `once`) for characters, or `of`")]
    CellsOrOf,
    #[error("a cell is an int, a float, a bool or a string; use a list of lists")]
    CellIsNotScalar,
    #[error("{0:?} is in both `cells` and `once`; keep it in one")]
    CellIsAlsoOnce(char),
    #[error("a cell cannot be a blank; use a list of strings")]
    BlankCell,
    #[error("`acyclic` needs directed = true and no `self_loops`; or use a tree")]
    CannotBeAcyclic,
    #[error("`{0}` is missing; add it, such as {0} = {1}")]
    Missing(Key, &'static str),
    #[error("a node holds an int, a float, a bool or a string; correct `of`")]
    NodeIsNotScalar,
    #[error("`max_depth` counts nodes, so it is at least 1")]
    NoDepth,
    #[error("in `{key}`, no input is named `{name}`; correct the name")]
    UnknownInput { key: Key, name: String },
    #[error(
        "`{0}` is not a list, a grid with `of`, a linked list or a tree of single values; correct `from`"
    )]
    HasNoMembers(String),
    #[error("`{0}` is not a single value; correct `differs_from`")]
    CannotDiffer(String),
    #[error("`calls` is the whole input; remove any other [[input]], and `lines`")]
    CallsNotAlone,
    #[error("{0} cannot name a class or a method; use letters, digits and _")]
    NotAnIdentifier(String),
    #[error("`methods` has `{0}` twice; remove one")]
    RepeatedMethod(String),
    #[error("a method has `needs_item`, but none adds the first item; give one adds = true")]
    NothingAdds,
    #[error("`over_calls` belongs only to an int among the `arguments` of a method")]
    MisplacedTrend,
    #[error("in `{name}`, {cause}")]
    Within { name: String, cause: RecordError },
    #[error("its bounds go round in a circle ({0}); state one of them in `where` instead")]
    Circle(String),
    #[error("`{key}` does not go with `{other}`; remove one of them")]
    Conflict { key: Key, other: Key },
    /// The key, and what it needs.
    #[error("`{0}` needs {1}")]
    Needs(Key, &'static str),
    #[error("in `{key}`, the tuple has no item named `{name}`; give one of its `items` that name")]
    UnknownItem { key: Key, name: String },
    #[error("in `pattern`, {0}")]
    Pattern(#[from] PatternError),
    #[error("in kind {number} of `kinds`, {cause}")]
    InKind { number: usize, cause: Box<FieldError> },
    #[error("`where` has nothing to name here; move it to the input that holds this table")]
    MisplacedCondition,
}
