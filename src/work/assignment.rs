//! What a teacher asks of every project in a class.

use super::Project;
use chancelab_core::math::Fraction;
use chancelab_core::msg;
use chancelab_core::text::Message;
use data::code::digest;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// Stays the same when the teacher corrects it. Empty in version 1: see [`Self::identity`].
    pub id: String,
    /// When it was last corrected, in milliseconds since 1970.
    pub edition: u64,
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
        let Self { id, edition, title, .. } = self.clone();
        *self != Self { id, edition, title, ..Self::default() }
    }

    /// An assignment without an id is known by what it asks, which its corrections then inherit.
    pub fn identity(&self) -> String {
        if !self.id.is_empty() {
            return self.id.clone();
        }
        let limits = [&self.least_cost, &self.most_cost, &self.least_return, &self.most_return];
        let limits = limits.map(|limit| limit.iter().map(Fraction::to_string).collect::<String>());
        let (plays, hide) = (self.least_plays.unwrap_or(0), self.hide_answers);
        let asked = format!("{} {plays} {hide} {}", limits.join(" "), self.title);
        format!("{:08x}", digest(asked.as_bytes()))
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

impl Project {
    /// An empty project, named after its assignment.
    pub fn under(assignment: Option<Assignment>) -> Self {
        let name = assignment.iter().map(|asked| asked.title.as_str()).collect();
        Self { name, assignment, ..Self::default() }
    }

    pub fn is_untouched(&self) -> bool {
        *self == Self::under(self.assignment.clone())
    }

    pub fn is_for(&self, assignment: &Assignment) -> bool {
        self.assignment.as_ref().is_some_and(|own| own.identity() == assignment.identity())
    }

    /// Says whether that changed anything. An earlier edition never replaces a later one.
    pub fn assign(&mut self, asked: Assignment) -> bool {
        let own = self.assignment.as_ref();
        if self.is_for(&asked)
            && own.is_some_and(|own| own.edition > asked.edition || *own == asked)
        {
            return false;
        }
        if own.is_some_and(|own| own.title == self.name) {
            self.name.clone_from(&asked.title);
        }
        self.assignment = Some(asked);
        true
    }

    /// Whether the student has designed, chosen or recorded a game. Until then, its subject is
    /// only the textbook's.
    pub fn has_own_game(&self) -> bool {
        self.subject.is_some()
            || self.subject().rules.is_some()
            || self.data.iter().any(|set| !set.is_example && !set.is_empty())
    }

    /// Whether losing it would cost more than a moment.
    pub fn is_worth_keeping(&self) -> bool {
        const FEW_PLAYS: u64 = 10;
        self.subject().rules.is_some()
            || self.data.iter().any(|set| !set.is_example && set.plays() >= FEW_PLAYS)
            || self.answers.progress().0 > 0
            || super::Section::ALL.into_iter().any(|section| self.report.has_text(section))
    }
}
