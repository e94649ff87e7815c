//! A frequency table for the totals of a paper tally.

use super::recorder::{MOST_BUTTONS, pays};
use super::{EntryProps, setter};
use crate::ui;
use chancelab_core::text::{Message, read_entry};
use chancelab_core::{msg, t};
use data::{DataSet, MOST_PLAYS, Paytable, Record};
use std::collections::{BTreeMap, BTreeSet};
use yew::prelude::*;

/// What has been typed and not yet saved.
#[derive(Clone, Default, PartialEq)]
struct Draft {
    counts: BTreeMap<Record, String>,
    total: String,
    fault: Option<Message>,
}

type Change = Box<dyn Fn(&mut Draft, String)>;

#[component]
pub fn Totals(EntryProps { editor, paytable }: &EntryProps) -> Html {
    let bet = use_state_eq(String::new);
    let kept = ui::use_kept::<Draft>(&format!(
        "{} {} {:?}",
        editor.scope, editor.set.name, editor.set.setup
    ));
    let (draft, shown) = (kept.get().clone(), Some(bet.as_str()).filter(|bet| !bet.is_empty()));
    // Saving takes in every bet that has been typed for, and not only the one in view.
    let bets: BTreeSet<_> =
        draft.counts.keys().map(|record| record.bet.as_deref()).chain([shown]).collect();
    let all: Vec<_> = bets.into_iter().flat_map(|bet| rows(&editor.set, paytable, bet)).collect();
    let rows = rows(&editor.set, paytable, shown);
    let typed = |(record, count): &(Record, u64)| {
        draft.counts.get(record).cloned().unwrap_or_else(|| count.to_string())
    };
    let counts: Result<Vec<_>, _> =
        all.iter().map(|row| read_count(&typed(row), paytable.label(&row.0.outcome))).collect();
    let sum = counts.as_ref().ok().map(|counts| counts.iter().sum::<u64>());
    let changing = |change: Change| {
        kept.callback(move |draft, text| {
            draft.fault = None;
            change(draft, text);
        })
    };
    let field = |row: &(Record, u64)| {
        let (record, outcome) = (row.0.clone(), paytable.label(&row.0.outcome));
        let is_shared = rows.iter().filter(|other| other.0.outcome == record.outcome).count() > 1;
        let hint =
            pays(paytable, &record).filter(|_| is_shared || paytable.is_net()).map(AttrValue::from);
        let on_input =
            changing(Box::new(move |draft, text| drop(draft.counts.insert(record.clone(), text))));
        html! { <ui::Field label={outcome.to_string()} value={typed(row)} {on_input} {hint} numeric=true /> }
    };
    let save = {
        let (editor, kept, stated, rows) =
            (editor.clone(), kept.clone(), draft.total.clone(), all.clone());
        move |()| match counts.clone().and_then(|counts| checked(counts, &stated, &editor.set)) {
            Err(fault) => kept.edit(|draft| draft.fault = Some(fault)),
            Ok(counts) => {
                let changed = rows.iter().zip(&counts).filter(|(row, count)| row.1 != **count);
                editor.edit(|set| {
                    changed.for_each(|(row, &count)| set.set_total(row.0.clone(), count))
                });
                kept.edit(|draft| *draft = Draft::default());
                ui::announce(&t!("data-totals-saved", count = counts.iter().sum::<u64>()));
            }
        }
    };
    let named = paytable.bets.iter().map(|(bet, _)| (bet.name.clone(), bet.label.to_string()));
    let bets = std::iter::once((String::new(), t!("data-bet-not-noted"))).chain(named).collect();
    html! {
        <div class="stack">
            if !paytable.bets.is_empty() { { ui::select(t!("data-players-bet"), bets, &bet, setter(&bet)) } }
            <fieldset class="data-totals">
                <legend>{ t!("data-totals-legend", result = &paytable.result.label) }</legend>
                <div>{ for rows.iter().map(field) }</div>
            </fieldset>
            if paytable.is_open || paytable.outcomes.len() > MOST_BUTTONS { { ui::note(&msg!("data-totals-many")) } }
            <ui::Field label={t!("data-totals-check")} value={draft.total.clone()} numeric=true
                hint={sum.map(|sum| AttrValue::from(t!("data-totals-sum", sum = sum)))}
                on_input={changing(Box::new(|draft, text| draft.total = text))} />
            if let Some(fault) = &draft.fault { { ui::error(fault) } }
            <div class="row">{ ui::primary(true, t!("data-totals-save"), save.into()) }</div>
        </div>
    }
}

/// The plays that this bet can give, and any others already tallied with it.
fn rows(set: &DataSet, paytable: &Paytable, bet: Option<&str>) -> Vec<(Record, u64)> {
    let tallied = set.totals().filter(|(record, _)| record.bet.as_deref() == bet);
    let mut rows: Vec<_> = tallied.map(|(record, count)| (record.clone(), count)).collect();
    for record in paytable.records(bet).into_iter().take(MOST_BUTTONS) {
        let stands_for_it = |row: &(Record, u64)| {
            row.0.outcome == record.outcome && (record.net.is_none() || record.net == row.0.net)
        };
        if !rows.iter().any(stands_for_it) {
            rows.push((record, 0));
        }
    }
    rows.sort();
    rows
}

fn read_count(typed: &str, outcome: Message) -> Result<u64, Message> {
    if typed.trim().is_empty() {
        return Err(msg!("data-blank-count", outcome = outcome));
    }
    let whole = read_entry(typed).filter(|_| !typed.contains('%')).and_then(|it| it.to_i64());
    let count =
        whole.and_then(|whole| u64::try_from(whole).ok()).filter(|&count| count <= MOST_PLAYS);
    count.ok_or_else(|| {
        msg!("data-at", place = outcome, cause = msg!("data-bad-count", text = typed.trim()))
    })
}

fn checked(counts: Vec<u64>, stated: &str, set: &DataSet) -> Result<Vec<u64>, Message> {
    let plays: u64 = counts.iter().sum();
    if !stated.trim().is_empty() && read_entry(stated) != Some(plays.into()) {
        Err(msg!("data-wrong-total", stated = stated.trim(), plays = plays))
    } else if plays + set.plays() > MOST_PLAYS {
        Err(msg!("data-too-many-plays", most = MOST_PLAYS))
    } else {
        Ok(counts)
    }
}
