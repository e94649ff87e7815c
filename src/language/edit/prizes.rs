//! Every payment of a game, in reading order.

use super::steps::each_step;
use crate::syntax::{Expr, Payment, Rules, Step};

/// A `pay` step or a row of a table.
#[derive(Clone, Copy, Debug)]
pub struct Paid<'a> {
    pub item: &'a Payment,
    pub line: u32,
}

pub fn payments(rules: &Rules) -> Vec<Paid<'_>> {
    let mut found = Vec::new();
    for step in rules.all_steps() {
        match &step.item {
            Step::Pay(item) => found.push(Paid { item, line: step.place.line }),
            Step::Prizes { rows, .. } => found.extend(
                rows.iter().map(|row| Paid { item: &row.item.payment, line: row.place.line }),
            ),
            Step::Outcomes(rows) => found.extend(
                rows.iter().map(|row| Paid { item: &row.item.payment, line: row.place.line }),
            ),
            _ => {}
        }
    }
    found
}

/// Whether a play can cost anything.
pub fn has_stake(rules: &Rules) -> bool {
    !rules.cost.is_zero()
        || rules.all_steps().iter().any(|line| matches!(line.item, Step::Charge(_)))
}

/// Changes the amount of the payment at this place in [`payments`].
pub fn set_amount(rules: &mut Rules, place: usize, amount: &Expr) {
    let mut places = 0..;
    each_step(&mut rules.steps, &mut |step| {
        for payment in payments_of(step) {
            if places.next() == Some(place) {
                payment.amount = amount.clone();
            }
        }
    });
}

pub(super) fn payments_of(step: &mut Step) -> Vec<&mut Payment> {
    match step {
        Step::Pay(payment) => vec![payment],
        Step::Prizes { rows, .. } => rows.iter_mut().map(|row| &mut row.item.payment).collect(),
        Step::Outcomes(rows) => rows.iter_mut().map(|row| &mut row.item.payment).collect(),
        _ => Vec::new(),
    }
}
