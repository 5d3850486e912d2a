//! The `main` that reads a function's arguments, calls it and writes its answer, or does so for
//! each call on an object.

use crate::language::nodes::Layout;
use crate::language::signature::{Class, Decoder, Function, Signature, Type};

pub fn glue(signature: &Signature) -> String {
    let lines = match signature {
        Signature::Program => return String::new(),
        Signature::Function(function) => match &function.decoder {
            Some(decoder) => round_trip(function, decoder),
            None => one_call(function),
        },
        Signature::Class(class) => calls(class),
    };
    let nodes = String::from_iter(signature.layouts().iter().enumerate().map(node_trait));
    format!(
        "{nodes}fn main() {{ __judge::serve(|__call| {{\n    {}\n}}) }}\n",
        lines.join("\n    ")
    )
}

/// The definition that LeetCode supplies. It has no `Node` for Rust, so that is like `TreeNode`.
pub fn node_struct(layout: Layout) -> String {
    let class = layout.class();
    let link = match layout {
        Layout::List => format!("Option<Box<{class}>>"),
        _ => format!("Option<::std::rc::Rc<::std::cell::RefCell<{class}>>>"),
    };
    let link = if layout.has_link_list() { format!("Vec<{link}>") } else { link };
    let fields = each_link(layout, &format!("pub LINK: {link}, "));
    let defaults = each_link(layout, "LINK: Default::default(), ");
    format!(
        "#[derive(Clone, Debug, PartialEq, Eq)] pub struct {class} {{ pub val: i32, {fields}}}\n\
         impl {class} {{ pub fn new(val: i32) -> Self {{ Self {{ val, {defaults}}} }} }}\n"
    )
}

/// The text once for each link field, with its name in place of `LINK`.
fn each_link(layout: Layout, text: &str) -> String {
    layout.links().iter().map(|link| text.replace("LINK", link)).collect()
}

fn node_trait((index, &layout): (usize, &Layout)) -> String {
    let class = layout.class();
    let count = if layout.has_link_list() { None } else { Some(layout.links().len()) };
    let defaults = each_link(layout, "LINK: Default::default(), ");
    let read = each_link(layout, "self.LINK = __judge::Field::read(links); ");
    let note = each_link(layout, "__judge::Field::note(&self.LINK, search); ");
    format!(
        "impl __judge::Node for {class} {{
    const LAYOUT: u8 = {index};
    const LINKS: Option<usize> = {count:?};
    fn with_value(reader: &mut __judge::Reader) -> Self {{
        Self {{ val: __judge::Decode::decode(reader), {defaults}}}
    }}
    fn write_value(&self, writer: &mut __judge::Writer) {{ __judge::Encode::encode(&self.val, writer) }}
    fn read_links(&mut self, links: &mut __judge::Links) {{ {read}}}
    fn note_links(&self, search: &mut __judge::Search) {{ {note}}}
}}\n"
    )
}

fn one_call(function: &Function) -> Vec<String> {
    let callee = if function.needs_object {
        format!("{} {{}}.{}", function.classes.join("::"), function.name)
    } else {
        function.path("::")
    };
    let mut lines = call(function, &callee, None);
    for position in function.answer_positions() {
        lines.push(match position {
            0 => "__call.answer(&__result);".to_owned(),
            _ => format!("__call.answer(&*__argument{});", position - 1),
        });
    }
    lines
}

fn round_trip(encoder: &Function, decoder: &Decoder) -> Vec<String> {
    let mut lines = Vec::new();
    let new = format!("let mut __object = {}::new();", encoder.classes.join("::"));
    if encoder.needs_object || decoder.function.needs_object {
        lines.push(new.clone());
    }
    lines.push("let __argument = __call.read();".to_owned());
    lines.push("__call.start_clock();".to_owned());
    lines.push(format!("let __encoded = {};", call_with(encoder, "__argument")));
    if decoder.function.needs_object && decoder.needs_own_object {
        lines.push(new);
    }
    let is_lent = decoder.function.parameters.iter().any(|it| it.spelling.starts_with('&'));
    let encoded = if is_lent { "&__encoded" } else { "__encoded" };
    lines.push(format!("let __result = {};", call_with(&decoder.function, encoded)));
    lines.push("__call.stop_clock();".to_owned());
    lines.push("__call.answer(&__result);".to_owned());
    lines
}

fn call_with(function: &Function, argument: &str) -> String {
    let object = if function.needs_object { "&mut __object, " } else { "" };
    format!("::std::hint::black_box({}({object}{argument}))", function.path("::"))
}

fn calls(class: &Class) -> Vec<String> {
    let mut arms = Vec::new();
    for constructor in &class.constructors {
        let end = "__object = Some(__result); __call.answer(&());".to_owned();
        arms.push([call(constructor, &constructor.path("::"), None), vec![end]].concat());
    }
    for method in &class.methods {
        let object = Some("__object.as_mut().unwrap()");
        let end = "__call.answer(&__result);".to_owned();
        arms.push([call(method, &method.path("::"), object), vec![end]].concat());
    }
    let mut lines = vec![
        "let mut __object = None;".to_owned(),
        "for _ in 0..__call.begin_calls() { match __call.next_call() {".to_owned(),
    ];
    for (number, arm) in arms.into_iter().enumerate() {
        lines.push(format!("{number} => {{ {} }}", arm.join(" ")));
    }
    lines.push("_ => unreachable!(), } }".to_owned());
    lines.push("::std::mem::forget(__object);".to_owned());
    lines
}

/// Reads the arguments, and leaves `__result`.
fn call(function: &Function, callee: &str, object: Option<&str>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut arguments = Vec::from_iter(object.map(str::to_owned));
    for (index, parameter) in function.parameters.iter().enumerate() {
        let name = format!("__argument{index}");
        if !function.answer_positions().contains(&(index + 1)) {
            lines.push(format!("let {name} = __call.read();"));
            arguments.push(format!("::std::hint::black_box({name})"));
            continue;
        }
        // Known to be a reference, it is only lent to the call, and can be written afterwards.
        lines.push(format!("let {name}: &mut _ = __call.read();"));
        let is_lent = parameter.spelling.starts_with('&');
        arguments.push(if is_lent { name } else { format!("Clone::clone(&*{name})") });
    }
    let call = format!("{callee}({}){}", arguments.join(", "), collecting(function));
    lines.push("__call.start_clock();".to_owned());
    lines.push(format!("let __result = ::std::hint::black_box({call});"));
    lines.push("__call.stop_clock();".to_owned());
    lines
}

/// What follows a call, so that an iterator becomes a list.
pub fn collecting(function: &Function) -> &'static str {
    if function.result == Type::Iterator { ".collect::<Vec<_>>()" } else { "" }
}
