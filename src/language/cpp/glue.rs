//! The code that reads a function's arguments, calls it and writes its answer, or does so for each
//! call on an object.
//!
//! It follows the user's code, so their macros apply to it. All its names are reserved ones.

use crate::language::nodes::Layout;
use crate::language::outline::Outline;
use crate::language::signature::{Class, Function, Signature, Type};

/// Nothing, for a program.
pub fn glue(signature: &Signature, outline: &Outline) -> String {
    let lines = match signature {
        Signature::Program => return String::new(),
        Signature::Function(function) => one_call(function, outline),
        Signature::Class(class) => calls(class, outline),
    };
    let codecs = String::from_iter(signature.layouts().iter().enumerate().map(codec));
    let reset = if codecs.is_empty() { "" } else { " __judge::__forget_nodes();" };
    format!("{codecs}void __judge::__enter() {{{reset}\n    {}\n}}\n", lines.join("\n    "))
}

/// The definition that LeetCode supplies. It stands before the user's code.
pub fn node_class(layout: Layout) -> String {
    let class = layout.class();
    let (include, link_type) = if layout.has_link_list() {
        ("#include <vector>\n", format!("std::vector<{class} *> "))
    } else {
        ("", format!("{class} *"))
    };
    let mut fields = String::new();
    let mut parameters = String::new();
    let mut initialisers = String::new();
    for link in layout.links() {
        fields += &format!(" {link_type}{link}{{}};");
        parameters += &format!(", {link_type}{link}");
        initialisers += &format!(", {link}({link})");
    }
    format!(
        "{include}struct {class} {{ int val{{}};{fields} {class}() {{}} {class}(int val) : val(val) {{}} \
         {class}(int val{parameters}) : val(val){initialisers} {{}} }};\n"
    )
}

fn codec((index, layout): (usize, &Layout)) -> String {
    let class = layout.class();
    let fields =
        String::from_iter(layout.links().iter().map(|link| format!(", &::{class}::{link}")));
    format!(
        "template <> struct __judge::__Codec<::{class} *> : \
         __judge::__NodeCodec<::{class}, {index}{fields}> {{}};\n"
    )
}

fn one_call(function: &Function, outline: &Outline) -> Vec<String> {
    let mut lines = Vec::new();
    let mut callee = format!("::{}", function.path("::"));
    if function.needs_object {
        lines.push(format!("auto *__object = new ::{}();", function.classes.join("::")));
        callee = format!("__object->{}", function.name);
    }
    if let Some(decoder) = &function.decoder
        && decoder.function.needs_object
    {
        let is_shared = function.needs_object && !decoder.needs_own_object;
        let new = format!("new ::{}()", function.classes.join("::"));
        lines.push(format!("auto *__decoder = {};", if is_shared { "__object" } else { &new }));
    }
    lines.push("__judge::__begin_arguments();".to_owned());
    lines.extend(call(function, &parameter_types(function, outline), &callee, Lifetime::Call));
    for position in function.answer_positions() {
        lines.push(match position {
            0 => "__judge::__write(__result);".to_owned(),
            _ => format!("__judge::__write(__argument{});", position - 1),
        });
    }
    if function.needs_object {
        lines.push("delete __object;".to_owned());
    }
    lines
}

fn calls(class: &Class, outline: &Outline) -> Vec<String> {
    let mut cases = Vec::new();
    for constructor in &class.constructors {
        let callee = format!("__object = new ::{}", class.name);
        cases.push(call(constructor, &spelt_types(constructor), &callee, Lifetime::Object));
    }
    for method in &class.methods {
        let callee = format!("__object->{}", method.name);
        cases.push(call(method, &parameter_types(method, outline), &callee, Lifetime::Call));
    }
    let mut lines = vec![
        format!("::{} *__object = nullptr;", class.name),
        "for (auto __left = __judge::__begin_calls(); __left > 0; __left--) {".to_owned(),
        "switch (__judge::__next_call()) {".to_owned(),
    ];
    for (number, case) in cases.into_iter().enumerate() {
        lines.push(format!("case {number}: {{"));
        lines.extend(case);
        lines.push("__judge::__write(__result); break; }".to_owned());
    }
    lines.push("}}".to_owned());
    lines.push("__judge::__end_calls();".to_owned());
    lines
}

/// How long arguments must last. An object may keep references to those of its constructor.
#[derive(Clone, Copy)]
enum Lifetime {
    Call,
    Object,
}

/// Reads the arguments into variables, and leaves `__result`.
fn call(function: &Function, types: &str, callee: &str, lifetime: Lifetime) -> Vec<String> {
    let mut lines = vec![format!("using __Types = {types};")];
    let mut arguments = Vec::new();
    for index in 0..function.parameters.len() {
        let name = format!("__argument{index}");
        let read = format!("__judge::__read<__Types, {index}>()");
        lines.push(match lifetime {
            Lifetime::Call => format!("auto {name} = {read};"),
            Lifetime::Object => format!("auto &{name} = *new auto({read});"),
        });
        lines.push(format!("__judge::__expose(&{name});"));
        // An argument that is part of the answer must not be moved from.
        if function.answer_positions().contains(&(index + 1)) {
            arguments.push(name);
        } else {
            arguments.push(format!("__judge::__pass<__Types, {index}>({name})"));
        }
    }
    let call = format!("{callee}({})", arguments.join(", "));
    lines.push("__judge::__start_clock();".to_owned());
    if let Some(decoder) = &function.decoder {
        let scope = if decoder.function.needs_object { "__decoder->" } else { "::" };
        lines.push(format!("auto __encoded = {call};"));
        lines.push(format!("auto __result = {scope}{}(__encoded);", decoder.function.path("::")));
    } else if function.result == Type::Nothing {
        lines.push(format!("{call};"));
        lines.push("auto __result = nullptr;".to_owned());
    } else {
        lines.push(format!("auto __result = {call};"));
    }
    lines.push("__judge::__expose(&__result);".to_owned());
    lines.push("__judge::__stop_clock();".to_owned());
    lines
}

/// The compiler is asked for them, unless the name alone is ambiguous.
fn parameter_types(function: &Function, outline: &Outline) -> String {
    let namesakes = outline
        .signatures()
        .filter(|it| it.name == function.name && it.classes == function.classes);
    if namesakes.count() > 1 {
        spelt_types(function)
    } else {
        format!("decltype(__judge::__parameters_of(&::{}))", function.path("::"))
    }
}

fn spelt_types(function: &Function) -> String {
    let types: Vec<&str> = function.parameters.iter().map(|it| it.spelling.as_str()).collect();
    format!("__judge::__Parameters<{}>", types.join(", "))
}
