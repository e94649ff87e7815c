//! Recording a play stage by stage: a tap for each piece and each choice.

use super::recorder::{MOST_BUTTONS, PickerProps};
use super::setter;
use crate::engine::{self, use_task};
use crate::store::{self, use_project};
use crate::ui;
use chancelab_core::model::{Error, Setup};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::{Piece, prose};
use studies::data::{Follow, Position, Prompt};
use work::{Edit, GameEdit};
use yew::prelude::*;

/// A piece with the stage that it was tapped at, or `None` to go back.
type Tap = Option<(usize, u32)>;

#[component]
pub fn Stages(props: &PickerProps) -> Html {
    let (setup, listed) = (&props.paytable.setup, use_state_eq(String::new));
    let path = use_project().game(&props.game).half_recorded(&props.name, setup);
    let (fault, queue) = (use_state_eq(|| None::<Message>), ui::use_queue());
    let followed = use_task(Some(Follow(setup.clone(), vec![path.clone()])));
    let tap = {
        let (props, on_fault) = (props.clone(), setter(&fault));
        Callback::from(move |tap| {
            let (props, on_fault) = (props.clone(), on_fault.clone());
            queue.push(async move {
                on_fault.emit(follow(props, tap).await.err().map(|error| error.message()));
            });
        })
    };
    let back = ui::button_if(!path.is_empty(), t!("data-stage-back"), tap.reform(|()| None));
    let position = followed.last_good.as_ref().filter(|_| followed.error.is_none());
    let Some(Position { trail, next: Ok(prompt) }) = position.and_then(|all| all.first()) else {
        return html! {
            <>
                { ui::task_view(&followed, |_| Html::default()) }
                if !path.is_empty() { <div class="row">{ back }</div> }
            </>
        };
    };
    let (stage, pieces) = (prompt.stage, &prompt.pieces);
    let label = |piece: &Piece| piece.message().to_string();

    let button = |&(number, ref piece): &(u32, Piece)| {
        let onclick = tap.reform(move |_| Some((stage, number)));
        html! { <button type="button" key={number}  {onclick}><b>{ label(piece) }</b></button> }
    };
    let picked = pieces.iter().find(|(number, _)| number.to_string() == *listed).or(pieces.first());
    let picked = picked.map_or(0, |(number, _)| *number);
    let is_wide = pieces.iter().any(|(_, it)| !it.label.is_empty() && !it.is_card());
    html! {
        <>
            <p class="hint">{ t!("data-stages-hint") }</p>
            if pieces.len() <= MOST_BUTTONS {
                <fieldset class={classes!("data-outcomes", is_wide.then_some("wide"))}>
                    <legend>{ asking(setup, prompt) }</legend>
                    <div data-repeats="">{ for pieces.iter().map(button) }</div>
                </fieldset>
            } else {
                <div class="fields">
                    { ui::select(asking(setup, prompt), pieces.iter().map(|(number, it)| (number.to_string(), label(it))).collect(), &picked.to_string(), setter(&listed)) }
                    { ui::primary(true, t!("data-stage-next"), tap.reform(move |()| Some((stage, picked)))) }
                </div>
            }
            if let Some(fault) = &*fault { { ui::error(fault) } }
            <div class="row">
                { back }
                <span role="status" class={(!trail.is_empty()).then_some("mid-play")}>{ trail.iter().map(label).collect::<Vec<_>>().join(" → ") }</span>
            </div>
        </>
    }
}

async fn follow(props: PickerProps, tap: Tap) -> Result<(), Error> {
    let PickerProps { paytable, game, name, on_pick, .. } = &props;
    let setup = &paytable.setup;
    let keep = |path: &[u32]| {
        store::send(Edit::Game(game.clone(), GameEdit::half_record(name, setup, path)));
    };
    let next = async |path: &[u32]| {
        let mut all = engine::run(Follow(setup.clone(), vec![path.to_vec()])).await?;
        Ok::<_, Error>(all.pop().map(|position| position.next))
    };
    let mut path = store::current().game(game).half_recorded(name, setup);
    let Some((stage, piece)) = tap else {
        path.pop();
        keep(&path);
        return Ok(());
    };
    // A piece of one stage means nothing at another.
    if matches!(next(&path).await?, Some(Ok(prompt)) if prompt.stage == stage) {
        path.push(piece);
        if let Some(Err(verdict)) = next(&path).await? {
            keep(&[]);
            on_pick.emit(paytable.refereed(*verdict, path));
        } else {
            keep(&path);
        }
    }
    Ok(())
}

fn asking(setup: &Setup, Prompt { name, is_choice, left, .. }: &Prompt) -> String {
    let rules = language::as_set(setup).ok().filter(|_| !name.is_empty());
    let name =
        rules.map_or(msg!("data-prize"), |rules| prose::Voice::anywhere(&rules).heading(name));
    if *is_choice {
        t!("data-tap-choice", name = name)
    } else {
        t!("data-tap-piece", name = name, count = *left)
    }
}
