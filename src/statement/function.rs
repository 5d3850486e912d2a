//! The input of a function, as the examples show it.

use serde_json::Value;

use super::example::{Body, Example};
use super::model::{Inputs, Record, Sample};

pub const NO_STATEMENT: &str =
    "assumed: the statement, which was not pasted, promises nothing more";

pub struct Arguments {
    /// From the first example that has any.
    pub names: Vec<String>,
    pub samples: Vec<Sample>,
}

/// Each error is a clause that says why the input's form is unknown.
impl Arguments {
    pub fn of(examples: &[&Example]) -> Result<Self, String> {
        let mut all = Self { names: Vec::new(), samples: Vec::new() };
        for (number, example) in (1..).zip(examples) {
            let Body::Call { names, arguments, .. } = &example.body else { continue };
            let values: Result<_, _> =
                arguments.iter().map(|json| serde_json::from_str(json)).collect();
            let values = values.map_err(|_| format!("example {number} is not JSON"))?;
            all.samples.push(Sample::of_arguments(format!("example {number}"), values));
            if all.names.is_empty() {
                all.names.clone_from(names);
            }
        }
        Ok(all)
    }

    pub fn into_inputs(self) -> Result<Inputs, String> {
        if self.names.is_empty() {
            return Err("the examples do not name their arguments".into());
        }
        let values: Vec<Vec<Value>> = self.samples.iter().map(|one| one.values.clone()).collect();
        let record = Record::of_arguments(&self.names, &values)
            .ok_or("an argument has values of several types")?;
        Ok(Inputs { record, given: Vec::new(), examples: self.samples })
    }
}
