//! Chains of comparisons whose terms may be in words: `1 ≤ a의 길이 = b의 길이 ≤ 100`.

use super::amount::amount;
use super::digits::with_spelled_numbers;
use super::facts::{equation, measured};
use super::remarks::restricts;
use super::scope::Scope;
use super::subject::subjects;
use super::text::{is_hangul, split_at_commas};
use crate::statement::grammar::{Token, compare, is_relation, outside_brackets};
use crate::statement::model::{Expr, Fact, Relation};

/// One side of a sign, and the sign after it.
struct Link<'a> {
    side: &'a [Token],
    sign: Option<&'a Token>,
}

/// The facts of one chain or several, and the terms of the last that are not numbers.
pub fn chains(scope: &Scope, tokens: &[Token]) -> Option<(Vec<Fact>, Vec<Expr>)> {
    let mut facts = Vec::new();
    let mut topic = Vec::new();
    for chain in split(tokens)? {
        topic.clear();
        let mut before: Option<(Vec<Expr>, &Token)> = None;
        for link in &chain {
            let terms = terms(scope, link.side);
            // In `len(a) = 가로 길이 <= 9`, the words only say what the term before is.
            if let Some((left, sign)) = &before
                && sign.is("=")
                && link.side.iter().all(is_hangul)
                && !restricts(link.side)
                && terms.as_ref().is_none_or(|terms| terms == left)
            {
                before = Some((left.clone(), link.sign?));
                continue;
            }
            let terms = terms?;
            if let Some((left, sign)) = &before {
                for a in left {
                    for b in &terms {
                        facts.push(fact(scope, a, sign, b)?);
                    }
                }
            }
            if topic.is_empty() {
                topic.extend(terms.iter().filter(|term| term.as_quantity().is_some()).cloned());
            }
            before = link.sign.map(|sign| (terms, sign));
        }
    }
    Some((with_spelled_numbers(scope, facts)?, topic))
}

fn split(tokens: &[Token]) -> Option<Vec<Vec<Link<'_>>>> {
    let mut links = Vec::new();
    let mut start = 0;
    for index in outside_brackets(tokens).into_iter().filter(|&index| is_relation(&tokens[index])) {
        links.push(Link { side: &tokens[start..index], sign: Some(&tokens[index]) });
        start = index + 1;
    }
    if links.is_empty() {
        return None;
    }
    links.push(Link { side: &tokens[start..], sign: None });
    let mut chains = Vec::new();
    let mut chain: Vec<Link> = Vec::new();
    for (index, link) in links.iter().enumerate() {
        let parts = split_at_commas(link.side);
        // `1 <= a, b <= n` is one chain. `a <= 5, b <= 7` and `a <= b, c <= d` are two.
        let lists_subjects = chain.len() == 1
            && !parts.iter().any(|part| is_number(part))
            && (is_number(chain[0].side)
                || links.get(index + 1).is_some_and(|it| is_number(it.side)));
        // In `0 <= a <= 9, b는 정수`, the last name starts another clause.
        if parts.len() > 1 && link.sign.is_none() && (chain.len() > 1 || is_number(parts[0])) {
            return None;
        }
        if parts.len() > 1 && !chain.is_empty() && link.sign.is_some() && !lists_subjects {
            chain.push(Link { side: parts[0], sign: None });
            chains.push(std::mem::take(&mut chain));
            chain.push(Link { side: &link.side[parts[0].len() + 1..], sign: link.sign });
        } else {
            chain.push(Link { ..*link });
        }
    }
    chains.push(chain);
    Some(chains)
}

fn is_number(tokens: &[Token]) -> bool {
    !tokens.iter().any(|token| token.text.starts_with(char::is_alphabetic))
}

fn terms(scope: &Scope, side: &[Token]) -> Option<Vec<Expr>> {
    subjects(scope, side)
        .or_else(|| split_at_commas(side).into_iter().map(|part| amount(scope, part)).collect())
}

fn fact(scope: &Scope, left: &Expr, sign: &Token, right: &Expr) -> Option<Fact> {
    if sign.is("!=") && left.as_place().is_some() && right.as_place().is_some() {
        return Some(Fact::Compare(left.clone(), Relation::Differs, right.clone()));
    }
    let left = measured(scope, left)?;
    let right = measured(scope, right)?;
    Some(if sign.is("=") { equation(left, right) } else { compare(left, &sign.text, right) })
}
