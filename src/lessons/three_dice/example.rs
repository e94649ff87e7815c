//! The game day of the textbook's three-dice report: one counter a round, stakes returned.

use chancelab_core::model::Setup;
use data::{DataSet, Record, Value};

/// For each sum: what it paid, the times it was rolled, and the times a player had it.
const TOTALS: [(i32, i32, u64, u64); 16] = [
    (3, 9, 0, 0),
    (4, 9, 1, 1),
    (5, 3, 2, 1),
    (6, 3, 5, 2),
    (7, 2, 7, 5),
    (8, 2, 9, 6),
    (9, 1, 12, 0),
    (10, 1, 21, 0),
    (11, 1, 21, 0),
    (12, 1, 19, 0),
    (13, 2, 8, 6),
    (14, 2, 11, 7),
    (15, 3, 1, 0),
    (16, 3, 3, 2),
    (17, 9, 0, 0),
    (18, 9, 0, 0),
];

/// The sum chosen and the sum rolled in the first ten rounds.
const LEDGER: [(i32, i32); 10] =
    [(18, 12), (17, 10), (5, 5), (16, 10), (14, 14), (8, 8), (13, 9), (6, 10), (14, 12), (4, 4)];

/// All 120 rounds: the first ten as a ledger and the rest as totals, in which the losers' bets
/// are unknown.
pub fn worked_example() -> DataSet {
    let mut set = DataSet::new(Setup::named("three-dice").with_result("sum"));
    set.is_example = true;
    for (chosen, rolled) in LEDGER {
        set.push(round(Some(chosen), rolled));
    }
    for (sum, _, rolled, had) in TOTALS {
        let listed = |won: bool| {
            let alike = |&&(chosen, rolled): &&(i32, i32)| rolled == sum && (chosen == sum) == won;
            LEDGER.iter().filter(alike).count() as u64
        };
        for (bet, count) in [(Some(sum), had - listed(true)), (None, rolled - had - listed(false))]
        {
            if count > 0 {
                set.set_total(round(bet, sum), count);
            }
        }
    }
    set
}

fn round(chosen: Option<i32>, rolled: i32) -> Record {
    let won = TOTALS.iter().find(|row| row.0 == rolled && chosen == Some(rolled));
    let prize = won.map(|row| row.1);
    Record {
        path: Vec::new(),
        outcome: Value::Number(rolled.into()),
        bet: chosen.map(|sum| sum.to_string()),
        prize: Some(prize.unwrap_or(0).into()),
        net: Some(prize.unwrap_or(-1).into()),
    }
}
