//! The four models, and planning how many plays to collect.

use super::{assert_says, designed, import, three_dice, worded};
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::Setup;
use chancelab_core::stats::binomial_row;
use studies::data::{
    Part, Study, binomial, geometric, hypergeometric, plays_needed, uniform, which_model,
};
use studies::engine::Engine;

fn eighth() -> Quantity {
    Fraction::new(1, 8).into()
}

#[test]
fn five_rounds_on_ten() {
    let expected =
        [16807, 12005, 3430, 490, 35, 1].map(|ways| Quantity::from(Fraction::new(ways, 32768)));
    assert_eq!(binomial_row(5, &eighth()), expected);
    let lines = [
        "Exactly 3: 490/32,768",
        "At least 3: 526/32,768",
        "At most 3: 32,732/32,768",
        "independent",
    ];
    assert_says(&worded(&binomial(5, &eighth(), 3).unwrap()), &lines);
    assert_says(&worded(&binomial(120, &eighth(), 30).unwrap()), &["At least 30: 0.000139"]);
}

#[test]
fn the_other_models() {
    assert_says(
        &worded(&geometric(&eighth(), 2).unwrap()),
        &["Exactly 2: 49/512", "At least 2: 49/64", "play 8"],
    );
    assert_says(&worded(&hypergeometric(52, 13, 5, 2).unwrap()), &["Exactly 2: 712,842/2,598,960"]);
    assert_says(&worded(&uniform(1, 6).unwrap()), &["7/2 = 3.5", "4 | 1/6"]);
}

#[test]
fn impossible_parameters_are_refused() {
    assert!(binomial(5, &eighth(), 6).is_err() && binomial(5, &1.5.into(), 1).is_err());
    assert!(geometric(&0.0.into(), 1).is_err() && hypergeometric(10, 11, 2, 1).is_err());
    assert!(uniform(6, 1).is_err() && uniform(i64::MIN, i64::MAX).is_err());
    for certain in [Fraction::ZERO, Fraction::ONE] {
        assert!(!worded(&binomial(10_000, &certain.into(), 3).unwrap()).contains('–'));
    }
}

#[test]
fn a_game_is_recognised_as_a_model_or_as_none() {
    let model = |setup: Setup| worded(&which_model(&mut Engine::default(), &setup).unwrap());
    assert_says(
        &model(three_dice()),
        &["is not uniform, binomial, geometric or hypergeometric", "p = 1/8"],
    );
    assert_says(&model(designed("chuck-a-luck")), &["is binomial (n = 3, p = 0.1667)"]);
    assert_says(&model(designed("keno-4")), &["is hypergeometric (N = 80, a = 20, n = 4)"]);
    let pig = Setup::named("snake-eyes").with("dice", "1").with("goal", "2").with_result("turns");
    assert_says(&model(pig), &["is geometric (p = 0.8333)"]);
}

#[test]
fn plays_that_suit_several_models_say_yes_only_to_the_games_own() {
    let file = "Net,Count\n-1,17\n1,10\n2,3";
    let set = import(&designed("chuck-a-luck"), file, Default::default()).unwrap();
    let said = worded(&Study::new(&mut Engine::default(), &set).unwrap().part(Part::DataModel));
    assert_says(&said, &["is binomial (n = 3, p = 0.1667)", "No | Do not rule it out"]);
    let agreed: Vec<_> = said.lines().filter(|line| line.contains("| Yes")).collect();
    assert!(matches!(agreed[..], [only] if only.starts_with("binomial")), "{said}");
}

#[test]
fn plays_for_a_margin() {
    // 1.96² × 1/8 × 7/8 / 0.05² = 168.07, and the familiar 385 and 9,604 for p = 1/2.
    let needed = worded(&plays_needed(&mut Engine::default(), &three_dice(), 0.05, 0.95).unwrap());
    assert_says(&needed, &["About 169 plays", "5% | 169 | 385", "| 9,604"]);
}
