//! Comparisons, matches and best play, for built-in and designed games alike.

use crate::{assert_says, said, setup, study};
use chancelab_core::model::Setup;
use chart::Block;
use studies::engine::Engine;
use studies::lab::Inquiry::{BestPlay, Compare, Match};

const PIG_DUEL: &str = include_str!("../../www/games/pig-duel.game");

fn twin(game: &Setup) -> Setup {
    Setup::designed(&games::define(game).unwrap().in_rules().unwrap().text)
}

#[test]
fn variants_of_a_setting_are_compared() {
    let said = said(&setup("three-dice", &[]), Compare, &[("by", "stake")]);
    assert_says(&said, &["| −3/4 = −0.75 | −1 | 12.5%", "| −7/8 = −0.875 | −1 |"]);
}

#[test]
fn head_to_head_agrees_with_the_reference() {
    let said = said(&setup("snake-eyes", &[]), Match, &[]);
    assert_says(&said, &["Bank after 3 rolls | 51.8145% |", "| 48.1855%"]);
}

#[test]
fn a_race_for_one_player_gives_the_same_match() {
    let said = said(&twin(&setup("snake-eyes", &[])), Match, &[]);
    assert_says(&said, &["hold after some rolls (3) | 51.8145% |", "as in a race"]);
}

#[test]
fn one_strategy_of_a_designed_game_meets_itself_at_two_thresholds() {
    let options = [("strategies", "hold at target"), ("hold at target.values", "6 14")];
    let designed = said(&Setup::designed(PIG_DUEL), Match, &options);
    let pig = setup("snake-eyes", &[("dice", "1"), ("goal", "25")]);
    let built_in = said(&pig, Match, &[("strategies", "score:19"), ("score:19.values", "6 14")]);
    let figures = |said: &str| -> Vec<String> {
        let cells = said.lines().filter(|line| line.contains(" | ")).flat_map(|it| it.split(" | "));
        cells.filter(|cell| cell.ends_with('%')).map(String::from).collect()
    };
    assert_eq!((figures(&designed).len(), figures(&designed)), (8, figures(&built_in)));
}

#[test]
fn best_play_for_one_turn_of_pig_is_a_sentence_with_its_sum() {
    let said = said(&setup("snake-eyes", &[("dice", "1")]), BestPlay, &[("0.3.2", "18")]);
    assert_says(&said, &["is below 20, choose “Roll again”", "is 20 or more, choose “Bank”"]);
    assert_says(
        &said,
        &["E(Bank) = 18", "E(Roll again) = 1/6 × 0 + 1/6 × 20 + 1/6 × 21", "= 18.3333"],
    );
}

#[test]
fn a_designed_games_best_play_is_put_in_words() {
    let rules = "roll 1 die as first\nchoose move from keep, again\n\
        if move is keep: pay first\nif move is again:\n  roll 1 die as second\n  pay second";
    let said_of = |rules: &str| said(&Setup::designed(rules), BestPlay, &[]);
    assert_says(
        &said_of(rules),
        &["is below 4, choose “again”", "4 or more, choose “keep”", "4.25"],
    );
    let doors = said_of(include_str!("../../www/games/monty-hall.game"));
    assert!(doors.contains("66.67%") && !doors.contains("NaN"), "{doors}");
}

#[test]
fn the_map_of_pig_rolls_on_a_low_total_and_banks_on_a_high_one() {
    let study = study(&setup("snake-eyes", &[("dice", "1")]), BestPlay, &[("result", "turns")]);
    let blocks = study.blocks(&mut Engine::default(), None).unwrap();
    let [Block::Lead(lead), Block::Chart(map), ..] = &blocks[..] else { panic!("{blocks:?}") };
    assert_says(&lead.to_string(), &["12.5452"]);
    let from_nothing = |region: usize| map.series[region].points[0].range.unwrap();
    let (rolls, banks) = (from_nothing(0), from_nothing(1));
    assert_eq!((rolls.0, rolls.1 + 1.0), (2.0, banks.0));
    assert!((19.0..=25.0).contains(&banks.0), "{banks:?}");
}

#[test]
fn a_designed_game_gets_a_map_too() {
    let study = study(&twin(&setup("snake-eyes", &[("goal", "40")])), BestPlay, &[]);
    let blocks = study.blocks(&mut Engine::default(), None).unwrap();
    let Block::Chart(map) = &blocks[1] else { panic!("{blocks:?}") };
    let mut axes = [&map.x, &map.y].map(|axis| axis.label.to_string());
    axes.sort();
    assert_eq!((axes, map.series.len()), (["bank", "pot"].map(String::from), 2));
}

#[test]
fn too_many_or_too_few_are_refused() {
    let refusal = |inquiry, options: &[(&str, &str)]| {
        let study = study(&setup("snake-eyes", &[]), inquiry, options);
        study.blocks(&mut Engine::default(), None).unwrap_err().message().to_string()
    };
    assert_says(
        &refusal(Match, &[("score:19.values", "1 2 3 4 5 6")]),
        &["7 are chosen", "up to 6"],
    );
    assert_says(&refusal(Compare, &[("strategies", "")]), &["Nothing is chosen"]);
    assert_says(&refusal(Compare, &[("score:19.values", "1/2")]), &["whole number"]);
}
