use crate::{assert_near, config, draw, table};
use chancelab_core::math::Fraction;
use chancelab_core::model::Setup;
use chart::Block;
use lessons::prize_draw::{Crowd, Habits, Population, Tier, User};
use studies::engine::{Engine, Task};

fn run(setup: Setup, habits: Habits, seed: u64) -> Crowd {
    Population { setup, habits, seed }.run(&mut Engine::default()).unwrap()
}

fn always(chance: i32, users: u32, rounds: u32) -> Habits {
    Habits { users, rounds, tiers: vec![Tier { from: 0, chance: chance.into() }] }
}

#[test]
fn a_user_expects_the_known_entries_and_spend() {
    let expected = User::new(&config(&[]), &Habits::default()).unwrap().expected().unwrap();
    assert_near(expected.entries, 990.12, 0.005);
    assert_near(expected.spend, 8_951_616.0, 0.5);
    assert_near(expected.value / expected.spend, 13_020.0, 5.0);
}

#[test]
fn a_user_who_always_buys_is_the_player_with_no_cap() {
    let expected = User::new(&config(&[]), &always(1, 1, 100)).unwrap().expected().unwrap();
    assert_near(expected.value, 12_931_386_206.312817, 0.1);
    assert_near(expected.spend, 949_999.9999951326, 1e-6);
}

#[test]
fn a_seeded_population_agrees_within_its_interval() {
    let crowd = run(draw(&[]), Habits::default(), 1);
    let (low, high) = crowd.interval.unwrap();
    assert!((low..high).contains(&13_020.0), "{low} to {high}");
    // One user's 990 entries give 250 million × √(990 × 0.16) / 8.95 million = 351 per KRW.
    assert_near(high - low, 2.0 * 1.96 * 351.0 / 1000_f64.sqrt(), 4.0);
    let rows = table(&crowd.blocks, "The population beside theory");
    assert_eq!([&rows[1][2], &rows[5][2]], ["8,951,616 KRW", "990.12"]);
    let Block::Chart(spends) = &crowd.blocks[2] else { panic!("no chart") };
    assert_near(spends.marks[0].at, 8_951_616.0, 0.5);
}

#[test]
fn the_interval_covers_the_expected_rate_about_19_times_in_20() {
    let settings =
        [("fee-per", "chain"), ("pick-fee", "700"), ("shop", "2:9,7:40,9:50"), ("reward", "30")];
    let tier = |from, quarters| Tier { from, chance: Fraction::new(quarters, 4) };
    let habits = Habits {
        users: 400,
        rounds: 20,
        tiers: vec![tier(0, 3), tier(19_000, 1), tier(50_000, 2)],
    };
    let expected = User::new(&config(&settings), &habits).unwrap().expected().unwrap();
    let covers = |&seed: &u64| {
        let (low, high) = run(draw(&settings), habits.clone(), seed).interval.unwrap();
        (low..high).contains(&(expected.value / expected.spend))
    };
    let covered = (0..100).filter(covers).count();
    assert!((88..100).contains(&covered), "{covered} of 100");
}

#[test]
fn a_seed_repeats_its_run() {
    let habits = Habits { users: 10_000, rounds: 100, ..Habits::default() };
    let first = run(draw(&[]), habits.clone(), 5);
    assert_eq!(run(draw(&[]), habits.clone(), 5), first);
    assert_ne!(run(draw(&[]), habits, 6).per_krw, first.per_krw);
}

#[test]
fn too_little_play_gives_no_rate_or_no_interval() {
    assert_eq!(run(draw(&[]), always(0, 100, 10), 1).per_krw, None);
    let alone = run(draw(&[]), always(1, 1, 10), 1);
    assert!(alone.per_krw.is_some() && alone.interval.is_none());
}
