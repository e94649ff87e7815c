//! A whole game in one file: pay 2, and win a prize for a 5 or a 6 in two rolls of a die.

use chancelab_core::model::*;
use chancelab_core::text::{Message, Unit};
use std::rc::Rc;

pub fn declare() -> Declaration {
    Declaration {
        name: "lantern",
        title: "Lantern".into(),
        settings: vec![Setting::new("prize", "Prize".into(), Kind::Whole(1..=1_000), "3")],
        families: Vec::new(),
        house_start: None,
        define: |set| Ok(Rc::new(Lantern { prize: declare().read(set)?.whole("prize") })),
    }
}

#[derive(Clone)]
struct Lantern {
    prize: i64,
}

impl Definition for Lantern {
    fn title(&self) -> Message {
        "Lantern".into()
    }

    fn rules(&self) -> Vec<Message> {
        vec!["Pay 2. You have two rolls to get a 5 or a 6.".into()]
    }

    fn materials(&self) -> Vec<Message> {
        vec!["One die".into()]
    }

    fn results(&self) -> Vec<ResultKind> {
        vec![ResultKind::net("Net".into(), Unit::Counters)]
    }

    fn cost(&self) -> chancelab_core::math::Fraction {
        2.into()
    }

    fn episode(&self, _: Question) -> Result<Episode, Error> {
        Ok(Episode::new(self.clone(), Aim::Maximise))
    }
}

/// The state is the rolls made, then 1 once the lantern is lit.
impl Game for Lantern {
    fn start(&self) -> State {
        State::from_slice(&[0, 0])
    }

    fn next(&self, state: &State) -> Next {
        if state[0] == 2 || state[1] == 1 { Next::End } else { Next::Chance(Draw::one(&[4, 2])) }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        Ok(Step::to(State::from_slice(&[state[0] + 1, index as i32])))
    }

    fn outcome(&self, end: &State) -> Outcome {
        Outcome::number(self.prize * i64::from(end[1]) - 2)
    }

    fn label(&self, _: &State, index: usize) -> Message {
        ["1 to 4", "5 or 6"][index].into()
    }

    fn situation(&self, _: &State) -> Message {
        Message::default()
    }
}
