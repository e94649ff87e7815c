//! The population: its tiers, and a run in a worker.

use crate::engine::{TaskState, fresh_seed, use_task};
use crate::ui::{self, CheckedField, Field, Kept, use_kept};
use crate::{GameProps, figure};
use chancelab_core::model::Error;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::Block;
use jobs::read_seed;
use lessons::prize_draw::{Crowd, Habits, Population, Tier};
use yew::prelude::*;

/// Users and rounds.
const PRESETS: [(u32, u32); 2] = [(1_000, 10_000), (10_000, 100)];

#[derive(Default)]
struct Bench {
    habits: Habits,
    /// Blank for a fresh one.
    seed: String,
    run: Option<Population>,
}

#[component]
pub fn PopulationPanel(game: &GameProps) -> Html {
    let bench = use_kept::<Bench>(&game.scope);
    let (habits, typed_seed) = (bench.get().habits.clone(), bench.get().seed.clone());
    // A run is dropped as soon as anything that it depends on is edited.
    let is_current = |run: &Population| run.setup.set == game.setup.set && run.habits == habits;
    let run = bench.get().run.clone().filter(is_current);
    let crowd = use_task(run.clone());
    let seed = Some(typed_seed.trim()).filter(|typed| !typed.is_empty()).map(read_seed).transpose();
    let start = {
        let (setup, seed) = (game.setup.clone(), seed.clone().unwrap_or_default());
        bench.callback(move |bench, ()| {
            let (setup, habits) = (setup.clone(), bench.habits.clone());
            bench.run = Some(Population { setup, habits, seed: seed.unwrap_or_else(fresh_seed) });
        })
    };
    let preset = |(users, rounds): (u32, u32)| {
        ui::toggle(
            (habits.users, habits.rounds) == (users, rounds),
            t!("prize-population-preset", users = users, rounds = rounds),
            ui::resetting(bench.callback(move |Bench { habits, .. }, ()| {
                (habits.users, habits.rounds) = (users, rounds)
            })),
        )
    };
    let on_users = bench.callback(|bench, users: i64| bench.habits.users = users as u32);
    let on_rounds = bench.callback(|bench, rounds: i64| bench.habits.rounds = rounds as u32);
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
                { tiers(&bench, &habits) }
                <div class="card stack">
                    <div class="row">{ for PRESETS.map(preset) }</div>
                    <div class="fields">
                        { ui::whole_field(t!("prize-users"), habits.users.into(), 1..=most_users, on_users) }
                        { ui::whole_field(t!("prize-user-rounds"), habits.rounds.into(), 1..=most_rounds, on_rounds) }
                        <Field label={t!("prize-seed")} value={typed_seed.clone()} numeric=true
                            hint={t!("prize-seed-hint")}
                            error={seed.as_ref().err().map(|error| error.cause().clone())}
                            on_input={bench.callback(|bench, typed| bench.seed = typed)} />
                    </div>
                    <div class="row">
                        { ui::primary(seed.is_ok(), t!("prize-population-start"), start) }
                        { ui::button_if(crowd.busy, t!("prize-population-stop"), bench.callback(|bench, ()| bench.run = None)) }
                    </div>
                </div>
            </div>
            if run.is_some() { { ui::task_view(&TaskState { last_good: None, ..crowd.clone() }, results) } }
            { ui::note(&msg!("prize-source-population")) }
        </section>
    }
}

fn tiers(bench: &Kept<Bench>, habits: &Habits) -> Html {
    let row = |(place, tier): (usize, &Tier)| {
        let accept = |edit: fn(&mut Tier, &str) -> Result<(), Error>| {
            let bench = bench.clone();
            Callback::from(move |typed: String| -> Result<(), Message> {
                let mut habits = bench.get().habits.clone();
                let edited = edit(&mut habits.tiers[place], &typed).and_then(|()| habits.check());
                edited.map_err(|error| error.cause().clone())?;
                bench.edit(|bench| bench.habits = habits);
                Ok(())
            })
        };
        let from = accept(|tier, typed| Tier::read_from(typed).map(|from| tier.from = from));
        let chance = accept(|tier, typed| Tier::read_chance(typed).map(|read| tier.chance = read));
        let (before, kept) = (habits.clone(), bench.clone());
        let remove = ui::resetting(bench.callback(move |bench, ()| {
            bench.habits.tiers.remove(place);
            let before = before.clone();
            ui::offer_back(
                t!("prize-tier-removed"),
                kept.callback(move |bench, ()| bench.habits = before.clone()),
            );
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
    let longer = habits.with_another_tier();
    let can_add = longer.is_some();
    let add = bench.callback(move |bench, ()| {
        if let Some(longer) = &longer {
            bench.habits = longer.clone();
        }
    });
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
