//! The class's total beside each student's plays, on the page or filling a projector.

use super::super::sets::SetsProps;
use crate::engine::{self, use_task};
use crate::{figure, ui};
use chancelab_core::t;
use std::fmt::Write;
use studies::data::pool::{Pool, Pooled, TakeOut};
use wasm_bindgen_futures::spawn_local;
use work::DataEdit;
use yew::prelude::*;

#[component]
pub fn Together(SetsProps { editor }: &SetsProps) -> Html {
    let (state, is_projected) =
        (use_task(Some(Pool(editor.set.without_order()))), use_state_eq(|| false));
    let project = ui::setter(&is_projected);
    let editor = editor.clone();
    let codes = if state.busy { 0 } else { editor.set.codes.len() };
    let take_out = Callback::from(move |place| {
        let editor = editor.clone();
        spawn_local(async move {
            if let Ok(without) = engine::run(TakeOut(editor.set.clone(), place)).await {
                editor
                    .edit(DataEdit::Rework { was: editor.set.clone().into(), now: without.into() });
            }
        });
    });
    let view = |pooled: &Pooled| {
        let button = |(place, row): (usize, &Vec<_>)| {
            ui::button(t!("pool-take-out", name = &row[0]), take_out.reform(move |()| place))
        };
        let buttons = pooled.table.rows.iter().enumerate().take(codes).map(button);
        html! {
            <>
                <div class="row">{ ui::button(t!("pool-project"), project.reform(|()| true)) }</div>
                { each(pooled) }
                if *is_projected {
                    <ui::Dialog title={t!("pool-title")} on_close={project.reform(|()| false)}>
                        <div class="pool-view">{ figure::blocks(&pooled.total) }{ each(pooled) }</div>
                    </ui::Dialog>
                }
                { ui::details(t!("pool-table"), figure::table(&pooled.table)) }
                { ui::details(t!("pool-take-one-out"), html! { <div class="row">{ for buttons }</div> }) }
            </>
        }
    };
    ui::task_view(&state, view)
}

fn each(Pooled { table, shares, chances, .. }: &Pooled) -> Html {
    let highest = shares.iter().flatten().chain(chances).fold(0.0, |most, it| it.max(most));
    let path = |heights: &[f64], is_bars: bool| {
        let mut path = String::new();
        for (place, height) in heights.iter().enumerate() {
            let y = 100 - (height / highest * 96.0) as i32;
            let _ = match (is_bars, place) {
                (true, _) => write!(path, "M{place}.1 100V{y}h.8V100z"),
                (false, 0) => write!(path, "M0.5 {y}"),
                (false, _) => write!(path, "L{place}.5 {y}"),
            };
        }
        path
    };
    let theory = path(chances, false);
    html! {
        <div class="stack">
            <ul class="pool-each">
                for (row, shares) in table.rows.iter().zip(shares) {
                    <li>
                        <svg viewBox={format!("0 0 {} 100", shares.len())}
                            preserveAspectRatio="none" aria-hidden="true">
                            <path d={path(shares, true)} /><path d={theory.clone()} />
                        </svg>
                        <b>{ row[0].to_string() }</b>{ " " }<span>{ row[1].to_string() }</span>
                    </li>
                }
            </ul>
            <p class="hint">{ t!("pool-each") }</p>
        </div>
    }
}
