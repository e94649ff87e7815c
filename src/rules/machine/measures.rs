//! What a rule can measure of a hand of pieces.

use super::classes::Class;
use super::value::{Fault, Value};
use crate::rules::syntax::{Measure, Operator};
use smallvec::SmallVec;

/// Classes in rising order of number, each with how many are held.
pub type Held<'a> = SmallVec<[(&'a Class, u32); 8]>;

pub fn measure(kind: Measure, held: &[(&Class, u32)]) -> Result<Value, Fault> {
    // The largest group of pieces that are kin in this way, the pairs, and all the groups.
    let groups = |way: usize| {
        let (mut largest, mut pairs, mut groups) = (0, 0, 0);
        for (at, (class, _)) in held.iter().enumerate() {
            let (mut before, mut size) = (0, 0);
            for (place, (other, count)) in held.iter().enumerate() {
                let kin = i64::from(*count) * i64::from(other.kin[way] == class.kin[way]);
                (before, size) = (before + kin * i64::from(place < at), size + kin);
            }
            (largest, pairs, groups) = (
                size.max(largest),
                pairs + i64::from((before == 0) & (size == 2)),
                groups + i64::from(before == 0),
            );
        }
        (largest, pairs, groups)
    };
    Ok(Value::Whole(match kind {
        Measure::Alike => groups(0).0,
        Measure::Suited => groups(1).0,
        Measure::Pairs => groups(0).1,
        Measure::Different => groups(0).2,
        Measure::Run => longest_run(held),
        Measure::Size => held.iter().map(|&(_, count)| i64::from(count)).sum(),
        Measure::Product => {
            return combine(held, Value::Whole(1), [Operator::Power, Operator::Times]);
        }
        _ => {
            let mut held = Held::from_slice(held);
            if let Measure::Best(_) = kind {
                held.reverse();
            }
            if let Measure::Best(mut wanted) | Measure::Worst(mut wanted) = kind {
                for (_, count) in &mut held {
                    *count = wanted.min(*count);
                    wanted -= *count;
                }
            }
            return combine(&held, Value::ZERO, [Operator::Times, Operator::Plus]);
        }
    }))
}

fn combine(
    held: &[(&Class, u32)],
    start: Value,
    [repeat, join]: [Operator; 2],
) -> Result<Value, Fault> {
    held.iter().try_fold(start, |so_far, &(class, count)| {
        so_far.calculate(join, &class.number.calculate(repeat, &Value::Whole(count.into()))?)
    })
}

fn longest_run(held: &[(&Class, u32)]) -> i64 {
    const HIGH_ACE: i64 = 14;
    let (mut last, mut run, mut longest, mut different, mut has_ace) =
        (None::<i64>, 0, 0, 0, false);
    for (class, _) in held {
        let Value::Whole(number) = class.key else { continue };
        has_ace |= number == 1 && class.is_ace();
        if last != Some(number) {
            run = if last.is_some_and(|last| last.checked_add(1) == Some(number)) {
                run + 1
            } else {
                1
            };
            (last, longest, different) = (Some(number), longest.max(run), different + 1);
        }
    }
    // The ace is in a run once at most, even when every rank is held.
    if has_ace && last == Some(HIGH_ACE - 1) {
        longest.max(run + 1).min(different)
    } else {
        longest
    }
}
