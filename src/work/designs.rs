//! A project's designed games. The open one is called [`Setup::DESIGNED`]. Each of the others has a
//! numbered name, which its data, runs and calculations share while it waits.

use super::{Project, Removed};
use chancelab_core::model::Setup;
use chancelab_core::msg;
use chancelab_core::text::Message;
use lessons::worksheet::Topic;

fn waiting(number: u32) -> String {
    format!("{}-{number}", Setup::DESIGNED)
}

fn number_of(game: &str) -> Option<u32> {
    game.strip_prefix(Setup::DESIGNED)?.strip_prefix('-')?.parse().ok()
}

pub fn design_title(setup: &Setup) -> Message {
    let title = language::title_of(setup.rules.as_deref().unwrap_or_default());
    if title.trim().is_empty() { msg!("rules-untitled") } else { title.into() }
}

impl Project {
    /// Each with its number, the oldest first.
    pub fn designs(&self) -> Vec<(u32, &Setup)> {
        let number = |game: &str| {
            if game == Setup::DESIGNED { Some(self.open_design) } else { number_of(game) }
        };
        let begun = self.setups.iter().filter(|(_, setup)| setup.rules.is_some());
        let mut all: Vec<_> =
            begun.filter_map(|(game, setup)| Some((number(game)?, setup))).collect();
        all.sort_by_key(|(number, _)| *number);
        all
    }

    pub fn open_design_number(&self) -> u32 {
        self.open_design
    }

    pub fn open_design(&mut self, number: u32) {
        self.rename_game(Setup::DESIGNED, &waiting(self.open_design));
        self.rename_game(&waiting(number), Setup::DESIGNED);
        self.open_design = number;
    }

    /// Opens these rules beside the other games, or turns to the game that already has them.
    pub fn open_rules(&mut self, text: &str) {
        let known = self
            .designs()
            .into_iter()
            .find(|(_, it)| it.set.is_empty() && it.rules.as_deref() == Some(text));
        match known.map(|(number, _)| number) {
            Some(number) => self.open_design(number),
            None => self.add_design(Setup::designed(text)),
        }
    }

    pub fn add_design(&mut self, setup: Setup) {
        if self.setup(Setup::DESIGNED).rules.is_some() {
            self.open_design(self.unused_design_number());
        }
        self.set_setup(setup);
    }

    /// Moves the open game to the bin, and opens the latest of the others.
    pub fn remove_design(&mut self) -> Removed {
        let (name, others) =
            (waiting(self.open_design), self.designs().into_iter().map(|(number, _)| number));
        let next = others.rev().find(|number| *number != self.open_design);
        self.open_design(next.unwrap_or_else(|| self.unused_design_number()));
        let removed = Removed::Design(self.setup(&name));
        self.remove(&removed);
        removed
    }

    pub(super) fn restore_design(&mut self, setup: Setup) {
        let number = number_of(&setup.game);
        self.setups.insert(setup.game.clone(), setup);
        number.into_iter().for_each(|number| self.open_design(number));
    }

    fn unused_design_number(&self) -> u32 {
        let mut all = self.clone();
        let used = all.every_setup().filter_map(|setup| number_of(&setup.game));
        used.chain(self.answers.tries.keys().filter_map(|game| number_of(game)))
            .fold(self.open_design, u32::max)
            .saturating_add(1)
    }

    fn every_setup(&mut self) -> impl Iterator<Item = &mut Setup> {
        let binned = self.bin.iter_mut().filter_map(|thing| match thing {
            Removed::Data(set) => Some(&mut set.setup),
            Removed::Run(run) => Some(&mut run.setup),
            Removed::Design(setup) => Some(setup),
            Removed::Picture(_) | Removed::Study(_) => None,
        });
        let recorded = self
            .data
            .iter_mut()
            .map(|set| &mut set.setup)
            .chain(self.runs.iter_mut().map(|run| &mut run.setup));
        self.setups.values_mut().chain(self.marked_under.values_mut()).chain(recorded).chain(binned)
    }

    fn rename_game(&mut self, old: &str, new: &str) {
        self.every_setup()
            .filter(|setup| setup.game == old)
            .for_each(|setup| new.clone_into(&mut setup.game));
        let (setup, tries) = (self.setups.remove(old), self.answers.tries.remove(old));
        self.setups.extend(setup.map(|setup| (new.to_owned(), setup)));
        self.answers.tries.extend(tries.map(|tries| (new.to_owned(), tries)));
        let rules = self.report.own_rules.remove(old);
        self.report.own_rules.extend(rules.map(|rules| (new.to_owned(), rules)));
        for topic in Topic::ALL {
            let marked = self.marked_under.remove(&topic.sheet(old));
            self.marked_under.extend(marked.map(|setup| (topic.sheet(new), setup)));
        }
    }
}
