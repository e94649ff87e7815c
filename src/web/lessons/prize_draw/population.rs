//! The population: its tiers, and a run in a worker.

use crate::engine::{TaskState, fresh_seed, use_task};
use crate::game::use_form;
use crate::store;
use crate::ui::{self, CheckedField, Field, use_kept};
use crate::{GameProps, figure};
use chancelab_core::model::Error;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::Block;
use jobs::read_seed;
use lessons::prize_draw::{Crowd, Habits, Population, Tier};
use work::Fill;
use yew::prelude::*;

/// Users and rounds.
const PRESETS: [(u32, u32); 2] = [(1_000, 10_000), (10_000, 100)];

#[derive(Default)]
struct Started(Option<Population>);

#[component]
pub fn PopulationPanel(game: &GameProps) -> Html {
    let (fields, started) = (use_form(&game.id, "population"), use_kept::<Started>(&game.scope));
    // A blank seed is a fresh one.
    let ((habits, names), typed_seed) =
        (Habits::from_form(&fields.values), fields.text("seed", ""));
    // A run is dropped as soon as anything that it depends on is edited.
    let is_current = |run: &Population| run.setup.set == game.setup.set && run.habits == habits;
    let run = started.get().0.clone().filter(is_current);
    let crowd = use_task(run.clone());
    let seed = Some(typed_seed.trim()).filter(|typed| !typed.is_empty()).map(read_seed).transpose();
    let start = {
        let (setup, habits, seed) =
            (game.setup.clone(), habits.clone(), seed.clone().unwrap_or_default());
        started.callback(move |started, ()| {
            let (setup, habits) = (setup.clone(), habits.clone());
            started.0 = Some(Population { setup, habits, seed: seed.unwrap_or_else(fresh_seed) });
        })
    };
    let preset = |(users, rounds): (u32, u32)| {
        ui::toggle(
            (habits.users, habits.rounds) == (users, rounds),
            t!("prize-population-preset", users = users, rounds = rounds),
            ui::resetting(fields.on_fill.reform(move |()| {
                Fill::one("users", users.to_string()).and("rounds", rounds.to_string())
            })),
        )
    };
    let [on_users, on_rounds] =
        ["users", "rounds"].map(|it| fields.setter(it).reform(|whole: i64| whole.to_string()));
    let on_seed = fields.typing("seed", |typed| match typed.trim() {
        "" => Some(String::new()),
        _ => Some(read_seed(typed).ok()?.to_string()),
    });
    let (most_users, most_rounds) = (Habits::MOST_USERS.into(), Habits::MOST_ROUNDS.into());
    let results = |crowd: &Crowd| figure::blocks_under(2, &crowd.blocks);
    use_effect_with(crowd.output.clone(), |crowd| {
        if let Some(Block::Lead(news)) = crowd.as_ref().and_then(|one| one.blocks.first()) {
            ui::announce(&news.to_string());
        }
    });
    html! {
        <section class="stack prize-population" aria-label={t!("prize-population")}>
            <h2>{ t!("prize-population") }</h2>
            <p>{ t!("prize-population-intro") }</p>
            <div class="split">
                { tiers(&fields, &habits, &names) }
                <div class="card stack">
                    <div class="row">{ for PRESETS.map(preset) }</div>
                    <div class="fields">
                        { ui::whole_field(t!("prize-users"), habits.users.into(), 1..=most_users, on_users) }
                        { ui::whole_field(t!("prize-user-rounds"), habits.rounds.into(), 1..=most_rounds, on_rounds) }
                        <Field label={t!("prize-seed")} value={typed_seed.clone()} numeric=true
                            hint={t!("prize-seed-hint")}
                            error={seed.as_ref().err().map(|error| error.cause().clone())}
                            on_input={on_seed} />
                    </div>
                    <div class="row">
                        { ui::primary(seed.is_ok(), t!("prize-population-start"), start) }
                        { ui::button_if(crowd.busy, t!("prize-population-stop"), started.callback(|started, ()| started.0 = None)) }
                    </div>
                </div>
            </div>
            if run.is_some() { { ui::task_view(&TaskState { last_good: None, ..crowd.clone() }, results) } }
            { ui::note(&msg!("prize-source-population")) }
        </section>
    }
}

fn tiers(fields: &ui::Fields, habits: &Habits, names: &[String]) -> Html {
    let row = |(place, tier): (usize, &Tier)| {
        let set = fields.setter(&names[place]);
        let accept = |edit: fn(&mut Tier, &str) -> Result<(), Error>| {
            let (habits, set) = (habits.clone(), set.clone());
            Callback::from(move |typed: String| -> Result<(), Message> {
                let mut habits = habits.clone();
                let edited = edit(&mut habits.tiers[place], &typed).and_then(|()| habits.check());
                edited.map_err(|error| error.cause().clone())?;
                set.emit(habits.tiers[place].value());
                Ok(())
            })
        };
        let from = accept(|tier, typed| Tier::read_from(typed).map(|from| tier.from = from));
        let chance = accept(|tier, typed| Tier::read_chance(typed).map(|read| tier.chance = read));
        let remove = ui::resetting(Callback::from(move |()| {
            store::offering(t!("prize-tier-removed"), || set.emit(String::new()));
        }));
        let row = place + 1;
        html! {
            <div class="prize-item even">
                <CheckedField label={t!("prize-tier-from", row = row)} value={tier.from.to_string()}
                    accept={from} numeric=true hide_label=true disabled={place == 0} />
                <CheckedField label={t!("prize-tier-chance", row = row)} accept={chance}
                    value={Message::from(&tier.chance).worded()} numeric=true hide_label=true />
                if place > 0 { { ui::icon_button("×", t!("prize-tier-remove", row = row), remove) } }
            </div>
        }
    };
    let added = habits.with_another_tier().and_then(|it| Some(it.tiers.last()?.value()));
    let can_add = added.is_some();
    let add = fields
        .setter(&Habits::fresh_tier_name(&fields.values))
        .reform(move |()| added.clone().unwrap_or_default());
    html! {
        <div class="card stack">
            <div class="prize-items">
                <div class="prize-item even run-in" aria-hidden="true">
                    <span>{ t!("prize-tiers-from") }</span><span>{ t!("prize-tiers-chance") }</span>
                </div>
                { for habits.tiers.iter().enumerate().map(row) }
            </div>
            { ui::button_if(can_add, t!("prize-tier-add"), add) }
        </div>
    }
}
