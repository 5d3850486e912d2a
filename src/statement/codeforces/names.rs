//! The names in a declaration: "n and k", "xi, yi", "a1, a2, …, an".

use crate::statement::contest::{ASIDE, is_small_word};
use crate::statement::grammar::{Class, Token, is_relation, tokens};
use crate::statement::model::Expr;
use crate::statement::stdin::{count, is_index};

/// What is known where a declaration stands.
#[derive(Clone, Default)]
pub struct Context {
    pub declared: Vec<String>,
    /// The words of the sentence's asides.
    pub bounded: Vec<String>,
    /// Whether the line is one of several, so that its names take a subscript.
    pub is_repeated: bool,
}

pub struct Run {
    pub name: String,
    pub first_index: i128,
    pub count: Option<Expr>,
    pub last_index: Option<String>,
    pub is_flat: bool,
    /// In tokens.
    pub length: usize,
}

impl Context {
    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.iter().any(|declared| declared == name)
    }

    pub fn is_in_aside(&self, name: &str) -> bool {
        self.bounded.iter().any(|word| word == name)
    }

    fn is_name(&self, token: &Token) -> bool {
        let text = &token.text;
        let is_short =
            text.len() <= 2 || text.contains(|it: char| it.is_ascii_digit() || it == '_');
        let is_item = text.len() <= 4 && text.ends_with('i');
        token.class == Class::Word
            && text.is_ascii()
            && (is_short || is_item || self.is_in_aside(text))
            && (!is_small_word(token) || self.is_in_aside(text))
    }

    /// For values that are not named right after their noun: the new names in the asides, in
    /// the order of the text. None unless there are just so many.
    pub fn undeclared(&self, text: &[Token], wanted: usize, is_exact: bool) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for word in &self.bounded {
            let is_new =
                !self.is_declared(word) && !self.is_declared(&stem(word, true)) && !is_index(word);
            if is_new && word.len() <= 3 && !names.contains(word) {
                names.push(word.clone());
            }
        }
        names.sort_by_key(|name| text.iter().position(|token| token.text == *name));
        if names.len() != wanted && is_exact {
            names.clear();
        }
        names
    }
}

/// `nk` as `n * k`, and `n2` as `n * n`.
pub fn with_products(written: &[Token], context: &Context) -> Vec<Token> {
    let mut all = Vec::new();
    for token in written {
        match token.text.split_at_checked(1) {
            Some((left, right))
                if context.is_declared(left)
                    && context.is_declared(right)
                    && !is_small_word(token) =>
            {
                all.extend(tokens(&format!("{left}*{right}")));
            }
            Some((base, "2")) if context.is_declared(base) && !context.is_declared(&token.text) => {
                all.extend(tokens(&format!("{base}*{base}")));
            }
            _ => all.push(token.clone()),
        }
    }
    all
}

/// Without its subscripts.
pub fn stem(name: &str, takes_index: bool) -> String {
    let mut stem = name;
    for indexes in [['j', 'k'], ['i', 'i']] {
        if takes_index && stem.len() > 1 {
            stem = stem.strip_suffix(indexes).unwrap_or(stem);
        }
    }
    stem.trim_end_matches('_').to_owned()
}

/// The names at the start, and how many tokens they take.
pub fn list(tokens: &[Token], most: usize, context: &Context) -> (Vec<String>, usize) {
    let mut names = Vec::new();
    let mut length = 0;
    while names.len() < most {
        let gap = tokens[length..].iter().take_while(|it| it.is_any(&[",", "and", ASIDE])).count();
        let at = length + if names.is_empty() { 0 } else { gap };
        let Some(name) = tokens.get(at).filter(|token| context.is_name(token)) else { break };
        let next = tokens.get(at + 1);
        let is_article = name.is("a") && next.is_some_and(is_after_article);
        if is_article
            || names.contains(&name.text)
            || next.is_some_and(|it| it.is("-") && !it.is_spaced)
        {
            break;
        }
        names.push(name.text.clone());
        length = at + 1;
        // The second subscript of `ai,j`.
        if let [comma, index, ..] = &tokens[length..]
            && comma.is(",")
            && index.is("j")
            && name.text.ends_with('i')
        {
            length += 2;
        }
    }
    if !names.is_empty() && tokens.get(length).is_some_and(|next| next.is(")")) {
        length += 1;
    }
    (names, length)
}

fn is_separator(token: &Token) -> bool {
    token.is(",") || is_relation(token)
}

fn is_after_article(token: &Token) -> bool {
    let follows_name = token.text.ends_with("ing") && !token.is("string")
        || token.is_any(&["that", "which", "where", "with", "separated"]);
    token.class == Class::Word && token.text.len() > 2 && !is_small_word(token) && !follows_name
}

/// `a1, a2, …, an`, `p2 … pn` or `ai,1, …, ai,m` at the start.
pub fn run(written: &[Token], context: &Context) -> Option<Run> {
    let first = written.first().filter(|first| first.class == Class::Word)?;
    let (base, index) = match written {
        [_, comma, index, ..] if comma.is(",") && index.class == Class::Number => {
            (&*first.text, &*index.text)
        }
        _ => first.text.split_at_checked(first.text.len() - 1)?,
    };
    let first_index = index.parse().ok().filter(|index| (0..=2).contains(index))?;
    let name = stem(base, context.is_repeated || base == first.text);
    let name = if base == first.text { name.trim_end_matches(['1', '2']) } else { &name };
    let is_part = |token: &Token| {
        is_separator(token) || token.class == Class::Number || token.text.starts_with(name)
    };
    let dots = written.iter().take(16).position(|token| !is_part(token))?;
    if name.is_empty() || !written[dots].is("..") {
        return None;
    }
    let last = dots + 1 + usize::from(is_separator(written.get(dots + 1)?));
    let mut subscript = tokens(written.get(last)?.text.strip_prefix(base)?);
    let mut length = last + 1;
    if base == first.text && subscript.is_empty() {
        subscript.push(written.get(last + 2)?.clone());
        length += 2;
    }
    while let [sign, operand, ..] = &written[length..]
        && sign.is_any(&["-", "+", "*", "^"])
        && (operand.class == Class::Number || context.is_declared(&operand.text))
    {
        subscript.extend([sign.clone(), operand.clone()]);
        length += 2;
    }
    let last_index = subscript.first().map(|index| index.text.clone());
    let subscript = with_products(&subscript, context);
    let is_known =
        subscript.iter().all(|it| it.class != Class::Word || context.is_declared(&it.text));
    let count =
        if is_known { count(&subscript).map(|last| last.plus(1 - first_index)) } else { None };
    Some(Run {
        name: name.to_owned(),
        first_index,
        count,
        last_index,
        is_flat: name == base && base != first.text,
        length,
    })
}
