use crate::{assert_near, config, draw};
use games::prize_draw::{Cap, Sitting};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use studies::engine::Engine;

#[test]
fn a_real_board_gives_the_means_of_the_theory() {
    let (config, mut rng) = (config(&[]), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut sitting = Sitting::default();
    (0..40_000).for_each(|_| sitting.play_round(&config, Cap(10), &mut rng));
    assert_near(sitting.wins as f64 / 40_000.0, 0.2, 0.008);
    assert_near(sitting.earned as f64 / 40_000.0, 1.2, 0.01);
    assert_near(sitting.spent as f64 / 40_000.0, 9_500.0, 7.0);
}

#[test]
fn picks_are_charged_once_each_and_winners_stay_hidden() {
    for (reading, fees) in [("pick", 1_500), ("chain", 500)] {
        let config = config(&[("numbers", "4"), ("winners", "3"), ("fee-per", reading)]);
        let (mut sitting, mut rng) = (Sitting::default(), Xoshiro256PlusPlus::seed_from_u64(2));
        while sitting.offer().is_none() {
            sitting = Sitting::default();
            sitting.enter(&config, &mut rng);
        }
        assert_eq!((1..=4).filter_map(|number| sitting.shown(number)).count(), 1);
        for number in [0, 1, 1, 2, 2, 3, 4, 5] {
            sitting.pick(&config, number);
        }
        assert_eq!((sitting.spent, sitting.points, sitting.wins), (9_000 + fees, 4, 0));
        assert_eq!(sitting.offer(), None);
        sitting.buy(config.shop.items()[2], 1);
        assert_eq!(sitting.points, 4, "5 points are needed");
        sitting.buy_best(&config);
        assert_eq!((sitting.gained(&config), sitting.points), (200_000_000.into(), 0));
    }
}

#[test]
fn each_rounds_value_follows_the_theory_of_one_round() {
    let (config, mut rng) = (config(&[]), Xoshiro256PlusPlus::seed_from_u64(3));
    let mut sitting = Sitting::default();
    (0..20_000).for_each(|_| sitting.play_round(&config, Cap(10), &mut rng));
    let one_round = draw(&[("rounds", "1")]).with_result("value").with_strategy("picks:10");
    for row in &Engine::default().theory(&one_round).expect("a theory").rows {
        let count = sitting.round_values.counts.get(&row.outcome).copied().unwrap_or_default();
        assert_near(count as f64 / 20_000.0, row.probability.float, 0.012);
    }
}
