//! Ways to start: from nothing, from a game in the gallery, or from a file.

use super::pictures;
use crate::engine::use_task;
use crate::{projects, store, ui};
use chancelab_core::model::Setup;
use chancelab_core::text::{Message, Unit, language};
use chancelab_core::{msg, t};
use language::limits;
use language::syntax::{Rules, Step};
use studies::design;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use work::Edit;
use work::GameId;
use yew::prelude::*;

/// Given the rules to open, or why a file was refused.
pub type OnOpen = Callback<Result<Edit, Message>>;

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    pub on_open: OnOpen,
}

#[component]
pub fn Gallery(GalleryProps { on_open }: &GalleryProps) -> Html {
    let (project, samples) = (store::use_project(), use_task(Some(design::Gallery(language()))));
    let built_in = games::names().into_iter().filter_map(|name| {
        let setup = project.setup(&GameId::named(name));
        let game = games::describe(&setup).ok()?;
        Some(design::Sample {
            text: games::own_version(&setup)?.rules?,
            blurb: game.in_rules()?.blurb,
            group: msg!("gallery-group-built-in"),
        })
    });
    let built_in: Vec<_> = built_in.collect();
    let blank = Rules {
        title: t!("design-untitled"),
        unit: Unit::Dollars,
        cost: 1.into(),
        ..Rules::default()
    };
    let opening =
        |text: String| on_open.reform(move |()| Ok(Edit::TrySample(Setup::designed(&text))));
    let card = |sample: &design::Sample| {
        let rules = language::parse(&sample.text).ok()?;
        let first = rules.all_steps().into_iter().find_map(|line| match &line.item {
            Step::Draw { equipment, .. } => rules.equipment_named(equipment),
            _ => None,
        });
        Some(html! {
            <button type="button" onclick={opening(language::print(&rules)).reform(|_| ())}>
                <span aria-hidden="true">{ first.as_ref().map_or("%".into(), pictures::icon) }</span>
                <b>{ &rules.title }</b>{ " " }<small>{ sample.blurb.to_string() }</small>
            </button>
        })
    };
    html! {
        <div class="stack">
            <div class="row">
                { ui::primary(true, t!("design-blank-game"), opening(language::print(&blank))) }
                { open_button(on_open.clone()) }
            </div>
            <h2>{ t!("design-gallery") }</h2>
            { ui::task_view(&samples, |all| html! {
                for group in [&all[..], &built_in].concat().chunk_by(|one, next| one.group == next.group) {
                    <h3>{ group[0].group.to_string() }</h3>
                    <div class="palette">{ for group.iter().filter_map(card) }</div>
                }
            }) }
        </div>
    }
}

pub fn open_button(on_open: OnOpen) -> Html {
    let on_files = Callback::from(move |files: Vec<File>| {
        let (Some(file), on_open) = (files.into_iter().next(), on_open.clone()) else { return };
        spawn_local(async move {
            on_open.emit(read(&file).await.map(|text| Edit::StartDesign(Setup::designed(&text))))
        });
    });
    // A phone greys out files whose extension it does not know, so any file may be chosen.
    projects::file_picker(t!("design-open"), "", false, on_files)
}

/// A game with a mistake opens, so that it can be put right. A file that is no game does not.
async fn read(file: &File) -> Result<String, Message> {
    let refuse = || msg!("design-not-a-game", name = file.name());
    let text = projects::read_text(file, 4 * limits::CHARACTERS).await?.replace("\r\n", "\n");
    let is_game = file.name().to_lowercase().ends_with(".game") || language::parse(&text).is_ok();
    if is_game && !text.trim().is_empty() { Ok(text) } else { Err(refuse()) }
}
