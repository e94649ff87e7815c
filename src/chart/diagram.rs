//! Probability trees and outcome grids.

use super::{Table, joined};
use chancelab_core::msg;
use chancelab_core::text::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub title: Message,
    pub branches: Vec<Branch>,
    pub note: Option<Message>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub label: Message,
    /// The chance of this branch from the fork that it leaves. Empty for a player's choice.
    pub probability: Message,
    /// The like branches merged into this one, each a label and a chance, shown on request.
    pub merged: Vec<(Message, Message)>,
    pub children: Vec<Branch>,
    /// At a tip: what happens, and the chance of the whole path.
    pub end: Option<(Message, Message)>,
}

impl Branch {
    pub fn new(label: Message, probability: Message) -> Self {
        Self { label, probability, ..Self::default() }
    }

    pub fn then(self, children: Vec<Branch>) -> Self {
        Self { children, ..self }
    }

    pub fn ending(self, result: Message, path_probability: Message) -> Self {
        Self { end: Some((result, path_probability)), ..self }
    }

    fn paths(&self, before: &[&Branch], rows: &mut Vec<Vec<Message>>) {
        let path = [before, &[self]].concat();
        if self.children.is_empty() {
            let labels = path.iter().map(|branch| branch.label.clone());
            let chances = path.iter().map(|branch| branch.probability.clone());
            let chances = chances.filter(|chance| *chance != Message::default());
            let (result, chance) = self.end.clone().unwrap_or_default();
            rows.push(vec![joined(labels, " → "), joined(chances, " × "), chance, result]);
        }
        self.children.iter().for_each(|child| child.paths(&path, rows));
    }
}

impl Tree {
    pub fn new(title: Message, branches: Vec<Branch>) -> Self {
        Self { title, branches, note: None }
    }

    /// A row for each path from the root to a tip.
    pub fn table(&self) -> Table {
        let mut rows = Vec::new();
        self.branches.iter().for_each(|branch| branch.paths(&[], &mut rows));
        let columns = vec![
            msg!("tree-path"),
            msg!("tree-product"),
            msg!("chart-probability"),
            msg!("tree-result"),
        ];
        Table { note: self.note.clone(), ..Table::new(self.title.clone(), columns, rows) }
    }
}

/// The outcomes of two pieces of equipment, or of three with a panel for each face of the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub title: Message,
    pub rows: Vec<Message>,
    pub columns: Vec<Message>,
    pub panels: Vec<Panel>,
    /// Says what runs down and across, and what a lit cell means.
    pub note: Option<Message>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Panel {
    /// Empty where there is only one panel.
    pub title: Message,
    /// `cells[row][column]`.
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: Message,
    pub lit: bool,
}

impl Grid {
    /// Every panel in one table, with lit cells in brackets.
    pub fn table(&self) -> Table {
        let shown = |cell: &Cell| match cell.lit {
            true => Message::Joined(vec!["[".into(), cell.text.clone(), "]".into()]),
            false => cell.text.clone(),
        };
        let mut rows = Vec::new();
        for panel in &self.panels {
            for (name, cells) in self.rows.iter().zip(&panel.cells) {
                let name = match self.panels.len() {
                    1 => name.clone(),
                    _ => joined([panel.title.clone(), name.clone()], " · "),
                };
                rows.push(std::iter::once(name).chain(cells.iter().map(shown)).collect());
            }
        }
        let columns = [&[msg!("chart-outcome")], &self.columns[..]].concat();
        Table { note: self.note.clone(), ..Table::new(self.title.clone(), columns, rows) }
    }
}
