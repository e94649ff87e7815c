//! Results other than `net`, large handfuls, endless games and Play.

use crate::replay;
use crate::samples::quick_gallery;
use crate::{distribution, fraction, gallery, mean, theory};
use chancelab_core::math::{Fraction, choose};
use chancelab_core::model::{Draw, Outcome, Setup};
use machine::{Event, Upcoming};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use solve::exact;
use studies::engine::Engine;

fn labelled(setup: &Setup) -> Vec<String> {
    let rows = theory(setup).rows.into_iter();
    rows.map(|row| format!("{} {}", row.outcome.label(), row.probability.exact.unwrap())).collect()
}

fn states(setup: &Setup) -> usize {
    exact::solve(&games::episode(setup).unwrap(), &|_| ()).unwrap().states()
}

#[test]
fn prizes_and_words_are_categories() {
    let keno = gallery("keno-4").with_result("prize");
    let expected = ["No prize 301667/316316", "Four hits 969/316316", "Three hits 3420/79079"];
    assert_eq!(labelled(&keno), expected);
    let suits = gallery("suit-wheel").with_result("suit");
    assert_eq!(labelled(&suits), ["hearts 1/4", "diamonds 1/4", "spades 3/8", "clubs 1/8"]);
    let both = labelled(&gallery("duck-pond").with_result("prize"));
    assert!(both.contains(&"Three red and Three blue 281/2106720".to_owned()), "{both:?}");
}

#[test]
fn other_results_follow_best_play_for_net() {
    let slots = gallery("slots-risk-it").with_result("prize");
    assert_eq!(labelled(&slots), ["No prize 7/8", "Sweets 1/8"]);
    let joint = Engine::default().theory_with_net(&slots).unwrap();
    assert!(matches!(&joint.rows[1].outcome, Outcome::Paired(_, net) if *net == fraction("1/4")));
}

#[test]
fn the_stake_counts_every_charge() {
    let stake = |setup: &Setup| Engine::default().expected_stake(setup).unwrap().map(|it| it.float);
    assert_eq!(stake(&gallery("stake-wheel").with_strategy("stake 3")), Some(3.0));
    assert_eq!(stake(&gallery("plinko")), None);
}

#[test]
fn a_hundred_dice_are_summed_in_one_state() {
    let setup = Setup::designed("roll 100 dice as throw\npay sum of throw");
    // Inclusion and exclusion over the dice that would show more than 6.
    let term = |over: u64| {
        let ways = Fraction::from(choose(100, over) * choose(349 - 6 * over, 99));
        if over.is_multiple_of(2) { ways } else { -ways }
    };
    let chance = (0..=41).map(term).sum::<Fraction>() / Fraction::from(6).pow(100);
    assert_eq!(distribution(&setup)[&Fraction::from(350)], chance);
    assert_eq!(states(&setup), 1);
}

#[test]
fn the_best_three_of_twenty_dice() {
    let chances = distribution(&Setup::designed("roll 20 dice as throw\npay best 3 of throw"));
    let sixes = |count: u32| {
        Fraction::from(choose(20, count.into()))
            * fraction("1/6").pow(count)
            * fraction("5/6").pow(20 - count)
    };
    assert_eq!(chances[&Fraction::from(18)], (3..=20).map(sixes).sum::<Fraction>());
    assert_eq!(chances[&Fraction::from(3)], fraction("1/6").pow(20));
}

#[test]
fn states_hold_only_what_later_rules_read() {
    for (id, most) in [("craps-pass", 7), ("keno-4", 1), ("poker-hand", 1), ("duck-pond", 8)] {
        assert!(states(&gallery(id)) <= most, "{id}");
    }
    let lottery = "bag a: 1 to 49\nbag b: 1 to 49\ndraw 6 from a as mine\ndraw 6 from b as won\npay count of mine in won";
    assert_eq!(distribution(&Setup::designed(lottery))[&Fraction::from(6)], fraction("1/13983816"));
}

/// The bridge hands shaped 4-3-3-3, 4-4-3-2 and 4-4-4-1, counted with C(13, r).
#[test]
fn the_longest_suit_of_a_bridge_hand() {
    let hands: i64 = 66_905_856_160 + 136_852_887_600 + 19_007_345_500;
    let text =
        "draw 13 cards as hand\nif suited of hand is 4 and alike of hand is at least 1: pay 1";
    assert_eq!(mean(&Setup::designed(text)), Fraction::new(hands, 635_013_559_600));
}

#[test]
fn options_match_the_ordinary_equipment_however_they_are_written() {
    for (options, draw, test, chance) in [
        ("face, pile", "flip 1 coin", "shown is call", "1/2"),
        ("Heads, Tails", "flip 2 coins", "count of call in shown is 2", "1/4"),
        ("cœur, Piques", "draw 1 card", "shown is call", "1/4"),
        ("rouge, noir", "draw 2 cards", "shown is call", "25/102"),
        ("pair, impair", "roll 1 die", "shown is call", "1/2"),
        ("Odd, Even", "roll 2 dice", "sum of shown is call", "1/2"),
        ("odd, even", "roll 2 dice", "call is highest of shown + lowest of shown", "1/2"),
        ("pair, triple", "roll 1 die", "shown is call", "0"),
        ("face, figure", "flip 1 coin", "shown is call", "0"),
    ] {
        let text = format!("choose call from {options}\n{draw} as shown\nif {test}: pay 1");
        for option in options.split(", ") {
            let setup = Setup::designed(&text).with_strategy(&format!("call {option}"));
            assert_eq!(mean(&setup), fraction(chance), "{option} in {text}");
        }
    }
    let own = "bag urne: rouge, red x 3\nchoose call from rouge, noir
draw 1 from urne as shown\nif shown is call: pay 1";
    assert_eq!(mean(&Setup::designed(own)), fraction("1/4"));
}

#[test]
fn a_large_draw_from_a_bag_of_many_alike_is_analysed() {
    let text = "bag own: a 1 to 10 x 10, b 1 to 10 x 10\ndraw 30 from own as hand
if suited of hand is 15 and highest of hand is at least 1: pay 1";
    let evenly = Fraction::ratio(choose(100, 15).pow(2), choose(200, 30));
    assert_eq!(mean(&Setup::designed(text)), evenly);
}

#[test]
fn shared_birthdays() {
    let setup = Setup::designed(
        "spinner year: 1 to 365\nspin 23 year as days\nif alike of days > 1: pay 1",
    );
    let apart = (0..23).fold(Fraction::ONE, |all, taken| all * Fraction::new(365 - taken, 365));
    assert_eq!(mean(&setup), Fraction::ONE - apart);
}

#[test]
fn a_wait_with_no_cap_has_an_exact_mean() {
    let wait = "cost 3\nrepeat until throw is 6:\n  roll 1 die as throw\n  add 1 to rolls\npay rolls / 4 + 1";
    let setup = Setup::designed(wait);
    assert_eq!(mean(&setup.with_result("rolls")), fraction("6"));
    assert_eq!(mean(&setup.with_result("payout")), fraction("2.5"));
    assert_eq!(mean(&setup), fraction("-0.5"));
    let second = &theory(&setup).rows[1];
    assert_eq!(second.outcome, Outcome::number(fraction("-1.5")));
    assert!((second.probability.float - 5.0 / 36.0).abs() < 1e-12);
}

#[test]
fn a_replay_shows_real_faces_and_payments() {
    let game = gallery("seven-then-faces");
    // A 3 and a 4, then the queen of hearts and the 2 of spades.
    let table = replay(&game, &[2, 3, 11, 40]).unwrap();
    let shown = table.events.iter().map(|event| match event {
        Event::Drew { pieces, .. } => pieces.iter().map(|it| it.message().to_string()).collect(),
        Event::Paid { amount, returned, .. } => format!("{amount}+{returned}"),
        other => panic!("{other:?}"),
    });
    assert_eq!(shown.collect::<Vec<String>>(), ["34", "Q♥2♠", "5+2"]);
    assert_eq!((table.next, table.net), (Upcoming::End, 5.into()));
    assert!(replay(&game, &[2, 3, 11, 11]).is_err());
}

#[test]
fn every_replayed_net_is_one_that_theory_knows() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for (id, text) in quick_gallery() {
        let strategy = machine::define(text).unwrap().strategies().pop().map(|it| it.name);
        let rival = strategy.clone().filter(|_| text.contains("players take"));
        let setup = Setup {
            strategy,
            set: rival.map(|name| ("player2".into(), name)).into_iter().collect(),
            ..gallery(id)
        };
        let possible = theory(&setup).rows;
        for _ in 0..5 {
            let mut history = Vec::new();
            let net = loop {
                let table = replay(&setup, &history).unwrap();
                history.push(match table.next {
                    Upcoming::Draw { weights, .. } => {
                        Draw::several(&weights, 1).sample(&mut rng) as u32
                    }
                    Upcoming::Choice { advised, .. } => advised.unwrap() as u32,
                    Upcoming::End => break table.result,
                });
            };
            assert!(possible.iter().any(|row| row.outcome == net), "{id}: {net:?}");
        }
    }
}
