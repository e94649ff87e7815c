//! What a teacher asks of every project in a class.

use crate::math::Fraction;
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    pub title: String,
    pub least_cost: Option<Fraction>,
    pub most_cost: Option<Fraction>,
    /// The share of the stake that the player gets back on average: 4/5 is 80%.
    pub least_return: Option<Fraction>,
    pub most_return: Option<Fraction>,
    pub least_plays: Option<u64>,
    /// The theory of the student's own game stays covered until they have tried it themselves.
    pub hide_answers: bool,
}

impl Assignment {
    /// Whether it asks anything at all.
    pub fn has_limits(&self) -> bool {
        *self != Self { title: self.title.clone(), ..Self::default() }
    }

    /// What makes the limits impossible to meet.
    pub fn contradiction(&self) -> Option<Message> {
        let crossed = |least: &Option<Fraction>, most: &Option<Fraction>| {
            least.as_ref().zip(most.as_ref()).is_some_and(|(least, most)| least > most)
        };
        if crossed(&self.least_cost, &self.most_cost) {
            Some(msg!("teacher-costs-crossed"))
        } else if crossed(&self.least_return, &self.most_return) {
            Some(msg!("teacher-returns-crossed"))
        } else {
            None
        }
    }
}
