//! What a rule can measure of a hand of pieces.

use super::classes::Class;
use super::value::{Fault, Value};
use crate::rules::syntax::{Measure, Operator};
use smallvec::SmallVec;

/// Classes in rising order of number, each with how many are held.
pub type Held<'a> = SmallVec<[(&'a Class, u32); 8]>;

pub fn measure(kind: Measure, mut held: Held) -> Result<Value, Fault> {
    let sizes = |by: fn(&Class) -> &Value| {
        let mut groups = SmallVec::<[(&Value, u32); 8]>::new();
        for &(class, count) in &held {
            match groups.iter_mut().find(|(shared, _)| *shared == by(class)) {
                Some((_, size)) => *size += count,
                None => groups.push((by(class), count)),
            }
        }
        groups.into_iter().map(|(_, size)| i64::from(size))
    };
    Ok(Value::Whole(match kind {
        Measure::Alike => sizes(|class| &class.key).max().unwrap_or_default(),
        Measure::Suited => sizes(|class| &class.label).max().unwrap_or_default(),
        Measure::Pairs => sizes(|class| &class.key).filter(|&size| size == 2).count() as i64,
        Measure::Different => sizes(|class| &class.key).count() as i64,
        Measure::Run => longest_run(&held),
        Measure::Size => held.iter().map(|&(_, count)| i64::from(count)).sum(),
        Measure::Product => {
            return combine(&held, Value::Whole(1), [Operator::Power, Operator::Times]);
        }
        _ => {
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

fn combine(held: &Held, start: Value, [repeat, join]: [Operator; 2]) -> Result<Value, Fault> {
    held.iter().try_fold(start, |so_far, &(class, count)| {
        so_far.calculate(join, &class.number.calculate(repeat, &Value::Whole(count.into()))?)
    })
}

fn longest_run(held: &Held) -> i64 {
    const HIGH_ACE: i64 = 14;
    let whole =
        |class: &Class| if let Value::Whole(number) = class.key { Some(number) } else { None };
    let mut numbers: SmallVec<[i64; 8]> = held.iter().filter_map(|it| whole(it.0)).collect();
    let has_ace = held.iter().any(|(class, _)| class.is_ace());
    numbers.dedup();
    // The ace is in a run once at most, even when every rank is held.
    let different = numbers.len();
    numbers.extend(has_ace.then_some(HIGH_ACE));
    let runs = numbers.chunk_by(|lower, higher| lower.checked_add(1) == Some(*higher));
    runs.map(<[_]>::len).max().unwrap_or_default().min(different) as i64
}
