//! A gambler with a purse and a goal, and that evening as a game for exact analysis.

use chancelab_core::math::{Fraction, Natural};
use chancelab_core::model::{
    Aim, Branch, Draw, Episode, Error, Game, Next, Outcome, State, Step, Theory,
};
use chancelab_core::msg;
use chancelab_core::text::Message;
use solve::exact;

const MOST_STATES: usize = 20_000;

#[derive(Clone, Hash)]
pub struct Plan {
    pub purse: Fraction,
    pub goal: Fraction,
    /// The most that one play at the least bet can lose.
    pub stake: Fraction,
    /// After a loss, until a win.
    pub doubles: bool,
}

pub struct Gambler {
    pub purse: Fraction,
    /// How many stakes the system calls for next.
    wish: i64,
}

impl Plan {
    pub fn gambler(&self) -> Gambler {
        Gambler { purse: self.purse.clone(), wish: 1 }
    }

    pub fn is_ruined(&self, gambler: &Gambler) -> bool {
        gambler.purse < self.stake
    }

    pub fn is_over(&self, gambler: &Gambler) -> bool {
        self.is_ruined(gambler) || gambler.purse >= self.goal
    }

    /// Settles a play whose net is `net` for one stake, and says how many stakes were on it.
    pub fn settle(&self, gambler: &mut Gambler, net: &Fraction) -> i64 {
        let affordable = || (&gambler.purse / &self.stake).floor().to_i64().unwrap_or(i64::MAX);
        let bet = if gambler.wish == 1 { 1 } else { gambler.wish.min(affordable()) };
        gambler.purse += &(net * Fraction::from(bet));
        gambler.wish = match net {
            _ if !self.doubles => 1,
            net if net.is_zero() => bet,
            net if net.is_negative() => 2 * bet,
            _ => 1,
        };
        bet
    }

    /// The chance of ruin, where each play has this theory of its net.
    pub fn chance_of_ruin(&self, net: &Theory) -> Result<f64, Error> {
        let too_large = || Error::TooLarge(msg!("exact-too-large", most = MOST_STATES));
        let weighed = |row: &chancelab_core::model::Row| {
            let weight = Natural::from((row.probability.float * 2f64.powi(100)) as u128);
            Some((row.outcome.value()?.clone(), weight))
        };
        let nets: Vec<_> = net.rows.iter().filter_map(weighed).collect();
        let amounts = nets.iter().map(|(net, _)| net).chain([&self.purse, &self.goal, &self.stake]);
        let grain = Fraction::from(Fraction::common_denominator(amounts));
        let fits = (&self.goal * &grain).to_i64().is_some_and(|goal| goal < i32::MAX.into());
        if !fits || net.tail > exact::TOLERANCE {
            return Err(too_large());
        }
        exact::mean(&Episode::new(Evening { plan: self.clone(), nets, grain }, Aim::Minimise))
    }
}

/// Worth 1 if the gambler is ruined. A state is the purse in grains, and the next bet.
struct Evening {
    plan: Plan,
    nets: Vec<(Fraction, Natural)>,
    /// How many grains make one unit of money.
    grain: Fraction,
}

impl Evening {
    fn gambler(&self, state: &State) -> Gambler {
        Gambler { purse: Fraction::from(state[0]) / &self.grain, wish: state[1].into() }
    }

    fn state(&self, gambler: &Gambler) -> State {
        let grains = (gambler.purse.clone().min(self.plan.goal.clone()) * &self.grain).to_i64();
        State::from_slice(&[grains.unwrap_or(0) as i32, gambler.wish as i32])
    }
}

impl Game for Evening {
    fn start(&self) -> State {
        self.state(&self.plan.gambler())
    }

    fn next(&self, state: &State) -> Next {
        // It is only ever analysed, which takes its chances from `folded`.
        if self.plan.is_over(&self.gambler(state)) {
            Next::End
        } else {
            Next::Chance(Draw::one(&[1]))
        }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let mut gambler = self.gambler(state);
        self.plan.settle(&mut gambler, &self.nets[index].0);
        Ok(Step::to(self.state(&gambler)))
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        let branch = |(index, (_, weight)): (usize, &(_, Natural))| {
            Ok(Branch { weight: weight.clone(), step: self.apply(state, index)? })
        };
        self.nets.iter().enumerate().map(branch).collect::<Result<_, _>>().map(Some)
    }

    fn outcome(&self, end: &State) -> Outcome {
        Outcome::number(i64::from(self.plan.is_ruined(&self.gambler(end))))
    }

    fn label(&self, _: &State, index: usize) -> Message {
        (&self.nets[index].0).into()
    }

    fn situation(&self, state: &State) -> Message {
        self.gambler(state).purse.into()
    }

    fn state_budget(&self) -> usize {
        MOST_STATES
    }
}
