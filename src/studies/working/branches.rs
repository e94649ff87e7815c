//! A designed game, as its tree is grown.

use super::futures::Futures;
use super::tree::{Stages, Twig, twigs_of};
use super::walker::{Fork, Group, Walker};
use chancelab_core::model::{Error, State};
use chancelab_core::msg;
use chancelab_core::text::Message;
use machine::program::Op;

pub struct Branches<'a> {
    walker: &'a Walker<'a>,
    futures: Futures<'a>,
}

impl<'a> Branches<'a> {
    pub fn new(walker: &'a Walker<'a>) -> Self {
        Self { walker, futures: Futures::new(walker) }
    }

    fn twig(&self, fork: &Fork, group: &Group) -> Twig {
        let chances: Vec<_> = group.ways.iter().map(|way| fork.chance(&way.weight)).collect();
        let way = |place: usize| self.walker.way_label(fork, &group.ways[place]);
        Twig::chance(self.walker.group_label(fork, group), &chances, way, group.state.clone())
    }
}

impl Stages for Branches<'_> {
    fn ending(&self, state: &State) -> Option<Message> {
        let (Walker { program, design, .. }, prizes) =
            (self.walker, self.walker.prizes_won(state)?);
        let net = self.walker.machine(state).cells[program.ledger.net].number()?;
        Some(msg!("working-end", prizes = prizes, net = Message::Amount(net, design.rules.unit)))
    }

    fn twigs(&mut self, state: &State, stages: usize) -> Result<Vec<Twig>, Error> {
        if let Op::Choose(_) = self.walker.machine(state).op() {
            let (chosen, next) = self.walker.choose(state)?;
            return Ok(vec![Twig::choice(self.walker.choice_label(state, chosen), next)]);
        }
        let fork = self.futures.merged(self.walker.fork(state)?, stages - 1)?;
        let chances: Vec<_> = fork.groups.iter().map(|group| fork.chance(&group.weight)).collect();
        Ok(twigs_of(&chances, |place| self.twig(&fork, &fork.groups[place])))
    }
}
