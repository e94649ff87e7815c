//! Recorded plays beside the theory.

use super::setter;
use crate::engine::fresh_seed;
use crate::{figure, ui};
use chancelab_core::t;
use data::DataSet;
use studies::data::{Examine, Part, SimulateBeside};
use yew::prelude::*;

/// Past this, the seeded run of the same size would no longer be instant.
const MOST_SIMULATED: u64 = 1_000_000;
/// Seeds this short are easy to copy into a report.
const LARGEST_SEED: i64 = 999_999;

#[derive(PartialEq, Properties)]
pub struct ComparisonProps {
    pub set: DataSet,
    pub parts: Vec<Part>,
}

#[component]
pub fn Comparison(ComparisonProps { set, parts }: &ComparisonProps) -> Html {
    let set = if parts.contains(&Part::Ledger) { set.clone() } else { set.without_order() };
    figure::task_blocks(Examine { set, parts: parts.clone() })
}

/// Every part, each opening under its question.
pub fn in_full(set: &DataSet) -> Html {
    let part = |question: String, parts: &[Part]| {
        ui::details(question, html! { <Comparison set={set.clone()} parts={parts.to_vec()} /> })
    };
    html! {
        <>
            <h2>{ t!("data-compare") }</h2>
            { part(t!("data-part-table"), &[Part::Probabilities]) }
            { part(t!("data-part-fit"), &[Part::Fit]) }
            { part(t!("data-part-surprises"), &[Part::Surprises]) }
            { part(t!("data-part-profit"), &[Part::Winnings, Part::DataTable]) }
            { part(t!("data-part-wins"), &[Part::Wins]) }
            { ui::details(t!("data-part-simulated"), html! { <SimulatedBeside set={set.clone()} /> }) }
            { part(t!("data-part-model"), &[Part::DataModel]) }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct BesideProps {
    pub set: DataSet,
}

/// Seeded runs beside the data: one of its own size, then 1,000 and 5,000 plays.
#[component]
pub fn SimulatedBeside(BesideProps { set }: &BesideProps) -> Html {
    let seed = use_state_eq(|| 1);
    let sizes = vec![set.plays().min(MOST_SIMULATED), 1000, 5000];
    let again = setter(&seed).reform(|()| (fresh_seed() % LARGEST_SEED as u64) as i64);
    html! {
        <div class="stack">
            <div class="fields">
                { ui::whole_field(t!("data-seed"), *seed, 0..=LARGEST_SEED, setter(&seed)) }
                { ui::button(t!("data-simulate-again"), again) }
            </div>
            { figure::task_blocks(SimulateBeside { set: set.without_order(), seed: *seed as u64, sizes }) }
        </div>
    }
}
