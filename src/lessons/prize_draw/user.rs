//! A user who enters and buys picks by chance, more or less often as their spending grows.

use chancelab_core::math::Fraction;
use chancelab_core::model::Set;
use chancelab_core::model::{
    Counters, Draw, Error, Game, Next, Outcome, State, Step, Worth, read_whole,
};
use chancelab_core::msg;
use chancelab_core::text::{Message, read_number};
use games::prize_draw::{Config, Haul, Stage, YES, krw};
use serde::{Deserialize, Serialize};
use smallvec::smallvec;

/// The stage before a round, at which a user enters or sits it out.
const UNDECIDED: i32 = -2;
/// The largest denominator of a chance, so that a draw has exact weights.
const MILLION: u32 = 1_000_000;

/// How a user behaves once they have spent `from` or more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tier {
    pub from: i64,
    /// Of entering a round, and of buying each extra pick.
    pub chance: Fraction,
}

impl Tier {
    /// As a form holds it.
    pub fn value(&self) -> String {
        format!("{} {}", self.from, self.chance)
    }

    pub fn read_from(typed: &str) -> Result<i64, Error> {
        read_whole("tiers", typed, 1..=Config::MOST_FEE)
    }

    pub fn read_chance(typed: &str) -> Result<Fraction, Error> {
        read_number(typed).filter(Self::is_chance).ok_or_else(Self::bad_chance)
    }

    fn is_chance(chance: &Fraction) -> bool {
        (&Fraction::ZERO..=&Fraction::ONE).contains(&chance)
            && *chance.denominator() <= MILLION.into()
    }

    fn bad_chance() -> Error {
        Error::field("tiers", msg!("prize-error-chance"))
    }

    fn draw(&self) -> Draw {
        let weight = |part| u32::try_from(part).unwrap_or(MILLION);
        let yes = weight(self.chance.numerator());
        Draw::one(&[yes, weight(self.chance.denominator().clone()) - yes])
    }
}

/// Who plays, for how long, and how eagerly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    pub users: u32,
    pub rounds: u32,
    /// By rising spend; the first is from 0.
    pub tiers: Vec<Tier>,
}

impl Default for Habits {
    fn default() -> Self {
        let tier = |from, percent| Tier { from, chance: Fraction::new(percent, 100) };
        let tiers = vec![tier(0, 70), tier(9_000, 5), tier(100_000, 10)];
        Self { users: 1_000, rounds: 10_000, tiers }
    }
}

impl Habits {
    pub const MOST_USERS: u32 = 100_000;
    pub const MOST_ROUNDS: u32 = 100_000;
    pub const MOST_TIERS: usize = 8;

    /// From the values of its form, with the name of each tier's field. A tier is its spend and its
    /// chance, or blank once it has been removed.
    pub fn from_form(form: &Set) -> (Self, Vec<String>) {
        let usual = Self::default();
        let whole =
            |name, usual| form.get(name).and_then(|it: &String| it.parse().ok()).unwrap_or(usual);
        let mut all: Set =
            (0..).zip(&usual.tiers).map(|(at, it)| (format!("tier {at}"), it.value())).collect();
        all.extend(form.clone().into_iter().filter(|(name, _)| name.starts_with("tier ")));
        let read = |(name, value): (String, String)| {
            let (from, chance) = value.split_once(' ')?;
            Some((Tier { from: from.parse().ok()?, chance: Fraction::parse(chance)? }, name))
        };
        let mut tiers: Vec<_> = all.into_iter().filter_map(read).collect();
        tiers.sort_by_key(|(tier, _)| tier.from);
        let (tiers, names) = tiers.into_iter().unzip();
        (
            Self {
                users: whole("users", usual.users),
                rounds: whole("rounds", usual.rounds),
                tiers,
            },
            names,
        )
    }

    /// The name of a field that no tier has had.
    pub fn fresh_tier_name(form: &Set) -> String {
        let mut names = (Self::default().tiers.len()..).map(|at| format!("tier {at}"));
        names.find(|name| !form.contains_key(name)).unwrap_or_default()
    }

    /// With a tier on top that is like the last, if there is room for one.
    pub fn with_another_tier(&self) -> Option<Self> {
        let (mut longer, top) = (self.clone(), self.tiers.last()?);
        longer.tiers.push(Tier { from: (top.from * 10).max(10_000), ..top.clone() });
        longer.check().is_ok().then_some(longer)
    }

    pub fn check(&self) -> Result<(), Error> {
        read_whole("users", &self.users.to_string(), 1..=Self::MOST_USERS.into())?;
        read_whole("rounds", &self.rounds.to_string(), 1..=Self::MOST_ROUNDS.into())?;
        if self.tiers.first().is_none_or(|tier| tier.from != 0)
            || self.tiers.len() > Self::MOST_TIERS
        {
            return Err(Error::field("tiers", msg!("prize-error-tiers", most = Self::MOST_TIERS)));
        }
        for (lower, upper) in self.tiers.iter().zip(&self.tiers[1..]) {
            Tier::read_from(&upper.from.to_string())?;
            if upper.from <= lower.from {
                let (lower, upper) = (krw(lower.from), krw(upper.from));
                let message = msg!("prize-error-tier-order", lower = lower, upper = upper);
                return Err(Error::field("tiers", message));
            }
        }
        let all_chances = self.tiers.iter().all(|tier| Tier::is_chance(&tier.chance));
        all_chances.then_some(()).ok_or_else(Tier::bad_chance)
    }
}

/// One user's rounds. The state is the stage, and the spend when the round began, which stops
/// growing at the top tier. The counters are wins, points, and spend in [`User::coin`]s.
pub struct User {
    pub(super) config: Config,
    pub(super) habits: Habits,
    /// Each tier's draw.
    draws: Vec<Draw>,
    coin: i64,
}

impl User {
    pub fn new(config: &Config, habits: &Habits) -> Result<Self, Error> {
        habits.check()?;
        let (mut coin, mut other) = (config.entry, config.pick_fee);
        while other > 0 {
            (coin, other) = (other, coin % other);
        }
        let draws = habits.tiers.iter().map(Tier::draw).collect();
        Ok(Self { config: config.clone(), habits: habits.clone(), draws, coin: coin.max(1) })
    }

    /// The largest amount that divides both fees.
    pub fn coin(&self) -> i64 {
        self.coin
    }

    pub(super) fn tier(&self, spent: i32) -> usize {
        self.habits.tiers.partition_point(|tier| tier.from <= spent.into()) - 1
    }

    pub(super) fn spent_after(&self, spent: i32, haul: Haul) -> i32 {
        let top = self.habits.tiers.last().map_or(0, |tier| tier.from);
        (i64::from(spent) + self.config.spend(haul)).min(top) as i32
    }

    /// A pick that the chain's one fee has paid for is always taken.
    pub(super) fn is_prepaid(&self, hits: u32) -> bool {
        self.config.fees(hits + 1) == self.config.fees(hits)
    }
}

impl Game for User {
    fn start(&self) -> State {
        smallvec![UNDECIDED, 0]
    }

    fn next(&self, state: &State) -> Next {
        let habit = || Next::Chance(self.draws[self.tier(state[1])].clone());
        match Stage::from_code(state[0]) {
            _ if state[0] == UNDECIDED => habit(),
            Stage::Offer(hits) if self.is_prepaid(hits) => Next::Chance(Draw::one(&[1, 0])),
            Stage::Offer(_) => habit(),
            Stage::Over(_) => Next::End,
            stage => Next::Chance(self.config.draw(stage)),
        }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let spent = state[1];
        if state[0] == UNDECIDED {
            let code = if index == YES { Stage::Entry.code() } else { Stage::OVER };
            return Ok(Step::to(smallvec![code, spent]));
        }
        let stage = self.config.follow(Stage::from_code(state[0]), index);
        let (spent, gain) = match stage {
            Stage::Over(haul) => (
                self.spent_after(spent, haul),
                [haul.won.into(), haul.points(), self.config.spend(haul) / self.coin],
            ),
            _ => (spent, Counters::default()),
        };
        Ok(Step { state: smallvec![stage.code(), spent], gain })
    }

    fn outcome(&self, _end: &State) -> Outcome {
        Outcome::number(0)
    }

    fn label(&self, state: &State, index: usize) -> Message {
        match (state[0], index) {
            (UNDECIDED, YES) => msg!("prize-step-enter"),
            (UNDECIDED, _) => msg!("prize-step-stop"),
            (code, _) => Stage::from_code(code).label(index),
        }
    }

    fn situation(&self, state: &State) -> Message {
        krw(state[1])
    }

    fn worths(&self) -> Vec<Worth> {
        self.config.value_worths().to_vec()
    }

    fn rounds(&self) -> u32 {
        self.habits.rounds
    }

    fn carry(&self, end: &State) -> Option<State> {
        Some(smallvec![UNDECIDED, end[1]])
    }
}
