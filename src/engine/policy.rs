use crate::exact::Solution;
use crate::model::Game;
use crate::text::Message;
use serde::{Deserialize, Serialize};

/// Two-player games have hundreds of thousands of choices; a reply lists the first of them.
const MOST_LISTED_CHOICES: usize = 30_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    /// Each situation with its best move.
    pub listed: Vec<(Message, Message)>,
    /// How many situations there are, listed or not.
    pub size: usize,
}

impl Policy {
    pub fn of(solution: &Solution, game: &dyn Game) -> Self {
        let listed = solution.choices().take(MOST_LISTED_CHOICES);
        Self {
            listed: listed
                .map(|(state, best)| (game.situation(state), game.label(state, best)))
                .collect(),
            size: solution.choices().count(),
        }
    }
}
