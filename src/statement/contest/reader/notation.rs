//! From the page's formulas to those of the grammar. What a copy has made ambiguous is refused.

use super::Reader;
use crate::statement::contest::spelling::{is_small_word, word};
use crate::statement::grammar::{Class, Token, tokens};
use crate::statement::stdin::{Rewritten, rewrite};

impl Reader {
    /// Whether the token can stand in a formula.
    pub fn is_mathematics(&self, token: &Token) -> bool {
        let stem = token
            .text
            .trim_end_matches(|last: char| last.is_ascii_digit() || "ijknm".contains(last));
        token.class != Class::Word
            || stem.len() <= 2 && (!is_small_word(token) || token.is_any(&["an", "am", "min"]))
            || token.is("max")
            || token.text.starts_with('#')
            || (1..=token.text.len())
                .filter_map(|end| token.text.get(..end))
                .any(|name| self.proof.place(name).is_some() && name.len() > 1)
    }

    /// None if the tokens have two readings.
    pub(super) fn rewrite(&self, written: &[Token]) -> Option<Rewritten> {
        let mut clear = Vec::new();
        for (index, token) in written.iter().enumerate() {
            let before = &written[..index];
            let after = &written[index + 1..];
            if self.is_ambiguous(before, token, after) {
                return None;
            }
            if token.is("2") && !token.is_spaced && is_product_of_neighbours(before) {
                clear.push(word("/"));
            }
            clear.push(token.clone());
            if token.is("a") && after.first().is_some_and(starts_noun) {
                // The article is no name.
                clear.last_mut()?.class = Class::Sign;
            }
        }
        let mut rewritten = rewrite(&self.proof, &clear);
        let named = rewritten.tokens.iter().flat_map(|token| self.with_first_item(token));
        rewritten.tokens = named.collect();
        Some(rewritten)
    }

    /// `a1` as `a[0]`.
    fn with_first_item(&self, token: &Token) -> Vec<Token> {
        let list = token.text.trim_end_matches(|last: char| last.is_ascii_digit());
        let is_list = self.proof.place(list).is_some_and(|place| self.form(place).has_length());
        let is_first = token.text[list.len()..].parse() == Ok(self.first_index(list));
        if token.class == Class::Word && is_list && is_first && !self.names.is_defined(&token.text)
        {
            return tokens(&format!(" {list}[0]"));
        }
        vec![token.clone()]
    }

    fn is_ambiguous(&self, before: &[Token], token: &Token, after: &[Token]) -> bool {
        let is_subscripted = token.text.len() > 1
            && token.text.strip_suffix(['i', 'j']).is_some_and(|it| self.proof.place(it).is_some());
        // `a_{i+1}` and `a_i + 1` are copied alike.
        let is_shifted = matches!(after, [sign, one, ..] if sign.is_any(&["+", "-"]) && one.is("1"))
            && !before.last().is_some_and(|sign| sign.is_any(&["+", "-"]));
        if is_subscripted && is_shifted {
            return true;
        }
        if !self.names.notation.flattens_powers {
            return false;
        }
        match token.class {
            // 2^n or 2n.
            Class::Number if token.is("2") => after.first().is_some_and(|next| {
                let places = self.names.places(&next.text);
                self.has_doubled_name
                    .update(|earlier| earlier || !next.is_spaced && !places.is_empty());
                !next.is_spaced && places.iter().any(|place| self.exponents.contains(place))
            }),
            // 10^100, most likely.
            Class::Number => {
                let exponent = token.text.strip_prefix("10").filter(|it| !it.starts_with('0'));
                let exponent = exponent.and_then(|digits| digits.parse::<u64>().ok());
                exponent.is_some_and(|exponent| exponent > 18 && exponent != 23 && exponent != 24)
            }
            // n^2 or n/2.
            Class::Word => token.text.strip_suffix('2').is_some_and(|name| {
                let is_number = self.proof.place(name).is_some_and(|at| self.form(at).is_number());
                is_number && !self.names.is_defined(&token.text)
            }),
            Class::Quoted | Class::Sign => false,
        }
    }
}

/// `n(n-1)`, after which a 2 can only be the rest of a fraction.
fn is_product_of_neighbours(tokens: &[Token]) -> bool {
    let Some((factors, [open, name, sign, one, close])) = tokens.split_last_chunk() else {
        return false;
    };
    let factor = factors.iter().rfind(|token| !token.is("*"));
    open.is("(")
        && sign.is_any(&["-", "+"])
        && one.is("1")
        && close.is(")")
        && factor.is_some_and(|factor| factor.text == name.text)
}

fn starts_noun(token: &Token) -> bool {
    let is_verb = token.text.ends_with('s') || token.is_any(&["will", "must", "only"]);
    token.class == Class::Word && token.text.len() > 2 && !is_verb && !is_small_word(token)
}
