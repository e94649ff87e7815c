use crate::common::seeded;
use crate::inventor::Inventor;
use crate::{Distribution, distribution, oracle};
use chancelab::engine::Engine;
use chancelab::games;
use chancelab::games::GALLERY;
use chancelab::math::{Fraction, Natural};
use chancelab::model::{Episode, Next, Seat, Setup, State};
use chancelab::rules::syntax::{Expr, Item, Line, Measure, Operator, Payment, Rules, Step};
use chancelab::rules::{define, parse, print};
use chancelab::studies::working::{worked_prizes, working};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// The distribution by the path that Play and simulation take, which never folds.
fn unfolded(episode: &Episode) -> Distribution {
    let (game, mut ends) = (&episode.game, Distribution::new());
    let mut layer = BTreeMap::<State, _>::from([(game.start(), Fraction::ONE)]);
    while !layer.is_empty() {
        for (state, chance) in std::mem::take(&mut layer) {
            let onward = match (game.next(&state), &episode.seats[0]) {
                (Next::Chance(draw), _) => {
                    let all = Natural::from(draw.piece_total()).pow(draw.pieces as usize);
                    let possible = (0..draw.outcomes()).filter(|&it| draw.is_possible(it));
                    possible
                        .map(|it| (it, Fraction::ratio(draw.weight(it).into(), all.clone())))
                        .collect()
                }
                (Next::Choice { .. }, Seat::Fixed(strategy)) => {
                    vec![(strategy.choose(&state, 0).unwrap()[0].0, Fraction::ONE)]
                }
                _ => {
                    *ends.entry(game.outcome(&state).value().unwrap().clone()).or_default() +=
                        &chance;
                    Vec::new()
                }
            };
            for (index, share) in onward {
                *layer.entry(game.apply(&state, index).unwrap().state).or_default() +=
                    &(share * &chance);
            }
        }
    }
    ends
}

fn any_expr() -> impl Strategy<Value = Expr> {
    let number = || (-40i64..40, 1u64..9).prop_map(|(top, bottom)| Fraction::new(top, bottom));
    let name = || prop::sample::select(&["x", "sum", "one", "best", "min", "été", "up"][..]);
    let word = || prop_oneof!["\\PC{0,6}", "heads|x|not|odd|\"|\\\\|#"];
    let item = prop_oneof![
        number().prop_map(Item::Number),
        (-9i64..9, -9i64..9).prop_map(|(from, to)| Item::Range(from, to)),
        word().prop_map(Item::Word),
        name().prop_map(|name| Item::Name(name.into())),
    ];
    let items = prop::collection::vec(item, 1..3).boxed();
    let leaf = prop_oneof![
        number().prop_map(Expr::Number),
        word().prop_map(Expr::Word),
        name().prop_map(|name| Expr::Name(name.into())),
        (prop::sample::select(&Measure::ALL[..]), name())
            .prop_map(|(measure, draw)| Expr::Measure(measure, draw.into())),
        (items.clone(), name()).prop_map(|(items, draw)| Expr::Count(items, draw.into())),
    ];
    leaf.prop_recursive(4, 12, 2, move |inner| {
        let all = [&Operator::ARITHMETIC[..], &Operator::COMPARISONS, &[Operator::And, Operator::Or]];
        prop_oneof![
            4 => (prop::sample::select(all.concat()), inner.clone(), inner.clone())
                .prop_map(|(operator, left, right)| Expr::binary(operator, left, right)),
            1 => inner.clone().prop_map(|inner| Expr::Not(Box::new(inner))),
            1 => (inner, items.clone()).prop_map(|(value, items)| Expr::Among(Box::new(value), items)),
        ]
    })
}

#[test]
fn suits_that_come_evenly_agree_with_plain_enumeration() {
    for faces in [
        "red 1 to 3, blue 1 to 3, green 1 to 3",
        "red 1 to 2 x 3, blue 1 to 2 x 3",
        "red 1 to 2, red 3 x 2, blue 1 to 2, blue 3 x 2",
    ] {
        for (count, back) in [(2, ""), (5, ""), (4, " with replacement")] {
            let text = format!(
                "bag own: {faces}\ndraw {count} from own as hand{back}
pay suited of hand + 10 * pairs of hand + 100 * run of hand + 1000 * best 2 of hand"
            );
            let expected = oracle::enumerate(&parse(&text).unwrap(), &["net"]).remove(0);
            assert_eq!(distribution(&Setup::designed(&text)), expected, "{text}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn random_games_agree_with_plain_enumeration(seed in any::<u64>()) {
        let text = Inventor::game(seed);
        let (rules, results) = (parse(&text).unwrap(), ["net", "payout", "a"]);
        prop_assert_eq!(&parse(&print(&rules)).unwrap(), &rules);
        for (result, expected) in results.into_iter().zip(oracle::enumerate(&rules, &results)) {
            let setup = Setup::designed(&text).with_strategy("s").with_result(result);
            prop_assert_eq!(&distribution(&setup), &expected, "{} of\n{}", result, text);
            let played = unfolded(&games::episode(&setup).unwrap());
            prop_assert_eq!(&played, &expected, "unfolded {} of\n{}", result, text);
        }
    }

    #[test]
    fn any_expression_prints_and_parses_back(expr in any_expr(), note in "[a-z #\n]{0,9}[a-z]", title in ".{0,9}") {
        let (name, value) = (String::from("x"), expr.clone());
        let payment = Payment { name: title.clone(), amount: expr.clone(), returned: Some(expr.clone()) };
        let steps = [
            Step::Set { name: name.clone(), value: value.clone() },
            Step::Add { name: name.clone(), value },
            Step::Draw { count: expr.clone(), equipment: "dice".into(), name, replace: false },
            Step::Repeat { times: Some(expr.clone()), until: Some(expr.clone()), steps: Vec::new() },
            Step::If { condition: expr, then: vec![Step::Pay(payment).into()], otherwise: Vec::new() },
        ];
        let steps = steps.map(|step| Line { note: note.clone(), ..step.into() }).to_vec();
        let rules = Rules { title, steps, note: note.clone(), closing_note: note, ..Rules::default() };
        prop_assert_eq!(parse(&print(&rules)), Ok(rules.clone()), "{}", print(&rules));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_games_have_working_that_adds_up(seed in any::<u64>()) {
        let setup = Setup::designed(&Inventor::game(seed));
        prop_assert!(working(&mut Engine::default(), &setup).is_ok());
        for prize in worked_prizes(&mut Engine::default(), &setup).unwrap() {
            prop_assert!(prize.calculation.is_none_or(|it| Some(it.value()) == prize.probability.exact));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn no_text_makes_the_parser_panic(
        game in 0..GALLERY.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "\\PC{0,2}|[-:,()\"\\\\\n/^0-9 ]{1,3}| (of|is|to|not|x|if) "), 1..4),
    ) {
        let mut letters: Vec<_> = GALLERY[game].1.chars().collect();
        for (place, removed, inserted) in edits {
            let place = place.index(letters.len());
            letters.splice(place..(place + removed).min(letters.len()), inserted.chars());
        }
        let text = String::from_iter(letters);
        if let Ok(rules) = parse(&text) {
            prop_assert_eq!(parse(&print(&rules)), Ok(rules));
        }
        if let Err(error) = define(&text).and_then(|_| games::episode(&Setup::designed(&text))) {
            assert!(!error.message().to_string().contains(['{', '}']) || text.contains(['{', '}']));
        }
    }
}
