//! The form of an input without its bounds, and the places inside it.

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Int,
    Float,
    Bool,
    Text,
    /// An item of a `Text`.
    Character,
    /// The draft makes it a tuple if the facts fix its length and tell its items apart.
    List(Box<Form>),
    Tuple(Record),
    Nodes(NodeType, Box<Form>),
    /// A tuple of arguments for each method. The first is the constructor, named as the class.
    Calls(Record),
    /// The examples show only empty lists here.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeType {
    LinkedList,
    BinaryTree,
    NaryTree,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub inputs: Vec<Input>,
    /// The layout of a text, as `lines` in judge.toml.
    pub lines: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub name: String,
    pub form: Form,
}

/// A path from the whole input: `queries[i][1]` is the input's position, `Each`, then `At(1)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// Every item, node or character.
    Each,
    At(usize),
}

impl Place {
    pub fn input(index: usize) -> Self {
        Self(vec![Step::At(index)])
    }

    pub fn each(&self) -> Self {
        self.then(Step::Each)
    }

    pub fn at(&self, index: usize) -> Self {
        self.then(Step::At(index))
    }

    pub fn then(&self, step: Step) -> Self {
        Self([&self.0[..], &[step]].concat())
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    pub fn is_each(&self) -> bool {
        self.0.last() == Some(&Step::Each)
    }

    /// Whether it is one item of every row of a list, as `edges[i][0]` is.
    pub fn is_column(&self) -> bool {
        matches!(self.0[..], [.., Step::Each, Step::At(_)])
    }

    /// The position of the input that it lies in.
    pub fn root(&self) -> Option<usize> {
        match self.0.first()? {
            Step::At(index) => Some(*index),
            Step::Each => None,
        }
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The values at this place in one input. The nulls of a tree are no values.
    /// A call sequence is an object that has, for each method in order, its calls' arguments.
    pub fn values<'a>(&self, input: &'a [Value]) -> Vec<&'a Value> {
        let mut values = Vec::from_iter(self.root().and_then(|root| input.get(root)));
        for step in self.0.iter().skip(1) {
            let mut inner = Vec::new();
            for value in values {
                match (value, *step) {
                    (Value::Array(items), Step::Each) => {
                        inner.extend(items.iter().filter(|item| !item.is_null()));
                    }
                    (Value::Array(items), Step::At(index)) => inner.extend(items.get(index)),
                    (Value::Object(methods), Step::At(index)) => {
                        let calls = methods.values().nth(index).and_then(Value::as_array);
                        inner.extend(calls.into_iter().flatten());
                    }
                    _ => {}
                }
            }
            values = inner;
        }
        values
    }
}

impl Form {
    /// The form that all the values have, if there is one. Nulls are passed over.
    pub fn of(values: &[&Value]) -> Option<Self> {
        let values = Vec::from_iter(values.iter().copied().filter(|value| !value.is_null()));
        if values.is_empty() {
            Some(Self::Unknown)
        } else if values.iter().all(|value| value.is_i64() || value.is_u64()) {
            Some(Self::Int)
        } else if values.iter().all(|value| value.is_number()) {
            Some(Self::Float)
        } else if values.iter().all(|value| value.is_boolean()) {
            Some(Self::Bool)
        } else if values.iter().all(|value| value.is_string()) {
            Some(Self::Text)
        } else {
            let lists: Vec<_> =
                values.iter().map(|value| value.as_array()).collect::<Option<_>>()?;
            let items = Vec::from_iter(lists.iter().copied().flatten());
            match Self::of(&items) {
                Some(item) => Some(Self::List(item.into())),
                None => Self::of_mixed_rows(&lists),
            }
        }
    }

    /// Rows such as `["add", 3]`.
    fn of_mixed_rows(rows: &[&Vec<Value>]) -> Option<Self> {
        let width = rows[0].len();
        if rows.iter().any(|row| row.len() != width) {
            return None;
        }
        let mut record = Record::default();
        for column in 0..width {
            let form = Self::of(&Vec::from_iter(rows.iter().map(|row| &row[column])))?;
            record.inputs.push(Input { name: String::new(), form });
        }
        Some(Self::Tuple(record))
    }

    pub fn inner(&self, step: Step) -> Option<&Self> {
        match (self, step) {
            (Self::Text, _) => Some(&Self::Character),
            (Self::List(item), _) | (Self::Nodes(_, item), Step::Each) => Some(item),
            (Self::Tuple(record) | Self::Calls(record), Step::At(index)) => {
                Some(&record.inputs.get(index)?.form)
            }
            (Self::Tuple(record), Step::Each) => Some(&record.inputs.first()?.form),
            _ => None,
        }
    }

    fn inner_mut(&mut self, step: Step) -> Option<&mut Self> {
        match (self, step) {
            (Self::List(item) | Self::Nodes(_, item), Step::Each) => Some(item),
            (Self::Tuple(record) | Self::Calls(record), Step::At(index)) => {
                Some(&mut record.inputs.get_mut(index)?.form)
            }
            _ => None,
        }
    }

    pub fn has_items(&self) -> bool {
        matches!(self, Self::List(_) | Self::Tuple(_) | Self::Nodes(..))
    }

    pub fn has_length(&self) -> bool {
        self.has_items() || matches!(self, Self::Text | Self::Calls(_))
    }

    /// Whether values of the two can be equal.
    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Float | Self::Unknown)
    }
}

impl Record {
    /// The arguments of a function, with the forms that they have in the examples.
    pub fn of_arguments(names: &[String], examples: &[Vec<Value>]) -> Option<Self> {
        let mut record = Self::default();
        for (index, name) in names.iter().enumerate() {
            let values: Vec<_> =
                examples.iter().map(|example| example.get(index)).collect::<Option<_>>()?;
            record.inputs.push(Input { name: name.clone(), form: Form::of(&values)? });
        }
        Some(record)
    }

    pub fn form(&self, place: &Place) -> Option<&Form> {
        let mut form = &self.inputs.get(place.root()?)?.form;
        for &step in &place.0[1..] {
            form = form.inner(step)?;
        }
        Some(form)
    }

    pub fn form_mut(&mut self, place: &Place) -> Option<&mut Form> {
        let mut form = &mut self.inputs.get_mut(place.root()?)?.form;
        for &step in &place.0[1..] {
            form = form.inner_mut(step)?;
        }
        Some(form)
    }

    /// Every place but the characters of strings, each before those inside it.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        self.add_places(&Place::default(), &mut places);
        places
    }

    pub fn places_where(&self, is_wanted: impl Fn(&Form) -> bool) -> Vec<Place> {
        let mut places = self.places();
        places.retain(|place| self.form(place).is_some_and(&is_wanted));
        places
    }

    /// The items inside lists of any depth, or else the place itself.
    pub fn innermost(&self, place: &Place) -> Place {
        let mut place = place.clone();
        while matches!(self.form(&place), Some(Form::List(_))) {
            place = place.each();
        }
        place
    }

    fn add_places(&self, outer: &Place, places: &mut Vec<Place>) {
        for (index, input) in self.inputs.iter().enumerate() {
            let mut place = outer.at(index);
            let mut form = &input.form;
            places.push(place.clone());
            while let Form::List(item) | Form::Nodes(_, item) = form {
                place = place.each();
                form = item;
                places.push(place.clone());
            }
            if let Form::Tuple(record) | Form::Calls(record) = form {
                record.add_places(&place, places);
            }
        }
    }

    /// The name of an input, or of a tuple's item that has one.
    pub fn own_name(&self, place: &Place) -> Option<&str> {
        let Step::At(index) = *place.0.last()? else { return None };
        let record = match self.form(&place.parent()) {
            Some(Form::Tuple(record) | Form::Calls(record)) => record,
            Some(_) => return None,
            None => self,
        };
        let name = record.inputs.get(index)?.name.as_str();
        (!name.is_empty()).then_some(name)
    }

    /// As a statement would write it: `queries[i][1]`.
    pub fn spell(&self, place: &Place) -> String {
        match (self.own_name(place), place.0.last()) {
            (Some(name), _) => name.to_owned(),
            (None, Some(Step::At(index))) => format!("{}[{index}]", self.spell(&place.parent())),
            (None, Some(Step::Each)) => {
                let outer = self.spell(&place.parent());
                format!("{outer}[{}]", if outer.ends_with(']') { 'j' } else { 'i' })
            }
            (None, None) => String::new(),
        }
    }

    /// Whether it is an argument of a method other than the constructor.
    pub fn is_method_argument(&self, place: &Place) -> bool {
        place.0.len() == 3 && self.method(place).is_some_and(|method| method > 0)
    }

    /// Which method a place is an argument of. The constructor is 0.
    pub fn method(&self, place: &Place) -> Option<usize> {
        match (&self.inputs.first()?.form, place.0.get(1)?) {
            (Form::Calls(_), Step::At(method)) => Some(*method),
            _ => None,
        }
    }
}
