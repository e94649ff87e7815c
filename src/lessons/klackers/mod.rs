//! The Klackers study: the best move, and the tiles behind a score.

mod best_move;
mod split;

use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::Block;
use games::klackers::Tiles;
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

/// The strategies of the 2014 study (github.com/roycoding/klackers).
const SOURCE_STRATEGIES: [&str; 3] = ["fewest", "random", "most"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study(pub Setup, pub Part);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// `open` holds the bits of [`Tiles`].
    BestMove {
        open: u16,
        roll: u32,
    },
    /// The scores by the tiles left, and one score in detail.
    Split {
        score: u32,
    },
    SourceNotes,
}

impl Task for Study {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let setup = &self.0;
        match self.1 {
            Part::BestMove { open, roll } => best_move::best_move(setup, Tiles(open), roll),
            Part::Split { score } => split::split(engine, setup, score),
            Part::SourceNotes => source_notes(engine),
        }
    }
}

/// The 2014 study's printed figures are in the catalogue; the right ones are worked out here.
fn source_notes(engine: &Engine) -> Result<Vec<Block>, Error> {
    let mean_under = |strategy: &str| {
        let mean = engine.mean(&Setup::named("klackers").with_strategy(strategy))?;
        Ok::<_, Error>(Message::decimal(mean, 4))
    };
    let means = SOURCE_STRATEGIES.into_iter().map(mean_under).collect::<Result<Vec<_>, _>>()?;
    let notes = vec![
        msg!("klackers-note-means", means = means),
        msg!("klackers-note-best", best = mean_under("optimal")?),
        msg!("klackers-note-step"),
    ];
    Ok(vec![Block::Paragraph(msg!("klackers-note-source")), Block::List(notes)])
}
