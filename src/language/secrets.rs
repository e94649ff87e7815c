//! Which names a player cannot know at each step: hidden draws, and whatever follows from them.

use super::syntax::{Expr, Line, PAYOUT, Place, Rules, STAKE, Step, Steps, steps_within};
use std::collections::{BTreeMap, BTreeSet};

pub type Names = BTreeSet<String>;

pub struct Secrets {
    viewer: usize,
    /// Before each step, by its line, its column and whose turn it is in.
    before: BTreeMap<(u32, u32, Option<usize>), Names>,
    /// What is unknown at the steps that leave a turn early, which the next turn starts from too.
    leaving: Names,
}

impl Secrets {
    /// `rules` has its turns written out.
    pub fn from(rules: &Rules, viewer: usize) -> Self {
        let mut secrets = Self { viewer, before: BTreeMap::new(), leaving: Names::new() };
        secrets.follow(&rules.steps, &mut Names::new(), false, None);
        secrets
    }

    pub fn at(&self, place: Place, turn: Option<usize>) -> Names {
        self.before.get(&(place.line, place.column, turn)).cloned().unwrap_or_default()
    }

    /// `is_veiled` says that whether these steps happen at all is a secret.
    fn follow(&mut self, steps: &Steps, unknown: &mut Names, is_veiled: bool, turn: Option<usize>) {
        for Line { place, item: step, .. } in steps {
            self.before
                .entry((place.line, place.column, turn))
                .or_default()
                .extend(unknown.iter().cloned());
            let is_secret = |unknown: &Names| {
                let reads = |expr: &&Expr| expr.reads().iter().any(|name| unknown.contains(name));
                is_veiled || step.exprs().iter().any(reads)
            };
            let (secret, name) =
                (is_secret(unknown), step.defines().unwrap_or_default().to_owned());
            match step {
                Step::Draw { hidden, .. } => {
                    mark(unknown, name, *hidden && turn != Some(self.viewer))
                }
                Step::Reveal { name } => mark(unknown, name.clone(), false),
                Step::Take { .. } | Step::Choose { .. } => mark(unknown, name, false),
                Step::Set { .. } => mark(unknown, name, secret),
                Step::Select { from, .. } => mark(unknown, name, unknown.contains(from)),
                Step::Pile { from, .. } if secret || unknown.contains(from) => {
                    mark(unknown, name, true)
                }
                Step::Add { .. } | Step::Subtract { .. } if secret => mark(unknown, name, true),
                Step::Charge(_) if secret => mark(unknown, STAKE.into(), true),
                Step::Pay(_) | Step::Prizes { .. } | Step::Outcomes(_) if secret => {
                    mark(unknown, PAYOUT.into(), true)
                }
                Step::EndTurn | Step::Win | Step::Lose => {
                    self.leaving.extend(unknown.iter().cloned())
                }
                Step::If { then, otherwise, .. } => {
                    let mut other = unknown.clone();
                    self.follow(then, unknown, secret, turn);
                    self.follow(otherwise, &mut other, secret, turn);
                    unknown.extend(other);
                }
                Step::Repeat { steps, .. }
                | Step::While { steps, .. }
                | Step::Turns { steps, .. } => {
                    // Each pass can only add to what the next one starts without knowing.
                    let mut start = unknown.clone();
                    loop {
                        let (mut after, secret) = (start.clone(), is_secret(&start));
                        match step {
                            Step::Turns { .. } => self.turns(steps, &mut after, secret),
                            _ => self.follow(steps, &mut after, secret, turn),
                        }
                        let has_grown = !after.is_subset(&start);
                        start.extend(after.iter().cloned());
                        if !has_grown {
                            let may_be_skipped = matches!(
                                step,
                                Step::While { .. } | Step::Repeat { times: Some(_), .. }
                            );
                            break *unknown = if may_be_skipped { start } else { after };
                        }
                    }
                }
                Step::Pile { .. }
                | Step::Add { .. }
                | Step::Subtract { .. }
                | Step::Charge(_)
                | Step::Pay(_)
                | Step::Prizes { .. }
                | Step::Outcomes(_)
                | Step::Put { .. }
                | Step::Refill { .. }
                | Step::Stop => {}
            }
        }
    }

    fn turns(&mut self, turns: &Steps, unknown: &mut Names, is_veiled: bool) {
        for (player, turn) in turns.iter().enumerate() {
            self.follow(turn.item.blocks()[0], unknown, is_veiled, Some(player));
            unknown.append(&mut self.leaving);
        }
    }
}

/// Whether a player may know what another does not: by a hidden draw of their own, or by being
/// offered options that depend on a secret.
pub fn are_private(rules: &Rules) -> bool {
    let secrets = Secrets::from(rules, 0);
    let tells = |line: &Line<Step>, player: usize| {
        let mut step = line.item.clone();
        let mut reads: Vec<_> = step.exprs_mut().iter().flat_map(|expr| expr.reads()).collect();
        reads.extend(step.names_mut().into_iter().map(|name| name.clone()));
        let unknown = secrets.at(line.place, Some(player));
        matches!(step, Step::Draw { hidden: true, .. })
            || step.choice().is_some() && reads.iter().any(|name| unknown.contains(name))
    };
    rules.has(|step| {
        let Step::Turns { steps, .. } = step else { return false };
        steps.iter().enumerate().any(|(player, turn)| {
            steps_within(turn.item.blocks()[0]).iter().any(|line| tells(line, player))
        })
    })
}

fn mark(unknown: &mut Names, name: String, is_secret: bool) {
    if is_secret {
        unknown.insert(name)
    } else {
        unknown.remove(&name)
    };
}
