//! The probability of one branch, as a student would count it.

use super::formula::Formula;
use super::walker::{Fork, Group, Walker};
use chancelab_core::math::Fraction;
use chancelab_core::model::State;
use language::syntax::{Measure, Weight};
use machine::program::{Machine, Op, Read, Site};

const MOST_PATTERNS: usize = 10_000;
const MOST_TERMS: usize = 6;
/// Listing patterns takes a level of recursion for each class.
const MOST_CLASSES: usize = 400;

/// Classes that no rule tells apart by name, each with the same weight.
struct Kind {
    classes: Vec<u32>,
    weight: u32,
}

/// For each kind, how many pieces its classes show, from most to fewest.
type Pattern = Vec<Vec<u32>>;

/// Writes the branches of one fork.
pub struct Counter<'a> {
    fork: &'a Fork<'a>,
    /// Each pattern's count or probability, and the state to which it leads.
    terms: Vec<(State, Formula)>,
}

impl<'a> Counter<'a> {
    pub fn new(walker: &Walker, fork: &'a Fork<'a>) -> Self {
        Self { fork, terms: terms(walker, &fork.machine).unwrap_or_default() }
    }

    pub fn formula(&self, group: &Group) -> Formula {
        let (machine, chance) = (&self.fork.machine, self.fork.chance(&group.weight));
        let (empties, total) = match *machine.op() {
            Op::Pieces(site) => (site.empties, machine.weights(site).iter().sum()),
            _ => (false, u32::try_from(&self.fork.total).unwrap_or(1)),
        };
        // A chance that was typed as 1/3 is not 4/12.
        let is_typed = match *machine.op() {
            Op::Pieces(site) => {
                let faces = &machine.program.sources[site.source].equipment.faces;
                machine.left() < 2
                    && faces.iter().any(|face| matches!(face.weight, Weight::Chance(_)))
            }
            _ => true,
        };
        if is_typed {
            return Formula::whole(chance.numerator())
                .over(Formula::whole(chance.denominator().clone()));
        }
        let all = match machine.left() {
            0 | 1 => Formula::whole(total),
            pieces if empties => Formula::Choose(total, pieces),
            2 => Formula::whole(u64::from(total).pow(2)),
            pieces => Formula::whole(total).power(pieces),
        };
        let own = self.terms.iter().filter(|(state, _)| *state == group.state);
        match collected(own.map(|(_, term)| term)) {
            Some(count) if empties => count.over(all),
            Some(probability) => probability,
            None => Formula::whole((chance * all.value()).numerator()).over(all),
        }
    }
}

/// The sum of the terms with like ones collected, if it is short.
fn collected<'a>(terms: impl Iterator<Item = &'a Formula>) -> Option<Formula> {
    let mut counted: Vec<(&Formula, u32)> = Vec::new();
    for term in terms {
        match counted.iter_mut().find(|(known, _)| *known == term) {
            Some((_, count)) => *count += 1,
            None => counted.push((term, 1)),
        }
        if counted.len() > MOST_TERMS {
            return None;
        }
    }
    let terms = counted.iter().map(|&(term, count)| match count {
        1 => term.clone(),
        _ => Formula::Product(vec![Formula::whole(count), term.clone()]),
    });
    (!counted.is_empty()).then(|| Formula::sum(terms.collect()))
}

/// `None` where outcomes are better counted one by one, as the sums of dice are.
fn terms(walker: &Walker, machine: &Machine) -> Option<Vec<(State, Formula)>> {
    let Op::Pieces(site) = *machine.op() else { return None };
    let adds_numbers = machine.program.readings_after(machine.at, site).any(|reading| {
        matches!(reading.kind, Read::Measure(it) if it.needs_numbers() && it != Measure::Run)
    });
    let classes = machine.program.sources[site.source].faces.len();
    if machine.left() < 2 || classes > MOST_CLASSES || (adds_numbers && !site.empties) {
        return None;
    }
    let kinds = kinds(machine, site);
    let mut lister =
        Lister { kinds: &kinds, empties: site.empties, patterns: Vec::new(), steps: 0 };
    lister.list(&mut vec![Vec::new(); kinds.len()], 0, machine.left())?;
    let term = |pattern: &Pattern| {
        let mut after = machine.clone();
        for (kind, counts) in kinds.iter().zip(pattern) {
            for (&class, &count) in kind.classes.iter().zip(counts) {
                (0..count).try_for_each(|_| after.add_piece(site, class)).ok()?;
            }
        }
        walker.work.spend(machine.left() as usize).ok()?;
        Some((walker.settle(after).ok()?, term(&kinds, pattern, site.empties)))
    };
    lister.patterns.iter().map(term).collect()
}

/// The smallest first, which is usually the one that is wanted.
fn kinds(machine: &Machine, site: Site) -> Vec<Kind> {
    let (source, family) = (&machine.program.sources[site.source], machine.program.family(site));
    // Pieces that are already held make their classes different from the rest.
    let is_fresh = family.hands.iter().all(|&hand| machine.cells[hand].hand().is_empty());
    let orbit = |class: u32| family.orbit_of[class as usize];
    let mut kinds: Vec<Kind> = Vec::new();
    let faces = source.faces.iter().zip(machine.weights(site)).filter(|(_, weight)| *weight > 0);
    for (&(class, _), weight) in faces {
        let counted = counted_by(machine, site, class);
        let joins = |kind: &&mut Kind| match &counted {
            Some(_) => counted_by(machine, site, kind.classes[0]) == counted,
            None => is_fresh && orbit(kind.classes[0]) == orbit(class),
        };
        match kinds.iter_mut().find(joins) {
            Some(kind) if counted.is_some() => kind.weight += weight,
            Some(kind) => kind.classes.push(class),
            None => kinds.push(Kind { classes: vec![class], weight }),
        }
    }
    kinds.sort_by_key(|kind| kind.weight);
    kinds
}

/// If a draw is only counted, which counts a class adds to. Once a player has picked a face, all
/// of the others are one kind.
fn counted_by(machine: &Machine, site: Site, class: u32) -> Option<Vec<bool>> {
    let class = &machine.program.family(site).classes[class as usize];
    let adds =
        machine.program.readings_after(machine.at, site).map(|reading| match &reading.kind {
            Read::Count(tests) => Some(machine.passes(site.draw, class, tests)),
            Read::Measure(Measure::Size) => Some(true),
            _ => None,
        });
    adds.collect::<Option<_>>().filter(|_| !machine.program.keeps_pieces(machine.at, site))
}

struct Lister<'a> {
    kinds: &'a [Kind],
    empties: bool,
    patterns: Vec<Pattern>,
    steps: usize,
}

impl Lister<'_> {
    /// Shares `left` more pieces among the kinds from `place` on. `None` if there are too many ways.
    fn list(&mut self, pattern: &mut Pattern, place: usize, left: u32) -> Option<()> {
        self.steps += 1;
        if self.steps > 20 * MOST_PATTERNS || self.patterns.len() > MOST_PATTERNS {
            return None;
        }
        if left == 0 {
            self.patterns.push(pattern.clone());
        } else if let Some(kind) = self.kinds.get(place) {
            if pattern[place].len() < kind.classes.len() {
                let most = if self.empties { kind.weight.min(left) } else { left };
                for count in (1..=pattern[place].last().map_or(most, |&last| last.min(most))).rev()
                {
                    pattern[place].push(count);
                    self.list(pattern, place, left - count)?;
                    pattern[place].pop();
                }
            }
            self.list(pattern, place + 1, left)?;
        }
        Some(())
    }
}

/// From a bag, the number of handfuls with this pattern; otherwise its probability.
fn term(kinds: &[Kind], pattern: &Pattern, empties: bool) -> Formula {
    let total: u64 = kinds.iter().map(|it| u64::from(it.weight) * it.classes.len() as u64).sum();
    let mut places: u32 = pattern.iter().flatten().sum();
    let (mut counts, mut chances) = (Vec::new(), Vec::<(u32, u32)>::new());
    for (kind, shown) in kinds.iter().zip(pattern) {
        let mut unused = kind.classes.len() as u32;
        for equal in shown.chunk_by(|one, other| one == other) {
            let (classes, each) = (equal.len() as u32, equal[0]);
            if kind.classes.len() > 1 {
                counts.push(Formula::Choose(unused, classes));
            }
            unused -= classes;
            for _ in equal {
                if empties || each < places {
                    counts.push(Formula::Choose(if empties { kind.weight } else { places }, each));
                }
                places -= each;
            }
            match chances.iter_mut().find(|(weight, _)| *weight == kind.weight) {
                Some((_, pieces)) => *pieces += each * classes,
                None => chances.push((kind.weight, each * classes)),
            }
        }
    }
    let chance = |(weight, pieces): (u32, u32)| {
        let chance = Fraction::new(weight.into(), total);
        let (top, bottom) = (chance.numerator(), chance.denominator().clone());
        Formula::whole(top).over(Formula::whole(bottom)).power(pieces)
    };
    counts.extend(chances.into_iter().filter(|_| !empties).map(chance));
    Formula::product(counts)
}
