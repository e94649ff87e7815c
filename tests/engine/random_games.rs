//! The solver and the simulator on small random games with cycles, against brute force.

use crate::common::seeded;
use crate::support::{assert_close, by_both_paths};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Draw, Episode, Error, Game, Next, Outcome, State, Step, Worth};
use chancelab_core::text::Message;
use proptest::prelude::*;
use solve::exact;
use solve::simulate::{MOST_DRAWS, Simulator, blocks_for};

const PLACES: usize = 6;

#[derive(Clone, Debug)]
struct Way {
    /// `PLACES` and above are ends, worth 0, 10, 20 and so on.
    to: usize,
    weight: u32,
    gain: i64,
}

/// Each place has its chooser, or `None` for chance, and its ways on.
#[derive(Clone, Debug)]
struct Maze(Vec<(Option<usize>, Vec<Way>)>);

fn end_value(place: usize) -> i64 {
    10 * (place - PLACES) as i64
}

impl Game for Maze {
    fn start(&self) -> State {
        State::from_slice(&[0])
    }

    fn next(&self, state: &State) -> Next {
        match self.0.get(state[0] as usize) {
            None => Next::End,
            Some((Some(player), ways)) => Next::Choice { player: *player, moves: ways.len() },
            Some((None, ways)) => Next::Chance(Draw {
                weights: ways.iter().map(|way| way.weight).collect(),
                pieces: 1,
            }),
        }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let way = &self.0[state[0] as usize].1[index];
        Ok(Step { state: State::from_slice(&[way.to as i32]), gain: [way.gain, 0, 0] })
    }

    fn outcome(&self, end: &State) -> Outcome {
        Outcome::number(end_value(end[0] as usize))
    }

    fn worths(&self) -> Vec<Worth> {
        vec![Worth::Each(Fraction::ONE)]
    }

    fn label(&self, _: &State, index: usize) -> Message {
        index.into()
    }

    fn situation(&self, state: &State) -> Message {
        state[0].into()
    }
}

impl Maze {
    /// The mean when place i always takes way `picks >> i & 1`, by plain repeated substitution.
    fn mean_under(&self, picks: usize) -> f64 {
        let mut values = [0.0; PLACES];
        for _ in 0..1500 {
            for (place, (chooser, ways)) in self.0.iter().enumerate().rev() {
                let worth = |way: &Way| {
                    way.gain as f64
                        + values.get(way.to).copied().unwrap_or_else(|| end_value(way.to) as f64)
                };
                let total: f64 = ways.iter().map(|way| f64::from(way.weight)).sum();
                values[place] = match chooser {
                    Some(_) => worth(&ways[picks >> place & 1]),
                    None => ways.iter().map(|way| f64::from(way.weight) / total * worth(way)).sum(),
                };
            }
        }
        values[0]
    }

    /// Player 0's best policy against player 1's best reply, trying them all.
    fn best_mean(&self, sign: f64) -> f64 {
        let policies = |player| {
            let own: usize = (0..PLACES)
                .filter(|&place| self.0[place].0 == Some(player))
                .map(|place| 1 << place)
                .sum();
            (0..1 << PLACES).filter(move |picks| picks & !own == 0)
        };
        let worst = |mine| {
            policies(1).map(|theirs| sign * self.mean_under(mine | theirs)).fold(f64::MAX, f64::min)
        };
        sign * policies(0).map(worst).fold(f64::MIN, f64::max)
    }
}

/// Every play ends: choices only lead forwards, and each chance step has a fair way out.
fn mazes(gains: std::ops::Range<i64>) -> impl Strategy<Value = Maze> {
    let weight = prop_oneof![1..5u32, 1..500u32];
    let way =
        (0..PLACES + 3, weight, gains).prop_map(|(to, weight, gain)| Way { to, weight, gain });
    let place = (prop::option::of(0..2usize), prop::collection::vec(way, 3));
    prop::collection::vec(place, PLACES).prop_map(|mut places| {
        for (place, (chooser, ways)) in places.iter_mut().enumerate() {
            if chooser.is_some() {
                ways.truncate(2);
                ways.iter_mut().for_each(|way| way.to = place + 1 + way.to % 3);
            } else {
                ways[0].to = PLACES + ways[0].to % 3;
                ways[0].weight += (ways[1].weight + ways[2].weight) / 8;
            }
        }
        Maze(places)
    })
}

/// One player, whose every step costs, and nothing to say that a play ends.
fn treacherous_mazes() -> impl Strategy<Value = Maze> {
    let way = (0..=PLACES, 1..3u32).prop_map(|(to, weight)| Way { to, weight, gain: 1 });
    let place = (prop::option::of(Just(0)), prop::collection::vec(way, 2), 0..4);
    prop::collection::vec(place, PLACES).prop_map(|places| {
        let stuck = |(place, (chooser, mut ways, luck)): (usize, (_, Vec<Way>, _))| {
            ways.iter_mut().filter(|_| luck == 0).for_each(|way| way.to = place);
            (chooser, ways)
        };
        Maze(places.into_iter().enumerate().map(stuck).collect())
    })
}

impl Maze {
    /// Whether an end can be reached from every place that a play can come to.
    fn always_ends(&self, picks: usize) -> bool {
        let reached = |from: usize| {
            let mut found = vec![from];
            for _ in 0..PLACES {
                for place in found.clone().into_iter().filter(|&place| place < PLACES) {
                    let (chooser, ways) = &self.0[place];
                    let taken =
                        (0..2).filter(|&way| chooser.is_none() || way == picks >> place & 1);
                    found.extend(taken.map(|way| ways[way].to));
                }
                found.sort_unstable();
                found.dedup();
            }
            found
        };
        reached(0).into_iter().all(|place| reached(place).contains(&PLACES))
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_least_is_that_of_the_policies_that_end(maze in treacherous_mazes()) {
        let ending = (0..1 << PLACES).filter(|&picks| maze.always_ends(picks));
        let least = ending.map(|picks| maze.mean_under(picks)).reduce(f64::min);
        match (exact::theory(&Episode::new(maze, Aim::Minimise), &|_| ()), least) {
            (Ok(theory), Some(least)) => prop_assert!((theory.average() / least - 1.0).abs() < 1e-6),
            (found, least) => prop_assert!(matches!(found, Err(Error::Endless(_))) && least.is_none()),
        }
    }

    #[test]
    fn best_play_matches_the_best_of_all_policies(maze in prop_oneof![mazes(0..1), mazes(0..2), mazes(-2..3)], maximise: bool) {
        let (aim, sign) = if maximise { (Aim::Maximise, 1.0) } else { (Aim::Minimise, -1.0) };
        let episode = Episode::new(maze.clone(), aim);
        let (theory, best) = (exact::theory(&episode, &|_| ()).unwrap(), maze.best_mean(sign));
        let mean = theory.mean.unwrap();
        prop_assert!(mean.exact.is_some());
        assert_close(mean.float + 100.0, best + 100.0, "the exact mean");
        assert_close(exact::mean(&episode).unwrap() + 100.0, best + 100.0, "the float mean");
        let listed = theory.rows.iter().map(|row| (row.outcome.value().unwrap().to_f64() + 100.0) * row.probability.float);
        assert_close(listed.sum(), best + 100.0, "the distribution's mean");
    }

    #[test]
    fn the_table_and_the_direct_walk_give_the_same_tallies(maze in prop_oneof![mazes(0..1), mazes(0..2), mazes(-2..3)], seed: u64) {
        let episode = exact::seat_best(&Episode::new(maze, Aim::Maximise), None);
        prop_assert_eq!(by_both_paths(&episode, seed, 5000, 0..blocks_for(5000)).unwrap().plays(), 5000);
    }
}

fn looping(chooser: Option<usize>, ways: &[(usize, u32)]) -> Episode {
    let ways = ways.iter().map(|&(to, weight)| Way { to, weight, gain: 1 }).collect();
    Episode::new(Maze(vec![(chooser, ways); PLACES]), Aim::Maximise)
}

#[test]
fn a_game_with_no_way_out_is_refused_by_theory_and_simulation() {
    let episode = looping(None, &[(0, 1), (1, 1)]);
    assert!(matches!(exact::mean(&episode), Err(Error::Endless(_))));
    assert!(matches!(Simulator::new(episode).prepare(1), Err(Error::Endless(_))));
}

#[test]
fn an_infinite_best_mean_is_said_to_be_so() {
    let error = exact::mean(&looping(Some(0), &[(PLACES, 1), (0, 1)])).unwrap_err();
    assert!(error.message().to_string().contains("infinite"));
}

#[test]
fn a_very_long_game_has_its_mean_solved_and_its_tail_reported() {
    let theory = exact::theory(&looping(None, &[(PLACES, 1), (0, 999_999)]), &|_| ()).unwrap();
    assert_eq!(theory.mean.unwrap().exact, Some(1_000_000.into()));
    assert_eq!(theory.rows.len(), 10_000);
    assert!((theory.tail - 0.999_999f64.powi(10_000)).abs() < 2e-6);
}

#[test]
fn a_play_past_the_limit_is_cut_off_alike_in_the_table_and_the_walk() {
    cut_off_alike(looping(None, &[(PLACES, 1), (0, MOST_DRAWS - 1)]));
}

#[test]
fn a_play_that_gains_nothing_until_it_ends_is_cut_off_alike_too() {
    let ways = [(PLACES, 1, 5), (0, MOST_DRAWS - 1, 0)];
    let ways = ways.map(|(to, weight, gain)| Way { to, weight, gain }).to_vec();
    cut_off_alike(Episode::new(Maze(vec![(None, ways); PLACES]), Aim::Maximise));
}

fn cut_off_alike(episode: Episode) {
    let mut by_table = Simulator::new(episode.clone());
    by_table.prepare(2).unwrap();
    // This block has two plays, so the second starts where the first ended or was cut off.
    let mut tallies = (0..20).map(|seed| (seed, by_table.tally(seed, 100, 16..17).unwrap()));
    let (seed, tally) = tallies.find(|(_, tally)| tally.cut_off == 1).unwrap();
    assert_eq!(tally.finished(), 1);
    assert_eq!(by_both_paths(&episode, seed, 100, 16..17), Ok(tally));
}
