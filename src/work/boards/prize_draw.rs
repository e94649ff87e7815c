//! The prize draw on the screen.

use chancelab_core::model::Setup;
use games::prize_draw::{Cap, Config, Item, Sitting};
use rand::Rng;

#[derive(Clone, Default)]
pub struct Seat {
    pub sitting: Sitting,
    /// The strategies that have played some of its rounds.
    pub caps: Vec<Cap>,
}

#[derive(Clone, Copy)]
pub enum Move {
    Enter,
    Pick(u32),
    PickAtRandom,
    Stop,
    /// So many whole rounds, by the selected strategy.
    Rounds(u32),
    Buy(Item),
    BuyBest,
}

impl Seat {
    pub(super) fn play(&mut self, setup: &Setup, played: Move, rng: &mut impl Rng) -> Option<()> {
        let (config, sitting) = (&Config::read(&setup.set).ok()?, &mut self.sitting);
        match played {
            Move::Enter => sitting.enter(config, rng),
            Move::Pick(number) => sitting.pick(config, number),
            Move::PickAtRandom => sitting.pick_at_random(config, rng),
            Move::Stop => sitting.stop(config),
            Move::Rounds(count) => {
                let cap = Cap::read(setup.strategy.as_deref()).ok()?;
                (0..count).for_each(|_| sitting.play_round(config, cap, rng));
                self.caps.push(cap);
            }
            Move::Buy(item) => sitting.buy(item, 1),
            Move::BuyBest => sitting.buy_best(config),
        }
        Some(())
    }
}
