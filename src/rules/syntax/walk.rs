//! Ways to look through a tree.

use super::{Equipment, Item, Line, Rules, Step};

impl Rules {
    /// The game's own equipment of this name, or else the standard one.
    pub fn equipment_named(&self, name: &str) -> Option<Equipment> {
        let own = self.equipment.iter().find(|line| line.item.name == name);
        own.map(|line| line.item.clone()).or_else(|| Equipment::standard(name))
    }

    /// Every step, nested ones included, in reading order.
    pub fn all_steps(&self) -> Vec<&Line<Step>> {
        steps_within(&self.steps)
    }

    /// The labels of the game's own equipment.
    pub fn own_labels(&self) -> impl Iterator<Item = &str> {
        self.equipment.iter().flat_map(|own| &own.item.faces).map(|face| face.label.as_str())
    }

    /// The options of its choices that are words.
    pub fn option_words(&self) -> impl Iterator<Item = &str> {
        let options = self.all_steps().into_iter().flat_map(|line| match &line.item {
            Step::Choose { options, .. } => &options[..],
            _ => &[],
        });
        options.filter_map(
            |option| if let Item::Word(word) = option { Some(word.as_str()) } else { None },
        )
    }

    /// Whether a choice can come after something has been drawn.
    pub fn has_late_choice(&self) -> bool {
        let is_chance =
            |line: &&Line<Step>| matches!(line.item, Step::Draw { .. } | Step::Outcomes(_));
        let is_choice = |line: &&Line<Step>| matches!(line.item, Step::Choose { .. });
        let repeats_both = |line: &&Line<Step>| match &line.item {
            Step::Repeat { steps, .. } => {
                let within = steps_within(steps);
                within.iter().any(is_chance) && within.iter().any(is_choice)
            }
            _ => false,
        };
        let all = self.all_steps();
        all.iter().skip_while(|line| !is_chance(line)).any(is_choice)
            || all.iter().any(repeats_both)
    }

    pub fn has_choices(&self) -> bool {
        self.all_steps().iter().any(|line| matches!(line.item, Step::Choose { .. }))
    }
}

/// These steps and those nested in them, in reading order.
pub fn steps_within(steps: &[Line<Step>]) -> Vec<&Line<Step>> {
    let mut found = Vec::new();
    collect(steps, &mut found);
    found
}

fn collect<'a>(steps: &'a [Line<Step>], found: &mut Vec<&'a Line<Step>>) {
    for line in steps {
        found.push(line);
        match &line.item {
            Step::If { then, otherwise, .. } => {
                collect(then, found);
                collect(otherwise, found);
            }
            Step::Repeat { steps, .. } => collect(steps, found),
            _ => {}
        }
    }
}

impl Step {
    /// The name to which it gives a value.
    pub fn defines(&self) -> Option<&str> {
        match self {
            Self::Draw { name, .. }
            | Self::Choose { name, .. }
            | Self::Set { name, .. }
            | Self::Add { name, .. } => Some(name),
            _ => None,
        }
    }
}
