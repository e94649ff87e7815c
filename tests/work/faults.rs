//! Ways in which work was once lost, or a report turned to something else.

use crate::browser::Tab;
use crate::{choosing, lucky, mean, recording, rewriting, set_of, setting, three_dice};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Setup};
use studies::engine::Engine;
use studies::lab::Inquiry;
use studies::questions::Question;
use work::boards::{Move, snake_eyes};
use work::link::{Link, LinkedRun};
use work::{Action, Assignment, DataEdit, Edit, Fill, GameEdit, GameId, Limit, form};

fn gallery(id: &str) -> &'static str {
    games::GALLERY.iter().find(|(name, _)| *name == id).unwrap().1
}

fn with_own_plays() -> (Tab, GameId) {
    let mut tab = Tab::first();
    let own = tab.design(&lucky("Mine", 9));
    for net in [7, -2, -2] {
        tab.edit(&own, recording(net));
    }
    (tab, own)
}

#[test]
fn recording_elsewhere_leaves_the_report_its_data() {
    let (mut tab, own) = with_own_plays();
    let reported = tab.project().subject_data().cloned();
    assert_eq!(reported.as_ref().map(|set| set.plays()), Some(3));
    tab.edit(&three_dice(), recording(10));
    let spins =
        set_of(&Setup::designed("spinner wheel: 1, 2\nspin 1 wheel as it\npay it"), &[1, 2]);
    tab.edit(&own, GameEdit::AddSet(spins));
    tab.edit(&own, recording(1));
    tab.reload();
    assert_eq!(tab.project().subject_data().cloned(), reported);

    let spins = tab.project().game(&own).in_view().0.unwrap();
    tab.edit(&own, GameEdit::ReportSet(spins));
    assert_ne!(tab.project().subject_data().cloned(), reported);
}

#[test]
fn a_gallery_game_or_a_variant_does_not_take_over_the_report() {
    let (mut tab, own) = with_own_plays();
    tab.send(Edit::TrySample(Setup::designed(gallery("plinko"))));
    let sample = tab.project().routed(Setup::DESIGNED);
    tab.send(Edit::CopyDesign(own.clone()));
    let variant = tab.project().routed(Setup::DESIGNED);
    tab.edit(&variant, setting("top", "12"));
    tab.reload();
    assert_eq!(tab.project().subject(), Setup::designed(&lucky("Mine", 9)));
    tab.send(Edit::ChooseSubject(sample.clone()));
    assert_eq!(tab.project().subject_id(), sample);
}

#[test]
fn a_game_is_as_it_now_stands_whatever_its_plays_were_recorded_under() {
    let (mut tab, own) = with_own_plays();
    tab.edit(&own, setting("top", "18"));
    assert_eq!(mean(&tab.project().subject()), 1.into());
    assert_eq!(mean(&tab.project().subject_data().unwrap().setup), Fraction::new(-1, 2));
}

#[test]
fn bringing_back_counters_leaves_the_payouts_changed_since() {
    const PAYOUTS: &str = "9,9,3,3,2,2,1,7,1,1,2,2,3,3,9,9";
    let (mut tab, game) = (Tab::first(), three_dice());
    tab.edit(&game, setting("counters", "3,18"));
    let cleared = tab.edit(&game, setting("counters", "")).unwrap();
    tab.edit(&game, setting("payouts", PAYOUTS));
    tab.send(Action::Reverse(cleared));
    let set = tab.project().setup(&game).set;
    assert_eq!((&*set["counters"], &*set["payouts"]), ("3,18", PAYOUTS));
}

#[test]
fn bringing_back_tiers_leaves_the_rest_of_their_form() {
    let (mut tab, game) = (Tab::first(), three_dice());
    let filling = |field, value: &str| Fill::one(field, value.into()).of("pricing");
    tab.edit(&game, filling("tiers", "3-5,16-18"));
    let removed = tab.edit(&game, filling("tiers", "3-5")).unwrap();
    tab.edit(&game, filling("target", "9/10"));
    tab.send(Action::Reverse(removed));
    let form = tab.project().game(&game).form("pricing");
    assert_eq!((&*form["tiers"], &*form["target"]), ("3-5,16-18", "9/10"));
}

#[test]
fn counters_do_not_come_back_to_a_group_that_has_gone() {
    let (mut tab, game) = (Tab::first(), three_dice());
    tab.edit(&game, setting("groups", "3+4:50"));
    tab.edit(&game, setting("counters", "3+4"));
    let cleared = tab.edit(&game, setting("counters", "")).unwrap();
    tab.edit(&game, setting("groups", ""));
    let before = tab.project();
    let refusal = tab.work.update(&tab.window, Action::Reverse(cleared)).unwrap_err();
    assert!(refusal.to_string().contains("3+4") && tab.project() == before, "{refusal}");
}

#[test]
fn the_offer_of_a_game_that_was_set_aside_ends_when_another_setting_changes() {
    let (mut tab, game, _) = in_a_game_of_snake_eyes();
    let step = tab.edit(&game, setting("goal", "6")).unwrap();
    let mut withdraws = |edit| {
        let effects = tab.work.update(&tab.window, Edit::Game(game.clone(), edit).into());
        effects.unwrap().contains(&work::Effect::Withdrawn(step))
    };
    assert!(!withdraws(setting("goal", "60")) && withdraws(setting("dice", "3")));
}

#[test]
fn a_newer_assignment_is_offered_back_in_its_turn() {
    let mut tab = Tab::first();
    let titled = |title: &str| Assignment { title: title.into(), ..Assignment::default() };
    tab.send(Action::Assign(titled("First")));
    let cleared = tab.send(Action::OpenAssignment(Assignment::default())).unwrap();
    tab.send(Action::Assign(titled("Second")));
    let effects = tab.work.update(&tab.window, Action::Reverse(cleared)).unwrap();
    let [work::Effect::Reversible(step, Some(_))] = effects[..] else { panic!("{effects:?}") };
    assert_eq!(tab.work.class.assignment.title, "First");
    tab.send(Action::Reverse(step));
    assert_eq!(tab.work.class.assignment.title, "Second");
}

fn rolls_at_the_table(tab: &Tab, game: &GameId) -> usize {
    let own = tab.project().game(game).into_owned();
    let rules = games::snake_eyes::SnakeEyes::new(&own.setup.set).unwrap();
    tab.sitting(game).snake_eyes.table(&rules, &own.seating()).history.len()
}

fn in_a_game_of_snake_eyes() -> (Tab, GameId, usize) {
    let (mut tab, game) = (Tab::first(), GameId::named("snake-eyes"));
    tab.play(&game, Move::SnakeEyes(snake_eyes::Move::Choose(games::snake_eyes::ROLL)));
    let rolls = rolls_at_the_table(&tab, &game);
    assert!(rolls > 0);
    (tab, game, rolls)
}

#[test]
fn bringing_back_a_game_of_snake_eyes_leaves_the_strategy_chosen_since() {
    let (mut tab, game, rolls) = in_a_game_of_snake_eyes();
    let ended = tab.play(&game, Move::SnakeEyes(snake_eyes::Move::NewGame)).unwrap();
    assert_eq!(rolls_at_the_table(&tab, &game), 0);
    tab.edit(&game, choosing("score:20"));
    tab.send(Action::Reverse(ended));
    assert_eq!(rolls_at_the_table(&tab, &game), rolls);
    assert_eq!(tab.project().setup(&game).strategy.as_deref(), Some("score:20"));
}

#[test]
fn a_second_press_does_not_roll_for_the_computer() {
    let (mut tab, game) = (Tab::first(), GameId::named("snake-eyes"));
    tab.edit(&game, setting("weights", "99,1,0,0,0,0"));
    tab.edit(&game, setting("opponent", "rolls:1"));
    tab.edit(&game, Fill::one(form::PLAYERS, snake_eyes::YOU_START.into()).of(form::TABLE));
    let mut rolls_after = |played| {
        tab.play(&game, Move::SnakeEyes(played));
        rolls_at_the_table(&tab, &game)
    };
    let roll = games::snake_eyes::ROLL;
    let mine = rolls_after(snake_eyes::Move::Choose(roll));
    assert_eq!(rolls_after(snake_eyes::Move::Choose(roll)), mine);
    assert!(rolls_after(snake_eyes::Move::Computer(roll)) > mine);
}

#[test]
fn changing_the_players_or_a_setting_only_sets_a_game_aside() {
    for change in [Fill::one(form::PLAYERS, "3".into()).of(form::TABLE), setting("goal", "60")] {
        let (mut tab, game, rolls) = in_a_game_of_snake_eyes();
        let effects = tab.work.update(&tab.window, Edit::Game(game.clone(), change).into());
        let Ok([work::Effect::Reversible(step, Some(_)), ..]) = effects.as_deref() else {
            panic!("the way back is not offered: {effects:?}")
        };
        assert_eq!(rolls_at_the_table(&tab, &game), 0);
        tab.send(Action::Reverse(*step));
        assert_eq!(rolls_at_the_table(&tab, &game), rolls);
    }
}

#[test]
fn a_changed_setting_is_in_the_rules_that_are_saved_and_outlives_its_name() {
    let (mut tab, own) = with_own_plays();
    tab.edit(&own, setting("top", "18"));
    let saved = tab.project().setup(&own).rules.unwrap();
    assert_eq!(saved, lucky("Mine", 18));
    tab.edit(&own, rewriting(saved.replace("top", "jackpot")));
    assert_eq!(mean(&tab.project().setup(&own)), 1.into());
}

#[test]
fn a_renamed_strategy_is_still_the_second_players() {
    let (mut tab, rules) = (Tab::first(), gallery("pig-duel"));
    let name = language::parse(rules).unwrap().strategies.remove(0).item.name;
    let game = tab.design(rules);
    tab.edit(&game, choosing(&name));
    tab.edit(&game, setting("player2", &name));
    let before = Engine::default().mean(&tab.project().setup(&game)).unwrap();
    // Typed, it passes through rules that have a fault.
    for typed in ["\"", "\"\"", "\"b\"", "\"bold\""] {
        tab.edit(&game, rewriting(rules.replace(&format!("\"{name}\""), typed)));
    }
    let setup = tab.project().setup(&game);
    assert_eq!((setup.strategy.as_deref(), &*setup.set["player2"]), (Some("bold"), "bold"));
    assert_eq!(Engine::default().mean(&setup), Ok(before));
}

#[test]
fn my_own_version_keeps_the_target_score() {
    let turn = |target: u32| Setup::named("snake-eyes").with_strategy(&format!("score:{target}"));
    let [low, high] = [9, 31].map(|target| games::own_version(&turn(target)).unwrap());
    assert!(low.strategy.is_some() && high.rules.as_ref().unwrap().contains(": 31"), "{high:?}");
    assert_ne!(low.rules, high.rules);
}

#[test]
fn a_pegboard_that_is_played_to_win_counts_wins() {
    let mut tab = Tab::first();
    let game = tab.design(include_str!("../cases/pegboard-win.game"));
    tab.play_unseen(&game, "position", 1_000);
    let sitting = tab.sitting(&game);
    let wins = sitting.designed.tally.counts[&Outcome::number(1)];
    // Five or six heads in six flips is 7/64, so 109 with a standard deviation of 10.
    assert!(sitting.designed.tally.plays() == 1_000 && (70..150).contains(&wins), "{wins}");
    let landed = &sitting.designed.by_strategy.values().next().unwrap().tally.counts;
    assert_eq!(landed[&Outcome::number(14)] + landed[&Outcome::number(16)], wins);
}

#[test]
fn a_half_recorded_play_outlasts_a_reload_and_belongs_to_its_rules() {
    let (mut tab, game) = with_own_plays();
    let setup = tab.project().setup(&game);
    tab.edit(&game, GameEdit::half_record("new", &setup, &[5, 0, 12]));

    tab.reload();
    let kept = tab.project().game(&game).into_owned();
    assert_eq!(kept.half_recorded("new", &setup), [5, 0, 12]);
    assert!(kept.half_recorded("row 1", &setup).is_empty());
    for other in [setup.with("prize", "3"), Setup::designed(&lucky("Mine", 8))] {
        assert!(kept.half_recorded("new", &other).is_empty());
    }
    tab.edit(&game, GameEdit::half_record("new", &setup, &[]));
    assert!(tab.project().game(&game).form(form::RECORDING).is_empty());
}

#[test]
fn forms_outlast_a_reload() {
    let (mut tab, game) = (Tab::first(), three_dice());
    let run = Some(LinkedRun { seed: 42, plays: 500 });
    tab.visit(&Link { setup: Some(Setup::named("three-dice")), run, ..Link::default() });
    tab.edit(&game, GameEdit::Data(None, DataEdit::Draft(Fill::one("10", "14".into()))));
    let study = form::study(Inquiry::Days, &[]);
    for name in [form::RECORDING, &study] {
        tab.edit(&game, Fill::one("field", "value".into()).of(name));
    }
    let mut asked = Assignment::default();
    asked.set_limit(Limit::ALL[0], Some(2.into()));
    tab.send(Action::Assign(asked));

    tab.reload();
    let game = tab.project().game(&game).into_owned();
    assert_eq!(game.form(form::SIMULATION)[form::SEED], "42");
    assert_eq!(game.form(&form::totals(game.in_view().0.unwrap()))["10"], "14");
    assert!([form::RECORDING, &study].iter().all(|name| game.form(name)["field"] == "value"));
    assert_eq!(tab.work.class.assignment.limit(Limit::ALL[0]), Some(2.into()));
}

#[test]
fn a_link_adds_its_questions_once_and_a_removed_one_comes_back() {
    let (mut tab, game) = (Tab::first(), three_dice());
    let asked = [Question::at_least(3, 5, ""), Question::Mean];
    let questions = asked.iter().map(Question::to_string).chain(["nonsense".into()]).collect();
    let link = Link { setup: Some(Setup::named("three-dice")), questions, ..Link::default() };
    assert_eq!(Link::read(&link.fragment("three-dice/theory").unwrap()), Some(Ok(link.clone())));
    tab.visit(&link);
    tab.visit(&link);
    let removed = tab.edit(&game, GameEdit::remove_question(&asked[0])).unwrap();
    assert_eq!(tab.project().game(&game).questions(), asked[1..]);
    tab.send(Action::Reverse(removed));
    tab.reload();
    assert_eq!(tab.project().game(&game).questions(), asked);
}
