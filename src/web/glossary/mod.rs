//! The glossary: its page, and links to it from the terms wherever they appear in prose.

mod linker;

pub use linker::Linker;

use super::host;
use super::ui::Dialog;
use chancelab_core::t;
use chancelab_core::text::{entries, language};
use js_sys::{Array, JsString, Object};
use yew::prelude::*;

struct Entry {
    term: String,
    /// In lower case: the words that lead here.
    forms: Vec<String>,
    meaning: String,
}

/// In the current language. Each entry reads `Term; other form; other form: meaning`. A term that
/// starts with `=` is too common a word to be linked.
fn glossary() -> Vec<Entry> {
    let entry = |(_, text): (_, &str)| {
        let (names, meaning) = text.split_once(':').unwrap_or_default();
        let forms = names.split(';').map(str::trim);
        Entry {
            term: forms.clone().next().unwrap_or_default().trim_start_matches('=').to_owned(),
            forms: forms.filter(|form| !form.starts_with('=')).map(str::to_lowercase).collect(),
            meaning: meaning.trim().to_owned(),
        }
    };
    entries(language()).filter(|(key, _)| key.starts_with("glossary-")).map(entry).collect()
}

pub fn page() -> Html {
    let mut entries = glossary();
    let (locale, options) = (Array::of1(&language().tag().into()), Object::new());
    entries.sort_by(|one, other| {
        JsString::from(&*one.term).locale_compare(&other.term, &locale, &options).cmp(&0)
    });
    html! {
        <div class="stack">
            <h1>{ t!("nav-glossary") }</h1>
            <dl class="glossary">
                for entry in entries {
                    <div><dt>{ entry.term }</dt><dd>{ entry.meaning }</dd></div>
                }
            </dl>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct TermProps {
    words: String,
    term: String,
    meaning: String,
}

#[component]
fn Term(props: &TermProps) -> Html {
    let open = use_state(|| false);
    let show = |shown: bool| {
        let open = open.clone();
        Callback::from(move |()| open.set(shown))
    };
    let onclick = show(true).reform(|event: MouseEvent| event.prevent_default());
    // Outside the sentence, where a dialog is allowed and takes none of its styles.
    let body = host::document().body().filter(|_| *open);
    let dialog = body.map(|body| {
        let dialog = html! {
            <Dialog title={props.term.clone()} on_close={show(false)}>
                <p>{ &props.meaning }</p>
                if host::embed_options().is_none() {
                    <p><a href="#/glossary">{ t!("ui-whole-glossary") }</a></p>
                }
            </Dialog>
        };
        create_portal(dialog, body.into())
    });
    html! {
        <>
            <a class="term" href="#/glossary" aria-haspopup="dialog" {onclick}>{ &props.words }</a>
            { dialog.unwrap_or_default() }
        </>
    }
}
