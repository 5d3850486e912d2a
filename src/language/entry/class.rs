//! Finds the class whose methods a design problem calls.

use crate::language::outline::{Defined, Outline};
use crate::language::sample::Clues;
use crate::language::signature::{Class, Function, Type, Typing};

/// The names by which the languages and their libraries draw random numbers.
#[rustfmt::skip]
const RANDOM: &[&str] = &[
    "choice", "choices", "gen_range", "getrandbits", "nextDouble", "nextInt", "rand", "randint",
    "random", "random_range", "random_shuffle", "randrange", "sample", "shuffle", "uniform",
    "uniform_int_distribution", "uniform_real_distribution", "mt19937", "rng", "Random",
    "Intn", "shuffled",
];

/// The class that the cases name, or else the one that has all the methods that they call.
pub fn called(outline: &Outline, clues: &Clues) -> Option<Class> {
    let wanted = clues.class()?;
    let mut classes: Vec<Class> = names(outline).map(|name| read(outline, name, clues)).collect();
    let called = clues.methods();
    let namesake = classes.iter().position(|class| class.name.eq_ignore_ascii_case(wanted));
    let with_methods = classes.iter().rposition(|class| {
        !called.is_empty() && called.keys().all(|name| class.method(name).is_some())
    });
    Some(classes.swap_remove(namesake.or(with_methods)?))
}

/// The last class with methods. Those before it are usually its parts.
pub fn last(outline: &Outline, clues: &Clues) -> Option<Class> {
    Some(read(outline, names(outline).next_back()?, clues))
}

fn names(outline: &Outline) -> impl DoubleEndedIterator<Item = &String> {
    let mut names = Vec::new();
    for function in outline.signatures() {
        if let [name] = &function.classes[..]
            && function.needs_object
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    names.into_iter()
}

fn read(outline: &Outline, name: &str, clues: &Clues) -> Class {
    let mut class = Class {
        name: name.to_owned(),
        respells_methods: outline.respells_methods,
        without_result: clues.methods_without_result(),
        ..Class::default()
    };
    let called = clues.methods();
    class
        .constructors
        .extend(outline.constructors.iter().filter(|it| it.classes == [name]).cloned());
    let mut members: Vec<&Defined> =
        outline.functions.iter().filter(|it| it.function.classes == [name]).collect();
    members.sort_by_key(|member| !member.is_public);
    for member in &members {
        let method = &member.function;
        let is_called = called.keys().any(|name| class.is_called(method, name));
        if is_constructor(outline, method) {
            class.constructors.push(Function {
                result: Type::Nothing,
                in_place: None,
                ..method.clone()
            });
        } else if outline.is_callable(member) && (is_called || has_plain_types(method)) {
            class.methods.push(Function { in_place: None, ..method.clone() });
            let reached = outline.reached_from(member.code.clone());
            if RANDOM.iter().any(|name| reached.uses_without_assigning(name)) {
                class.random.insert(method.name.clone());
            }
        }
    }
    if class.constructors.is_empty() {
        let typing = members.first().map(|member| member.function.typing).unwrap_or_default();
        class.constructors.push(Function {
            name: name.to_owned(),
            classes: vec![name.to_owned()],
            result: Type::Nothing,
            // It may be inherited.
            is_variadic: typing != Typing::Static,
            typing,
            ..Function::default()
        });
    }
    class
}

fn is_constructor(outline: &Outline, method: &Function) -> bool {
    if outline.is_script {
        matches!(method.name.as_str(), "__init__" | "constructor")
    } else {
        method.name == "new"
    }
}

/// The glue for a helper might not compile if it is a template, or takes a type of the file's own.
/// A design's nodes are often its own too, under LeetCode's names.
fn has_plain_types(method: &Function) -> bool {
    let mut types = method.types().map(Type::innermost);
    method.typing != Typing::Static || !types.any(|it| matches!(it, Type::Unknown | Type::Node(_)))
}
