//! The rules of a turn, played once, until the goal, or against an opponent.

use super::dice::{Dice, Roll};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Branch, Error, Game, Next, Outcome, State, Step, Worth};
use chancelab_core::msg;
use chancelab_core::text::Message;

/// The two moves of every choice.
pub const ROLL: usize = 0;
pub const BANK: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Rolling,
    Choosing,
    /// `player` has finished, with `bank` if they played alone.
    Over,
}

/// A state, seen by the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub stage: Stage,
    pub player: usize,
    pub bank: i32,
    pub other_bank: i32,
    /// The points at risk in this turn.
    pub total: i32,
}

impl Standing {
    pub const START: Self =
        Self { stage: Stage::Rolling, player: 0, bank: 0, other_bank: 0, total: 0 };

    /// Player 0 choosing whether to roll again.
    pub fn choosing(bank: i32, other_bank: i32, total: i32) -> Self {
        Self { stage: Stage::Choosing, player: 0, bank, other_bank, total }
    }

    #[inline]
    pub fn of(state: &State) -> Self {
        let stage = match state[0] >> 1 {
            0 => Stage::Rolling,
            1 => Stage::Choosing,
            _ => Stage::Over,
        };
        let player = (state[0] & 1) as usize;
        Self { stage, player, bank: state[1], other_bank: state[2], total: state[3] }
    }

    #[inline]
    pub fn state(self) -> State {
        let header = ((self.stage as i32) << 1) | self.player as i32;
        State::from_buf([header, self.bank, self.other_bank, self.total])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Span {
    /// One turn, worth its score.
    Turn,
    /// Alone to the goal, counting the turns.
    Race,
    /// Worth 1 if player 0 reaches the goal first.
    Match,
}

pub(super) struct Turns {
    pub dice: Dice,
    pub span: Span,
    pub goal: i32,
    /// For each player, the bank plus turn total at which they bank without being asked.
    pub stop_at: [i32; 2],
    /// Both seats play as well as possible.
    pub symmetric: bool,
}

impl Turns {
    #[inline]
    fn after_roll(&self, now: Standing, roll: Roll) -> Step {
        match roll {
            Roll::Reset => self.end_turn(now, 0),
            Roll::Lost => self.end_turn(now, now.bank),
            Roll::Safe(points) if now.bank + now.total + points >= self.stop_at[now.player] => {
                self.end_turn(now, now.bank + now.total + points)
            }
            Roll::Safe(points) => Step::to(
                Standing { stage: Stage::Choosing, total: now.total + points, ..now }.state(),
            ),
        }
    }

    #[inline]
    fn end_turn(&self, now: Standing, bank: i32) -> Step {
        let over = Standing { stage: Stage::Over, player: now.player, ..Standing::START };
        let next = match self.span {
            Span::Turn => Standing { bank, ..over },
            Span::Race if bank >= self.goal => Standing { bank, ..over },
            Span::Race => Standing { bank, ..Standing::START },
            Span::Match if bank >= self.goal => over,
            Span::Match => Standing {
                player: 1 - now.player,
                bank: now.other_bank,
                other_bank: bank,
                ..Standing::START
            },
        };
        let mut step = Step::to(next.state());
        step.gain[0] = i64::from(self.span == Span::Race);
        step
    }
}

impl Game for Turns {
    fn start(&self) -> State {
        Standing::START.state()
    }

    fn next(&self, state: &State) -> Next {
        let now = Standing::of(state);
        match now.stage {
            Stage::Rolling => Next::Chance(self.dice.draw.clone()),
            Stage::Choosing => Next::Choice { player: now.player, moves: 2 },
            Stage::Over => Next::End,
        }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let now = Standing::of(state);
        Ok(match now.stage {
            Stage::Rolling => self.after_roll(now, self.dice.rolls[index]),
            _ if index == BANK => self.end_turn(now, now.bank + now.total),
            _ => Step::to(Standing { stage: Stage::Rolling, ..now }.state()),
        })
    }

    fn outcome(&self, end: &State) -> Outcome {
        let end = Standing::of(end);
        Outcome::number(match self.span {
            Span::Turn => end.bank,
            Span::Race => 0,
            Span::Match => i32::from(end.player == 0),
        })
    }

    fn label(&self, state: &State, index: usize) -> Message {
        match Standing::of(state).stage {
            Stage::Rolling => {
                Message::List(self.dice.draw.faces(index).map(|face| (face + 1).into()).collect())
            }
            _ if index == BANK => msg!("snake-move-bank"),
            _ => msg!("snake-move-roll"),
        }
    }

    fn situation(&self, state: &State) -> Message {
        let Standing { bank, other_bank, total, .. } = Standing::of(state);
        match self.span {
            Span::Turn => msg!("snake-situation-turn", total = total),
            Span::Race => msg!("snake-situation-race", bank = bank, total = total),
            Span::Match => {
                msg!("snake-situation-match", bank = bank, other = other_bank, total = total)
            }
        }
    }

    fn facts(&self, state: &State) -> (Message, Vec<(Message, f64)>) {
        let Standing { bank, other_bank, total, .. } = Standing::of(state);
        let names = [msg!("snake-your-bank"), msg!("snake-other-bank"), msg!("snake-total")];
        (
            Message::default(),
            names.into_iter().zip([bank, other_bank, total].map(f64::from)).collect(),
        )
    }

    fn worths(&self) -> Vec<Worth> {
        if self.span == Span::Race { vec![Worth::Each(Fraction::ONE)] } else { Vec::new() }
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        let now = Standing::of(state);
        let branch = |&(roll, weight): &(Roll, u64)| Branch {
            weight: weight.into(),
            step: self.after_roll(now, roll),
        };
        Ok(Some(self.dice.merged.iter().map(branch).collect()))
    }

    fn mirror(&self, state: &State) -> Option<State> {
        let now = Standing::of(state);
        (self.symmetric && now.player == 1 && now.stage != Stage::Over)
            .then(|| Standing { player: 0, ..now }.state())
    }

    fn why_large(&self, _state: &State) -> Option<Message> {
        Some(match self.span {
            Span::Turn => msg!("snake-large-turn"),
            Span::Race => msg!("snake-large-race", goal = self.goal),
            Span::Match => msg!("snake-large-match", goal = self.goal),
        })
    }
}
