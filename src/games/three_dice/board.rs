use super::{SUMS, Sums};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Declaration, Error, Kind, Named, Set, Setting, Setup};
use chancelab_core::msg;
use chancelab_core::text::read_entry;
use std::rc::Rc;

pub const NAME: &str = "three-dice";

/// What the house starts a game day with.
pub const HOUSE_COUNTERS: i64 = 100;
pub const MOST_COUNTERS: usize = 10_000;
const NONE: &str = "none";
const MOST_GROUPS: usize = 50;
pub(super) const MOST_PAYOUT: i64 = 1_000_000;
const FINEST_PAYOUT: u32 = 10_000;

pub fn declare() -> Declaration {
    let stake = Kind::OneOf(vec![
        Named::new("returned", msg!("board-returned")),
        Named::new("collected", msg!("board-collected")),
    ]);
    let payouts = Kind::List(|typed| Ok(write_payouts(&read_payouts(typed)?)));
    let groups = Kind::List(|typed| Ok(write_groups(&read_groups(typed)?)));
    let counters = Kind::List(|typed| Ok(write_counters(&read_counters(typed)?)));
    Declaration {
        name: NAME,
        title: msg!("nav-three-dice"),
        settings: vec![
            Setting {
                item: Some(|place| msg!("study-payout-for", sum = place + 3)),
                ..Setting::new(
                    "payouts",
                    msg!("dice-set-payouts"),
                    payouts,
                    "9,9,3,3,2,2,1,1,1,1,2,2,3,3,9,9",
                )
            },
            Setting::new("stake", msg!("board-stake"), stake, "returned"),
            Setting::new("groups", msg!("dice-set-groups"), groups, ""),
            Setting {
                places_bets: true,
                ..Setting::new("counters", msg!("dice-set-counters"), counters, "10")
            },
        ],
        families: Vec::new(),
        house_start: Some(HOUSE_COUNTERS),
        describe: |set| Ok(Rc::new(Board::from_settings(set)?)),
    }
}

/// What happens to a winning counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    Returned,
    Collected,
}

/// The bets on offer, and the counters on them.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// Each bet with its payout: the 16 sums in order, then the groups.
    pub bets: Vec<(Sums, Fraction)>,
    pub stake: Stake,
    /// The bet under each counter.
    pub counters: Vec<Sums>,
}

impl Board {
    pub fn from_settings(set: &Set) -> Result<Self, Error> {
        let settings = crate::declaration(NAME).read(set)?;
        let stake =
            if settings.text("stake") == "returned" { Stake::Returned } else { Stake::Collected };
        let (bets, counters) =
            (read_payouts(settings.text("payouts"))?, read_counters(settings.text("counters"))?);
        let mut board = Self { bets, stake, counters };
        for (bet, payout) in read_groups(settings.text("groups"))? {
            board.add_group(bet, payout)?;
        }
        match board.counters.iter().find(|bet| board.payout(**bet).is_none()) {
            Some(bet) => {
                Err(Error::field("counters", msg!("dice-group-unknown", group = bet.to_string())))
            }
            None => Ok(board),
        }
    }

    /// The settings that differ from the defaults.
    pub fn to_settings(&self) -> Set {
        let (sums, groups) = self.bets.split_at(SUMS.count());
        let setup = Setup::named(NAME)
            .with("payouts", &write_payouts(sums))
            .with("stake", if self.stake == Stake::Returned { "returned" } else { "collected" })
            .with("groups", &write_groups(groups))
            .with("counters", &write_counters(&self.counters));
        crate::canonical(&setup).set
    }

    /// Reads one payout typed in the field `name`.
    pub fn read_payout(name: &str, typed: &str) -> Result<Fraction, Error> {
        let refuse = |message| Err(Error::field(name, message));
        let shown: String = typed.trim().chars().take(30).collect();
        match read_entry(typed) {
            None if shown.is_empty() => refuse(msg!("dice-payout-blank")),
            None => refuse(msg!("dice-payout-not-number", typed = shown)),
            Some(payout) if payout.is_negative() || payout > MOST_PAYOUT.into() => {
                refuse(msg!("dice-payout-range", typed = shown, most = MOST_PAYOUT))
            }
            Some(payout) if *payout.denominator() > FINEST_PAYOUT.into() => {
                refuse(msg!("dice-payout-too-fine", typed = shown))
            }
            Some(payout) => Ok(payout),
        }
    }

    pub fn add_group(&mut self, bet: Sums, payout: Fraction) -> Result<(), Error> {
        let refuse = |message| Err(Error::field("groups", message));
        if !bet.is_group() {
            return refuse(msg!("dice-group-too-small"));
        }
        if self.payout(bet).is_some() {
            return refuse(msg!("dice-group-twice", group = bet.to_string()));
        }
        if self.bets.len() >= SUMS.count() + MOST_GROUPS {
            return refuse(msg!("dice-groups-too-many", most = MOST_GROUPS));
        }
        self.bets.push((bet, payout));
        Ok(())
    }

    pub fn payout(&self, bet: Sums) -> Option<&Fraction> {
        self.bets.iter().find(|(known, _)| *known == bet).map(|(_, payout)| payout)
    }

    /// Each bet that has counters on it, with its payout and how many.
    pub fn stacks(&self) -> impl Iterator<Item = (Sums, &Fraction, usize)> {
        self.bets.iter().filter_map(|(bet, payout)| {
            let counters = self.counters.iter().filter(|counter| *counter == bet).count();
            (counters > 0).then_some((*bet, payout, counters))
        })
    }
}

fn read_payouts(typed: &str) -> Result<Vec<(Sums, Fraction)>, Error> {
    let given = typed.split(',').count();
    if given != SUMS.count() {
        return Err(Error::field("payouts", msg!("dice-payouts-count", given = given)));
    }
    let bet = |(sum, payout)| Ok((Sums::single(sum), Board::read_payout("payouts", payout)?));
    SUMS.zip(typed.split(',')).map(bet).collect()
}

fn read_groups(typed: &str) -> Result<Vec<(Sums, Fraction)>, Error> {
    let group = |typed: &str| {
        let (sums, payout) =
            typed.split_once(':').ok_or_else(|| Error::field("groups", msg!("dice-group-form")))?;
        Ok((Sums::read("groups", sums)?, Board::read_payout("groups", payout)?))
    };
    typed.split(',').filter(|_| !["", NONE].contains(&typed)).map(group).collect()
}

fn read_counters(typed: &str) -> Result<Vec<Sums>, Error> {
    let (refuse, mut counters) = (|message| Err(Error::field("counters", message)), Vec::new());
    if typed.is_empty() {
        return refuse(msg!("dice-counters-none"));
    }
    for item in typed.split(',').filter(|_| typed != NONE) {
        match item.trim().eq_ignore_ascii_case("all") {
            true => counters.extend(SUMS.map(Sums::single)),
            false => counters.push(Sums::read("counters", item)?),
        }
        if counters.len() > MOST_COUNTERS {
            return refuse(msg!("dice-counters-too-many", most = MOST_COUNTERS));
        }
    }
    Ok(counters)
}

fn write_payouts(bets: &[(Sums, Fraction)]) -> String {
    bets.iter().map(|(_, payout)| payout.to_string()).collect::<Vec<_>>().join(",")
}

fn write_groups(bets: &[(Sums, Fraction)]) -> String {
    bets.iter().map(|(bet, payout)| format!("{bet}:{payout}")).collect::<Vec<_>>().join(",")
}

fn write_counters(counters: &[Sums]) -> String {
    let listed = counters.iter().map(Sums::to_string).collect::<Vec<_>>().join(",");
    if listed.is_empty() { NONE.to_owned() } else { listed }
}
