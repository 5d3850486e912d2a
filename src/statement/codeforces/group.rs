//! A group of values in a declaration: "two integers n and k", "n distinct integers a1, …, an".

use super::names::{self, Context};
use crate::statement::contest::ASIDE;
use crate::statement::english::number_word;
use crate::statement::grammar::{Class, Token, is_relation};
use crate::statement::model::Expr;
use crate::statement::stdin::{Kind, count};

#[derive(Clone, Debug)]
pub struct Group {
    pub names: Vec<String>,
    pub kind: Kind,
    /// Makes it a list, or a string of characters.
    pub count: Option<Expr>,
    /// A name that the page gives to its length, and that is no input.
    pub length_name: Option<String>,
    pub first_index: i128,
    /// The adjectives, and then the noun if there is one.
    pub words: Vec<Token>,
    /// Whether its list has one subscript, as `a1, …, an` has and `ai,1, …, ai,m` has not.
    pub is_flat_run: bool,
    /// What follows the names, up to the next group.
    pub tail: Vec<Token>,
}

const NUMBERS: &str =
    "integer integers number numbers value values element elements coordinates indices int";
const TEXTS: &str = "string strings word words";
const CHARACTERS: &str = "character characters letter letters symbol symbols digit digits";
const LISTS: &str = "array sequence list permutation";
const ADJECTIVES: &str = "single space separated spaced positive negative non nonnegative zero \
    distinct different unique pairwise even odd prime real natural integer whole binary empty \
    nonempty lowercase uppercase lower upper case small capital english latin decimal sorted \
    initial original given - , and or";
/// How many tokens may come before the noun.
const LONGEST_PREFIX: usize = 12;
const MAX_NAMES: i128 = 12;

/// The group at the start, and what follows its names.
pub fn group<'a>(tokens: &'a [Token], context: &Context) -> Option<(Group, &'a [Token])> {
    let mut nouns = (0..tokens.len().min(LONGEST_PREFIX)).filter(|&at| is_noun(&tokens[at..]));
    let with_noun =
        nouns.find_map(|at| with_noun(&tokens[..at], &tokens[at], &tokens[at + 1..], context));
    with_noun.or_else(|| bare(tokens, context))
}

/// Not the first noun of "integer numbers", "the number of tests" or "a sequence of n integers".
fn is_noun(tokens: &[Token]) -> bool {
    let noun = &tokens[0];
    let next = tokens.get(1);
    let is_of = next.is_some_and(|next| next.is("of"));
    let is_adjective =
        noun.is("integer") && next.is_some_and(|it| it.is_in(NUMBERS) || it.is_in(LISTS));
    noun.is_in(TEXTS)
        || noun.is_in(CHARACTERS) && !next.is_some_and(|next| next.is("of") && noun.is("digits"))
        || noun.is_in(NUMBERS) && !is_adjective && !(is_of && noun.is_any(&["number", "value"]))
        || noun.is_in(LISTS) && !is_of
}

fn with_noun<'a>(
    prefix: &[Token],
    noun: &Token,
    rest: &'a [Token],
    context: &Context,
) -> Option<(Group, &'a [Token])> {
    let adjectives =
        prefix.iter().rposition(|token| !token.is_in(ADJECTIVES)).map_or(0, |last| last + 1);
    let mut words = prefix[adjectives..].to_vec();
    if words.first().is_some_and(|first| first.is_in("- , and or")) {
        return None;
    }
    words.push(noun.clone());
    let (list_name, quantity) = without_determiners(&prefix[..adjectives], context);
    let amount = if quantity.is_empty() { None } else { Some(amount(quantity, context)?) };
    let kind = if noun.is_in(TEXTS) {
        Kind::Text
    } else if noun.is_in(CHARACTERS) {
        Kind::Characters
    } else {
        Kind::Number
    };
    let mut group = Group::new(kind, words);
    let is_plural = noun.text.ends_with('s') || noun.is_in(LISTS);
    let few = match &amount {
        Some(amount) => amount.as_number().filter(|few| (1..=MAX_NAMES).contains(few)),
        None => (!is_plural).then_some(1),
    };
    let start = rest.iter().position(|token| !token.is_any(&["each", ":", "—", ",", "(", ASIDE]));
    let named = &rest[start.unwrap_or(rest.len())..];
    // "the array a1, …, an" may come after the list's own name, or after other words.
    let is_list = is_plural && (few.is_none() || names::run(named, context).is_some());
    if is_list
        && let Some((at, run)) =
            (0..rest.len()).find_map(|at| Some((at, names::run(&rest[at..], context)?)))
    {
        group.names = vec![run.name];
        group.count = amount.or(run.count);
        if group.count.is_none() && kind == Kind::Characters {
            group.length_name = run.last_index;
        }
        group.first_index = run.first_index;
        group.is_flat_run = run.is_flat;
        let is_adjacent = at <= rest.len() - named.len() + 1;
        // A run such as `a1 < … < an` is a constraint too, so it stays in the tail.
        let is_plain = is_adjacent && !rest[at..at + run.length].iter().any(is_relation);
        return Some((group, if is_plain { &rest[at + run.length..] } else { rest }));
    }
    let is_counted = amount.is_some() && few.is_none();
    let most = if is_counted { 1 } else { few.unwrap_or(MAX_NAMES) as usize };
    let (mut written, length) = names::list(named, most, context);
    let after = if written.is_empty() { rest } else { &named[length..] };
    if let Some(name) = list_name {
        written = vec![name];
    } else if written.is_empty() {
        written = context.undeclared(rest, most, few.is_some() || is_counted);
    }
    let is_one_list = is_counted || written.len() <= 1 && few.is_some_and(|few| few > 1);
    if is_one_list {
        group.count = amount;
    } else if few.is_some_and(|few| few as usize != written.len().max(1)) {
        return None;
    } else if noun.is_in(LISTS) {
        group.count = Some(length_after(after, context)?);
    }
    if written.is_empty() {
        written.push(if kind == Kind::Number { "a" } else { "s" }.to_owned());
    }
    let takes_index = context.is_repeated || group.count.is_some();
    group.names = written.iter().map(|name| names::stem(name, takes_index)).collect();
    Some((group, after))
}

/// Names with no noun, which only their aside shows to be values: "t (1 ≤ t ≤ 100)".
fn bare<'a>(tokens: &'a [Token], context: &Context) -> Option<(Group, &'a [Token])> {
    let mut group = Group::new(Kind::Any, Vec::new());
    if let Some(run) = names::run(tokens, context) {
        group.names = vec![run.name];
        group.count = Some(run.count?);
        group.first_index = run.first_index;
        group.is_flat_run = run.is_flat;
        return Some((group, &tokens[run.length..]));
    }
    let (written, length) = names::list(tokens, MAX_NAMES as usize, context);
    let are_new =
        written.iter().all(|name| context.is_in_aside(name) && !context.is_declared(name));
    let ends = tokens.get(length).is_none_or(|next| next.is_any(&[ASIDE, "—", ","]));
    if written.is_empty() || !are_new || !ends {
        return None;
    }
    group.names = written.iter().map(|name| names::stem(name, context.is_repeated)).collect();
    Some((group, &tokens[length..]))
}

/// Drops "exactly", "a", "the only" and "a sequence a of", and gives the name in that.
fn without_determiners<'a>(
    mut tokens: &'a [Token],
    context: &Context,
) -> (Option<String>, &'a [Token]) {
    while let [first, rest @ ..] = tokens
        && first.is_any(&["a", "an", "the", "only", "exactly", "just", "single"])
        && !(rest.is_empty() && context.is_declared(&first.text) && !first.is("a"))
    {
        tokens = rest;
    }
    let mut name = None;
    if let [list, rest @ ..] = tokens
        && list.is_in(LISTS)
        && let Some(of) = rest.iter().take(4).position(|token| token.is("of"))
    {
        name = rest[..of]
            .first()
            .filter(|name| name.text.len() == 1 && name.class == Class::Word)
            .map(|it| it.text.clone());
        tokens = &rest[of + 1..];
    }
    (name, tokens)
}

/// A number, or arithmetic on the names that are declared.
pub fn amount(tokens: &[Token], context: &Context) -> Option<Expr> {
    let amount = match tokens {
        [pair, of] if pair.is("pair") && of.is("of") => Expr::Number(2),
        [only] if let Some(number) = number_word(only) => Expr::Number(number),
        _ => count(&names::with_products(tokens, context))?,
    };
    let has_undeclared = amount
        .leaves()
        .iter()
        .any(|leaf| matches!(leaf, Expr::Unknown(name) if !context.is_declared(name)));
    (!has_undeclared).then_some(amount)
}

/// "of length n", "consisting of n integers"
fn length_after(tokens: &[Token], context: &Context) -> Option<Expr> {
    let mut words = tokens
        .iter()
        .filter(|token| !token.is_any(&[ASIDE, ",", "consisting", "of", "length", "size"]));
    amount(std::slice::from_ref(words.next()?), context)
}

impl Group {
    pub fn new(kind: Kind, words: Vec<Token>) -> Self {
        Self {
            names: Vec::new(),
            kind,
            count: None,
            length_name: None,
            first_index: 1,
            words,
            is_flat_run: false,
            tail: Vec::new(),
        }
    }
}
