//! What an import understood, with the student's say in it, before anything is added.

use super::{EntryProps, setter};
use crate::chart::{Source, Table};
use crate::data::DataSet;
use crate::data::import::{Choices, Outcomes, Reading};
use crate::games;
use crate::model::{Error, Setup};
use crate::studies::data::{Import, Upload};
use crate::text::Message;
use crate::web::engine::use_task;
use crate::web::{figure, ui};
use crate::{msg, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PreviewProps {
    pub entry: EntryProps,
    pub upload: Rc<Upload>,
    /// The file's name; empty for a paste.
    pub name: String,
    /// Hears what became of the plays.
    pub on_done: Callback<String>,
}

#[component]
pub fn Preview(props: &PreviewProps) -> Html {
    let choices = use_state_eq(Choices::default);
    let setup = &props.entry.paytable.setup;
    let upload = Upload::clone(&props.upload);
    let state =
        use_task(Some(Import { setup: setup.clone(), upload, choices: (*choices).clone() }));
    let reading = state.output.as_ref().filter(|_| *setup == props.entry.editor.set.setup);
    let plays = reading.and_then(|reading| reading.plays.as_ref().ok());
    let understood = ui::task_view(&state, |reading| {
        let verdict = match &reading.plays {
            Ok(plays) => {
                html! { <p class="lead" role="status">{ t!("data-understood", count = plays.plays()) }</p> }
            }
            Err(Error::Field { message, .. }) => {
                html! { <div role="status">{ ui::warning(message) }</div> }
            }
            Err(error) => ui::error(&msg!("data-nothing-added", cause = error.message())),
        };
        html! {
            <div class="stack">
                { verdict }
                <ul class="hint">
                    for line in reading.form.iter().chain(&reading.notices) { <li>{ line.to_string() }</li> }
                </ul>
                <div class="fields">{ questions(reading, setup, &choices, setter(&choices)) }</div>
                if !reading.sample.is_empty() { { ui::details(t!("data-sample"), figure::table(&sample(reading))) } }
            </div>
        }
    });
    html! {
        <div class="stack">
            { understood }
            <div class="row">
                if let Some(plays) = plays { { actions(props, plays) } }
                { ui::button(t!("data-discard"), props.on_done.reform(|()| String::new())) }
            </div>
        </div>
    }
}

fn sample(reading: &Reading) -> Table {
    let rows = reading.sample.iter().map(|row| row.iter().map(Message::from).collect());
    Table::new(msg!("data-sample"), reading.columns.clone(), rows.collect())
        .sourced(Source::Recorded)
}

/// A select for each thing that was, or could not be, worked out.
fn questions(
    reading: &Reading,
    setup: &Setup,
    given: &Choices,
    on_change: Callback<Choices>,
) -> Html {
    let ask = |label: String,
               mut options: ui::Options,
               value: Option<String>,
               answer: fn(&mut Choices, &str)| {
        if value.is_none() {
            options.insert(0, (String::new(), t!("data-choose")));
        }
        let given = given.clone();
        let on_change = on_change.reform(move |value: String| {
            let mut changed = given.clone();
            answer(&mut changed, &value);
            changed
        });
        html! { <div key={label.clone()}>{ ui::select(label, options, &value.unwrap_or_default(), on_change) }</div> }
    };
    let numbered = |names: &mut dyn Iterator<Item = String>| -> ui::Options {
        names.enumerate().map(|(place, name)| (place.to_string(), name)).collect()
    };
    let columns = |more: &[(&str, String)]| {
        let mut options = numbered(&mut reading.columns.iter().map(Message::to_string));
        options.extend(more.iter().map(|(value, label)| ((*value).to_owned(), label.clone())));
        options
    };
    let optional = |column: Option<usize>| column.map_or("none".to_owned(), |it| it.to_string());
    let (made, mut asked) = (&reading.choices, Vec::new());
    if reading.sheets.len() > 1 {
        let sheets = numbered(&mut reading.sheets.iter().cloned());
        asked.push(ask(
            t!("data-sheet"),
            sheets,
            made.sheet.map(|it| it.to_string()),
            |choices, value| {
                *choices = Choices { sheet: value.parse().ok(), ..Choices::default() };
            },
        ));
    }
    let Some(game) = games::define(setup).ok().filter(|_| !reading.columns.is_empty()) else {
        return asked.into_iter().collect();
    };
    let is_wide = reading.columns.len() > 1;
    if is_wide || made.outcomes.is_none() {
        let value = made.outcomes.map(|outcomes| match outcomes {
            Outcomes::Column(column) => column.to_string(),
            Outcomes::Dice => "dice".to_owned(),
            Outcomes::Everywhere => "all".to_owned(),
        });
        let options =
            columns(&[("dice", t!("data-from-dice")), ("all", t!("data-from-everywhere"))]);
        asked.push(ask(t!("data-outcomes-in"), options, value, |choices, value| {
            choices.outcomes = match value {
                "dice" => Some(Outcomes::Dice),
                "all" => Some(Outcomes::Everywhere),
                column => column.parse().ok().map(Outcomes::Column),
            };
        }));
    }
    let results = game.results();
    if made.outcomes.is_some() && results.iter().any(|result| result.name == "net") {
        let options = results.into_iter().map(|it| (it.name, it.label.to_string())).collect();
        asked.push(ask(
            t!("data-outcomes-mean"),
            options,
            made.result.clone(),
            |choices, value| {
                choices.result = Some(value.to_owned());
            },
        ));
    }
    if made.result.is_some() && (is_wide || made.counts.is_none() || given.counts.is_some()) {
        let options = columns(&[("none", t!("data-no-counts-column"))]);
        asked.push(ask(
            t!("data-counts-in"),
            options,
            made.counts.map(optional),
            |choices, value| {
                choices.counts = Some(value.parse().ok());
            },
        ));
    }
    if made.bets.is_some() && is_wide && !game.bets().is_empty() {
        let options = columns(&[("none", t!("data-bet-not-noted"))]);
        asked.push(ask(t!("data-bets-in"), options, made.bets.map(optional), |choices, value| {
            choices.bets = Some(value.parse().ok());
        }));
    }
    asked.into_iter().collect()
}

fn actions(props: &PreviewProps, plays: &DataSet) -> Html {
    let EntryProps { editor, paytable } = &props.entry;
    let (set, count) = (&editor.set, plays.plays());
    let stem = props.name.rsplit_once('.').map_or(props.name.as_str(), |(stem, _)| stem);
    // A set without plays takes on whichever result the file wrote down.
    let joining = if set.is_empty() { Some(plays.clone()) } else { paytable.restated(plays) };
    let can_join = joining.is_some();
    let add = {
        let editor = editor.clone();
        props.on_done.reform(move |()| {
            let mut told = t!("data-added", count = count);
            editor.edit(|set| {
                let Some(plays) = &joining else { return };
                set.setup = plays.setup.clone();
                if let Err(error) = set.append(plays) {
                    told = error.message().to_string();
                }
            });
            told
        })
    };
    let keep = {
        let (editor, mut plays) = (editor.clone(), plays.clone());
        plays.name = stem.to_owned();
        props.on_done.reform(move |()| {
            editor.add(plays.clone());
            t!("data-added", count = count)
        })
    };
    html! {
        <>
            { ui::primary(can_join, t!("data-add-to", name = set.title()), add) }
            if !set.is_empty() { { ui::button(t!("data-keep-apart"), keep) } }
            if !can_join { { ui::note(&msg!("data-cannot-restate", result = &paytable.result.label)) } }
        </>
    }
}
