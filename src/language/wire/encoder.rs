//! Checks values against types, and encodes them.
//!
//! Numbers are taken as text, since parsing them as JSON values would round the long ones.

use std::fmt;
use std::io::{self, Write};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::misfit::{EncodeError, Misfit, no_such_node, not_nodes, start_of};
use super::{
    DECIMAL, DOUBLE, FALSE, INTEGER, INTEGERS, LIST, NODES, NULL, OBJECT, TRUE, UTF8, UTF16,
};
use crate::blob::{Blob, Spool};
use crate::language::nodes::{Graph, Layout, Link, read};
use crate::language::signature::{Function, Type, Typing};

#[derive(Debug, thiserror::Error)]
enum Stop {
    /// With the start of the value.
    #[error("{0} does not fit")]
    Unfit(String),
    #[error(transparent)]
    Nodes(Misfit),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Stop {
    fn in_argument(self, function: &Function, index: usize) -> EncodeError {
        let spelling = function.parameters.get(index).map_or("", |it| &it.spelling).to_owned();
        match self {
            Self::Io(error) => EncodeError::Io(error),
            Self::Nodes(misfit) => EncodeError::Misfit(misfit),
            Self::Unfit(value) => {
                EncodeError::Misfit(Misfit::Value { position: index + 1, spelling, value })
            }
        }
    }
}

fn unfit(json: &str) -> Stop {
    Stop::Unfit(start_of(json))
}

pub struct Encoder<'a> {
    out: Spool,
    layouts: &'a [Layout],
    typing: Typing,
    nodes_sent: usize,
    /// The first nodes that were sent. A node that is given by its value is among them.
    pub first_graph: Option<Graph>,
    pub has_node_by_value: bool,
}

impl<'a> Encoder<'a> {
    pub fn new(layouts: &'a [Layout], typing: Typing) -> Self {
        let out = Spool::default();
        Self { out, layouts, typing, nodes_sent: 0, first_graph: None, has_node_by_value: false }
    }

    pub fn finish(self) -> io::Result<Blob> {
        self.out.finish()
    }

    pub fn begin_list(&mut self, count: usize) -> io::Result<()> {
        self.header(LIST, count)
    }

    /// A value of the judge's own making.
    pub fn plain(&mut self, value: impl Into<serde_json::Value>) -> io::Result<()> {
        self.value(&Type::Unknown, &value.into().to_string()).map_err(io::Error::other)
    }

    pub fn arguments(&mut self, function: &Function, values: &[&str]) -> Result<(), EncodeError> {
        self.begin_list(values.len())?;
        for (index, value) in values.iter().enumerate() {
            self.argument(function, index, value)?;
        }
        Ok(())
    }

    pub fn argument(
        &mut self,
        function: &Function,
        index: usize,
        json: &str,
    ) -> Result<(), EncodeError> {
        let kind = match function.parameters.get(index) {
            Some(it) if self.typing == Typing::Static || it.kind.layout().is_some() => &it.kind,
            _ => &Type::Unknown,
        };
        self.value(kind, json).map_err(|stop| stop.in_argument(function, index))
    }

    /// Sends new nodes as the first argument, which is the one at `passed`.
    pub fn first_argument(
        &mut self,
        function: &Function,
        graph: Graph,
        passed: Link,
    ) -> Result<(), EncodeError> {
        self.graph(graph, passed).map_err(|stop| stop.in_argument(function, 0))
    }

    /// Passes a node that has been sent.
    pub fn earlier_node(&mut self, layout: Layout, node: Link) -> io::Result<()> {
        let Some(node) = node else { return self.out.write_all(&[NULL]) };
        self.begin_nodes(layout, 0)?;
        self.integers(&[])?;
        self.integers(&[node as i64])
    }

    fn begin_nodes(&mut self, layout: Layout, count: usize) -> io::Result<()> {
        let class = self.layouts.iter().position(|known| *known == layout).unwrap_or_default();
        self.out.write_all(&[NODES, class as u8])?;
        self.begin_list(count)
    }

    fn nodes(&mut self, layout: Layout, json: &str) -> Result<(), Stop> {
        if json == "null" {
            return Ok(self.out.write_all(&[NULL])?);
        }
        if let Some(first) = &self.first_graph
            && first.layout == layout
            && !json.starts_with('[')
        {
            let node = first.find(json).ok_or_else(|| Stop::Nodes(no_such_node(json)))?;
            self.has_node_by_value = true;
            return Ok(self.earlier_node(layout, Some(node))?);
        }
        let graph =
            read::graph(layout, json).ok_or_else(|| Stop::Nodes(not_nodes(layout, json)))?;
        let root = graph.root();
        self.graph(graph, root)
    }

    fn graph(&mut self, graph: Graph, passed: Link) -> Result<(), Stop> {
        let Some(passed) = passed else { return Ok(self.out.write_all(&[NULL])?) };
        let first = self.nodes_sent;
        let value_type = match self.typing {
            Typing::Static => Type::signed(32),
            Typing::Hinted | Typing::Loose => Type::Unknown,
        };
        self.begin_nodes(graph.layout, graph.nodes.len())?;
        let mut links = Vec::new();
        for node in &graph.nodes {
            self.value(&value_type, &node.value)?;
            if graph.layout.has_link_list() {
                links.push(node.links.len() as i64);
            }
            links.extend(node.links.iter().map(|link| link.map_or(-1, |to| (first + to) as i64)));
        }
        self.integers(&links)?;
        self.integers(&[(first + passed) as i64])?;
        self.nodes_sent += graph.nodes.len();
        self.first_graph.get_or_insert(graph);
        Ok(())
    }

    fn integers(&mut self, integers: &[i64]) -> io::Result<()> {
        self.header(INTEGERS, integers.len())?;
        for integer in integers {
            self.out.write_all(&integer.to_le_bytes())?;
        }
        Ok(())
    }

    fn header(&mut self, tag: u8, count: usize) -> io::Result<()> {
        self.out.write_all(&[tag])?;
        self.out.write_all(&u32::try_from(count).map_err(io::Error::other)?.to_le_bytes())
    }

    fn value(&mut self, kind: &Type, json: &str) -> Result<(), Stop> {
        let tag = match (json.as_bytes().first(), kind) {
            (_, Type::Node(layout)) => return self.nodes(*layout, json),
            (Some(b'['), _) => return self.list(kind, json),
            (Some(b'"'), _) => return self.string(kind, json),
            (Some(b'-' | b'0'..=b'9'), _) => return self.number(kind, json),
            (Some(b'{'), Type::Unknown) => return self.object(json),
            (Some(b'n'), Type::Unknown) => NULL,
            (Some(b't'), Type::Unknown | Type::Bool) => TRUE,
            (Some(b'f'), Type::Unknown | Type::Bool) => FALSE,
            _ => return Err(unfit(json)),
        };
        Ok(self.out.write_all(&[tag])?)
    }

    fn number(&mut self, kind: &Type, json: &str) -> Result<(), Stop> {
        if takes_integer(kind, json) {
            if let Ok(integer) = json.parse::<i64>() {
                self.out.write_all(&[INTEGER])?;
                self.out.write_all(&integer.to_le_bytes())?;
            } else {
                self.header(DECIMAL, json.len())?;
                self.out.write_all(json.as_bytes())?;
            }
            return Ok(());
        }
        if !matches!(kind, Type::Float | Type::Unknown) {
            return Err(unfit(json));
        }
        let double: f64 = json.parse().map_err(|_| unfit(json))?;
        self.out.write_all(&[DOUBLE])?;
        Ok(self.out.write_all(&double.to_le_bytes())?)
    }

    fn string(&mut self, kind: &Type, json: &str) -> Result<(), Stop> {
        // Valid JSON fails to parse only where it escapes half of a surrogate pair.
        let Ok(text) = serde_json::from_str::<String>(json) else {
            return self.string_with_surrogates(kind, json);
        };
        let fits = match kind {
            Type::Char(last) => text.parse::<char>().is_ok_and(|letter| letter <= *last),
            _ => matches!(kind, Type::Unknown | Type::String | Type::Utf8String),
        };
        if !fits {
            return Err(unfit(json));
        }
        self.header(UTF8, text.len())?;
        Ok(self.out.write_all(text.as_bytes())?)
    }

    fn string_with_surrogates(&mut self, kind: &Type, json: &str) -> Result<(), Stop> {
        if !matches!(kind, Type::Unknown | Type::String) {
            return Err(unfit(json));
        }
        let mut parser = serde_json::Deserializer::from_str(json);
        let units = parser.deserialize_bytes(Utf16Units).map_err(io::Error::from)?;
        self.header(UTF16, units.len())?;
        for unit in units {
            self.out.write_all(&unit.to_le_bytes())?;
        }
        Ok(())
    }

    fn list(&mut self, kind: &Type, json: &str) -> Result<(), Stop> {
        let item = match kind {
            Type::List(item) => Some(item.as_ref()),
            Type::Unknown => Some(kind),
            _ => None,
        };
        // This way, a long list of integers takes no memory beyond its text.
        let inside = &json[1..json.len() - 1];
        if let Some(item) = item
            && inside.split(',').all(|it| it.parse::<i64>().is_ok() && takes_integer(item, it))
        {
            self.header(INTEGERS, inside.split(',').count())?;
            for integer in inside.split(',').flat_map(str::parse::<i64>) {
                self.out.write_all(&integer.to_le_bytes())?;
            }
            return Ok(());
        }
        let items: Vec<&RawValue> = serde_json::from_str(json).map_err(io::Error::from)?;
        let kinds: Vec<&Type> = match (kind, item) {
            (_, Some(item)) => vec![item],
            (Type::Array(item, length), _) if items.len() == *length => vec![item],
            (Type::Pair(first, second), _) if items.len() == 2 => vec![first, second],
            _ => return Err(unfit(json)),
        };
        self.header(LIST, items.len())?;
        for (item, kind) in items.iter().zip(kinds.iter().cycle()) {
            self.value(kind, item.get())?;
        }
        Ok(())
    }

    fn object(&mut self, json: &str) -> Result<(), Stop> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let members = parser.deserialize_map(Members).map_err(io::Error::from)?;
        self.header(OBJECT, members.len())?;
        for (key, value) in members {
            self.value(&Type::Unknown, key.get())?;
            self.value(&Type::Unknown, value.get())?;
        }
        Ok(())
    }
}

/// Whether the number is written as an integer, and the type takes it as one.
fn takes_integer(kind: &Type, json: &str) -> bool {
    let Type::Integer { bits, signed } = *kind else {
        return matches!(kind, Type::Unknown | Type::BigInteger) && !json.contains(['.', 'e', 'E']);
    };
    let spare_bits = 128 - bits;
    if signed {
        let range = i128::MIN >> spare_bits..=i128::MAX >> spare_bits;
        json.parse().is_ok_and(|integer| range.contains(&integer))
    } else {
        json.parse().is_ok_and(|integer: u128| integer <= u128::MAX >> spare_bits)
    }
}

/// Reads an object's keys and values as text, in their order.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(members)
    }
}

/// Reads a string as UTF-16. `serde_json` gives a lone surrogate as if it were a character in UTF-8.
struct Utf16Units;

impl Visitor<'_> for Utf16Units {
    type Value = Vec<u16>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        let mut units = Vec::new();
        let mut surrogate = Vec::new();
        for chunk in bytes.utf8_chunks() {
            units.extend(chunk.valid().encode_utf16());
            surrogate.extend(chunk.invalid().iter().map(|byte| u16::from(byte & 0x3f)));
            if let [_, middle, low] = surrogate[..] {
                units.push(0xd000 | middle << 6 | low);
                surrogate.clear();
            }
        }
        Ok(units)
    }
}
