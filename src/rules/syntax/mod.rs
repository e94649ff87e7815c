//! The tree of a game's rules. The text and the form are two views of it.

mod equipment;
mod expr;
mod walk;

pub use equipment::{Equipment, Face, Kind, Numbers, Weight};
pub use expr::{Expr, Item, Measure, Operator};
pub use walk::steps_within;

use crate::math::Fraction;
use crate::model::Error;
use crate::text::{Message, Unit};

/// The newest version of the language.
pub const VERSION: u32 = 1;

/// Each unit as it is written in the rules.
pub const UNITS: [(&str, Unit); 5] = [
    ("plain", Unit::Plain),
    ("dollars", Unit::Dollars),
    ("counters", Unit::Counters),
    ("points", Unit::Points),
    ("krw", Unit::Krw),
];

/// Values that every game has: all that was staked so far, and all that was paid out.
pub const STAKE: &str = "stake";
pub const PAYOUT: &str = "payout";

/// Results that every game has: the player's gain, and the names of the prizes won.
pub const NET: &str = "net";
pub const PRIZE: &str = "prize";

pub use crate::model::OPTIMAL;

/// Where a line was read, counted from 1; both are 0 in a tree that was built in code.
/// All places are equal, so that trees compare by what they say.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

impl Place {
    pub fn fault(self, message: Message) -> Error {
        Error::Rules { line: self.line, column: self.column, message }
    }
}

/// A line within a message. The designer's form, which has no lines, names its step instead.
pub fn on_line(line: u32) -> Message {
    crate::msg!("rules-on-line", line = line)
}

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Something written on a line of its own, with the comment above it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line<T> {
    /// Without its `#` marks; several lines are joined by `\n`.
    pub note: String,
    pub place: Place,
    pub item: T,
}

impl<T> From<T> for Line<T> {
    fn from(item: T) -> Self {
        Self { note: String::new(), place: Place::default(), item }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// The comment at the top.
    pub note: String,
    pub title: String,
    pub unit: Unit,
    /// Staked before the first step.
    pub cost: Fraction,
    /// The game's own. Ordinary `dice`, `coins` and `cards` are always there.
    pub equipment: Vec<Line<Equipment>>,
    pub steps: Steps,
    pub strategies: Vec<Line<Strategy>>,
    /// The comment after everything else.
    pub closing_note: String,
}

pub type Steps = Vec<Line<Step>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// `roll 2 dice as throw`, `draw 3 from pond as ducks with replacement`.
    /// `replace` matters only for a bag or deck.
    Draw {
        count: Expr,
        equipment: String,
        name: String,
        replace: bool,
    },
    /// `refill pond`: everything drawn from a bag or deck goes back.
    Refill {
        equipment: String,
    },
    /// `choose bet from under, over, 1 to 3`. No option is an [`Item::Name`].
    Choose {
        name: String,
        options: Vec<Item>,
    },
    /// `set point to sum of throw`. A named value is 0 until it is set.
    Set {
        name: String,
        value: Expr,
    },
    /// `add sum of throw to total`.
    Add {
        name: String,
        value: Expr,
    },
    /// `charge 2`: the player stakes more.
    Charge(Expr),
    /// `pay 5`, with the prize's name if it has one.
    Pay(Payment),
    /// `prizes, first that matches:` or `prizes, all that match:`.
    Prizes {
        first_only: bool,
        rows: Vec<Line<Prize>>,
    },
    /// `outcomes:`, a typed table of which exactly one row happens.
    Outcomes(Vec<Line<Chance>>),
    If {
        condition: Expr,
        then: Steps,
        otherwise: Steps,
    },
    /// `repeat 3 times:`, `repeat until …:`, `repeat up to 3 times until …:` or `repeat:`.
    /// `until` is tested after each pass.
    Repeat {
        times: Option<Expr>,
        until: Option<Expr>,
        steps: Steps,
    },
    /// Ends the play.
    Stop,
}

/// `pay 5`, `pay "Toy" worth 5.44`, `pay 1 and return stake`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Payment {
    /// The prize's name; empty if it has none.
    pub name: String,
    pub amount: Expr,
    /// What goes back to the player on top of `amount`: the name [`STAKE`] for the whole stake.
    /// With `None` the house keeps the stake.
    pub returned: Option<Expr>,
}

/// `count of face in hand is 2: pay 52`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prize {
    /// `None` is `otherwise`: no row above it matched.
    pub condition: Option<Expr>,
    pub payment: Payment,
}

/// `chance 1/10: pay "Gold" worth 5`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chance {
    pub probability: Fraction,
    pub payment: Payment,
}

/// At each choice, the first rule that applies is followed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strategy {
    pub name: String,
    pub rules: Vec<Line<Pick>>,
}

/// `pick bank for move if total is at least 19`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pick {
    /// The name of a [`Step::Choose`].
    pub choice: String,
    pub option: Expr,
    pub condition: Option<Expr>,
}
