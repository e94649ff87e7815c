//! What a game offers the player, and what it keeps for the house.

use super::design::prize_warnings;
use super::strategies::{best_by_name, briefly};
use crate::engine::{Engine, Task};
use crate::premise::Premise;
use crate::rough::{self, Margin};
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Setup, Theory, Win};
use chancelab_core::msg;
use chancelab_core::text::{Message, Unit};
use chart::{
    Block, Source, Table, Z_95, distribution_chart, equation, fraction_and_decimal, joined, over,
};
use serde::{Deserialize, Serialize};
use solve::exact;
use std::rc::Rc;

/// The figures of any game that has the result `net`.
pub struct Odds {
    pub net: Rc<Theory>,
    pub expected_net: Quantity,
    /// `None` for a free game.
    pub expected_stake: Option<Quantity>,
    pub unit: Unit,
}

impl Odds {
    pub fn of(engine: &mut Engine, setup: &Setup) -> Result<Self, Error> {
        let setup = setup.with_result("net");
        let kind = games::result(&*games::define(&setup)?, Some("net"))?;
        let net = engine.theory_or_estimate(&setup)?;
        let expected_net = net.mean.clone().ok_or_else(exact::no_mean)?;
        let expected_stake = engine.expected_stake(&setup)?.filter(|stake| stake.float > 0.0);
        Ok(Self { net, expected_net, expected_stake, unit: kind.unit })
    }

    /// `None` for a game that is not played for stakes.
    pub fn if_any(engine: &mut Engine, setup: &Setup) -> Result<Option<Self>, Error> {
        games::net(&*games::define(setup)?).map(|_| Self::of(engine, setup)).transpose()
    }

    pub fn expected_loss(&self) -> Quantity {
        Quantity::from(Fraction::ZERO).minus(&self.expected_net)
    }

    /// The house's expected gain as a share of the expected stake.
    pub fn house_edge(&self) -> Option<Quantity> {
        self.expected_loss().over(self.expected_stake.as_ref()?)
    }

    /// The expected net, the house's gain or the like, as `written`.
    pub fn show_net(&self, net: &Quantity, written: impl FnOnce(&Quantity) -> Message) -> Message {
        Margin::of_mean(&self.net).show(net, written)
    }

    pub fn edge_margin(&self) -> Margin {
        let stake = self.expected_stake.as_ref().map_or(1.0, |stake| stake.float);
        Margin::of_mean(&self.net).carried(|margin| margin / stake)
    }

    /// The house edge and the return to the player, as percentages.
    pub fn shares(&self) -> Option<[Message; 2]> {
        let edge = self.house_edge()?.float;
        let show =
            |share: f64| self.edge_margin().show(&share.into(), |it| Message::share(it.float));
        Some([edge, 1.0 - edge].map(show))
    }

    /// The chance of a profit.
    pub fn ahead(&self) -> Quantity {
        self.net.chance(|net| *net > Fraction::ZERO)
    }

    /// Floats can miss 0 by a rounding error, and an estimate by its margin.
    fn is_fair(&self) -> bool {
        let is_near = self.expected_net.float.abs() < self.net.margin(Z_95).unwrap_or(0.0) + 1e-9;
        self.expected_net.exact.as_ref().map_or(is_near, Fraction::is_zero)
    }

    pub fn verdict(&self) -> Message {
        let amount = |quantity: &Quantity| match &quantity.exact {
            Some(exact) if exact.decimal_places(2).is_some() => {
                Message::amount(quantity, self.unit)
            }
            _ => {
                let rounded = Margin::of_mean(&self.net).round(&quantity.float.into());
                msg!("design-about", amount = Message::amount(&rounded, self.unit))
            }
        };
        match (self.is_fair(), self.expected_net.float < 0.0) {
            (true, _) if self.net.simulated.is_some() => msg!("estimate-near-fair"),
            (true, _) if self.expected_stake.is_none() => msg!("design-verdict-nothing"),
            (true, _) => msg!("design-verdict-fair"),
            (_, true) => msg!("design-verdict-loses", amount = amount(&self.expected_loss())),
            (_, false) => msg!("design-verdict-gains", amount = amount(&self.expected_net)),
        }
    }

    pub fn warning(&self) -> Option<Message> {
        let favours_player = self.expected_net.float > 0.0 && !self.is_fair();
        favours_player.then(|| match self.expected_stake {
            Some(_) => msg!("design-favours-player"),
            None => msg!("design-favours-free"),
        })
    }

    /// The verdict, whose choices it assumes, and the warnings.
    pub fn remarks(&self, engine: &Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
        let verdict = Premise::of(engine, setup).sentence(self.verdict());
        let mut blocks = [vec![Block::Lead(verdict)], Vec::from_iter(assumed(setup)?)].concat();
        blocks.extend(
            self.warning().into_iter().chain(prize_warnings(engine, setup)).map(Block::Warning),
        );
        Ok(blocks)
    }

    pub fn facts(&self) -> Vec<(Message, Message)> {
        let net = self.show_net(&self.expected_net, fraction_and_decimal);
        let mut facts = vec![(msg!("design-expected-net"), net)];
        if let Some(([edge, returned], stake)) = self.shares().zip(self.expected_stake.as_ref()) {
            facts.push((msg!("design-expected-stake"), Message::amount(stake, self.unit)));
            facts.push((msg!("design-house-edge"), edge));
            facts.push((msg!("design-return"), returned));
        }
        let chance = rough::chance(&self.ahead(), self.net.simulated);
        let is_whole = self.net.tail < 1e-9;
        let chance = if is_whole { chance } else { msg!("design-at-least", chance = chance) };
        facts.push((msg!("design-chance-ahead"), chance));
        facts
    }

    /// The house edge and the return to the player, as a student would work them out.
    pub fn working(&self) -> Vec<Block> {
        let Some((edge, stake)) = self.house_edge().zip(self.expected_stake.as_ref()) else {
            return Vec::new();
        };
        let loss = Margin::of_mean(&self.net).round(&self.expected_loss());
        let edge = self.edge_margin().round(&edge);
        let kept = Message::share(edge.float);
        let sides = [
            over(msg!("design-expected-loss"), msg!("design-mean-stake")),
            Message::Joined(vec![(&loss).into(), " ÷ ".into(), stake.into()]),
            fraction_and_decimal(&edge),
        ];
        let returned = Message::share(1.0 - edge.float);
        let (sign, size) =
            (if edge.float < 0.0 { "+" } else { "−" }, Message::share(edge.float.abs()));
        vec![
            Block::Formula(msg!("design-edge-working", working = equation(sides), percent = kept)),
            Block::Formula(msg!(
                "design-return-working",
                sign = sign,
                edge = size,
                returned = returned
            )),
        ]
    }

    pub fn source(&self) -> Message {
        msg!("design-source", source = Source::of(&self.net).label())
    }
}

/// How each player is taken to play, and what they see.
pub fn assumed_in_full(setup: &Setup) -> Result<Option<Block>, Error> {
    Ok(note(games::describe(setup)?.assumptions(setup.strategy.as_deref())))
}

/// The same beside a [`Premise`], which says all that there is to say of an opening bet.
pub fn assumed(setup: &Setup) -> Result<Option<Block>, Error> {
    assumptions(setup).map(note)
}

pub(crate) fn assumptions(setup: &Setup) -> Result<Vec<Message>, Error> {
    let mut said = games::describe(setup)?.assumptions(setup.strategy.as_deref());
    let of_bets = [msg!("rules-best-bet"), msg!("rules-always-picks", option = "")];
    said.retain(|said| !of_bets.iter().any(|it| it.is_like(said)));
    Ok(said)
}

pub(crate) fn note(said: Vec<Message>) -> Option<Block> {
    (!said.is_empty()).then(|| Block::Note(joined(said, " ")))
}

/// What the designer shows as a student types. The first block is the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary(pub Setup);

impl Task for Summary {
    const ESTIMATES: bool = true;

    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let setup = Setup { result: None, ..self.0 };
        let (aim, theory) = (games::result_of(&setup)?, engine.theory_or_estimate(&setup)?);
        let premise = Premise::of(engine, &setup);
        let mut blocks = match Odds::if_any(engine, &setup)? {
            Some(odds) if aim.name == "net" => {
                [odds.remarks(engine, &setup)?, vec![Block::Facts(odds.facts())]].concat()
            }
            odds => {
                let mean = theory.mean.as_ref().ok_or_else(exact::no_mean)?;
                let mean = Margin::of_mean(&theory).show(mean, briefly);
                let lead = match aim.win {
                    Some((Win::AtOne, _)) => msg!("design-verdict-chance", chance = mean),
                    _ => msg!("design-verdict-mean", result = &aim.label, mean = mean),
                };
                [
                    vec![Block::Lead(premise.sentence(lead))],
                    Vec::from_iter(assumed(&setup)?),
                    Vec::from_iter(odds.map(|odds| Block::Facts(odds.facts()))),
                ]
                .concat()
            }
        };
        blocks.splice(1..1, best_by_name(engine, &setup).map(Block::Paragraph));
        blocks.extend((aim.name == "net").then(|| {
            Block::Paragraph(msg!("design-source", source = Source::of(&theory).label()))
        }));
        blocks.push(Block::Chart(premise.chart(distribution_chart(&aim.label, &theory))));
        Ok(blocks)
    }
}

/// The odds of each of a game's bets, if it has a few.
pub fn each_bet(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    const MOST_BETS: usize = 40;
    let bets = games::define(setup)?.bets();
    if !(2..=MOST_BETS).contains(&bets.len()) {
        return Ok(Vec::new());
    }
    let columns = vec![
        msg!("report-bet"),
        msg!("report-win-chance"),
        msg!("report-player-net"),
        msg!("report-house-edge"),
    ];
    let mut table = Table::new(msg!("report-bets"), columns, Vec::new());
    for bet in bets {
        let odds = Odds::of(engine, &bet.setup)?;
        let ahead = odds.ahead();
        table.rows.push(vec![
            bet.label,
            Margin::of_chance(&ahead, odds.net.simulated).show(&ahead, fraction_and_decimal),
            odds.show_net(&odds.expected_net, fraction_and_decimal),
            odds.shares().map(|[edge, _]| edge).unwrap_or_default(),
        ]);
        table = table.sourced(Source::of(&odds.net));
    }
    Ok(vec![Block::Table(table)])
}

/// "5 to 2", or "2.72 to 1" where whole numbers would be long.
pub fn ratio(value: &Quantity) -> Message {
    let rounded = |odds: f64| Message::decimal(odds, if odds < 2.0 { 2 } else { 1 });
    let is_short = |odds: &&Fraction| odds.bits() < 7 || odds.is_whole() && odds.bits() < 20;
    let (against, to) = match value.exact.as_ref().filter(is_short) {
        Some(odds) => {
            let whole = |part| Message::from(Fraction::from(part));
            (whole(odds.numerator()), whole(odds.denominator().clone()))
        }
        None if value.float < 1.0 && value.float > 0.0 => (1.into(), rounded(1.0 / value.float)),
        None => (rounded(value.float), 1.into()),
    };
    msg!("data-odds", against = against, to = to)
}

pub fn odds_against(chance: &Quantity) -> Message {
    let odds = Quantity::from(Fraction::ONE).minus(chance).over(chance);
    odds.filter(|_| chance.float > 0.0).as_ref().map_or("–".into(), ratio)
}
