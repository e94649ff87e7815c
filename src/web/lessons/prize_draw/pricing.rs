//! Finds the price that gives a wanted value per KRW.

use crate::GameProps;
use crate::engine::use_task;
use crate::ui::{self, Field};
use chancelab_core::text::read_entry;
use chancelab_core::{msg, t};
use lessons::prize_draw::{Lever, Price, Pricing};
use yew::prelude::*;

const LEVERS: [Lever; 4] = [Lever::Entry, Lever::PickFee, Lever::Shop, Lever::AllValues];

#[component]
pub fn PricingPanel(game: &GameProps) -> Html {
    let (typed, chosen) = (use_state(|| "10000".to_owned()), use_state(|| "0".to_owned()));
    let target = read_entry(&typed).map(|target| target.to_f64()).filter(|target| *target > 0.0);
    let lever = LEVERS[chosen.parse().unwrap_or(0)];
    let price = use_task(target.map(|target| Pricing { setup: game.setup.clone(), lever, target }));
    let names = [
        t!("prize-lever-entry"),
        t!("prize-lever-pick"),
        t!("prize-lever-shop"),
        t!("prize-lever-values"),
    ];
    let options = (0..).map(|place: u8| place.to_string()).zip(names).collect();
    let answer = |found: &Price| {
        let setup = found.setup.clone().filter(|_| !game.locked);
        html! {
            <div class="stack">
                <p class="lead">{ ui::prose(&found.sentence) }</p>
                if let Some(setup) = setup {
                    { ui::primary(
                        price.output.is_some() && setup != game.setup,
                        t!("prize-price-use"),
                        game.on_change.reform(move |()| setup.clone()),
                    ) }
                }
            </div>
        }
    };
    let (on_input, on_choice) = (typed.setter(), chosen.setter());
    html! {
        <section class="card stack">
            <h2>{ t!("prize-pricing") }</h2>
            <p>{ t!("prize-pricing-intro") }</p>
            <div class="fields">
                <Field label={t!("prize-target")} value={(*typed).clone()} numeric=true
                    on_input={move |text| on_input.set(text)}
                    error={target.is_none().then(|| msg!("prize-error-target"))} />
                { ui::select(t!("prize-lever"), options, &chosen, (move |lever| on_choice.set(lever)).into()) }
            </div>
            <div aria-live="polite">if target.is_some() { { ui::task_view(&price, answer) } }</div>
        </section>
    }
}
