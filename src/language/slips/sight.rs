//! Rules that would let a player see more than was perhaps meant.

use super::Slip;
use super::steps::in_block_of;
use crate::secrets::Secrets;
use crate::syntax::{Line, Rules, Step, Steps};
use chancelab_core::msg;

/// `plain` is the same game as it was checked.
pub fn slips(rules: &Rules, plain: &Rules) -> Vec<Slip> {
    if !plain.has(|step| matches!(step, Step::Draw { hidden: true, .. })) {
        return Vec::new();
    }
    let (secrets, all) = (Secrets::from(plain, 0), plain.all_steps());
    let slip = |(place, line): (usize, &&Line<Step>)| {
        let (unknown, at) = (secrets.at(line.place, None), line.place.line);
        match &line.item {
            Step::Select { from, .. } if unknown.contains(from) => {
                let reveal = |rules: &mut Rules| {
                    in_block_of(rules, at, |steps, place| {
                        steps.insert(place, Step::Reveal { name: from.clone() }.into())
                    })
                };
                let slip = Slip::new(at, msg!("slip-hidden-pieces", name = from)).never_meant();
                Some(slip.or(msg!("slip-reveal-first"), rules, reveal))
            }
            Step::If { condition, then, otherwise }
                if condition.reads().iter().any(|name| unknown.contains(name)) =>
            {
                let ([one, other], is_in_a_loop) =
                    ([then, otherwise].map(seen_draws), plain.has(Step::is_loop));
                let later = if is_in_a_loop { &all[..] } else { &all[place..] };
                let matters = !one.is_empty()
                    && !other.is_empty()
                    && later.iter().any(|it| it.item.choice().is_some());
                let slip = matters.then(|| Slip::new(at, msg!("slip-told-apart")))?;
                let alike = |rules: &mut Rules| {
                    in_block_of(rules, at, |steps, place| show_alike(steps, place, &one))
                };
                Some(if one == other {
                    slip.or(msg!("slip-look-alike"), rules, alike)
                } else {
                    slip
                })
            }
            _ => None,
        }
    };
    all.iter().enumerate().filter_map(slip).collect()
}

fn seen_draws(steps: &Steps) -> Vec<&String> {
    let seen = crate::syntax::steps_within(steps).into_iter().filter_map(|line| match &line.item {
        Step::Draw { name, hidden: false, .. } => Some(name),
        _ => None,
    });
    seen.fold(Vec::new(), |mut names, name| {
        names.extend((!names.contains(&name)).then_some(name));
        names
    })
}

/// Hides the draws within an `if`, and reveals them after it.
fn show_alike(steps: &mut Steps, place: usize, names: &[&String]) {
    for block in steps[place].item.blocks_mut() {
        crate::syntax::each_step(block, &mut |line| {
            if let Step::Draw { hidden, .. } = &mut line.item {
                *hidden = true;
            }
        });
    }
    let reveals = names.iter().map(|&name| Step::Reveal { name: name.clone() }.into());
    steps.splice(place + 1..place + 1, reveals);
}
