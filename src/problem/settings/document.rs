//! A parsed settings file, which knows the line of each key.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::{deserializer, hints};
use crate::problem::Fault;

/// Each `.` or `{` may open a table, which takes a kilobyte of memory.
const MAX_TABLE_MARKS: usize = 200_000;

pub struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    table: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(path: &'a Path, text: &'a str) -> Result<Self, Fault> {
        if let Some((offset, _)) = text.match_indices(['.', '{']).nth(MAX_TABLE_MARKS) {
            let message =
                format!("has more than the limit of {MAX_TABLE_MARKS} dots and braces; shorten it");
            return Err(Fault::new(path, message).at(line_number(text, offset)));
        }
        match DeTable::parse(text) {
            Ok(table) => Ok(Self { path, text, table: table.into_inner() }),
            Err(error) => {
                let number = error.span().map(|span| line_number(text, span.start));
                let line = number.and_then(|number| text.lines().nth(number - 1));
                Err(Fault::new(path, hints::for_syntax(&error, line.unwrap_or(""))).at(number))
            }
        }
    }

    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        deserializer::from_table(&self.table)
            .map_err(|error| self.fault_at(error.offset, hints::for_error(&error)))
    }

    /// The keys outside any table, and the names of the tables.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.table.keys().map(|key| key.get_ref().as_ref())
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.path)
    }

    /// A fault on the line of the last of `keys` that the file has. Each is inside the one before.
    pub fn fault(&self, keys: &[&str], message: impl Into<String>) -> Fault {
        let mut offset = None;
        let mut table = &self.table;
        for &name in keys {
            let Some((key, value)) = table.get_key_value(name) else { break };
            offset = Some(key.span().start);
            let Some(inner) = value.get_ref().as_table() else { break };
            table = inner;
        }
        self.fault_at(offset, message)
    }

    /// A fault that says what the value of `keys` should look like.
    pub fn wrong_value(&self, keys: &[&str]) -> Fault {
        self.fault(keys, hints::needs(keys, "another value"))
    }

    /// A fault on the header of one of the `[[key]]` tables.
    pub fn fault_in_item(&self, key: &str, index: usize, message: String) -> Fault {
        let items = self.table.get(key).and_then(|value| value.get_ref().as_array());
        let item = items.and_then(|items| items.get(index));
        self.fault_at(item.map(|item| item.span().start), message)
    }

    fn fault_at(&self, offset: Option<usize>, message: impl Into<String>) -> Fault {
        Fault::new(self.path, message).at(offset.map(|offset| line_number(self.text, offset)))
    }
}

fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
