//! The plays in order, a page at a time, each of which can be corrected or deleted.

use super::recorder::Picker;
use super::{EntryProps, setter};
use crate::engine::use_task;
use crate::ui;
use chancelab_core::t;
use data::Record;
use studies::data::Retrace;
use work::DataEdit;
use yew::prelude::*;

const PAGE: usize = 10;

#[component]
pub fn Ledger(props: &EntryProps) -> Html {
    let EntryProps { editor, paytable } = props;
    let (set, listed) = (&editor.set, editor.set.ledger().len());
    // Unless another page was asked for, the latest plays stay in view.
    let (asked, correcting) = (use_state_eq(|| None::<usize>), use_state_eq(|| None::<usize>));
    let latest = listed.saturating_sub(PAGE);
    let top = asked.unwrap_or(latest).min(latest);
    let go = setter(&asked).reform(move |top: usize| (top < latest).then_some(top));
    let shown = (top..top + PAGE).filter_map(|row| set.row(row));
    let trails = use_task(paytable.needs_stages.then(|| Retrace::of(&set.setup, shown)));
    let trails = trails.last_good.unwrap_or_default();
    let mut balance = set.balance_after(top);
    let row = |row: usize| {
        let record = set.row(row)?;
        balance = &balance - record.net.clone().unwrap_or_default();
        let cells = paytable.ledger_row(row + 1, record, &trails, &balance);
        let correct = setter(&correcting).reform(move |()| Some(row));
        Some(html! {
            <tr key={row}>
                <th scope="row">{ cells[0].to_string() }</th>
                for cell in &cells[1..] { <td>{ cell.to_string() }</td> }
                if !set.is_example {
                    <td class="data-correct">{ ui::icon_button("✎", t!("data-correct-play", number = row + 1), correct) }</td>
                }
            </tr>
        })
    };
    let rows: Vec<_> = (top..top + PAGE).filter_map(row).collect();
    let table = html! {
        <table class="data-ledger">
            <thead><tr>
                for column in paytable.ledger_columns() { <th scope="col">{ column.to_string() }</th> }
                if !set.is_example {
                    <th scope="col" class="data-correct"><span class="unseen">{ t!("data-correct") }</span></th>
                }
            </tr></thead>
            <tbody>{ for rows }</tbody>
        </table>
    };
    let tallied = set.plays() - listed as u64;
    html! {
        <ui::Details title={t!("data-ledger-of", count = listed)} open=true>
            <div class="stack">
                { ui::scrolling(t!("data-ledger"), table) }
                if listed > PAGE {
                    <div class="fields" data-repeats="">
                        { ui::button_if(top > 0, t!("data-earlier"), go.reform(move |()| top.saturating_sub(PAGE))) }
                        { ui::button_if(top < latest, t!("data-later"), go.reform(move |()| top + PAGE)) }
                        { ui::whole_field(t!("data-go-to"), top as i64 + 1, 1..=listed as i64, go.reform(|play: i64| play as usize - 1)) }
                    </div>
                }
                if tallied > 0 && !set.is_example { <p class="hint">{ t!("data-also-tallied", count = tallied) }</p> }
                if let Some(row) = *correcting {
                    { correction(props, row, setter(&correcting).reform(|()| None)) }
                }
            </div>
        </ui::Details>
    }
}

fn correction(
    EntryProps { editor, paytable }: &EntryProps,
    row: usize,
    on_close: Callback<()>,
) -> Html {
    let bet = editor.set.row(row).and_then(|record| record.bet.clone());

    let (game, editor) = (editor.game.id.clone(), editor.clone());
    let change = on_close.reform(move |record: Option<Record>| match record {
        Some(record) => {
            editor.edit(DataEdit::Correct(row, Some(record)));
            ui::announce(&t!("data-play-corrected", number = row + 1));
        }
        None => {
            editor.edit(DataEdit::Correct(row, None));
            ui::announce(&t!("data-play-deleted", number = row + 1));
        }
    });
    html! {
        <ui::Dialog title={t!("data-correct-play", number = row + 1)} {on_close}>
            <div class="stack">
                <Picker {paytable} {bet} on_pick={change.reform(Some)} {game} name={format!("row {row}")} />
                <div class="row">{ ui::button(t!("data-delete-play"), change.reform(|()| None)) }</div>
            </div>
        </ui::Dialog>
    }
}
