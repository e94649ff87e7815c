//! What the engine works out for a report.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::text::{Message, Unit};
use chart::Block;
use serde::{Deserialize, Serialize};
use work::Section;

/// A section's blocks, or what is missing before it can have any.
pub type Content = Result<Vec<Block>, Message>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub title: Message,
    /// Without the sections that do not apply, such as strategy in a game with no choices.
    pub sections: Vec<(Section, Content)>,
}

/// The few numbers by which a project is checked and a class is compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub title: Message,
    /// Why the game's theory could not be worked out.
    pub fault: Option<Message>,
    /// What the game's stakes are counted in, if it is played for any.
    pub stakes: Option<Unit>,
    pub cost: Fraction,
    /// The share of the amount staked that the player gets back on average.
    pub player_return: Option<Quantity>,
    /// False while the game is the textbook's only because the student has none.
    pub has_game: bool,
    /// The student's own plays of this game: the worked example's do not count.
    pub plays: u64,
    /// Their plays that were recorded under other rules.
    pub other_plays: u64,
    pub house_profit: Option<Fraction>,
    pub p_value: Option<f64>,
}
