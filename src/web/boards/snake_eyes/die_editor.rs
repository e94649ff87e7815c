//! The die editor.

use crate::game::settings;
use crate::{GameProps, figure, ui};
use chancelab_core::t;
use chancelab_core::text::Message;
use games::snake_eyes::{
    FACES, PRESETS, SnakeEyes, Weights, die_label, read_weights, write_weights,
};
use lessons::snake_eyes::{Part, Study};
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Where a slider ends, unless a heavier weight has been typed.
const SLIDER_END: u32 = 12;

pub fn die_editor(game: &GameProps) -> Html {
    let Ok(SnakeEyes { dice, .. }) = SnakeEyes::new(&game.setup.set) else {
        return Html::default();
    };
    html! {
        <fieldset class="card stack" disabled={game.locked}>
            <h2>{ t!("snake-editor") }</h2>
            <DieEditor weights={dice.weights} preset={dice.preset()} on_change={game.setter("weights")} />
            { settings::field(game, "weights") }
            { figure::task_blocks(Study(game.setup.without_choices(), Part::Die)) }
        </fieldset>
    }
}

#[derive(PartialEq, Properties)]
struct EditorProps {
    weights: Weights,
    preset: Option<&'static str>,
    /// Takes the setting's text.
    on_change: Callback<String>,
}

#[component]
fn DieEditor(props: &EditorProps) -> Html {
    // A die that cannot be played stays on the sliders, so that it can be dragged back.
    let refused = use_state_eq(|| None::<Weights>);
    use_effect_with(props.weights, {
        let refused = refused.clone();
        move |_| refused.set(None)
    });
    let shown = refused.unwrap_or(props.weights);
    let on_change = props.on_change.clone();
    let change = Callback::from(move |weights: Weights| {
        let text = write_weights(&weights);
        let is_playable = read_weights(&text).is_ok();
        refused.set((!is_playable).then_some(weights));
        if is_playable {
            on_change.emit(text);
        }
    });
    let error = read_weights(&write_weights(&shown)).err();
    let preset = |&(name, weights): &(&str, Weights)| {
        let is_chosen = props.preset == Some(name) && error.is_none();
        ui::toggle(
            is_chosen,
            die_label(Some(name)).worded(),
            ui::resetting(change.reform(move |()| weights)),
        )
    };
    html! {
        <>
            <div class="row" role="group" aria-label={t!("snake-presets")}>
                { for PRESETS.iter().map(preset) }
            </div>
            <div class="weights">{ for (0..FACES).map(|face| slider(shown, face, &change)) }</div>
            if let Some(error) = &error { { ui::error(error.cause()) } }
        </>
    }
}

fn slider(weights: Weights, face: usize, on_change: &Callback<Weights>) -> Html {
    let oninput = on_change.reform(move |event: InputEvent| {
        let mut changed = weights;
        changed[face] = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32;
        changed
    });
    let (weight, total) = (weights[face], weights.iter().sum::<u32>().max(1));
    let chance = Message::percent(f64::from(weight) / f64::from(total), 1).worded();
    let end = weights.into_iter().fold(SLIDER_END, u32::max);
    html! {
        <div>
            <span aria-hidden="true">{ ui::die(face as u32 + 1) }</span>
            <input type="range" min="0" max={end.to_string()} value={weight.to_string()} {oninput}
                aria-label={t!("snake-weight-of", face = face + 1)}
                aria-valuetext={t!("snake-weight-is", weight = weight, chance = &chance)} />
            <b>{ weight }</b>
            <span>{ chance }</span>
        </div>
    }
}
