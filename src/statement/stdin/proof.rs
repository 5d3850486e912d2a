//! From a layout that fits every sample to the form of the input.

use serde_json::Value;

use super::layout::{Field, Kind, Line, lone_field};
use super::samples::{self, Parsed};
use crate::statement::example::{Body, Example};
use crate::statement::model::{Expr, Fact, Form, Input, Inputs, Place, Record, Relation, Sample};

pub struct Proof {
    pub inputs: Inputs,
    /// One for each field, in order.
    pub(super) variables: Vec<Variable>,
}

pub(super) struct Variable {
    pub name: String,
    pub place: Place,
    /// How many of its subscripts choose a tuple, and so are not needed to reach its place.
    pub outer_indexes: usize,
    /// 1 where its place is the list of its repeated lines, which the page has no name for.
    pub least_indexes: usize,
}

struct Builder<'a> {
    samples: &'a [Parsed],
    joins_characters: bool,
    given: Vec<Fact>,
    variables: Vec<Variable>,
    list_count: usize,
}

/// None unless every example has this layout.
pub fn prove(layout: &[Line], examples: &[&Example]) -> Option<Proof> {
    let mut texts = Vec::new();
    for example in examples {
        let Body::Text { input, .. } = &example.body else { return None };
        texts.push(input.as_str());
    }
    if layout.is_empty() || texts.is_empty() {
        return None;
    }
    prove_with(layout, &texts, true).or_else(|| prove_with(layout, &texts, false))
}

fn prove_with(layout: &[Line], texts: &[&str], joins_characters: bool) -> Option<Proof> {
    let samples = texts.iter().map(|text| samples::read(layout, text, joins_characters));
    let samples: Vec<Parsed> = samples.collect::<Option<_>>()?;
    let mut builder = Builder {
        samples: &samples,
        joins_characters,
        given: Vec::new(),
        variables: Vec::new(),
        list_count: 0,
    };
    let record = builder.record(layout, &Place::default(), 0)?;
    let mut examples = Vec::new();
    for (index, (text, sample)) in texts.iter().zip(&samples).enumerate() {
        examples.push(Sample {
            name: format!("example {}", index + 1),
            text: (*text).to_owned(),
            values: typed_items(&record, &sample.values),
        });
    }
    let inputs = Inputs { record, given: builder.given, examples };
    Some(Proof { inputs, variables: builder.variables })
}

impl Proof {
    /// Where the values of a field are: the list, if it has a count or a line to itself.
    pub fn place(&self, name: &str) -> Option<&Place> {
        self.variables.iter().find(|variable| variable.name == name).map(|found| &found.place)
    }
}

impl Builder<'_> {
    fn record(&mut self, layout: &[Line], outer: &Place, indexes: usize) -> Option<Record> {
        let mut inputs = Vec::new();
        let mut entries = Vec::new();
        for line in layout {
            match line {
                Line::Fields(fields) => {
                    for field in fields {
                        let place = outer.at(inputs.len());
                        let form = self.field(field, &place)?;
                        self.add_variable(field, place, indexes, 0);
                        inputs.push(Input { name: field.name.clone(), form });
                    }
                    entries.push(Vec::from_iter(fields.iter().map(|it| &*it.name)).join(" "));
                }
                Line::Repeated(count, body) | Line::Tests(count, body) => {
                    let place = outer.at(inputs.len());
                    self.add_length(&place, count)?;
                    let (name, item) = self.repeated(line, body, &place, indexes)?;
                    entries.push(if item.has_items() {
                        name.clone()
                    } else {
                        format!("{name}...")
                    });
                    inputs.push(Input { name, form: Form::List(item.into()) });
                }
            }
        }
        Some(Record { inputs, lines: Some(entries) })
    }

    /// The name of the list, and the form of its items.
    fn repeated(
        &mut self,
        line: &Line,
        body: &[Line],
        list: &Place,
        indexes: usize,
    ) -> Option<(String, Form)> {
        if let Some(field) = lone_field(line) {
            let item = self.field(field, &list.each())?;
            self.add_variable(field, list.clone(), indexes, 1);
            return Some((field.name.clone(), item));
        }
        let is_tests = matches!(line, Line::Tests(..));
        let mut tuple = self.record(body, &list.each(), indexes + usize::from(!is_tests))?;
        if is_tests && self.samples.iter().all(|sample| sample.has_spaced_tests) {
            tuple.lines.as_mut()?.insert(0, String::new());
        } else if let [Line::Fields(fields)] = body
            && fields.iter().all(|field| field.count.is_none())
            && !is_tests
        {
            tuple.lines = None;
        }
        self.list_count += usize::from(!is_tests);
        let name = match self.list_count {
            _ if is_tests => "tests".to_owned(),
            1 => "rows".to_owned(),
            count => format!("rows{count}"),
        };
        Some((name, Form::Tuple(tuple)))
    }

    fn field(&mut self, field: &Field, place: &Place) -> Option<Form> {
        let Some(count) = &field.count else { return self.word(field.kind, place) };
        self.add_length(place, count)?;
        if field.kind != Kind::Characters {
            return Some(Form::List(self.word(field.kind, &place.each())?.into()));
        }
        if self.joins_characters {
            return Some(Form::Text);
        }
        let item = self.single(Kind::Any, &place.each())?;
        if item == Form::Text {
            self.add_length(&place.each(), &Expr::Number(1))?;
        }
        Some(Form::List(item.into()))
    }

    /// A layout cannot hold an empty string, unless a count says that it is empty.
    fn word(&mut self, kind: Kind, place: &Place) -> Option<Form> {
        let form = self.single(kind, place)?;
        if form == Form::Text {
            self.given.push(Fact::Compare(Expr::Number(1), Relation::AtMost, Expr::length(place)));
        }
        Some(form)
    }

    fn single(&self, kind: Kind, place: &Place) -> Option<Form> {
        let values = self.samples.iter().flat_map(|sample| place.values(&sample.values));
        let words = Vec::from_iter(values.filter_map(Value::as_str));
        match kind {
            Kind::Text | Kind::Characters => Some(Form::Text),
            _ if words.iter().all(|word| is_int(word)) => Some(Form::Int),
            _ if words.iter().all(|word| is_int(word) || is_decimal(word)) => Some(Form::Float),
            _ if kind == Kind::Any || words.iter().all(|word| is_digits(word)) => Some(Form::Text),
            _ => None,
        }
    }

    fn add_variable(&mut self, field: &Field, place: Place, outer: usize, least: usize) {
        let name = field.name.clone();
        self.variables.push(Variable { name, place, outer_indexes: outer, least_indexes: least });
    }

    fn add_length(&mut self, place: &Place, count: &Expr) -> Option<()> {
        let count = self.resolve(count, place)?;
        self.given.push(Fact::Compare(Expr::length(place), Relation::Equal, count));
        Some(())
    }

    /// None if the count names a field that has many values where the list stands.
    fn resolve(&self, count: &Expr, list: &Place) -> Option<Expr> {
        match count {
            Expr::Unknown(name) => {
                let variable = self.variables.iter().find(|variable| variable.name == *name)?;
                let is_single =
                    variable.least_indexes == 0 && list.is_within(&variable.place.parent());
                is_single.then(|| Expr::value(&variable.place))
            }
            Expr::Apply(operator, sides) => {
                let left = self.resolve(&sides[0], list)?;
                Some(Expr::apply(*operator, left, self.resolve(&sides[1], list)?))
            }
            other => Some(other.clone()),
        }
    }
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number past 64 bits is left to be a string of digits.
fn is_int(word: &str) -> bool {
    is_integer(word) && word.parse::<i64>().is_ok()
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    is_digits(digits) && (digits == "0" || !digits.starts_with('0'))
}

fn is_decimal(word: &str) -> bool {
    word.split_once('.').is_some_and(|(whole, fraction)| is_integer(whole) && is_digits(fraction))
}

fn typed_items(record: &Record, values: &[Value]) -> Vec<Value> {
    record.inputs.iter().zip(values).map(|(input, value)| typed(&input.form, value)).collect()
}

fn typed(form: &Form, value: &Value) -> Value {
    match (form, value) {
        (Form::Int, Value::String(word)) if let Ok(number) = word.parse::<i64>() => number.into(),
        (Form::Float, Value::String(word)) if let Ok(number) = word.parse::<f64>() => number.into(),
        (Form::List(item), Value::Array(items)) => items.iter().map(|it| typed(item, it)).collect(),
        (Form::Tuple(record), Value::Array(items)) => typed_items(record, items).into(),
        _ => value.clone(),
    }
}
