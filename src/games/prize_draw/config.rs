//! The draw's settings, checked.

use super::{Cap, Shop};
use chancelab_core::model::{Declaration, Error, Family, Kind, Named, Set, Setting};
use chancelab_core::msg;
use std::rc::Rc;

pub const NAME: &str = "prize-draw";

pub const DEFAULT_SHOP: &str = "1:45000000,2:100000000,5:300000000,10:650000000,30:2000000000";

/// The shop as the 2023 study of this draw prints it, with ten times the value for its dearest item.
pub const PRINTED_SHOP: &str = "1:45000000,2:100000000,5:300000000,10:650000000,30:20000000000";

/// Caps above this, other than "all", are left out of lists.
const MOST_LISTED_CAP: u32 = 10;

pub fn declare() -> Declaration {
    let whole =
        |name, label, allowed, default| Setting::new(name, label, Kind::Whole(allowed), default);
    let fee_per = Kind::OneOf(vec![
        Named::new("pick", msg!("prize-fee-per-pick")),
        Named::new("chain", msg!("prize-fee-per-chain")),
    ]);
    let shop = Kind::List(|typed| Shop::read_items(typed).map(|items| Shop::write(&items)));
    let picks = Family {
        name: "picks",
        label: msg!("prize-cap-axis"),
        target: msg!("prize-cap-axis"),
        noun: msg!("prize-cap-noun"),
        letter: "N",
        allowed: 0..=1_000_000,
        usual: 0,
        describe: |cap| msg!("prize-cap", count = cap),
    };
    Declaration {
        name: NAME,
        title: msg!("nav-prize-draw"),
        settings: vec![
            whole("numbers", msg!("prize-set-numbers"), 1..=1_000_000, "50"),
            whole("winners", msg!("prize-set-winners"), 0..=1_000, "10"),
            whole("entry", msg!("prize-set-entry"), 0..=Config::MOST_FEE, "9000"),
            whole("pick-fee", msg!("prize-set-pick-fee"), 0..=Config::MOST_FEE, "500"),
            whole("reward", msg!("prize-set-reward"), 0..=Config::MOST_VALUE, "250000000"),
            whole("rounds", msg!("prize-rounds"), 1..=1_000_000, "100"),
            Setting::new("fee-per", msg!("prize-fee-per"), fee_per, "pick"),
            Setting::new("shop", msg!("prize-shop"), shop, DEFAULT_SHOP),
        ],
        families: vec![picks],
        house_start: None,
        describe: |set| Ok(Rc::new(Config::read(set)?)),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeePer {
    Pick,
    /// The first pick's fee buys the rest.
    Chain,
}

#[derive(Clone, Debug)]
pub struct Config {
    pub numbers: u32,
    pub winners: u32,
    pub entry: i64,
    pub pick_fee: i64,
    pub fee_per: FeePer,
    pub reward: i64,
    pub shop: Rc<Shop>,
    pub rounds: u32,
}

impl Config {
    pub const MOST_FEE: i64 = 1_000_000_000;
    pub const MOST_VALUE: i64 = 1_000_000_000_000_000;

    pub fn read(set: &Set) -> Result<Self, Error> {
        let settings = crate::declaration(NAME).read(set)?;
        let numbers = settings.whole("numbers") as u32;
        let winners = settings.whole("winners") as u32;
        if winners > numbers {
            let message = msg!("prize-error-winners", winners = winners, numbers = numbers);
            return Err(Error::field("winners", message));
        }
        Ok(Self {
            numbers,
            winners,
            entry: settings.whole("entry"),
            pick_fee: settings.whole("pick-fee"),
            fee_per: if settings.text("fee-per") == "chain" { FeePer::Chain } else { FeePer::Pick },
            reward: settings.whole("reward"),
            shop: Rc::new(Shop::read(settings.text("shop"))?),
            rounds: settings.whole("rounds") as u32,
        })
    }

    /// The caps worth comparing, from no picks to all.
    pub fn caps(&self) -> Vec<Cap> {
        (0..self.winners.min(MOST_LISTED_CAP + 1)).chain([self.winners]).map(Cap).collect()
    }
}
