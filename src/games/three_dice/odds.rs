//! The arithmetic of a bet, quick enough to follow a student's typing without a worker.

use super::board::MOST_PAYOUT;
use super::{Board, SUMS, Stake, Sums};
use chancelab_core::math::Fraction;

/// What a bet, or a placement of counters, offers the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chance that at least one counter wins.
    pub chance: Fraction,
    pub expected_payout: Fraction,
    pub expected_net: Fraction,
    pub house_edge: Fraction,
    /// The payout that would make it fair, if every one of its bets paid the same.
    pub fair_payout: Fraction,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub sums: Vec<Sums>,
    pub expected_payout: Fraction,
    pub expected_net: Fraction,
}

/// Ways to put counters on different sums. The random one lists no sums.
#[derive(Clone, Debug, PartialEq)]
pub struct Placements {
    pub best: Placement,
    pub worst: Placement,
    pub random: Placement,
}

impl Board {
    /// The odds of one counter on a bet.
    pub fn odds(&self, bet: Sums) -> Option<Odds> {
        self.odds_of([(bet, self.payout(bet)?, 1)].into_iter())
    }

    /// The odds of the counters on the board, if there are any.
    pub fn placement_odds(&self) -> Option<Odds> {
        self.odds_of(self.stacks())
    }

    fn odds_of<'a>(
        &self,
        stacks: impl Iterator<Item = (Sums, &'a Fraction, usize)>,
    ) -> Option<Odds> {
        let (mut staked, mut wins, mut expected_payout) = Default::default();
        let mut covered = Vec::new();
        for (bet, payout, counters) in stacks {
            let winning = bet.chance() * Fraction::from(counters);
            staked = Fraction::from(counters) + staked;
            expected_payout = &winning * payout + expected_payout;
            wins = winning + wins;
            covered.extend(bet.iter());
        }
        let lost: Fraction = &staked - self.returned() * &wins;
        let expected_net: Fraction = &expected_payout - &lost;
        Some(Odds {
            chance: Sums::from_iter(covered).chance(),
            house_edge: (-&expected_net).over(&staked)?,
            fair_payout: lost.over(&wins)?,
            expected_payout,
            expected_net,
        })
    }

    /// What the counters on the board gain when this sum is rolled.
    pub fn net_for(&self, sum: u32) -> Fraction {
        let won = self.stacks().filter(|(bet, ..)| bet.covers(sum));
        let paid = won.map(|(_, payout, count)| (payout + self.returned()) * Fraction::from(count));
        paid.sum::<Fraction>() - Fraction::from(self.counters.len())
    }

    /// How much of a winning counter the player gets back.
    pub fn returned(&self) -> Fraction {
        Fraction::from(i32::from(self.stake == Stake::Returned))
    }

    /// The best, worst and random placement of 1 to 16 counters, each on a different sum.
    pub fn placements(&self, counters: usize) -> Placements {
        let singles = SUMS.map(Sums::single);
        let mut ranked: Vec<_> = singles.filter_map(|bet| Some((bet, self.odds(bet)?))).collect();
        ranked.sort_by(|(_, one), (_, other)| other.expected_net.cmp(&one.expected_net));
        let placement = |chosen: &[(Sums, Odds)]| {
            let mut sums: Vec<_> = chosen.iter().map(|(bet, _)| *bet).collect();
            sums.sort();
            Placement {
                sums,
                expected_payout: chosen.iter().map(|(_, odds)| odds.expected_payout.clone()).sum(),
                expected_net: chosen.iter().map(|(_, odds)| odds.expected_net.clone()).sum(),
            }
        };
        let counters = counters.min(ranked.len());
        let (all, share) =
            (placement(&ranked), Fraction::new(counters as i64, ranked.len() as u64));
        Placements {
            best: placement(&ranked[..counters]),
            worst: placement(&ranked[ranked.len() - counters..]),
            random: Placement {
                sums: Vec::new(),
                expected_payout: all.expected_payout * &share,
                expected_net: all.expected_net * &share,
            },
        }
    }

    /// This board with the whole payouts that bring each bet nearest to a house edge (a share of
    /// 1). A tie goes to the house, and a positive edge never rounds to a bet that it loses on.
    pub fn with_suggested_payouts(&self, edge: &Fraction) -> Self {
        let suggest = |bet: Sums| {
            let payout_for =
                |edge: &Fraction| (Fraction::ONE - edge) / bet.chance() - self.returned();
            let mut payout = (payout_for(edge) - Fraction::new(1, 2)).ceil();
            if *edge > Fraction::ZERO && payout >= payout_for(&Fraction::ZERO) {
                payout = payout - Fraction::ONE;
            }
            payout.clamp(Fraction::ZERO, MOST_PAYOUT.into())
        };
        let bets = self.bets.iter().map(|(bet, _)| (*bet, suggest(*bet))).collect();
        Self { bets, ..self.clone() }
    }
}
