//! The probability tree, as deep as it can be read.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, State};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Branch, Tree, joined};
use rustc_hash::FxHashMap;

const MOST_TIPS: usize = 64;
/// A tree that must be cut short is kept smaller, as it shows only how a play begins.
const MOST_TIPS_IF_CUT: usize = 32;
const MOST_STAGES: usize = 10;
const MOST_BRANCHES: usize = 24;
const MOST_MERGED: usize = 24;

/// A branch without its children, and the state that it leads to. Rare outcomes that are lumped
/// together lead to none.
#[derive(Clone)]
pub struct Twig {
    branch: Branch,
    chance: Fraction,
    state: Option<State>,
}

impl Twig {
    pub fn choice(label: Message, state: State) -> Self {
        Self {
            branch: Branch::new(label, Message::default()),
            chance: Fraction::ONE,
            state: Some(state),
        }
    }

    /// One branch for several ways, given each way's chance and the means to name it.
    pub fn chance(
        label: Message,
        ways: &[Fraction],
        name: impl Fn(usize) -> Message,
        state: State,
    ) -> Self {
        let chance: Fraction = ways.iter().cloned().sum();
        let mut branch = Branch::new(label, shown(chance.clone()));
        if ways.len() > 1 {
            let (listed, rest) = ways.split_at(ways.len().min(MOST_MERGED));
            branch.merged = listed
                .iter()
                .enumerate()
                .map(|(place, way)| (name(place), shown(way.clone())))
                .collect();
            if !rest.is_empty() {
                branch.merged.push((
                    msg!("working-others", count = rest.len()),
                    shown(rest.iter().cloned().sum()),
                ));
            }
        }
        Self { branch, chance, state: Some(state) }
    }
}

/// A twig for each of these chances, but one for all of the rarest if there are too many.
pub fn twigs_of(chances: &[Fraction], twig: impl FnMut(usize) -> Twig) -> Vec<Twig> {
    let mut order: Vec<_> = (0..chances.len()).collect();
    order.sort_by_key(|&place| std::cmp::Reverse(&chances[place]));
    let rare =
        order.split_off(if order.len() > MOST_BRANCHES { MOST_BRANCHES - 1 } else { order.len() });
    order.sort_unstable();
    let mut twigs: Vec<_> = order.into_iter().map(twig).collect();
    if !rare.is_empty() {
        let chance: Fraction = rare.iter().map(|&place| chances[place].clone()).sum();
        let branch = Branch::new(msg!("working-others", count = rare.len()), shown(chance.clone()));
        twigs.push(Twig { branch, chance, state: None });
    }
    twigs
}

/// A game, a stage at a time.
pub trait Stages {
    /// What has come of a play, if it ends here.
    fn ending(&self, state: &State) -> Option<Message>;

    /// The branches from a state, of which so many stages will be drawn.
    fn twigs(&mut self, state: &State, stages: usize) -> Result<Vec<Twig>, Error>;
}

struct Grower<'a> {
    game: &'a mut dyn Stages,
    /// By state, and by how many stages are drawn from it.
    twigs: FxHashMap<(State, usize), Vec<Twig>>,
    tips: usize,
    is_cut: bool,
}

pub fn tree(
    title: Message,
    game: &mut dyn Stages,
    start: &State,
    note: Option<Message>,
) -> Result<Tree, Error> {
    let mut grower = Grower { game, twigs: FxHashMap::default(), tips: 0, is_cut: false };
    let (mut branches, mut is_cut) = (Vec::new(), true);
    for stages in 1..=MOST_STAGES {
        (grower.tips, grower.is_cut) = (0, false);
        match grower.grow(&mut vec![start.clone()], &Fraction::ONE, stages) {
            Ok(grown)
                if grower.tips <= if grower.is_cut { MOST_TIPS_IF_CUT } else { MOST_TIPS } =>
            {
                (branches, is_cut) = (grown, grower.is_cut);
            }
            Ok(_) if grower.tips <= MOST_TIPS => {}
            Ok(_) => break,
            Err(Error::TooLarge(_)) if stages > 1 => break,
            Err(error) => return Err(error),
        }
        if !is_cut {
            break;
        }
    }
    let mut notes = vec![msg!("working-tree-note").advice()];
    notes.extend(is_cut.then(|| msg!("working-tree-cut")));
    notes.extend(note);
    Ok(Tree { note: Some(joined(notes, " ")), ..Tree::new(title, branches) })
}

impl Grower<'_> {
    /// The branches from the last state of `path`, which has the probability `reached`.
    fn grow(
        &mut self,
        path: &mut Vec<State>,
        reached: &Fraction,
        stages: usize,
    ) -> Result<Vec<Branch>, Error> {
        let mut branches = Vec::new();
        for Twig { branch, chance, state } in self.twigs(&path[path.len() - 1], stages)? {
            if self.tips > MOST_TIPS {
                break;
            }
            let reached = reached * chance;
            let ending = match state {
                None => msg!("working-see-table"),
                Some(state) => match self.ending(&state, path) {
                    Some(ending) => ending,
                    None if stages == 1 => {
                        self.is_cut = true;
                        msg!("working-goes-on")
                    }
                    None => {
                        path.push(state);
                        branches.push(branch.then(self.grow(path, &reached, stages - 1)?));
                        path.pop();
                        continue;
                    }
                },
            };
            self.tips += 1;
            branches.push(branch.ending(ending, shown(reached)));
        }
        Ok(branches)
    }

    fn ending(&self, state: &State, path: &[State]) -> Option<Message> {
        if let Some(ending) = self.game.ending(state) {
            return Some(ending);
        }
        let back = path.iter().rev().position(|earlier| earlier == state)?;
        Some(if back == 0 { msg!("working-again") } else { msg!("working-back", count = back + 1) })
    }

    fn twigs(&mut self, state: &State, stages: usize) -> Result<Vec<Twig>, Error> {
        if let Some(known) = self.twigs.get(&(state.clone(), stages)) {
            return Ok(known.clone());
        }
        let twigs = self.game.twigs(state, stages)?;
        self.twigs.insert((state.clone(), stages), twigs.clone());
        Ok(twigs)
    }
}

fn shown(chance: Fraction) -> Message {
    (&Quantity::from(chance)).into()
}
