use serde_json::json;

use super::*;
use crate::statement::example::{Body, Example};
use crate::statement::grammar::tokens;
use crate::statement::model::{Expr, Form, Property};

fn amount(text: &str) -> Expr {
    count(&tokens(text)).unwrap()
}

fn numbers(names: &str) -> Line {
    Line::Fields(names.split(' ').map(|name| Field::new(name, Kind::Number, None)).collect())
}

fn list(name: &str, kind: Kind, length: &str) -> Line {
    Line::Fields(vec![Field::new(name, kind, Some(amount(length)))])
}

fn proved(layout: &[Line], input: &str) -> Option<Proof> {
    let body = Body::Text { input: input.into(), output: "0".into() };
    prove(layout, &[&Example { line: 1, body }])
}

#[test]
fn a_layout_must_fit_every_line_of_the_sample() {
    let test = vec![numbers("n"), list("a", Kind::Number, "2n")];
    let layout = [numbers("t"), Line::Tests(amount("t"), test)];
    let proof = proved(&layout, "2\n1\n5 6\n0\n\n").unwrap();
    assert_eq!(proof.inputs.examples[0].values, [json!(2), json!([[1, [5, 6]], [0, []]])]);
    for other in ["1\n1\n5", "1\n1\n5 6 7", "1\n1 5 6", "1\n1\n5 6\n7", "1\n1\n5 x", "9999999999"] {
        assert!(proved(&layout, other).is_none(), "{other}");
    }
}

#[test]
fn the_sample_says_whether_characters_are_joined() {
    let layout = [numbers("n"), list("s", Kind::Characters, "n")];
    let form = |input| proved(&layout, input).unwrap().inputs.record.inputs[1].form.clone();
    assert_eq!(form("2\n01"), Form::Text);
    assert_eq!(form("2\nL R"), Form::List(Form::Text.into()));
}

#[test]
fn subscripts_become_names_that_the_grammar_knows() {
    let rows = Line::Repeated(amount("m"), vec![numbers("x y")]);
    let layout = [numbers("n m"), list("a", Kind::Number, "n"), rows];
    let proof = proved(&layout, "2 1\n1 2\n3 4").unwrap();
    let rewritten = rewrite(&proof, &tokens("xi < a1<a2<…<an < nm, a1"));
    let texts = Vec::from_iter(rewritten.tokens.iter().map(|token| token.text.as_str()));
    assert_eq!(texts.concat(), "x<ai<n*m,a1");
    let list = proof.place("a").unwrap().clone();
    assert_eq!(rewritten.facts[0], crate::statement::model::Fact::Is(list, Property::Ascending));
}

#[test]
fn formulas_are_written_in_one_way() {
    assert_eq!(normalized(r"($$$1 \le a_{i, j} \le 2 \cdot 10^{5}$$$)"), "(1 ≤ai,j ≤2 ⋅10^5)");
    assert_eq!(normalized(r"$m \leq \frac{n(n-1)}{2}$"), "m ≤((n(n-1))/(2))");
    assert_eq!(normalized("1≤𝑛≤100\u{2009}000, 1≤k≤9,100≤m"), "1≤n≤100000, 1≤k≤9, 100≤m");
}

#[test]
fn a_comma_ends_a_chain_or_lists_its_subjects() {
    let lengths = |text| Vec::from_iter(chains(&tokens(text)).iter().map(|chain| chain.len()));
    assert_eq!(lengths("1 <= u, v <= n, u != v"), [7, 3]);
    assert_eq!(lengths("1 <= k <= n, m <= 9"), [9]);
    assert_eq!(lengths("1 <= n <= 9, 1 <= k < n, a + b = n; 0 < x <= min(n, k)"), [5, 5, 5, 10]);
}

#[test]
fn a_formula_that_mathjax_broke_is_repaired() {
    for (copy, repaired) in [
        ("has 𝑛\n (𝑛≤105\n) rows.\nThen more.", "has n (n≤105) rows.|Then more."),
        ("it has \nn\n (\nn\n≤\n10\n5\n) rows.", "it has n (n≤10^5) rows."),
        ("it has \nn\n𝑛\n (\nn≤105\n𝑛\n≤\n10\n5\n) rows.", "it has n (n≤10^5) rows."),
    ] {
        assert_eq!(repair_mathjax(&Vec::from_iter(copy.lines())).join("|"), repaired);
    }
    assert!(has_doubles(&["nn (n≤99n≤99)"]) && !has_doubles(&["n (11≤n≤99)"]));
    assert_eq!(
        without_doubles("the ii-th of nn (n≤9n≤9), at most 300300."),
        "the i-th of n (n≤9), at most 300."
    );
}

#[test]
fn a_formula_that_katex_broke_is_repaired() {
    let copy = "1≤A \ni\n\n ≤10 \n9\n \nM≤ \n2\nN(N−1)\n\n \nS has length \nN.";
    let repaired = repair_katex(&Vec::from_iter(copy.lines()));
    assert_eq!(repaired, ["1≤Ai≤10^9", "M≤ ((N(N-1))/(2))", "S has length N."]);
}
