//! The student's own part of the report: their words, pictures and arrangement.

use crate::msg;
use crate::text::Message;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Blank for the game's own title.
    pub title: String,
    pub author: String,
    pub course: String,
    pub date: String,
    pub(super) texts: BTreeMap<Section, String>,
    /// Empty until the student moves a section.
    pub(super) order: Vec<Section>,
    pub(super) left_out: BTreeSet<Section>,
    pub pictures: Vec<Picture>,
    pub paper: Paper,
    /// The checklist items that the student has ticked.
    pub reviewed: BTreeSet<Review>,
}

impl Report {
    pub fn text(&self, section: Section) -> &str {
        self.texts.get(&section).map_or("", String::as_str)
    }

    pub fn has_text(&self, section: Section) -> bool {
        !self.text(section).trim().is_empty()
    }

    pub fn set_text(&mut self, section: Section, text: String) {
        self.texts.insert(section, text);
    }

    /// Every section once, in the student's order.
    pub fn order(&self) -> Vec<Section> {
        let mut order = Vec::new();
        for section in self.order.iter().chain(&Section::ALL) {
            if !order.contains(section) {
                order.push(*section);
            }
        }
        order
    }

    pub fn swap(&mut self, first: Section, second: Section) {
        self.order = self.order();
        for section in &mut self.order {
            if *section == first {
                *section = second;
            } else if *section == second {
                *section = first;
            }
        }
    }

    pub fn includes(&self, section: Section) -> bool {
        !self.left_out.contains(&section)
    }

    pub fn include(&mut self, section: Section, included: bool) {
        if included {
            self.left_out.remove(&section);
        } else {
            self.left_out.insert(section);
        }
    }
}

/// An enum, with all of its values in order and the key of each one's title.
macro_rules! titled {
    ($(#[$doc:meta])* $kind:ident { $($name:ident: $title:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $kind { $($name),* }

        impl $kind {
            pub const ALL: [Self; [$($title),*].len()] = [$(Self::$name),*];

            pub fn title(self) -> Message {
                Message::key([$($title),*][self as usize])
            }
        }
    };
}

titled! { Section {
    Description: "report-description",
    Materials: "report-materials",
    Rules: "report-rules",
    Cost: "report-cost",
    Data: "report-data",
    Winnings: "report-winnings",
    Theoretical: "report-theoretical",
    Experimental: "report-experimental",
    ExpectedValue: "report-expected-value",
    Outcomes: "report-outcomes",
    Comparison: "report-comparison",
    Model: "report-model",
    Simulations: "report-simulations",
    Strategy: "report-strategy",
    Studies: "report-studies",
    Discussion: "report-discussion",
    Reflections: "report-reflections",
    Conclusions: "report-conclusions",
}}

impl Section {
    /// Whether the section is the student's words alone.
    pub fn is_written(self) -> bool {
        self.prompt().is_some()
    }

    /// Questions to write from, for a section that is the student's words alone.
    pub fn prompt(self) -> Option<Message> {
        match self {
            Self::Description => Some(msg!("report-prompt-description")),
            Self::Discussion => Some(msg!("report-prompt-discussion")),
            Self::Reflections => Some(msg!("report-prompt-reflections")),
            Self::Conclusions => Some(msg!("report-prompt-conclusions")),
            _ => None,
        }
    }

    pub fn needs_plays(self) -> bool {
        matches!(self, Self::Data | Self::Winnings | Self::Experimental | Self::Comparison)
    }

    /// Whether it would show a student the answers that an assignment asks them to work out.
    pub fn shows_theory(self) -> bool {
        !self.is_written()
            && !matches!(
                self,
                Self::Materials | Self::Rules | Self::Cost | Self::Data | Self::Experimental
            )
    }
}

/// A photo or drawing, already scaled down.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub section: Section,
    pub caption: String,
    pub width: u32,
    pub height: u32,
    /// A JPEG file in base64.
    pub jpeg: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paper {
    #[default]
    Letter,
    A4,
}

titled! {
    /// What only the student can judge of their report.
    Review {
        Headings: "report-review-headings",
        Terminology: "report-review-terminology",
        Neatness: "report-review-neatness",
        Writing: "report-review-writing",
        Organisation: "report-review-organisation",
        Creativity: "report-review-creativity",
        Graphs: "report-review-graphs",
    }
}
