//! The table of a call sequence.

use super::record::RecordSpec;
use super::{Compiler, Declared, FieldError, RecordError, keys};
use crate::shape::bound::is_name;
use crate::shape::kind::{Calls, Kind, Method};
use crate::shape::scope::Scope;
use crate::shape::spec::{InputSpec, MethodSpec, Type};
use crate::shape::{Shape, quote};

/// The whole input: the arguments of the constructor, and then the calls.
pub(super) fn class(
    name: &str,
    spec: &InputSpec,
    conditions: &[String],
) -> Result<Shape, FieldError> {
    if !is_name(name) {
        return Err(FieldError::BadName);
    }
    keys::check(spec)?;
    let class = spec.class.clone().ok_or(FieldError::Missing("class", "\"LRUCache\""))?;
    check_name(&class)?;
    let outermost = Compiler { scope: &Scope::empty() };
    let constructor = spec.constructor.as_deref().unwrap_or_default();
    let mut declared = outermost.declare(constructor).map_err(in_constructor)?;
    let calls = Compiler { scope: &declared.scope }.calls(spec)?;
    declared.scope.push(Declared::new(name.to_owned(), Kind::Calls(calls)));
    declared.order.push(constructor.len());
    let conditions = &[conditions, &spec.r#where.0].concat();
    let record = declared.into_record(&RecordSpec { conditions, ..RecordSpec::of(constructor) });
    Ok(Shape::of_record(record.map_err(in_constructor)?, Some(class)))
}

fn in_constructor(cause: RecordError) -> FieldError {
    FieldError::Within { name: "constructor".to_owned(), cause }
}

impl Compiler<'_> {
    fn calls(&self, spec: &InputSpec) -> Result<Calls, FieldError> {
        let mut methods: Vec<Method> = Vec::new();
        for method in spec.methods.iter().flatten() {
            if methods.iter().any(|earlier| earlier.name == method.name) {
                return Err(FieldError::RepeatedMethod(method.name.clone()));
            }
            methods.push(self.method(method)?);
        }
        if methods.is_empty() {
            return Err(FieldError::Missing("methods", "[{ name = \"pop\" }]"));
        }
        if methods.iter().any(|method| method.needs_item)
            && !methods.iter().any(|method| method.adds && !method.needs_item)
        {
            return Err(FieldError::NothingAdds);
        }
        Ok(Calls { len: self.length_span("len", &spec.len)?, methods })
    }

    fn method(&self, spec: &MethodSpec) -> Result<Method, FieldError> {
        check_name(&spec.name)?;
        let mut arguments = spec.arguments.clone();
        let mut trends = Vec::new();
        for argument in &mut arguments {
            // On any other type the key stays, and is refused.
            let is_int = argument.r#type == Type::Int;
            trends.push(if is_int { argument.over_calls.take() } else { None });
        }
        let arguments = self
            .record(&RecordSpec::of(&arguments))
            .map_err(|cause| FieldError::Within { name: spec.name.clone(), cause })?;
        Ok(Method {
            name: spec.name.clone(),
            arguments,
            trends,
            adds: spec.adds,
            removes: spec.removes,
            needs_item: spec.needs_item,
        })
    }
}

fn check_name(name: &str) -> Result<(), FieldError> {
    if is_name(name) { Ok(()) } else { Err(FieldError::NotAnIdentifier(quote(name))) }
}
