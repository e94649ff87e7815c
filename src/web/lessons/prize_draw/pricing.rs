//! Finds the price that gives a wanted value per KRW.

use crate::GameProps;
use crate::engine::use_task;
use crate::game::use_form;
use crate::ui::{self, Field};
use chancelab_core::math::Fraction;
use chancelab_core::text::Message;
use chancelab_core::text::read_entry;
use chancelab_core::{msg, t};
use lessons::prize_draw::{Lever, Price, Pricing};
use yew::prelude::*;

const LEVERS: [Lever; 4] = [Lever::Entry, Lever::PickFee, Lever::Shop, Lever::AllValues];

#[component]
pub fn PricingPanel(game: &GameProps) -> Html {
    let fields = use_form(&game.id, "pricing");
    let kept = fields.value("target").and_then(Fraction::parse).filter(|it| !it.is_whole());
    let typed = fields.typed("target").or(kept.map(|it| Message::from(it).worded()));
    let typed = typed.unwrap_or_else(|| fields.text("target", "10000"));
    let chosen = fields.value("lever").unwrap_or("0");
    let target = read_entry(&typed).map(|target| target.to_f64()).filter(|target| *target > 0.0);
    let lever = LEVERS[chosen.parse().unwrap_or(0) % LEVERS.len()];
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
    let on_input = fields.typing("target", |typed| Some(read_entry(typed)?.to_string()));
    html! {
        <section class="card stack">
            <h2>{ t!("prize-pricing") }</h2>
            <p>{ t!("prize-pricing-intro") }</p>
            <div class="fields">
                <Field label={t!("prize-target")} value={typed} numeric=true {on_input}
                    error={target.is_none().then(|| msg!("prize-error-target"))} />
                { ui::select(t!("prize-lever"), options, chosen, fields.setter("lever")) }
            </div>
            <div aria-live="polite">if target.is_some() { { ui::task_view(&price, answer) } }</div>
        </section>
    }
}
