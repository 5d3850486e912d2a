//! One change to an input. It may break the bounds: the repair comes after it.

use serde_json::Value;

use super::places::Number;
use crate::shape::repair::{Cut, Path};

/// The step that a pass starts with. Edits that have no size are tried at this one.
pub const FIRST_STEP: usize = 1 << 62;

pub enum Edit<'a> {
    Cut(Cut),
    Change(Box<dyn Fn(&mut Value) + 'a>),
    /// A change that is dropped if it breaks a bound.
    Exact(Box<dyn Fn(&mut Value) + 'a>),
}

impl Edit<'_> {
    pub fn unrepaired(self) -> Self {
        match self {
            Self::Change(change) => Self::Exact(change),
            Self::Cut(_) | Self::Exact(_) => self,
        }
    }
}

fn at<'v>(input: &'v mut Value, path: &[usize]) -> Option<&'v mut Value> {
    path.iter().try_fold(input, |value, &index| value.get_mut(index))
}

pub fn change<'a>(path: &Path, change: impl Fn(&mut Value) + 'a) -> Edit<'a> {
    let path = path.clone();
    Edit::Change(Box::new(move |input| {
        if let Some(value) = at(input, &path) {
            change(value);
        }
    }))
}

pub fn put<'a>(path: &Path, new: Value) -> Edit<'a> {
    put_each(vec![(path.clone(), new)])
}

pub fn set<'a, 'n>(numbers: impl IntoIterator<Item = (&'n Number, i64)>) -> Edit<'a> {
    put_each(numbers.into_iter().map(|(number, to)| (number.path.clone(), to)).collect())
}

pub fn put_each<'a>(places: Vec<(Path, impl Clone + Into<Value> + 'a)>) -> Edit<'a> {
    Edit::Change(Box::new(move |input| {
        for (path, new) in &places {
            if let Some(value) = at(input, path) {
                *value = new.clone().into();
            }
        }
    }))
}
