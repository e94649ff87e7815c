//! An ace, jack, queen or king in a student's own deck.

use crate::spellings::spellings_of;
use crate::syntax::{Expr, Measure, Numbers, Operator, Rules};

/// Each with its number and its letter.
const RANKS: [(&str, i64, &str); 4] =
    [("ace", 1, "a"), ("jack", 11, "j"), ("queen", 12, "q"), ("king", 13, "k")];

fn rank(label: &str) -> Option<i64> {
    let label = label.to_lowercase();
    let is_it = |(word, _, letter): &&(&str, i64, &str)| {
        *letter == label || spellings_of(word).any(|it| it == label)
    };
    RANKS.iter().find(is_it).map(|it| it.1)
}

/// Where they stand among numbered faces that are added up, they count as ordinary cards do.
pub fn number_court_cards(rules: &mut Rules) {
    for place in 0..rules.equipment.len() {
        let own = &rules.equipment[place].item;
        let unnumbered = || own.faces.iter().filter(|face| face.numbers == Numbers::None);
        // A lone `a` is more likely the first of some letters.
        let has_courts = unnumbered()
            .any(|face| rank(&face.label).is_some() && !face.label.eq_ignore_ascii_case("a"));
        if has_courts && unnumbered().count() < own.faces.len() && is_added_up(rules, &own.name) {
            for face in rules.equipment[place]
                .item
                .faces
                .iter_mut()
                .filter(|it| it.numbers == Numbers::None)
            {
                face.numbers =
                    rank(&face.label).map_or(Numbers::None, |it| Numbers::One(it.into()));
            }
        }
    }
}

/// Whether a rule does more with its numbers than ask whether a piece is one of them.
fn is_added_up(rules: &Rules, equipment: &str) -> bool {
    let is_of_it = |draw: &str| rules.drawn_from(draw).is_some_and(|it| it.name == equipment);
    let bare = |value: &Expr| i32::from(matches!(value, Expr::Name(draw) if is_of_it(draw)));
    let mut uses = 0;
    rules.clone().each_expr(&mut |_, whole| {
        whole.descend(&mut |part| {
            uses += match &*part {
                Expr::Measure(measure, draw) => i32::from(
                    (measure.needs_numbers() || *measure == Measure::Run) && is_of_it(draw),
                ),
                Expr::Binary(Operator::Is | Operator::IsNot, left, right) => {
                    -bare(left) - bare(right)
                }
                Expr::Among(value, _) => -bare(value),
                other => bare(other),
            }
        })
    });
    uses > 0
}
