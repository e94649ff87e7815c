use crate::{assert_near, draw, table};
use chancelab_core::model::Setup;
use chart::Block;
use games::prize_draw::{Cap, PRINTED_SHOP};
use lessons::prize_draw::{Caps, Horizons, Means, Overview, Ranking, Spread};
use studies::engine::{Engine, Task};
use studies::theory::Distribution;

fn per_krw(setup: &Setup, cap: &str) -> f64 {
    Means::of(&Engine::default(), &setup.with_strategy(cap)).unwrap().per_krw().unwrap()
}

#[test]
fn value_per_krw_over_100_rounds() {
    let known = [(0, 12_944.44), (1, 13_484.68), (2, 13_593.86), (6, 13_611.99)];
    for (cap, wanted) in known {
        assert_near(per_krw(&draw(&[]), &Cap(cap).name()), wanted, 0.005);
    }
    assert_near(per_krw(&draw(&[("shop", PRINTED_SHOP)]), "picks:0"), 72_944.44, 0.005);
}

#[test]
fn a_cap_above_the_winners_means_all() {
    let all = per_krw(&draw(&[]), "picks:10");
    assert_eq!(per_krw(&draw(&[]), "picks:25"), all);
    assert_eq!(per_krw(&draw(&[]), "picks:all"), all);
}

#[test]
fn six_is_best_and_caps_from_three_nearly_tie() {
    let ranking = Ranking::of(&Engine::default(), &draw(&[])).unwrap();
    assert_eq!(ranking.best().unwrap().0, Cap(6));
    assert_eq!(ranking.near_ties(), (3..=10).map(Cap).collect::<Vec<_>>());
    let blocks = Caps(draw(&[])).run(&mut Engine::default()).unwrap();
    let rows = table(&blocks, "Every cap, side by side");
    assert_eq!(rows[0][..3], ["No extra picks", "12,944.44", "4.9% lower"]);
    assert_eq!([&rows[3][2], &rows[6][2]], ["Near tie", "Best"]);
}

#[test]
fn with_the_printed_shop_the_best_cap_depends_on_the_horizon() {
    let blocks = Horizons(draw(&[("shop", PRINTED_SHOP)])).run(&mut Engine::default()).unwrap();
    let Block::Chart(chart) = &blocks[1] else { panic!("no chart") };
    for (rounds, cap) in [(25, 5.0), (30, 0.0), (90, 0.0), (100, 7.0)] {
        assert_eq!(chart.series[0].points[rounds - 1].y, cap, "{rounds} rounds");
    }
}

#[test]
fn free_play_has_no_best_cap() {
    let free = draw(&[("entry", "0"), ("pick-fee", "0")]);
    assert!(Ranking::of(&Engine::default(), &free).unwrap().best().is_none());
    let blocks = Caps(free).run(&mut Engine::default()).unwrap();
    assert!(table(&blocks, "Every cap, side by side").iter().all(|row| row[1] == "–"));
}

#[test]
fn one_users_own_ratio_strays_by_about_1100() {
    let spread = Spread { setup: draw(&[]), seed: 7 };
    let ratios = spread.ratios(&Engine::default(), Cap(0), 10_000).unwrap();
    // With no picks only the wins vary: 250 million × √(100 × 0.2 × 0.8) / 900,000.
    assert_near(ratios.standard_deviation().unwrap(), 1_111.1, 35.0);
    assert_near(ratios.mean().unwrap(), 12_944.44, 45.0);
}

#[test]
fn one_round_is_written_in_fractions() {
    let setup = draw(&[("rounds", "1")]).with_strategy("picks:10");
    let blocks = Overview(setup).run(&mut Engine::default()).unwrap();
    let endings = table(&blocks, "Every way that a round can end");
    assert_eq!(endings[0][1], "1/5");
    assert_eq!(endings[1][..2], ["0 hits, then a miss", "156/245"]);
    // 4/5 of 1 / C(49, 10).
    assert_eq!(endings[11][2], "1 in 10.27 billion");
    assert_eq!(endings[12][3], "6/5 = 1.2");
    let reach = table(&blocks, "What it takes to afford each item");
    let chances: Vec<_> = reach.iter().map(|row| row[2].as_str()).collect();
    // 4/5 × 10/49, then 4/5 × C(10, k) / C(49, k) for 4 hits and for 9.
    assert_eq!(chances, ["Certain", "16.33%", "0.0793%", "1 in 256.81 million", "Impossible"]);
    assert_eq!(reach[1][3], "1.84");
}

#[test]
fn very_many_rounds_give_the_means_and_offer_simulation() {
    let setup = draw(&[("rounds", "1000000"), ("reward", "1000000000000000")]);
    assert!(Overview(setup.clone()).run(&mut Engine::default()).is_ok());
    let blocks = Distribution(setup.clone()).run(&mut Engine::default()).unwrap();
    assert!(
        matches!(&blocks[1], Block::Note(note) if note.to_string().contains("Simulate")),
        "{blocks:?}"
    );
    let means = Means::of(&Engine::default(), &setup).unwrap();
    assert_near(means.value / (2e20 + 33_333.0 * 2e9 + 6.5e8), 1.0, 1e-9);
}
