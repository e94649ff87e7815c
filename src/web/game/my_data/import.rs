//! Taking a paste, or files that are chosen or dropped, one at a time.

use super::pool::Intake;
use super::preview::Preview;
use super::{EntryProps, setter};
use crate::engine::{self, Background};
use crate::projects::{file_picker, files_of};
use crate::{host, ui};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use data::import::MOST_BYTES;
use std::rc::Rc;
use studies::data::Upload;
use studies::files::{Bytes, Open};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, File};
use yew::prelude::*;

/// A text area would take seconds to lay out a longer paste, so it is read like a file.
const LONGEST_SHOWN: usize = 100_000;

#[component]
pub fn Importer(props: &EntryProps) -> Html {
    let (typed, files) = (use_state_eq(String::new), use_state_eq(Vec::<File>::new));
    let opened = use_state(|| None::<Result<Rc<Upload>, Message>>);
    let done = use_state_eq(String::new);
    let is_pooling = use_state_eq(|| false);
    let file = files.first().cloned();
    use_effect_with(file.clone(), {
        let opened = opened.setter();
        move |file| {
            opened.set(None);
            let work = file.clone().map(|file| {
                Background::spawn(async move { opened.set(Some(open(&file).await.map(Rc::new))) })
            });
            move || drop(work)
        }
    });
    let pasted = use_memo((*typed).clone(), |typed| Upload::typed(typed.clone()));
    if *is_pooling {
        return html! { <Intake editor={props.editor.clone()} files={(*files).clone()} /> };
    }
    let next = {
        let (typed, files, opened, done) =
            (typed.clone(), files.clone(), opened.clone(), done.clone());
        Callback::from(move |outcome: String| {
            if opened.is_none() && files.is_empty() {
                typed.set(String::new());
            }
            files.set(files.iter().skip(1).cloned().collect());
            opened.set(None);
            done.set(outcome);
        })
    };
    let onpaste = {
        let opened = opened.setter();
        move |event: Event| {
            let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
            let text = clipboard.and_then(|data| data.get_data("text/plain").ok());
            if let Some(text) = text.filter(|text| text.len() > LONGEST_SHOWN) {
                event.prevent_default();
                opened.set(Some(Ok(Rc::new(Upload::typed(text)))));
            }
        }
    };
    let ondrop = {
        let files = files.setter();
        move |event: DragEvent| {
            let dropped = files_of(event.data_transfer().and_then(|data| data.files()));
            if !dropped.is_empty() {
                event.prevent_default();
                files.set(dropped);
            }
        }
    };
    let name = file.as_ref().map(File::name).unwrap_or_default();
    let preview = |upload: &Rc<Upload>| {
        html! { <Preview key={name.clone()} entry={props.clone()} {upload} name={name.clone()} on_done={&next} /> }
    };
    let discard = ui::button(t!("data-discard"), next.reform(|()| String::new()));
    let shown = match (&*opened, &file) {
        (Some(Ok(upload)), _) => preview(upload),
        (Some(Err(fault)), _) => {
            html! { <>{ ui::error(fault) }<div class="row">{ discard }</div></> }
        }
        (None, Some(_)) => ui::progress(t!("data-reading"), None),
        (None, None) if typed.trim().is_empty() => html! { <p role="status">{ &*done }</p> },
        (None, None) => preview(&pasted),
    };
    html! {
        <div class="stack data-import" {ondrop} {onpaste} ondragover={|event: DragEvent| event.prevent_default()}>
            if file.is_none() && opened.is_none() {
                <ui::Field label={t!("data-paste")} hint={t!("data-paste-hint")} lines=5
                    value={(*typed).clone()} on_input={setter(&typed)} />
            }
            <div class="row data-drop">
                { file_picker(t!("data-choose-files"), ".csv,.tsv,.txt,.xlsx,.ods,text/*", true, setter(&files)) }
                <span class="hint">{ t!("data-drop-hint", megabytes = MOST_BYTES / 1_000_000) }</span>
            </div>
            if files.len() > 1 {
                { ui::button(t!("pool-all-files", count = files.len()), setter(&is_pooling).reform(|()| true)) }
            }
            if file.is_some() { <h3>{ &name }</h3> }
            if files.len() > 1 { <p class="hint">{ t!("data-files-waiting", count = files.len() - 1) }</p> }
            { shown }
        </div>
    }
}

pub(super) async fn open(file: &File) -> Result<Upload, Message> {
    if file.size() > MOST_BYTES as f64 {
        return Err(msg!("data-too-big", megabytes = MOST_BYTES / 1_000_000));
    }
    let opened = engine::run(Open(Bytes(host::read_file(file, MOST_BYTES).await?))).await;
    opened.map_err(|error| error.message())
}
