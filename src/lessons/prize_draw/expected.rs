//! What one user of a population can expect, calculated round by round.
//!
//! A user's standing is their spend, up to the top tier, and the points that are not yet certain
//! to go on the shop's bargain. Both are bounded, so the standings form a finite Markov chain.

use super::User;
use chancelab_core::math::Fraction;
use games::prize_draw::Haul;
use rustc_hash::FxHashMap;

/// A standing or a step less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-18;
const MOST_STEPS: usize = 1_000_000_000;
const MOST_STANDINGS: usize = 300_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Expected {
    pub entries: f64,
    pub spend: f64,
    pub value: f64,
}

impl Expected {
    /// A bound on the relative error from rounding and from what is not followed.
    pub const TOLERANCE: f64 = 1e-8;

    fn add(&mut self, other: Self, times: f64) {
        self.entries += other.entries * times;
        self.spend += other.spend * times;
        self.value += other.value * times;
    }
}

/// Spend, and uncommitted points.
type Standing = (i32, usize);

/// One round from a standing.
struct Round {
    gain: Expected,
    stays: f64,
    leads_to: Vec<(usize, f64)>,
}

struct Chain<'a> {
    user: &'a User,
    /// For each tier, how a round that is entered may end, with the chance of entering counted in.
    endings: Vec<Vec<(Haul, f64)>>,
    standings: Vec<Standing>,
    places: FxHashMap<Standing, usize>,
}

impl Chain<'_> {
    fn place(&mut self, standing: Standing) -> usize {
        *self.places.entry(standing).or_insert_with(|| {
            self.standings.push(standing);
            self.standings.len() - 1
        })
    }

    fn round(&mut self, place: usize) -> Round {
        let (user, (spent, points)) = (self.user, self.standings[place]);
        let (config, mut gain) = (&user.config, Expected::default());
        let mut leads_to: Vec<(usize, f64)> = Vec::new();
        for (haul, chance) in self.endings[user.tier(spent)].clone() {
            let (rest, bargains) = config.shop.split(points as i64 + haul.points());
            let value = f64::from(haul.won) * config.reward as f64
                + bargains as f64 * config.shop.bargain().value as f64;
            gain.add(Expected { entries: 1.0, spend: config.spend(haul) as f64, value }, chance);
            let next = self.place((user.spent_after(spent, haul), rest));
            match leads_to.last_mut() {
                Some((last, total)) if *last == next => *total += chance,
                _ => leads_to.push((next, chance)),
            }
        }
        Round { gain, stays: 1.0 - gain.entries, leads_to }
    }
}

impl User {
    fn endings(&self, habit: &Fraction) -> Vec<(Haul, f64)> {
        let buys = |hits| if self.is_prepaid(hits) { Fraction::ONE } else { habit.clone() };
        let endings = self.config.endings(&buys).into_iter();
        let endings = endings.map(|(haul, chance)| (haul, chance.to_f64() * habit.to_f64()));
        endings.filter(|(_, chance)| *chance > NEGLIGIBLE).collect()
    }

    /// `None` if the tiers or the shop make too many standings to follow.
    pub fn expected(&self) -> Option<Expected> {
        let endings = self.habits.tiers.iter().map(|tier| self.endings(&tier.chance)).collect();
        let mut chain =
            Chain { user: self, endings, standings: Vec::new(), places: FxHashMap::default() };
        chain.place((0, 0));
        let mut rounds: Vec<Option<Round>> = Vec::new();
        let (mut shares, mut next) = (vec![1.0], Vec::new());
        let (mut total, mut steps) = (Expected::default(), 0);
        for _ in 0..self.habits.rounds {
            rounds.resize_with(shares.len(), || None);
            next.clear();
            steps += shares.len();
            for (place, &share) in shares.iter().enumerate().filter(|one| *one.1 > NEGLIGIBLE) {
                let round = rounds[place].get_or_insert_with(|| chain.round(place));
                next.resize(chain.standings.len(), 0.0);
                total.add(round.gain, share);
                next[place] += share * round.stays;
                round.leads_to.iter().for_each(|&(to, chance)| next[to] += share * chance);
                steps += round.leads_to.len();
            }
            if steps > MOST_STEPS || next.len() > MOST_STANDINGS {
                return None;
            }
            std::mem::swap(&mut shares, &mut next);
        }
        for (share, (_, points)) in shares.iter().zip(chain.standings) {
            total.value += share * self.config.shop.best_float(points as i64);
        }
        Some(total)
    }
}
