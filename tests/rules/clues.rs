//! Best play against a calculation from what the player sees, with clues that no rule reads.

use crate::common::seeded;
use chancelab_core::math::Fraction;
use chancelab_core::model::Setup;
use proptest::prelude::*;
use studies::engine::Engine;

const COLOURS: [&str; 3] = ["red", "green", "blue"];

/// The chance of drawing these two colours from an urn, in either order.
fn chance(urn: [u32; 3], one: usize, other: usize) -> Fraction {
    let all: u32 = urn.iter().sum();
    let ways = if one == other { urn[one] * (urn[one] - 1) } else { 2 * urn[one] * urn[other] };
    Fraction::new(i64::from(ways), u64::from(all * (all - 1)))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_likelier_urn_is_guessed_and_no_strategy_does_better(
        urns in prop::array::uniform2(prop::array::uniform3(1..5_u32)),
        colour in 0..3_usize,
    ) {
        let faces = |urn: [u32; 3]| [0, 1, 2].map(|it| format!("{} x {}", COLOURS[it], urn[it])).join(", ");
        let rules = format!(
            "bag one: {}\nbag two: {}\nflip 1 coin as secret, hidden
if secret is heads: draw 2 from one as balls, hidden\notherwise: draw 2 from two as balls, hidden
reveal balls\nchoose guess from heads, tails\nif guess is secret: win
strategy hunch:\n  pick heads for guess if count of {} in balls is at least 1\n  pick tails for guess",
            faces(urns[0]), faces(urns[1]), COLOURS[colour]
        );
        let sights = (0..3).flat_map(|one| (one..3).map(move |other| (one, other)));
        let likelier = |(one, other)| chance(urns[0], one, other).max(chance(urns[1], one, other));
        let best = sights.map(likelier).sum::<Fraction>() * Fraction::new(1, 2_u64);
        let mean = |setup: &Setup| Engine::default().theory(setup).unwrap().mean.clone().unwrap().exact.unwrap();
        let setup = Setup::designed(&rules);
        prop_assert_eq!(&mean(&setup), &best);
        prop_assert!(mean(&setup.with_strategy("hunch")) <= best);
    }
}
