//! Links to wherever something missing can be put right.

use crate::game::studies;
use crate::route::{Tab, href};
use crate::{host, store};
use ::studies::lab::Inquiry;
use report::Place;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use work::{Edit, ReportEdit, Section};
use yew::prelude::*;

const TRY_IT_FIRST: &str = "#/worksheet/13";

thread_local! {
    /// The id of the part of the report that the student is on their way to.
    static WANTED: Cell<Option<String>> = const { Cell::new(None) };
}

/// The element id of a section, or of the title page.
pub fn anchor(section: Option<Section>) -> String {
    section.map_or("report-title-page".to_owned(), |one| format!("report-part-{}", one as usize))
}

pub fn link(place: Place, words: String) -> Html {
    let (setup, game) = (store::current().subject(), store::current().subject_id());
    let tab = |tab| href(&setup.game, tab);
    let href = match place {
        Place::TitlePage | Place::Section(_) => "#/report".to_owned(),
        Place::Game => tab(if setup.rules.is_some() { Tab::Design } else { Tab::Payouts }),
        Place::Recording => tab(Tab::MyData),
        Place::Simulating => tab(Tab::Simulate),
        Place::Studying => tab(studies::home(&setup, Inquiry::Sweep)),
        Place::Worksheet => TRY_IT_FIRST.to_owned(),
    };
    let onclick = move |_| match place {
        Place::TitlePage => go_to(None),
        Place::Section(section) => go_to(Some(section)),
        _ => store::send(Edit::OpenDesign(game.clone())),
    };
    html! { <a {href} {onclick}>{ words }</a> }
}

/// Puts a section in the report, and moves to it; or to the title page.
pub fn go_to(section: Option<Section>) {
    WANTED.set(Some(anchor(section)));
    section.into_iter().for_each(|one| store::send(Edit::Report(ReportEdit::Include(one, true))));
    arrive();
}

/// Moves to the part that a link asked for, once it is on the page.
pub fn arrive() {
    let Some(id) = WANTED.take() else { return };
    let Some(part) = host::document().get_element_by_id(&id) else { return WANTED.set(Some(id)) };
    part.scroll_into_view();
    if let Ok(Some(field)) = part.query_selector("input, textarea, summary") {
        field.unchecked_into::<HtmlElement>().focus().ok();
    }
}
