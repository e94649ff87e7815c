//! Every bet against every prize.

use super::prizes::{Winnings, prize_names};
use crate::engine::{Engine, Task};
use crate::odds::{Odds, ratio};
use crate::rough;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::{Emphasis, Message};
use chart::{Block, Source, Table, fraction_and_decimal};
use language::edit::payments;
use language::prose;
use language::syntax::{Expr, Operator, Payment, Pick, Rules, STAKE, Step, Strategy};
use serde::{Deserialize, Serialize};

/// Each costs an analysis of the game.
const MOST_BETS: usize = 60;
/// Of options that are worded as one bet.
const MOST_NAMED: usize = 8;

/// Options of the bet that have the same odds, or else a game that has no bet.
pub struct Wager {
    pub options: Vec<Expr>,
    /// The game as played with the first of them.
    pub setup: Setup,
    pub odds: Odds,
    /// For each payment, in reading order.
    pub prizes: Vec<PrizeOdds>,
}

#[derive(PartialEq)]
pub struct PrizeOdds {
    pub chance: Quantity,
    /// The plays that it is estimated from, if it is.
    pub simulated: Option<u64>,
    /// `None` where that depends on the play.
    pub amount: Option<Fraction>,
    /// The profit from this prize alone, for each unit staked.
    pub pays: Option<Fraction>,
}

impl PrizeOdds {
    /// Its chance, its odds against and its payout odds.
    pub fn figures(&self) -> [Message; 3] {
        let chance = match &self.chance.exact {
            Some(exact) if exact.is_whole() => (&self.chance).into(),
            Some(exact) if exact.bits() <= 40 => Message::Joined(vec![
                (&self.chance).into(),
                " (".into(),
                Message::chance_of(&self.chance),
                ")".into(),
            ]),
            _ => rough::chance(&self.chance, self.simulated),
        };
        let pays = match &self.pays {
            Some(profit) if profit.is_negative() => msg!("bets-a-loss"),
            Some(profit) => ratio(&profit.clone().into()),
            None => "–".into(),
        };
        let [_, against] = rough::chance_and_odds(&self.chance, self.simulated);
        [chance, against, pays]
    }
}

impl Wager {
    /// The game as it is set up, whatever it bets on.
    pub fn of(engine: &mut Engine, setup: &Setup) -> Result<Self, Error> {
        Self::on(engine, setup.clone(), None)
    }

    /// Empty unless the game has a bet with a few options.
    pub fn each(engine: &mut Engine, setup: &Setup) -> Result<Vec<Self>, Error> {
        let rules = language::as_set(setup)?;
        let Some(bet) = rules.bet().filter(|_| is_tabled(&rules)) else { return Ok(Vec::new()) };
        let mut all: Vec<Self> = Vec::new();
        for (done, option) in bet.options.iter().enumerate() {
            let wager = Self::on(engine, betting_on(setup, &rules, option), Some(option))?;
            let is_alike = |it: &&mut Self| {
                it.prizes == wager.prizes && it.odds.expected_net == wager.odds.expected_net
            };
            match all.iter_mut().find(is_alike) {
                Some(known) => known.options.push(option.clone()),
                None => all.push(wager),
            }
            engine.progress((done + 1) as f64 / bet.options.len() as f64);
        }
        Ok(all)
    }

    fn on(engine: &mut Engine, setup: Setup, option: Option<&Expr>) -> Result<Self, Error> {
        let (odds, won) = (Odds::of(engine, &setup)?, Winnings::of(engine, &setup, false)?);
        let staked = games::define(&setup)?.stake(setup.strategy.as_deref())?;
        let stake = match staked
            .and_then(|it| engine.theory_beside(&setup, &it).ok())
            .as_ref()
            .map(|it| &it.rows[..])
        {
            Some([only]) => only.outcome.value().cloned(),
            _ => None,
        };
        let rules = language::as_set(&setup)?;
        let bet = rules.bet();
        let value = |amount: &Expr| {
            let mut amount = amount.clone();
            amount.descend(&mut |part| {
                let Expr::Name(name) = part else { return };
                if let Some(stake) = stake.as_ref().filter(|_| name == STAKE) {
                    *part = Expr::Number(stake.clone());
                } else if let Some(option) = option.filter(|_| bet.iter().any(|it| it.name == name))
                {
                    *part = option.clone();
                }
            });
            language::value_of(&rules, &amount)
        };
        let pays = |paid: &Payment| {
            let stake = stake.as_ref()?;
            let returned = paid.returned.as_ref().map_or(Some(Fraction::ZERO), value)?;
            (value(&paid.amount)? + returned.min(stake.clone()) - stake).over(stake)
        };
        let prizes = payments(&rules).into_iter().enumerate().map(|(place, paid)| PrizeOdds {
            chance: won.chance(&[2 * place]),
            simulated: won.simulated,
            amount: value(&paid.item.amount),
            pays: pays(paid.item),
        });
        Ok(Self { options: Vec::from_iter(option.cloned()), prizes: prizes.collect(), setup, odds })
    }

    /// "red", "1, 2 or 3".
    pub fn name(&self, rules: &Rules) -> Message {
        let named = self.options.iter().map(|option| prose::expression(rules, option));
        let mut named: Vec<_> = named.collect();
        if named.len() > MOST_NAMED {
            let count = named.split_off(MOST_NAMED - 2).len();
            named.push(msg!("bets-others", count = count));
        }
        prose::any_of(named)
    }

    fn table(&self, rules: &Rules) -> Table {
        let won = prize_names(rules)
            .into_iter()
            .zip(&self.prizes)
            .filter(|(_, it)| it.chance.float > 0.0);
        let rows = won.map(|(name, it)| [&[name.capitalised()], &it.figures()[..]].concat());
        let columns = [&[msg!("design-prize-column")], &EachBet::columns()[..]].concat();
        let title = msg!("bets-bet-on", options = self.name(rules)).capitalised();
        let title = match self.odds.shares() {
            Some([edge, _]) => msg!("bets-with-edge", bet = title, edge = edge),
            None => title,
        };

        let note = msg!(
            "bets-expected",
            mean = self.odds.show_net(&self.odds.expected_net, fraction_and_decimal),
            chance = rough::chance(&self.odds.ahead(), self.odds.net.simulated)
        );
        Table::new(title, columns, rows.collect())
            .sourced(Source::of(&self.odds.net))
            .noted(note.styled(Emphasis::Own))
    }
}

/// Whether the game is played for money, on a bet with a few options that are always on offer.
pub fn is_tabled(rules: &Rules) -> bool {
    rules.bet().is_some_and(|bet| {
        (2..=MOST_BETS).contains(&bet.options.len())
            && matches!(rules.steps[bet.place].item, Step::Choose { condition: None, .. })
            && !payments(rules).is_empty()
    })
}

/// The game in which only this option is on offer. Later choices are made as the setup says.
pub(super) fn betting_on(setup: &Setup, rules: &Rules, option: &Expr) -> Setup {
    let (mut setup, mut changed) = (setup.with_result("net"), rules.clone());
    let Some(bet) = rules.bet() else { return setup };
    if let Step::Choose { condition, .. } = &mut changed.steps[bet.place].item {
        *condition = Some(Expr::binary(Operator::Is, Expr::Name(bet.name.into()), option.clone()));
    }
    if rules.has_only_a_bet() {
        changed.strategies = vec![Strategy { name: bet.name.into(), rules: Vec::new() }.into()];
        setup.strategy = Some(bet.name.into());
    }
    for strategy in &mut changed.strategies {
        let pick = Pick { choice: bet.name.into(), option: option.clone(), ..Pick::default() };
        strategy.item.rules.retain(|line| line.item.choice != bet.name);
        strategy.item.rules.push(pick.into());
    }
    Setup { rules: Some(language::print(&changed)), ..setup }
}

/// A table for each bet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EachBet(pub Setup);

impl EachBet {
    /// The headings of [`PrizeOdds::figures`].
    pub fn columns() -> [Message; 3] {
        [
            msg!("design-probability"),
            msg!("data-odds-against"),
            msg!("bets-payout-odds").styled(Emphasis::Own),
        ]
    }
}

impl Task for EachBet {
    const ESTIMATES: bool = true;

    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let rules = language::as_set(&self.0)?;
        let wagers = Wager::each(engine, &self.0)?;
        Ok(wagers.iter().map(|wager| Block::Table(wager.table(&rules))).collect())
    }
}
