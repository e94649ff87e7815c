//! The price at which the draw gives a wanted value per KRW.
//!
//! Under a fixed cap, expected spend is linear in each fee, and scaling the shop's values scales
//! the best that any points can buy. So each price comes from one equation, with no search.

use super::{Means, rate};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use games::prize_draw::{Config, Item, Shop, krw};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pricing {
    pub setup: Setup,
    pub lever: Lever,
    /// The value per KRW that is wanted.
    pub target: f64,
}

/// The one thing that may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lever {
    #[default]
    Entry,
    PickFee,
    /// The values of the shop's items.
    Shop,
    /// Those and the reward.
    AllValues,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    pub sentence: Message,
    /// The game at the new price, in whole amounts. `None` if no price reaches the target.
    pub setup: Option<Setup>,
}

impl Price {
    fn none(why: Message) -> Self {
        Self { sentence: msg!("prize-price-none", why = why), setup: None }
    }
}

impl Task for Pricing {
    type Output = Price;

    fn run(self, engine: &mut Engine) -> Result<Price, Error> {
        if !(self.target > 0.0 && self.target.is_finite()) {
            return Err(Error::field("target", msg!("prize-error-target")));
        }
        let config = Config::read(&self.setup.set)?;
        match self.lever {
            Lever::Entry => self.fee(engine, "entry"),
            Lever::PickFee => self.fee(engine, "pick-fee"),
            Lever::Shop | Lever::AllValues => self.scale(engine, &config),
        }
    }
}

impl Pricing {
    fn fee(&self, engine: &Engine, name: &str) -> Result<Price, Error> {
        let free = Means::of(engine, &self.setup.with(name, "0"))?;
        let alone = self.setup.with("entry", "0").with("pick-fee", "0").with(name, "1");
        let times_paid = engine.mean(&alone.with_result("spend"))?;
        if times_paid == 0.0 {
            return Ok(Price::none(msg!("prize-why-no-picks")));
        }
        if free.value == 0.0 {
            return Ok(Price::none(msg!("prize-why-worthless")));
        }
        let fee = (free.value / self.target - free.spend) / times_paid;
        if fee.round() < 0.0 {
            return Ok(Price::none(msg!("prize-why-even-free", rate = rate(free.per_krw()))));
        }
        let whole = fee.round() as i64;
        if whole > Config::MOST_FEE || whole == 0 && free.spend == 0.0 {
            return Ok(Price::none(msg!("prize-why-fee-range", most = krw(Config::MOST_FEE))));
        }
        let change = match self.lever {
            Lever::Entry => msg!("prize-price-entry", fee = krw(whole)),
            _ => msg!("prize-price-pick", fee = krw(whole)),
        };
        priced(engine, change, self.setup.with(name, &whole.to_string()))
    }

    fn scale(&self, engine: &Engine, config: &Config) -> Result<Price, Error> {
        let now = Means::of(engine, &self.setup)?;
        let scaled = match self.lever {
            Lever::Shop => Means::of(engine, &self.setup.with("reward", "0"))?.value,
            _ => now.value,
        };
        if now.spend == 0.0 {
            return Ok(Price::none(msg!("prize-why-free")));
        }
        if scaled == 0.0 {
            return Ok(Price::none(msg!("prize-why-worthless")));
        }
        let fixed = Means { value: now.value - scaled, ..now };
        let factor = (self.target * now.spend - fixed.value) / scaled;
        if factor < 0.0 {
            return Ok(Price::none(msg!("prize-why-reward", rate = rate(fixed.per_krw()))));
        }
        let times = |value: i64| (value as f64 * factor).round() as i64;
        let items = config.shop.items().iter();
        let items: Vec<_> = items.map(|&item| Item { value: times(item.value), ..item }).collect();
        let mut setup = self.setup.with("shop", &Shop::write(&items));
        let mut change = msg!("prize-price-shop", factor = factor);
        if self.lever == Lever::AllValues {
            setup = setup.with("reward", &times(config.reward).to_string());
            change = msg!("prize-price-values", factor = factor);
        }
        match Config::read(&setup.set) {
            Ok(_) => priced(engine, change, setup),
            Err(_) => Ok(Price::none(msg!("prize-why-value-range"))),
        }
    }
}

fn priced(engine: &Engine, change: Message, setup: Setup) -> Result<Price, Error> {
    let reached = rate(Means::of(engine, &setup)?.per_krw());
    let sentence = msg!("prize-price-found", change = change, rate = reached);
    Ok(Price { sentence, setup: Some(setup) })
}
