//! Work that a worker is doing.

use super::{button, error, note, progress, setter};
use crate::engine::{Background, TaskState};
use crate::host;
use chancelab_core::t;
use chancelab_core::text::Message;
use yew::prelude::*;

/// A task's error or progress, over its result. Until there is a new result, the last good one
/// stays, so that the page does not jump as a student types.
pub fn task_view<Output>(state: &TaskState<Output>, view: impl FnOnce(&Output) -> Html) -> Html {
    let shown = state
        .output
        .as_ref()
        .or(state.last_good.as_ref())
        .filter(|_| !state.is_stopped || state.is_early)
        .map(|output| view(output));
    let failure = state.error.as_ref().map(|failure| error(&failure.message()));
    framed(
        state.busy.then_some(state.progress),
        (state.is_stopped, &state.toggle),
        failure,
        shown,
        state.estimate.as_deref(),
    )
}

fn framed(
    working: Option<Option<f64>>,
    (is_stopped, toggle): (bool, &Callback<()>),
    failure: Option<Html>,
    shown: Option<Html>,
    estimate: Option<&Message>,
) -> Html {
    let is_stale = failure.is_some() && shown.is_some();
    html! {
        <div class={classes!("task", "stack", estimate.map(|_| "estimated"))} aria-busy={working.map(|_| "true")}>
            if let Some(done) = working {
                <div class="working">
                    { progress(t!("ui-working"), done) }
                    <Later>{ button(t!("ui-stop-working"), toggle.clone()) }</Later>
                </div>
            }
            if is_stopped {
                <div class="row"><p>{ t!("ui-stopped") }</p>{ button(t!("ui-work-it-out"), toggle.clone()) }</div>
            }
            { failure }
            if is_stale { <p class="hint">{ t!("ui-stale") }</p> }
            if let Some(shown) = shown {
                <div class="stack result">{ shown }{ estimate.map(note) }</div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct LaterProps {
    pub children: Html,
}

/// What is offered only once a wait has lasted a while.
#[component]
pub fn Later(LaterProps { children }: &LaterProps) -> Html {
    const LONG_MS: i32 = 1_000;
    let is_long = use_state(|| false);
    let set_long = setter(&is_long);
    use_memo((), |()| {
        Background::spawn(async move {
            host::sleep(LONG_MS).await;
            set_long.emit(true);
        })
    });
    if *is_long { children.clone() } else { Html::default() }
}
