//! What is on the table in a play.

use crate::math::Fraction;
use crate::model::Outcome;
use crate::rules::pieces::Piece;
use crate::rules::syntax::Equipment;
use crate::text::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub events: Vec<Event>,
    pub next: Upcoming,
    /// Whose turn it is, from 0, within the turns.
    pub player: Option<usize>,
    /// Each named value that has been set and can be seen.
    pub values: Vec<(Message, Message)>,
    /// The same for each draw that pieces are chosen from or added to, unless it is being chosen from.
    pub hands: Vec<(Message, Equipment, Vec<Piece>)>,
    pub staked: Fraction,
    pub payout: Fraction,
    pub net: Fraction,
    /// What the game is about, as it stands.
    pub result: Outcome,
    /// In a game that can be won: the number of the player who has, or else 0.
    pub winner: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The pieces so far of one step. A typed table shows as a spinner with no name.
    Drew {
        name: String,
        equipment: Equipment,
        pieces: Vec<Piece>,
    },
    /// The same, face down.
    Hid {
        name: String,
        equipment: Equipment,
        count: usize,
    },
    Revealed {
        name: Message,
        equipment: Equipment,
        pieces: Vec<Piece>,
    },
    Told {
        name: Message,
        value: Message,
    },
    Chose {
        name: String,
        option: Message,
    },
    Paid {
        name: Message,
        amount: Fraction,
        returned: Fraction,
    },
    Charged {
        amount: Fraction,
    },
    /// The turn passes to this player, counted from 0.
    Turn(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Upcoming {
    /// `left` pieces are to come. The next outcome is one of `Draw::several(&weights, pieces)`.
    Draw {
        name: String,
        equipment: Equipment,
        left: u32,
        weights: Vec<u32>,
        pieces: u32,
    },
    /// `advised` is the named strategy's move.
    Choice {
        name: String,
        options: Vec<Message>,
        advised: Option<usize>,
        picking: Option<Picking>,
    },
    End,
}

/// A choice among pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picking {
    pub equipment: Equipment,
    /// Each with a number that it shares with those just like it, in rising order of that.
    pub pieces: Vec<(u32, Piece)>,
    /// For each option, those numbers of its pieces.
    pub ways: Vec<Vec<u32>>,
}
