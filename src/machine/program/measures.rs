//! What a rule can measure of a hand of pieces.

use super::classes::Class;
use super::value::Value;
use language::arithmetic::Fault;
use language::syntax::{Measure, Operator};
use smallvec::SmallVec;

/// Classes in rising order of number, each with how many are held.
pub type Held<'a> = SmallVec<[(&'a Class, u32); 8]>;

/// Finds the patterns in one hand, grouping its pieces only once.
pub struct Measuring<'a> {
    held: &'a [(&'a Class, u32)],
    /// By way of being kin: the largest group, the pairs, and all the groups.
    groups: [Option<[i64; 3]>; 2],
}

impl<'a> Measuring<'a> {
    pub fn new(held: &'a [(&'a Class, u32)]) -> Self {
        Self { held, groups: [None; 2] }
    }

    /// `None` for a measure that adds or multiplies the pieces' numbers.
    #[inline]
    pub fn pattern(&mut self, kind: Measure) -> Option<i64> {
        Some(match kind {
            Measure::Alike => self.groups(0)[0],
            Measure::Suited => self.groups(1)[0],
            Measure::Pairs => self.groups(0)[1],
            Measure::Different => self.groups(0)[2],
            Measure::Run => longest_run(self.held),
            _ => return None,
        })
    }

    fn groups(&mut self, way: usize) -> [i64; 3] {
        *self.groups[way].get_or_insert_with(|| {
            let (mut largest, mut pairs, mut groups) = (0, 0, 0);
            for (at, (class, count)) in self.held.iter().enumerate() {
                let is_kin = |(other, count): &(&Class, u32)| {
                    i64::from(*count) * i64::from(other.kin[way] == class.kin[way])
                };
                // Each group is counted up piece by piece, and is a pair only while it has two.
                let before: i64 = self.held[..at].iter().map(is_kin).sum();
                let size = before + i64::from(*count);
                largest = size.max(largest);
                pairs += i64::from(size == 2) - i64::from(before == 2);
                groups += i64::from(before == 0);
            }
            [largest, pairs, groups]
        })
    }
}

pub fn measure(kind: Measure, held: &[(&Class, u32)]) -> Result<Value, Fault> {
    if let Some(found) = Measuring::new(held).pattern(kind) {
        return Ok(Value::Whole(found));
    }
    Ok(Value::Whole(match kind {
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
