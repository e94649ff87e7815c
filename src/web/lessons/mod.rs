//! What each built-in game's source adds to the common tabs, and the textbook's worksheet.

mod klackers;
mod prize_draw;
mod snake_eyes;
mod three_dice;
pub mod worksheet;

use super::game::studies::Entry;
use super::{GameProps, Tab};
use data::DataSet;
use yew::Html;

/// Each view is given a game whose settings have been checked.
pub struct Lessons {
    pub above: fn(Tab, &GameProps) -> Html,
    pub below: fn(Tab, &GameProps) -> Html,
    /// In Theory, between the distribution and the working.
    pub theory: fn(&GameProps) -> Html,
    /// The studies of the Strategy tab that follow those of every game.
    pub studies: fn(&GameProps) -> Vec<Entry>,
    /// The place among them of the one that the tab opens with, if it is one of them.
    pub first_study: Option<usize>,
    /// Recorded plays to practise on.
    pub example: Option<fn() -> DataSet>,
}

const NONE: Lessons = Lessons {
    above: |_, _| Html::default(),
    below: |_, _| Html::default(),
    theory: |_| Html::default(),
    studies: |_| Vec::new(),
    first_study: None,
    example: None,
};

pub fn of(game: &str) -> Lessons {
    match game {
        games::three_dice::NAME => three_dice::LESSONS,
        games::snake_eyes::NAME => snake_eyes::LESSONS,
        games::klackers::NAME => klackers::LESSONS,
        games::prize_draw::NAME => prize_draw::LESSONS,
        _ => NONE,
    }
}
