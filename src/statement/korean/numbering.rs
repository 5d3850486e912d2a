//! Pages often leave unsaid that the numbers of nodes or of people go up to their count.

use super::scope::Scope;
use crate::statement::model::{
    Expr, Fact, Form, Inputs, Place, Quantity, Relation, Sentence, Step,
};

/// An assumed bound for each such number that has no upper bound, if the examples bear it out.
pub fn assumed_counts(scope: &Scope, inputs: &Inputs, stated: &[Sentence]) -> Vec<Sentence> {
    let record = &inputs.record;
    let count = Place::input(0);
    let mut sentences = Vec::new();
    for place in scope.places_where(|form| *form == Form::Int) {
        let is_end_of_edge = matches!(place.0[..], [_, Step::Each, Step::At(0 | 1)]);
        let is_number = is_end_of_edge || place.0.len() > 1 && scope.is_called(&place, "번호");
        if is_number && !has_upper_bound(&place, stated) && is_at_most(inputs, &place, &count) {
            let text = format!("{} <= {}", record.spell(&place), record.spell(&count));
            let fact = Fact::Compare(Expr::value(&place), Relation::AtMost, Expr::value(&count));
            sentences.push(Sentence::assumed(&text, vec![fact]));
        }
    }
    sentences
}

fn has_upper_bound(place: &Place, stated: &[Sentence]) -> bool {
    stated.iter().flat_map(|sentence| &sentence.facts).any(|fact| match fact {
        Fact::Compare(_, Relation::Differs, _) => false,
        Fact::Compare(left, ..) => left.as_place() == Some(place),
        _ => fact.places().contains(&place),
    })
}

fn is_at_most(inputs: &Inputs, place: &Place, count: &Place) -> bool {
    inputs.examples.iter().all(|example| {
        let [most] = Quantity::value(count).numbers(&example.values)[..] else { return false };
        Quantity::value(place).numbers(&example.values).iter().all(|it| (0..=most).contains(it))
    })
}
