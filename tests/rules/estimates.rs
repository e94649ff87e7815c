//! The simulated estimates that stand in for a theory that is out of reach, or not yet ready.

use chancelab_core::model::{Error, Setup};
use chancelab_core::text::Message;
use chart::{Block, Source};
use jobs::wire;
use std::cell::RefCell;
use std::rc::Rc;
use studies::engine::{Engine, Task};
use studies::lab::{Inquiry, Study};
use studies::odds::Summary;
use studies::questions::{Ask, EventKind, Question, Wanted};
use studies::theory::{Distribution, Exact};

/// An answer as the page reads it, with what it says of its estimates.
type Heard<T> = (Result<<T as Task>::Output, Error>, Option<Message>);

/// The early answers, and then the last.
pub fn heard<T: Task>(task: T) -> Vec<Heard<T>> {
    let sent = Rc::new(RefCell::new(Vec::new()));
    let early = sent.clone();
    let mut engine = Engine::default().showing(|| 0.0, move |bytes| early.borrow_mut().push(bytes));
    let last = wire::answer(&wire::ask(&task), &mut engine);
    let read = |bytes: &Vec<u8>| {
        let (answer, rest) = wire::read_start::<T>(bytes);
        (answer, wire::read_estimate(rest))
    };
    sent.take().iter().chain([&last]).map(read).collect()
}

/// It is refused at once, since nothing shows that the walk ends. It falls by a third a step, and so
/// takes 15 steps on average.
pub const WALK: &str = "cost 16\nset cash to 5\nrepeat while cash > 0:\n  roll 1 die as d
  if d >= 5: add 1 to cash\n  else: subtract 1 from cash\n  add 1 to steps\npay steps";

fn interval(estimate: &Option<Message>) -> (f64, f64) {
    let said = estimate.as_ref().unwrap().to_string().replace('−', "-");
    let ends = said.split_once("” is ").unwrap().1.split_once(". ").unwrap().0;
    let (low, high) = ends.split_once(" to ").unwrap();
    (low.parse().unwrap(), high.parse().unwrap())
}

fn sources(blocks: &Result<Vec<Block>, Error>) -> Vec<Source> {
    let of = |block: &Block| {
        if let Block::Chart(chart) = block { chart.sources.clone() } else { Vec::new() }
    };
    blocks.as_ref().unwrap().iter().flat_map(of).collect()
}

#[test]
fn a_game_out_of_reach_is_estimated_and_says_so() {
    let setup = Setup::designed(WALK);
    for answers in [heard(Summary(setup.clone())), heard(Distribution(setup.clone()))] {
        let (blocks, estimate) = answers.last().unwrap();
        let (low, high) = interval(estimate);
        // The variance of the steps is 5 × (8/9) ÷ (1/3)³ = 120.
        let margin = 1.96 * (120.0_f64 / 1e5).sqrt();
        assert!(
            low < -1.0 && -1.0 < high && (high - low - 2.0 * margin).abs() < 0.01,
            "{low} {high}"
        );
        assert_eq!(sources(blocks), [Source::Simulated]);
        assert!(
            estimate.as_ref().unwrap().to_string().contains("100,000 simulated plays (seed 1)")
        );
    }
    // What is asked for as exact is never an estimate.
    assert!(matches!(heard(Exact(setup))[..], [(Err(Error::TooLarge(_)), None)]));
}

#[test]
fn a_slow_analysis_is_estimated_first_and_a_quick_one_is_not() {
    let setup = Setup::designed(include_str!("../cases/large-games/twenty-one.game"));
    let answers = heard(Summary(setup.clone()));
    let [(first, early), (last, None)] = &answers[..] else { panic!("{answers:?}") };
    let (low, high) = interval(early);
    let run = Engine::default().simulate(&setup, 1, 10_000).unwrap();
    assert!(((low + high) / 2.0 - run.mean().unwrap()).abs() < 1e-3, "{low} {high}");
    assert!(((high - low) / 2.0 - run.margin(1.96).unwrap()).abs() < 1e-3, "{low} {high}");
    assert!(sources(first) == [Source::Simulated] && sources(last) == [Source::Numerical(1e-9)]);
    assert!(matches!(heard(Summary(crate::gallery("craps-pass")))[..], [(Ok(_), None)]));
}

#[test]
fn no_estimate_is_given_that_would_mislead() {
    let doubling = "repeat until toss is heads:\n  flip 1 coin as toss\n  add 1 to n\npay 2 ^ n";
    let choosing = WALK.replace("  add 1 to steps", "  choose pace from 1, 2\n  add pace to steps");
    for text in [doubling, &choosing] {
        let answers = heard(Summary(Setup::designed(text)));
        assert!(matches!(answers[..], [(Err(Error::TooLarge(_)), None)]), "{text}");
    }
    let at_random = heard(Summary(Setup::designed(&choosing).with_strategy("random")));
    let (low, high) = interval(&at_random.last().unwrap().1);
    assert!(low < 6.5 && 6.5 < high, "{low} {high}");
    let fair = heard(Summary(Setup::designed(&WALK.replace("cost 16", "cost 15"))))
        .pop()
        .unwrap()
        .0
        .unwrap();
    assert!(
        matches!(&fair[0], Block::Lead(said) if said.to_string().contains("cannot tell who gains"))
    );
}

#[test]
fn a_question_is_estimated_among_the_plays_that_meet_its_condition() {
    let rules = "roll 1 die as d\nroll 40 d20 as t
pay best 20 of t + worst 20 of t * alike of t + pairs of t * run of t";
    let ask = |a: &str, b: &str| {
        let question = Question::event(EventKind::AGivenB, a, b);
        let wanted = Wanted::Theory(Some([a.into(), b.into()]));
        heard(Ask { setup: Setup::designed(rules), question, wanted }).pop().unwrap().0
    };
    let blocks = ask("d is 1", "d is at most 2 and payout > 0").unwrap();
    let said = |start: &str| {
        let words = |block: &Block| {
            if let Block::Paragraph(said) = block { Some(said.to_string()) } else { None }
        };
        blocks.iter().filter_map(words).find(|said| said.starts_with(start)).expect(start)
    };
    assert!(said("P(A and B)").contains("cannot prove"));
    let counts = said("It happened").replace(',', "");
    let [hits, plays] =
        [3, 6].map(|nth| counts.split(' ').nth(nth).unwrap().parse::<f64>().unwrap());
    assert!((hits - 1e5 / 6.0).abs() < 500.0 && (plays - 1e5 / 3.0).abs() < 600.0, "{counts}");
    assert!(matches!(ask("d is 1", "payout < 30"), Err(Error::TooLarge(_))));
}

#[test]
fn an_estimate_keeps_only_the_digits_that_its_plays_support() {
    // The margins, 1.96 √(p(1 − p)/n), are 0.19, 0.018, 0.002 and 0.25 of a percentage point.
    for (share, percent, against) in [
        (0.100_05, "about 10%", "about 9 to 1"),
        (0.000_83, "about 0.08%", "about 1,200 to 1"),
        (0.000_01, "about 1 in 100,000", "about 100,000 to 1"),
        (0.792_13, "about 79.2%", "about 1 to 3.81"),
    ] {
        let written = studies::rough::chance_and_odds(&share.into(), Some(100_000));
        assert_eq!(written.map(Message::worded), [percent, against]);
    }
    // The mean is −1, and its margin 0.068.
    let blocks = heard(Summary(Setup::designed(WALK))).pop().unwrap().0.unwrap();
    let facts =
        blocks.iter().find_map(|it| if let Block::Facts(it) = it { Some(it) } else { None });
    for (name, figure) in facts.unwrap() {
        let figure = figure.to_string();
        let decimals = figure.split_once('.').map_or("", |it| it.1).trim_end_matches('%');
        assert!(
            figure == "16" || figure.starts_with("about") && decimals.len() <= 2,
            "{name} {figure}"
        );
    }
}

#[test]
fn a_comparison_names_no_winner_that_its_simulation_cannot_tell() {
    let lead = |bonus: u8| {
        let choice = format!("choose side from left, right\nif side is left: pay {bonus}");
        let strategies =
            ["left", "right"].map(|it| format!("strategy \"{it}\":\n  pick {it} for side"));
        let rules = format!("{WALK}\n{choice}\n{}", strategies.join("\n"));
        let study = Study::new(&Setup::designed(&rules), Inquiry::Compare, &[("seed", "1")]);
        let blocks = study.blocks(&mut Engine::default(), None).unwrap();
        let Block::Lead(lead) = &blocks[0] else { panic!("{blocks:?}") };
        lead.to_string()
    };
    assert!(lead(0).contains("cannot tell"), "{}", lead(0));
    assert!(lead(5).contains("with “left” to about −"), "{}", lead(5));
}

#[test]
fn a_comparison_says_how_its_figures_were_played_when_best_play_fails() {
    let choice = "choose side from left, right\nstrategy \"lefty\":\n  pick left for side";
    let said = |game: &str| {
        let setup = Setup::designed(&format!("{game}\n{choice}"));
        let study = Study::new(&setup, Inquiry::Compare, &[("seed", "1")]);
        let blocks = study.blocks(&mut Engine::default(), None).unwrap();
        let texts = blocks.iter().filter_map(|block| match block {
            Block::Lead(said) | Block::Note(said) => Some(said.to_string()),
            _ => None,
        });
        texts.collect::<Vec<_>>()
    };
    let assumes_best = |texts: &[String]| texts.iter().any(|it| it.contains("makes the choices"));
    let (solved, refused) = (said("roll 1 die as d\npay d"), said(WALK));
    assert!(assumes_best(&solved), "{solved:?}");
    assert!(!assumes_best(&refused), "{refused:?}");
    assert!(refused[0].ends_with("(lefty)."), "{refused:?}");
}
