//! Finding the sentences that say what a line of the input holds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::group::{self, Group, amount};
use super::names::Context;
use crate::statement::contest::{ASIDE, Line, Mention, is_small_word, pattern, split_asides};
use crate::statement::grammar::{Class, Pattern, Token, has, is_relation};
use crate::statement::model::Expr;
use crate::statement::stdin::Kind;

/// A longer Input section is not a plain layout.
const MAX_SENTENCES: usize = 60;

/// What lines of text are called.
const TEXT_WORDS: [&str; 12] = [
    "grid", "field", "map", "board", "table", "maze", "picture", "matrix", "strings", "words",
    "names", "string",
];

#[derive(Clone, Debug)]
pub struct Declaration {
    /// The index of its sentence.
    pub sentence: usize,
    pub position: Position,
    /// The words before the first group.
    pub lead: Vec<Token>,
    /// None if it only announces lines: "The next m lines describe the edges."
    pub groups: Vec<Group>,
    /// Whether it speaks of test cases.
    pub names_tests: bool,
    /// Whether an aside has the length of a string, as `|s|`.
    pub bounds_length: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    /// The next line.
    Next,
    /// So many lines.
    Several(Expr),
    /// Each of the lines that were announced before.
    Each,
}

static TESTS: LazyLock<Mention> = LazyLock::new(|| {
    Mention::new(
        "test case|test cases|testcase|testcases|tests|cases|(each|the) case|sets of|data sets\
         |input sets|test - cases",
    )
});

/// A name that is declared twice is changed where it came first, so that each has one meaning.
pub fn find(lines: &mut [Line]) -> Vec<Declaration> {
    let mut found: Vec<Declaration> = Vec::new();
    let mut context = Context::default();
    for sentence in 0..lines.len().min(MAX_SENTENCES) {
        context.bounded = bounded_names(&lines[sentence..]);
        let Some(mut declaration) = declaration(&lines[sentence].tokens, &context, found.last())
        else {
            continue;
        };
        declaration.sentence = sentence;
        if declaration.position == Position::Each
            && let Some(announced) = found.last_mut()
        {
            // It says more exactly what those lines hold.
            let replaced = std::mem::take(&mut announced.groups);
            context.declared.retain(|name| !replaced.iter().any(|it| it.names.contains(name)));
            announced.lead.extend(replaced.into_iter().flat_map(|it| [it.words, it.tail].concat()));
            declaration.position = announced.position.clone();
        }
        for name in declaration.groups.iter().flat_map(|group| &group.names) {
            if context.is_declared(name) {
                let mut other = format!("{name}0");
                while context.is_declared(&other) {
                    other.push('0');
                }
                rename(&mut lines[..sentence], &mut found, name, &other);
                context.declared.push(other);
            }
            context.declared.push(name.clone());
        }
        found.push(declaration);
    }
    fill_announced(&mut found, &context);
    found
}

/// The words in the asides of the first sentence, or else of one that goes on about the same line.
fn bounded_names(lines: &[Line]) -> Vec<String> {
    let mut asides = split_asides(&lines[0].tokens).asides;
    if let Some(next) = lines.get(1)
        && asides.is_empty()
        && !has(&next.tokens, &["line", "lines", "case"])
    {
        asides = split_asides(&next.tokens).asides;
    }
    let mut names = Vec::new();
    for aside in &asides {
        for (index, token) in aside.iter().enumerate() {
            // Before a sign, `by` is no English word.
            let is_compared = aside.get(index + 1).is_some_and(is_relation);
            if token.class == Class::Word && (is_compared || !is_small_word(token)) {
                names.push(token.text.clone());
            }
        }
    }
    names
}

/// Lines that were announced, and never said to hold anything, are strings or single values.
fn fill_announced(declarations: &mut [Declaration], context: &Context) {
    for index in 0..declarations.len() {
        let next = declarations.get(index + 1);
        let is_taken_up = next.is_some_and(|next| next.position == declarations[index].position);
        let declaration = &mut declarations[index];
        if declaration.groups.is_empty()
            && !is_taken_up
            && !declaration.names_tests
            && !context.is_declared("s")
        {
            let kind = if has(&declaration.lead, &TEXT_WORDS) { Kind::Text } else { Kind::Any };
            let mut group = Group::new(kind, Vec::new());
            group.names.push("s".to_owned());
            declaration.groups.push(group);
            return;
        }
    }
}

pub fn first_indexes(declarations: &[Declaration]) -> BTreeMap<String, i128> {
    let groups = declarations.iter().flat_map(|declaration| &declaration.groups);
    groups.map(|group| (group.names[0].clone(), group.first_index)).collect()
}

fn rename(lines: &mut [Line], declarations: &mut [Declaration], old: &str, new: &str) {
    for token in lines.iter_mut().flat_map(|line| &mut line.tokens) {
        if let Some(index @ ("" | "i" | "j")) = token.text.strip_prefix(old) {
            token.text = format!("{new}{index}");
        }
    }
    for declaration in declarations {
        if let Position::Several(count) = &mut declaration.position {
            rename_in(count, old, new);
        }
        for group in &mut declaration.groups {
            for name in group.names.iter_mut().filter(|name| *name == old) {
                *name = new.to_owned();
            }
            if let Some(count) = &mut group.count {
                rename_in(count, old, new);
            }
        }
    }
}

fn rename_in(count: &mut Expr, old: &str, new: &str) {
    match count {
        Expr::Unknown(name) if name == old => *name = new.to_owned(),
        Expr::Apply(_, sides) => {
            for side in sides.iter_mut() {
                rename_in(side, old, new);
            }
        }
        _ => {}
    }
}

fn declaration(
    tokens: &[Token],
    known: &Context,
    previous: Option<&Declaration>,
) -> Option<Declaration> {
    let split = split_asides(tokens);
    let main = &split.main[..];
    let mut context = known.clone();
    if main.len() > 150
        || has(&main[..main.len().min(5)], &["guaranteed", "if", "note", "additional"])
    {
        return None;
    }
    let mut declaration = Declaration {
        sentence: 0,
        position: Position::Next,
        lead: main.to_vec(),
        groups: Vec::new(),
        names_tests: TESTS.is_in(main),
        bounds_length: has(tokens, &["|"]),
    };
    for start in 1..main.len() {
        // No group starts inside "n-digit".
        if main[start - 1].is("-") {
            continue;
        }
        let Some(position) = position(&main[..start], &context, previous) else { continue };
        context.is_repeated = position != Position::Next;
        let Some(groups) = groups(&main[start..], &context) else { continue };
        // "Each line contains only digits" describes the strings that are declared already.
        let restates = (position == Position::Each
            || groups[0].kind == Kind::Characters
                && !has(&main[..start], &["second", "third", "next", "last"]))
            && previous.is_some_and(|it| it.groups.iter().any(|group| group.kind != Kind::Number))
            && groups[0].count.is_none()
            && groups[0].names == ["s"];
        declaration.lead.truncate(start);
        return (!restates).then_some(Declaration { position, groups, ..declaration });
    }
    declaration.position = Position::Several(line_count(main, &context)?);
    Some(declaration)
}

/// None unless the words say where the values stand.
fn position(lead: &[Token], context: &Context, previous: Option<&Declaration>) -> Option<Position> {
    static EACH: LazyLock<Pattern> = LazyLock::new(|| {
        pattern("[in|on|for|then] [the] (each|every|ith) ...|(they|these lines|line i) ...")
    });
    const VERBS: &str = "contain contains containing contained consist consists consisting has \
        have holds given is are follow follows with gives describes described includes include \
        be comes go goes lists";
    const PLACES: &str = "line lines input case testcase test given";
    if !lead.iter().any(|token| token.is_in(VERBS))
        || lead.last()?.is_any(&["line", "lines", "ith"]) && lead.len() < 3
    {
        return None;
    }
    if let Some(count) = line_count(lead, context) {
        return Some(Position::Several(count));
    }
    let is_about_items = has(
        &lead[..lead.len().min(3)],
        &["number", "integer", "element", "character", "characters", "letter"],
    );
    let announced = previous.filter(|it| matches!(it.position, Position::Several(_)));
    if let Some(announced) = announced
        && EACH.is_match(lead)
        && !is_about_items
        && (announced.groups.is_empty() || has(lead, &["line", "lines", "them"]))
    {
        return Some(Position::Each);
    }
    let is_placed = lead.iter().take(8).any(|token| token.is_in(PLACES))
        || has(&lead[..lead.len().min(3)], &["first", "second", "third", "sole"])
            && has(lead, &["contains"])
        || lead[0].is_any(&["then", "next"]) && lead.len() == 2;
    let is_numbered = has(&lead[..lead.len().min(2)], &["ith"]);
    (is_placed && !is_about_items && !is_numbered).then_some(Position::Next)
}

/// The `n - 1` of "each of the next n - 1 lines".
fn line_count(tokens: &[Token], context: &Context) -> Option<Expr> {
    const FILLERS: &str = "following next subsequent more separate";
    let lines = tokens.iter().position(|token| token.is_any(&["lines", "rows"]))?;
    let end = tokens[..lines].iter().rposition(|token| !token.is_in(FILLERS))? + 1;
    let mut starts = end.saturating_sub(7)..end;
    starts.find_map(|start| amount(&tokens[start..end], context))
}

/// The groups at the start. The last takes the rest of the sentence for its tail.
fn groups(tokens: &[Token], context: &Context) -> Option<Vec<Group>> {
    const JOINERS: &str = ", and then followed by";
    let mut context = context.clone();
    let (mut last, mut rest) = group::group(tokens, &context)?;
    let mut groups = Vec::new();
    let mut at = 0;
    while at < rest.len() {
        let mut inner = context.clone();
        inner.declared.extend(last.names.iter().map(|name| name.to_owned()));
        let gap = rest[at..].iter().take_while(|token| token.is_in(JOINERS)).count();
        let is_adjacent = rest[..at].iter().all(|token| token.is(ASIDE));
        if gap > 0
            && let Some((next, after)) = group::group(&rest[at + gap..], &inner)
            && next.names.iter().all(|name| !inner.is_declared(name))
            && (is_adjacent
                || next
                    .names
                    .iter()
                    .any(|name| context.bounded.iter().any(|it| it.starts_with(name))))
            && (after.len() < rest.len() - at - gap - next.words.len() || next.count.is_some())
        {
            last.tail = rest[..at].to_vec();
            groups.push(std::mem::replace(&mut last, next));
            context = inner;
            rest = after;
            at = 0;
        } else {
            at += 1;
        }
    }
    last.tail = rest.to_vec();
    groups.push(last);
    Some(groups)
}
