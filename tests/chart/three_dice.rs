use crate::lines;
use chancelab_core::model::Setup;
use chart::Block;
use games::three_dice::{Board, Sums};
use lessons::three_dice::*;
use studies::course::Course;
use studies::engine::{Engine, Task};
use studies::theory::{Distribution, GameDay};

fn group_bet() -> Setup {
    Setup::named("three-dice").with("groups", "3+4+17+18:9").with("counters", "3+4+17+18")
}

fn board(setup: &Setup) -> Board {
    Board::from_settings(&setup.set).unwrap()
}

/// The sentences, formulas and tables, one to a line.
fn words(blocks: &[Block]) -> String {
    let said = |block: &Block| match block {
        Block::Lead(words) | Block::Paragraph(words) | Block::Formula(words) => words.to_string(),
        Block::Table(table) => lines(table).join("\n"),
        Block::Details(_, inside) => words(inside),
        _ => String::new(),
    };
    blocks.iter().map(said).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn says(blocks: &[Block], expected: &[&str]) {
    let words = words(blocks);
    expected.iter().for_each(|phrase| assert!(words.contains(phrase), "{phrase} in\n{words}"));
}

#[test]
fn the_sum_has_its_table_mean_and_variance() {
    let blocks = Distribution(Setup::named("three-dice")).run(&mut Engine::default()).unwrap();
    says(
        &blocks,
        &[
            "10 | 27/216 | 1/8 | 0.1250 | 12.5% | 5/4",
            "21/2 = 10.5",
            "18^2 × 1/216 − (21/2)^2 = 35/4 = 8.75",
            "2.958",
        ],
    );
}

#[test]
fn the_working_follows_the_stake_rule() {
    let returned = Setup::named("three-dice");
    says(&working(&board(&returned)), &["27/216 × 1 + 189/216 × (−1) = −3/4", "= 75%"]);
    let collected = returned.with("stake", "collected");
    says(&working(&board(&collected)), &["27/216 × 0 + 189/216 × (−1) = −7/8", "= 87.5%"]);
    says(&working(&board(&returned.with("counters", "all"))), &["= −353/27", "≈ 81.7%"]);
}

#[test]
fn the_odds_of_the_textbooks_group_bet() {
    let table = lines(&odds_table(&board(&group_bet())));
    assert_eq!(table[17], "3+4+17+18 | 9 | 63% | 8/216 (3.7%) | −17/27 ≈ −0.6296 | 26");
}

#[test]
fn the_placements_of_five_and_ten_counters() {
    let study = placement_study(&board(&Setup::named("three-dice")));
    says(&study, &["5 | −199/54", "−1765/432", "−491/108", "10 | −23/3", "−1765/216", "−931/108"]);
}

#[test]
fn the_grid_and_the_tree_count_the_ways() {
    let grid = outcome_grid(Sums::single(10));
    let cells: Vec<_> = grid.panels.iter().flat_map(|panel| panel.cells.concat()).collect();
    assert_eq!((cells.len(), cells.iter().filter(|cell| cell.lit).count()), (216, 27));
    let paths = lines(&outcome_tree(Sums::single(10)).table());
    let wins = paths.iter().filter_map(|path| path.strip_suffix("/216 | Win")?.rsplit(' ').next());
    assert_eq!(wins.collect::<Vec<_>>(), ["4", "5", "6", "5", "4", "3"]);
}

#[test]
fn a_game_day_on_the_group_bet() {
    let day = GameDay { setup: group_bet(), plays: 120, house_start: Some(100.into()) };
    says(&day.run(&mut Engine::default()).unwrap(), &["99.83%"]);
}

#[test]
fn the_course_of_a_run_ends_where_its_tally_does() {
    let (mut engine, setup) = (Engine::default(), group_bet().with_result("net"));
    let tally = engine.simulate(&setup, 7, 1234).unwrap();
    let course =
        Course { setup, seed: 7, plays: 1234, with_theory: true }.run(&mut engine).unwrap();
    let (plays, mean) = *course.means.last().unwrap();
    assert!(plays == 1234 && (mean - tally.mean().unwrap()).abs() < 1e-12);
    let ends: Vec<_> =
        course.balance.unwrap().series.iter().map(|line| line.points.last().unwrap().y).collect();
    assert_eq!(ends[0], 100.0 - tally.total().unwrap().to_f64());
    assert!((ends[1] - (100.0 + 1234.0 * 17.0 / 27.0)).abs() < 1e-6);
}

#[test]
fn the_manuals_table_of_odds_is_right() {
    let manual = include_str!("../../docs/games/three-dice.md");
    let rows = manual.split("## The numbers").nth(1).unwrap().lines();
    let rows: Vec<Vec<_>> =
        rows.filter(|row| row.starts_with("| `")).map(|row| row.split('`').collect()).collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let setup = group_bet().with("counters", row[1]).with("stake", row[3]);
        let odds = board(&setup).placement_odds().unwrap();
        let figures = format!(
            " | {} | {} | {} |",
            odds.expected_net,
            percent(&odds.house_edge),
            odds.fair_payout
        );
        assert_eq!(row[4].replace('−', "-"), figures);
    }
}
