//! Recording a play stage by stage: a tap for each piece and each choice.

use super::recorder::{MOST_BUTTONS, PickerProps};
use super::setter;
use crate::ui;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::prose;
use machine::{Referee, Stage};
use yew::prelude::*;

#[component]
pub fn Stages(PickerProps { paytable, on_pick, scope, .. }: &PickerProps) -> Html {
    let setup = &paytable.setup;
    let referee = use_memo(setup.clone(), |setup| Referee::new(setup, &paytable.result.name));
    let path = ui::use_kept::<Vec<u32>>(&format!("{scope} {:?} {:?}", setup.rules, setup.set));
    let (listed, fault) = (use_state_eq(String::new), use_state_eq(|| None::<Message>));
    let so_far = path.get().clone();
    let followed =
        (*referee).as_ref().map_err(Clone::clone).and_then(|it| Ok((it, it.follow(&so_far)?)));
    let (rules, play) = match followed {
        Ok(followed) => followed,
        Err(error) => return ui::error(&error.message()),
    };
    let Some(stage) = play.stage().map(|stage| &rules.stages[stage]) else {
        return Html::default();
    };
    let take = {
        let (referee, path, paytable, on_pick, fault) =
            (referee.clone(), path.clone(), paytable.clone(), on_pick.clone(), setter(&fault));
        Callback::from(move |piece: u32| {
            let Ok(referee) = &*referee else { return };
            let longer = [&path.get()[..], &[piece]].concat();
            let verdict = referee.follow(&longer).map(|play| play.verdict());
            fault.emit(verdict.as_ref().err().map(|error| error.message()));
            match verdict {
                Ok(Some(verdict)) => {
                    path.edit(Vec::clear);
                    on_pick.emit(paytable.refereed(verdict, longer));
                }
                Ok(None) => path.edit(|path| *path = longer),
                Err(_) => {}
            }
        })
    };
    let (open, pieces) = (play.open(), play.pieces());
    let label = |piece: u32| pieces[piece as usize].message().to_string();
    // Two dice may well show the same face, but the next stage is another matter.
    let button = |&piece: &u32| {
        let onclick = take.reform(move |_| piece);
        html! { <button type="button" key={piece} data-repeats={(play.left() > 1).then_some("")} {onclick}><b>{ label(piece) }</b></button> }
    };
    let picked = listed
        .parse()
        .ok()
        .filter(|piece| open.contains(piece))
        .or(open.first().copied())
        .unwrap_or(0);
    let trail = rules
        .trail(&so_far)
        .unwrap_or_default()
        .into_iter()
        .map(|piece| piece.message().to_string());
    let prompt = prompt(stage, play.left());
    html! {
        <>
            <p class="hint">{ t!("data-stages-hint") }</p>
            if open.len() <= MOST_BUTTONS {
                <fieldset class={classes!("data-outcomes", pieces.iter().any(|it| !it.label.is_empty() && !it.is_card()).then_some("wide"))}>
                    <legend>{ prompt }</legend>
                    <div>{ for open.iter().map(button) }</div>
                </fieldset>
            } else {
                <div class="fields">
                    { ui::select(prompt, open.iter().map(|&it| (it.to_string(), label(it))).collect(), &picked.to_string(), setter(&listed)) }
                    { ui::primary(true, t!("data-stage-next"), take.reform(move |()| picked)) }
                </div>
            }
            if let Some(fault) = &*fault { { ui::error(fault) } }
            <div class="row">
                { ui::button_if(!so_far.is_empty(), t!("data-stage-back"), path.callback(|path, ()| { path.pop(); })) }
                <span role="status">{ trail.collect::<Vec<_>>().join(" → ") }</span>
            </div>
        </>
    }
}

fn prompt(stage: &Stage, left: u32) -> String {
    let name = if stage.name.is_empty() { msg!("data-prize") } else { prose::owned(&stage.name) };
    if stage.is_choice {
        t!("data-tap-choice", name = name)
    } else {
        t!("data-tap-piece", name = name, count = left)
    }
}
