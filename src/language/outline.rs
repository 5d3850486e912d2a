//! The functions that a source file defines. Enough to find an entry point, and no parser.

use std::ops::Range;

use super::regex;

#[derive(Default)]
pub struct Outline {
    /// The text without comments and strings, at the same offsets.
    pub code: String,
    pub functions: Vec<Function>,
    pub reads_stdin: bool,
    /// Whether running it as a program would do anything.
    pub has_main: bool,

    /// Its braces do not balance, so only the compiler can say more.
    pub is_broken: bool,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// The classes around it, outermost first.
    pub classes: Vec<String>,
    pub is_public: bool,
    /// What stands between its brackets.
    pub parameters: String,
    /// All that says what it takes and gives.
    pub signature: String,
    /// From its name to its end.
    pub span: Range<usize>,
}

impl Function {
    /// `solution = ...` in a script, of which nothing is known but its name.
    pub fn assigned(code: &str) -> Option<Self> {
        let name = regex!(r"(?m)^(?:(?:export |const |let |var )*)(solution)\s*=[^=]")
            .captures(code)?
            .get(1)?;
        Some(Self {
            name: name.as_str().to_owned(),
            classes: Vec::new(),
            is_public: true,
            parameters: "*any".to_owned(),
            signature: String::new(),
            span: name.range(),
        })
    }
}

/// The code with the expressions inside these strings put back: `text` is what it was blanked from.
pub fn with_interpolations(mut code: String, text: &str, strings: &regex_lite::Regex) -> String {
    let is_commented = |at: usize| {
        let line = text[..at].rsplit('\n').next().unwrap_or_default();
        line.trim_start().starts_with(['#', '/', '*'])
    };
    let expression = regex!(r"\{([\w .,()\[\]=*+-]*)");
    for string in strings.find_iter(text).filter(|string| !is_commented(string.start())) {
        for found in expression.captures_iter(string.as_str()).filter_map(|found| found.get(1)) {
            let place = string.start() + found.start()..string.start() + found.end();
            code.replace_range(place, &found.as_str().replace(['(', ')'], " "));
        }
    }
    code
}

/// What stands between the bracket at `open` and its partner.
pub fn bracketed(code: &str, open: usize) -> &str {
    let mut depth = 0;
    let close = code[open..].find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth <= 0
    });
    close.and_then(|close| code.get(open + 1..open + close)).unwrap_or_default()
}

enum Scope {
    Class { name: String, is_public: bool },
    Function(usize),
    Other,
}

impl Outline {
    /// For languages with braces. `is_public` decides for a member from its header, given whether
    /// a C++ access label or default has made it so.
    pub fn of_braces(code: String, is_public: fn(&str, bool) -> bool) -> Self {
        let mut outline = Self::default();
        let mut scopes: Vec<Scope> = Vec::new();
        let (mut start, mut brackets) = (0, 0);
        for (at, mark) in code.match_indices(['{', '}', ';', '[', ']']) {
            brackets += i32::from(mark == "[") - i32::from(mark == "]");
            if matches!(mark, "[" | "]") || (mark == ";" && brackets > 0) {
                continue;
            }
            let header = &code[start..at];
            if let Some(Scope::Class { is_public, .. }) = scopes.last_mut()
                && let Some(label) =
                    regex!(r"\b(public|private|protected)\s*:").captures_iter(header).last()
            {
                *is_public = &label[1] == "public";
            }
            match mark {
                "{" => scopes.push(outline.open(&scopes, header, start, is_public)),
                "}" => match scopes.pop() {
                    Some(Scope::Function(index)) => outline.functions[index].span.end = at,
                    Some(_) => {}
                    None => outline.is_broken = true,
                },
                _ => {}
            }
            start = at + 1;
        }
        outline.is_broken |= !scopes.is_empty();
        outline.has_main = regex!(r"\bmain\s*\(").is_match(&code);
        Self { code, ..outline }
    }

    /// The scope that a brace opens after `header`, which starts at `offset`.
    fn open(
        &mut self,
        scopes: &[Scope],
        header: &str,
        offset: usize,
        is_public: fn(&str, bool) -> bool,
    ) -> Scope {
        let mut classes = Vec::new();
        let mut labelled_public = true;
        for scope in scopes {
            let Scope::Class { name, is_public } = scope else { return Scope::Other };
            classes.push(name.clone());
            labelled_public = *is_public;
        }
        let class = regex!(r"\b(class|struct|impl|interface|enum)\s+([^\s<:(){}]+)[^()]*$");
        if let Some(found) = class.captures(header) {
            return Scope::Class { name: found[2].to_owned(), is_public: &found[1] != "class" };
        }
        if let Some(record) = regex!(r"\brecord\s+([^\s<(]+)\s*[<(]").captures(header) {
            return Scope::Class { name: record[1].to_owned(), is_public: true };
        }
        let named = regex!(r"([^\s<>:(){}\[\]*&=,#!]+)\s*(?:<[^()]*>)?\s*\(").captures_iter(header);
        let is_name = |name: &str| !name.starts_with('_') && name != "pub";
        let found = named
            .filter_map(|found| found.get(1).zip(found.get(0)))
            .find(|(name, _)| is_name(name.as_str()));
        let Some((name, call)) = found.filter(|(name, _)| !header[..name.start()].contains('='))
        else {
            return Scope::Other;
        };
        self.functions.push(Function {
            name: name.as_str().to_owned(),
            is_public: classes.is_empty() || is_public(header, labelled_public),
            classes,
            parameters: bracketed(header, call.end() - 1).to_owned(),
            signature: header.to_owned(),
            span: offset + name.start()..offset + header.len(),
        });
        Scope::Function(self.functions.len() - 1)
    }

    /// Where the code has `name` as a whole word.
    pub fn mentions<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        self.code.match_indices(name).map(|(at, _)| at).filter(move |&at| {
            !self.code[..at].ends_with(is_letter)
                && !self.code[at + name.len()..].starts_with(is_letter)
        })
    }
}
