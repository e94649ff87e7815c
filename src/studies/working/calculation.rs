//! Finds the paths that win one prize, and multiplies along each.

use super::counting::Counter;
use super::formula::Formula;
use super::walker::{Player, Walker};
use chancelab_core::math::Fraction;
use chancelab_core::model::State;
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::joined;
use machine::program::Op;

const MOST_PATHS: usize = 16;
const MOST_FORKS: usize = 200;
const MOST_STAGES: usize = 40;

#[derive(Clone, Debug)]
pub struct Path {
    pub label: Message,
    pub formula: Formula,
}

/// The sum of some paths, less the higher prizes that those paths also hold.
#[derive(Clone, Debug)]
pub struct Calculation {
    pub(super) paths: Vec<Path>,
    pub(super) less: Vec<(Message, Fraction)>,
}

impl Calculation {
    pub fn value(&self) -> Fraction {
        let paths: Fraction = self.paths.iter().map(|path| path.formula.value()).sum();
        self.less.iter().fold(paths, |rest, (_, higher)| rest - higher)
    }

    pub fn has_bare_count(&self) -> bool {
        self.paths.iter().any(|path| path.formula.has_bare_count())
    }

    /// Each path's product, as it is shown.
    pub fn products(&self) -> Vec<Message> {
        self.paths.iter().map(|path| path.formula.message()).collect()
    }
}

/// The paths to the one mark that the walker's program makes, if they are few.
pub fn paths(walker: &Walker) -> Option<Vec<Path>> {
    let mark = walker.program.ops.iter().position(|op| matches!(op, Op::Mark(..)))?;
    let mut search = Search { walker, mark, trail: Vec::new(), paths: Vec::new(), forks: 0 };
    search.visit(walker.start().ok()?, &[], &[])?;
    Some(search.paths)
}

struct Search<'a> {
    walker: &'a Walker<'a>,
    /// The operation that pays the prize.
    mark: usize,
    trail: Vec<State>,
    paths: Vec<Path>,
    forks: usize,
}

impl Search<'_> {
    fn has_won(&self, state: &State) -> bool {
        !self.walker.machine(state).cells[self.walker.program.ledger.marks].hand().is_empty()
    }

    fn is_hopeless(&self, state: &State) -> bool {
        let at = state[0] as usize;
        let comes_round =
            self.walker.program.loops_around(at).any(|it| it.ops.contains(&self.mark));
        at > self.mark && !comes_round && !self.has_won(state)
    }

    fn visit(&mut self, state: State, labels: &[Message], factors: &[Formula]) -> Option<()> {
        if self.has_won(&state) {
            let label = joined(labels.iter().cloned(), " → ");
            self.paths.push(Path { label, formula: Formula::product(factors.to_vec()) });
            return (self.paths.len() <= MOST_PATHS).then_some(());
        }
        if self.is_hopeless(&state) {
            return Some(());
        }
        self.forks += 1;
        if self.forks > MOST_FORKS || self.trail.len() > MOST_STAGES || self.trail.contains(&state)
        {
            return None;
        }
        self.trail.push(state.clone());
        let machine = self.walker.machine(&state);
        if matches!((machine.op(), &self.walker.player), (Op::Choose(choice), Player::AtRandom) if !choice.has_rules())
        {
            let count = machine.options().len();
            let share = Formula::whole(1u8).over(Formula::whole(count));
            for chosen in 0..count {
                let (mut after, label) =
                    (machine.clone(), self.walker.choice_label(&state, chosen));
                after.take(chosen).ok()?;
                let (labels, factors) =
                    ([labels, &[label]].concat(), [factors, std::slice::from_ref(&share)].concat());
                self.visit(self.walker.settle(after).ok()?, &labels, &factors)?;
            }
        } else if let Op::Choose(_) = machine.op() {
            let (chosen, next) = self.walker.choose(&state).ok()?;
            self.visit(
                next,
                &[labels, &[self.walker.choice_label(&state, chosen)]].concat(),
                factors,
            )?;
        } else {
            self.branch_out(&state, labels, factors)?;
        }
        self.trail.pop();
        Some(())
    }

    fn branch_out(&mut self, state: &State, labels: &[Message], factors: &[Formula]) -> Option<()> {
        let walker = self.walker;
        let fork = walker.fork(state).ok().filter(|fork| fork.groups.len() <= MOST_FORKS)?;
        if let [only] = &fork.groups[..] {
            return self.visit(only.state.clone(), labels, factors);
        }
        let counter = Counter::new(walker, &fork);
        // A step that can come straight back to itself gives a geometric series.
        let again = fork.groups.iter().find(|group| group.state == *state);
        let leaves = again.map(|again| Formula::Complement(Box::new(counter.formula(again))));
        for group in fork.groups.iter().filter(|group| group.state != *state) {
            if self.is_hopeless(&group.state) {
                continue;
            }
            let (mut label, mut factor) =
                (walker.group_label(&fork, group), counter.formula(group));
            if let Some(leaves) = &leaves {
                label = msg!("working-in-the-end", branch = label);
                factor = factor.over(leaves.clone());
            }
            let (labels, factors) = ([labels, &[label]].concat(), [factors, &[factor]].concat());
            self.visit(group.state.clone(), &labels, &factors)?;
        }
        Some(())
    }
}
