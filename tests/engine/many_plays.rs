//! Totals of many plays, against closed forms and plain enumeration.

use crate::common::seeded;
use crate::support::{assert_close, fraction};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Row, Theory};
use chancelab_core::text::Message;
use proptest::prelude::*;
use solve::exact::{MOST_ROUNDS, house_day, many_plays};
use std::collections::BTreeMap;

fn one_play(rows: impl IntoIterator<Item = (Fraction, Fraction)>) -> Theory {
    let row = |(value, chance): (_, Fraction)| Row {
        outcome: Outcome::Number(value),
        probability: chance.into(),
    };
    Theory { rows: rows.into_iter().map(row).collect(), ..Theory::default() }
}

fn one_in_eight() -> Theory {
    one_play([(Fraction::ZERO, fraction("7/8")), (Fraction::ONE, fraction("1/8"))])
}

#[test]
fn wins_in_five_rounds_are_binomial() {
    let wins = many_plays(&one_in_eight(), 5).unwrap();
    let chances: Vec<_> =
        wins.rows.iter().map(|row| row.probability.exact.clone().unwrap()).collect();
    assert_eq!(chances, [16807, 12005, 3430, 490, 35, 1].map(|ways| Fraction::new(ways, 32768)));
    assert_eq!(wins.tolerance, None);
}

#[test]
fn a_long_day_is_numerical_and_a_longer_one_gives_only_its_moments() {
    let listed = many_plays(&one_in_eight(), 1000).unwrap();
    assert!(listed.tolerance.is_some());
    assert_close(listed.rows[0].probability.float / 0.875f64.powi(1000), 1.0, "no wins");
    let unlisted = many_plays(&one_in_eight(), MOST_ROUNDS * 8).unwrap();
    assert_eq!((unlisted.rows.len(), unlisted.tail), (0, 1.0));
    assert_eq!(unlisted.mean.unwrap().exact, Some(MOST_ROUNDS.into()));
    assert_eq!(unlisted.variance.unwrap().exact, Some((MOST_ROUNDS * 7 / 8).into()));
}

#[test]
fn a_near_certainty_is_not_shown_as_a_certain_one() {
    let steep = one_play([(fraction("-4"), fraction("9/10")), (fraction("1"), fraction("1/10"))]);
    let sure = one_play([(fraction("-4"), fraction("1"))]);
    let ahead = |one| Message::chance(house_day(one, 500, None).unwrap().ahead).worded();
    assert_eq!([ahead(&steep), ahead(&sure)], ["over 99.99%", "100%"]);
    let nearly = Fraction::ONE - fraction("1/2").pow(100);
    assert_eq!(Message::chance_of(&nearly.into()).worded(), "over 99.99%");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn totals_and_ruin_agree_with_every_sequence_of_plays(
        cents in prop::collection::btree_set(prop_oneof![-300..300i64, -9..1_000_000i64], 1..4),
        plays in 1..6u32,
        start in 1..400i64,
    ) {
        let (nets, start): (Vec<_>, _) = (cents.iter().map(|&net| Fraction::new(net, 100)).collect(), Fraction::new(start, 100));
        let each = Fraction::new(1, nets.len() as u64);
        let (mut totals, mut ahead, mut ruined) = (BTreeMap::<_, Fraction>::new(), 0.0, 0.0);
        for sequence in 0..nets.len().pow(plays) {
            let (mut paid, mut is_ruined) = (Fraction::ZERO, false);
            for play in 0..plays {
                paid += &nets[sequence / nets.len().pow(play) % nets.len()];
                is_ruined |= paid >= start;
            }
            ruined += f64::from(is_ruined) * each.pow(plays).to_f64();
            ahead += f64::from(!is_ruined && paid.is_negative()) * each.pow(plays).to_f64();
            *totals.entry(paid).or_default() += &each.pow(plays);
        }
        let one = one_play(nets.iter().map(|net| (net.clone(), each.clone())));
        prop_assert_eq!(many_plays(&one, plays.into()).unwrap().rows, one_play(totals).rows);
        let day = house_day(&one, plays.into(), Some(&start)).unwrap();
        assert_close(day.ahead, ahead, "ahead");
        assert_close(day.ruined, ruined, "ruined");
        assert_close(day.ahead + day.level + day.behind, 1.0, "all days");
    }
}
