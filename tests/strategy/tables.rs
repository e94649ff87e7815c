//! Games as they are played on the screen.

use crate::setup;
use chancelab_core::model::{Outcome, Play};
use games::episode;
use games::klackers::{self, Klackers, Tiles};
use games::snake_eyes::{Ending, SnakeEyes, Stage, Table};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn land(table: &mut Table, first: usize, second: usize) {
    table.land((first - 1) * 6 + second - 1).unwrap();
}

#[test]
fn three_players_bank_lose_reset_and_win() {
    let game = SnakeEyes::new(&setup("snake-eyes", &[("goal", "20")]).set).unwrap();
    let mut table = Table::new(game, &[None; 3]);
    table.bank().unwrap();
    assert!(table.history.is_empty(), "a turn is at least one roll");
    land(&mut table, 3, 4);
    table.bank().unwrap();
    land(&mut table, 6, 6);
    land(&mut table, 1, 6);
    land(&mut table, 5, 5);
    table.bank().unwrap();
    land(&mut table, 1, 1);
    land(&mut table, 2, 1);
    land(&mut table, 6, 5);
    let endings: Vec<_> = table.turns.iter().map(|turn| turn.ending.unwrap()).collect();
    use Ending::{Banked, Lost, Reset};
    assert_eq!(endings, [Banked, Lost, Banked, Reset(7), Lost, Banked]);
    let banks: Vec<_> = table.players.iter().map(|player| player.standing().bank).collect();
    assert_eq!((banks, table.current, table.stage()), (vec![0, 0, 21], 2, Stage::Over));
}

#[test]
fn a_table_of_two_replays_as_the_match() {
    let setup = setup("snake-eyes", &[("goal", "40")]).with_strategy("optimal").with_result("win");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..50 {
        let mut table = Table::new(SnakeEyes::new(&setup.set).unwrap(), &[None; 2]);
        while table.stage() != Stage::Over {
            if rng.random_ratio(1, 3) { table.bank() } else { table.roll(&mut rng) }.unwrap();
        }
        let replayed = Play::replay(episode(&setup).unwrap(), &table.history).unwrap();
        assert_eq!(replayed.outcome(), Some(Outcome::number(i32::from(table.current == 0))));
    }
}

#[test]
fn each_klackers_player_gets_a_box_and_the_lowest_wins() {
    let game = Klackers::new(&setup("klackers", &[("one-die", "high-closed")]).set).unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..50 {
        let (mut table, mut left) = (klackers::Table::new(game, 3), [45; 3]);
        while !table.is_over() {
            table.pass();
            table.roll(rng.random(), &mut rng).unwrap();
            assert!(table.close(Tiles::up_to(9)).is_err());
            if let Some(&set) = table.moves().first() {
                table.close(set).unwrap();
                left[table.finished.len()] -= table.faces.iter().sum::<u32>();
            }
        }
        assert_eq!(table.scores(), left);
        let lowest = (0..3).filter(|&player| left.iter().all(|other| left[player] <= *other));
        assert_eq!(table.leaders(), lowest.collect::<Vec<_>>());
    }
}
