//! Best play as a table, and all that a report says of a game's strategies.

use super::lab::{Inquiry, Study};
use crate::engine::{Engine, Task};
use chancelab_core::math::Quantity;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table, fraction_and_decimal};
use serde::{Deserialize, Serialize};

/// A mean, with its fraction if that is short enough to compare by eye.
pub(super) fn briefly(mean: &Quantity) -> Message {
    const MOST_BITS: usize = 24;
    match &mean.exact {
        Some(exact) if exact.bits() <= MOST_BITS => fraction_and_decimal(mean),
        _ => mean.float.into(),
    }
}

/// Best play for a game's main result, situation by situation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestChoices(pub Setup);

impl Task for BestChoices {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let setup = self.0.without_choices();
        let (theory, policy) = engine.solve(&setup, games::result_of(&setup)?.aim)?;
        let shown = policy.listed.len();
        let rows = policy.rows().into_iter().map(Vec::from).collect();
        let columns = vec![msg!("design-situation"), msg!("design-best-choice")];
        let table = Table::new(msg!("design-policy"), columns, rows).sourced(Source::of(&theory));
        let note = (shown < policy.size)
            .then(|| msg!("design-policy-part", shown = shown, size = policy.size));
        Ok(vec![Block::Table(Table { note, ..table })])
    }
}

/// The strategies compared, and best play explained. Empty for a game without choices.
pub fn in_full(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    /// A longer table of best choices would fill pages.
    const MOST_PRINTED: usize = 24;
    if games::define(setup)?.strategies().is_empty() {
        return Ok(Vec::new());
    }
    let mut study =
        |inquiry| Study::new(&setup.without_choices(), inquiry, &[]).blocks(engine, None);
    let (mut blocks, best) =
        (study(Inquiry::Compare)?, study(Inquiry::BestPlay).unwrap_or_default());
    blocks.retain(|block| !matches!(block, Block::Details(..) | Block::Note(_)));
    let mut choices = BestChoices(setup.clone()).run(engine).unwrap_or_default();
    let worked = best.iter().filter(|block| matches!(block, Block::Table(_))).count();
    choices.retain(
        |it| matches!(it, Block::Table(it) if (worked + 1..=MOST_PRINTED).contains(&it.rows.len())),
    );
    Ok([blocks, best, choices].concat())
}
